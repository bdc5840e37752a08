// Package sequence follows the participants of a @Sequence, and draws the calls among them.
package sequence

import (
	"cmp"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// annotation finds one by its simple name, in either package.
func annotation(class *cf.Class, member *cf.Member, name string) cf.Annotation {
	if member.Attributes == nil || member.Access&cf.AccSynthetic != 0 { // javac copies a method's annotations to its bridge
		return nil
	}
	if found := class.Annotation(member.Attributes, "Lgov/nasa/jpf/annotation/"+name+";"); found != nil {
		return found
	}
	return class.Annotation(member.Attributes, "Lgov/nasa/jpf/"+name+";")
}

// concerns reports whether there is an annotation, and it is for a sequence.
func concerns(a cf.Annotation, id string) bool {
	return a != nil && (len(a["id"]) == 0 || slices.Contains(a["id"], id))
}

// element is an annotation's text.
func element(a cf.Annotation, name string) string { return cf.Text(a.First(name)) }

// Declares reports whether a class has a @Sequence.
func Declares(class *cf.Class) bool {
	return slices.ContainsFunc(class.Methods, func(m cf.Member) bool { return annotation(class, &m, "Sequence") != nil })
}

// Participants lists the names that a class gives to participants, in @Sequence or @SequenceObject.
func Participants(class *cf.Class) (names []string) {
	for i := range class.Methods {
		for _, entry := range annotation(class, &class.Methods[i], "Sequence")["objects"] {
			name, _ := splitBinding(entry)
			names = append(names, name)
		}
	}
	for _, field := range markedFields(class) {
		names = append(names, field.participant)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func splitBinding(entry string) (participant, variable string) {
	participant, variable, _ = strings.Cut(entry, "=")
	return strings.TrimSpace(cf.Text(participant)), strings.TrimSpace(variable)
}

// markedField is one with @SequenceObject.
type markedField struct {
	class, name, participant string
	static                   bool
	mark                     cf.Annotation
}

func (f markedField) compare(other markedField) int {
	return cmp.Or(cmp.Compare(f.class, other.class), cmp.Compare(f.name, other.name))
}

func markedFields(class *cf.Class) (fields []markedField) {
	for i := range class.Fields {
		f := &class.Fields[i]
		if mark := annotation(class, f, "SequenceObject"); mark != nil && isReference(f.Descriptor) {
			fields = append(fields, markedField{class.Name, f.Name, cmp.Or(element(mark, "object"), cf.Text(f.Name)), f.Access&cf.AccStatic != 0, mark})
		}
	}
	return fields
}

func isReference(descriptor string) bool { return descriptor[0] == 'L' || descriptor[0] == '[' }

func binaryName(internal string) string { return strings.ReplaceAll(internal, "/", ".") }
