package engine

import (
	"context"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/junit"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Suite checks JUnit tests. Its machines boot once, list the tests and freeze; each test is then a
// search of its own from that root.
type Suite struct {
	program Program
	options Options
	session *junitapi.Session
	// last is the latest search, from which the next takes its workers and what they have hoisted.
	last *check
	// listing is what listing the tests observed, and every search must therefore honour.
	listing vm.Observation
}

// TestRun is the result of a test, and what it takes to replay its failure.
type TestRun struct {
	verdict.TestResult
	Semantics Semantics
	// Selection is nil unless an execution shows the failure.
	Selection *junitapi.Selection
	// cutShort says what the searches that the test asked for left out, on purpose.
	cutShort []verdict.Gap
}

// NewSuite returns the suite of the classes that a program's arguments name. It must be closed.
func NewSuite(p Program, o Options) *Suite {
	s := &Suite{options: o, session: &junitapi.Session{Classes: p.Args}}
	s.program = withDriver(p, s.session)
	s.last = newCheck(s.program, o)
	return s
}

func withDriver(p Program, session *junitapi.Session) Program {
	p.Main, p.Args, p.extend = junitapi.Main, nil, session.Attach
	return p
}

// Close releases the suite's machines.
func (s *Suite) Close() { s.last.closeWorkers() }

// Discover lists the tests. If that cannot be done, it returns a result that says why.
func (s *Suite) Discover(ctx context.Context) ([]junitapi.Test, *verdict.Result, error) {
	options := s.options
	options.Search, options.TimeLimit, options.Extensions = "dfs", 0, nil // the limit is for each test
	c := s.next(options)
	stopWatching := c.watch(ctx)
	for again := true; again && c.goesOn(); again = c.learn() {
		if w, outcome := c.ready(0); w != nil && outcome == search.Halt {
			w.Halted(nil)
		}
	}
	stopWatching()
	if s.listing = c.honoured; s.session.Listed && c.goesOn() {
		return s.session.Tests, nil, s.applyConfiguration()
	}
	if c.goesOn() && len(c.gaps) == 0 {
		c.Leave(verdict.Gap{Kind: verdict.Unsupported, Detail: "an enum, named in a test's annotation, whose initialiser starts a thread, waits, chooses or exits"})
	}
	result, err := c.conclude(false)
	return nil, result, err
}

// applyConfiguration keeps the JUnit 5 tests from running under a setting that we do not honour.
func (s *Suite) applyConfiguration() error {
	key, err := junit.UnhonouredSetting(s.program.Path, s.program.Properties)
	for i := range s.session.Tests {
		if test := &s.session.Tests[i]; key != "" && test.Jupiter && test.Lacking == "" {
			test.Lacking = "the setting " + key
		}
	}
	return err
}

// Check checks one of the tests that Discover listed, with each of its sets of arguments in turn.
func (s *Suite) Check(ctx context.Context, index int, each func(*TestRun) error) error {
	test := s.session.Tests[index]
	for invocation, count := 0, 1; invocation < count; invocation++ {
		run := &TestRun{TestResult: verdict.TestResult{Class: test.Class, Name: test.Name}}
		switch {
		case test.Disabled:
			run.Verdict, run.Reason = verdict.Skipped, test.Reason
		case test.Lacking != "":
			run.Result = incomplete(verdict.Unsupported, test.Lacking)
		default:
			tally, err := s.run(ctx, junitapi.Selection{Test: index, Invocation: invocation}, run)
			if err != nil {
				return err
			}
			if count = max(count, tally.Invocations); tally.Invocations > 0 || count > 1 {
				run.Name, run.Arguments = run.Name+"["+strconv.Itoa(invocation+1)+"]", tally.Arguments
			}
		}
		if err := each(run); err != nil || ctx.Err() != nil && run.Verdict == verdict.Incomplete {
			return err
		}
	}
	return nil
}

func incomplete(kind verdict.GapKind, detail string) verdict.Result {
	return verdict.Result{Verdict: verdict.Incomplete, Gaps: []verdict.Gap{{Kind: kind, Detail: detail}}}
}

// run searches a test, and again after each search that it asks for as a TestJPF test.
func (s *Suite) run(ctx context.Context, selection junitapi.Selection, run *TestRun) (junitapi.Tally, error) {
	began := time.Now()
	defer func() { run.Stats.Elapsed = time.Since(began) }()
	for {
		if _, err := s.search(ctx, selection, s.options, run); err != nil {
			return junitapi.Tally{}, err
		}
		tally := s.session.Tally
		if run.Verdict != verdict.Verified || tally.Expectation == nil {
			// Threads that the test leaves running may go on for ever without it.
			run.NeverEnds = run.NeverEnds && !tally.Passed && !tally.GaveUp
			applyAssumptions(run, tally)
			run.admitShortfalls()
			return tally, nil
		}
		counters, met, err := s.searchExpecting(ctx, selection, tally.Expectation, run)
		if !met {
			return tally, err
		}
		selection.Answers = append(selection.Answers, counters)
	}
}

func applyAssumptions(run *TestRun, tally junitapi.Tally) {
	switch {
	case run.Verdict != verdict.Verified || !tally.GaveUp:
	case tally.Passed:
		run.Assumptions = append(run.Assumptions, "Executions in which a test's assumption failed ended there.")
	default:
		run.Verdict, run.Reason = verdict.Skipped, tally.Reason
	}
}

// search makes one search the result of a run, and returns the counters that it leaves.
func (s *Suite) search(ctx context.Context, selection junitapi.Selection, options Options, run *TestRun) (counters junitapi.Counters, err error) {
	s.session.Selection, s.session.Tally = selection, junitapi.Tally{}
	if ctx.Err() != nil {
		run.Result = incomplete(verdict.Interrupted, "")
		return nil, nil
	}
	if selection.Files != nil { // its classes may be other than those that the machines have loaded
		s.last.closeWorkers()
		defer s.Close()
	}
	c := s.next(options)
	if !selection.Searched {
		c.settles = settleTest
	}
	stopWatching := c.watch(ctx)
	complete := len(options.Extensions) == 0 && c.takesOneStep()
	if complete = len(options.Extensions) == 0 && !c.learn() && complete; !complete && c.goesOn() && options.Search == "guided" {
		c.searchWindow(ctx)
	}
	for !complete && c.goesOn() {
		complete = c.runPass()
		complete = !c.learn() && complete
	}
	stopWatching()
	counters = c.countersOr(selection.Counters)
	result, err := c.conclude(complete)
	if err != nil {
		return counters, err
	}
	hideFramework(result)
	result.Stats.States = max(result.Stats.States, 1) // the root, which takesOneStep does not count
	accumulate(result, &run.Result)
	run.Result, run.Semantics, run.Selection = *result, options.Semantics, nil
	if result.Verdict == verdict.Violated {
		run.Selection = &selection
	}
	return counters, nil
}

// next begins a search that knows nothing of the last but can use its machines.
func (s *Suite) next(options Options) *check {
	last, c := s.last, newCheck(s.program, options)
	// Observing the environment costs only hoisting, so it is kept rather than boot for each test.
	c.honoured = s.listing | last.honoured&vm.Environment
	c.observed, c.hoist = c.honoured, last.hoist
	if last.exhaustedMemory() {
		last.closeWorkers()
		debug.FreeOSMemory()
	} else if (c.honoured^last.honoured)&bootObservations != 0 || len(options.Extensions)+len(last.options.Extensions) > 0 ||
		!slices.Equal(options.testSettings, last.options.testSettings) {
		last.closeWorkers()
	}
	for i, w := range last.workers {
		if w != nil && w.Heap.Frozen() {
			c.workers[i], last.workers[i] = c.adopt(w), nil
		}
	}
	last.closeWorkers()
	s.last = c
	return c
}

func (c *check) adopt(w *worker) *worker {
	w.check, w.ended, w.counted = c, false, w.Executed()
	w.Findings, w.Cancel = &c.findings, &c.passOver
	w.Rules.IsViolation, w.Rules.All, w.Rules.Unchecked = c.isViolation, c.options.All, c.options.Unchecked
	w.Rules.AnyTimeout = c.options.AnyTimeout
	c.options.furnish(host.Of(w.Machine))
	w.ForgetFindings()
	if w.Heap.Frozen() {
		w.NewPass() // a worker that this search never recruits must not speak for the last
	}
	return w
}

func (c *check) exhaustedMemory() bool {
	for _, gap := range c.gaps {
		if gap.Kind == verdict.MemoryLimit {
			return true
		}
	}
	return c.limit != nil && c.limit.Kind == verdict.MemoryLimit
}

// takesOneStep is a pass for the many tests that never branch, which need no samples and no table
// of states. The root has one choice, so it is complete if that ends the execution.
func (c *check) takesOneStep() (complete bool) {
	c.passes.Add(1)
	w, outcome := c.ready(0)
	var path []int
	if outcome == search.Alive {
		w.Restart()
		path, outcome = []int{0}, w.Advance(0)
	}
	return outcome == search.Over || w != nil && outcome == search.Halt && !w.Halted(path)
}

// ReplayTest runs the saved failure of a test again. The program's arguments name the suite's classes.
func ReplayTest(ctx context.Context, p Program, o Options, selection junitapi.Selection, schedule verdict.Schedule) (*verdict.Result, error) {
	result, err := Replay(ctx, withDriver(p, &junitapi.Session{Classes: p.Args, Selection: selection}), o, schedule)
	if err == nil {
		hideFramework(result)
	}
	return result, err
}
