package diagnose

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// curedByOneLock are the patterns whose usual cure would puzzle someone who has used a lock already.
var curedByOneLock = []string{"lost update", "check-then-act", "overlapping calls", "half-done update", "data race"}

// differentLocks explains a finding in which two threads cut into each other although each held a lock throughout.
func (f *facts) differentLocks(finding trace.Finding) []trace.Finding {
	var threads []*trace.Thread
	spans := map[*trace.Thread][2]int32{}
	for _, id := range finding.Events {
		t := f.Event(id).Thread
		span, seen := spans[t]
		if !seen {
			threads, span = append(threads, t), [2]int32{id, id}
		}
		spans[t] = [2]int32{min(span[0], id), max(span[1], id)}
	}
	if len(threads) != 2 || f.Truncated {
		return nil
	}
	mine, theirs := f.heldOver(threads[0], spans[threads[0]]), f.heldOver(threads[1], spans[threads[1]])
	if len(mine) == 0 || len(theirs) == 0 {
		return nil
	}
	var found []trace.Finding
	for _, first := range mine {
		for _, second := range theirs {
			if first.Object == second.Object {
				return nil
			} else if found == nil {
				found = f.reassignedLock(first, second)
			}
		}
	}
	if first, second := mine[len(mine)-1], theirs[len(theirs)-1]; found == nil {
		text := fmt.Sprintf("Each held a lock, but not the same one: %s took %s%s, and %s took %s%s.", who(first), first.Object.Name, at(first), who(second), second.Object.Name, at(second))
		return one("different locks", text, "Guard the variable with one lock, which every thread shares.", first, second)
	}
	return found
}

// heldOver lists the program's Lock events whose holds last from one event of a thread to another.
func (f *facts) heldOver(t *trace.Thread, span [2]int32) (held []*trace.Event) {
	for i := range f.Events[:span[1]] {
		switch e := &f.Events[i]; {
		case e.Thread != t || e.Library:
		case e.Kind == trace.Lock && e.ID < span[0]:
			held = append(held, e)
		case e.Kind == trace.Unlock:
			held = slices.DeleteFunc(held, func(lock *trace.Event) bool { return lock.Object == e.Object })
		}
	}
	return held
}

// reassignedLock is two locks of different objects that came from one variable.
func (f *facts) reassignedLock(first, second *trace.Event) []trace.Finding {
	older, newer := f.lockRead(first), f.lockRead(second)
	if older == nil || newer == nil || older.Location() != newer.Location() {
		return nil
	}
	if older.ID > newer.ID {
		first, second, older, newer = second, first, newer, older
	}
	write := f.writer(newer)
	if write == nil {
		return nil
	}
	text := fmt.Sprintf("Both locked %s, but %s gave that variable another object%s. So %s held the old one%s while %s held the new one%s.",
		variable(older), who(write), at(write), who(first), at(first), who(second), at(second))
	return one("lock reassigned", text, "Lock an object that is kept in a final field.", first, write, second)
}

// lockRead finds the read that gave a Lock event its object, through any locals and calls.
func (f *facts) lockRead(lock *trace.Event) *trace.Event {
	const effort = 32
	leads := slices.Clone(lock.Causes)
	for i := 0; i < min(len(leads), effort); i++ {
		switch e := f.Event(leads[i]); {
		case e.Kind == trace.Read && (e.Ref == lock.Object || e.Ref == nil && e.Value == lock.Object.Name): // a box or a string is shown by its value
			return e
		case e.Kind != trace.Branch && e.Kind != trace.Read && e.Thread == lock.Thread:
			leads = append(leads, e.Causes...)
		}
	}
	return nil
}
