package vm

import (
	"cmp"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// The phases of a wait on a monitor or a condition.
const (
	notWaiting = iota
	inWaitSet
	reacquiring
)

// waiting is a thread's progress through WaitOn.
type waiting struct {
	// queue is what the thread waits on, and lock what it gave up. For a monitor they are the same.
	queue, lock Ref
	// relock is the guard under which it takes the lock again, if that is no plain monitor.
	relock    *Guard
	recursion uint32
	// ticket is the thread's place, from 1, among a condition's waiters, and then among the
	// signalled threads that want its lock. Waiters on a monitor have no order.
	ticket uint16
	phase  uint8
	woken  Outcome
	// arrived is set once Thread.getState has shown the thread as blocked.
	arrived bool
}

var (
	unnotified = &Guard{Ways: never, Idle: true, Spurious: true, Doing: "waits to be notified on %s"}
	notifying  = &Guard{
		Ways:  func(m *Machine, t *Thread) int { return max(len(m.waitersOn(t.wait.Target)), 1) },
		Doing: "notifies %s",
	}
)

// waitersOn lists the threads in a wait set. The list is valid until the next call.
func (m *Machine) waitersOn(queue Ref) []*Thread {
	m.waiters = m.waiters[:0]
	for _, t := range m.order {
		if t.phase == inWaitSet && t.queue == queue {
			m.waiters = append(m.waiters, t)
		}
	}
	return m.waiters
}

// IsWaiting reports whether the running thread is in the middle of WaitOn.
func (m *Machine) IsWaiting() bool { return m.self.phase != notWaiting }

// WaitOn is Object.wait when queue and lock are one object, and Condition.await when they are not.
// The thread must hold the lock. The guard of w, if any, is that of the lock. Unless the outcome
// is Stopped, the thread holds the lock again.
func (m *Machine) WaitOn(queue, lock Ref, w Wait) Outcome {
	t := m.self
	if t.phase == notWaiting {
		if outcome := m.enterWaitSet(queue, lock, w.Interruptible); outcome != Done {
			return outcome
		}
		t.relock = w.Guard
	}
	if t.phase == inWaitSet {
		if w.Timeout > 0 || m.Checking() && m.Rules.Spurious {
			m.Touch(queue, waitersPlace, true)
		}
		m.exposeIf(m.fineGrained())
		outcome := m.Await(Wait{Guard: unnotified, Target: queue, Timeout: w.Timeout, Interruptible: w.Interruptible})
		if outcome == Stopped {
			return Stopped
		}
		if outcome == Spurious {
			m.Note(Deed{Kind: trace.Wake, Object: queue, Value: "for no reason"})
		}
		m.leaveQueue(t)
		t.queue, t.phase, t.woken = lock, reacquiring, outcome
	}
	if m.Acquire(lock, Wait{Guard: t.relock}) == Stopped {
		return Stopped
	}
	m.leaveQueue(t)
	m.held[len(m.held)-1] += heldLock(t.recursion-1) * heldOnce
	outcome := t.woken
	t.waiting = waiting{}
	return outcome
}

func (m *Machine) enterWaitSet(queue, lock Ref, interruptible bool) Outcome {
	if queue != lock || m.showsReleases() {
		m.TouchRelease(lock)
	}
	m.exposeIf(m.fineGrained())
	if outcome := m.Await(Wait{Interruptible: interruptible}); outcome != Done {
		return outcome
	}
	if m.watchers != nil {
		m.Note(Deed{Kind: trace.Wait, Object: queue})
	}
	t, i := m.self, m.indexOfHeld(lock, 0)
	ticket := uint16(0)
	if queue != lock {
		ticket = uint16(len(m.waitersOn(queue)) + 1)
	}
	t.waiting = waiting{queue: queue, lock: lock, recursion: m.held[i].count(), ticket: ticket, phase: inWaitSet}
	m.drop(i)
	return Done
}

// wake moves another thread from a wait set to the contest for its lock.
func (m *Machine) wake(t *Thread, why Outcome) {
	m.edit(t)
	m.leaveQueue(t)
	if why == Done && t.queue != t.lock {
		t.ticket = m.nextTicket(t.lock)
	}
	t.queue, t.phase, t.woken = t.lock, reacquiring, why
	t.wait, t.deadline, t.waited, t.hidden = Wait{Guard: cmp.Or(t.relock, lockFree), Target: t.lock}, 0, 0, false
	m.seal(t)
}

// touchWaiters declares what a notify competes with: the timeouts and interrupts of the waiters.
func (m *Machine) touchWaiters(queue Ref) {
	m.Touch(queue, waitersPlace, true)
	for _, t := range m.order {
		if t.phase != notWaiting && (t.queue == queue || t.woken == Interrupted) {
			m.TouchInterrupt(t.object, false)
		}
	}
	m.exposeIf(m.fineGrained())
}

func (m *Machine) wakeAll(queue Ref) {
	for m.wakeOne(queue, 0) {
	}
}

// wakeOne wakes a condition's oldest waiter, or a monitor's waiter with the given index.
func (m *Machine) wakeOne(queue Ref, index int) bool {
	waiters := m.waitersOn(queue)
	if len(waiters) == 0 {
		return false
	}
	chosen := waiters[index]
	for _, t := range waiters {
		if t.ticket == 1 {
			chosen = t
		}
	}
	if m.watchers != nil {
		m.woken = append(m.woken, chosen.object)
	}
	m.wake(chosen, Done)
	return true
}

// Notify wakes all waiters, or one: any of a monitor's, or the oldest of a condition's. The thread
// must hold the lock. It returns false if the thread has stopped.
func (m *Machine) Notify(queue, lock Ref, all bool) bool {
	m.touchWaiters(queue)
	w, action := Wait{}, trace.NotifyAll
	if !all {
		if action = trace.Notify; queue == lock {
			w = Wait{Guard: notifying, Target: queue}
		}
	}
	if m.Await(w) == Stopped {
		return false
	}
	if m.woken = m.woken[:0]; all {
		m.wakeAll(queue)
	} else {
		m.wakeOne(queue, m.choice)
	}
	if m.watchers != nil {
		m.Note(Deed{Kind: action, Object: queue, Peers: m.woken})
	}
	return true
}

// ThreadStatus names the Thread.State of another thread, or returns "" if the caller has
// stopped. A thread that stands before a step that would block may not have got there yet.
func (m *Machine) ThreadStatus(thread Ref) string {
	if m.TouchAlive(thread); m.IsAlive(thread) {
		m.Observe(ThreadStates | LockQueues)
		m.exposeIf(true)
	}
	if m.Await(Wait{Guard: lookingAt, Target: thread}) == Stopped {
		return ""
	}
	t := m.ThreadOf(thread)
	switch {
	case m.Heap.Word(m.holderOf(thread), m.Known.thread.status) == 0:
		return "NEW"
	case !m.IsAlive(thread):
		return "TERMINATED"
	case t == nil:
		return "WAITING" // one of the JVM's dormant threads
	case !m.blocks(t) || m.mayNotHaveArrived(t) && m.choice == 0 && !m.Rules.Cycles:
		return "RUNNABLE"
	}
	late := m.mayNotHaveArrived(t) && m.choice == 0
	m.edit(t)
	t.arrived = true
	m.seal(t)
	switch {
	case late: // it would be unfair to keep it from arriving for ever
		m.Assume("Thread.getState showed a thread that was about to block as RUNNABLE at most once.")
		return "RUNNABLE"
	case !t.wait.Guard.Idle:
		return "BLOCKED"
	case t.wait.Timeout > 0:
		return "TIMED_WAITING"
	}
	return "WAITING"
}

var lookingAt = &Guard{Doing: "asks for a thread's state", Ways: func(m *Machine, asker *Thread) int {
	t := m.ThreadOf(asker.wait.Target)
	return 1 + int(Bool(t != nil && m.blocks(t) && m.mayNotHaveArrived(t)))
}}

func (m *Machine) blocks(t *Thread) bool {
	return t.stance == poised && t.wait.Guard != classReady && m.ways(t) == 0
}

func (m *Machine) mayNotHaveArrived(t *Thread) bool {
	return m.Checking() && !t.arrived && t.phase == notWaiting
}
