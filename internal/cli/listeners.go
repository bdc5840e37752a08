package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/counterexample"
	"github.com/sojourner-mc/sojourner/internal/ext"
	"github.com/sojourner-mc/sojourner/internal/ext/script"
)

// listenerFlags are a command's listeners.
type listenerFlags struct {
	files []string
	// These are what a counterexample records of them.
	builtIn []string
	scripts []counterexample.Listener
}

func (f *listenerFlags) add(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.files, "listener", nil, "observe, steer or judge the search with the Starlark script `FILE.star`; repeatable")
}

// addListeners gives a search the binary's extensions, and then the scripts.
func (a *app) addListeners(f *checkFlags) error {
	scripts, err := loadScripts(f.listeners.files, a.Err)
	if err != nil {
		return err
	}
	for _, extension := range a.extensions {
		f.options.Extensions = append(f.options.Extensions, extension)
		f.listeners.builtIn = append(f.listeners.builtIn, extension().Name)
	}
	for _, s := range scripts {
		path, _ := filepath.Abs(s.Path) // it has just been read
		f.options.Extensions = append(f.options.Extensions, s.Listener)
		f.listeners.scripts = append(f.listeners.scripts, counterexample.Listener{Path: path, Digest: s.Digest()})
	}
	return nil
}

func loadScripts(files []string, prints io.Writer) (scripts []*script.Script, err error) {
	for _, file := range files {
		if file == "" {
			return nil, inputErrorf("--listener names no file.\nGive it a Starlark script; see docs/extending.md.")
		}
		s, err := script.Load(file, prints)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, s)
	}
	return scripts, nil
}

// listenersOf gives the listeners that a counterexample was found with. One of the files stands in for
// a saved script with the same text. The others come last, and added names the first of those.
func (a *app) listenersOf(saved *counterexample.Counterexample, files []string) (extensions []ext.Extension, added string, err error) {
	unused := slices.Clone(a.extensions)
	for _, name := range saved.Extensions {
		i := slices.IndexFunc(unused, func(extension ext.Extension) bool { return extension().Name == name })
		if i < 0 {
			return nil, "", inputErrorf("the counterexample was found with the extension %q, which this binary lacks.\nReplay it with the binary that saved it.", name)
		}
		extensions = append(extensions, unused[i])
		unused = slices.Delete(unused, i, i+1)
	}
	given, err := loadScripts(files, a.Err)
	if err != nil {
		return nil, "", err
	}
	for _, listener := range saved.Listeners {
		var s *script.Script
		if i := slices.IndexFunc(given, func(s *script.Script) bool { return s.Digest() == listener.Digest }); i >= 0 {
			s = given[i]
			given = slices.Delete(given, i, i+1)
		} else if s, err = loadSaved(listener, a.Err); err != nil {
			return nil, "", err
		}
		extensions = append(extensions, s.Listener)
	}
	for _, s := range given {
		extensions, added = append(extensions, ext.Bystander(s.Listener)), cmp.Or(added, s.Path)
	}
	return extensions, added, nil
}

func loadSaved(listener counterexample.Listener, prints io.Writer) (*script.Script, error) {
	const cure = "Give --listener the script as it was, or check the program again with --save."
	if _, err := os.Stat(listener.Path); err != nil {
		return nil, inputErrorf("the counterexample's listener, %s, is missing.\n%s", listener.Path, cure)
	}
	s, err := script.Load(listener.Path, prints)
	if err == nil && s.Digest() != listener.Digest {
		return nil, inputErrorf("the listener %s has changed since the counterexample was saved.\n%s", listener.Path, cure)
	}
	return s, err
}
