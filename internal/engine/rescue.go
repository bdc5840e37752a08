package engine

import "github.com/sojourner-mc/sojourner/internal/search"

// A depth-first search of a program whose states have no end never comes back for a shallow violation.

const (
	lostDepth    = 1 << 13
	rescueRounds = 32
)

// The stages of Options.Rescue.
const (
	diving = iota
	lost
	rescued
)

// noteDepth ends the first pass that gets too deep.
func (c *check) noteDepth() {
	if pass := c.pass.Load(); c.options.Rescue && pass != nil && c.rescue.Load() == diving {
		if _, _, depth := pass.Figures(); depth > lostDepth && c.rescue.CompareAndSwap(diving, lost) {
			c.passOver.Store(true)
		}
	}
}

// hunt samples for a while, in a pass of its own. If that learns something, the next pass goes on with it.
func (c *check) hunt(w *worker, system search.System) {
	c.pass.Store(nil) // the figures are now the sampler's
	for range rescueRounds {
		if !c.sample(w, system) {
			return
		}
	}
	c.rescue.Store(rescued)
}
