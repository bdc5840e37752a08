package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/cache"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/smt"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func (a *app) doctorCommand() *cobra.Command {
	jdk, solver := "", symbolic.DefaultSolver
	command := &cobra.Command{
		Use:   "doctor [flags]",
		Short: "Try the JDK, the cache and the solver",
		Long:  "Try the JDK, the cache and the solver, and say how to mend what does not work.\n\nExit status: 2 if a check cannot run, and else 0, even with no solver.",
		Args:  cobra.NoArgs,
		Run: a.action(func(command *cobra.Command, _ []string) (status int, err error) {
			for _, part := range []struct {
				name, failure string
				try           func() (string, error)
			}{
				{"JDK", "broken", func() (string, error) { return tryJDK(command.Context(), jdk) }},
				{"Cache", "broken", tryCache},
				{"Solver", "absent", func() (string, error) { return trySolver(solver) }},
			} {
				word := "ok"
				finding, problem := part.try()
				if problem != nil {
					word, finding = part.failure, strings.ReplaceAll(problem.Error(), "\n", "\n"+strings.Repeat(" ", 16))
				}
				if word == "broken" {
					status = statusBadInput
				}
				_, failure := fmt.Fprintf(a.Out, "%-7s %-7s %s\n", part.name, word, finding)
				err = errors.Join(err, failure)
			}
			return status, reportError(err)
		}),
	}
	addJDKFlag(command.Flags(), &jdk, defaultJDKHelp)
	command.Flags().Var(parsed(&solver, parseText), "solver", "try the solver `COMMAND` (default: z3)")
	return command
}

const trialProgram = `public class Trial {
    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> gov.nasa.jpf.vm.Verify.getBoolean());
        other.start();
        other.join();
    }
}
`

// tryJDK compiles a small program, and proves it.
func tryJDK(ctx context.Context, dir string) (string, error) {
	jdk, err := classpath.FindJDK(dir)
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp("", "sojourner-")
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w; set TMPDIR to one that can be written", cause(err))
	}
	defer func() { _ = os.RemoveAll(folder) }() // a leftover does no harm
	file := filepath.Join(folder, "Trial.java")
	if err := os.WriteFile(file, []byte(trialProgram), 0o600); err != nil {
		return "", err
	}
	result, report, err := Check(ctx, []string{"--jdk", jdk.Home, "--classpath", folder, file}, nil)
	if err == nil && result.Verdict != verdict.Verified {
		err = errors.New("a trial program was not verified:\n" + report)
	}
	return fmt.Sprintf("Java %d at %s compiled a program, which was verified", jdk.Release, jdk.Home), err
}

func tryCache() (string, error) {
	root, err := cache.Root()
	if err == nil {
		err = os.MkdirAll(root, 0o755)
	}
	if err == nil {
		err = probe(filepath.Join(root, fmt.Sprint("trial-", os.Getpid())))
	}
	if err != nil {
		return "", inputErrorf("%s cannot be written: %v.\nSet %s to a folder that can.", root, cause(err), cache.Variable)
	}
	return root + " can be written", nil
}

// trySolver asks a question that only a real query settles: whether a square can be 2.
func trySolver(name string) (string, error) {
	command, err := smt.Command(name)
	if err != nil {
		return "", err
	}
	solver, x := smt.NewSolver(command, symbolic.DefaultTimeout), smt.NewTable().Var(smt.Byte, "x", "x")
	defer solver.Close()
	if facts, err := solver.Assume(solver.Facts(0), x.Apply(smt.Mul, x).Same(x.Like(2))); err != nil || facts != nil {
		return "", inputErrorf("%s does not work as a solver: %v.\nInstall Z3, or name another with --solver.", command[0], err)
	}
	return command[0] + " answered a query", nil
}
