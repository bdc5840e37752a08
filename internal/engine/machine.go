package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/jdk"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const leastHeapBytes = 32 << 20

// maxHeapBytes is as much as 32-bit references can address.
const maxHeapBytes = 8 * math.MaxUint32

// boot makes a machine, and readies it to run the program's main method.
func boot(p Program, h *host.Host, rules *vm.Rules, heapBytes uint64, cancel *atomic.Bool, configure func(*vm.Machine)) (*vm.Machine, error) {
	config := vm.Config{JDK: p.JDK, Path: p.Path, Models: p.Models, Library: cmp.Or(p.library, jdk.Library()), HeapBytes: heapBytes, Cancel: cancel, Rules: rules}
	m, err := vm.New(config)
	for err != nil && config.HeapBytes > leastHeapBytes { // address space may be limited
		config.HeapBytes /= 2
		m, err = vm.New(config)
	}
	if err != nil {
		return nil, &verdict.InputError{Text: err.Error() + "; raise the limit on virtual memory (ulimit -v)"}
	}
	h.Properties, h.Gate = p.Properties, p.Gate
	host.Attach(m, h)
	if configure(m); p.extend != nil {
		p.extend(m)
	}
	err = m.Guarded(func() {
		if jdk.Boot(m); m.Library.Booted != nil {
			m.Library.Booted(m)
		}
		jdk.Launch(m, p.Main, p.Args)
	})
	if _, isInput := errors.AsType[*verdict.InputError](err); err != nil && !isInput && p.Models != nil {
		err = &verdict.InputError{Text: fmt.Sprintf("the JDK cannot start with these stand-ins: %v.\nA class that the boot uses must keep its fields and methods; use @StandIn to replace only some methods.", explain(err))}
	}
	if damage := p.JDK.Err(); damage != nil {
		err = damage
	}
	if err != nil {
		m.Close()
		return nil, explain(err)
	}
	return m, nil
}

// explain prints the stacks of a fault of ours, when they are asked for.
func explain(err error) error {
	if os.Getenv("SOJOURNER_DEBUG") == "" {
		return err
	}
	var fault *vm.Fault
	var uncaught *vm.Uncaught
	var frames []verdict.Frame
	if errors.As(err, &fault) {
		fmt.Fprintf(os.Stderr, "%s", fault.GoStack)
		frames = fault.JavaStack
	} else if errors.As(err, &uncaught) {
		frames = uncaught.Stack
		for _, cause := range uncaught.Causes {
			frames = append(frames, cause.Stack...)
		}
	}
	for _, frame := range frames {
		fmt.Fprintf(os.Stderr, "\tat %s.%s(%s:%d)\n", frame.Class, frame.Method, frame.File, frame.Line)
	}
	return err
}
