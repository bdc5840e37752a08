package code

import (
	"math"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// binaries holds the operations from iadd to drem.
var binaries = [...]Op{IAdd, LAdd, FAdd, DAdd, ISub, LSub, FSub, DSub, IMul, LMul, FMul, DMul, IDiv, LDiv, FDiv, DDiv, IRem, LRem, FRem, DRem}

// bitwise holds the operations from ishl to lxor.
var bitwise = [...]Op{IShl, LShl, IShr, LShr, IUshr, LUshr, And, And, Or, Or, Xor, Xor}

// unaries holds the operations from ineg to dneg, and conversions those from i2l to i2s.
var (
	unaries     = [...]Instr{{Op: IMulK, K: math.MaxUint32}, {Op: LMulK, K: math.MaxUint64}, {Op: XorK, K: 1 << 31}, {Op: XorK, K: 1 << 63}}
	conversions = [...]Instr{
		{Op: I2L}, {Op: I2F}, {Op: I2D}, {Op: AndK, K: math.MaxUint32}, {Op: L2F}, {Op: L2D}, {Op: F2I, K: math.MaxUint32}, {Op: F2L, K: math.MaxUint64}, {Op: F2D},
		{Op: D2I, K: math.MaxUint32}, {Op: D2L, K: math.MaxUint64}, {Op: D2F}, {Op: I2B}, {Op: AndK, K: math.MaxUint16}, {Op: I2S},
	}
)

const conversionResults = "JFDIFDIJDIJFIII"

var withConstant = [FirstLinked]Op{
	IAdd: IAddK, ISub: IAddK, IMul: IMulK, IDiv: IDivK, IRem: IRemK, IShl: IShlK, IShr: IShrK, IUshr: IUshrK,
	And: AndK, Or: OrK, Xor: XorK, LAdd: LAddK, LSub: LAddK, LMul: LMulK, LShl: LShlK, LShr: LShrK, LUshr: LUshrK,
}

func (t *Translator) arithmetic(op byte) {
	switch {
	case op < cf.Ineg:
		t.binary(typeOrder[(op-cf.Iadd)%4], Instr{Op: binaries[op-cf.Iadd]})
	case op < cf.Ishl:
		t.unary(typeOrder[op-cf.Ineg], unaries[op-cf.Ineg])
	case op < cf.Iinc:
		t.binary(typeOrder[(op-cf.Ishl)%2], Instr{Op: bitwise[op-cf.Ishl]})
	case op < cf.Lcmp:
		t.unary(conversionResults[op-cf.I2l], conversions[op-cf.I2l])
	case op == cf.Lcmp:
		t.binary('I', Instr{Op: LCmp})
	default:
		unordered := [...]uint64{math.MaxUint32, 1}[(op-cf.Fcmpl)%2]
		t.binary('I', Instr{Op: FCmp + Op(op-cf.Fcmpl)/2, K: unordered})
	}
}

func (t *Translator) unary(result valueType, instr Instr) {
	instr.B = t.popRegister()
	t.define(result, instr)
}

func (t *Translator) binary(result valueType, instr Instr) {
	op, right := instr.Op, t.peek()
	divides := op == IDiv || op == IRem
	if right.constant && withConstant[op] != 0 && (!divides || int32(right.bits) > 0) {
		t.pop()
		if op == ISub || op == LSub {
			right.bits = -right.bits
		}
		t.unary(result, Instr{Op: withConstant[op], K: right.bits})
		return
	}
	commutes := op == IAdd || op == IMul || op == LAdd || op == LMul || op >= And && op <= Xor
	instr.C = t.popRegister()
	if left := t.peek(); left.constant && commutes {
		t.pop()
		t.define(result, Instr{Op: withConstant[op], B: instr.C, K: left.bits})
		return
	}
	t.unary(result, instr)
}
