// Package reduce learns which steps of a program another thread could observe.
//
// Every access to shared memory is recorded as a location, an epoch, a direction and the locks
// held. Two records conflict when they could be adjacent in some execution and their order could
// matter. Threads are switched only before an access whose record has a conflict. What is visible
// stays fixed during a pass, and a pass proves something only if it finds no new conflict: then
// every invisible access commutes with all that the other threads can do.
package reduce

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Lock names a held lock. Two locks of one execution never share a name.
type Lock uint64

// Exclusive is a lock that no other thread can hold at the same time.
func Exclusive(name uint64) Lock { return Lock(name &^ 1) }

// Shared is a lock held for reading.
func Shared(name uint64) Lock { return Lock(name | 1) }

// Access is one kind of access to one location.
type Access struct {
	Location uint64
	Epoch    *Epoch
	Write    bool
	Locks    []Lock
	// Own is set for an access to the thread's own Thread object, which a twin would not make.
	Own bool
}

func (a *Access) key() uint64 {
	var held uint64
	for _, lock := range a.Locks {
		held += hash.Derive(uint64(lock), 0)
	}
	if a.Write {
		held++
	}
	return hash.Derive(hash.Derive(a.Location, a.Epoch.Key), held)
}

func (a *Access) conflicts(b *Access) bool {
	for _, mine := range a.Locks {
		for _, theirs := range b.Locks {
			if mine|1 == theirs|1 && mine&theirs&1 == 0 {
				return false
			}
		}
	}
	return a.Epoch.concurrent(b.Epoch)
}

type record struct {
	Access
	pass        int
	visible     bool // in this pass
	conflicting bool
	mirrored    bool // for its thread's twins of this pass
}

type location struct{ reads, writes []*record }

// Table holds the records of a search. All its workers share it, each behind a cache of its own.
type Table struct {
	mutex     sync.Mutex
	records   map[uint64]*record
	locations map[uint64]*location
	pass      int
	stale     atomic.Bool
	symmetry  *symmetry
	fixed     map[uint64]bool // for a replay
	lessons   []lesson
}

// NewTable returns a table that knows nothing.
func NewTable() *Table {
	return &Table{records: map[uint64]*record{}, locations: map[uint64]*location{}, symmetry: newSymmetry()}
}

// Fixed returns a table that learns nothing, and finds visible what another's Visible listed.
func Fixed(visible []uint64) *Table {
	t := &Table{fixed: map[uint64]bool{}}
	for _, key := range visible {
		t.fixed[key] = true
	}
	return t
}

// Record notes an access and reports whether threads must be switched before it.
func (t *Table) Record(a Access) (visible bool) {
	if t.fixed != nil {
		return t.fixed[a.key()]
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	known := len(t.records)
	r := t.add(a)
	if len(t.records) > known {
		t.lessons = append(t.lessons, lesson{kind: recorded, access: &r.Access})
	}
	t.mirror(r)
	return r.visible
}

func (t *Table) add(a Access) *record {
	key := a.key()
	if known := t.records[key]; known != nil {
		return known
	}
	fresh := &record{Access: Access{a.Location, a.Epoch, a.Write, slices.Clone(a.Locks), a.Own}, pass: t.pass}
	t.records[key] = fresh
	at := t.locations[a.Location]
	if at == nil {
		at = &location{}
		t.locations[a.Location] = at
	}
	t.compare(fresh, at.writes)
	if a.Write {
		t.compare(fresh, at.reads)
		at.writes = append(at.writes, fresh)
	} else {
		at.reads = append(at.reads, fresh)
	}
	if fresh.conflicting && !fresh.visible {
		t.stale.Store(true)
	}
	return fresh
}

// compare finds a new record's conflicts. Only those with records of earlier passes make it
// visible at once, so that visibility does not depend on the order of the search.
func (t *Table) compare(fresh *record, others []*record) {
	for _, other := range others {
		if fresh.conflicts(&other.Access) {
			fresh.conflicting, other.conflicting = true, true
			fresh.visible = fresh.visible || other.pass < t.pass
			if !other.visible {
				t.stale.Store(true)
			}
		}
	}
}

// Stale reports whether this pass has let a conflicting access go by without a switch.
func (t *Table) Stale() bool { return t.stale.Load() }

// NextPass makes every known conflict visible. No machine may be running.
func (t *Table) NextPass() {
	t.lessons = append(t.lessons, lesson{kind: passed})
	t.regroup()
	t.pass++
	if t.stale.Swap(false) {
		for _, r := range t.records {
			r.visible = r.conflicting
		}
	}
}

// Visible lists the records at which this pass switches threads.
func (t *Table) Visible() []uint64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var keys []uint64
	for key, r := range t.records {
		if r.visible {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
