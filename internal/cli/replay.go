package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/counterexample"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/jpf"
	"github.com/sojourner-mc/sojourner/internal/statechart"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type replayFlags struct {
	jdk       string
	report    reportFlags
	listeners listenerFlags
}

func (a *app) replayCommand() *cobra.Command {
	var f replayFlags
	command := &cobra.Command{
		Use:   "replay [flags] FILE",
		Short: "Run a saved counterexample again",
		Long: "Run the counterexample that check --save wrote to FILE.\n\n" +
			"Exit status: 1 when it fails again, 2 when the program has changed.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one file that check --save wrote")
			}
			return nil
		},
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			return a.replay(command.Context(), &f, args[0])
		}),
	}
	addJDKFlag(command.Flags(), &f.jdk, "the one that it was found on")
	f.report.add(command.Flags())
	f.listeners.add(command.Flags())
	return command
}

func (a *app) replay(ctx context.Context, f *replayFlags, file string) (int, error) {
	if err := f.report.checkFiles(append([]string{file}, f.listeners.files...)...); err != nil {
		return 0, err
	}
	saved, err := counterexample.Load(file)
	if err != nil {
		return 0, err
	}
	jdk, err := saved.OpenJDK(f.jdk)
	if err != nil {
		return 0, err
	}
	extensions, added, err := a.listenersOf(saved, f.listeners.files)
	if err != nil {
		return 0, err
	}
	ctx, stop := a.interruptible(ctx)
	defer stop()
	result, err := replaySaved(ctx, saved, jdk, extensions, &f.report)
	if added != "" && errors.Is(err, engine.ErrStale) {
		err = inputErrorf("the saved schedule does not fit with the listener %s, which the search did not have.\nReplay without it, or check the program again with it.", added)
	}
	if err != nil {
		return a.presentInterruption(ctx, err, f.report)
	}
	return a.present(ctx, filepath.Base(saved.Target), result, f.report)
}

func replaySaved(ctx context.Context, saved *counterexample.Counterexample, jdk *classpath.JDK, extensions []ext.Extension, f *reportFlags) (*verdict.Result, error) {
	p, err := openProgram(ctx, jdk, request{
		target: saved.Target, classPath: joinEntries(saved.ClassPath), args: saved.Args, properties: saved.Properties, models: saved.Models,
	})
	if err != nil {
		return nil, err
	}
	defer p.close()
	if err := saved.CheckClasses(p.Path); err != nil {
		return nil, err
	}
	if p.Models.Digest() != saved.ModelDigest {
		return nil, counterexample.Stale("its stand-ins are different")
	}
	if err := checkMainClass(p.Program); err != nil {
		return nil, err
	}
	options := engine.Options{Semantics: saved.Semantics, Extensions: extensions, WholeTrace: f.trace.given(), Keys: jpf.Keys{}}
	result, err := replayIn(ctx, p.Program, options, saved)
	switch {
	case err != nil || result.Verdict == verdict.Incomplete:
		return result, err
	case len(result.Violations) == 0:
		return nil, counterexample.Stale("its schedule no longer fails")
	case result.Violations[0].Kind != saved.Kind:
		return nil, counterexample.Stale("its schedule now fails in another way")
	}
	p.explain(p.Main, result, f.sourcePath)
	return result, nil
}

// replayIn runs a counterexample in the folder that it was found in.
func replayIn(ctx context.Context, p engine.Program, options engine.Options, saved *counterexample.Counterexample) (*verdict.Result, error) {
	if here, err := os.Getwd(); err == nil {
		defer func() { _ = os.Chdir(here) }() // the reports go where the user is
	}
	_ = os.Chdir(saved.Folder) // if it is gone, only a program that reads files from it will diverge
	if err := jpf.Reinstall(&options, saved.Semantics.Settings); err != nil {
		return nil, err
	}
	options, err := feature.Equip(options)
	if err != nil {
		return nil, err
	}
	if saved.Test != nil {
		return engine.ReplayTest(ctx, p, options, *saved.Test, saved.Schedule)
	}
	return engine.Replay(ctx, statechart.Driven(p, options.Asked), options, saved.Schedule)
}
