package invoke

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// linkInvoke links MethodHandle.invoke or invokeExact. Comparing the types in Go spares the JDK's
// invoker forms, and leaves the site with no state of its own.
func linkInvoke(m *vm.Machine, s *signature, name string) *vm.Method {
	return m.GlueNative(s.caller, s.glueName(name), withReceiver(methodHandle, s.descriptor), func(c *vm.Call) {
		args := c.Args()
		switch {
		case s.matches(c.Machine, c.RefField(c.Ref(0), "type")):
		case name == "invokeExact":
			c.CallStatic(pkg+"Invokers", "checkExactType", "", args[0], uint64(s.methodType(c.Machine)))
		default:
			args[0] = c.CallStatic(pkg+"Invokers", "checkGenericType", "", args[0], uint64(s.methodType(c.Machine)))
		}
		invokeBasic(c, args)
	})
}

func (s *signature) matches(m *vm.Machine, methodType vm.Ref) bool {
	same := func(mirror vm.Ref, class *vm.Class) bool { return m.Reflected(mirror) == class }
	return same(m.RefField(methodType, "rtype"), s.result) && slices.EqualFunc(m.Refs(m.RefField(methodType, "ptypes")), s.params, same)
}

// invokeBasic runs the handle that is the first argument, with no check of types.
func invokeBasic(c *vm.Call, args []uint64) {
	enterForm(c, entryOf(c.Machine, c.RefField(vm.Ref(args[0]), "form")), args)
}

// enter hands a call on to a method, which may be one of MethodHandle's own primitives.
func enter(c *vm.Call, method *vm.Method, args []uint64) {
	switch {
	case !method.IsPolymorphic():
		if !method.IsStatic() || c.Initialize(method.Class) {
			c.TailCall(method, args...)
		}
	case method.Name == "invokeBasic":
		invokeBasic(c, args)
	case method.Name == "linkToNative":
		c.Unsupported("a call of a foreign function")
	default:
		last := len(args) - 1
		target := methodOf(c.Machine, vm.Ref(args[last]))
		if !target.IsStatic() {
			if receiver := c.NotNull(vm.Ref(args[0])); method.Name != "linkToSpecial" && !target.IsPolymorphic() {
				target = c.Select(c.ClassOf(receiver), target)
			}
		}
		enter(c, target, args[:last])
	}
}
