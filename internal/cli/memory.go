package cli

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
)

// defaultMemoryLimit leaves a fifth of the memory to the system, and to the search's last steps.
func defaultMemoryLimit() uint64 {
	return min(physicalMemory(), cgroupMemory(os.DirFS("/"))) / 5 * 4
}

// cgroupMemory returns the tightest limit of the process's control groups and their ancestors.
func cgroupMemory(root fs.FS) uint64 {
	limit := uint64(math.MaxUint64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // absent where there are no control groups
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) != 3 {
			continue
		}
		mount, file := "sys/fs/cgroup", "memory.max"
		if controllers := fields[1]; strings.Contains(controllers, "memory") { // version 1
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		// A container sees its own group at the mount's root, whatever the group is called.
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join(mount, group, file))
			if bytes, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

// assumedMemory stands in when the system does not say how much it has.
const assumedMemory = 8 << 30
