// Package invoke implements java.lang.invoke: variable handles, method handles, and the call sites
// and constants whose bootstrap methods only the JDK can run.
//
// An instruction is linked once for all branches of a search, while the heap is undone. So Go keeps
// only classes and methods, and whatever Java computes for a site lives in a cell.
package invoke

import "github.com/sojourner-mc/sojourner/internal/vm"

const (
	pkg          = "java/lang/invoke/"
	natives      = pkg + "MethodHandleNatives"
	methodHandle = pkg + "MethodHandle"
	varHandle    = pkg + "VarHandle"
	objectClass  = "java/lang/Object"
	objectType   = "L" + objectClass + ";"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	l.LinkPolymorphic, l.LinkCallSite, l.ResolveConstant = linkPolymorphic, linkCallSite, resolveConstant
	registerMembers(l)
	registerForms(l)
	registerVarForms(l)
	registerCallSites(l)
	registerAnonymousClasses(l)
	registerBookkeeping(l)
}

func linkPolymorphic(m *vm.Machine, caller, target *vm.Method, descriptor string) *vm.Method {
	switch {
	case target.Class.Name == varHandle:
		return linkAccess(m, newSignature(m, caller, descriptor), target.Name)
	case target.Name == "invoke" || target.Name == "invokeExact":
		return linkInvoke(m, newSignature(m, caller, descriptor), target.Name)
	case !target.IsStatic():
		descriptor = withReceiver(methodHandle, descriptor)
	}
	return m.GlueNative(target.Class, target.Name, descriptor, func(c *vm.Call) { enter(c, target, c.Args()) })
}

func withReceiver(class, descriptor string) string { return "(L" + class + ";" + descriptor[1:] }
