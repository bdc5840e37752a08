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
			if source.meets(write) && (read == nil || source.when > read.when) {
				read = source
			}
		})
		if read == nil || f.rival(read, write.when) == nil {
			continue
		}
		lost := f.rival(read, write.when)
		events := []*trace.Event{read.Event, lost.Event, write.Event}
		f.sources(lost.Event, false, func(source *use, _ *trace.Event) {
			if source.meets(write) && len(events) == 3 {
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
func checkThenAct(f *facts) (found []trace.Finding) {
	var told *use
	for _, act := range slices.Concat(f.suspects(), f.suspectWrites()) {
		check, test := f.guardOf(act)
		if check == nil || told != nil && (check != told || !act.writes) || f.rival(check, act.when) == nil || f.isTested(act) {
			continue
		}
		change := f.rival(check, act.when)
		text := fmt.Sprintf("%s %s and tested that%s. Then %s %s%s. Still trusting its test, %s %s%s.",
			who(check.Event), check.did(), at(test), who(change.Event), change.did(), at(change.Event), who(act.Event), act.did(), at(act.Event))
		found = one("check-then-act", text+overlapOf(check.Event, test, change.Event, act.Event), "Hold one lock from the test to the act, or make the two one atomic operation.", check.Event, test, change.Event, act.Event)
		if told = check; act.writes { // else a write under the same test would say more
			break
		}
	}
	return found
}

// overlapOf names the calls, if the check and the act each have a method of their own.
func overlapOf(check, test, change, act *trace.Event) string {
	var methods []string
	for _, e := range []*trace.Event{check, test, change, act} {
		if e.Place == nil || slices.Contains(methods, e.Place.Method) || strings.ContainsAny(e.Place.Method, "$<") {
			return ""
		}
		methods = append(methods, e.Place.Method)
	}
	return fmt.Sprintf(" So %s() overlaps %s(), between %s() and %s().", methods[2], methods[1], methods[0], methods[3])
}

// guardOf finds the latest use of an act's own variable whose test decided that it would run.
func (f *facts) guardOf(act *use) (check *use, test *trace.Event) {
	f.sources(act.Event, true, func(source *use, branch *trace.Event) {
		if source.meets(act) && (check == nil || source.when > check.when) {
			check, test = source, branch
		}
	})
	return check, test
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
