package reduce

import (
	"maps"
	"slices"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// When two threads stand at the same place with the same values, only one of them need go first,
// as long as nothing can tell them apart later. That too is learned. A thread is told apart if it
// asks who it is, if another thread uses its Thread object, or if a thread that has joined it and
// not its twin does anything but go on joining. Whatever one twin is seen to do is recorded for
// all of them, since in the executions that are skipped the others do it.

type symmetry struct {
	// alike links each thread that has been seen at the same place as another to one of those.
	alike      map[uint64]uint64
	epochs     map[uint64]*Epoch
	identified map[uint64]bool
	// acting holds the epochs, after some join, in which a thread has done something.
	acting map[uint64]*Epoch
	off    bool
	// twins gives each thread's class in this pass, and does not change during it.
	twins   map[uint64][]*Epoch
	changed bool
	hopeful atomic.Bool
}

func newSymmetry() *symmetry {
	return &symmetry{alike: map[uint64]uint64{}, epochs: map[uint64]*Epoch{}, identified: map[uint64]bool{}, acting: map[uint64]*Epoch{}}
}

func (s *symmetry) root(thread uint64) uint64 {
	for s.alike[thread] != 0 {
		thread = s.alike[thread]
	}
	return thread
}

func (t *Table) updateSymmetry(l lesson, change func(s *symmetry) (breaksTwins bool)) {
	if t.fixed != nil {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if change(t.symmetry) {
		t.stale.Store(true)
	}
	t.symmetry.changed, t.lessons = true, append(t.lessons, l)
}

// HasTwins reports whether this pass treats any threads as interchangeable.
func (t *Table) HasTwins() bool { return t.fixed == nil && len(t.symmetry.twins) > 0 }

// Twins reports whether this pass treats two threads as interchangeable.
func (t *Table) Twins(a, b *Epoch) bool {
	return t.HasTwins() && slices.ContainsFunc(t.symmetry.twins[a.Thread()], func(e *Epoch) bool { return e.Key == b.Key })
}

// HopesForTwins reports whether the next pass may have twins that this one lacks.
func (t *Table) HopesForTwins() bool { return t.fixed == nil && t.symmetry.hopeful.Load() }

// Alike notes that two threads, which have neither started nor joined another, stand at the same place.
func (t *Table) Alike(a, b *Epoch) {
	t.updateSymmetry(lesson{kind: alike, epochs: [2]*Epoch{a, b}}, func(s *symmetry) bool {
		if rootA, rootB := s.root(a.Thread()), s.root(b.Thread()); rootA != rootB && slices.Equal(a.joined, b.joined) {
			s.alike[rootB], s.epochs[a.Thread()], s.epochs[b.Thread()] = rootA, a, b
			if !s.off && !s.identified[a.Thread()] && !s.identified[b.Thread()] && s.signature(a) == s.signature(b) {
				s.hopeful.Store(true)
			}
		}
		return false
	})
}

// Identify notes that a thread can be told from every other.
func (t *Table) Identify(thread uint64) {
	t.updateSymmetry(lesson{kind: identified, thread: thread}, func(s *symmetry) bool {
		s.identified[thread] = true
		return s.twins[thread] != nil
	})
}

// IdentifyAll ends the use of symmetry.
func (t *Table) IdentifyAll() {
	t.updateSymmetry(lesson{kind: identifiedAll}, func(s *symmetry) bool {
		s.off = true
		return len(s.twins) > 0
	})
}

// Acts notes that a thread has done, in an epoch, something whose timing another thread could notice.
func (t *Table) Acts(e *Epoch) {
	t.updateSymmetry(lesson{kind: acted, epochs: [2]*Epoch{e}}, func(s *symmetry) bool {
		s.acting[e.Key] = e
		return slices.ContainsFunc(e.joined, func(thread uint64) bool {
			return slices.ContainsFunc(s.twins[thread], func(twin *Epoch) bool { return !e.HasJoined(twin.Thread()) })
		})
	})
}

// signature is the same for threads that every acting epoch has joined both or neither of.
func (s *symmetry) signature(e *Epoch) (sum uint64) {
	for key, acting := range s.acting {
		if acting.HasJoined(e.Thread()) {
			sum += hash.Derive(key, 0)
		}
	}
	return sum
}

// regroup settles the classes of the next pass, and gives each twin the records of the others.
func (t *Table) regroup() {
	s := t.symmetry
	if !s.changed {
		return
	}
	classes := map[[2]uint64][]*Epoch{}
	for thread, e := range s.epochs {
		if !s.off && !s.identified[thread] {
			key := [2]uint64{s.root(thread), s.signature(e)}
			classes[key] = append(classes[key], e)
		}
	}
	s.twins, s.changed = map[uint64][]*Epoch{}, false
	s.hopeful.Store(false)
	for _, class := range classes {
		for _, e := range class {
			if len(class) > 1 {
				s.twins[e.Thread()] = class
			}
		}
	}
	if len(s.twins) == 0 {
		return
	}
	records := slices.Collect(maps.Values(t.records))
	for _, r := range records {
		r.mirrored = false
	}
	for _, r := range records {
		t.mirror(r)
	}
}

func (t *Table) mirror(r *record) {
	if r.mirrored || r.Own {
		return
	}
	for _, twin := range t.symmetry.twins[r.Epoch.Thread()] {
		t.add(Access{r.Location, twin, r.Write, r.Locks, false}).mirrored = true
	}
}
