package codec

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/ucd"
)

var (
	escapeCodec    = Codec{Name: "unicode-escape", label: "unicodeescape", decode: decodeEscapes, encode: encodeEscapes}
	rawEscapeCodec = Codec{Name: "raw-unicode-escape", label: "rawunicodeescape", decode: decodeRawEscapes, encode: encodeRawEscapes}
)

// AppendEscape appends r as the shortest of \xhh, \uhhhh and \Uhhhhhhhh.
func AppendEscape(b []byte, r rune) []byte {
	letter, digits := byte('x'), 2
	if r > 0xFFFF {
		letter, digits = 'U', 8
	} else if r > 0xFF {
		letter, digits = 'u', 4
	}
	b = append(b, '\\', letter)
	for digits--; digits >= 0; digits-- {
		b = append(b, "0123456789abcdef"[r>>(4*digits)&15])
	}
	return b
}

func encodeEscapes(e *encoder) error {
	return e.each(func(b []byte, r rune) ([]byte, bool) {
		if i := strings.IndexRune("\\\t\n\r", r); i >= 0 {
			return append(b, '\\', `\tnr`[i]), true
		}
		if r < ' ' || r > '~' {
			return AppendEscape(b, r), true
		}
		return append(b, byte(r)), true
	}, "")
}

func encodeRawEscapes(e *encoder) error {
	return e.each(func(b []byte, r rune) ([]byte, bool) {
		if r > 0xFF {
			return AppendEscape(b, r), true
		}
		return append(b, byte(r)), true
	}, "")
}

func decodeEscapes(d *decoder) error {
	for d.more() {
		rest := d.in[d.at:]
		if rest[0] != '\\' {
			d.emit(rune(rest[0]), 1)
			continue
		}
		if len(rest) == 1 {
			d.truncated(`\ at end of string`)
			continue
		}
		switch c, simple := rest[1], strings.IndexByte(`\'"abfnrtv`, rest[1]); {
		case simple >= 0:
			d.emit(rune("\\'\"\a\b\f\n\r\t\v"[simple]), 2)
		case c == '\n':
			d.at += 2
		case c >= '0' && c <= '7':
			digits := rest[1:min(4, len(rest))]
			digits = digits[:len(digits)-len(strings.TrimLeft(digits, "01234567"))]
			r, _ := strconv.ParseInt(digits, 8, 32)
			d.emit(rune(r), 1+len(digits))
		case c == 'x' || c == 'u' || c == 'U':
			d.hexEscape("illegal Unicode character")
		case c == 'N':
			d.nameEscape()
		default:
			d.emit('\\', 1)
		}
	}
	return d.err
}

func decodeRawEscapes(d *decoder) error {
	for d.more() {
		switch rest := d.in[d.at:]; {
		case rest[0] != '\\' || len(rest) == 1 && d.final:
			d.emit(rune(rest[0]), 1)
		case len(rest) == 1:
			d.truncated("")
		case rest[1] == 'u' || rest[1] == 'U':
			d.hexEscape(`\Uxxxxxxxx out of range`)
		default:
			d.emit('\\', 1)
			d.emit(rune(rest[1]), 1)
		}
	}
	return d.err
}

func (d *decoder) hexEscape(tooLarge string) {
	rest := d.in[d.at:]
	size := 2 + 2<<strings.IndexByte("xuU", rest[1])
	text := rest[:min(size, len(rest))]
	if valid := len(text) - len(strings.TrimLeft(text[2:], "0123456789abcdefABCDEF")); valid < size {
		reason := "truncated " + rest[:2] + strings.Repeat("X", size-2) + " escape"
		if valid == len(rest) {
			d.truncated(reason)
		} else {
			d.fault(valid, reason)
		}
	} else if r, _ := strconv.ParseInt(text[2:], 16, 64); r > utf8.MaxRune {
		d.fault(size, tooLarge)
	} else {
		d.emit(rune(r), size)
	}
}

func (d *decoder) nameEscape() {
	const malformed = `malformed \N character escape`
	rest := d.in[d.at:]
	if len(rest) > 2 && rest[2] != '{' {
		d.fault(2, malformed)
	} else if end := strings.IndexByte(rest, '}'); end < 0 {
		d.truncated(malformed)
	} else if end == 3 {
		d.fault(end, malformed)
	} else if r, ok := ucd.Lookup(rest[3:end]); ok {
		d.emit(r, end+1)
	} else {
		d.fault(end+1, "unknown Unicode character name")
	}
}
