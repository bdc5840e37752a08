package vm

import "slices"

// A lock-free loop reads a variable, computes, and sets the variable if it has not changed. If a
// failed attempt leaves no trace, no thread need run between the read and the compare-and-set: an
// attempt that fails might as well not have begun, and one that succeeds might as well have read
// at the last moment. Whether it leaves a trace is found out by trying it, each time.

var comparing = &Guard{Doing: "is about to compare and set"}

// attempt tracks the visible accesses of a turn.
type attempt struct {
	count       int
	first, last [2]uint64
	// failing is set while a compare-and-set is made to fail, to see what follows.
	failing       bool
	before, after []Ref
}

// StepCompare is Step for a compare-and-set whose comparison holds at present. If it is not
// stopped, succeeds says whether to set the variable.
func (m *Machine) StepCompare() (succeeds, ok bool) {
	if !m.visible && !m.resumed {
		return true, true
	}
	failing := m.resumed && m.attempt.failing
	return !failing, m.Await(Wait{Guard: comparing}) == Done
}

func (m *Machine) showsEveryAttempt() bool {
	r := m.Rules
	return r.NoReduction || r.EveryStep || r.Cycles || r.Preemptions != nil || m.Prober != nil || m.Symbols != nil || m.Observes(Paths|Tags)
}

// turnWithRetries is turn, but goes on through a compare-and-set that only confirms the first step.
func (m *Machine) turnWithRetries(t *Thread, way int) {
	if t.stance != poised || t.wait.Guard != nil || m.showsEveryAttempt() {
		m.turn(t, way)
		return
	}
	a, state, stack, written := &m.attempt, m.state, t.stack, m.Heap.Watch()
	a.count = 0
	m.turn(t, way)
	if m.status != Running || t.wait.Guard != comparing || a.count != 2 || a.first != a.last || m.footprint[1] != 0 || m.Heap.Logged != written {
		return
	}
	a.before = m.appendAnonymous(a.before[:0], stack)
	if m.failureLeavesNoTrace(t, &state) {
		m.turn(t, 0)
	}
}

func (m *Machine) failureLeavesNoTrace(t *Thread, start *state) bool {
	a, footprint := &m.attempt, m.footprint
	m.Mark()
	written := m.Heap.Logged
	var err error
	a.failing = true
	m.unwatched(func() { err = m.Guarded(func() { m.turn(t, 0) }) })
	same := err == nil && m.status == Running && m.state == *start && m.Heap.Logged == written && a.count == 4
	if same {
		a.after = m.appendAnonymous(a.after[:0], t.stack)
	}
	m.Rewind()
	m.Drop()
	a.failing, m.footprint = false, footprint
	return same && slices.Equal(a.before, a.after)
}

func (m *Machine) appendAnonymous(refs []Ref, chunk uint32) []Ref {
	for ; m.flagsOf(chunk)&holdsAnonymous != 0; chunk = m.chunkBelow(chunk) {
		m.eachSavedFrame(chunk, func(_ *site, saved []uint64) {
			for _, ref := range saved {
				refs = append(refs, Ref(ref))
			}
		})
	}
	return refs
}
