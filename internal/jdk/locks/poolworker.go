package locks

import (
	"cmp"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A pool's worker is a mutex that only its own thread waits for. Its state is 0 when it is idle.
var workerIdle = &vm.Guard{
	Ways:  func(m *vm.Machine, t *vm.Thread) int { return int(vm.Bool(countOf(m, t.Wait().Target).get() == 0)) },
	Doing: "waits to lock %s",
	Idle:  true,
}

func registerPoolWorker(l *vm.Library) {
	change := func(guard *vm.Guard, to func(state int) int) vm.Native {
		return func(c *vm.Call) {
			if c.UsesLibraryLocks() {
				c.Proceed()
				return
			}
			state := countOf(c.Machine, c.Ref(0))
			if c.Touch(c.Ref(0), uint64(state.word), true); c.Await(vm.Wait{Guard: guard, Target: c.Ref(0)}) == vm.Done {
				before := state.get()
				state.add(to(before) - before)
				c.ReturnBool(before == 0)
			}
		}
	}
	// An orderly shutdown disturbs only idle workers, and a worker that leaves runs no task.
	l.Class("java/util/concurrent/ThreadPoolExecutor").Indivisible("shutdown processWorkerExit").
		Native("getCompletedTaskCount getTaskCount toString", observePool)
	l.Class("java/util/concurrent/ThreadPoolExecutor$Worker").
		Native("lock", change(workerIdle, func(int) int { return 1 })).
		Native("unlock", change(nil, func(int) int { return 0 })).
		Native("tryLock", change(nil, func(state int) int { return cmp.Or(state, 1) }))
}

// observePool is for the methods that show a pool's counts. The pool itself asks for its
// description only to word a rejection, whose counts may therefore be too low.
func observePool(c *vm.Call) {
	if c.Caller(1).Class.Name != "java/util/concurrent/ThreadPoolExecutor$AbortPolicy" {
		c.Observe(vm.PoolStatistics)
	}
	c.Proceed()
}
