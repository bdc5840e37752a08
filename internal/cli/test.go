package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type testFlags struct {
	checkFlags
	junitXML string
	given    *pflag.FlagSet
}

func (a *app) testCommand() *cobra.Command {
	var f testFlags
	command := &cobra.Command{
		Use:   "test [flags] [CLASS[#METHOD]...]",
		Short: "Check JUnit and in-source tests, each under every schedule",
		Long: "Explore every execution of each JUnit test and each in-source @Test. With no\n" +
			"class named, the tests are those in the class path's folders, or those of the\nMaven or Gradle project. Limits apply to each test, and --save keeps the first\nfailure.\n\n" +
			"Exit status: 1 if any test fails, else 3 if any is incomplete, else 0; 2 bad input.",
		Example: "  sojourner test -cp 'classes:lib/*' --junit-xml report.xml\n  sojourner test -cp 'classes:lib/*' 'shop.CartTest#addsOnce'",
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			return a.test(command.Context(), &f, args)
		}),
	}
	f.given = command.Flags()
	f.add(f.given)
	command.Flags().Lookup("ltl").Hidden = true
	command.Flags().Var(parsed(&f.junitXML, parseText), "junit-xml", "also write a JUnit XML report to `FILE`")
	return command
}

// suiteRun is the tests of one command, as far as they have been checked.
type suiteRun struct {
	*app
	flags    *testFlags
	program  *program
	suite    *engine.Suite
	began    time.Time
	results  []verdict.TestResult
	progress *progressLine
	saveErr  error
}

func (a *app) test(ctx context.Context, f *testFlags, args []string) (int, error) {
	needed := slices.Concat(f.report.files(), f.listeners.files, f.coverage.files(), []string{f.save, f.stdin, f.sequences.file})
	if err := errors.Join(f.prepare(""), a.addListeners(&f.checkFlags), checkOutputFile("--junit-xml", f.junitXML, needed...)); err != nil {
		return 0, err
	}
	if f.liveness.formulas != nil {
		return 0, inputErrorf("--ltl speaks of a whole program, and cannot be used on tests.\nUse sojourner check, or --livelock.")
	}
	selectors, err := parseSelectors(args)
	if err != nil {
		return 0, err
	}
	ctx, stop := a.interruptible(ctx)
	defer stop()
	r := &suiteRun{app: a, flags: f, began: time.Now()}
	if r.program, err = a.loadTests(ctx, &f.program, selectors); err != nil {
		return 0, err
	}
	defer r.program.close()
	if err := f.coverage.check(r.program); err != nil {
		return 0, err
	}
	if err := r.checkAll(ctx, selectors); err != nil {
		return a.presentInterruption(ctx, err, f.report)
	}
	return statusOf(&verdict.Result{Verdict: verdict.SuiteVerdict(r.results)}), errors.Join(r.saveErr, r.conclude(ctx))
}

func (r *suiteRun) checkAll(ctx context.Context, selectors []selector) error {
	r.progress = &progressLine{terminal: r.Err}
	defer func() { r.progress.erase() }()
	tests, err := r.start(ctx, r.flags.options)
	defer func() { r.suite.Close() }()
	if err != nil || r.results != nil {
		return err
	}
	chosen, err := chooseTests(tests, selectors, r.program)
	var flags []string
	for _, index := range chosen {
		if test := tests[index]; !slices.Equal(flags, test.Flags) {
			options, err := r.flags.amended(test.Flags, r.flags.given)
			if err != nil {
				return inputErrorf("the @ModelCheck of %s#%s: %v\nIt takes the flags of a search, such as --spurious or --preemptions=2.", test.Class, test.Name, err)
			}
			if again, err := r.start(ctx, options); again == nil {
				return err
			}
			flags = test.Flags
		}
		if err := r.suite.Check(ctx, index, r.record); err != nil {
			return err
		}
	}
	return err
}

// start puts a suite with some options in place of the last, and lists its tests. If that cannot be done, it records why.
func (r *suiteRun) start(ctx context.Context, options engine.Options) ([]junitapi.Test, error) {
	if isTerminal(r.Err) {
		options.Progress = func(stats verdict.Stats) { r.progress.show(stats) }
	}
	r.observer.equip(&options)
	options, err := feature.Equip(options)
	if r.suite != nil {
		r.suite.Close()
	}
	if r.suite = engine.NewSuite(r.program.Program, options); err != nil {
		return nil, err
	}
	tests, obstacle, err := r.suite.Discover(ctx)
	if err == nil && obstacle != nil {
		err = r.record(&engine.TestRun{TestResult: verdict.TestResult{Class: "JUnit", Name: "discovery", Result: *obstacle}})
	}
	return tests, err
}

// record reports a test as soon as it has a verdict. No search is running meanwhile.
func (r *suiteRun) record(run *engine.TestRun) error {
	r.progress.erase()
	r.progress = &progressLine{terminal: r.Err}
	r.program.explain(run.Class+"#"+run.Name, &run.Result, r.flags.report.sourcePath)
	for i := range run.Violations {
		if v := &run.Violations[i]; run.Selection != nil && v.Schedule.Classes != nil {
			saved := r.program.counterexample(run.Semantics, &r.flags.listeners, v)
			saved.Test = run.Selection
			var err error
			v.SavedAs, err = keep(saved, r.flags.save)
			r.flags.save, r.saveErr = "", cmp.Or(r.saveErr, err)
		}
	}
	r.results = append(r.results, run.TestResult)
	return reportError(report.Test(r.Out, &run.TestResult, r.inColor(r.flags.report.Options)))
}

func (r *suiteRun) conclude(ctx context.Context) error {
	elapsed := time.Since(r.began)
	var subjects []verdict.Subject
	var results []*verdict.Result
	for i := range r.results {
		test := &r.results[i]
		subjects = append(subjects, verdict.Subject{Name: test.Class + "#" + test.Name, Result: &test.Result})
		results = append(results, &test.Result)
	}
	var summed verdict.Result
	filesErr := r.flags.sum(r.program, &summed, results...)
	r.subjects, r.result = subjects, &summed
	defer r.upload(ctx, r.flags.report.trace, tracesOf(subjects))
	notes, traceErr := r.flags.report.trace.writeFile(tracesOf(subjects))
	return errors.Join(
		traceErr,
		filesErr,
		reportError(report.Sections(r.Out, summed.Sections)),
		r.flags.report.writeExports(subjects),
		reportError(report.Summary(r.Out, r.results, elapsed)),
		reportError(report.Notes(r.Out, notes...)),
		writeReport("--json", r.flags.report.json, func(w io.Writer) error { return report.SuiteJSON(w, r.results, summed, elapsed) }),
		writeReport("--junit-xml", r.flags.junitXML, func(w io.Writer) error { return report.JUnitXML(w, r.results, r.flags.report.Options) }),
	)
}

func reportError(err error) error {
	if err != nil {
		return inputErrorf("cannot write the report: %v.\nCheck where standard output goes.", cause(err))
	}
	return nil
}
