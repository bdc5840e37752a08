package checkpoint

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/identity"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// difference says why a checkpoint is of another search, or is "". Another build's may yet fit.
func (m *manifest) difference(b Binding, classes *classpath.Path) string {
	switch was := m.Binding; {
	case was.Program != b.Program:
		return "it is of the program " + was.Program
	case !slices.Equal(was.Args, b.Args):
		return fmt.Sprintf("its arguments were %q", was.Args)
	case was.JDK != b.JDK:
		return "it was made on " + was.JDK + ", and this is " + b.JDK
	}
	for _, option := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(b.Options)), maps.Keys(m.Binding.Options)))) {
		if m.Binding.Options[option] != b.Options[option] {
			return "it was made with other options (" + option + ")"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Search.Knowledge.Classes)) {
		if data, _, _ := classes.Class(name); vm.Digest(data) != m.Search.Knowledge.Classes[name] {
			return "the class " + strings.ReplaceAll(name, "/", ".") + " has changed"
		}
	}
	for _, path := range slices.Sorted(maps.Keys(m.Read)) {
		if stamp(path) != m.Read[path] {
			return "the program reads " + path + ", which has changed"
		}
	}
	return ""
}

// listing ends the path of a folder whose names were read.
const listing = "/."

const largestDigested = 64 << 20

func stamp(path string) string {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return "absent"
	case strings.HasSuffix(path, listing):
		entries, _ := os.ReadDir(path)
		return vm.Digest(fmt.Append(nil, entries))
	case !info.Mode().IsRegular():
		target, _ := os.Readlink(path)
		return info.Mode().Type().String() + target
	case info.Size() > largestDigested:
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	return identity.File(path)
}

func stampEnvironment() string {
	return vm.Digest(fmt.Appendf(nil, "%q", slices.Sorted(slices.Values(os.Environ()))))
}

// inputs is a vfs.Gate that admits everything, and notes it.
type inputs struct {
	mutex       sync.Mutex
	read        map[string]string
	environment string
}

func (i *inputs) Admit(path string, lists bool) error {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if lists {
		path += listing
	}
	if _, known := i.read[path]; !known {
		i.read[path] = stamp(path)
	}
	return nil
}

func (i *inputs) Environment() ([]string, bool) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.environment = stampEnvironment()
	return os.Environ(), true
}
