package store

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Summary is what a store says of a trace without reading its events. Its JSON is part of the server's interface.
type Summary struct {
	// Number counts from 1 in its store.
	Number    int    `json:"number"`
	Program   string `json:"program"`
	Failure   string `json:"failure"`
	Exception string `json:"exception"`
	Message   string `json:"message"`
	Truncated bool   `json:"truncated"`
	Events    int    `json:"events"`
}

// String is "Bank: deadlock", unescaped.
func (s Summary) String() string {
	return s.Program + ": " + cmp.Or(s.Exception, s.Failure, "no failure")
}

// Summaries lists the store's traces.
func (f *File) Summaries() ([]Summary, error) {
	all := []Summary{}
	err := f.each("SELECT id, program, failure, exception, message, truncated, events FROM traces ORDER BY id", func(r *row) {
		all = append(all, Summary{int(r.after(len(all))), r.text(), r.text(), r.text(), r.text(), r.flag(), int(r.int())})
	})
	return all, f.damaged(within("traces", err))
}

// Read reads one of the store's traces, with the events that the filter wants.
func (f *File) Read(s Summary, filter trace.Filter) (*trace.Trace, error) {
	t, err := f.readNames(s)
	if err != nil {
		return nil, err
	}
	const few = 1 << 14
	keep := func(e *trace.Event) {
		if len(t.Events) == few { // growing step by step would take a quarter of the time
			t.Events = slices.Grow(t.Events, s.Events-int(e.ID)+1)
		}
		t.Events = append(t.Events, *e)
	}
	if err := f.readEvents(s, t, filter, keep); err != nil {
		return nil, err
	}
	return t, nil
}

// Validate fails if reading any trace would, but does not keep the events in memory.
func (f *File) Validate() error {
	summaries, err := f.Summaries()
	if err != nil {
		return err
	}
	for _, s := range summaries {
		t, err := f.readNames(s)
		if err != nil {
			return err
		}
		if err := f.readEvents(s, t, trace.Filter{}, func(*trace.Event) {}); err != nil {
			return err
		}
	}
	return nil
}

// readNames reads all of a trace but its events.
func (f *File) readNames(s Summary) (*trace.Trace, error) {
	t := &trace.Trace{
		Program: s.Program, Truncated: s.Truncated, Sources: map[string]*trace.Source{},
		Failure: trace.Failure{Kind: s.Failure, Exception: s.Exception, Message: s.Message},
	}
	var err error
	read := func(table, columns, order string, visit func(*row)) {
		if err == nil {
			err = within(table, f.each(fmt.Sprintf("SELECT %s FROM %s WHERE trace = %d ORDER BY %s", columns, table, s.Number, order), visit))
		}
	}
	read("args", "position, value", "position", func(r *row) {
		r.after(len(t.Args))
		t.Args = append(t.Args, r.text())
	})
	read("threads", "id, name, daemon", "id", func(r *row) {
		t.Threads = append(t.Threads, &trace.Thread{ID: r.after(len(t.Threads)), Name: r.text(), Daemon: r.flag()})
	})
	read("objects", "id, class, name", "id", func(r *row) {
		t.Objects = append(t.Objects, &trace.Object{ID: r.after(len(t.Objects)), Class: r.text(), Name: r.text()})
	})
	read("members", "id, class, name, signature, static, volatile, final, library", "id", func(r *row) {
		t.Members = append(t.Members, &trace.Member{
			ID: r.after(len(t.Members)), Class: r.text(), Name: r.text(), Signature: r.text(),
			Static: r.flag(), Volatile: r.flag(), Final: r.flag(), Library: r.flag(),
		})
	})
	read("places", "id, class, method, file, line, library", "id", func(r *row) {
		t.Places = append(t.Places, &trace.Place{
			ID: r.after(len(t.Places)), Class: r.text(), Method: r.text(), File: r.text(), Line: int(r.int()), Library: r.flag(),
		})
	})
	read("sources", "path, file", "path", func(r *row) {
		path := r.text()
		t.Sources[path] = &trace.Source{File: r.text()}
	})
	read("source_lines", "path, line, text", "path, line", func(r *row) {
		source := t.Sources[r.text()]
		if source == nil {
			r.rejectColumn("does not exist")
			return
		}
		r.after(len(source.Lines))
		source.Lines = append(source.Lines, r.text())
	})
	return t, f.damaged(within("trace "+strconv.Itoa(s.Number), err))
}

// within says where in a store an error lies.
func within(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}
