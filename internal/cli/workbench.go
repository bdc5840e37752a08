package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/workbench"
)

func (a *app) workbenchCommand() *cobra.Command {
	config := workbench.Config{Address: "127.0.0.1:0", Run: a.runForWorkbench}
	command := &cobra.Command{
		Use:   "ui [flags] [FOLDER|TARGET|FILE.jpf]",
		Short: "Open a workbench in the browser",
		Long: "Serve a page that runs searches in a folder, and shows their traces, coverage and\n" +
			"state graphs. Whoever has the address that it prints can do as you can.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("name at most one folder or target")
			}
			return nil
		},
		Run: a.action(func(command *cobra.Command, args []string) (int, error) {
			if len(args) == 1 && os.Chdir(args[0]) != nil {
				config.Target = args[0]
			}
			server, err := workbench.Listen(config)
			if err != nil {
				return 0, err
			}
			ctx, stop := a.interruptible(command.Context())
			defer stop()
			_, _ = fmt.Fprintf(a.Out, "The workbench is at %s\nPress Ctrl-C to stop it.\n", server.URL()) // it can serve unheard
			return statusSuccess, server.Serve(ctx)
		}),
	}
	command.Flags().Var(parsed(&config.Address, parseText), "listen", "listen on the loopback `ADDRESS` (default: 127.0.0.1, on any port)")
	return command
}

// observer watches the searches of an embedded command.
type observer workbench.Command

func (o *observer) equip(options *engine.Options) {
	options.Extensions = slices.Concat(options.Extensions, o.Observers)
	if own := options.Progress; own == nil {
		options.Progress = o.Progress
	} else if o.Progress != nil {
		options.Progress = func(stats verdict.Stats) { own(stats); o.Progress(stats) }
	}
}

// transcript is standard output and error together.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}

func (a *app) runForWorkbench(ctx context.Context, command workbench.Command) workbench.Outcome {
	var printed transcript
	inner := &app{Streams: engine.Streams{In: strings.NewReader(""), Out: &printed, Err: &printed}, extensions: a.extensions, embedded: true, observer: observer(command)}
	status := inner.execute(ctx, command.Args)
	outcome := workbench.Outcome{Status: status, Text: printed.text.String(), Subjects: inner.subjects}
	if inner.result != nil {
		outcome.Coverage = inner.result.Coverage
	}
	return outcome
}
