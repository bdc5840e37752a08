// Package envgen closes a unit, a set of classes with no main, by writing Java: a driver that calls it,
// and stubs for what it calls.
package envgen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Unit is the classes to be checked.
type Unit struct {
	*javasrc.Library
	// named are those that the user gave. classes has all that are declared in the same top-level classes too.
	named, classes []*cf.Class
	// mentions and uses are the classes and members outside the unit that it refers to.
	mentions []string
	uses     []javasrc.Member
	// lambdas are the interfaces that its lambdas implement.
	lambdas []string
}

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// NewUnit takes classes that the library has.
func NewUnit(library *javasrc.Library, names []string) (*Unit, error) {
	u := &Unit{Library: library}
	for _, name := range names {
		if !slices.Contains(u.named, u.Class(name)) {
			u.named = append(u.named, u.Class(name))
		}
	}
	for _, name := range names {
		u.gather(u.Outermost(name))
	}
	mentions := map[string]bool{}
	for _, class := range u.classes {
		u.scan(class, mentions)
	}
	u.mentions = slices.DeleteFunc(slices.Sorted(maps.Keys(mentions)), func(class string) bool { return class == "" || u.has(class) || javac.IsAPIClass(class) })
	return u, u.Err
}

func (u *Unit) has(name string) bool {
	return slices.ContainsFunc(u.named, func(c *cf.Class) bool { return u.Outermost(c.Name) == u.Outermost(name) })
}

func (u *Unit) gather(name string) {
	class := u.Class(name)
	if class == nil || slices.Contains(u.classes, class) {
		return
	}
	u.classes = append(u.classes, class)
	for _, row := range class.InnerClasses() {
		if strings.HasPrefix(row.Inner, name+"$") {
			u.gather(row.Inner)
		}
	}
}

var classInSignature = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`L([^;<>:.()\[ ]+)[;<]`) })

func (u *Unit) scan(class *cf.Class, mentions map[string]bool) {
	for i := range class.Pool.Len() {
		switch index := uint16(i); class.Pool.Tag(index) {
		case cf.TagClass:
			mentions[javasrc.ElementClass(javasrc.TypeOf(class.Pool.ClassName(index)))] = true
		case cf.TagUTF8:
			for _, match := range classInSignature().FindAllStringSubmatch(class.Pool.UTF8(index), -1) {
				if javac.IsAPIClass(match[1]) {
					continue
				} else if named := u.Class(match[1]); named != nil && named.Access&cf.AccAnnotation == 0 {
					mentions[named.Name] = true
				}
			}
		case cf.TagField, cf.TagMethod, cf.TagInterfaceMethod:
			if ref := class.Pool.Ref(index); !javac.IsAPIClass(ref.Class) {
				if m := u.Resolve(ref); m.Class != nil && !u.has(m.Class.Name) && !slices.Contains(u.uses, m) {
					u.uses, mentions[m.Class.Name] = append(u.uses, m), true
				}
			}
		case cf.TagInvokeDynamic:
			_, _, descriptor := class.Pool.Dynamic(index)
			_, result := cf.SplitDescriptor(descriptor)
			if made := u.Class(javasrc.ClassOf(result)); made != nil && made.Access&cf.AccInterface != 0 {
				u.lambdas = append(u.lambdas, made.Name)
			}
		}
	}
}

// implements reports whether an object of the unit's may be of a class other than Object.
func (u *Unit) implements(class string) bool {
	return class != javasrc.Object && (slices.ContainsFunc(u.classes, func(c *cf.Class) bool { return u.Extends(c.Name, class) }) ||
		slices.ContainsFunc(u.lambdas, func(lambda string) bool { return u.Extends(lambda, class) }))
}

// offers lists a class's public members, with those that it inherits from outside the JDK. A class with
// no public method offers all that is not private.
func (u *Unit) offers(class *cf.Class) []javasrc.Member {
	all := slices.DeleteFunc(u.Inherited(class.Name), func(m javasrc.Member) bool {
		return m.Is(cf.AccPrivate) || m.Class != class && u.InJDK(m.Class.Name) || m.Name == "main" && m.Is(cf.AccStatic)
	})
	if !slices.ContainsFunc(all, func(m javasrc.Member) bool { return m.Is(cf.AccPublic) && isOperation(m) }) {
		return all
	}
	return slices.DeleteFunc(all, func(m javasrc.Member) bool { return !m.Is(cf.AccPublic) })
}

// isOperation leaves out constructors, and the methods that every object has.
func isOperation(m javasrc.Member) bool {
	return m.IsMethod() && m.Name != javasrc.Constructor &&
		!slices.Contains([]string{"equals(Object)", "hashCode()", "toString()", "finalize()"}, m.Brief())
}

// isHandler reports whether a class's method implements a listener of events.
func (u *Unit) isHandler(class *cf.Class, m javasrc.Member) bool {
	return m.IsMethod() && slices.ContainsFunc(u.Supertypes(class.Name), func(super *cf.Class) bool {
		return super.Access&cf.AccInterface != 0 && u.Extends(super.Name, "java/util/EventListener") &&
			slices.ContainsFunc(super.Methods, func(handler cf.Member) bool { return handler.Name == m.Name && handler.Descriptor == m.Descriptor })
	})
}

func (u *Unit) String() string {
	var names []string
	for _, class := range u.named {
		names = append(names, javasrc.Dotted(class.Name))
	}
	return strings.Join(names, ", ")
}
