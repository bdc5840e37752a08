package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	watchEvery    = 20 * time.Millisecond
	progressEvery = 10
)

// watch enforces the limits and reports progress until the function that it returns is called.
func (c *check) watch(ctx context.Context) (stop func()) {
	done, finished := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		ticker := time.NewTicker(watchEvery)
		defer ticker.Stop()
		for ticks := 1; ; ticks++ {
			select {
			case <-done:
				return
			case <-ctx.Done():
				c.stop(verdict.Interrupted, "the search was interrupted")
				return
			case <-ticker.C:
			}
			switch limit, elapsed := c.options.TimeLimit, time.Since(c.began); {
			case c.onlySamples() && (c.options.Samples == 0 || limit != 0) && elapsed >= cmp.Or(limit, samplingTime):
				c.stop(verdict.Sampled, fmt.Sprintf("%d sampled executions, which cannot cover them all", c.sampler.Samples.Load()))
				return
			case limit != 0 && elapsed >= limit:
				c.stop(verdict.TimeLimit, limit.String())
				return
			case c.staysTooLarge():
				c.outOfMemory()
				return
			}
			if c.options.Progress != nil && ticks%progressEvery == 0 {
				c.options.Progress(c.stats())
			}
		}
	}()
	return func() {
		close(done)
		<-finished
	}
}

func (c *check) stop(kind verdict.GapKind, detail string) {
	if !c.stopped.Swap(true) {
		c.update(func() { c.limit = &verdict.Gap{Kind: kind, Detail: detail} })
	}
	if pass := c.pausable.Load(); pass != nil {
		pass.Pause()
		time.AfterFunc(stopGrace, func() { c.passOver.Store(true) })
	} else {
		c.passOver.Store(true)
	}
}

// Fits reports whether the process may take so many more bytes. It keeps a margin, since memory is looked at only now and then.
func Fits(bytes, limit uint64) bool { return limit == 0 || residentBytes()+bytes < limit-limit/16 }

func (c *check) mayGrow(bytes uint64) bool { return Fits(bytes, c.options.MemoryLimit) }

// staysTooLarge gives a search that can spill the chance to drop its garbage first.
func (c *check) staysTooLarge() bool {
	if c.options.Keeper != nil && !c.mayGrow(0) {
		debug.FreeOSMemory()
	}
	return !c.mayGrow(0)
}

func (c *check) memoryLimit() string { return fmt.Sprintf("%d MiB", c.options.MemoryLimit>>20) }

func (c *check) outOfMemory() { c.stop(verdict.MemoryLimit, c.memoryLimit()) }

func (c *check) stats() verdict.Stats {
	stats := verdict.Stats{Instructions: c.instructions.Load(), Passes: int(c.passes.Load()), Elapsed: time.Since(c.began)}
	if pass := c.pass.Load(); pass != nil {
		stats.States, stats.Transitions, stats.Depth = pass.Figures()
	} else {
		stats.Transitions = max(c.sampler.Transitions.Load(), 1)
		stats.States = c.sampler.Transitions.Load()
	}
	return stats
}
