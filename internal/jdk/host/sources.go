package host

import (
	"io/fs"
	"path"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
	"github.com/sojourner-mc/sojourner/java"
)

// AddSources makes library code of a package of the Java API. It must have no nested classes, so that its files name them all.
func AddSources(l *vm.Library, folder string) {
	sources, _ := fs.ReadDir(java.Sources(), path.Join(java.Root, folder)) // they are embedded
	for _, source := range sources {
		l.Class(path.Join(folder, strings.TrimSuffix(source.Name(), ".java")))
	}
}
