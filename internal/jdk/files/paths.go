package files

import (
	"maps"
	"math"
	"path"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	dispatcher = "sun/nio/fs/UnixNativeDispatcher"
	diskSpace  = "asking about a disk or its free space"
)

// registerPaths implements the system calls behind java.nio.file.
func registerPaths(l *vm.Library) {
	calls := map[string]vm.Native{
		"init": capabilities,
		"getcwd": func(c *vm.Call) {
			folder, err := syscall.Getwd()
			returnBytes(c, folder, err)
		},
		"strerror": func(c *vm.Call) { returnBytes(c, reason(syscall.Errno(c.Int(0))), nil) },
		"open":     func(c *vm.Call) { openPath(c, text(c, 0), 1) },
		"openat":   func(c *vm.Call) { openPath(c, textAt(c, 0), 2) },
		"close":    closeNumber, "closedir": closeNumber,
		"dup": onNumber(readsNames, func(c *vm.Call, w *world, d descriptor) error {
			duplicate, err := w.open(w.pathOf(d), d.flags, 0) // only folders are duplicated
			c.ReturnInt(duplicate.number)
			return err
		}),
		"opendir": openFolder,
		"fdopendir": func(c *vm.Call) {
			if w := stepOn(c, readsNames); w != nil {
				checkUnix(c, w.list(w.descriptors[c.Int(0)]))
				c.ReturnLong(int64(c.Int(0)))
			}
		},
		"readdir": onNumber(readsNames, func(c *vm.Call, w *world, d descriptor) error {
			if d.position == int64(len(d.names)) {
				return nil
			}
			returnBytes(c, d.names[d.position], nil)
			return w.seek(d, d.position+1)
		}),
		"readlink": onNames(readsNames, func(c *vm.Call, w *world) error {
			target, err := w.ReadLink(text(c, 0))
			returnBytes(c, target, err)
			return nil
		}),
		"realpath": onNames(readsNames, func(c *vm.Call, w *world) error {
			resolved, err := w.Resolve(text(c, 0))
			returnBytes(c, resolved, err)
			return nil
		}),
		"mkdir":    onNames(writesNames, func(c *vm.Call, w *world) error { return w.MakeFolder(text(c, 0), uint32(c.Int(1))) }),
		"link":     onNames(writesNames, func(c *vm.Call, w *world) error { return w.Link(text(c, 0), text(c, 1)) }),
		"symlink":  onNames(writesNames, func(c *vm.Call, w *world) error { return w.Symlink(text(c, 0), text(c, 1)) }),
		"unlink":   onNames(writesNames, func(c *vm.Call, w *world) error { return w.Remove(text(c, 0), false) }),
		"rmdir":    onNames(writesNames, func(c *vm.Call, w *world) error { return w.Remove(text(c, 0), true) }),
		"unlinkat": onNames(writesNames, func(c *vm.Call, w *world) error { return w.Remove(textAt(c, 0), c.Int(2)&unix.AT_REMOVEDIR != 0) }),
		"rename":   onNames(writesNames, func(c *vm.Call, w *world) error { return w.Rename(text(c, 0), text(c, 1)) }),
		"renameat": onNames(writesNames, func(c *vm.Call, w *world) error { return w.Rename(textAt(c, 0), textAt(c, 2)) }),
		"mknod":    host.Refuse("copying a device or a pipe"),
		"statvfs":  host.Refuse(diskSpace),
	}
	maps.Copy(calls, attributeCalls())
	natives(l.Class(dispatcher), calls)

	linux := map[string]vm.Native{"init": host.Nothing, "posix_fadvise": host.Nothing, "directCopy": copyWhole, "setmntent": host.Refuse(diskSpace)}
	maps.Copy(linux, extendedAttributeCalls())
	natives(l.Class("sun/nio/fs/LinuxNativeDispatcher"), linux)
	natives(l.Class("sun/nio/fs/UnixCopyFile"), map[string]vm.Native{"transfer": copyWhole})
	natives(l.Class("sun/nio/fs/UnixFileSystem"), map[string]vm.Native{"bufferedCopy": copyWhole})
	// These keep each thread's spare buffers for paths.
	l.Class("sun/nio/fs/NativeBuffers").Silent("*")
}

func capabilities(c *vm.Call) {
	var all uint64
	for _, name := range []string{"SUPPORTS_OPENAT", "SUPPORTS_FUTIMES", "SUPPORTS_FUTIMENS", "SUPPORTS_LUTIMES", "SUPPORTS_XATTR"} {
		if c.Target.Class.Field(name) != nil {
			all |= c.Get(c.Target.Class.Statics(), name)
		}
	}
	c.Return(all)
}

// text reads the C string at an argument's address.
func text(c *vm.Call, arg int) string { return unsafe.CString(c, c.Long(arg)) }

// textAt reads a path that is given as an open folder and, in the next argument, a C string.
func textAt(c *vm.Call, arg int) string {
	name := text(c, arg+1)
	if path.IsAbs(name) || c.Int(arg) == unix.AT_FDCWD {
		return name
	}
	w := worldOf(c)
	return w.pathOf(w.descriptors[c.Int(arg)]) + "/" + name
}

func returnBytes(c *vm.Call, text string, err error) {
	checkUnix(c, err)
	c.ReturnRef(c.NewBytes([]byte(text)))
}

func onNames(e effect, call func(*vm.Call, *world) error) vm.Native {
	return func(c *vm.Call) {
		if w := stepOn(c, e); w != nil {
			checkUnix(c, call(c, w))
		}
	}
}

// onNumber makes a native whose first argument is a descriptor. An open folder's handle is one too.
func onNumber(e effect, call func(*vm.Call, *world, descriptor) error) vm.Native {
	return func(c *vm.Call) {
		if w, d, ok := stepOnOpen(c, c.Int(0), e); ok {
			checkUnix(c, call(c, w, d))
		}
	}
}

func closeNumber(c *vm.Call) {
	onNumber(readsNames, func(_ *vm.Call, w *world, d descriptor) error { return w.close(d) })(c)
}

func openPath(c *vm.Call, path string, flagsArg int) {
	d, _, err := open(c, path, c.Int(flagsArg), uint32(c.Int(flagsArg+1)))
	checkUnix(c, err)
	c.ReturnInt(d.number)
}

func openFolder(c *vm.Call) {
	if d, ok, err := open(c, text(c, 0), syscall.O_RDONLY|syscall.O_DIRECTORY, 0); ok {
		checkUnix(c, err)
		checkUnix(c, worldOf(c).list(d))
		c.ReturnLong(int64(d.number))
	}
}

// copyWhole copies between two files that have just been opened.
func copyWhole(c *vm.Call) {
	worldOf(c).touch(c.Int(0), writesFile)
	if w, source, ok := stepOnOpen(c, c.Int(1), readsFile); ok {
		_, err := w.transfer(source, 0, math.MaxInt64, c.Int(0))
		checkUnix(c, err)
	}
}
