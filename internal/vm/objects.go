package vm

import (
	"encoding/binary"
	"math"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// Nothing in this file records an access: a native that uses shared memory calls Touch first.

// ClassOf is the class of an object that is not null, or the class whose Statics it is.
func (m *Machine) ClassOf(r Ref) *Class { return m.byLayout[m.Heap.LayoutOf(r)] }

// IsA reports whether an object is an instance of a JDK class.
func (m *Machine) IsA(r Ref, class string) bool {
	return r != 0 && m.ClassOf(r).Extends(m.Class(class))
}

// New allocates an instance, with no constructor run and no class initialised.
func (m *Machine) New(class *Class) Ref { return m.Heap.New(class.layout, 0) }

// NewArray allocates an array of an array class.
func (m *Machine) NewArray(class *Class, length int) Ref {
	if length < 0 {
		m.Throw("java/lang/NegativeArraySizeException", strconv.Itoa(length))
	}
	size := m.Heap.SizeFor(class.layout, length)
	if length > math.MaxInt32-2 {
		m.Throw("java/lang/OutOfMemoryError", "Requested array size exceeds VM limit")
	}
	if size > heap.MaxArrayWords || !m.Heap.Fits(size+1<<12) {
		if m.Checking() {
			panic(heap.ErrExhausted)
		}
		m.Throw("java/lang/OutOfMemoryError", "Java heap space")
	}
	return m.Heap.New(class.layout, length)
}

// NewMultiArray allocates nested arrays.
func (m *Machine) NewMultiArray(class *Class, lengths []int) Ref {
	for _, length := range lengths {
		if length < 0 {
			m.NewArray(class, length)
		}
	}
	array := m.NewArray(class, lengths[0])
	if len(lengths) > 1 {
		for i := range lengths[0] {
			m.SetElement(array, i, uint64(m.NewMultiArray(class.Element, lengths[1:])))
		}
	}
	return array
}

// NewRefs makes an array of references whose element type is a JDK class.
func (m *Machine) NewRefs(element string, values ...Ref) Ref {
	array := m.NewArray(m.ArrayOf(m.Class(element)), len(values))
	for i, value := range values {
		m.SetElement(array, i, uint64(value))
	}
	return array
}

// Refs lists the elements of an array of references; nil for null.
func (m *Machine) Refs(array Ref) []Ref {
	var refs []Ref
	for i := range m.Heap.Len(array) {
		refs = append(refs, Ref(m.Element(array, i)))
	}
	return refs
}

// NewBytes makes a byte[].
func (m *Machine) NewBytes(bytes []byte) Ref {
	array := m.NewArray(m.Known.ByteArray, len(bytes))
	copy(m.Heap.Bytes(array), bytes)
	return array
}

// Element reads an element within an array's bounds, as a register holds it.
func (m *Machine) Element(array Ref, index int) uint64 {
	switch element := m.ClassOf(array).Element; element.Primitive {
	case 0, 'J', 'D':
		return m.Heap.Word(array, uint32(heap.HeaderWords+index))
	default:
		return Decode(element.Primitive, m.Heap.Bytes(array)[index<<ElementShift(element.Primitive):])
	}
}

// Decode reads a little-endian primitive, by its descriptor's letter, as a register holds it.
func Decode(letter byte, bytes []byte) uint64 {
	switch letter {
	case 'Z', 'B':
		return Int(int(int8(bytes[0])))
	case 'C':
		return uint64(binary.LittleEndian.Uint16(bytes))
	case 'S':
		return Int(int(int16(binary.LittleEndian.Uint16(bytes))))
	case 'I', 'F':
		return uint64(binary.LittleEndian.Uint32(bytes))
	}
	return binary.LittleEndian.Uint64(bytes)
}

// SetElement writes an element within an array's bounds. It makes no store check.
func (m *Machine) SetElement(array Ref, index int, value uint64) {
	letter := m.ClassOf(array).Element.Primitive
	if letter == 0 {
		m.Heap.SetRef(array, uint32(heap.HeaderWords+index), Ref(value))
		return
	}
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], value)
	shift := ElementShift(letter)
	m.Heap.SetBytes(array, index<<shift, bytes[:1<<shift])
}

func (m *Machine) fieldOf(object Ref, name string) *Field {
	class := m.ClassOf(m.NotNull(object))
	for class.Program { // the program's own field of that name is not the one meant
		class = class.Super
	}
	field := class.Field(name)
	if field == nil {
		m.Unsupported("this JDK, which lacks the field " + class.Name + "." + name)
	}
	return field
}

// Get reads a field of a JDK class by name. For a static field, the object is the class's Statics.
func (m *Machine) Get(object Ref, name string) uint64 {
	field := m.fieldOf(object, name)
	m.concretize(object, field)
	return m.Heap.Word(object, field.Word)
}

// Set writes a field as Get reads it.
func (m *Machine) Set(object Ref, name string, value uint64) {
	m.SetField(object, m.fieldOf(object, name), value)
}

// RefField is Get for a reference.
func (m *Machine) RefField(object Ref, name string) Ref { return Ref(m.Get(object, name)) }

// SetRefField is Set for a reference.
func (m *Machine) SetRefField(object Ref, name string, value Ref) { m.Set(object, name, uint64(value)) }

// The words of a cell.
const (
	cellRef = heap.HeaderWords + iota
	// CellValue is the word of a cell that holds a primitive.
	CellValue
	cellFilled
	cellWords
)

func (m *Machine) addCellLayout() {
	m.cellLayout = m.addLayout(heap.Layout{Key: hash.Name("cell"), Words: cellWords, Refs: []uint16{cellRef}, Shares: []uint16{cellRef}}, nil)
}

// Cell is a permanent object with room for a reference and a primitive, both zero at first.
// Go may keep a cell for ever; what is in it belongs to the state.
func (m *Machine) Cell(name uint64) Ref {
	if m.cells[name] == 0 {
		m.cells[name] = m.Heap.NewPermanent(m.cellLayout, 0, name, heap.Escaped)
	}
	return m.cells[name]
}

// CellRef is the reference in a cell.
func (m *Machine) CellRef(cell Ref) Ref { return Ref(m.Heap.Word(cell, cellRef)) }

// SetCellRef puts a reference in a cell.
func (m *Machine) SetCellRef(cell, value Ref) { m.Heap.SetRef(cell, cellRef, value) }

// IdentityHash is an object's identity hash. It never depends on an address, or on a counter that
// would tell equal states apart.
func (m *Machine) IdentityHash(r Ref) int {
	lock := m.Heap.Word(r, heap.LockWord)
	if lock>>32 != 0 {
		return int(lock >> 32)
	}
	if r < heap.Start || m.Heap.Frozen() && m.Heap.Has(r, heap.Named) {
		return identityFrom(m.Heap.Word(r, heap.NameWord), 0)
	}
	identity := m.unusedIdentity()
	m.Heap.Store(r, heap.LockWord, lock|uint64(identity)<<32, heap.Masked) // the walk reads it
	return identity
}

func identityFrom(name, ordinal uint64) int { return int(hash.Derive(name, ordinal)>>33) | 1<<30 }

// unusedIdentity gives the running thread's first identity that no live anonymous object has.
func (m *Machine) unusedIdentity() int {
	if !m.Heap.Frozen() {
		m.identityCount++
		return identityFrom(0, m.identityCount)
	}
	if m.identities == nil {
		m.identities, m.identityOrdinal = map[int]bool{}, 0
		m.Heap.EachAnonymous(m.eachRoot, func(r Ref) { m.identities[int(m.Heap.Word(r, heap.LockWord)>>32)] = true })
	}
	for {
		m.identityOrdinal++
		if identity := identityFrom(m.self.epoch.Key+m.Heap.Namings(), m.identityOrdinal); !m.identities[identity] {
			return identity
		}
	}
}
