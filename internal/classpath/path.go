// Package classpath finds the bytes of classes: in the JDK's image, and in folders and jars.
//
// Everything here is safe for concurrent use. Errors that the user can mend are of
// type *verdict.InputError.
package classpath

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// maxClassNames bounds the answer of ClassNames.
const maxClassNames = 200_000

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// source is a folder or a jar. Its files have slash-separated, relative names.
type source interface {
	path() string
	// read returns nil for a file that is absent.
	read(name string) ([]byte, error)
	files() iter.Seq[string]
	close() error
}

// Path is a class path.
type Path struct {
	release int
	entries []string
	sources []source
	// sealed is set if manifests add nothing.
	sealed bool

	mu        sync.RWMutex
	overrides []*override
}

// override is a source that is opened when a class that it owns is first wanted.
type override struct {
	owns   func(internalName string) bool
	open   func() (source, error)
	opened source // guarded by Path.mu
}

// Open opens a class path, written as for "java -cp". The release selects among the
// versions in multi-release jars. Entries that do not exist are ignored.
func Open(spec string, release int) (*Path, error) { return (&Path{release: release}).open(spec) }

// OpenSealed is Open, but follows no manifest, so it reads only what it is given.
func OpenSealed(spec string, release int) (*Path, error) {
	return (&Path{release: release, sealed: true}).open(spec)
}

// Sources lists the folders and jars that exist, with those that manifests add.
func (p *Path) Sources() (paths []string) {
	for _, s := range p.sources {
		paths = append(paths, s.path())
	}
	return paths
}

func (p *Path) open(spec string) (*Path, error) {
	for entry := range strings.SplitSeq(spec, string(os.PathListSeparator)) {
		p.entries = append(p.entries, expand(entry)...)
	}
	seen := map[string]bool{}
	for _, entry := range p.entries {
		if err := p.add(entry, seen); err != nil {
			_ = p.Close()
			return nil, err
		}
	}
	return p, nil
}

// expand makes an entry absolute, and turns "dir/*" into the jars in dir.
func expand(entry string) []string {
	entry = absolute(entry)
	dir, last := filepath.Split(entry)
	if last != "*" {
		return []string{entry}
	}
	files, _ := os.ReadDir(dir) // a folder that cannot be listed adds nothing, as for java
	var jars []string
	for _, file := range files {
		if ext := filepath.Ext(file.Name()); ext == ".jar" || ext == ".JAR" {
			jars = append(jars, filepath.Join(dir, file.Name()))
		}
	}
	return jars
}

// add appends an entry, and then whatever its manifest adds to the class path.
func (p *Path) add(entry string, seen map[string]bool) error {
	target := resolve(entry)
	if seen[target] {
		return nil
	}
	seen[target] = true
	s, err := openSource(entry, p.release)
	if s == nil {
		return err
	}
	p.sources = append(p.sources, s)
	if j, ok := s.(*jar); ok && !p.sealed {
		for _, next := range j.manifest.classPath(filepath.Dir(target)) {
			if err := p.add(next, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

// openSource returns nil for an entry that is neither a folder nor a file.
func openSource(entry string, release int) (source, error) {
	info, err := os.Stat(entry)
	switch {
	case err == nil && info.IsDir():
		return folder(entry), nil
	case err == nil && info.Mode().IsRegular():
		j, err := openJar(entry, release)
		if err != nil {
			return nil, err
		}
		return j, nil
	}
	return nil, nil
}

// Close releases the open jars. Bytes that were already returned stay valid.
func (p *Path) Close() error {
	p.mu.RLock()
	defer p.mu.RUnlock()
	var err error
	for _, s := range p.sources {
		err = errors.Join(err, s.close())
	}
	for _, o := range p.overrides {
		if o.opened != nil {
			err = errors.Join(err, o.opened.close())
		}
	}
	return err
}

// Override registers a jar whose classes win over those of every entry. The first
// look-up of a class that it owns calls entry, which returns the jar's path.
func (p *Path) Override(owns func(internalName string) bool, entry func() (string, error)) {
	o := &override{owns: owns}
	o.open = sync.OnceValues(func() (source, error) {
		path, err := entry()
		if err != nil {
			return nil, err
		}
		s, err := openSource(absolute(path), p.release)
		if s == nil && err == nil {
			err = fmt.Errorf("opening %s: %w", path, os.ErrNotExist)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		o.opened = s
		return s, err
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.overrides = append(p.overrides, o)
}

// Class returns the bytes of a class and the folder or jar that holds it; data is nil if none does.
func (p *Path) Class(internalName string) (data []byte, entry string, err error) {
	file, ok := classFile(internalName)
	if !ok {
		return nil, "", nil
	}
	sources, err := p.sourcesOf(internalName)
	if err != nil {
		return nil, "", err
	}
	for _, s := range sources {
		if data, err := s.read(file); data != nil || err != nil {
			return data, s.path(), err
		}
	}
	return nil, "", nil
}

func (p *Path) sourcesOf(internalName string) ([]source, error) {
	p.mu.RLock()
	overrides := p.overrides
	p.mu.RUnlock()
	for _, o := range overrides {
		if o.owns(internalName) {
			s, err := o.open()
			return append([]source{s}, p.sources...), err
		}
	}
	return p.sources, nil
}

// classFile returns the name of a class's file. The checked program chooses
// class names, so any that could lead out of an entry is refused.
func classFile(internalName string) (string, bool) {
	if !utf8.ValidString(internalName) { // modified UTF-8 differs for NUL and beyond U+FFFF
		internalName = string(utf16.Decode(classfile.DecodeString(internalName)))
	}
	if strings.ContainsAny(internalName, ".\\\x00") || strings.Contains("/"+internalName+"/", "//") {
		return "", false
	}
	file := internalName + ".class"
	return file, filepath.IsLocal(file)
}

// Entries returns the entries that were given, absolute and with wildcards expanded.
// It includes those that do not exist, but not what manifests and overrides add.
func (p *Path) Entries() []string { return slices.Clone(p.entries) }

// ClassNames returns the internal names of the path's classes, sorted. It stops
// early in a huge jar or tree, since an entry may well be someone's home folder.
func (p *Path) ClassNames() []string {
	names := map[string]bool{}
	for _, s := range p.sources {
		for file := range s.files() {
			if len(names) == maxClassNames {
				break
			}
			// A hyphen marks META-INF, module-info and package-info; a dot cannot be in a class's name.
			if name, ok := strings.CutSuffix(file, ".class"); ok && name != "" && !strings.ContainsAny(name, "-.") {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}
