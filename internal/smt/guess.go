package smt

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// mostGuessed bounds the variables of a condition that are each given other values, and largestGuess its size.
	mostGuessed, largestGuess = 6, 200
	// mostRepairs bounds the changes that are tried before the solver is asked, and largestRepair the size of all the conditions.
	mostRepairs, largestRepair = 32, 1000
)

// guess looks for a model of some conditions without a query. Each step changes one variable so that a
// broken condition holds, and as few of the others break as can be.
func guess(at *Model, conditions, variables []*Term, steps int) *Model {
	m, random := (&Model{}).with(at, variables), rand.New(rand.NewPCG(uint64(len(conditions)), 0))
	for broken := conditions[len(conditions)-1:]; steps > 0; steps-- {
		wanted := broken[random.IntN(len(broken))]
		if wanted.size > largestGuess {
			return nil
		}
		var best *Term
		var bestValue uint64
		least := math.MaxInt
		gaps, floats := gapsIn(m, wanted, nil, nil)
		for _, v := range slices.Backward(wanted.variables[max(0, len(wanted.variables)-mostGuessed):]) {
			if v.op != opVar {
				continue
			}
			was := m.values[v]
			values := valuesNear(v, was, gaps, floats)
			if steps > 1 { // sums that wrap need values far away
				values = append(values, random.Uint64(), random.Uint64(), 1<<(v.Sort-1), 1<<(v.Sort-1)-1)
			}
			for _, value := range values {
				if m.set(v, value); !m.satisfies(wanted) {
					continue
				}
				const noise = 3 // which keeps two repairs from undoing each other for ever
				if failing := len(m.broken(conditions)); failing == 0 {
					return m
				} else if cost := 2*failing + random.IntN(noise); cost < least {
					best, bestValue, least = v, value, cost
				}
			}
			m.set(v, was)
		}
		if best != nil {
			m.set(best, bestValue)
			broken = m.broken(conditions)
		}
	}
	return nil
}

func isRepairable(conditions, variables []*Term) bool {
	size := 0
	for _, condition := range conditions {
		size += condition.size
	}
	return size <= largestRepair && len(variables) > 1 && !slices.ContainsFunc(variables, func(v *Term) bool { return v.op != opVar })
}

// set is for a model that nothing else has seen yet.
func (m *Model) set(v *Term, bits uint64) {
	m.values[v] = bits & v.Sort.mask()
	clear(m.memo)
}

func (m *Model) broken(conditions []*Term) (all []*Term) {
	for _, condition := range conditions {
		if !m.satisfies(condition) {
			all = append(all, condition)
		}
	}
	return all
}

func valuesNear(v *Term, was uint64, gaps []uint64, floats []float64) []uint64 {
	values := []uint64{was + 1}
	for _, gap := range gaps {
		for _, step := range [...]uint64{gap, -gap} {
			values = append(values, was+step, was+step+1, was+step-1)
		}
	}
	for _, x := range floats {
		if v.Sort == Int {
			values = append(values, uint64(math.Float32bits(float32(x))))
		} else {
			values = append(values, math.Float64bits(x))
		}
	}
	return values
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

// forge ends each input that is hashed with the characters that give it the hash that the solver chose, which a
// solver takes long to find. It is nil if there is no such input.
func (m *Model) forge(given *Model, scans []*Term) (forged *Model) {
	const digits = 5 // the first takes what the others leave, which is under 2^16
	for _, hash := range scans {
		input := hash.args[0]
		if hash.op != opHash || input.op != opInput || input.length.op != opVar || m.values[input.length] > longestScan {
			continue
		}
		length := max(m.values[input.length], digits)
		forged = cmp.Or(forged, m).withValue(input.length, length)
		elements := map[uint64]uint64{}
		maps.Copy(elements, forged.elements[input])
		for i := length - digits; i < length; i++ {
			elements[i] = 0
		}
		forged.elements[input] = elements
		lacking := uint32(given.values[hash] - forged.with(forged, nil).Value(hash))
		for i := length - 1; i > length-digits; i-- {
			elements[i], lacking = uint64(lacking%31), lacking/31
		}
		elements[length-digits] = uint64(lacking)
	}
	return forged
}
