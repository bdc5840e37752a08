package locks

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/threads"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A ReentrantLock is the monitor of its synchronizer. Any thread may barge into an unfair lock,
// so the order of its queue decides nothing. A fair lock runs the JDK's code.

func isReentrant(class string) bool { return class == lockPackage+"ReentrantLock$NonfairSync" }

func registerReentrant(l *vm.Library) {
	t := l.Class(lockPackage + "ReentrantLock")
	for signatures, operation := range map[string]func(*vm.Call, vm.Ref){
		"lock": func(c *vm.Call, sync vm.Ref) { c.Acquire(sync, vm.Wait{}) },
		"lockInterruptibly": func(c *vm.Call, sync vm.Ref) {
			threads.ThrowIfInterrupted(c, c.Acquire(sync, vm.Wait{Interruptible: true}), "")
		},
		"tryLock()Z": tryLock,
		"tryLock": func(c *vm.Call, sync vm.Ref) {
			c.TouchHeld(sync, false)
			outcome := c.Acquire(sync, vm.Wait{Timeout: max(nanosOf(c, 1), 1), Interruptible: true})
			threads.ThrowIfInterrupted(c, outcome, "")
			c.ReturnBool(outcome == vm.Done)
		},
		"unlock":                unlock,
		"getHoldCount":          func(c *vm.Call, sync vm.Ref) { c.ReturnInt(c.HoldCount(sync)) },
		"isHeldByCurrentThread": func(c *vm.Call, sync vm.Ref) { c.ReturnBool(c.HoldCount(sync) > 0) },
		"isLocked": func(c *vm.Call, sync vm.Ref) {
			c.TouchAcquire(sync, false)
			if c.TouchHeld(sync, false); c.Step() {
				c.ReturnBool(c.Owner(sync) != nil)
			}
		},
		"getOwner toString hasQueuedThreads hasQueuedThread getQueueLength getQueuedThreads hasWaiters getWaitQueueLength getWaitingThreads": observeQueues,
	} {
		t.Native(signatures, primitive("sync", isReentrant, operation))
	}
}

func tryLock(c *vm.Call, sync vm.Ref) {
	c.TouchAcquire(sync, true)
	if c.TouchHeld(sync, false); c.Step() && (c.Owner(sync) == nil || c.Owner(sync) == c.Self()) {
		c.Take(sync, false)
		c.ReturnBool(true)
	}
}

func requireHeld(c *vm.Call, sync vm.Ref) {
	if c.HoldCount(sync) == 0 {
		c.Throw("java/lang/IllegalMonitorStateException", "")
	}
}

func unlock(c *vm.Call, sync vm.Ref) {
	if requireHeld(c, sync); c.HoldCount(sync) == 1 {
		c.TouchHeld(sync, true)
	}
	if c.Step() {
		c.Release(sync, false)
	}
}

func registerConditions(l *vm.Library) {
	t := l.Class(lockPackage + "AbstractQueuedSynchronizer$ConditionObject")
	signal := func(c *vm.Call, sync vm.Ref) {
		requireHeld(c, sync)
		c.Notify(c.Ref(0), sync, c.Target.Name == "signalAll")
	}
	for signatures, operation := range map[string]func(*vm.Call, vm.Ref){
		"signal signalAll":     signal,
		"await()V":             func(c *vm.Call, sync vm.Ref) { await(c, sync, vm.Wait{Interruptible: true}) },
		"awaitUninterruptibly": func(c *vm.Call, sync vm.Ref) { await(c, sync, vm.Wait{}) },
		"await": func(c *vm.Call, sync vm.Ref) {
			c.ReturnBool(await(c, sync, vm.Wait{Timeout: max(nanosOf(c, 1), 1), Interruptible: true}) != vm.TimedOut)
		},
		"awaitNanos": func(c *vm.Call, sync vm.Ref) {
			if c.ReturnLong(c.Long(1)); await(c, sync, vm.Wait{Timeout: max(c.Long(1), 1), Interruptible: true}) == vm.TimedOut {
				c.ReturnLong(0)
			}
		},
		"awaitUntil": observeQueues,
	} {
		t.Native(signatures, primitive("this$0", isReentrant, operation))
	}
}

func await(c *vm.Call, sync vm.Ref, w vm.Wait) vm.Outcome {
	if !c.IsWaiting() && c.HoldCount(sync) == 0 {
		if outcome := c.Await(vm.Wait{Interruptible: w.Interruptible}); outcome != vm.Done {
			threads.ThrowIfInterrupted(c, outcome, "")
			return outcome
		}
		requireHeld(c, sync)
	}
	outcome := c.WaitOn(c.Ref(0), sync, w)
	threads.ThrowIfInterrupted(c, outcome, "")
	return outcome
}
