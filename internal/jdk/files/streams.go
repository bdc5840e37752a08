package files

import (
	"math"
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/jdk/console"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	newFileMode = 0o666
	// The bits of RandomAccessFile's mode.
	readWriteMode   = 2
	synchronousMode = 4 | 8
)

func registerStreams(l *vm.Library) {
	natives(l.Class("java/io/FileDescriptor"), map[string]vm.Native{
		"getHandle": host.Constant(math.MaxUint64), "getAppend": host.Nothing,
		"close": func(c *vm.Call) { closeObject(c, c.Ref(0)) },
		"sync": func(c *vm.Call) {
			if _, d, ok := stepOnOpen(c, numberIn(c, c.Ref(0)), readsNames); ok && d.file.Sync() != nil {
				c.Throw("java/io/SyncFailedException", "sync failed")
			}
		},
	})
	// No cleaner ever runs, so none is kept.
	l.Class("java/io/FileCleanable").Native("register unregister", host.Nothing)
	natives(l.Class("java/io/Console"), map[string]vm.Native{"istty": host.Nothing, "ttyStatus": host.Nothing, "encoding": host.Nothing})

	length := onStream(readsFile, func(c *vm.Call, w *world, d descriptor) { c.ReturnLong(w.size(d)) })
	position := onStream(readsNames, func(c *vm.Call, _ *world, d descriptor) { c.ReturnLong(d.position) })
	natives(l.Class("java/io/FileInputStream"), map[string]vm.Native{
		"open": func(c *vm.Call) { openStream(c, syscall.O_RDONLY) },
		"read": readByte, "readBytes": readBytes, "skip": skip, "length": length, "position": position,
		"available":     func(c *vm.Call) { available(c, streamDescriptor(c)) },
		"isRegularFile": onStream(readsNames, func(c *vm.Call, _ *world, d descriptor) { c.ReturnBool(isRegular(d)) }),
	})
	natives(l.Class("java/io/FileOutputStream"), map[string]vm.Native{
		"open": func(c *vm.Call) {
			if c.Bool(2) {
				openStream(c, syscall.O_WRONLY|syscall.O_CREAT|syscall.O_APPEND)
			} else {
				openStream(c, syscall.O_WRONLY|syscall.O_CREAT|syscall.O_TRUNC)
			}
		},
		"write": writeByte, "writeBytes": writeBytes,
	})
	natives(l.Class("java/io/RandomAccessFile"), map[string]vm.Native{
		"open": openRandomAccess, "read": readByte, "readBytes": readBytes, "write": writeByte, "writeBytes": writeBytes,
		"length": length, "getFilePointer": position,
		"seek": onStream(readsNames, func(c *vm.Call, w *world, d descriptor) { checkIO(c, w.seek(d, c.Long(1))) }),
		"setLength": onStream(writesFile, func(c *vm.Call, w *world, d descriptor) {
			checkIO(c, w.truncate(d, c.Long(1)))
			checkIO(c, w.seek(d, min(d.position, c.Long(1))))
		}),
	})
}

func streamDescriptor(c *vm.Call) vm.Ref { return c.RefField(c.Ref(0), "fd") }

func onStream(e effect, use func(*vm.Call, *world, descriptor)) vm.Native {
	return func(c *vm.Call) {
		if w, d, ok := stepOnOpen(c, numberIn(c, streamDescriptor(c)), e); ok {
			use(c, w, d)
		}
	}
}

func isRegular(d descriptor) bool {
	info, _ := d.file.Stat()
	return info.Is(syscall.S_IFREG)
}

func openStream(c *vm.Call, flags int) {
	path := c.Text(1)
	d, ok, err := open(c, path, flags, newFileMode)
	if !ok {
		return
	}
	if err == nil {
		if info, _ := d.file.Stat(); info.Is(syscall.S_IFDIR) {
			checkIO(c, worldOf(c).close(d))
			err = syscall.EISDIR
		}
	}
	if number := errno(c, err); number != 0 {
		c.Throw("java/io/FileNotFoundException", path+" ("+reason(number)+")")
	}
	c.Set(streamDescriptor(c), "fd", vm.Int(d.number))
	c.Set(streamDescriptor(c), "append", vm.Bool(d.appends()))
}

func openRandomAccess(c *vm.Call) {
	flags := syscall.O_RDONLY
	if c.Int(2)&readWriteMode != 0 {
		flags = syscall.O_RDWR | syscall.O_CREAT
	}
	if c.Int(2)&synchronousMode != 0 {
		flags |= syscall.O_SYNC
	}
	openStream(c, flags)
}

func closeObject(c *vm.Call, object vm.Ref) {
	c.TouchField(object, c.ClassOf(object).Field("fd"), true)
	w := worldOf(c)
	if d := w.touch(numberIn(c, object), readsNames); c.Step() {
		c.Set(object, "fd", vm.Int(-1))
		checkIO(c, w.close(d))
	}
}

func readByte(c *vm.Call) {
	if data, _ := read(c, streamDescriptor(c), 1, current); len(data) > 0 {
		c.ReturnInt(int(data[0]))
	} else {
		c.ReturnInt(-1)
	}
}

func readBytes(c *vm.Call) {
	limit := len(console.Slice(c, 1, true))
	if limit == 0 {
		return
	}
	data, _ := read(c, streamDescriptor(c), limit, current)
	c.Heap.SetBytes(c.Ref(1), c.Int(2), data)
	c.ReturnInt(countOrEnd(data))
}

func countOrEnd(data []byte) int {
	if len(data) == 0 {
		return -1
	}
	return len(data)
}

func writeByte(c *vm.Call) { write(c, streamDescriptor(c), []byte{byte(c.Arg(1))}, current) }

func writeBytes(c *vm.Call) {
	if data := console.Slice(c, 1, false); len(data) > 0 {
		write(c, streamDescriptor(c), data, current)
	}
}

func skip(c *vm.Call) {
	const longestSkip = 1 << 20
	number := numberIn(c, streamDescriptor(c))
	if isStandardInput(c, number) {
		data, _ := console.Read(c, int(min(max(c.Long(1), 0), longestSkip)))
		c.ReturnLong(int64(len(data)))
	} else if w, d, ok := stepOnOpen(c, number, readsNames); ok {
		checkIO(c, w.seek(d, d.position+c.Long(1)))
		c.ReturnLong(c.Long(1))
	}
}

func available(c *vm.Call, object vm.Ref) {
	if number := numberIn(c, object); isStandardInput(c, number) {
		data, _ := console.Read(c, -1)
		c.ReturnInt(len(data))
	} else if w, d, ok := stepOnOpen(c, number, readsFile); ok {
		c.ReturnInt(int(min(max(w.size(d)-d.position, 0), math.MaxInt32)))
	}
}
