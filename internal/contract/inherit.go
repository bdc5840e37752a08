package contract

import (
	"encoding/binary"
	"path"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/weave"
)

// declaration is where a contract is written: a method, or with none, a class.
type declaration struct {
	class  *cf.Class
	method *cf.Member
}

// hierarchy is a class with those of its supertypes that are the program's.
type hierarchy struct {
	*weave.Class
	types []*cf.Class
	// invariants holds the clauses that each type declares.
	invariants map[*cf.Class][]*condition
}

func (h *hierarchy) compileInvariants() (err error) {
	h.invariants = map[*cf.Class][]*condition{}
	for _, class := range h.types {
		if h.invariants[class], err = h.compile(invariant, declaration{class: class}, nil); err != nil {
			return err
		}
	}
	return nil
}

// librarySuperclass names the JDK's nearest, if it may have methods that change the object and that a contract governs.
func (h *hierarchy) librarySuperclass() string {
	governs := slices.ContainsFunc(h.types, func(class *cf.Class) bool {
		return len(h.invariants[class]) > 0 || class.Access&cf.AccInterface != 0 && weave.Mentions(class, descriptors...)
	})
	for _, class := range h.Supertypes(h.Name) {
		if slices.Contains([]string{"java/lang/Object", "java/lang/Enum", "java/lang/Record"}, class.Name) {
			break
		} else if governs && !slices.Contains(h.types, class) {
			return strings.ReplaceAll(class.Name, "/", ".")
		}
	}
	return ""
}

// dutiesOf gathers what a method must check. A bridge owes only what the method that it leads to does not know of.
func (h *hierarchy) dutiesOf(method *cf.Member) (*duties, error) {
	d, types, mayRequire := &duties{}, h.types, true
	if target, opcode := bridged(h.Class.Class, method); opcode == cf.Invokespecial {
		owner, inherited := h.Method(target)
		if inherited == nil {
			return d, nil
		}
		known := h.Supertypes(owner.Name)
		types = slices.DeleteFunc(slices.Clone(types), func(class *cf.Class) bool { return slices.Contains(known, class) })
		mayRequire = !slices.ContainsFunc(overridden(owner, inherited, known), func(d declaration) bool { return requires.clauses(d) != nil })
	} else if opcode != 0 {
		return d, nil
	}
	for _, declared := range overridden(h.Class.Class, method, h.types) {
		if !slices.Contains(types, declared.class) {
			continue
		}
		pre, err := h.compile(requires, declared, method)
		if err != nil {
			return nil, err
		} else if mayRequire {
			d.pre = appendJoined(d.pre, pre)
		}
		post, err := h.compile(ensures, declared, method)
		if err != nil {
			return nil, err
		}
		d.post = appendJoined(d.post, post)
	}
	static := method.Access&cf.AccStatic != 0
	if constructs := method.Name == "<init>"; constructs && !h.Generated || !constructs && method.Access&cf.AccPublic != 0 && (!static || method.Name != "main") {
		for _, class := range types {
			d.invariants = appendJoined(d.invariants, slices.DeleteFunc(slices.Clone(h.invariants[class]), func(c *condition) bool { return static && c.usesThis }))
		}
	}
	return d, nil
}

// overridden lists a method's declarations among some types, its own included.
func overridden(class *cf.Class, method *cf.Member, types []*cf.Class) (all []declaration) {
	if method.Access&(cf.AccStatic|cf.AccPrivate) != 0 || method.Name == "<init>" {
		return []declaration{{class, method}}
	}
	var namesakes []declaration
	for _, super := range types {
		for i := range super.Methods {
			if m := &super.Methods[i]; m.Name == method.Name && m.Access&(cf.AccStatic|cf.AccPrivate) == 0 &&
				(m.Access&(cf.AccPublic|cf.AccProtected) != 0 || path.Dir(super.Name) == path.Dir(class.Name)) {
				namesakes = append(namesakes, declaration{super, m})
			}
		}
	}
	// Generics and covariant results give a method further descriptors, each with a bridge to one that is known.
	descriptors := []string{method.Descriptor}
	for i := 0; i < len(descriptors); i++ {
		for _, d := range namesakes {
			if target, _ := bridged(d.class, d.method); target.Descriptor == descriptors[i] && !slices.Contains(descriptors, d.method.Descriptor) {
				descriptors = append(descriptors, d.method.Descriptor)
			}
		}
	}
	return slices.DeleteFunc(namesakes, func(d declaration) bool {
		return d.method.Access&cf.AccBridge != 0 || !slices.Contains(descriptors, d.method.Descriptor)
	})
}

// bridged finds the call that a bridge makes. The opcode is 0 for any other method.
func bridged(class *cf.Class, method *cf.Member) (target cf.Ref, opcode byte) {
	if method.Access&cf.AccBridge == 0 || class.Code(method) == nil {
		return cf.Ref{}, 0
	}
	for at, code := 0, class.Code(method).Bytecode; cf.InstructionLength(code, at) > 0; at += cf.InstructionLength(code, at) {
		if op := code[at]; op == cf.Invokevirtual || op == cf.Invokespecial || op == cf.Invokeinterface {
			if target = class.Pool.Ref(binary.BigEndian.Uint16(code[at+1:])); target.Name == method.Name {
				return target, op
			}
		}
	}
	return cf.Ref{}, 0
}

// parameterNames lists the names that a class file records, or returns nil.
func parameterNames(d declaration) []string {
	params, _ := cf.SplitDescriptor(d.method.Descriptor)
	names := make([]string, len(params))
	recorded, _ := d.class.MethodParameters(d.method)
	for i := range params {
		if names[i] = d.class.LocalName(d.class.Code(d.method), parameterSlot(d.method, i), 0); names[i] == "" && len(recorded) == len(params) {
			names[i] = recorded[i].Name
		}
	}
	if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return name != "" }) {
		return nil
	}
	return names
}

// borrowedNames stands in for the names of an abstract method's parameters with those of its implementation.
func (h *hierarchy) borrowedNames(method *cf.Member) []string {
	d := declaration{h.Class.Class, method}
	if target, opcode := bridged(d.class, method); opcode != 0 {
		d.class, d.method = h.Method(target)
	}
	return parameterNames(d)
}

func parameterSlot(method *cf.Member, index int) (slot int) {
	params, _ := cf.SplitDescriptor(method.Descriptor)
	if method.Access&cf.AccStatic == 0 {
		slot++
	}
	for _, param := range params[:index] {
		slot += cf.Slots(param)
	}
	return slot
}
