package lang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The flags of ClassLoader.defineClass0.
const (
	nestmateClass = 1
	hiddenClass   = 2
)

func registerLoaders(l *vm.Library) {
	l.Class("java/lang/ClassLoader").
		Native("findBootstrapClass", func(c *vm.Call) { findLoaded(c, 0, c.Ref(len(c.Args())-1)) }).
		Native("findLoadedClass0", func(c *vm.Call) { findLoaded(c, c.Ref(0), c.Ref(1)) }).
		Native("defineClass1", func(c *vm.Call) { Define(c, c.Ref(0), c.Ref(1), 2, c.Ref(5), false) }).
		Native("defineClass2", defineFromBuffer).
		Native("defineClass0", defineThroughLookup)
	// The built-in loaders load in Go, which leaves no trace in the state.
	l.Class("jdk/internal/loader/BuiltinClassLoader").Native("loadClassOrNull(Ljava/lang/String;Z)Ljava/lang/Class; findClassOnClassPathOrNull", func(c *vm.Call) {
		findLoaded(c, c.Ref(0), c.Ref(1))
	}).Native("findClassInModuleOrNull(Ljdk/internal/loader/BuiltinClassLoader$LoadedModule;Ljava/lang/String;)Ljava/lang/Class;", func(c *vm.Call) {
		findLoaded(c, c.Ref(0), c.Ref(2))
	})
	l.Class("jdk/internal/loader/BootLoader").
		Native("setBootLoaderUnnamedModule0", host.Nothing).
		Native("getSystemPackageLocation", func(c *vm.Call) {
			if module := c.JDK.ModuleOf(c.Text(0)); module != "" {
				c.ReturnString("jrt:/" + module)
			}
		})
	// The JDK keeps readability and exports in Java too, and the machine does not enforce them.
	l.Class("java/lang/Module").
		Native("addReads0 addExports0 addExportsToAll0 addExportsToAllUnnamed0", host.Nothing).
		Native("defineModule0", func(c *vm.Call) {
			var packages []string
			for _, name := range c.Refs(c.Ref(4)) {
				packages = append(packages, internalName(c, name))
			}
			c.DefineModule(c.Ref(0), c.String(c.RefField(c.Ref(0), "name")), packages)
		})
}

func findLoaded(c *vm.Call, loader, name vm.Ref) {
	if name == 0 {
		return
	}
	if internal := internalName(c, name); internal != "" && internal[0] != '[' {
		l := c.LoaderOf(loader)
		if !l.Builtin() {
			if c.Touch(loader, definedPlace, false); !c.Step() {
				return
			}
		}
		if class := c.Loaded(l, internal); class != nil {
			if class.Program {
				c.Taint()
			}
			c.ReturnRef(c.Mirror(class))
		}
	}
}

// definedPlace stands for the classes that a loader has defined.
const definedPlace = vm.FirstLibraryPlace

// Define defines the class whose array, offset and length are the arguments from first on, and
// makes it the result. It returns nil if the thread has stopped.
func Define(c *vm.Call, loader, name vm.Ref, first int, domain vm.Ref, hidden bool) *vm.Class {
	array, offset, length := c.NotNull(c.Ref(first)), c.Int(first+1), c.Int(first+2)
	if offset < 0 || length < 0 || offset+length > c.Heap.Len(array) {
		c.Throw("java/lang/ArrayIndexOutOfBoundsException", fmt.Sprintf("Array region %d..%d out of bounds for length %d", offset, offset+length, c.Heap.Len(array)))
	}
	c.TouchElements(array, offset, length, false)
	if c.Touch(loader, definedPlace, true); !c.Step() {
		return nil
	}
	expected := ""
	if name != 0 && !hidden {
		expected = strings.ReplaceAll(c.Symbol(name), ".", "/")
	}
	data := slices.Clone(c.Heap.Bytes(array)[offset : offset+length])
	class := c.Define(c.LoaderOf(loader), c.Parse(expected, data), data, hidden)
	c.SetRefField(c.Mirror(class), "protectionDomain", domain)
	c.ReturnRef(c.Mirror(class))
	return class
}

// defineFromBuffer copies a direct buffer's bytes, and defines the class from the copy.
func defineFromBuffer(c *vm.Call) {
	if data := unsafe.Span(c, 0, int64(c.Get(c.Ref(2), "address"))+int64(c.Int(3)), int64(c.Int(4)), false); c.Step() {
		c.TailCall(c.Target.Class.Declared("defineClass1", ""), c.Arg(0), c.Arg(1), uint64(c.NewBytes(data.Read(c))), 0, c.Arg(4), c.Arg(5), c.Arg(6))
	}
}

func defineThroughLookup(c *vm.Call) {
	flags := c.Int(8)
	class := Define(c, c.Ref(0), c.Ref(2), 3, c.Ref(6), flags&hiddenClass != 0)
	if class == nil {
		return
	}
	if flags&nestmateClass != 0 {
		class.Host = c.ClassArg(1)
	}
	if c.SetRefField(c.Mirror(class), "classData", c.Ref(9)); c.Bool(7) {
		c.TailCall(c.Initializing(), uint64(c.Mirror(class)))
	}
}
