package locks

import "github.com/sojourner-mc/sojourner/internal/vm"

const readWriteLock = lockPackage + "ReentrantReadWriteLock"

var (
	writing = (&contest{
		available: func(m *vm.Machine, t *vm.Thread) bool { return isUnheld(m, t.Wait().Target) },
		defers:    func(*vm.Machine, vm.Ref, *vm.Thread) bool { return false },
		obstructs: func(*vm.Thread) bool { return true },
	}).init("waits to write-lock %s")

	// A reader waits behind a writer at the head of the queue, even while others read.
	reading = (&contest{
		available: func(m *vm.Machine, t *vm.Thread) bool { return m.Owner(t.Wait().Target) == nil },
		defers:    func(_ *vm.Machine, _ vm.Ref, head *vm.Thread) bool { return head.Wait().Arg != sharedMode },
		obstructs: func(*vm.Thread) bool { return false },
	}).init("waits to read-lock %s")

	// rewriting takes the write lock again after a wait on one of its conditions.
	rewriting = &vm.Guard{Ways: func(m *vm.Machine, t *vm.Thread) int { return int(vm.Bool(writing.admits(m, t))) }, Doing: writing.Doing, Holder: writing.Holder}
)

// sharedMode is the Arg of a reader's wait.
const sharedMode = 1

func registerReadWrite(l *vm.Library) {
	model(l, readWriteLock, "sync", map[string]operation{
		"isWriteLocked":                isOwned,
		"isWriteLockedByCurrentThread": isHeld,
		"getWriteHoldCount":            holdCount,
		"getReadHoldCount":             func(c *vm.Call, sync vm.Ref) { c.ReturnInt(c.SharedCount(sync)) },
		"getReadLockCount":             probeCount,
		queueInspectors:                observeQueues,
	})
	model(l, readWriteLock+"$WriteLock", "sync", map[string]operation{
		"lock lockInterruptibly tryLock": func(c *vm.Call, sync vm.Ref) { lockEither(c, sync, false) },
		"tryLock()Z":                     tryExclusive,
		"unlock":                         unlockExclusive,
		"getHoldCount":                   holdCount,
		"isHeldByCurrentThread":          isHeld,
		"toString":                       observeQueues,
	})
	model(l, readWriteLock+"$ReadLock", "sync", map[string]operation{
		"lock lockInterruptibly tryLock": func(c *vm.Call, sync vm.Ref) { lockEither(c, sync, true) },
		"tryLock()Z": func(c *vm.Call, sync vm.Ref) {
			if c.TouchProbe(sync); c.Step() && (c.Owner(sync) == nil || c.Owner(sync) == c.Self()) {
				take(c, sync, true)
				c.ReturnBool(true)
			}
		},
		"unlock":   unlockShared,
		"toString": observeQueues,
	})
}

func probeCount(c *vm.Call, sync vm.Ref) {
	if c.TouchProbe(sync); c.Step() {
		c.ReturnInt(countOf(c.Machine, sync).get())
	}
}

func take(c *vm.Call, sync vm.Ref, shared bool) {
	c.Take(sync, shared)
	countOf(c.Machine, sync).add(int(vm.Bool(shared)))
}

func lockEither(c *vm.Call, sync vm.Ref, shared bool) {
	w, k := waitOf(c), writing
	if w.Target = sync; shared {
		w.Arg, k = sharedMode, reading
	}
	var outcome vm.Outcome
	if c.HoldCount(sync) > 0 || shared && c.SharedCount(sync) > 0 {
		c.TouchRelease(sync) // a further hold matters only to a probe
		outcome = c.Await(w)
	} else {
		outcome = k.enter(c, w, func() { c.TouchAcquire(sync, !shared) })
	}
	if outcome == vm.Done {
		take(c, sync, shared)
	}
	conclude(c, outcome)
}

func unlockShared(c *vm.Call, sync vm.Ref) {
	if c.SharedCount(sync) == 0 {
		c.Throw("java/lang/IllegalMonitorStateException", "attempt to unlock read lock, not locked by current thread")
	}
	if c.TouchRelease(sync); c.Step() {
		c.Release(sync, true)
		countOf(c.Machine, sync).add(-1)
	}
}
