package engine

import (
	"fmt"
	"os"
)

// residentBytes is the memory that the process holds.
func residentBytes() uint64 {
	var size, resident uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &size, &resident) // the kernel's format is fixed
	}
	return resident * uint64(os.Getpagesize())
}
