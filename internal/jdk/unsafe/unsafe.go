// Package unsafe implements jdk.internal.misc.Unsafe on a heap of words. Every access is checked,
// and every read-modify-write is a single step.
package unsafe

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

var letters = map[string]byte{"Boolean": 'Z', "Byte": 'B', "Char": 'C', "Short": 'S', "Int": 'I', "Long": 'J', "Float": 'F', "Double": 'D', "Object": 'L', "Reference": 'L'}

// family is the methods that differ only in their memory ordering, which sequential consistency ignores.
type family struct {
	prefix, orderings string
	op                Op
	operands          int
}

var families = []family{
	{"get", "Volatile Acquire Opaque Unaligned", Get, 0},
	{"put", "Volatile Release Opaque Unaligned", Put, 1},
	{"compareAndSet", "", CompareAndSet, 2},
	{"weakCompareAndSet", "Plain Acquire Release", CompareAndSet, 2},
	{"compareAndExchange", "Acquire Release", CompareAndExchange, 2},
	{"getAndSet", "Acquire Release", GetAndSet, 1},
	{"getAndAdd", "Acquire Release", GetAndAdd, 1},
	{"getAndBitwiseOr", "Acquire Release", GetAndOr, 1},
	{"getAndBitwiseAnd", "Acquire Release", GetAndAnd, 1},
	{"getAndBitwiseXor", "Acquire Release", GetAndXor, 1},
}

// Register adds this area to a library.
func Register(l *vm.Library) {
	t := l.Class("jdk/internal/misc/Unsafe").Match(accessor)
	t.Native("loadFence storeFence fullFence isBigEndian0 getLoadAverage0", host.Nothing)
	t.Native("addressSize0", host.Constant(8)).Native("pageSize", host.Constant(4096)).Native("unalignedAccess0", host.Constant(1))
	t.Native("arrayBaseOffset0", host.Constant(ArrayBase))
	t.Native("arrayIndexScale0", func(c *vm.Call) {
		if class := c.ClassArg(1); class.IsArray() {
			c.ReturnInt(1 << vm.ElementShift(class.Element.Primitive))
		}
	})
	t.Native("objectFieldOffset1", func(c *vm.Call) { c.ReturnLong(offsetOf(c, c.ClassArg(1), c.Ref(2))) })
	t.Native("objectFieldOffset0 staticFieldOffset0", func(c *vm.Call) {
		c.ReturnLong(offsetOf(c, c.Reflected(c.RefField(c.Ref(1), "clazz")), c.RefField(c.Ref(1), "name")))
	})
	t.Native("staticFieldBase0", func(c *vm.Call) { c.ReturnRef(c.Reflected(c.RefField(c.Ref(1), "clazz")).Statics()) })
	t.Native("shouldBeInitialized0", func(c *vm.Call) { c.ReturnBool(!c.IsInitialized(c.ClassArg(1))) })
	t.Native("ensureClassInitialized0", func(c *vm.Call) { c.Initialize(c.ClassArg(1)) })
	t.Native("throwException", func(c *vm.Call) { c.Raise(c.NotNull(c.Ref(1))) })
	t.Native("allocateInstance", func(c *vm.Call) {
		class := c.ClassArg(1)
		if class.Access&(cf.AccAbstract|cf.AccInterface) != 0 || class == c.Known.Class {
			c.Throw("java/lang/InstantiationException", class.JavaName())
		}
		if c.Initialize(class) {
			c.ReturnRef(c.New(class))
		}
	})
	registerMemory(t)
	// An access that races with the closing of an arena finds its memory gone, and is refused.
	l.Class("jdk/internal/misc/ScopedMemoryAccess").Native("closeScope0", host.Constant(1))
}

func offsetOf(c *vm.Call, class *vm.Class, name vm.Ref) int64 {
	field := class.Field(c.Symbol(name))
	if field == nil || field.Class != class {
		c.Throw("java/lang/InternalError", c.String(name))
	}
	return 8 * int64(field.Word)
}

// accessor implements the several hundred methods such as getAndAddIntRelease, by their names.
func accessor(method *cf.Member) vm.Native {
	params, _ := cf.SplitDescriptor(method.Descriptor)
	for _, f := range families {
		rest, ok := strings.CutPrefix(method.Name, f.prefix)
		if !ok || len(params) != 2+f.operands || params[0] != "Ljava/lang/Object;" {
			continue
		}
		for ordering := range strings.FieldsSeq(f.orderings) {
			rest = strings.TrimSuffix(rest, ordering)
		}
		if letter, ok := letters[rest]; ok {
			return func(c *vm.Call) {
				var operands [2]uint64
				for i := range f.operands {
					operands[i] = c.Arg(3 + i)
				}
				result, _ := Do(c, f.op, Variable{c.Ref(1), c.Long(2), letter}, operands[0], operands[1])
				c.Return(result)
			}
		}
	}
	return nil
}
