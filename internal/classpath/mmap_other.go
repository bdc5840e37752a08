//go:build !unix

package classpath

import "os"

func mapFile(path string, _ int64) ([]byte, error) { return os.ReadFile(path) }
