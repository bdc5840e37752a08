package engine

import (
	"context"
	"maps"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// unmetExpectation is the kind of violation of a test whose search should have failed.
const unmetExpectation verdict.Kind = "expectation"

// jpfProperty is what one of Java PathFinder's property classes forbids.
type jpfProperty struct {
	phrase string
	kinds  [2]verdict.Kind
}

const raceDetector = "gov.nasa.jpf.listener.PreciseRaceDetector"

var jpfProperties = map[string]jpfProperty{
	"gov.nasa.jpf.vm.NotDeadlockedProperty":        {"a deadlock", [2]verdict.Kind{verdict.Deadlock}},
	"gov.nasa.jpf.vm.NoUncaughtExceptionsProperty": {"an uncaught exception", [2]verdict.Kind{verdict.Exception, verdict.Assertion}},
	raceDetector: {"a data race", [2]verdict.Kind{verdict.DataRace}},
}

// jpfClass expands the leading dot that stands for Java PathFinder's own package.
func jpfClass(name string) string {
	if strings.HasPrefix(name, ".") {
		return "gov.nasa.jpf" + name
	}
	return name
}

// searchExpecting runs the search that a TestJPF test asks for. Unless it ends as expected, it
// decides the run's result.
func (s *Suite) searchExpecting(ctx context.Context, test junitapi.Selection, e *junitapi.Expectation, run *TestRun) (counters junitapi.Counters, met bool, err error) {
	options := s.options
	for _, setting := range e.Settings {
		if !applySetting(&options, setting) {
			run.Result = incomplete(verdict.Unsupported, "the TestJPF setting "+setting)
			return nil, false, nil
		}
	}
	property, known := jpfProperties[jpfClass(e.Property)]
	if !known && e.Property != "" {
		run.Result = incomplete(verdict.Unsupported, "the property "+e.Property)
		return nil, false, nil
	}
	counters, err = s.search(ctx, junitapi.Selection{Test: test.Test, Searched: true, Counters: e.Counters}, options, run)
	if err != nil || run.Verdict == verdict.Incomplete || e.Property == "" {
		return counters, err == nil && run.Verdict == verdict.Verified, err
	}
	if run.Verdict == verdict.Violated && meets(&run.Violations[0], property, e) {
		return counters, true, nil
	}
	expected := "the test expects " + property.phrase
	if e.Exception != "" {
		expected = "the test expects an uncaught " + e.Exception
	}
	if e.Details != "" {
		expected += " whose message ends with " + strconv.Quote(e.Details)
	}
	if run.Verdict == verdict.Verified {
		expected += ", and no execution fails"
	} else {
		expected += ", and the search found another failure"
	}
	run.Verdict, run.Assumptions = verdict.Violated, nil
	run.Violations = append(run.Violations, verdict.Violation{Kind: unmetExpectation, Message: expected})
	return nil, false, nil
}

func meets(violation *verdict.Violation, property jpfProperty, e *junitapi.Expectation) bool {
	return (violation.Kind == property.kinds[0] || violation.Kind == property.kinds[1]) &&
		(e.Exception == "" || violation.Exception == e.Exception) && strings.HasSuffix(violation.Message, e.Details)
}

// applySetting reports whether we honour a "+key=value" of Java PathFinder's.
func applySetting(options *Options, setting string) bool {
	key, value, assigns := strings.Cut(strings.TrimPrefix(setting, "+"), "=")
	key, value = strings.TrimPrefix(strings.TrimRight(key, "+ "), "test."), strings.Trim(value, ", ")
	switch {
	case key == "listener" && jpfClass(value) == raceDetector:
		options.Races = true
	case key == "cg.enumerate_random":
		options.EnumerateRandom = !assigns || value == "true"
	default: // these change only what Java PathFinder prints, or where it cuts its transitions
		return strings.HasPrefix(key, "log.") || strings.HasPrefix(key, "report.") || key == "vm.max_transition_length"
	}
	return true
}

// countersOr gives Verify's counters as the search left them, or those that it began with if it never used any.
func (c *check) countersOr(initial junitapi.Counters) junitapi.Counters {
	if w := c.workers[0]; w != nil && c.honoured&vm.Paths != 0 {
		return maps.Clone(w.PathCounters())
	}
	return initial
}
