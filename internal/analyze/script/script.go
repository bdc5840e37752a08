// Package script makes an analyzer of the user's Starlark script.
package script

import (
	"fmt"
	"io"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/star"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// A script's step limit grows with the trace, so that a loop over the events always fits.
const baseSteps, stepsPerEvent = 50_000_000, 1000

// Script compiles a file that defines analyze(trace). Its errors, and those of Run, are *verdict.InputError.
func Script(path string) (*analyze.Analyzer, error) {
	compiled, err := star.Compile(path)
	if err != nil {
		return nil, err
	}
	run := func(w io.Writer, t *trace.Trace, o analyze.Options) error {
		instance, err := compiled.Start(baseSteps+stepsPerEvent*uint64(len(t.Events)), func(line string) error {
			_, err := fmt.Fprintln(w, line)
			return err
		})
		if err != nil {
			return err
		}
		_, err = instance.Call("analyze", traceValue(t, o))
		return err
	}
	return &analyze.Analyzer{Name: path, Summary: "a Starlark script", Run: run}, nil
}
