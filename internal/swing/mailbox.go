package swing

import (
	"slices"
	"strconv"
	"time"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// longestQueue stops a thread that outruns the event thread for ever, since each post copies the queue.
const longestQueue = 1000

func awaitingEvents(patience vm.Patience) *vm.Guard {
	return &vm.Guard{Ways: isStirred, Doing: "waits for an event", Idle: true, Patience: patience}
}

func isStirred(m *vm.Machine, t *vm.Thread) int { return int(m.Get(t.Awaited(), "stirred")) }

// registerMailbox makes each use of the event queue one step.
func registerMailbox(l *vm.Library) {
	touch := func(c *vm.Call) { c.Touch(c.Ref(0), vm.FirstLibraryPlace, true) }
	entries := func(c *vm.Call) []vm.Ref { return c.Refs(c.RefField(c.Ref(0), "entries")) }
	store := func(c *vm.Call, entries []vm.Ref) {
		c.SetRefField(c.Ref(0), "entries", c.NewRefs("java/lang/Object", entries...))
		c.Set(c.Ref(0), "stirred", 1)
	}
	alone, attended := awaitingEvents(vm.Rests), awaitingEvents(vm.RestsWithAll)
	l.Class(model+"Mailbox").
		Native("add", func(c *vm.Call) {
			if touch(c); c.Step() {
				list := append(entries(c), c.Ref(1))
				if len(list) > longestQueue {
					c.Unsupported("more than " + strconv.Itoa(longestQueue) + " queued events, as when a thread posts them in an endless loop")
				}
				store(c, list)
				c.ReturnBool(c.Get(c.Ref(0), "used") == 0)
				c.Set(c.Ref(0), "used", 1)
			}
		}).
		Native("remove", func(c *vm.Call) {
			if touch(c); c.Step() {
				list := entries(c)
				if i := slices.Index(list, c.Ref(1)); i >= 0 {
					store(c, slices.Delete(list, i, i+1))
				}
			}
		}).
		// What follows a look also depends on where the other threads stand, so it conflicts with all that they do.
		Native("look", func(c *vm.Call) {
			if touch(c); c.Pause() {
				c.Set(c.Ref(0), "stirred", 0)
				if c.ReturnRef(c.RefField(c.Ref(0), "entries")); len(c.Threads()) == 1 {
					c.Yield() // a state for each turn lets the loop of a repeating timer close
				}
			}
		}).
		Native("await", func(c *vm.Call) {
			touch(c)
			lull := time.Duration(c.Long(1)) * time.Millisecond
			outcome := c.Await(vm.Wait{Guard: alone, Target: c.Ref(0), Timeout: int64(lull)})
			if c.ReturnBool(outcome == vm.Done); outcome == vm.TimedOut {
				c.Narrate("// the user waits for " + lull.String())
			}
		}).
		Native("rest", func(c *vm.Call) {
			guard := alone
			if touch(c); c.Bool(1) {
				guard = attended
			}
			c.Await(vm.Wait{Guard: guard, Target: c.Ref(0)})
		})
}
