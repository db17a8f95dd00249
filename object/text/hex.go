package text

import (
	"encoding/hex"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// hexSeparator returns the one ASCII character of sep.
func hexSeparator(t *object.Thread, sep object.Value) (string, error) {
	n, err := t.Len(sep)
	switch {
	case err != nil:
		return "", err
	case n != 1:
		return "", t.Raise(object.ValueError, "sep must be length 1.")
	case sep.Str() == nil && sep.Bytes() == nil:
		return "", t.Raise(object.TypeError, "sep must be str or bytes.")
	case textOf(sep).s == "":
		return "\x00", nil // A subclass has claimed a character that it lacks.
	case wtf8.ASCIIPrefix(textOf(sep).s) == 0:
		return "", t.Raise(object.ValueError, "sep must be ASCII.")
	}
	return textOf(sep).s[:1], nil
}

// Hex returns data in hexadecimal. If sep is present it goes between groups of
// bytes, which count from the right if their size is positive.
func Hex(t *object.Thread, data []byte, sep, size object.Value) ([]byte, error) {
	group, err := t.ToInt(size)
	between := ""
	if err == nil && sep.Present() {
		between, err = hexSeparator(t, sep)
	}
	if err != nil {
		return nil, err
	}
	out, err := buffer(t, (2+len(between))*len(data))
	if err != nil {
		return nil, err
	}
	step := max(group, -group)
	if between == "" || step <= 0 || step >= len(data) {
		step = len(data) + 1
	}
	left := step // In the current group.
	if group > 0 {
		left = (len(data)-1)%step + 1
	}
	pace := budget.Pace{Meter: t}
	for len(data) > 0 && pace.Err == nil {
		n := min(left, len(data), budget.PieceBytes)
		out, data, left = hex.AppendEncode(out, data[:n]), data[n:], left-n
		if pace.Advance(n + 2); left == 0 && len(data) > 0 {
			out, left = append(out, between...), step
		}
	}
	return out, pace.Err
}

func toHex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	out, err := Hex(t, object.BytesOf(textOf(self).s), args[0], args[1])
	return t.AdoptStr(out), err
}

func fromHex(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "fromhex() argument must be str, not %s", argumentType(args[0]))
	}
	x := textOf(args[0])
	refuse := func(position int) (object.Value, error) {
		return object.Value{}, t.Raise(object.ValueError, "non-hexadecimal number found in fromhex() arg at position %d", position)
	}
	if x.isWide() {
		position, err := budget.Span(t, x.s, wtf8.ASCIIPrefix)
		if err != nil {
			return object.Value{}, err
		}
		return refuse(position)
	}
	out, err := buffer(t, len(x.s)/2)
	if err != nil {
		return object.Value{}, err
	}
	for i, pace := 0, (budget.Pace{Meter: t}); i < len(x.s); i++ {
		if !pace.Advance(2) {
			return object.Value{}, pace.Err
		}
		if c := x.s[i]; c == ' ' || c >= '\t' && c <= '\r' {
			continue
		}
		high := hexDigit(x.s[i])
		if high < 0 {
			return refuse(i)
		}
		if i++; i == len(x.s) || hexDigit(x.s[i]) < 0 {
			return refuse(i)
		}
		out = append(out, byte(high<<4|hexDigit(x.s[i])))
	}
	v := t.AdoptBytes(out)
	if class.Class() == object.BytesType {
		return v, nil
	}
	return t.Call(class, v)
}

func hexDigit(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case c|0x20-'a' < 6:
		return int(c|0x20-'a') + 10
	}
	return -1
}
