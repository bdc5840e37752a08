package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	maxFileBytes = 4 << 20
	// maxReadings stops files that each include the next one twice.
	maxReadings = 1000
)

// source is a file that has been read.
type source struct {
	name string
	info fs.FileInfo
}

// reader applies files to a Config.
type reader struct {
	*Config
	builtIn []string
	// open holds the files that are being read, outermost first, and read all that have been.
	open, read []source
}

func load(file string, from Place) (source, []assignment, error) {
	s, data, err := readFile(file)
	if err == nil {
		assignments, err := parse(file, data)
		return s, assignments, err
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	message := "cannot read " + text.Escape(text.Clip(file, quotedLength)) + ": " + err.Error() + ".\n" + fileCure(file)
	if from == (Place{}) {
		return s, nil, &verdict.InputError{Text: message}
	}
	return s, nil, from.errorf("%s", message)
}

func readFile(name string) (s source, data []byte, err error) {
	file, err := os.Open(name)
	if err != nil {
		return s, nil, err
	}
	defer func() { _ = file.Close() }()
	if s.info, err = file.Stat(); err != nil {
		return s, nil, err
	}
	s.name = name
	if data, err = io.ReadAll(io.LimitReader(file, maxFileBytes+1)); len(data) > maxFileBytes {
		err = errors.New("it is over 4 MB")
	}
	return s, data, err
}

func fileCure(file string) string {
	folder, name := filepath.Split(file)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // without them there is no suggestion
	var siblings []string
	for _, entry := range entries {
		if sibling, ok := strings.CutSuffix(entry.Name(), filepath.Ext(name)); ok && entry.Name() != name {
			siblings = append(siblings, sibling)
		}
	}
	if near := text.Nearest(strings.TrimSuffix(name, filepath.Ext(name)), siblings); near != "" {
		return "Did you mean " + text.Escape(folder+near+filepath.Ext(name)) + "?"
	}
	return "Check the file's path."
}

func (s source) is(other source) bool { return os.SameFile(s.info, other.info) }

// include applies a file from top to bottom.
func (r *reader) include(file string, from Place) error {
	s, assignments, err := load(file, from)
	if err != nil {
		return err
	}
	return r.apply(s, assignments, from)
}

func (r *reader) apply(s source, assignments []assignment, from Place) error {
	if start := slices.IndexFunc(r.open, s.is); start >= 0 {
		var cycle []string
		for _, link := range append(slices.Clone(r.open[start:]), s) {
			cycle = append(cycle, text.Escape(filepath.Base(link.name)))
		}
		return from.errorf("the includes form a cycle: %s.\nRemove one of them.", strings.Join(cycle, " -> "))
	}
	if len(r.read) == maxReadings {
		return from.errorf("more than %d files are included.\nLook for files that are included many times.", maxReadings)
	}
	r.open, r.read = append(r.open, s), append(r.read, s)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	r.enter(s.name)
	for _, a := range assignments {
		var err error
		goesOn := true
		if strings.HasPrefix(a.key, "@") {
			goesOn, err = r.direct(a)
			r.enter(s.name)
		} else {
			err = r.assign(a)
		}
		if err != nil || !goesOn {
			return err
		}
	}
	return nil
}

// protect keeps a list from being split inside a folder's name.
var protect = strings.NewReplacer("`", "``", ",", "`,", ";", "`;", ":", "`:").Replace

// enter makes ${config} and ${config_path} name a file.
func (c *Config) enter(file string) {
	path, _ := filepath.Abs(file) // it fails only without a working folder, in which nothing could be read
	for key, value := range map[string]string{"config": path, "config_path": filepath.Dir(path)} {
		c.entries[key] = Entry{Key: key, Value: value, escaped: protect(value), Place: Place{File: file}}
		c.mentioned[key] = true
	}
}

var directives = []string{"@include", "@include_if", "@include_unless", "@using", "@requires"}

// direct obeys a directive, and reports whether the rest of its file applies.
func (r *reader) direct(a assignment) (goesOn bool, err error) {
	if a, err = r.expanded(a); err != nil {
		return false, err
	}
	switch a.key {
	case "@include":
		err = r.includeBeside(a.escaped, a.place)
	case "@include_if", "@include_unless":
		parts := strings.SplitN(a.escaped, "?", 3)
		if len(parts) != 3 || parts[0] != "" {
			return false, a.place.errorf("%s cannot be %s.\nWrite it as %[1]s=?KEY?FILE.", a.key, Quote(a.value))
		}
		if r.tests(strings.TrimSpace(parts[1])) == (a.key == "@include_if") {
			err = r.includeBeside(strings.TrimSpace(parts[2]), a.place)
		}
	case "@using":
		for _, project := range trimmed(split(a.value, ",;")) {
			if err == nil {
				err = r.use(project, a.place)
			}
		}
	case "@requires":
		unset := slices.DeleteFunc(trimmed(split(a.value, ",;")), r.tests)
		return len(unset) == 0, nil
	default:
		cure := "The directives are " + strings.Join(directives, ", ") + "."
		if near := text.Nearest(a.key, directives); near != "" {
			cure = "Did you mean " + near + "?"
		}
		err = a.place.errorf("%s is not a directive.\n%s", Quote(a.key), cure)
	}
	return true, err
}

// tests reports whether a key that a directive names is set. A built-in project counts as set.
func (r *reader) tests(key string) bool {
	key = r.respell(key)
	r.mentioned[key] = true
	return r.Has(key) || slices.Contains(r.builtIn, key)
}

func (r *reader) includeBeside(escaped string, place Place) error {
	if escaped == "" {
		return place.errorf("this includes no file.\nWrite it as @include=FILE.")
	}
	return r.include(resolve(filepath.Dir(place.File), onePath(escaped)), place)
}

func resolve(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func (r *reader) use(project string, place Place) error {
	if !r.tests(project) {
		cure := "Give its folder in site.properties, as " + text.Escape(text.Clip(project, quotedLength)) + " = FOLDER."
		if near := text.Nearest(project, r.builtIn); near != "" {
			cure = "Did you mean " + near + "? " + cure
		}
		return place.errorf("the project %s is not known.\n%s", Quote(project), cure)
	}
	if !slices.Contains(r.builtIn, project) {
		return r.readProject(r.Path(project, ""), place)
	}
	r.used[project] = place
	// An installed copy still gives the paths of its examples.
	if folder := r.Path(project, ""); folder != "" && isFile(filepath.Join(folder, projectFile)) {
		return r.readProject(folder, place)
	}
	return nil
}

const projectFile = "jpf.properties"

// readProject applies a project's file, unless it has been read already.
func (r *reader) readProject(folder string, from Place) error {
	s, assignments, err := load(filepath.Join(folder, projectFile), from)
	if err != nil || slices.ContainsFunc(r.read, s.is) {
		return err
	}
	return r.apply(s, assignments, from)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
