package locks

import (
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// A latch only ever opens, so neither counting down nor waiting needs a thread switch, unless
// something can tell when it opened.
var latchOpen = &vm.Guard{
	Ways:  func(m *vm.Machine, t *vm.Thread) int { return int(vm.Bool(countOf(m, t.Wait().Target).get() == 0)) },
	Doing: "waits for %s to open",
	Idle:  true,
}

func registerLatch(l *vm.Library) {
	model(l, "java/util/concurrent/CountDownLatch", "sync", map[string]operation{
		"countDown": func(c *vm.Call, sync vm.Ref) {
			if c.TouchRelease(sync); c.Step() && countOf(c.Machine, sync).get() > 0 {
				count := countOf(c.Machine, sync)
				if count.add(-1); c.Watched() {
					c.Note(vm.Deed{Kind: trace.Release, Object: sync, Value: strconv.Itoa(count.get())})
				}
			}
		},
		"await": func(c *vm.Call, sync vm.Ref) {
			w := waitOf(c)
			if w.Guard, w.Target = latchOpen, sync; c.MayBeCutShort(w) {
				c.TouchProbe(sync)
			}
			outcome := c.Await(w)
			if outcome == vm.Done {
				c.Note(vm.Deed{Kind: trace.Acquire, Object: sync})
			}
			conclude(c, outcome)
		},
		"getCount": probeCount,
		"toString": observeQueues,
	})
}
