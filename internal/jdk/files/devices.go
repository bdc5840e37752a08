package files

import (
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/jdk/console"
	"github.com/sojourner-mc/sojourner/internal/jdk/entropy"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const standardInput = "/dev/stdin"

var standardPaths = map[string]int{"/dev/stdout": console.Out, "/dev/stderr": console.Err}

// device is a file with no contents of its own. It discards what is written.
type device struct {
	// fill gives the bytes that are read; with none, the device is always at its end.
	fill func([]byte)
}

// openDevice returns nil for a path that names none of the devices that we stand in for.
func openDevice(m *vm.Machine, path string) vfs.File {
	switch path {
	case "/dev/null", standardInput, "/dev/stdout", "/dev/stderr":
		return &device{}
	case "/dev/zero":
		return &device{func(data []byte) { clear(data) }}
	case "/dev/random", "/dev/urandom":
		return &device{func(data []byte) { entropy.Fill(m, data) }}
	}
	return nil
}

func (d *device) ReadAt(data []byte, _ int64) (int, error) {
	if d.fill == nil {
		return 0, nil
	}
	d.fill(data)
	return len(data), nil
}

func (*device) Stat() (vfs.Info, error) {
	return vfs.Info{Mode: syscall.S_IFCHR | 0o666, Links: 1}, nil
}
func (*device) WriteAt([]byte, int64) error          { return nil }
func (*device) Truncate(int64) error                 { return syscall.EINVAL }
func (*device) Update(vfs.Change) error              { return syscall.EPERM }
func (*device) Lock(int16, int64, int64, bool) error { return nil }
func (*device) Sync() error                          { return syscall.EINVAL }
func (*device) Close() error                         { return nil }
