package engine

import (
	"context"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// longestScan is the most steps that a scanned execution takes.
const longestScan = 1 << 18

// Execution is one that was recorded for its own sake.
type Execution struct {
	Trace *trace.Trace
	// Violation is how it failed, if it did, and Gaps what cut it short.
	Violation *verdict.Violation
	Gaps      []verdict.Gap
	lineages  map[*trace.Thread]uint64
}

// CutShort reports whether a limit or something that we lack stopped the execution.
func (e *Execution) CutShort() bool {
	return slices.ContainsFunc(e.Gaps, func(gap verdict.Gap) bool { return gap.Kind != verdict.Bounded })
}

// Scan records one execution, in which each thread runs for as long as it can. If a limit stops it,
// there are only gaps.
func Scan(ctx context.Context, p Program, o Options) (*Execution, error) {
	o = o.real(nil)
	o.Workers, o.WholeTrace = 1, true
	c := newCheck(p, o)
	defer c.closeWorkers()
	defer c.watch(ctx)()
	return c.scan()
}

func (c *check) scan() (*Execution, error) {
	var schedule verdict.Schedule
	var status vm.Status
	// A thread that spins is only let go once the table has learned that another one writes its flag.
	// An execution that the program prunes is no execution, so other choices are tried.
	const learningRuns, prunedRuns = 3, 100
	for runs, again := 0, true; again && c.goesOn(); runs++ {
		c.passOver.Store(c.stopped.Load())
		sampler := search.NewSampler(c.options.Seed+uint64(runs), &search.InTurn{})
		sampler.Limit = longestScan
		w, outcome := c.fresh()
		if outcome == search.Alive {
			sampler.Sample(w, &c.passOver)
		} else if w != nil && outcome == search.Halt {
			w.Halted(nil)
		}
		if w != nil {
			schedule, status = c.scheduleOf(sampler.Path()), w.Status()
		}
		again = c.learn() && (runs < learningRuns || status == vm.Enlightened) || status == vm.Pruned && runs < prunedRuns
	}
	if c.err != nil || c.stopped.Load() {
		return &Execution{Gaps: c.allGaps()}, c.err
	}
	again, done, err := c.rerun(schedule.Learned)
	if err != nil {
		return nil, err
	}
	defer done()
	execution, err := again.record(schedule, false)
	if execution.Gaps = c.gaps; status == vm.Running {
		execution.Gaps = append(execution.Gaps, verdict.Gap{Kind: verdict.Bounded, Detail: "the execution did not end, so only its start was scanned"})
	}
	return execution, err
}

func (c *check) allGaps() (gaps []verdict.Gap) {
	c.update(func() {
		if gaps = c.gaps; c.limit != nil {
			gaps = append(gaps, *c.limit)
		}
	})
	return gaps
}
