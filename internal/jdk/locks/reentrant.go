package locks

import "github.com/sojourner-mc/sojourner/internal/vm"

// A ReentrantLock, and the write half of a read-write lock, is the monitor of its synchronizer.

const queueInspectors = "getOwner toString hasQueuedThreads hasQueuedThread getQueueLength getQueuedThreads hasWaiters getWaitQueueLength getWaitingThreads " +
	"getQueuedWriterThreads getQueuedReaderThreads"

// fairlyFree lets no newcomer past a signalled thread.
var fairlyFree = &vm.Guard{
	Ways: func(m *vm.Machine, t *vm.Thread) int {
		sync := t.Wait().Target
		return int(vm.Bool(m.Owner(sync) == nil && (t.IsFirst() || m.QueueHead(sync) == nil)))
	},
	Doing:  "waits to lock %s",
	Holder: func(m *vm.Machine, t *vm.Thread) *vm.Thread { return m.Owner(t.Wait().Target) },
}

func reentrantGuard(m *vm.Machine, sync vm.Ref) *vm.Guard {
	if isFair(m, sync) {
		return fairlyFree
	}
	return nil
}

func registerReentrant(l *vm.Library) {
	model(l, lockPackage+"ReentrantLock", "sync", map[string]operation{
		"lock lockInterruptibly tryLock": func(c *vm.Call, sync vm.Ref) {
			w := waitOf(c)
			if w.Guard = reentrantGuard(c.Machine, sync); w.Timeout > 0 && c.MayBeCutShort(w) {
				probeBeforeTimeout(c, sync, w)
			}
			conclude(c, c.Acquire(sync, w))
		},
		"tryLock()Z":            tryExclusive,
		"unlock":                unlockExclusive,
		"getHoldCount":          holdCount,
		"isHeldByCurrentThread": isHeld,
		"isLocked":              isOwned,
		queueInspectors:         observeQueues,
	})
}

func holdCount(c *vm.Call, sync vm.Ref) { c.ReturnInt(c.HoldCount(sync)) }
func isHeld(c *vm.Call, sync vm.Ref)    { c.ReturnBool(c.HoldCount(sync) > 0) }

func isOwned(c *vm.Call, sync vm.Ref) {
	if c.TouchProbe(sync); c.Step() {
		c.ReturnBool(c.Owner(sync) != nil)
	}
}

func tryExclusive(c *vm.Call, sync vm.Ref) {
	if c.TouchProbe(sync); c.Step() && (c.Owner(sync) == c.Self() || isUnheld(c.Machine, sync)) {
		c.Take(sync, false)
		c.ReturnBool(true)
	}
}

func isUnheld(m *vm.Machine, sync vm.Ref) bool {
	return m.Owner(sync) == nil && countOf(m, sync).get() == 0
}

func requireHeld(c *vm.Call, sync vm.Ref) {
	if c.HoldCount(sync) == 0 {
		c.Throw("java/lang/IllegalMonitorStateException", "")
	}
}

func unlockExclusive(c *vm.Call, sync vm.Ref) {
	if requireHeld(c, sync); c.HoldCount(sync) == 1 {
		c.TouchRelease(sync)
	}
	if c.Step() {
		c.Release(sync, false)
	}
}
