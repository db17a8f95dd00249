package decimal

import "cmp"

// rank is -2, -1, 0, 1 or 2, from one infinity to the other.
func (a Number) rank() (rank int) {
	if a.Form() == Infinite {
		rank = 2
	} else if !a.coefficient().isZero() {
		rank = 1
	}
	if a.Negative() {
		return -rank
	}
	return rank
}

// Order compares the values of two numbers that are not NaNs, and returns -1, 0 or 1.
func (c *Calc) Order(a, b Number) int {
	rank := a.rank()
	if other := b.rank(); rank != other || rank&1 == 0 {
		return cmp.Compare(rank, other)
	}
	x, y, gap := a.coefficient(), b.coefficient(), a.Exponent-b.Exponent
	if gap < 0 {
		x, y, gap, rank = y, x, -gap, -rank
	}
	if y.isFarBelow(gap) {
		return rank
	}
	return rank * c.padded(x, gap).cmp(y)
}

// Compare returns Order as a number, or a NaN.
func (c *Calc) Compare(a, b Number) Number {
	if a.IsNaN() || b.IsNaN() {
		return c.firstNaN(a, b)
	}
	return FromInt(int64(c.Order(a, b)))
}

// CompareSignal is Compare, for which every NaN is signaling.
func (c *Calc) CompareSignal(a, b Number) Number {
	if a.IsNaN() || b.IsNaN() {
		c.signals |= InvalidOperation
	}
	return c.Compare(a, b)
}

func (c *Calc) totalOrder(a, b Number) int {
	order := 1
	switch {
	case a.Negative() != b.Negative():
	case a.Form() != b.Form():
		order = cmp.Compare(a.Form(), b.Form())
	case a.Form() != Finite:
		order = a.coefficient().cmp(b.coefficient())
	default:
		order = cmp.Or(c.Order(a.WithSign(false), b.WithSign(false)), cmp.Compare(a.Exponent, b.Exponent))
	}
	if a.Negative() {
		return -order
	}
	return order
}

// CompareTotal compares representations, NaNs among them.
func (c *Calc) CompareTotal(a, b Number) Number { return FromInt(int64(c.totalOrder(a, b))) }

// CompareTotalMag is CompareTotal without the signs.
func (c *Calc) CompareTotalMag(a, b Number) Number {
	return c.CompareTotal(a.WithSign(false), b.WithSign(false))
}

// Max returns the greater operand. A quiet NaN counts as missing.
func (c *Calc) Max(a, b Number) Number { return c.extreme(a, b, 1, false) }

// Min returns the lesser operand, likewise.
func (c *Calc) Min(a, b Number) Number { return c.extreme(a, b, -1, false) }

// MaxMag is Max by magnitude.
func (c *Calc) MaxMag(a, b Number) Number { return c.extreme(a, b, 1, true) }

// MinMag is Min by magnitude.
func (c *Calc) MinMag(a, b Number) Number { return c.extreme(a, b, -1, true) }

func (c *Calc) extreme(a, b Number, direction int, byMagnitude bool) Number {
	switch {
	case a.Form() == QuietNaN && !b.IsNaN():
		return c.Fit(b)
	case b.Form() == QuietNaN && !a.IsNaN():
		return c.Fit(a)
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	}
	order := 0
	if byMagnitude {
		order = c.Order(a.WithSign(false), b.WithSign(false))
	}
	if cmp.Or(order, c.totalOrder(a, b))*direction >= 0 {
		return c.Fit(a)
	}
	return c.Fit(b)
}

// SameQuantum reports whether a and b have one exponent, or are both infinities or both NaNs.
func SameQuantum(a, b Number) bool {
	return a.Exponent == b.Exponent && min(a.Form(), SignalingNaN) == min(b.Form(), SignalingNaN)
}

// Class names the kind of number that a is in the context, as in "+Normal".
func (c *Calc) Class(a Number) string {
	class := "Normal"
	switch {
	case a.Form() == QuietNaN:
		return "NaN"
	case a.Form() == SignalingNaN:
		return "sNaN"
	case a.Form() == Infinite:
		class = "Infinity"
	case a.IsZero():
		class = "Zero"
	case c.IsSubnormal(a):
		class = "Subnormal"
	}
	if a.Negative() {
		return "-" + class
	}
	return "+" + class
}

// IsNormal reports whether a is finite, not zero and not subnormal.
func (c *Calc) IsNormal(a Number) bool { return a.Form() == Finite && !a.IsZero() && !c.IsSubnormal(a) }

// IsSubnormal reports whether a is not zero, and its first digit is below Emin.
func (c *Calc) IsSubnormal(a Number) bool { return !a.IsZero() && c.Adjusted(a) < c.Emin }
