package decimal

import (
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/wtf8"
)

// leadingZeros is the most that follow the point in a number that is written without an exponent.
const leadingZeros = 5

// room returns b with room for n more bytes and an exponent, and whether that could be had.
func (c *Calc) room(b []byte, n int64) ([]byte, bool) {
	if n <= numfmt.FreeBytes || c.err != nil || !c.ok(c.Meter.CheckTextBytes(int64(len(b))+n)) {
		return b, c.err == nil
	}
	b, err := budget.Enlarge(c.Meter, b, len(b)+int(n)+32)
	return b, c.ok(err)
}

func (c *Calc) appendZeros(b []byte, n int64) []byte {
	b, ok := c.room(b, n)
	if !ok {
		return b
	}
	longer, err := numfmt.AppendFill(c.Meter, b, '0', int(max(n, 0)))
	if !c.ok(err) {
		return b
	}
	return longer
}

func (c *Calc) appendBytes(b, more []byte) []byte {
	if b, ok := c.room(b, int64(len(more))); ok {
		return append(b, more...)
	}
	return b
}

// appendNatural appends at least one digit, even after an error.
func (c *Calc) appendNatural(b []byte, x natural) []byte {
	if x.hi == 0 || c.err != nil {
		return strconv.AppendUint(b, x.lo, 10)
	}
	if x.big == nil {
		var room [wordDigits]byte
		high, low := c.cut(x, wordDigits)
		last := strconv.AppendUint(room[:0], low.lo, 10)
		return append(c.appendZeros(c.appendNatural(b, high), int64(wordDigits-len(last))), last...)
	}
	text, err := bigint.Text(c.Meter, x.big, 10)
	c.ok(err)
	if b, ok := c.room(b, int64(len(text))); ok {
		return append(b, text...)
	}
	return append(b, '0')
}

// AppendDigits appends the coefficient of a, or its payload if it has one.
func (c *Calc) AppendDigits(b []byte, a Number) []byte {
	if a.IsNaN() && a.coefficient().isZero() {
		return b
	}
	return c.appendNatural(b, a.coefficient())
}

func (c *Calc) appendSpecial(b []byte, a Number) []byte {
	switch a.Form() {
	case Infinite:
		return append(b, "Infinity"...)
	case SignalingNaN:
		b = append(b, 's')
	default:
	}
	return c.AppendDigits(append(b, "NaN"...), a)
}

// appendPointed appends digits with a point after that many, and the zeros that it takes to reach it.
func (c *Calc) appendPointed(b, digits []byte, point int64) []byte {
	switch n := int64(len(digits)); {
	case point <= 0:
		return c.appendBytes(c.appendZeros(append(b, "0."...), -point), digits)
	case point >= n:
		return c.appendZeros(c.appendBytes(b, digits), point-n)
	}
	return c.appendBytes(append(c.appendBytes(b, digits[:point]), '.'), digits[point:])
}

func appendExponent(b []byte, exponent int64, capital bool) []byte {
	if b = append(b, 'e'); capital {
		b[len(b)-1] = 'E'
	}
	if exponent >= 0 {
		b = append(b, '+')
	}
	return strconv.AppendInt(b, exponent, 10)
}

// AppendText appends a in scientific notation or, with an exponent that three divides, in engineering's.
func (c *Calc) AppendText(b []byte, a Number, engineering bool) []byte {
	if a.Negative() {
		b = append(b, '-')
	}
	if a.Form() != Finite {
		return c.appendSpecial(b, a)
	}
	var room [inlineDigits + 1]byte
	digits := c.appendNatural(room[:0], a.coefficient())
	size, point := int64(len(digits))+a.Exponent, int64(1)
	switch {
	case a.Exponent <= 0 && size >= -leadingZeros:
		point = size
	case engineering && a.IsZero():
		point = (size%3+4)%3 - 1
	case engineering:
		point = (size%3+5)%3 + 1
	}
	if b = c.appendPointed(b, digits, point); point == size {
		return b
	}
	return appendExponent(b, size-point, c.Capitals)
}

// ParseSpec parses a format specification, and reports whether it is one for a Number.
func ParseSpec(text string) (spec numfmt.Spec, ok bool) {
	if spec.Parse(text, "") != nil || spec.Type != 0 && !strings.ContainsRune("eEfFgGnN%", spec.Type) {
		return spec, false
	}
	if spec.Align == 0 {
		return spec, !spec.ZeroPad || !strings.HasPrefix(text[strings.IndexByte(text, '0'):], "00")
	}
	if _, n := wtf8.Decode(text); n < len(text) && text[n] == spec.Align {
		text = text[n:]
	}
	return spec, !strings.HasPrefix(strings.TrimLeft(text[1:], "+- z#"), "0")
}

// AppendFormatted appends format(a, spec).
func (c *Calc) AppendFormatted(b []byte, a Number, spec numfmt.Spec) []byte {
	var room, groups [64]byte
	text, whole := room[:0], 0
	if a.Form() == Finite {
		a = c.roundedFor(a, &spec)
		text, whole = c.appendMagnitude(text, a, &spec)
		a = a.WithSign(a.Negative() && (!spec.NoNegativeZero || !a.IsZero()))
	} else if text = c.appendSpecial(text, a); spec.ZeroPad {
		spec.Fill, spec.ZeroPad = ' ', false
	}
	if spec.Type == '%' {
		text = append(text, '%')
	}
	digits, err := text[:whole], c.err
	if err == nil && spec.Fill == '0' && !spec.ZeroPad { // A float would group such a fill.
		digits, err = (&numfmt.Spec{Grouping: spec.Grouping}).AppendDecimal(c.Meter, groups[:0], false, digits, nil)
		spec.Grouping = 0
	}
	if err == nil {
		b, err = spec.AppendDecimal(c.Meter, b, a.Negative(), digits, text[whole:])
	}
	c.ok(err)
	return b
}

func isFixed(spec *numfmt.Spec) bool { return spec.Type == 'f' || spec.Type == 'F' || spec.Type == '%' }

func isScientific(spec *numfmt.Spec) bool { return spec.Type == 'e' || spec.Type == 'E' }

// roundedFor returns a without the digits that spec does not show.
func (c *Calc) roundedFor(a Number, spec *numfmt.Spec) Number {
	if spec.Type == '%' {
		a.Exponent += 2
	}
	if spec.Precision < 0 {
		return a
	}
	precision := min(int64(spec.Precision), MaxPrec)
	if isScientific(spec) {
		precision++
	}
	drop := -precision - a.Exponent
	if !isFixed(spec) {
		precision = max(precision, 1)
		drop = c.digits(a.coefficient()) - precision
	}
	if drop > 0 {
		x, _ := c.shortened(a.Negative(), a.coefficient(), drop, false)
		if !isFixed(spec) && c.digits(x) > precision {
			x, drop = c.tenTo(precision-1), drop+1
		}
		a = a.with(x, a.Exponent+drop)
	}
	return a
}

// appendMagnitude writes a rounded number to an empty b, and also returns how many digits precede the point.
func (c *Calc) appendMagnitude(b []byte, a Number, spec *numfmt.Spec) (_ []byte, whole int) {
	var room [inlineDigits + 1]byte
	digits, precision := c.appendNatural(room[:0], a.coefficient()), min(int64(spec.Precision), MaxPrec)
	if a.IsZero() && isFixed(spec) {
		a.Exponent = min(a.Exponent, 0)
	} else if a.IsZero() && isScientific(spec) {
		a.Exponent += max(precision, 0)
	}
	size, point := int64(len(digits))+a.Exponent, int64(1)
	isPlain := isFixed(spec) || !isScientific(spec) && a.Exponent <= 0 && size >= -leadingZeros
	if isPlain {
		point = size
	}
	b = c.appendPointed(b, digits, point)
	shown, zeros := max(int64(len(digits))-point, 0), int64(0)
	if isFixed(spec) || isScientific(spec) {
		zeros = precision - shown
	}
	if shown == 0 && (zeros > 0 || spec.Alternate) {
		b = append(b, '.')
	}
	if b = c.appendZeros(b, zeros); !isPlain {
		b = appendExponent(b, size-1, spec.Type == 0 && c.Capitals || 'A' <= spec.Type && spec.Type <= 'Z')
	}
	return b, int(min(max(point, 1), int64(len(b))))
}
