// Package smt has terms over bit-vectors, IEEE floats and sequences, and decides conditions on them: by a
// model that it already has if it can, and else by a solver in a child process. It knows nothing of the JVM,
// and is for one goroutine at a time.
package smt

import (
	"encoding/binary"
	"slices"
)

// Sort is a term's type. That of a bit-vector is its width.
type Sort uint8

// The sorts.
const (
	Sequence Sort = 0
	Bool     Sort = 1
	Byte     Sort = 8
	Short    Sort = 16
	Int      Sort = 32
	Long     Sort = 64
	Float    Sort = Int + 1
	Double   Sort = Long + 1
)

// IsFloating reports whether the sort is Float or Double.
func (s Sort) IsFloating() bool { return s == Float || s == Double }

// Bits is the bit-vector sort of the same width.
func (s Sort) Bits() Sort {
	if s.IsFloating() {
		return s - 1
	}
	return s
}

func (s Sort) mask() uint64 { return 1<<s.Bits() - 1 }

func (s Sort) signed(bits uint64) int64 { return int64(bits<<(64-s)) >> (64 - s) }

// Op is what a term does with its arguments.
type Op uint8

// The operations. Those on bit-vectors are SMT-LIB's, and signed where that matters.
const (
	opConst Op = iota
	opVar
	opUnknown
	opRead // an element of an input sequence

	opNot
	opAnd
	opOr
	opIte
	opEq
	opLess
	opBelow // unsigned

	Add
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	Ushr
	BitAnd
	BitOr
	BitXor
	opNarrow
	opSignExtend
	opZeroExtend

	FAdd
	FSub
	FMul
	FDiv
	FRem // as C's fmod
	FNeg
	FAbs
	FSqrt
	FFloor
	FCeil
	FRint
	opFLess
	opFEq
	opFromBits
	opToFloat
	opTruncate

	// The solver sees these as variables, and is told of their meaning as it needs to be.
	opToBits
	opFind
	opHash

	opInput
	opList
	opFilled
	opStored
	opSlice
	opMapped
	opConcat
	opDecimal
)

// Term is immutable, and equal terms of one table are the same pointer.
type Term struct {
	Sort Sort
	op   Op
	// ID numbers the terms of a table from 1.
	ID    uint32
	args  []*Term
	value uint64
	// Name is a variable's, for people. It never reaches the solver.
	Name  string
	table *Table
	// variables are in order of ID. An input sequence counts as one.
	variables []*Term
	size      int
	unknown   bool

	// length and at are a sequence's. For opFind and opHash, at is the test or the element at an index.
	length *Term
	at     func(index *Term) *Term
	parts  int
}

// Table makes terms.
type Table struct {
	byKey    map[termKey]*Term
	byID     []*Term
	elements map[[2]uint32]*Term
}

type termKey struct {
	op    Op
	sort  Sort
	args  [3]uint32
	value uint64
	rest  string
}

// NewTable returns an empty one.
func NewTable() *Table {
	return &Table{byKey: map[termKey]*Term{}, byID: []*Term{nil}, elements: map[[2]uint32]*Term{}}
}

// ByID finds a term, or returns nil.
func (tb *Table) ByID(id uint32) *Term {
	if int(id) >= len(tb.byID) {
		return nil
	}
	return tb.byID[id]
}

const hugeTerm = 1 << 20

func (tb *Table) intern(op Op, sort Sort, value uint64, key string, args ...*Term) *Term {
	k, rest := termKey{op: op, sort: sort, value: value, rest: key}, []byte(nil)
	for i, arg := range args {
		if i < len(k.args) {
			k.args[i] = arg.ID
		} else {
			rest = binary.LittleEndian.AppendUint32(rest, arg.ID)
		}
	}
	if k.rest += string(rest); tb.byKey[k] != nil {
		return tb.byKey[k]
	}
	t := &Term{Sort: sort, op: op, ID: uint32(len(tb.byID)), args: slices.Clone(args), value: value, table: tb, size: 1, unknown: op == opUnknown}
	for _, arg := range args {
		t.variables, t.size, t.unknown = union(t.variables, arg.variables), min(t.size+arg.size, hugeTerm), t.unknown || arg.unknown
	}
	if op == opVar || op == opInput {
		t.variables = append(slices.Clip(t.variables), t)
	}
	tb.byKey[k], tb.byID = t, append(tb.byID, t)
	return t
}

func union(a, b []*Term) []*Term {
	if len(a) < len(b) {
		a, b = b, a
	}
	if !slices.ContainsFunc(b, func(v *Term) bool { return !contains(a, v) }) {
		return a
	}
	all := slices.Concat(a, b)
	slices.SortFunc(all, byID)
	return slices.Compact(all)
}

func byID(a, b *Term) int { return int(a.ID) - int(b.ID) }

func contains(sorted []*Term, t *Term) bool {
	_, found := slices.BinarySearchFunc(sorted, t, byID)
	return found
}

// Const is the constant with the lowest of some bits.
func (tb *Table) Const(sort Sort, bits uint64) *Term {
	return tb.intern(opConst, sort, bits&sort.mask(), "")
}

// Int is a constant of sort Int.
func (tb *Table) Int(value int) *Term { return tb.Const(Int, uint64(value)) }

// Truth is a constant of sort Bool.
func (tb *Table) Truth(holds bool) *Term { return tb.Const(Bool, bit(holds)) }

func bit(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// Var is the variable with a key, of sort Bool or a bit-vector's.
func (tb *Table) Var(sort Sort, key, name string) *Term {
	t := tb.intern(opVar, sort, 0, key)
	t.Name = name
	return t
}

// Unknown stands for a value of which nothing is known, not even that it equals itself. No condition may hold one.
func (tb *Table) Unknown(sort Sort, name string) *Term {
	t := tb.intern(opUnknown, sort, 0, name)
	if t.Name = name; sort == Sequence && t.length == nil {
		t.length, t.at = tb.Unknown(Int, name), func(*Term) *Term { return tb.Unknown(Int, name) }
	}
	return t
}

// Unknown names one that the term holds, or is "".
func (t *Term) Unknown() string {
	for t.unknown && t.op != opUnknown {
		t = t.args[slices.IndexFunc(t.args, func(arg *Term) bool { return arg.unknown })]
	}
	if !t.unknown {
		return ""
	}
	return t.Name
}

// Constant gives the bits of a constant.
func (t *Term) Constant() (bits uint64, is bool) { return t.value, t.op == opConst }

// Is reports whether the term is the constant with the lowest of some bits.
func (t *Term) Is(bits uint64) bool { return t.op == opConst && t.value == bits&t.Sort.mask() }

// Variables must not be changed.
func (t *Term) Variables() []*Term { return t.variables }

// Size counts the nodes of the term as a tree, up to about a million.
func (t *Term) Size() int { return t.size }

// Table is the one that made the term.
func (t *Term) Table() *Table { return t.table }

// Substitute replaces variables, but for those within sequences.
func (t *Term) Substitute(by map[*Term]*Term) *Term {
	done := map[*Term]*Term{}
	var visit func(*Term) *Term
	visit = func(t *Term) *Term {
		if other := by[t]; other != nil {
			return other
		} else if len(t.args) == 0 || t.op > opToBits {
			return t
		}
		if done[t] == nil {
			args := make([]*Term, len(t.args))
			for i, arg := range t.args {
				args[i] = visit(arg)
			}
			done[t] = t.table.build(t.op, t.Sort, args...)
		}
		return done[t]
	}
	return visit(t)
}
