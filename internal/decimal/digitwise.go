package decimal

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// Logb returns the exponent of the first digit of a.
func (c *Calc) Logb(a Number) Number {
	switch {
	case a.IsNaN():
		return c.firstNaN(a)
	case a.Form() == Infinite:
		return infinity(false)
	case a.IsZero():
		c.signals |= DivisionByZero
		return infinity(true)
	}
	return c.Fit(FromInt(c.Adjusted(a)))
}

// byCount applies an operation to a finite a, if b is an integer of at most limit in size.
func (c *Calc) byCount(a, b Number, limit int64, apply func(n int64) Number) Number {
	switch {
	case a.IsNaN() || b.IsNaN():
		return c.firstNaN(a, b)
	case b.Form() != Finite || b.Exponent != 0 || b.coefficient().cmp(word(uint64(limit))) > 0:
		return c.Invalid(InvalidOperation)
	case a.Form() == Infinite:
		return a
	}
	return apply(int64(b.coefficient().lo) * int64(b.rank()))
}

// Scaleb returns a * 10**b.
func (c *Calc) Scaleb(a, b Number) Number {
	return c.byCount(a, b, 2*(c.Emax+c.Prec), func(n int64) Number {
		return c.finish(a.Negative(), a.coefficient(), a.Exponent+n, false)
	})
}

// Shift moves the digits of a to the left by b, within the precision.
func (c *Calc) Shift(a, b Number) Number {
	return c.byCount(a, b, c.Prec, func(n int64) Number {
		x, _ := c.cut(c.lastDigits(a.coefficient(), c.Prec-max(n, 0)), max(-n, 0))
		return finite(a.Negative(), c.padded(x, max(n, 0)), a.Exponent)
	})
}

// Rotate is Shift, but the digits that leave at one end enter at the other.
func (c *Calc) Rotate(a, b Number) Number {
	return c.byCount(a, b, c.Prec, func(n int64) Number {
		n = (n + c.Prec) % c.Prec
		high, low := c.cut(c.lastDigits(a.coefficient(), c.Prec), c.Prec-n)
		return finite(a.Negative(), c.add(c.padded(low, n), high), a.Exponent)
	})
}

// And works on integers whose digits are all 0 or 1.
func (c *Calc) And(a, b Number) Number { return c.logical(a, b, "0001") }

// Or is like And.
func (c *Calc) Or(a, b Number) Number { return c.logical(a, b, "0111") }

// Xor is like And.
func (c *Calc) Xor(a, b Number) Number { return c.logical(a, b, "0110") }

// Invert is Xor with as many ones as the precision.
func (c *Calc) Invert(a Number) Number {
	if _, isLogical := c.logicalDigits(a); !isLogical {
		return c.Invalid(InvalidOperation)
	}
	ones, _ := c.divMod(c.tenTo(c.Prec), word(9))
	return finite(false, c.sub(ones, c.lastDigits(a.coefficient(), c.Prec)), 0)
}

func (c *Calc) logicalDigits(a Number) (digits string, isLogical bool) {
	if a.Form() != Finite || a.Negative() || a.Exponent != 0 {
		return "", false
	}
	digits = string(c.AppendDigits(nil, a))
	n, err := budget.Span(c.Meter, digits, func(piece string) int { return len(piece) - len(strings.TrimLeft(piece, "01")) })
	return digits, c.ok(err) && n == len(digits)
}

// logical combines digits by the truth table of a symmetric operation.
func (c *Calc) logical(a, b Number, table string) Number {
	x, isFirstLogical := c.logicalDigits(a)
	y, isLogical := c.logicalDigits(b)
	if !isFirstLogical || !isLogical {
		return c.Invalid(InvalidOperation)
	}
	if len(x) < len(y) {
		x, y = y, x
	}
	z := []byte(x[max(int64(len(x))-c.Prec, 0):])
	c.ok(budget.Ranges(c.Meter, len(z), func(from, to int) {
		for i := from; i < to; i++ {
			row := z[i] & 1
			if at := i - len(z) + len(y); at >= 0 {
				row |= y[at] & 1 << 1
			}
			z[i] = table[row]
		}
	}))
	return finite(false, c.parseDigits(string(z)), 0)
}
