package javac

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"
)

// words is the vocabulary of a compilation: each word of its sources and of the paths that javac
// read. A file can affect that compilation, by an edit or by appearing and shadowing another,
// only if its name and its package are in the vocabulary. That keeps the search for such files
// small even when the source root, or the class path's ".", is a home folder.
type words map[string]bool

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '$' || !isNamePart(r) })
}

func (w words) add(text string) {
	for _, word := range splitWords(text) {
		w[word] = true
	}
}

func (w words) mention(fileName string) bool {
	parts := splitWords(strings.TrimSuffix(fileName, filepath.Ext(fileName)))
	return len(parts) == 0 || w[parts[0]]
}

func (w words) String() string { return strings.Join(slices.Sorted(maps.Keys(w)), " ") }

// inputFiles lists the files that could affect a compilation. Each place is a file, which always
// counts, or a folder of sources and classes.
func (w words) inputFiles(places []string) []string {
	var files []string
	for _, place := range places {
		if info, err := os.Stat(place); err == nil && info.IsDir() {
			files = w.appendMentioned(files, place, []fs.FileInfo{info})
		} else {
			files = append(files, place)
		}
	}
	return files
}

func (w words) appendMentioned(files []string, folder string, ancestors []fs.FileInfo) []string {
	entries, _ := os.ReadDir(folder) // what we cannot list, javac cannot either
	for _, entry := range entries {
		name := entry.Name()
		if !w.mention(name) {
			continue
		}
		path := filepath.Join(folder, name)
		switch filepath.Ext(name) {
		case ".java", ".class":
			files = append(files, path)
		case "":
			info, err := os.Stat(path)
			loops := func(ancestor fs.FileInfo) bool { return os.SameFile(ancestor, info) }
			if err == nil && info.IsDir() && !slices.ContainsFunc(ancestors, loops) {
				files = w.appendMentioned(files, path, append(ancestors, info))
			}
		}
	}
	return files
}

// digestFiles identifies files by their paths and contents. An unreadable one counts by its error.
func digestFiles(paths []string) string {
	var summary []byte
	for _, path := range paths {
		digest, err := digestFile(path)
		summary = fmt.Appendf(summary, "%q %x %v\n", path, digest, err)
	}
	return fmt.Sprintf("%x", xxh3.Hash128(summary).Bytes())
}

func digestFile(path string) ([16]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return [16]byte{}, err
	}
	defer func() { _ = file.Close() }()
	hasher := xxh3.New()
	_, err = io.Copy(hasher, file)
	return hasher.Sum128().Bytes(), err
}

// editedSince reports whether a file may have changed under javac's hands.
func editedSince(start time.Time, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.ModTime().After(start) && !info.ModTime().After(time.Now())
	})
}
