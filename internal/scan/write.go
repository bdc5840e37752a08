package scan

import (
	"fmt"
	"io"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/page"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Write words the warnings of a trace for a terminal, and ends with a count of them.
func Write(w io.Writer, t *trace.Trace, warnings Warnings) error {
	p := page.New(w)
	for _, race := range warnings.Races {
		p.Paragraph(0, "Possible race on "+race.Field+": no common lock protects it.")
		for _, access := range []Access{race.First, race.Second} {
			e := access.Event
			writeStep(p, t, e, fmt.Sprintf("%s %ss %s, holding %s", e.Thread.Name, e.Kind, e.Target(), lockNames(access.Held)))
		}
		p.Blank()
	}
	for _, cycle := range warnings.Cycles {
		writeCycle(p, t, cycle)
		p.Blank()
	}
	if warnings.Bounded {
		p.Paragraph(0, "The search for lock-order cycles stopped at its bound, so it may have missed some.")
	}
	if t.Truncated {
		p.Paragraph(0, "The execution was too long to record whole, so only its end was scanned.")
	}
	p.Paragraph(0, count(len(warnings.Races), "possible race")+" and "+count(len(warnings.Cycles), "lock-order cycle")+" in one execution.")
	return p.Flush()
}

// writeCycle tells a long cycle by its first threads, and by those that show other lines.
func writeCycle(p *page.Page, t *trace.Trace, cycle Cycle) {
	const toldWhole = 4
	p.Paragraph(0, fmt.Sprintf("Possible deadlock: %d threads take %[1]d locks in a cycle.", len(cycle)))
	told, untold := map[[2]*trace.Place]bool{}, 0
	for i, edge := range cycle {
		lines := [2]*trace.Place{edge.Held.Place, edge.Wanted.Place}
		if len(cycle) > toldWhole && i >= 2 && told[lines] {
			untold++
			continue
		}
		told[lines] = true
		writeStep(p, t, edge.Held, edge.Held.Thread.Name+" locks "+lockName(edge.Held))
		writeStep(p, t, edge.Wanted, edge.Wanted.Thread.Name+" then asks for "+lockName(edge.Wanted))
	}
	if untold > 0 {
		p.Paragraph(2, "and "+count(untold, "more thread")+", at the same lines")
	}
}

func writeStep(p *page.Page, t *trace.Trace, e *trace.Event, deed string) {
	p.Row("  ", deed, e.Place.String())
	if source := t.Line(e.Place); source != "" {
		p.Row("    | ", source, "")
	}
}

func lockName(lock *trace.Event) string {
	if isShared(lock) {
		return lock.Object.Name + " (shared)"
	}
	return lock.Object.Name
}

func lockNames(held []*trace.Event) string {
	if len(held) == 0 {
		return "no lock"
	}
	var names []string
	for _, lock := range held {
		names = append(names, lockName(lock))
	}
	return strings.Join(names, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
