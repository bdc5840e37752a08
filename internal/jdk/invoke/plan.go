package invoke

import (
	"math"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// plan is a LambdaForm without its references to the heap. A form's names are its parameters,
// and then the results of its steps.
type plan struct {
	// types has the letter of each name's type: one of LIJFD, or V for a step with no result.
	types string
	steps []step
	// result is the name to return, or negative for none.
	result int
}

// step calls a method or reads a field.
type step struct {
	opcode   byte
	member   cf.Ref
	operands []operand
}

func (s step) readsField() bool { return s.opcode == cf.Getfield || s.opcode == cf.Getstatic }

type source uint8

const (
	fromName source = iota
	fromNumber
	fromConstants
)

type operand struct {
	source source
	// letter is the type that the step wants.
	letter byte
	// value is the index of a name or a constant, or a number as a register holds it.
	value uint64
}

func (p plan) arity() int { return len(p.types) - len(p.steps) }

func (p plan) typeOf(name int) string {
	if name < 0 {
		return "V"
	}
	return erased(p.types[name])
}

func (p plan) descriptor() string {
	descriptor := "("
	for name := range p.arity() {
		descriptor += p.typeOf(name)
	}
	return descriptor + "[" + objectType + ")" + p.typeOf(p.result)
}

// layOut gives the local variable of each name, and of the array of constants.
func (p plan) layOut() (names []int, constants int) {
	next := 0
	for name := range len(p.types) {
		if name == p.arity() {
			constants, next = next, next+1
		}
		names, next = append(names, next), next+cf.Slots(p.typeOf(name))
	}
	return names, constants
}

func (p plan) assemble(a *cf.Asm) {
	slots, constants := p.layOut()
	for i, s := range p.steps {
		for _, o := range s.operands {
			switch o.source {
			case fromName:
				narrow(a.Load(p.typeOf(int(o.value)), slots[o.value]), o.letter)
			case fromNumber:
				pushNumber(a, o.letter, o.value)
			case fromConstants:
				a.Load(objectType, constants).Int(int32(o.value)).Op(cf.Aaload)
			}
		}
		if s.readsField() {
			a.Field(s.opcode, s.member.Class, s.member.Name, s.member.Descriptor)
		} else {
			a.InvokeRef(s.opcode, s.member)
		}
		if name := p.arity() + i; p.types[name] != 'V' {
			a.Store(p.typeOf(name), slots[name])
		}
	}
	if p.typeOf(p.result) != "V" {
		a.Load(p.typeOf(p.result), slots[p.result])
	}
	a.Return(p.typeOf(p.result))
}

// narrow converts an int, which is all that a form knows of the smaller types.
func narrow(a *cf.Asm, letter byte) {
	switch letter {
	case 'Z':
		a.Int(1).Op(cf.Iand)
	case 'B':
		a.Op(cf.I2b)
	case 'C':
		a.Op(cf.I2c)
	case 'S':
		a.Op(cf.I2s)
	}
}

func pushNumber(a *cf.Asm, letter byte, value uint64) {
	switch letter {
	case 'J':
		a.Long(int64(value))
	case 'F':
		a.Float(math.Float32frombits(uint32(value)))
	case 'D':
		a.Double(math.Float64frombits(value))
	default:
		a.Int(int32(value))
	}
}
