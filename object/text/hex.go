package text

import (
	"encoding/hex"
	"strings"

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
	data := object.BytesOf(textOf(self).s)
	if args[0].Absent() && args[1].IsSmall() && 2*len(data) <= object.ScratchBytes {
		var room [object.ScratchBytes]byte
		return t.CopyASCII(room[:hex.Encode(room[:], data)]), nil
	}
	out, err := Hex(t, data, args[0], args[1])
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
	for i, pace := 0, (budget.Pace{Meter: t}); i < len(x.s); {
		// A run of pairs ends at a space, at a fault or with the piece.
		piece := x.s[i:min(i+budget.PieceBytes, len(x.s))]
		n, _ := hex.Decode(out[len(out):cap(out)], object.BytesOf(piece[:len(piece)&^1]))
		if out, i = out[:len(out)+n], i+2*n; !pace.Advance(2*n + 2) {
			return object.Value{}, pace.Err
		}
		switch {
		case i == len(x.s) || 2*n == len(piece):
		case x.s[i] == ' ' || x.s[i]-'\t' <= '\r'-'\t':
			i++
		case strings.IndexByte("0123456789abcdefABCDEF", x.s[i]) >= 0:
			return refuse(i + 1)
		default:
			return refuse(i)
		}
	}
	v := t.AdoptBytes(out)
	if class.Class() == object.BytesType {
		return v, nil
	}
	return t.Call(class, v)
}
