package diagnose

import (
	"fmt"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// closing lists the events that say where the threads stood at the end.
func closing(t *trace.Trace) []trace.Event {
	first := len(t.Events)
	for first > 0 && t.Events[first-1].Kind >= trace.Stuck {
		first--
	}
	return t.Events[first:]
}

// lastWaits gives, in order, the wait that each stuck thread is still in, where the program asked for it.
func lastWaits(t *trace.Trace) []*trace.Event {
	waiting := map[*trace.Thread]*trace.Event{}
	for i := range t.Events {
		if e := &t.Events[i]; e.Kind == trace.Wait {
			waiting[e.Thread] = e
		} else if wait := waiting[e.Thread]; wait != nil && (e.Kind == trace.Wake || e.Kind == trace.Timeout) {
			delete(waiting, e.Thread)
		}
	}
	var waits []*trace.Event
	for _, stuck := range closing(t) {
		if wait := waiting[stuck.Thread]; stuck.Kind == trace.Stuck && stuck.Peer == nil && wait != nil && wait.Object == stuck.Object && !wait.Library {
			waits = append(waits, wait)
		}
	}
	slices.SortFunc(waits, func(a, b *trace.Event) int { return int(a.ID - b.ID) })
	return waits
}

// MissedSignals pairs each thread that waits for good with a notify that came before its wait. A
// thread that tested its condition after the notify has missed nothing. Only the events on the
// awaited objects are needed.
func MissedSignals(t *trace.Trace) []trace.Finding {
	waits := lastWaits(t)
	var findings []trace.Finding
	latest := map[*trace.Object][]*trace.Event{}
	for i := 0; len(waits) > 0; i++ {
		switch e := &t.Events[i]; {
		case e.Kind == trace.Notify || e.Kind == trace.NotifyAll:
			latest[e.Object] = append(latest[e.Object], e)
		case e == waits[0]:
			waits = waits[1:]
			for _, notify := range slices.Backward(latest[e.Object]) {
				if notify.Thread != e.Thread && notify.ID > e.Index {
					text := fmt.Sprintf("%s notified %s%s, before %s began to wait on it%s.", who(notify), e.Object.Name, at(notify), who(e), at(e))
					findings = append(findings, one("missed signal", text, "Test the condition and wait under one hold of the lock, in a loop: while (!ready) wait();", notify, e)...)
					break
				}
			}
		}
	}
	return findings
}

// missedSignals adds to each pair the test that came too early.
func missedSignals(f *facts) []trace.Finding {
	findings := MissedSignals(f.Trace)
	for i := range findings {
		finding := &findings[i]
		if check := f.useOf[f.Event(finding.Events[1]).Index]; check != nil {
			finding.Text += fmt.Sprintf(" It waited because it had %s%s, before the notify.", check.did(), at(check.Event))
			finding.Events = append(finding.Events, check.ID)
		}
	}
	return findings
}

// wrongWaiter is a notify that woke one of several waiters, and left asleep one that waits at another line.
func wrongWaiter(f *facts) []trace.Finding {
	waits := lastWaits(f.Trace)
	waitOf := map[*trace.Thread]*trace.Event{}
	var found []trace.Finding
	for i := range f.Events {
		e := &f.Events[i]
		if e.Kind == trace.Wait {
			waitOf[e.Thread] = e
		}
		if e.Kind != trace.Wake || i == 0 || f.Events[i-1].Kind != trace.Notify || waitOf[e.Thread] == nil {
			continue
		}
		notify, woken := &f.Events[i-1], waitOf[e.Thread]
		for _, left := range waits {
			if left.ID > notify.ID || left.Object != e.Object {
				continue
			}
			text := fmt.Sprintf("The notify of %s%s wakes only one thread. It woke %s (waiting%s) and left %s waiting%s, for good.",
				who(notify), at(notify), who(e), at(woken), who(left), at(left))
			if finding := one("one waiter woken", text, "Use notifyAll, or a Condition for each kind of waiter.", left, woken, notify); found == nil || left.Place != woken.Place {
				found = finding
			}
		}
	}
	return found
}
