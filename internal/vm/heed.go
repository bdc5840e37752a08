package vm

// A claim about whole executions heeds a few writes and calls. Each is a step that every other
// thread may observe, so that the search tries them in every order; the rest of the program runs as ever.

// HeedField has wrote called after each write of a static field. No code may have used the field yet.
func (m *Machine) HeedField(field *Field, wrote func()) {
	if earlier := field.heeded; earlier != nil {
		field.heeded = func() { earlier(); wrote() }
	} else {
		field.heeded, field.read = wrote, true
	}
}

// HeedCalls puts a hook before the program's methods that pick gives one for. The hook is run as a
// native is, and reports whether the call may go on.
func (m *Machine) HeedCalls(pick func(*Method) func() bool) { m.heeders = append(m.heeders, pick) }

// TouchHeeded completes the declaration of an access to a field, which may be nil.
func (m *Machine) TouchHeeded(field *Field, write bool) {
	m.exposeIf(write && field != nil && field.heeded != nil)
}

// heedsOf gives the native that runs a method's hooks, or nil. They make one step, which threads may switch before.
func (m *Machine) heedsOf(method *Method) Native {
	var hooks []func() bool
	for _, pick := range m.heeders {
		if hook := pick(method); hook != nil {
			hooks = append(hooks, hook)
		}
	}
	if hooks == nil {
		return nil
	}
	return func(c *Call) {
		if !c.Pause() {
			return
		}
		for _, hook := range hooks {
			if !hook() {
				return
			}
		}
		c.Proceed()
	}
}

// YieldIfAlone is Yield, for a thread that would not stop before its next visible step.
func (m *Machine) YieldIfAlone() {
	if m.self != nil && m.unswitchable() {
		m.Yield()
	}
}
