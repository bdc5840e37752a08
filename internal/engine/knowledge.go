package engine

import (
	"maps"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/reduce"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// What a search knows, as plain data for a checkpoint or another process. Checkpoints store it by the names of its fields.

// Premises are what a pass runs under.
type Premises struct {
	// Table ends with the lessons that the pass itself has added so far.
	Table               reduce.Journal
	Hoist, Dead, Passed []string
	Honoured            vm.Observation
	Passes              int64
}

// Knowledge is what passes have found out. Learning it twice does no harm.
type Knowledge struct {
	Observed                    vm.Observation
	Assumptions, Unread, Hoists []string
	Outcomes                    []string
	Races                       []verdict.Race
	Warnings                    []SavedWarning
	Gaps                        []verdict.Gap
	Failures                    []SavedFailure
	Ended, Withheld             bool
	// Classes has a digest of each of the program's that was loaded.
	Classes map[string]string
}

// SavedWarning is one of a woven check's.
type SavedWarning struct {
	Topic, Message string
	At             verdict.Frame
}

// SavedFailure is a violation that has yet to be explained.
type SavedFailure struct {
	Key      string
	Found    verdict.Violation
	Schedule verdict.Schedule
}

func (c *check) premises() Premises {
	return Premises{c.table.Journal(0), c.hoist, c.dead, slices.Clone(c.passed), c.honoured, c.passes.Load()}
}

// assume is for a check that has no machines yet.
func (c *check) assume(p Premises) error {
	c.table, c.hoist, c.dead, c.passed, c.honoured, c.observed = reduce.NewTable(), p.Hoist, p.Dead, p.Passed, p.Honoured, p.Honoured
	if c.passes.Store(p.Passes); !c.table.Learn(p.Table) {
		return search.ErrDamaged
	}
	return nil
}

// knowledge must not be asked for while a worker runs.
func (c *check) knowledge() (k Knowledge) {
	c.update(func() {
		k = Knowledge{
			Observed: c.observed, Assumptions: slices.Clone(c.assumptions), Unread: slices.Clone(c.unread), Hoists: slices.Clone(c.hoistable),
			Outcomes: slices.Collect(maps.Keys(c.outcomes)), Races: slices.Collect(maps.Values(c.races)), Gaps: slices.Clone(c.gaps),
			Ended: c.ended, Withheld: c.withheld, Classes: map[string]string{},
		}
		for at, message := range c.warnings {
			k.Warnings = append(k.Warnings, SavedWarning{at.topic, message, at.Frame})
		}
		for _, f := range c.failures {
			k.Failures = append(k.Failures, SavedFailure{f.key, f.found, f.schedule})
		}
	})
	maps.Copy(k.Classes, c.classes)
	for _, w := range c.workers {
		if w != nil {
			maps.Copy(k.Classes, w.Digests)
			k.Hoists, k.Withheld = addNew(k.Hoists, w.Hoistable()...), k.Withheld || w.Withheld
		}
	}
	return k
}

func addNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (c *check) know(k Knowledge) {
	c.Observe(k.Observed)
	for _, race := range k.Races {
		c.Race(race)
	}
	for _, gap := range k.Gaps {
		c.Leave(gap)
	}
	for _, w := range k.Warnings {
		c.Warn(w.Topic, w.At, w.Message)
	}
	for _, outcome := range k.Outcomes {
		c.addOutcome([]byte(outcome))
	}
	c.update(func() {
		c.assumptions, c.unread, c.hoistable = addNew(c.assumptions, k.Assumptions...), addNew(c.unread, k.Unread...), addNew(c.hoistable, k.Hoists...)
		c.ended, c.withheld = c.ended || k.Ended, c.withheld || k.Withheld
		for _, f := range k.Failures {
			if !slices.ContainsFunc(c.failures, func(known failure) bool { return known.key == f.Key }) && (c.all || c.failures == nil) {
				c.failures = append(c.failures, failure{f.Key, f.Found, f.Schedule})
			}
		}
	})
	c.noticeAll(k.Classes)
}

// noticeAll treats classes that were loaded elsewhere as if they had been here.
func (c *check) noticeAll(classes map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		if _, known := c.classes[name]; known {
			continue
		}
		c.classes[name] = classes[name]
		data, _, _ := c.program.Path.Class(name)
		if class, err := classfile.Parse(data); err == nil && c.options.Notices != nil {
			c.notice(class)
		}
	}
}

// Unportable names what keeps a search from being saved or spread over processes, or is "".
func (o *Options) Unportable() string {
	for _, reason := range []struct {
		applies bool
		name    string
	}{
		{o.Claims != nil, "liveness or temporal logic"},
		{o.approximates(), "symbolic execution, abstraction or slicing"},
		{len(o.Extensions) > 0, "listeners or sequence diagrams"},
		{o.Prober != nil, "coverage"},
		{o.Library != nil, "a Swing program"},
		{o.Fittings != nil, "a statechart"},
		{o.Exact, "--storage exact"},
		{o.Search == "bfs", "--search bfs"},
	} {
		if reason.applies {
			return reason.name
		}
	}
	return ""
}

const countsPaths = "a program that uses Verify's counters"

func refuse(flag, what string) error {
	return &verdict.InputError{Text: flag + " cannot be used with " + what + ".\nSearch without it."}
}
