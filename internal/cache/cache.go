// Package cache is the user's folder of things that Sojourner can make again.
package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Variable is the environment variable that moves the cache.
const Variable = "SOJOURNER_CACHE"

// Root is the cache's folder, which may not exist yet.
func Root() (string, error) {
	if root := os.Getenv(Variable); root != "" {
		return filepath.Abs(root)
	}
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(root, "sojourner"))
}

// Trim removes the least recently used files of a folder until it is within both bounds.
// The newest always stays. Failures are left for the next time.
func Trim(folder string, maxFiles int, maxBytes int64) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for i, file := range files {
		if total += file.Size(); i > 0 && (i >= maxFiles || total > maxBytes) {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
