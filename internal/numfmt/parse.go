package numfmt

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// ErrHexOverflow is ParseHex's error for a value beyond the floats.
var ErrHexOverflow = errors.New("hexadecimal value too large to represent as a float")

const asciiSpace = " \t\n\v\f\r"

// ToASCII replaces the digits and spaces of other scripts in a str by ASCII's,
// so that the parsers accept them.
func ToASCII(s string) string {
	out := make([]byte, 0, len(s))
	for _, r := range wtf8.Runes(s) {
		switch {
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

func trimSpace(s string) string {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.Trim(s, asciiSpace)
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
func skipDigits(s string, i, base int) int {
	for i < len(s) && digitValue(s[i]) < base {
		i++
	}
	return i
}

// dropUnderscores removes underscores, each of which must lie between digits of base.
func dropUnderscores(s string, base int) (string, bool) {
	if strings.IndexByte(s, '_') < 0 {
		return s, true
	}
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || digitValue(s[i-1]) >= base || digitValue(s[i+1]) >= base) {
			return "", false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// HasStrayUnderscore reports whether some underscore is not between decimal digits.
func HasStrayUnderscore(s string) bool {
	_, ok := dropUnderscores(s, 10)
	return !ok
}

// An Integer is the checked text of an integer.
type Integer struct {
	Digits   string
	Base     int
	Negative bool
}

// ScanInt checks the argument of int(s, base), where base 0 follows the prefix.
func ScanInt(s string, base int) (Integer, bool) {
	s, negative := cutSign(trimSpace(s))
	if len(s) > 1 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			if named := [...]int{2, 8, 16}[i]; base == 0 || base == named {
				s, base = strings.TrimPrefix(s[2:], "_"), named
			}
		} else if base == 0 && strings.Trim(s, "0_") != "" {
			return Integer{}, false
		}
	}
	if base == 0 {
		base = 10
	}
	s, ok := dropUnderscores(s, base)
	return Integer{s, base, negative}, ok && s != "" && skipDigits(s, 0, base) == len(s)
}

// cutSpecial parses an infinity or a NaN at the start of s, which has no sign.
func cutSpecial(s string) (f float64, rest string, ok bool) {
	for _, name := range [...]string{"infinity", "inf", "nan"} {
		if len(s) >= len(name) && strings.EqualFold(s[:len(name)], name) {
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
func skipMantissa(s string, base int) int {
	end := skipDigits(s, 0, base)
	if end < len(s) && s[end] == '.' {
		if end = skipDigits(s, end+1, base); end == 1 {
			return 0
		}
	}
	return end
}

// skipExponent returns the end of the exponent at offset i, or i if none is there.
func skipExponent(s string, i int, letter byte) int {
	if i < len(s) && s[i]|0x20 == letter {
		digits, _ := cutSign(s[i+1:])
		if n := skipDigits(digits, 0, 10); n > 0 {
			return len(s) - len(digits) + n
		}
	}
	return i
}

// cutFloat parses the longest float at the start of s.
func cutFloat(s string) (f float64, rest string, ok bool) {
	body, negative := cutSign(s)
	if end := skipMantissa(body, 10); end > 0 {
		end = skipExponent(body, end, 'e')
		f = Decimal(body[:end])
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

// Decimal returns the value of a well-formed decimal number; an overflow is infinite, as in
// Python. A long one is shortened first, since strconv misplaces the point in those.
func Decimal(s string) float64 {
	if len(s) > maxDigits {
		mantissa, exponent, _ := strings.Cut(strings.ToLower(s), "e")
		unsigned := strings.TrimLeft(mantissa, "+-")
		whole, fraction, _ := strings.Cut(unsigned, ".")
		digits := strings.TrimLeft(whole+fraction, "0")
		scale, _ := strconv.ParseInt(exponent, 10, 48) // Out of range, it is the nearest that fits.
		scale += int64(len(digits) - len(fraction))
		if digits = strings.TrimRight(digits, "0"); len(digits) > maxDigits {
			digits = digits[:maxDigits] + "1"
		}
		s = mantissa[:len(mantissa)-len(unsigned)] + "0." + digits + "0e" + strconv.FormatInt(scale, 10)
	}
	f, _ := strconv.ParseFloat(s, 64)
	return f
}

// ParseFloat parses the argument of float(s).
func ParseFloat(s string) (float64, bool) {
	s, _ = dropUnderscores(trimSpace(s), 10)
	f, rest, ok := cutFloat(s)
	return f, ok && rest == ""
}

// ParseComplex parses the argument of complex(s).
func ParseComplex(s string) (complex128, bool) {
	s, _ = dropUnderscores(trimSpace(s), 10)
	if len(s) >= 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s = trimSpace(s[1 : len(s)-1])
	}
	re, rest, ok := cutFloat(s)
	switch {
	case ok && rest == "":
		return complex(re, 0), true
	case ok && rest[0] != '+' && rest[0] != '-':
		re, rest = 0, s
	}
	im, rest, ok := cutFloat(rest)
	if !ok {
		var negative bool
		im = 1
		if rest, negative = cutSign(rest); negative {
			im = -1
		}
	}
	return complex(re, im), rest == "j" || rest == "J"
}

// ParseHex parses the argument of float.fromhex(s).
func ParseHex(s string) (float64, error) {
	s, negative := cutSign(trimSpace(s))
	f, rest, ok := cutSpecial(s)
	if !ok || rest != "" {
		if len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x' {
			s = s[2:]
		}
		end := skipMantissa(s, 16)
		if end == 0 || skipExponent(s, end, 'p') != len(s) {
			return 0, Error("invalid hexadecimal floating-point string")
		}
		if end == len(s) {
			s += "p0"
		}
		var err error
		if f, err = strconv.ParseFloat("0x"+s, 64); err != nil {
			return 0, ErrHexOverflow
		}
	}
	if negative {
		f = math.Copysign(f, -1)
	}
	return f, nil
}
