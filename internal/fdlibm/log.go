package fdlibm

import "math"

// ln 2 in two parts; a multiple of the first by any exponent is exact.
const (
	ln2Head = 6.93147180369123816490e-01
	ln2Tail = 1.90821492927058770002e-10
)

const highMantissa = 0x000FFFFF

// logSeries approximates (log((1+s)/(1-s)) - 2s) / s^3, as a polynomial in s*s.
var logSeries = [...]float64{
	6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01,
	1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01,
}

// split returns m in [1, 2) and k such that a positive, finite x = m * 2^k.
func split(x float64) (m float64, k int) {
	m, k = math.Frexp(x)
	return mul(2, m), k - 1
}

// logOfSpecial handles what has no finite logarithm.
func logOfSpecial(x float64) (result float64, special bool) {
	switch {
	case x == 0:
		return math.Inf(-1), true
	case x < 0:
		return nan, true
	}
	return x, high(x) >= highInfinity
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if result, special := logOfSpecial(x); special {
		return result
	}
	m, exponent := split(x)
	mantissa := high(m) & highMantissa
	if mantissa >= 0x6A09C { // sqrt(2)
		m, exponent = mul(m, 0.5), exponent+1
	}
	f, k := m-1, float64(exponent)
	hi, lo := mul(k, ln2Head), mul(k, ln2Tail)
	if (mantissa+2)&highMantissa < 3 { // |f| < 2^-20
		return hi - (mul(mul(f, f), 0.5-mul(1.0/3, f)) - lo - f)
	}
	s := f / (2 + f)
	z := mul(s, s)
	w, c := mul(z, z), &logSeries
	r := mul(z, horner(w, c[0], c[2], c[4], c[6])) + mul(w, horner(w, c[1], c[3], c[5]))
	if mantissa >= 0x6147A && mantissa <= 0x6B851 {
		halfSquare := mul(mul(0.5, f), f)
		return hi - (halfSquare - (mul(s, halfSquare+r) + lo) - f)
	}
	return hi - (mul(s, f-r) - lo - f)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	if result, special := logOfSpecial(x); special {
		return result
	}
	m, exponent := split(x)
	if exponent < 0 {
		m, exponent = mul(m, 0.5), exponent+1
	}
	const log2Head, log2Tail = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	k := float64(exponent)
	return mul(k, log2Tail) + mul(math.Log10E, Log(m)) + mul(k, log2Head)
}

// Log1p returns the natural logarithm of 1+x.
func Log1p(x float64) float64 {
	if result, special := logOfSpecial(1 + x); special {
		return result
	}
	switch h := high(x); {
	case h < 0x3C900000: // 2^-54
		return x
	case h < 0x3E200000: // 2^-29
		return x - mul(mul(x, x), 0.5)
	case x > 0 && h < 0x3FDA827A, x < 0 && h <= 0x3FD2BEC3: // 1+x is within a factor of sqrt(2) of 1
		return logNearOne(x, 0, 0)
	}
	sum, lost := x, 0.0
	if x < 0x1p53 {
		if sum = 1 + x; sum >= 2 {
			lost = (1 - (sum - x)) / sum
		} else {
			lost = (x - (sum - 1)) / sum
		}
	}
	m, exponent := split(sum)
	distance := high(m) & highMantissa // from 1, roughly
	if distance >= 0x6A09E {
		m, exponent, distance = mul(m, 0.5), exponent+1, (highMantissa+1-distance)>>2
	}
	f, k := m-1, float64(exponent)
	if exponent == 0 {
		lost = 0
	}
	lo := mul(k, ln2Tail) + lost
	if distance == 0 {
		return mul(k, ln2Head) - (mul(mul(mul(0.5, f), f), 1-mul(2.0/3, f)) - lo - f)
	}
	return logNearOne(f, mul(k, ln2Head), lo)
}

// logNearOne returns log(1+f) + hi + lo.
func logNearOne(f, hi, lo float64) float64 {
	halfSquare, s := mul(mul(0.5, f), f), f/(2+f)
	z := mul(s, s)
	r := mul(z, horner(z, logSeries[:]...))
	return hi - (halfSquare - (mul(s, halfSquare+r) + lo) - f)
}
