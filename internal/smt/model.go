package smt

import (
	"maps"
	"math"
)

// Model gives each variable a value; 0 unless it says otherwise.
type Model struct {
	values   map[*Term]uint64
	elements map[*Term]map[uint64]uint64
	memo     map[*Term]uint64
	// overrun is set once a search or a hash has covered too long a sequence to evaluate.
	overrun bool
}

// longestScan bounds the sequences that a model searches or hashes.
const longestScan = 1 << 12

// with copies a model, but for some variables, which are as another has them.
func (m *Model) with(other *Model, variables []*Term) *Model {
	merged := &Model{values: map[*Term]uint64{}, elements: map[*Term]map[uint64]uint64{}}
	maps.Copy(merged.values, m.values)
	maps.Copy(merged.elements, m.elements)
	for _, v := range variables {
		if v.op == opInput {
			merged.elements[v] = other.elements[v]
		} else {
			merged.values[v] = other.values[v]
		}
	}
	return merged
}

func (m *Model) withValue(v *Term, bits uint64) *Model {
	return m.with(&Model{values: map[*Term]uint64{v: bits & v.Sort.mask()}}, []*Term{v})
}

// satisfies reports whether all of some conditions surely hold.
func (m *Model) satisfies(conditions ...*Term) bool {
	for _, condition := range conditions {
		if value, known := m.Evaluate(condition); value == 0 || !known {
			return false
		}
	}
	return true
}

// Evaluate gives the bits of a term that is no sequence, unless that would take too long.
func (m *Model) Evaluate(t *Term) (bits uint64, known bool) {
	if m.memo == nil || m.overrun {
		m.memo, m.overrun = map[*Term]uint64{}, false
	}
	bits = m.evaluate(t)
	return bits, !m.overrun
}

// Value is Evaluate, for a caller to whom any value will do in place of one that is not known.
func (m *Model) Value(t *Term) uint64 {
	bits, _ := m.Evaluate(t)
	return bits
}

// Listed gives the indices at which an input sequence may differ from its usual element.
func (m *Model) Listed(input *Term) (indices []int) {
	for index := range m.elements[input] {
		indices = append(indices, int(int32(index)))
	}
	return indices
}

func (m *Model) evaluate(t *Term) uint64 {
	switch t.op {
	case opConst, opUnknown:
		return t.value
	case opVar:
		return m.values[t]
	}
	value, done := m.memo[t]
	if !done {
		value = m.compute(t) & t.Sort.mask()
		m.memo[t] = value
	}
	return value
}

func (m *Model) compute(t *Term) uint64 {
	if given, is := m.values[t]; is { // as the solver would have it
		return given
	}
	switch t.op {
	case opRead:
		if value, listed := m.elements[t.args[0]][m.evaluate(t.args[1])]; listed {
			return value
		}
		return t.args[0].value
	case opIte:
		return m.evaluate(t.args[2-m.evaluate(t.args[0])])
	case opFind:
		from := int(int32(m.evaluate(t.args[0])))
		for i, end := from, int(int32(m.evaluate(t.args[1]))); i < end && !m.overrun; i++ {
			if m.evaluate(t.at(t.table.Int(i))) != 0 {
				return uint64(i)
			}
			m.overrun = m.overrun || i-from >= longestScan
		}
		return math.MaxUint32
	case opHash:
		length := m.evaluate(t.args[0].length)
		if length > longestScan {
			m.overrun, length = true, 0
		}
		return m.evaluate(t.hashOf(int(length)))
	}
	var values [3]uint64
	for i, arg := range t.args {
		values[i] = m.evaluate(arg)
	}
	return compute(t.op, t.Sort, t.args[0].Sort, values)
}

// compute does an operation on constants, the first of which is of sort from. Its caller masks the result.
func compute(op Op, sort, from Sort, values [3]uint64) uint64 {
	a, b := values[0], values[1]
	if op >= FAdd && op != opFromBits && op != opToBits {
		return computeFloating(op, sort, from, a, b)
	}
	switch op {
	case opNot:
		return a ^ 1
	case opAnd, BitAnd:
		return a & b
	case opOr, BitOr:
		return a | b
	case BitXor:
		return a ^ b
	case opIte:
		return values[2-a]
	case opEq:
		return bit(a == b || from.IsFloating() && math.IsNaN(toFloat(from, a)) && math.IsNaN(toFloat(from, b)))
	case opLess:
		return bit(from.signed(a) < from.signed(b))
	case opBelow:
		return bit(a < b)
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		if b == 0 {
			return 2*bit(from.signed(a) < 0) - 1
		}
		return uint64(from.signed(a) / from.signed(b))
	case Rem:
		if b == 0 {
			return a
		}
		return uint64(from.signed(a) % from.signed(b))
	case Shl:
		return a << b
	case Shr:
		return uint64(from.signed(a) >> b)
	case Ushr:
		return a >> b
	case opSignExtend:
		return uint64(from.signed(a))
	}
	return a
}

func toFloat(sort Sort, bits uint64) float64 {
	if sort == Float {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// computeFloating works in doubles, which have so many more bits than floats that rounding twice does no harm.
func computeFloating(op Op, sort, from Sort, a, b uint64) uint64 {
	x, y, sign := toFloat(from, a), toFloat(from, b), uint64(1)<<(sort.Bits()-1)
	switch op {
	case opFLess:
		return bit(x < y)
	case opFEq:
		return bit(x == y)
	case opTruncate:
		return uint64(int64(x))
	case FNeg:
		return a ^ sign
	case FAbs:
		return a &^ sign
	case FAdd:
		x += y
	case FSub:
		x -= y
	case FMul:
		x *= y
	case FDiv:
		x /= y
	case FRem:
		x = math.Mod(x, y)
	case FSqrt:
		x = math.Sqrt(x)
	case FFloor:
		x = math.Floor(x)
	case FCeil:
		x = math.Ceil(x)
	case FRint:
		x = math.RoundToEven(x)
	case opToFloat:
		if !from.IsFloating() && sort == Float {
			x = float64(float32(from.signed(a)))
		} else if !from.IsFloating() {
			x = float64(from.signed(a))
		}
	}
	if sort == Float {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}
