package decimal

import (
	"math"
	"math/bits"

	"github.com/gopy/gopy/internal/bigint"
)

// isInteger reports whether a reduced number is one.
func (a Number) isInteger() bool { return a.Form() == Finite && (a.Exponent >= 0 || a.IsZero()) }

// isOdd reports whether a reduced number is an odd integer.
func (a Number) isOdd() bool { return a.Form() == Finite && a.Exponent == 0 && a.coefficient().isOdd() }

// Power returns a**b. It is correctly rounded unless b is an integer: see integerPower.
func (c *Calc) Power(a, b Number) Number {
	if a.IsNaN() || b.IsNaN() {
		return c.firstNaN(a, b)
	}
	switch b = c.reduced(b); {
	case a.IsZero() && b.IsZero() || a.rank() < 0 && !b.isInteger():
		return c.Invalid(InvalidOperation)
	case b.IsZero():
		return FromInt(1)
	}
	negative, base := a.Negative() && b.isOdd(), a.WithSign(false)
	side := c.Order(base, FromInt(1))
	shrinks := side < 0 != b.Negative()
	switch {
	case side == 0:
		return c.powerOfOne(negative, -a.Exponent, b)
	case a.Form()|b.Form() == Finite && !a.IsZero():
		return c.finitePower(negative, shrinks, base, b)
	case shrinks:
		return zero(negative)
	}
	return infinity(negative)
}

// powerOfOne raises a 1 that has that many zeros after its point.
func (c *Calc) powerOfOne(negative bool, zeros int64, b Number) Number {
	switch {
	case !b.isInteger():
		c.signals |= Inexact | Rounded
		zeros = c.Prec - 1
	case b.Negative():
		zeros = 0
	case zeros > 0:
		times := c.Prec
		if c.Order(b, FromInt(times)) < 0 {
			times, _ = c.Int(b)
		}
		if zeros = scaled(zeros, word(uint64(times))); zeros >= c.Prec {
			zeros, c.signals = c.Prec-1, c.signals|Rounded
		}
	}
	return finite(negative, c.tenTo(zeros), -zeros)
}

// scaled returns exponent * n, or an exponent as far out of every range.
func scaled(exponent int64, n natural) int64 {
	hi, size := bits.Mul64(uint64(max(exponent, -exponent)), n.lo)
	if exponent != 0 && hi|n.hi != 0 || size > farExponent {
		size = farExponent
	}
	if exponent < 0 {
		return -int64(size)
	}
	return int64(size)
}

func (c *Calc) finitePower(negative, shrinks bool, a, b Number) Number {
	if shrinks && c.Adjusted(b)+c.logScale(a) > c.digits(word(uint64(-c.Etiny()))) {
		return c.finish(negative, word(1), -farExponent, false)
	}
	if !b.isInteger() || c.Adjusted(b) >= wordDigits {
		zeros := c.logZeros(a) + 3
		f := c.fixedFor(zeros)
		if result, isOut := c.outOfReach(negative, shrinks, c.Adjusted(f.toNumber(f.log(a), zeros))+c.Adjusted(b)); isOut {
			return result
		}
	}
	if b.isInteger() {
		return c.integerPower(negative, a, b)
	}
	exact, isExact := c.exactPower(c.reduced(a), b)
	if !isExact {
		return c.refined(func(digits int64) Number {
			f := c.fixedFor(digits + max(c.Adjusted(b)+2, 0))
			return f.exp(f.times(f.log(a), b), digits)
		})
	}
	zeros := max(c.Prec+1-c.digits(exact.coefficient()), 0) // The specification counts it as inexact all the same.
	exact = c.finish(false, c.padded(exact.coefficient(), zeros), exact.Exponent-zeros, false)
	if c.signals |= Inexact; c.signals&Subnormal != 0 {
		c.signals |= Underflow
	}
	return exact
}

// logScale returns n such that 10**n is at most |log10(a)|, for a positive a other than 1. It is no tighter than
// CPython's, since it decides which underflows follow the rounding mode.
func (c *Calc) logScale(a Number) int64 {
	top := c.Adjusted(a)
	if top != 0 && top != -1 {
		return c.digits(word(uint64(max(top, -top-1)))) - 1
	}
	return c.distanceFromOne(a) - 2 - top
}

// integerPower squares and multiplies with a few more digits than the precision. That is not always
// enough to round correctly, but it is what gives CPython's last digit. Likewise a result that
// underflows to zero on the way stays zero in every rounding mode.
func (c *Calc) integerPower(negative bool, a, b Number) Number {
	outer, n := c.Context, c.padded(b.coefficient(), b.Exponent)
	c.Context = Context{Prec: outer.Prec + c.digits(n) + 2, Emin: outer.Emin, Emax: farExponent / 2, Rounding: RoundHalfEven}
	if b.Negative() {
		c.Prec++
		a = c.Divide(FromInt(1), a)
	}
	if size := math.Ldexp(float64(a.coefficient().bitLen()-1), n.bitLen()-1); size > shortBits {
		c.ok(c.Meter.CheckIntBits(min(size, float64(c.Prec)*bitsPerDigit)))
	}
	z := a
	for i := n.bitLen() - 2; i >= 0 && z.Form() == Finite && !z.IsZero() && c.step(); i-- {
		if z = c.Multiply(z, z); n.bit(i) {
			z = c.Multiply(z, a)
		}
	}
	if c.Context = outer; z.Form() == Infinite {
		return c.overflow(negative)
	}
	return c.Fit(z.WithSign(negative))
}

// exactPower returns a**b for reduced operands, where b is not an integer, unless that never ends or is far longer than the precision.
func (c *Calc) exactPower(a, b Number) (Number, bool) {
	const deepestRoot = 70 // With more places than this, the degree of the root exceeds any exponent or length.
	if b.Exponent < -deepestRoot {
		return Number{}, false
	}
	numerator, denominator := c.Ratio(b)
	times, degree := numerator.coefficient(), denominator.coefficient()
	if b.Negative() {
		places := int64(a.coefficient().bitLen())
		reciprocal, rest := c.divMod(c.tenTo(places), a.coefficient())
		if !rest.isZero() {
			return Number{}, false
		}
		a = c.reduced(finite(false, reciprocal, -a.Exponent-places))
	}
	if degree.bitLen() > 63 || a.Exponent%int64(degree.lo) != 0 {
		return Number{}, false
	}
	root, exponent := a.coefficient(), scaled(a.Exponent/int64(degree.lo), times)
	if root.isOne() {
		return finite(false, root, exponent), true
	}
	if degree.lo > uint64(root.bitLen()) || times.hi != 0 {
		return Number{}, false
	}
	if root = c.root(root, degree.lo); c.pow(root, degree.lo).cmp(a.coefficient()) != 0 {
		return Number{}, false
	}
	if float64(root.bitLen()-1)*float64(times.lo) > 4*float64(c.Prec+2) {
		return Number{}, false
	}
	return finite(false, c.pow(root, times.lo), exponent), true
}

// root returns the floor of a root of x, by Newton's method from just above it.
func (c *Calc) root(x natural, degree uint64) natural {
	log := bigint.Log2(x.toBig()) / float64(degree)
	shift := max(math.Floor(log)-40, 0)
	guess := c.mul(word(uint64(math.Exp2(log-shift)*(1+1e-14*max(log, 1)))+1), c.pow(word(2), uint64(shift)))
	for c.step() {
		part, _ := c.divMod(x, c.pow(guess, degree-1))
		better, _ := c.divMod(c.add(c.mul(guess, word(degree-1)), part), word(degree))
		if better.cmp(guess) >= 0 {
			break
		}
		guess = better
	}
	return guess
}

// PowerMod returns a**b % modulus exactly, for three integers.
func (c *Calc) PowerMod(a, b, modulus Number) Number {
	if a.IsNaN() || b.IsNaN() || modulus.IsNaN() {
		return c.firstNaN(a, b, modulus)
	}
	a, b, modulus = c.reduced(a), c.reduced(b), c.reduced(modulus)
	if !a.isInteger() || !b.isInteger() || !modulus.isInteger() || b.rank() < 0 ||
		modulus.IsZero() || c.Adjusted(modulus) >= c.Prec || a.IsZero() && b.IsZero() {
		return c.Invalid(InvalidOperation)
	}
	m := c.padded(modulus.coefficient(), modulus.Exponent).toBig()
	raise := func(x, n natural) natural {
		if !c.step() {
			return word(1)
		}
		return c.result(bigint.PowMod(prepaid{c}, x.toBig(), n.toBig(), m))
	}
	z := raise(c.mul(a.coefficient(), raise(word(10), word(uint64(max(a.Exponent, 0))))), b.coefficient())
	for tens := b.Exponent; tens > 0 && z.bitLen() > 1 && c.err == nil; tens-- {
		z = raise(z, word(10))
	}
	return finite(a.Negative() && b.isOdd(), z, 0)
}
