package scan

import (
	"fmt"
	"strings"
	"testing"
)

// nest takes the locks on lines that count up from the first, and then releases them.
func nest(thread string, line int, locks ...string) string {
	if len(locks) == 0 {
		return ""
	}
	name, mode, _ := strings.Cut(locks[0], " ")
	return fmt.Sprintf("%s lock %s @%d %s; %s %[1]s unlock %[2]s %[4]s;", thread, name, line, mode, nest(thread, line+1, locks[1:]...))
}

func TestCycles(t *testing.T) {
	forth, back := nest("a", 1, "x", "y"), nest("b", 11, "y", "x")
	for _, c := range []struct{ name, events, want string }{
		{"opposite orders", forth + back, "[a 1 2 b 11 12]"},
		{"one order", forth + nest("b", 11, "x", "y"), ""},
		{"one thread", forth + nest("a", 11, "y", "x"), ""},
		{"three threads", forth + nest("b", 11, "y", "z") + nest("c", 21, "z", "x"), "[a 1 2 b 11 12 c 21 22]"},
		{"three locks and two threads", forth + nest("b", 11, "y", "z") + nest("a", 21, "z", "x"), ""},
		{"a lock between", nest("a", 1, "x", "k", "y") + back, "[a 1 3 b 11 12]"},
		{"gate", nest("a", 1, "g", "x", "y") + nest("b", 11, "g", "y", "x"), ""},
		{"shared gate", nest("a", 1, "g = shared", "x", "y") + nest("b", 11, "g = shared", "y", "x"), "[a 2 3 b 12 13]"},
		{"gate only once", nest("a", 0, "g", "x", "y") + forth + nest("b", 10, "g", "y", "x"), "[a 1 2 b 11 12]"},
		{"readers do not block", nest("a", 1, "x = shared", "y") + nest("b", 11, "y", "x = shared"), ""},
		{"start", forth + "a start >b;" + back, ""},
		{"before and after a start", forth + "a start >b;" + forth + back, "[a 1 2 b 11 12]"},
		{"join", forth + "b join >a;" + back, ""},
		{"re-entry", "a lock x; a lock y; a lock x; a unlock y; a unlock x;" + nest("b", 11, "x", "y"), ""},
		{"tryLock", forth + "b lock y; b call x java.util.concurrent.locks.Lock.tryLock; b lock x;", ""},
		{"held by tryLock", forth + "b call y java.util.concurrent.locks.Lock.tryLock; b lock y @11; b return; b lock x @12;", "[a 1 2 b 11 12]"},
		{"stuck", "a lock x @1; b lock y @11; a stuck y >b @2 = waits to lock y; b stuck x >a @12 = waits to write-lock x;", "[a 1 2 b 11 12]"},
		{"stuck in a wait", forth + "b lock y; b stuck x = waits to be notified on x;", ""},
		{"inside a library call", forth + "b lock y; b call java.util.Vector.add; b lock x +library; b unlock x +library; b return;", ""},
		{"across library calls", forth + "b lock y @11; b call java.L.lock; b lock x @12 +library; b return; b call java.L.unlock; b unlock x +library;", "[a 1 2 b 11 12]"},
		{"each set of lines once", forth + back + nest("c", 1, "p", "q") + nest("d", 11, "q", "p") + nest("e", 21, "y", "x"), "[a 1 2 b 11 12][a 1 2 e 21 22]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			warnings, got := scanned(c.events), ""
			for _, cycle := range warnings.Cycles {
				var edges []any
				for _, edge := range cycle {
					edges = append(edges, edge.Held.Thread.Name, edge.Held.Place.Line, edge.Wanted.Place.Line)
				}
				got += fmt.Sprint(edges)
			}
			if got != c.want || warnings.Bounded {
				t.Errorf("got %q (bounded: %v), want %q", got, warnings.Bounded, c.want)
			}
		})
	}
}

func TestALongCycleIsFoundWithinTheBound(t *testing.T) {
	const seats = 500
	var events strings.Builder
	for i := range seats {
		events.WriteString(nest(fmt.Sprint("seat", i), 1, fmt.Sprint("fork", i), fmt.Sprint("fork", (i+1)%seats)))
	}
	if w := scanned(events.String()); w.Bounded || len(w.Cycles) != 1 || len(w.Cycles[0]) != seats {
		t.Errorf("got %d cycles, bounded: %v", len(w.Cycles), w.Bounded)
	}
}

func TestDenseGraphs(t *testing.T) {
	var ordered, unordered strings.Builder
	for thread := range 12 {
		for pair := range 15 * 15 {
			from, to := pair/15, pair%15
			unordered.WriteString(nest(fmt.Sprint("t", thread), 1, fmt.Sprint("l", from), fmt.Sprint("l", to)))
			ordered.WriteString(nest(fmt.Sprint("t", thread), 1, fmt.Sprint("l", min(from, to)), fmt.Sprint("l", max(from, to))))
		}
	}
	if w := scanned(ordered.String()); w.Bounded || !w.Empty() {
		t.Errorf("one order: got %+v", w)
	}
	if w := scanned(unordered.String()); !w.Bounded || len(w.Cycles) != 1 || len(w.Cycles[0]) != 2 {
		t.Errorf("every order: got %+v, want one short cycle and the bound", w)
	}
}
