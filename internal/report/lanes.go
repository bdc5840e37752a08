package report

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

const (
	maxPlaceColumn = 32
	// Only one thread acts on a line, so its text may run on over the lanes to its right. The last
	// lane keeps lastLane columns, or narrowestLane if that makes room for the threads' names.
	widestLane, lastLane, narrowestLane = 28, 38, 26
	// A step shows only its first and last few deeds.
	firstDeeds, lastDeeds = 2, 3
)

// detail is how much of the source a table shows.
type detail int

const (
	allSource detail = iota
	keySource
	noSource
)

// lanes is a table of steps with a column for each thread.
type lanes struct {
	trace   *trace.Trace
	paint   painter
	full    bool
	threads []*trace.Thread
	// gutter is the width of the places, and lane that of each thread's column.
	gutter, lane int
	// headed is set when the threads' names fit above their columns.
	headed bool
}

// laneLines shows as much of an execution as there is room for: its key steps, and then its last ones.
func laneLines(t *trace.Trace, steps []trace.Step, room int, options Options) []string {
	if len(steps) == 0 || room < 2 {
		return nil
	}
	shown := make([]bool, len(steps))
	order := byImportance(steps)
	const leastDropped = 3 // fewer would save nothing, since a gap takes a line too
	for count := min(len(steps), room); ; count-- {
		clear(shown)
		for _, i := range order[:count] {
			shown[i] = true
		}
		l := newLanes(t, steps, shown, options)
		for level := allSource; level <= noSource; level++ {
			if level == allSource && count < len(steps) || level == noSource && count > 1 && !steps[order[count-1]].Key {
				continue
			}
			if lines := l.table(steps, shown, level); len(lines) <= room || count <= 1 && level == noSource {
				return lines
			}
		}
		if count == len(steps) && count > leastDropped+1 && !steps[order[count-leastDropped]].Key {
			count -= leastDropped - 1
		}
	}
}

func byImportance(steps []trace.Step) []int {
	order := make([]int, 0, len(steps))
	if i := slices.IndexFunc(steps, func(step trace.Step) bool { return step.Loop }); i >= 0 {
		order = append(order, i)
	}
	for _, key := range []bool{true, false} {
		for i, step := range slices.Backward(steps) {
			if step.Key == key && !step.Loop {
				order = append(order, i)
			}
		}
	}
	return order
}

func newLanes(t *trace.Trace, steps []trace.Step, shown []bool, options Options) *lanes {
	l := &lanes{trace: t, paint: painter(options.Color), full: options.FullTrace}
	for i, step := range steps {
		if shown[i] && !step.Loop && !slices.Contains(l.threads, step.Thread) {
			l.threads = append(l.threads, step.Thread)
		}
		if shown[i] && !step.Loop {
			l.gutter = max(l.gutter, min(width(stepPlace(step)), maxPlaceColumn))
		}
	}
	l.gutter += len("  ") + len("  ")
	l.lane = max(min((columns-l.gutter-lastLane)/max(len(l.threads)-1, 1), widestLane), 1)
	named := 0
	for _, t := range l.threads[:max(len(l.threads)-1, 0)] {
		named = max(named, width(threadName(t.Name))+1)
	}
	if l.headed = l.gutter+named*(len(l.threads)-1) <= columns-narrowestLane; l.headed {
		l.lane = max(l.lane, named)
	}
	return l
}

func stepPlace(step trace.Step) string {
	if step.Place == nil {
		return "(library)"
	}
	return escape(step.Place.String())
}

func (l *lanes) table(steps []trace.Step, shown []bool, level detail) []string {
	var lines []string
	if l.headed {
		header := strings.Repeat(" ", l.gutter)
		for i, t := range l.threads {
			name := threadName(t.Name)
			header += l.paint.thread(i, name) + strings.Repeat(" ", max(l.lane-width(name), 0))
		}
		lines = append(lines, strings.TrimRight(header, " "))
	}
	var last *trace.Thread
	skipped, hint := 0, "; --full-trace shows all"
	for i, step := range steps {
		if !shown[i] {
			skipped++
			continue
		}
		if skipped > 0 {
			lines, skipped, hint = append(lines, l.paint.faint("  ... "+count(skipped, "step")+" left out"+hint)), 0, ""
		}
		if step.Loop {
			lines, last = append(lines, l.paint.bold("  ── "+step.Deeds[0]+" "+strings.Repeat("─", columns-width(step.Deeds[0])-len("  -- -")))), nil
			continue
		}
		lines = append(lines, l.step(step, step.Thread != last, level == allSource || level == keySource && step.Key)...)
		last = step.Thread
	}
	return lines
}

func (l *lanes) step(step trace.Step, takesOver, withSource bool) []string {
	lane := slices.Index(l.threads, step.Thread)
	guides := strings.Repeat("│"+strings.Repeat(" ", l.lane-1), min(lane, (columns-l.gutter-narrowestLane)/l.lane))
	room := columns - l.gutter - width(guides)
	var cells []string
	if takesOver && !l.headed {
		cells = append(cells, l.paint.thread(lane, shorten(threadName(step.Thread.Name), room-1)+":"))
	}
	placeAt, indent := len(cells), ""
	if source := escape(strings.ReplaceAll(l.trace.Line(step.Place), "\t", " ")); withSource && source != "" {
		cells, indent = append(cells, l.paint.faint(shorten(source, room))), "→ "
	}
	for _, line := range fillWithin(room, indent, "  ", l.deeds(step, room)) {
		cells = append(cells, l.paint.deed(lane, step.Key, line))
	}
	var lines []string
	for i, cell := range cells {
		margin := ""
		if i == placeAt {
			margin = "  " + stepPlace(step)
		}
		if width(margin) >= l.gutter {
			lines, margin = append(lines, margin), ""
		}
		lines = append(lines, margin+strings.Repeat(" ", l.gutter-width(margin))+l.paint.faint(guides)+cell)
	}
	return lines
}

// deeds keeps each deed whole, and breaks one up only if it is wider than its lane.
func (l *lanes) deeds(step trace.Step, room int) []string {
	deeds := slices.Clone(step.Deeds)
	if hidden := len(deeds) - firstDeeds - lastDeeds; hidden > 1 && !l.full {
		deeds = slices.Replace(deeds, firstDeeds, firstDeeds+hidden, "... "+count(hidden, "more step"))
	}
	var pieces []string
	for _, deed := range punctuate(deeds, ",") {
		if deed = escape(deed); !l.full {
			deed = shorten(deed, 2*room)
		}
		if width(deed)+2 <= room {
			pieces = append(pieces, deed)
		} else {
			pieces = append(pieces, strings.Split(deed, " ")...)
		}
	}
	return pieces
}
