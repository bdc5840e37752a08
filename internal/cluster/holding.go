package cluster

import (
	"sync"
	"time"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/search"
)

// holding is a worker's part of the visited set, and the plan that it stands under.
type holding struct {
	mayGrow func(bytes uint64) bool
	mutex   sync.Mutex
	plan    plan
	heard   time.Time
	// shard is nil between passes, and if there was no room for it.
	shard *search.Shard
	// changed is closed when another plan comes.
	changed chan struct{}
}

// follow ignores a plan that is older than the one that it has.
func (h *holding) follow(p plan) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if p.Search == h.plan.Search && p.View < h.plan.View {
		return
	}
	if p.Pass != h.plan.Pass && h.shard != nil {
		h.shard.Close()
		h.shard = nil
	}
	if h.shard == nil && p.Pass != "" {
		if shard, err := search.NewShard(h.mayGrow); err == nil {
			h.shard = shard
		}
	}
	if h.shard != nil {
		h.shard.Settle(p.fate)
	}
	close(h.changed)
	h.plan, h.heard, h.changed = p, time.Now(), make(chan struct{})
}

func (h *holding) look() (_ plan, changed <-chan struct{}) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.plan, h.changed
}

// await gives the plan of a view the time to arrive, since a job or a claim may overtake it.
func (h *holding) await(view uint64) plan {
	p, changed := h.look()
	for began := time.Now(); p.View < view && time.Since(began) < leaseTime/2; p, changed = h.look() {
		select {
		case <-changed:
		case <-time.After(heartbeat):
		}
	}
	return p
}

func (h *holding) isForsaken() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.plan.Pass != "" && time.Since(h.heard) > patience
}

func (h *holding) held() uint64 {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.shard == nil {
		return 0
	}
	return h.shard.Held
}

func (h *holding) claim(view, job uint64, sum hash.Sum, asleep uint16) (fresh bool, slept uint16, status byte) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if view != h.plan.View || h.plan.Pass == "" {
		return false, 0, otherView
	} else if h.shard == nil {
		return false, 0, full
	}
	fresh, slept, ok := h.shard.Claim(job, sum, asleep)
	if !ok {
		return false, 0, full
	}
	return fresh, slept, answered
}
