package reflection

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

const maxDimensions = 255

func registerArrays(l *vm.Library) {
	t := l.Class("java/lang/reflect/Array").
		Native("getLength", func(c *vm.Call) {
			elementType(c)
			c.ReturnInt(c.Heap.Len(c.Ref(0)))
		}).
		Native("newArray", func(c *vm.Call) { c.ReturnRef(c.NewArray(arrayType(c, 1), c.Int(1))) }).
		Native("multiNewArray", newMultiArray).
		Native("get", getElement(0)).
		Native("set", setElement(0))
	for _, p := range primitives {
		t.Native("get"+p.suffix, getElement(p.letter)).Native("set"+p.suffix, setElement(p.letter))
	}
}

// arrayType adds dimensions to the Class that is the first argument.
func arrayType(c *vm.Call, dimensions int) *vm.Class {
	class := c.ClassArg(0)
	if class.Primitive == 'V' || dimensions+strings.Count(class.Name, "[") > maxDimensions {
		c.Throw(illegalArgument, "")
	}
	for range dimensions {
		class = c.ArrayOf(class)
	}
	return class
}

func newMultiArray(c *vm.Call) {
	array := c.NotNull(c.Ref(1))
	lengths := make([]int, c.Heap.Len(array))
	if len(lengths) == 0 || len(lengths) > maxDimensions {
		c.Throw(illegalArgument, "Wrong number of dimensions")
	}
	if c.TouchAll(array, false); !c.Step() {
		return
	}
	for i := range lengths {
		lengths[i] = int(int32(c.Element(array, i)))
	}
	c.ReturnRef(c.NewMultiArray(arrayType(c, len(lengths)), lengths))
}

// elementType is that of the array that is the first argument.
func elementType(c *vm.Call) *vm.Class {
	class := c.ClassOf(c.NotNull(c.Ref(0)))
	if !class.IsArray() {
		c.Throw(illegalArgument, "Argument is not an array")
	}
	return class.Element
}

// checkElement is elementType, once the array is known to suit a primitive access and to hold the index.
func checkElement(c *vm.Call, letter byte) *vm.Class {
	element := elementType(c)
	if letter != 0 && element.Primitive == 0 {
		c.Throw(illegalArgument, "Argument is not an array of primitive type")
	}
	if c.Int(1) < 0 || c.Int(1) >= c.Heap.Len(c.Ref(0)) {
		c.Throw("java/lang/ArrayIndexOutOfBoundsException", "")
	}
	return element
}

// getElement reads an element as a primitive type, or as an object for the letter 0.
func getElement(as byte) vm.Native {
	return func(c *vm.Call) {
		letter := checkElement(c, as).Primitive
		if as != 0 && !widens(letter, as) {
			c.Throw(illegalArgument, "argument type mismatch")
		}
		if c.TouchElements(c.Ref(0), c.Int(1), 1, false); !c.Step() {
			return
		}
		noteElement(c, false)
		if value := c.Element(c.Ref(0), c.Int(1)); as == 0 {
			c.Return(box(c.Machine, value, letter))
		} else {
			c.Return(widen(value, letter, as))
		}
	}
}

// setElement writes an element from a primitive type, or from an object for the letter 0.
func setElement(from byte) vm.Native {
	return func(c *vm.Call) {
		element := checkElement(c, from)
		var value uint64
		var ok bool
		if from == 0 {
			value, ok = convert(c.Machine, c.Ref(2), element)
		} else {
			value, ok = widen(c.Arg(2), from, element.Primitive), widens(from, element.Primitive)
		}
		switch {
		case ok:
		case element.Primitive == 0:
			c.Throw(illegalArgument, "array element type mismatch")
		case from == 0 && c.Ref(2) == 0:
			c.Throw(illegalArgument, "")
		default:
			c.Throw(illegalArgument, "argument type mismatch")
		}
		if c.TouchElements(c.Ref(0), c.Int(1), 1, true); c.Step() {
			c.SetElement(c.Ref(0), c.Int(1), value)
			noteElement(c, true)
		}
	}
}

func noteElement(c *vm.Call, write bool) {
	if c.Watched() {
		c.NoteAccess(c.Ref(0), uint64(c.Int(1)), write)
	}
}
