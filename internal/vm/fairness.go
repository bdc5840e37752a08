package vm

import (
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// A search for cycles names the live threads by bits, in their order. That is the same in all the states
// of a cycle, since no thread that starts or ends leaves a state as it found it.

// MostFairThreads is how many live threads those bits can name.
const MostFairThreads = 64

// Ready gives the threads that could go on, now or once their timeout has passed.
func (m *Machine) Ready() (threads uint64) {
	for i, t := range m.order {
		if t.stance != diverged && !t.suspended && (t.wait.Timeout > 0 || !m.blocked(t)) {
			threads |= 1 << i
		}
	}
	return threads
}

// BitOfChoice gives the thread that a choice goes to.
func (m *Machine) BitOfChoice(choice int) uint64 {
	if i := slices.Index(m.order, m.ThreadOfChoice(choice)); i >= 0 {
		return 1 << i
	}
	return 0
}

// Spinning gives the threads that loop for ever unseen.
func (m *Machine) Spinning() (threads uint64) {
	for i, t := range m.order {
		if t.stance == diverged && !t.suspended {
			threads |= 1 << min(i, MostFairThreads-1)
		}
	}
	return threads
}

// Doubtful reports whether a thread seems to loop for ever only because the reduction has more to learn.
func (m *Machine) Doubtful() bool { return m.state.diverged && m.Table.Stale() }

// InAtomic reports whether some thread keeps the others from running.
func (m *Machine) InAtomic() bool {
	return slices.ContainsFunc(m.order, func(t *Thread) bool { return t.atomic > 0 })
}

// Overdue lists the choices that end the shortest long waits of some threads, if such waits are all
// that those threads do. The others must be known to cycle fairly without them.
func (m *Machine) Overdue(threads uint64) (choices []int) {
	shortest := int64(math.MaxInt64)
	for i, t := range m.order {
		if threads>>i&1 == 0 {
			continue
		}
		remaining, held := m.heldBack(t)
		if !held || !m.blocked(t) || m.InAtomic() {
			return nil
		} else if remaining < shortest {
			choices, shortest = nil, remaining
		}
		if remaining == shortest {
			choices = append(choices, m.present.count+i)
		}
	}
	return choices
}

// forever is what becomes of the threads of an execution that fails by how it goes on.
type forever struct{ movers, ready uint64 }

// FailForEver fails an execution that has ended, or in which some threads go round a loop for ever,
// while others that are sometimes ready never run.
func (m *Machine) FailForEver(kind verdict.Kind, message string, movers, ready uint64) {
	m.status, m.failure = Failed, failure{kind: kind, message: message, forever: &forever{movers | m.Spinning(), ready}}
}

// FailsForEver reports whether the execution has failed so.
func (m *Machine) FailsForEver() bool { return m.status == Failed && m.failure.forever != nil }

func (m *Machine) describeFates(f *forever) (threads []verdict.ThreadState) {
	if m.self != nil { // the execution has ended
		return nil
	}
	for i, t := range m.order {
		state := m.describeThread(t)
		switch {
		case f.movers>>i&1 != 0:
			state.Fate, state.Doing, state.WaitsFor = verdict.Loops, "loops for ever", ""
		case f.ready>>i&1 != 0:
			state.Fate = verdict.Starves
		default:
			state.Fate = verdict.Waits
		}
		threads = append(threads, state)
	}
	return threads
}
