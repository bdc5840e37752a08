package reflection

import (
	"math"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A type's letter is that of its descriptor if it is primitive, and otherwise 0, as in Class.Primitive.

var primitives = []struct {
	letter byte
	// suffix ends the names of methods such as getInt.
	suffix, wrapper, widensTo string
}{
	{'Z', "Boolean", "java/lang/Boolean", "Z"},
	{'B', "Byte", "java/lang/Byte", "BSIJFD"},
	{'C', "Char", "java/lang/Character", "CIJFD"},
	{'S', "Short", "java/lang/Short", "SIJFD"},
	{'I', "Int", "java/lang/Integer", "IJFD"},
	{'J', "Long", "java/lang/Long", "JFD"},
	{'F', "Float", "java/lang/Float", "FD"},
	{'D', "Double", "java/lang/Double", "D"},
}

// widens reports whether both types are primitive, and the first is the second or widens to it.
func widens(from, to byte) bool {
	for _, p := range primitives {
		if p.letter == from {
			return strings.IndexByte(p.widensTo, to) >= 0
		}
	}
	return false
}

// widen makes a conversion that widens allows.
func widen(value uint64, from, to byte) uint64 {
	if from == to {
		return value
	}
	if from == 'F' {
		return math.Float64bits(float64(math.Float32frombits(uint32(value))))
	}
	integer := int64(value)
	if from != 'J' {
		integer = int64(int32(value))
	}
	switch to {
	case 'J':
		return uint64(integer)
	case 'F':
		return uint64(math.Float32bits(float32(integer)))
	case 'D':
		return math.Float64bits(float64(integer))
	}
	return value
}

// box wraps a primitive value, and leaves a reference as it is.
func box(m *vm.Machine, value uint64, letter byte) uint64 {
	for _, p := range primitives {
		if p.letter == letter {
			return m.CallStatic(p.wrapper, "valueOf", "("+string(letter)+")L"+p.wrapper+";", value)
		}
	}
	return value
}

// convert gives an object as a value of a type, unboxing and widening it, if reflection allows that.
func convert(m *vm.Machine, object vm.Ref, to *vm.Class) (value uint64, ok bool) {
	if object == 0 {
		return 0, to.Primitive == 0
	}
	class := m.ClassOf(object)
	if to.Primitive == 0 {
		return uint64(object), class.Extends(to)
	}
	for _, p := range primitives {
		if p.wrapper == class.Name && widens(p.letter, to.Primitive) {
			return widen(m.Get(object, "value"), p.letter, to.Primitive), true
		}
	}
	return 0, false
}
