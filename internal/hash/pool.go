package hash

import (
	"math"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/region"
)

// Pool numbers the distinct sequences that it is shown. It stands in for hashing where a proof must
// not depend on luck: equal sums mean equal sequences. A nil pool hashes.
type Pool struct{ numbers map[string]uint64 }

// NewPool returns an empty pool.
func NewPool() *Pool { return &Pool{map[string]uint64{}} }

// Words gives the sum of a sequence.
func (p *Pool) Words(words []uint64) Sum {
	if p == nil {
		return Words(words)
	}
	return p.Bytes(region.Bytes(words))
}

// Bytes gives the sum of a byte string. The pool must not be nil.
func (p *Pool) Bytes(bytes []byte) Sum {
	number, known := p.numbers[string(bytes)]
	if !known {
		number = uint64(len(p.numbers)) + 1
		p.numbers[string(bytes)] = number
	}
	// An odd multiplier spreads the numbers over a table, and never maps two of them to one.
	return Sum{Hi: number * 0x9e3779b97f4a7c15}
}

// Distinct reports whether names are all different, and all too large to be taken for a count. It sorts them.
func Distinct(names []uint64) bool {
	slices.Sort(names)
	return len(names) == 0 || names[0] > math.MaxUint32 && len(slices.Compact(names)) == len(names)
}

// Memo remembers the latest short sequence that it summed, for a caller that often repeats it.
type Memo struct {
	words [8]uint64
	count int
	sum   Sum
}

// Words is that of the pool, which must always be the same. The sequence must not be empty.
func (m *Memo) Words(p *Pool, words []uint64) Sum {
	if len(words) > len(m.words) {
		return p.Words(words)
	}
	differs := uint64(len(words) ^ m.count)
	for i, word := range words {
		differs |= m.words[i] ^ word
		m.words[i] = word
	}
	if differs != 0 {
		m.count, m.sum = len(words), p.Words(words)
	}
	return m.sum
}
