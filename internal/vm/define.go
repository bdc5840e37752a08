package vm

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/verify"
)

// A class's statics begin with the state of its initialisation.
const (
	initWord = heap.HeaderWords + iota
	initialiserWord
	firstStaticWord
)

const maxWords = 1<<16 - 1

var primitiveNames = map[byte]string{'Z': "boolean", 'B': "byte", 'C': "char", 'S': "short", 'I': "int", 'J': "long", 'F': "float", 'D': "double", 'V': "void"}

// machineFields are the fields that the machine itself keeps in the JDK's objects.
var machineFields = map[string][]cf.Member{
	"java/lang/Class":       {{Name: "vm$class", Descriptor: "I"}},
	"java/lang/ClassLoader": {{Name: "vm$loader", Descriptor: "I"}},
	"java/lang/Thread":      {{Name: "vm$slot", Descriptor: "I"}, {Name: "vm$epoch", Descriptor: "J"}, {Name: "vm$permit", Descriptor: "Z"}, {Name: "interrupted", Descriptor: "Z"}},
}

func (m *Machine) define(class *Class, file *cf.Class) *Class {
	m.loadSupers(class, file)
	return m.layOut(class, file)
}

func (m *Machine) loadSupers(class *Class, file *cf.Class) {
	class.Name, class.File, class.Access = file.Name, file, file.Access
	if file.Super == "" && class.trusted {
		return
	}
	if !class.trusted {
		self := definition{class.Loader, file.Name}
		if m.defining[self] {
			m.Throw("java/lang/ClassCircularityError", file.Name)
		}
		m.defining[self] = true
		defer delete(m.defining, self)
	}
	class.Super = m.Load(m.loaderFor(class), file.Super)
	for _, name := range file.Interfaces {
		class.Interfaces = append(class.Interfaces, m.Load(m.loaderFor(class), name))
	}
	if !class.trusted {
		m.checkSupers(class)
	}
}

func (m *Machine) checkSupers(class *Class) {
	refuse := func(reason string, super *Class) {
		m.Throw("java/lang/IncompatibleClassChangeError", "class "+class.JavaName()+" "+reason+" "+super.JavaName())
	}
	if class.Super.Access&(cf.AccInterface|cf.AccFinal) != 0 {
		refuse("cannot inherit from the interface or final class", class.Super)
	}
	for i, super := range append([]*Class{class.Super}, class.Interfaces...) {
		if i > 0 && !super.IsInterface() {
			refuse("cannot implement the class", super)
		}
		if permitted := super.File.PermittedSubclasses(); permitted != nil && !slices.Contains(permitted, class.Name) {
			refuse("cannot inherit from sealed class", super)
		}
		if super.Access&cf.AccPublic == 0 && !super.SamePackage(class) {
			m.Throw("java/lang/IllegalAccessError", "class "+class.JavaName()+" cannot access its supertype "+super.JavaName())
		}
	}
}

// layOut places a class's fields and makes its statics.
func (m *Machine) layOut(class *Class, file *cf.Class) *Class {
	if class.Program && m.OnLoad != nil {
		m.OnLoad(file)
	}
	instance := heap.Layout{Words: heap.HeaderWords}
	if class.Super != nil {
		instance = m.Heap.Layouts[class.Super.layout]
		instance.Refs, instance.Shares, instance.Masked = slices.Clip(instance.Refs), slices.Clip(instance.Shares), slices.Clip(instance.Masked)
	}
	instance.Key, instance.Distinct = class.Key, instance.Distinct || class.treatment != nil && class.treatment.distinct
	statics := heap.Layout{Key: hash.Derive(class.Key, 1), Words: firstStaticWord, Masked: []uint16{initialiserWord}}
	added := machineFields[class.Name]
	if class.treatment != nil {
		added = slices.Concat(added, class.treatment.added)
	} else if class.Program && m.Checking() {
		added = m.Library.AddedFields(class)
	}
	class.Fields = make([]Field, 0, len(file.Fields)+len(added))
	for i := range file.Fields {
		m.placeField(class, &file.Fields[i], &instance, &statics)
	}
	for i := range added {
		if class.Field(added[i].Name) == nil {
			m.placeField(class, &added[i], &instance, &statics)
		}
	}
	class.layout, class.words = m.addLayout(instance, class), instance.Words
	class.statics = m.Heap.NewPermanent(m.addLayout(statics, class), 0, statics.Key, heap.Escaped)
	if m.Known.String != nil {
		m.prefillConstants(class)
	}
	if class.Declared("<clinit>", "()V") == nil && !slices.ContainsFunc(class.prerequisites(), func(c *Class) bool { return !c.settled }) {
		class.ready, class.settled = true, true
		m.Heap.Prefill(class.statics, initWord, initialised)
	}
	return class
}

func (m *Machine) placeField(class *Class, member *cf.Member, instance, statics *heap.Layout) {
	field := Field{Member: member, Class: class}
	if class.treatment != nil {
		field.trait = class.treatment.fields[member.Name]
	}
	if class.Program && m.Checking() && !field.IsRef() && m.Library.Filters(m, class.File, member) {
		field.trait = masked | filtered
	}
	if member.Name == "vm$slot" {
		field.trait = unrecorded | masked
	}
	layout := instance
	if field.IsStatic() {
		layout = statics
	}
	if field.Word = layout.Words; field.Word == maxWords {
		m.Unsupported("a class with more than 65,000 fields")
	}
	layout.Words++
	switch word := uint16(field.Word); field.kind() {
	case heap.Reference:
		layout.Refs = append(layout.Refs, word)
		if field.trait&unshared == 0 {
			layout.Shares = append(layout.Shares, word)
		}
	case heap.Masked:
		layout.Masked = append(layout.Masked, word)
	}
	class.Fields = append(class.Fields, field)
}

func (m *Machine) addLayout(layout heap.Layout, class *Class) uint32 {
	m.byLayout = append(m.byLayout, class)
	return m.Heap.AddLayout(layout)
}

func (m *Machine) prefillConstants(class *Class) {
	for i := range class.File.Fields {
		field := &class.Fields[i]
		if !field.IsStatic() {
			continue
		}
		if index := class.File.ConstantValue(field.Member); index != 0 {
			value := class.File.Pool.Bits(index)
			if field.IsRef() {
				value = uint64(m.Literal(class.File.Pool.String(index)))
			}
			m.Heap.Prefill(class.statics, field.Word, value)
		}
	}
}

// Primitive is the primitive type, or void, with a descriptor's letter; nil for any other letter.
func (m *Machine) Primitive(letter byte) *Class {
	if name := primitiveNames[letter]; m.primitives[letter] == nil && name != "" {
		class := &Class{Name: name, Primitive: letter, Key: hash.Derive(0, uint64(letter))}
		m.primitives[letter] = m.synthesize(class, m.loaders[BootLoader], cf.AccPublic, heap.Layout{Words: heap.HeaderWords})
	}
	return m.primitives[letter]
}

// ArrayOf is the array type with the given elements.
func (m *Machine) ArrayOf(element *Class) *Class {
	if element.array == nil {
		class := &Class{
			Name: "[" + element.Descriptor(), Element: element, Super: m.Known.Object, Key: hash.Derive(element.Key, 2), dynamic: element.dynamic,
			Interfaces: []*Class{m.Class("java/lang/Cloneable"), m.Class("java/io/Serializable")},
		}
		layout := heap.Layout{Shift: ElementShift(element.Primitive), RefArray: element.Primitive == 0}
		element.array = m.synthesize(class, element.Loader, element.Access&cf.AccPublic, layout)
	}
	return element.array
}

// ElementShift is the logarithm of the size of an array element, by its descriptor's letter.
func ElementShift(letter byte) uint8 {
	switch letter {
	case 'Z', 'B':
		return 0
	case 'C', 'S':
		return 1
	case 'I', 'F':
		return 2
	}
	return 3
}

func (m *Machine) synthesize(class *Class, loader *Loader, access uint16, layout heap.Layout) *Class {
	class.Loader, class.Access, layout.Key = loader, access|cf.AccFinal|cf.AccAbstract, class.Key
	class.ready, class.settled, class.verified = true, true, true
	class.layout = m.addLayout(layout, class)
	return class
}

// Verify checks the bytecode of a class and its superclasses, once.
func (m *Machine) Verify(class *Class) {
	if class == nil || class.verified {
		return
	}
	m.Verify(class.Super)
	if err := verify.Class(class.File, hierarchy{m, class}); err != nil {
		m.Throw("java/lang/VerifyError", err.Error())
	}
	class.verified = true
}

// hierarchy shows the verifier the classes that can be had without running the program's loaders.
type hierarchy struct {
	m    *Machine
	from *Class
}

func (h hierarchy) Lookup(name string) (super string, isInterface, found bool) {
	class := h.from
	if name != class.Name {
		if class = h.m.peek(h.m.loaderFor(h.from), name); class == nil {
			return "", false, false
		}
	}
	return class.File.Super, class.IsInterface(), true
}

// peek is Loaded, but gives nil for a class that fails to load.
func (m *Machine) peek(loader *Loader, name string) (class *Class) {
	if strings.HasPrefix(name, "java/") {
		loader = m.loaders[PlatformLoader]
	}
	m.Catch(func() { class = m.Loaded(loader, name) })
	return class
}
