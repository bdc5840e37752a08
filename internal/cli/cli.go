// Package cli is the command line: it turns flags into options, and results into exit statuses.
package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// app is one invocation of the command line.
type app struct {
	engine.Streams
	status int
	// extensions are those built into the binary.
	extensions []ext.Extension
	// embedded is set when a Go program or the workbench runs the command. The result, which for tests is
	// only what is told of them all, and the subjects are kept for it.
	embedded bool
	observer observer
	result   *verdict.Result
	subjects []verdict.Subject
}

// Main runs a command line and returns its exit status.
func Main(args []string, in io.Reader, out, errOut io.Writer, extensions ...ext.Extension) int {
	return (&app{Streams: engine.Streams{In: in, Out: out, Err: errOut}, extensions: extensions}).execute(context.Background(), args)
}

func (a *app) execute(ctx context.Context, args []string) int {
	root := a.rootCommand()
	switch {
	case !isJPFLine(args):
		args = respellJavaFlags(args)
	case args[0] != "jpf":
		args = append([]string{"jpf"}, args...)
	}
	root.SetArgs(args)
	// Commands report their own errors, so what comes back here is cobra's, about usage.
	if command, err := root.ExecuteContextC(ctx); err != nil {
		a.complain(fmt.Sprintf("%s\nSee '%s --help'.", strings.TrimSpace(err.Error()), command.CommandPath()))
		return statusBadInput
	}
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sojourner",
		Short: "Explore every execution of a Java program",
		Long: `Sojourner is a model checker for Java. It explores every way in which a program's
threads can interleave, and gives either a proof or the schedule that fails.`,
		Example:       "  sojourner check Bank.java",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(root *cobra.Command, _ []string) error {
			a.status = statusBadInput
			return root.Usage()
		},
	}
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.SetVersionTemplate("sojourner {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(a.checkCommand(), a.runCommand(), a.scanCommand(), a.testCommand(), a.chartCommand(), a.jpfCommand(), a.replayCommand(), a.traceCommand(), a.envCommand(),
		a.workbenchCommand(), a.workerCommand(), a.clusterCommand(), a.classpathCommand(), a.doctorCommand(), a.versionCommand())
	offerCompletions(root)
	return root
}

// commandGroup makes a command that only holds others explain itself.
func (a *app) commandGroup(group *cobra.Command) *cobra.Command {
	group.Args = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, sub := range command.Commands() {
			names = append(names, sub.Name())
		}
		return fmt.Errorf("unknown command %q.%s", args[0], didYouMean(args[0], names))
	}
	group.RunE = func(command *cobra.Command, _ []string) error {
		a.status = statusBadInput
		return command.Usage()
	}
	return group
}

// respellJavaFlags turns java's spellings, which are not POSIX flags, into ours.
func respellJavaFlags(args []string) []string {
	respelt := []string{} // cobra takes nil to mean os.Args
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		switch name {
		case "--":
			return slices.Concat(respelt, args[i:])
		case "-cp", "-classpath", "--class-path":
			respelt = append(respelt, "--classpath"+arg[len(name):])
		case "-ea", "-enableassertions": // assertions are always on
		default:
			respelt = append(respelt, arg)
		}
	}
	return respelt
}
