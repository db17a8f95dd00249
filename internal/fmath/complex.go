package fmath

import "math"

// The complex functions use Kahan's formulas from "Branch Cuts for Complex
// Elementary Functions", and Annex G of C99 where a part is not finite.

// large is where squaring or adding parts could overflow.
const large = math.MaxFloat64 / 4

func parts(z complex128) (x, y float64, finite bool) {
	return real(z), imag(z), IsFinite(real(z)) && IsFinite(imag(z))
}

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }
func overI(z complex128) complex128  { return complex(imag(z), -real(z)) }

// infiniteLog is the logarithm of a point with a part that is not finite.
func infiniteLog(x, y float64) complex128 { return complex(Hypot(x, y), Atan2(y, x)) }

// logOfTwice returns log|2z| for a z that may be too large to measure.
func logOfTwice(x, y float64) float64 { return Log(Hypot(x/2, y/2)) + 2*math.Ln2 }

// ComplexSqrt returns the principal square root of z.
func ComplexSqrt(z complex128) complex128 {
	x, y, _ := parts(z)
	switch {
	case math.IsInf(y, 0):
		return complex(math.Inf(1), y)
	case x == 0 && y == 0:
		return complex(0, y)
	}
	a, b := math.Abs(x), math.Abs(y)
	var s float64
	switch {
	case a < 0x1p-1022 && b < 0x1p-1022:
		s = math.Sqrt(a*0x1p53+Hypot(a*0x1p53, b*0x1p53)) * 0x1p-27
	default:
		s = 2 * math.Sqrt(a/8+Hypot(a/8, b/8))
	}
	if x >= 0 {
		return complex(s, math.Copysign(b/(2*s), y))
	}
	return complex(b/(2*s), math.Copysign(s, y))
}

// ComplexLog returns the principal logarithm of z.
func ComplexLog(z complex128) complex128 {
	x, y, finite := parts(z)
	if !finite {
		return infiniteLog(x, y)
	}
	high, low := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	var size float64
	switch h := Hypot(x, y); {
	case high > large:
		size = Log(Hypot(x/2, y/2)) + math.Ln2
	case high < 0x1p-1022:
		size = Log(Hypot(x*0x1p53, y*0x1p53)) - 53*math.Ln2
	case h >= 0.71 && h <= 1.73:
		size = Log1p(float64((high-1)*(high+1))+float64(low*low)) / 2
	default:
		size = Log(h)
	}
	return complex(size, Atan2(y, x))
}

// turned returns (a cos y, b sin y), where an infinite or a zero factor wins
// over an angle that is zero or not finite.
func turned(a, b, y float64) complex128 {
	switch {
	case y == 0 && math.IsNaN(b):
		return complex(a, 0)
	case y == 0:
		return complex(a, y*math.Copysign(1, b))
	case IsFinite(y):
		return complex(a*Cos(y), b*Sin(y))
	}
	re, im := math.NaN(), math.NaN()
	if a == 0 || math.IsInf(a, 0) {
		re = math.Abs(a)
	}
	if b == 0 {
		im = 0
	}
	return complex(re, im)
}

// Rect returns the point at distance r in the direction phi.
func Rect(r, phi float64) complex128 { return turned(r, r, phi) }

// growing returns (f(x) cos y, g(x) sin y) for f and g that grow like e**|x|,
// without overflowing early.
func growing(f, g func(float64) float64, z complex128) complex128 {
	x, y, finite := parts(z)
	if IsFinite(x) && x != 0 && !finite {
		return complex(math.NaN(), math.NaN())
	}
	if !finite || math.Abs(x) < 708 || f(x) < 1 && f(x) >= 0 {
		return turned(f(x), g(x), y)
	}
	x -= math.Copysign(1, x)
	z = turned(f(x), g(x), y)
	return complex(real(z)*math.E, imag(z)*math.E)
}

// ComplexExp returns e**z.
func ComplexExp(z complex128) complex128 {
	if math.IsNaN(real(z)) && imag(z) == 0 {
		return z
	}
	return growing(Exp, Exp, z)
}

// ComplexCosh returns the hyperbolic cosine of z.
func ComplexCosh(z complex128) complex128 { return growing(Cosh, Sinh, z) }

// ComplexSinh returns the hyperbolic sine of z.
func ComplexSinh(z complex128) complex128 {
	if math.IsNaN(real(z)) && imag(z) == 0 {
		return z
	}
	return growing(Sinh, Cosh, z)
}

// ComplexTanh returns the hyperbolic tangent of z.
func ComplexTanh(z complex128) complex128 {
	x, y, _ := parts(z)
	switch {
	case math.IsInf(x, 0) && !IsFinite(y):
		return complex(math.Copysign(1, x), 0)
	case math.IsNaN(x) && y == 0:
		return z
	case math.Abs(x) > 708 && IsFinite(y):
		return complex(math.Copysign(1, x), 4*Sin(y)*Cos(y)*Exp(-2*math.Abs(x)))
	}
	tanh, tan, sech := Tanh(x), Tan(y), 1/Cosh(x)
	denominator := 1 + float64((tanh*tan)*(tanh*tan))
	return complex(tanh*(1+float64(tan*tan))/denominator, tan/denominator*sech*sech)
}

// ComplexCos returns the cosine of z.
func ComplexCos(z complex128) complex128 { return ComplexCosh(timesI(z)) }

// ComplexSin returns the sine of z.
func ComplexSin(z complex128) complex128 { return overI(ComplexSinh(timesI(z))) }

// ComplexTan returns the tangent of z.
func ComplexTan(z complex128) complex128 { return overI(ComplexTanh(timesI(z))) }

func isHuge(x, y float64) bool { return !(math.Abs(x) <= large && math.Abs(y) <= large) }

func cross(a, b, c, d float64) float64 { return float64(a*b) - float64(c*d) }

// ComplexAcos returns the inverse cosine of z.
func ComplexAcos(z complex128) complex128 {
	x, y, _ := parts(z)
	switch {
	case x == 0 && math.IsNaN(y):
		return complex(math.Pi/2, y)
	case math.IsNaN(y):
		return complex(y, Hypot(x, y))
	case isHuge(x, y):
		return complex(Atan2(math.Abs(y), x), math.Copysign(logOfTwice(x, y), -y))
	}
	p, q := ComplexSqrt(complex(1-x, -y)), ComplexSqrt(complex(1+x, y))
	return complex(2*Atan2(real(p), real(q)), Asinh(cross(real(q), imag(p), imag(q), real(p))))
}

// ComplexAcosh returns the inverse hyperbolic cosine of z.
func ComplexAcosh(z complex128) complex128 {
	x, y, _ := parts(z)
	if isHuge(x, y) {
		return complex(logOfTwice(x, y), Atan2(y, x))
	}
	p, q := ComplexSqrt(complex(x-1, y)), ComplexSqrt(complex(x+1, y))
	return complex(Asinh(cross(real(p), real(q), -imag(p), imag(q))), 2*Atan2(imag(p), real(q)))
}

// ComplexAsinh returns the inverse hyperbolic sine of z.
func ComplexAsinh(z complex128) complex128 {
	x, y, _ := parts(z)
	switch {
	case math.IsNaN(x) && y == 0:
		return z
	case math.IsNaN(x):
		return infiniteLog(x, y)
	case isHuge(x, y):
		return complex(math.Copysign(logOfTwice(x, y), x), Atan2(y, math.Abs(x)))
	}
	p, q := ComplexSqrt(complex(1+y, -x)), ComplexSqrt(complex(1-y, x))
	return complex(Asinh(cross(real(p), imag(q), real(q), imag(p))), Atan2(y, cross(real(p), real(q), imag(p), imag(q))))
}

// ComplexAsin returns the inverse sine of z.
func ComplexAsin(z complex128) complex128 { return overI(ComplexAsinh(timesI(z))) }

// ComplexAtanh returns the inverse hyperbolic tangent of z.
func ComplexAtanh(z complex128) complex128 {
	x, y, _ := parts(z)
	b := math.Abs(y)
	switch {
	case x < 0:
		return -ComplexAtanh(-z)
	case math.IsNaN(y) && x == 0:
		return z
	case math.IsNaN(y) && x > large && !IsFinite(x):
		return complex(0, y)
	case math.IsInf(y, 0) && !IsFinite(x) || math.IsInf(x, 0):
		return complex(0, math.Copysign(math.Pi/2, y))
	case math.IsNaN(x) || math.IsNaN(y):
		return complex(math.NaN(), math.NaN())
	case x > 0x1p511 || b > 0x1p511:
		h := Hypot(x/2, y/2)
		return complex(x/4/h/h, math.Copysign(math.Pi/2, y))
	case x == 1 && y == 0:
		return complex(math.Inf(1), y)
	case x == 1 && b < 0x1p-511:
		return complex(-Log(math.Sqrt(b)/math.Sqrt(Hypot(b, 2))), math.Copysign(Atan2(2, -b)/2, y))
	}
	return complex(Log1p(4*x/cross(1-x, 1-x, -b, b))/4, -Atan2(-2*y, cross(1-x, 1+x, b, b))/2)
}

// ComplexAtan returns the inverse tangent of z.
func ComplexAtan(z complex128) complex128 { return overI(ComplexAtanh(timesI(z))) }
