// Package diagnose says why an execution failed. It looks in a trace for known patterns of bug, and
// picks out the steps that the failure depends on. A pattern is one function and one entry in a list.
package diagnose

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type pattern func(*facts) []trace.Finding

// Of each group of patterns, the first that fits is told.
var (
	deadlockPatterns = [][]pattern{{upgradedLock, lockCycles}, {missedSignals, wrongWaiter}, {abandonedLocks, waitsUnderLock}, {starvedPool, idlePool}}
	throwPatterns    = [][]pattern{{changedWhileIterating, unsafePublication, unguardedObject, waitWithoutLoop, lostUpdate, checkThenAct, halfDone, interruptedCall}, {nullOrigin}}
	racePatterns     = [][]pattern{{dataRace}}
	// lastResorts are true of many a deadlock, and so are told only of one that has no other cause.
	lastResorts = []pattern{neverNotified, neverUnparked, nobodyLeft}
)

// Explain makes sense of a violation's trace.
func Explain(v *verdict.Violation) *trace.Explanation {
	f := gather(v)
	if v.Endless {
		return f.forEver()
	} else if v.Exception == "" && v.Kind != verdict.Deadlock && v.Kind != verdict.DataRace {
		return f.withoutCauses()
	}
	groups := throwPatterns
	switch v.Kind {
	case verdict.Deadlock:
		groups = deadlockPatterns
	case verdict.DataRace:
		groups = racePatterns
	}
	var findings []trace.Finding
	for _, group := range groups {
		findings = append(findings, firstFit(f, group)...)
	}
	switch {
	case findings == nil && v.Kind == verdict.Deadlock:
		findings = firstFit(f, lastResorts)
	case findings == nil:
		findings = lastInfluence(f)
	case slices.Contains(curedByOneLock, findings[0].Pattern):
		if deeper := f.differentLocks(findings[0]); deeper != nil {
			findings[0].Advice = ""
			findings = append(findings, deeper...)
		}
	}
	findings = append(findings, f.entrances(findings)...)
	var named []int32
	for _, finding := range findings {
		named = append(named, finding.Events...)
	}
	key := slices.Concat(f.endsWorthTelling(named), named)
	story := f.story(key)
	return &trace.Explanation{Findings: findings, Steps: f.steps(story, key), AllSteps: f.steps(f.observable(story), key)}
}

func firstFit(f *facts, group []pattern) []trace.Finding {
	for _, find := range group {
		if found := find(f); len(found) > 0 {
			return found
		}
	}
	return nil
}

// withoutCauses explains a violation of a listener's property. What that depends on is not known, so
// the steps are all that threads could observe, and then where each thread stands.
func (f *facts) withoutCauses() *trace.Explanation {
	var key []int32
	for _, e := range closing(f.Trace) {
		if e.Place != nil || e.Kind == trace.Fail {
			key = append(key, e.ID)
		}
	}
	steps := f.steps(f.observable(f.story(key)), key)
	return &trace.Explanation{Steps: steps, AllSteps: steps}
}

func ids(events ...*trace.Event) []int32 {
	var list []int32
	for _, e := range events {
		if e != nil {
			list = append(list, e.ID)
		}
	}
	return list
}
