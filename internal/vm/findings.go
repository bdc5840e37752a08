package vm

import (
	"maps"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Observation is something beyond memory that a program may look at. Tracking it costs states, so
// a search begins without, and starts again when the program turns out to look.
type Observation uint16

// What a program may observe.
const (
	// Clock puts the time in the state.
	Clock Observation = 1 << iota
	// ThreadStates makes every wait and release visible.
	ThreadStates
	// LockQueues runs the JDK's own code for its locks.
	LockQueues
	// Environment is observed by a program that changes what JDK initialisers read, once it has
	// begun to branch. Those initialisers then stay where they are.
	Environment
	// Paths is observed through counters that stand outside the state.
	Paths
	// PoolStatistics keeps the counts that thread pools make of their tasks.
	PoolStatistics
	// DeadFields is observed by a program that reads a field that seemed dead.
	DeadFields
	// EventOrder is observed by a listener that relates the events of different threads. It makes every step visible.
	EventOrder
	// Locals keeps the variables that are in scope, though the code has done with them.
	Locals
	// Tags makes values carry labels.
	Tags
	// Writes has the weavers check every write of the program's, for a @Const method or a sandbox.
	Writes
)

// ObservationNames spells the observations, lowest bit first, in saved counterexamples.
var ObservationNames = [...]string{"clock", "thread-states", "lock-queues", "environment", "paths", "pool-statistics", "dead-fields", "event-order", "locals", "tags", "writes"}

// Findings receives what a machine learns in a search. Its methods are called from each worker.
type Findings interface {
	Observe(Observation)
	Assume(sentence string)
	Race(verdict.Race)
	Leave(verdict.Gap)
	Warn(topic string, at verdict.Frame, message string)
}

// SetObserved tells the machine what the program is known to observe. LockQueues, Environment
// and PoolStatistics must be settled before the program starts.
func (m *Machine) SetObserved(observed Observation) { m.observed = observed }

// Observes reports whether the program is known to observe something.
func (m *Machine) Observes(what Observation) bool { return m.observed&what != 0 }

// Observe notes that the program observes something. If that is news, it does not return.
func (m *Machine) Observe(what Observation) {
	if m.Checking() && m.observed&what != what {
		m.Findings.Observe(what)
		m.abandon(Enlightened)
	}
}

// Assume notes a sentence that a proof must admit to.
func (m *Machine) Assume(sentence string) {
	if m.Checking() && !m.assumed[sentence] {
		if m.assumed == nil {
			m.assumed = map[string]bool{}
		}
		m.assumed[sentence] = true
		m.Findings.Assume(sentence)
	}
}

// Warn notes something about the line that called the running native.
func (m *Machine) Warn(topic, message string) {
	for frame := range m.Frames(m.self) {
		if frame.Method.Class.Program {
			m.Findings.Warn(topic, frame.Describe(), message)
			return
		}
	}
}

// ForgetFindings readies the machine for another search, which must hear of everything anew.
func (m *Machine) ForgetFindings() { m.assumed, m.races = nil, nil }

// PathCounters are the program's counts of paths, by name. Each pass starts with those that the root had.
func (m *Machine) PathCounters() map[string]int32 {
	counters := &m.counters[Bool(m.Heap.Frozen())]
	if *counters == nil {
		*counters = map[string]int32{}
		maps.Copy(*counters, m.counters[0])
	}
	return *counters
}

func (m *Machine) fineGrained() bool {
	return m.sharedFlag != 0 && (m.Rules.NoReduction || m.Observes(ThreadStates|EventOrder)) && m.stackFlags(0)&silent == 0
}

// UsesLibraryLocks reports whether the locks of java.util.concurrent run from their own bytecode.
func (m *Machine) UsesLibraryLocks() bool {
	return !m.Checking() || m.Rules.NoReduction || m.Observes(LockQueues)
}
