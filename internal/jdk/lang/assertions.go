package lang

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Assertions are on in the program's classes, as with -ea, unless the options say otherwise or the program tells a loader otherwise.
func registerAssertions(l *vm.Library) {
	l.Class("java/lang/Class").Native("desiredAssertionStatus", desiredAssertionStatus)
	l.Class("java/lang/ClassLoader").Native("retrieveDirectives", func(c *vm.Call) {
		directives := c.New(c.Class("java/lang/AssertionStatusDirectives"))
		c.SetRefField(directives, "classes", c.NewRefs("java/lang/String"))
		c.SetRefField(directives, "packages", c.NewRefs("java/lang/String"))
		c.Set(directives, "deflt", 1)
		c.ReturnRef(directives)
	})
}

// desiredAssertionStatus takes the loader's lock only if the loader has been given settings.
func desiredAssertionStatus(c *vm.Call) {
	class := c.ClassArg(0)
	if class.Loader.ID == vm.BootLoader || !class.Program {
		return
	}
	loader, settings := c.LoaderObject(class.Loader), c.Class("java/lang/ClassLoader").Field("classAssertionStatus")
	if c.TouchField(loader, settings, false); !c.Step() {
		return
	}
	if c.Heap.Word(loader, settings.Word) == 0 {
		if !host.Of(c.Machine).Asserts(class.JavaName()) {
			c.Assume("Assertions were off in some of the program's classes.")
		}
		c.ReturnBool(host.Of(c.Machine).Asserts(class.JavaName()))
		return
	}
	c.TailCall(settings.Class.Declared("desiredAssertionStatus", ""), uint64(loader), uint64(c.Literal(class.JavaName())))
}
