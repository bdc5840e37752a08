package invoke

import (
	"encoding/binary"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Java 11 has anonymous classes where later releases have hidden ones. They get live objects by
// patching String entries of their pool. We retag such an entry as a method type, which has the
// same size, so that the machine asks resolveConstant for its value.

func registerAnonymousClasses(l *vm.Library) {
	l.Class("jdk/internal/misc/Unsafe").Native("defineAnonymousClass0", defineAnonymousClass)
}

func defineAnonymousClass(c *vm.Call) {
	host, data, patches := c.ClassArg(1), slices.Clone(c.Heap.Bytes(c.NotNull(c.Ref(2)))), c.Refs(c.Ref(3))
	file := c.Parse("", data)
	patched := slices.ContainsFunc(patches, func(patch vm.Ref) bool { return patch != 0 })
	if patched {
		var err error
		retagged := host.Loader.ID == vm.BootLoader && len(patches) <= file.Pool.Len() && retag(data, patches)
		if file, err = cf.ParseTrusted(data); err != nil || !retagged {
			c.Unsupported("patching the constant pool of an anonymous class")
		}
	}
	class := c.Define(host.Loader, file, data, true)
	class.Host = host
	if patched {
		c.SetCellRef(patchCell(c.Machine, class), c.NewRefs(objectClass, patches...))
	}
	c.SetRefField(c.Mirror(class), "protectionDomain", c.RefField(c.Mirror(host), "protectionDomain"))
	c.ReturnRef(c.Mirror(class))
}

// retag changes the patched entries of a well-formed class, and reports whether all were Strings.
func retag(data []byte, patches []vm.Ref) bool {
	const poolStart = 10
	for index, at := 1, poolStart; index < len(patches); index++ {
		tag := cf.Tag(data[at])
		if patches[index] != 0 {
			if tag != cf.TagString {
				return false
			}
			data[at] = byte(cf.TagMethodType)
		}
		switch tag {
		case cf.TagUTF8:
			at += 3 + int(binary.BigEndian.Uint16(data[at+1:]))
		case cf.TagLong, cf.TagDouble:
			at, index = at+9, index+1
		case cf.TagClass, cf.TagString, cf.TagMethodType:
			at += 3
		case cf.TagMethodHandle:
			at += 4
		default:
			at += 5
		}
	}
	return true
}

func patchCell(m *vm.Machine, class *vm.Class) vm.Ref {
	return m.Cell(hash.Derive(class.Key, hash.Name("patches")))
}

// patchAt is the object that replaces a pool entry, or null.
func patchAt(m *vm.Machine, class *vm.Class, index uint16) vm.Ref {
	if class.Hidden {
		if patches := m.CellRef(patchCell(m, class)); int(index) < m.Heap.Len(patches) {
			return vm.Ref(m.Element(patches, int(index)))
		}
	}
	return 0
}
