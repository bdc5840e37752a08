package classfile

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// Tag is the kind of a constant pool entry.
type Tag uint8

// The kinds of constant.
const (
	TagUTF8            Tag = 1
	TagInteger         Tag = 3
	TagFloat           Tag = 4
	TagLong            Tag = 5
	TagDouble          Tag = 6
	TagClass           Tag = 7
	TagString          Tag = 8
	TagField           Tag = 9
	TagMethod          Tag = 10
	TagInterfaceMethod Tag = 11
	TagNameAndType     Tag = 12
	TagMethodHandle    Tag = 15
	TagMethodType      Tag = 16
	TagDynamic         Tag = 17
	TagInvokeDynamic   Tag = 18
	TagModule          Tag = 19
	TagPackage         Tag = 20
)

// The kinds of method handle.
const (
	RefGetField = 1 + iota
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// Pool is a constant pool, decoded on demand. Given a wrong index, or the index of
// another kind of constant, its methods return zero values.
type Pool struct {
	data   []byte
	bodies []uint32 // where each entry's body starts, just after its tag; 0 for an unusable index
}

// Len returns the pool's count, which is one more than its last index.
func (p Pool) Len() int { return len(p.bodies) }

// Tag returns the kind of an entry, or 0 if there is none.
func (p Pool) Tag(i uint16) Tag {
	if int(i) >= len(p.bodies) || p.bodies[i] == 0 {
		return 0
	}
	return Tag(p.data[p.bodies[i]-1])
}

// operand returns the 16 bits at an offset in the body of an entry that exists.
func (p Pool) operand(i uint16, offset int) uint16 { return u16(p.data, int(p.bodies[i])+offset) }

// UTF8 returns a UTF8 entry.
func (p Pool) UTF8(i uint16) string {
	if p.Tag(i) != TagUTF8 {
		return ""
	}
	body := p.data[p.bodies[i]:]
	text := body[2 : 2+int(u16(body, 0))]
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// HasAny reports whether one of some texts is a UTF8 entry. Every class of a program is asked, so most
// entries are passed over by their length.
func (p Pool) HasAny(texts []string) bool {
	var lengths uint64
	for _, text := range texts {
		lengths |= 1 << (len(text) % 64)
	}
	for i, body := range p.bodies {
		if body != 0 && Tag(p.data[body-1]) == TagUTF8 && lengths>>(p.data[body+1]%64)&1 != 0 && slices.Contains(texts, p.UTF8(uint16(i))) {
			return true
		}
	}
	return false
}

func (p Pool) text(i uint16, tag Tag) string {
	if p.Tag(i) != tag {
		return ""
	}
	return p.UTF8(p.operand(i, 0))
}

// ClassName returns a Class entry: an internal name, or the descriptor of an array.
func (p Pool) ClassName(i uint16) string { return p.text(i, TagClass) }

// String returns a String entry.
func (p Pool) String(i uint16) string { return p.text(i, TagString) }

// MethodType returns the descriptor of a MethodType entry.
func (p Pool) MethodType(i uint16) string { return p.text(i, TagMethodType) }

// Bits returns the bits of a number; those of an Integer or a Float are zero-extended.
func (p Pool) Bits(i uint16) uint64 {
	switch p.Tag(i) {
	case TagInteger, TagFloat:
		return uint64(u32(p.data, int(p.bodies[i])))
	case TagLong, TagDouble:
		return binary.BigEndian.Uint64(p.data[p.bodies[i]:])
	}
	return 0
}

// Ref returns a Field, Method or InterfaceMethod entry.
func (p Pool) Ref(i uint16) Ref {
	tag := p.Tag(i)
	if tag < TagField || tag > TagInterfaceMethod {
		return Ref{}
	}
	name, descriptor := p.NameAndType(p.operand(i, 2))
	return Ref{p.ClassName(p.operand(i, 0)), name, descriptor, tag == TagInterfaceMethod}
}

// NameAndType returns a NameAndType entry.
func (p Pool) NameAndType(i uint16) (name, descriptor string) {
	if p.Tag(i) != TagNameAndType {
		return "", ""
	}
	return p.UTF8(p.operand(i, 0)), p.UTF8(p.operand(i, 2))
}

// MethodHandle returns a MethodHandle entry.
func (p Pool) MethodHandle(i uint16) (kind uint8, ref Ref) {
	if p.Tag(i) != TagMethodHandle {
		return 0, Ref{}
	}
	return p.data[p.bodies[i]], p.Ref(p.operand(i, 1))
}

// Dynamic returns a Dynamic or InvokeDynamic entry; bootstrap is an index for Class.Bootstrap.
func (p Pool) Dynamic(i uint16) (bootstrap int, name, descriptor string) {
	if tag := p.Tag(i); tag != TagDynamic && tag != TagInvokeDynamic {
		return 0, "", ""
	}
	name, descriptor = p.NameAndType(p.operand(i, 2))
	return int(p.operand(i, 0)), name, descriptor
}
