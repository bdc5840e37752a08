package smt

import (
	"math"
	"slices"
)

// mostGuessed bounds the variables of a condition that are each given other values, and largestGuess its size.
const mostGuessed, largestGuess = 6, 200

// guess looks for a model of some conditions without a query. The model at hand satisfies all but the last.
// It tries the model that the last had before, and then a change to one variable that closes the gap between its sides.
func (s *Solver) guess(at *Model, conditions, variables []*Term) *Model {
	wanted := conditions[len(conditions)-1]
	fits := func(m *Model) bool { return m.satisfies(wanted) && m.satisfies(conditions...) }
	if example := s.examples[wanted]; example != nil && fits(example) {
		return example
	}
	if wanted.size > largestGuess {
		return nil
	}
	at = (&Model{}).with(at, variables)
	gaps, floats := gapsIn(at, wanted, nil, nil)
	for _, v := range slices.Backward(wanted.variables[max(0, len(wanted.variables)-mostGuessed):]) {
		if v.op != opVar {
			continue
		}
		values := []uint64{at.values[v] + 1}
		for _, gap := range gaps {
			for _, step := range [...]uint64{gap, -gap} {
				values = append(values, at.values[v]+step, at.values[v]+step+1, at.values[v]+step-1)
			}
		}
		for _, x := range floats {
			if v.Sort == Int {
				values = append(values, uint64(math.Float32bits(float32(x))))
			} else {
				values = append(values, math.Float64bits(x))
			}
		}
		for _, value := range values {
			if m := at.withValue(v, value); fits(m) {
				return m
			}
		}
	}
	return nil
}

// gapsIn lists how far apart the sides of a condition's comparisons are, the masks in it, and floats near its sides.
func gapsIn(m *Model, t *Term, gaps []uint64, floats []float64) ([]uint64, []float64) {
	switch {
	case t.Sort == Sequence:
		return gaps, floats
	case t.op == opFLess || t.op == opFEq:
		for _, side := range t.args {
			x := toFloat(side.Sort, m.Value(side))
			floats = append(floats, x, x+1, x-1, math.NaN())
		}
	case t.op >= opEq && t.op <= opBelow && !t.args[0].Sort.IsFloating():
		sort := t.args[0].Sort
		gaps = append(gaps, uint64(sort.signed(m.Value(t.args[1]))-sort.signed(m.Value(t.args[0]))))
	case t.op == BitAnd && t.args[1].op == opConst:
		gaps = append(gaps, t.args[1].value)
	}
	for _, arg := range t.args {
		gaps, floats = gapsIn(m, arg, gaps, floats)
	}
	return gaps, floats
}
