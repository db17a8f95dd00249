// Package packing lays out the formats of Python's struct module, with the native
// sizes of a 64-bit little-endian machine whatever the host is.
package packing

import (
	"math"
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// An Error is the message of a struct.error.
type Error string

func (e Error) Error() string { return string(e) }

const errTooLong = Error("total struct size too long")

// A Field is Count values of one code, each Size bytes long, from Offset on.
type Field struct {
	Code                byte
	Offset, Size, Count int
	BigEndian, Native   bool
}

// FieldBytes is the size of a Field.
const FieldBytes = 40

// A Layout is a parsed format.
type Layout struct {
	Fields []Field
	Size   int // in bytes
	Values int
}

// SizeOf returns the size of a code's values, or 0 if there is no such code.
func SizeOf(code byte, native bool) int {
	switch code {
	case 'x', 'c', 'b', 'B', '?', 's', 'p':
		return 1
	case 'h', 'H', 'e':
		return 2
	case 'i', 'I', 'f':
		return 4
	case 'q', 'Q', 'd':
		return 8
	case 'l', 'L':
		if native {
			return 8
		}
		return 4
	case 'n', 'N', 'P':
		if native {
			return 8
		}
	}
	return 0
}

// Parse lays out a format. It makes at most one Field for each byte of it.
func Parse(m budget.Meter, format string) (Layout, error) {
	if strings.Contains(format, "\x00") {
		return Layout{}, Error("embedded null character")
	}
	l := Layout{Fields: make([]Field, 0, len(format))}
	f := Field{Native: true}
	if format != "" && strings.IndexByte("@=<>!", format[0]) >= 0 {
		f.Native, f.BigEndian, format = format[0] == '@', format[0] == '>' || format[0] == '!', format[1:]
	}
	pace := budget.Pace{Meter: m}
	for format != "" && pace.Advance(8) {
		if c := format[0]; c == ' ' || c-'\t' <= '\r'-'\t' || c == '0' && len(format) > 1 && format[1]-'0' <= 9 {
			format = format[1:] // A space, or a leading zero.
			continue
		}
		var err error
		if f.Count, format, err = cutCount(format); err != nil {
			return l, err
		}
		f.Code, format = format[0], format[1:]
		if err := l.add(f); err != nil {
			return l, err
		}
	}
	return l, pace.Err
}

// cutCount returns the count before a code, and the rest, which is not empty.
func cutCount(format string) (int, string, error) {
	if format[0]-'0' > 9 {
		return 1, format, nil
	}
	for n := 0; format != ""; format = format[1:] {
		digit := int(format[0] - '0')
		if digit > 9 {
			return n, format, nil
		}
		if n > (math.MaxInt-digit)/10 {
			return 0, "", errTooLong
		}
		n = n*10 + digit
	}
	return 0, "", Error("repeat count given without format specifier")
}

func (l *Layout) add(f Field) error {
	if f.Size = SizeOf(f.Code, f.Native); f.Size == 0 {
		return Error("bad char in struct format")
	}
	if f.Offset = l.Size; f.Native {
		f.Offset += -l.Size & (f.Size - 1)
	}
	if f.Offset < 0 || f.Count > (math.MaxInt-f.Offset)/f.Size {
		return errTooLong
	}
	l.Size = f.Offset + f.Count*f.Size
	if f.Code == 's' || f.Code == 'p' {
		f.Size, f.Count = f.Count, 1
	}
	if f.Code != 'x' && f.Count > 0 {
		l.Fields, l.Values = append(l.Fields, f), l.Values+f.Count
	}
	return nil
}

// Signed reports whether the field holds signed integers.
func (f *Field) Signed() bool { return strings.IndexByte("bhilqn", f.Code) >= 0 }

// Load returns the bits of the number at the start of b.
func (f *Field) Load(b []byte) (bits uint64) {
	for i, c := range b[:f.Size] {
		bits |= uint64(c) << f.shift(i)
	}
	return bits
}

// Store writes the low bits of a number at the start of b.
func (f *Field) Store(b []byte, bits uint64) {
	for i := range b[:f.Size] {
		b[i] = byte(bits >> f.shift(i))
	}
}

func (f *Field) shift(i int) int {
	if f.BigEndian {
		i = f.Size - 1 - i
	}
	return 8 * i
}
