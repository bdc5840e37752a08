package fdlibm

import "math"

// asinExcess returns (asin(x) - x) / x, for z = x*x.
func asinExcess(z float64) float64 {
	p := horner(z, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05)
	q := horner(z, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
		-6.88283971605453293030e-01, 7.70381505559019352791e-02)
	return mul(z, p) / q
}

// sqrtTail returns sqrt(z) - head(s), for s = sqrt(z) rounded.
func sqrtTail(z, s float64) float64 { return (z - mul(head(s), head(s))) / (s + head(s)) }

// Asin returns the arc sine of x.
func Asin(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a > 1, math.IsNaN(x):
		return nan
	case a == 1:
		return oddly(math.Pi/2, x)
	case a < 0x1p-27:
		return x
	case a < 0.5:
		return x + mul(x, asinExcess(mul(x, x)))
	}
	z := mul(1-a, 0.5)
	s, r := math.Sqrt(z), asinExcess(z)
	if high(x) >= 0x3FEF3333 { // 0.975
		return oddly(math.Pi/2-(mul(2, s+mul(s, r))-halfPiTail), x)
	}
	p := mul(mul(2, s), r) - (halfPiTail - mul(2, sqrtTail(z, s)))
	q := math.Pi/4 - mul(2, head(s))
	return oddly(math.Pi/4-(p-q), x)
}

// Acos returns the arc cosine of x.
func Acos(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a > 1, math.IsNaN(x):
		return nan
	case x == 1:
		return 0
	case x == -1:
		return math.Pi
	case high(x) <= 0x3C600000: // 2^-57
		return math.Pi / 2
	case a < 0.5:
		return math.Pi/2 - (x - (halfPiTail - mul(x, asinExcess(mul(x, x)))))
	}
	z := mul(1-a, 0.5)
	s, r := math.Sqrt(z), asinExcess(z)
	if x < 0 {
		return math.Pi - mul(2, s+(mul(r, s)-halfPiTail))
	}
	return mul(2, head(s)+(mul(r, s)+sqrtTail(z, s)))
}

// Atan returns the arc tangent of x.
func Atan(x float64) float64 {
	// atan(a) = hi + lo + atan(t), where hi + lo is the arc tangent of 1/2, 1, 3/2 or infinity.
	var hi, lo, t float64
	switch a := math.Abs(x); {
	case math.IsNaN(x), a < 0x1p-29:
		return x
	case a >= 0x1p66:
		return oddly(math.Pi/2, x)
	case a < 7.0/16:
		return x - atanDeficit(x)
	case a < 11.0/16:
		hi, lo, t = 4.63647609000806093515e-01, 2.26987774529616870924e-17, (mul(2, a)-1)/(2+a)
	case a < 19.0/16:
		hi, lo, t = math.Pi/4, quarterPiTail, (a-1)/(a+1)
	case a < 39.0/16:
		hi, lo, t = 9.82793723247329054082e-01, 1.39033110312309984516e-17, (a-1.5)/(1+mul(1.5, a))
	default:
		hi, lo, t = math.Pi/2, halfPiTail, -1/a
	}
	return oddly(hi-(atanDeficit(t)-lo-t), x)
}

// atanDeficit returns x - atan(x).
func atanDeficit(x float64) float64 {
	z := mul(x, x)
	w := mul(z, z)
	odd := horner(w, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02)
	even := horner(w, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02)
	return mul(x, mul(z, odd)+mul(w, even))
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	var angle float64 // from the nearer half of the x axis
	switch scale := (high(y) - high(x)) >> 20; {
	case math.IsNaN(x), math.IsNaN(y):
		return nan
	case x == 1:
		return Atan(y)
	case y == 0:
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		angle = math.Pi / 4
	case x == 0, math.IsInf(y, 0):
		return oddly(math.Pi/2, y)
	case math.IsInf(x, 0), x < 0 && scale < -60:
	case scale > 60:
		angle = math.Pi / 2
	default:
		angle = Atan(math.Abs(y / x))
	}
	if math.Signbit(x) {
		angle = math.Pi - (angle - 2*halfPiTail)
	}
	return oddly(angle, y)
}
