package verify

import (
	"encoding/binary"
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// A crafted method could take gigabytes and hours to analyse, so the work on one is bounded,
// far above what compilers produce. The unit is a slot visited; keeping one costs more.
const (
	maxWork  = 1 << 28
	keepCost = 8
)

// frame is the state of a method before an instruction.
type frame struct {
	locals, stack []vtype
	// mustInitialise holds in a constructor until it has called another.
	mustInitialise bool
	subroutines    []subroutine
}

// method is the analysis of one method. After the first failure its operations are harmless and meaningless.
type method struct {
	*types
	member *classfile.Member
	code   *classfile.Code
	starts []bool // whether an instruction starts at each offset

	frame
	at int
	// edition changes whenever the locals may have; each handler remembers the last that it was shown.
	edition  int
	handlers []handler
	targets  []int
	work     int
	err      *Error
}

type handler struct {
	classfile.Handler
	caught  [1]vtype
	edition int
}

func (m *method) fail(format string, args ...any) {
	if m.err == nil {
		m.err = &Error{m.class.Name, m.member.Name, m.member.Descriptor, m.at, fmt.Sprintf(format, args...)}
	}
}

func (m *method) mismatch(want string, found vtype) {
	m.fail("expected %s, but found %s", want, m.show(found))
}

func (m *method) spend(work int) {
	if m.work += work; m.work > maxWork {
		m.fail("the method is too complex to verify")
	}
}

// index returns the pool index that follows the opcode at an offset.
func (m *method) index(at int) uint16 {
	if m.code.Bytecode[at] == classfile.Ldc {
		return uint16(m.code.Bytecode[at+1])
	}
	return binary.BigEndian.Uint16(m.code.Bytecode[at+1:])
}

func (m *method) classOperand(at int) vtype { return m.named(m.class.Pool.ClassName(m.index(at))) }

func (m *method) next(at int) int { return at + classfile.InstructionLength(m.code.Bytecode, at) }

func (m *method) jumpTargets() []int {
	m.targets = classfile.AppendTargets(m.targets[:0], m.code.Bytecode, m.at)
	return m.targets
}

func appendValue(slots []vtype, t vtype) []vtype {
	if t.isWide() {
		return append(slots, t, secondHalf)
	}
	return append(slots, t)
}

// parameters returns the locals that are set when the method starts.
func (m *method) parameters() []vtype {
	var locals []vtype
	if m.member.Name == "<init>" && m.this != m.object {
		locals = append(locals, uninitialisedThis)
	} else if m.member.Access&classfile.AccStatic == 0 {
		locals = append(locals, m.this)
	}
	for _, t := range m.signature(m.member.Descriptor).params {
		locals = appendValue(locals, t)
	}
	return locals
}

func (m *method) enter() {
	m.at, m.locals = 0, make([]vtype, m.code.MaxLocals)
	params := m.parameters()
	m.become(&frame{locals: params, mustInitialise: len(params) > 0 && params[0] == uninitialisedThis})
}

// become makes the current frame a copy of another, whose locals may stop short.
func (m *method) become(f *frame) {
	m.spend(len(m.locals)/keepCost + len(f.stack))
	clear(m.locals[copy(m.locals, f.locals):])
	m.stack = append(m.stack[:0], f.stack...)
	m.mustInitialise, m.subroutines = f.mustInitialise, cloneSubroutines(f.subroutines)
	m.edition++
}

// step executes the current instruction, and hands flow the frame for each handler that it can reach.
func (m *method) step(flow func(target int, f *frame)) {
	m.flowToHandlers(flow)
	m.execute()
	if m.code.Bytecode[m.at] == classfile.Invokespecial {
		m.flowToHandlers(flow) // a constructor that throws may or may not have initialised its object
	}
}

func (m *method) flowToHandlers(flow func(target int, f *frame)) {
	m.spend(len(m.handlers))
	stack := m.stack
	for i := range m.handlers {
		if h := &m.handlers[i]; h.Start <= m.at && m.at < h.End && h.edition != m.edition && m.err == nil {
			h.edition, m.stack = m.edition, h.caught[:]
			flow(h.Target, &m.frame)
		}
	}
	m.stack = stack
}

func (m *method) push(t vtype) {
	m.stack = appendValue(m.stack, t)
	m.checkDepth()
}

func (m *method) checkDepth() {
	if len(m.stack) > m.code.MaxStack {
		m.fail("the operand stack overflows")
	}
}

func (m *method) popSlot() vtype {
	if len(m.stack) == 0 {
		m.fail("the operand stack underflows")
		return top
	}
	t := m.stack[len(m.stack)-1]
	m.stack = m.stack[:len(m.stack)-1]
	return t
}

func (m *method) popValue() vtype {
	t := m.popSlot()
	if t == secondHalf {
		return m.popSlot()
	}
	return t
}

func (m *method) pop(want vtype) {
	if t := m.popValue(); !m.assignable(t, want) {
		m.mismatch(m.show(want), t)
	}
}

func (m *method) popAll(want []vtype) {
	for i := len(want) - 1; i >= 0; i-- {
		m.pop(want[i])
	}
}

// popReference pops an object, which need not be initialised.
func (m *method) popReference() {
	if t := m.popValue(); !t.isObject() && !t.isUninitialised() {
		m.mismatch("a reference", t)
	}
}

// setLocal may leave half of an overwritten long behind, since loads check both halves.
func (m *method) setLocal(slot int, t vtype) {
	if m.locals[slot] != t || len(m.subroutines) > 0 {
		m.edition++
	}
	m.locals[slot] = t
	m.spend(len(m.subroutines))
	for _, s := range m.subroutines {
		s.written.add(slot)
	}
}

// replace changes every occurrence of a type in the frame.
func (m *method) replace(old, replacement vtype) {
	m.spend(len(m.locals) + len(m.stack))
	for slot, t := range m.locals {
		if t == old {
			m.setLocal(slot, replacement)
		}
	}
	for i, t := range m.stack {
		if t == old {
			m.stack[i] = replacement
		}
	}
}
