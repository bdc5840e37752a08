package search

import (
	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Remote is a visited set that other processes share. A worker calls Claim only between Enter and Leave.
type Remote interface {
	// Claim notes a visit. It reports whether it is the first, and if not, who slept on all the others.
	// If it cannot tell, it must stop the pass.
	Claim(sum hash.Sum, asleep uint16) (fresh bool, slept uint16)
	Enter()
	Leave()
}

// Shard is one process's part of such a set. It is for one goroutine at a time.
type Shard struct {
	set     *visitedSet
	mayGrow func(bytes uint64) bool
	// used counts the slots, and Held the states that they still stand for.
	used, Held uint64
	// claims lists, for each job that may yet be lost, the states that it has taken on.
	claims map[uint64]*[]hash.Sum
	// latest is the list of one of those, which saves looking it up.
	latestJob uint64
	latest    *[]hash.Sum
}

// NewShard returns one that must be closed.
func NewShard(mayGrow func(bytes uint64) bool) (*Shard, error) {
	set, err := newVisitedSet(1)
	return &Shard{set: set, mayGrow: mayGrow, claims: map[uint64]*[]hash.Sum{}}, err
}

// Close frees its memory.
func (s *Shard) Close() { s.set.release() }

// Claim is Remote's, on behalf of a job. It fails if there is no more room.
func (s *Shard) Claim(job uint64, sum hash.Sum, asleep uint16) (fresh bool, slept uint16, ok bool) {
	if s.used%pollEvery == 0 {
		s.set.RLock()
		defer s.set.RUnlock()
		if s.set.makeRoom(s.used, s.mayGrow) != nil {
			return false, 0, false
		}
	}
	if fresh, slept = s.set.insert(sum, asleep); fresh {
		s.used, s.Held = s.used+1, s.Held+1
	}
	if fresh || slept&^asleep != 0 {
		if s.latest == nil || s.latestJob != job {
			if s.claims[job] == nil {
				s.claims[job] = new([]hash.Sum)
			}
			s.latestJob, s.latest = job, s.claims[job]
		}
		*s.latest = append(*s.latest, sum)
	}
	return fresh, slept, true
}

// Settle asks what has become of each job. The states of one that was lost count as never visited.
func (s *Shard) Settle(fate func(job uint64) (over, lost bool)) {
	s.latest = nil
	for job, claims := range s.claims {
		over, lost := fate(job)
		for i := 0; lost && i < len(*claims); i++ {
			if s.set.forget((*claims)[i]) {
				s.Held--
			}
		}
		if over || lost {
			delete(s.claims, job)
		}
	}
}

// forget leaves a slot that is taken, and matches no state.
func (s *visitedSet) forget(sum hash.Sum) bool {
	key := keyOf(sum)
	for i := key[0] >> s.shift; s.slots[i].hi.Load() != 0; i = (i + 1) & uint64(len(s.slots)-1) {
		if held := &s.slots[i]; held.hi.Load() == key[0] && held.lo.Load()&^seatBits == key[1] {
			held.lo.Store(1)
			return true
		}
	}
	return false
}
