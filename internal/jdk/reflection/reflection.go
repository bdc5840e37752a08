// Package reflection implements core reflection: what a Class says of itself, its members and
// their use, arrays, stack walking, and the parts of serialization that stand on these.
package reflection

import "github.com/sojourner-mc/sojourner/internal/vm"

const (
	classClass       = "java/lang/Class"
	objectClass      = "java/lang/Object"
	fieldClass       = "java/lang/reflect/Field"
	executableClass  = "java/lang/reflect/Executable"
	methodClass      = "java/lang/reflect/Method"
	constructorClass = "java/lang/reflect/Constructor"
	illegalArgument  = "java/lang/IllegalArgumentException"
	anyObject        = "Ljava/lang/Object;"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerMembers(l)
	registerAccessors(l)
	registerInvocation(l)
	registerFields(l)
	registerArrays(l)
	registerClasses(l)
	registerAnnotations(l)
	registerOrigins(l)
	registerPackages(l)
	registerProxies(l)
	registerSerialization(l)
	registerStackWalker(l)
}
