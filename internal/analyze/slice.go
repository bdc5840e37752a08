package analyze

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

var slice = &Analyzer{
	Name:    "slice",
	Summary: "the source lines that the failure depends on, with their values",
	Run:     listing(listSlice),
}

// A thread's visits to one line are folded beyond mostVisits, and the deeds of one visit beyond mostDeeds.
const mostVisits, mostDeeds = 3, 8

// site is a line of source as one thread runs it.
type site struct {
	thread *trace.Thread
	place  *trace.Place
}

// visit is what a thread did in a row at a site. A Call into the library stands for all that happened inside it.
type visit struct {
	site
	events []*trace.Event
}

func listSlice(p *page.Page, t *trace.Trace, o Options) {
	seeds := failureSeeds(t)
	if len(seeds) == 0 {
		p.Paragraph(0, "The execution did not fail, so there is nothing to slice from.")
		return
	}
	visits := visitsIn(t, t.Slice(seeds...), o.Selector())
	if len(visits) == 0 {
		o.nothing(p, "The failure depends on nothing")
	}
	total, seen, ends := map[site]int{}, map[site]int{}, libraryEnds(t)
	for _, v := range visits {
		total[v.site]++
	}
	var thread *trace.Thread
	for _, v := range visits {
		seen[v.site]++
		folded := total[v.site] > mostVisits && seen[v.site] > 1
		if folded && seen[v.site] < total[v.site] {
			continue
		}
		if v.thread != thread {
			thread = v.thread
			p.Rule(thread.Name)
		}
		v.write(p, t, ends)
		if folded {
			p.Row("    ", fmt.Sprintf("(the last of %d visits; only the first is above)", total[v.site]), "")
		}
	}
}

// failureSeeds are the events that make up the failure.
func failureSeeds(t *trace.Trace) (seeds []int32) {
	deadlock, awaited, held := t.Failure.Kind == "deadlock", map[*trace.Object]bool{}, map[hold]int32{}
	for i := range t.Events {
		e := &t.Events[i]
		if e.Kind == trace.Fail || e.Kind == trace.Stuck && deadlock || e.Kind == trace.Next && t.Failure.Kind == "race" && e.Target() != "" {
			seeds = append(seeds, e.ID)
		}
		if e.Kind == trace.Stuck && deadlock && e.Object != nil {
			awaited[e.Object] = true
		}
	}
	for i := range t.Events {
		switch e := &t.Events[i]; {
		case !awaited[e.Object]:
		case e.Kind == trace.Notify || e.Kind == trace.NotifyAll:
			seeds = append(seeds, e.ID)
		case e.Kind == trace.Lock:
			held[holdOf(e)] = e.ID
		case e.Kind == trace.Unlock:
			delete(held, holdOf(e))
		}
	}
	return slices.AppendSeq(seeds, maps.Values(held))
}

// libraryCall is the program's call into the library that an event is part of, or nil.
func libraryCall(t *trace.Trace, e *trace.Event) *trace.Event {
	call := e
	if e.Kind != trace.Call {
		call = t.Event(e.Call)
	}
	if call == nil || call.Member == nil || !call.Member.Library || e.Kind == trace.Stuck || e.Kind == trace.Next || e.Kind == trace.Fail {
		return nil
	}
	return call
}

func libraryEnds(t *trace.Trace) map[int32]*trace.Event {
	ends := map[int32]*trace.Event{}
	for i := range t.Events {
		if e := &t.Events[i]; endsCall(e) && libraryCall(t, e) != nil {
			ends[e.Call] = e
		}
	}
	return ends
}

func visitsIn(t *trace.Trace, inSlice []bool, included func(*trace.Event) bool) (visits []visit) {
	// A library call goes where its last event in the slice is, so that a take comes after the put that fed it.
	var kept []*trace.Event
	placed := map[*trace.Event]bool{}
	for i := len(t.Events) - 1; i >= 0; i-- {
		e := &t.Events[i]
		if !inSlice[e.ID] || callsProgram(e) && e.Place == nil { // a thread's start is no line of the program
			continue
		}
		if call := libraryCall(t, e); call != nil {
			if placed[call] {
				continue
			}
			// The program's own notify says more than its call: whom it woke.
			if placed[call] = true; e.Library || e.Kind != trace.Notify && e.Kind != trace.NotifyAll {
				e = call
			}
		}
		if (e.Place != nil || !e.Library || e.Kind == trace.Stuck || e.Kind == trace.Fail) && included(e) {
			kept = append(kept, e)
		}
	}
	for _, e := range slices.Backward(kept) {
		if at := (site{e.Thread, e.Place}); len(visits) == 0 || visits[len(visits)-1].site != at {
			visits = append(visits, visit{site: at})
		}
		last := &visits[len(visits)-1]
		last.events = append(last.events, e)
	}
	return visits
}

func (v visit) write(p *page.Page, t *trace.Trace, ends map[int32]*trace.Event) {
	if v.place != nil {
		p.Row("", strings.TrimSpace(v.place.String()+"  "+t.Line(v.place)), "")
	}
	deeds := slices.DeleteFunc(v.events, addsNothing)
	for i, e := range deeds {
		const atEachEnd = (mostDeeds - 1) / 2
		switch {
		case len(deeds) > mostDeeds && i == atEachEnd:
			p.Row("    ", fmt.Sprintf("(%d more)", len(deeds)-2*atEachEnd), "")
		case len(deeds) > mostDeeds && i > atEachEnd && i < len(deeds)-atEachEnd:
		case e.Kind == trace.Call && libraryCall(t, e) != nil:
			p.Row("    ", wordCall(e, ends[e.ID]), "")
		default:
			p.Row("    ", e.String(), "")
		}
	}
}

// addsNothing is true where the source line says it all: of a test, and of a variable that holds the object named after it.
func addsNothing(e *trace.Event) bool {
	return e.Kind == trace.Branch || e.Ref != nil && (e.Kind == trace.Assign || e.Kind == trace.Read || e.Kind == trace.Write) && e.Target() == e.Value
}
