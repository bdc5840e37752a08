package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/jdk/verifyapi"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// unmetExpectation is the kind of violation of a test whose search should have failed.
const unmetExpectation verdict.Kind = "expectation"

// refusals are the exceptions with which Java PathFinder turns down its input.
var refusals = []string{"gov.nasa.jpf.JPFException", "gov.nasa.jpf.JPFConfigException"}

// AnnotatedSettings lists the settings in the @JPFConfig of a class, by its binary name, as a command line has them.
func AnnotatedSettings(path *classpath.Path, class string) (settings []string) {
	data, _, _ := path.Class(strings.ReplaceAll(class, ".", "/")) // the search reports a class that cannot be read
	file, err := classfile.Parse(data)
	if err != nil {
		return nil
	}
	for _, setting := range verifyapi.SettingsOf(file) {
		if key, value, assigns := strings.Cut(setting, "="); assigns && strings.HasSuffix(key, "+") {
			setting = key + "=," + strings.TrimLeft(value, ", ") // here += joins lists
		}
		settings = append(settings, "+"+setting)
	}
	return settings
}

// searchExpecting runs the search that a TestJPF test asks for. Unless it ends as expected, it
// decides the run's result.
func (s *Suite) searchExpecting(ctx context.Context, test junitapi.Selection, e *junitapi.Expectation, run *TestRun) (counters junitapi.Counters, met bool, err error) {
	options, lacking := s.optionsFor(s.session.Tests[test.Test].Class, e)
	if lacking != "" {
		run.Result = incomplete(verdict.Unsupported, lacking)
		return nil, false, nil
	}
	selection := junitapi.Selection{Test: test.Test, Searched: true, Start: e.Start}
	counters, err = s.search(ctx, selection, options, run)
	if refusal, refused := errors.AsType[*verdict.InputError](err); refused {
		s.Close()
		if e.Property != "" || e.Exception == "" {
			run.Result = incomplete(verdict.Unsupported, firstLine(refusal))
		}
		return counters, run.Verdict != verdict.Incomplete, nil
	} else if err != nil {
		return nil, false, err
	}
	meets := func(v verdict.Violation) bool {
		return options.Keys.Property(v.Kind) == options.Keys.Class(e.Property) &&
			(e.Exception == "" || v.Exception == e.Exception) && strings.HasSuffix(v.Exception+" : "+v.Message, e.Details)
	}
	switch {
	case e.Property == "" && e.Exception == "":
		return counters, run.Verdict == verdict.Verified || run.noteCutShort(), nil
	case run.Verdict == verdict.Incomplete:
		return nil, false, nil
	case slices.ContainsFunc(run.Violations, meets):
		return counters, true, nil
	case run.Verdict == verdict.Violated && e.Property != "" && !options.All:
		// Which of several failures comes first depends on the order of the search, and a verdict must not.
		all := &TestRun{}
		options.All = true
		if counters, err = s.search(ctx, selection, options, all); err != nil || slices.ContainsFunc(all.Violations, meets) {
			return counters, err == nil, err
		}
	}
	run.failExpectation(e)
	return nil, false, nil
}

// optionsFor gives the options of a test's search, or else names what it asks for and we lack.
func (s *Suite) optionsFor(class string, e *junitapi.Expectation) (options Options, lacking string) {
	options = s.options
	if options.Keys == nil {
		return options, "TestJPF"
	}
	if e.Property == "" && e.Exception != "" && !slices.Contains(refusals, options.Keys.Class(e.Exception)) {
		return options, "expecting the tool to throw " + e.Exception
	}
	annotated := AnnotatedSettings(s.program.Path, class)
	options.testSettings = slices.Concat(e.Settings, annotated)
	if err := options.Keys.Configure(&options, options.testSettings); err != nil {
		return options, "the TestJPF setting " + firstLine(err)
	}
	if options.Natives.Entry = ""; annotated != nil {
		options.Natives.Configured = []string{class}
	}
	return options, ""
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return strings.TrimSuffix(line, ".")
}

func (run *TestRun) failExpectation(e *junitapi.Expectation) {
	expected := "the test expects "
	switch property := e.Property[strings.LastIndexByte(e.Property, '.')+1:]; {
	case property == "":
		expected += "its search to be refused"
	case e.Exception != "":
		expected += "an uncaught " + e.Exception
	case property == "NotDeadlockedProperty":
		expected += "a deadlock"
	default:
		expected += "a violation of " + property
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
}

// noteCutShort reports whether the latest search left out only what it was told to. The test then
// goes on, since it may yet fail.
func (run *TestRun) noteCutShort() bool {
	unasked := func(gap verdict.Gap) bool {
		return gap.Kind != verdict.Bounded && gap.Kind != verdict.Sampled && gap.Kind != verdict.Steered
	}
	if run.Verdict != verdict.Incomplete || slices.ContainsFunc(run.Gaps, unasked) {
		return false
	}
	run.cutShort = append(run.cutShort, run.Gaps...)
	return true
}

// admitShortfalls keeps a test from passing on a search that was cut short, and from failing for
// want of the parts of Java PathFinder that are no API.
func (run *TestRun) admitShortfalls() {
	if run.Verdict != verdict.Violated && run.cutShort != nil {
		run.Verdict, run.Gaps = verdict.Incomplete, append(run.Gaps, run.cutShort...)
	}
	for _, v := range run.Violations {
		absent := v.Exception == "java.lang.NoSuchMethodError" || v.Exception == "java.lang.NoClassDefFoundError"
		if absent && strings.Contains(strings.ReplaceAll(v.Message, "/", "."), "gov.nasa.jpf.") && !strings.Contains(v.Message, "initialize") {
			run.Result, run.Selection = incomplete(verdict.Unsupported, "a part of Java PathFinder's host: "+v.Message), nil
		}
	}
}

// countersOr gives Verify's counters as the search left them, or those that it began with if it never used any.
func (c *check) countersOr(initial junitapi.Counters) junitapi.Counters {
	if w := c.workers[0]; w != nil && c.honoured&vm.Paths != 0 {
		return maps.Clone(w.PathCounters())
	}
	return initial
}
