package vm

import (
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/heap"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// heldLock is an object, with the number of times that it is held in the upper half. An object
// names its owner too, but only this list is in the fingerprint.
type heldLock uint64

const (
	heldOnce   heldLock = 1 << 32
	heldShared heldLock = 1 << 63
)

func (l heldLock) object() Ref   { return Ref(l) }
func (l heldLock) count() uint32 { return uint32(l &^ heldShared >> 32) }
func (l heldLock) shared() bool  { return l&heldShared != 0 }

var lockFree = &Guard{
	Ways:   func(m *Machine, t *Thread) int { return int(Bool(m.owner(t.wait.Target) == 0 && t.ticket <= 1)) },
	Doing:  "waits to lock %s",
	Holder: func(m *Machine, t *Thread) *Thread { return m.Owner(t.wait.Target) },
}

// owner is the slot, plus one, of the thread that holds an object's monitor.
func (m *Machine) owner(lock Ref) uint32 {
	return uint32(m.Heap.Word(lock, heap.LockWord)) & (1<<heap.OwnerBits - 1)
}

// Owner is the thread that holds an object's monitor, or nil.
func (m *Machine) Owner(lock Ref) *Thread {
	if owner := m.owner(lock); owner != 0 {
		return m.threads[owner-1]
	}
	return nil
}

func (m *Machine) setOwner(lock Ref, owner uint32) {
	m.Heap.Store(lock, heap.LockWord, m.Heap.Word(lock, heap.LockWord)>>heap.OwnerBits<<heap.OwnerBits|uint64(owner), heap.Masked)
}

func (m *Machine) indexOfHeld(lock Ref, mode heldLock) int {
	for i := len(m.held) - 1; i >= 0; i-- {
		if m.held[i].object() == lock && m.held[i]&heldShared == mode {
			return i
		}
	}
	return -1
}

// HoldCount is the number of times that the running thread holds a monitor.
func (m *Machine) HoldCount(lock Ref) int { return m.holds(lock, 0) }

// SharedCount is the number of times that the running thread holds a lock for reading.
func (m *Machine) SharedCount(lock Ref) int { return m.holds(lock, heldShared) }

func (m *Machine) holds(lock Ref, mode heldLock) int {
	if i := m.indexOfHeld(lock, mode); i >= 0 {
		return int(m.held[i].count())
	}
	return 0
}

// TouchAcquire declares the taking of a lock, or with write false an instant's hold that changes nothing.
func (m *Machine) TouchAcquire(lock Ref, write bool) { m.Touch(lock, lockPlace, write) }

// TouchRelease declares the release of a lock. It only enables other threads, so it conflicts with
// nothing but TouchProbe. Releases commute, which is why they count as the reads.
func (m *Machine) TouchRelease(lock Ref) {
	if m.Touch(lock, heldPlace, false); m.showsReleases() {
		m.TouchAcquire(lock, true)
	}
}

// showsReleases reports whether there must be a state in which a contested lock is held. Another thread's
// acquire is all that can block one that was ready, and fairness owes no turn to a thread that is blocked now and then.
func (m *Machine) showsReleases() bool { return m.sharedFlag != 0 && m.Rules.Cycles }

// TouchProbe declares a step whose result depends on whether a lock is held.
func (m *Machine) TouchProbe(lock Ref) {
	m.Touch(lock, lockPlace, true)
	m.Touch(lock, heldPlace, true)
}

// AwaitFree takes a step that needs a monitor for an instant.
func (m *Machine) AwaitFree(lock Ref) bool {
	if m.HoldCount(lock) > 0 {
		return m.Step()
	}
	m.TouchAcquire(lock, false)
	return m.Await(Wait{Guard: lockFree, Target: lock}) == Done
}

// Acquire takes an object's monitor. The wait may add a timeout, interruption or a stricter guard.
func (m *Machine) Acquire(lock Ref, w Wait) Outcome {
	owner := m.owner(lock)
	if owner == m.self.slot+1 && !w.Interruptible {
		m.held[m.indexOfHeld(lock, 0)] += heldOnce
		return Done
	}
	m.TouchAcquire(lock, true)
	if m.visible || m.resumed || owner != 0 || w != (Wait{}) || m.self.ticket != 0 {
		if w.Target = lock; owner == m.self.slot+1 {
			w.Guard = nil
		} else if w.Guard == nil {
			w.Guard = lockFree
		}
		if outcome := m.Await(w); outcome != Done {
			return outcome
		}
	}
	m.Take(lock, false)
	return Done
}

// Take records that the running thread now holds a lock once more. A lock held for reading has no
// owner, and whoever uses one must keep it apart from the monitor.
func (m *Machine) Take(lock Ref, shared bool) {
	mode := heldLock(Bool(shared)) * heldShared
	if i := m.indexOfHeld(lock, mode); i >= 0 {
		m.held[i] += heldOnce
		return
	}
	if m.held = append(m.held, heldLock(lock)|heldOnce|mode); !shared {
		m.setOwner(lock, m.self.slot+1)
	}
	if m.sharedFlag != 0 {
		m.numberLock(lock)
		m.updateContext()
	}
	if m.watchers != nil {
		m.noteLock(trace.Lock, heldLock(lock)|mode)
	}
}

// numberedLocks is how many anonymous locks of one class get a number in an execution.
const numberedLocks = 6

// numberLock lets a lock that was made after the threads began protect data too. Numbers depend on
// the order of locking, which costs symmetry, so they go only to the JDK's objects that serve as
// locks, and not to the many nodes of a structure.
func (m *Machine) numberLock(lock Ref) {
	word := m.Heap.Word(lock, heap.LockWord)
	if m.Heap.Mem[lock]&(heap.Escaped|heap.Named) != heap.Escaped || uint8(word&^heap.Marked>>heap.OwnerBits) != 0 || m.Rules.NoReduction {
		return
	}
	class := m.ClassOf(lock)
	if class.Program || strings.HasPrefix(class.Name, "java/util/concurrent/ConcurrentHashMap") || class.Extends(m.Known.Thread) || m.stackFlags(0)&silent != 0 {
		return
	}
	counter := m.Cell(hash.Derive(class.Key, lockPlace))
	if number := m.Heap.Word(counter, CellValue) + 1; number <= numberedLocks {
		m.Heap.Set(counter, CellValue, number)
		m.Heap.Store(lock, heap.LockWord, word|number<<heap.OwnerBits, heap.Masked) // the walk reads it
	}
}

// Release undoes one Take.
func (m *Machine) Release(lock Ref, shared bool) {
	i := m.indexOfHeld(lock, heldLock(Bool(shared))*heldShared)
	if m.held[i] -= heldOnce; m.held[i].count() == 0 {
		m.drop(i)
	}
}

func (m *Machine) drop(i int) {
	if m.acts(); m.watchers != nil {
		m.noteLock(trace.Unlock, m.held[i])
	}
	if lock := m.held[i]; !lock.shared() {
		m.setOwner(lock.object(), 0)
	}
	if m.held = slices.Delete(m.held, i, i+1); m.sharedFlag != 0 {
		m.updateContext()
	}
}

// exitMonitor is invisible: it only enables other threads, and they lose nothing by its coming early.
func (m *Machine) exitMonitor(lock Ref) (done bool) {
	m.RequireOwner(lock)
	if (m.fineGrained() || m.showsReleases()) && m.HoldCount(lock) == 1 {
		if m.TouchAcquire(lock, true); !m.Step() {
			return false
		}
	}
	m.Release(lock, false)
	return true
}

// RequireOwner throws unless the running thread holds a monitor.
func (m *Machine) RequireOwner(lock Ref) {
	if m.owner(lock) != m.self.slot+1 {
		message := "current thread is not owner"
		if m.JDK.Release < 14 {
			message = ""
		}
		m.Throw("java/lang/IllegalMonitorStateException", message)
	}
}
