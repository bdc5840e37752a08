package threads

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const takesThrowable = "(Ljava/lang/Throwable;)V"

// handleUncaught runs the handler that the program has set for the throwable of a thread, if that was asked for.
func handleUncaught(c *vm.Call) (taken bool) {
	handling := host.Of(c.Machine).Handlers
	// As long as Thread.stop works, the JDK lets a stopped thread end in silence.
	stopped := c.Known.Thread.Declared("stop0", "") != nil && c.IsA(c.Ref(0), "java/lang/ThreadDeath")
	if handling == host.IgnoreHandlers {
		return stopped
	}
	handled := hasHandler(c, c.Self().Object())
	if !handled && !stopped && c.Rules.All { // the failure is a step of its own
		return false
	}
	if !c.Step() {
		return true
	}
	if handled {
		c.TailCall(dispatcher(c, handling), uint64(c.CurrentThread()), c.Arg(0))
	}
	return handled || stopped
}

// hasHandler declares what it reads.
func hasHandler(c *vm.Call, thread vm.Ref) bool {
	isSet := func(holder vm.Ref, name string) bool {
		c.TouchField(holder, c.Known.Thread.Field(name), false)
		return c.RefField(holder, name) != 0
	}
	handled := isSet(thread, "uncaughtExceptionHandler") || isSet(c.Known.Thread.Statics(), "defaultUncaughtExceptionHandler")
	if c.Known.Thread.Field("holder") != nil {
		thread = c.RefField(thread, "holder")
	}
	inherited := c.Method("java/lang/ThreadGroup", "uncaughtException", "")
	for group := c.RefField(thread, "group"); group != 0 && !handled; group = c.RefField(group, "parent") {
		handled = c.Select(c.ClassOf(group), inherited) != inherited
	}
	return handled
}

// dispatcher is glue that calls a thread's handler. What the handler throws is always a violation.
func dispatcher(c *vm.Call, handling host.Handling) *vm.Method {
	return c.Glue(c.Known.Thread, "handle$"+string(handling), "(Ljava/lang/Thread;Ljava/lang/Throwable;)V", func(a *cf.Asm) {
		start, end, fails := a.Label(), a.Label(), a.Label()
		a.Bind(start).LoadParams().Invoke(cf.Invokevirtual, "java/lang/Thread", "dispatchUncaughtException", takesThrowable).Bind(end)
		if handling == host.TrustHandlers {
			a.Op(cf.Return)
		} else {
			a.Op(cf.Aload1).Invoke(cf.Invokestatic, vm.GlueClass, "unhandled", takesThrowable).Op(cf.Return)
		}
		a.Bind(fails).Catch(start, end, fails, "java/lang/Throwable")
		a.Invoke(cf.Invokestatic, vm.GlueClass, "unhandled", takesThrowable).Op(cf.Return)
	})
}
