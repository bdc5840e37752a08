package threads

import (
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// registerForkJoin makes one step of all that a pool does between one task and the next.
func registerForkJoin(l *vm.Library) {
	l.Class("java/util/concurrent/ForkJoinPool").Indivisible("runWorker registerWorker deregisterWorker signalWork tryCompensate " +
		"externalPush poolSubmit startDelayScheduler awaitJoin helpJoin helpComplete externalHelpComplete")
	l.Class("java/util/concurrent/ForkJoinPool$WorkQueue").
		Indivisible("push tryUnpush tryExternalUnpush externalTryUnpush tryRemove tryRemoveAndExec helpCC helpComplete helpAsyncBlocker")
	l.Class("java/util/concurrent/ForkJoinTask").Indivisible("fork").Divisible("doExec cancel cancelIgnoringExceptions")
	l.Class("java/util/concurrent/DelayScheduler").Indivisible("pend")
	// These pass between threads only with their task, when it is forked and when it completes.
	l.Class("java/util/stream/AbstractTask").Trust("spliterator targetSize leftChild rightChild localResult")
	l.Class("java/util/concurrent/ForkJoinWorkerThread").Native("run", func(c *vm.Call) {
		c.Assume("Fork/join workers looked through their pool's queues in one order, where a JVM's is random.")
		c.Proceed()
	})
	l.Class("java/util/concurrent/ThreadLocalRandom").Native("nextSecondarySeed", nextScanStart)
}

// scanStarts is at least the number of queues in any pool that is small enough to verify.
const scanStarts = 8

// scanInRotation replaces the xorshift generator that picks a worker's first queue by a short
// counter. A worker that rescans while another is in the middle of a theft then repeats itself.
func scanInRotation(instrs []code.Instr) {
	for i := range len(instrs) - 5 {
		shift := instrs[i : i+6]
		if shift[0].Op != code.IShlK || shift[0].K != 13 || shift[2].Op != code.IUshrK || shift[4].Op != code.IShlK || shift[5].Op != code.Xor {
			continue
		}
		// Each shift is followed by an exclusive or into the generator's state.
		shift[0].Op, shift[0].K = code.AndK, 0
		shift[2].Op, shift[2].K = code.AndK, 0
		shift[4].Op, shift[4].K = code.IAddK, 1
		shift[5] = code.Instr{Op: code.AndK, A: shift[5].A, B: shift[4].A, K: scanStarts - 1}
	}
}

// nextScanStart does the same for the threads that help a pool from outside.
func nextScanStart(c *vm.Call) {
	if !c.Checking() || c.Caller(1).Class.Name != "java/util/concurrent/ForkJoinPool" {
		c.Proceed()
		return
	}
	self := c.Self().Object()
	start := (c.Get(self, "threadLocalRandomSecondarySeed") + 1) % scanStarts
	c.Set(self, "threadLocalRandomSecondarySeed", start)
	c.Return(start)
}

// ignoresState reports whether a call of Thread.getState is Java 11's count of blocked workers,
// which a pool uses only once it has run out of spare threads.
func ignoresState(c *vm.Call) bool {
	if caller := c.Caller(1); caller.Class.Name != "java/util/concurrent/ForkJoinPool" || caller.Name != "tryCompensate" {
		return false
	}
	pool := c.RefField(c.Self().Object(), "pool")
	spares, mostSpares := int16(c.Get(pool, "ctl")>>32), uint16(c.Get(pool, "bounds")>>16)
	return int(spares) < int(mostSpares)
}
