package vm

import (
	"math/bits"
	"slices"
)

// EachThreadRoot visits the references that live threads hold, some of them null.
func (m *Machine) EachThreadRoot(visit func(Ref)) {
	self := m.self
	spans, target := self.spans, self.wait.Target
	self.spans, self.wait.Target = [2]span{}, 0 // left over from the running thread's last stop
	m.eachRoot(visit)
	self.spans, self.wait.Target = spans, target
}

// TouchEverything declares that the coming step depends on more than can be listed, so that any thread may go first.
func (m *Machine) TouchEverything() { m.exposeIf(true) }

// updateRefs passes a thread's references through move, but for those saved below an arena index.
func (m *Machine) updateRefs(t *Thread, floor int, move func(Ref) Ref) {
	update := func(word *uint64) { *word = *word>>32<<32 | uint64(move(Ref(*word))) }
	chunk := t.stack
	if t == m.self {
		chunk = m.below
		m.eachLoadedRef(update)
		for i := range m.held {
			update((*uint64)(&m.held[i]))
		}
	} else if int(t.locks) >= floor {
		for i := range m.savedLocks(t) {
			update(&m.savedLocks(t)[i])
		}
	}
	for ; chunk != 0 && int(chunk) >= floor; chunk = m.chunkBelow(chunk) {
		m.eachSavedFrame(chunk, func(_ *site, refs []uint64) {
			for i := range refs {
				update(&refs[i])
			}
		})
	}
	t.object, t.wait.Target, t.queue, t.lock = move(t.object), move(t.wait.Target), move(t.queue), move(t.lock)
	t.spans[0].object, t.spans[1].object = move(t.spans[0].object), move(t.spans[1].object)
}

// eachRoot visits every reference that the live threads hold.
func (m *Machine) eachRoot(visit func(Ref)) {
	for _, t := range m.order {
		m.updateRefs(t, 0, func(r Ref) Ref {
			visit(r)
			return r
		})
	}
}

// holders lists the threads that are part of the state: the live ones, and those that ended with a lock.
func (m *Machine) holders() []*Thread {
	if !m.state.orphans {
		return m.order
	}
	orphans := slices.DeleteFunc(slices.Clone(m.threads), func(t *Thread) bool { return t.stance != ended || t.locks == 0 })
	slices.SortFunc(orphans, func(a, b *Thread) int { return a.epoch.Compare(b.epoch) })
	return slices.Concat(m.order, orphans)
}

// threadRoots shows the threads to the heap's walk.
type threadRoots Machine

func (r *threadRoots) EachRoot(visit func(Ref)) {
	m := (*Machine)(r)
	for _, t := range m.order {
		visit(t.object)
		for chunk := t.stack; chunk != 0; chunk = m.chunkBelow(chunk) {
			m.eachSavedFrame(chunk, func(_ *site, refs []uint64) {
				for _, ref := range refs {
					visit(Ref(ref))
				}
			})
		}
		for _, packed := range m.savedLocks(t) {
			visit(Ref(packed))
		}
	}
}

func (r *threadRoots) WalkAnonymous() {
	m := (*Machine)(r)
	for _, t := range m.holders() {
		if m.Heap.Visit(t.object); !t.holdsAnonymous {
			continue
		}
		for chunk := t.stack; m.flagsOf(chunk)&holdsAnonymous != 0; chunk = m.chunkBelow(chunk) {
			m.walkChunk(chunk)
		}
		for _, packed := range m.savedLocks(t) {
			m.Heap.Visit(Ref(packed))
		}
	}
}

func (m *Machine) walkChunk(chunk uint32) {
	anonymous := m.arena[chunk+chunkAnonymous]
	if anonymous>>63 != 0 {
		m.eachSavedFrame(chunk, func(_ *site, refs []uint64) {
			for _, ref := range refs {
				m.Heap.Visit(Ref(ref))
			}
		})
		return
	}
	for ; anonymous != 0; anonymous &= anonymous - 1 {
		m.Heap.Walk(Ref(m.arena[chunk+uint32(bits.TrailingZeros64(anonymous))]))
	}
}
