// Package source finds the source files of a trace.
package source

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// maxBytes is the size of the largest source file that is read.
const maxBytes = 8 << 20

var extensions = []string{".java", ".kt", ".scala", ".groovy"}

// usualFolders are where projects keep their sources.
var usualFolders = []string{".", "src", "src/main/java", "src/test/java"}

// Roots lists the folders in which the sources of a class path are likely to be: each entry, and the
// usual ones of the working folder and of the few folders above each entry.
func Roots(classPath []string) []string {
	var roots []string
	const above = 4 // as far as from build/classes/java/main
	for _, entry := range classPath {
		if info, err := os.Stat(entry); err != nil || !info.IsDir() {
			continue
		}
		for range above + 1 {
			for _, usual := range usualFolders {
				roots = append(roots, filepath.Join(entry, usual))
			}
			entry = filepath.Dir(entry)
		}
	}
	return append(roots, usualFolders...)
}

// Attach gives a trace the files that its places lie in, from the first root that has each. A root
// is a folder or a zip file.
func Attach(t *trace.Trace, roots []string) {
	missing := map[string]bool{}
	for _, place := range t.Places {
		if namesSource(place) {
			missing[place.Path()] = true
		}
	}
	t.Sources = map[string]*trace.Source{}
	for _, root := range roots {
		files := os.DirFS(root)
		if archive, err := zip.OpenReader(root); err == nil {
			defer func() { _ = archive.Close() }() // it was only read
			files = archive
		}
		for name := range missing {
			if lines := read(files, name); lines != nil {
				t.Sources[name] = &trace.Source{File: nearby(filepath.Join(root, name)), Lines: lines}
				delete(missing, name)
			}
		}
	}
}

// namesSource guards against a class file, which can name any path as its source.
func namesSource(place *trace.Place) bool {
	return slices.Contains(extensions, path.Ext(place.File)) && path.Base(place.File) == place.File && fs.ValidPath(place.Path())
}

// Locate finds the source file of a class in the first folder that has it, or returns "".
func Locate(class, file string, roots []string) string {
	place := &trace.Place{Class: class, File: file}
	for _, root := range roots {
		found := filepath.Join(root, place.Path())
		if info, err := os.Stat(found); err == nil && info.Mode().IsRegular() && namesSource(place) {
			return nearby(found)
		}
	}
	return ""
}

// Read gives the lines of a file that Locate has found, or nil.
func Read(file string) []string { return read(os.DirFS(filepath.Dir(file)), filepath.Base(file)) }

// Java ends a line in any of three ways.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func read(files fs.FS, name string) []string {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil
	}
	file, err := files.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	if err != nil {
		return nil
	}
	text := lineEnds.Replace(strings.ToValidUTF8(strings.TrimPrefix(string(data), "\uFEFF"), "\uFFFD"))
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func nearby(file string) string {
	file, _ = filepath.Abs(file)
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return file
}

// IsProgramFile reports whether a path, or the file that it links to, is named as code or its configuration is.
func IsProgramFile(file string) bool {
	linked, _ := filepath.EvalSymlinks(file)
	return slices.ContainsFunc(append([]string{".class", ".jar", ".jpf", ".star"}, extensions...), func(extension string) bool {
		return strings.EqualFold(filepath.Ext(file), extension) || strings.EqualFold(filepath.Ext(linked), extension)
	})
}
