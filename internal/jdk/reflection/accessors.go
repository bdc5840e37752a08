package reflection

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The JDK checks access in Java, and then hands each use of a member to an accessor. Ours are
// instances of the abstract base classes, which every release has, with their methods in Go. One is
// made for each use and never kept, so using a member leaves nothing behind in the state.
const (
	fieldAccessor       = "jdk/internal/reflect/FieldAccessorImpl"
	methodAccessor      = "jdk/internal/reflect/MethodAccessorImpl"
	constructorAccessor = "jdk/internal/reflect/ConstructorAccessorImpl"
	// accessedMember holds the Field, Method or Constructor.
	accessedMember = "vm$member"
)

func registerAccessors(l *vm.Library) {
	for _, kind := range []struct{ member, accessor, acquirers string }{
		{fieldClass, fieldAccessor, "getFieldAccessor getOverrideFieldAccessor"},
		{methodClass, methodAccessor, "acquireMethodAccessor"},
		{constructorClass, constructorAccessor, "acquireConstructorAccessor"},
	} {
		l.Class(kind.accessor).AddField(accessedMember, anyObject)
		l.Class(kind.member).Native(kind.acquirers, func(c *vm.Call) { c.ReturnRef(newAccessor(c.Machine, kind.accessor, c.Ref(0))) })
	}
	// A method finds its caller on the stack, so none needs to be told.
	l.Class(methodClass).Native("isCallerSensitive callerSensitive", host.Nothing)
	l.Class("java/lang/reflect/AccessibleObject").Silent("verifyAccess")
}

func newAccessor(m *vm.Machine, kind string, member vm.Ref) vm.Ref {
	accessor := m.New(m.Class(kind))
	m.SetRefField(accessor, accessedMember, member)
	return accessor
}
