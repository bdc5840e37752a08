package temporal

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/ltl"
	"github.com/sojourner-mc/sojourner/internal/sequence"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// binder finds what the atoms of a formula name on one machine.
type binder struct {
	*claim
	m *vm.Machine
	// scope is the class, by internal name, in which short names are sought first.
	scope string
	atom  ltl.Atom
	// fields are those that the atoms read.
	fields []*vm.Field
}

func (b *binder) refuse(column int, format string, args ...any) {
	panic(b.source.complain(b.formula.Text, &ltl.Mistake{Column: column, Text: fmt.Sprintf(format, args...)}))
}

func suggest(name string, candidates []string) string {
	if near := text.Nearest(name, candidates); near != "" {
		return " (did you mean " + near + "?)"
	}
	return ""
}

var dotted = strings.NewReplacer("/", ".", "$", ".")

// endsIn reports whether a name, as source would write it, can stand for a class or a type.
func endsIn(full, name string) bool {
	return strings.HasSuffix("."+dotted.Replace(full), "."+dotted.Replace(name))
}

func simpleName(class string) string { return class[strings.LastIndexAny(class, "/.$")+1:] }

func cutLast(name string) (qualifier, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// class finds a class by its full name, or by as much of the end of it as leaves no doubt.
func (b *binder) class(name string, column int) *vm.Class {
	nested, inPackage := strings.ReplaceAll(name, ".", "$"), b.scope[:strings.LastIndexByte(b.scope, '/')+1]
	for _, full := range []string{b.scope + "$" + nested, inPackage + nested, strings.ReplaceAll(name, ".", "/"), "java/lang/" + nested} {
		if class := b.m.Lookup(full); class != nil {
			return class
		}
	}
	var simple, fits []string
	for _, full := range b.m.Path.ClassNames() {
		if simple = append(simple, simpleName(full)); endsIn(full, name) {
			fits = append(fits, full)
		}
	}
	if len(fits) > 1 {
		b.refuse(column, "%s may be %s or %s; give more of its name", name, dotted.Replace(fits[0]), dotted.Replace(fits[1]))
	} else if fits == nil || b.m.Lookup(fits[0]) == nil {
		b.refuse(column, "there is no class %s%s", name, suggest(simpleName(name), simple))
	}
	return b.m.Lookup(fits[0])
}

func (b *binder) field(name string, column int) *vm.Field {
	qualifier, name := cutLast(name)
	class := b.m.Lookup(b.scope)
	if holder, _, _ := strings.Cut(qualifier, "."); class.Field(holder) != nil {
		b.refuse(column, "an atom can read static fields, but not the fields of the object in %s", holder)
	} else if qualifier != "" {
		class = b.class(qualifier, column)
	}
	field := class.Field(name)
	if field == nil {
		var statics []string
		for i := range class.Fields {
			if class.Fields[i].IsStatic() {
				statics = append(statics, class.Fields[i].Name)
			}
		}
		if class.Declared(name, "") != nil {
			b.refuse(column, `%s is a method; write its call as "%[1]s()"`, name)
		}
		b.refuse(column, "%s has no static field %s%s", class.ShortName(), name, suggest(name, statics))
	} else if !field.IsStatic() {
		b.refuse(column, "%s is not static, and an atom can read only static fields", field)
	}
	if !slices.Contains(b.fields, field) {
		b.fields = append(b.fields, field)
	}
	return field
}

// call is an atom that holds at the entry to some methods.
type call struct {
	*callSyntax
	atom ltl.Atom
	bit  ltl.Letter
	// qualifier is a class, a participant of a sequence, or empty.
	qualifier, method string
	ofParticipant     bool
}

func (c *call) fits(member *cf.Member) bool {
	if cf.Text(member.Name) != c.method || member.Access&cf.AccBridge != 0 {
		return false
	}
	descriptors, _ := cf.SplitDescriptor(member.Descriptor)
	return c.Any || slices.EqualFunc(descriptors, c.Parameters, func(descriptor string, p parameter) bool {
		return endsIn(cf.JavaName(descriptor), strings.ReplaceAll(p.Type, "...", "[]"))
	})
}

// declaredIn reports whether a class is the one that the atom names, or extends it.
func (c *call) declaredIn(class *vm.Class) bool {
	return class != nil && (c.qualifier == "" || endsIn(class.Name, c.qualifier) || c.declaredIn(class.Super) || slices.ContainsFunc(class.Interfaces, c.declaredIn))
}

// classesWith parses the program's classes that hold a word, the scope first.
func (b *binder) classesWith(word string) func(func(*cf.Class) bool) {
	return func(yield func(*cf.Class) bool) {
		for _, name := range append([]string{b.scope}, b.m.Path.ClassNames()...) {
			if data, _, _ := b.m.Path.Class(name); bytes.Contains(data, []byte(word)) { // an unreadable one is as good as none here
				if class, err := cf.Parse(data); err == nil && !yield(class) {
					return
				}
			}
		}
	}
}

// resolve makes sure that a call names something, since a slip would make its atom false for ever.
func (b *binder) resolve(c *call) {
	var qualifiers, methods []string
	if c.qualifier != "" {
		for class := range b.classesWith("Lgov/nasa/jpf/") {
			qualifiers = append(qualifiers, sequence.Participants(class)...)
		}
		if c.ofParticipant = slices.Contains(qualifiers, c.qualifier); !c.ofParticipant && suggest(c.qualifier, qualifiers) != "" &&
			!slices.ContainsFunc(b.m.Path.ClassNames(), func(full string) bool { return endsIn(full, c.qualifier) }) {
			b.refuse(b.atom.Column, "there is no class or participant %s%s", c.qualifier, suggest(c.qualifier, qualifiers))
		} else if !c.ofParticipant {
			b.class(c.qualifier, b.atom.Column)
		}
	}
	for class := range b.classesWith("") {
		if c.qualifier != "" && !c.ofParticipant && !c.declaredIn(b.m.Lookup(class.Name)) {
			continue
		}
		for i := range class.Methods {
			member := &class.Methods[i]
			if c.fits(member) && member.Access&cf.AccAbstract == 0 {
				return
			} else if member.Access&(cf.AccSynthetic|cf.AccAbstract) == 0 {
				methods = append(methods, signature(member))
			}
		}
	}
	hint := suggest(strings.TrimPrefix(strings.ReplaceAll(b.atom.Text, " ", ""), c.qualifier+"."), methods)
	if i := slices.IndexFunc(methods, func(known string) bool { return strings.HasPrefix(known, c.method+"(") }); i >= 0 {
		hint = " (did you mean " + methods[i] + "?)"
	}
	b.refuse(b.atom.Column, "the program has no method %s%s", strings.TrimSpace(b.atom.Text), hint)
}

func signature(member *cf.Member) string {
	descriptors, _ := cf.SplitDescriptor(member.Descriptor)
	for i, descriptor := range descriptors {
		descriptors[i] = simpleName(cf.JavaName(descriptor))
	}
	return cf.Text(member.Name) + "(" + strings.Join(descriptors, ",") + ")"
}
