package history

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// MethodOps is the layout of MethodAnalyzer and OverlappingMethodAnalyzer.
type MethodOps struct {
	// Selects is given "shop.Cart.add(int, String)".
	Selects func(method string) bool
	// Overlapping keeps only the calls that overlap another thread's work.
	Overlapping bool
	// Depths and Transitions add the depth of the stack, as dots, and the numbers of transitions.
	Depths, Transitions bool
	// History is how many of the latest rows are shown.
	History int
}

// methodOp is a row: a call, its end, or both.
type methodOp struct {
	call, event *trace.Event
	code        string
	depth       int
}

func (o MethodOps) rows(t *trace.Trace) []methodOp {
	var overlaps func(call int32) bool
	if o.Overlapping {
		overlaps = analyze.Overlapping(t)
	}
	var rows []methodOp
	open, depths := map[int32]int{}, map[int32]int{}
	switched := 0 // the first row since another thread's
	add := func(row methodOp) {
		if len(rows) > 0 && rows[len(rows)-1].event.Thread != row.event.Thread {
			switched = len(rows)
		}
		rows = append(rows, row)
	}
	for i := range t.Events {
		e := &t.Events[i]
		switch row, shown := open[e.Call]; {
		case e.Kind == trace.Call && e.Member != nil:
			depths[e.ID] = depths[e.Call] + 1
			if m := e.Member; !m.Library && o.Selects(m.Class+"."+m.Name+m.Signature) && (overlaps == nil || overlaps(e.ID)) {
				open[e.ID] = len(rows)
				add(methodOp{e, e, ">- ", depths[e.ID]})
			}
		case !shown || e.Kind != trace.Return && e.Kind != trace.Unwind:
		case row >= switched:
			rows[row].code = ">-<"
		default:
			add(methodOp{rows[row].call, e, "  <", rows[row].depth})
		}
	}
	return last(rows, o.History)
}

// Text lists the calls of the program's methods, oldest first.
func (o MethodOps) Text(t *trace.Trace) string {
	l, rows, numbers := start(t), o.rows(t), numbered(t)
	for i, row := range rows {
		number := numbers[row.event]
		if o.Transitions && (i == 0 || number != numbers[rows[i-1].event]) {
			l.add("%s #%d", strings.Repeat("-", 42), number)
		} else if i == 0 || row.event.Thread != rows[i-1].event.Thread {
			l.add("%s", strings.Repeat("-", 42))
		}
		dots := ""
		if o.Depths {
			dots = strings.Repeat(".", min(row.depth, maxDots)) + " "
		}
		l.add("%2d: %s %s%s", threadID(row.event.Thread), row.code, dots, callee(row.call))
	}
	return l.String()
}

// maxDots keeps a deep recursion from filling the report.
const maxDots = 100

func callee(call *trace.Event) string {
	m, owner := call.Member, call.Member.Class
	if call.Object != nil && call.Object.Class == m.Class {
		owner = Reference(call.Object)
	} else if call.Object != nil {
		owner = fmt.Sprintf("%s<%s>", m.Class, Reference(call.Object))
	}
	return owner + "." + m.Name + m.Signature
}
