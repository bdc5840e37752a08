package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The exit statuses.
const (
	statusSuccess     = 0
	statusViolation   = 1
	statusBadInput    = 2
	statusIncomplete  = 3
	statusFault       = 4
	statusInterrupted = 130 // as a shell reports SIGINT
)

// debugVariable is the environment variable that adds the Go stack to the report of a fault.
const debugVariable = "SOJOURNER_DEBUG"

func statusOf(result *verdict.Result) int {
	switch result.Verdict {
	case verdict.Verified:
		return statusSuccess
	case verdict.Violated:
		return statusViolation
	default:
		return statusIncomplete
	}
}

// action adapts the body of a command to cobra, and turns its errors and panics into statuses.
func (a *app) action(body func(*cobra.Command, []string) (int, error)) func(*cobra.Command, []string) {
	return func(command *cobra.Command, args []string) {
		defer func() {
			if fault := recover(); fault != nil {
				a.fail(fmt.Errorf("%v", fault))
				if os.Getenv(debugVariable) != "" {
					_, _ = a.Err.Write(debug.Stack())
				}
			}
		}()
		var err error
		if a.status, err = body(command, args); err != nil {
			a.fail(err)
		}
	}
}

func (a *app) fail(err error) {
	if mistake, ok := errors.AsType[*verdict.InputError](err); ok {
		a.complain(mistake.Text)
		a.status = statusBadInput
		return
	}
	a.complain(fmt.Sprintf("internal error: %v\nThis is a fault in Sojourner, not in your program. "+
		"Please report it, with\nwhat the same command prints when %s=1 is set.", err, debugVariable))
	a.status = statusFault
}

func (a *app) complain(text string) {
	_, _ = fmt.Fprintln(a.Err, "sojourner:", text) // there is nowhere left to report a failure
}

func inputErrorf(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// cause strips the operation and the path from a file error, for messages that name the file already.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
