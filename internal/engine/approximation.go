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
	// Forgets reports whether some of its executions may not be real.
	Forgets() bool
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
		result, doubted, err := followLeads(ctx, p, o, round == 0)
		if err != nil {
			return nil, err
		}
		if doubted && result.Verdict == verdict.Incomplete && ctx.Err() == nil && (o.TimeLimit == 0 || time.Since(o.Began) < o.TimeLimit) && o.Approximation.Refine() {
			continue
		}
		if result.Stats.Elapsed = time.Since(o.Began); o.Approximation != nil {
			o.Approximation.Conclude(result)
		}
		return result, nil
	}
}

const mayStall = "a thread waits while others loop, and the predicates do not show that the loop ever lets it go on"

// followLeads is one search. Where a failure is in doubt, it glances at the real program only if it is the first.
func followLeads(ctx context.Context, p Program, o Options, first bool) (_ *verdict.Result, doubted bool, _ error) {
	c := newCheck(p, o)
	defer c.closeWorkers()
	complete, failures := c.search(ctx), c.failures
	var proof *verdict.Result
	for i := 0; i < len(failures) && c.err == nil; i++ {
		l := c.leadOf(failures[i])
		if doubted = doubted || l.doubt != nil; l.doubt != nil && !first {
			c.Leave(*l.doubt)
		} else if c.err == nil {
			proof = c.confirm(ctx, l)
		}
	}
	if pass := c.pass.Load(); complete && failures == nil && c.err == nil && pass != nil && pass.MayStall() {
		proof = c.confirm(ctx, lead{doubt: &verdict.Gap{Kind: verdict.Unconfirmed, Detail: mayStall}})
	}
	c.failures = nil
	result, err := c.conclude(complete && failures == nil)
	if err == nil && proof != nil {
		result.Verdict, result.Gaps, result.Assumptions, result.NeverEnds = proof.Verdict, nil, proof.Assumptions, proof.NeverEnds
		result.Races, result.Outcomes, result.Stats = proof.Races, proof.Outcomes, proof.Stats
	}
	return result, doubted, err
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

// confirm looks for a real failure along a lead, and then near it. It notes what it finds, or else a gap.
// If the real program turns out to be small enough to prove as it is, it gives that proof.
func (c *check) confirm(ctx context.Context, l lead) (proof *verdict.Result) {
	o, spent := c.options.real(l.inputs), time.Since(c.began)
	limit := confirmationTime + spent
	if l.doubt != nil {
		limit = glanceTime
	}
	if o.TimeLimit != 0 {
		limit = min(limit, max(o.TimeLimit-spent, glanceTime/2))
	}
	o.Search, o.Began, o.TimeLimit, o.Samples, o.Progress = "auto", time.Now(), limit, 0, nil
	again := newCheck(c.program, o)
	defer again.closeWorkers()
	again.all, again.retraces, again.imitated, again.passed = false, true, l.moves, l.passed
	switch actual, err := again.conclude(again.search(ctx)); {
	case err != nil:
		c.fail(err)
	case actual.Verdict == verdict.Violated:
		v := actual.Violations[0]
		if v.Schedule.Inputs = l.inputs; !slices.ContainsFunc(c.confirmed, func(known verdict.Violation) bool { return failsAlike(&known, &v) }) {
			c.confirmed = append(c.confirmed, v)
		}
	case actual.Verdict == verdict.Verified && l.inputs == nil && c.confirmed == nil:
		return actual
	case l.doubt != nil:
		c.Leave(*l.doubt)
	default:
		c.Leave(verdict.Gap{Kind: verdict.Unconfirmed, Detail: "no real execution was found to fail in the same way"})
	}
	return nil
}

func failsAlike(a, b *verdict.Violation) bool {
	return a.Kind == b.Kind && a.Exception == b.Exception && a.Field == b.Field && slices.Equal(a.Stack, b.Stack) &&
		slices.EqualFunc(a.Threads, b.Threads, func(a, b verdict.ThreadState) bool { return slices.Equal(a.Stack, b.Stack) })
}
