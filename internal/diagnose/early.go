package diagnose

import (
	"fmt"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// These patterns are the ways in which a thread sees another's work before it is complete.

// staleRead is a read that the failure depends on, and the write by another thread that it missed.
type staleRead struct{ read, missed *use }

func (f *facts) staleReads(suspects []*use) (list []staleRead) {
	for _, u := range suspects {
		if missed := f.rival(u, math.MaxInt32); !u.writes && missed != nil {
			list = append(list, staleRead{u, missed})
		}
	}
	return list
}

// unsafePublication is an object that another thread can reach before its fields are set.
func unsafePublication(f *facts) []trace.Finding {
	var leaks []*trace.Event
	for i := range f.Events {
		if e := &f.Events[i]; e.Kind == trace.Start || e.Kind == trace.Write && e.Ref != nil && f.needed[e.ID] {
			leaks = append(leaks, e)
		}
	}
	for _, stale := range f.staleReads(f.suspects()) {
		read, missed := stale.read, stale.missed
		if read.call != nil || read.Object == nil || f.writer(read.Event) != nil {
			continue
		}
		if i := slices.IndexFunc(leaks, func(e *trace.Event) bool { return f.publishes(e, stale) }); i >= 0 {
			text := fmt.Sprintf("%s let other threads reach %s%s, before it had set %s%s. %s got there first, and %s%s.",
				who(leaks[i]), read.Object.Name, at(leaks[i]), variable(read.Event), at(missed.Event), who(read.Event), read.did(), at(read.Event))
			return one("unsafe publication", text, "Finish setting an object up before another thread can reach it.", leaks[i], read.Event, missed.Event)
		}
	}
	return nil
}

// publishes reports whether a start or a write is how the reader came by an object that was still
// being set up. Outside a constructor, handing an object to a new thread is no sign of that.
func (f *facts) publishes(e *trace.Event, stale staleRead) bool {
	constructing := stale.missed.Place != nil && stale.missed.Place.Method == "<init>"
	switch {
	case e.Thread != stale.missed.Thread || e.ID > stale.read.ID:
		return false
	case e.Kind == trace.Start:
		return constructing && e.Peer == stale.read.Thread
	}
	return e.Ref == stale.read.Object && (constructing || f.useOf[e.ID] != nil)
}

// halfDone is a thread that sees one of another's writes but not the other.
func halfDone(f *facts) []trace.Finding {
	suspects := f.suspects()
	saw := make([]*use, len(suspects))
	for i, u := range suspects {
		saw[i] = f.writeSeenBy(u)
	}
	for _, stale := range f.staleReads(suspects) {
		for i, fresh := range suspects {
			seen := saw[i]
			if seen == nil || seen.Thread != stale.missed.Thread || fresh.Thread != stale.read.Thread || fresh.location == stale.read.location {
				continue
			}
			text := fmt.Sprintf("%s saw only half of what %s was doing. It %s%s, after the change%s, but %s%s, before the change%s.",
				who(fresh.Event), who(seen.Event), fresh.did(), at(fresh.Event), at(seen.Event), stale.read.did(), at(stale.read.Event), at(stale.missed.Event))
			advice := "Hold one lock over both writes and over both reads, or put the writes in an order that is safe to see."
			return one("half-done update", text, advice, fresh.Event, seen.Event, stale.read.Event, stale.missed.Event)
		}
	}
	return nil
}

// writeSeenBy is the last change before a read or a query, or nil.
func (f *facts) writeSeenBy(u *use) *use {
	if u.writes || u.Kind == trace.Read && f.writer(u.Event) == nil {
		return nil
	}
	const effort = 64
	earlier := f.between(u.location, 0, u.when)
	for _, other := range slices.Backward(earlier[max(len(earlier)-effort, 0):]) {
		if other.writes && other.meets(u) {
			return other
		}
	}
	return nil
}
