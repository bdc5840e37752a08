// Package files implements java.io's file streams.
package files

import (
	"os"
	"path/filepath"

	"github.com/sojourner-mc/sojourner/internal/jdk/console"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	l.Class("java/io/FileDescriptor").Native("getHandle", host.Constant(^uint64(0))).Native("getAppend", host.Nothing)
	l.Class("java/io/FileOutputStream").Native("writeBytes", func(c *vm.Call) {
		console.Write(c, c.RefField(c.Ref(0), "fd"), descriptorOf(c), console.Slice(c, 1, false))
	})
	l.Class("java/io/FileInputStream").Native("readBytes", func(c *vm.Call) {
		if data, ok := console.Read(c, len(console.Slice(c, 1, true))); ok && len(data) > 0 {
			c.Heap.SetBytes(c.Ref(1), c.Int(2), data)
			c.ReturnInt(len(data))
		} else if c.Int(3) > 0 {
			c.ReturnInt(-1)
		}
	}).Native("available0", func(c *vm.Call) {
		data, _ := console.Read(c, -1)
		c.ReturnInt(len(data))
	})
	l.Class("java/io/UnixFileSystem").Native("getBooleanAttributes0", func(c *vm.Call) {
		if info, err := os.Stat(c.String(c.RefField(c.Ref(1), "path"))); err == nil {
			c.ReturnInt(1 | 2<<vm.Bool(info.IsDir()))
		}
	}).Native("canonicalize0", func(c *vm.Call) { c.ReturnString(filepath.Clean(c.Text(1))) })
}

func descriptorOf(c *vm.Call) int { return int(int32(c.Get(c.RefField(c.Ref(0), "fd"), "fd"))) }
