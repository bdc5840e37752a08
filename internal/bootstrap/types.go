package bootstrap

import "strings"

// Names that end in Class are internal names; those that end in Type are descriptors.
const (
	objectClass       = "java/lang/Object"
	stringClass       = "java/lang/String"
	numberClass       = "java/lang/Number"
	enumClass         = "java/lang/Enum"
	objectsClass      = "java/util/Objects"
	serializableClass = "java/io/Serializable"

	objectType     = "L" + objectClass + ";"
	stringType     = "L" + stringClass + ";"
	classType      = "Ljava/lang/Class;"
	methodTypeType = "Ljava/lang/invoke/MethodType;"
	handleType     = "Ljava/lang/invoke/MethodHandle;"
)

type primitive struct {
	keyword, wrapper string
	widensTo         string // the descriptors of the wider types
}

var primitives = map[string]primitive{
	"Z": {"boolean", "java/lang/Boolean", ""},
	"B": {"byte", "java/lang/Byte", "SIJFD"},
	"S": {"short", "java/lang/Short", "IJFD"},
	"C": {"char", "java/lang/Character", "IJFD"},
	"I": {"int", "java/lang/Integer", "JFD"},
	"J": {"long", "java/lang/Long", "FD"},
	"F": {"float", "java/lang/Float", "D"},
	"D": {"double", "java/lang/Double", ""},
	"V": {"void", "java/lang/Void", ""},
}

// isPrimitive counts void as primitive.
func isPrimitive(descriptor string) bool { return len(descriptor) == 1 }

func isNumber(primitive string) bool {
	return isPrimitive(primitive) && strings.ContainsAny(primitive, "BSIJFD")
}

// widens reports whether one primitive type is another or converts to it without a cast.
func widens(from, to string) bool {
	return from == to || strings.Contains(primitives[from].widensTo, to)
}

// unwrapped returns the primitive type that a wrapper type holds, or "" for any other type.
func unwrapped(descriptor string) string {
	if strings.HasPrefix(descriptor, "Ljava/lang/") {
		for letter, p := range primitives {
			if letter != "V" && p.wrapper == classOf(descriptor) {
				return letter
			}
		}
	}
	return ""
}

// classOf returns a reference type as a Class entry spells it.
func classOf(descriptor string) string {
	if strings.HasPrefix(descriptor, "L") {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// typeOf is the inverse of classOf.
func typeOf(class string) string {
	if strings.HasPrefix(class, "[") {
		return class
	}
	return "L" + class + ";"
}

// holdsValue reports whether a type is a supertype of String and of every wrapper.
func holdsValue(descriptor string) bool {
	switch classOf(descriptor) {
	case objectClass, serializableClass, "java/lang/Comparable", "java/lang/constant/Constable":
		return true
	}
	return false
}

func holdsString(descriptor string) bool {
	switch classOf(descriptor) {
	case stringClass, "java/lang/CharSequence", "java/lang/constant/ConstantDesc":
		return true
	}
	return holdsValue(descriptor)
}

// holdsBoxed reports whether a type is a supertype of a primitive type's wrapper.
func holdsBoxed(descriptor, primitive string) bool {
	switch classOf(descriptor) {
	case primitives[primitive].wrapper:
		return true
	case numberClass:
		return isNumber(primitive)
	case "java/lang/constant/ConstantDesc":
		return strings.ContainsAny(primitive, "IJFD")
	}
	return holdsValue(descriptor)
}
