package numfmt

import (
	"fmt"
	"math"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Spec is a parsed format specification. Absent fields are zero, except that
// Fill is a space and Precision is -1.
type Spec struct {
	Width, Precision int
	Fill, Type       rune
	Align            byte // one of < > ^ =
	Sign             byte // one of + - and space
	Grouping         byte // a comma or an underscore
	Alternate        bool // #
	NoNegativeZero   bool // z
	ZeroPad          bool // a 0 before the width, without a fill
}

// FreeBytes is the size of output that is not worth charging for in advance.
const FreeBytes = 256

func isAlign(c byte) bool { return c == '<' || c == '>' || c == '^' || c == '=' }

// Parse parses text into s. The name of the formatted value's type appears
// in errors.
func (s *Spec) Parse(text, typeName string) error {
	*s = Spec{Fill: ' ', Precision: -1}
	if text == "" {
		return nil
	}
	rest, hasFill := text, false
	if r, n := wtf8.Decode(rest); n < len(rest) && isAlign(rest[n]) {
		s.Fill, s.Align, rest, hasFill = r, rest[n], rest[n+1:], true
	} else if isAlign(rest[0]) {
		s.Align, rest = rest[0], rest[1:]
	}
	if rest != "" && (rest[0] == '+' || rest[0] == '-' || rest[0] == ' ') {
		s.Sign, rest = rest[0], rest[1:]
	}
	rest, s.NoNegativeZero = cut(rest, 'z')
	rest, s.Alternate = cut(rest, '#')
	if !hasFill {
		if rest, s.ZeroPad = cut(rest, '0'); s.ZeroPad {
			s.Fill = '0'
		}
	}
	var err error
	if s.Width, rest, err = CutNumber(rest); err != nil {
		return err
	}
	if rest != "" && (rest[0] == ',' || rest[0] == '_') {
		if s.Grouping, rest = rest[0], rest[1:]; rest != "" && rest[0] == ','+'_'-s.Grouping {
			return Error("Cannot specify both ',' and '_'.")
		}
	}
	if digits, ok := cut(rest, '.'); ok {
		if s.Precision, rest, err = CutNumber(digits); err != nil {
			return err
		}
		if len(rest) == len(digits) {
			return Error("Format specifier missing precision")
		}
	}
	if rest != "" {
		var n int
		if s.Type, n = wtf8.Decode(rest); n < len(rest) {
			return Error("Invalid format specifier '" + text + "' for object of type '" + typeName + "'")
		}
	}
	if s.Grouping != 0 && s.Type != 0 && !strings.ContainsRune("deEfFgG%", s.Type) &&
		(s.Grouping != '_' || !strings.ContainsRune("boxX", s.Type)) {
		return Error(fmt.Sprintf("Cannot specify '%c' with '%s'.", s.Grouping, showCode(s.Type)))
	}
	return nil
}

func cut(s string, c byte) (string, bool) {
	if s != "" && s[0] == c {
		return s[1:], true
	}
	return s, false
}

// maxNumberBytes is the longest that leading zeros can make a number in a format.
const maxNumberBytes = 1 << 16

// CutNumber returns the decimal number, possibly empty, at the start of s, and the rest.
func CutNumber(s string) (int, string, error) {
	n := 0
	for whole := len(s); s != ""; {
		d, width := int(s[0])-'0', 1
		if s[0] >= 0x80 {
			var r rune
			r, width = wtf8.Decode(s)
			d = ucd.Decimal(r)
		}
		if d < 0 || d > 9 {
			break
		}
		if n > (math.MaxInt-d)/10 {
			return 0, "", Error("Too many decimal digits in format string")
		}
		if whole-len(s) >= maxNumberBytes {
			return 0, "", Error(fmt.Sprintf("a number in a format string exceeds the limit of %d bytes", maxNumberBytes))
		}
		n, s = n*10+d, s[width:]
	}
	return n, s, nil
}

func showCode(r rune) string {
	if r > ' ' && r < 0x80 {
		return string(r)
	}
	return fmt.Sprintf(`\x%x`, r)
}

// UnknownType is the error for a presentation type that a value lacks.
func (s *Spec) UnknownType(typeName string) error {
	return Error("Unknown format code '" + showCode(s.Type) + "' for object of type '" + typeName + "'")
}

// reserve accounts for n characters of output.
func (s *Spec) reserve(m budget.Meter, n int) error {
	if n <= FreeBytes {
		return nil
	}
	if n = min(n, math.MaxInt/8); s.Fill >= 0x80 {
		n *= 4
	}
	if err := m.Charge(n); err != nil {
		return err
	}
	return m.Spend(n / budget.BytesPerStep)
}

// AppendFill appends n copies of r, for which the caller has charged.
func AppendFill(m budget.Meter, b []byte, r rune, n int) ([]byte, error) {
	if n <= 0 {
		return b, nil
	}
	if r < 0x80 && n <= budget.ShortRepeat {
		for range n {
			b = append(b, byte(r))
		}
		return b, nil
	}
	var unit [4]byte
	return budget.Repeat(m, b, string(wtf8.Append(unit[:0], r)), n)
}

// appendFilled appends text between two runs of the fill.
func appendFilled[T string | []byte](m budget.Meter, b []byte, fill rune, before int, text T, after int) (_ []byte, err error) {
	if before > 0 {
		b, err = AppendFill(m, b, fill, before)
	}
	if b = append(b, text...); after > 0 && err == nil {
		b, err = AppendFill(m, b, fill, after)
	}
	return b, err
}

// padding splits the fill for text of some length into what goes before and after it.
func (s *Spec) padding(length int, align byte) (before, after int) {
	pad := max(s.Width-length, 0)
	switch align {
	case '<':
		return 0, pad
	case '^':
		return pad / 2, pad - pad/2
	}
	return pad, 0
}

// AppendPadded appends text, of length code points, filled to the width. It is
// aligned by fallback unless s says otherwise.
func (s *Spec) AppendPadded(m budget.Meter, b []byte, text string, length int, fallback byte) ([]byte, error) {
	if err := s.reserve(m, max(s.Width, len(text))); err != nil {
		return nil, err
	}
	if s.Align != 0 {
		fallback = s.Align
	}
	before, after := s.padding(length, fallback)
	return appendFilled(m, b, s.Fill, before, text, after)
}

// AppendString appends format(text, s), where text has length code points.
func (s *Spec) AppendString(m budget.Meter, b []byte, text string, length int, typeName string) ([]byte, error) {
	switch {
	case s.Type == 0 && s.Grouping != 0:
		return nil, Error(fmt.Sprintf("Cannot specify '%c' with 's'.", s.Grouping))
	case s.Type != 0 && s.Type != 's':
		return nil, s.UnknownType(typeName)
	case s.Sign == ' ':
		return nil, Error("Space not allowed in string format specifier")
	case s.Sign != 0:
		return nil, Error("Sign not allowed in string format specifier")
	case s.NoNegativeZero:
		return nil, Error("Negative zero coercion (z) not allowed in string format specifier")
	case s.Alternate:
		return nil, Error("Alternate form (#) not allowed in string format specifier")
	case s.Align == '=':
		return nil, Error("'=' alignment not allowed in string format specifier")
	}
	if s.Precision >= 0 && s.Precision < length {
		end := 0
		err := budget.Ranges(m, s.Precision, func(from, to int) {
			for range to - from {
				end += wtf8.Width(text[end])
			}
		})
		if err != nil {
			return nil, err
		}
		text, length = text[:end], s.Precision
	}
	return s.AppendPadded(m, b, text, length, '<')
}
