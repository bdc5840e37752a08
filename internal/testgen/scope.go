package testgen

import (
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// Classes finds one of the program's classes or the JDK's, or gives nil.
type Classes func(internalName string) *cf.Class

// cached spares thousands of tests from reading the same files.
func (classes Classes) cached() Classes {
	known := map[string]*cf.Class{}
	return func(name string) *cf.Class {
		class, asked := known[name]
		if !asked && name != "" && name[0] != '[' {
			class = classes(name)
			known[name] = class
		}
		return class
	}
}

// supertypes lists a class, its superclasses from the nearest on, and then their interfaces.
func (classes Classes) supertypes(name string) (all []*cf.Class) {
	for class := classes(name); class != nil && !slices.Contains(all, class); class = classes(class.Super) {
		all = append(all, class)
	}
	for i := 0; i < len(all); i++ {
		for _, implemented := range all[i].Interfaces {
			if class := classes(implemented); class != nil && !slices.Contains(all, class) {
				all = append(all, class)
			}
		}
	}
	return all
}

func (classes Classes) extends(sub, super string) bool {
	return slices.ContainsFunc(classes.supertypes(sub), func(class *cf.Class) bool { return class.Name == super })
}

// declared gives the zero Member if the class has no such field or method.
func (classes Classes) declared(owner, name, descriptor string) javasrc.Member {
	if class := classes(owner); class != nil {
		members := class.Fields
		if strings.HasPrefix(descriptor, "(") {
			members = class.Methods
		}
		if i := slices.IndexFunc(members, func(m cf.Member) bool { return m.Name == name && m.Descriptor == descriptor }); i >= 0 {
			return javasrc.Member{Class: class, Member: &members[i]}
		}
	}
	return javasrc.Member{}
}

// hasNamesake reports whether a member, seen through a class, is overloaded or hidden.
func (classes Classes) hasNamesake(through string, m javasrc.Member) bool {
	for _, class := range classes.supertypes(through) {
		members := class.Fields
		if m.IsMethod() {
			members = class.Methods
		}
		for i := range members {
			if other := &members[i]; other != m.Member && other.Name == m.Name && (m.Name != javasrc.Constructor || class == m.Class) {
				return true
			}
		}
	}
	return false
}

func inJDK(class string) bool {
	return slices.ContainsFunc([]string{"java/", "jdk/", "sun/", "com/sun/"}, func(prefix string) bool { return strings.HasPrefix(class, prefix) })
}

// scope is what the tests of one class can see, and what they call it.
type scope struct {
	Classes
	pkg string
	// meanings gives the class that a simple name stands for.
	meanings map[string]string
	// roots are the first words of the names of types, which a variable would obscure.
	roots  map[string]bool
	makers map[string]*maker
}

func newScope(classes Classes, pkg string) *scope {
	return &scope{classes, pkg, map[string]string{}, map[string]bool{}, map[string]*maker{}}
}

// canName reports whether source in the package can name a type.
func (s *scope) canName(descriptor string) bool {
	name := javasrc.ElementClass(descriptor)
	class := s.Classes(name)
	if class == nil {
		return name == ""
	}
	row := javasrc.Nesting(class)
	exported := (!inJDK(name) || strings.HasPrefix(name, "java/")) && (javasrc.Package(name) != "" || s.pkg == "")
	return exported && javasrc.IsIdentifier(cf.Text(row.Name)) && class.Access&cf.AccSynthetic == 0 && javasrc.Permits(row.Access, name, s.pkg) &&
		(row.Inner == "" || row.Outer != "" && s.canName(javasrc.TypeOf(row.Outer)))
}

// canUse reports whether a field or a method needs no reflection.
func (s *scope) canUse(m javasrc.Member) bool {
	if !s.canName(javasrc.TypeOf(m.Class.Name)) || !javasrc.Permits(m.Access, m.Class.Name, s.pkg) || m.Is(cf.AccSynthetic) {
		return false
	}
	if !m.IsMethod() {
		return javasrc.IsIdentifier(cf.Text(m.Name)) && s.canName(m.Descriptor)
	}
	// No cast to an erased type meets several bounds.
	if slices.ContainsFunc(m.Signature().Variables, func(v javasrc.Variable) bool { return len(v.Bounds) > 1 }) {
		return false
	}
	if params, _ := m.Types(); slices.ContainsFunc(params, func(param string) bool { return !s.canName(param) }) {
		return false
	}
	if m.Name == javasrc.Constructor {
		return !javasrc.IsInner(m.Class)
	}
	return javasrc.IsIdentifier(cf.Text(m.Name))
}

// name gives a class's simple name, unless that stands for another.
func (s *scope) name(class string) string {
	if file := s.Classes(class); file != nil {
		if row := javasrc.Nesting(file); row.Outer != "" {
			return s.name(row.Outer) + "." + cf.Text(row.Name)
		}
	}
	simple := path.Base(class)
	name := cf.Text(simple)
	if s.meanings[name] == "" {
		s.meanings[name] = class
		if neighbour := path.Join(s.pkg, simple); s.Classes(neighbour) != nil {
			s.meanings[name] = neighbour
		}
	}
	if s.meanings[name] != class {
		name = javasrc.Dotted(class)
	}
	root, _, _ := strings.Cut(name, ".")
	s.roots[root] = true
	return name
}

func (s *scope) typeName(descriptor string) string {
	if class := javasrc.ElementClass(descriptor); class != "" {
		return s.name(class) + strings.Repeat("[]", strings.Count(descriptor, "["))
	}
	return cf.JavaName(descriptor)
}

// nameable gives a type, or one above it that can be named.
func (s *scope) nameable(descriptor string) string {
	switch {
	case s.canName(descriptor):
		return descriptor
	case descriptor[0] == '[':
		return "[" + javasrc.ObjectType
	}
	return javasrc.ObjectType
}
