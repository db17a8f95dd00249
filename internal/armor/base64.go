// Package armor holds the encodings of bytes as ASCII that binascii offers, where
// Go's own accept other input or produce other output. Each takes linear time, and
// its result is at most MaxGrowth times as long as its input, plus a few bytes.
package armor

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/substr"
)

// MaxGrowth bounds how many times longer an encoding makes its input.
const MaxGrowth = 4

// An Error is the message of a binascii.Error.
type Error string

func (e Error) Error() string { return string(e) }

func isBase64(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '+' || c == '/'
}

// DecodeBase64 decodes s. Unless it is strict, it skips whatever is not in the
// alphabet, and padding matters only at the end.
func DecodeBase64(m budget.Meter, s string, strict bool) ([]byte, error) {
	if out, ok, err := decodeFlawless(m, s); ok || err != nil {
		return out, err
	}
	digits, pads := make([]byte, 0, len(s)), 0
	for i, pace := 0, (budget.Pace{Meter: m}); i < len(s); i++ {
		if !pace.Advance(1) {
			return nil, pace.Err
		}
		problem, partial := Error(""), len(digits)%4
		switch c := s[i]; {
		case isBase64(c):
			if pads > 0 && partial+pads == 4 {
				problem = "Excess data after padding"
			} else if pads > 0 {
				problem = "Discontinuous padding not allowed"
			}
			digits, pads = append(digits, c), 0
		case c != '=':
			problem = "Only base64 data is allowed"
		case i == 0:
			problem = "Leading padding not allowed"
		case partial == 1 && strict:
			return nil, loneDigit(len(digits))
		default:
			if pads++; partial == 0 || partial+pads > 4 {
				problem = "Excess padding not allowed"
			}
		}
		if strict && problem != "" {
			return nil, problem
		}
	}
	switch partial := len(digits) % 4; {
	case partial == 1:
		return nil, loneDigit(len(digits))
	case partial > 0 && partial+pads < 4:
		return nil, Error("Incorrect padding")
	}
	out := make([]byte, 0, base64.RawStdEncoding.DecodedLen(len(digits)))
	err := budget.Ranges(m, len(digits), func(from, to int) {
		out, _ = base64.RawStdEncoding.AppendDecode(out, digits[from:to]) // Every digit was checked.
	})
	return out, err
}

// decodeFlawless decodes s if that is whole groups of digits, with padding only where it is due.
func decodeFlawless(m budget.Meter, s string) (out []byte, ok bool, err error) {
	if ok = len(s)%4 == 0; !ok {
		return nil, false, nil
	}
	pads := len(s) - len(strings.TrimSuffix(strings.TrimSuffix(s, "="), "="))
	out = make([]byte, 0, len(s)/4*3)
	err = budget.Ranges(m, len(s), func(from, to int) {
		if ok {
			var flaw error
			out, flaw = base64.StdEncoding.AppendDecode(out, []byte(s[from:to]))
			ok = flaw == nil
		}
	})
	return out, ok && len(out) == len(s)/4*3-pads, err // Package base64 skips line breaks.
}

// EncodeBase64 encodes data, with room for a newline.
func EncodeBase64(m budget.Meter, data []byte) ([]byte, error) {
	out := make([]byte, 0, base64.StdEncoding.EncodedLen(len(data))+1)
	err := budget.Ranges(m, (len(data)+2)/3, func(from, to int) {
		out = base64.StdEncoding.AppendEncode(out, data[3*from:min(3*to, len(data))])
	})
	return out, err
}

func loneDigit(count int) error {
	return Error(fmt.Sprintf("Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", count))
}

// EncodeUU encodes one line of uuencode.
func EncodeUU(s string, backtick bool) ([]byte, error) {
	const lineBytes = 45
	if len(s) > lineBytes {
		return nil, Error("At most 45 bytes at once")
	}
	digit := func(n int) byte {
		if n&63 == 0 && backtick {
			return '`'
		}
		return ' ' + byte(n&63)
	}
	out := []byte{digit(len(s))}
	for s += "\x00\x00"; len(s) >= 3; s = s[3:] {
		n := int(s[0])<<16 | int(s[1])<<8 | int(s[2])
		out = append(out, digit(n>>18), digit(n>>12), digit(n>>6), digit(n))
	}
	return append(out, '\n'), nil
}

// DecodeUU decodes one line of uuencode, which may have lost its trailing spaces.
func DecodeUU(m budget.Meter, s string) ([]byte, error) {
	if s == "" {
		return nil, Error("Missing length byte")
	}
	size := int(s[0]-' ') & 63
	out, bits, count := make([]byte, 0, size), 0, 0
	for s = s[1:]; len(out) < size; s = s[min(1, len(s)):] {
		bits <<= 6
		if s != "" && s[0] != '\n' && s[0] != '\r' {
			if s[0] < ' ' || s[0] > '`' {
				return nil, Error("Illegal char")
			}
			bits |= int(s[0]-' ') & 63
		}
		if count += 6; count >= 8 {
			count -= 8
			out = append(out, byte(bits>>count))
		}
	}
	s, err := substr.TrimLeft(m, s, " `\r\n")
	if s != "" && err == nil {
		return nil, Error("Trailing garbage")
	}
	return out, err
}

// CRC16 continues the CRC-CCITT of BinHex.
func CRC16(crc uint16, s string) uint16 {
	for i := range len(s) {
		x := crc>>8 ^ uint16(s[i])
		x ^= x >> 4
		crc = crc<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return crc
}
