package engine

import "golang.org/x/sys/unix"

// residentBytes is the most memory that the process has held.
func residentBytes() uint64 {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // it cannot fail for this process
	return uint64(usage.Maxrss)
}
