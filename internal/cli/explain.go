package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/cache"
	"github.com/sojourner-mc/sojourner/internal/counterexample"
	"github.com/sojourner-mc/sojourner/internal/diagnose"
	"github.com/sojourner-mc/sojourner/internal/source"
	"github.com/sojourner-mc/sojourner/internal/statechart"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The cache keeps the latest counterexamples, so that every report can end with a command that replays it.
const (
	keptCounterexamples     = 500
	keptCounterexampleBytes = 64 << 20
)

// explain gives each violation its sources and its diagnosis.
func (p *program) explain(name string, result *verdict.Result, sourcePath string) {
	for i := range result.Violations {
		if v := &result.Violations[i]; v.Trace != nil {
			v.Trace.Program = name
			source.Attach(v.Trace, p.sourceRoots(sourcePath))
			v.Explanation = diagnose.Explain(v)
			statechart.Explain(v)
		}
	}
}

func (p *program) sourceRoots(sourcePath string) []string {
	roots := append(filepath.SplitList(sourcePath), p.sources...)
	if isSource(p.target) {
		root := filepath.Dir(p.target)
		roots = append(roots, root, filepath.Join(root, strings.Repeat("../", strings.Count(p.Main, "."))))
	}
	return slices.Concat(roots, source.Roots(p.classPath))
}

// keep saves a counterexample in the file given, or else in the cache, and returns where it is. A
// cache that cannot be written is no error, and gives "".
func keep(saved *counterexample.Counterexample, file string) (string, error) {
	if file != "" {
		if err := saved.Save(file); err != nil {
			return "", err
		}
		return file, nil
	}
	root, err := cache.Root()
	content, _ := json.Marshal(saved) // Save would fail too
	folder := filepath.Join(root, "bugs")
	file = filepath.Join(folder, fmt.Sprintf("%08x.json", uint32(xxh3.Hash(content))))
	if err != nil || os.MkdirAll(folder, 0o700) != nil || saved.Save(file) != nil {
		return "", nil
	}
	cache.Trim(folder, keptCounterexamples, keptCounterexampleBytes)
	return file, nil
}
