package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// Class is a loaded class, interface, array type or primitive type.
type Class struct {
	// Name is the internal name: "java/lang/String", "[I", or "int" for a primitive type.
	Name       string
	File       *classfile.Class // nil for arrays and primitives
	Super      *Class
	Interfaces []*Class
	Element    *Class // of an array
	Loader     *Loader
	Access     uint16
	// Primitive is the descriptor's letter for a primitive type, and otherwise 0.
	Primitive byte
	// Hidden classes cannot be found by name.
	Hidden bool
	// Program is set for the checked program's classes, as against the JDK's and our own.
	Program bool
	// Fields are those declared, in the class file's order, then any that the library added.
	Fields []Field
	// Host is the nest host of a hidden class that joined a nest.
	Host *Class
	// Source is the folder or jar that a class of the class path came from.
	Source string
	// Key identifies the class in fingerprints.
	Key uint64

	layout    uint32
	words     uint32
	statics   Ref
	mirror    Ref
	array     *Class
	methods   []*Method
	byWord    [2][]*Field // of an instance, and of the statics
	treatment *Treatment
	selected  map[*Method]*Method
	glue      map[string]*Method
	module    string
	weaving   *weave.Plan
	// dynamic classes were defined by the program, so their existence is part of the state.
	dynamic bool
	// trusted classes are exempt from access checks.
	trusted  bool
	verified bool
	// ready classes are initialised in every state from now on; settled ones were so from the boot or from birth.
	ready, settled bool
}

// Field is a field of a class.
type Field struct {
	*classfile.Member
	Class *Class
	// Word is the field's place in an instance, or in its class's Statics.
	Word  uint32
	id    uint32
	trait fieldTrait
	// read is set once some code has been seen to use the field's value, and dead if its writes are dropped.
	read, dead bool
	// heeded, if set, is called after each write.
	heeded func()
}

// Method is a method of a class.
type Method struct {
	*classfile.Member
	Class *Class
	// Slot is the method's index in the class file, or -1 for one that we made.
	Slot int
	// File holds the method's constant pool. It is not Class.File for a method that we made.
	File *classfile.Class

	native Native
	// original is the method as written, which a native may go on to.
	original *Method
	body     *code.Body
	liveness *code.Liveness
	// source is the member that body was translated from.
	source *classfile.Member
	// woven describes each instruction of a body to which weavers have added code.
	woven []wovenInstr
	// bridge is the code of one that we made to check an inherited method.
	bridge *weave.Woven
	// start is the offset of the body's first instruction, and entry that of any prologue.
	start, entry uint32
	id           uint32
	key          uint64
	argSlots     []uint16
	flags        frameFlags
	trusted      bool
	// unlisted methods are left out of stack traces.
	unlisted bool
	watched  bool
	probes   *probes
}

// IsInterface reports whether the class is an interface.
func (c *Class) IsInterface() bool { return c.Access&classfile.AccInterface != 0 }

// IsArray reports whether the class is an array type.
func (c *Class) IsArray() bool { return c.Element != nil }

// JavaName is the name as Class.getName gives it.
func (c *Class) JavaName() string {
	name := strings.ReplaceAll(c.Name, "/", ".")
	if c.Hidden {
		return name + fmt.Sprintf("/0x%016x", c.Key>>16)
	}
	return name
}

// SourceName is the name with arrays as source code writes them.
func (c *Class) SourceName() string {
	if c.IsArray() {
		return c.Element.SourceName() + "[]"
	}
	return c.JavaName()
}

// ShortName is SourceName without the package.
func (c *Class) ShortName() string {
	name := c.SourceName()
	return name[strings.LastIndexByte(name, '.')+1:]
}

// Descriptor is the class's field descriptor.
func (c *Class) Descriptor() string {
	switch {
	case c.Primitive != 0:
		return string(c.Primitive)
	case c.IsArray():
		return c.Name
	}
	return "L" + c.Name + ";"
}

// Package is the internal name of the class's package.
func (c *Class) Package() string {
	if c.IsArray() {
		return c.Element.Package()
	}
	return packageOf(c.Name)
}

func packageOf(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }

// SamePackage reports whether two classes share a run-time package.
func (c *Class) SamePackage(other *Class) bool {
	return c.Loader == other.Loader && c.Package() == other.Package()
}

// Statics is the object that holds the class's static fields.
func (c *Class) Statics() Ref { return c.statics }

// Extends reports whether a value of this class may be assigned to the other.
func (c *Class) Extends(other *Class) bool {
	if c.IsArray() && other.IsArray() {
		return c.Element.Extends(other.Element)
	}
	for ; c != nil; c = c.Super {
		if c == other || other.IsInterface() && slices.ContainsFunc(c.Interfaces, func(i *Class) bool { return i.Extends(other) }) {
			return true
		}
	}
	return false
}

// Field finds a field by name, in the class or its superclasses; nil if there is none.
func (c *Class) Field(name string) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if c.Fields[i].Name == name {
				return &c.Fields[i]
			}
		}
	}
	return nil
}

// MethodAt is the method with an index in the class file.
func (c *Class) MethodAt(slot int) *Method {
	if c.methods == nil {
		c.methods = make([]*Method, len(c.File.Methods))
	}
	if c.methods[slot] == nil {
		c.methods[slot] = &Method{Member: &c.File.Methods[slot], Class: c, Slot: slot, File: c.File, trusted: c.trusted, unlisted: c.Hidden}
	}
	return c.methods[slot]
}

// Declared finds a method that the class itself declares; an empty descriptor matches any.
func (c *Class) Declared(name, descriptor string) *Method {
	if c.File != nil {
		for i := range c.File.Methods {
			if member := &c.File.Methods[i]; member.Name == name && (member.Descriptor == descriptor || descriptor == "") {
				return c.MethodAt(i)
			}
		}
	}
	return nil
}

// IsStatic reports whether the field is static.
func (f *Field) IsStatic() bool { return f.Access&classfile.AccStatic != 0 }

// IsRef reports whether the field holds a reference.
func (f *Field) IsRef() bool { return isRef(f.Descriptor) }

func isRef(descriptor string) bool { return descriptor[0] == 'L' || descriptor[0] == '[' }

func (f *Field) kind() heap.Kind {
	switch {
	case f.IsRef():
		return heap.Reference
	case f.trait&masked != 0:
		return heap.Masked
	}
	return heap.Plain
}

// String is the field as reports name it: "Outer$Inner.x".
func (f *Field) String() string { return f.Class.ShortName() + "." + f.Name }

// IsStatic reports whether the method is static.
func (m *Method) IsStatic() bool { return m.Is(classfile.AccStatic) }

// Is reports whether the method has any of the access flags.
func (m *Method) Is(flags uint16) bool { return m.Access&flags != 0 }

// String is the method as Java writes it: "a.B.c(int, java.lang.String)".
func (m *Method) String() string { return describeMethod(m.Class, m.Name, m.Descriptor) }

func describeMethod(class *Class, name, descriptor string) string {
	params, _ := classfile.SplitDescriptor(descriptor)
	for i, param := range params {
		params[i] = classfile.JavaName(param)
	}
	return class.SourceName() + "." + name + "(" + strings.Join(params, ", ") + ")"
}

// quoteMethod is a method as the JVM's own error messages write it.
func quoteMethod(class *Class, name, descriptor string) string {
	_, result := classfile.SplitDescriptor(descriptor)
	return "'" + classfile.JavaName(result) + " " + describeMethod(class, name, descriptor) + "'"
}
