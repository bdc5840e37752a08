package threads

import (
	"math"
	"time"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerWaiting(l *vm.Library) {
	notify := func(all bool) vm.Native {
		return func(c *vm.Call) {
			c.RequireOwner(c.Ref(0))
			c.Notify(c.Ref(0), c.Ref(0), all)
		}
	}
	l.Class("java/lang/Object").Native("wait(J)V wait0", nativeOnly(wait)).Native("notify", notify(false)).Native("notifyAll", notify(true))
	l.Class("java/lang/Thread").Trust("blocker nioBlocker").
		Native("sleep(J)V", nativeOnly(func(c *vm.Call) { sleep(c, timeoutOf(c, c.Long(0))) })).
		Native("sleep0 sleepNanos0", func(c *vm.Call) { sleep(c, c.Long(0)) }).
		Native("beforeSleep afterSleep", func(*vm.Call) {}). // they only make flight recorder events
		Native("join(J)V", join).
		Native("interrupt interrupt0", interrupt).
		Native("isInterrupted(Z)Z", func(c *vm.Call) { pollInterrupt(c, c.Ref(0), c.Bool(1)) }).
		Native("interrupted", func(c *vm.Call) { pollInterrupt(c, c.Self().Object(), true) })
	l.Class("jdk/internal/misc/Unsafe").
		Native("park", park).
		Native("unpark", func(c *vm.Call) {
			if c.Ref(1) != 0 {
				c.Unpark(c.Ref(1))
			}
		})
}

// timeoutOf turns milliseconds into nanoseconds.
func timeoutOf(c *vm.Call, millis int64) int64 {
	if millis < 0 {
		c.Throw("java/lang/IllegalArgumentException", "timeout value is negative")
	}
	return min(millis, math.MaxInt64/int64(time.Millisecond)) * int64(time.Millisecond)
}

// ThrowIfInterrupted turns the outcome of an interrupted wait into the exception.
func ThrowIfInterrupted(c *vm.Call, outcome vm.Outcome, message string) {
	if outcome == vm.Interrupted {
		c.ClearInterrupt()
		c.Throw("java/lang/InterruptedException", message)
	}
}

func wait(c *vm.Call) {
	lock, timeout := c.Ref(0), timeoutOf(c, c.Long(1))
	if !c.IsWaiting() {
		c.RequireOwner(lock)
	}
	outcome := c.WaitOn(lock, lock, vm.Wait{Timeout: timeout, Interruptible: true})
	if ThrowIfInterrupted(c, outcome, ""); outcome == vm.TimedOut {
		Waited(c, lock, timeout)
	}
}

func sleep(c *vm.Call, nanos int64) { ThrowIfInterrupted(c, c.Sleep(nanos), "sleep interrupted") }

func join(c *vm.Call) {
	if outcome := c.Join(c.Ref(0), timeoutOf(c, c.Long(1))); outcome == vm.Declined {
		c.Proceed()
	} else {
		ThrowIfInterrupted(c, outcome, "")
	}
}

// interrupt is one step, unless the thread is blocked in a channel that must be closed.
func interrupt(c *vm.Call) {
	thread, blocker := c.Ref(0), "nioBlocker"
	if c.Known.Thread.Field(blocker) == nil {
		blocker = "blocker"
	}
	if c.TouchInterrupt(thread, true); c.JDK.Release < 14 {
		c.TouchAlive(thread)
	}
	if !c.Step() {
		return
	}
	if c.Target.Name == "interrupt" && c.RefField(thread, blocker) != 0 {
		c.Proceed()
	} else if c.JDK.Release >= 14 || c.IsAlive(thread) { // older releases forget an interrupt of a thread that is not running
		c.Interrupt(thread)
	}
}

func pollInterrupt(c *vm.Call, thread vm.Ref, clears bool) {
	if c.TouchInterrupt(thread, false); c.JDK.Release < 14 && thread != c.Self().Object() {
		c.TouchAlive(thread)
	}
	if c.Step() && c.IsInterrupted(thread) && (c.JDK.Release >= 14 || c.IsAlive(thread)) {
		if c.ReturnBool(true); clears {
			c.ClearInterrupt()
		}
	}
}

func park(c *vm.Call) {
	timeout := c.Long(2)
	switch absolute := c.Bool(1); {
	case absolute:
		timeout = max(timeoutOf(c, max(timeout-startMillis, 0))-c.ClockForWait(), 1)
	case timeout < 0:
		timeout = 1
	}
	c.Park(timeout)
}
