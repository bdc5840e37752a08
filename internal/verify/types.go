package verify

import (
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// vtype is the type of one slot: a kind in the low bits, and above them
// an index into types.classes or a bytecode offset.
type vtype uint32

// The kinds. The first nine are numbered as in stack maps.
const (
	top vtype = iota
	integer
	float
	double
	long
	null
	uninitialisedThis
	reference     // with a class
	uninitialised // with the offset of the new instruction
	secondHalf    // of a long or a double
	returnAddress // with the offset of the subroutine

	kindBits = 4
)

func (t vtype) kind() vtype            { return t & (1<<kindBits - 1) }
func (t vtype) payload() int           { return int(t >> kindBits) }
func (t vtype) with(payload int) vtype { return t | vtype(payload)<<kindBits }
func (t vtype) isWide() bool           { return t == long || t == double }
func (t vtype) isUninitialised() bool  { return t == uninitialisedThis || t.kind() == uninitialised }
func (t vtype) isObject() bool         { return t == null || t.kind() == reference }

// maxHierarchyDepth stops a walk up a hierarchy that is circular, and so can never be loaded.
const maxHierarchyDepth = 10_000

// types holds the reference types that come up in one class.
type types struct {
	class                   *classfile.Class
	hierarchy               Hierarchy
	classes                 []classInfo
	byName                  map[string]vtype
	signatures              map[string]*signature
	this, object, throwable vtype
}

type classInfo struct {
	name                      string // an internal name, or an array's descriptor
	asked, found, isInterface bool
	super                     vtype // top if there is none
}

// signature is a method's descriptor, decoded. The result is top for void.
type signature struct {
	params []vtype
	result vtype
}

func newTypes(c *classfile.Class, h Hierarchy) *types {
	ts := &types{class: c, hierarchy: h, byName: map[string]vtype{}, signatures: map[string]*signature{}}
	ts.this, ts.object, ts.throwable = ts.named(c.Name), ts.named("java/lang/Object"), ts.named("java/lang/Throwable")
	ts.learn(ts.object, "", false, true)
	ts.learn(ts.this, c.Super, c.Access&classfile.AccInterface != 0, true)
	return ts
}

func (ts *types) named(name string) vtype {
	t, ok := ts.byName[name]
	if !ok {
		t = reference.with(len(ts.classes))
		ts.byName[name] = t
		ts.classes = append(ts.classes, classInfo{name: name})
	}
	return t
}

func (ts *types) name(t vtype) string { return ts.classes[t.payload()].name }

// described returns the type that a field descriptor's values have on the stack.
func (ts *types) described(descriptor string) vtype {
	switch descriptor[0] {
	case 'L':
		return ts.named(descriptor[1 : len(descriptor)-1])
	case '[':
		return ts.named(descriptor)
	case 'J':
		return long
	case 'F':
		return float
	case 'D':
		return double
	case 'V':
		return top
	}
	return integer
}

func (ts *types) signature(descriptor string) *signature {
	s := ts.signatures[descriptor]
	if s == nil {
		params, result := classfile.SplitDescriptor(descriptor)
		s = &signature{make([]vtype, len(params)), ts.described(result)}
		for i, param := range params {
			s.params[i] = ts.described(param)
		}
		ts.signatures[descriptor] = s
	}
	return s
}

func (ts *types) isArray(t vtype) bool { return t.kind() == reference && ts.name(t)[0] == '[' }

// component returns the type of an array's elements if they are references, and otherwise top.
func (ts *types) component(t vtype) vtype {
	if ts.isArray(t) && len(ts.name(t)) > 2 {
		return ts.described(ts.name(t)[1:])
	}
	return top
}

func (ts *types) descriptor(t vtype) string {
	if ts.isArray(t) {
		return ts.name(t)
	}
	return "L" + ts.name(t) + ";"
}

func (ts *types) arrayOf(t vtype) vtype { return ts.named("[" + ts.descriptor(t)) }

func (ts *types) learn(t vtype, superName string, isInterface, found bool) {
	super := top
	if found && superName != "" {
		super = ts.named(superName)
	}
	ts.classes[t.payload()] = classInfo{ts.name(t), true, found, isInterface, super}
}

func (ts *types) info(t vtype) classInfo {
	if !ts.classes[t.payload()].asked {
		super, isInterface, found := ts.hierarchy.Lookup(ts.name(t))
		ts.learn(t, super, isInterface, found)
	}
	return ts.classes[t.payload()]
}

// extends reports whether ancestor is the class t or above it, or else whether a missing class hides the answer.
func (ts *types) extends(t, ancestor vtype) (yes, hidden bool) {
	for range maxHierarchyDepth {
		if t == ancestor || t == top {
			return t == ancestor, false
		}
		info := ts.info(t)
		if !info.found {
			break
		}
		t = info.super
	}
	return false, true
}

func (ts *types) assignable(from, to vtype) bool {
	switch {
	case from == to, to == top:
		return true
	case to.kind() != reference, !from.isObject():
		return false
	case from == null, to == ts.object:
		return true
	case ts.isArray(to):
		element := ts.component(to)
		return element != top && ts.assignable(ts.component(from), element)
	case ts.isArray(from):
		return ts.name(to) == "java/lang/Cloneable" || ts.name(to) == "java/io/Serializable"
	}
	// Any object may pass for an interface: invokeinterface checks when it runs.
	if info := ts.info(to); !info.found || info.isInterface {
		return true
	}
	yes, hidden := ts.extends(from, to)
	return yes || hidden
}

// join returns the most precise type that covers both.
func (ts *types) join(a, b vtype) vtype {
	switch {
	case a == b:
		return a
	case !a.isObject(), !b.isObject():
		return top
	case a == null:
		return b
	case b == null:
		return a
	case ts.component(a) != top && ts.component(b) != top:
		return ts.arrayOf(ts.join(ts.component(a), ts.component(b)))
	case ts.isArray(a), ts.isArray(b), a == ts.object, b == ts.object:
		return ts.object
	}
	// A class that cannot be loaded has no instances, so it adds nothing.
	if _, hidden := ts.extends(b, ts.object); hidden {
		return a
	}
	if _, hidden := ts.extends(a, ts.object); hidden {
		return b
	}
	for ; a != top; a = ts.info(a).super {
		if yes, _ := ts.extends(b, a); yes {
			return a
		}
	}
	return ts.object
}

var kindNames = [...]string{
	top: "an unusable value", integer: "int", float: "float", double: "double", long: "long", null: "null",
	uninitialisedThis: "the uninitialised this", secondHalf: "half of a long or a double", returnAddress: "a return address",
}

// show names a type in a message.
func (ts *types) show(t vtype) string {
	switch t.kind() {
	case reference:
		return classfile.JavaName(ts.descriptor(t))
	case uninitialised:
		return fmt.Sprintf("the uninitialised object from offset %d", t.payload())
	}
	return kindNames[t.kind()]
}

func dimensions(name string) int { return len(name) - len(strings.TrimLeft(name, "[")) }
