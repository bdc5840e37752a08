package traceserver

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// admit decides whether a request may be served at all.
func (s *Server) admit(r *http.Request) error {
	if s.config.Token != "" {
		// Digests are of one length, so the time taken does not tell even that of the token.
		got, want := sha256.Sum256([]byte(r.Header.Get("Authorization"))), sha256.Sum256([]byte("Bearer "+s.config.Token))
		if subtle.ConstantTimeCompare(got[:], want[:]) == 0 {
			return refusef(http.StatusUnauthorized, "the token is missing or wrong.\nSet %s to the server's token.", TokenVariable)
		}
		return nil
	}
	// A web page can reach loopback through its visitor's browser: by its own name, rebound, or across origins.
	if host := (&url.URL{Host: r.Host}).Hostname(); !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
		return refusef(http.StatusForbidden, "a server without a token answers only to localhost or a loopback address.\nUse one of those, or start it with a token.")
	}
	if site := r.Header.Get("Sec-Fetch-Site"); r.Header.Get("Origin") != "" || site != "" && site != "none" {
		return refusef(http.StatusForbidden, "a server without a token does not answer web pages.\nUse the sojourner command, or start it with a token.")
	}
	return nil
}
