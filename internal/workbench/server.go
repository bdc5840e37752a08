// Package workbench serves the page of "sojourner ui". Its routes are for that page alone, and may change.
package workbench

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/web"
)

// Config describes a workbench, which works in the process's folder.
type Config struct {
	Address string
	// Target is the one to offer first, or "".
	Target string
	Run    Runner
}

// Server is a workbench that is listening.
type Server struct {
	config   Config
	listener net.Listener
	token    string
	folder   *os.Root
	searches searches
	results  results
}

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// Listen refuses any address but loopback, since the page can run programs and edit files.
func Listen(config Config) (*Server, error) {
	if !isLoopback(config.Address) {
		return nil, mistake("the workbench listens only on loopback, and not on %s.\nUse an address such as 127.0.0.1:7879, and ssh -L to reach it from elsewhere.", config.Address)
	}
	folder, err := os.OpenRoot(".")
	if err != nil {
		return nil, mistake("cannot read the working folder: %v.\nRun this in another.", err)
	}
	listener, err := net.Listen("tcp", config.Address)
	if err != nil {
		return nil, errors.Join(mistake("cannot listen on %s: %v.\nGive --listen another port, or 0 for any.", config.Address, err), folder.Close())
	}
	return &Server{config: config, listener: listener, token: rand.Text(), folder: folder}, nil
}

// URL holds the token.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Serve returns once the context has ended, and any search with it.
func (s *Server) Serve(ctx context.Context) error {
	const grace = 10 * time.Second
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, web.Files, "workbench.html") })
	routes.Handle("GET /{folder}/{file}", http.FileServerFS(web.Files))
	routes.HandleFunc("POST /api/search", s.search)
	for name, handler := range map[string]http.HandlerFunc{
		"stop": answer(s.searches.stop), "folder": answer(s.listFolder), "read": answer(s.readScript), "write": answer(s.writeScript),
		"steps": answer(s.results.steps), "analyze": answer(s.results.analyze), "stores": answer(listStores), "open": answer(s.openStore),
	} {
		routes.Handle("POST /api/"+name, handler)
	}
	server := &http.Server{
		Handler: s.guard(http.StripPrefix("/"+s.token, routes)), ReadHeaderTimeout: grace,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.searches.await()
	return errors.Join(server.Close(), s.folder.Close())
}

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; " +
		"frame-ancestors 'none'; require-trusted-types-for 'script'"
	largestRequest = 4 << 20
)

// guard keeps out other pages, which can reach loopback through the browser: by their own name, rebound, or across origins.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback(r.Host) || origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The workbench answers only its own page, on this machine.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 0 || !hasSlash:
			http.Error(w, "Open the whole address that sojourner ui printed.", http.StatusForbidden)
		default:
			for name, value := range map[string]string{
				"Content-Security-Policy": policy, "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store",
			} {
				w.Header().Set(name, value)
			}
			r.Body = http.MaxBytesReader(w, r.Body, largestRequest)
			next.ServeHTTP(w, r)
		}
	})
}

// answer makes a route of a function from JSON to JSON. Its error is plain text.
func answer[Request any](respond func(context.Context, Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		var response any
		err := json.NewDecoder(r.Body).Decode(&request)
		if err == nil {
			response, err = respond(r.Context(), request)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(response) // the tab may have closed
	}
}
