package locks

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/threads"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerConditions(l *vm.Library) {
	operations := map[string]operation{
		"signal signalAll": func(c *vm.Call, sync vm.Ref) {
			requireHeld(c, sync)
			c.Notify(c.Ref(0), sync, c.Target.Name == "signalAll")
		},
		"await awaitUninterruptibly": func(c *vm.Call, sync vm.Ref) { c.ReturnBool(await(c, sync, waitOf(c)) != vm.TimedOut) },
		"awaitNanos": func(c *vm.Call, sync vm.Ref) {
			if await(c, sync, vm.Wait{Timeout: max(c.Long(1), 1), Interruptible: true}) != vm.TimedOut {
				c.ReturnLong(c.Long(1))
			}
		},
		"awaitUntil": observeQueues,
	}
	for signatures, operate := range operations {
		operations[signatures] = func(c *vm.Call, sync vm.Ref) {
			// Any other synchronizer is the program's own, or one that runs the JDK's code.
			if strings.HasPrefix(c.ClassOf(sync).Name, lockPackage+"Reentrant") {
				operate(c, sync)
			} else {
				c.Proceed()
			}
		}
	}
	// Since Java 25 the read-write lock has a 64-bit synchronizer.
	model(l, lockPackage+"AbstractQueuedSynchronizer$ConditionObject", "this$0", operations)
	model(l, lockPackage+"AbstractQueuedLongSynchronizer$ConditionObject", "this$0", operations)
}

func await(c *vm.Call, sync vm.Ref, w vm.Wait) vm.Outcome {
	if !c.IsWaiting() && c.HoldCount(sync) == 0 {
		if outcome := c.Await(vm.Wait{Interruptible: w.Interruptible}); outcome != vm.Done {
			conclude(c, outcome)
			return outcome
		}
		requireHeld(c, sync)
	}
	if w.Guard = reentrantGuard(c.Machine, sync); strings.HasPrefix(c.ClassOf(sync).Name, readWriteLock) {
		if w.Guard = rewriting; c.SharedCount(sync) > 0 {
			c.Observe(vm.LockQueues) // the JDK gives up the read holds too, in its own way
		}
	}
	outcome := c.WaitOn(c.Ref(0), sync, w)
	if conclude(c, outcome); outcome == vm.TimedOut {
		threads.Waited(c, c.Ref(0), w.Timeout)
	}
	c.Return(0)
	return outcome
}
