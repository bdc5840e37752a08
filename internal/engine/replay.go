package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// ErrStale reports that a saved schedule leads somewhere else.
var ErrStale = &verdict.InputError{Text: "the saved schedule no longer fits: the program, its input or its JDK has changed; run sojourner check again"}

// Replay runs a saved counterexample again.
func Replay(ctx context.Context, p Program, o Options, schedule verdict.Schedule) (*verdict.Result, error) {
	c, err := under(p, o.real(schedule.Inputs), schedule.Learned)
	if err != nil || slices.ContainsFunc(c.hoist, func(name string) bool { _, _, found := p.JDK.Class(name); return !found }) {
		return nil, ErrStale
	}
	defer c.closeWorkers()
	stopWatching := c.watch(ctx)
	c.retraces = false
	c.ready(0)
	execution, err := c.record(schedule, true)
	stopWatching()
	switch {
	case c.err != nil || c.limit != nil:
		return c.conclude(false)
	case errors.Is(err, errDiverged):
		return nil, ErrStale
	case err != nil:
		return nil, err
	}
	result := &verdict.Result{Verdict: verdict.Violated, Violations: []verdict.Violation{*execution.Violation}, Stats: c.stats()}
	result.Stats.States, result.Stats.Transitions = uint64(len(schedule.Choices))+1, uint64(len(schedule.Choices))
	if w := c.workers[0]; w.listeners != nil {
		err = w.Guarded(func() {
			w.listeners.Again = false
			w.listeners.Violation(execution.Violation)
			w.listeners.Finish(result)
		})
	}
	return result, explain(err)
}
