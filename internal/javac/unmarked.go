package javac

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
)

// runUnmarked compiles a target whose sources may start with a byte-order mark. Windows editors
// write one and javac rejects it, so javac is then given copies without it.
func (c *Compiler) runUnmarked(ctx context.Context, t *target) (*compilation, error) {
	if !bytes.HasPrefix(t.text, []byte(byteOrderMark)) {
		compiled, err := c.runOn(ctx, t, t.path, t.root)
		if err == nil || !strings.Contains(err.Error(), `'\ufeff'`) {
			return compiled, err
		}
	}
	copies, err := temporaryFolder()
	if err != nil {
		return nil, err
	}
	defer removeTemporary(copies)
	copyOf := func(source string) string { return filepath.Join(copies, strings.TrimPrefix(source, t.root)) }
	for source, text := range reachableSources(t) {
		if err := os.MkdirAll(filepath.Dir(copyOf(source)), 0o700); err != nil {
			return nil, err
		}
		if err := os.WriteFile(copyOf(source), bytes.TrimPrefix(text, []byte(byteOrderMark)), 0o600); err != nil {
			return nil, err
		}
	}
	compiled, err := c.runOn(ctx, t, copyOf(t.path), copies, t.root)
	if err != nil && ctx.Err() == nil {
		return nil, inputErrorf("%s", strings.ReplaceAll(err.Error(), copies, t.root))
	}
	return compiled, err
}

// reachableSources reads the target, the sources that it mentions, those that they mention, and so on.
func reachableSources(t *target) map[string][]byte {
	sources := map[string][]byte{t.path: t.text}
	vocabulary := words{}
	vocabulary.add(string(t.text))
	for known := 0; known < len(sources); {
		known = len(sources)
		for _, file := range vocabulary.inputFiles([]string{t.root}) {
			if _, seen := sources[file]; seen || filepath.Ext(file) != ".java" {
				continue
			}
			if text, err := os.ReadFile(file); err == nil {
				sources[file] = text
				vocabulary.add(string(text))
			}
		}
	}
	return sources
}
