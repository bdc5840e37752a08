// Package counterexample saves a failing execution to a file, with all that it takes to run it again.
package counterexample

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// FormatVersion is the version of the files that Save writes, and the newest that Load reads.
const FormatVersion = 1

const formatName = "sojourner-counterexample"

// Counterexample is a failing execution and the program that it belongs to. Its paths are absolute.
type Counterexample struct {
	JDK JDK `json:"jdk"`
	// Folder is where the program ran, which gives its relative file names their meaning.
	Folder string `json:"folder,omitempty"`
	// Target is a class name, or the path of a .java file or of a jar.
	Target     string            `json:"target"`
	ClassPath  []string          `json:"classPath"`
	Args       []string          `json:"args,omitempty"`
	Properties map[string]string `json:"properties,omitempty"`
	// Models are the entries of --model, and ModelDigest stands for their classes.
	Models      []string         `json:"models,omitempty"`
	ModelDigest string           `json:"modelDigest,omitempty"`
	Semantics   engine.Semantics `json:"semantics"`
	Kind        verdict.Kind     `json:"kind"`
	Schedule    verdict.Schedule `json:"schedule"`
	// Test is set for the failure of a test. Target is then the driver, and Args the classes that it looks in.
	Test *junitapi.Selection `json:"test,omitempty"`
	// Extensions names those that were built into the binary, and Listeners are the scripts that followed them.
	Extensions []string   `json:"extensions,omitempty"`
	Listeners  []Listener `json:"listeners,omitempty"`
}

// Listener is a script that listened to the search.
type Listener struct {
	Path   string `json:"path"`
	Digest string `json:"digest"`
}

// JDK is the class library that the execution ran on.
type JDK struct {
	Home    string `json:"home"`
	Release int    `json:"release"`
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type file struct {
	header
	*Counterexample
}

// Save writes the file in one step, so that an interrupted save leaves no half of one.
func (c *Counterexample) Save(path string) error {
	data, err := json.MarshalIndent(file{header{formatName, FormatVersion}, c}, "", "  ")
	if err != nil {
		return err
	}
	if err := replaceFile(path, append(data, '\n')); err != nil {
		return inputErrorf("cannot save the counterexample as %s: %v.\nGive --save a file that can be written.", path, cause(err))
	}
	return nil
}

func replaceFile(path string, data []byte) error {
	// Renaming onto a link or a device, such as /dev/stdout, would replace the thing itself.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o644)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".sojourner-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Load reads a saved counterexample. Its errors are all *verdict.InputError.
func Load(path string) (*Counterexample, error) {
	const cure = "Save a new one with: sojourner check --save FILE"
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, inputErrorf("cannot read %s: %v.\nName a file that sojourner check --save wrote.", path, cause(err))
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	// The header comes first, since a newer version may give any other field a new shape.
	var head header
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, inputErrorf("%s is damaged, or is not a saved counterexample: %v.\n%s", path, err, cure)
	}
	if head.Format != formatName {
		return nil, inputErrorf("%s is not a saved counterexample.\n%s", path, cure)
	}
	if head.Version > FormatVersion {
		return nil, inputErrorf("%s has format version %d, and this Sojourner reads up to version %d.\n"+
			"Upgrade Sojourner, or save the counterexample again with this one.", path, head.Version, FormatVersion)
	}
	saved := file{Counterexample: new(Counterexample)}
	if err = json.Unmarshal(data, &saved); err == nil {
		err = saved.validate()
	}
	if err != nil {
		return nil, inputErrorf("%s is damaged: %v.\n%s", path, err, cure)
	}
	return saved.Counterexample, nil
}

func (f file) validate() error {
	switch {
	case f.Version < 1:
		return errors.New("it has no format version")
	case f.JDK.Home == "" || f.JDK.Release <= 0:
		return errors.New("it names no JDK")
	case f.Target == "":
		return errors.New("it names no target")
	case f.Kind == "":
		return errors.New("it names no kind of violation")
	case len(f.Schedule.Classes) == 0:
		return errors.New("its schedule lists no classes")
	case slices.ContainsFunc(f.Schedule.Choices, func(choice int) bool { return choice < 0 }):
		return errors.New("its schedule has a negative choice")
	}
	return nil
}

func inputErrorf(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
