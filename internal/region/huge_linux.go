package region

import "golang.org/x/sys/unix"

// PreferHugePages asks for large pages, which make first touches and random probes much cheaper.
func PreferHugePages[T any](part []T) {
	_ = unix.Madvise(Bytes(part), unix.MADV_HUGEPAGE) // advice: ignoring it only costs time
}
