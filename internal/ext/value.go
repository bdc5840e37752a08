package ext

import (
	"fmt"
	"math"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/record"
	"github.com/sojourner-mc/sojourner/internal/tags"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Value is a Java value, and the variable that holds it if there is one. The zero Value is no value.
type Value struct {
	e          *Event
	descriptor string
	bits       uint64
	slot       *tags.Slot
	// It is in a register that can be written, or else perhaps in a field.
	register *uint64
	field    *vm.Field
	// missing says why there is no value, if a name was wrong. To use it is then a mistake, not a zero.
	missing misuse
}

// Exists reports whether there is a value: a field, a variable or a result that is not there has none.
// To use a field or a variable that is not there is an error.
func (v Value) Exists() bool { return v.e != nil }

func (v Value) present() bool {
	if v.missing != "" {
		panic(v.missing)
	}
	return v.Exists()
}

func (v Value) isRef() bool { return v.present() && isRef(v.descriptor) }

func isRef(descriptor string) bool { return descriptor[0] == 'L' || descriptor[0] == '[' }

func (v Value) object() vm.Ref {
	if v.isRef() {
		v.e.requireLive()
		return vm.Ref(v.bits)
	}
	return 0
}

// Type is the name of a primitive type, or an object's class as source writes it, or "null".
func (v Value) Type() string {
	switch {
	case !v.present():
		return ""
	case !v.isRef():
		return cf.JavaName(v.descriptor)
	case v.bits == 0:
		return "null"
	}
	return v.e.s.m.ClassOf(v.object()).SourceName()
}

// Go gives a primitive, boxed or not, as an int64, a float64 or a bool, a String as a string, and null
// as nil. Any other object is the Value itself.
func (v Value) Go() any {
	if !v.present() {
		return nil
	}
	switch m := v.e.s.m; v.descriptor[0] {
	case 'Z':
		return v.bits != 0
	case 'B', 'S', 'C', 'I':
		return int64(int32(v.bits))
	case 'J':
		return int64(v.bits)
	case 'F':
		return float64(math.Float32frombits(uint32(v.bits)))
	case 'D':
		return math.Float64frombits(v.bits)
	default:
		if v.bits == 0 {
			return nil
		}
		class := m.ClassOf(v.object())
		if class == m.Known.String && m.RefField(v.object(), "value") != 0 {
			return m.String(v.object())
		} else if boxed := class.Field("value"); boxed != nil && class.Package() == "java/lang" && class.Field("TYPE") != nil {
			return Value{e: v.e, descriptor: boxed.Descriptor, bits: m.Heap.Word(v.object(), boxed.Word)}.Go()
		}
		return v
	}
}

// Int is the value as a whole number, with true as 1, or else 0.
func (v Value) Int() int64 {
	switch x := v.Go().(type) {
	case int64:
		return x
	case float64:
		return int64(x)
	case bool:
		return int64(vm.Bool(x))
	}
	return 0
}

// Float is the value as a number, or else 0.
func (v Value) Float() float64 {
	if x, is := v.Go().(float64); is {
		return x
	}
	return float64(v.Int())
}

// String is a String's own text, and any other value as source would write it. An object is its class.
func (v Value) String() string {
	if text, is := v.Go().(string); is || !v.Exists() {
		return text
	} else if !v.isRef() {
		return record.Primitive(v.descriptor[0], v.bits)
	} else if text, literal := record.Literal(v.e.s.m, v.object()); literal {
		return text
	}
	return v.Type()
}

// Same reports whether two values are the same object, or equal primitives.
func (v Value) Same(other Value) bool {
	if v.isRef() || other.isRef() {
		return v.isRef() == other.isRef() && v.object() == other.object()
	}
	return v.Go() == other.Go()
}

// Is reports whether the value is an instance of a class, by its binary name.
func (v Value) Is(class string) bool {
	if v.object() == 0 {
		return false
	}
	of := v.e.class(class)
	return of != nil && v.e.s.m.ClassOf(v.object()).Extends(of)
}

// Field is a field of an object.
func (v Value) Field(name string) Value {
	if v.object() == 0 {
		return Value{}
	}
	field := v.e.s.m.ClassOf(v.object()).Field(name)
	if field == nil {
		return Value{missing: misuse(v.Type() + " has no field " + name)}
	} else if field.IsStatic() {
		return v.e.field(field.Class.Statics(), field)
	}
	return v.e.field(v.object(), field)
}

func (e *Event) field(holder vm.Ref, field *vm.Field) Value {
	if e.s.m.IsShared(holder) && field.Access&cf.AccFinal == 0 {
		e.seesOthers()
	}
	return Value{e: e, descriptor: field.Descriptor, bits: e.s.m.Heap.Word(holder, field.Word), slot: &tags.Slot{Object: holder, Index: int(field.Word)}, field: field}
}

// Len is the length of an array, or else 0.
func (v Value) Len() int {
	if v.object() == 0 || !v.e.s.m.ClassOf(v.object()).IsArray() {
		return 0
	}
	return v.e.s.m.Heap.Len(v.object())
}

// Element is an element of an array.
func (v Value) Element(index int) Value {
	if index < 0 || index >= v.Len() {
		return Value{}
	}
	m := v.e.s.m
	if m.IsShared(v.object()) {
		v.e.seesOthers()
	}
	return Value{e: v.e, descriptor: m.ClassOf(v.object()).Element.Descriptor(), bits: m.Element(v.object(), index), slot: &tags.Slot{Object: v.object(), Index: index}}
}

// Set changes the argument, result, field or element that holds the value. It takes what Replace does.
func (v Value) Set(to any) {
	if !v.Exists() || v.register == nil && (v.slot == nil || v.slot.Object == 0) {
		panic(misuse("that value is in no variable that can be set"))
	}
	m := v.e.s.m
	v.e.require(v.e.inThread(), "Set")
	switch bits := v.e.convert(to, v.descriptor); {
	case v.register != nil:
		*v.register = bits
	case v.field != nil:
		m.SetField(v.slot.Object, v.field, bits)
	default:
		m.SetElement(v.slot.Object, v.slot.Index, bits)
	}
}

// Tag gives the value a tag, which its copies carry from now on, through calls, returns and fields.
func (v Value) Tag(tag string) {
	if v.slot == nil {
		panic(misuse("that value is in no variable, so it cannot be tagged"))
	}
	v.e.require(v.e.inThread(), "Tag")
	if table := tags.Of(v.e.s.m); !slices.Contains(table.Get(*v.slot), tag) {
		table.Set(*v.slot, append(table.Get(*v.slot), tag))
	}
}

// TagObject tags the object that the value refers to, so that every reference to it shows the tag.
func (v Value) TagObject(tag string) {
	if v.object() == 0 {
		panic(misuse("that value is no object, so it cannot be tagged as one"))
	}
	v.slot = &tags.Slot{Object: v.object(), Index: tags.Whole}
	v.Tag(tag)
}

// Untag takes all tags from the value.
func (v Value) Untag() {
	if v.slot != nil && v.e.s.m.Observes(vm.Tags) {
		v.e.require(v.e.inThread(), "Untag")
		tags.Of(v.e.s.m).Set(*v.slot, nil)
	}
}

// Tags lists the value's tags, and those of the object that it refers to.
func (v Value) Tags() []string {
	if !v.Exists() || !v.e.s.m.Observes(vm.Tags) {
		return nil
	}
	v.e.requireLive()
	var all []string
	table := tags.Of(v.e.s.m)
	if v.slot != nil {
		all = table.Get(*v.slot)
	}
	if v.object() != 0 {
		for _, tag := range table.Get(tags.Slot{Object: v.object(), Index: tags.Whole}) {
			if !slices.Contains(all, tag) {
				all = append(all, tag)
			}
		}
	}
	return all
}

// convert makes a Java value of a type. The interpreter trusts types, so a wrong one is refused here.
func (e *Event) convert(from any, descriptor string) uint64 {
	if v, is := from.(Value); is && !isRef(descriptor) {
		from = v.Go()
	}
	var whole int64
	var real float64
	switch x := from.(type) {
	case bool:
		whole = int64(vm.Bool(x))
	case int:
		whole, real = int64(x), float64(x)
	case int64:
		whole, real = x, float64(x)
	case float64:
		whole, real = int64(x), x
	default:
		return e.convertObject(from, descriptor)
	}
	switch descriptor[0] {
	case 'Z':
		return vm.Bool(whole != 0)
	case 'B':
		return vm.Int(int(int8(whole)))
	case 'S':
		return vm.Int(int(int16(whole)))
	case 'C':
		return uint64(uint16(whole))
	case 'I':
		return vm.Int(int(whole))
	case 'J':
		return uint64(whole)
	case 'F':
		return uint64(math.Float32bits(float32(real)))
	case 'D':
		return math.Float64bits(real)
	}
	return e.convertObject(e.box(from, descriptor), descriptor)
}

var boxes = map[string]string{
	"Ljava/lang/Boolean;": "Z", "Ljava/lang/Byte;": "B", "Ljava/lang/Short;": "S", "Ljava/lang/Character;": "C",
	"Ljava/lang/Integer;": "I", "Ljava/lang/Long;": "J", "Ljava/lang/Float;": "F", "Ljava/lang/Double;": "D",
}

func (e *Event) box(primitive any, descriptor string) Value {
	if boxes[descriptor] == "" {
		switch x, _ := primitive.(int64); primitive.(type) {
		case bool:
			descriptor = "Ljava/lang/Boolean;"
		case float64:
			descriptor = "Ljava/lang/Double;"
		default:
			if descriptor = "Ljava/lang/Integer;"; x != int64(int32(x)) {
				descriptor = "Ljava/lang/Long;"
			}
		}
	}
	letter := boxes[descriptor]
	return e.reference(vm.Ref(e.s.m.CallStatic(descriptor[1:len(descriptor)-1], "valueOf", "("+letter+")"+descriptor, e.convert(primitive, letter))))
}

func (e *Event) convertObject(from any, descriptor string) uint64 {
	m := e.s.m
	var ref vm.Ref
	fits := isRef(descriptor)
	switch x := from.(type) {
	case nil:
	case string:
		ref = m.NewString(x)
	case Value:
		if ref = x.object(); !x.isRef() {
			return e.convert(x.Go(), descriptor)
		}
	default:
		fits = false
	}
	if fits && ref != 0 {
		name := descriptor
		if name[0] == 'L' {
			name = name[1 : len(name)-1]
		}
		class := m.Lookup(name)
		fits = class != nil && m.ClassOf(ref).Extends(class)
	}
	if !fits {
		if from == nil {
			from = "null"
		}
		panic(misuse(fmt.Sprintf("%v is no %s", from, cf.JavaName(descriptor))))
	}
	return uint64(ref)
}
