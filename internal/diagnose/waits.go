package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// These patterns are waits for what no thread is left to do.

// neverNotified is a wait that no notify follows, at best with the change that should have brought one.
func neverNotified(f *facts) (found []trace.Finding) {
	const pattern, advice = "never notified", "Call notifyAll, or signalAll, on the same object after each change that a thread waits for."
	for _, wait := range lastWaits(f.Trace) {
		notified := slices.ContainsFunc(f.Events[wait.ID:], func(e trace.Event) bool {
			return e.Object == wait.Object && (e.Kind == trace.Notify || e.Kind == trace.NotifyAll)
		})
		if wait.Thread.Daemon || notified {
			continue
		}
		text, check := fmt.Sprintf("%s waits on %s%s", who(wait), wait.Object.Name, at(wait)), f.useOf[wait.Index]
		if check != nil {
			if change := f.rival(check, math.MaxInt32); change != nil {
				text += fmt.Sprintf(", having %s%s. Then %s %s%s, but nobody notified %s.", check.did(), at(check.Event), who(change.Event), change.did(), at(change.Event), wait.Object.Name)
				return one(pattern, text, advice, check.Event, wait, change.Event)
			}
		}
		if found == nil && f.othersOnlyJoin(wait) {
			found = one(pattern, text+", and no thread is left to notify it.", "Make sure that what it waits for comes about on every path, with a notify.", wait)
		}
	}
	return found
}

// othersOnlyJoin reports whether every stuck thread stands at an event's line, or else waits for a thread.
func (f *facts) othersOnlyJoin(e *trace.Event) bool {
	return !slices.ContainsFunc(f.ends, func(id int32) bool { return f.Event(id).Place != e.Place && f.Event(id).Peer == nil })
}

// neverUnparked is a park of the program's own, at best with the two unparks that gave only one permit.
func neverUnparked(f *facts) []trace.Finding {
	for _, id := range f.ends {
		stuck := f.Event(id)
		if call := f.calls[stuck.Call]; call == nil || !strings.HasSuffix(call.begin.Member.Class, ".LockSupport") || !f.othersOnlyJoin(stuck) {
			continue
		}
		text, events := fmt.Sprintf("%s parks%s, and no thread is left to unpark it.", who(stuck), at(stuck)), []*trace.Event{stuck}
		var unused, merged *trace.Event
		for i := range f.Events {
			if e := &f.Events[i]; e.Kind == trace.Park && e.Thread == stuck.Thread {
				unused = nil
			} else if e.Kind == trace.Unpark && e.Peer == stuck.Thread && !e.Library {
				if unused != nil {
					merged = e
				}
				unused = e
			}
		}
		if merged != nil {
			text, events = text+fmt.Sprintf(" The unpark by %s%s came before the last one was used, and permits do not add up.", who(merged), at(merged)), append(events, merged)
		}
		return one("never unparked", text, "Park in a loop that tests a condition, or count with a Semaphore.", events...)
	}
	return nil
}

// awaited is a kind of library object that threads wait on.
type awaited struct {
	// classes end the names of its classes, which are in java.util.concurrent. waits begin those of its methods.
	classes, waits []string
	// deed is what nobody is left to do to it.
	pattern, deed, advice string
	history               func(f *facts, stuck []*trace.Event) (string, []*trace.Event)
}

// awaitables are in the order in which they are likely to be the cause, rather than an effect.
var awaitables = []awaited{
	{[]string{"Semaphore"}, []string{"acquire"}, "permit never released", "release it", "Release each permit in a finally block. Take several in one call, or several semaphores in one order.", permitsKept},
	{[]string{"CyclicBarrier", "Phaser"}, []string{"await", "arriveAndAwait"}, "barrier never full", "arrive at it", "Make the number of parties that of the threads, and let each arrive on every path.", origin},
	{[]string{"Queue", "Deque"}, []string{"take"}, "queue never filled", "add to it", "Give each consumer a last item that tells it to stop, or interrupt it.", nil},
	{[]string{"Queue", "Deque"}, []string{"put", "transfer"}, "queue never drained", "take from it", "Keep a consumer running for as long as there are producers.", nil},
	{[]string{"CountDownLatch"}, []string{"await"}, "latch never opened", "count it down", "Make the count that of the countDown calls, and put each in a finally block.", countsDown},
	{[]string{"Future", "FutureTask", "ForkJoinTask"}, []string{"get", "join"}, "future never completed", "complete it", "Make sure that it is completed, or that its task runs, on every path.", nil},
}

// kindAwaited is the index in awaitables of what the program's own call is stuck on, or -1.
func (f *facts) kindAwaited(stuck *trace.Event) int {
	call := f.calls[stuck.Call]
	if call == nil || call.begin.Object == nil || stuck.Peer != nil || !strings.HasPrefix(call.begin.Member.Class, "java.util.concurrent.") {
		return -1
	}
	return slices.IndexFunc(awaitables, func(kind awaited) bool {
		return slices.ContainsFunc(kind.classes, func(end string) bool { return strings.HasSuffix(call.begin.Member.Class, end) }) &&
			slices.ContainsFunc(kind.waits, func(start string) bool { return strings.HasPrefix(call.begin.Member.Name, start) })
	})
}

// nobodyLeft tells of the library's objects, if those account for every thread that is stuck.
func nobodyLeft(f *facts) (found []trace.Finding) {
	const most = 3
	if f.Truncated {
		return nil
	}
	first := len(awaitables)
	for _, id := range f.ends {
		switch e, kind := f.Event(id), f.kindAwaited(f.Event(id)); {
		case kind >= 0 && !e.Thread.Daemon:
			first = min(first, kind)
		case kind < 0 && e.Peer == nil:
			return nil
		}
	}
	var objects []*trace.Object
	waiters := map[*trace.Object][]*trace.Event{}
	for _, id := range f.ends {
		if e := f.Event(id); f.kindAwaited(e) == first {
			object := f.Event(e.Call).Object
			if waiters[object] = append(waiters[object], e); len(waiters[object]) == 1 {
				objects = append(objects, object)
			}
		}
	}
	for _, object := range objects[:min(len(objects), most)] {
		found = append(found, f.describeWait(awaitables[first], object, waiters[object])...)
	}
	return found
}

func (f *facts) describeWait(kind awaited, object *trace.Object, stuck []*trace.Event) []trace.Finding {
	subject := who(stuck[0]) + " waits"
	if len(stuck) > 1 {
		subject = fmt.Sprintf("%d threads are stuck on one object. %s waits", len(stuck), who(stuck[0]))
	}
	text, events := fmt.Sprintf("%s for %s%s, and no thread is left to %s.", subject, object.Name, at(stuck[0]), kind.deed), stuck[:1:1]
	if kind.history != nil {
		more, shown := kind.history(f, stuck)
		text, events = text+more, append(events, shown...)
	}
	if throw := f.swallowed(); throw != nil {
		text, events = text+fmt.Sprintf(" A task of %s ended early, by the %s thrown%s.", who(throw), trace.ShortClass(throw.Ref.Class), at(throw)), append(events, throw)
	}
	return one(kind.pattern, text, kind.advice, events...)
}

// swallowed finds the last throw that ended a task, and that the library then kept to itself.
func (f *facts) swallowed() *trace.Event {
	for i := range slices.Backward(f.Events) {
		if e := &f.Events[i]; e.Kind == trace.Unwind && e.Call != 0 && f.Event(e.Call).Call == 0 && !e.Member.Library {
			if first := slices.IndexFunc(f.Events, func(throw trace.Event) bool { return throw.Kind == trace.Throw && throw.Ref == e.Ref }); first >= 0 {
				return &f.Events[first]
			}
		}
	}
	return nil
}

// madeWith words the call that made the object on which a thread is stuck.
func (f *facts) madeWith(stuck *trace.Event) (string, *trace.Event) {
	for i := range f.Events {
		if e := &f.Events[i]; e.Kind == trace.Call && e.Member.Library && e.Member.Name == "<init>" && e.Object == f.Event(stuck.Call).Object {
			return fmt.Sprintf(" It was made by %s%s.", f.calls[e.ID].opening(), at(e)), e
		}
	}
	return "", nil
}

func origin(f *facts, stuck []*trace.Event) (string, []*trace.Event) {
	text, made := f.madeWith(stuck[0])
	return text, []*trace.Event{made}
}

func countsDown(f *facts, stuck []*trace.Event) (string, []*trace.Event) {
	text, made := f.madeWith(stuck[0])
	var last *trace.Event
	for i := range f.Events {
		if e := &f.Events[i]; e.Kind == trace.Release && e.Object == stuck[0].Object {
			last = e
		}
	}
	if last != nil {
		text += fmt.Sprintf(" The last countDown, by %s%s, left it at %s.", who(last), at(last), last.Value)
	}
	return text, []*trace.Event{made, last}
}

// permitsKept names the last thread to have acquired more often than it released.
func permitsKept(f *facts, stuck []*trace.Event) (string, []*trace.Event) {
	kept := map[*trace.Thread][]*trace.Event{}
	for i := range f.Events {
		switch e := &f.Events[i]; {
		case e.Object != stuck[0].Object:
		case e.Kind == trace.Acquire:
			kept[e.Thread] = append(kept[e.Thread], e)
		case e.Kind == trace.Release:
			kept[e.Thread] = kept[e.Thread][:max(len(kept[e.Thread])-1, 0)]
		}
	}
	var last *trace.Event
	for _, taken := range kept {
		if n := len(taken); n > 0 && (last == nil || taken[n-1].ID > last.ID) {
			last = taken[n-1]
		}
	}
	if last == nil {
		return origin(f, stuck)
	}
	fate := "ended"
	if _, byThread := stuckThreads(f.Trace); byThread[last.Thread] != nil {
		fate = "is stuck" + at(byThread[last.Thread])
	}
	return fmt.Sprintf(" %s acquired it%s, kept that permit, and %s.", who(last), at(last), fate), []*trace.Event{last}
}
