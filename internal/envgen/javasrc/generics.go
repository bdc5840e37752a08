package javasrc

import (
	"cmp"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// Type is a generic type.
type Type struct {
	// Erased is its descriptor. It is "" for a variable and for a wildcard.
	Erased     string
	variable   string
	dimensions int
	wildcard   byte
	arguments  []Type
	outer      *Type
}

// Variable is a type parameter.
type Variable struct {
	Name   string
	Bounds []Type
}

// Signature is the generic form of a class, a method or a field.
type Signature struct {
	Variables []Variable
	// Params are a method's. Types are a class's supertypes, a method's result or a field's type.
	Params, Types, Throws []Type
}

// signatureReader reads to the end without failing, and sets bad on what is malformed.
type signatureReader struct {
	rest string
	bad  bool
}

func (r *signatureReader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *signatureReader) until(end string) bool {
	r.bad = r.bad || r.rest == ""
	return !r.bad && !r.take(end)
}

func (r *signatureReader) word() string {
	n := strings.IndexAny(r.rest, ".;<:>")
	if n <= 0 {
		r.bad, n = true, len(r.rest)
	}
	word := r.rest[:n]
	r.rest = r.rest[n:]
	return word
}

func (r *signatureReader) read() (t Type) {
	switch {
	case r.take("*"):
		return Type{wildcard: '*'}
	case r.take("+"):
		t.wildcard = '+'
	case r.take("-"):
		t.wildcard = '-'
	}
	for r.take("[") {
		t.dimensions++
	}
	switch {
	case r.take("T"):
		t.variable = r.word()
		r.take(";")
	case r.take("L"):
		for name := r.word(); ; name += "$" + r.word() {
			t.Erased = TypeOf(name)
			for opened := r.take("<"); opened && r.until(">"); {
				t.arguments = append(t.arguments, r.read())
			}
			if !r.take(".") {
				break
			}
			t.outer, t.arguments = &Type{Erased: t.Erased, arguments: t.arguments, outer: t.outer}, nil
		}
		r.take(";")
	case r.rest != "" && strings.ContainsAny(r.rest[:1], "ZBCSIJFDV"):
		t.Erased, r.rest = r.rest[:1], r.rest[1:]
	default:
		r.bad = true
	}
	return t
}

func parseSignature(text string) (s Signature, ok bool) {
	r := &signatureReader{rest: text}
	for opened := r.take("<"); opened && r.until(">"); {
		v := Variable{Name: r.word()}
		for r.take("::") || r.take(":") {
			v.Bounds = append(v.Bounds, r.read())
		}
		s.Variables = append(s.Variables, v)
	}
	for opened := r.take("("); opened && r.until(")"); {
		s.Params = append(s.Params, r.read())
	}
	for !r.bad && r.rest != "" {
		if r.take("^") {
			s.Throws = append(s.Throws, r.read())
		} else {
			s.Types = append(s.Types, r.read())
		}
	}
	return s, !r.bad && len(s.Types) > 0
}

// ClassSignature has the superclass first among its Types.
func ClassSignature(class *cf.Class) Signature {
	if s, ok := parseSignature(class.Signature(class.Attributes)); ok && len(s.Types) == 1+len(class.Interfaces) {
		return s
	}
	s := Signature{Types: []Type{{Erased: TypeOf(cmp.Or(class.Super, Object))}}}
	for _, implemented := range class.Interfaces {
		s.Types = append(s.Types, Type{Erased: TypeOf(implemented)})
	}
	return s
}

// Signature leaves out the enclosing instance that an inner class's constructor takes.
func (m Member) Signature() Signature {
	s, ok := parseSignature(m.Class.Signature(m.Attributes))
	if !ok {
		if s, _ = parseSignature(m.Descriptor); m.Name == Constructor && IsInner(m.Class) && len(s.Params) > 0 {
			s.Params = s.Params[1:]
		}
	}
	if s.Throws == nil && m.IsMethod() {
		for _, class := range m.Throws() {
			s.Throws = append(s.Throws, Type{Erased: TypeOf(class)})
		}
	}
	return s
}

// IsPlain reports whether a type is its own erasure.
func (t Type) IsPlain() bool { return t.Erased != "" && t.arguments == nil && t.outer == nil }

// IsGeneric reports whether a class, or one that its instances lie in, has type parameters.
func (l *Library) IsGeneric(name string) bool {
	class := l.Class(name)
	return class != nil && (ClassSignature(class).Variables != nil || IsInner(class) && l.IsGeneric(Nesting(class).Outer))
}

// TypesThrough gives the erased types of a member as a subclass sees it: a Box<String>'s put takes a String.
// If raw is set, a generic subclass is named without type arguments, which erases all that it inherits.
func (l *Library) TypesThrough(subclass string, m Member, raw bool) (params []string, result string) {
	params, result = m.Types()
	s := m.Signature()
	if m.Is(cf.AccStatic) || len(s.Params) != len(params) || raw && l.IsGeneric(subclass) {
		return params, result
	}
	bindings, _ := l.bindings(subclass, m.Class.Name, nil, 0)
	for _, own := range s.Variables {
		delete(bindings, own.Name)
	}
	for i, param := range s.Params {
		params[i] = cmp.Or(param.erase(bindings), params[i])
	}
	return params, cmp.Or(s.Types[0].erase(bindings), result)
}

func (t Type) erase(bindings map[string]string) string {
	if element := cmp.Or(t.Erased, bindings[t.variable]); element != "" {
		return strings.Repeat("[", t.dimensions) + element
	}
	return ""
}

// bindings gives the erased type arguments that a class gives one of its supertypes.
func (l *Library) bindings(name, super string, arguments []string, depth int) (map[string]string, bool) {
	const deepest = 64 // a damaged hierarchy may be a cycle
	class := l.Class(name)
	if class == nil || depth > deepest || !l.Extends(name, super) {
		return nil, false
	}
	s, bound := ClassSignature(class), map[string]string{}
	for i, v := range s.Variables {
		if i < len(arguments) {
			bound[v.Name] = arguments[i]
		} else if depth == 0 && name != super && v.Bounds != nil {
			bound[v.Name] = v.Bounds[0].Erased
		}
	}
	if name == super {
		return bound, true
	}
	for _, parent := range s.Types {
		var passed []string
		for _, argument := range parent.arguments {
			passed = append(passed, argument.erase(bound))
		}
		if found, ok := l.bindings(ClassOf(parent.Erased), super, passed, depth+1); ok {
			return found, true
		}
	}
	return nil, false
}

// VariableIn gives the type that a class has for a parameter of its own or its superclass's constructor, if that
// parameter is a variable of the constructor's class, or an array of one.
func (m Member) VariableIn(class *cf.Class, param Type) (Type, bool) {
	isIt := func(v Variable) bool { return v.Name == param.variable }
	i := slices.IndexFunc(ClassSignature(m.Class).Variables, isIt)
	arguments := ClassSignature(class).Types[0].arguments
	switch {
	case i < 0 || slices.ContainsFunc(m.Signature().Variables, isIt) || class != m.Class && i >= len(arguments):
		return param, false
	case class != m.Class:
		arguments[i].dimensions += param.dimensions
		return arguments[i], true
	}
	return param, true
}

// Generic writes a type.
func (f *File) Generic(t Type) string {
	if t.wildcard == '*' {
		return "?"
	}
	name := t.variable
	if t.outer != nil {
		name = f.Generic(*t.outer) + "." + Simple(t.Erased)
	} else if name == "" {
		name = f.Type(t.Erased)
	}
	if t.arguments != nil {
		name += "<" + f.Generics(t.arguments, ", ") + ">"
	}
	return map[byte]string{'+': "? extends ", '-': "? super "}[t.wildcard] + name + strings.Repeat("[]", t.dimensions)
}

// Generics writes a list of types.
func (f *File) Generics(types []Type, separator string) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = f.Generic(t)
	}
	return strings.Join(names, separator)
}

// Variables writes a list of type parameters with its angle brackets, or nothing.
func (f *File) Variables(variables []Variable) string {
	var parts []string
	for _, v := range variables {
		if len(v.Bounds) == 0 || len(v.Bounds) == 1 && v.Bounds[0].Erased == ObjectType {
			parts = append(parts, v.Name)
		} else {
			parts = append(parts, v.Name+" extends "+f.Generics(v.Bounds, " & "))
		}
	}
	if parts == nil {
		return ""
	}
	return "<" + strings.Join(parts, ", ") + ">"
}
