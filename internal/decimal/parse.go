package decimal

import (
	"strings"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
)

// Parse returns exactly the number that text spells, whose exponent may be out of every range. The digits may be
// any of Unicode's. If lenient is set, it ignores underscores, and white space at either end.
func (c *Calc) Parse(text string, lenient bool) Number {
	a, ok := c.parseASCII(text)
	if !ok {
		a, ok = c.parseASCII(c.simplified(text, lenient))
	}
	if !ok {
		return c.Invalid(ConversionSyntax)
	}
	return a
}

func (c *Calc) simplified(text string, lenient bool) string {
	if lenient {
		start, err := budget.Span(c.Meter, text, func(piece string) int { return len(piece) - len(strings.TrimLeftFunc(piece, ucd.IsSpace)) })
		c.ok(err)
		end, err := budget.SpanBack(c.Meter, text[start:], func(piece string) int { return len(piece) - len(strings.TrimRightFunc(piece, ucd.IsSpace)) })
		c.ok(err)
		text = text[start : len(text)-end]
	}
	if !c.afford(8 * float64(len(text))) {
		return ""
	}
	var out strings.Builder
	out.Grow(len(text))
	c.ok(budget.Each(c.Meter, text, func(piece string) {
		for _, r := range piece {
			if digit := ucd.Decimal(r); digit >= 0 {
				out.WriteByte('0' + byte(digit))
			} else if r != '_' || !lenient {
				out.WriteByte(byte(min(r, 0x7f)))
			}
		}
	}))
	return out.String()
}

func cutSign(text string) (negative bool, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

// cutName cuts a word, in either case, from the start of text.
func cutName(text, lower string) (rest string, found bool) {
	for i := range len(lower) {
		if i >= len(text) || text[i]|0x20 != lower[i] {
			return text, false
		}
	}
	return text[len(lower):], true
}

func countDigits(text string) (n int) {
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

func (c *Calc) cutDigits(text string) (digits, rest string) {
	if len(text) <= budget.PieceBytes {
		n := countDigits(text)
		return text[:n], text[n:]
	}
	n, err := budget.Span(c.Meter, text, countDigits)
	c.ok(err)
	return text[:n], text[n:]
}

func (c *Calc) parseASCII(text string) (_ Number, ok bool) {
	negative, text := cutSign(text)
	whole, rest := c.cutDigits(text)
	fraction := ""
	if rest != "" && rest[0] == '.' {
		fraction, rest = c.cutDigits(rest[1:])
	}
	if whole == "" && fraction == "" {
		return c.parseSpecial(negative, text)
	}
	exponent, places := int64(0), int64(len(fraction))
	if rest != "" {
		rest, found := cutName(rest, "e")
		shrinks, rest := cutSign(rest)
		digits, rest := c.cutDigits(rest)
		if !found || digits == "" || rest != "" {
			return Number{}, false
		}
		if exponent = c.parseExponent(digits); shrinks {
			exponent = -exponent
		}
	}
	return finite(negative, c.add(c.padded(c.parseDigits(whole), places), c.parseDigits(fraction)), exponent-places), true
}

func (c *Calc) parseExponent(digits string) int64 {
	if digits = c.withoutLeadingZeros(digits); len(digits) > wordDigits {
		return farExponent
	}
	return int64(min(c.parseDigits(digits).lo, farExponent))
}

func (c *Calc) withoutLeadingZeros(digits string) string {
	n, err := budget.Span(c.Meter, digits, func(piece string) int { return len(piece) - len(strings.TrimLeft(piece, "0")) })
	c.ok(err)
	return digits[n:]
}

func (c *Calc) parseSpecial(negative bool, text string) (Number, bool) {
	if rest, found := cutName(text, "inf"); found {
		rest, _ = cutName(rest, "inity")
		return infinity(negative), rest == ""
	}
	form := QuietNaN
	if rest, found := cutName(text, "s"); found {
		form, text = SignalingNaN, rest
	}
	text, found := cutName(text, "nan")
	payload, rest := c.cutDigits(text)
	if !found || rest != "" {
		return Number{}, false
	}
	return c.FromDigits(negative, payload, 0, form), true
}

// parseDigits returns the value of ASCII digits, of which there may be none.
func (c *Calc) parseDigits(digits string) (x natural) {
	switch n := len(digits) - wordDigits; {
	case n <= 0:
		for i := range len(digits) {
			x.lo = x.lo*10 + uint64(digits[i]-'0')
		}
		return x
	case len(digits) <= inlineDigits:
		return c.add(c.padded(c.parseDigits(digits[:n]), wordDigits), c.parseDigits(digits[n:]))
	case c.err != nil:
		return x
	}
	return c.result(bigint.Parse(c.Meter, digits, 10))
}
