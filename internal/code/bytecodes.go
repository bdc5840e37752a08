package code

import (
	"encoding/binary"
	"math"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// typeOrder is the order in which most families of bytecodes take the types.
const typeOrder = "IJFDLIII"

var (
	arrayLoads  = [...]Op{Load32, Load64, Load32, Load64, LoadRef, LoadByte, LoadChar, LoadShort}
	arrayStores = [...]Op{Store32, Store64, Store32, Store64, StoreRef, Store8, Store16, Store16}
)

func (t *Translator) u16(at int) uint16 { return binary.BigEndian.Uint16(t.code.Bytecode[at:]) }
func (t *Translator) i32(at int) int32  { return int32(binary.BigEndian.Uint32(t.code.Bytecode[at:])) }

// instruction translates one bytecode, and reports whether control falls through it.
func (t *Translator) instruction(at int) bool {
	op := t.code.Bytecode[at]
	switch {
	case op <= cf.Ldc2W:
		t.constant(at)
	case op >= cf.Iaload && op <= cf.Saload:
		index, array := t.popRegister(), t.popRegister()
		t.define(typeOrder[op-cf.Iaload], Instr{Op: arrayLoads[op-cf.Iaload], B: array, C: index})
	case op >= cf.Iastore && op <= cf.Sastore:
		value, index, array := t.popRegister(), t.popRegister(), t.popRegister()
		t.emit(Instr{Op: arrayStores[op-cf.Iastore], A: value, B: array, C: index})
	case op < cf.Iastore, op == cf.Iinc, op == cf.Wide, op == cf.Ret:
		return t.local(at)
	case op <= cf.Swap:
		t.shuffle(op)
	case op <= cf.Dcmpg:
		t.arithmetic(op)
	case op <= cf.Return, op >= cf.Ifnull:
		return t.control(at)
	case op == cf.Athrow:
		t.emit(Instr{Op: Throw, B: t.popRegister()})
		return false
	case op <= cf.Putfield:
		t.field(op, t.u16(at+1))
	case op <= cf.Invokedynamic:
		t.invoke(op, t.u16(at+1))
	default:
		t.object(at)
	}
	return true
}

func (t *Translator) constant(at int) {
	switch op := t.code.Bytecode[at]; {
	case op == cf.Nop:
	case op == cf.AconstNull:
		t.pushConstant('L', 0)
	case op <= cf.Iconst5:
		t.pushConstant('I', uint64(uint32(int(op)-cf.Iconst0)))
	case op <= cf.Lconst1:
		t.pushConstant('J', uint64(op-cf.Lconst0))
	case op <= cf.Fconst2:
		t.pushConstant('F', uint64(math.Float32bits(float32(op-cf.Fconst0))))
	case op <= cf.Dconst1:
		t.pushConstant('D', math.Float64bits(float64(op-cf.Dconst0)))
	case op == cf.Bipush:
		t.pushConstant('I', uint64(uint32(int8(t.code.Bytecode[at+1]))))
	case op == cf.Sipush:
		t.pushConstant('I', uint64(uint32(int16(t.u16(at+1)))))
	case op == cf.Ldc:
		t.poolConstant(uint16(t.code.Bytecode[at+1]))
	default:
		t.poolConstant(t.u16(at + 1))
	}
}

func (t *Translator) poolConstant(index uint16) {
	switch t.pool.Tag(index) {
	case cf.TagInteger, cf.TagFloat:
		t.pushConstant('I', t.pool.Bits(index))
	case cf.TagLong, cf.TagDouble:
		t.pushConstant('J', t.pool.Bits(index))
	case cf.TagDynamic:
		_, _, descriptor := t.pool.Dynamic(index)
		t.define(descriptor[0], Instr{Op: pick(Ldc, kindOf(descriptor[0])), K: uint64(index)})
	default:
		t.define('L', Instr{Op: LdcRef, K: uint64(index)})
	}
}

func (t *Translator) local(at int) bool {
	op, slot, _ := cf.LocalOperand(t.code.Bytecode, at)
	local := uint16(slot)
	switch {
	case op == cf.Ret:
		t.leaveSubroutine(slot)
		return false
	case op == cf.Iinc:
		step := int32(int8(t.code.Bytecode[at+2]))
		if t.code.Bytecode[at] == cf.Wide {
			step = int32(int16(t.u16(at + 4)))
		}
		t.detach(local)
		t.emit(Instr{Op: IAddK, A: local, B: local, K: uint64(uint32(step))})
	case op <= cf.Aload:
		t.push(typeOrder[op-cf.Iload], operand{reg: local})
	default:
		t.store(local)
	}
	return true
}

func (t *Translator) shuffle(op byte) {
	switch {
	case op <= cf.Pop2:
		t.stack = t.stack[:len(t.stack)-1-int(op-cf.Pop)]
	case op == cf.Swap:
		t.duplicate(1, 1)
		t.stack = t.stack[:len(t.stack)-1]
	default:
		t.duplicate(1+int(op-cf.Dup)/3, int(op-cf.Dup)%3)
	}
}

func (t *Translator) field(op byte, index uint16) {
	of, k := t.pool.Ref(index).Descriptor[0], uint64(index)
	switch op {
	case cf.Getstatic:
		t.define(of, Instr{Op: pick(GetStatic, kindOf(of)), K: k})
	case cf.Putstatic:
		t.emit(Instr{Op: pick(PutStatic, kindOf(of)), A: t.popRegister(), K: k})
	case cf.Getfield:
		t.define(of, Instr{Op: pick(GetField, kindOf(of)), B: t.popRegister(), K: k})
	default:
		value, object := t.popRegister(), t.popRegister()
		t.emit(Instr{Op: pick(PutField, kindOf(of)), A: value, B: object, K: k})
	}
}

// signature is the descriptor of the call that an instruction makes, and whether it has a receiver.
func signature(pool *cf.Pool, instr Instr) (descriptor string, receiver bool) {
	if instr.Op == InvokeDynamic {
		_, _, descriptor = pool.Dynamic(uint16(instr.K))
		return descriptor, false
	}
	return pool.Ref(uint16(instr.K)).Descriptor, instr.Op != InvokeStatic
}

func resultType(descriptor string) valueType {
	return descriptor[strings.LastIndexByte(descriptor, ')')+1]
}

func (t *Translator) invoke(op byte, index uint16) {
	call := Instr{Op: [...]Op{InvokeVirtual, InvokeSpecial, InvokeStatic, InvokeInterface, InvokeDynamic}[op-cf.Invokevirtual], K: uint64(index)}
	descriptor, receiver := signature(t.pool, call)
	slots, _ := cf.MethodSlots(descriptor)
	if receiver {
		slots++
	}
	t.consume(slots, resultType(descriptor), call)
}

// consume emits an instruction that takes the top slots of the stack in their own registers.
func (t *Translator) consume(slots int, result valueType, instr Instr) {
	base := len(t.stack) - slots
	t.settleFrom(base)
	t.stack, instr.A = t.stack[:base], t.slot(base)
	if result == 'V' {
		t.emit(instr)
	} else {
		t.define(result, instr)
	}
}

func (t *Translator) object(at int) {
	switch t.code.Bytecode[at] {
	case cf.New:
		t.define('L', Instr{Op: New, K: uint64(t.u16(at + 1))})
	case cf.Newarray:
		t.define('L', Instr{Op: NewArray, B: t.popRegister(), K: uint64(t.code.Bytecode[at+1])})
	case cf.Anewarray:
		t.define('L', Instr{Op: NewRefArray, B: t.popRegister(), K: uint64(t.u16(at + 1))})
	case cf.Multianewarray:
		dimensions := t.code.Bytecode[at+3]
		t.consume(int(dimensions), 'L', Instr{Op: NewMultiArray, C: uint16(dimensions), K: uint64(t.u16(at + 1))})
	case cf.Arraylength:
		t.define('I', Instr{Op: Length, B: t.popRegister()})
	case cf.Checkcast:
		if value := t.peek(); !value.constant {
			t.emit(Instr{Op: CheckCast, B: value.reg, K: uint64(t.u16(at + 1))})
		}
	case cf.Instanceof:
		t.define('I', Instr{Op: InstanceOf, B: t.popRegister(), K: uint64(t.u16(at + 1))})
	case cf.Monitorenter:
		t.emit(Instr{Op: MonitorEnter, B: t.popRegister()})
	case cf.Monitorexit:
		t.emit(Instr{Op: MonitorExit, B: t.popRegister()})
	}
}
