// Package files implements java.io's files and java.nio's file system and file channels: on real
// files for a single execution, and on a model of them for a search.
package files

import (
	"errors"
	"strings"
	"syscall"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// writeTime is when every write happens in the model: the start of 2025, as for virtual time.
const writeTime = 1_735_689_600_000_000_000

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerStreams(l)
	registerFile(l)
	registerPaths(l)
	registerAttributes(l)
	registerChannels(l)
}

// world is what one machine knows of files.
type world struct {
	vfs.System
	machine     *vm.Machine
	descriptors map[int]descriptor
	// mappings holds the file behind each mapped address.
	mappings map[int64]uint64
	// cell stands for all of this in the declarations of steps.
	cell vm.Ref
}

// The places of a world's cell. Each descriptor and each file has one of its own as well.
const (
	// namesPlace stands for every folder's entries, and every file's permissions.
	namesPlace       = vm.FirstLibraryPlace
	descriptorPlaces = namesPlace + 1
	filePlaces       = descriptorPlaces + 1<<32
)

type worldKey struct{}

func worldOf(c *vm.Call) *world {
	if w, ok := c.Extensions[worldKey{}].(*world); ok {
		return w
	}
	w := &world{System: vfs.Real{}, machine: c.Machine, descriptors: map[int]descriptor{}, mappings: map[int64]uint64{}, cell: c.Cell(hash.Name("files"))}
	if c.Checking() {
		model, err := vfs.NewModel(c.Change, writeTime)
		if err != nil {
			c.Unsupported("files, since the working folder cannot be read: " + err.Error())
		}
		if w.System = model; host.Of(c.Machine).Gate != nil {
			model.Gate = strictGate{host.Of(c.Machine).Gate, c.Machine}
		}
	}
	c.Extensions[worldKey{}] = w
	return w
}

// strictGate ends the execution at a refusal, since many natives take any error for a missing file.
type strictGate struct {
	vfs.Gate
	machine *vm.Machine
}

func (g strictGate) Admit(path string, lists bool) error {
	if err := g.Gate.Admit(path, lists); err != nil {
		g.machine.Unsupported(err.Error())
	}
	return nil
}

// effect says what a step does to the files that it names.
type effect uint8

const (
	readsNames effect = 0
	readsFile  effect = 1 << iota
	writesFile
	writesNames
)

// stepOn takes a step on some paths, and returns nil if the thread has stopped.
func stepOn(c *vm.Call, e effect, paths ...string) *world {
	w := worldOf(c)
	c.Touch(w.cell, namesPlace, e&writesNames != 0)
	for _, path := range paths {
		if e&(readsFile|writesFile) == 0 || !c.Checking() {
			break
		}
		if info, err := w.Stat(path, true); err == nil {
			w.touchFile(info.Inode, e&writesFile != 0)
		}
	}
	if !c.Step() {
		return nil
	}
	return w
}

func (w *world) touchFile(inode uint64, write bool) {
	w.machine.Touch(w.cell, filePlaces+inode%(1<<48), write)
}

// errno is the number of an error, or 0 for nil. What the model lacks ends the execution.
func errno(c *vm.Call, err error) syscall.Errno {
	if err == nil {
		return 0
	}
	if phrase, ok := errors.AsType[vfs.Unmodelled](err); ok {
		c.Unsupported(string(phrase))
	}
	if number, ok := errors.AsType[syscall.Errno](err); ok {
		return number
	}
	return syscall.EIO
}

// reason words an error as the C library does.
func reason(number syscall.Errno) string {
	text := number.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// checkIO throws an error as java.io and the channels do.
func checkIO(c *vm.Call, err error) {
	if number := errno(c, err); number != 0 {
		c.Throw("java/io/IOException", reason(number))
	}
}

// checkUnix throws an error as java.nio.file's natives do.
func checkUnix(c *vm.Call, err error) {
	if number := errno(c, err); number != 0 {
		c.Raise(c.Construct("sun/nio/fs/UnixException", "(I)V", uint64(number)))
	}
}

// natives implements native methods by their names less any final 0. Releases differ in which of
// "read" and "read0" is the native, and which its wrapper.
func natives(t *vm.Treatment, byName map[string]vm.Native) {
	t.Match(func(method *cf.Member) vm.Native {
		if method.Access&cf.AccNative == 0 {
			return nil
		}
		return byName[strings.TrimSuffix(method.Name, "0")]
	})
}
