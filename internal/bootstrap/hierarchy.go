package bootstrap

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// answer is the reply to a question about classes that may be out of sight.
type answer int

const (
	no answer = iota
	perhaps
	yes
)

func (l *linker) find(name string) *cf.Class {
	if name == l.caller.Name {
		return l.caller
	}
	if l.finder == nil || name == "" || name[0] == '[' {
		return nil
	}
	return l.finder(name)
}

// isPlainInterface knows the JDK's commonest functional interfaces, none of them Serializable.
func isPlainInterface(name string) bool {
	switch name {
	case "java/lang/Runnable", "java/util/Comparator", "java/util/concurrent/Callable", "java/security/PrivilegedAction":
		return true
	}
	return strings.HasPrefix(name, "java/util/function/")
}

// withSuperinterfaces returns some interfaces and all that they extend, each once, and whether
// all of them were in sight.
func (l *linker) withSuperinterfaces(interfaces []string) (all []string, complete bool) {
	all, complete = slices.Clone(interfaces), true
	for i := 0; i < len(all); i++ {
		c := l.find(all[i])
		if c == nil {
			complete = false
			continue
		}
		for _, super := range c.Interfaces {
			if !slices.Contains(all, super) {
				all = append(all, super)
			}
		}
	}
	return all, complete
}

func (l *linker) inheritsSerializable(interfaces []string) answer {
	all, complete := l.withSuperinterfaces(slices.DeleteFunc(slices.Clone(interfaces), isPlainInterface))
	switch {
	case slices.Contains(all, serializableClass):
		return yes
	case complete:
		return no
	}
	return perhaps
}

func declared(c *cf.Class, ref cf.Ref) *cf.Member {
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == ref.Name && m.Descriptor == ref.Descriptor {
			return m
		}
	}
	return nil
}

// declaringClass resolves a method reference (JVMS 5.4.3.3 and 5.4.3.4). It returns nil if
// there is no such method or a class on the way is out of sight.
func (l *linker) declaringClass(ref cf.Ref) *cf.Class {
	var visited, interfaces []string
	for name := ref.Class; name != "" && !slices.Contains(visited, name); {
		c := l.find(name)
		if c == nil {
			return nil
		}
		// An interface inherits only the public methods of Object.
		if m := declared(c, ref); m != nil && (!ref.Interface || name == ref.Class || m.Access&cf.AccPublic != 0) {
			return c
		}
		visited, interfaces, name = append(visited, name), append(interfaces, c.Interfaces...), c.Super
	}
	return l.declaringInterface(interfaces, ref)
}

// declaringInterface picks a most specific declaration, preferring a default method.
func (l *linker) declaringInterface(interfaces []string, ref cf.Ref) (best *cf.Class) {
	all, complete := l.withSuperinterfaces(interfaces)
	if !complete {
		return nil
	}
	var candidates []*cf.Class
	var direct []string
	for _, name := range all {
		c := l.find(name)
		if m := declared(c, ref); m != nil && m.Access&(cf.AccPrivate|cf.AccStatic) == 0 {
			candidates, direct = append(candidates, c), append(direct, c.Interfaces...)
		}
	}
	overridden, _ := l.withSuperinterfaces(direct)
	for _, c := range candidates {
		if !slices.Contains(overridden, c.Name) && (best == nil || declared(c, ref).Access&cf.AccAbstract == 0) {
			best = c
		}
	}
	return best
}
