package reflection

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerSerialization(l *vm.Library) {
	l.Class("jdk/internal/reflect/ReflectionFactory").Native("generateConstructor", serializationConstructor)
	l.Class("java/io/ObjectStreamClass").
		Native("hasStaticInitializer", lang.Asks(func(class *vm.Class) bool { return class.Declared("<clinit>", "()V") != nil })).
		Silent("lookup getReflector getSerialVersionUID getClassDataLayout")
	l.Class("jdk/internal/misc/VM").Native("latestUserDefinedLoader0", func(c *vm.Call) {
		for frame := range c.Frames(c.Self()) {
			if loader := frame.Method.Class.Loader; loader.ID >= vm.AppLoader && !isGlue(frame) {
				c.ReturnRef(c.LoaderObject(loader))
				return
			}
		}
	})
}

// serializationConstructor makes a Constructor that allocates a class, and runs on it the constructor of a superclass.
func serializationConstructor(c *vm.Call) {
	constructor := NewExecutable(c.Machine, MethodOf(c.Machine, c.Ref(2)))
	accessor := newAccessor(c.Machine, constructorAccessor, constructor)
	c.SetRefField(accessor, instantiated, c.NotNull(c.Ref(1)))
	c.SetRefField(constructor, "constructorAccessor", accessor)
	c.Set(constructor, "override", 1)
	c.ReturnRef(constructor)
}
