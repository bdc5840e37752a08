package page

import (
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// findEnds settles the event after which each step of a list shows the state.
func (b *builder) findEnds(steps []*step) {
	inside := b.insideLibraryCalls(steps)
	next := int32(math.MaxInt32)
	for _, s := range slices.Backward(steps) {
		// A step names a library call by its first event, but stands for as much of it as precedes the next step.
		for _, call := range slices.Clone(s.events) {
			for _, e := range inside[call.ID] {
				if e.ID < next {
					s.events, s.end = append(s.events, e), max(s.end, e.ID)
				}
			}
		}
		for e := b.trace.Event(s.end); e != nil && e.ID+1 < next && completes(b.trace.Event(e.ID+1), e); e = b.trace.Event(s.end) {
			s.end++
		}
		next = s.end
	}
}

// completes reports whether a reader takes an event for part of the one before it:
// the local of "int seen = count", or the release of the lock in a wait.
func completes(e, before *trace.Event) bool {
	return e != nil && e.Thread == before.Thread && e.Place == before.Place &&
		(e.Kind == trace.Assign || e.Kind == trace.Unlock && before.Kind == trace.Wait)
}

// insideLibraryCalls lists the events of each library call that a step names.
func (b *builder) insideLibraryCalls(steps []*step) map[int32][]*trace.Event {
	inside := map[int32][]*trace.Event{}
	for _, s := range steps {
		for _, e := range s.events {
			if e.Kind == trace.Call && e.Member != nil && e.Member.Library {
				inside[e.ID] = nil
			}
		}
	}
	for _, e := range b.events {
		if events, named := inside[e.Call]; named && e.Kind < trace.Stuck {
			inside[e.Call] = append(events, e)
		}
	}
	return inside
}

func (b *builder) findMoments(steps []*step) {
	b.moments = convert(steps, func(s *step) int32 { return s.end })
	slices.Sort(b.moments)
	b.moments = slices.Compact(b.moments)
	for _, s := range steps {
		s.Moment, _ = slices.BinarySearch(b.moments, s.end)
	}
}

// events yields each event with the first moment that sees it, which is len(moments) after the last.
func (b *builder) events(yield func(moment int, e *trace.Event) bool) {
	moment := 0
	for i := range b.trace.Events {
		e := &b.trace.Events[i]
		for moment < len(b.moments) && b.moments[moment] < e.ID {
			moment++
		}
		if !yield(moment, e) {
			return
		}
	}
}
