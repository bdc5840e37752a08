package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/abstraction"
	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/symbolic"
	"github.com/sojourner-mc/sojourner/internal/testgen"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

type symbolicFlags struct {
	methods                []string
	solving                symbolic.Solving
	junit                  string
	specs, showAbstraction bool
}

func (f *symbolicFlags) add(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.methods, "symbolic", nil, "try all values of the sym arguments of a `METHOD`, such as 'Safe.dial(sym#con)'; repeatable")
	flags.Var(parsed(&f.junit, parseText), "junit", "write a JUnit test for each path through the symbolic methods into `DIR`")
	flags.BoolVar(&f.specs, "specs", false, "print an in-source @Test specification for each of those paths")
	flags.BoolVar(&f.showAbstraction, "show-abstraction", false, "print what each statement does to each predicate of Abstract.addBoolean")
	flags.Var(parsed(&f.solving.Solver, parseText), "solver", "decide symbolic conditions with `COMMAND` (default: z3)")
	flags.Var(parsed(&f.solving.Timeout, parseDuration), "solver-timeout", "give the solver `TIME` for each condition (default: 20s)")
}

func (f *symbolicFlags) prepare(o *engine.Options) error {
	if f.solving != (symbolic.Solving{}) {
		o.Ask(symbolic.SolvingFeature, f.solving.String())
	}
	if f.showAbstraction {
		o.Ask(abstraction.ShowFeature, "")
	}
	settings := symbolic.Settings{Calls: f.junit != "" || f.specs}
	for _, list := range f.methods {
		if symbolic.SplitMethods(list) == nil {
			return inputErrorf("--symbolic names no method.\nWrite one as 'Class.method(sym#con)'.")
		}
		settings.Methods = append(settings.Methods, symbolic.SplitMethods(list)...)
	}
	if settings.Methods != nil {
		o.Ask(symbolic.Feature, settings.String())
	} else if settings.Calls {
		return inputErrorf("--junit and --specs write tests of symbolic methods, and there are none.\nAdd --symbolic 'Class.method(sym#con)'.")
	}
	o.All = o.All || settings.Calls // a path that fails must not hide the others
	return checkFolder(f.junit)
}

// checkFolder refuses, before a long search, a folder that cannot be made or written in. It leaves no trace.
func checkFolder(folder string) error {
	for path := folder; folder != ""; path = filepath.Dir(path) {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path) {
			continue
		}
		probe, err := os.MkdirTemp(path, ".sojourner-")
		if err != nil {
			return inputErrorf("cannot write in %s: %v.\nGive --junit a folder that can be written.", folder, cause(err))
		}
		return os.Remove(probe)
	}
	return nil
}

// conclude writes the tests, and says what it wrote.
func (f *symbolicFlags) conclude(p *program, o *engine.Options, result *verdict.Result, report *reportFlags) error {
	if _, abstracts := o.Asked[abstraction.Feature]; f.showAbstraction && !abstracts {
		report.Notes = append(report.Notes, "Nothing was abstracted: no class that was loaded calls gov.nasa.jpf.abstraction.Abstract.")
	}
	for _, calls := range verdict.Attached[symbolic.Calls](result) {
		if calls.Dropped {
			report.Notes = append(report.Notes, fmt.Sprintf("Only the first %d paths were kept.", symbolic.MostCalls))
		}
		if f.specs {
			result.Sections = append(result.Sections, verdict.Section{Title: "Specifications", Text: testgen.Specifications(calls.All)})
		}
		if f.junit == "" {
			continue
		}
		files, skipped := testgen.JUnit(calls.All, p.classFile)
		for _, file := range files {
			path := filepath.Join(f.junit, filepath.FromSlash(file.Path))
			if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(file.Source), 0o644)); err != nil {
				return inputErrorf("cannot write %s: %v.\nGive --junit a folder that can be written.", path, cause(err))
			}
			report.Notes = append(report.Notes, fmt.Sprintf("Wrote %s, with a test for each path: %d.", path, file.Tests))
		}
		report.Notes = append(report.Notes, skipped...)
	}
	return nil
}

// classFile is nil for a class that neither the program nor the JDK has.
func (p *program) classFile(name string) *classfile.Class {
	data, _, found := p.JDK.Class(name)
	if !found {
		data, _, _ = p.Path.Class(name)
	}
	file, _ := classfile.Parse(data)
	return file
}
