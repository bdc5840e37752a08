// Package javasrc says in Java source what class files hold: it finds classes and members, and writes
// their names, generic types and constants. Classes go by their internal names, and types by descriptors.
package javasrc

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Some classes and types that have rules of their own.
const (
	Object     = "java/lang/Object"
	ObjectType = "L" + Object + ";"
	StringType = "Ljava/lang/String;"
	// NullType is the type of null alone.
	NullType = "null"
)

// Library is the classes of a JDK and a class path.
type Library struct {
	JDK        *classpath.JDK
	Path       *classpath.Path
	classes    map[string]*cf.Class
	supertypes map[string][]*cf.Class
	// Err is the first class that could not be read.
	Err error
}

// NewLibrary reads nothing yet.
func NewLibrary(jdk *classpath.JDK, path *classpath.Path) *Library {
	return &Library{JDK: jdk, Path: path, classes: map[string]*cf.Class{}, supertypes: map[string][]*cf.Class{}}
}

// Class finds a class, or gives nil.
func (l *Library) Class(name string) *cf.Class {
	class, known := l.classes[name]
	if known || name == "" || name[0] == '[' {
		return class
	}
	var err error
	data, _, inJDK := l.JDK.Class(name)
	if !inJDK {
		data, _, err = l.Path.Class(name)
	}
	if data != nil {
		if class, err = cf.Parse(data); err != nil {
			class, err = nil, &verdict.InputError{Text: fmt.Sprintf("the class file of %s cannot be read: %v.\nCompile it again.", text.Escape(Dotted(name)), err)}
		} else if class.Name != name {
			class = nil
		}
	}
	l.classes[name], l.Err = class, cmp.Or(l.Err, err)
	return class
}

// InJDK reports whether a class is in one of the JDK's packages.
func (l *Library) InJDK(name string) bool { return l.Module(name) != "" }

// Module is the JDK's module that has a class's package, or "".
func (l *Library) Module(name string) string { return l.JDK.ModuleOf(Package(name)) }

// Supertypes lists a class, its superclasses from the nearest on, and then their interfaces.
func (l *Library) Supertypes(name string) []*cf.Class {
	all, known := l.supertypes[name]
	if known {
		return all
	}
	for class := l.Class(name); class != nil && !slices.Contains(all, class); class = l.Class(class.Super) {
		all = append(all, class)
	}
	for i := 0; i < len(all); i++ {
		for _, implemented := range all[i].Interfaces {
			if class := l.Class(implemented); class != nil && !slices.Contains(all, class) {
				all = append(all, class)
			}
		}
	}
	l.supertypes[name] = all
	return all
}

// Extends reports whether a class is another, or a subtype of it.
func (l *Library) Extends(sub, super string) bool {
	return sub == super || slices.ContainsFunc(l.Supertypes(sub), func(c *cf.Class) bool { return c.Name == super })
}

// Assignable reports whether a value of one type needs neither a cast nor widening to be of another.
func (l *Library) Assignable(from, to string) bool {
	switch {
	case from == to:
		return true
	case !IsReference(from) || !IsReference(to):
		return false
	case from == NullType || to == ObjectType:
		return true
	case from[0] == '[' && to[0] == '[':
		return l.Assignable(from[1:], to[1:])
	}
	return from[0] == 'L' && to[0] == 'L' && l.Extends(ClassOf(from), ClassOf(to))
}

// IsChecked reports whether an exception must be caught or declared.
func (l *Library) IsChecked(class string) bool {
	return !l.Extends(class, "java/lang/RuntimeException") && !l.Extends(class, "java/lang/Error")
}

// Covers reports whether a class is one of a list, or a subtype of one.
func (l *Library) Covers(list []string, class string) bool {
	return slices.ContainsFunc(list, func(super string) bool { return l.Extends(class, super) })
}

// Widest drops the classes that others of a list cover.
func (l *Library) Widest(classes []string) (widest []string) {
	for _, class := range classes {
		if !l.Covers(widest, class) {
			widest = append(slices.DeleteFunc(widest, func(other string) bool { return l.Extends(other, class) }), class)
		}
	}
	return widest
}

// Nesting is a class's own row of its InnerClasses. For a top-level class, Inner is "".
func Nesting(class *cf.Class) cf.InnerClass {
	if strings.Contains(class.Name, "$") {
		for _, row := range class.InnerClasses() {
			if row.Inner == class.Name && strings.HasPrefix(row.Inner, row.Outer) && row.Inner != row.Outer {
				return row
			}
		}
	}
	return cf.InnerClass{Name: path.Base(class.Name), Access: class.Access | cf.AccStatic}
}

// IsInner reports whether a class's constructors take an enclosing instance.
func IsInner(class *cf.Class) bool { return Nesting(class).Access&(cf.AccStatic|cf.AccInterface) == 0 }

// Outermost is the top-level class that a class is declared in, or the class itself.
func (l *Library) Outermost(name string) string {
	if class := l.Class(name); class != nil {
		enclosing, _, _ := class.EnclosingMethod()
		if outer := cmp.Or(Nesting(class).Outer, enclosing); outer != "" && len(outer) < len(name) {
			return l.Outermost(outer)
		}
	}
	return name
}

// HasName reports whether source can name a class at all.
func (l *Library) HasName(name string) bool {
	class := l.Class(name)
	if class == nil {
		return false
	}
	row := Nesting(class)
	return IsIdentifier(row.Name) && class.Access&cf.AccSynthetic == 0 && (row.Inner == "" || l.HasName(row.Outer))
}

// Visible reports whether source in a package can name a type.
func (l *Library) Visible(descriptor, from string) bool {
	name := ElementClass(descriptor)
	if name == "" {
		return true
	} else if !l.HasName(name) || l.InJDK(name) && !strings.HasPrefix(name, "java") && !strings.HasPrefix(name, "org/") {
		return false
	}
	row := Nesting(l.Class(name))
	return Permits(row.Access, name, from) && (Package(name) != "" || from == "") && (row.Inner == "" || l.Visible(TypeOf(row.Outer), from))
}

// Permits reports whether the access flags of something in a class let a package use it.
func Permits(access uint16, class, from string) bool {
	return access&cf.AccPublic != 0 || access&cf.AccPrivate == 0 && Package(class) == from
}

// Package is a class's, with slashes.
func Package(class string) string { return class[:max(strings.LastIndexByte(class, '/'), 0)] }

// Dotted is a class's binary name.
func Dotted(class string) string { return strings.ReplaceAll(cf.Text(class), "/", ".") }

// Simple is a type's name without its package and enclosing classes.
func Simple(descriptor string) string {
	name := cf.JavaName(descriptor)
	return cmp.Or(name[strings.LastIndexAny(name, ".$")+1:], name)
}

// TypeOf is the descriptor of a class, or of an array as the constant pool names it.
func TypeOf(class string) string {
	if strings.HasPrefix(class, "[") {
		return class
	}
	return "L" + class + ";"
}

// ClassOf is the class of a type, or "" for an array or a primitive.
func ClassOf(descriptor string) string {
	if strings.HasPrefix(descriptor, "L") {
		return descriptor[1 : len(descriptor)-1]
	}
	return ""
}

// ElementClass is ClassOf, looking through arrays.
func ElementClass(descriptor string) string { return ClassOf(strings.TrimLeft(descriptor, "[")) }

// IsReference is false for a primitive type and for void.
func IsReference(descriptor string) bool { return len(descriptor) > 1 }

// Unboxed is the primitive type that a type wraps, or "".
func Unboxed(descriptor string) string {
	if name, ok := strings.CutPrefix(ClassOf(descriptor), "java/lang/"); ok {
		if i := slices.Index([]string{"Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"}, name); i >= 0 {
			return "ZBCSIJFD"[i : i+1]
		}
	}
	return ""
}
