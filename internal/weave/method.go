package weave

import (
	"encoding/binary"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Method collects the advice for one method. That of an earlier weaver encloses that of a later one.
// In a synchronized method all of it runs with the monitor held.
type Method struct {
	*cf.Member
	Class *Class
	// Code is as the class file has it.
	Code *cf.Code

	layers       []layer
	instructions []*Instruction
	locals       int
	advised      bool
}

// layer is one weaver's advice on the method as a whole.
type layer struct {
	entry   []func(*cf.Asm)
	returns []func(a *cf.Asm, result, offset int)
	throws  []func(a *cf.Asm, throwable int)
}

// Local reserves a fresh variable of a type, and returns its slot.
func (m *Method) Local(descriptor string) int {
	slot := m.locals
	m.locals += cf.Slots(descriptor)
	return slot
}

func (m *Method) layer() *layer {
	m.advised = true
	return &m.layers[len(m.layers)-1]
}

// OnEntry adds code that runs first, which in a constructor is before the superclass's.
// The method's own handlers do not cover it.
func (m *Method) OnEntry(emit func(*cf.Asm)) {
	l := m.layer()
	l.entry = append(l.entry, emit)
}

// OnReturn adds code to each return instruction, whose offset it is told. Any result is in a fresh variable.
// The method's own handlers do not cover it.
func (m *Method) OnReturn(emit func(a *cf.Asm, result, offset int)) {
	l := m.layer()
	l.returns = append(l.returns, emit)
}

// OnThrow adds code that runs as a throwable, which is in a fresh variable, leaves the method.
// It does not run for one from the same weaver's OnEntry or OnReturn.
func (m *Method) OnThrow(emit func(a *cf.Asm, throwable int)) {
	l := m.layer()
	l.throws = append(l.throws, emit)
}

// Instruction is one of the class file's. Code that is added to it has its line and its handlers.
type Instruction struct {
	Offset int
	Opcode byte

	method        *Method
	before, after []func(*cf.Asm)
	instead       []func(a *cf.Asm, proceed func())
}

// Instructions lists the method's instructions in order.
func (m *Method) Instructions() []*Instruction {
	if m.instructions == nil {
		for at, bytecode := 0, m.Code.Bytecode; at < len(bytecode); at += cf.InstructionLength(bytecode, at) {
			m.instructions = append(m.instructions, &Instruction{Offset: at, Opcode: bytecode[at], method: m})
		}
	}
	return m.instructions
}

// Ref is the field or method that the instruction names, if any.
func (in *Instruction) Ref() cf.Ref {
	if in.Opcode < cf.Getstatic || in.Opcode > cf.Invokeinterface {
		return cf.Ref{}
	}
	return in.method.Class.Pool.Ref(binary.BigEndian.Uint16(in.method.Code.Bytecode[in.Offset+1:]))
}

// Returns reports whether the instruction is a return.
func (in *Instruction) Returns() bool { return in.Opcode >= cf.Ireturn && in.Opcode <= cf.Return }

// Before adds code that runs however the instruction is reached, with its operands on the stack.
func (in *Instruction) Before(emit func(*cf.Asm)) {
	in.before, in.method.advised = append(in.before, emit), true
}

// After adds code that runs when the instruction passes on to the next, with its result on the stack.
func (in *Instruction) After(emit func(*cf.Asm)) {
	in.after, in.method.advised = append(in.after, emit), true
}

// Instead replaces the instruction by code with the same effect on the stack. Proceed emits the instruction itself.
func (in *Instruction) Instead(emit func(a *cf.Asm, proceed func())) {
	in.instead, in.method.advised = append(in.instead, emit), true
}
