package decimal

// A Rounding says which way a result goes when digits are dropped.
type Rounding uint8

// The rounding modes.
const (
	RoundUp Rounding = iota
	RoundDown
	RoundCeiling
	RoundFloor
	RoundHalfUp
	RoundHalfDown
	RoundHalfEven
	Round05Up
)

// shortened rounds off the last n digits of x, where n > 0, and reports whether that lost anything.
// If more is set, x is followed by further digits that are not all zero.
func (c *Calc) shortened(negative bool, x natural, n int64, more bool) (kept natural, inexact bool) {
	half := -1 // The order of what is dropped and half a unit.
	if inexact = more || !x.isZero(); !x.isFarBelow(n) {
		var dropped natural
		unit := c.tenTo(n)
		kept, dropped = c.divMod(x, unit)
		inexact = more || !dropped.isZero()
		if half = dropped.cmp(c.sub(unit, dropped)); half == 0 && more {
			half = 1
		}
	}
	if inexact && c.roundsAway(negative, kept, half) {
		kept = c.add(kept, word(1))
	}
	return kept, inexact
}

func (c *Calc) roundsAway(negative bool, kept natural, half int) bool {
	switch c.Rounding {
	case RoundHalfEven:
		return half > 0 || half == 0 && kept.isOdd()
	case RoundHalfUp:
		return half >= 0
	case RoundHalfDown:
		return half > 0
	case RoundCeiling:
		return !negative
	case RoundFloor:
		return negative
	case Round05Up:
		return c.remainderBy(kept, 5) == 0
	default:
		return c.Rounding == RoundUp
	}
}

// finish rounds a result to the context, with the signals that this takes. If more is set, x has
// more digits than the precision, and is followed by others that are not all zero.
func (c *Calc) finish(negative bool, x natural, exponent int64, more bool) Number {
	if x.hi == 0 && c.Prec > wordDigits && exponent >= c.Emin && exponent <= c.Etop() {
		return finite(negative, x, exponent)
	}
	if x.isZero() {
		within := min(max(exponent, c.Etiny()), c.highestExponent())
		if within != exponent {
			c.signals |= Clamped
		}
		return finite(negative, x, within)
	}
	top, inexact := exponent+c.digits(x)-1, false
	if top > c.Emax {
		return c.overflow(negative)
	}
	if lowest := max(top, c.Emin) + 1 - c.Prec; exponent < lowest {
		x, inexact = c.shortened(negative, x, lowest-exponent, more)
		if exponent, c.signals = lowest, c.signals|Rounded; inexact {
			c.signals |= Inexact
		}
		if inexact && !x.isOdd() && c.digits(x) > c.Prec {
			if top == c.Emax {
				return c.overflow(negative)
			}
			x, exponent = c.tenTo(c.Prec-1), exponent+1
		}
	}
	if top < c.Emin {
		if c.signals |= Subnormal; inexact {
			c.signals |= Underflow
		}
		if x.isZero() {
			c.signals |= Clamped
		}
	}
	if highest := c.highestExponent(); exponent > highest {
		x, exponent, c.signals = c.padded(x, exponent-highest), highest, c.signals|Clamped
	}
	return finite(negative, x, exponent)
}

func (c *Calc) overflow(negative bool) Number {
	if c.signals |= Overflow | Inexact | Rounded; c.roundsAway(negative, word(9), 1) {
		return infinity(negative)
	}
	return c.largest(negative)
}

// largest returns the finite number that is furthest from zero.
func (c *Calc) largest(negative bool) Number {
	return finite(negative, c.sub(c.tenTo(c.Prec), word(1)), c.Etop())
}

// payloadDigits returns how many digits a NaN may have.
func (c *Context) payloadDigits() int64 {
	if c.Clamp {
		return c.Prec - 1
	}
	return c.Prec
}

// Fit rounds a to the context. A NaN loses the start of a long payload, and stays of its kind.
func (c *Calc) Fit(a Number) Number {
	if a.Form() == Finite {
		return c.finish(a.Negative(), a.coefficient(), a.Exponent, false)
	}
	return a.with(c.lastDigits(a.coefficient(), c.payloadDigits()), 0)
}

// Quantize returns a with the exponent of b.
func (c *Calc) Quantize(a, b Number) Number {
	switch {
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	case a.Form() == Infinite && b.Form() == Infinite:
		return a
	case a.Form() != b.Form() || b.Exponent < c.Etiny() || b.Exponent > c.Emax:
		return c.Invalid(InvalidOperation)
	case a.IsZero():
		return c.finish(a.Negative(), a.coefficient(), b.Exponent, false)
	}
	x, drop, signals := a.coefficient(), b.Exponent-a.Exponent, Signals(0)
	if drop > 0 {
		var inexact bool
		x, inexact = c.shortened(a.Negative(), x, drop, false)
		if signals, drop = Rounded, 0; inexact {
			signals |= Inexact
		}
	}
	if size := c.digits(x) - drop; size > c.Prec || b.Exponent+size-1 > c.Emax {
		return c.Invalid(InvalidOperation)
	}
	c.signals |= signals
	return c.finish(a.Negative(), c.padded(x, -drop), b.Exponent, false)
}

// ToIntegralExact rounds a to an integer, whatever the precision.
func (c *Calc) ToIntegralExact(a Number) Number {
	switch {
	case a.IsNaN():
		return c.firstNaN(a)
	case a.Exponent >= 0:
		return a
	}
	x, inexact := c.shortened(a.Negative(), a.coefficient(), -a.Exponent, false)
	if inexact {
		c.signals |= Inexact
	}
	if !a.IsZero() {
		c.signals |= Rounded
	}
	return finite(a.Negative(), x, 0)
}

// ToIntegral is ToIntegralExact, but does not signal that it rounded.
func (c *Calc) ToIntegral(a Number) Number {
	a = c.ToIntegralExact(a)
	c.signals &^= Inexact | Rounded
	return a
}

// Normalize rounds a, and strips its trailing zeros.
func (c *Calc) Normalize(a Number) Number {
	if a.IsNaN() {
		return c.firstNaN(a)
	}
	if a = c.Fit(a); a.coefficient().isZero() {
		a.Exponent = 0
	}
	return a.with(c.stripped(a.coefficient(), a.Exponent, c.highestExponent()))
}

// NextPlus returns the least number of the context that is above a.
func (c *Calc) NextPlus(a Number) Number { return c.neighbour(a, false) }

// NextMinus returns the greatest number of the context that is below a.
func (c *Calc) NextMinus(a Number) Number { return c.neighbour(a, true) }

func (c *Calc) neighbour(a Number, downward bool) Number {
	switch {
	case a.IsNaN():
		return c.firstNaN(a)
	case a.Form() == Infinite && a.Negative() == downward:
		return a
	case a.Form() == Infinite:
		return c.largest(a.Negative())
	}
	defer func(mode Rounding, signals Signals) { c.Rounding, c.signals = mode, signals }(c.Rounding, c.signals)
	if c.Rounding = RoundCeiling; downward {
		c.Rounding = RoundFloor
	}
	if rounded := c.Fit(a); c.Order(rounded, a) != 0 {
		return rounded
	}
	return c.Add(a, finite(downward, word(1), c.Etiny()-1))
}

// NextToward returns the neighbour of a in the direction of b.
func (c *Calc) NextToward(a, b Number) Number {
	if a.IsNaN() || b.IsNaN() {
		return c.firstNaN(a, b)
	}
	order := c.Order(a, b)
	if order == 0 {
		return a.WithSign(b.Negative())
	}
	if a = c.neighbour(a, order > 0); a.Form() == Infinite {
		c.signals |= Overflow | Inexact | Rounded
	} else if c.Adjusted(a) < c.Emin {
		if c.signals |= Underflow | Subnormal | Inexact | Rounded; a.IsZero() {
			c.signals |= Clamped
		}
	}
	return a
}
