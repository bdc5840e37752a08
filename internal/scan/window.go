package scan

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Window lists, in the trace's order, the threads that the warnings name and those that write what they read.
// It follows their reads back by a dynamic slice. A write that came too late to be read here counts too,
// since it may come in time in another execution.
func Window(t *trace.Trace, warnings Warnings) []*trace.Thread {
	window := map[*trace.Thread]bool{}
	for _, race := range warnings.Races {
		window[race.First.Event.Thread], window[race.Second.Event.Thread] = true, true
	}
	for _, edge := range slices.Concat(warnings.Cycles...) {
		window[edge.Wanted.Thread] = true
	}
	var seeds []int32
	for i := range t.Events {
		if e := &t.Events[i]; window[e.Thread] && !e.Library && (e.Kind == trace.Read || e.Kind == trace.Branch) {
			seeds = append(seeds, e.ID)
		}
	}
	inSlice, read := t.Slice(seeds...), map[trace.Location]bool{}
	for i := range t.Events {
		if e := &t.Events[i]; e.Kind == trace.Read && !e.Library && inSlice[e.ID] {
			read[e.Location()] = true
		}
	}
	for i := range t.Events {
		if e := &t.Events[i]; e.Kind == trace.Write && (inSlice[e.ID] || read[e.Location()]) {
			window[e.Thread] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Threads), func(thread *trace.Thread) bool { return !window[thread] })
}
