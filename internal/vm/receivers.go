package vm

import "slices"

// EachCall visits the methods on the running thread's stack, innermost first, for as long as visit returns true.
// The receiver is null for a static method, and for one that has no further use for it.
func (m *Machine) EachCall(visit func(method *Method, receiver func() Ref) bool) {
	var method *Method
	var record uint64
	var read func(uint16) uint64
	receiver := func() Ref {
		if method.IsStatic() || !slices.Contains(m.sites[m.siteOf(record)].refs, 0) {
			return 0
		}
		return Ref(read(0))
	}
	m.eachFrame(func(r uint64, registers func(uint16) uint64) bool {
		method, _ = m.place(r)
		record, read = r, registers
		return method == nil || visit(method, receiver)
	})
}
