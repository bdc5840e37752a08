package engine

import (
	"errors"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/record"
	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// These count instructions, and keep an explanation to a fraction of a second.
const (
	shrinkEffort = 24 << 20
	// A longer start than this, before the first thread or choice, is not run again to record it.
	longestPrelude = 64 << 20
)

var (
	reportLimits = record.Limits{Steps: 100_000, Skimmed: 100_000}
	wholeLimits  = record.Limits{Steps: 16_000_000, Skimmed: 2_000_000}
)

// failure is a violation that the search has met, and what it takes to meet it again.
type failure struct {
	key string
	// found is its description without a trace.
	found    verdict.Violation
	schedule verdict.Schedule
}

// newFailure describes the failure that a worker stands at. The worker's execution cannot go on.
func (c *check) newFailure(w *worker, path []int) (f failure, err error) {
	f = failure{key: w.FailureKey(), schedule: c.scheduleOf(path)}
	if c.options.Approximation == nil || w.Races() { // or else its message may be symbolic
		err = w.Guarded(func() { f.found = w.Violation() })
	}
	return f, explain(err)
}

func (c *check) scheduleOf(path []int) verdict.Schedule {
	learned := verdict.Learned{Conflicts: c.table.Visible(), Hoisted: c.hoist, Dead: c.dead, Passed: slices.Clone(c.passed)}
	for bit, name := range vm.ObservationNames {
		if c.honoured&(1<<bit) != 0 {
			learned.Observed = append(learned.Observed, name)
		}
	}
	return verdict.Schedule{Choices: slices.Clone(path), Learned: learned}
}

// under returns a check that learns nothing, and sees the states that a schedule was made in.
func under(p Program, o Options, learned verdict.Learned) (*check, error) {
	o.Workers, o.Progress, o.TimeLimit, o.Notices, o.Keeper, o.Spreader = 1, nil, 0, nil, nil, nil
	c := newCheck(p, o)
	c.retraces, c.fixed = true, true
	c.table, c.hoist, c.dead, c.passed = reduce.Fixed(learned.Conflicts), learned.Hoisted, learned.Dead, learned.Passed
	for _, name := range learned.Observed {
		bit := slices.Index(vm.ObservationNames[:], name)
		if bit < 0 {
			return nil, ErrStale
		}
		c.honoured |= 1 << bit
	}
	return c, nil
}

// rerun is under, for this check's program, with its worker ready. That is this check's own, which is
// warm, if it still has the same root; done gives it back.
func (c *check) rerun(learned verdict.Learned) (again *check, done func(), err error) {
	if again, err = under(c.program, c.options, learned); err != nil {
		return nil, nil, err
	}
	again.settles, done = c.settles, again.closeWorkers
	if w := c.workers[0]; w != nil && w.listeners == nil && w.hoisted == len(again.hoist) && c.honoured == again.honoured && len(c.dead) == len(again.dead) {
		again.workers[0] = again.adopt(w)
		done = func() { c.adopt(w).Table = c.table }
	}
	again.ready(0)
	return again, done, nil
}

// describe shrinks a failure and runs it again with recording on.
func (c *check) describe(f failure, effort uint64) (verdict.Violation, error) {
	again, done, err := c.rerun(f.schedule.Learned)
	if err != nil {
		return f.found, err
	}
	defer done()
	w := again.workers[0]
	if w != nil && len(f.schedule.Choices) > 0 && f.schedule.Loop == 0 && w.Heap.Frozen() && !c.options.AsFound {
		f.schedule.Choices = w.shrink(f, effort)
	}
	execution, err := again.record(f.schedule, true)
	if err == nil {
		return *execution.Violation, nil
	}
	if errors.Is(err, errDiverged) && w.Observes(vm.Paths) { // a program that counts its paths may not fail when it takes only one
		f.found.Schedule, err = f.schedule, nil
		f.found.Schedule.Classes = w.Digests
	}
	return f.found, err
}

// shrink finds a simpler way to a failure. Only the search can tell when the threads of a state can
// do no more than cycle, so the steps from the first choice that rests on that stay as they are.
func (w *worker) shrink(f failure, effort uint64) []int {
	path := f.schedule.Choices
	goal := search.Goal{Work: w.Executed, Effort: effort}
	goal.Reached = func(o search.Outcome) bool {
		return o == search.Halt && w.Status() == vm.Failed && w.FailureKey() == f.key
	}
	if w.Observes(vm.Paths) {
		return path
	}
	// One transition may be too long to repeat, and another schedule may lead into an endless loop.
	w.CancelAt = w.Executed() + effort
	defer func() { w.CancelAt = 0 }()
	end := len(path)
	for i, count := 0, w.Restart(); i < len(path) && count > 0; i++ {
		if path[i] >= count {
			state := w.Fingerprint()
			goal.Reached, end = func(o search.Outcome) bool { return o == search.Alive && w.Fingerprint() == state }, i
			break
		}
		count = w.step(path[i])
	}
	if w.Status() == vm.Cancelled {
		return path
	}
	w.CancelAt = w.Executed() + effort
	return slices.Concat(search.Shrink(w, path[:end], goal), path[end:])
}

// record takes a schedule with recording on, from the start of the program if that is cheap.
// The check must be one that under made, and its worker ready.
func (c *check) record(schedule verdict.Schedule, mustFail bool) (*Execution, error) {
	w, e := c.workers[0], &Execution{}
	if w == nil {
		return e, c.err
	}
	limits := reportLimits
	if c.options.WholeTrace {
		limits = wholeLimits
	}
	before := w.Executed()
	if !w.follow(schedule) && mustFail {
		return e, c.failureOr(errDiverged)
	}
	if limits.Length = w.Executed() - before; w.listeners != nil {
		w.listeners.Again = true
	}
	var recorder *record.Recorder
	restarts := !w.Heap.Frozen() || c.program.extend == nil && (w.prelude <= longestPrelude || c.options.WholeTrace)
	if restarts {
		fresh, _ := under(c.program, c.options, schedule.Learned)
		defer fresh.closeWorkers()
		limits.Length += w.prelude
		fresh.booted = func(m *vm.Machine) { recorder = record.Start(m, limits) }
		if w, _ = fresh.ready(0); w == nil {
			return e, fresh.err
		}
	} else {
		w.NewPass()
		recorder = record.Start(w.Machine, limits)
	}
	fails := w.follow(schedule)
	var v verdict.Violation
	if err := w.Guarded(func() { e.Trace, v = recorder.Finish() }); err != nil {
		return e, explain(err)
	}
	e.Trace.Program, e.Trace.Args, e.lineages = c.program.Main, c.program.Args, recorder.Lineages
	e.Trace.Truncated = e.Trace.Truncated || !restarts && c.program.extend == nil
	if v.Trace, v.Schedule = e.Trace, schedule; v.Schedule.Classes == nil {
		v.Schedule.Classes = w.Digests
	}
	if fails {
		e.Violation = &v
	} else if mustFail {
		return e, w.check.failureOr(errDiverged)
	}
	return e, nil
}

func (c *check) failureOr(err error) error {
	if c.err != nil {
		return c.err
	}
	return err
}
