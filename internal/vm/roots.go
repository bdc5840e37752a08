package vm

// EachThreadRoot visits the references that live threads hold, some of them null.
func (m *Machine) EachThreadRoot(visit func(Ref)) {
	self := m.self
	spans, target := self.spans, self.wait.Target
	self.spans, self.wait.Target = [2]span{}, 0 // left over from the running thread's last stop
	m.eachRoot(visit)
	self.spans, self.wait.Target = spans, target
}

// TouchEverything declares that the coming step depends on more than can be listed, so that any thread may go first.
func (m *Machine) TouchEverything() { m.exposeIf(true) }
