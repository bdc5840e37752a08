package report

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const maxThreadNameWidth = 60

func threadName(name string) string {
	if name == "" {
		return "(unnamed)"
	}
	return shorten(escape(name), maxThreadNameWidth)
}

// doing writes "alice writes Account.balance at Bank.java:12".
func doing(thread verdict.ThreadState) string {
	name := threadName(thread.Name)
	if thread.Daemon {
		name += " (daemon)"
	}
	return name + " " + escape(thread.Doing) + atPlace(thread.Stack)
}

// otherThreads lists the threads of a deadlock or a race that the steps do not show.
func otherThreads(violation *verdict.Violation, steps []trace.Step, room int) []string {
	var lines []string
	for _, thread := range violation.Threads {
		if slices.ContainsFunc(steps, func(step trace.Step) bool { return step.Thread.Name == thread.Name && step.Key }) {
			continue
		}
		line := doing(thread)
		if len(thread.Holds) > 0 {
			line += ", holds " + escape(strings.Join(thread.Holds, ", "))
		}
		lines = append(lines, wrap("  ", "    ", line)...)
	}
	title := "Threads:"
	if steps != nil {
		title = "Other threads:"
	}
	return section(title, keepFirst(lines, room, "  "))
}

// punctuate ends every piece but the last with a mark.
func punctuate(pieces []string, mark string) []string {
	for i := range len(pieces) - 1 {
		pieces[i] += mark
	}
	return pieces
}
