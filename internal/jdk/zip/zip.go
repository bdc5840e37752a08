// Package zip implements the natives of java.util.zip. A stream's state is a block of modelled
// native memory, so it is undone and fingerprinted with the heap. The JDK's own lock guards it.
package zip

import (
	"hash/crc32"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/deflate"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	// A call's result packs the counts read and written, and then two flags.
	countBits       = 31
	finishedBit     = 62
	needsPresetBit  = 63
	huffmanStrategy = 2
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	for class, update := range map[string]func(uint32, []byte) uint32{"CRC32": updateCRC, "Adler32": deflate.Adler} {
		t := l.Class("java/util/zip/"+class).Native("update(II)I", func(c *vm.Call) {
			c.Return(uint64(update(uint32(c.Arg(0)), []byte{byte(c.Arg(1))})))
		})
		suffix := map[string]string{"CRC32": "0"}[class]
		t.Native("updateBytes"+suffix+" updateByteBuffer"+suffix, func(c *vm.Call) {
			base, offset := c.Ref(1), unsafe.ArrayBase+int64(c.Int(2))
			if strings.Contains(c.Target.Name, "Buffer") {
				base, offset = 0, c.Long(1)+int64(c.Int(2))
			}
			if data := unsafe.Span(c, base, offset, int64(c.Int(3)), false); c.Step() {
				c.Return(uint64(update(uint32(c.Arg(0)), data.Read(c))))
			}
		})
	}
	registerStream(l.Class("java/util/zip/Inflater"), func(b block) stream { return deflate.OpenInflater(b) }).
		Native("init", func(c *vm.Call) { deflate.OpenInflater(newBlock(c, deflate.InflaterSize)).Start(!c.Bool(0)) }).
		Native("inflateBytesBytes inflateBytesBuffer inflateBufferBytes inflateBufferBuffer", inflate)
	registerStream(l.Class("java/util/zip/Deflater"), func(b block) stream { return deflate.OpenDeflater(b) }).
		Native("init", func(c *vm.Call) {
			deflate.OpenDeflater(newBlock(c, deflate.DeflaterSize)).Start(level(c, c.Int(0), c.Int(1)), !c.Bool(2))
		}).
		Native("deflateBytesBytes deflateBytesBuffer deflateBufferBytes deflateBufferBuffer", compress)
}

func updateCRC(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// block is a stream's memory.
type block struct {
	*vm.Call
	array vm.Ref
}

func (b block) Bytes() []byte                 { return b.Heap.Bytes(b.array) }
func (b block) Store(offset int, data []byte) { b.Heap.SetBytes(b.array, offset, data) }

// newBlock makes a block, and its address the call's result.
func newBlock(c *vm.Call, size int) block {
	array := c.NewArray(c.Known.ByteArray, size)
	c.ReturnLong(unsafe.Adopt(c.Machine, array))
	return block{c, array}
}

func blockAt(c *vm.Call, arg int) block { return block{c, unsafe.Block(c, c.Long(arg))} }

// stream is what inflaters and deflaters share.
type stream interface {
	Reset()
	Adler() uint32
	SetDictionary([]byte) bool
}

func registerStream(t *vm.Treatment, open func(block) stream) *vm.Treatment {
	return t.Native("reset(J)V", func(c *vm.Call) { open(blockAt(c, 0)).Reset() }).
		Native("getAdler(J)I", func(c *vm.Call) { c.Return(uint64(open(blockAt(c, 0)).Adler())) }).
		Native("end(J)V", func(c *vm.Call) { unsafe.Free(c, c.Long(0)) }).
		Native("setDictionary(J[BII)V setDictionaryBuffer", func(c *vm.Call) {
			dictionary, _ := span(c, 1, strings.HasSuffix(c.Target.Name, "Buffer"), false)
			if c.Step() && !open(blockAt(c, 0)).SetDictionary(dictionary.Read(c)) {
				c.Throw("java/lang/IllegalArgumentException", "")
			}
		})
}

// span reads the arguments for an address and a length, or for an array, an offset and a length.
func span(c *vm.Call, arg int, direct, written bool) (r unsafe.Range, next int) {
	if direct {
		return unsafe.Span(c, 0, c.Long(arg), int64(c.Int(arg+1)), written), arg + 2
	}
	return unsafe.Span(c, c.Ref(arg), unsafe.ArrayBase+int64(c.Int(arg+1)), int64(c.Int(arg+2)), written), arg + 3
}

// spans reads the input and output of a native such as inflateBufferBytes, as its name tells.
func spans(c *vm.Call) (input, output unsafe.Range, next int) {
	input, next = span(c, 2, strings.Contains(c.Target.Name, "flateBuffer"), false)
	output, next = span(c, next, strings.HasSuffix(c.Target.Name, "Buffer"), true)
	return input, output, next
}

func inflate(c *vm.Call) {
	input, output, _ := spans(c)
	if !c.Step() {
		return
	}
	f := deflate.OpenInflater(blockAt(c, 1))
	consumed, data, err := f.Inflate(input.Read(c), len(output.Read(c)))
	if output.Write(c, data); err != nil {
		c.Set(c.Ref(0), "inputConsumed", vm.Int(consumed))
		c.Set(c.Ref(0), "outputConsumed", vm.Int(len(data)))
		c.Throw("java/util/zip/DataFormatException", err.Error())
	}
	c.Return(uint64(consumed|len(data)<<countBits) | vm.Bool(f.Finished())<<finishedBit | vm.Bool(f.NeedsDictionary())<<needsPresetBit)
}

func compress(c *vm.Call) {
	input, output, next := spans(c)
	if !c.Step() {
		return
	}
	d := deflate.OpenDeflater(blockAt(c, 1))
	if settings := c.Int(next + 1); settings&1 != 0 {
		d.SetLevel(level(c, settings>>3, settings>>1&3))
	}
	consumed, data := d.Deflate(input.Read(c), len(output.Read(c)), deflate.Flush(c.Int(next)))
	output.Write(c, data)
	c.Return(uint64(consumed|len(data)<<countBits) | vm.Bool(d.Finished())<<finishedBit)
}

func level(c *vm.Call, level, strategy int) int {
	if level < -1 || level > 9 {
		c.Throw("java/lang/IllegalArgumentException", "")
	}
	if strategy == huffmanStrategy {
		return deflate.HuffmanOnly
	}
	return level
}
