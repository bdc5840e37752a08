//go:build !linux && !darwin

package cli

func physicalMemory() uint64 { return assumedMemory }
