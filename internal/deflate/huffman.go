package deflate

const (
	maxCodeBits = 15
	maxLiterals = 288
	maxSymbols  = maxLiterals + 32
)

// code is a canonical Huffman code: how many words each length has, and the symbols in their order.
type code struct {
	counts  [maxCodeBits + 1]int
	symbols [maxLiterals]uint16
}

// build reports whether the lengths make a complete code, or one of at most one word.
func (c *code) build(lengths []uint8) bool {
	clear(c.counts[:])
	for _, length := range lengths {
		c.counts[length]++
	}
	var offsets [maxCodeBits + 2]int
	free := 1
	for length := 1; length <= maxCodeBits; length++ {
		if free = 2*free - c.counts[length]; free < 0 {
			return false
		}
		offsets[length+1] = offsets[length] + c.counts[length]
	}
	for symbol, length := range lengths {
		if length != 0 {
			c.symbols[offsets[length]] = uint16(symbol)
			offsets[length]++
		}
	}
	return free == 0 || c.counts[0]+c.counts[1] == len(lengths)
}

// bitReader takes no byte of input before a bit of it is needed. Bits are only looked at until
// commit, so that a unit cut short by the end of the input is read again from its start.
type bitReader struct {
	input      []byte
	held       uint64
	count, pos uint
	starved    bool
}

func (r *bitReader) bits(n uint) int {
	for r.count < r.pos+n {
		if len(r.input) == 0 {
			r.starved = true
			return 0
		}
		r.held |= uint64(r.input[0]) << r.count
		r.input, r.count = r.input[1:], r.count+8
	}
	r.pos += n
	return int(r.held >> (r.pos - n) & (1<<n - 1))
}

// commit consumes the bits looked at, unless some were missing.
func (r *bitReader) commit() bool {
	if !r.starved {
		r.held, r.count, r.pos = r.held>>r.pos, r.count-r.pos, 0
	}
	return !r.starved
}

// align skips to the start of a byte.
func (r *bitReader) align() { r.bits((r.count - r.pos) % 8) }

// symbol returns -1 for a word that the code lacks.
func (r *bitReader) symbol(c *code) int {
	word, index := 0, 0
	for _, count := range c.counts[1:] {
		if word = word<<1 | r.bits(1); word < count {
			return int(c.symbols[index+word])
		}
		word, index = word-count, index+count
	}
	return -1
}
