package classfile

import "encoding/binary"

func u16(b []byte, at int) uint16 { return binary.BigEndian.Uint16(b[at:]) }
func u32(b []byte, at int) uint32 { return binary.BigEndian.Uint32(b[at:]) }
func s32(b []byte, at int) int    { return int(int32(u32(b, at))) }

// InstructionLength returns the length of the instruction at an offset, or 0 if it is
// malformed or runs past the end. The other functions that take an offset require that it is not 0.
func InstructionLength(code []byte, at int) int {
	if at < 0 || at >= len(code) {
		return 0
	}
	length := int64(shapes[code[at]].length)
	switch op := code[at]; op {
	case Wide:
		if at+1 == len(code) {
			return 0
		}
		switch op := code[at+1]; {
		case op == Iinc:
			length = 6
		case op >= Iload && op <= Aload, op >= Istore && op <= Astore, op == Ret:
			length = 4
		}
	case Tableswitch:
		table := switchTable(at)
		if table+12 > len(code) || s32(code, table+4) > s32(code, table+8) {
			return 0
		}
		cases := int64(s32(code, table+8)) - int64(s32(code, table+4)) + 1
		length = int64(table-at) + 12 + 4*cases
	case Lookupswitch:
		table := switchTable(at)
		if table+8 > len(code) || s32(code, table+4) < 0 {
			return 0
		}
		length = int64(table-at) + 8 + 8*int64(s32(code, table+4))
	}
	if length > int64(len(code)-at) {
		return 0
	}
	return int(length)
}

// switchTable skips the padding after a switch's opcode.
func switchTable(at int) int { return (at + 4) &^ 3 }

// AppendTargets appends the offsets to which the instruction may jump; a switch's default comes first.
func AppendTargets(targets []int, code []byte, at int) []int {
	switch op := code[at]; {
	case op >= Ifeq && op <= Jsr, op == Ifnull, op == Ifnonnull:
		return append(targets, at+int(int16(u16(code, at+1))))
	case op == GotoW, op == JsrW:
		return append(targets, at+s32(code, at+1))
	case op == Tableswitch, op == Lookupswitch:
		table, end, step := switchTable(at), at+InstructionLength(code, at), 4
		if op == Lookupswitch {
			step = 8
		}
		targets = append(targets, at+s32(code, table))
		for row := table + 12; row < end; row += step {
			targets = append(targets, at+s32(code, row))
		}
	}
	return targets
}

// FallsThrough reports whether control can pass straight from the instruction to the next.
// That is not so for jsr, whose successor is reached by a ret.
func FallsThrough(code []byte, at int) bool {
	switch op := code[at]; op {
	case Athrow, GotoW, JsrW:
		return false
	case Wide:
		return code[at+1] != Ret
	default:
		return op < Goto || op > Return
	}
}

// LocalOperand decodes an instruction that names a local variable, whichever of the short, plain
// and wide forms it has. The opcode is that of the plain form: Iload for iload_2.
func LocalOperand(code []byte, at int) (opcode byte, slot int, ok bool) {
	switch op := code[at]; {
	case op >= Iload0 && op <= Aload3:
		return Iload + (op-Iload0)/4, int(op-Iload0) % 4, true
	case op >= Istore0 && op <= Astore3:
		return Istore + (op-Istore0)/4, int(op-Istore0) % 4, true
	case op >= Iload && op <= Aload, op >= Istore && op <= Astore, op == Iinc, op == Ret:
		return op, int(code[at+1]), true
	case op == Wide:
		return code[at+1], int(u16(code, at+2)), true
	}
	return 0, 0, false
}

// StackEffect returns the number of operand stack slots that the instruction pops, and then pushes.
func StackEffect(pool *Pool, code []byte, at int) (pops, pushes int) {
	op := code[at]
	switch op {
	case Getstatic:
		return 0, Slots(pool.Ref(u16(code, at+1)).Descriptor)
	case Putstatic:
		return Slots(pool.Ref(u16(code, at+1)).Descriptor), 0
	case Getfield:
		return 1, Slots(pool.Ref(u16(code, at+1)).Descriptor)
	case Putfield:
		return 1 + Slots(pool.Ref(u16(code, at+1)).Descriptor), 0
	case Invokevirtual, Invokespecial, Invokeinterface:
		pops, pushes = MethodSlots(pool.Ref(u16(code, at+1)).Descriptor)
		return pops + 1, pushes
	case Invokestatic:
		return MethodSlots(pool.Ref(u16(code, at+1)).Descriptor)
	case Invokedynamic:
		_, _, descriptor := pool.Dynamic(u16(code, at+1))
		return MethodSlots(descriptor)
	case Multianewarray:
		return int(code[at+3]), 1
	case Wide:
		op = code[at+1]
	}
	return int(shapes[op].pops), int(shapes[op].pushes)
}
