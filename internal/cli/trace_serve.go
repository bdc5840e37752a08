package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/traceserver"
)

func (t *traceCommands) serveCommand() *cobra.Command {
	config := traceserver.Config{Address: "127.0.0.1:7878", MaxUpload: 512 << 20, MaxResult: 16 << 20, TimeLimit: 10 * time.Second, Log: t.Err}
	command := &cobra.Command{
		Use:   "serve [flags] --store DIR",
		Short: "Collect traces from many searches, over HTTP",
		Long: "Take the traces that --trace URL sends, keep one .db file for each search, and\nanswer queries and analyses on them. " +
			"Any address but loopback needs a token.",
		Example: "  sojourner trace serve --store traces\n  sojourner check --trace http://127.0.0.1:7878 Bank.java",
		Args:    exactly(0, "serve takes only flags"),
		Run: t.run(func(ctx context.Context, _ []string) error {
			if config.Folder == "" {
				return inputErrorf("the server needs a folder for its traces.\nName one with --store DIR.")
			}
			config.Token = t.token()
			ctx, stop := t.interruptible(ctx)
			defer stop()
			server, err := traceserver.Listen(config)
			if err != nil {
				return err
			}
			_, _ = fmt.Fprintf(t.Out, "Serving the traces in %s at %s\n", config.Folder, server.URL()) // it can serve unheard
			return server.Serve(ctx)
		}),
	}
	parseBytes := func(text string) (int64, error) {
		size, err := parseSize(text)
		return int64(size), err
	}
	flags := command.Flags()
	flags.Var(parsed(&config.Address, parseText), "listen", "listen on `ADDRESS` (default: "+config.Address+")")
	flags.Var(parsed(&config.Folder, parseText), "store", "keep the traces in `DIR`, which is made if need be")
	flags.Var(parsed(&config.MaxUpload, parseBytes), "max-upload", "refuse an upload of more than `SIZE` (default: 512M)")
	flags.Var(parsed(&config.MaxResult, parseBytes), "max-result", "refuse to give an answer of more than `SIZE` (default: 16M)")
	flags.Var(parsed(&config.TimeLimit, parseDuration), "time-limit", "stop a query or an analysis after `TIME` (default: 10s)")
	return command
}
