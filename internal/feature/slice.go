package feature

import (
	"cmp"
	"time"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/slice"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The lines in which a report tells what was left out. A failure needs the room, and does not rest on them.
const omissionLines, omissionLinesInFailure = 40, 4

// Sliced runs a search, which must read the options, on the slice of a program; and again on the whole, if the
// slice proves void. Slicing is not asked for by name, since a counterexample is an execution of the whole program.
func Sliced(p engine.Program, o *engine.Options, search func() (*verdict.Result, error)) (result *verdict.Result, err error) {
	o.Began = cmp.Or(o.Began, time.Now())
	kept, err := slice.Of(p, slice.Properties{Output: o.Outcomes, Annotations: heedsAnnotations(o.Asked)})
	if err != nil {
		return nil, err
	}
	if !kept.IsVoid() {
		o.Slicer = kept.Weave
		result, err = search()
		o.Slicer = nil
	}
	if kept.IsVoid() {
		result, err = search()
	}
	if err != nil {
		return nil, err
	}
	lines := omissionLines
	if result.Verdict == verdict.Violated {
		lines = omissionLinesInFailure
	}
	result.Sections = append(result.Sections, kept.Section(lines))
	return result, nil
}
