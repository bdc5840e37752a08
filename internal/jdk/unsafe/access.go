package unsafe

import (
	"encoding/binary"
	"math"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// ArrayBase is the offset of an array's first element. A field's offset is eight times its word.
const ArrayBase = 8 * heap.HeaderWords

// Op is an atomic operation on a variable.
type Op uint8

// The operations. The two that compare take the expected value first.
const (
	Get Op = iota
	Put
	CompareAndSet
	CompareAndExchange
	GetAndSet
	GetAndAdd
	GetAndOr
	GetAndAnd
	GetAndXor
)

// Variable is a place that Unsafe can name. Letter is its type's descriptor letter, 'L' for any reference.
type Variable struct {
	Object vm.Ref
	Offset int64
	Letter byte
}

// Symbols is what vm.Symbols must also do.
type Symbols interface {
	// Atomic takes the place of Do, or else makes all that it reads concrete. The field is nil for an array.
	Atomic(op Op, v Variable, field *vm.Field, x, y *uint64) (result uint64, ok, taken bool)
}

// Do takes one step on a variable, and returns false if the thread has stopped. Values are as
// registers hold them.
func Do(c *vm.Call, op Op, v Variable, x, y uint64) (result uint64, ok bool) {
	cell := locate(c, v)
	if symbols, symbolic := c.Symbols.(Symbols); symbolic {
		if result, ok, taken := symbols.Atomic(op, v, cell.field, &x, &y); taken {
			return result, ok
		}
	}
	old := cell.read(c)
	value, writes := x, op != Get
	switch op {
	case CompareAndSet, CompareAndExchange:
		value, writes = y, old == x
	case GetAndAdd:
		value = add(v.Letter, old, x)
	case GetAndOr:
		value = old | x
	case GetAndAnd:
		value = old & x
	case GetAndXor:
		value = old ^ x
	}
	// A comparison that fails now may succeed by the time that the thread is chosen.
	if cell.touch(c, op != Get); op == CompareAndSet && writes {
		writes, ok = c.StepCompare()
	} else {
		ok = c.Step()
	}
	if !ok {
		return 0, false
	}
	if c.Watched() && op != Put {
		c.NoteAccess(cell.object, cell.place, false)
	}
	if writes {
		if cell.write(c, value); c.Watched() {
			c.NoteAccess(cell.object, cell.place, true)
		}
	}
	if op == CompareAndSet {
		return vm.Bool(writes), true
	}
	return old, true
}

func add(letter byte, a, b uint64) uint64 {
	switch letter {
	case 'F':
		return uint64(math.Float32bits(math.Float32frombits(uint32(a)) + math.Float32frombits(uint32(b))))
	case 'D':
		return math.Float64bits(math.Float64frombits(a) + math.Float64frombits(b))
	}
	return a + b
}

// cell is a variable that has been checked to lie within one field or array.
type cell struct {
	object vm.Ref
	field  *vm.Field
	// place is the field's word or the first element, of count that the variable covers.
	place, count uint64
	at           int
	letter       byte
}

func locate(c *vm.Call, v Variable) cell {
	size := 1 << vm.ElementShift(v.Letter)
	if v.Object == 0 {
		v.Object, v.Offset = block(c, v.Offset)
	}
	class := c.ClassOf(v.Object)
	if !class.IsArray() {
		field := c.FieldAt(v.Object, uint32(min(uint64(v.Offset)/8, math.MaxUint32)))
		if field == nil || v.Offset%8 != 0 || field.IsRef() != (v.Letter == 'L') {
			refuse(c, v.Object)
		}
		return cell{object: v.Object, field: field, place: uint64(field.Word), letter: v.Letter}
	}
	shift, at := vm.ElementShift(class.Element.Primitive), v.Offset-ArrayBase
	holdsRefs := class.Element.Primitive == 0
	if at < 0 || at > int64(c.Heap.Len(v.Object)<<shift-size) || holdsRefs != (v.Letter == 'L') || holdsRefs && at%8 != 0 {
		refuse(c, v.Object)
	}
	first, last := uint64(at)>>shift, uint64(int(at)+size-1)>>shift
	return cell{object: v.Object, place: first, count: last - first + 1, at: int(at), letter: v.Letter}
}

func refuse(c *vm.Call, object vm.Ref) {
	c.Unsupported("an Unsafe access that matches no field or element of a " + c.ClassOf(object).SourceName())
}

func (v *cell) touch(c *vm.Call, write bool) {
	for i := range max(v.count, 1) {
		c.Touch(v.object, v.place+i, write)
	}
	c.TouchHeeded(v.field, write)
}

func (v *cell) read(c *vm.Call) uint64 {
	if v.field != nil {
		return narrow(v.letter, c.Heap.Word(v.object, v.field.Word))
	}
	return vm.Decode(v.letter, c.Heap.Bytes(v.object)[v.at:])
}

func (v *cell) write(c *vm.Call, value uint64) {
	switch {
	case v.field != nil:
		c.SetField(v.object, v.field, narrow(v.field.Descriptor[0], value))
	case v.letter == 'L':
		c.SetElement(v.object, int(v.place), value)
	default:
		var bytes [8]byte
		binary.LittleEndian.PutUint64(bytes[:], value)
		c.Heap.SetBytes(v.object, v.at, bytes[:1<<vm.ElementShift(v.letter)])
	}
}

func narrow(letter byte, value uint64) uint64 {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], value)
	return vm.Decode(letter, bytes[:])
}
