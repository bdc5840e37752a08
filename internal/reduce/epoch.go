package reduce

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// lineage names a thread by who started it, and when. Unlike a number dealt in order of
// creation, this does not depend on the schedule.
type lineage struct {
	name          uint64
	parent        *lineage
	ordinal, seat int
}

const seats = 16

// Epoch is a stretch of one thread's life between its starts and joins. Two epochs may be ordered
// by those alone, in every execution. An epoch is immutable, and its key is part of the state.
type Epoch struct {
	Key     uint64
	thread  *lineage
	started int
	joined  []uint64 // sorted
}

// First is the epoch in which the main thread begins.
func First() *Epoch { return newEpoch(&lineage{name: hash.Name("main")}, 0, nil) }

func newEpoch(thread *lineage, started int, joined []uint64) *Epoch {
	key := hash.Derive(hash.Derive(thread.name, uint64(started)), hash.Words(joined).Lo)
	return &Epoch{key, thread, started, joined}
}

// Thread is the name of the epoch's thread.
func (e *Epoch) Thread() uint64 { return e.thread.name }

// Seat numbers the main thread and the first fifteen that it starts. It is negative for the others.
func (e *Epoch) Seat() int { return e.thread.seat }

// Start returns the epochs of the thread and of its new child after a start.
func (e *Epoch) Start() (parent, child *Epoch) {
	born := &lineage{hash.Derive(e.thread.name, uint64(e.started)), e.thread, e.started, -1}
	if e.thread.parent == nil && e.started+1 < seats {
		born.seat = e.started + 1
	}
	return newEpoch(e.thread, e.started+1, e.joined), newEpoch(born, 0, e.joined)
}

// Join returns the thread's epoch once it has seen the end of the thread whose last epoch is given.
func (e *Epoch) Join(last *Epoch) *Epoch {
	joined := slices.Concat(e.joined, last.joined, []uint64{last.thread.name})
	slices.Sort(joined)
	return newEpoch(e.thread, e.started, slices.Compact(joined))
}

// Compare orders threads by their lineage: parents first, and siblings as they were started.
func (e *Epoch) Compare(other *Epoch) int {
	return slices.Compare(e.thread.path(), other.thread.path())
}

func (l *lineage) path() []int {
	if l.parent == nil {
		return nil
	}
	return append(l.parent.path(), l.ordinal)
}

func (e *Epoch) precedes(later *Epoch) bool {
	for t := later.thread; t.parent != nil; t = t.parent {
		if t.parent.name == e.thread.name && t.ordinal >= e.started {
			return true
		}
	}
	return later.HasJoined(e.thread.name)
}

// FollowsJoin reports whether the end of any thread is known to come before the epoch.
func (e *Epoch) FollowsJoin() bool { return len(e.joined) > 0 }

// HasJoined reports whether the end of a thread is known to come before the epoch.
func (e *Epoch) HasJoined(thread uint64) bool {
	_, joined := slices.BinarySearch(e.joined, thread)
	return joined
}

func (e *Epoch) concurrent(other *Epoch) bool {
	return e.thread.name != other.thread.name && !e.precedes(other) && !other.precedes(e)
}
