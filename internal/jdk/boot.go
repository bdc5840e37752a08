package jdk

import (
	"errors"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

const normalPriority = 5

// Boot takes a new machine through the JDK's three phases of initialisation. It must run under
// the machine's Guarded.
func Boot(m *vm.Machine) {
	initialize := func(names ...string) {
		for _, name := range names {
			if class := m.Find(m.Loader(vm.BootLoader), name); class != nil {
				m.EnsureInitialized(class)
			}
		}
	}
	initialize("java/lang/Object", "java/lang/String", "java/lang/System", "java/lang/Class", "jdk/internal/misc/UnsafeConstants")
	if constants := m.Find(m.Loader(vm.BootLoader), "jdk/internal/misc/UnsafeConstants"); constants != nil {
		for name, value := range map[string]uint64{"ADDRESS_SIZE0": 8, "PAGE_SIZE": 4096, "UNALIGNED_ACCESS": 1} {
			m.Set(constants.Statics(), name, value)
		}
	}
	makeMainThread(m)
	initialize("java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer")
	m.CallStatic("java/lang/System", "initPhase1", "()V")
	if m.CallStatic("java/lang/System", "initPhase2", "(ZZ)I", 1, 1) != 0 {
		panic(errors.New("the JDK's module system did not start"))
	}
	m.CallStatic("java/lang/System", "initPhase3", "()V")
	m.LoaderOf(vm.Ref(m.CallStatic("jdk/internal/loader/ClassLoaders", "platformClassLoader", "")))
	m.LoaderOf(vm.Ref(m.CallStatic("jdk/internal/loader/ClassLoaders", "appClassLoader", "")))
	initialize("java/lang/StackOverflowError", "java/lang/OutOfMemoryError")
	m.Booted()
}

func makeMainThread(m *vm.Machine) {
	const groupClass = "java/lang/ThreadGroup"
	name := uint64(m.Literal("main"))
	system := m.Construct(groupClass, "()V")
	group := m.Construct(groupClass, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", uint64(system), name)
	m.EnsureInitialized(m.Known.Thread)
	// The constructor copies from the current thread, which is the one being constructed.
	thread := m.New(m.Known.Thread)
	m.AdoptMain(thread)
	if m.Known.Thread.Field("priority") != nil {
		m.Set(thread, "priority", normalPriority)
	}
	m.Call(m.Known.Thread.Declared("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"), uint64(thread), uint64(group), name)
	m.MarkAlive(thread)
}
