package ext

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Registers have no types, so these work them out from the bytecode.

func typeOf(letter byte) string {
	return [...]string{"I", "J", "F", "D", "B", "C", "S"}[strings.IndexByte("ilfdbcs", letter)]
}

func computes(in *vm.Instruction) bool { return in.Op >= code.IAdd && in.Op <= code.I2S }

// accessedType is that of the field or element that the instruction uses, or "".
func (e *Event) accessedType() string {
	if in := e.in; in.Field != nil {
		return in.Field.Descriptor
	} else if in.Op >= code.LoadByte && in.Op <= code.StoreRef && in.Operands[1] != 0 {
		return e.s.m.ClassOf(vm.Ref(in.Operands[1])).Element.Descriptor()
	}
	return ""
}

// resultType is that of the value that the instruction defines, or "" if that cannot be told.
func (e *Event) resultType() string {
	switch op := e.Op(); {
	case e.accessedType() != "":
		return e.accessedType()
	case e.in.Op == code.InstanceOf:
		return "Z"
	case e.in.Op == code.Length, strings.Contains(op, "cmp"):
		return "I"
	case e.in.Op == code.New:
		return "L" + e.method.File.Pool.ClassName(uint16(e.in.K)) + ";"
	case !computes(e.in):
		return ""
	case op[1] == '2':
		return typeOf(op[2])
	default:
		return typeOf(op[0])
	}
}

func (e *Event) operands() []Value {
	in, op := e.in, e.Op()
	switch {
	case in.Op >= code.InvokeStatic && in.Op <= code.InvokeInterface:
		params, _ := cf.SplitDescriptor(e.method.File.Pool.Ref(uint16(in.K)).Descriptor)
		return e.registers(in.A+uint16(vm.Bool(in.Op != code.InvokeStatic)), params)
	case e.accessedType() != "" && !in.Defines():
		return []Value{e.register(in.A, e.accessedType())}
	case in.Tests():
		return e.compared()
	case !computes(in):
		return nil
	}
	left, right := typeOf(op[0]), typeOf(op[0])
	if strings.Contains(op, "sh") {
		right = "I"
	}
	switch constant := in.K; {
	case op[1] == '2' || strings.HasSuffix(op, "neg"):
		return []Value{e.register(in.B, left)}
	case in.Op <= code.DCmp:
		return []Value{e.register(in.B, left), e.register(in.C, right)}
	case strings.HasSuffix(op, "sub"):
		return []Value{e.register(in.B, left), {e: e, descriptor: right, bits: -constant}}
	default:
		return []Value{e.register(in.B, left), {e: e, descriptor: right, bits: constant}}
	}
}

func (e *Event) compared() []Value {
	switch in := e.in; {
	case in.Op == code.IfSame || in.Op == code.IfNotSame:
		return []Value{e.reference(vm.Ref(in.Operands[1])), e.reference(vm.Ref(in.Operands[2]))}
	case in.Op == code.IfNull || in.Op == code.IfNotNull:
		return []Value{e.reference(vm.Ref(in.Operands[1]))}
	case in.Op == code.Switch:
		return []Value{e.register(in.B, "I")}
	case in.Op >= code.IfEqK:
		return []Value{e.register(in.B, "I"), {e: e, descriptor: "I", bits: in.K >> 32}}
	case e.Op() == "lcmp" || in.Op == code.IfLongLt || in.Op == code.IfLongGe || !strings.HasPrefix(e.Op(), "if_"):
		return []Value{e.register(in.B, "J"), e.register(in.C, "J")}
	default:
		return []Value{e.register(in.B, "I"), e.register(in.C, "I")}
	}
}
