package classpath

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// maxWalked bounds the files that listing one folder visits.
const maxWalked = 200_000

// folder is a class path entry that is a directory.
type folder string

func (f folder) path() string { return string(f) }
func (f folder) close() error { return nil }

func (f folder) read(name string) ([]byte, error) {
	path := filepath.Join(string(f), name)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		data, err := readFile(path, info.Size())
		if err != nil {
			return nil, mistake("cannot read %s: %v; check its permissions, or compile it again", path, err)
		}
		return data, nil
	}
	return nil, nil
}

func readFile(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readExactly(file, uint64(size))
}

func (f folder) files() iter.Seq[string] {
	return func(yield func(string) bool) {
		walked := 0
		_ = fs.WalkDir(os.DirFS(string(f)), ".", func(name string, entry fs.DirEntry, err error) error {
			walked++
			switch {
			case walked > maxWalked:
				return fs.SkipAll
			case err != nil, entry.IsDir() && name != "." && strings.Contains(entry.Name(), "."):
				return fs.SkipDir // unreadable, or not a package
			case !entry.IsDir() && !yield(name):
				return fs.SkipAll
			}
			return nil
		})
	}
}
