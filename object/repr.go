package object

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// DefaultMaxStrDigits is the first value of sys.get_int_max_str_digits.
const DefaultMaxStrDigits = 4300

// AppendNumber appends the repr of v if it is an unboxed int or float, and reports whether it is.
func AppendNumber(b []byte, v Value) ([]byte, bool) {
	switch v.h {
	case &intHeader:
		return strconv.AppendInt(b, int64(v.n), 10), true
	case &floatHeader:
		return numfmt.AppendRepr(b, v.PlainFloat()), true
	}
	return b, false
}

// ReprValue returns repr(v).
func (t *Thread) ReprValue(v Value) (Value, error) { return t.convertToStr(v, SlotRepr) }

// StrValue returns str(v).
func (t *Thread) StrValue(v Value) (Value, error) {
	if v.h.typ == StrType {
		return v, nil
	}
	return t.convertToStr(v, SlotStr)
}

func (t *Thread) convertToStr(v Value, slot Slot) (Value, error) {
	if v.h == &intHeader || v.h == &floatHeader {
		var buffer [32]byte
		text, _ := AppendNumber(buffer[:0], v)
		return t.copyStr(StringOf(text), len(text)), nil
	}
	where := " while getting the repr of an object"
	if slot == SlotStr {
		where = " while getting the str of an object"
	}
	if err := t.Enter(where); err != nil {
		return Value{}, err
	}
	result, err := t.CallSpecial(t.Special(v.h.typ, slot).Or(None), v)
	t.Leave()
	if err == nil && result.Str() == nil {
		return Value{}, t.Raise(TypeError, "%s returned non-string (type %s)", slot.Name(), result.TypeName())
	}
	return result, err
}

// Repr returns the text of repr(v).
func (t *Thread) Repr(v Value) (string, error) { return textOf(t.ReprValue(v)) }

// String returns the text of str(v).
func (t *Thread) String(v Value) (string, error) { return textOf(t.StrValue(v)) }

func textOf(v Value, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return v.Str().s, nil
}

// ASCII returns ascii(v).
func (t *Thread) ASCII(v Value) (Value, error) {
	shown, err := t.ReprValue(v)
	if err != nil || shown.Str().ASCII() {
		return shown, err
	}
	defer t.Release(t.Mark())
	t.Push(shown)
	b := t.NewBuilder()
	for _, r := range wtf8.Runes(shown.Str().s) {
		if r < 0x80 {
			b.AddByte(byte(r))
		} else {
			b.AddEscape(r)
		}
		if b.err != nil {
			break
		}
	}
	return b.Str()
}

// Format returns format(v, spec), where spec is a str.
func (t *Thread) Format(v, spec Value) (Value, error) {
	if typ := v.h.typ; spec.Str().s == "" && (typ == StrType || typ == IntType || typ == FloatType) {
		return t.StrValue(v)
	}
	method := t.Special(v.h.typ, SlotFormat)
	if method.Absent() {
		return Value{}, t.Raise(TypeError, "Type %s doesn't define __format__", v.TypeName())
	}
	result, err := t.CallSpecial(method, v, spec)
	if err == nil && result.Str() == nil {
		return Value{}, t.Raise(TypeError, "__format__ must return a str, not %s", result.TypeName())
	}
	return result, err
}

// EnterRepr reports whether the repr of the container v can begin, which it cannot if it
// is already being built. If it can, LeaveRepr must follow.
func (t *Thread) EnterRepr(v Value) bool {
	t.Owe(len(t.reprs) / 16)
	if slices.Contains(t.reprs, v.h) {
		return false
	}
	t.reprs = append(t.reprs, v.h)
	return true
}

// LeaveRepr undoes EnterRepr.
func (t *Thread) LeaveRepr() {
	t.reprs[len(t.reprs)-1] = nil
	t.reprs = t.reprs[:len(t.reprs)-1]
}

// DefaultRepr is object.__repr__.
func (t *Thread) DefaultRepr(v Value) Value {
	return t.Sprintf("<%s object at %#x>", v.h.typ.QualifiedName(t), t.Address(v))
}

// IntText returns the decimal digits of v, for which IsInt holds, within MaxStrDigits.
func (t *Thread) IntText(v Value) (string, error) {
	if n, ok := v.AsInt64(); ok {
		return strconv.FormatInt(n, 10), nil
	}
	n, limit := v.Big(), t.MaxStrDigits
	if limit == 0 || n.BitLen()/4 <= limit { // A digit holds less than 4 bits.
		text, err := bigint.Text(t, n, 10)
		if err != nil || limit == 0 || len(strings.TrimPrefix(text, "-")) <= limit {
			return text, err
		}
	}
	return "", t.Raise(ValueError, "Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", limit)
}

// AddEscape appends the backslash escape of r by its number.
func (b *Builder) AddEscape(r rune) {
	var buffer [10]byte
	b.AddBytes(codec.AppendEscape(buffer[:0], r))
}

// pacedRun is how many plain characters AddQuoted passes over for the price of a special one.
const pacedRun = 64

// AddQuoted appends the repr of a str with that text.
func (b *Builder) AddQuoted(s string) {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	b.Reserve(len(s) + 2)
	b.AddByte(byte(quote))
	plain, pace := 0, budget.Pace{Meter: b.t}
	for i := 0; i < len(s) && b.err == nil; {
		if c := s[i]; c > '\'' && c < 0x7F && c != '\\' && i%pacedRun != pacedRun-1 {
			i++
			continue
		}
		r, width := wtf8.Decode(s[i:])
		if i += width; !pace.Advance(8) {
			b.err = pace.Err
		}
		if r != quote && r != '\\' && (r >= ' ' && r < 0x7F || r > 0x7F && ucd.IsPrintable(r)) {
			continue
		}
		b.Add(s[plain : i-width])
		plain = i
		if at := strings.IndexRune("\\'\"\n\r\t", r); at >= 0 {
			b.AddByte('\\')
			b.AddByte(`\'"nrt`[at])
		} else {
			b.AddEscape(r)
		}
	}
	b.Add(s[plain:])
	b.AddByte(byte(quote))
}

// Quote returns the repr of a str with that text, for a message.
func (t *Thread) Quote(s string) string {
	b := t.NewBuilder()
	b.AddQuoted(s)
	return StringOf(b.buf)
}
