package vm

import (
	"slices"
	"time"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// These let a thread stand for the program's surroundings, such as its user.

// Patience says whether a wait for the surroundings may last for ever and be no deadlock.
type Patience uint8

// The degrees of patience.
const (
	Impatient Patience = iota
	// Rests excuses the thread itself.
	Rests
	// RestsWithAll excuses the others too, since input could yet wake them, unless they wait for each other in a cycle.
	RestsWithAll
)

// atRest reports whether the threads, all blocked for good, only wait for input that has run out.
func (m *Machine) atRest() bool {
	patience, others := Impatient, false
	for _, t := range m.order {
		if guard := t.wait.Guard; guard != nil && guard.Patience != Impatient {
			patience = guard.Patience
		} else {
			others = others || !t.daemon
		}
	}
	if patience == Impatient || patience == Rests && others || patience == RestsWithAll && slices.ContainsFunc(m.order, m.isLockedOut) {
		return false
	}
	if others {
		m.Assume("Threads that still waited when the user had finished were taken to be waiting for more input.")
	}
	return true
}

// isLockedOut reports whether a thread waits for a cycle of threads, or for a lock whose holder has ended.
func (m *Machine) isLockedOut(t *Thread) bool {
	for range m.order {
		if t.stance == ended {
			return true
		} else if guard := t.wait.Guard; guard == nil || guard.Holder == nil || !m.blocked(t) {
			return false
		}
		if t = t.wait.Guard.Holder(m, t); t == nil {
			return false
		}
	}
	return true
}

// Awaited is the target of a stopped thread's wait.
func (t *Thread) Awaited() Ref { return t.wait.Target }

// ShortestLongWait is the least time for which another thread's timeout is held back, or 0.
func (m *Machine) ShortestLongWait() (shortest time.Duration) {
	for _, t := range m.order {
		if remaining, held := m.heldBack(t); held && t != m.self && m.blocked(t) && (shortest == 0 || remaining < int64(shortest)) {
			shortest = time.Duration(remaining)
		}
	}
	return shortest
}

// Narrate adds an input to those that a violation lists. They are no part of the state.
func (m *Machine) Narrate(action string) {
	m.actions = append(m.actions, action)
	m.Change(hash.Sum{}, func() { m.actions = m.actions[:len(m.actions)-1] })
}
