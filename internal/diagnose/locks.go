package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

type hold struct {
	thread *trace.Thread
	lock   *trace.Object
}

// holds finds the Lock event of each lock that is still held at the end.
func holds(t *trace.Trace) map[hold]*trace.Event {
	held := map[hold]*trace.Event{}
	for i := range t.Events {
		if e := &t.Events[i]; e.Kind == trace.Lock {
			held[hold{e.Thread, e.Object}] = e
		} else if e.Kind == trace.Unlock {
			delete(held, hold{e.Thread, e.Object})
		}
	}
	return held
}

func stuckThreads(t *trace.Trace) (inOrder []*trace.Event, byThread map[*trace.Thread]*trace.Event) {
	byThread = map[*trace.Thread]*trace.Event{}
	ends := closing(t)
	for i := range ends {
		if e := &ends[i]; e.Kind == trace.Stuck {
			inOrder, byThread[e.Thread] = append(inOrder, e), e
		}
	}
	return inOrder, byThread
}

func lockCycles(f *facts) []trace.Finding { return LockCycles(f.Trace) }

// LockCycles finds the rings of threads in which each waits for the next. The text has a line for
// each thread. Only the events on the awaited objects are needed.
func LockCycles(t *trace.Trace) []trace.Finding {
	all, stuck := stuckThreads(t)
	held, walk := holds(t), map[*trace.Event]int{}
	var findings []trace.Finding
	for i, e := range all {
		var path []*trace.Event
		for ; e != nil && walk[e] == 0; e = stuck[e.Peer] {
			walk[e], path = i+1, append(path, e)
		}
		if e != nil && walk[e] == i+1 {
			findings = append(findings, describeCycle(path[slices.Index(path, e):], held))
		}
	}
	return findings
}

func describeCycle(cycle []*trace.Event, held map[hold]*trace.Event) trace.Finding {
	finding := trace.Finding{Pattern: "lock cycle", Advice: "Take the locks in the same order in every thread."}
	var lines []string
	// A long ring is told by the threads that first show each pair of lines.
	const toldWhole = 6
	told, locks, classes := map[[2]*trace.Place]bool{}, 0, 0
	for i, e := range cycle {
		line, places := who(e), [2]*trace.Place{e.Place}
		waiter := cycle[(i+len(cycle)-1)%len(cycle)]
		lock := held[hold{e.Thread, waiter.Object}]
		if class, initialises := strings.CutPrefix(waiter.Value, "waits for the initialisation of "); initialises {
			line, lock, classes = line+" is initialising "+class+" and", nil, classes+1
		} else if lock != nil {
			line, places[1], locks = line+" took "+lock.Object.Name+at(lock)+" and", lock.Place, locks+1
		}
		if len(cycle) <= toldWhole || i < 2 || !told[places] {
			lines, finding.Events, told[places] = append(lines, line+" "+e.Value+at(e)), append(finding.Events, ids(lock, e)...), true
		}
	}
	if untold := len(cycle) - len(lines); untold > 0 {
		lines = append(lines, fmt.Sprintf("and %d more threads do the same at the same lines", untold))
	}
	if finding.Text = "Each of these threads waits for the next:" + trace.ItemSeparator + strings.Join(lines, trace.ItemSeparator); len(cycle) == 1 {
		finding.Text = lines[0] + ", which only it could bring about."
	}
	if locks < len(cycle) {
		finding.Pattern, finding.Advice = "cycle of waits", "Do not wait for a thread while holding what that thread needs."
	}
	if classes == len(cycle) {
		finding.Advice = "Do not let static initialisers use each other's classes, or a subclass: move one of the fields to a class of its own."
	}
	return finding
}

// upgradedLock is a thread that asks for a write lock while it holds the read lock, and so waits for itself.
func upgradedLock(f *facts) []trace.Finding {
	all, _ := stuckThreads(f.Trace)
	held := holds(f.Trace)
	for _, e := range all {
		if lock := held[hold{e.Thread, e.Object}]; lock != nil && lock.Value == "shared" && strings.HasPrefix(e.Value, "waits to write-lock") {
			text := fmt.Sprintf("%s took the read lock of %s%s, and still holds it as it asks for the write lock%s. A writer waits for every reader, itself included.",
				who(e), lock.Object.Name, at(lock), at(e))
			return one("lock upgrade", text, "Release the read lock first, and test again under the write lock.", lock, e)
		}
	}
	return nil
}

// abandonedLocks are those that a thread held when it ended.
func abandonedLocks(f *facts) []trace.Finding {
	all, _ := stuckThreads(f.Trace)
	ended := map[*trace.Thread]bool{}
	for i := range f.Events {
		ended[f.Events[i].Thread] = f.Events[i].Kind == trace.End
	}
	held := holds(f.Trace)
	for _, e := range all {
		for _, t := range f.Threads {
			if lock := held[hold{t, e.Object}]; lock != nil && ended[t] {
				text := fmt.Sprintf("%s took %s%s, and ended without releasing it. %s waits for it%s.", who(lock), lock.Object.Name, at(lock), who(e), at(e))
				return one("lock never released", text, "Release the lock in a finally block.", lock, e)
			}
		}
	}
	return nil
}

// waitsUnderLock is a thread that waits for some event while it holds a lock that others need.
func waitsUnderLock(f *facts) []trace.Finding {
	all, stuck := stuckThreads(f.Trace)
	held := holds(f.Trace)
	for _, e := range all {
		if holder, lock := stuck[e.Peer], held[hold{e.Peer, e.Object}]; holder != nil && holder.Peer == nil && lock != nil {
			text := fmt.Sprintf("%s %s%s, but still holds %s, which it took%s. So %s cannot get past%s to help it.",
				who(holder), holder.Value, at(holder), lock.Object.Name, at(lock), who(e), strings.TrimPrefix(at(e), " at"))
			return one("waiting under a lock", text, "Release the outer lock before waiting.", lock, holder, e)
		}
	}
	return nil
}
