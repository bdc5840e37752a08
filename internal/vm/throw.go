package vm

import (
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// thrown is the value of a panic that carries a Java throwable out of Go code.
type thrown Ref

// abandoned is the value of a panic that ends the execution; Machine.status says why.
type abandoned struct{}

// Raise throws a throwable. It does not return.
func (m *Machine) Raise(throwable Ref) { panic(thrown(throwable)) }

// Throw throws a new throwable of a JDK class; an empty message is null. It does not return.
func (m *Machine) Throw(class, message string) { m.Raise(m.NewThrowable(class, message)) }

// ThrowCaused is Throw with a cause.
func (m *Machine) ThrowCaused(class, message string, cause Ref) {
	throwable := m.NewThrowable(class, message)
	m.SetRefField(throwable, "cause", cause)
	m.Raise(throwable)
}

// NewThrowable constructs a throwable of a JDK class; an empty message is null.
func (m *Machine) NewThrowable(class, message string) Ref {
	if message == "" {
		return m.Construct(class, "()V")
	}
	return m.Construct(class, "(Ljava/lang/String;)V", uint64(m.NewString(message)))
}

// NotNull returns its argument, or throws NullPointerException.
func (m *Machine) NotNull(r Ref) Ref {
	if r == 0 {
		m.Throw("java/lang/NullPointerException", "")
	}
	return r
}

// Catch runs Go code, and returns what it throws or null.
func (m *Machine) Catch(run func()) (throwable Ref) {
	defer m.catchInto(&throwable, m.nest)
	run()
	return 0
}

func (m *Machine) catchInto(throwable *Ref, nest int) {
	switch value := recover().(type) {
	case nil:
	case thrown:
		*throwable, m.nest, m.resumed, m.mayInitialize = Ref(value), nest, false, false
	default:
		panic(withStack(value))
	}
}

// Unsupported gives up the execution because the program needs something that we cannot model,
// named by a phrase. It does not return, and the program cannot catch it.
func (m *Machine) Unsupported(what string) { m.GiveUp(verdict.Unsupported, what) }

// GiveUp ends the execution as incomplete, and with verdict.Steered the whole search. It does not return.
func (m *Machine) GiveUp(kind verdict.GapKind, detail string) {
	m.gap = &verdict.Gap{Kind: kind, Detail: detail, Stack: m.describeStack(m.self)}
	m.abandon(Abandoned)
}

func (m *Machine) abandon(status Status) {
	m.status = status
	panic(abandoned{})
}

// unwind finds the handler of the pending throwable, or returns it to the call from Go.
func (m *Machine) unwind() {
	m.budget--
	for record := m.pc | again; ; record = m.popRecord() {
		if m.pc == leavePC {
			m.running = false
			m.noteCaught(m.pending)
			return
		}
		if m.pc == underflowPC {
			m.loadChunk(m.arena, m.below)
			continue
		}
		method, instr := m.place(record)
		if record&again == 0 {
			m.pc -= code.InstrSize
		}
		if m.pc < uint64(method.start) {
			continue
		}
		throwable := m.pending
		m.pending = 0
		for _, catch := range method.body.Guards[method.body.Origins[instr].Guard] {
			if catch.Class == 0 || m.catches(method, catch.Class, throwable) {
				m.stack[m.fp+uint64(method.body.Caught)] = uint64(throwable)
				m.pc = uint64(method.start) + uint64(catch.Target)*code.InstrSize
				m.noteCaught(throwable)
				return
			}
		}
		m.pending = throwable
	}
}

// catches tests a handler. A class that was never loaded has no instances, so only a name among
// the throwable's superclasses needs resolving.
func (m *Machine) catches(method *Method, index uint16, throwable Ref) bool {
	name := method.File.Pool.ClassName(index)
	for class := m.ClassOf(throwable); class != nil; class = class.Super {
		if class.Name == name {
			resolved := class
			if class.dynamic || method.Class.dynamic && class.Program {
				m.Catch(func() { resolved = m.ResolveClass(method, name) })
			}
			return resolved == class
		}
	}
	return false
}
