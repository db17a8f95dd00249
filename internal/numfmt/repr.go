// Package numfmt converts numbers to and from text as Python does: repr, the
// parsers behind int(), float() and complex(), and the format specification.
package numfmt

import (
	"bytes"
	"math"
	"strconv"
)

// An Error is the message of a ValueError.
type Error string

func (e Error) Error() string { return string(e) }

// AppendRepr appends repr(f).
func AppendRepr(b []byte, f float64) []byte {
	start := len(b)
	b = appendShortest(b, f)
	for _, c := range b[start:] {
		if c == '.' || c > '9' {
			return b
		}
	}
	return append(b, ".0"...)
}

// appendShortest appends repr(f) without the ".0" of a whole number.
func appendShortest(b []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size >= 1e-4 && size < 1e16 || size == 0:
		return strconv.AppendFloat(b, f, 'f', -1, 64)
	case math.IsNaN(f):
		return append(b, "nan"...)
	case math.IsInf(f, 1):
		return append(b, "inf"...)
	case math.IsInf(f, -1):
		return append(b, "-inf"...)
	}
	return strconv.AppendFloat(b, f, 'e', -1, 64)
}

// AppendComplexRepr appends repr(c).
func AppendComplexRepr(b []byte, c complex128) []byte {
	re, im := real(c), imag(c)
	if re == 0 && !math.Signbit(re) {
		return append(appendShortest(b, im), 'j')
	}
	b = appendShortest(append(b, '('), re)
	if !isNegative(im) {
		b = append(b, '+')
	}
	return append(appendShortest(b, im), "j)"...)
}

// isNegative reports whether f is printed with a minus sign.
func isNegative(f float64) bool { return math.Signbit(f) && !math.IsNaN(f) }

// Hex returns float.hex(f).
func Hex(f float64) string {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return string(appendShortest(nil, f))
	}
	var b []byte
	if math.Signbit(f) {
		b = append(b, '-')
	}
	if f == 0 {
		return string(b) + "0x0.0p+0"
	}
	bits := math.Float64bits(f)
	exponent, lead := int(bits>>52&0x7FF)-1023, "0x1."
	if exponent == -1023 {
		exponent, lead = -1022, "0x0."
	}
	b = append(b, lead+strconv.FormatUint(bits&(1<<52-1)|1<<52, 16)[1:]+"p"...)
	if exponent >= 0 {
		b = append(b, '+')
	}
	return string(strconv.AppendInt(b, int64(exponent), 10))
}

// appendFixed appends f >= 0 with a number of decimals.
func appendFixed(b []byte, f float64, decimals int) []byte {
	if decimals > 15 || f >= 1e15 {
		return strconv.AppendFloat(b, f, 'f', decimals, 64)
	}
	scale := math.Pow10(decimals)
	scaled := float64(f * scale)
	if scaled >= 1<<51 {
		return strconv.AppendFloat(b, f, 'f', decimals, 64)
	}
	// The product's rounding error matters only if the product looks like a tie.
	whole := math.RoundToEven(scaled)
	if math.Abs(whole-scaled) == 0.5 {
		if lost := math.FMA(f, scale, -scaled); lost != 0 {
			whole = scaled + math.Copysign(0.5, lost)
		}
	}
	var digits [24]byte
	i := len(digits)
	for n, place := uint64(whole), 0; n > 0 || place <= decimals; place++ {
		if place == decimals && place > 0 {
			i--
			digits[i] = '.'
		}
		i--
		digits[i], n = '0'+byte(n%10), n/10
	}
	return append(b, digits[i:]...)
}

// appendGeneral appends f >= 0 to a number of significant digits, with an
// exponent if that is below -4 or at least limit.
func appendGeneral(b []byte, f float64, digits, limit int, keepZeros bool) []byte {
	start := len(b)
	b = strconv.AppendFloat(b, f, 'e', digits-1, 64)
	end := start + bytes.LastIndexByte(b[start:], 'e')
	if exponent, _ := strconv.Atoi(string(b[end+1:])); exponent >= -4 && exponent < limit {
		b = appendFixed(b[:start], f, digits-1-exponent)
		end = len(b)
	}
	if keepZeros || bytes.IndexByte(b[start:end], '.') < 0 {
		return b
	}
	kept := bytes.TrimSuffix(bytes.TrimRight(b[start:end], "0"), []byte("."))
	return append(b[:start+len(kept)], b[end:]...)
}

// Round returns f rounded half to even at a number of decimals, which may be
// negative. The result is infinite if it overflows.
func Round(f float64, decimals int) float64 {
	switch {
	case decimals > 323 || math.IsInf(f, 0) || math.IsNaN(f):
		return f
	case decimals < -308:
		return math.Copysign(0, f)
	}
	var buffer [32]byte
	size := math.Abs(f)
	text := buffer[:0]
	if decimals >= 0 {
		text = appendFixed(text, size, decimals)
	} else if whole := appendFixed(text, math.Floor(size), 0); len(whole) > -decimals {
		text = strconv.AppendFloat(text, size, 'e', len(whole)+decimals-1, 64)
	} else if rest := bytes.TrimRight(whole, "0"); len(whole) == -decimals && (string(rest) > "5" || string(rest) == "5" && size != math.Floor(size)) {
		text = strconv.AppendInt(append(text, "1e"...), int64(-decimals), 10)
	}
	rounded, _ := strconv.ParseFloat(string(text), 64) // zero for no text, infinite on overflow
	return math.Copysign(rounded, f)
}
