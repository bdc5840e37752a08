package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/scan"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

func (a *app) scanCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "scan [flags] TARGET [-- ARGS]",
		Short: "Warn of possible races and lock-order cycles, from one execution",
		Long: "Run a program once, and warn of fields that no one lock protects and of locks that are\ntaken in opposite orders. " +
			"A warning may be false, and silence proves nothing.\n\n" +
			targetHelp + "\n\nExit status: 1 on a warning, else 0; 2 bad input; 3 if the execution could not be run.",
		Example: "  sojourner scan Bank.java\n  sojourner check --search guided Bank.java",
		Args:    oneTarget,
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			return a.scan(command.Context(), &f, args)
		}),
	}
	// These mean what they do for check.
	all := &cobra.Command{}
	f.add(all.Flags())
	for _, name := range []string{"classpath", "jdk", "define", "model", "stdin", "sourcepath", "annotations", "seed", "time-limit", "memory-limit"} {
		command.Flags().AddFlag(all.Flags().Lookup(name))
	}
	return command
}

func (a *app) scan(ctx context.Context, f *checkFlags, args []string) (int, error) {
	if err := f.prepare(args[0]); err != nil {
		return 0, err
	}
	ctx, stop := a.interruptible(ctx)
	defer stop()
	p, err := a.load(ctx, &f.program, args)
	if err != nil {
		return a.presentInterruption(ctx, err, f.report)
	}
	defer p.close()
	options, err := feature.Equip(f.options)
	if err != nil {
		return 0, err
	}
	execution, err := engine.Scan(ctx, p.Program, options)
	if err != nil {
		return 0, err
	}
	status := statusSuccess
	if execution.CutShort() {
		status = statusIncomplete
	}
	if execution.Trace != nil {
		source.Attach(execution.Trace, p.sourceRoots(f.report.sourcePath))
		warnings := scan.Scan(execution.Trace)
		if err = scan.Write(a.Out, execution.Trace, warnings); !warnings.Empty() {
			status = statusViolation
		}
	}
	return status, reportError(errors.Join(err, report.Execution(a.Out, execution.Violation, execution.Gaps)))
}

// suspects are the threads that a guided search starts from.
func suspects(t *trace.Trace) []*trace.Thread { return scan.Window(t, scan.Scan(t)) }
