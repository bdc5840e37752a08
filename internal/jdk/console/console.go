// Package console implements the standard streams. A print on System.out or System.err is a
// single step, made in Go, with no buffers to tell equal states apart.
package console

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The standard file descriptors.
const (
	In = iota
	Out
	Err
)

const (
	printStream = "java/io/PrintStream"
	text        = "Ljava/lang/String;"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	system := l.Class("java/lang/System")
	for fd, name := range [...]string{In: "In", Out: "Out", Err: "Err"} {
		system.Native("set"+name+"0", func(c *vm.Call) { setStream(c, fd) })
	}
	standard := func(native func(c *vm.Call, fd int)) vm.Native {
		return func(c *vm.Call) {
			if fd := int(c.Get(c.Ref(0), "vm$fd")); fd != 0 && c.RefField(c.Ref(0), "out") != 0 {
				native(c, fd)
			} else {
				c.Proceed()
			}
		}
	}
	l.Class(printStream).AddField("vm$fd", "I").
		Native("write("+text+")V", standard(func(c *vm.Call, fd int) { Write(c, c.Ref(0), fd, []byte(c.Text(1))) })).
		Native("println()V", standard(func(c *vm.Call, fd int) { Write(c, c.Ref(0), fd, []byte("\n")) })).
		Native("println("+text+")V", standard(printLine)).
		Native("println", standard(printValue)).
		Native("format", standard(printFormatted)).
		Native("flush", standard(func(*vm.Call, int) {})).
		Native("write(I)V", standard(func(c *vm.Call, fd int) { Write(c, c.Ref(0), fd, []byte{byte(c.Arg(1))}) })).
		Native("write([BII)V", standard(func(c *vm.Call, fd int) { Write(c, c.Ref(0), fd, Slice(c, 1, false)) })).
		Native("write([C)V", standard(printChars))
}

// setStream marks the first two print streams, which the boot makes, as the standard ones.
func setStream(c *vm.Call, fd int) {
	field := c.Target.Class.Field([...]string{In: "in", Out: "out", Err: "err"}[fd])
	statics := field.Class.Statics()
	if c.TouchField(statics, field, true); !c.Step() {
		return
	}
	if fd != In && c.Caller(1).Name == "initPhase1" {
		c.Set(c.Ref(0), "vm$fd", uint64(fd))
	}
	c.SetField(statics, field, c.Arg(0))
}

func printLine(c *vm.Call, fd int) {
	line := "null"
	if c.Ref(1) != 0 {
		line = c.Text(1)
	}
	Write(c, c.Ref(0), fd, []byte(line+"\n"))
}

func printChars(c *vm.Call, fd int) {
	array := c.NotNull(c.Ref(1))
	c.TouchAll(array, false)
	units := make([]uint16, c.Heap.Len(array))
	for i := range units {
		units[i] = uint16(c.Element(array, i))
	}
	Write(c, c.Ref(0), fd, []byte(string(utf16.Decode(units))))
}

func printValue(c *vm.Call, _ int) {
	params, _ := cf.SplitDescriptor(c.Target.Descriptor)
	c.TailCall(c.Glue(c.Target.Class, "println", "(L"+printStream+";"+params[0]+")V", func(a *cf.Asm) {
		a.LoadParams().Invoke(cf.Invokestatic, "java/lang/String", "valueOf", "("+params[0]+")"+text)
		a.Invoke(cf.Invokevirtual, printStream, "println", "("+text+")V").Op(cf.Return)
	}), c.Args()...)
}

func printFormatted(c *vm.Call, _ int) {
	params, _, _ := strings.Cut(c.Target.Descriptor[1:], ")")
	c.TailCall(c.Glue(c.Target.Class, "format", "(L"+printStream+";"+c.Target.Descriptor[1:], func(a *cf.Asm) {
		a.LoadParams().Invoke(cf.Invokestatic, "java/lang/String", "format", "("+params+")"+text)
		a.Invoke(cf.Invokevirtual, printStream, "print", "("+text+")V").Op(cf.Aload0, cf.Areturn)
	}), c.Args()...)
}

// Slice checks the byte[], offset and length that are the arguments from first on, declares that
// the coming step reads or writes them, and views them for reading.
func Slice(c *vm.Call, first int, write bool) []byte {
	array, offset, length := c.NotNull(c.Ref(first)), c.Int(first+1), c.Int(first+2)
	if size := c.Heap.Len(array); offset < 0 || length < 0 || offset+length > size {
		c.Throw("java/lang/IndexOutOfBoundsException", fmt.Sprintf("Range [%d, %d + %d) out of bounds for length %d", offset, offset, length, size))
	}
	c.TouchElements(array, offset, length, write)
	return c.Heap.Bytes(array)[offset : offset+length]
}

// Write takes the step of writing to Out or Err, while the monitor of stream is free. It returns
// false if the thread has stopped.
func Write(c *vm.Call, stream vm.Ref, fd int, data []byte) bool {
	if c.Checking() && fd == Out {
		return c.Print(stream, data)
	}
	if !c.AwaitFree(stream) {
		return false
	}
	// As PrintStream does, ignore a stream that cannot be written.
	if h := host.Of(c.Machine); fd == Out {
		_, _ = h.Out.Write(data)
	} else if !c.Checking() {
		_, _ = h.Err.Write(data)
	} else if c.Watched() {
		c.Note(vm.Deed{Kind: trace.Print, Value: string(data), Element: 1})
	}
	return true
}

// Read takes the step of reading at most limit bytes of standard input; none means its end.
// With a negative limit it consumes nothing, and shows what a search has left.
func Read(c *vm.Call, limit int) (data []byte, ok bool) {
	h, position := host.Of(c.Machine), c.Cell(hash.Name("standard input"))
	if c.Touch(position, vm.CellValue, limit > 0); !c.Step() {
		return nil, false
	}
	if !c.Checking() {
		data = make([]byte, max(limit, 0))
		count, _ := io.ReadAtLeast(h.In, data, min(len(data), 1))
		return data[:count], true
	}
	at := c.Heap.Word(position, vm.CellValue)
	if data = h.Stdin[at:]; limit >= 0 {
		data = data[:min(limit, len(data))]
		c.Heap.Set(position, vm.CellValue, at+uint64(len(data)))
	}
	return data, true
}
