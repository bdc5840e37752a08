// Package hash has the 128-bit sums that fingerprint states, and the 64-bit names of their parts.
package hash

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/region"
)

// Sum is a 128-bit hash. Sums add, so a part of a state can be replaced without reading the rest.
type Sum struct{ Lo, Hi uint64 }

// Plus adds a part.
func (s Sum) Plus(part Sum) Sum { return Sum{s.Lo + part.Lo, s.Hi + part.Hi} }

// Minus takes a part away.
func (s Sum) Minus(part Sum) Sum { return Sum{s.Lo - part.Lo, s.Hi - part.Hi} }

// Words hashes a sequence.
func Words(words []uint64) Sum { return Bytes(region.Bytes(words)) }

// Bytes hashes a byte string.
func Bytes(bytes []byte) Sum {
	h := xxh3.Hash128(bytes)
	return Sum{h.Lo, h.Hi}
}

// Name turns text into a name.
func Name(text string) uint64 { return xxh3.HashString(text) }

// Pair hashes the value at a named place. The place must itself be well mixed.
func Pair(place, value uint64) Sum {
	hi, lo := bits.Mul64(place, value^0xb7e151628aed2a6b)
	return Sum{fold(hi^0x243f6a8885a308d3, lo^0x13198a2e03707344), fold(hi^0xa4093822299f31d0, lo^0x082efa98ec4e6c89)}
}

// Derive names a part of a named thing.
func Derive(name, part uint64) uint64 {
	hi, lo := bits.Mul64(name^0x452821e638d01377, part^0xbe5466cf34e90c6c)
	return fold(hi^0xc0ac29b7c97c50dd, lo^0x3f84d5b5b5470917)
}

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}
