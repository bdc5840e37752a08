package cluster

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/vfs"
)

// fence is a vfs.Gate that keeps a job to its shipped class path and the JDK.
type fence struct {
	folder   string
	withheld map[string]bool
	mutex    sync.Mutex
	// roots are those two, and what the JDK's links lead to.
	roots []string
}

func newFence(b *bundle, folder, jdk string) *fence {
	f := &fence{folder: folder, withheld: map[string]bool{}, roots: []string{folder, jdk}}
	for _, name := range b.Withheld {
		f.withheld[filepath.Join(folder, name)], f.withheld[filepath.Dir(filepath.Join(folder, name))+"/"] = true, true
	}
	return f
}

func isWithin(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }

func (f *fence) Admit(path string, lists bool) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	switch {
	case f.withheld[path] || lists && f.withheld[path+"/"]:
		_, name, _ := strings.Cut(strings.TrimPrefix(path, f.folder+"/"), "/")
		return vfs.Unmodelled("reading ./" + name + " on a worker, which gets only the classes of the working folder")
	case slices.ContainsFunc(f.roots, func(root string) bool { return isWithin(path, root) }):
		if target, err := os.Readlink(path); err == nil && filepath.IsAbs(target) {
			f.roots = append(f.roots, filepath.Clean(target))
		} else if err == nil {
			f.roots = append(f.roots, filepath.Join(filepath.Dir(path), target))
		}
	case lists || !slices.ContainsFunc(f.roots, func(root string) bool { return isWithin(root, path) }):
		return vfs.Unmodelled("reading " + path + " on a worker, outside the class path and the JDK")
	}
	return nil
}

func (*fence) Environment() ([]string, bool) { return nil, false }
