package decimal

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/gopy/gopy/internal/bigint"
)

// FromInt returns n.
func FromInt(n int64) Number {
	return finite(n < 0, word(uint64(max(n, -n))), 0)
}

// FromBig returns n.
func (c *Calc) FromBig(n *big.Int) Number {
	if !c.afford(float64(n.BitLen())) {
		return Number{}
	}
	return finite(n.Sign() < 0, copyOf(n), 0)
}

// FromFloat returns exactly f.
func (c *Calc) FromFloat(f float64) Number {
	switch {
	case math.IsNaN(f):
		return quietNaN()
	case math.IsInf(f, 0):
		return infinity(f < 0)
	case f == 0:
		return zero(math.Signbit(f))
	}
	fraction, twos := math.Frexp(math.Abs(f))
	mantissa := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(mantissa)
	if mantissa, twos = mantissa>>zeros, twos-53+zeros; twos >= 0 {
		return finite(f < 0, c.mul(word(mantissa), c.pow(word(2), uint64(twos))), 0)
	}
	return finite(f < 0, c.mul(word(mantissa), c.pow(word(5), uint64(-twos))), int64(twos))
}

// FromDigits returns the number that has those parts. Its exponent may be out of every range.
func (c *Calc) FromDigits(negative bool, digits string, exponent int64, form Form) Number {
	if form == Infinite {
		return infinity(negative)
	}
	return finite(negative, c.parseDigits(digits), min(max(exponent, -farExponent), farExponent)).withForm(form)
}

// Exact returns a if some context can hold it, and otherwise signals.
func (c *Calc) Exact(a Number) Number {
	if a.Exponent < MinEtiny || a.Exponent > 0 && c.Adjusted(a) > MaxEmax {
		return c.Invalid(InvalidOperation)
	}
	return a
}

// Admit is Fit for a number from outside, whose payload must not be too long.
func (c *Calc) Admit(a Number) Number {
	if a.IsNaN() && !a.coefficient().isZero() && c.digits(a.coefficient()) > c.payloadDigits() {
		return c.Invalid(ConversionSyntax)
	}
	return c.Fit(a)
}

// signed returns x with a sign, as an int64 if it fits one and otherwise in memory that must not be changed.
func signed(negative bool, x natural) (int64, *big.Int) {
	if x.bitLen() < 64 {
		if negative {
			return -int64(x.lo), nil
		}
		return int64(x.lo), nil
	}
	z := new(big.Int).SetBits(x.toBig().Bits())
	if negative {
		z.Neg(z)
	}
	return 0, z
}

// Int rounds a finite number to an integer. That is small, unless large is not nil.
func (c *Calc) Int(a Number) (small int64, large *big.Int) {
	if a.Exponent >= 0 {
		return signed(a.Negative(), c.padded(a.coefficient(), a.Exponent))
	}
	x, _ := c.shortened(a.Negative(), a.coefficient(), -a.Exponent, false)
	return signed(a.Negative(), x)
}

// Ratio returns a finite number as a fraction of two integers in lowest terms.
func (c *Calc) Ratio(a Number) (numerator, denominator Number) {
	if a.Exponent >= 0 || a.IsZero() {
		return a, FromInt(1)
	}
	x, y := a.coefficient(), c.tenTo(-a.Exponent)
	common := y
	if x.hi|y.hi == 0 {
		for rest := x.lo; rest != 0; {
			common.lo, rest = rest, common.lo%rest
		}
	} else if c.err == nil {
		common = c.result(bigint.GCD(c.Meter, x.toBig(), y.toBig()))
	}
	x, _ = c.divMod(x, common)
	y, _ = c.divMod(y, common)
	return finite(a.Negative(), x, 0), finite(false, y, 0)
}

// Float returns the float that is nearest to a.
func (c *Calc) Float(a Number) float64 {
	const (
		exactTens = 22  // The highest power of ten that is a float.
		reach     = 330 // No float's first digit is further from the point.
		telling   = 780 // No tie between two floats has more digits.
	)
	f, x := 0.0, a.coefficient()
	switch top := c.Adjusted(a); {
	case a.IsNaN():
		f = math.Float64frombits(0x7ff8 << 48)
	case a.IsZero() || top < -reach:
	case a.Form() == Infinite || top > reach:
		f = math.Inf(1)
	case x.bitLen() <= 53 && a.Exponent <= 0 && a.Exponent >= -exactTens:
		f = float64(x.lo) / math.Pow10(int(-a.Exponent))
	default:
		if extra := top - a.Exponent - telling; extra > 0 {
			high, low := c.cut(x, extra)
			x, a.Exponent = c.add(c.padded(high, 1), word(min(low.lo|low.hi, 1))), a.Exponent+extra-1
		}
		var room [64]byte
		text := strconv.AppendInt(append(c.appendNatural(room[:0], x), 'e'), a.Exponent, 10)
		f, _ = strconv.ParseFloat(string(text), 64) // Out of range, it is the infinity.
	}
	if a.Negative() {
		return math.Copysign(f, -1)
	}
	return f
}

// Residue returns the magnitude of a finite number modulo the prime 2**61 - 1, from which Python hashes it.
func (c *Calc) Residue(a Number) uint64 {
	const (
		prime = 1<<61 - 1
		tenth = (9*prime + 1) / 10
	)
	times := func(x, y uint64) uint64 {
		hi, lo := bits.Mul64(x, y)
		return (hi<<3 | lo>>61 + lo&prime) % prime
	}
	residue, base := c.remainderBy(a.coefficient(), prime), uint64(10)
	if a.Exponent < 0 {
		base = tenth
	}
	for n := max(a.Exponent, -a.Exponent); n > 0; n, base = n>>1, times(base, base) {
		if n&1 == 1 {
			residue = times(residue, base)
		}
	}
	return residue
}
