package weave

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Class is one of the program's, as a weaver sees it.
type Class struct {
	*cf.Class
	// Generated is set for a class that has no source, such as that of a lambda.
	Generated bool
	// AllWrites is set once added code has found that it must see every write of the program's.
	AllWrites bool
	// Library gives the file name of the jar that a class is from, unless the main class is too; else "".
	Library func(name string) string
	// Find gives the file of a class by its internal name, and whether it is the program's; nil if there is none.
	// It runs no Java.
	Find func(name string) (file *cf.Class, program bool)

	inherited []Adviser
}

// Mentions reports whether a class's pool holds any of some texts, such as the descriptors of annotations.
func Mentions(class *cf.Class, texts ...string) bool { return class.Pool.HasAny(texts) }

// Supertypes lists a class, its superclasses from the nearest, and then its interfaces, each once.
func (c *Class) Supertypes(name string) []*cf.Class {
	var all []*cf.Class
	add := func(name string) {
		if file, _ := c.Find(name); file != nil && !slices.Contains(all, file) {
			all = append(all, file)
		}
	}
	add(name)
	for i := 0; i < len(all) && all[i].Super != ""; i++ {
		add(all[i].Super)
	}
	for i := 0; i < len(all); i++ {
		for _, name := range all[i].Interfaces {
			add(name)
		}
	}
	return all
}

// Field finds the declaration of a field as the JVM does, or returns nil. An empty descriptor matches any.
func (c *Class) Field(ref cf.Ref) (*cf.Class, *cf.Member) {
	file, _ := c.Find(ref.Class)
	if file == nil {
		return nil, nil
	}
	for i := range file.Fields {
		if field := &file.Fields[i]; field.Name == ref.Name && (ref.Descriptor == "" || field.Descriptor == ref.Descriptor) {
			return file, field
		}
	}
	for _, ref.Class = range append(slices.Clip(file.Interfaces), file.Super) {
		if ref.Class == "" {
			break
		} else if owner, field := c.Field(ref); field != nil {
			return owner, field
		}
	}
	return nil, nil
}

// Method finds the nearest declaration of a method, or returns nil.
func (c *Class) Method(ref cf.Ref) (*cf.Class, *cf.Member) {
	for _, file := range c.Supertypes(ref.Class) {
		for i := range file.Methods {
			if method := &file.Methods[i]; method.Name == ref.Name && method.Descriptor == ref.Descriptor {
				return file, method
			}
		}
	}
	return nil, nil
}
