package fdlibm

import "math"

const (
	largestExponent = 7.09782712893383973096e+02 // beyond it, exp overflows
	highHalfLn2     = 0x3FD62E42
)

// reduceByLn2 returns k and hi-lo, at most about ln(2)/2 in size, such that x = k ln 2 + hi - lo.
func reduceByLn2(x float64) (k int, hi, lo float64) {
	switch h := high(x); {
	case h <= highHalfLn2:
		return 0, x, 0
	case h < 0x3FF0A2B2: // 3 ln(2)/2
		k = int(oddly(1, x))
	default:
		k = int(mul(math.Log2E, x) + oddly(0.5, x))
	}
	return k, x - mul(float64(k), ln2Head), mul(float64(k), ln2Tail)
}

// exp returns e^x, for x from ln(2)/2 to largestExponent. StrictMath's own exp is written in Java.
func exp(x float64) float64 {
	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	z := mul(r, r)
	c := r - mul(z, horner(z, 1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
		-1.65339022054652515390e-06, 4.13813679705723846039e-08))
	if k == 0 {
		return 1 - (mul(r, c)/(c-2) - r)
	}
	return math.Ldexp(1-(lo-mul(r, c)/(2-c)-hi), k)
}

// Expm1 returns e^x - 1.
func Expm1(x float64) float64 {
	switch h := high(x); {
	case math.IsNaN(x), h < 0x3C900000: // 2^-54
		return x
	case x > largestExponent:
		return math.Inf(1)
	case x < 0 && h >= 0x4043687A: // 56 ln 2
		return -1
	}
	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	lost := hi - r - lo
	halfSquare := mul(r, mul(0.5, r))
	series := horner(halfSquare, 1, -3.33333333333331316428e-02, 1.58730158725481460165e-03,
		-7.93650757867487942473e-05, 4.00821782732936239552e-06, -2.01099218183624371326e-07)
	t := 3 - mul(series, mul(0.5, r))
	e := mul(halfSquare, (series-t)/(6-mul(r, t)))
	if k == 0 {
		return r - (mul(r, e) - halfSquare)
	}
	return scaleLessOne(r, mul(r, e-lost)-lost-halfSquare, k)
}

// scaleLessOne returns 2^k * (1 + r - e) - 1, in the order that loses least for each k.
func scaleLessOne(r, e float64, k int) float64 {
	switch {
	case k == -1:
		return mul(0.5, r-e) - 0.5
	case k == 1 && r < -0.25:
		return mul(-2, e-(r+0.5))
	case k == 1:
		return 1 + mul(2, r-e)
	case k < 0, k > 56:
		return math.Ldexp(1-(e-r), k) - 1
	case k < 20:
		return math.Ldexp(1-math.Ldexp(1, -k)-(e-r), k)
	}
	return math.Ldexp(r-(e+math.Ldexp(1, -k))+1, k)
}

// halfExp returns e^a / 2 for a from 22, which is finite a little beyond where e^a is.
func halfExp(a float64) float64 {
	switch {
	case high(a) < 0x40862E42:
		return mul(0.5, exp(a))
	case math.Float64bits(a) <= 0x408633CE8FB9F87D:
		root := exp(mul(0.5, a))
		return mul(mul(0.5, root), root)
	}
	return math.Inf(1)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case math.IsNaN(x), a < 0x1p-28:
		return x
	case a >= 22:
		return oddly(halfExp(a), x)
	}
	t := Expm1(a)
	if a < 1 {
		return oddly(mul(0.5, mul(2, t)-mul(t, t)/(t+1)), x)
	}
	return oddly(mul(0.5, t+t/(t+1)), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return x
	case high(a) <= highHalfLn2:
		t := Expm1(a)
		return 1 + mul(t, t)/mul(2, 1+t)
	case a < 22:
		t := exp(a)
		return mul(0.5, t) + 0.5/t
	}
	return halfExp(a)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case math.IsNaN(x), a < 0x1p-55:
		return x
	case a >= 22:
		return oddly(1, x)
	case a >= 1:
		return oddly(1-2/(Expm1(mul(2, a))+2), x)
	}
	t := Expm1(mul(-2, a))
	return oddly(-t/(t+2), x)
}
