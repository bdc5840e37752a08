package sequence

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// declaration is a @Sequence.
type declaration struct {
	id, method string
	bindings   []binding
}

// binding says where a participant's object is. With no variable and no field, a @SequenceObject does.
type binding struct {
	participant string
	// variable is a local variable, a parameter or "this"; argument counts those last two from the receiver, or is -1.
	variable string
	argument int
	// field is one of the receiver's or, with its class, a static one.
	field, class string
}

// classes reads the class path, without loading anything into the machine.
type classes struct {
	path   *classpath.Path
	parsed map[string]*cf.Class
	// everyMarked is nil until the class path has been searched.
	everyMarked []markedField
}

func (c *classes) find(name string) *cf.Class {
	class, known := c.parsed[name]
	if !known {
		data, _, _ := c.path.Class(name) // the machine reports an unreadable class, if it needs it
		if parsed, err := cf.Parse(data); err == nil {
			class = parsed
		}
		c.parsed[name] = class
	}
	return class
}

// lineage lists a class and its superclasses on the class path.
func (c *classes) lineage(class *cf.Class) (all []*cf.Class) {
	for ; class != nil && !slices.Contains(all, class); class = c.find(class.Super) {
		all = append(all, class)
	}
	return all
}

// marked lists the @SequenceObject fields that a class declares or inherits.
func (c *classes) marked(name string) (fields []markedField) {
	for _, class := range c.lineage(c.find(name)) {
		fields = append(fields, markedFields(class)...)
	}
	return fields
}

// candidate is something that a binding can name.
type candidate struct {
	binding
	descriptor string
}

func (c candidate) name() string { return cmp.Or(c.variable, c.field) }

// candidates lists the variables of a method and then the fields that it sees, and says whether its locals have names.
func (c *classes) candidates(class *cf.Class, m *cf.Member) (all []candidate, named bool) {
	code, static := class.Code(m), m.Access&cf.AccStatic != 0
	params, _ := cf.SplitDescriptor(m.Descriptor)
	listed, _ := class.MethodParameters(m)
	slot := 0
	if !static {
		all, slot = append(all, candidate{binding{variable: "this"}, "L"}), 1
	}
	for i, descriptor := range params {
		name := class.LocalName(code, slot, 0)
		if name == "" && len(listed) == len(params) {
			name = listed[i].Name
		}
		all, slot = append(all, candidate{binding{variable: name, argument: i + 1}, descriptor}), slot+cf.Slots(descriptor)
	}
	for at := 0; at < len(code.Bytecode); at += cf.InstructionLength(code.Bytecode, at) {
		if op, slot, ok := cf.LocalOperand(code.Bytecode, at); ok && op >= cf.Istore && op <= cf.Astore {
			name, descriptor := class.Local(code, slot, at, at+cf.InstructionLength(code.Bytecode, at))
			all = append(all, candidate{binding{variable: name, argument: -1}, descriptor})
		}
	}
	named = class.Attribute(code.Attributes, "LocalVariableTable") != nil || !slices.ContainsFunc(all, func(c candidate) bool { return c.variable == "" })
	owners := c.lineage(class)
	for i, owner := range append(owners, c.find(class.NestHost())) {
		for j := 0; owner != nil && j < len(owner.Fields); j++ {
			if f := owner.Fields[j]; f.Access&cf.AccStatic != 0 {
				all = append(all, candidate{binding{field: f.Name, class: binaryName(owner.Name), argument: -1}, f.Descriptor})
			} else if !static && i < len(owners) {
				all = append(all, candidate{binding{field: f.Name, argument: -1}, f.Descriptor})
			}
		}
	}
	return slices.DeleteFunc(all, func(c candidate) bool { return c.name() == "" }), named
}

// declared reads a method's @Sequence, if it has one. The error is a *verdict.InputError.
func (c *classes) declared(class *cf.Class, m *cf.Member) (*declaration, error) {
	mark := annotation(class, m, "Sequence")
	if mark == nil || class.Code(m) == nil {
		return nil, nil
	}
	d := &declaration{id: mark.First("id"), method: cf.Text(binaryName(class.Name) + "." + m.Name)}
	candidates, named := c.candidates(class, m)
	for _, entry := range mark["objects"] {
		b, mistake := c.bind(d, entry, candidates, named)
		if mistake != "" {
			place := d.method
			if line := class.Line(class.Code(m), 0); line > 0 {
				place += fmt.Sprintf(" (%s:%d)", class.SourceFile(), line)
			}
			return nil, &verdict.InputError{Text: fmt.Sprintf("the @Sequence of %s has %q, %s", text.Escape(place), cf.Text(entry), mistake)}
		}
		d.bindings = append(d.bindings, b)
	}
	return d, nil
}

func (c *classes) bind(d *declaration, entry string, candidates []candidate, named bool) (b binding, mistake string) {
	participant, variable := splitBinding(entry)
	if participant == "" {
		return b, "which names no participant.\nWrite it as \"Name=variable\"."
	} else if slices.ContainsFunc(d.bindings, func(b binding) bool { return b.participant == participant }) {
		return b, "which repeats a participant.\nGive each a name of its own."
	}
	var names []string
	if variable == "" {
		if names = c.markedNames(d.id); slices.Contains(names, participant) {
			return binding{participant: participant, argument: -1}, ""
		}
	}
	wanted, primitive := cmp.Or(variable, participant), ""
	for _, candidate := range candidates {
		switch {
		case !isReference(candidate.descriptor) && candidate.name() == wanted:
			primitive = cf.JavaName(candidate.descriptor)
		case candidate.name() == wanted:
			candidate.participant = participant
			return candidate.binding, ""
		case isReference(candidate.descriptor):
			names = append(names, candidate.name())
		}
	}
	mistake = "but there is no parameter, local variable or field " + text.Escape(wanted)
	if variable == "" {
		mistake = "but no @SequenceObject, variable or field has that name"
	}
	switch near := text.Nearest(wanted, names); {
	case primitive != "":
		return b, "which is of type " + primitive + ".\nA participant must be an object."
	case !named && (variable != "" || near == ""):
		return b, "but the class file does not name its variables.\nCompile it with javac -g."
	case near != "":
		return b, mistake + ".\nDid you mean " + text.Escape(near) + "?"
	}
	return b, mistake + ".\nName one that the method can see, as in \"Name=variable\"."
}

// markedNames lists the participants that the class path's @SequenceObject fields give a sequence.
func (c *classes) markedNames(id string) (names []string) {
	if c.everyMarked == nil {
		c.everyMarked = []markedField{}
		for _, name := range c.path.ClassNames() {
			if data, _, _ := c.path.Class(name); bytes.Contains(data, []byte("/SequenceObject;")) && c.find(name) != nil {
				c.everyMarked = append(c.everyMarked, markedFields(c.find(name))...)
			}
		}
	}
	for _, field := range c.everyMarked {
		if concerns(field.mark, id) {
			names = append(names, field.participant)
		}
	}
	return names
}
