package codec

import (
	"encoding/base64"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/wtf8"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

var utf7Codec = Codec{Name: "utf-7", label: "utf7", decode: decodeUTF7, encode: encodeUTF7}

// isDirect reports whether RFC 2152 lets c stand for itself. A plus sign does
// when a minus follows it.
func isDirect(c byte) bool {
	return c >= ' ' && c < '~' && c != '\\' && c != '+' || c == '\t' || c == '\n' || c == '\r'
}

func encodeUTF7(e *encoder) error {
	u := units{2, true}
	for e.more() {
		if c := e.in[e.at]; isDirect(c) || c == '+' {
			if e.out, e.at = append(e.out, c), e.at+1; c == '+' {
				e.out = append(e.out, '-')
			}
			continue
		}
		e.out = append(e.out, '+')
		var pending []byte
		for e.more() && !isDirect(e.in[e.at]) {
			r, n := wtf8.Decode(e.in[e.at:])
			if e.at += n; r > 0xFFFF {
				var high rune
				high, r = utf16.EncodeRune(r)
				pending = u.write(pending, high)
			}
			if pending = u.write(pending, r); len(pending)%3 == 0 {
				e.out, pending = base64.RawStdEncoding.AppendEncode(e.out, pending), pending[:0]
			}
		}
		e.out = base64.RawStdEncoding.AppendEncode(e.out, pending)
		if e.at == len(e.in) || strings.IndexByte(base64Digits+"-", e.in[e.at]) >= 0 {
			e.out = append(e.out, '-')
		}
	}
	return e.err
}

func decodeUTF7(d *decoder) error {
	for d.more() {
		switch rest := d.in[d.at:]; {
		case rest[0] >= utf8.RuneSelf:
			d.fault(1, "unexpected special character")
		case rest[0] != '+':
			d.emit(rune(rest[0]), 1)
		case strings.HasPrefix(rest, "+-"):
			d.emit('+', 2)
		default:
			d.shifted(rest)
		}
	}
	return d.err
}

// shifted decodes the plus sign and base64 at the start of rest.
func (d *decoder) shifted(rest string) {
	end := len(rest) - len(strings.TrimLeft(rest[1:], base64Digits))
	if end == len(rest) && !d.final {
		d.truncated("")
		return
	}
	var bits, count uint32
	var high rune // a high surrogate that awaits its partner
	for _, c := range []byte(rest[1:end]) {
		if bits, count = bits<<6|uint32(strings.IndexByte(base64Digits, c)), count+6; count < 16 {
			continue
		}
		count -= 16
		r := rune(bits >> count)
		bits &= 1<<count - 1
		if pair := utf16.DecodeRune(high, r); pair != utf8.RuneError {
			r = pair
		} else if high != 0 {
			d.emit(high, 0)
		}
		if high = 0; r&^0x3FF == 0xD800 {
			high = r
		} else {
			d.emit(r, 0)
		}
	}
	switch {
	case end == len(rest) && (high != 0 || count >= 6 || bits != 0):
		d.fault(end, "unterminated shift sequence")
	case end == 1 && len(rest) > 1:
		d.fault(2, "ill-formed sequence")
	case count >= 6:
		d.fault(end+1, "partial character in shift sequence")
	case bits != 0:
		d.fault(end+1, "non-zero padding bits in shift sequence")
	default:
		if high != 0 && rest[end] < utf8.RuneSelf {
			d.emit(high, 0)
		}
		d.at += len(rest) - len(strings.TrimPrefix(rest[end:], "-"))
	}
}
