package verify

import (
	"encoding/binary"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const maxDimensions = 255

// checkStructure checks what does not depend on types, in unreachable code as well.
func (m *method) checkStructure() {
	code := m.code.Bytecode
	m.starts = make([]bool, len(code))
	for m.at < len(code) {
		length := cf.InstructionLength(code, m.at)
		if length == 0 {
			m.fail("the instruction with opcode %d is unknown, malformed or cut short", code[m.at])
			return
		}
		m.starts[m.at] = true
		m.at += length
	}
	for m.at = 0; m.at < len(code) && m.err == nil; m.at = m.next(m.at) {
		for _, target := range m.jumpTargets() {
			if !m.isInstruction(target) {
				m.fail("a jump leads to offset %d, where no instruction starts", target)
			}
		}
		if _, slot, ok := cf.LocalOperand(code, m.at); ok {
			if pops, pushes := cf.StackEffect(&m.class.Pool, code, m.at); slot+max(pops, pushes, 1) > m.code.MaxLocals {
				m.fail("local variable %d is outside the frame", slot)
			}
		} else if !m.validOperands() {
			m.fail("the instruction with opcode %d has an invalid operand", code[m.at])
		}
	}
	m.checkHandlers()
}

func (m *method) isInstruction(at int) bool { return at >= 0 && at < len(m.starts) && m.starts[at] }

func (m *method) checkHandlers() {
	m.handlers = make([]handler, len(m.code.Handlers))
	for i, h := range m.code.Handlers {
		caught := m.throwable
		if h.CatchType != 0 {
			caught = m.named(m.class.Pool.ClassName(h.CatchType))
		}
		m.at, m.handlers[i] = h.Target, handler{Handler: h, caught: [1]vtype{caught}}
		switch {
		case !m.starts[h.Start] || !m.starts[h.Target] || h.End < len(m.starts) && !m.starts[h.End]:
			m.fail("an exception handler's offsets are not those of instructions")
		case !m.assignable(caught, m.throwable):
			m.fail("the handler catches %s, which is not a Throwable", m.show(caught))
		}
	}
}

func (m *method) validOperands() bool {
	pool, code := &m.class.Pool, m.code.Bytecode[m.at:]
	switch op := code[0]; op {
	case cf.Ldc, cf.LdcW, cf.Ldc2W:
		t := m.constantType(m.index(m.at))
		return t != top && t.isWide() == (op == cf.Ldc2W)
	case cf.Getstatic, cf.Putstatic, cf.Getfield, cf.Putfield:
		return pool.Tag(m.index(m.at)) == cf.TagField && dimensions(pool.Ref(m.index(m.at)).Class) == 0
	case cf.Invokevirtual, cf.Invokespecial, cf.Invokestatic, cf.Invokeinterface:
		return m.validCall(code)
	case cf.Invokedynamic:
		_, name, _ := pool.Dynamic(m.index(m.at))
		return pool.Tag(m.index(m.at)) == cf.TagInvokeDynamic && name[0] != '<' && code[3] == 0 && code[4] == 0
	case cf.New, cf.Anewarray, cf.Multianewarray, cf.Checkcast, cf.Instanceof:
		return validClassOperand(code, pool.ClassName(m.index(m.at)))
	case cf.Newarray:
		return primitiveArrays[code[1]] != ""
	case cf.Lookupswitch:
		return ascendingKeys(m.code.Bytecode[(m.at+4)&^3+8 : m.next(m.at)])
	}
	return true
}

func validClassOperand(code []byte, name string) bool {
	switch depth := dimensions(name); code[0] {
	case cf.New:
		return name != "" && depth == 0
	case cf.Anewarray:
		return name != "" && depth < maxDimensions
	case cf.Multianewarray:
		return code[3] > 0 && int(code[3]) <= depth
	}
	return name != ""
}

func (m *method) validCall(code []byte) bool {
	const defaultMethodVersion = 52
	op, tag, ref := code[0], m.class.Pool.Tag(m.index(m.at)), m.class.Pool.Ref(m.index(m.at))
	if strings.HasPrefix(ref.Name, "<") {
		return op == cf.Invokespecial && tag == cf.TagMethod && ref.Name == "<init>"
	}
	switch op {
	case cf.Invokevirtual:
		return tag == cf.TagMethod
	case cf.Invokeinterface:
		slots, _ := cf.MethodSlots(ref.Descriptor)
		return tag == cf.TagInterfaceMethod && int(code[3]) == slots+1 && code[4] == 0
	}
	return tag == cf.TagMethod || tag == cf.TagInterfaceMethod && m.class.Major >= defaultMethodVersion
}

// ascendingKeys checks the rows of a lookupswitch, each a key and an offset.
func ascendingKeys(rows []byte) bool {
	for ; len(rows) > 8; rows = rows[8:] {
		if int32(binary.BigEndian.Uint32(rows)) >= int32(binary.BigEndian.Uint32(rows[8:])) {
			return false
		}
	}
	return true
}

// constantType returns the type that ldc gives a constant, or top if it cannot be loaded.
func (m *method) constantType(index uint16) vtype {
	switch m.class.Pool.Tag(index) {
	case cf.TagInteger:
		return integer
	case cf.TagFloat:
		return float
	case cf.TagLong:
		return long
	case cf.TagDouble:
		return double
	case cf.TagString:
		return m.named("java/lang/String")
	case cf.TagClass:
		return m.named("java/lang/Class")
	case cf.TagMethodType:
		return m.named("java/lang/invoke/MethodType")
	case cf.TagMethodHandle:
		return m.named("java/lang/invoke/MethodHandle")
	case cf.TagDynamic:
		_, _, descriptor := m.class.Pool.Dynamic(index)
		return m.described(descriptor)
	}
	return top
}
