package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/traceserver"
)

// traceCommands are those that work on stored traces.
type traceCommands struct {
	*app
	tokenFlag string
}

func (a *app) traceCommand() *cobra.Command {
	t := &traceCommands{app: a}
	command := a.commandGroup(&cobra.Command{
		Use:   "trace",
		Short: "Query, analyze and collect stored traces",
		Long: "Work on the traces that --trace stored in a file or sent to a server.\nNothing is searched again.\n\n" +
			"Exit status: 0, or 2 on bad input.",
	})
	command.PersistentFlags().Var(parsed(&t.tokenFlag, parseText), "token", "the server's `TOKEN` (default: $"+traceserver.TokenVariable+")")
	command.AddCommand(t.analyzeCommand(), t.queryCommand(), t.listCommand(), t.getCommand(), t.serveCommand())
	return command
}

func didYouMean(name string, candidates []string) string {
	if near := nearest(name, candidates); near != "" {
		return " Did you mean " + near + "?"
	}
	return ""
}

func (t *traceCommands) token() string {
	return cmp.Or(t.tokenFlag, os.Getenv(traceserver.TokenVariable))
}

func (t *traceCommands) client(address string) (*traceserver.Client, error) {
	return traceserver.NewClient(address, t.token())
}

// run adapts a command that gives no verdict.
func (t *traceCommands) run(body func(context.Context, []string) error) func(*cobra.Command, []string) {
	return t.action(func(command *cobra.Command, args []string) (int, error) {
		return statusSuccess, body(command.Context(), args)
	})
}

func exactly(n int, otherwise string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != n {
			return errors.New(otherwise)
		}
		return nil
	}
}

func (t *traceCommands) queryCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "query FILE.db|URL SQL",
		Short: "Run read-only SQL on a store",
		Long: "Run one SQL statement, which can only read, and print its result as a table.\n\n" +
			"Views:  history, calls, accesses, locks, signals, choices, causes\n" +
			"Tables: traces, args, threads, objects, members, places, sources,\n        source_lines, events",
		Example: "  sojourner trace query found.db 'SELECT thread, kind, variable, value, at FROM accesses'",
		Args:    exactly(2, "name a store, and give the SQL as one quoted argument"),
		Run: t.run(func(ctx context.Context, args []string) error {
			table := newTable(t.Out)
			err := t.query(ctx, args[0], args[1], table)
			return cmp.Or(err, table.flush())
		}),
	}
}

func (t *traceCommands) query(ctx context.Context, place, sql string, table store.Table) error {
	if traceserver.IsURL(place) {
		client, err := t.client(place)
		if err != nil {
			return err
		}
		return client.Query(ctx, sql, table)
	}
	file, err := store.Open(ctx, place, place)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Query(sql, table)
}

func (t *traceCommands) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list FILE.db|URL",
		Short:   "List the traces in a store, or the stores on a server",
		Example: "  sojourner trace list http://127.0.0.1:7878",
		Args:    exactly(1, "name a store, or give a server's URL"),
		Run: t.run(func(ctx context.Context, args []string) error {
			table := newTable(t.Out)
			var err error
			if client, bad := t.client(args[0]); bad == nil && !client.NamesStore() {
				err = listStores(ctx, client, table)
			} else {
				err = t.query(ctx, args[0], "SELECT id AS trace, program, coalesce(exception, failure) AS failure, events, message FROM traces", table)
			}
			return cmp.Or(err, table.flush())
		}),
	}
}

func listStores(ctx context.Context, client *traceserver.Client, table store.Table) error {
	entries, err := client.List(ctx)
	if err != nil {
		return err
	}
	err = table.Columns([]string{"url", "size", "traces"})
	for _, entry := range entries {
		contents := cmp.Or(entry.Error, "none")
		if len(entry.Traces) > 0 {
			contents = entry.Traces[0].String()
		}
		if len(entry.Traces) > 1 {
			contents += fmt.Sprintf(", and %d more", len(entry.Traces)-1)
		}
		err = cmp.Or(err, table.Row([]any{client.URL(entry.ID), humanize.IBytes(uint64(entry.Bytes)), contents}))
	}
	return err
}

func (t *traceCommands) getCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "get URL FILE.db",
		Short: "Download a store from a server",
		Args:  exactly(2, "give a store's URL, and name the file to write"),
		Run: t.run(func(ctx context.Context, args []string) error {
			return t.download(ctx, args[0], args[1])
		}),
	}
}

func (t *traceCommands) download(ctx context.Context, address, path string) error {
	client, err := t.client(address)
	if err != nil {
		return err
	}
	ctx, stop := t.interruptible(ctx) // so that no part of the file is left
	defer stop()
	return store.Receive(ctx, path, address, func(w io.Writer) error { return client.Download(ctx, w) })
}
