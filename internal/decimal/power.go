package decimal

import (
	"math"
	"math/bits"

	"github.com/gopy/gopy/internal/bigint"
)

// isInteger reports whether a reduced number is one.
func (a Number) isInteger() bool { return a.Form == Finite && (a.Exponent >= 0 || a.IsZero()) }

// isOdd reports whether a reduced number is an odd integer.
func (a Number) isOdd() bool { return a.Form == Finite && a.Exponent == 0 && a.coefficient.isOdd() }

// Power returns a**b, correctly rounded.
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
	negative, base := a.Negative && b.isOdd(), a.WithSign(false)
	side := c.Order(base, FromInt(1))
	shrinks := side < 0 != b.Negative
	switch {
	case side == 0:
		return c.powerOfOne(negative, -a.Exponent, b)
	case a.Form|b.Form == Finite && !a.IsZero():
		return c.finitePower(negative, shrinks, base, b)
	case shrinks:
		return Number{Negative: negative}
	}
	return infinity(negative)
}

// powerOfOne raises a 1 that has that many zeros after its point.
func (c *Calc) powerOfOne(negative bool, zeros int64, b Number) Number {
	switch {
	case !b.isInteger():
		c.signals |= Inexact | Rounded
		zeros = c.Prec - 1
	case b.Negative:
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
	return c.finish(negative, c.tenTo(zeros), -zeros, false)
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
	const modestDigits = 9 // An exponent of so many, times as long a count, cannot overflow.
	top := c.Adjusted(a)
	isModest := b.isInteger() && c.Adjusted(b) < modestDigits && c.digits(FromInt(top).coefficient) <= modestDigits
	if !isModest {
		zeros := c.logZeros(a) + 3
		f := c.fixedFor(zeros)
		if result, isOut := c.outOfReach(negative, shrinks, c.Adjusted(f.toNumber(f.log(a), zeros))+c.Adjusted(b)); isOut {
			return result
		}
	}
	if exact, isExact := c.exactPower(c.reduced(a), b); isExact {
		return c.finishExactPower(exact.WithSign(negative), a, b)
	}
	return c.refined(func(digits int64) Number {
		if isModest {
			n, _ := c.Int(b)
			return c.repeatedProduct(a, n, digits).WithSign(negative)
		}
		f := c.fixedFor(digits + max(c.Adjusted(b)+2, 0))
		return f.exp(f.times(f.log(a), b), digits).WithSign(negative)
	})
}

// finishExactPower pads a**b with the zeros that multiplying would give. Unless b is an integer, it counts as inexact.
func (c *Calc) finishExactPower(exact, a, b Number) Number {
	zeros := max(c.Prec+1-c.digits(exact.coefficient), 0)
	if b.isInteger() && b.Negative {
		zeros = 0
	} else if b.isInteger() {
		zeros = min(zeros, scaled(c.reduced(a).Exponent-a.Exponent, c.padded(b.coefficient, b.Exponent)))
	}
	exact = c.finish(exact.Negative, c.padded(exact.coefficient, zeros), exact.Exponent-zeros, false)
	if !b.isInteger() {
		if c.signals |= Inexact; c.signals&Subnormal != 0 {
			c.signals |= Underflow
		}
	}
	return exact
}

// exactPower returns a**b for reduced operands, unless that never ends or is far longer than the precision.
func (c *Calc) exactPower(a, b Number) (Number, bool) {
	const deepestRoot = 70 // With more places than this, the degree of the root exceeds any exponent or length.
	if b.Exponent < -deepestRoot {
		return Number{}, false
	}
	numerator, denominator := c.Ratio(b)
	times, degree := c.padded(numerator.coefficient, numerator.Exponent), denominator.coefficient
	if b.Negative {
		places := int64(a.coefficient.bitLen())
		reciprocal, rest := c.divMod(c.tenTo(places), a.coefficient)
		if !rest.isZero() {
			return Number{}, false
		}
		a = c.reduced(finite(false, reciprocal, -a.Exponent-places))
	}
	if degree.bitLen() > 63 || a.Exponent%int64(degree.lo) != 0 {
		return Number{}, false
	}
	root, exponent := a.coefficient, scaled(a.Exponent/int64(degree.lo), times)
	if root.isOne() {
		return finite(false, root, exponent), true
	}
	if degree.lo > uint64(root.bitLen()) || times.hi != 0 {
		return Number{}, false
	}
	if !degree.isOne() {
		if root = c.root(root, degree.lo); c.pow(root, degree.lo).cmp(a.coefficient) != 0 {
			return Number{}, false
		}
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

// repeatedProduct approximates a**n to that many digits, by squaring and multiplying with a few more.
func (c *Calc) repeatedProduct(a Number, n, digits int64) Number {
	count := FromInt(n).coefficient
	working := digits + c.digits(count) + 2
	a = c.truncated(a, working)
	z := a
	for i := count.bitLen() - 2; i >= 0 && c.step(); i-- {
		if z = c.truncated(c.Product(z, z), working); count.lo>>i&1 == 1 {
			z = c.truncated(c.Product(z, a), working)
		}
	}
	if n < 0 {
		places := working + c.digits(z.coefficient)
		z.coefficient, _ = c.divMod(c.tenTo(places), z.coefficient)
		z.Exponent = -z.Exponent - places
	}
	z = c.truncated(z, digits)
	zeros := max(digits-c.digits(z.coefficient), 0)
	return finite(false, c.padded(z.coefficient, zeros), z.Exponent-zeros)
}

// truncated returns a with at most that many digits.
func (c *Calc) truncated(a Number, digits int64) Number {
	if extra := c.digits(a.coefficient) - digits; extra > 0 {
		a.coefficient, _ = c.cut(a.coefficient, extra)
		a.Exponent += extra
	}
	return a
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
	m := c.padded(modulus.coefficient, modulus.Exponent).toBig()
	raise := func(x, n natural) natural {
		if !c.step() {
			return word(1)
		}
		return c.result(bigint.PowMod(prepaid{c}, x.toBig(), n.toBig(), m))
	}
	z := raise(c.mul(a.coefficient, raise(word(10), word(uint64(max(a.Exponent, 0))))), b.coefficient)
	for tens := b.Exponent; tens > 0 && z.bitLen() > 1 && c.err == nil; tens-- {
		z = raise(z, word(10))
	}
	return c.finish(a.Negative && b.isOdd(), z, 0, false)
}
