package history

import "github.com/sojourner-mc/sojourner/internal/trace"

// Transition is what one thread did in a row.
type Transition struct {
	Thread     int
	ThreadName string
	// Chosen is the value that it began by choosing, if it did.
	Chosen string
	Lines  []Line
}

// Line is a visit to a line of source.
type Line struct {
	Place  *trace.Place
	Events []*trace.Event
}

// Transitions cuts a trace wherever another thread runs or a value is chosen.
func Transitions(t *trace.Trace) []Transition {
	var all []Transition
	numbers := numbered(t)
	for i := range t.Events {
		e := &t.Events[i]
		if !isStep(e) {
			continue
		}
		if numbers[e] == len(all) {
			all = append(all, Transition{Thread: threadID(e.Thread), ThreadName: e.Thread.Name})
		}
		current := &all[len(all)-1]
		if e.Kind == trace.Choose {
			current.Chosen = e.Value
		}
		if e.Place == nil {
			continue
		}
		if n := len(current.Lines); n == 0 || *current.Lines[n-1].Place != *e.Place {
			current.Lines = append(current.Lines, Line{Place: e.Place})
		}
		line := &current.Lines[len(current.Lines)-1]
		line.Events = append(line.Events, e)
	}
	return all
}

// ShortTrace is the layout of ErrorTraceGenerator, and the parts that it shows.
type ShortTrace struct{ Event, Location, Source bool }

// Text gives the first line of each transition.
func (s ShortTrace) Text(t *trace.Trace) string {
	l := start(t)
	for i, transition := range Transitions(t) {
		if len(transition.Lines) == 0 {
			continue
		}
		line := transition.Lines[0]
		l.add("#%d thread %d (%s)", i, transition.Thread, transition.ThreadName)
		if s.Location {
			l.add("    at %s", line.Place)
		}
		if source := Source(t, line.Place); s.Source && source != "" {
			l.add("    %s", source)
		}
		if s.Event {
			l.add("    %s", line.Events[0])
		}
	}
	return l.String()
}
