// Package deflate has zlib's streaming interface for the deflate format, with all of a stream's
// state in one flat block of memory that the caller owns, and so can undo and fingerprint.
package deflate

import "unsafe"

// Memory is a stream's block.
type Memory interface {
	// Bytes views the block, for reading.
	Bytes() []byte
	Store(offset int, data []byte)
}

const (
	windowSize = 1 << 15
	// The zlib wrapper's method, and its flag for a preset dictionary.
	deflateMethod  = 8
	presetFlag     = 0x20
	headerDivisor  = 31
	adlerModulus   = 65521
	adlerSafeBytes = 5552
)

// raw views a struct that holds no pointers.
func raw[T any](state *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(state)), unsafe.Sizeof(*state))
}

// Adler continues an Adler-32 checksum, which starts at 1.
func Adler(sum uint32, data []byte) uint32 {
	low, high := sum&0xffff, sum>>16
	for len(data) > 0 {
		count := min(len(data), adlerSafeBytes)
		for _, b := range data[:count] {
			low += uint32(b)
			high += low
		}
		low, high, data = low%adlerModulus, high%adlerModulus, data[count:]
	}
	return high<<16 | low
}
