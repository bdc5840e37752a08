// Package threads implements java.lang.Thread, monitors' wait and notify, parking and time.
package threads

import (
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/jdk/references"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	l.Class("java/lang/Thread").
		AddField("vm$group", "Ljava/lang/ThreadGroup;").
		AddField("vm$scopedValues", "[Ljava/lang/Object;").Confine("vm$scopedValues").
		Native("currentThread currentCarrierThread", func(c *vm.Call) { c.ReturnRef(c.CurrentThread()) }).
		Native("setPriority0 setNativeName clearInterruptEvent ensureMaterializedForStackWalk findScopedValueBindings", host.Nothing).
		Native("scopedValueCache", func(c *vm.Call) { c.Return(c.Get(c.Self().Object(), "vm$scopedValues")) }).
		Native("setScopedValueCache", func(c *vm.Call) { c.Set(c.Self().Object(), "vm$scopedValues", c.Arg(0)) }).
		Native("start0", start).
		Native("yield yield0 onSpinWait", yield).
		Native("holdsLock", func(c *vm.Call) { c.ReturnBool(c.HoldCount(c.NotNull(c.Ref(0))) > 0) }).
		Native("isAlive", func(c *vm.Call) {
			if c.TouchAlive(c.Ref(0)); c.Step() {
				c.ReturnBool(c.IsAlive(c.Ref(0)))
			}
		}).
		Native("getState", getState).
		Native("getThreads", func(c *vm.Call) {
			if live, ok := c.LiveThreads(); ok {
				c.ReturnRef(c.NewRefs("java/lang/Thread", live...))
			}
		}).
		Native("getStackTrace0", func(c *vm.Call) { c.ReturnRef(stackOf(c, c.Ref(0))) }).
		Native("dumpThreads", func(c *vm.Call) {
			var stacks []vm.Ref
			for _, thread := range c.Refs(c.Ref(0)) {
				stacks = append(stacks, stackOf(c, thread))
			}
			c.ReturnRef(c.NewRefs("[Ljava/lang/StackTraceElement;", stacks...))
		})
	l.Class("java/lang/Thread$ThreadIdentifiers").Native("<clinit>", host.Nothing).Native("next", count("thread id", 3))
	l.Class("jdk/internal/vm/ContinuationSupport").Native("isSupported0", host.Nothing) // so virtual threads are plain ones
	l.Class("jdk/internal/vm/Continuation").Native("<clinit> pin unpin", host.Nothing)
	l.Class("java/lang/ThreadGroup").
		Native("addUnstarted threadTerminated threadStartFailed", host.Nothing).
		Native("add(Ljava/lang/Thread;)V", func(c *vm.Call) { c.SetRefField(c.Ref(1), "vm$group", c.Ref(0)) }).
		Native(groupReaders, listMembers).Trust("threads nthreads")
	l.Class("java/lang/Runtime").Native("availableProcessors", availableProcessors)
	for _, class := range []string{
		"java/lang/Thread", "java/lang/Thread$FieldHolder", "java/util/concurrent/FutureTask", "java/util/concurrent/CompletableFuture",
		"java/util/concurrent/ForkJoinPool$WorkQueue", "java/util/concurrent/locks/AbstractOwnableSynchronizer",
	} {
		l.Class(class).Distinguish()
	}
	l.Adjust, l.Uncaught = cutSpins, handleUncaught
	registerWaiting(l)
	registerSuspension(l)
	registerTime(l)
	registerForkJoin(l)
	registerRandom(l)
}

// count deals out numbers from a counter in the state.
func count(name string, first uint64) vm.Native {
	return func(c *vm.Call) {
		cell := c.Cell(hash.Name(name))
		if c.Touch(cell, vm.CellValue, true); c.Step() {
			value := c.Heap.Word(cell, vm.CellValue)
			c.Heap.Set(cell, vm.CellValue, value+1)
			c.Return(first + value + 1)
		}
	}
}

// start leaves the JVM's housekeeping threads dormant: they have nothing to do here.
func start(c *vm.Call) {
	thread := c.Ref(0)
	switch c.ClassOf(thread).Name {
	case "java/lang/ref/Reference$ReferenceHandler", "java/lang/ref/Finalizer$FinalizerThread":
		c.MarkAlive(thread)
	default:
		if c.Caller(2).Class.Name == "jdk/internal/ref/CleanerImpl" {
			references.StartCleaner(c, thread)
		} else {
			c.Start(thread)
		}
	}
}

// yield orders nothing, so a search ignores it.
func yield(c *vm.Call) {
	if !c.Checking() {
		c.Pause()
	}
}

func getState(c *vm.Call) {
	thread := c.Ref(0)
	if thread == c.Self().Object() || c.Checking() && !c.Heap.Frozen() {
		c.Proceed()
		return
	}
	states := c.Class("java/lang/Thread$State")
	if !c.Initialize(states) {
		return
	}
	if ignoresState(c) {
		c.ReturnRef(c.RefField(states.Statics(), "RUNNABLE"))
	} else if name := c.ThreadStatus(thread); name != "" {
		c.ReturnRef(c.RefField(states.Statics(), name))
	}
}

// stackOf is exact only for the calling thread: another stands wherever the reduction left it.
func stackOf(c *vm.Call, thread vm.Ref) vm.Ref {
	t := c.ThreadOf(thread)
	if t == nil {
		return 0
	}
	if t != c.Self() {
		c.Assume("The stack trace of another thread was taken only where threads switch.")
	}
	return lang.NewElements(c.Machine, c.TraceOf(t, nil))
}

// groupReaders are the methods that read a group's members, before Java 19.
const groupReaders = "activeCount enumerate([Ljava/lang/Thread;IZ)I interrupt destroy list(Ljava/io/PrintStream;I)V stopOrSuspend resume"

// listMembers fills in a group's list of threads only when something reads it. Keeping it up to
// date would make every start and end of a thread conflict with every other.
func listMembers(c *vm.Call) {
	if c.Target.Class.Field("nthreads") != nil {
		live, ok := c.LiveThreads()
		if !ok {
			return
		}
		live = slices.DeleteFunc(live, func(thread vm.Ref) bool { return c.RefField(thread, "vm$group") != c.Ref(0) })
		c.SetRefField(c.Ref(0), "threads", c.NewRefs("java/lang/Thread", live...))
		c.Set(c.Ref(0), "nthreads", uint64(len(live)))
	}
	c.Proceed()
}

// nativeOnly applies a native only in the releases that declare the method native.
func nativeOnly(native vm.Native) vm.Native {
	return func(c *vm.Call) {
		if c.Target.Is(cf.AccNative) {
			native(c)
		} else {
			c.Proceed()
		}
	}
}
