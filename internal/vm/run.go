package vm

import "slices"

// compactArenaAt is the size in words at which a single execution drops its dead chunks.
const compactArenaAt = 1 << 18

// Run takes one execution to its end, with threads in turn, and returns its exit status.
// If Status is then Failed, the threads are in a deadlock. It must run under Guarded.
func (m *Machine) Run() int {
	limit := compactArenaAt
	for next := 0; m.status == Running; next++ {
		m.catchUp()
		t, way := m.nextToRun(&next)
		if t == nil {
			m.deadlock()
			break
		}
		if m.turn(t, way); len(m.arena) > limit && m.status == Running {
			m.compactArena()
			limit = 2*len(m.arena) + compactArenaAt
		}
	}
	return m.exitStatus
}

func (m *Machine) nextToRun(next *int) (t *Thread, way int) {
	var earliest *Thread
	for range m.order {
		*next %= len(m.order)
		t = m.order[*next]
		switch {
		case !m.blocked(t):
			return t, 0
		case t.wait.Timeout == 0 || t.suspended:
		case t.deadline <= m.state.clock:
			return t, chooseTimeout
		case earliest == nil || t.deadline < earliest.deadline:
			earliest = t
		}
		*next++
	}
	return earliest, chooseTimeout
}

func (m *Machine) compactArena() {
	source := slices.Clone(m.arena)
	m.arena = m.arena[:chunkHeader]
	for _, t := range m.threads {
		if t.stack = m.resave(source, t.stack); t.locks != 0 {
			locks := source[t.locks:][:1+source[t.locks]]
			t.locks, m.arena = uint32(len(m.arena)), append(m.arena, locks...)
		}
	}
}
