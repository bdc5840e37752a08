package code

// kind is the type of an operand stack slot. A long or double lies in the lower of its two slots.
type kind uint8

const (
	primitive kind = iota
	reference
	upperHalf
)

// operand says where the value of a stack slot is. Loads and constants stay where they are
// until something needs them in the slot's own register.
type operand struct {
	kind     kind
	constant bool
	reg      uint16
	bits     uint64
}

// valueType is the first letter of a descriptor.
type valueType = byte

func isWide(t valueType) bool { return t == 'J' || t == 'D' }

func kindOf(t valueType) kind {
	if t == 'L' || t == '[' {
		return reference
	}
	return primitive
}

// pick chooses between an operation on primitives and the one after it, on references.
func pick(op Op, k kind) Op {
	if k == reference {
		return op + 1
	}
	return op
}

func (t *Translator) slot(depth int) uint16 { return t.body.Caught + uint16(depth) }

func (t *Translator) push(of valueType, value operand) {
	value.kind = kindOf(of)
	t.stack = append(t.stack, value)
	if isWide(of) {
		t.stack = append(t.stack, operand{kind: upperHalf})
	}
}

func (t *Translator) pushConstant(of valueType, bits uint64) {
	t.push(of, operand{constant: true, bits: bits})
}

// define emits an instruction whose result goes on the stack.
func (t *Translator) define(of valueType, instr Instr) {
	instr.A = t.slot(len(t.stack))
	t.push(of, operand{reg: instr.A})
	t.emit(instr)
}

func (t *Translator) topIndex() int {
	top := len(t.stack) - 1
	if t.stack[top].kind == upperHalf {
		top--
	}
	return top
}

func (t *Translator) peek() operand { return t.stack[t.topIndex()] }

func (t *Translator) pop() operand {
	top := t.topIndex()
	value := t.stack[top]
	t.stack = t.stack[:top]
	return value
}

// popRegister pops a value and returns a register that holds it.
func (t *Translator) popRegister() uint16 {
	if top := t.topIndex(); t.stack[top].constant {
		t.settle(top)
	}
	return t.pop().reg
}

func (t *Translator) copyTo(reg uint16, value operand) {
	switch {
	case value.kind == upperHalf:
	case value.constant:
		t.emit(Instr{Op: pick(Const, value.kind), A: reg, K: value.bits})
	case value.reg != reg:
		t.emit(Instr{Op: pick(Move, value.kind), A: reg, B: value.reg})
	}
}

// settle puts a slot's value in its own register.
func (t *Translator) settle(depth int) {
	t.copyTo(t.slot(depth), t.stack[depth])
	t.stack[depth] = operand{kind: t.stack[depth].kind, reg: t.slot(depth)}
}

func (t *Translator) settleFrom(depth int) {
	for ; depth < len(t.stack); depth++ {
		t.settle(depth)
	}
}

func (t *Translator) flush() { t.settleFrom(0) }

// detach settles the slots that still stand for a local which is about to change.
func (t *Translator) detach(local uint16) {
	for depth, value := range t.stack {
		if !value.constant && value.kind != upperHalf && value.reg == local {
			t.settle(depth)
		}
	}
}

// producer is the instruction just emitted, if it alone defines a value that was popped last.
func (t *Translator) producer(value operand) *Instr {
	if len(t.instrs) == t.joined || value.constant || value.reg != t.slot(len(t.stack)) {
		return nil
	}
	last := &t.instrs[len(t.instrs)-1]
	if role := last.Op.roles()[0]; last.A != value.reg || role != 'd' && role != 'D' || last.Op == NewMultiArray {
		return nil
	}
	return last
}

func (t *Translator) store(local uint16) {
	value := t.pop()
	t.detach(local)
	if last := t.producer(value); last != nil {
		last.A = local
	} else {
		t.copyTo(local, value)
	}
}

// duplicate copies the top count slots to below the skip slots under them.
func (t *Translator) duplicate(count, skip int) {
	base := len(t.stack) - count - skip
	if skip == 0 {
		t.stack = append(t.stack, t.stack[base:]...)
		return
	}
	t.settleFrom(base)
	t.stack = append(t.stack, make([]operand, count)...)
	for depth := len(t.stack) - 1; depth >= base+count; depth-- {
		t.stack[depth] = t.stack[depth-count]
		t.settle(depth)
	}
	for i := range count {
		t.stack[base+i] = t.stack[base+count+skip+i]
		t.settle(base + i)
	}
}
