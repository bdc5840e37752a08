package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// facts is a trace, indexed for the patterns.
type facts struct {
	*trace.Trace
	violation *verdict.Violation
	// ends are the events that make up the failure, and needed marks all that they depend on.
	ends   []int32
	needed []bool
	// uses lists the accesses of each contested variable, in order. A library object counts as one
	// variable too, which each call of its methods reads, or else writes.
	uses map[trace.Location][]*use
	// useOf finds a use by its event, and calls a library call by its Call event.
	useOf map[int32]*use
	calls map[int32]*libraryCall
}

// use is a read, a write, a write that is still to come, or a library call.
type use struct {
	*trace.Event
	location trace.Location
	writes   bool
	// when is the ID of the event at which it took effect.
	when int32
	call *libraryCall
}

type libraryCall struct {
	begin, end *trace.Event
	// inner is what the library did meanwhile.
	inner []*trace.Event
}

func gather(v *verdict.Violation) *facts {
	f := &facts{Trace: v.Trace, violation: v, uses: map[trace.Location][]*use{}, useOf: map[int32]*use{}, calls: map[int32]*libraryCall{}}
	started := map[*trace.Thread]int32{}
	for i := range f.Events {
		e := &f.Events[i]
		switch call := f.calls[e.Call]; {
		case e.Kind == trace.Call && e.Member.Library:
			f.calls[e.ID] = &libraryCall{begin: e}
		case call != nil && (e.Kind == trace.Return || e.Kind == trace.Unwind):
			call.end = e
		case call != nil && e.Kind != trace.Call:
			call.inner = append(call.inner, e)
		}
		if e.Kind == trace.Read || e.Kind == trace.Write || e.Kind == trace.Next && e.Location() != (trace.Location{}) {
			f.uses[e.Location()] = append(f.uses[e.Location()], &use{Event: e, location: e.Location(), writes: e.Writes(), when: e.ID})
		} else if e.Kind == trace.Start {
			started[e.Peer] = e.ID
		}
		if f.isEnd(e) {
			f.ends = append(f.ends, e.ID)
		}
	}
	f.useCalls()
	for location, uses := range f.uses {
		if slices.SortFunc(uses, func(a, b *use) int { return cmp.Compare(a.when, b.when) }); !contested(uses, started) {
			delete(f.uses, location)
			continue
		}
		for _, u := range uses {
			if f.useOf[u.ID] = u; u.call != nil && u.call.end != nil {
				f.useOf[u.call.end.ID] = u
			}
		}
	}
	f.needed = f.Slice(f.ends...)
	return f
}

// wholeObject stands in a Location for all of a library object.
const wholeObject = -1

func (f *facts) useCalls() {
	for _, call := range f.calls {
		if call.begin.Object == nil || call.begin.Member.Name == "<init>" || speaksPlainly(call) {
			continue
		}
		u := &use{Event: call.begin, location: trace.Location{Object: call.begin.Object, Index: wholeObject}, when: call.begin.ID, call: call}
		for _, e := range call.inner {
			if e.Kind == trace.Write || !u.writes && e.Kind < trace.Stuck {
				u.writes, u.when = e.Kind == trace.Write, e.ID
			}
		}
		if n := len(call.inner); u.writes && slices.Contains(queries, u.Member.Name) {
			u.writes, u.when = false, call.inner[n-1].ID
		}
		f.uses[u.location] = append(f.uses[u.location], u)
	}
}

// queries are methods that leave an object as it was, though they may tidy it up inside.
var queries = []string{"size", "isEmpty", "contains", "containsKey", "containsValue", "peek", "iterator", "toArray", "toString"}

// keyed are the methods whose first argument picks the one entry that they use.
var keyed = []string{
	"get", "getOrDefault", "containsKey", "put", "putIfAbsent", "remove", "replace", "merge", "compute", "computeIfAbsent", "computeIfPresent",
}

// key is the entry of a map, a set or an atomic array that a call uses, or "" if it may use any.
func (u *use) key() string {
	if u.call == nil {
		return ""
	}
	class, name := u.Member.Class, u.Member.Name
	isMap := strings.HasSuffix(class, "Map") || class == "java.util.Hashtable"
	isSet := strings.HasSuffix(class, "Set") || strings.HasSuffix(class, "$KeySetView")
	isArray := strings.HasPrefix(class, "java.util.concurrent.atomic.") && strings.HasSuffix(class, "Array")
	if isArray || isMap && slices.Contains(keyed, name) || isSet && (name == "add" || name == "remove" || name == "contains") {
		first, _, _ := strings.Cut(u.Value, ", ")
		return first
	}
	return ""
}

// meets reports whether two uses are of one variable, and not of different entries of it.
func (u *use) meets(other *use) bool {
	if u.location != other.location {
		return false
	}
	mine, theirs := u.key(), other.key()
	return mine == theirs || mine == "" || theirs == ""
}

// speaksPlainly reports whether a call is all said by its deeds, as those of wait, start and println are.
func speaksPlainly(call *libraryCall) bool {
	return slices.ContainsFunc(call.inner, func(e *trace.Event) bool { return !e.Library }) ||
		strings.HasPrefix(call.begin.Member.Class, "java.lang.Thread")
}

// contested reports whether a variable's uses could have come in an order that matters. They could
// not if one thread did all the writing before the others began.
func contested(uses []*use, started map[*trace.Thread]int32) bool {
	var writer *use
	for _, u := range uses {
		if u.writes && writer != nil && writer.Thread != u.Thread {
			return true
		} else if u.writes {
			writer = u
		}
	}
	return writer != nil && slices.ContainsFunc(uses, func(u *use) bool { return u.Thread != writer.Thread && started[u.Thread] < writer.when })
}

func (f *facts) isEnd(e *trace.Event) bool {
	switch f.violation.Kind {
	case verdict.Deadlock:
		return e.Kind == trace.Stuck && !f.isIdle(e.Thread) && (!e.Thread.Daemon || e.Place != nil)
	case verdict.DataRace:
		return e.Kind == trace.Next && f.state(e.Thread) != nil
	}
	return e.Kind == trace.Fail
}

func (f *facts) state(t *trace.Thread) *verdict.ThreadState {
	if i := slices.IndexFunc(f.violation.Threads, func(s verdict.ThreadState) bool { return s.Name == t.Name }); i >= 0 {
		return &f.violation.Threads[i]
	}
	return nil
}

// standsIn reports whether a stuck thread has a method on its stack.
func (f *facts) standsIn(t *trace.Thread, class, method string) bool {
	state := f.state(t)
	return state != nil && slices.ContainsFunc(state.Stack, func(frame verdict.Frame) bool { return frame.Class == class && frame.Method == method })
}

func (f *facts) isIdle(t *trace.Thread) bool { return f.standsIn(t, threadPool, "getTask") }

// matters reports whether the failure depends on a use.
func (f *facts) matters(u *use) bool { return u.isIn(f.needed) }

func (u *use) isIn(slice []bool) bool {
	return slice[u.ID] || slice[u.when] || u.call != nil && u.call.end != nil && slice[u.call.end.ID]
}

// suspects lists the uses that the failure depends on, latest first, and no more than a pattern can afford to try.
func (f *facts) suspects() []*use {
	const most = 400
	var list []*use
	for i := len(f.Events) - 1; i >= 0 && len(list) < most; i-- {
		if u := f.useOf[f.Events[i].ID]; u != nil && u.ID == f.Events[i].ID && f.matters(u) && f.isVisibleInSource(u.Event) {
			list = append(list, u)
		}
	}
	return list
}

// between lists the uses of a variable that took effect after one event and before another.
func (f *facts) between(location trace.Location, after, before int32) []*use {
	uses := f.uses[location]
	position := func(id int32) int {
		i, _ := slices.BinarySearchFunc(uses, id, func(u *use, id int32) int { return cmp.Compare(u.when, id) })
		return i
	}
	first := position(after + 1)
	return uses[first:max(position(before), first)]
}

// rival finds the first write by another thread after a use, and before an event.
func (f *facts) rival(u *use, before int32) *use {
	const effort = 2000
	later := f.between(u.location, u.when, before)
	for _, other := range later[:min(len(later), effort)] {
		if other.writes && other.Thread != u.Thread && u.meets(other) {
			return other
		}
	}
	return nil
}

// lastThrow finds where the last throwable of a class that the failure depends on was first thrown.
func (f *facts) lastThrow(class string) (throw *trace.Event) {
	for i := range f.Events {
		if e := &f.Events[i]; e.Kind == trace.Throw && f.needed[e.ID] && e.Ref.Class == class && (throw == nil || e.Ref != throw.Ref) {
			throw = e
		}
	}
	return throw
}

// writer is the write that a read saw, or nil.
func (f *facts) writer(read *trace.Event) *trace.Event {
	for _, id := range read.Causes {
		if cause := f.Event(id); cause.Kind == trace.Write && cause.Location() == read.Location() {
			return cause
		}
	}
	return nil
}

// sources visits the uses, by the event's own thread, that its operands come from. With tests, it
// visits instead those that decided whether it would run, each with its Branch.
func (f *facts) sources(e *trace.Event, tests bool, visit func(source *use, test *trace.Event)) {
	type lead struct{ event, test *trace.Event }
	const effort = 200
	leads, seen := []lead{{event: e}}, map[int32]bool{}
	for i := 0; i < min(len(leads), effort); i++ {
		for _, id := range leads[i].event.Causes {
			next := lead{f.Event(id), leads[i].test}
			if next.event.Kind == trace.Branch {
				next.test = next.event
			}
			u := f.useOf[id]
			switch {
			case next.event.Thread != e.Thread || seen[id] || next.test != nil && !tests || next.event.Library && next.event.Call != e.Call && f.calls[next.event.Call] != nil:
				continue
			case u != nil && (next.event.Kind == trace.Read || next.event.Kind == trace.Return):
				if (next.test != nil) == tests {
					visit(u, next.test)
				}
				if next.event.Kind == trace.Return {
					next.event = u.Event
				}
			case next.event.Kind == trace.Return && f.calls[next.event.Call] != nil:
				next.event = f.Event(next.event.Call)
			}
			seen[id], leads = true, append(leads, next)
		}
	}
}
