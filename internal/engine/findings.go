package engine

import (
	"maps"
	"slices"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// maxGaps bounds the distinct unsupported features that one report lists.
const maxGaps = 8

// findings gathers what the workers of a search learn.
type findings struct {
	mutex       sync.Mutex
	observed    vm.Observation
	assumptions []string
	races       map[string]verdict.Race
	warnings    map[warning]string
	outcomes    map[string]struct{}
	gaps        []verdict.Gap
	growth      growth
	// unread lists the fields that take many values and seem dead.
	unread []string
	// limit is what stopped the search early.
	limit *verdict.Gap
	ended bool
	err   error
	// failures are the distinct violations met, and passed the fields of those that are races.
	failures []failure
	passed   []string
}

func (f *findings) update(change func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	change()
}

func (f *findings) Observe(what vm.Observation) { f.update(func() { f.observed |= what }) }

func (f *findings) Assume(sentence string) {
	f.update(func() {
		if !slices.Contains(f.assumptions, sentence) {
			f.assumptions = append(f.assumptions, sentence)
		}
	})
}

func (f *findings) Race(race verdict.Race) {
	f.update(func() {
		if _, known := f.races[race.Field]; !known {
			f.races[race.Field] = race
		}
	})
}

func (f *findings) Leave(gap verdict.Gap) {
	f.update(func() {
		known := slices.ContainsFunc(f.gaps, func(other verdict.Gap) bool { return other.Kind == gap.Kind && other.Detail == gap.Detail })
		if !known && (len(f.gaps) < maxGaps || gap.Kind != verdict.Unsupported && gap.Kind != verdict.Concretized) {
			f.gaps = append(f.gaps, gap)
		}
	})
}

func (f *findings) addOutcome(output []byte) {
	f.update(func() {
		f.ended = true
		if _, known := f.outcomes[string(output)]; !known {
			f.outcomes[string(output)] = struct{}{}
		}
	})
}

func (f *findings) fail(err error) {
	f.update(func() {
		if f.err == nil {
			f.err = explain(err)
		}
	})
}

func (f *findings) racesExcept(ignored func(field string) bool) []verdict.Race {
	var races []verdict.Race
	for _, field := range slices.Sorted(maps.Keys(f.races)) {
		if !ignored(field) {
			races = append(races, f.races[field])
		}
	}
	return races
}
