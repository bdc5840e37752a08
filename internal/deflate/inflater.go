package deflate

import (
	"errors"
	"math/bits"
	"unsafe"
)

type phase uint32

const (
	atHeader phase = iota
	atDictionary
	atBlock
	inStored
	inLengthCode
	inLengths
	inSymbols
	inMatch
	atTrailer
	finished
)

const endOfBlock = 256

// lengthOrder is the order in which a block gives the lengths of the code for its code lengths.
var lengthOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// inflation is the start of an inflater's block. The window follows, as a ring.
type inflation struct {
	held, total                        uint64
	phase                              phase
	heldBits, adler                    uint32
	literals, distances, lengthSymbols uint32
	// left counts the bytes of a stored block or of a match, and filled the code lengths read.
	left, distance, filled uint32
	wrapped, lastBlock     bool
	lengthLengths          [len(lengthOrder)]uint8
	lengths                [maxSymbols]uint8
	_                      [7]byte // padding would hold no defined value
}

const (
	ringOffset = int(unsafe.Sizeof(inflation{}))
	// InflaterSize is the size of an inflater's block.
	InflaterSize = ringOffset + windowSize
)

// Inflater decompresses a stream. Go's own cannot stop when its input runs out and go on later.
type Inflater struct {
	inflation
	memory Memory
	in     bitReader
	out    []byte
	room   int
	// summed is how much of out is in the checksum.
	summed                    int
	literalCode, distanceCode code
}

// OpenInflater takes up the stream in a block. A new block needs Start.
func OpenInflater(memory Memory) *Inflater {
	f := &Inflater{memory: memory}
	copy(raw(&f.inflation), memory.Bytes())
	return f
}

// Start begins a stream, with or without zlib's header and trailer.
func (f *Inflater) Start(wrapped bool) {
	f.inflation = inflation{wrapped: wrapped, adler: 1}
	if !wrapped {
		f.phase = atBlock
	}
	f.memory.Store(0, raw(&f.inflation))
}

// Reset begins another stream of the same kind.
func (f *Inflater) Reset() { f.Start(f.wrapped) }

// Adler is the checksum of the output, or of the dictionary that is needed.
func (f *Inflater) Adler() uint32 { return f.adler }

// Finished reports whether the whole stream has been read.
func (f *Inflater) Finished() bool { return f.phase == finished }

// NeedsDictionary reports whether the stream waits for SetDictionary.
func (f *Inflater) NeedsDictionary() bool { return f.phase == atDictionary }

// SetDictionary reports whether the stream accepts a dictionary now.
func (f *Inflater) SetDictionary(dictionary []byte) bool {
	if f.wrapped {
		if f.phase != atDictionary || Adler(1, dictionary) != f.adler {
			return false
		}
		f.phase, f.adler = atBlock, 1
	}
	f.remember(dictionary)
	return true
}

// remember adds to the window, and saves the state.
func (f *Inflater) remember(data []byte) {
	f.total += uint64(len(data))
	data = data[max(len(data)-windowSize, 0):]
	at := int((f.total - uint64(len(data))) % windowSize)
	first := min(len(data), windowSize-at)
	f.memory.Store(ringOffset+at, data[:first])
	f.memory.Store(ringOffset, data[first:])
	f.memory.Store(0, raw(&f.inflation))
}

// Inflate produces at most room bytes. It consumes nothing beyond the end of the stream.
func (f *Inflater) Inflate(input []byte, room int) (consumed int, output []byte, err error) {
	f.in, f.out, f.room, f.summed = bitReader{input: input, held: f.held, count: uint(f.heldBits)}, nil, room, 0
	if f.phase == inSymbols || f.phase == inMatch {
		err = f.buildCodes()
	}
	for moved := true; moved && err == nil; {
		moved, err = f.advance()
	}
	if f.in.starved {
		err = nil // what was judged was not all there
	}
	f.sum()
	f.held, f.heldBits = f.in.held, uint32(f.in.count)
	f.remember(f.out)
	return len(input) - len(f.in.input), f.out, err
}

func (f *Inflater) sum() {
	if f.wrapped {
		f.adler, f.summed = Adler(f.adler, f.out[f.summed:]), len(f.out)
	}
}

// advance reads one unit of the stream, and reports whether there was input and room for it.
func (f *Inflater) advance() (bool, error) {
	switch f.phase {
	case atHeader:
		return f.readHeader()
	case atBlock:
		return f.readBlockHeader()
	case inStored:
		count := min(int(f.left), len(f.in.input), f.room-len(f.out))
		f.out, f.in.input = append(f.out, f.in.input[:count]...), f.in.input[count:]
		if f.left -= uint32(count); f.left == 0 {
			f.endBlock()
		}
		return f.left == 0, nil
	case inLengthCode:
		return f.readLengthCode(), nil
	case inLengths:
		return f.readLengths()
	case inSymbols:
		return f.readSymbol()
	case inMatch:
		return f.copyMatch(), nil
	case atTrailer:
		return false, f.readTrailer()
	}
	return false, nil
}

func (f *Inflater) word() uint32 { return bits.ReverseBytes32(uint32(f.in.bits(32))) }

func (f *Inflater) readHeader() (bool, error) {
	method, flags := f.in.bits(8), f.in.bits(8)
	switch {
	case (method<<8|flags)%headerDivisor != 0:
		return false, errors.New("incorrect header check")
	case method&15 != deflateMethod:
		return false, errors.New("unknown compression method")
	case method>>4 > 7:
		return false, errors.New("invalid window size")
	case flags&presetFlag != 0:
		if wanted := f.word(); f.in.commit() {
			f.phase, f.adler = atDictionary, wanted
		}
	case f.in.commit():
		f.phase = atBlock
	}
	return f.phase == atBlock, nil
}

func (f *Inflater) readBlockHeader() (bool, error) {
	last := f.in.bits(1) == 1
	switch f.in.bits(2) {
	case 0:
		f.in.align()
		length := f.in.bits(16)
		if f.in.bits(16) != length^0xffff || !f.in.commit() {
			return false, errors.New("invalid stored block lengths")
		}
		f.phase, f.left = inStored, uint32(length)
	case 1:
		f.in.commit()
		f.phase, f.literals, f.distances = inSymbols, maxLiterals, maxSymbols-maxLiterals
		symbol := 0
		for _, run := range [...][2]int{{144, 8}, {256, 9}, {280, 7}, {maxLiterals, 8}, {maxSymbols, 5}} {
			for ; symbol < run[0]; symbol++ {
				f.lengths[symbol] = uint8(run[1])
			}
		}
		f.lastBlock = last
		return true, f.buildCodes()
	case 2:
		literals, distances, lengthSymbols := f.in.bits(5)+257, f.in.bits(5)+1, f.in.bits(4)+4
		if literals > 286 || distances > 30 || !f.in.commit() {
			return false, errors.New("too many length or distance symbols")
		}
		f.phase, f.literals, f.distances, f.lengthSymbols, f.filled = inLengthCode, uint32(literals), uint32(distances), uint32(lengthSymbols), 0
		clear(f.lengthLengths[:])
	default:
		return false, errors.New("invalid block type")
	}
	f.lastBlock = last
	return true, nil
}

func (f *Inflater) readLengthCode() bool {
	for ; f.filled < f.lengthSymbols; f.filled++ {
		length := f.in.bits(3)
		if !f.in.commit() {
			return false
		}
		f.lengthLengths[lengthOrder[f.filled]] = uint8(length)
	}
	f.phase, f.filled = inLengths, 0
	return true
}

func (f *Inflater) readLengths() (bool, error) {
	var lengthCode code
	if !lengthCode.build(f.lengthLengths[:]) {
		return false, errors.New("invalid code lengths set")
	}
	for total := int(f.literals + f.distances); int(f.filled) < total; {
		length, repeats := f.in.symbol(&lengthCode), 1
		switch {
		case length == 16 && f.filled > 0:
			length, repeats = int(f.lengths[f.filled-1]), 3+f.in.bits(2)
		case length == 17:
			length, repeats = 0, 3+f.in.bits(3)
		case length == 18:
			length, repeats = 0, 11+f.in.bits(7)
		}
		if length < 0 || length > maxCodeBits || int(f.filled)+repeats > total || !f.in.commit() {
			return false, errors.New("invalid bit length repeat")
		}
		for range repeats {
			f.lengths[f.filled] = uint8(length)
			f.filled++
		}
	}
	f.phase = inSymbols
	return true, f.buildCodes()
}

func (f *Inflater) buildCodes() error {
	switch {
	case f.lengths[endOfBlock] == 0:
		return errors.New("invalid code -- missing end-of-block")
	case !f.literalCode.build(f.lengths[:f.literals]):
		return errors.New("invalid literal/lengths set")
	case !f.distanceCode.build(f.lengths[f.literals:][:f.distances]):
		return errors.New("invalid distances set")
	}
	return nil
}

func (f *Inflater) readSymbol() (bool, error) {
	switch symbol := f.in.symbol(&f.literalCode); {
	case symbol < 0 || symbol > 285 || f.in.starved:
		return false, errors.New("invalid literal/length code")
	case symbol > endOfBlock:
		return f.readMatch(symbol - endOfBlock - 1)
	case symbol == endOfBlock:
		f.endBlock()
	case len(f.out) == f.room:
		return false, nil
	default:
		f.out = append(f.out, byte(symbol))
	}
	return f.in.commit(), nil
}

// ranged reads a value whose symbols come in groups of 1<<groupBits, each with one more extra bit.
func (f *Inflater) ranged(symbol int, groupBits uint) int {
	group := 1 << groupBits
	if symbol < group {
		return symbol
	}
	extra := uint(symbol/group - 1)
	return (group+symbol%group)<<extra + f.in.bits(extra)
}

func (f *Inflater) readMatch(symbol int) (bool, error) {
	const longestSymbol, longest = 28, 258
	length := longest
	if symbol != longestSymbol {
		length = 3 + f.ranged(symbol, 2)
	}
	if symbol = f.in.symbol(&f.distanceCode); symbol < 0 || symbol > 29 {
		return false, errors.New("invalid distance code")
	}
	distance := 1 + f.ranged(symbol, 1)
	if uint64(distance) > f.total+uint64(len(f.out)) || !f.in.commit() {
		return false, errors.New("invalid distance too far back")
	}
	f.phase, f.left, f.distance = inMatch, uint32(length), uint32(distance)
	return true, nil
}

func (f *Inflater) copyMatch() bool {
	for ; f.left > 0 && len(f.out) < f.room; f.left-- {
		if from := len(f.out) - int(f.distance); from >= 0 {
			f.out = append(f.out, f.out[from])
		} else {
			f.out = append(f.out, f.memory.Bytes()[ringOffset+int((f.total+uint64(from))%windowSize)])
		}
	}
	if f.left == 0 {
		f.phase = inSymbols
	}
	return f.left == 0
}

func (f *Inflater) endBlock() {
	if f.phase = atBlock; f.lastBlock {
		f.phase = atTrailer
	}
}

func (f *Inflater) readTrailer() error {
	f.in.align()
	if f.sum(); f.wrapped && f.word() != f.adler || !f.in.commit() {
		return errors.New("incorrect data check")
	}
	f.phase = finished
	return nil
}
