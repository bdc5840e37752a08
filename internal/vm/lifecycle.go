package vm

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The values of Thread.threadStatus that we store. The waiting ones are computed when asked for.
const (
	statusRunnable   = 5
	statusTerminated = 2
)

// threadWords says where the fields of java.lang.Thread are. Newer releases keep some in a holder.
type threadWords struct {
	slot, epoch, permit, interrupted, alive, holder, status, daemon uint32
}

func findThreadWords(m *Machine) threadWords {
	thread := m.Known.Thread
	at := func(class *Class, name string) uint32 { return class.Field(name).Word }
	words := threadWords{slot: at(thread, "vm$slot"), epoch: at(thread, "vm$epoch"), permit: at(thread, "vm$permit"), interrupted: at(thread, "interrupted"), alive: at(thread, "eetop")}
	if thread.Field("holder") != nil {
		words.holder, thread = at(thread, "holder"), m.Class("java/lang/Thread$FieldHolder")
	}
	words.status, words.daemon = at(thread, "threadStatus"), at(thread, "daemon")
	return words
}

func (m *Machine) holderOf(thread Ref) Ref {
	if word := m.Known.thread.holder; word != 0 {
		return Ref(m.Heap.Word(thread, word))
	}
	return thread
}

// MarkAlive makes a java.lang.Thread look started, whether or not anything runs it.
func (m *Machine) MarkAlive(thread Ref) { m.setLife(thread, 1, statusRunnable) }

func (m *Machine) setLife(thread Ref, alive, status uint64) {
	m.Heap.Set(thread, m.Known.thread.alive, alive)
	m.Heap.Set(m.holderOf(thread), m.Known.thread.status, status)
}

// touchLife declares a thread's start or end. Those commute with each other, so for the list of
// threads they count as reads, and a look at that list as the write.
func (m *Machine) touchLife(thread Ref) {
	m.Touch(thread, uint64(m.Known.thread.alive), true)
	m.Touch(m.holderOf(thread), uint64(m.Known.thread.status), true)
	m.Touch(m.census, 0, false)
	m.exposeIf(m.fineGrained())
}

// LiveThreads lists the live threads' objects, or returns false if the thread has stopped.
func (m *Machine) LiveThreads() ([]Ref, bool) {
	if m.Touch(m.census, 0, true); !m.Step() {
		return nil, false
	}
	var objects []Ref
	for _, t := range m.order {
		if m.IsAlive(t.object) {
			objects = append(objects, t.object)
		}
	}
	return objects, true
}

// IsAlive reports whether a java.lang.Thread has started and not ended.
func (m *Machine) IsAlive(thread Ref) bool { return m.Heap.Word(thread, m.Known.thread.alive) != 0 }

// TouchAlive declares a call of IsAlive.
func (m *Machine) TouchAlive(thread Ref) { m.Touch(thread, uint64(m.Known.thread.alive), false) }

// ThreadOf is the live thread that a java.lang.Thread stands for, or nil.
func (m *Machine) ThreadOf(thread Ref) *Thread {
	if t := m.threads[m.Heap.Word(thread, m.Known.thread.slot)]; t.object == thread && t.stance != ended {
		return t
	}
	return nil
}

// AdoptMain gives the first thread its object.
func (m *Machine) AdoptMain(thread Ref) { m.self.object = thread }

// Launch makes the main thread run a static method that takes nothing.
func (m *Machine) Launch(launcher *Method) {
	m.launcher = launcher
	m.self.stack, m.self.hidden = m.firstFrame(), true
	m.self = nil
}

// Booted ends the boot: what is loaded or initialised from now on is the program's doing.
func (m *Machine) Booted() { m.booted = true }

func (m *Machine) firstFrame() uint32 {
	record := m.entryOf(m.Known.glue.Declared("thread", "")) | again
	var registers [16]uint64
	return m.saveFrames(0, []uint64{record}, registers[:])
}

// Start starts a thread, or returns false if the starting thread has stopped.
func (m *Machine) Start(thread Ref) bool {
	if m.Checking() && !m.Heap.Frozen() {
		m.self.wait = Wait{}
		m.stop()
		return false
	}
	m.touchLife(thread)
	if m.Touch(thread, startedPlace, true); !m.Step() {
		return false
	}
	m.taint++
	self := m.self
	m.identify(self)
	m.acts()
	next := m.following(self.epoch, nil)
	if self.epoch = next[0]; m.Checking() {
		m.share(thread, next[1].Thread())
	}
	m.setLife(thread, 1, statusRunnable)
	m.Heap.Store(thread, m.Known.thread.slot, uint64(len(m.threads)), heap.Masked)
	daemon := m.Heap.Word(m.holderOf(thread), m.Known.thread.daemon) != 0
	m.seal(m.addThread(Thread{epoch: next[1], object: thread, stack: m.firstFrame(), daemon: daemon, hidden: true}))
	m.updateContext()
	m.notePeer(trace.Start, thread)
	return true
}

// share names what a new thread is given, so that the reduction can tell those objects and their
// locks from others of their class, and then lets them escape.
func (m *Machine) share(thread Ref, salt uint64) {
	scope, roots := heap.Private, []Ref{thread}
	if len(m.threads) == 1 {
		scope = heap.Alone
		m.eachRoot(func(r Ref) { roots = append(roots, r) })
	}
	m.renamed = m.Heap.Name(salt, scope, roots) || m.renamed
	m.Heap.Escape(thread)
	m.Heap.Escape(m.self.object) // any thread can ask for the list of threads
	m.sharedFlag = heap.Escaped
}

// following gives the epochs after a start, or the one after a join of a thread that ended in last.
func (m *Machine) following(epoch, last *reduce.Epoch) [2]*reduce.Epoch {
	key := [2]uint64{epoch.Key}
	if last != nil {
		key[1] = last.Key
	}
	next, known := m.epochs[key]
	if !known {
		if last == nil {
			next[0], next[1] = epoch.Start()
			m.epochByKey[next[1].Key] = next[1]
		} else {
			next[0] = epoch.Join(last)
		}
		m.epochs[key], m.epochByKey[next[0].Key] = next, next[0]
	}
	return next
}

// The bottom frames do not hold the thread's object, so that threads that run the same code have equal stacks.
func runThreadBody(c *Call) {
	if c.self.slot == 0 {
		c.TailCall(c.launcher)
		return
	}
	c.TailCall(c.Select(c.ClassOf(c.self.object), c.Known.Thread.Declared("run", "()V")), uint64(c.self.object))
}

func failUncaught(c *Call) {
	if slices.Contains(c.Rules.Unchecked, verdict.Exception) {
		c.Assume("Uncaught exceptions and failed assertions were not checked: they only ended their threads.")
		return
	}
	if c.Rules.All && !c.Pause() {
		return
	}
	c.failure = failure{threads: [2]*Thread{c.self}, throwable: c.Ref(0)}
	c.finish(Failed)
}

func reportUncaught(c *Call) {
	if c.Checking() {
		if !c.Library.Uncaught(c) {
			failUncaught(c)
		}
		return
	}
	if c.self.slot == 0 {
		c.exitStatus = 1
	}
	c.TailCall(c.Known.Thread.Declared("dispatchUncaughtException", ""), uint64(c.self.object), c.Arg(0))
}

func exitThread(c *Call) {
	if container := c.Known.Thread.Field("container"); container != nil && c.Heap.Word(c.self.object, container.Word) != 0 {
		c.identify(c.self)
	}
	c.TailCall(c.Known.Thread.Declared("exit", "()V"), uint64(c.self.object))
}

func endThread(c *Call) {
	t, thread := c.self, c.self.object
	last := !t.daemon && !slices.ContainsFunc(c.order, func(other *Thread) bool { return other != t && !other.daemon })
	// Like a join, an end holds the thread's monitor for an instant, and commutes with others that do.
	c.Touch(thread, lockPlace, false)
	c.touchLife(thread)
	if c.touchWaiters(thread); c.visible {
		c.identify(t)
	}
	if c.exposeIf(last); c.Await(Wait{Guard: lockFree, Target: thread}) == Stopped {
		return
	}
	if c.watchers != nil {
		c.Note(Deed{Kind: trace.End})
	}
	c.setLife(thread, 0, statusTerminated)
	c.wakeAll(thread)
	switch {
	case last && c.hasShutdownHooks():
	case last:
		c.exited = false
		c.finish(Ended)
	default:
		c.Heap.Set(thread, c.Known.thread.epoch, t.epoch.Key)
		t.stance, t.object, t.polls, c.running = ended, 0, polls{}, false
		c.state.orphans = c.state.orphans || len(c.held) > 0
		c.order = slices.DeleteFunc(slices.Clone(c.order), func(other *Thread) bool { return other == t })
	}
}

func (m *Machine) hasShutdownHooks() bool {
	shutdown := m.classes["java/lang/Shutdown"]
	return shutdown != nil && m.IsInitialized(shutdown) && slices.ContainsFunc(m.Refs(m.RefField(shutdown.statics, "hooks")), func(hook Ref) bool { return hook != 0 })
}

var threadOver = &Guard{
	Ways: func(m *Machine, t *Thread) int {
		return int(Bool(!m.IsAlive(t.wait.Target) && m.owner(t.wait.Target) == 0))
	},
	Doing:  "waits for %s to end",
	Holder: func(m *Machine, t *Thread) *Thread { return m.ThreadOf(t.wait.Target) },
	Idle:   true,
}

// Join is Thread.join as one step, which other threads rarely need to see. When the program uses
// the thread's monitor for itself, it returns Declined, and the JDK's own code must run.
func (m *Machine) Join(thread Ref, timeout int64) Outcome {
	if m.Touch(thread, lockPlace, false); m.visible || m.owner(thread) != 0 && !m.resumed || m.fineGrained() {
		return Declined
	}
	if m.identify(m.self); timeout > 0 && m.ThreadOf(thread) != nil {
		m.identify(m.ThreadOf(thread))
	}
	w := Wait{Guard: threadOver, Target: thread, Timeout: timeout, Interruptible: true, ReadyFirst: true}
	if m.MayBeCutShort(w) {
		m.TouchAlive(thread)
	}
	m.Touch(thread, startedPlace, false)
	outcome := m.Await(w)
	if outcome != Done {
		return outcome
	}
	if key := m.Heap.Word(thread, m.Known.thread.epoch); key != 0 && m.Checking() {
		m.self.epoch = m.following(m.self.epoch, m.epochByKey[key])[0]
		m.updateContext()
	}
	m.notePeer(trace.Join, thread)
	return Done
}

// Exit ends the execution, unless the thread stops first.
func (m *Machine) Exit(status int) {
	if m.exposeIf(true); m.Step() {
		m.exitStatus, m.exited = status, true
		m.finish(Ended)
	}
}

// finish ends the execution once the present instruction returns.
func (m *Machine) finish(status Status) {
	if m.status, m.running = status, false; status != Failed {
		m.giveUpSymmetryIfJoining()
	}
}
