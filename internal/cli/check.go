package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/counterexample"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/jpf"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type checkFlags struct {
	searchFlags
	program     programFlags
	report      reportFlags
	save, stdin string
	listeners   listenerFlags
	sequences   sequenceFlags
	coverage    coverageFlags
	chart       chartFlags
	ui          uiFlags
	slice       sliceFlags
	symbolic    symbolicFlags
	long        longFlags
}

func (a *app) checkCommand() *cobra.Command { return a.checkCommandWith(new(checkFlags)) }

func (a *app) checkCommandWith(f *checkFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "check [flags] TARGET [-- ARGS]",
		Short: "Explore every execution of a program",
		Long: "Explore every execution of a program, looking for deadlocks, failed assertions\nand uncaught exceptions.\n\n" +
			targetHelp + "\n\nExit status: 0 verified, 1 violation, 2 bad input, 3 incomplete, 4 internal fault.",
		Example: "  sojourner check Bank.java\n  sojourner check -cp 'classes:lib/*' --save bug.replay shop.Main -- 3",
		Args:    oneTarget,
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			return a.check(command.Context(), f, args)
		}),
	}
	f.add(command.Flags())
	f.ui.add(command.Flags())
	f.slice.add(command.Flags())
	f.symbolic.add(command.Flags())
	f.long.add(command.Flags())
	return command
}

func (f *checkFlags) add(flags *pflag.FlagSet) {
	f.program.add(flags)
	flags.Var(parsed(&f.stdin, parseText), "stdin", "give the program `FILE` as its standard input (default: empty)")
	f.report.add(flags)
	flags.Var(parsed(&f.save, parseText), "save", "save the counterexample to `FILE`, for replay")
	f.listeners.add(flags)
	f.coverage.add(flags)
	f.sequences.add(flags)
	f.searchFlags.add(flags)
}

// prepare settles what parsing the flags could not.
func (f *checkFlags) prepare(target string) (err error) {
	if !isSource(target) && !isJar(target) && !strings.HasSuffix(target, ".class") {
		target = "" // a class name is not a file
	}
	needed := append([]string{target, f.stdin, f.ui.script}, f.listeners.files...)
	if err := f.report.checkFiles(append(needed, f.save)...); err != nil {
		return err
	}
	if err := checkOutputFile("--save", f.save, needed...); err != nil {
		return err
	}
	others := slices.Concat(needed, f.report.files(), []string{f.save})
	if err := cmp.Or(f.coverage.prepare(&f.options, others), f.sequences.prepare(&f.options, append(others, f.coverage.files()...))); err != nil {
		return err
	}
	if f.stdin != "" {
		if f.options.Stdin, err = os.ReadFile(f.stdin); err != nil {
			return inputErrorf("cannot read %s: %v.\nGive --stdin a file that can be read.", f.stdin, cause(err))
		}
	}
	if err := cmp.Or(f.searchFlags.prepare(), f.ui.prepare(&f.options), f.symbolic.prepare(&f.options)); err != nil {
		return err
	}
	f.options.WholeTrace, f.options.Keys, f.report.All = f.report.trace.given(), jpf.Keys{}, f.options.All
	return nil
}

func (a *app) check(ctx context.Context, f *checkFlags, args []string) (int, error) {
	if err := f.slice.check(len(a.extensions) > 0); err != nil {
		return 0, err
	}
	if err := f.prepare(args[0]); err != nil {
		return 0, err
	}
	if err := a.addListeners(f); err != nil {
		return 0, err
	} else if err := f.checkLong(); err != nil {
		return 0, err
	}
	ctx, stop := a.interruptible(ctx)
	defer stop()
	p, err := a.load(ctx, &f.program, args)
	if err != nil {
		return a.presentInterruption(ctx, err, f.report)
	}
	defer p.close()
	if f.slice.field != "" {
		return 0, a.printDependences(p, f)
	}
	if err := f.coverage.check(p); err != nil {
		return 0, err
	}
	if f.report.layout != nil {
		if err := f.report.layout.begin(p); err != nil {
			return 0, err
		}
	}
	result, err := a.searchLongOr(ctx, p, f)
	if err != nil {
		return a.presentInterruption(ctx, err, f.report)
	}
	p.explain(p.Main, result, f.report.sourcePath)
	var saveErr error
	for i := range result.Violations {
		v := &result.Violations[i]
		if v.SavedAs, err = keep(p.counterexample(f.options.Semantics, &f.listeners, v), f.save); i == 0 {
			f.save, saveErr = "", err
		}
	}
	filesErr := errors.Join(f.sum(p, result, result), f.chart.conclude(result, &f.report), f.symbolic.conclude(&f.options, result, &f.report))
	status, err := a.present(ctx, p.Main, result, f.report)
	return status, errors.Join(saveErr, filesErr, err)
}

// sum adds to a result what is told once of all of a command's searches, and writes the files of that.
func (f *checkFlags) sum(p *program, into *verdict.Result, results ...*verdict.Result) error {
	return errors.Join(f.coverage.conclude(f, p, into, results...), f.sequences.conclude(&f.options, into, results...))
}

func (a *app) search(ctx context.Context, p engine.Program, options *engine.Options) (*verdict.Result, error) {
	if isTerminal(a.Err) && options.Progress == nil {
		line := &progressLine{terminal: a.Err}
		defer line.erase()
		options.Progress = line.show
	}
	a.observer.equip(options)
	// Near the limit, Go's own garbage should be collected rather than end the search.
	if !a.embedded {
		debug.SetMemoryLimit(int64(min(options.MemoryLimit/4*3-1, math.MaxInt64)))
	}
	return feature.Check(ctx, p, options)
}

// presentInterruption reports an error that Ctrl-C caused, by stopping javac for instance,
// as a search that was interrupted. It passes any other error on.
func (a *app) presentInterruption(ctx context.Context, err error, f reportFlags) (int, error) {
	if ctx.Err() == nil {
		return 0, err
	}
	return a.present(ctx, "", &verdict.Result{Verdict: verdict.Incomplete, Gaps: []verdict.Gap{{Kind: verdict.Interrupted}}}, f)
}

func (p *program) counterexample(semantics engine.Semantics, listeners *listenerFlags, violation *verdict.Violation) *counterexample.Counterexample {
	folder, _ := os.Getwd() // without one, replay stays where it is started
	return &counterexample.Counterexample{
		JDK:    counterexample.JDK{Home: p.JDK.Home, Release: p.JDK.Release},
		Folder: folder, Target: p.target, ClassPath: p.classPath, Args: p.Args, Properties: p.Properties,
		Models: p.models, ModelDigest: p.Models.Digest(),
		Semantics: semantics, Kind: violation.Kind, Schedule: violation.Schedule,
		Extensions: listeners.builtIn, Listeners: listeners.scripts,
	}
}
