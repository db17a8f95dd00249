package numfmt

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// IsFloatType reports whether the presentation type is one of float's, to
// which an int must first be converted.
func (s *Spec) IsFloatType() bool {
	switch s.Type {
	case 'e', 'E', 'f', 'F', 'g', 'G', '%':
		return true
	}
	return false
}

// Base returns the base of an integer presentation type, or 0 for any other.
func (s *Spec) Base() int {
	switch s.Type {
	case 0, 'd', 'n':
		return 10
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X':
		return 16
	}
	return 0
}

// CheckInt reports why s, whose type is not float's, cannot format an integer.
func (s *Spec) CheckInt(typeName string) error {
	switch {
	case s.Base() == 0 && s.Type != 'c':
		return s.UnknownType(typeName)
	case s.Precision >= 0:
		return Error("Precision not allowed in integer format specifier")
	case s.NoNegativeZero:
		return Error("Negative zero coercion (z) not allowed in integer format specifier")
	case s.Type == 'c' && s.Sign != 0:
		return Error("Sign not allowed with integer format specifier 'c'")
	case s.Type == 'c' && s.Alternate:
		return Error("Alternate form (#) not allowed with integer format specifier 'c'")
	}
	return nil
}

// AppendInt appends n in the base of s, or as a character for type c. A
// precision is the least number of digits, as with the % operator.
func (s *Spec) AppendInt(m budget.Meter, b []byte, n int64) ([]byte, error) {
	var buffer [64]byte
	if s.Type == 'c' {
		return s.AppendPadded(m, b, string(wtf8.Append(buffer[:0], rune(n))), 1, '>')
	}
	size := uint64(n)
	if n < 0 {
		size = -size
	} else if s.Sign == 0 && s.Grouping == 0 && s.Precision < 0 && s.Base() == 10 && s.Width <= FreeBytes {
		digits := strconv.AppendUint(buffer[:0], size, 10)
		before, after := s.padding(len(digits), s.Align)
		return appendFilled(m, b, s.Fill, before, digits, after)
	}
	return s.appendInteger(m, b, n < 0, strconv.AppendUint(buffer[:0], size, s.Base()))
}

// AppendBig is AppendInt for any integer, without type c.
func (s *Spec) AppendBig(m budget.Meter, b []byte, n *big.Int) ([]byte, error) {
	text, err := bigint.Text(m, n, s.Base())
	if err != nil {
		return nil, err
	}
	digits, negative := cut(text, '-')
	return s.appendInteger(m, b, negative, []byte(digits))
}

func (s *Spec) appendInteger(m budget.Meter, b []byte, negative bool, digits []byte) ([]byte, error) {
	if s.Type == 'X' {
		if err := budget.Ranges(m, len(digits), func(from, to int) { upperCase(digits[from:to]) }); err != nil {
			return nil, err
		}
	}
	if s.Precision > len(digits) {
		if err := s.reserve(m, s.Precision); err != nil {
			return nil, err
		}
		var err error
		if digits, err = appendFilled(m, make([]byte, 0, s.Precision), '0', s.Precision-len(digits), digits, 0); err != nil {
			return nil, err
		}
	}
	var buffer [3]byte
	prefix, group := s.appendSign(buffer[:0], negative), 3
	if s.Base() != 10 {
		if group = 4; s.Alternate {
			prefix = append(prefix, '0', byte(s.Type))
		}
	}
	return s.appendNumber(m, b, prefix, digits, nil, group)
}

func upperCase(text []byte) {
	for i, c := range text {
		if c >= 'a' {
			text[i] = c - 'a' + 'A'
		}
	}
}

func (s *Spec) appendSign(b []byte, negative bool) []byte {
	switch {
	case negative:
		return append(b, '-')
	case s.Sign == '+' || s.Sign == ' ':
		return append(b, s.Sign)
	}
	return b
}

// AppendDecimal lays out a number that is already written: its digits before the point, and what follows them.
func (s *Spec) AppendDecimal(m budget.Meter, b []byte, negative bool, digits, rest []byte) ([]byte, error) {
	var sign [1]byte
	return s.appendNumber(m, b, s.appendSign(sign[:0], negative), digits, rest, 3)
}

// appendNumber lays out a prefix, digits in groups, and what follows them.
func (s *Spec) appendNumber(m budget.Meter, b, prefix, digits, rest []byte, group int) ([]byte, error) {
	align, count, others := s.Align, len(digits), len(prefix)+len(rest)
	if err := s.reserve(m, max(s.Width, count+others)); err != nil {
		return nil, err
	}
	if align == 0 && s.ZeroPad {
		align = '='
	}
	grouped, length := s.Grouping != 0 && count > 0, count
	if grouped {
		if room := s.Width - others; align == '=' && s.Fill == '0' && room > 0 {
			count = max(count, room-(room-1)/(group+1))
		}
		length = count + (count-1)/group
	}
	before, after := s.padding(length+others, align)
	if align == '=' {
		b, prefix = append(b, prefix...), nil
	}
	if size := len(b) + before + length + others + after; size > max(cap(b), FreeBytes) {
		b = append(make([]byte, 0, size), b...)
	}
	b, err := appendFilled(m, b, s.Fill, before, prefix, 0)
	if !grouped {
		b = append(b, digits...)
	} else if err == nil {
		b, err = s.appendGroups(m, b, digits, count, group)
	}
	if err != nil {
		return nil, err
	}
	return appendFilled(m, b, s.Fill, 0, rest, after)
}

// appendGroups appends digits, with zeros before them to make count, and a separator between groups.
func (s *Spec) appendGroups(m budget.Meter, b, digits []byte, count, group int) ([]byte, error) {
	pace := budget.Pace{Meter: m}
	for left := count; left > 0 && pace.Advance(1); left-- {
		digit := byte('0')
		if left <= len(digits) {
			digit = digits[len(digits)-left]
		}
		if b = append(b, digit); left > 1 && (left-1)%group == 0 {
			b = append(b, s.Grouping)
		}
	}
	return b, pace.Err
}

// AppendFloat appends format(f, s).
func (s *Spec) AppendFloat(m budget.Meter, b []byte, f float64, typeName string) ([]byte, error) {
	if s.Type != 0 && s.Type != 'n' && !s.IsFloatType() {
		return nil, s.UnknownType(typeName)
	}
	return s.appendFloat(m, b, f, s.Type == 0)
}

// appendFloat shows a whole number with ".0" if pointZero is set.
func (s *Spec) appendFloat(m budget.Meter, b []byte, f float64, pointZero bool) ([]byte, error) {
	if f > 0 && f < 1e15 && uint(s.Precision) < 16 && s.Type == 'f' && s.Width == 0 && s.Sign == 0 && s.Grouping == 0 && !s.Alternate {
		return appendFixed(b, f, s.Precision), nil
	}
	if s.Precision > math.MaxInt32 {
		return nil, Error("precision too big")
	}
	if err := s.reserve(m, 2*min(s.Precision, math.MaxInt/2)); err != nil {
		return nil, err
	}
	if s.Type == '%' {
		f *= 100
	}
	var buffer [40]byte
	text := s.appendMagnitude(buffer[:0], math.Abs(f), pointZero)
	whole := 0
	for whole < len(text) && text[whole]-'0' <= 9 {
		whole++
	}
	if pointZero && whole == len(text) {
		text = append(text, ".0"...)
	} else if s.Alternate && whole > 0 && bytes.IndexByte(text, '.') < 0 {
		text = slices.Insert(text, whole, '.')
	}
	negative := isNegative(f)
	if s.NoNegativeZero {
		rest := bytes.TrimLeft(text, "0.")
		negative = negative && len(rest) > 0 && rest[0] != 'e'
	}
	switch s.Type {
	case '%':
		text = append(text, '%')
	case 'E', 'F', 'G':
		upperCase(text)
	}
	if s.Precision > exactDigits && whole > 0 && (s.Alternate || strings.ContainsRune("eEfF%", s.Type)) {
		end := len(text)
		if i := bytes.IndexAny(text, "eE%"); i >= 0 {
			end = i
		}
		zeros := s.Precision - exactDigits
		widened, err := appendFilled(m, append(make([]byte, 0, len(text)+zeros), text[:end]...), '0', zeros, text[end:], 0)
		if err != nil {
			return nil, err
		}
		text = widened
	}
	return s.AppendDecimal(m, b, negative, text[:whole], text[whole:])
}

// exactDigits is a precision past which every digit of a float is zero.
const exactDigits = 1100

// appendMagnitude heeds the precision up to exactDigits.
func (s *Spec) appendMagnitude(b []byte, f float64, pointZero bool) []byte {
	precision := min(s.Precision, exactDigits)
	if math.IsInf(f, 0) || math.IsNaN(f) || precision < 0 && s.Type == 0 {
		return appendShortest(b, f)
	}
	if precision < 0 {
		precision = 6
	}
	switch s.Type {
	case 'f', 'F', '%':
		return appendFixed(b, f, precision)
	case 'e', 'E':
		return strconv.AppendFloat(b, f, 'e', precision, 64)
	}
	digits := max(precision, 1)
	if pointZero {
		return appendGeneral(b, f, digits, digits-1, s.Alternate)
	}
	return appendGeneral(b, f, digits, digits, s.Alternate)
}

// AppendComplex appends format(c, s).
func (s *Spec) AppendComplex(m budget.Meter, b []byte, c complex128, typeName string) ([]byte, error) {
	switch {
	case s.Type == '%' || s.Type != 0 && s.Type != 'n' && !s.IsFloatType():
		return nil, s.UnknownType(typeName)
	case s.Fill == '0':
		return nil, Error("Zero padding is not allowed in complex format specifier")
	case s.Align == '=':
		return nil, Error("'=' alignment flag is not allowed in complex format specifier")
	}
	part := *s
	part.Width = 0
	var text []byte
	var err error
	closing := "j"
	if s.Type != 0 || real(c) != 0 || math.Signbit(real(c)) {
		if s.Type == 0 {
			text, closing = append(text, '('), "j)"
		}
		if text, err = part.appendFloat(m, text, real(c), false); err != nil {
			return nil, err
		}
		part.Sign = '+'
	}
	if text, err = part.appendFloat(m, text, imag(c), false); err != nil {
		return nil, err
	}
	text = append(text, closing...)
	return s.AppendPadded(m, b, string(text), len(text), '>')
}
