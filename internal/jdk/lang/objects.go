package lang

import (
	"bytes"
	"fmt"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerObjects(l *vm.Library) {
	identity := func(c *vm.Call) {
		if c.Ref(0) != 0 {
			c.ReturnInt(c.IdentityHash(c.Ref(0)))
		}
	}
	l.Class("java/lang/Object").
		Native("getClass", func(c *vm.Call) { c.ReturnRef(c.Mirror(c.ClassOf(c.Ref(0)))) }).
		Native("hashCode", identity).
		Native("clone", clone)
	l.Class("java/lang/System").Native("identityHashCode", identity).Native("arraycopy", arraycopy)
	l.Class("java/lang/String").Mask("hash hashIsZero").Confine("value").
		Native("intern", func(c *vm.Call) { c.ReturnRef(c.Intern(c.Ref(0))) }).
		Native("equals", stringEquals).
		Native("hashCode", stringHash)
	l.Class("java/lang/StringUTF16").Native("isBigEndian", host.Nothing)
	l.Class("java/lang/Enum").Mask("hash").Native("hashCode", func(c *vm.Call) {
		c.ReturnInt(c.IdentityHash(c.Mirror(c.ClassOf(c.Ref(0)))) ^ int(c.Get(c.Ref(0), "ordinal")*0x9e3779b1&0x3fffffff))
	})
}

func stringEquals(c *vm.Call) {
	if other := c.Ref(1); other != 0 && c.ClassOf(other) == c.Known.String {
		a, aCoder := c.StringBytes(c.Ref(0))
		b, bCoder := c.StringBytes(other)
		c.ReturnBool(aCoder == bCoder && bytes.Equal(a, b))
	}
}

// stringHash does not cache a short string's hash: writing it would cost more than computing it.
func stringHash(c *vm.Call) {
	value, coder := c.StringBytes(c.Ref(0))
	if coder != 0 || len(value) > 64 {
		c.Proceed()
		return
	}
	var sum uint32
	for _, b := range value {
		sum = 31*sum + uint32(b)
	}
	c.Return(uint64(sum))
}

func clone(c *vm.Call) {
	source := c.Ref(0)
	class := c.ClassOf(source)
	if !class.IsArray() && !c.IsA(source, "java/lang/Cloneable") {
		c.Throw("java/lang/CloneNotSupportedException", class.JavaName())
	}
	if c.TouchAll(source, false); c.Step() {
		c.ReturnRef(c.Heap.Clone(source))
	}
}

func arraycopy(c *vm.Call) {
	source, from, target, to, count := c.NotNull(c.Ref(0)), c.Int(1), c.NotNull(c.Ref(2)), c.Int(3), c.Int(4)
	sourceClass, targetClass := c.ClassOf(source), c.ClassOf(target)
	if !sourceClass.IsArray() || !targetClass.IsArray() || sourceClass.Element.Primitive != targetClass.Element.Primitive {
		c.Throw("java/lang/ArrayStoreException", describeMismatch(sourceClass, targetClass))
	}
	if from < 0 || to < 0 || count < 0 || from+count > c.Heap.Len(source) || to+count > c.Heap.Len(target) {
		c.Throw("java/lang/ArrayIndexOutOfBoundsException", describeOverrun(c))
	}
	c.TouchElements(source, from, count, false)
	if c.TouchElements(target, to, count, true); !c.Step() {
		return
	}
	if letter := sourceClass.Element.Primitive; letter != 0 {
		shift := vm.ElementShift(letter)
		c.Heap.SetBytes(target, to<<shift, c.Heap.Bytes(source)[from<<shift:(from+count)<<shift])
		return
	}
	fitting := count
	if !sourceClass.Extends(targetClass) {
		for fitting = 0; fitting < count; fitting++ {
			if element := vm.Ref(c.Element(source, from+fitting)); element != 0 && !c.ClassOf(element).Extends(targetClass.Element) {
				break
			}
		}
	}
	if c.Heap.CopyRefs(target, heap.HeaderWords+to, source, heap.HeaderWords+from, fitting); fitting < count {
		c.Throw("java/lang/ArrayStoreException", describeMisfit(sourceClass.Element, targetClass.Element))
	}
}

func arrayKind(class *vm.Class) string {
	if class.Element.Primitive == 0 {
		return "object array"
	}
	return class.Element.Name
}

func describeMismatch(source, target *vm.Class) string {
	switch {
	case !source.IsArray():
		return "arraycopy: source type " + source.JavaName() + " is not an array"
	case !target.IsArray():
		return "arraycopy: destination type " + target.JavaName() + " is not an array"
	}
	return "arraycopy: type mismatch: can not copy " + arrayKind(source) + "[] into " + arrayKind(target) + "[]"
}

func describeMisfit(source, target *vm.Class) string {
	if !target.Extends(source) {
		return "arraycopy: type mismatch: can not copy " + source.JavaName() + "[] into " + target.JavaName() + "[]"
	}
	return "arraycopy: element type mismatch: can not cast one of the elements of " + source.JavaName() + "[] to the type of the destination array, " + target.JavaName()
}

func describeOverrun(c *vm.Call) string {
	outside := func(what string, index int, array vm.Ref) string {
		return fmt.Sprintf("arraycopy: %s index %d out of bounds for %s[%d]", what, index, arrayKind(c.ClassOf(array)), c.Heap.Len(array))
	}
	switch from, to, count := c.Int(1), c.Int(3), c.Int(4); {
	case from < 0:
		return outside("source", from, c.Ref(0))
	case to < 0:
		return outside("destination", to, c.Ref(2))
	case count < 0:
		return fmt.Sprintf("arraycopy: length %d is negative", count)
	case from+count > c.Heap.Len(c.Ref(0)):
		return outside("last source", from+count, c.Ref(0))
	default:
		return outside("last destination", to+count, c.Ref(2))
	}
}
