package fdlibm

import (
	"math"
	"math/big"
)

// halfPiParts splits π/2 ever more finely: each head has 33 bits, and its tail is all the rest.
var halfPiParts = [...]struct{ head, tail float64 }{
	{1.57079632673412561417e+00, 6.07710050650619224932e-11},
	{6.07710050630396597660e-11, 2.02226624879595063154e-21},
	{2.02226624871116645580e-21, 8.47842766036889956997e-32},
}

// reduce returns n and hi+lo in [-π/4, π/4] such that a finite x = nπ/2 + hi + lo; n is right modulo 4.
func reduce(x float64) (n int, hi, lo float64) {
	if x < 0 {
		n, hi, lo = reduce(-x)
		return -n, -hi, -lo
	}
	switch h := high(x); {
	case h < 0x4002D97C: // 3π/4
		z, part := x-halfPiParts[0].head, halfPiParts[0]
		if h == high(math.Pi/2) {
			part = halfPiParts[1]
			z -= part.head
		}
		hi = z - part.tail
		return 1, hi, z - hi - part.tail
	case h <= 0x413921FB: // 2^20 π/2
		return reduceMedium(x)
	}
	return reduceLarge(x)
}

func reduceMedium(x float64) (n int, hi, lo float64) {
	n = int(mul(x, 2/math.Pi) + 0.5)
	count := float64(n)
	r, w := x-mul(count, halfPiParts[0].head), mul(count, halfPiParts[0].tail)
	if n >= 32 || high(x) == high(count*(math.Pi/2)) {
		for i, tolerated := range [...]int{16, 49} {
			if cancelled := high(x)>>20 - high(r-w)>>20; cancelled <= tolerated {
				break
			}
			part, before := halfPiParts[i+1], r
			w = mul(count, part.head)
			r -= w
			w = mul(count, part.tail) - (before - r - w)
		}
	}
	hi = r - w
	return n, hi, r - hi - w
}

// Large arguments are reduced in base 2^24, where the product of two digits is exact.
const (
	digitBits = 24
	digitMask = 1<<digitBits - 1
	// wantedDigits is how many digits of the fraction must follow its first that is not zero.
	wantedDigits = 4
)

var twoOverPiDigits = [...]int64{
	0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB, 0xC561B7,
	0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C,
	0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11,
	0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7,
	0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3, 0x91615E,
	0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA, 0x73A8C9, 0x60E27B, 0xC08C6B,
}

var halfPiDigits = [...]float64{0xC90FDAp-23, 0xA22168p-47, 0xC234C4p-71, 0xC6628Bp-95, 0x80DC1Cp-119}

func reduceLarge(x float64) (n int, hi, lo float64) {
	for digits := wantedDigits; ; {
		n, fraction, point := quarterTurns(x, digits)
		significant := (fraction.BitLen() + digitBits - 1) / digitBits
		if significant > wantedDigits {
			hi, lo = toRadians(new(big.Int).Abs(fraction), significant, point)
			sign := float64(fraction.Sign())
			return n, mul(sign, hi), mul(sign, lo)
		}
		digits += wantedDigits + 1 - significant
	}
}

// quarterTurns splits x * 2/π, computed to some digits, into the nearest integer
// and a signed fraction, which is scaled by 2^point. Whole turns are never computed.
func quarterTurns(x float64, digits int) (n int, fraction *big.Int, point int) {
	exponent := high(x)>>20 - 1046 // of the unit of x's first digit
	mantissa := int64(math.Float64bits(x)&(1<<52-1) | 1<<52)
	xDigits := [...]int64{mantissa >> 29, mantissa >> 5 & digitMask, mantissa << 19 & digitMask}
	skipped := max((exponent-3)/digitBits, 0)
	product := new(big.Int)
	for i := skipped; i <= skipped+digits; i++ {
		var column int64
		for j, digit := range xDigits[:min(i+1, len(xDigits))] {
			column += digit * twoOverPiDigits[i-j]
		}
		product.Lsh(product, digitBits).Add(product, big.NewInt(column))
	}
	point = digitBits*(digits+skipped+1) - exponent
	whole := new(big.Int).Rsh(product, uint(point))
	whole.Add(whole, big.NewInt(int64(product.Bit(point-1))))
	n = int(whole.Bit(1)<<1 | whole.Bit(0))
	return n, product.Sub(product, whole.Lsh(whole, uint(point))), point
}

// toRadians returns fraction / 2^point * π/2, for a fraction with a number of digits.
func toRadians(fraction *big.Int, count, point int) (hi, lo float64) {
	digits, columns := make([]float64, count), make([]float64, count)
	for i := range digits {
		shift := digitBits * (count - 1 - i)
		digit := new(big.Int).Rsh(fraction, uint(shift))
		digits[i] = math.Ldexp(float64(digit.And(digit, big.NewInt(digitMask)).Int64()), shift-point)
		for k, piDigit := range halfPiDigits[:min(i+1, len(halfPiDigits))] {
			columns[i] += mul(piDigit, digits[i-k])
		}
	}
	for i := count - 1; i >= 0; i-- {
		hi += columns[i]
	}
	lo = -hi
	for _, column := range columns {
		lo += column
	}
	return hi, lo
}
