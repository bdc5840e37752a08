package symbolic

import (
	"math"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// A symbolic reference is null, a new object with symbolic fields, or an input met before. One in a field or an
// element is a placeholder until it is first read (lazy initialisation, after Khurshid, Pasareanu and Visser).

const (
	unchosenClass = weave.Support + "Unchosen"
	longestArray  = math.MaxInt32 - 2
	// mostScanned bounds the classes that are searched for subclasses.
	mostScanned = 20_000
)

func (x *Executor) fieldValue(in input) uint64 {
	if !isReference(in.descriptor) {
		return x.value(in)
	}
	s := x.session
	if _, known := s.lazyByKey[in.key]; !known {
		s.lazyByKey[in.key], s.lazies = uint64(len(s.lazies)), append(s.lazies, in)
	}
	if x.unchosen == nil {
		x.unchosen = x.m.Lookup(unchosenClass)
	}
	placeholder := x.m.New(x.unchosen)
	x.m.Set(placeholder, "number", s.lazyByKey[in.key])
	return uint64(placeholder)
}

func (x *Executor) isUnchosen(object vm.Ref) bool {
	return x.unchosen != nil && object != 0 && x.m.ClassOf(object) == x.unchosen
}

func (x *Executor) inputOf(placeholder vm.Ref) input {
	return x.session.lazies[x.m.Get(placeholder, "number")]
}

// choose gives what a placeholder stands for, and reports whether it was one.
func (x *Executor) choose(object vm.Ref) (chosen vm.Ref, was bool) {
	if !x.isUnchosen(object) {
		return object, false
	}
	return x.reference(x.inputOf(object)), true
}

func (x *Executor) chooseField(holder vm.Ref, field *vm.Field) {
	if chosen, was := x.choose(vm.Ref(x.m.Heap.Word(holder, field.Word))); was {
		x.m.SetField(holder, field, uint64(chosen))
	}
}

// among picks one of some named ways. Each has a variable, so that the facts say which was taken.
func (x *Executor) among(in input, ways []string) int {
	for i, way := range ways[:len(ways)-1] {
		if !x.Decide(x.Terms.Var(smt.Bool, in.key+"\x00"+way, in.name+" != "+way)) {
			return i
		}
	}
	return len(ways) - 1
}

func (x *Executor) reference(in input) vm.Ref {
	if object, found := x.feeder.find(in.key); found {
		return object
	}
	m := x.m
	declared := m.ClassFor(m.Loader(vm.AppLoader), in.descriptor)
	var ways []string
	var options []*madeInput
	offer := func(way string, made madeInput) {
		made.input = in
		ways, options = append(ways, way), append(options, &made)
	}
	if !in.notNull {
		offer("null", madeInput{})
	}
	if !in.notNull || declared != m.Known.String {
		m.Assume("A symbolic reference was null, a new object, or another such input; never an object that the program had made.")
		for _, earlier := range x.inputs() {
			if earlier.class != nil && !isEnum(earlier.class) && earlier.class.Extends(declared) {
				offer(earlier.name, madeInput{same: earlier})
			}
		}
	}
	for _, class := range x.classesFor(declared) {
		for i, constant := range constantsOf(class) {
			offer(constant.Name, madeInput{class: class, number: i})
		}
		if !isEnum(class) {
			offer("new "+class.ShortName(), madeInput{class: class})
		}
	}
	if ways == nil {
		m.Abandon()
	}
	return x.make(options[x.among(in, ways)])
}

func isEnum(class *vm.Class) bool { return class.Super != nil && class.Super.Name == "java/lang/Enum" }

func constantsOf(class *vm.Class) (constants []*vm.Field) {
	for i := range class.Fields {
		if class.Fields[i].Access&cf.AccEnum != 0 {
			constants = append(constants, &class.Fields[i])
		}
	}
	return constants
}

// boxedField is nil unless the class is a box.
func boxedField(class *vm.Class) *vm.Field {
	if slices.Contains([]string{"Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"}, class.ShortName()) && !class.Program {
		return class.Field("value")
	}
	return nil
}

func (x *Executor) make(made *madeInput) (object vm.Ref) {
	m, class := x.m, made.class
	if class != nil && !class.IsArray() {
		m.EnsureInitialized(class)
	}
	switch {
	case made.same != nil:
		object, _ = x.feeder.find(made.same.key)
	case class == nil:
	case isEnum(class):
		object = vm.Ref(m.Heap.Word(class.Statics(), constantsOf(class)[made.number].Word))
	case class == m.Known.String:
		m.Assume("A symbolic string has fewer than 2^24 characters.")
		made.term = x.sequence(made.input, 'C', longestInput, 'a')
		object = x.newString(made.term)
	case class.IsArray() && class.Element.Primitive != 0:
		made.term = x.sequence(made.input, class.Element.Primitive, longestArray, 0)
		object = x.newArray(class.Element.Primitive, made.term)
	case class.IsArray():
		made.number = int(x.Fix(x.length(made.input, longestArray), Effort{Some: 4}, "the length of "+made.name+", an array of references"))
		object = m.NewArray(class, made.number)
	default:
		object = m.New(class)
	}
	x.noteInput(made)
	if x.feeder.keep(made.key, object); class != nil && !isEnum(class) {
		x.feeder.furnish(object, made.input)
	}
	return object
}

// furnish makes inputs of the fields of a new object, or of its elements if those are references.
func (f *feeder) furnish(object vm.Ref, in input) {
	switch class := f.m.ClassOf(object); {
	case boxedField(class) != nil:
		f.m.SetField(object, boxedField(class), f.source.value(in.field(boxedField(class))))
	case !class.IsArray():
		f.fill(object, in, func(*vm.Field) bool { return true })
	case class.Element.Primitive == 0:
		for i := range f.m.Heap.Len(object) {
			f.m.SetElement(object, i, f.source.fieldValue(in.element(i, class.Element)))
		}
	}
}

func (x *Executor) length(in input, most int) *smt.Term {
	length := x.Terms.Var(smt.Int, in.key+"\x00length", in.name+".length")
	x.assume(length.Below(x.Terms.Int(most + 1)))
	return length
}

func (x *Executor) sequence(in input, letter byte, most int, usual uint64) *smt.Term {
	length := x.length(in, most)
	x.Note(Event{length: length})
	return x.Terms.Input(in.key, in.name, length, rawSort(letter), usual, func(raw *smt.Term) *smt.Term { return widened(raw, letter) })
}

// classesFor lists the classes of which a new object may be, and leaves a gap for those that cannot be made.
func (x *Executor) classesFor(declared *vm.Class) (classes []*vm.Class) {
	m := x.m
	if declared.IsArray() || declared == m.Known.String || isEnum(declared) || boxedField(declared) != nil {
		return []*vm.Class{declared}
	}
	if !declared.Program {
		m.Leave(verdict.Unsupported, "a symbolic "+declared.JavaName()+", which may be of any of the library's classes")
		for _, class := range []*vm.Class{m.Known.String, m.Class("java/lang/Integer")} {
			if class.Extends(declared) {
				classes = append(classes, class)
			}
		}
		return classes
	}
	for _, name := range x.subclassesOf(declared.Name) {
		class := m.Lookup(name)
		if class == nil || class.Access&(cf.AccAbstract|cf.AccInterface) != 0 && !isEnum(class) || isEnum(class.Super) {
			continue
		}
		root := class
		for root.Program {
			root = root.Super
		}
		if isEnum(class) || root == m.Known.Object || root.Name == "java/lang/Record" {
			classes = append(classes, class)
		} else {
			m.Leave(verdict.Unsupported, "a symbolic "+class.JavaName()+", which has the fields of "+root.JavaName())
		}
	}
	if declared.IsInterface() && declared.File.PermittedSubclasses() == nil {
		m.Assume("A symbolic " + declared.JavaName() + " was of a class on the class path, and no lambda.")
	}
	return classes
}

// subclassesOf begins with the class itself.
func (x *Executor) subclassesOf(name string) []string {
	direct := x.session.subclasses
	if names := []string(nil); len(direct) == 0 {
		if direct[""], names = nil, x.m.Path.ClassNames(); len(names) > mostScanned {
			x.m.Assume("The class path is too long to search, so a symbolic reference was of its declared class.")
			names = nil
		}
		slices.Sort(names)
		for _, name := range names {
			if file := fileOf(x.m, name); file != nil {
				for _, super := range append([]string{file.Super}, file.Interfaces...) {
					direct[super] = append(direct[super], name)
				}
			}
		}
	}
	all := []string{name}
	for i := 0; i < len(all); i++ {
		for _, sub := range direct[all[i]] {
			if !slices.Contains(all, sub) {
				all = append(all, sub)
			}
		}
	}
	return all
}
