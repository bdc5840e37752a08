package unsafe

import (
	"bytes"
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Memory outside the heap is modelled inside it, so that it is part of the state: an address is a
// block's number in the upper half and an offset in the lower, and each block is a hidden byte[].

const blocksCell = 0xa54ff53a5f1d36f1

func blocks(m *vm.Machine) vm.Ref { return m.CellRef(m.Cell(blocksCell)) }

// block turns an address into an array and an Unsafe offset.
func block(c *vm.Call, address int64) (vm.Ref, int64) {
	table, number := blocks(c.Machine), int(address>>32)-1
	if number < 0 || number >= c.Heap.Len(table) || c.Element(table, number) == 0 {
		c.Unsupported("an Unsafe access to memory that is not allocated")
	}
	return vm.Ref(c.Element(table, number)), ArrayBase + address&math.MaxUint32
}

// Adopt gives an address to a byte[], which the program must not otherwise reach. The address
// depends on the order of allocation, but its value means nothing to a program.
func Adopt(m *vm.Machine, array vm.Ref) int64 {
	all := m.Refs(blocks(m))
	number := slices.Index(all, 0)
	if number < 0 {
		number = len(all)
		m.SetCellRef(m.Cell(blocksCell), m.NewRefs("java/lang/Object", append(all, make([]vm.Ref, max(len(all), 4))...)...))
	}
	m.SetElement(blocks(m), number, uint64(array))
	return int64(number+1) << 32
}

func allocate(c *vm.Call, size int64) vm.Ref {
	if size > math.MaxInt32-8 {
		c.Throw("java/lang/OutOfMemoryError", "Unable to allocate memory")
	}
	return c.NewArray(c.Known.ByteArray, int(size))
}

// Free releases the block at an address, and returns its contents.
func Free(c *vm.Call, address int64) vm.Ref {
	array, _ := block(c, address)
	c.SetElement(blocks(c.Machine), int(address>>32)-1, 0)
	return array
}

// Range is a run of bytes in a primitive array or outside the heap.
type Range struct {
	array      vm.Ref
	at, length int
}

// Span checks a run of bytes, and declares that the coming step reads or writes it.
// With a null base, the offset is an address.
func Span(c *vm.Call, base vm.Ref, offset, length int64, write bool) Range {
	if length == 0 {
		return Range{}
	}
	if base == 0 {
		base, offset = block(c, offset)
	}
	class, at := c.ClassOf(base), offset-ArrayBase
	if !class.IsArray() || class.Element.Primitive == 0 || at < 0 || length < 0 || length > int64(len(c.Heap.Bytes(base)))-at {
		refuse(c, base)
	}
	shift := vm.ElementShift(class.Element.Primitive)
	c.TouchElements(base, int(at>>shift), int((at+length-1)>>shift-at>>shift+1), write)
	return Range{base, int(at), int(length)}
}

// Read views the bytes.
func (r Range) Read(c *vm.Call) []byte {
	if r.length == 0 {
		return nil
	}
	return c.Heap.Bytes(r.array)[r.at:][:r.length]
}

// Write replaces the first of the bytes.
func (r Range) Write(c *vm.Call, data []byte) {
	c.Heap.SetBytes(r.array, r.at, data[:min(len(data), r.length)])
}

func registerMemory(t *vm.Treatment) {
	t.Native("allocateMemory0", func(c *vm.Call) { c.ReturnLong(Adopt(c.Machine, allocate(c, c.Long(1)))) })
	t.Native("freeMemory0", func(c *vm.Call) { Free(c, c.Long(1)) })
	t.Native("reallocateMemory0", func(c *vm.Call) {
		array := allocate(c, c.Long(2))
		copy(c.Heap.Bytes(array), c.Heap.Bytes(Free(c, c.Long(1))))
		c.ReturnLong(Adopt(c.Machine, array))
	})
	t.Native("setMemory0", func(c *vm.Call) {
		if target := Span(c, c.Ref(1), c.Long(2), c.Long(3), true); c.Step() {
			target.Write(c, bytes.Repeat([]byte{byte(c.Arg(4))}, target.length))
		}
	})
	t.Native("copyMemory0 copySwapMemory0", func(c *vm.Call) {
		source, target := Span(c, c.Ref(1), c.Long(2), c.Long(5), false), Span(c, c.Ref(3), c.Long(4), c.Long(5), true)
		if !c.Step() {
			return
		}
		data := source.Read(c)
		if c.Target.Name == "copySwapMemory0" {
			data = slices.Clone(data)
			for element := range slices.Chunk(data, int(c.Long(6))) {
				slices.Reverse(element)
			}
		}
		target.Write(c, data)
	})
}

// Block is the byte[] that an address lies in.
func Block(c *vm.Call, address int64) vm.Ref {
	array, _ := block(c, address)
	return array
}

// CString reads the NUL-ended string at an address that only the running thread uses.
func CString(c *vm.Call, address int64) string {
	array, offset := block(c, address)
	text, _, _ := bytes.Cut(c.Heap.Bytes(array)[offset-ArrayBase:], []byte{0})
	return string(text)
}
