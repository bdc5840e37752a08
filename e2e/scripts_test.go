package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

var goCrash = regexp.MustCompile(`panic:|goroutine \d+|\.go:\d+`)

func TestScripts(t *testing.T) {
	scripts, err := filepath.Glob("testdata/scripts/*.txtar")
	check(t, err)
	turns := 0
	forEachJDK(t, func(t *testing.T, jdk *classpath.JDK) {
		files := shareOf(scripts, &turns, func(script string) bool {
			text, err := os.ReadFile(script)
			check(t, err)
			return strings.Contains(string(text), "] skip") // it may be just this JDK that can run it
		})
		folders := []string{filepath.Dir(sojourner(t)), filepath.Dir(jdk.Tool("javac")), os.Getenv("PATH")}
		testscript.Run(t, testscript.Params{
			Files: files,
			Setup: func(env *testscript.Env) error {
				env.Vars = append(env.Vars, environment(jdk)...)
				env.Setenv("PATH", strings.Join(folders, string(os.PathListSeparator)))
				examples, err := filepath.Abs("../examples")
				env.Setenv("EXAMPLES", examples)
				return err
			},
			// [jdk:N] holds from that release on.
			Condition: func(condition string) (bool, error) {
				release, err := strconv.Atoi(strings.TrimPrefix(condition, "jdk:"))
				return jdk.Release >= release, err
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"exits": exits, "replays-each": replaysEach, "replace": replace, "truncate": truncate, "bump-version": bumpVersion,
			},
		})
	})
}

func needArgs(ts *testscript.TestScript, negated bool, args []string, least int) {
	if negated || len(args) < least {
		ts.Fatalf("this command takes %d arguments, and no '!'", least)
	}
}

func number(ts *testscript.TestScript, text string) int {
	n, err := strconv.Atoi(text)
	ts.Check(err)
	return n
}

// exits STATUS COMMAND... runs a command, which must end with that status and show no Go stack.
// Bad input must get a short message.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	const badInput, maxMessageLines = 2, 20
	needArgs(ts, negated, args, 2)
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	switch output := ts.ReadFile("stdout") + ts.ReadFile("stderr"); {
	case status != number(ts, args[0]):
		ts.Fatalf("exit status %d", status)
	case goCrash.MatchString(output):
		ts.Fatalf("a Go stack is showing")
	case status == badInput && strings.Count(output, "\n") > maxMessageLines:
		ts.Fatalf("the message is too long")
	}
}

var (
	headline      = regexp.MustCompile(`(?m)^Violation: .*$`)
	replayCommand = regexp.MustCompile(`(?m)^Replay it with: (.*)$`)
)

// replays-each runs the replay command of each violation just reported, which must fail the same way.
func replaysEach(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 0)
	report := ts.ReadFile("stdout")
	headlines, commands := headline.FindAllString(report, -1), replayCommand.FindAllStringSubmatch(report, -1)
	if len(commands) == 0 || len(commands) != len(headlines) {
		ts.Fatalf("%d violations have %d replay commands", len(headlines), len(commands))
	}
	for i, command := range commands {
		exits(ts, false, strings.Fields("1 "+command[1]))
		if got := headline.FindString(ts.ReadFile("stdout")); got != headlines[i] {
			ts.Fatalf("%q replays as %q", headlines[i], got)
		}
	}
}

func rewrite(ts *testscript.TestScript, file string, edit func([]byte) []byte) {
	ts.Check(os.WriteFile(ts.MkAbs(file), edit([]byte(ts.ReadFile(file))), 0o644))
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 3)
	rewrite(ts, args[0], func(data []byte) []byte {
		if !strings.Contains(string(data), args[1]) {
			ts.Fatalf("%s lacks %q", args[0], args[1])
		}
		return []byte(strings.ReplaceAll(string(data), args[1], args[2]))
	})
}

// truncate FILE SIZE cuts a file short.
func truncate(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 2)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(number(ts, args[1]))))
}

// bump-version FILE N makes a class file claim to be N releases newer.
func bumpVersion(ts *testscript.TestScript, negated bool, args []string) {
	const majorLowByte = 7
	needArgs(ts, negated, args, 2)
	rewrite(ts, args[0], func(data []byte) []byte {
		data[majorLowByte] += byte(number(ts, args[1]))
		return data
	})
}
