package fmath

import "math"

// The C libraries under CPython do not round the functions of this file
// correctly: they evaluate textbook identities in ordinary floats. Evaluating
// the same identities agrees with them far more often than exactness would.

// Expm1 returns e**x - 1.
func Expm1(x float64) float64 { return math.Expm1(x) }

// Log1p returns log(1 + x).
func Log1p(x float64) float64 { return math.Log1p(x) }

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	const (
		log2Hi = 0x1.34413509f6p-2 // short, so that its multiples are exact
		log2Lo = math.Ln2/math.Ln10 - log2Hi
	)
	m, e := math.Frexp(x)
	if e > 0 {
		m, e = 2*m, e-1
	}
	k := float64(e)
	return float64(k*log2Lo) + float64(math.Log10E*Log(m)) + float64(k*log2Hi)
}

// halfExp returns e**x / 2 without overflowing early.
func halfExp(x float64) float64 {
	if e := Exp(x); !math.IsInf(e, 0) {
		return e / 2
	}
	root := Exp(x / 2)
	return root / 2 * root
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	a := math.Abs(x)
	if a >= 22 {
		return math.Copysign(halfExp(a), x)
	}
	t := Expm1(a)
	if a < 1 {
		return math.Copysign((2*t-t*t/(t+1))/2, x)
	}
	return math.Copysign((t+t/(t+1))/2, x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a >= 22:
		return halfExp(a)
	case a < math.Ln2/2:
		t := Expm1(a)
		return 1 + t*t/(2*(1+t))
	}
	e := Exp(a)
	return e/2 + 0.5/e
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	a := math.Abs(x)
	if a >= 1 {
		return math.Copysign(1-2/(Expm1(2*a)+2), x)
	}
	t := Expm1(-2 * a)
	return math.Copysign(t/(t+2), x)
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	a := math.Abs(x)
	square := float64(a * a)
	switch {
	case a > 1<<28:
		a = Log(a) + math.Ln2
	case a > 2:
		a = Log(2*a + 1/(math.Sqrt(square+1)+a))
	default:
		a = Log1p(a + square/(1+math.Sqrt(1+square)))
	}
	return math.Copysign(a, x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x > 1<<28:
		return Log(x) + math.Ln2
	case x > 2:
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	t := x - 1
	return Log1p(t + math.Sqrt(2*t+float64(t*t)))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 { return math.Atanh(x) }
