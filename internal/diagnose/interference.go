package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// These patterns are the ways in which one thread cuts into what another meant to be one step.

func one(pattern, text, advice string, events ...*trace.Event) []trace.Finding {
	return []trace.Finding{{Pattern: pattern, Text: text, Advice: advice, Events: ids(events...)}}
}

// lostUpdate is a write computed from a read of the same variable, with another thread's write between them.
func lostUpdate(f *facts) []trace.Finding {
	for _, write := range f.suspectWrites() {
		var read *use
		f.sources(write.Event, false, func(source *use, _ *trace.Event) {
			if source.location == write.location && (read == nil || source.when > read.when) {
				read = source
			}
		})
		if read == nil || f.rival(read, write.when) == nil {
			continue
		}
		lost := f.rival(read, write.when)
		events := []*trace.Event{read.Event, lost.Event, write.Event}
		f.sources(lost.Event, false, func(source *use, _ *trace.Event) {
			if source.location == write.location && len(events) == 3 {
				events = append(events, source.Event)
			}
		})
		if write.call != nil && strings.Contains(write.Member.Name, "ompareAnd") {
			text := fmt.Sprintf("%s %s%s. Then %s changed it%s, and it came back to the same value. So %s noticed nothing when it %s%s.",
				who(read.Event), read.did(), at(read.Event), who(lost.Event), at(lost.Event), who(write.Event), write.did(), at(write.Event))
			return one("value changed and changed back (ABA)", text, "Do not reuse the values, or pair them with a stamp (AtomicStampedReference).", events...)
		}
		text := fmt.Sprintf("%s %s%s. Then %s %s%s, and that was lost when %s, going by what it had read, %s%s.",
			who(read.Event), read.did(), at(read.Event), who(lost.Event), lost.did(), at(lost.Event), who(write.Event), write.did(), at(write.Event))
		return one("lost update", text, "Make the read and the write one step: hold one lock over both, or use an atomic operation.", events...)
	}
	return nil
}

// suspectWrites lists the writes to the variables that the failure depends on, first those that it depends on itself.
func (f *facts) suspectWrites() []*use {
	suspects := f.suspects()
	writes := slices.DeleteFunc(slices.Clone(suspects), func(u *use) bool { return !u.writes })
	seen := map[trace.Location]bool{}
	const mostOfEach = 50
	for _, u := range suspects {
		if uses := f.uses[u.location]; !seen[u.location] {
			seen[u.location] = true
			for _, other := range slices.Backward(uses[max(len(uses)-mostOfEach, 0):]) {
				if other.writes && other.Kind != trace.Next && !f.matters(other) {
					writes = append(writes, other)
				}
			}
		}
	}
	return writes
}

// checkThenAct is a test of a variable that another thread makes untrue before the act that rests on it.
func checkThenAct(f *facts) []trace.Finding {
	for _, act := range slices.Concat(f.suspects(), f.suspectWrites()) {
		var check *use
		var test *trace.Event
		f.sources(act.Event, true, func(source *use, branch *trace.Event) {
			if source.location == act.location && (check == nil || source.when > check.when) {
				check, test = source, branch
			}
		})
		if check == nil || f.rival(check, act.when) == nil || f.isTested(act) {
			continue
		}
		change := f.rival(check, act.when)
		text := fmt.Sprintf("%s %s and tested that%s. Then %s %s%s. Still trusting its test, %s %s%s.",
			who(check.Event), check.did(), at(test), who(change.Event), change.did(), at(change.Event), who(act.Event), act.did(), at(act.Event))
		return one("check-then-act", text, "Hold one lock from the test to the act, or make the two one atomic operation.", check.Event, test, change.Event, act.Event)
	}
	return nil
}

// isTested reports whether a read is only the next round of a loop's test.
func (f *facts) isTested(u *use) bool {
	earlier := f.between(u.location, 0, u.when)
	return !u.writes && slices.ContainsFunc(earlier[max(len(earlier)-8, 0):], func(other *use) bool {
		return other.Thread == u.Thread && other.Place == u.Place && other.Call == u.Call
	})
}

// waitWithoutLoop is a thread that wakes and goes on without testing again, when another has changed what it waited for.
func waitWithoutLoop(f *facts) (found []trace.Finding) {
	const loopAdvice = "Wait in a while loop that tests the condition again after every wake-up."
	for i := range slices.Backward(f.Events) {
		wait := &f.Events[i]
		if wait.Kind == trace.Wake && wait.Peer == nil && !wait.Library && wait.Thread == f.Event(f.ends[0]).Thread && found == nil {
			text := fmt.Sprintf("%s woke%s for no reason, as any wait may, and went on.", who(wait), at(wait))
			found = one("spurious wake-up", text, loopAdvice, wait)
		}
		check := f.useOf[wait.Index]
		if wait.Kind != trace.Wait || check == nil {
			continue
		}
		uses := f.between(check.location, wait.ID, math.MaxInt32)
		next := slices.IndexFunc(uses, func(u *use) bool { return u.Thread == wait.Thread })
		if next < 0 || uses[next].Place == check.Place || uses[next].Kind == trace.Next || !f.matters(uses[next]) {
			continue
		}
		act, middle := uses[next], ""
		events := []*trace.Event{check.Event, wait, act.Event}
		for _, change := range slices.Backward(uses[:next]) {
			if change.writes {
				middle, events = fmt.Sprintf(" Before it ran again, %s %s%s.", who(change.Event), change.did(), at(change.Event)), append(events, change.Event)
				break
			}
		}
		if middle != "" && !act.writes && act.Value != check.Value {
			continue // what it waited for had come about
		}
		text := fmt.Sprintf("%s %s%s and so waited%s.%s On waking it did not test again, and %s%s.", who(wait), check.did(), at(check.Event), at(wait), middle, act.did(), at(act.Event))
		return one("wait without a loop", text, loopAdvice, events...)
	}
	return found
}

// unguardedObject is an object of the library's that is not thread-safe, used by two threads at once.
func unguardedObject(f *facts) []trace.Finding {
	for i := len(f.Events) - 1; i >= 0; i-- {
		e := &f.Events[i]
		mine, u := f.calls[e.Call], f.useOf[e.ID]
		if u == nil || mine == nil || !e.Library || !f.needed[e.ID] || !isUnguarded(mine) {
			continue
		}
		for _, other := range f.between(u.location, 0, math.MaxInt32) {
			theirs := f.calls[other.Call]
			if other.Thread == e.Thread || theirs == nil || !other.writes || !isUnguarded(theirs) || !f.collide(mine, theirs, other) {
				continue
			}
			text := fmt.Sprintf("%s is not thread-safe. %s called %s%s while %s was at work on the same object, in %s%s.", trace.ShortClass(outerClass(theirs.begin.Member.Class)),
				who(other.Event), theirs, at(theirs.begin), who(e), mine, at(mine.begin))
			events := []*trace.Event{mine.begin, theirs.begin}
			for _, inner := range slices.Concat(mine.inner, theirs.inner) {
				if inner.Location() == u.location && len(events) < 8 {
					events = append(events, inner)
				}
			}
			return one("overlapping calls", text, "Hold one lock around every use of the object, or use a class of java.util.concurrent.", events...)
		}
	}
	return nil
}

func isUnguarded(call *libraryCall) bool {
	return call.begin.Object != nil && !strings.HasPrefix(call.begin.Member.Class, "java.util.concurrent.") && !speaksPlainly(call) &&
		!slices.ContainsFunc(call.inner, func(e *trace.Event) bool { return e.Kind == trace.Lock })
}

// collide reports whether two calls overlap, or the first is an iterator's that throws at the other's write.
func (f *facts) collide(mine, theirs *libraryCall, write *use) bool {
	end := func(call *libraryCall) int32 {
		if call.end == nil {
			return math.MaxInt32
		}
		return call.end.ID
	}
	if mine.end != nil && mine.end.Kind == trace.Unwind && strings.HasSuffix(mine.end.Ref.Class, ".ConcurrentModificationException") {
		return f.needed[write.ID]
	}
	return len(mine.inner) > 0 && len(theirs.inner) > 0 && mine.inner[0].ID < end(theirs) && theirs.inner[0].ID < end(mine)
}

// tornViews visits each pair of reads by one thread of which the first saw another thread's write,
// while the second came before that thread's write.
func (f *facts) tornViews(visit func(fresh, seen *trace.Event, stale, missed *use) []trace.Finding) []trace.Finding {
	suspects := f.suspects()
	for _, stale := range suspects {
		missed := f.rival(stale, math.MaxInt32)
		if stale.writes || missed == nil {
			continue
		}
		for _, fresh := range suspects {
			if fresh.writes || fresh.Thread != stale.Thread || fresh.location == stale.location {
				continue
			}
			earlier := f.between(fresh.location, 0, fresh.when)
			for _, seen := range slices.Backward(earlier[max(len(earlier)-64, 0):]) {
				if seen.writes && seen.Thread == missed.Thread {
					if found := visit(fresh.Event, seen.Event, stale, missed); found != nil {
						return found
					}
				}
				if seen.writes {
					break
				}
			}
		}
	}
	return nil
}

// unsafePublication is an object that another thread can reach before its fields are set.
func unsafePublication(f *facts) []trace.Finding {
	for _, stale := range f.suspects() {
		missed := f.rival(stale, math.MaxInt32)
		if stale.writes || missed == nil || stale.call != nil || stale.Object == nil || f.writer(stale.Event) != nil {
			continue
		}
		for i := range f.Events[:stale.ID] {
			e := &f.Events[i]
			leaks := e.Kind == trace.Start && missed.Place != nil && missed.Place.Method == "<init>" && e.Peer == stale.Thread
			if e.Thread != missed.Thread || !leaks && (e.Kind != trace.Write || e.Ref != stale.Object || !f.needed[e.ID] || f.useOf[e.ID] == nil && missed.Place.String() != "" && missed.Place.Method != "<init>") {
				continue
			}
			text := fmt.Sprintf("%s let other threads reach %s%s, before it had set %s%s. %s got there first, and %s%s.",
				who(e), stale.Object.Name, at(e), variable(stale.Event), at(missed.Event), who(stale.Event), stale.did(), at(stale.Event))
			return one("unsafe publication", text, "Finish setting an object up before another thread can reach it.", e, stale.Event, missed.Event)
		}
	}
	return nil
}

// halfDone is a thread that sees one of another's writes but not the other.
func halfDone(f *facts) []trace.Finding {
	return f.tornViews(func(fresh, seen *trace.Event, stale, missed *use) []trace.Finding {
		if fresh.Kind == trace.Read && f.writer(fresh) == nil {
			return nil
		}
		text := fmt.Sprintf("%s saw only half of what %s was doing. It %s%s, after the change%s, but %s%s, before the change%s.",
			who(fresh), who(seen), f.useOf[fresh.ID].did(), at(fresh), at(seen), stale.did(), at(stale.Event), at(missed.Event))
		return one("half-done update", text, "Hold one lock over both writes and over both reads, or put the writes in an order that is safe to see.", fresh, seen, stale.Event, missed.Event)
	})
}

// interruptedCall is a library call that gave its answer while another thread was changing its object.
func interruptedCall(f *facts) []trace.Finding {
	for _, u := range f.suspects() {
		if u.call == nil || u.writes || len(u.call.inner) == 0 || u.call.end == nil || slices.ContainsFunc(u.call.inner, blocks) {
			continue
		}
		events, calls := []*trace.Event{u.Event}, []string(nil)
		for _, other := range f.between(u.location, u.call.inner[0].ID, u.when) {
			if other.writes && other.Thread != u.Thread && len(calls) < 3 {
				events, calls = append(events, other.Event), append(calls, who(other.Event)+" "+other.did()+at(other.Event))
			}
		}
		if calls != nil {
			text := fmt.Sprintf("%s %s%s. That call is not one step, and in the middle of it %s.", who(u.Event), u.did(), at(u.Event), strings.Join(calls, ", and "))
			return one("overlapping calls", text, "Hold one lock around the calls that must not overlap.", events...)
		}
	}
	return nil
}

func blocks(e *trace.Event) bool { return e.Kind == trace.Park || e.Kind == trace.Wait }

// lastInfluence says only how another thread last bore on the failure.
func lastInfluence(f *facts) []trace.Finding {
	for _, u := range f.suspects() {
		if u.writes || u.Thread != f.Event(f.ends[0]).Thread {
			continue
		}
		if late := f.rival(u, math.MaxInt32); late != nil {
			text := fmt.Sprintf("%s %s%s, before %s changed it%s.", who(u.Event), u.did(), at(u.Event), who(late.Event), at(late.Event))
			return one("", text, "", u.Event, late.Event)
		}
		if write := f.writer(u.Event); write != nil && write.Thread != u.Thread {
			return one("", fmt.Sprintf("%s %s%s, which %s had written%s.", who(u.Event), u.did(), at(u.Event), who(write), at(write)), "", u.Event, write)
		}
	}
	for i := range slices.Backward(f.Events) {
		if e := &f.Events[i]; e.Kind == trace.Timeout && f.needed[e.ID] {
			return one("", fmt.Sprintf("%s gave up waiting after %s%s.", who(e), e.Value, at(e)), "", e)
		}
	}
	return nil
}

// dataRace words the two accesses of a race.
func dataRace(f *facts) []trace.Finding {
	if len(f.ends) != 2 {
		return nil
	}
	side := func(e *trace.Event) string {
		locks := "no lock"
		if holds := f.state(e.Thread).Holds; len(holds) > 0 {
			locks = strings.Join(holds, " and ")
		}
		return fmt.Sprintf("%s %s%s, holding %s", who(e), e.Value, at(e), locks)
	}
	first, second := f.Event(f.ends[0]), f.Event(f.ends[1])
	return one("data race", side(first)+". At the same moment "+side(second)+".", "Hold the same lock at both places, or make the variable volatile or atomic.", first, second)
}
