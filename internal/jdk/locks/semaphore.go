package locks

import (
	"math"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A thread that wants several permits holds up those behind it, who could do with fewer.
var permitting = (&contest{
	available: func(m *vm.Machine, t *vm.Thread) bool {
		return int64(countOf(m, t.Wait().Target).get()) >= t.Wait().Arg
	},
	defers:    func(*vm.Machine, vm.Ref, *vm.Thread) bool { return false },
	obstructs: func(t *vm.Thread) bool { return t.Wait().Arg != 1 },
}).init("waits for a permit of %s")

func registerSemaphore(l *vm.Library) {
	model(l, "java/util/concurrent/Semaphore", "sync", map[string]operation{
		"acquire acquireUninterruptibly tryAcquire": acquirePermits,
		"tryAcquire()Z tryAcquire(I)Z": func(c *vm.Call, sync vm.Ref) {
			wanted := permitsOf(c)
			if c.TouchProbe(sync); c.Step() && countOf(c.Machine, sync).get() >= wanted {
				addPermits(c, sync, -wanted)
				c.ReturnBool(true)
			}
		},
		"release": func(c *vm.Call, sync vm.Ref) {
			given := permitsOf(c)
			if countOf(c.Machine, sync).get() > math.MaxInt32/2-given {
				observeQueues(c, sync) // near an overflow, releases no longer commute
			}
			if c.TouchRelease(sync); c.Step() {
				addPermits(c, sync, given)
			}
		},
		"availablePermits": probeCount,
		"drainPermits": func(c *vm.Call, sync vm.Ref) {
			if c.TouchProbe(sync); c.Step() {
				drained := countOf(c.Machine, sync).get()
				addPermits(c, sync, -drained)
				c.ReturnInt(drained)
			}
		},
		"reducePermits " + queueInspectors: observeQueues,
	})
}

func permitsOf(c *vm.Call) int {
	if !strings.HasPrefix(c.Target.Descriptor, "(I") {
		return 1
	}
	if c.Int(1) < 0 {
		c.Throw("java/lang/IllegalArgumentException", "")
	}
	return c.Int(1)
}

func addPermits(c *vm.Call, sync vm.Ref, delta int) {
	permits := countOf(c.Machine, sync)
	if permits.add(delta); c.Watched() {
		c.Note(vm.Deed{Kind: trace.Acquire + trace.Kind(vm.Bool(delta > 0)), Object: sync, Value: strconv.Itoa(permits.get())})
	}
}

func acquirePermits(c *vm.Call, sync vm.Ref) {
	wanted, w := permitsOf(c), waitOf(c)
	if wanted == 0 {
		observeQueues(c, sync) // the JDK passes a wake-up on only while permits are left
	}
	w.Target, w.Arg = sync, int64(wanted)
	outcome := permitting.enter(c, w, func() {
		if c.TouchAcquire(sync, true); wanted != 1 || c.QueueHead(sync) != nil {
			c.TouchProbe(sync)
		}
	})
	if outcome == vm.Done {
		addPermits(c, sync, -wanted)
	}
	conclude(c, outcome)
}
