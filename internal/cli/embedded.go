package cli

import (
	"context"
	"io"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Check is the check command for a Go program. It returns the result and the report, and leaves the
// process's signals and memory settings alone.
func Check(ctx context.Context, args []string, extensions []ext.Extension) (*verdict.Result, string, error) {
	var text strings.Builder
	a := &app{Streams: engine.Streams{Out: &text, Err: io.Discard}, extensions: extensions, embedded: true}
	var f checkFlags
	command := a.checkCommandWith(&f)
	if err := command.ParseFlags(respellJavaFlags(args)); err != nil {
		return nil, "", explainFlagError(command, err)
	}
	if err := oneTarget(command, command.Flags().Args()); err != nil {
		return nil, "", err
	}
	if f.slice.field != "" {
		return nil, "", inputErrorf("--slice-on does not search, so it has no result.\nRun it with the sojourner command.")
	}
	_, err := a.check(ctx, &f, command.Flags().Args())
	return a.result, text.String(), err
}
