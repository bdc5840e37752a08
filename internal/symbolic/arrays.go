package symbolic

import (
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A primitive array has no room for a symbol in each element. Once it holds one it is veiled: its first word
// stands for the whole sequence. One whose length is symbolic has a single element, as far as the heap knows.

// veil is the sequence of a veiled array, or nil for any other object.
func (x *Executor) veil(array vm.Ref) *smt.Term {
	if x.m.Heap.Len(array) == 0 {
		return nil
	} else if t := x.Symbol(x.m.Heap.Word(array, heap.HeaderWords)); t != nil && t.Sort == smt.Sequence {
		return t
	}
	return nil
}

func (x *Executor) letterOf(array vm.Ref) byte { return x.m.ClassOf(array).Element.Primitive }

func (x *Executor) lengthOf(array vm.Ref) *smt.Term {
	if veil := x.veil(array); veil != nil {
		return veil.Length()
	}
	return x.Terms.Int(x.m.Heap.Len(array))
}

// contents are those of a primitive array, as registers hold them.
func (x *Executor) contents(array vm.Ref) *smt.Term {
	if veil := x.veil(array); veil != nil {
		return veil
	}
	sort, elements := SortOf(x.letterOf(array)), make([]*smt.Term, x.m.Heap.Len(array))
	for i := range elements {
		elements[i] = x.Terms.Const(sort, x.m.Element(array, i))
	}
	return x.Terms.List(sort, elements)
}

// setContents must keep the length.
func (x *Executor) setContents(array vm.Ref, contents *smt.Term) {
	switch length := x.m.Heap.Len(array); {
	case length == 0:
	case len(contents.Variables()) > 0 || contents.Unknown() != "":
		x.m.Heap.Set(array, heap.HeaderWords, x.Word(contents))
	default:
		x.unveil(array, func(i int) uint64 { return x.Word(contents.At(x.Terms.Int(i))) })
	}
}

func (x *Executor) unveil(array vm.Ref, element func(int) uint64) {
	x.m.Heap.Set(array, heap.HeaderWords, 0)
	for i := range x.m.Heap.Len(array) {
		x.m.SetElement(array, i, element(i))
	}
}

func (x *Executor) newArray(letter byte, contents *smt.Term) vm.Ref {
	length, known := contents.Length().Constant()
	if !known {
		length = 1
	}
	array := x.m.NewArray(x.m.ArrayOf(x.m.Primitive(letter)), int(length))
	x.setContents(array, contents)
	return array
}

// pinArray makes an array concrete for Go code that is about to use it.
func (x *Executor) pinArray(array vm.Ref) {
	veil := x.veil(array)
	if veil == nil {
		return
	}
	what := "an array that reaches " + x.running()
	if _, known := veil.Length().Constant(); !known {
		x.m.GiveUp(verdict.Concretized, "the length of "+what)
	}
	x.unveil(array, func(i int) uint64 { return x.pin(veil.At(x.Terms.Int(i)), what) })
}

func (x *Executor) running() string {
	if x.m.Self() == nil {
		return "the report"
	}
	return x.m.Running().String()
}

// narrowed is a value as an element of a type gives it back.
func narrowed(value *smt.Term, letter byte) *smt.Term {
	switch letter {
	case 'B', 'Z':
		return value.As(smt.Byte).Cast(smt.Int)
	case 'S':
		return value.As(smt.Short).Cast(smt.Int)
	case 'C':
		return value.As(smt.Short).As(smt.Int)
	}
	return value.As(SortOf(letter))
}

func (x *Executor) accessArray(in *vm.Instruction) bool {
	array, veil := vm.Ref(in.Operands[1]), x.veil(vm.Ref(in.Operands[1]))
	writes := in.Op >= code.Store8
	switch {
	case in.Op == code.Length:
		return veil != nil && x.define(in, x.loaded(veil.Length()))
	case in.Op == code.LoadRef || in.Op == code.StoreRef:
		x.prepareReference(in)
		return false
	case veil == nil && x.Symbol(in.Operands[2]) == nil && (!writes || x.Symbol(in.Operands[0]) == nil):
		return false
	}
	index := x.checkedIndex(array, in.Operands[2])
	if x.m.IsShared(array) {
		index = x.stepShared(array, index, writes)
	}
	if !writes {
		return x.define(in, x.loaded(x.contents(array).At(index)))
	}
	value := x.blurred(narrowed(x.untyped(in.Operands[0]), x.letterOf(array)))
	if x.blurred(index) != index {
		index = x.fixIndex(index)
	}
	x.setContents(array, x.contents(array).With(index, value))
	x.m.Decide(in, 0)
	return true
}

func (x *Executor) checkedIndex(array vm.Ref, word uint64) *smt.Term {
	index, length := x.Term(word, smt.Int), x.lengthOf(array)
	if !x.Decide(index.Below(length)) {
		x.m.Throw("java/lang/ArrayIndexOutOfBoundsException", fmt.Sprintf("Index %s out of bounds for length %s", x.sample(index), x.sample(length)))
	}
	return index
}

func (x *Executor) fixIndex(index *smt.Term) *smt.Term {
	return x.Terms.Const(smt.Int, x.Fix(index, forIndex, "an index"))
}

// stepShared takes the step of an access. Which element it is decides which others it races with.
func (x *Executor) stepShared(array vm.Ref, index *smt.Term, writes bool) *smt.Term {
	if _, known := x.lengthOf(array).Constant(); !known {
		x.touchWhole(array, writes)
		if x.blurred(index) != index {
			index = x.fixIndex(index)
		}
		x.step()
		return index
	}
	index = x.fixIndex(index)
	if !x.m.StepElement(array, int(x.Word(index)), writes) {
		panic(stopped{})
	}
	return index
}

// touchWhole declares an access to elements that cannot be named.
func (x *Executor) touchWhole(array vm.Ref, writes bool) {
	if !x.m.IsShared(array) {
		return
	}
	for i := range x.m.Heap.Len(array) {
		x.m.Touch(array, uint64(i), writes)
	}
	if name := x.m.ClassOf(array).ShortName(); x.m.Rules.IsViolation(name) {
		x.m.Leave(verdict.Unsupported, "data races on a shared "+name+" at symbolic places")
	}
}

// prepareReference leaves the access itself to the machine.
func (x *Executor) prepareReference(in *vm.Instruction) {
	array := vm.Ref(in.Operands[1])
	if x.Symbol(in.Operands[2]) != nil {
		in.Registers[in.C] = x.Word(x.fixIndex(x.checkedIndex(array, in.Operands[2])))
	}
	if index := in.Registers[in.C]; in.Op == code.LoadRef && index < uint64(x.m.Heap.Len(array)) {
		x.chooseElement(array, int(index))
	}
}

func (x *Executor) chooseElement(array vm.Ref, index int) {
	if chosen, was := x.choose(vm.Ref(x.m.Element(array, index))); was {
		x.m.SetElement(array, index, uint64(chosen))
	}
}

// newArrayLetters are by newarray's operand.
const newArrayLetters = "????ZCFDBSIJ"

func (x *Executor) allocate(in *vm.Instruction) bool {
	var used [3]uint16
	for _, r := range in.Uses(used[:0]) {
		if x.Symbol(in.Registers[r]) == nil {
			continue
		}
		length := x.Term(in.Registers[r], smt.Int)
		if x.Decide(length.Less(length.Like(0))) {
			x.m.Throw("java/lang/NegativeArraySizeException", x.sample(length))
		}
		if in.Op != code.NewArray || x.blurred(length) != length {
			in.Registers[r] = x.Fix(length, forLength, "the length of an array")
			continue
		}
		x.m.Assume("There is memory for an array of any length.")
		x.Note(Event{length: length})
		letter := newArrayLetters[in.K]
		return x.define(in, uint64(x.newArray(letter, x.Terms.Filled(length, x.Terms.Const(SortOf(letter), 0)))))
	}
	return false
}

// arraycopy declines what the native can do, and what it will refuse.
func (x *Executor) arraycopy(c *vm.Call) bool {
	source, target := c.Ref(0), c.Ref(2)
	if source == 0 || target == 0 || !c.ClassOf(source).IsArray() || !c.ClassOf(target).IsArray() || x.letterOf(source) != x.letterOf(target) {
		return false
	}
	if x.letterOf(source) == 0 {
		for i := 0; x.unchosen != nil && c.ClassOf(source) != c.ClassOf(target) && i < c.Heap.Len(source); i++ {
			x.chooseElement(source, i) // their classes are checked
		}
	}
	if x.veil(source) == nil && x.veil(target) == nil && !x.hasSymbols(c) {
		return false
	}
	from, to, count := x.intArg(c, 1), x.intArg(c, 3), x.intArg(c, 4)
	within := func(array vm.Ref, first *smt.Term) *smt.Term {
		return first.Like(0).AtMost(first).And(count.AtMost(x.lengthOf(array).Minus(first)))
	}
	if !x.Decide(count.Like(0).AtMost(count).And(within(source, from)).And(within(target, to))) {
		c.Throw("java/lang/ArrayIndexOutOfBoundsException", "arraycopy: a range is out of bounds")
	}
	if all := from.Plus(to).Plus(count); x.letterOf(source) == 0 || x.blurred(all) != all {
		for _, i := range [...]int{1, 3, 4} {
			c.SetArg(i, x.Word(x.fixIndex(x.intArg(c, i))))
		}
		return x.arraycopy(c)
	}
	x.touchWhole(source, false)
	x.touchWhole(target, true)
	x.step()
	old, end := x.contents(target), to.Plus(count)
	x.setContents(target, old.Overwritten(to, end, x.contents(source).Slice(from, count)))
	return true
}
