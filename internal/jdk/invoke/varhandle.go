package invoke

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// accessSite is the calls, from one class, of one VarHandle access mode with one signature.
//
// An access takes the first of three routes that fits. Go makes it, if nothing needs to be thrown.
// The JDK's method for the mode makes it, if no conversion can fail. Otherwise the JDK links the site.
type accessSite struct {
	*signature
	mode   string
	shapes []*shape
}

func linkAccess(m *vm.Machine, s *signature, mode string) *vm.Method {
	site := &accessSite{signature: s, mode: mode}
	return m.GlueNative(s.caller, s.glueName(mode), withReceiver(varHandle, s.descriptor), site.access)
}

func (s *accessSite) shapeOf(class *vm.Class) *shape {
	for _, known := range s.shapes {
		if known.class == class {
			return known
		}
	}
	s.shapes = append(s.shapes, newShape(s, class))
	return s.shapes[len(s.shapes)-1]
}

func (s *accessSite) access(c *vm.Call) {
	handle := c.Ref(0)
	sh := s.shapeOf(c.ClassOf(handle))
	if sh.kind == uninitialisedField {
		if !c.Initialize(classAt(c, handle, sh.holder)) {
			return
		}
		handle = vm.Ref(c.Heap.Word(handle, sh.target))
		sh = s.shapeOf(c.ClassOf(handle))
	}
	switch {
	case sh.body == nil || sh.exact != 0 && c.Heap.Word(handle, sh.exact) != 0:
		s.throughLinkage(c)
	case !sh.direct || c.Symbols != nil || !s.inGo(c, sh, handle):
		args := c.Args()
		args[0] = uint64(handle)
		c.TailCall(s.adapter(c.Machine, sh), args...)
	}
}

func classAt(c *vm.Call, object vm.Ref, word uint32) *vm.Class {
	return c.Reflected(vm.Ref(c.Heap.Word(object, word)))
}

func fits(c *vm.Call, value vm.Ref, class *vm.Class) bool {
	if value == 0 || class == c.Known.Object {
		return true
	}
	actual := c.ClassOf(value)
	return actual == class || actual.Extends(class)
}

// inGo makes the access as one step, or returns false if a coordinate or a value is wrong.
func (s *accessSite) inGo(c *vm.Call, sh *shape, handle vm.Ref) bool {
	variable, ok := sh.locate(c, handle)
	if !ok {
		return false
	}
	var operands [2]uint64
	first := 1 + len(s.params) - len(sh.operands)
	for i, given := range sh.operands {
		operands[i] = widen(given, sh.letter, c.Arg(first+i))
		if given == 'L' && !fits(c, vm.Ref(operands[i]), sh.storable(c, handle, variable)) {
			return false
		}
	}
	result, ok := unsafe.Do(c, sh.op, variable, operands[0], operands[1])
	switch want := letterOf(s.result); {
	case !ok || want == 'V':
	case want == 'L' && !fits(c, vm.Ref(result), s.result):
		c.TailCall(c.Method("java/lang/Class", "cast", ""), uint64(c.Mirror(s.result)), result)
	default:
		c.Return(widen(sh.result, want, result))
	}
	return true
}

func (sh *shape) locate(c *vm.Call, handle vm.Ref) (v unsafe.Variable, ok bool) {
	v.Letter = sh.letter
	if sh.kind == staticField {
		v.Object, v.Offset = vm.Ref(c.Heap.Word(handle, sh.holder)), int64(c.Heap.Word(handle, sh.offset))
		return v, true
	}
	if v.Object = c.Ref(1); v.Object == 0 || sh.holder != 0 && !fits(c, v.Object, classAt(c, handle, sh.holder)) {
		return v, false
	}
	if sh.kind == instanceField {
		v.Offset = int64(c.Heap.Word(handle, sh.offset))
		return v, true
	}
	element, index := c.ClassOf(v.Object).Element, c.Int(2)
	v.Offset = unsafe.ArrayBase + int64(index)<<vm.ElementShift(sh.letter)
	return v, element != nil && letterOf(element) == sh.letter && index >= 0 && index < c.Heap.Len(v.Object)
}

// storable is the class of the references that a variable can hold.
func (sh *shape) storable(c *vm.Call, handle vm.Ref, v unsafe.Variable) *vm.Class {
	if sh.kind == arrayElement {
		return c.ClassOf(v.Object).Element
	}
	return classAt(c, handle, sh.valueType)
}

// adapter calls the JDK's method for the mode from the site's signature.
func (s *accessSite) adapter(m *vm.Machine, sh *shape) *vm.Method {
	return m.Glue(s.caller, s.mode+"$"+sh.class.Name[len(pkg):], withReceiver(varHandle, s.descriptor), func(a *cf.Asm) {
		params, result := cf.SplitDescriptor(sh.body.Descriptor)
		a.Load(objectType, 0)
		slot := 1
		for i, class := range s.params {
			given := erased(letterOf(class))
			if a.Load(given, slot); class.Primitive != 0 {
				a.Widen(given, params[i+1])
			}
			slot += cf.Slots(given)
		}
		a.Invoke(cf.Invokestatic, sh.body.Class.Name, sh.body.Name, sh.body.Descriptor)
		switch want := letterOf(s.result); {
		case want == 'V':
		case want != 'L':
			a.Widen(result, erased(want))
		case sh.result != 'L':
			a.Box(result)
		default:
			a.Store(objectType, 0).Class(s.result.Name).Load(objectType, 0).Invoke(cf.Invokevirtual, "java/lang/Class", "cast", "("+objectType+")"+objectType)
		}
		a.Return(s.result.Descriptor())
	})
}

func (s *accessSite) throughLinkage(c *vm.Call) {
	callLinked(c, hash.Derive(s.key(), hash.Name(s.mode)), func(appendix vm.Ref) uint64 {
		return c.CallStatic(natives, "linkMethod", "", uint64(c.Mirror(s.caller)), refInvokeVirtual,
			uint64(c.Mirror(c.Class(varHandle))), uint64(c.Literal(s.mode)), uint64(s.methodType(c.Machine)), uint64(appendix))
	})
}
