package vm

import (
	"math"
	"time"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// longTimeout is the shortest wait that expires only when nothing else can happen.
const longTimeout = int64(time.Second)

// endless waits are so long that counting them down would only multiply the states.
const endless = int64(10 * time.Minute)

// Guard is a condition that a step waits for.
type Guard struct {
	// Ways counts the ways in which the step can be taken now; 0 blocks the thread. Nil means 1.
	// It may read only what the step has touched.
	Ways func(m *Machine, t *Thread) int
	// Doing describes the wait, as in "waits to lock %s", where %s is the target.
	Doing string
	// Holder, if set, gives the thread that could end the wait, or nil.
	Holder func(m *Machine, t *Thread) *Thread
	// Idle is set if Thread.getState calls the wait WAITING, and Spurious if it may end for no reason.
	Idle, Spurious bool
	// Patience is set for a wait for the program's surroundings.
	Patience Patience
}

// Wait describes a step that may have to wait.
type Wait struct {
	Guard *Guard
	// Timeout is in nanoseconds; 0 is none.
	Timeout int64
	// Arg and Target are for the guard. Both must follow from the thread's stack.
	Arg    int64
	Target Ref
	// Interruptible waits end when the thread's flag is set; it stays set. With ReadyFirst, the
	// flag counts only if the guard blocks.
	Interruptible, ReadyFirst bool
}

// Outcome is how a wait came out.
type Outcome uint8

// The outcomes. After Stopped, the instruction must have no effect: it runs again.
const (
	Done Outcome = iota
	Stopped
	TimedOut
	Interrupted
	Spurious
	Declined
)

// The choices that end a wait whose guard blocks.
const (
	chooseTimeout  = -1
	chooseSpurious = -2
)

func never(*Machine, *Thread) int { return 0 }

var (
	asleep = &Guard{Ways: never, Doing: "sleeps", Idle: true}
	parked = &Guard{
		Ways:  func(m *Machine, t *Thread) int { return int(m.Heap.Word(t.object, m.Known.thread.permit)) },
		Doing: "is parked",
		Idle:  true, Spurious: true,
	}
)

// MayBeCutShort reports whether the wait that is being declared could end early at a moment that
// another thread decides. Then it observes when exactly its guard begins to hold.
func (m *Machine) MayBeCutShort(w Wait) bool {
	if w.Timeout > 0 && m.expiresFreely(w.Timeout) {
		return true
	}
	if !w.Interruptible {
		return false
	}
	visible := m.visible
	m.visible = false
	m.TouchInterrupt(m.self.object, false)
	contested := m.visible
	m.visible = m.visible || visible
	return contested || m.IsInterrupted(m.self.object)
}

// Step ends the declarations of a step that never blocks, and reports whether to take it now.
func (m *Machine) Step() bool {
	if !m.visible && !m.resumed {
		return true
	}
	return m.Await(Wait{}) == Done
}

func (m *Machine) ways(t *Thread) int {
	if guard := t.wait.Guard; guard != nil && guard.Ways != nil {
		return guard.Ways(m, t)
	}
	return 1
}

// unswitchable reports whether no other thread can run before the next step.
func (m *Machine) unswitchable() bool {
	return len(m.order) == 1 || m.nest > 0 || m.self.atomic > 0 || !m.Checking() || m.continuesRegion()
}

// longestRegion is how many visible steps an indivisible region may take before it counts as
// waiting for another thread.
const longestRegion = 256

// continuesRegion reports whether the latest visible step and the next are both in an indivisible region.
func (m *Machine) continuesRegion() bool {
	return m.regionSteps > 0 && m.regionSteps < longestRegion && m.stackFlags(0)&indivisible != 0
}

// Await ends the declarations of a step, and takes it, unless another thread could observe it or
// its guard blocks. Then the thread stops, and the step is taken when the search chooses it.
func (m *Machine) Await(w Wait) Outcome {
	t := m.self
	if w.Interruptible {
		m.TouchInterrupt(t.object, false)
	}
	if w.Timeout > 0 && m.Observes(Clock) {
		m.Touch(m.clockCell, 0, true)
	}
	visible, resumed := m.visible, m.resumed
	m.visible, m.resumed = false, false
	// Field by field, since a wide copy of words that were just stored apart stalls the processor.
	t.wait.Guard, t.wait.Timeout, t.wait.Arg, t.wait.Target, t.wait.Interruptible, t.wait.ReadyFirst = w.Guard, w.Timeout, w.Arg, w.Target, w.Interruptible, w.ReadyFirst
	if !resumed {
		m.choice, t.deadline = chooseTimeout, 0
		if w.Timeout > 0 && m.keepsTime() {
			t.deadline = m.state.clock + min(w.Timeout, math.MaxInt64/2-m.state.clock)
		}
	}
	ways := m.ways(t)
	if resumed || !visible || m.unswitchable() {
		if visible && m.stackFlags(0)&indivisible != 0 {
			m.regionSteps++
		} else if visible {
			m.regionSteps = 0
		}
		switch interrupted := w.Interruptible && m.IsInterrupted(t.object); {
		case interrupted && (ways == 0 || !w.ReadyFirst):
			return m.endWait(Interrupted)
		case resumed && ways > 0:
			return m.endWait(Done)
		case ways == 1 || ways > 1 && !m.Checking():
			m.choice = 0
			return m.endWait(Done)
		case resumed && m.choice == chooseSpurious:
			return m.endWait(Spurious)
		case resumed || ways == 0 && w.Timeout > 0 && m.expiresAtOnce(&w):
			m.expire(t)
			return m.endWait(TimedOut)
		}
	}
	if m.stop(); t.deadline == 0 {
		m.footprint = m.taken
	}
	t.hidden = !visible && ways == 0
	t.exclusive = !visible && ways > 1 && len(m.order) > 1 && !m.afterExclusive
	return Stopped
}

func (m *Machine) endWait(outcome Outcome) Outcome {
	t := m.self
	t.wait, t.deadline, t.waited, t.arrived = Wait{}, 0, 0, false
	m.taken[0], m.taken[1] = m.footprint[0], m.footprint[1]
	return outcome
}

func (m *Machine) stop() {
	if m.nest > 0 {
		m.Unsupported("a wait, a choice or a first thread inside a class loader or other code that the JVM itself calls")
	}
	m.self.stance, m.self.spans, m.self.patience = poised, m.spans, 0
	m.running = false
	m.taint++
}

func (m *Machine) expiresFreely(timeout int64) bool {
	return m.Checking() && (timeout < longTimeout || m.Rules.AnyTimeout)
}

func (m *Machine) wakesSpuriously(w *Wait) bool {
	return m.Checking() && m.Rules.Spurious && w.Guard != nil && w.Guard.Spurious
}

// expiresAtOnce reports whether a timed wait that no other thread can affect need not stop its
// thread. A long sleep must, so that the waits that are shorter can expire meanwhile.
func (m *Machine) expiresAtOnce(w *Wait) bool {
	return m.nest > 0 || !m.wakesSpuriously(w) && (len(m.order) == 1 || m.self.atomic > 0 || m.expiresFreely(w.Timeout))
}

func (m *Machine) expire(t *Thread) {
	if remaining, held := m.heldBack(t); held && m.Checking() && !m.keepsTime() && m.nest == 0 {
		m.passTime(remaining)
	}
	if m.state.clock = max(m.state.clock, t.deadline); t.deadline != 0 {
		t.polls.reads, t.polls.repeats[byReading] = 0, 0
		m.tick(m.impatience(byWaiting, t.wait.Timeout))
	}
	t.elapsed += min(t.wait.Timeout, math.MaxInt64/2-t.elapsed)
	if m.watchers != nil {
		deed := Deed{Kind: trace.Timeout, Object: t.wait.Target, Value: time.Duration(t.wait.Timeout).String()}
		if t.wait.Guard == asleep || t.wait.Guard != nil && t.wait.Guard.Patience != Impatient {
			deed.Kind = trace.Sleep
		}
		m.Note(deed)
	}
}

// Pause lets every other thread run, and reports whether this one goes on.
func (m *Machine) Pause() bool {
	if !m.Checking() {
		m.budget = -1
	}
	m.exposeIf(true)
	return m.Step()
}

// Prune drops the execution, unless the thread stops first.
func (m *Machine) Prune() {
	if m.Pause() {
		m.finish(Pruned)
	}
}

// BeginAtomic keeps the other threads from running until the matching EndAtomic.
func (m *Machine) BeginAtomic() {
	if m.Pause() && m.self.atomic < math.MaxUint16 {
		m.self.atomic++
	}
}

// EndAtomic ends an atomic section.
func (m *Machine) EndAtomic() { m.self.atomic -= min(m.self.atomic, 1) }

// Sleep is Thread.sleep, for at least a nanosecond.
func (m *Machine) Sleep(nanos int64) Outcome {
	m.exposeIf(m.fineGrained())
	return m.Await(Wait{Guard: asleep, Timeout: max(nanos, 1), Interruptible: true})
}

// Park is LockSupport.park. It returns false if the thread has stopped.
func (m *Machine) Park(timeout int64) bool {
	self := m.self.object
	m.Touch(self, uint64(m.Known.thread.permit), true)
	m.exposeIf(m.fineGrained())
	outcome := m.Await(Wait{Guard: parked, Timeout: timeout, Interruptible: true, ReadyFirst: true})
	if outcome == Done {
		m.Heap.Set(self, m.Known.thread.permit, 0)
	}
	if m.watchers != nil && outcome != Stopped {
		m.Note(Deed{Kind: trace.Park})
	}
	return outcome != Stopped
}

// Unpark is LockSupport.unpark. It returns false if the thread has stopped.
func (m *Machine) Unpark(thread Ref) bool {
	// An unpark before the start is lost. One after the end is never seen, so it need not be kept apart.
	m.Touch(thread, startedPlace, false)
	if m.Touch(thread, uint64(m.Known.thread.permit), true); !m.Step() {
		return false
	}
	if m.Heap.Word(m.holderOf(thread), m.Known.thread.status) != 0 {
		m.Heap.Set(thread, m.Known.thread.permit, 1)
	}
	m.notePeer(trace.Unpark, thread)
	return true
}

// TouchInterrupt declares an access to a thread's interrupt flag.
func (m *Machine) TouchInterrupt(thread Ref, write bool) {
	m.Touch(thread, uint64(m.Known.thread.interrupted), write)
}

// IsInterrupted reads a thread's interrupt flag.
func (m *Machine) IsInterrupted(thread Ref) bool {
	return m.Heap.Word(thread, m.Known.thread.interrupted) != 0
}

// ClearInterrupt clears the running thread's flag, in a step that has read it.
func (m *Machine) ClearInterrupt() {
	m.TouchInterrupt(m.self.object, true)
	m.Heap.Set(m.self.object, m.Known.thread.interrupted, 0)
}

// Interrupt sets a thread's flag, in a step that has declared the write, and ends its wait.
func (m *Machine) Interrupt(thread Ref) {
	m.Heap.Store(thread, m.Known.thread.interrupted, 1, heap.Plain)
	if t := m.ThreadOf(thread); t != nil && t.phase == inWaitSet && t.wait.Interruptible {
		m.wake(t, Interrupted)
	}
	m.notePeer(trace.Interrupt, thread)
}
