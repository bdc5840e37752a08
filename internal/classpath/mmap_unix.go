//go:build unix

package classpath

import (
	"os"
	"syscall"
)

// mapFile maps a file for the life of the process, because parsed classes alias its bytes.
func mapFile(path string, size int64) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return syscall.Mmap(int(f.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_SHARED)
}
