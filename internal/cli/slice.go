package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/feature"
	"github.com/sojourner-mc/sojourner/internal/slice"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// unsliceable are the flags whose checks look at more than a slice keeps.
var unsliceable = []string{
	"races", "numeric", "coverage", "coverage-of", "lcov", "requirements", "ltl", "livelock", "listener", "sequence", "model",
	"ui-script", "ui-explore", "symbolic", "junit", "specs",
}

// withoutSearch are the flags that mean something when nothing is searched.
var withoutSearch = []string{"slice-on", "classpath", "jdk", "define", "sourcepath", "time-limit", "memory-limit"}

type sliceFlags struct {
	on    bool
	field string
	all   *pflag.FlagSet
}

func (f *sliceFlags) add(flags *pflag.FlagSet) {
	f.all = flags
	flags.BoolVar(&f.on, "slice", false, "leave out the data on which no property depends")
	flags.Var(parsed(&f.field, parseText), "slice-on", "print the lines on which `FIELD` depends, and do not search")
}

// check refuses what cannot go with slicing.
func (f *sliceFlags) check(hasExtensions bool) (err error) {
	if !f.on && f.field == "" {
		return nil
	} else if f.on && hasExtensions {
		err = inputErrorf("--slice leaves out steps that this binary's listeners would miss.\nCheck without --slice.")
	}
	f.all.Visit(func(flag *pflag.Flag) {
		switch {
		case f.field != "" && !slices.Contains(withoutSearch, flag.Name):
			err = inputErrorf("--slice-on does not search, so --%s would have no effect.\nGive one of them.", flag.Name)
		case slices.Contains(unsliceable, flag.Name) && flag.Value.String() != "false":
			err = inputErrorf("--slice leaves out data and steps that --%s needs.\nGive one of them.", flag.Name)
		}
	})
	return err
}

func (a *app) searchSliceOr(ctx context.Context, p *program, f *checkFlags) (*verdict.Result, error) {
	search := func() (*verdict.Result, error) { return a.searchChartOr(ctx, p.Program, &f.options) }
	if f.slice.on {
		return feature.Sliced(p.Program, &f.options, search)
	}
	return search()
}

// printDependences is --slice-on.
func (a *app) printDependences(p *program, f *checkFlags) error {
	found, err := slice.On(p.Program, f.slice.field)
	if err != nil {
		return err
	}
	listed := &trace.Trace{Places: found.Places}
	source.Attach(listed, p.sourceRoots(f.report.sourcePath))
	lines, width := []string{found.Field + " depends on these lines:"}, 0
	if found.Places == nil {
		lines[0] = found.Field + " is written by no line that can run."
	}
	for _, place := range found.Places {
		if listed.Sources[place.Path()] != nil {
			width = max(width, len(place.String()))
		}
	}
	for _, place := range found.Places {
		code := ""
		if file := listed.Sources[place.Path()]; file != nil && place.Line > 0 && place.Line <= len(file.Lines) {
			code = strings.TrimSpace(strings.ReplaceAll(file.Lines[place.Line-1], "\t", " "))
		}
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  %-*s  %s", width, place, code), " "))
	}
	if found.Caveat != "" {
		lines = append(lines, "", "There may be more: "+found.Caveat+".")
	}
	for i, line := range lines {
		lines[i] = text.Escape(line) + "\n"
	}
	_, err = io.WriteString(a.Out, strings.Join(lines, ""))
	return reportError(err)
}
