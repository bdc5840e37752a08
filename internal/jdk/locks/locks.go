// Package locks runs the locks, semaphores and latches of java.util.concurrent as primitives of
// the machine, with no queue nodes, parking or spinning to multiply the states.
//
// A thread that stands before an acquire may be thought of as not having arrived, so the order of
// a queue is kept only where it can block a thread for good. The primitives reach the same outcomes
// as the JDK's code as long as the program does not look at a queue. If it does, the search starts
// again with the JDK's own code.
package locks

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/jdk/threads"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const lockPackage = "java/util/concurrent/locks/"

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerReentrant(l)
	registerReadWrite(l)
	registerConditions(l)
	registerSemaphore(l)
	registerLatch(l)
	registerPoolWorker(l)
}

// operation is a method of a lock, given the lock's synchronizer.
type operation func(c *vm.Call, sync vm.Ref)

// model registers the operations of a class that keeps its synchronizer in a field.
func model(l *vm.Library, class, field string, operations map[string]operation) {
	for signatures, operate := range operations {
		l.Class(class).Native(signatures, func(c *vm.Call) {
			if c.UsesLibraryLocks() {
				c.Proceed()
				return
			}
			sync := vm.Ref(c.Heap.Word(c.Ref(0), c.Target.Class.Field(field).Word))
			if c.Rules.Cycles && isFair(c.Machine, sync) { // only its queue keeps a thread from starving
				observeQueues(c, sync)
			}
			operate(c, sync)
		})
	}
}

func observeQueues(c *vm.Call, _ vm.Ref) { c.Observe(vm.LockQueues) }

func isFair(m *vm.Machine, sync vm.Ref) bool {
	return strings.HasSuffix(m.ClassOf(sync).Name, "$FairSync")
}

// waitOf reads how the method being called waits: for the time and TimeUnit that are its last two
// arguments, if it has them, and interruptibly unless its name says otherwise.
func waitOf(c *vm.Call) vm.Wait {
	name := c.Target.Name
	w := vm.Wait{Interruptible: name != "lock" && !strings.HasSuffix(name, "Uninterruptibly")}
	if strings.Contains(c.Target.Descriptor, "TimeUnit") {
		args := c.Args()
		w.Timeout = max(int64(c.CallVirtual(vm.Ref(args[len(args)-1]), "toNanos", "(J)J", args[len(args)-2])), 1)
	}
	return w
}

// probeBeforeTimeout declares a wait that may be cut short. One for a fair lock can time out while
// the lock is free, behind a thread that has not yet woken, and so it looks at the queue.
func probeBeforeTimeout(c *vm.Call, sync vm.Ref, w vm.Wait) {
	if w.Timeout > 0 && c.Heap.Frozen() && isFair(c.Machine, sync) && c.MayBeCutShort(vm.Wait{Timeout: w.Timeout}) {
		c.Observe(vm.LockQueues)
	}
	c.TouchProbe(sync)
}

// conclude turns the outcome of a wait into the method's result or exception.
func conclude(c *vm.Call, outcome vm.Outcome) {
	threads.ThrowIfInterrupted(c, outcome, "")
	c.ReturnBool(outcome == vm.Done)
}

// count is a synchronizer's state: its permits, its count, or its read holds.
type count struct {
	heap *heap.Heap
	sync vm.Ref
	word uint32
}

func countOf(m *vm.Machine, sync vm.Ref) count {
	return count{&m.Heap, sync, m.ClassOf(sync).Field("state").Word}
}

func (s count) get() int      { return int(int32(s.heap.Word(s.sync, s.word))) }
func (s count) add(delta int) { s.heap.Set(s.sync, s.word, vm.Int(s.get()+delta)) }

// contest is a way of acquiring a synchronizer whose queue can matter.
type contest struct {
	vm.Guard
	// available reports whether the thread could acquire, but for the queue.
	available func(m *vm.Machine, t *vm.Thread) bool
	// defers reports whether a newcomer goes behind the head of the queue even so.
	defers func(m *vm.Machine, sync vm.Ref, head *vm.Thread) bool
	// obstructs reports whether the thread, at the head, could block one that would otherwise get in.
	obstructs func(t *vm.Thread) bool
}

func (k *contest) init(doing string) *contest {
	k.Doing, k.Idle = doing, true
	k.Holder = func(m *vm.Machine, t *vm.Thread) *vm.Thread { return m.Owner(t.Wait().Target) }
	k.Ways = func(m *vm.Machine, t *vm.Thread) int {
		return int(vm.Bool(k.admits(m, t) || !t.Queued() && (k.obstructs(t) || m.QueueHead(t.Wait().Target) != nil)))
	}
	return k
}

func (k *contest) admits(m *vm.Machine, t *vm.Thread) bool {
	if !k.available(m, t) || t.Queued() {
		return t.IsFirst() && k.available(m, t)
	}
	sync := t.Wait().Target
	head := m.QueueHead(sync)
	return head == nil || !isFair(m, sync) && !k.defers(m, sync, head)
}

// enter waits until the thread may acquire. Being turned away into the queue is a step of its own.
func (k *contest) enter(c *vm.Call, w vm.Wait, touch func()) vm.Outcome {
	w.Guard = &k.Guard
	for {
		if touch(); c.QueueHead(w.Target) != nil {
			c.TouchAcquire(w.Target, true)
		}
		if c.MayBeCutShort(w) {
			probeBeforeTimeout(c, w.Target, w)
		}
		outcome := c.Await(w)
		if outcome == vm.Stopped {
			return outcome
		}
		self := c.Self()
		*self.Wait() = w
		admitted := k.admits(c.Machine, self)
		if *self.Wait() = (vm.Wait{}); outcome != vm.Done || admitted {
			c.Dequeue()
			return outcome
		}
		c.Enqueue(w.Target)
	}
}
