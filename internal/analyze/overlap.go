package analyze

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

var overlap = &Analyzer{
	Name:    "overlap",
	Summary: "the calls that another thread cut into, or that ran inside its call on the same object",
	Run:     listing(listOverlaps),
}

// mostNamed is how many other threads a note names.
const mostNamed = 3

// subject is what a method is called on: an object, or else a class.
type subject struct {
	object *trace.Object
	class  string
}

func subjectOf(call *trace.Event) subject {
	if call.Object != nil {
		return subject{object: call.Object}
	}
	return subject{class: call.Member.Class}
}

type overlaps struct {
	fits  func(class, member string) bool
	calls callList
	open  map[int32]*trace.Event
	// inside holds each thread's outermost open call on a subject, oldest first.
	inside map[subject][]*trace.Event
	// latest holds the last event of each of the few threads that ran most lately, oldest first.
	latest []*trace.Event
}

// Overlapping returns a test of whether the overlap analyzer would list a call, by its event's ID.
func Overlapping(t *trace.Trace) func(call int32) bool {
	calls := findOverlaps(t, Options{})
	return func(call int32) bool { return calls[call] != nil }
}

func listOverlaps(p *page.Page, t *trace.Trace, o Options) {
	calls := findOverlaps(t, o)
	if len(calls) == 0 {
		o.nothing(p, "No call overlapped another thread's work")
	}
	calls.write(p, t)
}

func findOverlaps(t *trace.Trace, o Options) callList {
	f := overlaps{fits: o.remembered(), calls: callList{}, open: map[int32]*trace.Event{}, inside: map[subject][]*trace.Event{}}
	for i := range t.Events {
		e := &t.Events[i]
		if e.Kind != trace.Stuck && e.Kind != trace.Next {
			f.ran(e)
		}
		if callsProgram(e) {
			f.enter(e)
		} else if call := f.open[e.Call]; call != nil && endsCall(e) {
			f.leave(call)
		}
	}
	for _, call := range f.open {
		f.leave(call)
	}
	return f.calls
}

func (f *overlaps) ran(e *trace.Event) {
	f.latest = slices.DeleteFunc(f.latest, func(last *trace.Event) bool { return last.Thread == e.Thread })
	// Beyond those named, one may be the caller's own, and one more shows that there are others.
	if len(f.latest) == mostNamed+2 {
		f.latest = slices.Delete(f.latest, 0, 1)
	}
	f.latest = append(f.latest, e)
}

func (f *overlaps) enter(call *trace.Event) {
	f.open[call.ID] = call
	inside := f.inside[subjectOf(call)]
	var others []string
	for _, other := range inside {
		if other.Thread != call.Thread && len(others) <= mostNamed {
			others = append(others, other.Thread.Name+"'s "+other.Target())
		}
	}
	f.note(call, "runs during ", others)
	// Everything runs during main, which in a program of one class would keep every static call.
	isMain := call.Call == 0 && call.Object == nil && call.Member.Name == "main"
	if !isMain && !slices.ContainsFunc(inside, func(other *trace.Event) bool { return other.Thread == call.Thread }) {
		f.inside[subjectOf(call)] = append(inside, call)
	}
}

func (f *overlaps) leave(call *trace.Event) {
	delete(f.open, call.ID)
	f.inside[subjectOf(call)] = slices.DeleteFunc(f.inside[subjectOf(call)], func(other *trace.Event) bool { return other == call })
	var others []string
	for _, last := range f.latest {
		if last.ID > call.ID && last.Thread != call.Thread {
			others = append(others, last.Thread.Name)
		}
	}
	f.note(call, "cut by ", others)
}

func (f *overlaps) note(call *trace.Event, relation string, others []string) {
	if len(others) == 0 || !actsOnIncluded(call, f.fits) {
		return
	}
	note := relation + strings.Join(others[:min(len(others), mostNamed)], ", ")
	if len(others) > mostNamed {
		note += " and others"
	}
	f.calls[call.ID] = append(f.calls[call.ID], note)
}
