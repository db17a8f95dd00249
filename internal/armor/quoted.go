package armor

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// lineLimit is the longest line of quoted-printable.
const lineLimit = 76

// Quoting holds the options of quoted-printable.
type Quoting struct {
	Tabs   bool // quote all spaces and tabs
	Text   bool // keep line ends as line ends
	Header bool // a space is an underscore
}

func appendQuoted(b []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(b, '=', digits[c>>4], digits[c&15])
}

// mustQuote reports whether the first byte of rest cannot stand for itself.
func (q Quoting) mustQuote(rest string, column int) bool {
	switch c := rest[0]; c {
	case '\r', '\n':
		return !q.Text
	case ' ', '\t':
		return q.Tabs || len(rest) == 1
	case '.':
		return column == 0 && (len(rest) == 1 || strings.IndexByte("\r\n\x00", rest[1]) >= 0)
	case '_':
		return q.Header
	default:
		return c < ' ' || c > '~' || c == '='
	}
}

// Encode encodes s, ending every line as its first line ends.
func (q Quoting) Encode(m budget.Meter, s string) ([]byte, error) {
	newline := "\n"
	if i := strings.IndexByte(s, '\n'); i > 0 && s[i-1] == '\r' {
		newline = "\r\n"
	}
	out, column := make([]byte, 0, len(s)), 0
	fit := func(width int, mayBreak bool) {
		if mayBreak && column+width >= lineLimit {
			out, column = append(append(out, '='), newline...), 0
		}
		column += width
	}
	pace := budget.Pace{Meter: m}
	for ; s != "" && pace.Advance(2); s = s[1:] {
		switch c := s[0]; {
		case q.mustQuote(s, column):
			fit(3, true)
			out = appendQuoted(out, c)
		case c == '\n' || strings.HasPrefix(s, "\r\n"):
			if last := len(out) - 1; len(bytes.TrimRight(out[max(last, 0):], " \t")) == 0 && last >= 0 {
				out = appendQuoted(out[:last], out[last])
			}
			out, column, s = append(out, newline...), 0, strings.TrimPrefix(s, "\r")
		default:
			if fit(1, len(s) > 1 && s[1] != '\n'); c == ' ' && q.Header {
				c = '_'
			}
			out = append(out, c)
		}
	}
	return out, pace.Err
}

// Decode decodes s, keeping an equals sign that starts no escape.
func (q Quoting) Decode(m budget.Meter, s string) ([]byte, error) {
	out := make([]byte, 0, len(s))
	pace := budget.Pace{Meter: m}
	for s != "" && pace.Advance(4) {
		c := s[0]
		switch s = s[1:]; {
		case c == '_' && q.Header:
			c = ' '
		case c != '=':
		case s == "" || s[0] == '\r' || s[0] == '\n':
			_, s, _ = strings.Cut(s, "\n")
			continue
		case s[0] == '=':
			s = s[1:]
		case len(s) >= 2:
			if n, err := strconv.ParseUint(s[:2], 16, 8); err == nil {
				c, s = byte(n), s[2:]
			}
		}
		out = append(out, c)
	}
	return out, pace.Err
}
