package testgen

import (
	"math"
	"strconv"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// How much of a result is asserted.
const (
	deepestChecked = 6
	mostChecked    = 32   // objects, and elements of each array that is not compared whole
	mostCompared   = 1000 // elements that are not the commonest, in an array that is compared whole
)

// outcome asserts what came of a call.
type outcome struct {
	*inputs
	checked map[*Object]expr
}

func (out *outcome) assert(what string, args ...string) { out.add(invocation("assert"+what, args...)) }

func (out *outcome) thrown(call expr, class string) {
	descriptor := javasrc.TypeOf(class)
	expected := javasrc.TypeOf(throwable)
	if out.canName(descriptor) {
		expected = descriptor
	}
	caught := invocation("assertThrows", out.classOf(expected), "() -> "+call.text)
	out.hasClass(out.declare("thrown", expr{text: caught, descriptor: javasrc.TypeOf(throwable)}), class)
}

func (out *outcome) hasClass(actual expr, class string) {
	if descriptor := javasrc.TypeOf(class); out.canName(descriptor) {
		out.assert("Equals", out.classOf(descriptor), actual.text+".getClass()")
	} else {
		out.assert("Equals", quoteClass(class), actual.text+".getClass().getName()")
	}
}

func (out *outcome) returned(call expr, want Value) {
	if o := want.Object; !o.isLeaf() && (o.Input != nil || !out.isComparable(o)) {
		call = out.declare("result", call)
	}
	out.check(call, want, "actual", 0)
}

// check may evaluate the expression more than once, unless one assertion says all.
func (out *outcome) check(actual expr, want Value, hint string, depth int) {
	o := want.Object
	earlier, isChecked := out.checked[o]
	switch {
	case want.isPrimitive():
		out.number(out.cast(actual, want.Descriptor), want)
	case o == nil:
		out.assert("Null", actual.text)
	case o.isLeaf():
		out.assert("Equals", out.leaf(want).text, actual.text)
	case isChecked:
		out.assert("Same", earlier.text, actual.text)
	default:
		out.object(actual, o, hint, depth)
	}
}

func (out *outcome) number(actual string, want Value) {
	switch {
	case want.Descriptor == "Z" && want.isDefault():
		out.assert("False", actual)
	case want.Descriptor == "Z":
		out.assert("True", actual)
	case !want.isReal():
		out.assert("Equals", out.primitive(want), actual)
	case want.real() == 0: // only boxes tell 0.0 from -0.0
		box := out.name("java/lang/"+wrappers[want.Descriptor]) + ".valueOf"
		out.assert("Equals", invocation(box, want.bare()), invocation(box, actual))
	case math.IsNaN(want.real()):
		out.assert("True", invocation(out.name("java/lang/"+wrappers[want.Descriptor])+".isNaN", actual))
	default:
		out.assert("Equals", out.primitive(want), actual, "0")
	}
}

func (out *outcome) object(actual expr, o *Object, hint string, depth int) {
	descriptor := javasrc.TypeOf(o.Class)
	element := javasrc.ElementClass(descriptor)
	input, isInput := out.made[o.Input]
	isLast := o.Kind == Opaque || depth >= deepestChecked || len(out.checked) >= mostChecked
	switch {
	case isInput:
		out.assert("Same", input.text, actual.text)
		actual = input
	case !out.canName(descriptor) && (inJDK(element) || out.Classes(element) == nil):
		out.assert("NotNull", actual.text) // the name of its class may differ on another JVM
		return
	case isLast || !out.isComparable(o):
		out.hasClass(actual, o.Class)
	}
	if isLast {
		return
	}
	if out.isComparable(o) {
		out.checked[o] = actual
		out.compare(out.cast(actual, descriptor), o)
		return
	}
	if narrowed := out.narrowed(actual, descriptor); isInput || depth == 0 && narrowed.text == actual.text {
		actual = narrowed
	} else {
		actual = out.declare(hint, narrowed)
	}
	out.checked[o] = actual
	for _, f := range o.Fields {
		if field, ok := out.resolve(f); ok && !field.Is(cf.AccSynthetic) && !inJDK(f.Class) {
			out.check(out.read(actual, o.Class, field), f.Value, cf.Text(f.Name), depth+1)
		}
	}
	if o.Kind == Array {
		out.assert("Equals", strconv.Itoa(len(o.Elements)), actual.text+".length")
		for i, v := range o.Elements[:min(len(o.Elements), mostChecked)] {
			out.check(expr{text: actual.text + "[" + strconv.Itoa(i) + "]", descriptor: actual.descriptor[1:]}, v, "element", depth+1)
		}
	}
}

// isComparable reports whether an object is an array that can be compared with one that the test writes out.
func (out *outcome) isComparable(o *Object) bool {
	_, others := commonest(o.Elements)
	return o.Kind == Array && out.canName(o.Class) && others <= mostCompared && o.holdsOnlyLeaves()
}

func (out *outcome) compare(actual string, o *Object) {
	args := []string{out.array(o, "expected", func(v Value, _ string) expr { return out.leaf(v) }).text, actual}
	out.finish()
	if o.Class == "[F" || o.Class == "[D" {
		args = append(args, "0")
	}
	out.assert("ArrayEquals", args...)
}
