package vm

import (
	"cmp"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// The states of a class's initialisation.
const (
	uninitialised = iota
	initialising
	initialised
	erroneous
)

var (
	firstUse   = &Guard{Doing: "initialises %s"}
	classReady = &Guard{
		Ways: func(m *Machine, t *Thread) int {
			return int(Bool(m.Heap.Word(t.wait.Target, initWord) != initialising))
		},
		Doing:  "waits for the initialisation of %s",
		Holder: func(m *Machine, t *Thread) *Thread { return m.threads[m.Heap.Word(t.wait.Target, initialiserWord)] },
	}
)

// lateInit is a JDK class whose initialiser began after the freeze.
type lateInit struct {
	order int
	taint uint64
	// hoistable is set once it has ended with no sign of depending on the program.
	hoistable bool
}

// prerequisites lists the classes that must be initialised before this one.
func (c *Class) prerequisites() []*Class {
	if c.IsInterface() || c.Super == nil {
		return nil
	}
	return c.appendDefaulting([]*Class{c.Super})
}

func (c *Class) appendDefaulting(classes []*Class) []*Class {
	for _, super := range c.Interfaces {
		classes = super.appendDefaulting(classes)
		if slices.ContainsFunc(super.File.Methods, func(m cf.Member) bool { return m.Access&(cf.AccAbstract|cf.AccStatic) == 0 }) {
			classes = append(classes, super)
		}
	}
	return classes
}

// IsInitialized reports whether a class's initialiser has ended.
func (m *Machine) IsInitialized(class *Class) bool {
	return class.ready || m.Heap.Word(class.statics, initWord) == initialised
}

// Initialize reports whether the running thread may use a class. If not, the thread has stopped
// or begun the initialiser, and the instruction or native must return: it will run again.
func (m *Machine) Initialize(class *Class) bool {
	if class.ready {
		return true
	}
	if class.Program {
		m.taint++
	}
	switch m.Heap.Word(class.statics, initWord) {
	case initialised:
		return true
	case initialising:
		if m.Heap.Word(class.statics, initialiserWord) == uint64(m.self.slot) {
			return true
		}
		m.Await(Wait{Guard: classReady, Target: class.statics})
		return false
	case erroneous:
		m.Throw("java/lang/NoClassDefFoundError", "Could not initialize class "+class.JavaName())
	}
	m.Verify(class)
	trivial := class.Declared("<clinit>", "()V") == nil && !slices.ContainsFunc(class.prerequisites(), func(c *Class) bool { return !m.IsInitialized(c) })
	if class.Program && !trivial && !m.mayInitialize {
		if m.exposeIf(true); m.Await(Wait{Guard: firstUse, Target: class.statics}) == Stopped {
			return false
		}
	}
	if m.Heap.Frozen() && class.Loader.ID < AppLoader && !class.dynamic && m.late[class] == nil {
		m.late[class] = &lateInit{order: len(m.late), taint: m.taint}
	}
	if trivial {
		m.finishInit(class)
		return true
	}
	m.pushFrame(m.Known.glue.Declared("initialize", ""), uint64(m.Mirror(class)))
	m.Heap.Set(class.statics, initWord, initialising)
	m.Heap.Store(class.statics, initialiserWord, uint64(m.self.slot), heap.Masked)
	return false
}

// EnsureInitialized initialises a class as part of the present step. See Call.
func (m *Machine) EnsureInitialized(class *Class) {
	if !m.IsInitialized(class) {
		m.Call(m.Known.glue.Declared("ensure", ""), uint64(m.Mirror(class)))
	}
}

func (m *Machine) finishInit(class *Class) {
	m.Heap.Set(class.statics, initWord, initialised)
	if !m.Heap.Frozen() {
		class.ready, class.settled = true, !m.booted
	} else if late := m.late[class]; late != nil && late.taint == m.taint && !late.hoistable {
		late.hoistable = true
		m.hoistable++
	}
	if m.OnInitialized != nil && class.Program {
		m.OnInitialized(class)
	}
}

// Taint notes that the running code has reached the program, so that no JDK initialiser under way
// can be moved to the freeze.
func (m *Machine) Taint() { m.taint++ }

// WantsHoisting reports whether some JDK initialiser is being repeated on every branch.
func (m *Machine) WantsHoisting() bool { return m.hoistable > 0 && !m.Observes(Environment) }

// Hoistable lists the JDK classes, initialised since the freeze, that Freeze could initialise first.
func (m *Machine) Hoistable() []string {
	var classes []*Class
	for class, late := range m.late {
		if late.hoistable {
			classes = append(classes, class)
		}
	}
	slices.SortFunc(classes, func(a, b *Class) int { return cmp.Compare(m.late[a].order, m.late[b].order) })
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = class.Name
	}
	return names
}

func initializePrerequisites(c *Call) {
	for _, class := range c.ClassArg(0).prerequisites() {
		if !c.Initialize(class) {
			return
		}
	}
}

func runInitializer(c *Call) {
	if initializer := c.ClassArg(0).Declared("<clinit>", "()V"); initializer != nil {
		c.TailCall(initializer)
	}
}

func failInit(c *Call) {
	throwable := c.Ref(1)
	c.Heap.Set(c.ClassArg(0).statics, initWord, erroneous)
	if !c.IsA(throwable, "java/lang/Error") {
		throwable = c.Construct("java/lang/ExceptionInInitializerError", "(Ljava/lang/Throwable;)V", uint64(throwable))
	}
	c.Raise(throwable)
}
