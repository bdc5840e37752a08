package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/report"
)

func (a *app) runCommand() *cobra.Command {
	var f programFlags
	command := &cobra.Command{
		Use:   "run [flags] TARGET [-- ARGS]",
		Short: "Run a program once, as java -ea does",
		Long:  "Run a program once. The standard streams and the exit status are the program's.\n\n" + targetHelp,
		Args:  oneTarget,
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			return a.run(command.Context(), &f, args)
		}),
	}
	f.add(command.Flags())
	return command
}

func (a *app) run(ctx context.Context, f *programFlags, args []string) (int, error) {
	// Ctrl-C is not caught: there is no report to finish, and it must end a program that is reading.
	p, err := a.load(ctx, f, args)
	if err != nil {
		return 0, err
	}
	defer p.close()
	status, gap, err := engine.Run(ctx, p.Program, a.Streams)
	if err != nil || gap == nil {
		return status, err
	}
	_ = report.Gap(a.Err, *gap) // the status says as much
	return statusIncomplete, nil
}
