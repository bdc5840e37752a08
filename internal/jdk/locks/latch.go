package locks

import (
	"github.com/sojourner-mc/sojourner/internal/verdict"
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
				addPermits(c, sync, -1)
			}
		},
		"await": func(c *vm.Call, sync vm.Ref) {
			w := waitOf(c)
			if w.Guard, w.Target = latchOpen, sync; c.MayBeCutShort(w) {
				c.TouchProbe(sync)
			}
			outcome := c.Await(w)
			if outcome == vm.Done {
				c.NoteStep(verdict.Wake, sync, "")
			}
			conclude(c, outcome)
		},
		"getCount": probeCount,
		"toString": observeQueues,
	})
}
