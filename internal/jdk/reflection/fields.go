package reflection

import (
	"fmt"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerFields(l *vm.Library) {
	t := l.Class(fieldAccessor).Native("get", getField(0)).Native("set", setField(0))
	for _, p := range primitives {
		t.Native("get"+p.suffix, getField(p.letter)).Native("set"+p.suffix, setField(p.letter))
	}
}

// variable is the field that a call of an accessor is about.
type variable struct {
	*vm.Field
	// member is the java.lang.reflect.Field, and holder the instance or the statics.
	member, holder vm.Ref
	class          *vm.Class
}

// locate returns false if the thread has stopped or gone to initialise the field's class.
func locate(c *vm.Call, write bool) (variable, bool) {
	member := c.RefField(c.Ref(0), accessedMember)
	v := variable{FieldOf(c.Machine, member), member, c.Ref(1), c.Reflected(c.RefField(member, "type"))}
	if v.IsStatic() {
		v.holder = v.Class.Statics()
		return v, c.Initialize(v.Class)
	}
	switch class := c.ClassOf(c.NotNull(v.holder)); {
	case class.Extends(v.Class):
	case !write && c.JDK.Release >= handleRelease:
		c.Throw(illegalArgument, "Can not get "+v.describe()+" on "+class.JavaName())
	default:
		c.Throw(illegalArgument, "Can not set "+v.describe()+" to "+class.JavaName())
	}
	return v, true
}

// getField reads a field as a primitive type, or as an object for the letter 0.
func getField(as byte) vm.Native {
	return func(c *vm.Call) {
		v, ok := locate(c, false)
		if !ok {
			return
		}
		if as != 0 && !widens(v.class.Primitive, as) {
			c.Throw(illegalArgument, fmt.Sprintf(`Attempt to get %s field "%s.%s" with illegal data type conversion to %s`,
				v.class.JavaName(), v.Class.JavaName(), v.Name, c.Primitive(as).Name))
		}
		if c.TouchField(v.holder, v.Field, false); !c.Step() {
			return
		}
		v.note(c, false)
		if value := c.Heap.Word(v.holder, v.Word); as == 0 {
			c.Return(box(c.Machine, value, v.class.Primitive))
		} else {
			c.Return(widen(value, v.class.Primitive, as))
		}
	}
}

// setField writes a field from a primitive type, or from an object for the letter 0.
func setField(from byte) vm.Native {
	return func(c *vm.Call) {
		v, ok := locate(c, true)
		if !ok {
			return
		}
		var value uint64
		if from == 0 {
			value, ok = convert(c.Machine, c.Ref(2), v.class)
		} else {
			value, ok = widen(c.Arg(2), from, v.class.Primitive), widens(from, v.class.Primitive)
		}
		switch {
		case v.isReadOnly(c.Machine) && (ok || from == 0):
			v.refuse(c, "java/lang/IllegalAccessException", from)
		case !ok:
			v.refuse(c, illegalArgument, from)
		}
		if c.TouchField(v.holder, v.Field, true); c.Step() {
			c.SetField(v.holder, v.Field, value)
			v.note(c, true)
		}
	}
}

func (v *variable) note(c *vm.Call, write bool) {
	if c.Watched() {
		c.NoteAccess(v.holder, uint64(v.Word), write)
	}
}

func (v *variable) isReadOnly(m *vm.Machine) bool {
	return v.Access&cf.AccFinal != 0 &&
		(v.IsStatic() || m.Get(v.member, "override") == 0 || m.ClassOf(v.member).Field("trustedFinal") != nil && m.Get(v.member, "trustedFinal") != 0)
}

func (v *variable) refuse(c *vm.Call, throwable string, from byte) {
	attempted := "null value"
	if from != 0 {
		boxed := vm.Ref(box(c.Machine, c.Arg(2), from))
		attempted = "(" + c.Primitive(from).Name + ")" + c.String(vm.Ref(c.CallVirtual(boxed, "toString", "()Ljava/lang/String;")))
	} else if c.Ref(2) != 0 {
		attempted = c.ClassOf(c.Ref(2)).JavaName()
	}
	c.Throw(throwable, "Can not set "+v.describe()+" to "+attempted)
}

func (v *variable) describe() string {
	text := v.class.JavaName() + " field " + v.Class.JavaName() + "." + v.Name
	if v.Access&cf.AccFinal != 0 {
		text = "final " + text
	}
	if v.IsStatic() {
		text = "static " + text
	}
	return text
}
