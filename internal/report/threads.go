package report

import (
	"slices"
	"strings"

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

// threadLines describes the threads of a deadlock or a race, more tersely as room runs out.
// The threads of a lock cycle are listed even when they overrun it.
func threadLines(violation *verdict.Violation, room int) []string {
	if len(violation.Threads) == 0 {
		return nil
	}
	detailed := []string{""}
	for _, thread := range violation.Threads {
		detailed = append(detailed, threadInDetail(thread, violation.Steps)...)
	}
	if len(detailed) <= room {
		return detailed
	}
	lines, others := []string{""}, []string(nil)
	for _, thread := range violation.Threads {
		line := "  " + doing(thread)
		if len(thread.Holds) > 0 {
			line += ", holds " + escape(strings.Join(thread.Holds, ", "))
		}
		if inLockCycle(thread, violation.Threads) {
			lines = append(lines, line)
		} else {
			others = append(others, line)
		}
	}
	if shown := max(room-len(lines)-1, 0); len(others) > shown+1 {
		others = append(others[:shown], "  ... "+count(len(others)-shown, "more thread")+"; --full-trace shows all")
	}
	return append(lines, others...)
}

func threadInDetail(thread verdict.ThreadState, steps []verdict.Step) []string {
	lines := wrap("  ", "      ", doing(thread))
	var facts []string
	if thread.WaitsFor != "" {
		facts = append(facts, "held up by "+threadName(thread.WaitsFor))
	}
	for _, lock := range thread.Holds {
		fact := "holds " + escape(lock)
		if at := lockedAt(steps, thread.Name, lock); at != "" {
			fact += " since " + at
		}
		facts = append(facts, fact)
	}
	if len(facts) == 0 {
		return lines
	}
	return append(lines, fill("    ", "    ", punctuate(facts, ";"))...)
}

// lockedAt finds where a thread took a lock that it still holds.
func lockedAt(steps []verdict.Step, thread, lock string) string {
	at, depth := "", 0
	for _, step := range steps {
		if step.Thread != thread || step.Target != lock {
			continue
		}
		if step.Action == verdict.Lock {
			if depth++; depth == 1 {
				at = place(step.At)
			}
		} else if step.Action == verdict.Unlock && depth > 0 {
			depth--
		}
	}
	if depth == 0 {
		return ""
	}
	return at
}

func inLockCycle(start verdict.ThreadState, threads []verdict.ThreadState) bool {
	awaited := start.WaitsFor
	for range threads {
		next := slices.IndexFunc(threads, func(thread verdict.ThreadState) bool { return thread.Name == awaited })
		if awaited == "" || next < 0 {
			return false
		}
		if awaited == start.Name {
			return true
		}
		awaited = threads[next].WaitsFor
	}
	return false
}

// punctuate ends every piece but the last with a mark.
func punctuate(pieces []string, mark string) []string {
	for i := range len(pieces) - 1 {
		pieces[i] += mark
	}
	return pieces
}
