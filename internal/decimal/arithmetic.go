package decimal

// Add returns a + b.
func (c *Calc) Add(a, b Number) Number {
	switch {
	case a.Form()|b.Form() == Finite:
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	case a.Form() == Finite:
		return b
	case b.Form() == Finite || a.Negative() == b.Negative():
		return a
	default:
		return c.Invalid(InvalidOperation)
	}
	x, y, exponent := a.coefficient(), b.coefficient(), a.Exponent
	if a.Exponent > b.Exponent {
		x, y, exponent = c.aligned(x, a.Exponent, y, b.Exponent)
	} else if a.Exponent < b.Exponent {
		y, x, exponent = c.aligned(y, b.Exponent, x, a.Exponent)
	}
	if a.Negative() == b.Negative() {
		return c.finish(a.Negative(), c.add(x, y), exponent, false)
	}
	switch x.cmp(y) {
	case 1:
		return c.finish(a.Negative(), c.sub(x, y), exponent, false)
	case -1:
		return c.finish(b.Negative(), c.sub(y, x), exponent, false)
	}
	return c.finish(c.Rounding == RoundFloor, word(0), exponent, false)
}

// aligned gives two terms one exponent. If y lies wholly below the precision, all that
// matters is whether it is zero, so it is brought near.
func (c *Calc) aligned(x natural, high int64, y natural, low int64) (_, _ natural, exponent int64) {
	if floor := high - c.Prec - 3; low < floor && !x.isZero() && low+c.digits(y) < floor {
		y, low = word(min(y.lo|y.hi, 1)), floor
	}
	return c.padded(x, high-low), y, low
}

// Subtract returns a - b.
func (c *Calc) Subtract(a, b Number) Number {
	return c.Add(a, b.WithSign(b.Negative() == b.IsNaN()))
}

// Plus returns 0 + a.
func (c *Calc) Plus(a Number) Number { return c.Add(Number{Exponent: a.Exponent}, a) }

// Minus returns 0 - a.
func (c *Calc) Minus(a Number) Number { return c.Subtract(Number{Exponent: a.Exponent}, a) }

// Abs returns Minus or Plus of a, whichever is not negative.
func (c *Calc) Abs(a Number) Number { return c.Plus(a.WithSign(a.Negative() && a.IsNaN())) }

// Multiply returns a * b.
func (c *Calc) Multiply(a, b Number) Number {
	if a.Form()|b.Form() != Finite {
		return c.Product(a, b)
	}
	return c.finish(a.Negative() != b.Negative(), c.mul(a.coefficient(), b.coefficient()), a.Exponent+b.Exponent, false)
}

// Product returns a * b, unrounded.
func (c *Calc) Product(a, b Number) Number {
	switch {
	case a.Form()|b.Form() == Finite:
		return finite(a.Negative() != b.Negative(), c.mul(a.coefficient(), b.coefficient()), a.Exponent+b.Exponent)
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	case a.IsZero() || b.IsZero():
		return c.Invalid(InvalidOperation)
	}
	return infinity(a.Negative() != b.Negative())
}

// FMA returns a * b + addend, rounded once.
func (c *Calc) FMA(a, b, addend Number) Number {
	product := c.Product(a, b)
	if c.signals&InvalidOperation != 0 {
		return product
	}
	return c.Add(product, addend)
}

// specialQuotient returns the result of a division in which b is zero, or a is not finite, or b is a NaN.
func (c *Calc) specialQuotient(a, b Number) Number {
	switch {
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	case b.Form() == Infinite:
		return c.Invalid(InvalidOperation)
	case a.IsZero():
		return c.Invalid(DivisionUndefined)
	case a.Form() == Finite:
		c.signals |= DivisionByZero
	}
	return infinity(a.Negative() != b.Negative())
}

// Divide returns a / b.
func (c *Calc) Divide(a, b Number) Number {
	negative, ideal, x, y := a.Negative() != b.Negative(), a.Exponent-b.Exponent, a.coefficient(), b.coefficient()
	switch {
	case a.Form() != Finite || b.IsNaN() || b.IsZero():
		return c.specialQuotient(a, b)
	case b.Form() == Infinite:
		c.signals |= Clamped
		return finite(negative, word(0), c.Etiny())
	case x.isZero() || x.hi|y.hi == 0 && x.lo%y.lo == 0:
		q, _ := c.divMod(x, y)
		return c.finish(negative, q, ideal, false)
	}
	needed := max(c.Prec+1+c.digits(y)-c.digits(x), 0)
	places := needed
	if needed > inlineDigits { // A quotient that ends does so within as many places as y has bits.
		places = min(needed, int64(y.bitLen()))
	}
	q, r := c.divMod(c.padded(x, places), y)
	if !r.isZero() && places < needed {
		places = needed
		q, r = c.divMod(c.padded(x, places), y)
	}
	if !r.isZero() {
		return c.finish(negative, q, ideal-places, true)
	}
	q, exponent := c.stripped(q, ideal-places, ideal)
	return c.finish(negative, q, exponent, false)
}

// A longDivision is that of two magnitudes, as integers with one exponent.
type longDivision struct {
	quotient, remainder, divisor natural
	exponent                     int64
}

// divideLong divides finite numbers, and reports whether the quotient fits the precision.
func (c *Calc) divideLong(a, b Number) (d longDivision, fits bool) {
	gap := c.Adjusted(a) - c.Adjusted(b)
	if !a.IsZero() && gap > c.Prec {
		return d, false
	}
	d.exponent = min(a.Exponent, b.Exponent)
	x := c.padded(a.coefficient(), a.Exponent-d.exponent)
	if x.isZero() || gap < -1 { // Any divisor that is over twice x will do.
		d.divisor = c.add(c.mul(x, word(2)), word(1))
	} else {
		d.divisor = c.padded(b.coefficient(), b.Exponent-d.exponent)
	}
	d.quotient, d.remainder = c.divMod(x, d.divisor)
	return d, c.digits(d.quotient) <= c.Prec
}

// DivideInt returns the integer part of a / b.
func (c *Calc) DivideInt(a, b Number) Number {
	switch {
	case a.Form() != Finite || b.IsNaN() || b.IsZero():
		return c.specialQuotient(a, b)
	case b.Form() == Infinite:
		return zero(a.Negative() != b.Negative())
	}
	if d, fits := c.divideLong(a, b); fits {
		return c.finish(a.Negative() != b.Negative(), d.quotient, 0, false)
	}
	return c.Invalid(DivisionImpossible)
}

// Remainder returns what DivideInt leaves.
func (c *Calc) Remainder(a, b Number) Number { return c.remainder(a, b, false) }

// RemainderNear returns a less the nearest multiple of b.
func (c *Calc) RemainderNear(a, b Number) Number { return c.remainder(a, b, true) }

func (c *Calc) remainder(a, b Number, nearest bool) Number {
	switch {
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	case a.IsZero() && b.IsZero():
		return c.Invalid(DivisionUndefined)
	case a.Form() == Infinite || b.IsZero():
		return c.Invalid(InvalidOperation)
	case b.Form() == Infinite:
		return c.Fit(a)
	}
	d, fits := c.divideLong(a, b)
	if fits && nearest {
		excess := c.sub(d.divisor, d.remainder)
		if order := d.remainder.cmp(excess); order > 0 || order == 0 && d.quotient.isOdd() {
			a, d.remainder, fits = a.WithSign(!a.Negative()), excess, c.digits(c.add(d.quotient, word(1))) <= c.Prec
		}
	}
	if !fits {
		return c.Invalid(DivisionImpossible)
	}
	return c.finish(a.Negative(), d.remainder, d.exponent, false)
}

// Sqrt returns the square root of a, rounded half to even.
func (c *Calc) Sqrt(a Number) Number {
	switch {
	case a.IsNaN():
		return c.firstNaN(a)
	case a.Negative() && !a.IsZero():
		return c.Invalid(InvalidOperation)
	case a.Form() == Infinite:
		return a
	}
	c.Rounding = RoundHalfEven
	ideal, square := a.Exponent>>1, c.padded(a.coefficient(), a.Exponent&1)
	root := c.sqrt(square)
	if c.mul(root, root).cmp(square) == 0 {
		return c.finish(a.Negative(), root, ideal, false)
	}
	places := max(c.Prec+1-c.digits(root), 0)
	return c.finish(false, c.sqrt(c.padded(square, 2*places)), ideal-places, true)
}
