package smt

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

// expression is a term, beside its meaning written without one.
type expression struct {
	term  *Term
	value func(x, y int8) int8
}

func truth(holds bool) int8 { return int8(bit(holds)) }

func drawNumber(t *rapid.T, tb *Table, depth int) expression {
	switch kind := rapid.IntRange(0, 2+min(depth, 1)*3).Draw(t, "kind"); kind {
	case 0:
		return expression{tb.Var(Byte, "x", "x"), func(x, _ int8) int8 { return x }}
	case 1:
		return expression{tb.Var(Byte, "y", "y"), func(_, y int8) int8 { return y }}
	case 2:
		k := rapid.SampledFrom([]int8{0, 1, -1, 2, 3, 126, 127, -127, -128}).Draw(t, "constant")
		return expression{tb.Const(Byte, uint64(k)), func(int8, int8) int8 { return k }}
	}
	a, b := drawNumber(t, tb, depth-1), drawNumber(t, tb, depth-1)
	if rapid.IntRange(0, 5).Draw(t, "chooses") == 0 {
		test := drawCondition(t, tb, depth-1)
		return expression{test.term.Then(a.term, b.term), func(x, y int8) int8 { return [2]expression{b, a}[test.value(x, y)].value(x, y) }}
	}
	op := rapid.SampledFrom([]Op{Add, Add, Sub, Sub, Mul, BitAnd, BitOr, BitXor}).Draw(t, "op")
	return expression{a.term.Apply(op, b.term), func(x, y int8) int8 {
		p, q := a.value(x, y), b.value(x, y)
		return [...]int8{Add: p + q, Sub: p - q, Mul: p * q, BitAnd: p & q, BitOr: p | q, BitXor: p ^ q}[op]
	}}
}

func drawCondition(t *rapid.T, tb *Table, depth int) (c expression) {
	switch kind := rapid.IntRange(0, 3+min(depth, 1)*2).Draw(t, "test"); kind {
	case 4, 5:
		a, b := drawCondition(t, tb, depth-1), drawCondition(t, tb, depth-1)
		if c = (expression{a.term.And(b.term), func(x, y int8) int8 { return a.value(x, y) & b.value(x, y) }}); kind == 5 {
			c = expression{a.term.Or(b.term), func(x, y int8) int8 { return a.value(x, y) | b.value(x, y) }}
		}
	default:
		a, b := drawNumber(t, tb, depth), drawNumber(t, tb, depth)
		c = expression{[...]*Term{a.term.Same(b.term), a.term.Less(b.term), a.term.Less(b.term), a.term.Below(b.term)}[kind], func(x, y int8) int8 {
			p, q := a.value(x, y), b.value(x, y)
			return truth([...]bool{p == q, p < q, p < q, uint8(p) < uint8(q)}[kind])
		}}
	}
	if plain := c.value; rapid.Bool().Draw(t, "negated") {
		return expression{c.term.Not(), func(x, y int8) int8 { return 1 - plain(x, y) }}
	}
	return c
}

// Simplification, guesses, orders and the solver must together agree with trying every pair of bytes.
func TestDecisionsAgreeWithEnumeration(t *testing.T) {
	command, err := Command("z3")
	if err != nil {
		t.Fatal(err)
	}
	tb, solver := NewTable(), NewSolver(command, time.Minute)
	defer solver.Close()
	rapid.Check(t, func(t *rapid.T) {
		facts, depth := solver.Facts(0), rapid.IntRange(0, 2).Draw(t, "depth")
		var pairs [][2]int8
		for i := range 1 << 16 {
			pairs = append(pairs, [2]int8{int8(i), int8(i >> 8)})
		}
		for range 8 {
			condition := drawCondition(t, tb, depth)
			var left [][2]int8
			for _, pair := range pairs {
				if condition.value(pair[0], pair[1]) == 1 {
					left = append(left, pair)
				}
			}
			more, err := solver.Assume(facts, condition.term)
			if err != nil || (more != nil) != (left != nil) {
				t.Fatalf("%v holds of %d pairs beside %v, but is decided as %v, %v", condition.term, len(left), facts.Conditions(), more != nil, err)
			} else if more == nil {
				continue
			}
			if x, y := more.Model.Value(tb.Var(Byte, "x", "x")), more.Model.Value(tb.Var(Byte, "y", "y")); condition.value(int8(x), int8(y)) == 0 {
				t.Fatalf("%v does not hold of %d and %d", condition.term, x, y)
			}
			facts, pairs = more, left
		}
	})
}

func TestSortingNeedsNoQuery(t *testing.T) {
	tb, solver := NewTable(), NewSolver([]string{"no such solver"}, time.Minute)
	var keys []*Term
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		keys = append(keys, tb.Var(Int, name, name))
	}
	var orders func(facts *Facts, i, j int) int
	orders = func(facts *Facts, i, j int) (count int) {
		if i == len(keys) {
			return 1
		} else if j == i {
			return orders(facts, i+1, 0)
		}
		for _, condition := range []*Term{keys[i].Less(keys[j]), keys[i].Same(keys[j]), keys[j].Less(keys[i])} {
			if more, _ := solver.Assume(facts, condition); more != nil {
				count += orders(more, i, j+1)
			}
		}
		return count
	}
	const weakOrdersOfFive = 541
	if count := orders(solver.Facts(0), 0, 0); count != weakOrdersOfFive || solver.deaths != 0 {
		t.Errorf("%d orders, and the solver failed with %v", count, solver.death)
	}
}
