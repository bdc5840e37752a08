package bootstrap

import (
	"fmt"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// The first releases with these features of a switch.
const (
	checkedRestartRelease = 21
	enumLabelRelease      = 21
	primitiveRelease      = 23
)

// patternSwitch writes a method (selector, restart) that returns -1 for null, or else the index
// of the first matching label from restart on, or else the number of labels.
func (l *linker) patternSwitch() error {
	params, result := cf.SplitDescriptor(l.descriptor)
	if len(params) != 2 || params[1] != "I" || result != "I" ||
		isPrimitive(params[0]) && (l.bootstrap == enumSwitch || l.release < primitiveRelease) {
		return fmt.Errorf("a switch cannot have the type %s", l.descriptor)
	}
	selector, labels := params[0], l.remainingConstants()
	if err := l.args.end(); err != nil {
		return err
	}
	for i := range labels {
		if err := l.normalizeLabel(&labels[i], selector); err != nil {
			return fmt.Errorf("label %d: %w", i, err)
		}
	}

	a := l.begin("Switch", l.descriptor)
	restart := cf.Slots(selector)
	if l.release >= checkedRestartRelease {
		inRange := a.Label()
		a.Load("I", restart).Jump(cf.Ifeq, inRange)
		a.Load("I", restart).Int(int32(len(labels)+1)).Invoke(cf.Invokestatic, objectsClass, "checkIndex", "(II)I").Op(cf.Pop)
		a.Bind(inRange)
	}
	if !isPrimitive(selector) {
		present := a.Label()
		a.Op(cf.Aload0).Jump(cf.Ifnonnull, present).Int(-1).Op(cf.Ireturn).Bind(present)
	}
	for i, label := range labels {
		// Tests have no effects, so the restart index need only be consulted after a match.
		m := matcher{a, selector, a.Label()}
		m.test(label)
		a.Load("I", restart).Int(int32(i)).Jump(cf.IfIcmpgt, m.next)
		a.Int(int32(i)).Op(cf.Ireturn).Bind(m.next)
	}
	a.Int(int32(len(labels))).Op(cf.Ireturn)
	return nil
}

// normalizeLabel checks a label, and leaves a class, a string, a number (perhaps a boolean) or
// an EnumDesc.
func (l *linker) normalizeLabel(label *constant, selector string) error {
	if label.kind == staticField {
		if unwrapped(label.descriptor) != "Z" || label.owner != classOf(label.descriptor) || label.name != "TRUE" && label.name != "FALSE" {
			return errUnknown
		}
		label.kind, label.descriptor = numberConstant, "Z"
		if label.name == "TRUE" {
			label.bits = 1
		}
	}
	var legal bool
	switch {
	case l.bootstrap == enumSwitch && label.kind == stringConstant:
		label.kind, label.owner, legal = enumDescConstant, classOf(selector), true
	case l.bootstrap == enumSwitch:
		legal = label.kind == classConstant && label.descriptor == selector
	case label.kind == numberConstant:
		onBoolean := selector == "Z" || unwrapped(selector) == "Z"
		legal = label.descriptor == "I" || l.release >= primitiveRelease && (!onBoolean || label.descriptor == "Z")
	case label.kind == enumDescConstant:
		legal = l.release >= enumLabelRelease
	case label.kind == classConstant && isPrimitive(label.descriptor) && l.release < primitiveRelease:
		label.descriptor, legal = "V", true // nothing is an instance of a primitive class
	default:
		legal = label.kind == classConstant || label.kind == stringConstant
	}
	if !legal {
		return fmt.Errorf("it cannot label a switch on %s", cf.JavaName(selector))
	}
	return nil
}
