package swing

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/java"
)

// model begins the names of the model's classes.
const model = java.SwingPackage + "/"

const nothingIsDrawn = "Nothing was drawn: paint methods and cell renderers did not run, the user pressed no keys, and the focus moved only when asked to."

func registerModel(l *vm.Library) {
	l.Own, l.Booted = []string{model, "gov/nasa/jpf/awt/", "gov/nasa/jpf/util/event/"}, start
	l.Windows = outline
	registerCuts(l)
	registerInternals(l)
	l.Class(model+"Search").
		Native("choose", func(c *vm.Call) {
			if index, ok := c.Choose(c.Long(0) & 0xffffffff); ok {
				c.ReturnInt(index)
			}
		}).
		Native("unsupported", func(c *vm.Call) { c.Unsupported(c.Text(0)) }).
		Native("assume", func(c *vm.Call) { c.Assume(c.Text(0)) }).
		Native("isProgram", func(c *vm.Call) { c.ReturnBool(c.ClassOf(c.Ref(0)).Program) }).
		Native("longWait", func(c *vm.Call) {
			c.ReturnLong(int64((c.ShortestLongWait() + time.Millisecond - 1) / time.Millisecond))
		}).
		Native("isAlone", func(c *vm.Call) {
			c.ReturnBool(!slices.ContainsFunc(c.Threads(), func(t *vm.Thread) bool { return t != c.Self() && !t.IsDaemon() }))
		}).
		Rewrite("uncaught", func(a *cf.Asm) {
			a.LoadParams().Invoke(cf.Invokestatic, vm.GlueClass, "uncaught", "(Ljava/lang/Throwable;)V").Op(cf.Return)
		})
	// The user takes in all the windows at a glance.
	l.Class(model + "Sight").Indivisible("find")
	l.Class(model + "Explorer").Indivisible("survey")
	for class, standsFor := range map[string]string{
		"Display": "Toolkit", "Display$Environment": "GraphicsEnvironment", "Display$Screen": "GraphicsDevice", "Display$Picture": "Image",
		"Display$Configuration": "GraphicsConfiguration", "TextLook": "TextUI", "TabsLook": "TabbedPaneUI", "OptionPaneLook": "OptionPaneUI",
	} {
		l.Class(model + class).Match(func(method *cf.Member) vm.Native {
			if method.Access&cf.AccNative == 0 {
				return nil
			}
			return host.Refuse("the Swing feature " + standsFor + "." + method.Name)
		})
	}
}

func modelClass(m *vm.Machine, name string) *vm.Class {
	return m.Load(m.Loader(vm.AppLoader), model+name)
}

// start initialises the whole model before the program runs, since hoisting moves only the JDK's classes.
func start(m *vm.Machine) {
	m.EnsureInitialized(modelClass(m, "Display"))
	sources, _ := fs.ReadDir(java.SwingSources(), path.Join(java.SwingRoot, java.SwingPackage)) // they are embedded
	for _, source := range sources {
		class := modelClass(m, strings.TrimSuffix(source.Name(), ".java"))
		m.EnsureInitialized(class)
		for _, nested := range class.File.NestMembers() {
			m.EnsureInitialized(m.Load(class.Loader, nested))
		}
	}
	m.Call(modelClass(m, "Display").Declared("warmUp", ""))
}

// redirect hands a call to a static method of the model, "Class.method", which takes the first of its arguments.
func redirect(to string) vm.Native {
	class, name, _ := strings.Cut(to, ".")
	return func(c *vm.Call) {
		if owner := modelClass(c.Machine, class); c.Initialize(owner) {
			method := owner.Declared(name, "")
			params, _ := cf.SplitDescriptor(method.Descriptor)
			c.TailCall(method, c.Args()[:len(params)]...)
		}
	}
}

// hook calls a method of the model with the receiver, before the method as written or after a void one.
func hook(to string, before bool) vm.Native {
	class, name, _ := strings.Cut(to, ".")
	return func(c *vm.Call) {
		owner, target := modelClass(c.Machine, class), c.Target
		if caller := c.Caller(1); caller.Class == owner && caller.Slot < 0 {
			c.Proceed()
			return
		}
		_, result := cf.SplitDescriptor(target.Descriptor)
		c.TailCall(c.Glue(owner, target.Name, "("+target.Class.Descriptor()+target.Descriptor[1:], func(a *cf.Asm) {
			tell := func() { a.Load("L", 0).Invoke(cf.Invokestatic, owner.Name, name, owner.Declared(name, "").Descriptor) }
			if before {
				tell()
			}
			if a.LoadParams().Invoke(cf.Invokespecial, target.Class.Name, target.Name, target.Descriptor); !before {
				tell()
			}
			a.Return(result)
		}), c.Args()...)
	}
}

// fromProgram leaves the JDK's own calls alone.
func fromProgram(native vm.Native) vm.Native {
	return func(c *vm.Call) {
		if c.Caller(1).Class.Program {
			native(c)
		} else {
			c.Proceed()
		}
	}
}

func refuse(c *vm.Call) {
	c.Unsupported("the Swing feature " + c.Target.Class.ShortName() + strings.TrimSuffix("."+c.Target.Name, ".<init>"))
}
