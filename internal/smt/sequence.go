package smt

import (
	"math"
	"slices"
)

// A sequence never reaches the solver. It is a length, and a way to build the term of the element at an index.

// longestList bounds the sequences that are kept as lists of their elements, so that equal ones are one term.
const longestList = 256

func (tb *Table) sequence(op Op, length *Term, at func(*Term) *Term, args ...*Term) *Term {
	return tb.namedSequence(op, "", length, at, args...)
}

func (tb *Table) namedSequence(op Op, name string, length *Term, at func(*Term) *Term, args ...*Term) *Term {
	if count, known := length.Constant(); known && count <= longestList && op != opList {
		elements := make([]*Term, count)
		for i := range elements {
			elements[i] = at(tb.Int(i))
		}
		return tb.List(at(tb.Int(0)).Sort, elements)
	}
	t := tb.intern(op, Sequence, 0, name, args...)
	t.length, t.at, t.parts = length, at, 0
	for _, arg := range args {
		t.parts = min(t.parts+arg.parts, hugeTerm)
	}
	return t
}

// Length is a sequence's, of sort Int.
func (t *Term) Length() *Term { return t.length }

// At is an element of a sequence. Out of bounds it is some term of the same sort.
func (t *Term) At(index *Term) *Term {
	key := [2]uint32{t.ID, index.ID}
	if t.table.elements[key] == nil {
		element := t.at(index)
		t.table.elements[key] = element
	}
	return t.table.elements[key]
}

// Input is a sequence of variables of a sort, each of which is passed through widen. Those that
// nothing constrains have the usual bits.
func (tb *Table) Input(key, name string, length *Term, sort Sort, usual uint64, widen func(*Term) *Term) *Term {
	t := tb.intern(opInput, Sequence, usual, key, length, tb.Const(sort, 0))
	t.Name, t.length, t.parts = name, length, 1
	t.at = func(index *Term) *Term { return widen(tb.intern(opRead, sort, 0, "", t, index)) }
	return t
}

// IsInput reports whether Input made a term.
func (t *Term) IsInput() bool { return t.op == opInput }

// List is the sequence of some elements of a sort.
func (tb *Table) List(sort Sort, elements []*Term) *Term {
	none, elements := tb.Const(sort, 0), slices.Clone(elements)
	return tb.sequence(opList, tb.Int(len(elements)), func(index *Term) *Term {
		if i, known := index.Constant(); known && i < uint64(len(elements)) {
			return elements[i]
		} else if known || len(elements) == 0 {
			return none
		}
		chosen := elements[len(elements)-1]
		for i := len(elements) - 1; i > 0; i-- {
			if elements[i-1] != elements[i] {
				chosen = index.Below(tb.Int(i)).Then(elements[i-1], chosen)
			}
		}
		return chosen
	}, append([]*Term{none}, elements...)...)
}

// Filled repeats an element.
func (tb *Table) Filled(length, element *Term) *Term {
	return tb.sequence(opFilled, length, func(*Term) *Term { return element }, length, element)
}

// With replaces an element.
func (t *Term) With(index, element *Term) *Term {
	return t.table.sequence(opStored, t.length, func(i *Term) *Term {
		return either(i.Same(index), func() *Term { return element }, func() *Term { return t.At(i) })
	}, t, index, element)
}

// Overwritten replaces the elements from one index up to another by those of a part.
func (t *Term) Overwritten(from, to, part *Term) *Term {
	return t.table.sequence(opStored, t.length, func(i *Term) *Term {
		return either(from.AtMost(i).And(i.Less(to)), func() *Term { return part.At(i.Minus(from)) }, func() *Term { return t.At(i) })
	}, t, from, to, part)
}

// either is Then, but builds only what it needs.
func either(condition *Term, yes, no func() *Term) *Term {
	switch {
	case condition.Is(1):
		return yes()
	case condition.Is(0):
		return no()
	}
	return condition.Then(yes(), no())
}

// Slice is a part, which must lie within the sequence.
func (t *Term) Slice(from, length *Term) *Term {
	if from.Is(0) && length == t.length {
		return t
	}
	return t.table.sequence(opSlice, length, func(i *Term) *Term { return t.At(from.Plus(i)) }, t, from, length)
}

// Mapped passes each element through a function, which must follow from its name and from the terms that it is about.
func (t *Term) Mapped(function func(*Term) *Term, name string, about ...*Term) *Term {
	return t.table.namedSequence(opMapped, name, t.length, func(i *Term) *Term { return function(t.At(i)) }, append([]*Term{t}, about...)...)
}

// Concat joins two sequences, whose lengths must not overflow.
func (t *Term) Concat(other *Term) *Term {
	if t.length.Is(0) {
		return other
	} else if other.length.Is(0) {
		return t
	}
	return t.table.sequence(opConcat, t.length.Plus(other.length), func(i *Term) *Term {
		return either(i.Less(t.length), func() *Term { return t.At(i) }, func() *Term { return other.At(i.Minus(t.length)) })
	}, t, other)
}

// Decimal is the characters, of sort Int, that spell an Int or a Long.
func (t *Term) Decimal() *Term {
	tb, negative := t.table, t.Less(t.Like(0))
	down := negative.Then(t, t.Like(0).Minus(t)) // the least number has no positive twin
	powers := []*Term{t.Like(1)}
	for power := int64(1); power <= int64(t.Sort.mask()>>1)/10; power *= 10 {
		powers = append(powers, t.Like(10*power))
	}
	digits := tb.Int(len(powers))
	for i := len(powers) - 1; i > 0; i-- {
		digits = t.Like(0).Minus(powers[i]).Less(down).Then(tb.Int(i), digits)
	}
	length := digits.Plus(negative.As(Int))
	return tb.sequence(opDecimal, length, func(i *Term) *Term {
		place, shifted := length.Minus(i).Minus(tb.Int(1)), down
		for p, power := range powers[1:] {
			shifted = place.Same(tb.Int(p+1)).Then(down.Apply(Div, power), shifted)
		}
		return negative.And(i.Same(tb.Int(0))).Then(tb.Int('-'), tb.Int('0').Minus(shifted.Apply(Rem, t.Like(10)).As(Int)))
	}, t)
}

// Elements lists those of a sequence whose length is a constant.
func (t *Term) Elements() (elements []*Term, known bool) {
	count, known := t.length.Constant()
	for i := 0; known && i < int(count); i++ {
		elements = append(elements, t.At(t.table.Int(i)))
	}
	return elements, known
}

// Find is the first index from one up to another at which a test holds, or -1. The indices must not be negative.
// What the test is must follow from its name and from the terms that it is about.
func (tb *Table) Find(from, to *Term, test func(index *Term) *Term, name string, about ...*Term) *Term {
	if count, known := to.Minus(from).Constant(); known && int32(count) <= longestList {
		found := tb.Int(-1)
		for i := int(int32(count)) - 1; i >= 0; i-- {
			index := from.Plus(tb.Int(i))
			found = test(index).Then(index, found)
		}
		return found
	}
	t := tb.intern(opFind, Int, 0, name, slices.Concat([]*Term{from, to}, about)...)
	t.Name, t.at = name, test
	return t
}

// HasAt holds if another sequence lies in this one at an index, which must not be negative.
func (t *Term) HasAt(index, part *Term) *Term {
	tb := t.table
	fits := index.AtMost(t.length).And(part.length.AtMost(t.length.Minus(index)))
	if elements, known := part.Elements(); known {
		for i, element := range elements {
			fits = fits.And(t.At(index.Plus(tb.Int(i))).Same(element))
		}
		return fits
	}
	differs := func(i *Term) *Term { return t.At(index.Plus(i)).Same(part.At(i)).Not() }
	return fits.And(tb.Find(tb.Int(0), part.length, differs, "mismatch", t, index, part).Same(tb.Int(-1)))
}

// Hash is String.hashCode.
func (t *Term) Hash() *Term {
	hash := t.table.intern(opHash, Int, 0, "", t)
	if hash.at = t.At; t.length.op == opConst && t.length.value <= math.MaxUint16 {
		return hash.hashOf(int(t.length.value))
	}
	return hash
}

func (t *Term) hashOf(length int) *Term {
	sum := t.Like(0)
	for i := range length {
		sum = sum.Apply(Mul, t.Like(31)).Plus(t.at(t.table.Int(i)))
	}
	return sum
}

// Parts counts the inputs that a sequence is made of, repeats included.
func (t *Term) Parts() int { return t.parts }
