package vm

import "github.com/sojourner-mc/sojourner/internal/hash"

const (
	// turnBudget is the number of branches between two looks at a thread that takes no visible step.
	turnBudget = 1 << 13
	// firstPatience is the number of looks before such a thread first yields; each time in a row
	// that it does, it gets eight times as many.
	firstPatience = 1 << 7
	maxPatience   = 4
	// soloPatience is the number of looks before a main thread that repeats itself is frozen.
	soloPatience = 1 << 10
)

// loopWatch finds a cycle in one thread's invisible steps, by Brent's method.
type loopWatch struct {
	looks         uint64
	thread, state hash.Sum
}

// checkProgress is called when the running thread has used up its budget.
func (m *Machine) checkProgress() {
	m.budget = turnBudget
	if m.Cancel != nil && m.Cancel.Load() || m.CancelAt != 0 && m.executed >= m.CancelAt {
		m.abandon(Cancelled)
	}
	if m.watchers != nil && m.nest == 0 {
		m.Note(Deed{})
	}
	t := m.self
	switch m.loop.looks++; {
	case m.nest > 0:
		m.loop.looks--
	case m.mustYield:
		t.stance, t.patience, m.running = yielded, 0, false
	case !m.Checking():
		// A thread that holds a lock runs on for a while, since the JVM's own calls cannot wait for it.
		if len(m.order) > 1 && (m.loop.looks > firstPatience || len(m.held) == 0 && m.stackFlags(0)&silent == 0) {
			t.stance, m.running = yielded, false
		}
	case !m.Heap.Frozen():
		if m.loop.looks >= soloPatience && m.repeatsStack() {
			t.stance, m.running = yielded, false
		}
	case m.repeatsState():
		t.stance, t.patience, m.running = diverged, 0, false
		m.state.diverged = true
	case m.loop.looks >= firstPatience && m.Table.Stale():
		m.finish(Pruned) // the next pass may well stop this loop sooner
	case m.loop.looks >= firstPatience<<(3*t.patience):
		t.stance, t.patience, m.running = yielded, min(t.patience+1, maxPatience), false
		m.Laboured = true
	}
}

func (w *loopWatch) due() bool { return w.looks&(w.looks-1) == 0 }

func (m *Machine) stackHash() hash.Sum {
	size := len(m.arena)
	chunk := m.saveStack()
	sum := hash.Sum{Lo: m.arena[chunk+chunkHashLo], Hi: m.arena[chunk+chunkHashHi]}
	m.arena = m.arena[:size]
	return sum
}

func (m *Machine) repeatsStack() bool {
	stack := m.stackHash()
	if m.loop.due() {
		m.loop.thread = stack
		return false
	}
	return stack == m.loop.thread
}

func (m *Machine) repeatsState() (repeats bool) {
	t, identities := m.self, m.identities
	m.suspend()
	if m.loop.due() {
		m.loop.thread, m.loop.state = t.hash, m.fingerprint()
	} else if t.hash == m.loop.thread {
		repeats = m.fingerprint() == m.loop.state
		m.budget += 4 * int64(m.Heap.WalkCost())
	}
	m.resume(t)
	m.identities = identities
	return repeats
}
