// Package nullmessage words the message of a NullPointerException as HotSpot does (JEP 358).
package nullmessage

import (
	"cmp"
	"encoding/binary"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// maxDereferences is how far back a chain such as a.b.c is spelt out.
const maxDereferences = 5

// elementNames is in the order of the array loads and stores.
var elementNames = [...]string{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"}

// Describe returns the message, in modified UTF-8, for a null reference at an instruction.
// It returns "" if that cannot meet one, which includes the call of an exception's constructor.
func Describe(c *cf.Class, m *cf.Member, bci int) string {
	code := c.Code(m)
	if code == nil || cf.InstructionLength(code.Bytecode, bci) == 0 {
		return ""
	}
	d := describer{class: c, method: m, code: code}
	action := d.action(bci)
	if action == "" {
		return ""
	}
	d.states = trace(&c.Pool, code, bci)
	pops, _ := cf.StackEffect(&c.Pool, code.Bytecode, bci)
	depth := pops - 1 // the reference is always the first operand
	origin := d.states[bci].origin(depth)
	if origin == unknown {
		return "Cannot " + action
	}
	subject := `"` + d.expression(bci, depth, maxDereferences) + `"`
	if isCall(code.Bytecode[origin]) {
		subject = "the return value of " + subject
	}
	return "Cannot " + action + " because " + subject + " is null"
}

type describer struct {
	class  *cf.Class
	method *cf.Member
	code   *cf.Code
	states map[int]*state
}

func isCall(op byte) bool { return op >= cf.Invokevirtual && op <= cf.Invokeinterface }

func (d *describer) operand(at int) uint16 { return binary.BigEndian.Uint16(d.code.Bytecode[at+1:]) }
func (d *describer) ref(at int) cf.Ref     { return d.class.Pool.Ref(d.operand(at)) }

// action says what an instruction does with a reference, or returns "".
func (d *describer) action(at int) string {
	switch op := d.code.Bytecode[at]; {
	case op >= cf.Iaload && op <= cf.Saload:
		return "load from " + elementNames[op-cf.Iaload] + " array"
	case op >= cf.Iastore && op <= cf.Sastore:
		return "store to " + elementNames[op-cf.Iastore] + " array"
	case op == cf.Arraylength:
		return "read the array length"
	case op == cf.Athrow:
		return "throw exception"
	case op == cf.Monitorenter:
		return "enter synchronized block"
	case op == cf.Monitorexit:
		return "exit synchronized block"
	case op == cf.Getfield:
		return `read field "` + d.ref(at).Name + `"`
	case op == cf.Putfield:
		return `assign field "` + d.ref(at).Name + `"`
	case isCall(op) && op != cf.Invokestatic && d.ref(at).Name != "<init>":
		return `invoke "` + methodName(d.ref(at)) + `"`
	}
	return ""
}

// expression writes the value at a depth of the stack before an instruction as Java, or returns "".
func (d *describer) expression(user, depth, dereferences int) string {
	at, code := d.states[user].origin(depth), d.code.Bytecode
	if at == unknown || dereferences == 0 {
		return ""
	}
	if op, slot, ok := cf.LocalOperand(code, at); ok && (op == cf.Iload || op == cf.Aload) {
		return d.local(slot, at, d.states[user].pristine(slot))
	}
	switch op := code[at]; {
	case op == cf.AconstNull:
		return "null"
	case op >= cf.IconstM1 && op <= cf.Iconst5:
		return strconv.Itoa(int(op) - cf.Iconst0)
	case op == cf.Bipush:
		return strconv.Itoa(int(int8(code[at+1])))
	case op == cf.Sipush:
		return strconv.Itoa(int(d.operand(at))) // HotSpot shows it unsigned
	case op == cf.Iaload, op == cf.Aaload:
		array, index := d.expression(at, 1, dereferences-1), d.expression(at, 0, dereferences)
		return cmp.Or(array, "<array>") + "[" + cmp.Or(index, "...") + "]"
	case op == cf.Getstatic:
		return memberName(d.ref(at))
	case op == cf.Getfield:
		if owner := d.expression(at, 0, dereferences-1); owner != "" {
			return owner + "." + d.ref(at).Name
		}
		return d.ref(at).Name
	case isCall(op):
		return methodName(d.ref(at))
	}
	return ""
}

func (d *describer) local(slot, at int, pristine bool) string {
	if name := d.class.LocalName(d.code, slot, at); name != "" {
		return name
	}
	if pristine {
		end := 0
		if d.method.Access&cf.AccStatic == 0 {
			if end++; slot == 0 {
				return "this"
			}
		}
		params, _ := cf.SplitDescriptor(d.method.Descriptor)
		for i, param := range params {
			if end += cf.Slots(param); slot < end {
				return "<parameter" + strconv.Itoa(i+1) + ">"
			}
		}
	}
	return "<local" + strconv.Itoa(slot) + ">"
}

func memberName(ref cf.Ref) string {
	class := strings.ReplaceAll(ref.Class, "/", ".")
	if class == "java.lang.Object" || class == "java.lang.String" {
		class = shorten(class)
	}
	return class + "." + ref.Name
}

func methodName(ref cf.Ref) string {
	params, _ := cf.SplitDescriptor(ref.Descriptor)
	for i, param := range params {
		params[i] = shorten(cf.JavaName(param))
	}
	return memberName(ref) + "(" + strings.Join(params, ", ") + ")"
}

// shorten drops the package of Object and String. HotSpot compares only a prefix, so StringBuilder loses it too.
func shorten(name string) string {
	if strings.HasPrefix(name, "java.lang.Object") || strings.HasPrefix(name, "java.lang.String") {
		return strings.TrimPrefix(name, "java.lang.")
	}
	return name
}
