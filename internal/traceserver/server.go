package traceserver

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/sojourner-mc/sojourner/internal/store"
)

// Config says how a server runs.
type Config struct {
	Address, Folder string
	// Token must come with every request. It may be empty only on a loopback address.
	Token string
	// MaxUpload and MaxResult are in bytes.
	MaxUpload, MaxResult int64
	// TimeLimit bounds a query or an analysis.
	TimeLimit time.Duration
	// Log gets a line for each upload and each fault.
	Log io.Writer
}

// idleLimit is how long the server waits for a client that has gone quiet.
const idleLimit = 30 * time.Second

// Server holds a port and a folder.
type Server struct {
	config   Config
	listener net.Listener
	log      *log.Logger
	// validating and reading bound the work under way. They are apart so that slow queries delay no upload.
	validating, reading slots
}

// Listen takes the port, and readies the folder.
func Listen(config Config) (*Server, error) {
	address, err := net.ResolveTCPAddr("tcp", config.Address)
	if err != nil {
		return nil, inputErrorf("cannot listen on %s: %v.\nGive --listen a host and a port, such as 127.0.0.1:7878.", config.Address, err)
	}
	if config.Token == "" && !address.IP.IsLoopback() {
		return nil, inputErrorf("%s can be reached from other machines, so the server needs a token.\nSet %s or give --token, or listen on 127.0.0.1.", config.Address, TokenVariable)
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, inputErrorf("cannot listen on %s: %v.\nGive --listen another address.", config.Address, errors.Unwrap(err))
	}
	if err := prepareFolder(config.Folder); err != nil {
		_ = listener.Close()
		return nil, inputErrorf("cannot keep traces in %s: %v.\nGive --store a folder that can be written.", config.Folder, err)
	}
	cores := max(runtime.GOMAXPROCS(0), 2)
	return &Server{config, listener, log.New(config.Log, "", log.LstdFlags), make(slots, cores), make(slots, cores)}, nil
}

func prepareFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	probe, err := store.NewDraft(folder)
	if err != nil {
		return err
	}
	probe.Discard()
	return store.RemoveDrafts(folder)
}

// URL is where the server listens.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() }

// Serve answers requests until ctx is done, and then gives those under way a few seconds to end.
func (s *Server) Serve(ctx context.Context) error {
	const grace = 5 * time.Second
	server := &http.Server{Handler: s.routes(), ReadHeaderTimeout: idleLimit, IdleTimeout: idleLimit, ErrorLog: s.log}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST "+storesRoute, s.answer(s.upload))
	mux.Handle("GET "+storesRoute, s.answer(s.list))
	mux.Handle("GET "+storesRoute+"/{id}", s.answer(s.download))
	mux.Handle("POST "+storesRoute+"/{id}/query", s.answer(s.query))
	mux.Handle("GET "+storesRoute+"/{id}/analyses/{name}", s.answer(s.analyze))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff") // answers hold the checked program's text
		if err := s.admit(r); err != nil {
			s.refuse(w, err)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// slots is a semaphore.
type slots chan struct{}

func (s slots) hold(ctx context.Context, work func() error) error {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		return work()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
