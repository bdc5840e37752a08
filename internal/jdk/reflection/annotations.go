package reflection

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The JDK parses annotations itself, from the bytes of their attributes and the constant pool.
const (
	annotations     = "RuntimeVisibleAnnotations"
	typeAnnotations = "RuntimeVisibleTypeAnnotations"
	poolClass       = "jdk/internal/reflect/ConstantPool"
)

func registerAnnotations(l *vm.Library) {
	l.Class(classClass).
		Native("getRawAnnotations", classAttribute(annotations)).
		Native("getRawTypeAnnotations", classAttribute(typeAnnotations)).
		Native("getConstantPool", fromFile(func(m *vm.Machine, class *vm.Class) vm.Ref {
			pool := allocate(m, poolClass)
			m.SetRefField(pool, "constantPoolOop", m.Mirror(class))
			return pool
		}))
	l.Class(fieldClass).Silent("declaredAnnotations getGenericInfo").Native("getTypeAnnotationBytes0", func(c *vm.Call) {
		field := FieldOf(c.Machine, c.Ref(0))
		c.ReturnRef(rawAttribute(c.Machine, field.Class, field.Attributes, typeAnnotations))
	})
	l.Class(executableClass).Silent("declaredAnnotations").Native("getTypeAnnotationBytes0", func(c *vm.Call) {
		method := MethodOf(c.Machine, c.Ref(0))
		c.ReturnRef(rawAttribute(c.Machine, method.Class, method.Attributes, typeAnnotations))
	})
	l.Class("sun/reflect/annotation/AnnotationType").Silent("getInstance")

	bits := func(c *vm.Call, pool cf.Pool, index uint16) { c.Return(pool.Bits(index)) }
	l.Class(poolClass).
		Native("getSize0", func(c *vm.Call) { c.ReturnInt(c.ClassArg(1).File.Pool.Len()) }).
		Native("getIntAt0", constant(cf.TagInteger, bits)).
		Native("getLongAt0", constant(cf.TagLong, bits)).
		Native("getFloatAt0", constant(cf.TagFloat, bits)).
		Native("getDoubleAt0", constant(cf.TagDouble, bits)).
		Native("getUTF8At0", constant(cf.TagUTF8, func(c *vm.Call, pool cf.Pool, index uint16) { c.ReturnRef(c.Literal(pool.UTF8(index))) })).
		Native("getStringAt0", constant(cf.TagString, func(c *vm.Call, pool cf.Pool, index uint16) { c.ReturnRef(c.Literal(pool.String(index))) })).
		Native("getClassAt0", constant(cf.TagClass, func(c *vm.Call, pool cf.Pool, index uint16) {
			c.ReturnRef(c.Mirror(c.Load(c.ClassArg(1).Loader, pool.ClassName(index))))
		}))
}

func classAttribute(name string) vm.Native {
	return fromFile(func(m *vm.Machine, class *vm.Class) vm.Ref {
		return rawAttribute(m, class, class.File.Attributes, name)
	})
}

// constant makes a native that reads a pool's entry, once it is known to be of a kind.
func constant(tag cf.Tag, read func(c *vm.Call, pool cf.Pool, index uint16)) vm.Native {
	return func(c *vm.Call) {
		pool, index := c.ClassArg(1).File.Pool, c.Int(2)
		switch {
		case index <= 0 || index >= pool.Len():
			c.Throw(illegalArgument, "Constant pool index out of bounds")
		case pool.Tag(uint16(index)) != tag:
			c.Throw(illegalArgument, "Wrong type at constant pool index")
		}
		read(c, pool, uint16(index))
	}
}

// rawAttribute is the body of an attribute as a byte[], or null if there is none.
func rawAttribute(m *vm.Machine, class *vm.Class, in cf.Attributes, name string) vm.Ref {
	if body := class.File.Attribute(in, name); body != nil {
		return m.NewBytes(body)
	}
	return 0
}
