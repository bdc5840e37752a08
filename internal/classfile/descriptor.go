package classfile

import "strings"

const maxDimensions = 255

// SplitDescriptor returns the descriptors of a method's parameters and of its result.
func SplitDescriptor(d string) (params []string, result string) {
	rest := strings.TrimPrefix(d, "(")
	for rest != "" && rest[0] != ')' {
		if params == nil {
			params = make([]string, 0, 4)
		}
		n := typeLength(rest)
		params, rest = append(params, rest[:n]), rest[n:]
	}
	return params, strings.TrimPrefix(rest, ")")
}

// MethodSlots returns the slots that a method's parameters (without this) and its result take.
func MethodSlots(d string) (params, result int) {
	rest := strings.TrimPrefix(d, "(")
	for rest != "" && rest[0] != ')' {
		n := typeLength(rest)
		params, rest = params+Slots(rest[:n]), rest[n:]
	}
	return params, Slots(strings.TrimPrefix(rest, ")"))
}

// typeLength returns the length of the first field descriptor in s, or len(s) if that has no end.
func typeLength(s string) int {
	n := 0
	for n < len(s)-1 && s[n] == '[' {
		n++
	}
	if s[n] != 'L' {
		return n + 1
	}
	if end := strings.IndexByte(s, ';'); end >= 0 {
		return end + 1
	}
	return len(s)
}

// Slots returns the number of local variables or stack slots that a value takes.
func Slots(fieldDescriptor string) int {
	switch fieldDescriptor {
	case "J", "D":
		return 2
	case "V":
		return 0
	}
	return 1
}

// primitives holds, by descriptor, each primitive type's keyword and wrapper class.
var primitives = map[string]struct{ keyword, wrapper string }{
	"Z": {"boolean", "java/lang/Boolean"}, "B": {"byte", "java/lang/Byte"},
	"C": {"char", "java/lang/Character"}, "S": {"short", "java/lang/Short"},
	"I": {"int", "java/lang/Integer"}, "J": {"long", "java/lang/Long"},
	"F": {"float", "java/lang/Float"}, "D": {"double", "java/lang/Double"},
	"V": {"void", "java/lang/Void"},
}

// JavaName returns a type as Java writes it: "int[]", "java.lang.String".
func JavaName(fieldDescriptor string) string {
	element := strings.TrimLeft(fieldDescriptor, "[")
	brackets := strings.Repeat("[]", len(fieldDescriptor)-len(element))
	if primitive, ok := primitives[element]; ok {
		return primitive.keyword + brackets
	}
	if strings.HasSuffix(element, ";") {
		element = strings.TrimPrefix(element[:len(element)-1], "L")
	}
	return strings.ReplaceAll(element, "/", ".") + brackets
}

func isArray(name string) bool { return strings.HasPrefix(name, "[") }

func validClassName(name string) bool {
	previous := byte('/')
	for i := range len(name) {
		b := name[i]
		if b == '.' || b == ';' || b == '[' || b == '/' && previous == '/' {
			return false
		}
		previous = b
	}
	return previous != '/'
}

func validFieldDescriptor(d string) bool {
	element := strings.TrimLeft(d, "[")
	switch {
	case element == "" || len(d)-len(element) > maxDimensions:
		return false
	case len(element) == 1:
		return strings.ContainsAny(element, "ZBCSIJFD")
	}
	return element[0] == 'L' && element[len(element)-1] == ';' && validClassName(element[1:len(element)-1])
}

func validMethodDescriptor(d string) bool {
	rest, ok := strings.CutPrefix(d, "(")
	for ok && rest != "" && rest[0] != ')' {
		n := typeLength(rest)
		ok, rest = validFieldDescriptor(rest[:n]), rest[n:]
	}
	return ok && rest != "" && (rest == ")V" || validFieldDescriptor(rest[1:]))
}

func validField(name, descriptor string) bool {
	return name != "" && !strings.ContainsAny(name, ".;[/") && validFieldDescriptor(descriptor)
}

func validMethod(name, descriptor string) bool {
	if name == "<init>" || name == "<clinit>" {
		return validMethodDescriptor(descriptor) && strings.HasSuffix(descriptor, ")V")
	}
	return name != "" && !strings.ContainsAny(name, ".;[/<>") && validMethodDescriptor(descriptor)
}
