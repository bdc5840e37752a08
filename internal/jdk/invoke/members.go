package invoke

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The reference kinds of the JVM specification.
const (
	refGetField = 1 + iota
	refGetStatic
	refPutField
	refPutStatic
	refInvokeVirtual
	refInvokeStatic
	refInvokeSpecial
	refNewInvokeSpecial
	refInvokeInterface
)

// The bits of MemberName.flags above the modifiers.
const (
	isMethod = 1 << (16 + iota)
	isConstructor
	isField
	_
	callerSensitive
	trustedFinal

	kindShift = 24
	kindMask  = 0xf
)

// A resolved MemberName holds its member's class, and its index among that class's methods or
// fields. Neither depends on the order of loading.
const (
	ownerField = "vm$owner"
	indexField = "vm$index"
)

func registerMembers(l *vm.Library) {
	l.Class(pkg+"MemberName").AddField(ownerField, "Ljava/lang/Class;").AddField(indexField, "I")
	l.Class(natives).
		Native("resolve", resolve).
		Native("init", initFromReflection).
		Native("expand", expand).
		Native("objectFieldOffset staticFieldOffset", func(c *vm.Call) { c.ReturnLong(8 * int64(fieldOf(c.Machine, c.Ref(0)).Word)) }).
		Native("staticFieldBase", func(c *vm.Call) { c.ReturnRef(fieldOf(c.Machine, c.Ref(0)).Class.Statics()) }).
		// Only the JDK's own assertions and tests call these.
		Native("getMemberVMInfo getNamedCon getMembers", host.Refuse("the self-checks of java.lang.invoke")).
		Native("copyOutBootstrapArguments", host.Refuse("a bootstrap method that pulls its arguments"))
}

func memberOf(m *vm.Machine, member vm.Ref) (*vm.Class, int) {
	return m.Reflected(m.RefField(member, ownerField)), int(m.Get(member, indexField))
}

func methodOf(m *vm.Machine, member vm.Ref) *vm.Method {
	owner, index := memberOf(m, member)
	return owner.MethodAt(index)
}

func fieldOf(m *vm.Machine, member vm.Ref) *vm.Field {
	owner, index := memberOf(m, member)
	return &owner.Fields[index]
}

func bind(m *vm.Machine, member vm.Ref, owner *vm.Class, index int, flags, kind uint64) {
	m.SetRefField(member, "clazz", m.Mirror(owner))
	m.SetRefField(member, ownerField, m.Mirror(owner))
	m.Set(member, indexField, uint64(index))
	m.Set(member, "flags", flags|kind<<kindShift)
}

func bindField(m *vm.Machine, member vm.Ref, field *vm.Field, writes bool) {
	class, flags, kind := field.Class, uint64(field.Access)|isField, refGetField+vm.Bool(field.IsStatic())
	if writes {
		kind += refPutField - refGetField
	}
	if field.Access&cf.AccFinal != 0 && m.JDK.Release > 11 {
		if _, isRecord := class.File.RecordComponents(); isRecord || field.IsStatic() || class.Hidden {
			flags |= trustedFinal
		}
	}
	for i := range class.Fields {
		if &class.Fields[i] == field {
			bind(m, member, class, i, flags, kind)
		}
	}
}

// bindMethod resolves a MemberName to a method that was looked up in a class.
func bindMethod(m *vm.Machine, member vm.Ref, class *vm.Class, method *vm.Method, special bool) {
	owner, flags, kind := method.Class, uint64(method.Access)|isMethod, uint64(refInvokeVirtual)
	switch {
	case method.IsStatic():
		kind = refInvokeStatic
	case method.Name == "<init>":
		flags, kind = flags^isMethod|isConstructor, refInvokeSpecial
	case special || cannotBeOverridden(method):
		kind = refInvokeSpecial
	case owner.IsInterface() && class.IsInterface():
		kind = refInvokeInterface
	}
	if method.IsPolymorphic() {
		flags &^= cf.AccVarargs
	}
	if !owner.Program && owner.File.HasAnnotation(method.Attributes, "Ljdk/internal/reflect/CallerSensitive;") {
		flags |= callerSensitive
	}
	bind(m, member, owner, method.Slot, flags, kind)
	if kind == refInvokeVirtual && owner.IsInterface() { // the JDK expects a class to go with this kind
		m.SetRefField(member, "clazz", m.Mirror(class))
	}
}

func cannotBeOverridden(method *vm.Method) bool {
	return method.Is(cf.AccPrivate|cf.AccFinal) || method.Class.Access&cf.AccFinal != 0
}

func resolve(c *vm.Call) {
	member, speculative := c.Ref(0), c.Bool(len(c.Args())-1)
	if c.RefField(member, ownerField) == 0 {
		if failure, message := lookUp(c.Machine, member, c.Ref(1)); failure != "" {
			if speculative {
				return
			}
			c.Throw("java/lang/"+failure, message)
		}
	}
	c.ReturnRef(member)
}

// lookUp resolves a MemberName, or names the error to throw. A null caller may access anything.
func lookUp(m *vm.Machine, member, caller vm.Ref) (failure, message string) {
	class, flags := m.Reflected(m.RefField(member, "clazz")), m.Get(member, "flags")
	name, descriptor := m.Symbol(m.RefField(member, "name")), describe(m, m.NotNull(m.RefField(member, "type")))
	kind := flags >> kindShift & kindMask
	if flags&isField != 0 {
		field := class.FindField(name, descriptor)
		if field == nil {
			return "NoSuchFieldError", name
		}
		bindField(m, member, field, kind >= refPutField)
		return "", ""
	}
	method := class.FindMethod(name, descriptor)
	switch {
	case method == nil || name == "<clinit>" || (name == "<init>") != (flags&isConstructor != 0):
		failure = "NoSuchMethodError"
	case method.IsPolymorphic() && method.Is(cf.AccPublic): // the JDK makes its own handles for these
		failure = "NoSuchMethodError"
	case method.IsStatic() != (kind == refInvokeStatic):
		failure = "IncompatibleClassChangeError"
	case kind == refInvokeVirtual && class.IsInterface() || kind == refInvokeInterface && !class.IsInterface():
		failure = "IncompatibleClassChangeError"
	case caller != 0 && !m.MayAccess(m.Reflected(caller), method.Class, method.Access):
		failure = "IllegalAccessError"
	default:
		bindMethod(m, member, class, method, kind == refInvokeSpecial)
		return "", ""
	}
	return failure, class.JavaName() + "." + name + descriptor
}

func initFromReflection(c *vm.Call) {
	member, reflected := c.Ref(0), c.Ref(1)
	class := c.Reflected(c.RefField(reflected, "clazz"))
	if c.IsA(reflected, "java/lang/reflect/Field") {
		field := class.FindField(c.Symbol(c.RefField(reflected, "name")), describe(c.Machine, c.RefField(reflected, "type")))
		bindField(c.Machine, member, field, false)
	} else if method := class.MethodAt(int(c.Get(reflected, "slot"))); !method.IsPolymorphic() {
		bindMethod(c.Machine, member, class, method, false)
	}
}

// expand fills in the name and the type of a resolved MemberName.
func expand(c *vm.Call) {
	member := c.Ref(0)
	if c.RefField(member, ownerField) == 0 {
		return
	}
	var name string
	var typ vm.Ref
	if c.Get(member, "flags")&isField != 0 {
		field := fieldOf(c.Machine, member)
		name, typ = field.Name, c.Mirror(classFor(c.Machine, field.Class, field.Descriptor))
	} else {
		method := methodOf(c.Machine, member)
		name, typ = method.Name, c.Literal(method.Descriptor)
	}
	if c.RefField(member, "name") == 0 {
		c.SetRefField(member, "name", c.Literal(name))
	}
	if c.RefField(member, "type") == 0 {
		c.SetRefField(member, "type", typ)
	}
}
