package vm

var resumption = &Guard{Ways: func(_ *Machine, t *Thread) int { return int(Bool(!t.suspended)) }, Doing: "is suspended"}

// Suspend keeps a live thread from taking any step, or lets it go on. It returns false if the
// running thread has stopped. One that suspends itself must then call AwaitResume.
func (m *Machine) Suspend(thread Ref, suspended bool) bool {
	if m.TouchAlive(thread); suspended && m.IsAlive(thread) {
		m.Observe(ThreadStates | LockQueues)
		m.Assume("A thread was suspended only where threads switch, and so never inside an initialiser or a single step of the JDK's.")
	}
	if m.exposeIf(true); !m.Step() {
		return false
	}
	switch t := m.ThreadOf(thread); t {
	case nil:
	case m.self:
		t.suspended = suspended
	default:
		m.edit(t)
		t.suspended = suspended
		m.seal(t)
	}
	return true
}

// AwaitResume is the step by which a thread that has suspended itself goes on.
func (m *Machine) AwaitResume() {
	m.exposeIf(true)
	m.Await(Wait{Guard: resumption})
}
