package verifyapi

import (
	"math"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// number reads a literal, or the name of a variable of the caller's with an optional sign.
func (n named) number(item string) uint64 {
	if whole, err := strconv.ParseInt(item, 10, 32); err == nil && n.letter == 'I' {
		return vm.Int(int(whole))
	}
	if fraction, err := strconv.ParseFloat(item, 64); err == nil && n.letter == 'D' {
		return math.Float64bits(fraction)
	}
	name, negated := strings.CutPrefix(strings.TrimPrefix(item, "+"), "-")
	descriptor, bits := n.variable(name)
	value := float64(int32(bits))
	switch {
	case descriptor == "I" || descriptor == "S" || descriptor == "B" || descriptor == "C":
	case descriptor == "J" && n.letter == 'D':
		value = float64(int64(bits))
	case descriptor == "F" && n.letter == 'D':
		value = float64(math.Float32frombits(uint32(bits)))
	case descriptor == "D" && n.letter == 'D':
		value = math.Float64frombits(bits)
	default:
		n.reject("%q is no number of that type, and no local variable or field of the caller's that holds one.\n"+
			"Correct it, or compile with -g to keep the names of locals.", item)
	}
	if negated {
		value = -value
	}
	if n.letter == 'I' {
		return vm.Int(int(value))
	}
	return math.Float64bits(value)
}

// variable finds a local or a field of the caller, and declares the read. Its descriptor is "" if there is none.
func (n named) variable(name string) (descriptor string, bits uint64) {
	if local, found := n.Local(name); found {
		return local.Descriptor, local.Value
	}
	field := n.Caller(1).Class.Field(name)
	if field == nil {
		return "", 0
	}
	holder := field.Class.Statics()
	if !field.IsStatic() {
		this, found := n.Local("this")
		if holder = vm.Ref(this.Value); !found {
			return "", 0
		}
	}
	n.TouchField(holder, field, false)
	return field.Descriptor, n.Heap.Word(holder, field.Word)
}
