package traceserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// pulse is how often a client that asks for it hears that the server is still at work.
const pulse = 500 * time.Millisecond

// reply writes a response whose work is done.
type reply func(http.ResponseWriter)

// answer adapts a route, which cannot write while it works because the pulses do.
func (s *Server) answer(route func(*http.Request) (reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > s.config.MaxUpload {
			s.refuse(w, s.tooLarge())
			return
		}
		if strings.EqualFold(r.Header.Get("Expect"), "100-continue") {
			w.WriteHeader(http.StatusContinue) // or the first read would send it, in the middle of a pulse
		}
		working := r.WithContext(r.Context())
		working.Body = impatientBody{r.Body, http.NewResponseController(w)}
		if send, err := work(w, working, route); err != nil {
			s.refuse(w, err)
		} else {
			send(w)
		}
	}
}

func work(w http.ResponseWriter, r *http.Request, route func(*http.Request) (reply, error)) (send reply, err error) {
	if r.Header.Get("Prefer") == preferProcessing {
		var pulses sync.WaitGroup
		done := make(chan struct{})
		defer pulses.Wait()
		defer close(done)
		pulses.Go(func() {
			for {
				select {
				case <-time.After(pulse):
					w.WriteHeader(http.StatusProcessing)
				case <-done:
					return
				}
			}
		})
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return route(r)
}

// impatientBody gives up on a client that stops sending.
type impatientBody struct {
	io.ReadCloser
	connection *http.ResponseController
}

func (b impatientBody) Read(p []byte) (int, error) {
	_ = b.connection.SetReadDeadline(time.Now().Add(idleLimit)) // if the connection is gone, the read says so
	n, err := b.ReadCloser.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		_ = b.connection.SetReadDeadline(time.Time{})
	} else {
		err = refusef(http.StatusBadRequest, "the request broke off: %v.\nSend it again.", err)
	}
	return n, err
}

func (s *Server) refuse(w http.ResponseWriter, err error) {
	r, known := errors.AsType[*refusal](err)
	if mistake, ok := errors.AsType[*verdict.InputError](err); ok {
		r = &refusal{http.StatusBadRequest, mistake.Text}
	} else if !known {
		if !errors.Is(err, context.Canceled) {
			s.log.Print(err)
		}
		r = &refusal{http.StatusInternalServerError, "the server failed.\nIts log says why."}
	}
	if r.status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	jsonReply(r.status, r)(w)
}

func jsonReply(status int, body any) reply {
	return func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // only a client that has left can make it fail
	}
}
