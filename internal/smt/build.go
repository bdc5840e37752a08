package smt

import "math"

// Apply applies an operation whose result has the sort of its operands.
func (t *Term) Apply(op Op, others ...*Term) *Term {
	return t.table.build(op, t.Sort, append([]*Term{t}, others...)...)
}

// Like is a constant of the term's sort.
func (t *Term) Like(value int64) *Term { return t.table.Const(t.Sort, uint64(value)) }

// Plus adds bit-vectors.
func (t *Term) Plus(other *Term) *Term { return t.Apply(Add, other) }

// Minus subtracts them.
func (t *Term) Minus(other *Term) *Term { return t.Apply(Sub, other) }

// Not negates a condition.
func (t *Term) Not() *Term { return t.Apply(opNot) }

// And holds if both do.
func (t *Term) And(other *Term) *Term { return t.Apply(opAnd, other) }

// Or holds if either does.
func (t *Term) Or(other *Term) *Term { return t.Apply(opOr, other) }

// Then chooses by a condition.
func (t *Term) Then(yes, no *Term) *Term { return t.table.build(opIte, yes.Sort, t, yes, no) }

// Same holds of equal bits, and of any two NaNs.
func (t *Term) Same(other *Term) *Term { return t.table.build(opEq, Bool, t, other) }

// Equals is Java's ==.
func (t *Term) Equals(other *Term) *Term {
	if t.Sort.IsFloating() {
		return t.table.build(opFEq, Bool, t, other)
	}
	return t.Same(other)
}

// Less is Java's <.
func (t *Term) Less(other *Term) *Term {
	if t.Sort.IsFloating() {
		return t.table.build(opFLess, Bool, t, other)
	}
	return t.table.build(opLess, Bool, t, other)
}

// AtMost is <= on bit-vectors.
func (t *Term) AtMost(other *Term) *Term { return other.Less(t).Not() }

// Below is < on bit-vectors that have no sign.
func (t *Term) Below(other *Term) *Term { return t.table.build(opBelow, Bool, t, other) }

// As takes a term's bits for those of another sort. It drops the highest, or adds zeros.
func (t *Term) As(sort Sort) *Term {
	switch tb := t.table; {
	case t.Sort == sort:
		return t
	case sort.IsFloating():
		return tb.build(opFromBits, sort, t.As(sort.Bits()))
	case t.Sort.IsFloating():
		return tb.build(opToBits, t.Sort.Bits(), t).As(sort)
	case t.Sort == Bool:
		return t.Then(tb.Const(sort, 1), tb.Const(sort, 0))
	case sort < t.Sort:
		return tb.build(opNarrow, sort, t)
	default:
		return tb.build(opZeroExtend, sort, t)
	}
}

// Cast converts a number as Java does.
func (t *Term) Cast(sort Sort) *Term {
	switch tb := t.table; {
	case t.Sort == sort:
		return t
	case sort.IsFloating():
		return tb.build(opToFloat, sort, t)
	case t.Sort.IsFloating():
		least := tb.Const(sort, 1<<(sort-1))
		edge := tb.Const(Double, math.Float64bits(math.Ldexp(1, int(sort)-1))).Cast(t.Sort)
		within := edge.Apply(FNeg).Less(t).Then(tb.build(opTruncate, sort, t), least)
		isNumber := tb.build(opFEq, Bool, t, t)
		return isNumber.Then(t.Less(edge).Then(within, least.Minus(least.Like(1))), least.Like(0))
	case sort < t.Sort:
		return t.As(sort)
	default:
		return tb.build(opSignExtend, sort, t)
	}
}

func (tb *Table) build(op Op, sort Sort, args ...*Term) *Term {
	var values [3]uint64
	constant := true
	for i, arg := range args {
		values[i], constant = arg.value, constant && arg.op == opConst
	}
	if constant {
		return tb.Const(sort, compute(op, sort, args[0].Sort, values))
	}
	if commutes(op) && (args[0].op == opConst || args[1].op != opConst && args[0].ID > args[1].ID) {
		args = []*Term{args[1], args[0]}
	}
	if simpler := simplify(op, sort, args); simpler != nil {
		return simpler
	}
	return tb.intern(op, sort, 0, "", args...)
}

func commutes(op Op) bool {
	return op == opAnd || op == opOr || op == opEq || op == Add || op == Mul || op >= BitAnd && op <= BitXor
}
