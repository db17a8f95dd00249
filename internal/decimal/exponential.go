package decimal

// refined rounds a result that does not end near the precision, taking more digits until they settle which
// way (Ziv's method). An approximation has at least the digits that are asked for, and errs by a few units.
func (c *Calc) refined(approximate func(digits int64) Number) Number {
	const margin = 10
	for extra := int64(7); c.step(); extra *= 2 {
		a := approximate(c.Prec + extra)
		spare := c.digits(a.coefficient()) - c.Prec - 1
		if c.err != nil {
			break
		}
		kept, rest := c.cut(a.coefficient(), spare)
		if rest.cmp(word(margin)) > 0 && c.digits(c.add(rest, word(margin))) <= spare {
			return c.finish(a.Negative(), kept, a.Exponent+spare, true)
		}
	}
	return Number{}
}

// outOfReach returns e**x if x, whose first digit has about that exponent, is so large or so small that only its sign matters.
func (c *Calc) outOfReach(negative, shrinks bool, size int64) (Number, bool) {
	const beyondAnyRange = 20
	switch places := c.Prec + 2; {
	case size > beyondAnyRange && shrinks:
		return c.finish(negative, word(1), -farExponent, false), true
	case size > beyondAnyRange:
		return c.overflow(negative), true
	case size >= -places-3:
		return Number{}, false
	case shrinks:
		return c.finish(negative, c.sub(c.tenTo(places), word(1)), -places, true), true
	default:
		return c.finish(negative, c.tenTo(places), -places, true), true
	}
}

// Exp returns e**a, rounded half to even.
func (c *Calc) Exp(a Number) Number {
	switch {
	case a.IsNaN():
		return c.firstNaN(a)
	case a.IsZero():
		return FromInt(1)
	case a.Form() == Infinite && a.Negative():
		return Number{}
	case a.Form() == Infinite:
		return a
	}
	c.Rounding = RoundHalfEven
	if result, isOut := c.outOfReach(false, a.Negative(), c.Adjusted(a)); isOut {
		return result
	}
	return c.refined(func(digits int64) Number {
		f := c.fixedFor(digits)
		return f.exp(f.times(f.one(), a), digits)
	})
}

// logZeros bounds the number of zeros that follow the point in the logarithm of |a|, which is not 1.
func (c *Calc) logZeros(a Number) int64 {
	if top := c.Adjusted(a); top != 0 && top != -1 || a.Exponent >= 0 {
		return 1
	}
	return 1 - c.distanceFromOne(a)
}

// distanceFromOne returns the exponent of the first digit of |a| - 1, where |a| is from 0.1 up to 10.
func (c *Calc) distanceFromOne(a Number) int64 {
	x, y := a.coefficient(), c.tenTo(-a.Exponent)
	if x.cmp(y) < 0 {
		x, y = y, x
	}
	return a.Exponent + c.digits(c.sub(x, y)) - 1
}

// Ln returns the natural logarithm of a, rounded half to even.
func (c *Calc) Ln(a Number) Number { return c.logarithm(a, false) }

// Log10 returns the logarithm of a in base ten, likewise.
func (c *Calc) Log10(a Number) Number { return c.logarithm(a, true) }

func (c *Calc) logarithm(a Number, isDecimal bool) Number {
	switch {
	case a.IsNaN():
		return c.firstNaN(a)
	case a.IsZero():
		return infinity(true)
	case a.Negative():
		return c.Invalid(InvalidOperation)
	case a.Form() == Infinite:
		return a
	}
	c.Rounding = RoundHalfEven
	if a = c.reduced(a); a.coefficient().isOne() && isDecimal {
		return c.Fit(FromInt(a.Exponent))
	} else if a.coefficient().isOne() && a.Exponent == 0 {
		return Number{}
	}
	zeros := c.logZeros(a) + 1
	return c.refined(func(digits int64) Number {
		f := c.fixedFor(digits + zeros)
		z := f.log(a)
		if w := f.wider(guardBits); isDecimal {
			z = w.div(z, w.logTen())
		}
		return f.toNumber(z, digits+zeros)
	})
}
