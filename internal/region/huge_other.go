//go:build !linux

package region

// PreferHugePages does nothing on a system that has no such advice.
func PreferHugePages[T any]([]T) {}
