package workbench

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/diagnose"
	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/traceserver"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// storeRequest names a trace server, a store on one, or a file under the workbench's folder.
type storeRequest struct{ Place, Token string }

func (r storeRequest) client() (*traceserver.Client, error) {
	return traceserver.NewClient(r.Place, cmp.Or(r.Token, os.Getenv(traceserver.TokenVariable)))
}

func listStores(ctx context.Context, request storeRequest) (any, error) {
	client, err := request.client()
	if err != nil {
		return nil, err
	}
	type listed struct {
		traceserver.Entry
		URL string `json:"url"`
	}
	entries, err := client.List(ctx)
	all := []listed{}
	for _, entry := range entries {
		all = append(all, listed{entry, client.URL(entry.ID)})
	}
	return all, err
}

func (s *Server) openStore(ctx context.Context, request storeRequest) (any, error) {
	path := request.Place
	if traceserver.IsURL(path) {
		client, err := request.client()
		if err != nil {
			return nil, err
		}
		folder, err := os.MkdirTemp("", "sojourner-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(folder) }() // a leftover does no harm
		path = filepath.Join(folder, "trace.db")
		if err := store.Receive(ctx, path, request.Place, func(w io.Writer) error { return client.Download(ctx, w) }); err != nil {
			return nil, err
		}
	} else if _, err := s.folder.Stat(path); err != nil {
		return nil, mistake("There is no %s under the workbench's folder.", path)
	}
	subjects, err := readStore(ctx, path, request.Place)
	if err != nil {
		return nil, err
	}
	return s.results.add(Outcome{Status: 1, Subjects: subjects}), nil
}

func readStore(ctx context.Context, path, name string) (subjects []verdict.Subject, err error) {
	file, err := store.Open(ctx, path, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	summaries, err := file.Summaries()
	if err == nil && len(summaries) == 0 {
		err = mistake("%s holds no trace: its search found no violation.", name)
	}
	for _, summary := range summaries {
		t, err := file.Read(summary, trace.Filter{})
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, verdict.Subject{Name: t.Program, Result: &verdict.Result{Verdict: verdict.Violated, Violations: []verdict.Violation{violationOf(t)}}})
	}
	return subjects, err
}

// violationOf makes out what it can from the events, which are all that a store has.
func violationOf(t *trace.Trace) verdict.Violation {
	v := verdict.Violation{Kind: verdict.Kind(t.Failure.Kind), Exception: t.Failure.Exception, Message: t.Failure.Message, Trace: t}
	for _, e := range slices.Backward(t.Events) {
		if e.Kind < trace.Stuck {
			break
		}
		if e.Kind == trace.Fail {
			v.Thread = e.Thread.Name
		} else if e.Kind == trace.Next && v.Kind == verdict.DataRace {
			v.Field = e.Target()
		}
	}
	v.Explanation = diagnose.Explain(&v)
	return v
}
