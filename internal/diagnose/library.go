package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// These patterns are misuses of the library's objects.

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
			if other.Thread == e.Thread || theirs == nil || !other.writes || !isUnguarded(theirs) || !overlap(mine, theirs) {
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

// overlap reports whether each of two calls was at work before the other ended.
func overlap(mine, theirs *libraryCall) bool {
	end := func(call *libraryCall) int32 {
		if call.end == nil {
			return math.MaxInt32
		}
		return call.end.ID
	}
	return len(mine.inner) > 0 && len(theirs.inner) > 0 && mine.inner[0].ID < end(theirs) && theirs.inner[0].ID < end(mine)
}

// interruptedCall is a library call that gave its answer while another thread was changing its object.
func interruptedCall(f *facts) []trace.Finding {
	for _, u := range f.suspects() {
		if u.call == nil || u.writes || len(u.call.inner) == 0 || u.call.end == nil || slices.ContainsFunc(u.call.inner, blocks) {
			continue
		}
		events, calls := []*trace.Event{u.Event}, []string(nil)
		for _, other := range f.between(u.location, u.call.inner[0].ID, u.when) {
			if other.writes && other.Thread != u.Thread && u.meets(other) && len(calls) < 3 {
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

// mutators begin the names of the methods that can change the structure of a collection.
var mutators = []string{"add", "remove", "put", "clear", "retain", "sort", "replaceAll", "compute", "merge", "offer", "poll", "push", "pop", "insert"}

func (c *libraryCall) mutates() bool {
	return slices.ContainsFunc(mutators, func(prefix string) bool { return strings.HasPrefix(c.begin.Member.Name, prefix) })
}

// changedWhileIterating pairs a ConcurrentModificationException with the call that changed the collection.
func changedWhileIterating(f *facts) []trace.Finding {
	throw := f.lastThrow("java.util.ConcurrentModificationException")
	if throw == nil || f.calls[throw.Call] == nil || f.Event(throw.Call).Object == nil {
		return nil
	}
	failed := f.calls[throw.Call]
	// An iterator comes from a collection, which may be a view of another.
	start, collection, sources := failed, failed.begin.Object, map[*trace.Object]bool{failed.begin.Object: true}
	for i := range slices.Backward(f.Events[:throw.Call]) {
		if e := &f.Events[i]; e.Kind == trace.Return && e.Ref == collection && f.calls[e.Call] != nil && e.Object != nil && isView(e.Ref) {
			if collection, sources[e.Object] = e.Object, true; start == failed {
				start = f.calls[e.Call]
			}
		}
	}
	for i := range slices.Backward(f.Events[:throw.ID]) {
		change := f.calls[f.Events[i].ID]
		if change == nil || change == failed || !sources[change.begin.Object] || !change.mutates() || change.end != nil && change.end.ID < start.begin.ID {
			continue
		}
		changer, advice := who(change.begin), "Hold the collection's lock for the whole loop, go through a copy, or use a class of java.util.concurrent."
		if change.begin.Thread == throw.Thread {
			changer, advice = "it", "Change the collection through its iterator, or after the loop."
		}
		text := fmt.Sprintf("%s was going through %s%s when %s called %s%s.", who(throw), collection.Name, at(start.begin), changer, change.opening(), at(change.begin))
		return one("changed while iterating", text, advice, start.begin, change.begin, failed.begin)
	}
	return nil
}

// isView reports whether an object is one of the JDK's iterators or views, which are nested classes.
func isView(o *trace.Object) bool {
	return strings.HasPrefix(o.Class, "java.util.") && strings.Contains(o.Class, "$")
}
