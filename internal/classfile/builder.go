package classfile

import (
	"encoding/binary"
	"math"
	"slices"
)

// builderVersion is that of Java 11, the oldest release that runs what a Builder makes.
const builderVersion = 55

// Builder assembles a class of glue code. It writes no stack maps, so the class is not
// for verifying. Misuse, such as a label that is never bound, panics.
type Builder struct {
	pool        Pool              // its data is the file from the start to the end of the pool
	indexes     map[string]uint16 // by encoded entry
	declaration []byte
	fields      []byte
	fieldCount  int
	methods     []*Asm
}

func appendU16(b []byte, values ...uint16) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, v)
	}
	return b
}

// narrow returns a count or an offset in the 16 bits that the format gives it.
func narrow(n int) uint16 {
	if n < 0 || n > math.MaxUint16 {
		panic(ErrTooLarge)
	}
	return uint16(n)
}

// NewBuilder starts a class. All names are internal names.
func NewBuilder(name, super string, access uint16, interfaces ...string) *Builder {
	header := appendU16(binary.BigEndian.AppendUint32(make([]byte, 0, 512), magic), 0, builderVersion, 0)
	b := &Builder{pool: Pool{data: header, bodies: make([]uint32, 1, 32)}, indexes: map[string]uint16{}}
	b.declaration = appendU16(nil, access, b.class(name), b.class(super), narrow(len(interfaces)))
	for _, name := range interfaces {
		b.declaration = appendU16(b.declaration, b.class(name))
	}
	return b
}

// Field declares a field.
func (b *Builder) Field(access uint16, name, descriptor string) {
	b.fields = appendU16(b.fields, access, b.utf8(name), b.utf8(descriptor), 0)
	b.fieldCount++
}

// Method declares a method. One that is given no instructions has no Code attribute.
func (b *Builder) Method(access uint16, name, descriptor string) *Asm {
	a := &Asm{builder: b, access: access, name: name, descriptor: descriptor}
	b.methods = append(b.methods, a)
	return a
}

// Bytes returns the class file.
func (b *Builder) Bytes() []byte {
	methods := appendU16(nil, narrow(len(b.methods)))
	for _, a := range b.methods {
		methods = appendU16(methods, a.access, b.utf8(a.name), b.utf8(a.descriptor))
		if len(a.code) == 0 {
			methods = appendU16(methods, 0)
			continue
		}
		methods = appendSized(appendU16(methods, 1, b.utf8("Code")), a.codeAttribute())
	}
	binary.BigEndian.PutUint16(b.pool.data[headerSize:], narrow(b.pool.Len()))
	noAttributes := []byte{0, 0}
	return slices.Concat(b.pool.data, b.declaration, appendU16(nil, narrow(b.fieldCount)), b.fields, methods, noAttributes)
}

func appendSized(b, body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(b, uint32(len(body))), body...)
}

// Build returns the class, parsed.
func (b *Builder) Build() *Class {
	c, err := ParseTrusted(b.Bytes())
	if err != nil {
		panic("classfile: built a malformed class: " + err.Error())
	}
	return c
}

// constant returns the index of an entry, adding it to the pool if it is new.
func (b *Builder) constant(entry []byte) uint16 {
	if index, ok := b.indexes[string(entry)]; ok {
		return index
	}
	index := narrow(b.pool.Len())
	b.indexes[string(entry)] = index
	b.pool.bodies = append(b.pool.bodies, uint32(len(b.pool.data)+1))
	b.pool.data = append(b.pool.data, entry...)
	if bodySizes[entry[0]] == 8 {
		b.pool.bodies = append(b.pool.bodies, 0)
	}
	return index
}

func (b *Builder) composite(tag Tag, operands ...uint16) uint16 {
	return b.constant(appendU16([]byte{byte(tag)}, operands...))
}

func (b *Builder) utf8(text string) uint16 {
	return b.constant(append(appendU16([]byte{byte(TagUTF8)}, narrow(len(text))), text...))
}

func (b *Builder) number(tag Tag, bits uint64) uint16 {
	if bodySizes[tag] == 8 {
		return b.constant(binary.BigEndian.AppendUint64([]byte{byte(tag)}, bits))
	}
	return b.constant(binary.BigEndian.AppendUint32([]byte{byte(tag)}, uint32(bits)))
}

// class returns the index of a class, or 0 for "".
func (b *Builder) class(name string) uint16 {
	if name == "" {
		return 0
	}
	return b.composite(TagClass, b.utf8(name))
}

func (b *Builder) member(tag Tag, class, name, descriptor string) uint16 {
	return b.composite(tag, b.class(class), b.composite(TagNameAndType, b.utf8(name), b.utf8(descriptor)))
}
