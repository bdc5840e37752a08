package traceserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/store"
)

const (
	maxSQL = 64 << 10
	// A row is in memory whole before the limit on an answer's size can refuse it.
	maxColumns, maxValue = 100, 1 << 20
)

func (s *Server) query(r *http.Request) (reply, error) {
	sql, err := io.ReadAll(io.LimitReader(r.Body, maxSQL+1))
	if err != nil {
		return nil, err
	}
	if len(sql) > maxSQL {
		return nil, refusef(http.StatusRequestEntityTooLarge, "the query is longer than %s.\n%s", humanize.IBytes(maxSQL), workLocally)
	}
	return s.ask(r, "application/json", func(file *store.File, w io.Writer) error {
		file.LimitRows(maxColumns, maxValue)
		if err := file.Query(string(sql), &jsonTable{w: w}); err != nil {
			return err
		}
		_, err := io.WriteString(w, "]}\n")
		return err
	})
}

func (s *Server) analyze(r *http.Request) (reply, error) {
	name, parameters := r.PathValue("name"), r.URL.Query()
	at := slices.IndexFunc(analyze.All, func(a *analyze.Analyzer) bool { return a.Name == name })
	if at < 0 {
		return nil, refusef(http.StatusNotFound, "the server has no analyzer %.100q.\n%s", name, workLocally)
	}
	number, err := strconv.Atoi(cmp.Or(parameters.Get("trace"), "0"))
	if err != nil {
		return nil, refusef(http.StatusBadRequest, "the parameter trace is not a number.\nGive the number of a trace in the store, from 1.")
	}
	return s.ask(r, "text/plain; charset=utf-8", func(file *store.File, w io.Writer) error {
		return file.Analyze(w, analyze.All[at], analyze.Options{Include: parameters["include"]}, number)
	})
}

const workLocally = "Fetch the store with 'sojourner trace get', and work on that."

// ask puts a question to a store, within the limits of time and size.
func (s *Server) ask(r *http.Request, contentType string, question func(*store.File, io.Writer) error) (reply, error) {
	path, err := s.find(r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.config.TimeLimit)
	defer cancel()
	answer := &boundedAnswer{ctx: ctx, limit: s.config.MaxResult}
	err = s.reading.hold(ctx, func() error {
		file, err := store.Open(ctx, path, r.PathValue("id"))
		if err != nil {
			return err
		}
		defer file.Close()
		return cmp.Or(question(file, answer), answer.err)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = refusef(http.StatusUnprocessableEntity, "the answer took longer than the server's time limit of %v.\n%s", s.config.TimeLimit, workLocally)
	}
	return func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Content-Length", strconv.Itoa(answer.text.Len()))
		_, _ = answer.text.WriteTo(w) // only a client that has left can make it fail
	}, err
}

// boundedAnswer holds an answer until it is whole, so that a failure can still have its status.
type boundedAnswer struct {
	ctx   context.Context
	limit int64
	text  bytes.Buffer
	err   error
}

func (a *boundedAnswer) Write(p []byte) (int, error) {
	if a.err == nil && int64(a.text.Len()+len(p)) > a.limit {
		a.err = refusef(http.StatusUnprocessableEntity, "the answer is over the server's limit of %s.\nAsk for less, or fetch the store with 'sojourner trace get'.",
			humanize.IBytes(uint64(a.limit)))
	}
	if a.err = cmp.Or(a.err, a.ctx.Err()); a.err != nil {
		return 0, a.err
	}
	return a.text.Write(p)
}

// jsonTable writes a queryResult row by row, all but its closing brackets.
type jsonTable struct {
	w         io.Writer
	separator string
}

func (t *jsonTable) Columns(names []string) error { return t.write(`{"columns":`, names, `,"rows":[`) }

func (t *jsonTable) Row(cells []any) error {
	defer func() { t.separator = ",\n" }()
	return t.write(t.separator, cells, "")
}

func (t *jsonTable) write(before string, value any, after string) error {
	encoded, err := json.Marshal(value)
	if err == nil {
		_, err = io.WriteString(t.w, before+string(encoded)+after)
	}
	return err
}
