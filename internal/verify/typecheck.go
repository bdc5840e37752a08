package verify

import "github.com/sojourner-mc/sojourner/internal/classfile"

// typeCheck verifies a method in one pass, against the frames that it declares.
func (m *method) typeCheck() {
	declared := m.readStackMap()
	flow := func(target int, f *frame) { m.conform(f, declared[target], target) }
	code, reached := m.code.Bytecode, true
	for at := 0; at < len(code) && m.err == nil; at = m.next(at) {
		m.at = at
		if f := declared[at]; f != nil {
			if reached {
				m.conform(&m.frame, f, at)
			}
			m.become(f)
		} else if !reached {
			m.fail("the stack map has no frame for the instruction after a jump")
		}
		if m.isCall(at) || m.isReturn(at) {
			m.fail("jsr and ret are not allowed in class files of this version")
		}
		m.step(flow)
		for _, target := range m.jumpTargets() {
			flow(target, &m.frame)
		}
		reached = classfile.FallsThrough(code, at)
	}
	if reached {
		m.fail("control falls off the end of the code")
	}
}

// conform checks that control may bring a frame to the one declared for an offset.
func (m *method) conform(f, declared *frame, offset int) {
	switch {
	case m.err != nil:
	case declared == nil:
		m.fail("the stack map has no frame for offset %d", offset)
	case len(f.stack) != len(declared.stack):
		m.fail("the stack has %d slots, but the frame for offset %d has %d", len(f.stack), offset, len(declared.stack))
	case f.mustInitialise && !declared.mustInitialise:
		m.fail("the frame for offset %d forgets that this is uninitialised", offset)
	default:
		m.conformSlots("local variable", f.locals, declared.locals, offset)
		m.conformSlots("stack slot", f.stack, declared.stack, offset)
	}
}

func (m *method) conformSlots(what string, slots, declared []vtype, offset int) {
	m.spend(len(declared))
	for i, want := range declared {
		if slots[i] != want && !m.assignable(slots[i], want) {
			m.fail("%s %d holds %s, but the frame for offset %d has %s", what, i, m.show(slots[i]), offset, m.show(want))
			return
		}
	}
}
