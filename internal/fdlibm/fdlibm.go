// Package fdlibm computes the functions of Java's StrictMath, bit for bit.
//
// Java specifies them as the results of the algorithms of the Freely Distributable Math Library,
// so the coefficients, the thresholds and the order of operations here are all significant.
// Thresholds are given as the high 32 bits of a magnitude. Only the bits of a NaN are left open.
package fdlibm

import "math"

var nan = math.Float64frombits(0x7FF8 << 48)

// highInfinity is the high word from which values are infinite or NaN.
const highInfinity = 0x7FF00000

// mul rounds a product, which keeps the compiler from fusing it into an addition.
func mul(a, b float64) float64 { return float64(a * b) }

// horner returns c[0] + x*(c[1] + x*(c[2] + ...)).
func horner(x float64, c ...float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = c[i] + mul(x, sum)
	}
	return sum
}

// high returns the high word of |x|.
func high(x float64) int { return int(math.Float64bits(x) >> 32 & math.MaxInt32) }

func fromHigh(word int) float64 { return math.Float64frombits(uint64(word) << 32) }

// head clears the low word, leaving a value whose square is exact.
func head(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ math.MaxUint32) }

// oddly gives an odd function's value at x from its value at |x|.
func oddly(value, x float64) float64 {
	if math.Signbit(x) {
		return -value
	}
	return value
}

// IEEEremainder returns x - n*y, for the integer n nearest x/y. The result is exact.
func IEEEremainder(x, y float64) float64 {
	if r := math.Remainder(x, y); !math.IsNaN(r) {
		return r
	}
	return nan
}
