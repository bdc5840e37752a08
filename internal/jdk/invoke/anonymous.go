package invoke

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Java 11 has anonymous classes where later releases have hidden ones.
func registerAnonymousClasses(l *vm.Library) {
	l.Class("jdk/internal/misc/Unsafe").Native("defineAnonymousClass0", defineAnonymousClass)
}

func defineAnonymousClass(c *vm.Call) {
	// In the JDK only compiled forms have patches, and we translate those ourselves.
	if slices.ContainsFunc(c.Refs(c.Ref(3)), func(patch vm.Ref) bool { return patch != 0 }) {
		c.Unsupported("patching the constant pool of an anonymous class")
	}
	host, data := c.ClassArg(1), slices.Clone(c.Heap.Bytes(c.NotNull(c.Ref(2))))
	class := c.Define(host.Loader, c.Parse("", data), data, true)
	class.Host = host
	c.SetRefField(c.Mirror(class), "protectionDomain", c.RefField(c.Mirror(host), "protectionDomain"))
	c.ReturnRef(c.Mirror(class))
}
