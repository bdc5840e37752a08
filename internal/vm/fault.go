package vm

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Fault is a bug of ours that a machine ran into.
type Fault struct {
	Value any
	// GoStack and JavaStack are for whoever mends it.
	GoStack   []byte
	JavaStack []verdict.Frame
}

func (f *Fault) Error() string {
	if len(f.JavaStack) == 0 {
		return fmt.Sprint(f.Value)
	}
	return fmt.Sprintf("%v (in %s.%s)", f.Value, f.JavaStack[0].Class, f.JavaStack[0].Method)
}

// withStack wraps the value of a panic that is not one of the machine's own signals.
func withStack(value any) any {
	switch value.(type) {
	case abandoned, *Fault:
		return value
	}
	return &Fault{Value: value, GoStack: debug.Stack()}
}

// Guarded runs Go code that uses the machine, and turns whatever cuts it short into the machine's
// status or an error.
func (m *Machine) Guarded(run func()) (err error) {
	defer func() { err = m.recovered(recover()) }()
	run()
	return nil
}

func (m *Machine) recovered(value any) error {
	if value == nil {
		return nil
	}
	m.nest, m.pending, m.resumed, m.mayInitialize = 0, 0, false, false
	if throwable, ok := value.(thrown); ok {
		class, message := m.ClassOf(Ref(throwable)).JavaName(), m.String(m.RefField(Ref(throwable), "detailMessage"))
		return &Uncaught{class, message, m.describeCauses(Ref(throwable)), m.describeBacktrace(Ref(throwable))}
	}
	fault, ok := withStack(value).(*Fault)
	if !ok {
		return nil
	}
	var input *verdict.InputError
	if err, isError := fault.Value.(error); isError && errors.Is(err, heap.ErrExhausted) {
		m.status, m.gap = Abandoned, &verdict.Gap{Kind: verdict.MemoryLimit, Detail: "the program's own objects fill the memory"}
		return nil
	} else if errors.As(err, &input) {
		return input
	}
	fault.JavaStack = m.describeStack(m.self)
	return fault
}

// Uncaught is a throwable that reached Go code outside any thread's life, as in the boot.
type Uncaught struct {
	Class, Message string
	Causes         []verdict.Cause
	Stack          []verdict.Frame
}

func (u *Uncaught) Error() string {
	text := u.Class + ": " + u.Message
	for _, cause := range u.Causes {
		text += ", caused by " + cause.Exception + ": " + cause.Message
	}
	return text
}
