package bootstrap

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// matcher writes the test of a label against the selector, which is in slot 0 and is not null.
type matcher struct {
	asm      *cf.Asm
	selector string
	next     cf.Label // where to go if the label does not match
}

func (m matcher) test(label constant) {
	switch label.kind {
	case stringConstant:
		m.asm.String(label.name)
		m.loadBoxed()
		m.requireEqualString()
	case enumDescConstant:
		// Going by name lets a constant that the enum has since lost fail to match, and leaves
		// an enum that the selector has nothing to do with uninitialised.
		if label.owner != classOf(m.selector) {
			m.requireInstance(enumClass)
		}
		m.asm.String(label.name)
		m.loadBoxed().Type(cf.Checkcast, enumClass).Invoke(cf.Invokevirtual, enumClass, "name", "()"+stringType)
		m.requireEqualString()
		m.requireInstance(label.owner)
	case numberConstant:
		m.testNumber(label)
	default:
		if isPrimitive(label.descriptor) {
			m.testPrimitivePattern(label.descriptor)
		} else {
			m.requireInstance(classOf(label.descriptor))
		}
	}
}

func (m matcher) loadBoxed() *cf.Asm { return m.asm.Load(m.selector, 0).Box(m.selector) }

func (m matcher) requireInstance(class string) {
	if class != classOf(m.selector) && class != objectClass {
		m.loadBoxed().Type(cf.Instanceof, class).Jump(cf.Ifeq, m.next)
	}
}

func (m matcher) requireEqualString() {
	m.asm.Invoke(cf.Invokevirtual, stringClass, "equals", "("+objectType+")Z").Jump(cf.Ifeq, m.next)
}

// held returns the primitive type of the selector, boxed or not, or "" if it has none.
func (m matcher) held() string {
	if isPrimitive(m.selector) {
		return m.selector
	}
	return unwrapped(m.selector)
}

func (m matcher) loadUnboxed() {
	convert(m.asm.Load(m.selector, 0), m.selector, m.held())
}

func (m matcher) testNumber(label constant) {
	switch held := m.held(); {
	case held == label.descriptor || label.descriptor == "I" && held != "" && widens(held, "I"):
		m.loadUnboxed()
	case label.descriptor == "I":
		// An int label matches any Number or Character with that value.
		character, loaded := m.asm.Label(), m.asm.Label()
		m.loadBoxed().Type(cf.Instanceof, numberClass).Jump(cf.Ifeq, character)
		unbox(m.loadBoxed(), objectType, "I")
		m.asm.Jump(cf.Goto, loaded).Bind(character)
		m.requireInstance(primitives["C"].wrapper)
		m.loadBoxed().Unbox("C").Bind(loaded)
	default:
		m.requireInstance(primitives[label.descriptor].wrapper)
		m.loadBoxed().Unbox(label.descriptor)
	}
	label.pushNumber(m.asm)
	jumpIfDifferent(m.asm, label.descriptor, m.next)
}

// testPrimitivePattern matches a value that converts to a type without loss (JLS 5.7).
func (m matcher) testPrimitivePattern(target string) {
	held := m.held()
	mayRound := held == "I" && target == "F" || held == "J" && (target == "F" || target == "D")
	switch {
	case held == "":
		m.requireInstance(primitives[target].wrapper)
	case widens(held, target) && !mayRound:
	case held == "Z" || target == "Z" || target == "V":
		m.asm.Jump(cf.Goto, m.next)
	default:
		m.loadUnboxed()
		if widens(held, "I") {
			held = "I"
		}
		name := "is" + capitalized(primitives[held].keyword) + "To" + capitalized(primitives[target].keyword) + "Exact"
		m.asm.Invoke(cf.Invokestatic, "java/lang/runtime/ExactConversionsSupport", name, "("+held+")Z").Jump(cf.Ifeq, m.next)
	}
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
