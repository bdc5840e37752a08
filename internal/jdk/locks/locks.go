// Package locks runs the locks of java.util.concurrent as primitives of the machine, with no
// queue nodes, parking or spinning to multiply the states.
//
// A primitive reaches the same outcomes as the JDK's code as long as the program does not look at
// a lock's queue. If it does, the search starts again with the JDK's own code.
package locks

import (
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const lockPackage = "java/util/concurrent/locks/"

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerReentrant(l)
	registerConditions(l)
}

// primitive makes a native of an operation on the synchronizer in a field of the receiver. It
// applies only if that is of a class that we model.
func primitive(field string, modelled func(class string) bool, operation func(c *vm.Call, sync vm.Ref)) vm.Native {
	return func(c *vm.Call) {
		if !c.UsesLibraryLocks() {
			if sync := vm.Ref(c.Heap.Word(c.Ref(0), c.Target.Class.Field(field).Word)); modelled(c.ClassOf(sync).Name) {
				operation(c, sync)
				return
			}
		}
		c.Proceed()
	}
}

func observeQueues(c *vm.Call, _ vm.Ref) { c.Observe(vm.LockQueues) }

// nanosOf converts the time and TimeUnit that are the arguments from first on.
func nanosOf(c *vm.Call, first int) int64 {
	return int64(c.CallVirtual(c.Ref(first+1), "toNanos", "(J)J", c.Arg(first)))
}
