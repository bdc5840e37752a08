package threads

import "github.com/sojourner-mc/sojourner/internal/vm"

// Java 20 and later refuse these themselves.
func registerSuspension(l *vm.Library) {
	l.Class("java/lang/Thread").
		Native("suspend0", suspend).
		Native("resume0", func(c *vm.Call) { c.Suspend(c.Ref(0), false) }).
		Native("stop0", stop)
}

func suspend(c *vm.Call) {
	if c.Suspend(c.Ref(0), true) && c.Ref(0) == c.Self().Object() {
		c.TailCall(c.GlueNative(c.Known.Thread, "awaitResume", "()V", func(c *vm.Call) { c.AwaitResume() }))
	}
}

// stop leaves out the case in which the throwable could arrive at any instruction.
func stop(c *vm.Call) {
	thread := c.Ref(0)
	if thread == c.Self().Object() {
		c.Raise(c.Ref(1))
	}
	if state := c.ThreadStatus(thread); state != "" && state != "TERMINATED" {
		c.Unsupported("Thread.stop of another thread that has not ended")
	}
}
