package engine

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// ignores reports whether a race on a field is set aside.
func (s *Semantics) ignores(field string) bool {
	return slices.ContainsFunc(s.IgnoreRaces, func(pattern string) bool { return text.Matches(pattern, field) })
}

func (c *check) conclude(complete bool) (*verdict.Result, error) {
	if c.err != nil {
		return nil, c.err
	}
	for _, w := range c.workers {
		if w != nil {
			w.Obsolete()
			w.OnLoad = nil // shrinking may take a way that the search did not
		}
	}
	first := c.workers[0]
	if first != nil && first.listeners != nil {
		c.gaps = append(c.gaps, first.listeners.Gaps...)
	}
	result := &verdict.Result{Verdict: verdict.Incomplete, Gaps: c.gaps, Stats: c.stats()}
	switch {
	case c.failures != nil || c.confirmed != nil:
		if result.Verdict, result.Violations = verdict.Violated, c.confirmed; c.all && !complete && c.limit != nil {
			result.Gaps = append(result.Gaps, *c.limit)
		}
		for _, f := range c.failures {
			violation, err := c.describe(f, shrinkEffort/uint64(min(len(c.failures), 8)))
			if err != nil {
				return nil, err
			}
			result.Violations = append(result.Violations, violation)
		}
	case !complete && c.limit != nil:
		result.Gaps, result.Growth = append(result.Gaps, *c.limit), c.growth.summary()
	case complete && (c.withheld || slices.ContainsFunc(c.workers, func(w *worker) bool { return w != nil && w.Withheld })):
		detail := fmt.Sprintf("every execution with at most %d preemptions was covered, and none with more", *c.options.Preemptions)
		result.Gaps = append(result.Gaps, verdict.Gap{Kind: verdict.Bounded, Detail: detail})
	case complete && len(c.gaps) == 0:
		result.Verdict, result.NeverEnds = verdict.Verified, !c.ended
	}
	if result.Verdict != verdict.Violated {
		if c.ended {
			result.Stats.States++
		}
		result.Assumptions = c.listAssumptions(result.Stats.States)
	}
	if models := c.program.Models; models != nil {
		result.Sections = append(result.Sections, verdict.Section{Title: "Replaced by stand-ins", Text: cmp.Or(strings.Join(models.Replaced, "\n"), "nothing")})
	}
	result.Sections = append(result.Sections, c.warningSections()...)
	for _, claim := range c.options.Claims {
		claim.Conclude(result)
	}
	for _, fitting := range c.options.Fittings {
		result.Attach(fitting)
	}
	result.Races = c.racesExcept(c.options.ignores)
	if c.options.Outcomes {
		result.Outcomes = slices.Sorted(maps.Keys(c.outcomes))
	}
	if first != nil && first.listeners != nil && !c.retraces {
		return result, explain(first.Guarded(func() { first.listeners.Finish(result) }))
	}
	return result, nil
}

func (c *check) listAssumptions(states uint64) []string {
	assumptions := slices.Sorted(slices.Values(c.assumptions))
	if c.options.needsCycles() && !c.options.Unfair {
		assumptions = append(assumptions, "Scheduling is weakly fair: a thread that stays ready runs in the end. Use --fairness none to do without that.")
	}
	if len(c.races) > 0 {
		fields := strings.Join(slices.Sorted(maps.Keys(c.races)), ", ")
		assumptions = append(assumptions, "The program has data races ("+fields+"), so the result holds under sequential consistency only.")
	}
	if states > 2 && (!c.options.Exact || c.workers[0] == nil || !c.workers[0].NamesAreDistinct()) {
		odds := math.Floor((search.StoredBits+1)*math.Log10(2) - 2*math.Log10(float64(states)))
		assumptions = append(assumptions, fmt.Sprintf("No two states share a fingerprint; the odds that two do are under 1 in 10^%.0f.", odds))
	}
	return assumptions
}
