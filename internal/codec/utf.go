package codec

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/wtf8"
)

const (
	byteOrderMark = '\uFEFF'
	noSurrogates  = "surrogates not allowed"
)

var (
	utf8Codec    = Codec{Name: "utf-8", KeepsASCII: true, label: "utf-8", decode: decodeUTF8, encode: encodeUTF8}
	utf8SigCodec = Codec{Name: "utf-8-sig", label: "utf-8", decode: decodeUTF8Sig, encode: encodeUTF8Sig}
)

func decodeUTF8(d *decoder) error {
	for d.more() {
		rest := d.in[d.at:]
		r, n := utf8.DecodeRuneInString(rest)
		switch {
		case r != utf8.RuneError || n > 1:
			d.emit(r, n)
		case rest[0] < 0xC2 || rest[0] > 0xF4:
			d.fault(1, "invalid start byte")
		case !utf8.FullRuneInString(rest), !d.final && len(rest) == 2 && rest[0] == 0xED && rest[1]&0xC0 == 0x80:
			// Half a surrogate waits too, since a handler may accept the whole.
			d.truncated("unexpected end of data")
		default:
			for !utf8.FullRuneInString(rest[:n+1]) {
				n++
			}
			d.fault(n, "invalid continuation byte")
		}
	}
	return d.err
}

func encodeUTF8(e *encoder) error {
	return e.each(func(b []byte, r rune) ([]byte, bool) {
		return wtf8.Append(b, r), !wtf8.IsSurrogate(r)
	}, noSurrogates)
}

func decodeUTF8Sig(d *decoder) error {
	if mark := string(byteOrderMark); !d.state.Started {
		if strings.HasPrefix(d.in, mark) {
			d.at = len(mark)
		} else if !d.final && strings.HasPrefix(mark, d.in) {
			return nil
		}
		d.state.Started = true
	}
	return decodeUTF8(d)
}

func encodeUTF8Sig(e *encoder) error {
	if !e.state.Started {
		e.out, e.state.Started = utf8.AppendRune(e.out, byteOrderMark), true
	}
	return encodeUTF8(e)
}

type byteOrder int

const (
	byMark byteOrder = iota
	littleEndian
	bigEndian
)

// units is the layout of UTF-16 or UTF-32.
type units struct {
	size int
	big  bool
}

func (u units) read(s string) (r uint32) {
	for i := range u.size {
		if u.big {
			r = r<<8 | uint32(s[i])
		} else {
			r |= uint32(s[i]) << (8 * i)
		}
	}
	return r
}

func (u units) write(b []byte, r rune) []byte {
	for i := range u.size {
		if u.big {
			i = u.size - 1 - i
		}
		b = append(b, byte(r>>(8*i)))
	}
	return b
}

func wideCodec(name string, size int, order byteOrder) *Codec {
	return &Codec{
		Name: name, label: name, unit: size,
		decode: func(d *decoder) error { return decodeWide(d, size, order) },
		encode: func(e *encoder) error { return encodeWide(e, size, order) },
	}
}

func decodeWide(d *decoder, size int, order byteOrder) error {
	u := units{size, order == bigEndian}
	if order == byMark {
		if !d.state.Started && len(d.in) >= size {
			d.state.Started, d.state.BigEndian = true, units{size, true}.read(d.in) == byteOrderMark
			if d.state.BigEndian || u.read(d.in) == byteOrderMark {
				d.at = size
			}
		}
		if u.big = d.state.BigEndian; u.big {
			d.label += "-be"
		} else {
			d.label += "-le"
		}
	}
	for d.more() {
		rest := d.in[d.at:]
		if len(rest) < size {
			d.truncated("truncated data")
			continue
		}
		switch r := u.read(rest); {
		case r > utf8.MaxRune:
			d.fault(size, "code point not in range(0x110000)")
		case !wtf8.IsSurrogate(rune(r)):
			d.emit(rune(r), size)
		case size == 4:
			d.fault(size, "code point in surrogate code point range(0xd800, 0xe000)")
		case r >= 0xDC00:
			d.fault(size, "illegal encoding")
		case len(rest) < 4:
			d.truncated("unexpected end of data")
		case u.read(rest[2:])&^0x3FF != 0xDC00:
			d.fault(size, "illegal UTF-16 surrogate")
		default:
			d.emit(utf16.DecodeRune(rune(r), rune(u.read(rest[2:]))), 4)
		}
	}
	return d.err
}

func encodeWide(e *encoder, size int, order byteOrder) error {
	u := units{size, order == bigEndian}
	if order == byMark && !e.state.Started {
		e.out, e.state.Started = u.write(e.out, byteOrderMark), true
	}
	return e.each(func(b []byte, r rune) ([]byte, bool) {
		if size == 2 && r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			return u.write(u.write(b, high), low), true
		}
		return u.write(b, r), !wtf8.IsSurrogate(r)
	}, noSurrogates)
}
