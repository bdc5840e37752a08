package search

import (
	"slices"
	"time"
)

const (
	// A search that has run for huntAfter begins to hunt, for huntFor at a time.
	huntAfter = 200 * time.Millisecond
	huntFor   = 40 * time.Millisecond
	// With so many threads at once a proof is out of reach, and most of the time goes to hunting.
	hopeless = 16
)

// hunting gives a share of a depth-first search's time to samples.
type hunting struct {
	hunter   *Sampler
	nextHunt time.Time
}

func (p *Pass) newHunting() hunting { return hunting{p.Hunter, time.Now().Add(huntAfter)} }

func (h *hunting) huntIsDue() bool { return h.hunter != nil && time.Now().After(h.nextHunt) }

// hunt samples for a while, and then makes the worker's checkpoints again, each at its depth on the path.
// It reports whether the pass goes on.
func (h *hunting) hunt(w *worker, checkpoints int, depth func(int) int) bool {
	began, path := time.Now(), slices.Clone(w.path)
	w.pass.visited.RUnlock()
	defer w.pass.visited.RLock()
	for time.Since(began) < huntFor {
		if !h.hunter.Sample(w.System, w.pass.Stop) {
			return false
		}
	}
	w.Restart()
	w.path = w.path[:0]
	for i := range checkpoints {
		for len(w.path) < depth(i) {
			if _, ok := w.retrace(path[len(w.path)]); !ok {
				return false
			}
		}
		w.Mark()
	}
	pause := 15 * time.Since(began)
	if h.hunter.widest >= hopeless {
		pause = time.Since(began) / 3
	} else if h.hunter.widest == 1 { // with no schedules to pick among, samples have less to add
		pause *= 4
	}
	h.nextHunt = time.Now().Add(pause)
	return true
}
