package fdlibm

import "math"

const (
	highQuarterPi = 0x3FE921FB
	// The parts of π/4 and of π/2 that do not fit a float64.
	quarterPiTail = 3.06161699786838301793e-17
	halfPiTail    = 6.12323399573676603587e-17
)

// Sin returns the sine of x.
func Sin(x float64) float64 {
	switch h := high(x); {
	case h < 0x3E400000: // 2^-27
		return x
	case h <= highQuarterPi:
		z := mul(x, x)
		return x + mul(mul(z, x), sinCubic+mul(z, sinSeries(z)))
	case h >= highInfinity:
		return nan
	}
	return sinInQuadrant(reduce(x))
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	switch h := high(x); {
	case h <= highQuarterPi:
		return cosNearZero(x, 0)
	case h >= highInfinity:
		return nan
	}
	n, hi, lo := reduce(x)
	return sinInQuadrant(n+1, hi, lo)
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	switch h := high(x); {
	case h <= highQuarterPi:
		return tanNearZero(x, 0, false)
	case h >= highInfinity:
		return nan
	}
	n, hi, lo := reduce(x)
	return tanNearZero(hi, lo, n&1 == 1)
}

func sinInQuadrant(n int, hi, lo float64) float64 {
	switch n & 3 {
	case 0:
		return sinNearZero(hi, lo)
	case 1:
		return cosNearZero(hi, lo)
	case 2:
		return -sinNearZero(hi, lo)
	}
	return -cosNearZero(hi, lo)
}

const sinCubic = -1.66666666666666324348e-01

func sinSeries(z float64) float64 {
	return horner(z, 8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10)
}

func sinNearZero(x, tail float64) float64 {
	if high(x) < 0x3E400000 {
		return x
	}
	z := mul(x, x)
	cube := mul(z, x)
	return x - (mul(z, mul(0.5, tail)-mul(cube, sinSeries(z))) - tail - mul(cube, sinCubic))
}

func cosNearZero(x, tail float64) float64 {
	var shift float64 // about x*x/2, and exact, so that subtracting it from 1 loses nothing
	switch h := high(x); {
	case h < 0x3E400000:
		return 1
	case h > 0x3FE90000: // 0.78125
		shift = 0.28125
	case h >= 0x3FD33333: // 0.3
		shift = fromHigh(h - 2<<20)
	}
	z := mul(x, x)
	r := mul(z, horner(z, 4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11))
	return 1 - shift - (mul(0.5, z) - shift - (mul(z, r) - mul(x, tail)))
}

// tanNearZero returns tan(x+tail), or for an odd quadrant -1 divided by that.
func tanNearZero(x, tail float64, odd bool) float64 {
	switch h := high(x); {
	case h < 0x3E300000 && odd: // 2^-28
		return negativeReciprocal(x, tail)
	case h < 0x3E300000:
		return x
	case h >= 0x3FE59428: // from 0.6744 on, work from π/4
		y := math.Pi/4 - math.Abs(x) + (quarterPiTail - oddly(tail, x))
		r, unit := tanExcess(y, 0), 1.0
		if odd {
			unit = -1
		}
		w := y + r
		return oddly(unit-mul(2, y-(mul(w, w)/(w+unit)-r)), x)
	case odd:
		return negativeReciprocal(x, tanExcess(x, tail))
	}
	return x + tanExcess(x, tail)
}

// tanExcess returns tan(x+tail) - x.
func tanExcess(x, tail float64) float64 {
	z := mul(x, x)
	w, cube := mul(z, z), mul(z, x)
	even := horner(w, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05)
	odd := horner(w, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05)
	return tail + mul(z, mul(cube, even+mul(z, odd))+tail) + mul(3.33333333333334091986e-01, cube)
}

// negativeReciprocal returns -1/(x+tail), with a step of refinement.
func negativeReciprocal(x, tail float64) float64 {
	sum := x + tail
	estimate := -1 / sum
	z, t := head(sum), head(estimate)
	return t + mul(estimate, 1+mul(t, z)+mul(t, tail-(z-x)))
}
