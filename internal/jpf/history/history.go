// Package history words a failing execution in the layouts of Java PathFinder's topics and analyzers.
// Each function returns lines of text in which the program's own text is escaped.
package history

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// listing gathers lines.
type listing struct{ strings.Builder }

func (l *listing) add(format string, args ...any) {
	l.WriteString(strings.TrimRight(text.Escape(fmt.Sprintf(format, args...)), " ") + "\n")
}

func start(t *trace.Trace) *listing {
	l := &listing{}
	if t.Truncated {
		l.add("(the execution is long, and only part of it was recorded)")
	}
	return l
}

// Reference is "shop.Cart@1f", where the number is the object's in the trace.
func Reference(o *trace.Object) string { return fmt.Sprintf("%s@%x", o.Class, o.ID) }

// threadID counts from 0, for the main thread.
func threadID(t *trace.Thread) int { return int(t.ID) - 1 }

// isStep reports whether an event is a choice, or a deed of the program's own code.
func isStep(e *trace.Event) bool {
	return e.Kind == trace.Choose || e.Place != nil && !e.Library && e.Kind != trace.Stuck && e.Kind != trace.Next
}

// numbered gives each event the number of its transition, which lasts until another thread runs or a
// value is chosen. An event that is no step has that of its thread's latest.
func numbered(t *trace.Trace) map[*trace.Event]int {
	numbers, latest := map[*trace.Event]int{}, map[*trace.Thread]int{}
	var running *trace.Thread
	number := -1
	for i := range t.Events {
		e := &t.Events[i]
		if isStep(e) {
			if e.Thread != running || e.Kind == trace.Choose {
				number++
			}
			running, latest[e.Thread] = e.Thread, number
		}
		numbers[e] = latest[e.Thread]
	}
	return numbers
}

// located is "Cart.java:12 : total += price;", as far as that is known.
func located(t *trace.Trace, p *trace.Place) string {
	if line := Source(t, p); line != "" {
		return p.String() + " : " + line
	}
	return p.String()
}

// Source is the text at a place, with blanks for its tabs.
func Source(t *trace.Trace, p *trace.Place) string { return strings.ReplaceAll(t.Line(p), "\t", " ") }

func last[T any](items []T, most int) []T { return items[len(items)-min(max(most, 0), len(items)):] }
