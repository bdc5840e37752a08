package cli

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/model"
)

// maxModelFiles keeps a wrong folder from being read whole.
const maxModelFiles = 10_000

// openModels reads the stand-ins. As on a class path, the first entry that has a class wins.
func (p *program) openModels(ctx context.Context, entries []string) error {
	classes := map[string][]byte{}
	for _, entry := range entries {
		absolute, err := existingFile(entry)
		if err != nil {
			return err
		}
		found, err := p.readModel(ctx, absolute)
		if err != nil {
			return err
		} else if len(found) == 0 {
			return inputErrorf("--model %s holds no class and no source.\nName a folder, a jar or a .java file of stand-ins.", entry)
		}
		maps.Copy(found, classes)
		classes, p.models = found, append(p.models, absolute)
	}
	var err error
	if len(entries) > 0 {
		p.Models, err = model.New(classes, p.JDK, p.Path)
	}
	return err
}

// readModel gives the classes of a jar, a source file, or a folder of sources or else of classes.
func (p *program) readModel(ctx context.Context, entry string) (map[string][]byte, error) {
	var sources []string
	files := 0
	err := filepath.WalkDir(entry, func(path string, _ fs.DirEntry, err error) error {
		if files++; isSource(path) {
			sources = append(sources, path)
		}
		if files > maxModelFiles {
			return fs.SkipAll
		}
		return err
	})
	classes := map[string][]byte{}
	switch {
	case err != nil:
		return nil, inputErrorf("cannot read %s: %v.\nCheck its permissions.", entry, cause(err))
	case files > maxModelFiles:
		return nil, inputErrorf("--model %s has more than %d files.\nName a folder that holds only the stand-ins.", entry, maxModelFiles)
	case sources != nil:
		if info, err := os.Stat(entry); err == nil && !info.IsDir() {
			entry = filepath.Dir(entry)
		}
		compiled, err := p.compiler.CompileStandIns(ctx, entry, sources, p.Path.Entries())
		for file, data := range compiled {
			classes[strings.TrimSuffix(file, ".class")] = data
		}
		return classes, err
	}
	path, err := classpath.Open(entry, p.JDK.Release)
	if err != nil {
		return nil, err
	}
	defer func() { _ = path.Close() }() // it was only read
	for _, name := range path.ClassNames() {
		data, _, err := path.Class(name)
		if err != nil {
			return nil, err
		}
		classes[name] = append([]byte(nil), data...)
	}
	return classes, nil
}
