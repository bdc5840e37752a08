package workbench

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Command is a command line, and what watches its search.
type Command struct {
	Args      []string
	Progress  func(verdict.Stats)
	Observers []ext.Extension
}

// Outcome is what a command did.
type Outcome struct {
	Status int
	// Text is what it printed.
	Text     string
	Subjects []verdict.Subject
	// Coverage is as in a verdict.Result.
	Coverage []byte
}

// Runner runs a command in this process, until the context ends.
type Runner func(context.Context, Command) Outcome

var commands = []string{"check", "test", "jpf", "chart"}

// searches lets one run at a time, since each may take all the cores and the memory.
type searches struct {
	running sync.Mutex
	mutex   sync.Mutex
	cancel  func()
}

func (s *searches) stop(context.Context, struct{}) (any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.cancel != nil {
		s.cancel()
	}
	return nil, nil
}

// await lets no other begin.
func (s *searches) await() { s.running.Lock() }

// search streams a line of JSON for each report of progress, and then the result. It ends with the request, and so with its tab.
func (s *Server) search(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Args  []string
		Graph bool
	}
	// Only a request that has been read to its end is cancelled when its connection closes.
	if body, err := io.ReadAll(r.Body); err != nil || json.Unmarshal(body, &request) != nil || len(request.Args) == 0 || !slices.Contains(commands, request.Args[0]) {
		http.Error(w, "That is no command that searches.", http.StatusBadRequest)
		return
	} else if !s.searches.running.TryLock() {
		http.Error(w, "Another tab's search is running. Stop that first.", http.StatusConflict)
		return
	}
	defer s.searches.running.Unlock()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	s.searches.mutex.Lock()
	s.searches.cancel = cancel
	s.searches.mutex.Unlock()

	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(kind string, value any) {
		if json.NewEncoder(w).Encode(map[string]any{kind: value}) == nil {
			_ = http.NewResponseController(w).Flush() // if the tab has closed, the context ends
		}
	}
	command := Command{Args: request.Args, Progress: func(stats verdict.Stats) {
		send("progress", map[string]any{"states": stats.States, "transitions": stats.Transitions, "depth": stats.Depth, "seconds": stats.Elapsed.Seconds()})
	}}
	var drawn *graph
	if request.Graph {
		command.Observers = []ext.Extension{graphListener(func(g *graph) { drawn = g })}
	}
	command.Progress(verdict.Stats{})
	outcome := s.config.Run(ctx, command)
	view := s.results.add(outcome)
	view.Graph = drawn
	send("result", view)
	go debug.FreeOSMemory() // the next search's limit counts what this one leaves
}
