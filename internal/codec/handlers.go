package codec

import (
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// DecodeHandler returns the standard handler of decoding faults with a name, or nil.
func DecodeHandler(m budget.Meter, name string) Handler {
	switch name {
	case "strict":
		return strict
	case "ignore":
		return ignore
	case "replace":
		return func(f *Fault) (Repair, error) { return Repair{Text: "\uFFFD", Resume: f.End}, nil }
	case "backslashreplace":
		return func(f *Fault) (Repair, error) { return escapeBytes(m, f) }
	case "surrogateescape":
		return bytesToSurrogates
	case "surrogatepass":
		return readSurrogate
	}
	return nil
}

// EncodeHandler returns the standard handler of encoding faults with a name, or nil.
func EncodeHandler(m budget.Meter, name string) Handler {
	switch name {
	case "strict":
		return strict
	case "ignore":
		return ignore
	case "replace":
		return substitute(m, func(b []byte, _ rune) []byte { return append(b, '?') })
	case "backslashreplace":
		return substitute(m, AppendEscape)
	case "xmlcharrefreplace":
		return substitute(m, func(b []byte, r rune) []byte {
			return append(strconv.AppendInt(append(b, "&#"...), int64(r), 10), ';')
		})
	case "namereplace":
		return substitute(m, func(b []byte, r rune) []byte {
			if name := ucd.Name(r); name != "" {
				return append(b, `\N{`+name+"}"...)
			}
			return AppendEscape(b, r)
		})
	case "surrogateescape":
		return func(f *Fault) (Repair, error) { return surrogatesToBytes(m, f) }
	case "surrogatepass":
		return func(f *Fault) (Repair, error) { return writeSurrogates(m, f) }
	}
	return nil
}

func strict(f *Fault) (Repair, error) { return Repair{}, f }

func ignore(f *Fault) (Repair, error) { return Repair{Resume: f.End}, nil }

// substitute makes a handler that replaces each character by what put appends.
func substitute(m budget.Meter, put func([]byte, rune) []byte) Handler {
	return func(f *Fault) (Repair, error) {
		c := conversion{meter: m, in: f.Input, charged: pollBytes}
		for c.more() {
			r, n := wtf8.Decode(c.in[c.at:])
			c.out, c.at = put(c.out, r), c.at+n
		}
		return Repair{Text: string(c.out), Resume: f.End}, c.err
	}
}

func escapeBytes(m budget.Meter, f *Fault) (Repair, error) {
	c := conversion{meter: m, in: f.Input[:f.End-f.Start], charged: pollBytes}
	for ; c.more(); c.at++ {
		c.out = AppendEscape(c.out, rune(c.in[c.at]))
	}
	return Repair{Text: string(c.out), Resume: f.End}, c.err
}

func bytesToSurrogates(f *Fault) (Repair, error) {
	var out []byte
	n := 0
	for ; n < min(f.End-f.Start, 4) && f.Input[n] >= 0x80; n++ {
		out = wtf8.Append(out, 0xDC00+rune(f.Input[n]))
	}
	if n == 0 {
		return Repair{}, f
	}
	return Repair{Text: string(out), Resume: f.Start + n}, nil
}

func surrogatesToBytes(m budget.Meter, f *Fault) (Repair, error) {
	var out []byte
	pace := budget.Pace{Meter: m}
	for i, r := range wtf8.Runes(f.Input) {
		if !pace.Advance(3) {
			return Repair{}, pace.Err
		}
		if r < 0xDC80 || r > 0xDCFF {
			return Repair{}, &Fault{f.Encoding, f.Start + len(out), f.End, f.Reason, f.Input[i:]}
		}
		out = append(out, byte(r))
	}
	return Repair{Text: string(out), IsBytes: true, Resume: f.End}, nil
}

// surrogateLayout returns how an encoding would write a surrogate: in three
// bytes for UTF-8, and in none if it is not a Unicode encoding.
func surrogateLayout(encoding string) units {
	c := lookup(Normalize(encoding))
	switch c {
	case nil:
		return units{}
	case &utf8Codec:
		return units{size: 3}
	}
	return units{c.unit, strings.HasSuffix(c.Name, "-be")}
}

func readSurrogate(f *Fault) (Repair, error) {
	u, s := surrogateLayout(f.Encoding), f.Input
	if len(s) < u.size {
		return Repair{}, f
	}
	r := rune(u.read(s))
	if u.size == 3 {
		if s[0] != 0xED || s[1]&0xC0 != 0x80 || s[2]&0xC0 != 0x80 {
			return Repair{}, f
		}
		r, _ = wtf8.Decode(s)
	}
	if !wtf8.IsSurrogate(r) {
		return Repair{}, f
	}
	return Repair{Text: string(wtf8.Append(nil, r)), Resume: f.Start + u.size}, nil
}

func writeSurrogates(m budget.Meter, f *Fault) (Repair, error) {
	u := surrogateLayout(f.Encoding)
	var out []byte
	pace := budget.Pace{Meter: m}
	for _, r := range wtf8.Runes(f.Input) {
		switch {
		case !pace.Advance(3):
			return Repair{}, pace.Err
		case u.size == 0 || !wtf8.IsSurrogate(r):
			return Repair{}, f
		case u.size == 3:
			out = wtf8.Append(out, r)
		default:
			out = u.write(out, r)
		}
	}
	return Repair{Text: string(out), IsBytes: true, Resume: f.End}, nil
}
