package bootstrap

import (
	"encoding/binary"
	"slices"
	"testing"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

func parse(t testing.TB, data []byte) *cf.Class {
	t.Helper()
	c, err := cf.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func dynamicEntries(c *cf.Class) (indexes []uint16) {
	for i := range uint16(c.Pool.Len()) {
		if tag := c.Pool.Tag(i); tag == cf.TagDynamic || tag == cf.TagInvokeDynamic {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// rewrite returns, by name, the classes generated for a class's sites, and the class itself
// changed to call them. A site that is rejected calls a class that does not exist.
func rewrite(t *testing.T, original []byte, release int, find Finder) map[string][]byte {
	data := slices.Clone(original)
	c := parse(t, data)
	classes := map[string][]byte{}
	added := &crafter{poolCount: uint16(c.Pool.Len())}
	replacements := map[uint16]uint16{}
	for _, index := range dynamicEntries(c) {
		l := &linker{caller: c, index: index, release: release, finder: find}
		target := method("Rejected", EntryName, "")
		if l.generate() == nil {
			target.Class = l.site.Class.Name
			classes[target.Class] = l.builder.Bytes()
		}
		_, _, target.Descriptor = c.Pool.Dynamic(index)
		if c.Pool.Tag(index) == cf.TagDynamic {
			target.Descriptor = "()" + target.Descriptor
		}
		replacements[index] = added.member(target)
	}
	for i := range c.Methods {
		if code := c.Code(&c.Methods[i]); code != nil {
			redirect(code.Bytecode, replacements) // it aliases data
		}
	}
	end := poolEnd(data, c.Pool)
	dropPrivate(data[end:])
	classes[c.Name] = slices.Concat(data[:8], u16(added.poolCount), data[10:end], added.pool, data[end:])
	return classes
}

func redirect(code []byte, replacements map[uint16]uint16) {
	for at := 0; at < len(code); at += cf.InstructionLength(code, at) {
		switch code[at] {
		case cf.Invokedynamic, cf.LdcW, cf.Ldc2W: // the zeros that end invokedynamic become nops
			if target, ok := replacements[binary.BigEndian.Uint16(code[at+1:])]; ok {
				copy(code[at:], op(cf.Invokestatic, target))
			}
		}
	}
}

func poolEnd(data []byte, pool cf.Pool) int {
	at := 10
	for i := range uint16(pool.Len()) {
		switch pool.Tag(i) {
		case 0:
		case cf.TagUTF8:
			at += 3 + int(binary.BigEndian.Uint16(data[at+1:]))
		case cf.TagClass, cf.TagString, cf.TagMethodType:
			at += 3
		case cf.TagMethodHandle:
			at += 4
		case cf.TagLong, cf.TagDouble:
			at += 9
		default:
			at += 5
		}
	}
	return at
}

// dropPrivate makes private members public, since a real JVM checks access from generated classes.
func dropPrivate(afterPool []byte) {
	at := 6
	next := func() int {
		at += 2
		return int(binary.BigEndian.Uint16(afterPool[at-2:]))
	}
	interfaces := next()
	at += 2 * interfaces
	for range 2 { // fields, then methods
		for range next() {
			if afterPool[at+1]&cf.AccPrivate != 0 {
				afterPool[at+1] ^= cf.AccPrivate | cf.AccPublic
			}
			at += 6
			for range next() {
				at += 6 + int(binary.BigEndian.Uint32(afterPool[at+2:]))
			}
		}
	}
}
