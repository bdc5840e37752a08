package smt

import (
	"bytes"
	"fmt"
	"strings"
)

// script writes SMT-LIB, and keeps track of the solver's stack. Every name in it is a term's number.
type script struct {
	bytes.Buffer
	levels  []level
	defined map[*Term]bool
	// pending are yet to be asserted. An axiom waits, since it may need a term that is being defined.
	pending []*Term
}

// level is one condition, and the terms that it was the first to need.
type level struct {
	condition *Term
	defined   []*Term
}

// assert leaves just some conditions on the stack, and keeps as many of its levels as it can.
func (s *script) assert(conditions []*Term) {
	kept := 0
	for kept < min(len(conditions), len(s.levels)) && s.levels[kept].condition == conditions[kept] {
		kept++
	}
	for _, l := range s.levels[kept:] {
		s.WriteString("(pop 1)\n")
		for _, t := range l.defined {
			delete(s.defined, t)
		}
	}
	s.levels = s.levels[:kept]
	for _, condition := range conditions[kept:] {
		s.WriteString("(push 1)\n")
		s.levels = append(s.levels, level{condition: condition})
		for s.pending = append(s.pending[:0], condition); len(s.pending) > 0; s.pending = s.pending[1:] {
			fmt.Fprintf(&s.Buffer, "(assert %s)\n", s.name(s.pending[0]))
		}
	}
}

func (s Sort) smt() string {
	switch s {
	case Bool:
		return "Bool"
	case Float, Double:
		return "(_ FloatingPoint " + s.precision() + ")"
	}
	return fmt.Sprintf("(_ BitVec %d)", s)
}

func (s Sort) precision() string {
	if s == Float {
		return "8 24"
	}
	return "11 53"
}

func constantText(sort Sort, bits uint64) string {
	switch {
	case sort == Bool:
		return fmt.Sprint(bits != 0)
	case sort.IsFloating():
		return "((_ to_fp " + sort.precision() + ") " + constantText(sort.Bits(), bits) + ")"
	}
	return fmt.Sprintf("#x%0*x", int(sort)/4, bits)
}

// name defines a term, if need be.
func (s *script) name(t *Term) string {
	if t.op == opConst {
		return constantText(t.Sort, t.value)
	}
	name := fmt.Sprint("t", t.ID)
	if s.defined[t] {
		return name
	}
	top := &s.levels[len(s.levels)-1]
	s.defined[t], top.defined = true, append(top.defined, t)
	switch {
	case t.op == opInput:
		fmt.Fprintf(&s.Buffer, "(declare-fun %s (%s) %s)\n", name, Int.smt(), t.args[1].Sort.smt())
	case t.op == opVar || t.op >= opToBits:
		fmt.Fprintf(&s.Buffer, "(declare-fun %s () %s)\n", name, t.Sort.smt())
		if axiom := t.axiom(); axiom != nil {
			s.pending = append(s.pending, axiom)
		}
	default:
		args := make([]string, len(t.args))
		for i, arg := range t.args {
			args[i] = s.name(arg)
		}
		// Z3 copies a define-fun into each use of it, so a chain of them takes very long.
		fmt.Fprintf(&s.Buffer, "(declare-fun %s () %s)\n(assert (= %[1]s %[3]s))\n", name, t.Sort.smt(), application(t, args))
	}
	return name
}

var functions = map[Op]string{
	opNot: "not", opAnd: "and", opOr: "or", opIte: "ite", opEq: "=", opLess: "bvslt", opBelow: "bvult",
	Add: "bvadd", Sub: "bvsub", Mul: "bvmul", Div: "bvsdiv", Rem: "bvsrem", Shl: "bvshl", Shr: "bvashr", Ushr: "bvlshr", BitAnd: "bvand", BitOr: "bvor", BitXor: "bvxor",
	FAdd: "fp.add RNE", FSub: "fp.sub RNE", FMul: "fp.mul RNE", FDiv: "fp.div RNE", FNeg: "fp.neg", FAbs: "fp.abs", FSqrt: "fp.sqrt RNE",
	FFloor: "fp.roundToIntegral RTN", FCeil: "fp.roundToIntegral RTP", FRint: "fp.roundToIntegral RNE", opFLess: "fp.lt", opFEq: "fp.eq",
}

func application(t *Term, args []string) string {
	function, from := functions[t.op], t.args[0].Sort
	switch t.op {
	case opRead:
		function, args = args[0], args[1:]
	case opNarrow:
		function = fmt.Sprintf("(_ extract %d 0)", t.Sort-1)
	case opSignExtend:
		function = fmt.Sprintf("(_ sign_extend %d)", t.Sort-from)
	case opZeroExtend:
		function = fmt.Sprintf("(_ zero_extend %d)", t.Sort-from)
	case opFromBits:
		function = "(_ to_fp " + t.Sort.precision() + ")"
	case opToFloat:
		function = "(_ to_fp " + t.Sort.precision() + ") RNE"
	case opTruncate:
		function = fmt.Sprintf("(_ fp.to_sbv %d) RTZ", t.Sort)
	case FRem: // IEEE's remainder rounds the quotient to the nearest, so it may be one divisor short
		return fmt.Sprintf("(let ((r (fp.rem (fp.abs %[1]s) (fp.abs %[2]s)))) (let ((m (ite (fp.isNegative r) (fp.add RNE r (fp.abs %[2]s)) r))) (ite (fp.isNegative %[1]s) (fp.neg m) m)))", args[0], args[1])
	}
	return "(" + function + " " + strings.Join(args, " ") + ")"
}
