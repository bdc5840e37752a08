package diagnose

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// lastValues is how many of the failing thread's last values are shown, contested or not.
const lastValues = 2

// story marks the events worth telling: the key ones, and those that the failure depends on and
// that involve other threads or a choice.
func (f *facts) story(key []int32) []bool {
	told, needed := make([]bool, len(f.Events)+1), f.Slice(key...)
	for _, id := range key {
		told[id] = true
	}
	variables := map[trace.Location]int32{}
	for i := range f.Events {
		e := &f.Events[i]
		if u := f.useOf[e.ID]; u != nil && (needed[e.ID] || needed[u.when]) && e.Kind != trace.Next && f.isVisibleInSource(e) {
			told[u.ID], variables[u.location] = true, u.when
		}
		told[e.ID] = told[e.ID] || needed[e.ID] && !e.Library && slices.Contains(decisive, e.Kind)
	}
	// A write that was overwritten, or that came too late, is in no slice and yet may be the whole story.
	for location, last := range variables {
		for _, u := range f.between(location, 0, last) {
			told[u.ID] = told[u.ID] || u.writes && u.Thread != f.Event(last).Thread && u.Kind != trace.Next && f.isVisibleInSource(u.Event) && f.isNear(u, location, needed)
		}
	}
	f.tellValues(told, needed, len(variables) == 0)
	f.tellWaits(told)
	return told
}

// decisive are the kinds of event that are told whenever the failure depends on them.
var decisive = []trace.Kind{trace.Choose, trace.Timeout, trace.Acquire, trace.Release}

// isVisibleInSource reports whether the program's own code names what an event uses.
func (f *facts) isVisibleInSource(e *trace.Event) bool {
	return !e.Library || e.Member != nil && !e.Member.Library
}

// isNear reports whether a use comes after some use of its variable that is needed.
func (f *facts) isNear(u *use, location trace.Location, needed []bool) bool {
	earlier := f.between(location, 0, u.when)
	return slices.ContainsFunc(earlier[max(len(earlier)-4, 0):], func(other *use) bool { return needed[other.ID] || needed[other.when] })
}

// tellValues adds how the failing thread came by its last values, or by all of them if no other thread had a part.
func (f *facts) tellValues(told, needed []bool, alone bool) {
	if len(f.ends) == 0 || f.Event(f.ends[0]).Kind != trace.Fail {
		return
	}
	failure, left := f.Event(f.ends[0]), lastValues
	for i := failure.ID - 2; i >= 0 && (left > 0 || alone); i-- {
		e := &f.Events[i]
		if !needed[e.ID] || e.Library || e.Thread != failure.Thread && !alone {
			continue
		}
		call := f.calls[e.Call]
		switch {
		case e.Kind == trace.Read && e.Place == failure.Place, (e.Kind == trace.Write || e.Kind == trace.Assign) && (e.Ref == nil || told[e.ID]):
			told[e.ID] = true
			left--
		case e.Kind == trace.Unwind && call != nil, e.Kind == trace.Return && call != nil && e.Ref == nil && e.Value != "" && !isPlumbing(call):
			told[e.Call] = true
			left--
		}
	}
}

// isPlumbing reports whether a call is one that javac writes, or that only builds a message.
func isPlumbing(call *libraryCall) bool {
	class, name := call.begin.Member.Class, call.begin.Member.Name
	return speaksPlainly(call) || class == "java.lang.StringBuilder" || class == "java.lang.Class" || name == "valueOf" || name == "hasNext" ||
		call.begin.Object == nil && !call.begin.Member.Static && call.end != nil && call.begin.Value == call.end.Value
}

// tellWaits adds how the threads of the story were held up and let go.
func (f *facts) tellWaits(told []bool) {
	threads, awaited, held := map[*trace.Thread]bool{}, map[*trace.Object]bool{}, holds(f.Trace)
	for i := range f.Events {
		if e := &f.Events[i]; told[e.ID] {
			threads[e.Thread] = true
			if lock := held[hold{e.Peer, e.Object}]; e.Kind == trace.Stuck && lock != nil {
				told[lock.ID] = true
			}
			awaited[e.Object] = awaited[e.Object] || e.Kind == trace.Stuck || e.Kind == trace.Wait
		}
	}
	for i := range f.Events {
		switch e := &f.Events[i]; {
		case e.Library:
		case e.Kind == trace.Wait && threads[e.Thread], e.Kind == trace.Timeout && threads[e.Thread], e.Kind == trace.Interrupt && threads[e.Peer]:
			told[e.ID] = true
		case e.Kind == trace.Wake && threads[e.Thread]:
			told[e.Causes[len(e.Causes)-1]] = true
		case e.Kind == trace.Notify || e.Kind == trace.NotifyAll || e.Kind == trace.Release || e.Kind == trace.Acquire:
			told[e.ID] = told[e.ID] || awaited[e.Object]
		}
	}
}

// observable marks all that the threads did which other threads could tell.
func (f *facts) observable(key []int32) []bool {
	told := f.story(key)
	for i := range f.Events {
		e := &f.Events[i]
		switch u := f.useOf[e.ID]; {
		case u != nil:
			told[u.ID] = true
		case e.Kind >= trace.Lock && e.Kind != trace.Wake && !e.Library, e.Kind == trace.Start:
			told[e.ID] = true
		}
	}
	return told
}

// steps gathers the events that are told into runs by one thread on one line.
func (f *facts) steps(told []bool, key []int32) []trace.Step {
	isKey := make([]bool, len(told))
	for _, id := range key {
		isKey[id] = true
	}
	order := f.inOrderOfEffect(told)
	var steps []trace.Step
	for i, e := range order {
		// A wait that never ends is told once, where it begins.
		if e.Kind == trace.Stuck && f.markStuck(steps, e) {
			continue
		}
		place := e.Place
		if n := len(steps); n == 0 || steps[n-1].Thread != e.Thread || steps[n-1].Place != place && e.Kind != trace.End {
			steps = append(steps, trace.Step{Thread: e.Thread, Place: place})
		}
		step := &steps[len(steps)-1]
		if deed := f.deed(e, order[i+1:]); !slices.Contains(step.Deeds[max(len(step.Deeds)-1, 0):], deed) {
			step.Deeds = append(step.Deeds, deed)
		}
		step.Events, step.Key = append(step.Events, e.ID), step.Key || isKey[e.ID]
	}
	return steps
}

// inOrderOfEffect lists the events that are told. A library call stands where it took effect.
func (f *facts) inOrderOfEffect(told []bool) []*trace.Event {
	var order []*trace.Event
	when := map[*trace.Event]int32{}
	for i := range f.Events {
		e := &f.Events[i]
		if !told[e.ID] {
			continue
		}
		order, when[e] = append(order, e), e.ID
		if call := f.calls[e.ID]; call != nil && len(call.inner) > 0 {
			if first := slices.IndexFunc(call.inner, func(inner *trace.Event) bool { return told[inner.ID] && inner.Kind < trace.Stuck }); first >= 0 {
				when[e] = call.inner[first].ID
			} else if u := f.useOf[e.ID]; u != nil && (u.writes || call.end == nil) {
				when[e] = u.when
			} else if call.end != nil {
				when[e] = call.inner[len(call.inner)-1].ID
			}
		}
	}
	slices.SortStableFunc(order, func(a, b *trace.Event) int { return int(when[a] - when[b]) })
	return order
}

func (f *facts) markStuck(steps []trace.Step, stuck *trace.Event) bool {
	for i := range slices.Backward(steps) {
		step := &steps[i]
		if step.Thread != stuck.Thread {
			continue
		}
		last := f.Event(step.Events[len(step.Events)-1])
		if last.Kind != trace.Wait || last.Object != stuck.Object || stuck.Peer != nil || last.Call != stuck.Call {
			return false
		}
		step.Deeds[len(step.Deeds)-1], step.Key = "stuck: "+stuck.Value, true
		return true
	}
	return false
}

func (f *facts) deed(e *trace.Event, later []*trace.Event) string {
	call := f.calls[e.ID]
	switch {
	case call != nil && (call.end == nil || len(later) > 0 && later[0].Call == e.ID && later[0].Library):
		return "call " + e.Target() + "(" + e.Value + ")"
	case call != nil && call.end.Kind == trace.Unwind:
		return call.String() + " throws " + trace.ShortClass(call.end.Ref.Class)
	case call != nil:
		return call.String()
	case e.Kind == trace.Branch:
		return "test"
	case e.Kind == trace.Stuck && f.calls[e.Call] != nil && e.Object != f.Event(e.Call).Object && !speaksPlainly(f.calls[e.Call]) && e.Peer == nil:
		return "stuck in " + f.calls[e.Call].String()
	case e.Kind == trace.Stuck:
		return "stuck: " + e.Value
	case e.Kind == trace.Next && e.Writes():
		return "about to write " + e.Target()
	case e.Kind == trace.Next && e.Target() != "":
		return "about to read " + e.Target()
	case e.Library && f.calls[e.Call] != nil:
		return "in " + f.Event(e.Call).Member.Name + ": " + e.String()
	}
	return e.String()
}
