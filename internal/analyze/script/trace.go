package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// traceValue is the argument of a script's analyze.
func traceValue(t *trace.Trace, o analyze.Options) starlark.Value {
	included := o.Selector()
	var args, threads starlark.Tuple
	for _, arg := range t.Args {
		args = append(args, starlark.String(arg))
	}
	for _, thread := range t.Threads {
		threads = append(threads, starlark.String(thread.Name))
	}
	return starlarkstruct.FromStringDict(starlark.String("trace"), starlark.StringDict{
		"program":   starlark.String(t.Program),
		"args":      args,
		"threads":   threads,
		"failure":   failureValue(t.Failure),
		"truncated": starlark.Bool(t.Truncated),
		"events":    eventsWhere(t, included),
		"slice":     sliceFunction(t, included),
	})
}

func sliceFunction(t *trace.Trace, included func(*trace.Event) bool) *starlark.Builtin {
	return starlark.NewBuiltin("slice", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		if len(keywords) > 0 {
			return nil, errors.New("slice: unexpected keyword arguments")
		}
		var seeds []int32
		for _, arg := range args {
			seed, ok := arg.(event)
			if !ok {
				return nil, fmt.Errorf("slice: got %s, want event", arg.Type())
			}
			seeds = append(seeds, seed.ID)
		}
		// A slice visits every event, so the step limit must count that.
		thread.Steps += uint64(len(t.Events))
		inSlice := t.Slice(seeds...)
		return eventsWhere(t, func(e *trace.Event) bool { return inSlice[e.ID] && included(e) }), nil
	})
}

func failureValue(f trace.Failure) starlark.Value {
	if f.Kind == "" {
		return starlark.None
	}
	return starlarkstruct.FromStringDict(starlark.String("failure"), starlark.StringDict{
		"kind": starlark.String(f.Kind), "exception": starlark.String(f.Exception), "message": starlark.String(f.Message),
	})
}

// events is a sequence that makes a value of an event only when the script asks for it.
type events struct {
	trace *trace.Trace
	list  []*trace.Event
}

func eventsWhere(t *trace.Trace, keep func(*trace.Event) bool) *events {
	kept := &events{trace: t}
	for i := range t.Events {
		if e := &t.Events[i]; keep(e) {
			kept.list = append(kept.list, e)
		}
	}
	return kept
}

func (s *events) String() string             { return fmt.Sprintf("<%d events>", len(s.list)) }
func (s *events) Type() string               { return "events" }
func (s *events) Freeze()                    {}
func (s *events) Truth() starlark.Bool       { return len(s.list) > 0 }
func (s *events) Hash() (uint32, error)      { return 0, fmt.Errorf("unhashable type: %s", s.Type()) }
func (s *events) Len() int                   { return len(s.list) }
func (s *events) Index(i int) starlark.Value { return event{s.trace, s.list[i]} }
func (s *events) Iterate() starlark.Iterator { return &iterator{events: s} }

func (s *events) Slice(start, end, step int) starlark.Value {
	if step == 1 {
		return &events{s.trace, s.list[start:end]}
	}
	part := &events{trace: s.trace}
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		part.list = append(part.list, s.list[i])
	}
	return part
}

type iterator struct {
	events *events
	next   int
}

func (it *iterator) Done() {}

func (it *iterator) Next(value *starlark.Value) bool {
	if it.next == it.events.Len() {
		return false
	}
	*value = it.events.Index(it.next)
	it.next++
	return true
}
