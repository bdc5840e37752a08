// Package scan warns of what could go wrong in other executions, from one that need not fail.
// A warning may be false; only a search can tell.
package scan

import "github.com/sojourner-mc/sojourner/internal/trace"

// Warnings are what a scan found. Their events belong to the trace.
type Warnings struct {
	Races  []Race
	Cycles []Cycle
	// Bounded is set if the search for cycles stopped at its bound, so that there may be more.
	Bounded bool
}

// Empty reports whether there is nothing to warn of.
func (w Warnings) Empty() bool { return len(w.Races) == 0 && len(w.Cycles) == 0 }

// Race is the first pair of accesses to a field that no lock protects and nothing orders.
type Race struct {
	// Field is "Meter.hits", or "int[]" for the elements of all arrays of that type.
	Field         string
	First, Second Access
}

// Access is a Read or a Write, with the Lock events of the locks that its thread held.
type Access struct {
	Event *trace.Event
	Held  []*trace.Event
}

// Cycle is a possible deadlock: each edge wants the lock that the next one holds, and the last the first's.
type Cycle []Edge

// Edge is a thread that asked for one lock while it held another. Held is a Lock, and Wanted a Lock or a Stuck.
type Edge struct{ Held, Wanted *trace.Event }

// Scan applies lock sets (Eraser) and lock-order analysis (GoodLock). It needs all of a trace's events.
func Scan(t *trace.Trace) Warnings {
	warnings := Warnings{Races: findRaces(t)}
	warnings.Cycles, warnings.Bounded = findCycles(lockOrder(t))
	return warnings
}
