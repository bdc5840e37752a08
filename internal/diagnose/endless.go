package diagnose

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// How much of a loop is put into words.
const mostLoopThreads, mostLoopPlaces, mostLoopReads = 6, 3, 3

// forEver explains an execution that fails by how it goes on: the steps that lead to its loop, all
// that can be seen of the loop, and what becomes of each thread.
func (f *facts) forEver() *trace.Explanation {
	end := int32(len(f.Events) - len(closing(f.Trace)))
	start := end
	if i := slices.IndexFunc(f.Events, func(e trace.Event) bool { return e.Kind == trace.Loop }); i >= 0 {
		start = int32(i)
	}
	loop, observable := f.Events[start:end], f.observable(make([]bool, len(f.Events)+1))
	var key []int32
	for i := range f.Events {
		e := &f.Events[i]
		if e.Kind == trace.Atom || e.Kind == trace.Loop || e.ID > start && e.ID <= end && f.showsInLoop(e, observable) {
			key = append(key, e.ID)
		}
	}
	key = append(key, f.heldInto(start)...)
	shown := map[*trace.Thread]bool{}
	for _, id := range key {
		shown[f.Event(id).Thread] = shown[f.Event(id).Thread] || id > start+1
	}
	var spinners []int32
	for _, e := range closing(f.Trace) { // a thread whose loop shows nothing is shown where it stands
		if state := f.state(e.Thread); state != nil && state.Fate == verdict.Loops && !shown[e.Thread] {
			spinners, key = append(spinners, e.ID), append(key, ids(&e, f.lastRead(&e))...)
		}
	}
	story := f.story(key)
	for _, e := range closing(f.Trace) {
		story[e.ID] = slices.Contains(spinners, e.ID)
	}
	return &trace.Explanation{Findings: f.fates(loop), Steps: f.steps(story, key), AllSteps: f.steps(f.observable(story), key)}
}

// lastRead finds what a thread last read on the line where it stands, or nil.
func (f *facts) lastRead(standing *trace.Event) *trace.Event {
	for i := range slices.Backward(f.Events) {
		if e := &f.Events[i]; e.Kind == trace.Read && e.Thread == standing.Thread && e.Place == standing.Place && !e.Library {
			return e
		}
	}
	return nil
}

// heldInto finds where the program took the locks that it holds after some event.
func (f *facts) heldInto(last int32) []int32 {
	taken := map[hold]int32{}
	for _, e := range f.Events[:last] {
		if e.Kind == trace.Lock && !e.Library {
			taken[hold{e.Thread, e.Object}] = e.ID
		} else if e.Kind == trace.Unlock {
			delete(taken, hold{e.Thread, e.Object})
		}
	}
	return slices.Sorted(maps.Values(taken))
}

// showsInLoop also takes in the fields that no other thread uses, since they may be all that a loop has.
func (f *facts) showsInLoop(e *trace.Event, observable []bool) bool {
	if call := f.calls[e.Call]; call != nil && e.Kind == trace.Return && e.Value == "false" && !call.begin.Library && !isPlumbing(call) { // an attempt that failed
		return true
	}
	return observable[e.ID] && f.isVisibleInSource(e) || (e.Kind == trace.Write || e.Kind == trace.Read && e.Ref == nil) && !e.Library
}

func (f *facts) fates(loop []trace.Event) []trace.Finding {
	if f.violation.Threads == nil {
		return one("", f.violation.Message+". The execution ends, and so stays in its last state for ever.", "")
	}
	var items []string
	pattern, advice := "livelock", "Make sure that some thread can always get out of its loop: break the symmetry, or wait for a signal instead of retrying."
	for _, fate := range []verdict.Fate{verdict.Loops, verdict.Starves, verdict.Waits} {
		for _, e := range closing(f.Trace) {
			state := f.state(e.Thread)
			switch {
			case state == nil || state.Fate != fate || fate == verdict.Waits && state.Daemon:
			case fate == verdict.Loops:
				items = append(items, who(&e)+" loops"+f.doingsIn(loop, &e))
			case fate == verdict.Starves:
				pattern, advice = "starvation", "Give the starved thread its turn: use a fair lock, or hand over explicitly."
				why := "it could go on, but never gets the turn"
				if strings.HasPrefix(state.Doing, "waits") {
					why = "it " + state.Doing + ", and always misses its turn"
				}
				items = append(items, who(&e)+" starves"+at(&e)+": "+why)
			default:
				items = append(items, who(&e)+" "+state.Doing+at(&e))
			}
		}
	}
	if hidden := len(items) - mostLoopThreads; hidden > 1 {
		items = append(items[:mostLoopThreads], "and so on, for "+strconv.Itoa(hidden)+" more threads")
	}
	opening := "This execution never ends:"
	if f.violation.Kind != "livelock" {
		opening, advice = f.violation.Message+". This execution goes on for ever:", ""
		if pattern == "livelock" {
			pattern = ""
		}
	}
	return one(pattern, opening+trace.ItemSeparator+strings.Join(items, trace.ItemSeparator), advice)
}

// doingsIn says where a thread's part of a loop lies, and what it finds there.
func (f *facts) doingsIn(loop []trace.Event, standing *trace.Event) string {
	var places, reads []string
	add := func(list []string, item string) []string {
		if slices.Contains(list, item) {
			return list
		}
		return append(list, item)
	}
	for i := range loop {
		e := &loop[i]
		if e.Thread != standing.Thread || e.Place == nil || e.Kind == trace.Loop {
			continue
		}
		places = add(places, e.Place.String())
		if u := f.useOf[e.ID]; u != nil && u.ID == e.ID && !u.writes && f.isVisibleInSource(e) && u.call == nil {
			reads = add(reads, assignment(e))
		}
	}
	if places == nil {
		return at(standing)
	}
	words := " at " + few(places, mostLoopPlaces)
	if reads != nil {
		words += ", reading " + few(reads, mostLoopReads)
	}
	return words
}

func few(items []string, most int) string {
	if len(items) > most {
		return strings.Join(items[:most], ", ") + " and more"
	} else if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return items[0]
}
