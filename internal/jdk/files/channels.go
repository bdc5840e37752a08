package files

import (
	"encoding/binary"
	"math"
	"syscall"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	pageSize = 4096
	// declined makes a channel do a transfer itself, through a buffer.
	declined = -6
	// sharedWritable is the kind of mapping whose writes reach the file.
	sharedWritable = 1
	// notLocked says that another process holds a lock.
	notLocked = -1
	// A vector for scattering or gathering is an address and a length.
	vectorSize = 16
	maxVectors = 1024
)

func registerChannels(l *vm.Library) {
	calls := map[string]vm.Native{
		"init": host.Nothing, "preClose": host.Nothing,
		"read":   func(c *vm.Call) { scatter(c, current, buffer(c, true)) },
		"pread":  func(c *vm.Call) { scatter(c, c.Long(3), buffer(c, true)) },
		"readv":  func(c *vm.Call) { scatter(c, current, vectors(c, true)...) },
		"write":  func(c *vm.Call) { gather(c, current, buffer(c, false)) },
		"pwrite": func(c *vm.Call) { gather(c, c.Long(3), buffer(c, false)) },
		"writev": func(c *vm.Call) { gather(c, current, vectors(c, false)...) },
		"close":  func(c *vm.Call) { closeObject(c, c.Ref(0)) }, "closeIntFD": closeNumber,
		"seek": onChannel(readsNames, func(c *vm.Call, w *world, d descriptor) {
			if c.ReturnLong(d.position); c.Long(1) >= 0 {
				checkIO(c, w.seek(d, c.Long(1)))
				c.ReturnLong(c.Long(1))
			}
		}),
		"size":      onChannel(readsFile, func(c *vm.Call, w *world, d descriptor) { c.ReturnLong(w.size(d)) }),
		"truncate":  onChannel(writesFile, func(c *vm.Call, w *world, d descriptor) { checkIO(c, w.truncate(d, c.Long(1))) }),
		"force":     onChannel(readsNames, func(c *vm.Call, _ *world, d descriptor) { checkIO(c, d.file.Sync()) }),
		"isOther":   onChannel(readsNames, func(c *vm.Call, _ *world, d descriptor) { c.ReturnBool(!isRegular(d)) }),
		"available": func(c *vm.Call) { available(c, c.Ref(0)) },
		"lock":      onChannel(readsNames, lock),
		"release": onChannel(readsNames, func(c *vm.Call, _ *world, d descriptor) {
			checkIO(c, d.file.Lock(syscall.F_UNLCK, c.Long(1), lockLength(c.Long(2)), false))
		}),
		"transferTo": transferTo, "transferFrom": func(c *vm.Call) { c.ReturnLong(declined) },
		"map": mapFile, "unmap": unmapFile,
		"allocationGranularity": host.Constant(pageSize), "maxDirectTransferSize": host.Constant(math.MaxInt32),
		"canTransferToFromOverlappedMap": host.Nothing,
		"setDirect":                      host.Refuse("direct I/O"),
	}
	for _, class := range []string{"FileDispatcherImpl", "UnixFileDispatcherImpl", "UnixDispatcher", "FileChannelImpl"} {
		natives(l.Class("sun/nio/ch/"+class), calls)
	}
	l.Class("sun/nio/ch/FileChannelImpl").Native("initIDs", host.Constant(pageSize))
	natives(l.Class("sun/nio/ch/FileKey"), map[string]vm.Native{"init": identifyFile})
	natives(l.Class("sun/nio/ch/IOUtil"), map[string]vm.Native{
		"iovMax": host.Constant(maxVectors), "writevMax": host.Constant(math.MaxInt32), "fdLimit": host.Constant(math.MaxInt32),
		"fdVal":    func(c *vm.Call) { c.Return(c.Get(c.Ref(0), "fd")) },
		"setfdVal": func(c *vm.Call) { c.Set(c.Ref(0), "fd", c.Arg(1)) },
		"makePipe": host.Refuse("opening a pipe"),
	})
	// No call on a file blocks, so no thread needs a signal to leave one; -1 says so.
	natives(l.Class("sun/nio/ch/NativeThread"), map[string]vm.Native{
		"init": host.Nothing, "signal": host.Nothing, "supportPendingSignals": host.Nothing, "current": host.Constant(math.MaxUint64),
	})
	// A mapping is a copy that is always in memory, and that never needs writing back.
	for _, class := range []string{"java/nio/MappedByteBuffer", "java/nio/MappedMemoryUtils"} {
		l.Class(class).Native("load0 unload0 force0", host.Nothing).Native("isLoaded0", host.Constant(1))
	}
	l.Class("sun/nio/ch/Util").Silent("getTemporaryDirectBuffer offerFirstTemporaryDirectBuffer offerLastTemporaryDirectBuffer")
}

func onChannel(e effect, use func(*vm.Call, *world, descriptor)) vm.Native {
	return func(c *vm.Call) {
		if w, d, ok := stepOnOpen(c, numberIn(c, c.Ref(0)), e); ok {
			use(c, w, d)
		}
	}
}

func buffer(c *vm.Call, written bool) unsafe.Range {
	return unsafe.Span(c, 0, c.Long(1), int64(c.Int(2)), written)
}

func vectors(c *vm.Call, written bool) []unsafe.Range {
	table := unsafe.Span(c, 0, c.Long(1), int64(c.Int(2))*vectorSize, false).Read(c)
	var ranges []unsafe.Range
	for ; len(table) > 0; table = table[vectorSize:] {
		ranges = append(ranges, unsafe.Span(c, 0, int64(binary.LittleEndian.Uint64(table)), int64(binary.LittleEndian.Uint64(table[8:])), written))
	}
	return ranges
}

// returnCount serves natives that return an int and those that return a long.
func returnCount(c *vm.Call, count int) {
	if c.ReturnInt(count); c.Target.Descriptor[len(c.Target.Descriptor)-1] == 'J' {
		c.ReturnLong(int64(count))
	}
}

func scatter(c *vm.Call, offset int64, targets ...unsafe.Range) {
	limit := 0
	for _, target := range targets {
		limit += len(target.Read(c))
	}
	data, _ := read(c, c.Ref(0), limit, offset)
	returnCount(c, countOrEnd(data))
	for _, target := range targets {
		target.Write(c, data)
		data = data[min(len(target.Read(c)), len(data)):]
	}
}

func gather(c *vm.Call, offset int64, sources ...unsafe.Range) {
	var data []byte
	for _, source := range sources {
		data = append(data, source.Read(c)...)
	}
	write(c, c.Ref(0), data, offset)
	returnCount(c, len(data))
}

// lockLength turns Java's length for "to the end" into the system's.
func lockLength(length int64) int64 { return length % math.MaxInt64 }

func lock(c *vm.Call, _ *world, d descriptor) {
	kind := int16(syscall.F_WRLCK)
	if c.Bool(4) {
		kind = syscall.F_RDLCK
	}
	err := d.file.Lock(kind, c.Long(2), lockLength(c.Long(3)), c.Bool(1))
	if number := errno(c, err); number == syscall.EAGAIN || number == syscall.EACCES {
		c.ReturnInt(notLocked)
	} else {
		checkIO(c, err)
	}
}

func transferTo(c *vm.Call) {
	first := int(vm.Bool(!c.Target.IsStatic()))
	target := numberIn(c, c.Ref(first+3))
	if standardStream(c, target) != 0 {
		c.ReturnLong(declined)
		return
	}
	worldOf(c).touch(target, writesFile)
	if w, source, ok := stepOnOpen(c, numberIn(c, c.Ref(first)), readsFile); ok {
		count, err := w.transfer(source, c.Long(first+1), c.Long(first+2), target)
		checkIO(c, err)
		c.ReturnLong(count)
	}
}

func identifyFile(c *vm.Call) {
	first := int(vm.Bool(!c.Target.IsStatic()))
	_, d, ok := stepOnOpen(c, numberIn(c, c.Ref(first)), readsNames)
	if !ok {
		return
	}
	info, err := d.file.Stat()
	if checkIO(c, err); c.Target.IsStatic() {
		c.SetElement(c.Ref(1), 0, info.Device)
		c.SetElement(c.Ref(1), 1, info.Inode)
	} else {
		c.Set(c.Ref(0), "st_dev", info.Device)
		c.Set(c.Ref(0), "st_ino", info.Inode)
	}
}

// mapFile maps by copying, which is right for as long as nothing writes to the file.
func mapFile(c *vm.Call) {
	if c.Int(1) == sharedWritable {
		c.Unsupported("mapping a file into memory for writing")
	}
	object := c.Ref(0)
	if !c.Target.IsStatic() {
		object = streamDescriptor(c)
	}
	if w, d, ok := stepOnOpen(c, numberIn(c, object), readsFile); ok {
		array := c.NewArray(c.Known.ByteArray, int(min(c.Long(3), math.MaxInt32)))
		_, err := d.file.ReadAt(c.Heap.Bytes(array), c.Long(2))
		checkIO(c, err)
		address := unsafe.Adopt(c.Machine, array)
		w.mappings[address] = d.inode
		c.Change(hash.Pair(hash.Derive(d.inode, 0), uint64(address)), func() { delete(w.mappings, address) })
		c.ReturnLong(address)
	}
}

func unmapFile(c *vm.Call) {
	w, address := worldOf(c), c.Long(0)
	inode := w.mappings[address]
	if w.touchFile(inode, false); !c.Step() {
		return
	}
	unsafe.Free(c, address)
	delete(w.mappings, address)
	c.Change(hash.Sum{}.Minus(hash.Pair(hash.Derive(inode, 0), uint64(address))), func() { w.mappings[address] = inode })
}

func (w *world) refuseIfMapped(d *descriptor) {
	for _, inode := range w.mappings {
		if inode == d.inode {
			w.machine.Unsupported("writing to a file that is mapped into memory")
		}
	}
}
