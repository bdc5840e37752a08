package symbolic

import (
	"math"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// model does what a library method would with symbolic values, or reports that the method must run.
type model func(x *Executor, c *vm.Call) bool

// modelOf is by the class, the name and the parameters, as in "java/lang/Math.abs(I)".
func modelOf(method *vm.Method) model {
	params, _, _ := strings.Cut(method.Descriptor, ")")
	key := method.Class.Name + "." + method.Name + params + ")"
	if method.Is(cf.AccSynthetic) {
		return nil
	} else if found := textModels[key]; found != nil {
		return found
	}
	return models[key]
}

var models = func() map[string]model {
	all := map[string]model{
		"java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)": (*Executor).arraycopy,
		"java/lang/reflect/Array.getLength(Ljava/lang/Object;)": func(x *Executor, c *vm.Call) bool {
			return c.Ref(0) != 0 && x.veil(c.Ref(0)) != nil && x.result(c, x.lengthOf(c.Ref(0)))
		},
		// Its caller compares one by one whatever it says that it has left.
		"jdk/internal/util/ArraysSupport.vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)": func(x *Executor, c *vm.Call) bool {
			symbolic := x.hasSymbols(c) || c.Ref(0) != 0 && x.veil(c.Ref(0)) != nil || c.Ref(2) != 0 && x.veil(c.Ref(2)) != nil
			return symbolic && x.result(c, x.intArg(c, 4).Apply(smt.BitXor, x.Terms.Int(-1)))
		},
		"sojourner/api/Arithmetic.join([Ljava/lang/Object;)": (*Executor).sampleBoxes,
		"java/lang/Math.abs(F)":                              function(smt.FAbs), "java/lang/Math.abs(D)": function(smt.FAbs),
	}
	for name, op := range map[string]smt.Op{"sqrt": smt.FSqrt, "floor": smt.FFloor, "ceil": smt.FCeil, "rint": smt.FRint} {
		all["java/lang/StrictMath."+name+"(D)"] = function(op)
	}
	for letter, class := range boxes {
		all[class+".valueOf("+string(letter)+")"] = (*Executor).box
	}
	for _, signature := range characterFunctions {
		all["java/lang/Character."+signature] = (*Executor).lookUpCharacter
	}
	return all
}()

// boxes are those that share small values.
var boxes = map[byte]string{'B': "java/lang/Byte", 'C': "java/lang/Character", 'S': "java/lang/Short", 'I': "java/lang/Integer", 'J': "java/lang/Long"}

func (x *Executor) intercept(method *vm.Method) vm.Native {
	native := x.feeder.intercept(method)
	if model := modelOf(method); model != nil && (strings.HasPrefix(method.Class.Name, "sojourner/") || !x.m.IsUsers(method)) {
		native = func(c *vm.Call) {
			if c.Symbols == nil || !model(x, c) {
				c.Proceed()
			}
		}
	} else if native == nil {
		native = x.inspector(method)
	}
	if native != nil {
		x.own[method] = true
	}
	return native
}

// Screen implements vm.Symbols.
func (x *Executor) Screen(c *vm.Call, native vm.Native) {
	x.attempt(func() {
		if x.layer != nil {
			x.layer.Native(c)
		}
		if !x.own[c.Target] {
			x.fixArguments(c)
		}
		native(c)
	})
}

// interpreted counts the first arguments, which a native looks at. It only passes the rest on.
func interpreted(method *vm.Method) int {
	switch class := method.Class.Name; {
	case class == "java/lang/Float" || class == "java/lang/Double":
		return 0
	case class == "java/io/PrintStream" && method.Name == "println":
		return 1
	case class == "jdk/internal/misc/Unsafe" && strings.HasPrefix(method.Descriptor, "(Ljava/lang/Object;J") && !strings.Contains(method.Name, "Memory"):
		return 3
	case method.Slot < 0 && strings.HasPrefix(method.Descriptor, "(Ljava/lang/invoke/VarHandle;"):
		return 0
	}
	return math.MaxInt
}

func (x *Executor) fixArguments(c *vm.Call) {
	params := c.Target.Parameters()
	for i, param := range params[:min(len(params), interpreted(c.Target))] {
		switch word := c.Arg(i); {
		case x.Symbol(word) != nil:
			c.SetArg(i, x.Fix(x.Symbol(word), forArgument, "an argument of "+c.Target.String()))
		case word == 0:
		case param[0] == '[' || i == 0 && c.Target.Class.Name == "java/lang/reflect/Array" && param[0] == 'L':
			x.pinArray(c.Ref(i))
			x.chooseElements(c.Ref(i))
		}
	}
}

func (x *Executor) chooseElements(array vm.Ref) {
	for i := 0; x.unchosen != nil && i < x.m.Heap.Len(array) && x.letterOf(array) == 0; i++ {
		x.chooseElement(array, i)
	}
}

// ReadField implements vm.Symbols.
func (x *Executor) ReadField(object vm.Ref, field *vm.Field) {
	word := x.m.Heap.Word(object, field.Word)
	switch t := x.Symbol(word); {
	case x.holdsText(field.Class):
		pin := func(t *smt.Term, _ Effort, _ string) uint64 { return x.pin(t, "a string that reaches "+x.running()) }
		x.spellOut(object, pin, func(t *smt.Term) bool { return pin(t, Effort{}, "") != 0 })
	case t != nil:
		x.m.SetField(object, field, x.pin(t, "the field "+field.String()+", which "+x.running()+" reads"))
	case field.IsRef() && x.isUnchosen(vm.Ref(word)):
		x.m.Unsupported("the symbolic reference in " + field.String() + ", which " + x.running() + " is the first to read")
	}
}

func (x *Executor) hasSymbols(c *vm.Call) bool {
	return slices.ContainsFunc(c.Args(), func(word uint64) bool { return x.Symbol(word) != nil })
}

func (x *Executor) intArg(c *vm.Call, i int) *smt.Term { return x.Term(c.Arg(i), smt.Int) }

func (x *Executor) result(c *vm.Call, t *smt.Term) bool {
	c.Return(x.loaded(t))
	return true
}

func function(op smt.Op) model {
	return func(x *Executor, c *vm.Call) bool {
		return x.hasSymbols(c) && x.result(c, x.Term(c.Arg(0), SortOf(c.Target.Descriptor[1])).Apply(op))
	}
}

// sampleBoxes puts one of its values in each new box of an array, for a message of ours. Spelling them all out would be slow.
func (x *Executor) sampleBoxes(c *vm.Call) bool {
	for _, box := range c.Refs(c.Ref(0)) {
		if field := c.ClassOf(box).Field("value"); field != nil && !field.IsRef() {
			if t := x.Symbol(c.Heap.Word(box, field.Word)); t != nil {
				c.SetField(box, field, x.Facts().Model.Value(t))
			}
		}
	}
	return false
}

// box makes a new object, and marks it as one that would have been shared if its value is small.
func (x *Executor) box(c *vm.Call) bool {
	if !x.hasSymbols(c) {
		return false
	}
	box := c.New(c.Target.Class)
	c.Set(box, "value", x.stored(x.Symbol(c.Arg(0))))
	c.Heap.Store(box, heap.LockWord, heap.Marked, heap.Masked)
	c.ReturnRef(box)
	return true
}

func (x *Executor) compareBoxes(in *vm.Instruction) bool {
	a, b := vm.Ref(in.Operands[1]), vm.Ref(in.Operands[2])
	if a == b || a == 0 || b == 0 || (x.m.Heap.Word(a, heap.LockWord)|x.m.Heap.Word(b, heap.LockWord))&heap.Marked == 0 || x.m.ClassOf(a) != x.m.ClassOf(b) {
		return false
	}
	field := x.m.ClassOf(a).Field("value")
	if field == nil || boxes[field.Descriptor[0]] != field.Class.Name {
		return false
	}
	sort := SortOf(field.Descriptor[0])
	left, right := x.Term(x.m.Heap.Word(a, field.Word), sort), x.Term(x.m.Heap.Word(b, field.Word), sort)
	same := x.Decide(left.Same(right).And(left.Plus(left.Like(128)).Below(left.Like(256))))
	x.turn(in, int(vm.Bool(same == (in.Op == code.IfSame))))
	return true
}

var atomicOperations = map[unsafe.Op]smt.Op{unsafe.GetAndAdd: smt.Add, unsafe.GetAndOr: smt.BitOr, unsafe.GetAndAnd: smt.BitAnd, unsafe.GetAndXor: smt.BitXor}

// Atomic implements unsafe.Symbols, for the fields that are ints, longs and booleans.
func (x *Executor) Atomic(op unsafe.Op, v unsafe.Variable, field *vm.Field, first, second *uint64) (result uint64, ok, taken bool) {
	var old uint64
	if field != nil {
		old = x.m.Heap.Word(v.Object, field.Word)
	} else if v.Letter == 'L' {
		x.chooseElements(v.Object)
	}
	whole := field != nil && field.Descriptor[0] == v.Letter && (v.Letter == 'I' || v.Letter == 'J' || v.Letter == 'Z' || op <= unsafe.Put)
	if !whole || x.Symbol(old) == nil && x.Symbol(*first) == nil && x.Symbol(*second) == nil {
		for _, operand := range [...]*uint64{first, second} {
			if t := x.Symbol(*operand); t != nil {
				*operand = x.Fix(t, forArgument, "an argument of "+x.running())
			}
		}
		if field != nil && field.IsRef() {
			x.chooseField(v.Object, field)
		} else if field != nil {
			x.ReadField(v.Object, field)
		}
		return 0, false, false
	}
	sort := SortOf(v.Letter)
	before, value, writes := x.Term(old, sort), x.Term(*first, sort), op != unsafe.Get
	if op == unsafe.CompareAndSet || op == unsafe.CompareAndExchange {
		value, writes = x.Term(*second, sort), x.Decide(before.Same(value))
	} else if operation, computes := atomicOperations[op]; computes {
		value = before.Apply(operation, value)
	}
	x.m.Touch(v.Object, uint64(field.Word), op != unsafe.Get)
	if x.step(); writes {
		x.m.SetField(v.Object, field, x.stored(value))
	}
	if op == unsafe.CompareAndSet {
		return vm.Bool(writes), true, true
	}
	return x.loaded(before), true, true
}
