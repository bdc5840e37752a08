package classfile

import (
	"errors"
	"slices"
)

// The ways in which code can outgrow the format.
var (
	ErrTooLarge = errors.New("classfile: the class being built outgrows the format")
	errFarJump  = errors.New("classfile: a jump is too long")
)

// Rewrite assembles new code for a method, and may call body twice to do so. It returns the method,
// and a copy of the class whose pool has the new constants after its own. Its error is ErrTooLarge.
func (c *Class) Rewrite(m *Member, body func(*Asm)) (class *Class, method *Member, err error) {
	if class, method, err = c.rewrite(m, body, false); errors.Is(err, errFarJump) {
		return c.rewrite(m, body, true)
	}
	return class, method, err
}

func (c *Class) rewrite(m *Member, body func(*Asm), far bool) (_ *Class, _ *Member, err error) {
	defer func() {
		if value := recover(); value != nil {
			if err, _ = value.(error); !errors.Is(err, ErrTooLarge) && !errors.Is(err, errFarJump) {
				panic(value)
			}
		}
	}()
	b := &Builder{pool: Pool{slices.Clip(c.Pool.data), slices.Clip(c.Pool.bodies)}, indexes: map[string]uint16{}}
	a := b.Method(m.Access, m.Name, m.Descriptor)
	a.far = far
	body(a)
	narrow(len(a.code))
	class, method := *c, *m
	method.Attributes = appendSized(appendU16(nil, 1, b.utf8("Code")), a.codeAttribute())
	class.Pool = b.pool
	return &class, &method, nil
}

// Len is the offset of the next instruction.
func (a *Asm) Len() int { return len(a.code) }

// Copy appends an instruction of the code that is being rewritten. Its branches go to the labels of their old targets.
func (a *Asm) Copy(code []byte, at int, labelOf func(offset int) Label) *Asm {
	targets := AppendTargets(nil, code, at)
	switch op := code[at]; {
	case len(targets) == 0:
		return a.Op(code[at : at+InstructionLength(code, at)]...)
	case op == GotoW, op == JsrW:
		return a.Jump(op-GotoW+Goto, labelOf(targets[0]))
	case op != Tableswitch && op != Lookupswitch:
		return a.Jump(op, labelOf(targets[0]))
	}
	from, old := len(a.code), switchTable(at)
	table := switchTable(from)
	a.Op(code[at]).Op(make([]byte, table-from-1)...).Op(code[old : at+InstructionLength(code, at)]...)
	a.jumps = append(a.jumps, jump{from, table, labelOf(targets[0]), true})
	step := 4
	if code[at] == Lookupswitch {
		step = 8
	}
	for i, target := range targets[1:] {
		a.jumps = append(a.jumps, jump{from, table + 12 + i*step, labelOf(target), true})
	}
	return a
}

// CopyHandler is Catch for the class that a handler of the old code catches.
func (a *Asm) CopyHandler(start, end, target Label, old Handler) *Asm {
	a.catches = append(a.catches, catch{start, end, target, old.CatchType})
	return a
}

// jumpFar appends a branch that reaches anywhere.
func (a *Asm) jumpFar(opcode byte, target Label) *Asm {
	const overGoto = 8
	wide := byte(GotoW)
	switch opcode {
	case Goto:
	case Jsr:
		wide = JsrW
	case Ifnull, Ifnonnull:
		a.indexed(opcode^1, overGoto)
	default:
		a.indexed(Ifeq+((opcode-Ifeq)^1), overGoto)
	}
	a.jumps = append(a.jumps, jump{len(a.code), len(a.code) + 1, target, true})
	return a.Op(wide, 0, 0, 0, 0)
}
