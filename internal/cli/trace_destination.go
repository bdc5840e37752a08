package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/traceserver"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// traceDestination is what --trace names: a file or a server, or neither if it was not given.
type traceDestination struct {
	file   string
	server *traceserver.Client
}

func parseTraceDestination(place string) (d traceDestination, err error) {
	if traceserver.IsURL(place) {
		d.server, err = traceserver.NewClient(place, os.Getenv(traceserver.TokenVariable))
	} else {
		d.file, err = parseText(place)
	}
	return d, err
}

func (d traceDestination) given() bool { return d != traceDestination{} }

func (d traceDestination) check(others ...string) error {
	if d.file == "" {
		return nil
	}
	if err := checkOutputFile("--trace", d.file, others...); err != nil {
		return err
	}
	return store.CheckDestination(d.file)
}

func tracesOf(subjects []verdict.Subject) (traces []*trace.Trace) {
	for _, subject := range subjects {
		for i := range subject.Violations {
			if t := subject.Violations[i].Trace; t != nil {
				traces = append(traces, t)
			}
		}
	}
	return traces
}

// writeFile fills the file, if one was named, and returns the report's line on that.
func (d traceDestination) writeFile(traces []*trace.Trace) (notes []string, err error) {
	if d.file == "" {
		return nil, nil
	}
	if err := store.Write(d.file, traces); err != nil {
		return nil, err
	}
	if len(traces) == 0 {
		return []string{"There is no trace to store, so " + d.file + " holds none."}, nil
	}
	return []string{theTraces(traces) + " in " + d.file}, nil
}

func theTraces(traces []*trace.Trace) string {
	if len(traces) == 1 {
		return "The trace is"
	}
	return fmt.Sprint("The ", len(traces), " traces are")
}

// upload sends the traces to the server, if one was named. It follows the report, and cannot change the verdict.
func (a *app) upload(ctx context.Context, d traceDestination, traces []*trace.Trace) {
	if d.server == nil {
		return
	}
	say := func(note string) { _ = report.Notes(a.Err, note) } // there is nowhere left to report a failure
	if len(traces) == 0 {
		say("There is no trace to send.")
		return
	}
	// The file comes first, so that not even a kill during the upload loses the traces.
	file := "trace-" + traceserver.NewID() + ".db"
	err := store.Write(file, traces)
	if err != nil {
		file = filepath.Join(os.TempDir(), file)
		err = store.Write(file, traces)
	}
	if err != nil {
		say("The trace is lost: " + oneLine(err))
		return
	}
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx) // that Ctrl-C was for the search
	}
	address, err := d.server.Upload(ctx, file)
	if err != nil {
		say(theTraces(traces) + " kept in " + file + ", as the upload failed: " + oneLine(err))
		return
	}
	_ = os.Remove(file) // a spare copy does no harm
	say(theTraces(traces) + " at " + address)
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", " ") }
