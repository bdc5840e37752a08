package symbolic

import (
	"math"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/smt"
)

type operation struct {
	op   smt.Op
	sort smt.Sort
}

// The bitwise operations have no sort: ints and longs share them.
var operations = map[code.Op]operation{
	code.IAdd: {smt.Add, smt.Int}, code.ISub: {smt.Sub, smt.Int}, code.IMul: {smt.Mul, smt.Int}, code.IDiv: {smt.Div, smt.Int}, code.IRem: {smt.Rem, smt.Int},
	code.IShl: {smt.Shl, smt.Int}, code.IShr: {smt.Shr, smt.Int}, code.IUshr: {smt.Ushr, smt.Int},
	code.LAdd: {smt.Add, smt.Long}, code.LSub: {smt.Sub, smt.Long}, code.LMul: {smt.Mul, smt.Long}, code.LDiv: {smt.Div, smt.Long}, code.LRem: {smt.Rem, smt.Long},
	code.LShl: {smt.Shl, smt.Long}, code.LShr: {smt.Shr, smt.Long}, code.LUshr: {smt.Ushr, smt.Long},
	code.FAdd: {smt.FAdd, smt.Float}, code.FSub: {smt.FSub, smt.Float}, code.FMul: {smt.FMul, smt.Float}, code.FDiv: {smt.FDiv, smt.Float}, code.FRem: {smt.FRem, smt.Float},
	code.DAdd: {smt.FAdd, smt.Double}, code.DSub: {smt.FSub, smt.Double}, code.DMul: {smt.FMul, smt.Double}, code.DDiv: {smt.FDiv, smt.Double}, code.DRem: {smt.FRem, smt.Double},
	code.And: {op: smt.BitAnd}, code.Or: {op: smt.BitOr}, code.Xor: {op: smt.BitXor},
}

var withoutConstant = map[code.Op]code.Op{
	code.IAddK: code.IAdd, code.IMulK: code.IMul, code.IDivK: code.IDiv, code.IRemK: code.IRem, code.IShlK: code.IShl, code.IShrK: code.IShr, code.IUshrK: code.IUshr,
	code.AndK: code.And, code.OrK: code.Or, code.XorK: code.Xor,
	code.LAddK: code.LAdd, code.LMulK: code.LMul, code.LShlK: code.LShl, code.LShrK: code.LShr, code.LUshrK: code.LUshr,
}

// conversions lists the sorts that each passes through.
var conversions = map[code.Op][]smt.Sort{
	code.I2L: {smt.Int, smt.Long}, code.I2F: {smt.Int, smt.Float}, code.I2D: {smt.Int, smt.Double}, code.L2F: {smt.Long, smt.Float}, code.L2D: {smt.Long, smt.Double},
	code.F2I: {smt.Float, smt.Int}, code.F2L: {smt.Float, smt.Long}, code.F2D: {smt.Float, smt.Double},
	code.D2I: {smt.Double, smt.Int}, code.D2L: {smt.Double, smt.Long}, code.D2F: {smt.Double, smt.Float},
	code.I2B: {smt.Int, smt.Byte, smt.Int}, code.I2S: {smt.Int, smt.Short, smt.Int},
}

// Computes reports whether an operation is one of Compute's.
func Computes(op code.Op) bool { return op >= code.IAdd && op <= code.I2S }

// Untyped is a concrete word whose type is not known, in the narrowest sort that holds it.
func Untyped(terms *smt.Table, word uint64) *smt.Term {
	if word > math.MaxUint32 {
		return terms.Const(smt.Long, word)
	}
	return terms.Const(smt.Int, word)
}

func widest(b, c *smt.Term) smt.Sort { return max(b.Sort.Bits(), c.Sort.Bits(), smt.Int) }

// Compute gives the result of an instruction, from its operands in any sorts. It takes a divisor not to be zero.
func Compute(in code.Instr, b, c *smt.Term) *smt.Term {
	terms := b.Table()
	switch {
	case in.Op == code.XorK && b.Sort.IsFloating() && in.K == 1<<(b.Sort.Bits()-1):
		return b.Apply(smt.FNeg)
	case in.Op == code.AndK && in.K == math.MaxUint32:
		return b.As(smt.Int)
	case in.Op >= code.I2L:
		b = b.As(conversions[in.Op][0])
		for _, sort := range conversions[in.Op] {
			b = b.Cast(sort)
		}
		return b
	case in.Op >= code.IAddK:
		in.Op, c = withoutConstant[in.Op], Untyped(terms, in.K)
	case in.Op >= code.LCmp:
		sort := [...]smt.Sort{smt.Long, smt.Float, smt.Double}[in.Op-code.LCmp]
		b, c = b.As(sort), c.As(sort)
		greater := terms.Int(1)
		if sort != smt.Long {
			greater = c.Less(b).Then(greater, terms.Const(smt.Int, in.K))
		}
		return b.Less(c).Then(terms.Int(-1), b.Equals(c).Then(terms.Int(0), greater))
	}
	o := operations[in.Op]
	if o.sort == 0 {
		o.sort = widest(b, c)
	}
	if c = c.As(o.sort); o.op >= smt.Shl && o.op <= smt.Ushr {
		c = c.Apply(smt.BitAnd, c.Like(int64(o.sort)-1))
	}
	return b.As(o.sort).Apply(o.op, c)
}

// Jumps gives the condition under which a test of primitives does, or nil for any other instruction.
func Jumps(in code.Instr, b, c *smt.Term) (holds *smt.Term) {
	k := b.Table().Const(smt.Int, in.K>>32)
	switch in.Op {
	case code.IfEq, code.IfNe:
		holds = b.As(widest(b, c)).Same(c.As(widest(b, c)))
	case code.IfLt, code.IfGe:
		holds = b.As(smt.Int).Less(c.As(smt.Int))
	case code.IfLongLt, code.IfLongGe:
		holds = b.As(smt.Long).Less(c.As(smt.Long))
	case code.IfEqK, code.IfNeK:
		holds = b.As(smt.Int).Same(k)
	case code.IfLtK, code.IfGeK:
		holds = b.As(smt.Int).Less(k)
	case code.IfGtK, code.IfLeK:
		holds = k.Less(b.As(smt.Int))
	default:
		return nil
	}
	if (in.Op-code.IfEq)%2 == 1 {
		return holds.Not()
	}
	return holds
}
