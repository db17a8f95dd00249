package numfmt

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// ErrHexOverflow is ParseHex's error for a value beyond the floats.
var ErrHexOverflow = errors.New("hexadecimal value too large to represent as a float")

// A Scanner reads numbers from text of any length. Once Err is set, its results mean nothing.
type Scanner struct{ budget.Pace }

// NewScanner returns a Scanner that spends on m.
func NewScanner(m budget.Meter) Scanner { return Scanner{budget.Pace{Meter: m}} }

// buffer returns room for a copy of s, or reports that it does not fit.
func (c *Scanner) buffer(s string) ([]byte, bool) {
	if len(s) > FreeBytes && c.Err == nil {
		c.Err = c.Meter.Charge(len(s))
	}
	if c.Err != nil {
		return nil, false
	}
	return make([]byte, 0, len(s)), true
}

// ToASCII replaces the digits and spaces of other scripts in a str by ASCII's,
// so that the parsers accept them.
func (c *Scanner) ToASCII(s string) string {
	out, ok := c.buffer(s)
	for _, r := range wtf8.Runes(s) {
		switch {
		case !ok || !c.Advance(4):
			return "?"
		case r < 0x80:
			out = append(out, byte(r))
		case ucd.IsSpace(r):
			out = append(out, ' ')
		case ucd.IsDecimal(r):
			out = append(out, '0'+byte(ucd.Decimal(r)))
		default:
			return "?"
		}
	}
	return string(out)
}

func isSpace(b byte) bool { return b == ' ' || b-'\t' <= '\r'-'\t' }

func (c *Scanner) trimSpace(s string) string {
	for s != "" && isSpace(s[0]) && c.Advance(1) {
		s = s[1:]
	}
	for s != "" && isSpace(s[len(s)-1]) && c.Advance(1) {
		s = s[:len(s)-1]
	}
	return s
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

func digitValue(c byte) int {
	switch {
	case c-'0' <= 9:
		return int(c - '0')
	case c|0x20-'a' < 26:
		return int(c|0x20-'a') + 10
	}
	return math.MaxInt
}

// skipDigits returns the offset of the first byte from i on that is not a digit of base.
func (c *Scanner) skipDigits(s string, i, base int) int {
	for i < len(s) && digitValue(s[i]) < base {
		if i++; uint(i)%budget.PieceBytes == 0 && !c.Advance(budget.PieceBytes) {
			break
		}
	}
	return i
}

func (c *Scanner) skipZeros(s string) string { return s[c.skipDigits(s, 0, 1):] }

// DropUnderscores removes underscores, each of which must lie between digits of base.
func (c *Scanner) DropUnderscores(s string, base int) (string, bool) {
	if strings.IndexByte(s, '_') < 0 {
		return s, true
	}
	out, ok := c.buffer(s)
	for i := 0; i < len(s) && ok && c.Advance(1); i++ {
		if s[i] != '_' {
			out = append(out, s[i])
		} else {
			ok = i > 0 && i < len(s)-1 && digitValue(s[i-1]) < base && digitValue(s[i+1]) < base
		}
	}
	if !ok {
		return "", false
	}
	return string(out), true
}

// An Integer is the checked text of an integer.
type Integer struct {
	Digits   string
	Base     int
	Negative bool
}

// Int checks the argument of int(s, base), where base 0 follows the prefix.
func (c *Scanner) Int(s string, base int) (Integer, bool) {
	s, negative := cutSign(c.trimSpace(s))
	onlyZeros := false
	if len(s) > 1 && s[0] == '0' {
		i := strings.IndexByte("box", s[1]|0x20)
		if i < 0 {
			onlyZeros = base == 0
		} else if named := [...]int{2, 8, 16}[i]; base == 0 || base == named {
			s, base = strings.TrimPrefix(s[2:], "_"), named
		}
	}
	if base == 0 {
		base = 10
	}
	s, ok := c.DropUnderscores(s, base)
	return Integer{s, base, negative}, ok && s != "" && c.skipDigits(s, 0, base) == len(s) && (!onlyZeros || c.skipZeros(s) == "")
}

// cutSpecial parses an infinity or a NaN at the start of s, which has no sign.
func cutSpecial(s string) (f float64, rest string, ok bool) {
	for _, name := range [...]string{"infinity", "inf", "nan"} {
		if len(s) >= len(name) && ucd.EqualFold(s[:len(name)], name) {
			if name == "nan" {
				return math.Float64frombits(0x7FF8 << 48), s[len(name):], true
			}
			return math.Inf(1), s[len(name):], true
		}
	}
	return 0, s, false
}

// skipMantissa returns the length of the digits and point that start s, or 0 if
// there is no digit.
func (c *Scanner) skipMantissa(s string, base int) int {
	end := c.skipDigits(s, 0, base)
	if end < len(s) && s[end] == '.' {
		if end = c.skipDigits(s, end+1, base); end == 1 {
			return 0
		}
	}
	return end
}

// skipExponent returns the end of the exponent at offset i, or i if none is there.
func (c *Scanner) skipExponent(s string, i int, letter byte) int {
	if i < len(s) && s[i]|0x20 == letter {
		digits, _ := cutSign(s[i+1:])
		if n := c.skipDigits(digits, 0, 10); n > 0 {
			return len(s) - len(digits) + n
		}
	}
	return i
}

// cutFloat parses the longest float at the start of s.
func (c *Scanner) cutFloat(s string) (f float64, rest string, ok bool) {
	body, negative := cutSign(s)
	if end := c.skipMantissa(body, 10); end > 0 {
		end = c.skipExponent(body, end, 'e')
		f = c.Decimal(body[:end])
		rest = body[end:]
	} else if f, rest, ok = cutSpecial(body); !ok {
		return 0, s, false
	}
	if negative {
		f = math.Copysign(f, -1)
	}
	return f, rest, true
}

// maxDigits is more significant digits than can decide the rounding of a float.
const maxDigits = 780

// shorten returns a short number that rounds like s, which is well-formed and in base 10 or 16.
// Package strconv cannot be stopped in a long one, and misplaces its point.
func (c *Scanner) shorten(s string, base int) string {
	unsigned, _ := cutSign(s)
	end := c.skipMantissa(unsigned, base)
	whole, fraction, _ := strings.Cut(unsigned[:end], ".")
	whole = c.skipZeros(whole)
	point := len(whole)
	if whole == "" {
		whole = c.skipZeros(fraction)
		point, fraction = len(whole)-len(fraction), ""
	}
	digits, sticky := "", "0"
	for _, part := range [...]string{whole, fraction} {
		n := min(len(part), maxDigits-len(digits))
		if digits += part[:n]; c.skipZeros(part[n:]) != "" {
			sticky = "1"
		}
	}
	exponent, negative := cutSign(unsigned[min(end+1, len(unsigned)):])
	exponent = c.skipZeros(exponent)
	scale, _ := strconv.ParseInt(exponent[:min(len(exponent), 16)], 10, 64) // More digits overflow just as well.
	if negative {
		scale = -scale
	}
	letter := "e"
	if base == 16 {
		letter, point = "p", 4*point
	}
	return s[:len(s)-len(unsigned)] + "0." + digits + sticky + letter + strconv.FormatInt(scale+int64(point), 10)
}

// Decimal returns the value of a well-formed decimal number; an overflow is infinite, as in Python.
func (c *Scanner) Decimal(s string) float64 {
	if len(s) > maxDigits {
		s = c.shorten(s, 10)
	}
	f, _ := strconv.ParseFloat(s, 64)
	return f
}

// Float parses the argument of float(s).
func (c *Scanner) Float(s string) (float64, bool) {
	s, _ = c.DropUnderscores(c.trimSpace(s), 10)
	f, rest, ok := c.cutFloat(s)
	return f, ok && rest == ""
}

// Complex parses the argument of complex(s), without its underscores.
func (c *Scanner) Complex(s string) (complex128, bool) {
	if s = c.trimSpace(s); len(s) >= 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s = c.trimSpace(s[1 : len(s)-1])
	}
	re, rest, ok := c.cutFloat(s)
	switch {
	case ok && rest == "":
		return complex(re, 0), true
	case ok && rest[0] != '+' && rest[0] != '-':
		re, rest = 0, s
	}
	im, rest, ok := c.cutFloat(rest)
	if !ok {
		var negative bool
		im = 1
		if rest, negative = cutSign(rest); negative {
			im = -1
		}
	}
	return complex(re, im), rest == "j" || rest == "J"
}

// Hex parses the argument of float.fromhex(s).
func (c *Scanner) Hex(s string) (float64, error) {
	s, negative := cutSign(c.trimSpace(s))
	f, rest, ok := cutSpecial(s)
	if !ok || rest != "" {
		if len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x' {
			s = s[2:]
		}
		if end := c.skipMantissa(s, 16); end == 0 || c.skipExponent(s, end, 'p') != len(s) {
			return 0, Error("invalid hexadecimal floating-point string")
		}
		var err error
		if f, err = strconv.ParseFloat("0x"+c.shorten(s, 16), 64); err != nil {
			return 0, ErrHexOverflow
		}
	}
	if negative {
		f = math.Copysign(f, -1)
	}
	return f, nil
}
