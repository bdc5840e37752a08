package files

import (
	"errors"
	"path"
	"syscall"
	"time"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The attributes that java.io.FileSystem reports.
const (
	exists = 1 << iota
	regular
	folder
)

const (
	newFolderMode = 0o777
	everyone      = 0o111
	ownerOnly     = 0o100
)

// registerFile implements java.io.File, which reports no errors: it answers false, 0 or null.
func registerFile(l *vm.Library) {
	natives(l.Class("java/io/UnixFileSystem"), map[string]vm.Native{
		"canonicalize": func(c *vm.Call) {
			if w := stepOn(c, readsNames); w != nil {
				c.ReturnString(w.canonical(c.Text(1)))
			}
		},
		"getBooleanAttributes": describeFile(readsNames, func(c *vm.Call, info vfs.Info) {
			c.Return(exists | regular*vm.Bool(info.Is(syscall.S_IFREG)) | folder*vm.Bool(info.Is(syscall.S_IFDIR)))
		}),
		"getLength": describeFile(readsFile, func(c *vm.Call, info vfs.Info) { c.ReturnLong(info.Size) }),
		"getLastModifiedTime": describeFile(readsFile, func(c *vm.Call, info vfs.Info) {
			noteTimeRead(c, info.Modified)
			c.ReturnLong(info.Modified / int64(time.Millisecond))
		}),
		"checkAccess":     tryFile(readsNames, func(c *vm.Call, w *world, path string) error { return w.Access(path, uint32(c.Int(2))) }),
		"createDirectory": tryFile(writesNames, func(_ *vm.Call, w *world, path string) error { return w.MakeFolder(path, newFolderMode) }),
		"rename":          tryFile(writesNames, func(c *vm.Call, w *world, path string) error { return w.Rename(path, pathOfFile(c, 2)) }),
		"delete": tryFile(writesNames, func(_ *vm.Call, w *world, path string) error {
			info, _ := w.Stat(path, false)
			return w.Remove(path, info.Is(syscall.S_IFDIR))
		}),
		"setReadOnly": tryFile(writesNames|writesFile, func(_ *vm.Call, w *world, path string) error {
			return w.permit(path, vfs.Writable*everyone, false)
		}),
		"setPermission": tryFile(writesNames|writesFile, func(c *vm.Call, w *world, path string) error {
			if c.Bool(4) {
				return w.permit(path, uint32(c.Int(2))*ownerOnly, c.Bool(3))
			}
			return w.permit(path, uint32(c.Int(2))*everyone, c.Bool(3))
		}),
		"setLastModifiedTime": tryFile(writesFile, func(c *vm.Call, w *world, path string) error {
			info, _ := w.Stat(path, true)
			return w.Update(path, true, vfs.Change{Times: &[2]int64{info.Accessed, c.Long(2) * int64(time.Millisecond)}})
		}),
		"createFileExclusively": createExclusively,
		"list":                  listFile,
		"getNameMax":            host.Constant(vfs.MaxName),
		"getSpace":              host.Refuse(diskSpace),
	})
}

func pathOfFile(c *vm.Call, arg int) string { return c.String(c.RefField(c.Ref(arg), "path")) }

func describeFile(e effect, answer func(*vm.Call, vfs.Info)) vm.Native {
	return func(c *vm.Call) {
		path := pathOfFile(c, 1)
		if w := stepOn(c, e, path); w != nil {
			if info, err := w.Stat(path, true); errno(c, err) == 0 {
				answer(c, info)
			}
		}
	}
}

func tryFile(e effect, try func(*vm.Call, *world, string) error) vm.Native {
	return func(c *vm.Call) {
		path := pathOfFile(c, 1)
		if w := stepOn(c, e, path); w != nil {
			c.ReturnBool(errno(c, try(c, w, path)) == 0)
		}
	}
}

// canonical resolves as much of an absolute path as exists.
func (w *world) canonical(name string) string {
	if resolved, err := w.Resolve(name); err == nil {
		return resolved
	}
	parent, base := path.Split(name)
	if len(parent) <= 1 {
		return path.Clean(name)
	}
	return path.Join(w.canonical(parent[:len(parent)-1]), base)
}

func (w *world) permit(path string, bits uint32, granted bool) error {
	info, err := w.Stat(path, true)
	if err != nil {
		return err
	}
	mode := info.Mode & vfs.PermissionBits &^ bits
	if granted {
		mode |= bits
	}
	return w.Update(path, true, vfs.Change{Mode: &mode})
}

func createExclusively(c *vm.Call) {
	if d, ok, err := open(c, c.Text(1), syscall.O_RDWR|syscall.O_CREAT|syscall.O_EXCL, newFileMode); ok && !errors.Is(err, syscall.EEXIST) {
		checkIO(c, err)
		checkIO(c, worldOf(c).close(d))
		c.ReturnBool(true)
	}
}

func listFile(c *vm.Call) {
	w := stepOn(c, readsNames)
	if w == nil {
		return
	}
	if names, err := w.List(pathOfFile(c, 1)); errno(c, err) == 0 {
		texts := make([]vm.Ref, len(names))
		for i, name := range names {
			texts[i] = c.NewString(name)
		}
		c.ReturnRef(c.NewRefs("java/lang/String", texts...))
	}
}
