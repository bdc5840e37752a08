package invoke

import (
	"math"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// letterOf is the letter of a primitive type's descriptor, or 'L' for any other type.
func letterOf(class *vm.Class) byte {
	if class.Primitive == 0 {
		return 'L'
	}
	return class.Primitive
}

// erased is the descriptor for a letter.
func erased(letter byte) string {
	if letter == 'L' {
		return objectType
	}
	return string(letter)
}

// widens reports whether a type is another, or has a widening primitive conversion to it.
func widens(from, to byte) bool {
	const ladder = "BSIJFD"
	if from == to {
		return true
	}
	if from == 'C' {
		from = 'S'
	}
	rung := strings.IndexByte(ladder, from)
	return rung >= 0 && rung < strings.IndexByte(ladder, to)
}

// widen converts a value, as a register holds it, between two types for which widens holds.
func widen(from, to byte, value uint64) uint64 {
	if from == to {
		return value
	}
	if from == 'F' {
		return math.Float64bits(float64(math.Float32frombits(uint32(value))))
	}
	whole := int64(value)
	if from != 'J' {
		whole = int64(int32(value))
	}
	switch to {
	case 'J':
		return uint64(whole)
	case 'F':
		return uint64(math.Float32bits(float32(whole)))
	case 'D':
		return math.Float64bits(float64(whole))
	}
	return value
}

var wrappers = map[byte]string{
	'Z': "java/lang/Boolean", 'B': "java/lang/Byte", 'C': "java/lang/Character", 'S': "java/lang/Short",
	'I': "java/lang/Integer", 'J': "java/lang/Long", 'F': "java/lang/Float", 'D': "java/lang/Double",
}

func box(m *vm.Machine, letter byte, value uint64) vm.Ref {
	if letter == 'L' || letter == '[' {
		return vm.Ref(value)
	}
	return vm.Ref(m.CallStatic(wrappers[letter], "valueOf", "("+string(letter)+")L"+wrappers[letter]+";", value))
}
