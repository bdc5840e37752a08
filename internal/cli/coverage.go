package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/coverage"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// coverageFlags ask for coverage. Each of the others implies --coverage.
type coverageFlags struct {
	wanted             bool
	lcov, requirements string
	patterns           []string
	document           []coverage.Requirement
}

func (f *coverageFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.wanted, "coverage", false, "report what code and which @Requirements the executions cover")
	flags.StringArrayVar(&f.patterns, "coverage-of", nil, "measure the classes that match `PATTERN`, such as 'shop.*'; repeatable")
	flags.Var(parsed(&f.lcov, parseText), "lcov", "also write the coverage as LCOV to `FILE`")
	flags.Var(parsed(&f.requirements, parseText), "requirements", "compare the @Requirement ids with those that `FILE` lists")
}

func (f *coverageFlags) files() []string { return []string{f.lcov, f.requirements} }

func (f *coverageFlags) prepare(o *engine.Options, others []string) error {
	if f.wanted = f.wanted || f.lcov != "" || f.requirements != "" || f.patterns != nil; f.wanted {
		coverage.Ask(o)
	}
	if f.requirements != "" {
		if slices.ContainsFunc(others, func(other string) bool { return other != "" && sameFile(other, f.requirements) }) {
			return inputErrorf("--requirements %s is also another of this command's files.\nGive each a file of its own.", f.requirements)
		}
		data, err := readAtMost(f.requirements, coverage.MaxDocumentBytes+1)
		if err != nil {
			return inputErrorf("cannot read %s: %v.\nGive --requirements a file that can be read.", f.requirements, cause(err))
		}
		if f.document, err = coverage.ParseDocument(f.requirements, data); err != nil {
			return err
		}
	}
	return checkOwnFile("--lcov", f.lcov, append(slices.Clip(others), f.requirements))
}

func readAtMost(name string, bytes int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(file, bytes))
}

// check refuses, before the search, a pattern that is surely a slip.
func (f *coverageFlags) check(p *program) error {
	for _, pattern := range f.patterns {
		names := p.Path.ClassNames()
		for i := range names {
			names[i] = binaryName(names[i])
		}
		if slices.ContainsFunc(names, func(name string) bool { return text.Matches(pattern, name) }) {
			continue
		}
		cure := "Name classes with their packages, as in 'shop.*'."
		if near := nearest(pattern, names); near != "" {
			cure = "Did you mean " + near + "?"
		}
		return inputErrorf("--coverage-of %q matches no class on the class path.\n%s", pattern, cure)
	}
	return nil
}

// measured lists the classes that count: those that the patterns match, or else those of the folders
// and of the jar that holds the main class or the tests. The other jars are libraries.
func (f *coverageFlags) measured(p *program, tally *coverage.Tally) []string {
	entryOf := func(name string) string {
		_, entry, _ := p.Path.Class(name) // what cannot be read has no entry, and does not count
		return entry
	}
	isFolder := func(entry string) bool { info, err := os.Stat(entry); return err == nil && info.IsDir() }
	own := map[string]bool{}
	if p.Main == junitapi.Main {
		for _, class := range p.Args {
			own[entryOf(internalName(class))] = true
		}
	} else {
		own[entryOf(internalName(p.Main))] = true
	}
	for _, name := range tally.Ran() {
		if entry := entryOf(name); isFolder(entry) {
			own[entry] = true
		}
	}
	for _, entry := range p.classPath { // a source file's class path is the working folder by default, whatever lies there
		own[entry] = own[entry] || isFolder(entry) && !isSource(p.target)
	}
	return slices.DeleteFunc(append(p.Path.ClassNames(), tally.Ran()...), func(name string) bool {
		if f.patterns != nil {
			return !slices.ContainsFunc(f.patterns, func(pattern string) bool {
				return text.Matches(pattern, outermost(name)) || text.Matches(pattern, binaryName(name))
			})
		}
		return javac.IsAPIClass(name) || !own[entryOf(name)]
	})
}

func outermost(internal string) string {
	name, _, _ := strings.Cut(binaryName(internal), "$")
	return name
}

// conclude adds the coverage of some searches to a result, and writes it as LCOV.
func (f *coverageFlags) conclude(check *checkFlags, p *program, into *verdict.Result, results ...*verdict.Result) (err error) {
	if !f.wanted {
		return nil
	}
	tally, roots := coverage.Ask(&check.options), p.sourceRoots(check.report.sourcePath)
	r := &coverage.Report{Program: tally.Measure(p.Path, f.measured(p, tally), false), Document: f.document, DocumentName: f.requirements}
	r.Complete = !slices.ContainsFunc(results, func(result *verdict.Result) bool {
		return len(result.Gaps) > 0 || result.Verdict == verdict.Violated && !check.options.All
	})
	r.Locate = func(class *coverage.Class) string {
		found := source.Locate(class.Name, class.Source, roots)
		if found == "" && isSource(p.target) && class.Source == filepath.Base(p.target) { // it need not lie in its package's folder
			return source.Locate("", class.Source, []string{filepath.Dir(p.target)})
		}
		return found
	}
	into.Sections = append(into.Sections, r.Sections()...)
	into.Coverage, err = r.JSON()
	writeErr := writeReport("--lcov", f.lcov, r.LCOV)
	if f.lcov != "" && writeErr == nil {
		into.Sections = append(into.Sections, verdict.Section{Title: "LCOV", Text: strings.Join(append([]string{"Written to " + f.lcov + "."}, r.LCOVNotes()...), "\n")})
	}
	return errors.Join(err, writeErr)
}
