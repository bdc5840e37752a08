package scan

import (
	"cmp"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// mostAccesses bounds those kept for one variable, and so the work for each event.
const mostAccesses = 64

type raceFinder struct {
	trace *trace.Trace
	order *order
	held  holdings
	// initialising holds the open calls that are, or are inside, a class initialiser.
	initialising map[int32]bool
	// handedOver is each thread's latest event that could have given an object to another in an orderly way.
	handedOver map[*trace.Thread]int32
	accesses   map[trace.Location][]Access
	warned     map[field]bool
	races      []Race
}

// field is what gets one warning: a field of any object, or the elements of any array of a class.
type field struct {
	member *trace.Member
	array  string
}

func fieldOf(access *trace.Event) field {
	if access.Member != nil {
		return field{member: access.Member}
	}
	return field{array: access.Object.Class}
}

func (f field) String() string {
	if f.member != nil {
		return f.member.String()
	}
	return trace.ShortClass(f.array)
}

func findRaces(t *trace.Trace) []Race {
	f := raceFinder{
		trace: t, order: newOrder(t), held: holdings{}, initialising: map[int32]bool{},
		handedOver: map[*trace.Thread]int32{}, accesses: map[trace.Location][]Access{}, warned: map[field]bool{},
	}
	for i := range t.Events {
		f.advance(&t.Events[i])
	}
	return f.races
}

func (f *raceFinder) advance(e *trace.Event) {
	before := f.order.advance(e)
	f.held.advance(e)
	switch e.Kind {
	case trace.Call:
		if f.inInitialiser(e) || e.Member != nil && e.Member.Name == "<clinit>" {
			f.initialising[e.ID] = true
		}
	case trace.Return, trace.Unwind:
		delete(f.initialising, e.Call)
	case trace.Start, trace.Unlock, trace.Release:
		f.handedOver[e.Thread] = e.ID
	case trace.Read, trace.Write:
		if e.Kind == trace.Write && f.order.handsOver(e) {
			f.handedOver[e.Thread] = e.ID
		}
		if isPlainData(e) && !f.warned[fieldOf(e)] && !f.inInitialiser(e) && !f.constructs(e) {
			f.compare(Access{e, f.held[e.Thread]}, before)
		}
	}
}

func isPlainData(access *trace.Event) bool {
	if m := access.Member; m != nil {
		return !access.Library && !m.Library && !m.Volatile && !m.Final
	}
	return !access.Library && access.Object != nil
}

func (f *raceFinder) inInitialiser(e *trace.Event) bool {
	return f.initialising[e.Call] || e.Place != nil && e.Place.Method == "<clinit>"
}

// constructs is Eraser's exclusive state: a constructor uses its object before it can have handed that over.
// If the object is then published without care, the warning falls on the variable that publishes it.
func (f *raceFinder) constructs(access *trace.Event) bool {
	call := f.trace.Event(access.Call)
	return call != nil && call.Member != nil && call.Member.Name == "<init>" &&
		call.Object != nil && call.Object == access.Object && f.handedOver[access.Thread] < call.ID
}

// compare checks an access against the earlier ones of its variable, and drops those that it can stand for.
func (f *raceFinder) compare(now Access, before clock) {
	variable, held, writes := now.Event.Location(), lockSet(now.Held), now.Event.Kind == trace.Write
	earlier := f.accesses[variable]
	kept := earlier[:0]
	for _, old := range earlier {
		ordered, wrote := old.Event.Thread == now.Event.Thread || before.follows(old.Event), old.Event.Kind == trace.Write
		if !ordered && (writes || wrote) && !held.excludes(old.Held) {
			f.warned[fieldOf(now.Event)] = true
			f.races = append(f.races, Race{fieldOf(now.Event).String(), old, now})
			return
		}
		if !ordered || wrote && !writes || !held.within(old.Held) {
			kept = append(kept, old)
		}
	}
	if len(kept) == mostAccesses {
		safest := slices.MaxFunc(kept, func(a, b Access) int {
			return cmp.Or(cmp.Compare(len(a.Held), len(b.Held)), cmp.Compare(b.Event.Kind, a.Event.Kind))
		})
		kept = slices.DeleteFunc(kept, func(a Access) bool { return a.Event == safest.Event })
	}
	f.accesses[variable] = append(kept, now)
}
