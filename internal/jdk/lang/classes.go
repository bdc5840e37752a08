package lang

import (
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Asks makes a native of a question about the Class that is its first argument.
func Asks(question func(*vm.Class) bool) vm.Native {
	return func(c *vm.Call) { c.ReturnBool(question(c.ClassArg(0))) }
}

func registerClasses(l *vm.Library) {
	l.Class("java/lang/Class").AddField("protectionDomain", "Ljava/security/ProtectionDomain;").
		Native("isArray", Asks((*vm.Class).IsArray)).
		Native("isInterface", Asks((*vm.Class).IsInterface)).
		Native("isPrimitive", Asks(func(class *vm.Class) bool { return class.Primitive != 0 })).
		Native("isHidden", Asks(func(class *vm.Class) bool { return class.Hidden })).
		Native("isInstance", func(c *vm.Call) { c.ReturnBool(c.Ref(1) != 0 && c.ClassOf(c.Ref(1)).Extends(c.ClassArg(0))) }).
		Native("isAssignableFrom", func(c *vm.Call) { c.ReturnBool(c.ClassArg(1).Extends(c.ClassArg(0))) }).
		Native("getModifiers", func(c *vm.Call) { c.Return(uint64(c.ClassArg(0).Modifiers())) }).
		// A literal, and no cached field: asking for a name must not change the state.
		Native("getName", func(c *vm.Call) { c.ReturnRef(c.Literal(c.ClassArg(0).JavaName())) }).
		Native("getPackageName", packageName).
		Native("getSuperclass", func(c *vm.Call) {
			if class := c.ClassArg(0); class.Super != nil && !class.IsInterface() {
				c.ReturnRef(c.Mirror(class.Super))
			}
		}).
		Native("getInterfaces0 getInterfaces(Z)[Ljava/lang/Class;", func(c *vm.Call) { c.ReturnRef(Mirrors(c.Machine, c.ClassArg(0).Interfaces)) }).
		Native("getPrimitiveClass", func(c *vm.Call) {
			for _, letter := range []byte("ZBCSIJFDV") {
				if class := c.Primitive(letter); class.Name == c.Text(0) {
					c.ReturnRef(c.Mirror(class))
				}
			}
		}).
		Native("forName0", forName)
	l.Class("jdk/internal/reflect/Reflection").
		Native("getCallerClass", callerClass).
		Native("getClassAccessFlags", func(c *vm.Call) { c.Return(uint64(c.ClassArg(0).Access &^ cf.AccSuper)) }).
		Native("areNestMates", func(c *vm.Call) { c.ReturnBool(c.NestHost(c.ClassArg(0)) == c.NestHost(c.ClassArg(1))) })
	l.Class("java/security/AccessController").
		Native("getStackAccessControlContext getInheritedAccessControlContext getProtectionDomain ensureMaterializedForStackWalk", host.Nothing).
		Native("getContext", func(c *vm.Call) {
			// With no security manager every context allows everything, so one does for all.
			cell := c.Cell(accessContextCell)
			if c.CellRef(cell) == 0 {
				c.SetCellRef(cell, c.Construct("java/security/AccessControlContext", "([Ljava/security/ProtectionDomain;Z)V", 0, 1))
			}
			c.ReturnRef(c.CellRef(cell))
		}).
		Native("doPrivileged", doPrivileged)
}

const accessContextCell = 0x3c6ef372fe94f82b

// Mirrors makes a Class[].
func Mirrors(m *vm.Machine, classes []*vm.Class) vm.Ref {
	mirrors := make([]vm.Ref, len(classes))
	for i, class := range classes {
		mirrors[i] = m.Mirror(class)
	}
	return m.NewRefs("java/lang/Class", mirrors...)
}

func packageName(c *vm.Call) {
	class := c.ClassArg(0)
	for class.IsArray() {
		class = class.Element
	}
	name := strings.ReplaceAll(class.Package(), "/", ".")
	if class.Primitive != 0 {
		name = "java.lang"
	}
	c.ReturnRef(c.Literal(name))
}

// internalName turns a binary name into an internal one; "" for one that cannot name a class.
func internalName(c *vm.Call, name vm.Ref) string {
	symbol := c.Symbol(name)
	if strings.Contains(symbol, "/") {
		return ""
	}
	return strings.ReplaceAll(symbol, ".", "/")
}

func forName(c *vm.Call) {
	name, loader := internalName(c, c.Ref(0)), c.LoaderOf(c.Ref(2))
	var class *vm.Class
	if name != "" {
		class = c.Find(loader, name)
	}
	if class == nil {
		c.Throw("java/lang/ClassNotFoundException", c.Text(0))
	}
	if class.Program {
		c.Taint()
	}
	if !c.Bool(1) || c.Initialize(class) {
		c.ReturnRef(c.Mirror(class))
	}
}

// callerClass skips itself, the method that asks, and the frames of reflection.
func callerClass(c *vm.Call) {
	depth := 0
	for frame := range c.Frames(c.Self()) {
		class := frame.Method.Class
		reflective := class.Name == "java/lang/reflect/Method" && frame.Method.Name == "invoke" ||
			class.Package() == "jdk/internal/reflect" && strings.Contains(class.Name, "MethodAccessor") ||
			class.Package() == "java/lang/invoke" && !frame.Listed()
		if depth++; depth > 2 && !reflective && frame.Method.Slot >= 0 && class.Name != vm.GlueClass {
			c.ReturnRef(c.Mirror(class))
			return
		}
	}
}

// doPrivileged was native until Java 12.
func doPrivileged(c *vm.Call) {
	if !c.Target.Is(cf.AccNative) {
		c.Proceed()
		return
	}
	params, _ := cf.SplitDescriptor(c.Target.Descriptor)
	action := strings.Trim(params[0], "L;")
	c.TailCall(c.Glue(c.Target.Class, "run", "("+params[0]+")Ljava/lang/Object;", func(a *cf.Asm) {
		start, end, rethrow, wrap := a.Label(), a.Label(), a.Label(), a.Label()
		a.Bind(start).LoadParams().Invoke(cf.Invokeinterface, action, "run", "()Ljava/lang/Object;").Op(cf.Areturn).Bind(end)
		a.Catch(start, end, rethrow, "java/lang/RuntimeException").Catch(start, end, wrap, "java/lang/Exception")
		const wrapper = "java/security/PrivilegedActionException"
		a.Bind(wrap).Type(cf.New, wrapper).Op(cf.DupX1, cf.Swap).Invoke(cf.Invokespecial, wrapper, "<init>", "(Ljava/lang/Exception;)V")
		a.Bind(rethrow).Op(cf.Athrow)
	}), c.Arg(0))
}
