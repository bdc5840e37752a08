package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/analyze/script"
	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/traceserver"
)

type analyzeFlags struct {
	analyze.Options
	number int
}

func (t *traceCommands) analyzeCommand() *cobra.Command {
	var f analyzeFlags
	help := "Explain the traces in a store, with a Starlark script or one of these analyzers:\n"
	for _, analyzer := range analyze.All {
		help += fmt.Sprintf("\n  %-9s %s", analyzer.Name, analyzer.Summary)
	}
	command := &cobra.Command{
		Use:     "analyze [flags] FILE.db|URL NAME|SCRIPT.star",
		Short:   "Explain the traces in a store",
		Long:    help,
		Example: "  sojourner trace analyze found.db overlap --include 'shop.*'",
		Args:    exactly(2, "name a store, and then a script or one of: "+strings.Join(analyzerNames(), ", ")),
		Run: t.run(func(ctx context.Context, args []string) error {
			out := bufio.NewWriter(t.Out)
			err := t.analyze(ctx, out, args[0], args[1], f)
			return cmp.Or(reportError(out.Flush()), err)
		}),
	}
	command.Flags().StringArrayVar(&f.Include, "include", nil, "show only classes or members that match `PATTERN`, such as 'Cart.*'; repeatable")
	command.Flags().Var(parsed(&f.number, parseTraceNumber), "number", "of several traces in the store, take only number `N`")
	return command
}

func parseTraceNumber(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, errors.New("use a whole number from 1 up, as 'trace list' shows")
	}
	return n, nil
}

func analyzerNames() (names []string) {
	for _, analyzer := range analyze.All {
		names = append(names, analyzer.Name)
	}
	return names
}

func findAnalyzer(name string) (*analyze.Analyzer, error) {
	if strings.HasSuffix(name, ".star") {
		return script.Script(name)
	}
	names := analyzerNames()
	if at := slices.Index(names, name); at >= 0 {
		return analyze.All[at], nil
	}
	return nil, inputErrorf("there is no analyzer %q.%s\nName a script that ends in .star, or one of: %s.", name, didYouMean(name, names), strings.Join(names, ", "))
}

func (t *traceCommands) analyze(ctx context.Context, out io.Writer, place, name string, f analyzeFlags) error {
	analyzer, err := findAnalyzer(name)
	if err != nil {
		return err
	}
	if slices.Contains(f.Include, "") {
		return inputErrorf("--include has an empty pattern.\nName a class or a member, such as Cart or 'Cart.add*'.")
	}
	var file *store.File
	switch {
	case !traceserver.IsURL(place):
		file, err = store.Open(ctx, place, place)
	case slices.Contains(analyze.All, analyzer):
		return t.analyzeOnServer(ctx, out, place, name, f)
	default:
		file, err = t.openDownload(ctx, place) // a server runs no one's script
	}
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Analyze(out, analyzer, f.Options, f.number)
}

func (t *traceCommands) analyzeOnServer(ctx context.Context, out io.Writer, address, name string, f analyzeFlags) error {
	client, err := t.client(address)
	if err != nil {
		return err
	}
	answer, err := client.Analyze(ctx, name, f.Include, f.number)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, answer)
	return err
}

// openDownload opens a copy of a server's store, which lasts for as long as it is open.
func (t *traceCommands) openDownload(ctx context.Context, address string) (*store.File, error) {
	folder, err := os.MkdirTemp("", "sojourner-")
	if err != nil {
		return nil, inputErrorf("cannot make a temporary folder: %v.\nSet TMPDIR to a folder that can be written.", cause(err))
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "trace.db")
	if err := t.download(ctx, address, path); err != nil {
		return nil, err
	}
	return store.Open(ctx, path, address)
}
