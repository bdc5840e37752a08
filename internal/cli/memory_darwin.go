package cli

import "golang.org/x/sys/unix"

func physicalMemory() uint64 {
	bytes, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return assumedMemory
	}
	return bytes
}
