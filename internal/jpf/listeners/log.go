package listeners

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/ext"
)

// LogLines is the most lines that a listener's log keeps.
const LogLines = 10_000

// log is a section of the report that grows as the search goes.
type log struct {
	title   string
	lines   []string
	omitted int
}

// wants reports whether an event is to be logged. If it is only too late, it is counted.
func (l *log) wants(e *ext.Event) bool {
	if !e.Again() && len(l.lines) >= LogLines {
		l.omitted++
	}
	return !e.Again() && len(l.lines) < LogLines
}

func (l *log) printf(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *log) finish(r *ext.Report) {
	if l.omitted > 0 {
		l.printf("... and %d more events; a log keeps %d lines", l.omitted, LogLines)
	}
	if len(l.lines) > 0 {
		r.Add(l.title, strings.Join(l.lines, "\n"))
	}
}

// tally counts events by name.
type tally map[string]int

func (t tally) add(e *ext.Event, name string) {
	if !e.Again() {
		t[name]++
	}
}

// top is a table of the most frequent.
func (t tally) top(most int) string {
	names := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	names = names[:min(len(names), most, LogLines)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%10d  %s", t[name], name)
	}
	return cmp.Or(strings.Join(names, "\n"), "none")
}

// stateNumbers numbers states in the order of their finding, from 0 for the root.
type stateNumbers map[uint64]int

func (n stateNumbers) of(state uint64) int {
	number, known := n[state]
	if !known {
		number = len(n)
		n[state] = number
	}
	return number
}

// arrival is "0 -> 1 new", "1 -> 0 visited" or "1 -> end".
func (n stateNumbers) arrival(step ext.Step) string {
	from := n.of(step.From)
	if step.To == 0 {
		return fmt.Sprintf("%d -> end", from)
	} else if step.New {
		return fmt.Sprintf("%d -> %d new", from, n.of(step.To))
	}
	return fmt.Sprintf("%d -> %d visited", from, n.of(step.To))
}

// choiceText is "thread main", or for a value "thread main, value #2", counting from 0.
func choiceText(choice ext.Choice) string {
	if choice.Data {
		return fmt.Sprintf("thread %s, value #%d", choice.Thread.Name, choice.Way)
	}
	return "thread " + choice.Thread.Name
}
