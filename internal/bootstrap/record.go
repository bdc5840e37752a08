package bootstrap

import (
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

func (l *linker) recordMethod() error {
	record, names := l.args.class(), l.args.text()
	var fields []cf.Ref
	for l.args.more() {
		kind, field := l.args.handle()
		if kind != cf.RefGetField || field.Class != record {
			l.args.fail(errUnknown) // any handle may serve as a getter, but javac's read fields
		}
		fields = append(fields, field)
	}
	if err := l.args.end(); err != nil {
		return err
	}
	switch self := typeOf(record); l.name + l.descriptor {
	case "equals(" + self + objectType + ")Z":
		recordEquals(l.begin("Record", l.descriptor), record, fields)
	case "hashCode(" + self + ")I":
		recordHashCode(l.begin("Record", l.descriptor), fields)
	case "toString(" + self + ")" + stringType:
		return l.recordToString(record, names, fields)
	default:
		return fmt.Errorf("%s%s is not a method of Object on %s", l.name, l.descriptor, record)
	}
	return nil
}

func loadComponent(a *cf.Asm, slot int, field cf.Ref) *cf.Asm {
	return a.Load(objectType, slot).Field(cf.Getfield, field.Class, field.Name, field.Descriptor)
}

func recordEquals(a *cf.Asm, record string, fields []cf.Ref) {
	equal, different := a.Label(), a.Label()
	a.Op(cf.Aload0, cf.Aload1).Jump(cf.IfAcmpeq, equal)
	a.Op(cf.Aload1).Type(cf.Instanceof, record).Jump(cf.Ifeq, different)
	// The JDK compares the last component first.
	for _, field := range slices.Backward(fields) {
		loadComponent(a, 0, field)
		loadComponent(a, 1, field)
		if isPrimitive(field.Descriptor) {
			jumpIfDifferent(a, field.Descriptor, different)
		} else {
			a.Invoke(cf.Invokestatic, objectsClass, "equals", "("+objectType+objectType+")Z").Jump(cf.Ifeq, different)
		}
	}
	a.Bind(equal).Int(1).Op(cf.Ireturn)
	a.Bind(different).Int(0).Op(cf.Ireturn)
}

// jumpIfDifferent compares two primitive values as their wrappers' equals would: NaN equals
// itself, and the two zeros differ.
func jumpIfDifferent(a *cf.Asm, primitive string, target cf.Label) {
	switch primitive {
	case "J":
		a.Op(cf.Lcmp).Jump(cf.Ifne, target)
	case "F", "D":
		a.Invoke(cf.Invokestatic, primitives[primitive].wrapper, "compare", "("+primitive+primitive+")I").Jump(cf.Ifne, target)
	default:
		a.Jump(cf.IfIcmpne, target)
	}
}

func recordHashCode(a *cf.Asm, fields []cf.Ref) {
	if len(fields) == 0 {
		a.Int(0)
	}
	for i, field := range fields {
		if i > 0 {
			a.Int(31).Op(cf.Imul)
		}
		loadComponent(a, 0, field)
		switch d := field.Descriptor; d {
		case "B", "S", "C", "I": // the value is its own hash
		case "Z", "J", "F", "D":
			a.Invoke(cf.Invokestatic, primitives[d].wrapper, "hashCode", "("+d+")I")
		default:
			a.Invoke(cf.Invokestatic, objectsClass, "hashCode", "("+objectType+")I")
		}
		if i > 0 {
			a.Op(cf.Iadd)
		}
	}
	a.Op(cf.Ireturn)
}

func (l *linker) recordToString(record, joinedNames string, fields []cf.Ref) error {
	var names []string
	if trimmed := strings.TrimRight(joinedNames, ";"); trimmed != "" {
		names = strings.Split(trimmed, ";")
	}
	if len(names) != len(fields) {
		return fmt.Errorf("there are %d names for %d components", len(names), len(fields))
	}
	if record != l.caller.Name {
		return errUnknown // the simple name is in another class file
	}
	a, name := l.begin("Record", l.descriptor), simpleName(l.caller)
	if len(fields) == 0 && l.release >= 18 {
		a.String(name + "[]").Op(cf.Areturn) // every call returns the same string
		return nil
	}
	t := beginText(a, len(name+"[]")+len(joinedNames)+len("=,")*len(fields), len(fields))
	t.literal(name + "[")
	for i, field := range fields {
		if i > 0 {
			t.literal(", ")
		}
		t.literal(names[i] + "=")
		loadComponent(t.flush(), 0, field)
		t.appendValue(field.Descriptor)
	}
	t.literal("]")
	t.returnString()
	return nil
}

// simpleName returns what Class.getSimpleName does.
func simpleName(c *cf.Class) string {
	for _, row := range c.InnerClasses() {
		if row.Inner == c.Name {
			return row.Name
		}
	}
	return c.Name[strings.LastIndexByte(c.Name, '/')+1:]
}
