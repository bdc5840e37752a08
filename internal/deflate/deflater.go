package deflate

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"unsafe"
)

// Flush says how much of its input a deflater must give out. The values are zlib's.
type Flush int

// The kinds of flush.
const (
	NoFlush   Flush = 0
	SyncFlush Flush = 2
	// FullFlush also makes what follows independent of what went before.
	FullFlush Flush = 3
	Finish    Flush = 4
)

// HuffmanOnly is the level at which no matches are sought.
const HuffmanOnly = flate.HuffmanOnly

// deflation is the start of a deflater's block. The text and then the output follow.
type deflation struct {
	level int32
	adler uint32
	// The text is history that matches may refer to, and then input that is still pending.
	history, pending uint32
	// sent of the produced bytes of output have been given out.
	produced, sent                   uint32
	wrapped, preset, begun, finished bool
	flushed                          bool
	_                                [3]byte // padding would hold no defined value
}

const (
	chunkSize    = windowSize
	textOffset   = int(unsafe.Sizeof(deflation{}))
	outputOffset = textOffset + windowSize + chunkSize
	// DeflaterSize is the size of a deflater's block, with room for a chunk that does not shrink.
	DeflaterSize = outputOffset + chunkSize + chunkSize/8
)

// Deflater compresses a stream. Each chunk goes through a fresh compressor of Go's, so nothing is
// kept outside the block. The output is valid, but not byte for byte what zlib's would be.
type Deflater struct {
	deflation
	memory Memory
}

// OpenDeflater takes up the stream in a block. A new block needs Start.
func OpenDeflater(memory Memory) *Deflater {
	d := &Deflater{memory: memory}
	copy(raw(&d.deflation), memory.Bytes())
	return d
}

func (d *Deflater) save() { d.memory.Store(0, raw(&d.deflation)) }

// Start begins a stream, with or without zlib's header and trailer.
func (d *Deflater) Start(level int, wrapped bool) {
	d.deflation = deflation{level: int32(level), wrapped: wrapped, adler: 1}
	d.save()
}

// Reset begins another stream of the same kind.
func (d *Deflater) Reset() { d.Start(int(d.level), d.wrapped) }

// SetLevel applies to the input that has not yet been compressed.
func (d *Deflater) SetLevel(level int) {
	d.level = int32(level)
	d.save()
}

// Adler is the checksum of the input, or of the dictionary before there is any.
func (d *Deflater) Adler() uint32 { return d.adler }

// Finished reports whether the whole stream has been given out.
func (d *Deflater) Finished() bool { return d.finished && d.sent == d.produced }

// SetDictionary reports whether the stream accepts a dictionary now.
func (d *Deflater) SetDictionary(dictionary []byte) bool {
	if d.wrapped && d.begun || d.pending > 0 {
		return false
	}
	if d.wrapped {
		d.adler, d.preset = Adler(d.adler, dictionary), true
	}
	d.keep(append(bytes.Clone(d.text()), dictionary...))
	d.save()
	return true
}

func (d *Deflater) text() []byte { return d.memory.Bytes()[textOffset:][:d.history+d.pending] }

// keep makes the end of a text the history.
func (d *Deflater) keep(text []byte) {
	text = text[max(len(text)-windowSize, 0):]
	d.memory.Store(textOffset, text)
	d.history, d.pending = uint32(len(text)), 0
}

// Deflate produces at most room bytes.
func (d *Deflater) Deflate(input []byte, room int, flush Flush) (consumed int, output []byte) {
	defer d.save()
	if !d.begun {
		d.begin()
	}
	for {
		count := min(int(d.produced-d.sent), room-len(output))
		output = append(output, d.memory.Bytes()[outputOffset+int(d.sent):][:count]...)
		if d.sent += uint32(count); d.sent < d.produced || d.finished {
			return consumed, output
		}
		consumed += d.take(input[consumed:])
		switch {
		case consumed < len(input):
			d.compress(SyncFlush)
		case flush == Finish || flush != NoFlush && (!d.flushed || flush == FullFlush && d.history > 0):
			d.compress(flush)
		default:
			return consumed, output
		}
	}
}

func (d *Deflater) begin() {
	if d.begun = true; !d.wrapped {
		return
	}
	header := uint16(7<<4|deflateMethod) << 8
	switch level := d.level; {
	case level > 6:
		header |= 3 << 6
	case level == 6 || level == flate.DefaultCompression:
		header |= 2 << 6
	case level > 1:
		header |= 1 << 6
	}
	if d.preset {
		header |= presetFlag
	}
	output := binary.BigEndian.AppendUint16(nil, header+headerDivisor-header%headerDivisor)
	if d.preset {
		output, d.adler = binary.BigEndian.AppendUint32(output, d.adler), 1
	}
	d.produce(output)
}

func (d *Deflater) produce(output []byte) {
	d.memory.Store(outputOffset, output)
	d.produced, d.sent = uint32(len(output)), 0
}

func (d *Deflater) take(input []byte) int {
	input = input[:min(len(input), chunkSize-int(d.pending))]
	d.memory.Store(textOffset+len(d.text()), input)
	if d.pending += uint32(len(input)); d.wrapped {
		d.adler = Adler(d.adler, input)
	}
	d.flushed = d.flushed && len(input) == 0
	return len(input)
}

// compress turns the pending input into output. No call can fail: the level is valid, and the
// target is a buffer.
func (d *Deflater) compress(flush Flush) {
	var output bytes.Buffer
	text := d.text()
	writer, err := flate.NewWriter(&output, int(d.level))
	if err != nil {
		panic(err)
	}
	if d.history > 0 { // given as a dictionary, it could leak into a stored block
		_, _ = writer.Write(text[:d.history])
		_ = writer.Flush()
		output.Reset()
	}
	_, _ = writer.Write(text[d.history:])
	if d.finished = flush == Finish; d.finished {
		_ = writer.Close()
	} else {
		_ = writer.Flush()
	}
	if d.finished && d.wrapped {
		output.Write(binary.BigEndian.AppendUint32(nil, d.adler))
	}
	if flush != SyncFlush {
		text = nil
	}
	d.keep(text)
	d.produce(output.Bytes())
	d.flushed = true
}
