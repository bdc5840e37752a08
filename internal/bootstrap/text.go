package bootstrap

import (
	"math"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

const builderClass = "java/lang/StringBuilder"

// roomPerValue is a guess at the length of a value's text. Growing a StringBuilder costs far
// more instructions than leaving part of it unused.
const roomPerValue = 16

// text writes code that builds a string with a StringBuilder, which it keeps on the stack.
type text struct {
	asm     *cf.Asm
	pending string // adjacent literals become one append
}

func beginText(a *cf.Asm, literalLength, values int) *text {
	a.Type(cf.New, builderClass).Op(cf.Dup).Int(int32(literalLength+roomPerValue*values)).
		Invoke(cf.Invokespecial, builderClass, "<init>", "(I)V")
	return &text{asm: a}
}

func (t *text) literal(s string) {
	if len(t.pending)+len(s) > math.MaxUint16 {
		t.flush()
	}
	t.pending += s
}

// flush appends the pending literals. It must precede the code that pushes a value.
func (t *text) flush() *cf.Asm {
	switch len(t.pending) {
	case 0:
	case 1:
		t.asm.Int(int32(t.pending[0]))
		t.appendValue("C")
	default:
		t.asm.String(t.pending)
		t.appendValue(stringType)
	}
	t.pending = ""
	return t.asm
}

// appendValue appends the value on the stack.
func (t *text) appendValue(descriptor string) {
	t.asm.Invoke(cf.Invokevirtual, builderClass, "append", "("+printedAs(descriptor)+")L"+builderClass+";")
}

// printedAs picks the overload that applies string conversion, which calls toString even on a
// char array or a CharSequence.
func printedAs(descriptor string) string {
	switch {
	case descriptor == "B" || descriptor == "S":
		return "I"
	case isPrimitive(descriptor) || descriptor == stringType:
		return descriptor
	}
	return objectType
}

func (t *text) returnString() {
	t.flush().Invoke(cf.Invokevirtual, builderClass, "toString", "()"+stringType).Op(cf.Areturn)
}

// returnNewString is for text that may be empty. A concatenation always yields a new string,
// but on some releases an empty StringBuilder's toString returns the interned "".
func (t *text) returnNewString() {
	t.flush().Type(cf.New, stringClass).Op(cf.DupX1, cf.Swap).
		Invoke(cf.Invokespecial, stringClass, "<init>", "(L"+builderClass+";)V").Op(cf.Areturn)
}
