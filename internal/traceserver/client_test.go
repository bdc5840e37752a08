package traceserver

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestURLs(t *testing.T) {
	for address, want := range map[string]Client{
		"http://localhost:1/":                  {base: "http://localhost:1"},
		"http://localhost:1/v1/traces":         {base: "http://localhost:1"},
		"https://localhost/ci/v1/traces/a-1_/": {base: "https://localhost/ci", id: "a-1_"},
	} {
		if got := connect(t, address, ""); got.base != want.base || got.id != want.id {
			t.Errorf("%s: got %+v", address, got)
		}
	}
	for address, want := range map[string]string{
		"ftp://localhost": "not the URL", "http://": "not the URL", "http://localhost/v1/traces/a/query": "not the URL of a store",
		"http://me:secret@localhost": TokenVariable,
	} {
		_, err := NewClient(address, "")
		wantMistake(t, err, want)
	}
}

func TestASilentServerIsGivenUp(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { must(t, listener.Close()) }()
	client := connect(t, "http://"+listener.Addr().String(), "")
	client.patience = 50 * time.Millisecond
	_, err = client.Upload(t.Context(), storeOf(t, "Clock", 1))
	wantMistake(t, err, "no answer within 50ms")
}

func TestOnlyATraceServerAcknowledges(t *testing.T) {
	path := storeOf(t, "Clock", 1)
	for want, handler := range map[string]http.HandlerFunc{
		"not a trace server's": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"id": "a"}`) },
		"302 Found":            func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) },
		`no\u001b[2J`: func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error": "no\u001b[2J"}`, http.StatusTeapot)
		},
	} {
		server := httptest.NewServer(handler)
		_, err := connect(t, server.URL, "").Upload(t.Context(), path)
		wantMistake(t, err, want)
		server.Close()
	}
}
