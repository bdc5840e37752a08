package search

import (
	"errors"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/region"
)

// slot holds a fingerprint, neither half of which is zero. Its last 16 bits give way to the seats
// of the threads that slept on every visit.
type slot struct{ hi, lo atomic.Uint64 }

const (
	slotBytes = 16
	seatBits  = 1<<16 - 1
	// StoredBits is how much of a fingerprint is kept.
	StoredBits = 112
	// Small tables grow fourfold, since that costs little memory and saves most of the copying.
	smallTable = 1 << 20
	// copyRun is the number of slots after which a table being copied gives its pages back.
	copyRun = 1 << 18
)

// visitedSet is an open-addressed table of fingerprints that workers fill without locks. Slots
// are in order of their leading bits, so growing is one sweep, and the old table is freed as it goes.
//
// A worker holds the read lock while it inserts, and lets go of it in makeRoom.
type visitedSet struct {
	slots []slot
	shift uint
	// slack is the most that workers may insert before they next make room.
	slack uint64
	// files, if set, takes the runs. gone counts the insertions that the table no longer holds.
	files Files
	runs  []*run
	gone  uint64
	sync.RWMutex
}

func newVisitedSet(workers int) (*visitedSet, error) {
	s := &visitedSet{slack: uint64(workers) * 2 * pollEvery}
	return s, s.allocate(s.least())
}

func (s *visitedSet) least() int { return 1 << max(14, bits.Len64(8*s.slack)) }

func (s *visitedSet) allocate(size int) error {
	slots, err := region.Reserve[slot](size)
	if err == nil {
		region.PreferHugePages(slots)
		s.slots, s.shift = slots, uint(65-bits.Len(uint(size)))
	}
	return err
}

func (s *visitedSet) release() {
	region.Release(s.slots)
	for _, r := range s.runs {
		r.close()
		s.files.Drop(r.Name)
	}
}

func keyOf(sum hash.Sum) entry { return entry{max(sum.Hi, 1), max(sum.Lo&^seatBits, seatBits+1)} }

// insert notes a visit. It reports whether it is the first, and if not, who slept on all the others.
func (s *visitedSet) insert(sum hash.Sum, asleep uint16) (fresh bool, slept uint16) {
	key := keyOf(sum)
	hi, lo := key[0], key[1]
	for i := hi >> s.shift; ; i = (i + 1) & uint64(len(s.slots)-1) {
		entry := &s.slots[i]
		held := entry.hi.Load()
		if held == 0 {
			if entry.hi.CompareAndSwap(0, hi) {
				entry.lo.Store(lo | uint64(asleep))
				return true, 0
			}
			held = entry.hi.Load()
		}
		if held != hi {
			continue
		}
		for entry.lo.Load() == 0 {
			runtime.Gosched()
		}
		if held = entry.lo.Load(); held&^seatBits == lo {
			if uint16(held)&^asleep != 0 {
				held = entry.lo.And(lo | uint64(asleep))
			}
			return false, uint16(held)
		}
	}
}

var errFull = errors.New("the visited set is full")

// makeRoom grows or spills the table if that is due after so many insertions. Inserting must end if it fails.
func (s *visitedSet) makeRoom(count uint64, mayGrow func(bytes uint64) bool) error {
	isDue := func() bool { return count+s.slack >= s.gone+uint64(len(s.slots))/5*4 }
	due := isDue()
	s.RUnlock()
	defer s.RLock()
	if !due {
		return nil
	}
	s.Lock()
	defer s.Unlock()
	if !isDue() {
		return nil
	}
	old, size := s.slots, len(s.slots)
	grown := 2 * size
	if size < smallTable && mayGrow(uint64(4*size)*slotBytes) {
		grown *= 2
	}
	switch {
	case mayGrow(uint64(grown-size+min(size, copyRun))*slotBytes) && s.allocate(grown) == nil:
		s.copyFrom(old)
	case s.files != nil:
		if err := s.spill(count-s.gone, mayGrow); err != nil {
			return err
		}
		s.gone = count
	case count+s.slack >= uint64(size)/16*15:
		return errFull
	}
	return nil
}

func (s *visitedSet) copyFrom(old []slot) {
	// No other worker is inserting, so the slots can be treated as plain words.
	target := region.View[[2]uint64](s.slots)
	for start := 0; start < len(old); start += copyRun {
		run := old[start:min(start+copyRun, len(old))]
		for _, entry := range region.View[[2]uint64](run) {
			if entry[0] == 0 {
				continue
			}
			i := entry[0] >> s.shift
			for target[i][0] != 0 {
				i = (i + 1) & uint64(len(target)-1)
			}
			target[i] = entry
		}
		region.Discard(run)
	}
	region.Release(old)
}
