package engine

import (
	"context"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

var errStale = &verdict.InputError{Text: "the saved schedule no longer fits: the program, its input or its JDK has changed; run sojourner check again"}

// Replay runs a saved counterexample again.
func Replay(ctx context.Context, p Program, s Semantics, schedule verdict.Schedule) (*verdict.Result, error) {
	c := newCheck(p, Options{Semantics: s})
	defer c.closeWorkers()
	c.table, c.hoist = reduce.Fixed(schedule.Learned.Conflicts), schedule.Learned.Hoisted
	c.dead = schedule.Learned.Dead
	for _, name := range schedule.Learned.Observed {
		bit := slices.Index(vm.ObservationNames[:], name)
		if bit < 0 {
			return nil, errStale
		}
		c.honoured |= 1 << bit
	}
	if slices.ContainsFunc(c.hoist, func(name string) bool { _, _, found := p.JDK.Class(name); return !found }) {
		return nil, errStale
	}
	stopWatching := c.watch(ctx)
	w, outcome := c.ready(0)
	fails := outcome == search.Alive && w.follow(schedule.Choices) || outcome == search.Halt && w != nil && w.Status() == vm.Failed && len(schedule.Choices) == 0
	stopWatching()
	switch {
	case c.err != nil || c.limit != nil:
		return c.conclude(false)
	case !fails:
		return nil, errStale
	}
	result := &verdict.Result{Verdict: verdict.Violated, Violations: make([]verdict.Violation, 1), Stats: c.stats()}
	result.Stats.States, result.Stats.Transitions = uint64(len(schedule.Choices))+1, uint64(len(schedule.Choices))
	err := w.Guarded(func() { result.Violations[0] = w.Violation() })
	result.Violations[0].Schedule = schedule
	return result, err
}
