package vm

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// Mirror is a class's java.lang.Class.
func (m *Machine) Mirror(class *Class) Ref {
	if class.mirror == 0 {
		mirror := m.Heap.NewPermanent(m.Known.Class.layout, 0, hash.Derive(class.Key, 3), heap.Escaped)
		class.mirror = mirror
		m.Heap.Prefill(mirror, m.Known.mirrorClass, uint64(class.layout))
		if class.IsArray() {
			m.Heap.Prefill(mirror, m.Known.Class.Field("componentType").Word, uint64(m.Mirror(class.Element)))
		}
		if modifiers := m.Known.Class.Field("modifiers"); modifiers != nil {
			m.Heap.Prefill(mirror, modifiers.Word, uint64(class.Modifiers()))
		}
		if primitive := m.Known.Class.Field("primitive"); primitive != nil && class.Primitive != 0 {
			m.Heap.Prefill(mirror, primitive.Word, 1)
		}
		if !class.dynamic {
			m.furnishMirror(class, mirror, func(r Ref, word uint32, value Ref) { m.Heap.Prefill(r, word, uint64(value)) })
		}
	}
	if class.dynamic && class.IsArray() {
		m.furnishMirror(class, class.mirror, m.Heap.SetRef)
	}
	return class.mirror
}

func (m *Machine) furnishMirror(class *Class, mirror Ref, set func(Ref, uint32, Ref)) {
	set(mirror, m.Known.mirrorLoader, m.LoaderObject(class.Loader))
	set(mirror, m.Known.mirrorModule, m.ModuleOf(class))
}

// Reflected is the class that a java.lang.Class stands for.
func (m *Machine) Reflected(mirror Ref) *Class {
	return m.byLayout[m.Heap.Word(m.NotNull(mirror), m.Known.mirrorClass)]
}

// Modifiers is what Class.getModifiers returns.
func (c *Class) Modifiers() uint16 {
	if c.IsArray() {
		return c.Element.Modifiers()&(cf.AccPublic|cf.AccPrivate|cf.AccProtected) | cf.AccFinal | cf.AccAbstract
	}
	if c.File != nil {
		for _, inner := range c.File.InnerClasses() {
			if inner.Inner == c.Name {
				return inner.Access &^ cf.AccSuper & 0x7fff
			}
		}
	}
	return c.Access &^ cf.AccSuper & 0x7fff
}

// ModuleOf is a class's java.lang.Module, or null early in the boot.
func (m *Machine) ModuleOf(class *Class) Ref {
	name := class.Package()
	if class.base().Primitive != 0 {
		name = "java/lang"
	}
	if cell := class.Loader.packages[name]; cell != 0 {
		return m.CellRef(cell)
	}
	if object := m.LoaderObject(class.Loader); object != 0 {
		return m.RefField(object, "unnamedModule")
	}
	if loader := m.Class("jdk/internal/loader/BootLoader"); m.booted {
		return m.RefField(loader.statics, "UNNAMED_MODULE")
	}
	return 0
}

func (c *Class) base() *Class {
	for c.IsArray() {
		c = c.Element
	}
	return c
}

// DefineModule tells the machine of a named module and its packages, by their internal names.
func (m *Machine) DefineModule(module Ref, name string, packages []string) {
	loader := m.LoaderOf(m.RefField(module, "loader"))
	cell := m.Cell(hash.Derive(hash.Name("module "+name), uint64(loader.ID)))
	m.SetCellRef(cell, module)
	for _, name := range packages {
		loader.packages[name] = cell
	}
	m.Change(hash.Sum{}, func() {
		for _, name := range packages {
			delete(loader.packages, name)
		}
	})
	if m.booted {
		return
	}
	m.moduleLoaders[name] = loader
	if name == "java.base" {
		for _, class := range m.byLayout {
			if class != nil && class.mirror != 0 {
				m.Heap.Prefill(class.mirror, m.Known.mirrorModule, uint64(module))
			}
		}
	}
}

// Known holds the classes and fields that the machine itself uses.
type Known struct {
	Object, String, Class, Thread, ByteArray *Class

	stringValue, stringCoder                uint32
	mirrorClass, mirrorLoader, mirrorModule uint32
	loaderID                                uint32
	thread                                  threadWords
	glue                                    *Class
}

func (m *Machine) loadKnown() {
	k := &m.Known
	k.Object = m.Class("java/lang/Object")
	k.ByteArray = m.ArrayOf(m.Primitive('B'))
	text := m.Class("java/lang/String")
	k.String, k.stringValue, k.stringCoder = text, text.Field("value").Word, text.Field("coder").Word
	m.prefillConstants(text)
	k.Class = m.Class("java/lang/Class")
	k.mirrorClass, k.mirrorLoader, k.mirrorModule = k.Class.Field("vm$class").Word, k.Class.Field("classLoader").Word, k.Class.Field("module").Word
	k.loaderID = m.Class("java/lang/ClassLoader").Field("vm$loader").Word
	k.Thread = m.Class("java/lang/Thread")
	k.thread = findThreadWords(m)
	k.glue = m.defineGlue()
}
