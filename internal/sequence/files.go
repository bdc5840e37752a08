package sequence

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// shownLines is the longest diagram that a report quotes.
const shownLines = 24

// Numbered names the files of diagrams, from 1: the first as given, and the others beside it.
func Numbered(file string) func(n int) string {
	return func(n int) string {
		if info, err := os.Stat(file); n == 1 || err == nil && !info.Mode().IsRegular() { // a pipe takes them all
			return file
		}
		return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(file, filepath.Ext(file)), n, filepath.Ext(file))
	}
}

// Mermaid writes each diagram to a file, and says so. If file is nil it quotes the first instead.
func (s *Diagrams) Mermaid(file func(n int) string) (report string, err error) {
	if len(s.all) == 0 {
		return strings.Join(append([]string{"No @Sequence method ran, so nothing was drawn."}, s.caveats()...), "\n"), nil
	}
	var lines []string
	if file != nil {
		lines, err = s.write(file, (*diagram).mermaid)
		return strings.Join(append(lines, s.caveats()...), "\n"), err
	}
	if first := strings.Split(s.all[0].mermaid(), "\n"); len(first) <= shownLines && !s.all[0].fails {
		lines = first
	}
	count := "the diagram"
	if len(s.all) > 1 {
		count = fmt.Sprintf("all %d distinct diagrams", len(s.all))
	}
	return strings.Join(slices.Concat(lines, []string{"--sequence FILE.mmd writes " + count + "."}, s.caveats()), "\n"), nil
}

// Seq writes each diagram to a file for the "Sequence" editor, and says so as Java PathFinder does.
func (s *Diagrams) Seq(file func(n int) string) (report string, err error) {
	lines, err := s.write(file, (*diagram).seq)
	return strings.Join(slices.Concat([]string{fmt.Sprint("number of sequences processed: ", len(s.all))}, lines, s.caveats()), "\n"), err
}

func (s *Diagrams) write(file func(int) string, format func(*diagram) string) (lines []string, err error) {
	var first string
	for i, d := range s.all {
		name := file(i + 1)
		if source.IsProgramFile(name) {
			return lines, &verdict.InputError{Text: "a diagram would overwrite " + name + ", which is part of a program.\nGive the diagrams a file of their own."}
		}
		if err := os.WriteFile(name, []byte(format(d)), 0o644); err != nil {
			if cause, is := errors.AsType[*fs.PathError](err); is {
				err = cause.Err
			}
			return lines, &verdict.InputError{Text: fmt.Sprintf("cannot write %s: %v.\nName a writable file in a folder that exists.", name, err)}
		}
		if i > 0 && !s.all[i-1].fails && s.all[i-1].method == d.method {
			lines[len(lines)-1] = first + " to " + name + ": " + d.method
		} else if first = name; d.fails {
			lines = append(lines, name+": "+d.method+", in the failing execution")
		} else {
			lines = append(lines, name+": "+d.method)
		}
	}
	return lines, nil
}

// caveats say which diagrams may be missing.
func (s *Diagrams) caveats() (lines []string) {
	for _, method := range slices.Sorted(maps.Keys(s.overflowed)) {
		lines = append(lines, fmt.Sprintf("%s has more distinct diagrams than the %d that are kept.", method, maxDiagrams))
	}
	if s.merged {
		lines = append(lines, "There may be others: executions that met in one state went on as one.")
	}
	if s.cutShort && (len(s.all) == 0 || !s.all[0].fails) {
		lines = append(lines, "There may be others: the search did not cover every execution.")
	}
	return lines
}
