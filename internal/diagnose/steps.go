package diagnose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// entry is an event that is told, and where it stands among the others.
type entry struct {
	*trace.Event
	when int32
}

// steps gathers the events that are told into runs by one thread on one line.
func (f *facts) steps(told []bool, key []int32) []trace.Step {
	isKey := make([]bool, len(told))
	for _, id := range key {
		isKey[id] = true
	}
	var steps []trace.Step
	for _, e := range f.entries(told) {
		// A wait that never ends is told once, where it begins.
		if e.Kind == trace.Stuck && f.markStuck(steps, e.Event) {
			continue
		}
		if n := len(steps); n == 0 || e.Kind == trace.Loop || steps[n-1].Loop || steps[n-1].Thread != e.Thread || steps[n-1].Place != e.Place && e.Kind != trace.End {
			steps = append(steps, trace.Step{Thread: e.Thread, Place: e.Place, Loop: e.Kind == trace.Loop})
		}
		step := &steps[len(steps)-1]
		if deed, n := f.deed(e.Event), len(step.Deeds); n == 0 || !strings.HasSuffix(step.Deeds[n-1], deed) || !f.addsNothingTwice(e.Event) {
			step.Deeds = append(step.Deeds, deed)
		}
		endsKeyCall := (e.Kind == trace.Return || e.Kind == trace.Unwind) && isKey[e.Call]
		step.Events, step.Key = append(step.Events, e.ID), step.Key || isKey[e.ID] || endsKeyCall
	}
	return steps
}

func (f *facts) addsNothingTwice(e *trace.Event) bool {
	u := f.useOf[e.ID]
	return e.Kind == trace.Read || e.Kind == trace.Fail || e.Kind == trace.Return && u != nil && !u.writes
}

// entries lists the events that are told. A library call is told by its end, where it took effect,
// and by its start too if something else is told in between.
func (f *facts) entries(told []bool) []entry {
	var entries []entry
	starts := map[int32]bool{}
	for i := range f.Events {
		e := &f.Events[i]
		switch call := f.calls[e.ID]; {
		case !told[e.ID]:
		case e.Kind == trace.Next: // after the failure, which it came too late for
			entries = append(entries, entry{e, math.MaxInt32})
		case e.Kind == trace.Atom && i+1 < len(f.Events) && f.Events[i+1].Kind == trace.Write && f.Events[i+1].Place == e.Place: // after the write that caused it
			entries = append(entries, entry{e, 2*e.ID + 3})
		case call == nil:
			entries = append(entries, entry{e, 2 * e.ID}) // with room for a call's start and end on either side
		default:
			first, last := e.ID, e.ID
			if n := len(call.inner); n > 0 {
				first, last = call.inner[0].ID, call.inner[n-1].ID
			}
			if u := f.useOf[e.ID]; u != nil && !slices.ContainsFunc(call.inner, func(inner *trace.Event) bool { return told[inner.ID] }) {
				last = u.when
			}
			if entries = append(entries, entry{e, 2*first - 1}); call.end != nil {
				entries, starts[e.ID] = append(entries, entry{call.end, 2*last + 1}), true
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.when, b.when) })
	kept := entries[:0]
	for i, e := range entries {
		if next := entries[min(i+1, len(entries)-1)]; !starts[e.ID] || next.Event != f.calls[e.ID].end {
			kept = append(kept, e)
		}
	}
	return kept
}

func (f *facts) markStuck(steps []trace.Step, stuck *trace.Event) bool {
	for i := range slices.Backward(steps) {
		step := &steps[i]
		if step.Thread != stuck.Thread {
			continue
		}
		last := f.Event(step.Events[len(step.Events)-1])
		waits := last.Kind == trace.Wait && last.Object == stuck.Object && last.Call == stuck.Call
		if stuck.Peer != nil || !waits && last.ID != stuck.Call {
			return false
		}
		step.Deeds[len(step.Deeds)-1], step.Key = f.deed(stuck), true
		return true
	}
	return false
}
