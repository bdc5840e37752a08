package javasrc

import (
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Constructor is the name that constructors have in a class file.
const Constructor = "<init>"

// Member is a field or a method, and the class that declares it. The zero Member is none.
type Member struct {
	Class *cf.Class
	*cf.Member
}

// Members lists a class's fields and then its methods.
func Members(class *cf.Class) (all []Member) {
	for _, list := range [][]cf.Member{class.Fields, class.Methods} {
		for i := range list {
			all = append(all, Member{class, &list[i]})
		}
	}
	return all
}

// Resolve finds what a reference names.
func (l *Library) Resolve(ref cf.Ref) Member {
	var abstract Member
	for _, class := range l.Supertypes(ref.Class) {
		list := class.Fields
		if strings.HasPrefix(ref.Descriptor, "(") {
			list = class.Methods
		}
		i := slices.IndexFunc(list, func(m cf.Member) bool { return m.Name == ref.Name && m.Descriptor == ref.Descriptor })
		if i >= 0 && list[i].Access&cf.AccAbstract == 0 && abstract.Class == nil {
			return Member{class, &list[i]}
		} else if i >= 0 && abstract.Class == nil {
			abstract = Member{class, &list[i]}
		}
	}
	return abstract
}

// Inherited lists the members that source can reach through a class: its own, and those that it
// inherits and does not override.
func (l *Library) Inherited(name string) (all []Member) {
	seen := map[string]bool{}
	for _, class := range l.Supertypes(name) {
		for _, m := range Members(class) {
			own := class.Name == name
			if !own && (m.Name == Constructor || m.Is(cf.AccPrivate) || m.IsMethod() && m.Is(cf.AccStatic) && class.Access&cf.AccInterface != 0) ||
				m.Is(cf.AccSynthetic) || m.Name != Constructor && !IsIdentifier(m.Name) {
				continue
			}
			key := m.Name
			if m.IsMethod() {
				params, _ := l.TypesThrough(name, m, false)
				key += "(" + strings.Join(params, "")
			}
			if !seen[key] {
				seen[key], all = true, append(all, m)
			}
		}
	}
	return all
}

// Is reports whether the member has any of some access flags.
func (m Member) Is(flags uint16) bool { return m.Access&flags != 0 }

// Identifier is the member's name in source. javac keeps this$0 for itself.
func (m Member) Identifier() string {
	if level, isOuter := strings.CutPrefix(m.Name, "this$"); isOuter {
		return "outer$" + level
	}
	return cf.Text(m.Name)
}

// IsMethod is false for a field.
func (m Member) IsMethod() bool { return m.Descriptor[0] == '(' }

// Types gives the erased types of the parameters, and of the result or the field.
func (m Member) Types() (params []string, result string) {
	if !m.IsMethod() {
		return nil, m.Descriptor
	}
	return cf.SplitDescriptor(m.Descriptor)
}

// Throws lists the classes of a method's throws clause.
func (m Member) Throws() []string { return m.Class.Exceptions(m.Member) }

// Brief is the member's name, and the simple names of a method's parameter types.
func (m Member) Brief() string {
	params, _ := m.Types()
	for i, param := range params {
		params[i] = Simple(param)
	}
	switch {
	case !m.IsMethod():
		return cf.Text(m.Name)
	case m.Name == "<clinit>":
		return "static {}"
	case m.Name == Constructor:
		return Simple(TypeOf(m.Class.Name)) + "(" + strings.Join(params, ", ") + ")"
	}
	return cf.Text(m.Name) + "(" + strings.Join(params, ", ") + ")"
}

func (m Member) String() string {
	if m.Name == Constructor {
		return "new " + m.Brief()
	}
	return Simple(TypeOf(m.Class.Name)) + "." + m.Brief()
}

// ParameterNames takes the names from the debugging information, or makes them up.
func (m Member) ParameterNames() (names []string) {
	params, _ := m.Types()
	code, slot := m.Class.Code(m.Member), 1
	if m.Is(cf.AccStatic) {
		slot = 0
	}
	for i, param := range params {
		name := m.Class.LocalName(code, slot, 0)
		if !IsIdentifier(name) || slices.Contains(names, name) {
			name = "param" + strconv.Itoa(i)
		}
		names, slot = append(names, cf.Text(name)), slot+cf.Slots(param)
	}
	return names
}

// Instructions lists the offsets of some bytecode's instructions, up to the first that is malformed.
func Instructions(bytecode []byte) (offsets []int) {
	for at := 0; cf.InstructionLength(bytecode, at) > 0; at += cf.InstructionLength(bytecode, at) {
		offsets = append(offsets, at)
	}
	return offsets
}
