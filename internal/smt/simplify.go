package smt

// simplify gives a simpler term for an operation on terms that are not all constants, or nil.
// If the operation commutes, any constant comes last.
func simplify(op Op, sort Sort, args []*Term) *Term {
	a, b := args[0], args[len(args)-1]
	switch {
	case op >= opNot && op <= opIte:
		return simplifyLogic(op, args)
	case op >= opEq && op <= opBelow:
		return simplifyComparison(op, a, b)
	case op >= Add && op <= BitXor:
		return simplifyArithmetic(op, a, b)
	case op == opNarrow && (a.op == opSignExtend || a.op == opZeroExtend || a.op == opNarrow) && a.args[0].Sort >= sort:
		return a.args[0].As(sort)
	case op == opNarrow && a.op == BitAnd && a.args[1].op == opConst:
		return a.args[0].As(sort).Apply(BitAnd, a.args[1].As(sort))
	case op == opToBits && a.op == opFromBits, op == FNeg && a.op == FNeg:
		return a.args[0]
	case op == opFromBits && a.op == opToBits:
		return a.args[0]
	case op >= opNarrow && op <= opZeroExtend && a.isTable():
		return a.mapTable(func(leaf *Term) *Term { return a.table.build(op, sort, leaf) })
	}
	return nil
}

func simplifyLogic(op Op, args []*Term) *Term {
	a, b := args[0], args[len(args)-1]
	opposed := (a.op == opNot && a.args[0] == b || b.op == opNot && b.args[0] == a) && !a.unknown
	switch op {
	case opNot:
		if a.op == opNot {
			return a.args[0]
		}
	case opAnd, opOr:
		switch absorbing := bit(op == opOr); {
		case b.Is(absorbing) || opposed:
			return a.table.Const(Bool, absorbing)
		case b.op == opConst || a == b:
			return a
		}
	case opIte:
		switch yes, no := args[1], args[2]; {
		case a.Is(1) || yes == no:
			return yes
		case a.Is(0):
			return no
		case a.op == opNot:
			return a.args[0].Then(no, yes)
		case yes.Sort == Bool:
			return a.And(yes).Or(a.Not().And(no))
		}
	}
	return nil
}

// largestTable bounds the choices among constants into which an operation is pushed.
const largestTable = 64

// isTable reports whether a term chooses among a few constants, as the result of a comparison does.
func (t *Term) isTable() bool {
	for rows := 0; rows < largestTable && t.op == opIte && t.args[1].op == opConst; rows++ {
		if t = t.args[2]; t.op == opConst {
			return true
		}
	}
	return false
}

func (t *Term) mapTable(leaf func(*Term) *Term) *Term {
	if t.op == opConst {
		return leaf(t)
	}
	return t.args[0].Then(leaf(t.args[1]), t.args[2].mapTable(leaf))
}

func simplifyComparison(op Op, a, b *Term) *Term {
	tb := a.table
	baseA, offsetA := a.split()
	baseB, offsetB := b.split()
	switch {
	case a == b && !a.unknown:
		return tb.Truth(op == opEq)
	case b.op == opConst && a.isTable():
		return a.mapTable(func(leaf *Term) *Term { return tb.build(op, Bool, leaf, b) })
	case a.op == opConst && b.isTable():
		return b.mapTable(func(leaf *Term) *Term { return tb.build(op, Bool, a, leaf) })
	case op == opBelow && b.Is(0):
		return tb.Truth(false)
	case op != opEq:
	case baseA == baseB && !a.unknown:
		return tb.Truth(offsetA == offsetB)
	case offsetA != 0: // so that equal equations are one term
		if b.op != opConst && baseA.ID > baseB.ID {
			baseA, baseB, offsetA, offsetB = baseB, baseA, offsetB, offsetA
		}
		return tb.equation(baseA, baseB.Plus(tb.Const(a.Sort, offsetB-offsetA)))
	case offsetB != 0 && baseA.ID > baseB.ID:
		return tb.equation(baseB, baseA.Plus(tb.Const(a.Sort, -offsetB)))
	}
	return nil
}

func (tb *Table) equation(a, b *Term) *Term {
	if b.op == opConst {
		return a.Same(b)
	} else if a.ID > b.ID {
		a, b = b, a
	}
	return tb.intern(opEq, Bool, 0, "", a, b)
}

// split takes a constant that is added off a term.
func (t *Term) split() (base *Term, offset uint64) {
	if t.op == Add && t.args[1].op == opConst {
		return t.args[0], t.args[1].value
	}
	return t, 0
}

func simplifyArithmetic(op Op, a, b *Term) *Term {
	tb := a.table
	baseA, offsetA := a.split()
	baseB, offsetB := b.split()
	switch {
	case b.Is(0) && (op == Mul || op == BitAnd):
		return b
	case b.Is(0) && op != Div && op != Rem, b.Is(1) && (op == Mul || op == Div), b.Is(^uint64(0)) && op == BitAnd, a == b && (op == BitAnd || op == BitOr):
		return a
	case a == b && (op == Sub || op == BitXor) && !a.unknown:
		return a.Like(0)
	case op == Sub && b.op == opConst:
		return a.Plus(tb.Const(a.Sort, -b.value))
	case op == Add && b.op == opConst && offsetA != 0:
		return baseA.Plus(tb.Const(a.Sort, offsetA+b.value))
	case op == Add && b.op != opConst && offsetA|offsetB != 0:
		return baseA.Plus(baseB).Plus(tb.Const(a.Sort, offsetA+offsetB))
	case op == Sub && offsetA|offsetB != 0:
		return baseA.Minus(baseB).Plus(tb.Const(a.Sort, offsetA-offsetB))
	case op == Sub && a.op == Add && a.args[0] == b && !b.unknown:
		return a.args[1]
	case op == Sub && a.op == Add && a.args[1] == b && !b.unknown:
		return a.args[0]
	case (op == Mul || op == BitAnd) && a.op == op && b.op == opConst && a.args[1].op == opConst:
		return a.args[0].Apply(op, a.args[1].Apply(op, b))
	case op == BitAnd && b.op == opConst && a.op == opZeroExtend && b.value&a.args[0].Sort.mask() == a.args[0].Sort.mask():
		return a
	}
	return nil
}
