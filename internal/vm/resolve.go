package vm

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// ResolveClass loads the class that a name means to a method, and checks that it may be used.
func (m *Machine) ResolveClass(from *Method, name string) *Class {
	if name == from.Class.Name {
		return from.Class
	}
	if host := from.Class.Host; host != nil && name == host.Name {
		return host
	}
	if from.trusted && name == GlueClass {
		return m.Known.glue
	}
	loader := m.loaderFor(from.Class)
	if from.trusted && strings.HasPrefix(strings.TrimLeft(name, "[L"), "java/") && !loader.Builtin() {
		loader = m.loaders[PlatformLoader] // our own code must not make the program's loader see requests that a JVM would not
	} else if from.trusted && from.woven != nil && strings.HasPrefix(name, weave.Support) {
		loader = m.loaders[AppLoader]
	}
	class := m.Load(loader, name)
	if !from.trusted && class.Access&cf.AccPublic == 0 && !class.SamePackage(from.Class) {
		m.Throw("java/lang/IllegalAccessError", "failed to access class "+class.JavaName()+" from class "+from.Class.JavaName())
	}
	return class
}

// FindField looks a field up as the JVM specification does; nil if there is none.
func (c *Class) FindField(name, descriptor string) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if field := &c.Fields[i]; field.Name == name && field.Descriptor == descriptor {
				return field
			}
		}
		for _, super := range c.Interfaces {
			if field := super.FindField(name, descriptor); field != nil {
				return field
			}
		}
	}
	return nil
}

// FindMethod looks a method up as the JVM specification does; nil if there is none.
func (c *Class) FindMethod(name, descriptor string) *Method {
	for owner := c; owner != nil; owner = owner.Super {
		if method := owner.polymorphic(name); method != nil {
			return method
		}
		method := owner.Declared(name, descriptor)
		if method != nil && (owner == c || !c.IsInterface() || method.Is(cf.AccPublic)) {
			return method
		}
		if name == "<init>" {
			return nil
		}
	}
	candidates := c.mostSpecific(name, descriptor)
	if concrete := slices.IndexFunc(candidates, isConcrete); concrete >= 0 {
		return candidates[concrete]
	}
	if len(candidates) > 0 {
		return candidates[0]
	}
	return nil
}

func isConcrete(method *Method) bool { return !method.Is(cf.AccAbstract) }

func (c *Class) polymorphic(name string) *Method {
	if c.Name == "java/lang/invoke/MethodHandle" || c.Name == "java/lang/invoke/VarHandle" {
		if method := c.Declared(name, ""); method != nil && method.IsPolymorphic() {
			return method
		}
	}
	return nil
}

// IsPolymorphic reports whether a method takes whatever arguments its call sites give.
func (m *Method) IsPolymorphic() bool {
	return m.Is(cf.AccNative) && m.Is(cf.AccVarargs) && m.Class.Package() == "java/lang/invoke"
}

// mostSpecific lists the methods of superinterfaces that no other of them overrides.
func (c *Class) mostSpecific(name, descriptor string) []*Method {
	var found []*Method
	var visit func(*Class)
	visit = func(c *Class) {
		for ; c != nil; c = c.Super {
			for _, super := range c.Interfaces {
				if method := super.Declared(name, descriptor); method == nil || method.Is(cf.AccPrivate|cf.AccStatic) {
					visit(super)
				} else if !slices.Contains(found, method) {
					found = append(found, method)
				}
			}
		}
	}
	visit(c)
	return slices.DeleteFunc(slices.Clone(found), func(method *Method) bool {
		return slices.ContainsFunc(found, func(other *Method) bool { return other != method && other.Class.Extends(method.Class) })
	})
}

// Method finds a method of a JDK class, which must exist. An empty descriptor matches any.
func (m *Machine) Method(class, name, descriptor string) *Method {
	method := m.Class(class).FindMethod(name, descriptor)
	if method == nil {
		m.Unsupported("this JDK, which lacks " + class + "." + name + descriptor)
	}
	return method
}

// Select finds the method that a virtual call of a resolved method runs on a class.
func (m *Machine) Select(receiver *Class, resolved *Method) *Method {
	if resolved.Is(cf.AccPrivate) {
		return resolved
	}
	if receiver.selected[resolved] == nil {
		if receiver.selected == nil {
			receiver.selected = map[*Method]*Method{}
		}
		receiver.selected[resolved] = m.asInherited(receiver, m.choose(receiver, resolved))
	}
	return receiver.selected[resolved]
}

func (m *Machine) choose(receiver *Class, resolved *Method) *Method {
	if !receiver.Extends(resolved.Class) {
		m.Throw("java/lang/IncompatibleClassChangeError", "Class "+receiver.JavaName()+" does not implement the requested interface "+resolved.Class.JavaName())
	}
	for owner := receiver; owner != nil; owner = owner.Super {
		if method := owner.Declared(resolved.Name, resolved.Descriptor); method != nil && method.overrides(resolved) {
			return method
		}
	}
	defaults := slices.DeleteFunc(receiver.mostSpecific(resolved.Name, resolved.Descriptor), func(method *Method) bool { return !isConcrete(method) })
	switch len(defaults) {
	case 0:
		m.Throw("java/lang/AbstractMethodError", "Receiver class "+receiver.JavaName()+" does not define or inherit an implementation of the resolved method "+
			quoteMethod(resolved.Class, resolved.Name, resolved.Descriptor))
	case 1:
	default:
		m.Throw("java/lang/IncompatibleClassChangeError", "Conflicting default methods: "+defaults[0].String()+" "+defaults[1].String())
	}
	return defaults[0]
}

func (m *Method) overrides(other *Method) bool {
	if m.Is(cf.AccPrivate | cf.AccStatic) {
		return false
	}
	if other.Is(cf.AccPublic|cf.AccProtected) || m.Class.SamePackage(other.Class) {
		return true
	}
	for between := m.Class.Super; between != nil && between != other.Class; between = between.Super {
		if method := between.Declared(m.Name, m.Descriptor); method != nil && method.overrides(other) && m.overrides(method) {
			return true
		}
	}
	return false
}

// NestHost is the host of the nest that a class belongs to.
func (m *Machine) NestHost(class *Class) *Class {
	if class.Host != nil {
		return m.NestHost(class.Host)
	}
	if class.File == nil || class.Hidden || class.File.NestHost() == "" {
		return class
	}
	var host *Class
	m.Catch(func() { host = m.Find(class.Loader, class.File.NestHost()) })
	if host == nil || !host.SamePackage(class) || !slices.Contains(host.File.NestMembers(), class.Name) {
		return class
	}
	return host
}

// MayAccess reports whether code of one class may use a member of another with the given flags.
func (m *Machine) MayAccess(from, owner *Class, access uint16) bool {
	switch {
	case from == owner, access&cf.AccPublic != 0:
		return true
	case access&cf.AccPrivate != 0:
		return m.NestHost(from) == m.NestHost(owner)
	}
	return from.SamePackage(owner) || access&cf.AccProtected != 0 && from.Extends(owner)
}

func (m *Machine) resolveField(from *Method, index uint16, static bool) *Field {
	ref := from.File.Pool.Ref(index)
	field := m.ResolveClass(from, ref.Class).FindField(ref.Name, ref.Descriptor)
	switch {
	case field == nil:
		m.Throw("java/lang/NoSuchFieldError", ref.Name)
	case field.IsStatic() != static:
		m.Throw("java/lang/IncompatibleClassChangeError", "Expected "+staticOrNot(static)+" field "+field.Class.JavaName()+"."+field.Name)
	case !from.trusted && !m.MayAccess(from.Class, field.Class, field.Access):
		m.Throw("java/lang/IllegalAccessError", "class "+from.Class.JavaName()+" tried to access field "+field.Class.JavaName()+"."+field.Name)
	}
	return field
}

func (m *Machine) resolveMethod(from *Method, ref cf.Ref, static bool) (*Class, *Method) {
	class := m.ResolveClass(from, ref.Class)
	method := class.FindMethod(ref.Name, ref.Descriptor)
	switch {
	case !from.trusted && class.IsInterface() != ref.Interface:
		m.Throw("java/lang/IncompatibleClassChangeError", class.JavaName()+" has changed between class and interface")
	case method == nil:
		m.Throw("java/lang/NoSuchMethodError", quoteMethod(class, ref.Name, ref.Descriptor))
	case method.IsStatic() != static:
		m.Throw("java/lang/IncompatibleClassChangeError", "Expected "+staticOrNot(static)+" method "+quoteMethod(class, ref.Name, ref.Descriptor))
	case !from.trusted && !m.MayAccess(from.Class, method.Class, method.Access):
		m.Throw("java/lang/IllegalAccessError", "class "+from.Class.JavaName()+" tried to access method "+quoteMethod(method.Class, ref.Name, ref.Descriptor))
	}
	return class, method
}

func staticOrNot(static bool) string {
	if static {
		return "static"
	}
	return "non-static"
}
