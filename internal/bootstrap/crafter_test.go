package bootstrap

import (
	"encoding/binary"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

func u16(values ...uint16) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, v)
	}
	return b
}

func sized(body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}

// crafter writes class files with sites that javac would never emit.
type crafter struct {
	pool, bootstraps, methods              []byte
	poolCount, bootstrapCount, methodCount uint16
}

func (c *crafter) entry(tag cf.Tag, body []byte) uint16 {
	index := c.poolCount
	c.pool = append(append(c.pool, byte(tag)), body...)
	c.poolCount++
	if tag == cf.TagLong || tag == cf.TagDouble {
		c.poolCount++
	}
	return index
}

func (c *crafter) utf8(s string) uint16 {
	return c.entry(cf.TagUTF8, append(u16(uint16(len(s))), s...))
}
func (c *crafter) text(s string) uint16       { return c.entry(cf.TagString, u16(c.utf8(s))) }
func (c *crafter) class(s string) uint16      { return c.entry(cf.TagClass, u16(c.utf8(s))) }
func (c *crafter) methodType(s string) uint16 { return c.entry(cf.TagMethodType, u16(c.utf8(s))) }
func (c *crafter) number(n int32) uint16 {
	return c.entry(cf.TagInteger, u16(uint16(n>>16), uint16(n)))
}

func (c *crafter) nameAndType(name, descriptor string) uint16 {
	return c.entry(cf.TagNameAndType, u16(c.utf8(name), c.utf8(descriptor)))
}

func (c *crafter) member(ref cf.Ref) uint16 {
	tag := cf.TagMethod
	if ref.Interface {
		tag = cf.TagInterfaceMethod
	} else if ref.Descriptor[0] != '(' {
		tag = cf.TagField
	}
	return c.entry(tag, u16(c.class(ref.Class), c.nameAndType(ref.Name, ref.Descriptor)))
}

func (c *crafter) handle(kind uint8, ref cf.Ref) uint16 {
	return c.entry(cf.TagMethodHandle, append([]byte{kind}, u16(c.member(ref))...))
}

// dynamic adds a call site, or a dynamic constant if the descriptor is a field's.
func (c *crafter) dynamic(bootstrap cf.Ref, name, descriptor string, args ...uint16) uint16 {
	c.bootstraps = slices.Concat(c.bootstraps, u16(c.handle(cf.RefInvokeStatic, bootstrap), uint16(len(args))), u16(args...))
	c.bootstrapCount++
	tag := cf.TagDynamic
	if descriptor[0] == '(' {
		tag = cf.TagInvokeDynamic
	}
	return c.entry(tag, u16(c.bootstrapCount-1, c.nameAndType(name, descriptor)))
}

func (c *crafter) method(name, result string, code ...[]byte) {
	returns := map[string]byte{"I": cf.Ireturn, "J": cf.Lreturn}[result]
	if returns == 0 {
		returns = cf.Areturn
	}
	body := slices.Concat(u16(4, 0), sized(append(slices.Concat(code...), returns)), u16(0, 0))
	header := u16(cf.AccPublic|cf.AccStatic, c.utf8(name), c.utf8("()"+result), 1, c.utf8("Code"))
	c.methods = slices.Concat(c.methods, header, sized(body))
	c.methodCount++
}

func op(opcode byte, index uint16) []byte { return append([]byte{opcode}, u16(index)...) }
func indy(index uint16) []byte            { return append(op(cf.Invokedynamic, index), 0, 0) }

func (c *crafter) bytes() []byte {
	rest := slices.Concat(u16(cf.AccPublic|cf.AccSuper, c.class("Crafted"), c.class(objectClass), 0, 0, c.methodCount), c.methods,
		u16(1, c.utf8("BootstrapMethods")), sized(append(u16(c.bootstrapCount), c.bootstraps...)))
	return slices.Concat(u16(0xcafe, 0xbabe, 0, 55, c.poolCount), c.pool, rest)
}
