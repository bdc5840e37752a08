package files

import (
	"strings"
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/console"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const firstDescriptor = console.Err + 1

// descriptor is an open file. It is a value: a changed one is stored with world.set.
type descriptor struct {
	number int
	file   vfs.File
	inode  uint64
	path   string
	flags  int
	// position is an offset in a file, or an index into names.
	position int64
	// names is the listing of a folder that is being read.
	names []string
	// identity hashes all but the position.
	identity uint64
}

func (d *descriptor) sum() hash.Sum {
	if d.file == nil {
		return hash.Sum{}
	}
	return hash.Pair(hash.Derive(d.identity, uint64(d.number)), uint64(d.position))
}

func (d *descriptor) readable() bool { return d.flags&syscall.O_ACCMODE != syscall.O_WRONLY }
func (d *descriptor) writable() bool { return d.flags&syscall.O_ACCMODE != syscall.O_RDONLY }
func (d *descriptor) appends() bool  { return d.flags&syscall.O_APPEND != 0 }

func (w *world) set(d descriptor) {
	old := w.descriptors[d.number]
	w.descriptors[d.number] = d
	if w.machine.Heap.Frozen() {
		w.machine.Change(d.sum().Minus(old.sum()), func() { w.descriptors[d.number] = old })
	}
}

// open takes the step of opening a file. The order of two opens decides only their numbers, which
// mean nothing to a program.
func open(c *vm.Call, path string, flags int, mode uint32) (d descriptor, ok bool, err error) {
	e := readsNames
	if flags&syscall.O_CREAT != 0 {
		e |= writesNames
	}
	if flags&syscall.O_TRUNC != 0 {
		e |= writesFile
	}
	w := stepOn(c, e, path)
	if w == nil {
		return d, false, nil
	}
	d, err = w.open(path, flags, mode)
	return d, true, err
}

func (w *world) open(path string, flags int, mode uint32) (d descriptor, err error) {
	d = descriptor{number: firstDescriptor, path: path, flags: flags}
	if d.file = openDevice(w.machine, path); d.file == nil {
		if d.file, err = w.Open(path, flags, mode); err != nil {
			return d, err
		}
	}
	for w.descriptors[d.number].file != nil {
		d.number++
	}
	info, err := d.file.Stat()
	d.inode, d.identity = info.Inode, hash.Derive(hash.Name(path)+info.Inode, uint64(flags))
	if w.set(d); flags&syscall.O_TRUNC != 0 {
		w.refuseIfMapped(&d)
	}
	return d, err
}

func (w *world) close(d descriptor) error {
	if d.number < firstDescriptor {
		return nil
	}
	if d.file == nil {
		return syscall.EBADF
	}
	w.set(descriptor{number: d.number})
	return d.file.Close()
}

// list gives an open folder the listing that it will be read from.
func (w *world) list(d descriptor) (err error) {
	if d.names, err = w.List(w.pathOf(d)); err == nil {
		d.identity += hash.Name(strings.Join(d.names, "/"))
		w.set(d)
	}
	return err
}

// pathOf is the path by which an open file can be reached again.
func (w *world) pathOf(d descriptor) string {
	if info, err := w.Stat(d.path, true); err != nil || info.Inode != d.inode {
		w.machine.Unsupported("using a directory stream after its folder was moved or removed")
	}
	return d.path
}

// touch declares a step that may move or close a descriptor.
func (w *world) touch(number int, e effect) descriptor {
	d := w.descriptors[number]
	if d.number = number; number < 0 {
		return d
	}
	w.machine.Touch(w.cell, descriptorPlaces+uint64(number), true)
	if d.file != nil && e&(readsFile|writesFile) != 0 {
		w.touchFile(d.inode, e&writesFile != 0)
	}
	if e&writesNames != 0 {
		w.machine.Touch(w.cell, namesPlace, true)
	}
	return d
}

// stepOnOpen takes a step on an open file, and returns false if the thread has stopped.
func stepOnOpen(c *vm.Call, number int, e effect) (w *world, d descriptor, ok bool) {
	w = worldOf(c)
	d = w.touch(number, e)
	if !c.Step() {
		return w, d, false
	}
	switch {
	case number < 0:
		c.Throw("java/io/IOException", "Stream Closed")
	case number < firstDescriptor:
		d.file = &device{}
	case d.file == nil:
		checkIO(c, syscall.EBADF)
	}
	return w, d, true
}

// numberIn reads a FileDescriptor, as part of the coming step.
func numberIn(c *vm.Call, object vm.Ref) int {
	c.TouchField(object, c.ClassOf(c.NotNull(object)).Field("fd"), false)
	return int(int32(c.Get(object, "fd")))
}

// current is the offset that stands for a descriptor's own position.
const current = -1

// read takes the step of reading at most limit bytes. None means the end of the file.
func read(c *vm.Call, object vm.Ref, limit int, offset int64) (data []byte, ok bool) {
	number := numberIn(c, object)
	if isStandardInput(c, number) {
		return console.Read(c, limit)
	}
	w, d, ok := stepOnOpen(c, number, readsFile)
	if !ok {
		return nil, false
	}
	data, err := w.read(d, limit, offset)
	checkIO(c, err)
	return data, true
}

func (w *world) read(d descriptor, limit int, offset int64) ([]byte, error) {
	if !d.readable() || d.number < firstDescriptor {
		return nil, syscall.EBADF
	}
	data := make([]byte, limit)
	if offset != current {
		count, err := d.file.ReadAt(data, offset)
		return data[:count], err
	}
	count, err := d.file.ReadAt(data, d.position)
	d.position += int64(count)
	w.set(d)
	return data[:count], err
}

// write takes the step of writing.
func write(c *vm.Call, object vm.Ref, data []byte, offset int64) bool {
	number := numberIn(c, object)
	if stream := standardStream(c, number); stream != 0 {
		return console.Write(c, object, stream, data)
	}
	w, d, ok := stepOnOpen(c, number, writesFile)
	if ok {
		checkIO(c, w.write(d, data, offset))
	}
	return ok
}

func isStandardInput(c *vm.Call, number int) bool {
	return number == console.In || worldOf(c).descriptors[number].path == standardInput
}

// standardStream is console.Out or console.Err if a descriptor leads there, and otherwise 0.
func standardStream(c *vm.Call, number int) int {
	if number < firstDescriptor {
		return max(number, 0)
	}
	return standardPaths[worldOf(c).descriptors[number].path]
}

func (w *world) write(d descriptor, data []byte, offset int64) error {
	if !d.writable() {
		return syscall.EBADF
	}
	if w.refuseIfMapped(&d); offset != current {
		return d.file.WriteAt(data, offset)
	}
	if d.appends() {
		d.position = w.size(d)
	}
	err := d.file.WriteAt(data, d.position)
	if err == nil {
		d.position += int64(len(data))
		w.set(d)
	}
	return err
}

func (w *world) truncate(d descriptor, size int64) error {
	if !d.writable() {
		return syscall.EINVAL
	}
	w.refuseIfMapped(&d)
	return d.file.Truncate(size)
}

// size is 0 for what has none, such as a pipe.
func (w *world) size(d descriptor) int64 {
	info, _ := d.file.Stat()
	return info.Size
}

func (w *world) seek(d descriptor, position int64) error {
	if d.number < firstDescriptor {
		return syscall.ESPIPE
	}
	if position < 0 {
		return syscall.EINVAL
	}
	d.position = position
	w.set(d)
	return nil
}

// transfer copies from one open file to another's position, and returns the count.
func (w *world) transfer(source descriptor, offset, limit int64, target int) (count int64, err error) {
	const chunk = 1 << 16
	for count < limit {
		data, err := w.read(source, int(min(limit-count, chunk)), offset+count)
		if err != nil || len(data) == 0 {
			return count, err
		}
		if err = w.write(w.descriptors[target], data, current); err != nil {
			return count, err
		}
		count += int64(len(data))
	}
	return count, nil
}
