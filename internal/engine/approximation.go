package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Approximation makes each execution of a search stand for many real ones, and perhaps for some that are not
// real. Its proofs carry over. Its failures are reported only once a real execution has failed too.
type Approximation interface {
	// Fitting and Attach ready the search's one machine, before it boots and after.
	Fitting
	Attach(*vm.Machine) error
	// Witness is shown a machine that has failed. It gives inputs under which a real execution should do
	// the same, or else says why none will.
	Witness(*vm.Machine) (inputs []verdict.Input, doubt *verdict.Gap)
	// Real takes its place in a machine that runs on given inputs.
	Real(inputs []verdict.Input) Fitting
	// Refine learns from the doubts so far, and reports whether another search could do better.
	Refine() bool
	// Conclude adds to the last search's result.
	Conclude(*verdict.Result)
	// Close releases what the searches needed.
	Close()
}

// A real execution is sought for this long, beyond the time that the approximation took; or if it is in doubt, for a glance.
const confirmationTime, glanceTime = 10 * time.Second, time.Second

func (o *Options) approximates() bool { return o.Approximation != nil || o.Slicer != nil }

// real gives the options of executions that leave nothing out.
func (o Options) real(inputs []verdict.Input) Options {
	if o.Approximation != nil {
		o.Fittings = append(slices.Clip(o.Fittings), o.Approximation.Real(inputs))
	}
	o.Approximation, o.Slicer = nil, nil
	return o
}

// lead is a failure of an approximation.
type lead struct {
	moves  []move
	passed []string
	inputs []verdict.Input
	doubt  *verdict.Gap
}

func checkApproximately(ctx context.Context, p Program, o Options) (*verdict.Result, error) {
	if o.Began = cmp.Or(o.Began, time.Now()); o.Approximation != nil {
		defer o.Approximation.Close()
	}
	for round := 0; ; round++ {
		result, leads, err := findLeads(ctx, p, o)
		if err != nil {
			return nil, err
		}
		for _, l := range leads {
			if l.doubt != nil && round > 0 {
				result.Gaps = append(result.Gaps, *l.doubt)
			} else if err := confirm(ctx, p, o, l, result); err != nil {
				return nil, err
			}
		}
		if o.Approximation != nil && leads != nil && result.Verdict == verdict.Incomplete && ctx.Err() == nil &&
			(o.TimeLimit == 0 || time.Since(o.Began) < o.TimeLimit) && o.Approximation.Refine() {
			continue
		}
		if result.Stats.Elapsed = time.Since(o.Began); o.Approximation != nil {
			o.Approximation.Conclude(result)
		}
		return result, nil
	}
}

// findLeads gives a result that has no violations.
func findLeads(ctx context.Context, p Program, o Options) (*verdict.Result, []lead, error) {
	c := newCheck(p, o)
	defer c.closeWorkers()
	complete, failures := c.search(ctx), c.failures
	var leads []lead
	for _, f := range failures {
		if c.err == nil {
			leads = append(leads, c.leadOf(f))
		}
	}
	c.failures = nil
	result, err := c.conclude(complete && failures == nil)
	return result, leads, err
}

// leadOf takes the way to a failure again.
func (c *check) leadOf(f failure) (l lead) {
	again, done, err := c.rerun(f.schedule.Learned)
	if err != nil {
		c.fail(err)
		return l
	}
	defer done()
	w := again.workers[0]
	if w == nil {
		c.fail(again.err)
		return l
	}
	if l.passed = f.schedule.Learned.Passed; w.Heap.Frozen() && len(f.schedule.Choices) > 0 {
		l.moves = w.movesOf(f.schedule.Choices)
	}
	if a := c.options.Approximation; a != nil {
		c.fail(w.Guarded(func() { l.inputs, l.doubt = a.Witness(w.Machine) }))
	}
	return l
}

// confirm looks for a real failure along a lead, and then near it. It adds to the result what it finds, or else a gap.
func confirm(ctx context.Context, p Program, o Options, l lead, result *verdict.Result) error {
	spent := time.Since(o.Began)
	limit := confirmationTime + spent
	if l.doubt != nil {
		limit = glanceTime
	}
	if o.TimeLimit != 0 {
		limit = min(limit, max(o.TimeLimit-spent, glanceTime/2))
	}
	o = o.real(l.inputs)
	o.Search, o.Began, o.TimeLimit, o.Samples, o.Progress = "auto", time.Now(), limit, 0, nil
	c := newCheck(p, o)
	defer c.closeWorkers()
	c.all, c.retraces, c.imitated, c.passed = false, true, l.moves, l.passed
	actual, err := c.conclude(c.search(ctx))
	switch {
	case err != nil:
		return err
	case actual.Verdict == verdict.Violated:
		v := actual.Violations[0]
		v.Schedule.Inputs = l.inputs
		if !slices.ContainsFunc(result.Violations, func(known verdict.Violation) bool { return failsAlike(&known, &v) }) {
			result.Violations = append(result.Violations, v)
		}
		result.Verdict, result.Assumptions, result.Growth = verdict.Violated, nil, verdict.Growth{}
	case actual.Verdict == verdict.Verified && l.inputs == nil && !o.All: // the program is small enough as it is
		*result = *actual
	case l.doubt != nil:
		result.Gaps = append(result.Gaps, *l.doubt)
	default:
		result.Gaps = append(result.Gaps, verdict.Gap{Kind: verdict.Unconfirmed, Detail: "no real execution was found to fail in the same way"})
	}
	return nil
}

func failsAlike(a, b *verdict.Violation) bool {
	return a.Kind == b.Kind && a.Exception == b.Exception && a.Field == b.Field && slices.Equal(a.Stack, b.Stack) &&
		slices.EqualFunc(a.Threads, b.Threads, func(a, b verdict.ThreadState) bool { return slices.Equal(a.Stack, b.Stack) })
}
