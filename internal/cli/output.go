package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/report"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// reportFlags say how a result is presented.
type reportFlags struct {
	report.Options
	json, sourcePath string
	exports          [len(exports)]string
	trace            traceDestination
	// layout, if set, takes the place of the text report.
	layout layout
}

// layout is a report that begins before the search. Its end may amend the result.
type layout interface {
	begin(*program) error
	end(*verdict.Result) error
}

func (f *reportFlags) add(flags *pflag.FlagSet) {
	flags.Var(parsed(&f.json, parseText), "json", "also write the result as JSON to `FILE`")
	for i, e := range exports {
		flags.Var(parsed(&f.exports[i], parseText), e.flag, e.usage)
	}
	flags.Var(parsed(&f.trace, parseTraceDestination), "trace", "store the failing executions in `FILE.db`, or send them to a trace server's URL")
	flags.Var(parsed(&f.sourcePath, parseText), "sourcepath", "find the sources that reports quote on `PATH`, a list of folders and jars")
	flags.BoolVar(&f.FullTrace, "full-trace", false, "list every step of a failing execution")
}

func (f *reportFlags) files() []string {
	return slices.Concat([]string{f.json}, f.exports[:], []string{f.trace.file})
}

// checkFiles is checkOutputFile for each report.
func (f *reportFlags) checkFiles(others ...string) error {
	err := checkOutputFile("--json", f.json, others...)
	for i, e := range exports {
		err = cmp.Or(err, checkOutputFile("--"+e.flag, f.exports[i], slices.Concat(others, f.files()[:i+1])...))
	}
	return cmp.Or(err, f.trace.check(slices.Concat(others, f.files()[:1+len(exports)])...))
}

// present writes the reports and returns the verdict's exit status.
func (a *app) present(ctx context.Context, name string, result *verdict.Result, f reportFlags) (int, error) {
	subjects := []verdict.Subject{{Name: name, Result: result}}
	a.result, a.subjects = result, subjects
	defer a.upload(ctx, f.trace, tracesOf(subjects))
	notes, traceErr := f.trace.writeFile(tracesOf(subjects))
	f.Notes = append(f.Notes, notes...)
	var textErr error
	if f.layout != nil {
		textErr = errors.Join(f.layout.end(result), reportError(report.Notes(a.Out, f.Notes...)))
	} else {
		textErr = reportError(report.Text(a.Out, result, a.inColor(f.Options)))
	}
	return statusOf(result), errors.Join(
		traceErr,
		textErr,
		writeReport("--json", f.json, func(w io.Writer) error { return report.JSON(w, result) }),
		f.writeExports(subjects),
	)
}

func (a *app) inColor(options report.Options) report.Options {
	options.Color = isTerminal(a.Out) && os.Getenv("NO_COLOR") == ""
	return options
}

// checkOutputFile refuses, before a long search, a file that cannot be written or that would
// overwrite one of the command's other files. It leaves no trace.
func checkOutputFile(flag, path string, others ...string) error {
	if path == "" {
		return nil
	}
	for _, other := range others {
		if other != "" && sameFile(path, other) {
			return inputErrorf("%s %s would overwrite a file that this command needs.\nGive %s a file of its own.", flag, path, flag)
		}
	}
	if err := probe(path); err != nil {
		return unwritable(flag, path, err)
	}
	return nil
}

func probe(path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return err
		}
		return errors.Join(file.Close(), os.Remove(path))
	}
	if linked, err := os.Stat(path); err == nil {
		info = linked
	}
	if info.Mode()&(fs.ModeNamedPipe|fs.ModeSymlink) != 0 {
		return nil // opening a pipe would end its reader's input, and a dangling link has no file yet
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func sameFile(one, other string) bool {
	first, firstErr := os.Stat(one)
	second, secondErr := os.Stat(other)
	if firstErr == nil && secondErr == nil {
		return first.Mode().IsRegular() && os.SameFile(first, second)
	}
	one, _ = filepath.Abs(one)
	other, _ = filepath.Abs(other)
	return one == other
}

func unwritable(flag, path string, err error) error {
	return inputErrorf("cannot write %s: %v.\nGive %s a writable file in a folder that exists.", path, cause(err), flag)
}
