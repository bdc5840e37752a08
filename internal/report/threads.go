package report

import (
	"fmt"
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

// otherThreads lists the threads of a deadlock or a race that the steps do not show. Those that
// wait alike share a line.
func otherThreads(violation *verdict.Violation, steps []trace.Step, room int) []string {
	shown := map[string]bool{}
	for _, step := range steps {
		shown[step.Thread.Name] = shown[step.Thread.Name] || step.Key
	}
	var order []string
	alike := map[string][]verdict.ThreadState{}
	for _, thread := range violation.Threads {
		standing := fmt.Sprint(thread.Daemon, thread.Doing, atPlace(thread.Stack), thread.Holds)
		if shown[thread.Name] {
			continue
		}
		if alike[standing] = append(alike[standing], thread); len(alike[standing]) == 1 {
			order = append(order, standing)
		}
	}
	var lines []string
	for _, standing := range order {
		thread := alike[standing][0]
		line := doing(thread)
		if len(thread.Holds) > 0 {
			line += ", holds " + escape(strings.Join(thread.Holds, ", "))
		}
		if rest := alike[standing][1:]; len(rest) == 1 {
			line += "; so does " + threadName(rest[0].Name)
		} else if len(rest) > 1 {
			line += "; so do " + count(len(rest), "more thread")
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
