package fmath

import "math"

// ToHalf returns the nearest IEEE 754 binary16, and false if f is finite but too large.
func ToHalf(f float64) (uint16, bool) {
	sign, size := uint16(math.Float64bits(f)>>63<<15), math.Abs(f)
	switch {
	case math.IsNaN(f):
		return sign | 0x7E00, true
	case size >= 65520:
		return sign | 0x7C00, math.IsInf(f, 0)
	}
	_, e := math.Frexp(max(size, 0x1p-14))
	// A carry out of the fraction moves into the exponent, as it should.
	return sign | (uint16(e+13)<<10 + uint16(math.RoundToEven(math.Ldexp(size, 11-e)))), true
}

// FromHalf returns the value of an IEEE 754 binary16.
func FromHalf(bits uint16) float64 {
	e, fraction := int(bits>>10&31), float64(bits&1023)
	var size float64
	switch {
	case e == 0:
		size = math.Ldexp(fraction, -24)
	case e < 31:
		size = math.Ldexp(1024+fraction, e-25)
	case fraction == 0:
		size = math.Inf(1)
	default:
		size = math.NaN()
	}
	return math.Copysign(size, 0.5-float64(bits>>15))
}
