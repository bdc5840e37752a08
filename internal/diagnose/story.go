package diagnose

import (
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// How many of the failing thread's last values are shown, contested or not, and how many if no other thread had a part.
const lastValues, lastValuesAlone = 2, 12

// endsWorthTelling leaves the bystanders out of a deadlock: the daemons that no finding names, and
// in a crowd all but the first of the threads that are stuck at one line.
func (f *facts) endsWorthTelling(named []int32) []int32 {
	const crowd = 6
	involved, seen := map[*trace.Thread]bool{}, map[*trace.Place]bool{}
	for _, id := range named {
		involved[f.Event(id).Thread] = true
	}
	return slices.DeleteFunc(slices.Clone(f.ends), func(id int32) bool {
		e := f.Event(id)
		repeats := seen[e.Place] && len(f.ends) > crowd
		seen[e.Place] = true
		return e.Kind == trace.Stuck && !involved[e.Thread] && (repeats || e.Thread.Daemon && named != nil)
	})
}

// story marks the events worth telling: the key ones, and those that the failure depends on and
// that involve other threads or a choice.
func (f *facts) story(key []int32) []bool {
	told, needed := make([]bool, len(f.Events)+1), f.Slice(slices.Concat(key, f.spins(key))...)
	for _, id := range key {
		told[id] = true
	}
	var uses []*use
	for i := range f.Events {
		e := &f.Events[i]
		if u := f.useOf[e.ID]; u != nil && u.ID == e.ID && u.isIn(needed) && e.Kind != trace.Next && f.isVisibleInSource(e) {
			told[u.ID], uses = true, append(uses, u)
		}
		told[e.ID] = told[e.ID] || needed[e.ID] && !e.Library && slices.Contains(decisive, e.Kind) || isComment(e)
	}
	// A write that came too late for a read is in no slice, and yet may be the whole story.
	const mostRecent = 200
	for _, u := range uses[max(len(uses)-mostRecent, 0):] {
		if late := f.rival(u, math.MaxInt32); late != nil && !u.writes && f.isVisibleInSource(late.Event) {
			told[late.ID] = true
		}
		// So may the reader's own write, which another thread's has replaced.
		if earlier := f.between(u.location, 0, u.when); len(earlier) > 1 && !u.writes {
			for _, own := range earlier[max(len(earlier)-4, 0):] {
				told[own.ID] = told[own.ID] || own.writes && own.Thread == u.Thread && f.isVisibleInSource(own.Event)
			}
		}
	}
	f.tellValues(told, needed, len(uses) == 0)
	f.tellWaits(told)
	return told
}

// spins finds the last loop in which each thread of the key events waited for another. Nothing after
// it would have run had it not ended, though no value shows that.
func (f *facts) spins(key []int32) (tests []int32) {
	until, loop := map[*trace.Thread]int32{}, map[*trace.Thread]*trace.Place{}
	for _, id := range key {
		until[f.Event(id).Thread] = max(until[f.Event(id).Thread], id)
	}
	for i := range slices.Backward(f.Events) {
		e := &f.Events[i]
		if e.Kind != trace.Branch || e.Value == "" || e.ID > until[e.Thread] || !slices.ContainsFunc(e.Causes, func(id int32) bool { return f.useOf[id] != nil }) {
			continue
		}
		if loop[e.Thread] == nil {
			loop[e.Thread], tests = e.Place, append(tests, e.ID)
		}
	}
	return tests
}

// decisive are the kinds of event that are told whenever the failure depends on them.
var decisive = []trace.Kind{trace.Choose, trace.Timeout, trace.Acquire, trace.Release}

// isComment reports whether an event is a call by which the program labels its execution.
func isComment(e *trace.Event) bool {
	return e.Kind == trace.Call && !e.Library && e.Member.Class == "gov.nasa.jpf.vm.Verify" &&
		(e.Member.Name == "addComment" || e.Member.Name == "atLabel" || strings.HasPrefix(e.Member.Name, "instrumentPoint"))
}

// isVisibleInSource reports whether the program's own code names what an event uses.
func (f *facts) isVisibleInSource(e *trace.Event) bool {
	return !e.Library || e.Member != nil && !e.Member.Library || e.Place != nil && f.calls[e.Call] == nil && e.Member == nil
}

// tellValues adds how the failing thread came by its last values, and by more of them if no other thread had a part.
func (f *facts) tellValues(told, needed []bool, alone bool) {
	if len(f.ends) == 0 || f.Event(f.ends[0]).Kind != trace.Fail {
		return
	}
	failure, left := f.Event(f.ends[0]), lastValues
	if alone {
		left = lastValuesAlone
	}
	for i := failure.ID - 2; i >= 0 && left > 0; i-- {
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
		case e.Library && (e.Kind != trace.Release || e.Place != nil): // but for one made through a method reference
		case (e.Kind == trace.Wait || e.Kind == trace.Timeout || e.Kind == trace.Park) && threads[e.Thread], (e.Kind == trace.Interrupt || e.Kind == trace.Unpark) && threads[e.Peer]:
			told[e.ID] = true
		case e.Kind == trace.Wake && threads[e.Thread] && e.Peer != nil:
			told[e.Causes[len(e.Causes)-1]] = true
		case e.Kind == trace.Notify || e.Kind == trace.NotifyAll || e.Kind == trace.Release || e.Kind == trace.Acquire:
			told[e.ID] = told[e.ID] || awaited[e.Object]
		}
	}
}

// observable marks all that the threads did which other threads could tell.
func (f *facts) observable(story []bool) []bool {
	told := slices.Clone(story)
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
