package vm

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/heap"
)

// This file tells the reduction what it needs to treat threads as interchangeable; see package reduce.

// Redundant gives, as bits, the choices of the threads that stand exactly as an earlier twin does.
func (m *Machine) Redundant() (choices uint64) {
	if m.Rules.NoReduction || m.Rules.EveryStep || m.Rules.Cycles || m.Rules.Preemptions != nil || m.Observes(Paths|ThreadStates|Tags) {
		return 0
	}
	options := m.options[m.present.start:m.present.end]
	first, places := 0, uint64(0)
	for i, o := range options {
		place := uint64(1) << (m.arena[o.thread.stack+chunkHashHi] >> 58)
		if places&place != 0 && first+o.count <= 64 && m.followsTwin(o, options[:i]) {
			choices |= (1<<o.count - 1) << first
		}
		first, places = first+o.count, places|place
	}
	return choices
}

func (m *Machine) followsTwin(o option, earlier []option) bool {
	for _, other := range slices.Backward(earlier) {
		a, b := other.thread, o.thread
		if other.way != o.way || !m.standAlike(a, b) {
			continue
		}
		if m.Table.Twins(a.epoch, b.epoch) {
			return true
		}
		if m.firstNews(a.Name() ^ b.Name()) {
			m.Table.Alike(a.epoch, b.epoch)
		}
	}
	return false
}

func (m *Machine) standAlike(a, b *Thread) bool {
	words := &m.Known.thread
	if m.arena[a.stack+chunkHashHi] != m.arena[b.stack+chunkHashHi] || m.arena[a.stack+chunkHashLo] != m.arena[b.stack+chunkHashLo] || a == b ||
		a.locks|b.locks != 0 || a.slot == 0 || a.stance != poised || b.stance != poised || a.daemon != b.daemon || a.wait != b.wait || a.waiting != b.waiting ||
		a.deadline != b.deadline || a.elapsed != b.elapsed || a.waited != b.waited || a.polls != b.polls ||
		m.IsInterrupted(a.object) != m.IsInterrupted(b.object) || m.Heap.Word(a.object, words.permit) != m.Heap.Word(b.object, words.permit) {
		return false
	}
	scratch := &m.attempt
	scratch.before, scratch.after = m.appendAnonymous(scratch.before[:0], a.stack), m.appendAnonymous(scratch.after[:0], b.stack)
	return slices.Equal(scratch.before, scratch.after)
}

// firstNews keeps the machine from telling the shared table the same thing twice in a pass.
func (m *Machine) firstNews(key uint64) bool {
	if m.told[key] || m.sharedFlag == 0 {
		return false
	}
	m.told[key] = true
	return true
}

func (m *Machine) identify(t *Thread) {
	if m.firstNews(t.Name()) {
		m.Table.Identify(t.Name())
	}
}

// CurrentThread is Thread.currentThread. What a thread learns of itself before it first stops is
// in its stack by the time that it is compared with another.
func (m *Machine) CurrentThread() Ref {
	if m.sharedFlag != 0 && m.self.stance != fresh {
		m.identify(m.self)
	}
	return m.self.object
}

// acts notes that the running thread does something besides joining and reading what no one writes.
func (m *Machine) acts() {
	if epoch := m.self.epoch; epoch.FollowsJoin() && m.firstNews(epoch.Key) {
		m.Table.Acts(epoch)
	}
}

// watchIdentities looks at an access that the cache has not settled, and reports whether it may.
func (m *Machine) watchIdentities(object Ref, place uint64, write bool) (settled bool) {
	isThread := m.Heap.Layouts[m.Heap.LayoutOf(object)].Distinct && m.ClassOf(object).Extends(m.Known.Thread)
	if joins := isThread && !write && (place == lockPlace || place == startedPlace); joins {
		return true
	}
	if write || place >= lockPlace {
		m.acts()
	}
	if !isThread || object == m.self.object {
		return true
	}
	if m.Heap.Word(m.holderOf(object), m.Known.thread.status) == 0 {
		return false // it is not yet known which thread this will be
	}
	if t := m.threads[m.Heap.Word(object, m.Known.thread.slot)]; !m.self.epoch.HasJoined(t.Name()) {
		m.identify(t)
	}
	return m.Heap.Has(object, heap.Stable) // otherwise the cache's key may stand for another thread too
}

// joinsTwin reports whether some thread waits for one that has twins. What it does next has been
// seen only if it gets past, so a search in which it never does must go without symmetry.
func (m *Machine) joinsTwin() bool {
	return m.Table.HasTwins() && slices.ContainsFunc(m.order, func(t *Thread) bool {
		if t.wait.Guard != threadOver {
			return false
		}
		target := m.ThreadOf(t.wait.Target)
		return target != nil && m.Table.Twins(target.epoch, target.epoch)
	})
}

func (m *Machine) giveUpSymmetryIfJoining() {
	if m.Checking() && m.joinsTwin() {
		m.Table.IdentifyAll()
	}
}
