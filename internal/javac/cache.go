package javac

import (
	"os"
	"path/filepath"
	"time"

	usercache "github.com/sojourner-mc/sojourner/internal/cache"
)

// The cache's folders. API jars are never evicted: they are tiny, and build scripts keep their paths.
const (
	apiFolder      = "api"
	programsFolder = "programs"
)

const (
	maxPrograms     = 200
	maxProgramBytes = 256 << 20
	// A jar's modification time stands for its last use, to within this much.
	useResolution = time.Hour
)

// cache keeps jars in the user's cache folder or, if that cannot be written, in a temporary one.
type cache struct {
	root      string // "" when the user has no cache folder
	temporary string
	// unusable is why the temporary folder had to be used.
	unusable error
}

func userCache() cache {
	root, err := usercache.Root()
	return cache{root: root, unusable: err}
}

// load returns a jar's path and its files, or no files if it is absent or damaged.
func (c *cache) load(folder, name string) (string, map[string][]byte) {
	for _, root := range []string{c.temporary, c.root} {
		if root == "" {
			continue
		}
		path := filepath.Join(root, folder, name)
		if files := readJar(path); files != nil {
			markUsed(path)
			return path, files
		}
	}
	return "", nil
}

// store writes a jar and returns its path.
func (c *cache) store(folder, name string, files map[string][]byte) (path string, err error) {
	if c.root != "" {
		path = filepath.Join(c.root, folder, name)
		if err = writeJar(path, files); err == nil {
			return path, nil
		}
		c.unusable = err
	}
	if c.temporary == "" {
		if c.temporary, err = temporaryFolder(); err != nil {
			return "", err
		}
	}
	path = filepath.Join(c.temporary, folder, name)
	if err := writeJar(path, files); err != nil {
		return "", c.unusableError()
	}
	return path, nil
}

func (c *cache) unusableError() error {
	return inputErrorf("the cache folder cannot be written: %v.\nSet %s to a folder that can.", c.unusable, usercache.Variable)
}

func (c *cache) close() error { return os.RemoveAll(c.temporary) }

func markUsed(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > useResolution {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // a read-only cache is never trimmed either
	}
}

func temporaryFolder() (string, error) {
	folder, err := os.MkdirTemp("", "sojourner-")
	if err != nil {
		return "", inputErrorf("cannot make a temporary folder in %s: %v.\nSet TMPDIR to a folder that can be written.",
			os.TempDir(), cause(err))
	}
	return filepath.Abs(folder)
}

// removeTemporary ignores failure, since a leftover folder is no reason to fail a check.
func removeTemporary(path string) { _ = os.RemoveAll(path) }
