package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

const maxLocks = 100

// lock is a monitor, a lock, a semaphore or a latch.
type lock struct {
	Name  phrase              `json:"name"`
	State timeline[lockState] `json:"state"`

	holders []string
}

type lockState struct {
	// Holders lists the indices of threads, with a space between them.
	Holders string `json:"holders,omitempty"`
	Shared  bool   `json:"shared,omitempty"`
	Count   phrase `json:"count,omitempty"`
}

func usesLock(e *trace.Event) bool {
	return e.Object != nil && (e.Kind == trace.Lock || e.Kind == trace.Unlock || e.Kind == trace.Acquire || e.Kind == trace.Release)
}

// followLocks follows those that the steps use or wait for.
func (b *builder) followLocks(steps []*step) {
	b.Locks = []*lock{}
	indices := map[*trace.Object]int{}
	for _, s := range byImportance(steps) {
		for _, e := range s.events {
			if awaited := e.Kind == trace.Stuck && e.Object != nil; !awaited && (!usesLock(e) || b.isLibraryDetail(e)) {
				continue
			}
			if _, known := indices[e.Object]; !known && len(b.Locks) < maxLocks {
				indices[e.Object] = len(b.Locks)
				b.Locks = append(b.Locks, &lock{Name: phrase(e.Object.Name)})
			}
			if index, known := indices[e.Object]; known {
				s.Locked = addOnce(s.Locked, index)
			}
		}
	}
	for moment, e := range b.events {
		if !usesLock(e) {
			continue
		}
		if index, known := indices[e.Object]; known {
			l := b.Locks[index]
			l.State.set(moment, l.apply(e, strconv.Itoa(b.thread(e.Thread))))
		}
	}
}

func (l *lock) apply(e *trace.Event, thread string) lockState {
	switch e.Kind {
	case trace.Lock:
		l.holders = append(l.holders, thread)
	case trace.Unlock:
		if i := slices.Index(l.holders, thread); i >= 0 {
			l.holders = slices.Delete(l.holders, i, i+1)
		}
	default:
		return lockState{Count: phrase(e.Value)}
	}
	// Whoever outlasts an Unlock is a reader.
	return lockState{Holders: strings.Join(l.holders, " "), Shared: len(l.holders) > 0 && (e.Value == "shared" || e.Kind == trace.Unlock)}
}
