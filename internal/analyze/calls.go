package analyze

import (
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// callList is a choice of calls, with a note for some of them, by the Call event's ID.
type callList map[int32][]string

func callsProgram(e *trace.Event) bool {
	return e.Kind == trace.Call && e.Member != nil && !e.Member.Library
}

func endsCall(e *trace.Event) bool { return e.Kind == trace.Return || e.Kind == trace.Unwind }

// wordCall is `stock.get("tea") = null`. Without its end, it trails off.
func wordCall(call, end *trace.Event) string {
	words := call.Target() + "(" + call.Value + ")"
	switch {
	case end == nil:
		return words + " ..."
	case end.Kind == trace.Unwind:
		return words + " throws " + end.Value
	case end.Value != "":
		return words + " = " + end.Value
	}
	return words
}

// write lists the calls oldest first. A call and its end share a row, unless another thread's rows come between.
func (l callList) write(p *page.Page, t *trace.Trace) {
	var run []*trace.Event
	depths := map[*trace.Thread]int{}
	for i := range t.Events {
		e := &t.Events[i]
		_, starts := l[e.ID]
		_, inside := l[e.Call]
		if !starts && (!inside || !endsCall(e)) {
			continue
		}
		if len(run) > 0 && run[0].Thread != e.Thread {
			l.writeRun(p, run, depths)
			run = run[:0]
		}
		run = append(run, e)
	}
	if len(run) > 0 {
		l.writeRun(p, run, depths)
	}
}

func (l callList) writeRun(p *page.Page, run []*trace.Event, depths map[*trace.Thread]int) {
	thread, ends := run[0].Thread, map[int32]*trace.Event{}
	for _, e := range run {
		if endsCall(e) {
			ends[e.Call] = e
		}
	}
	p.Rule(thread.Name)
	for _, e := range run {
		if endsCall(e) {
			depths[thread]--
			if e.Call < run[0].ID {
				p.Row(depthMargin(depths[thread]), "... "+e.String(), "")
			}
			continue
		}
		margin := depthMargin(depths[thread])
		depths[thread]++
		p.Row(margin, wordCall(e, ends[e.ID]), e.Place.String())
		for _, note := range l[e.ID] {
			p.Row(strings.Repeat(" ", len(margin))+"  ^ ", note, "")
		}
	}
}

// depthMargin indents a call, and gives the depth as a number once there is no more room.
func depthMargin(depth int) string {
	const deepest = 10
	if depth <= deepest {
		return strings.Repeat("  ", max(depth, 0))
	}
	return strings.Repeat("  ", deepest) + "[" + strconv.Itoa(depth) + "] "
}
