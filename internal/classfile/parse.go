package classfile

import (
	"fmt"
	"math"
)

const (
	magic      = 0xCAFEBABE
	headerSize = 8
)

// FormatError says why some bytes are not a class file.
type FormatError struct{ Text string }

func (e *FormatError) Error() string { return e.Text }

func malformed(format string, args ...any) error {
	return &FormatError{fmt.Sprintf(format, args...)}
}

func truncated(part string) error { return malformed("the file is truncated: it ends in %s", part) }

// Version reads the version from a class file's header; ok is false if there is no such header.
func Version(data []byte) (major, minor uint16, ok bool) {
	if len(data) < headerSize || u32(data, 0) != magic {
		return 0, 0, false
	}
	return u16(data, 6), u16(data, 4), true
}

// Parse reads a class file and checks its format, but neither its version nor its bytecode.
// The class aliases data, which must not change afterwards. Errors are of type *FormatError.
func Parse(data []byte) (*Class, error) {
	c, err := ParseTrusted(data)
	if err != nil {
		return nil, err
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	return c, nil
}

// ParseTrusted is Parse for classes known to be well formed: it checks only the outline of the file.
func ParseTrusted(data []byte) (*Class, error) {
	if len(data) >= 4 && u32(data, 0) != magic {
		return nil, malformed("the file is not a class file: it starts with 0x%08X, not 0x%X", u32(data, 0), uint32(magic))
	}
	if len(data) < headerSize+2 {
		return nil, truncated("the header")
	}
	if len(data) > math.MaxInt32 {
		return nil, malformed("the file is too large to be a class file")
	}
	c := &Class{Major: u16(data, 6), Minor: u16(data, 4)}
	end, err := c.Pool.index(data)
	if err != nil {
		return nil, err
	}
	r := reader{data: data, at: end}
	c.Access = r.u16()
	c.Name = c.Pool.ClassName(r.u16())
	c.Super = c.Pool.ClassName(r.u16())
	if c.Interfaces = r.classNames(&c.Pool); r.short {
		return nil, truncated("the class's declaration")
	}
	if c.Fields = r.members(&c.Pool, true); r.short {
		return nil, truncated("the fields")
	}
	if c.Methods = r.members(&c.Pool, true); r.short {
		return nil, truncated("the methods")
	}
	if c.Attributes = r.attributes(); r.short {
		return nil, truncated("the class's attributes")
	}
	if r.left() > 0 {
		return nil, malformed("the file has %d extra bytes at its end", r.left())
	}
	if super := u16(data, end+4); super != 0 && c.Super == "" {
		return nil, malformed("the superclass is constant %d, which does not name a class", super)
	}
	c.settleInitialiserFlags()
	return c, nil
}

// settleInitialiserFlags makes <clinit> plainly static: the JVM ignores its other flags,
// and before version 51 that one too.
func (c *Class) settleInitialiserFlags() {
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == "<clinit>" && (c.Major < 51 || m.Access&AccStatic != 0) {
			m.Access = AccStatic
		}
	}
}

var bodySizes = [256]uint8{
	TagInteger: 4, TagFloat: 4, TagLong: 8, TagDouble: 8, TagClass: 2, TagString: 2,
	TagField: 4, TagMethod: 4, TagInterfaceMethod: 4, TagNameAndType: 4, TagMethodHandle: 3,
	TagMethodType: 2, TagDynamic: 4, TagInvokeDynamic: 4, TagModule: 2, TagPackage: 2,
}

// index finds the entries of a class file's pool, and returns the offset at which it ends.
func (p *Pool) index(data []byte) (int, error) {
	bodies := make([]uint32, u16(data, headerSize))
	at := headerSize + 2
	for i := 1; i < len(bodies); i++ {
		if at+3 > len(data) {
			return 0, truncated("the constant pool")
		}
		tag := Tag(data[at])
		at++
		bodies[i] = uint32(at)
		if tag == TagUTF8 {
			at += 2 + int(data[at])<<8 + int(data[at+1])
			continue
		}
		switch bodySizes[tag] {
		case 0:
			return 0, malformed("constant %d has the unknown tag %d", i, tag)
		case 8:
			if i++; i == len(bodies) {
				return 0, malformed("constant %d takes two entries, but is the last in the pool", i-1)
			}
		}
		at += int(bodySizes[tag])
	}
	if at > len(data) {
		return 0, truncated("the constant pool")
	}
	p.data, p.bodies = data, bodies
	return at, nil
}
