package vm

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// These let a watcher change the course of an execution.

// Fail ends the execution as a violation of a property that the machine does not know. It does not return.
func (m *Machine) Fail(kind verdict.Kind, message string) {
	m.failure = failure{kind: kind, message: message}
	m.abandon(Failed)
}

// Abandon drops the execution. It does not return.
func (m *Machine) Abandon() { m.abandon(Pruned) }

// Yield makes the running thread end its transition as soon as it stands between two instructions.
func (m *Machine) Yield() { m.mustYield, m.budget = true, -1 }

// Skip goes on after the instruction that a watcher has been shown, or for a test that jumps, at its target.
func (m *Machine) Skip(in *Instruction, jump bool) {
	if m.pc += code.InstrSize; jump {
		m.pc += uint64(int64(int32(in.K))) - code.InstrSize
		m.budget--
	}
}

// ReturnEarly returns from the running method, which must not have taken its monitor yet.
func (m *Machine) ReturnEarly(result uint64) {
	m.stack[m.fp] = result
	m.popRecord()
}

// Interpose calls a method, and drops its result. The present instruction is tried again afterwards.
func (m *Machine) Interpose(method *Method, args ...uint64) { m.pushFrame(method, args...) }

// Registers are those of the running method.
func (m *Machine) Registers() []uint64 { return m.stack[m.fp:] }

// InOrder reports whether the order of events in different threads can be observed, so that none may be hidden.
func (m *Machine) InOrder() bool { return m.sharedFlag != 0 && m.Observes(EventOrder) }

// ObserveOrder notes that something depends on the order of events, if there are threads to order.
func (m *Machine) ObserveOrder() {
	if m.sharedFlag != 0 {
		m.Observe(EventOrder)
	}
}

// IsAtomic reports whether the running thread is between BeginAtomic and EndAtomic.
func (m *Machine) IsAtomic() bool { return m.self.atomic > 0 }

// CutThreadsShort reports whether an execution that has ended might have done so before one of its threads.
func (m *Machine) CutThreadsShort() bool {
	return m.exited || slices.ContainsFunc(m.threads, (*Thread).IsDaemon)
}

// RunOwn runs the body that a substitute took the place of, which there must be.
func (c *Call) RunOwn() { c.Target.native(c) }

// Threads lists the live threads. The list must not be changed.
func (m *Machine) Threads() []*Thread { return m.order }

// IsBlocked reports whether a thread waits for another, or for time to pass.
func (m *Machine) IsBlocked(t *Thread) bool { return t != m.self && m.blocked(t) }

// Number is the thread's place in the order of starting, from 0 for the main thread.
func (t *Thread) Number() int { return int(t.slot) }

// ThreadOfChoice is the thread that a choice goes to.
func (m *Machine) ThreadOfChoice(choice int) *Thread {
	t, _ := m.decode(choice)
	return t
}

// WayOfChoice is a choice's place among those of its thread.
func (m *Machine) WayOfChoice(choice int) int {
	_, way := m.optionOf(choice)
	return way
}

// Offered counts the choices of the present state, once Choices has.
func (m *Machine) Offered() int { return m.present.count }

// Lookup finds a class of the JDK or the class path without running any Java, or returns nil.
func (m *Machine) Lookup(name string) *Class {
	if strings.HasPrefix(name, "[") {
		return m.Find(m.loaders[AppLoader], name)
	}
	return m.peek(m.loaders[AppLoader], name)
}

// StandAt puts the running method back at an instruction that it has just completed, which is then to blame.
func (m *Machine) StandAt(in *Instruction) {
	m.pc = uint64(in.Method.start) + uint64(in.Position)*code.InstrSize
}

// RaiseNew throws a new throwable, from an instruction that may have just completed. It does not return.
func (m *Machine) RaiseNew(in *Instruction, constructor *Method, args []uint64) {
	if in != nil {
		m.StandAt(in)
	}
	m.EnsureInitialized(constructor.Class)
	throwable := m.New(constructor.Class)
	m.Call(constructor, append([]uint64{uint64(throwable)}, args...)...)
	m.Raise(throwable)
}

// ProgramClassNames lists the binary names of the program's classes that have been loaded.
func (m *Machine) ProgramClassNames() (names []string) {
	for _, class := range m.classes {
		if class != nil && class.Program {
			names = append(names, class.JavaName())
		}
	}
	slices.Sort(names)
	return names
}
