package text

import (
	"math"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// filler returns the one character of an optional fillchar.
func (x text) filler(t *object.Thread, v object.Value, align byte) (string, error) {
	switch {
	case v.Absent():
		return " ", nil
	case x.isStr() && v.Str() == nil:
		return "", t.Raise(object.TypeError, "The fill character must be a unicode character, not %s", v.TypeName())
	case x.isStr() && v.Str().Len() != 1:
		return "", t.Raise(object.TypeError, "The fill character must be exactly one character long")
	case x.isStr() || (v.Bytes() != nil || v.ByteArray() != nil) && textOf(v).length == 1:
		return textOf(v).s, nil
	}
	method := [...]string{"ljust", "center", "rjust"}[strings.IndexByte("<^>", align)]
	return "", t.Raise(object.TypeError, "%s() argument 2 must be a byte string of length 1, not %s", method, argumentType(v))
}

// pad puts fill before and after x, but keeps the first lead bytes in front.
func (x text) pad(t *object.Thread, fill string, lead, before, after int) (object.Value, error) {
	if before+after == 0 {
		return x.part(t, x.s), t.SpendBytes(len(x.s))
	}
	out, err := x.buffer(t, sum(len(x.s), object.Product(before+after, len(fill))))
	if err != nil {
		return object.Value{}, err
	}
	if out, err = budget.Repeat(t, append(out, x.s[:lead]...), fill, before); err == nil {
		out, err = budget.Repeat(t, append(out, x.s[lead:]...), fill, after)
	}
	if err != nil {
		return object.Value{}, err
	}
	return x.like(t, out), nil
}

// justify centres as CPython does: the odd character goes left if the width is odd.
func justify(align byte) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		width, err := t.ToInt(args[0])
		if err != nil {
			return object.Value{}, err
		}
		x := textOf(self)
		fill, err := x.filler(t, args[1], align)
		if err != nil {
			return object.Value{}, err
		}
		total, before := max(width, x.length)-x.length, 0
		switch align {
		case '>':
			before = total
		case '^':
			before = total/2 + total&width&1
		}
		return x.pad(t, fill, 0, before, total-before)
	}
}

func zeroFill(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	width, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	x, sign := textOf(self), 0
	if x.s != "" && (x.s[0] == '+' || x.s[0] == '-') {
		sign = 1
	}
	return x.pad(t, "0", sign, max(width, x.length)-x.length, 0)
}

func expandTabs(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[0])
	if err == nil && (size > math.MaxInt32 || size < math.MinInt32) {
		err = t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	x := textOf(self)
	if err != nil || !strings.Contains(x.s, "\t") {
		return x.part(t, x.s), err
	}
	var out []byte
	for rest, more := x.s, true; more; {
		// Each stretch starts at a tab stop, so only its last line counts.
		var stretch string
		spaces := 0
		if stretch, rest, more = strings.Cut(rest, "\t"); more && size > 0 {
			line, err := budget.SpanBack(t, stretch, func(s string) int { return len(s) - 1 - strings.LastIndexAny(s, "\r\n") })
			if err != nil {
				return object.Value{}, err
			}
			spaces = size - x.count(stretch[len(stretch)-line:])%size
		}
		if out, err = grow(t, out, len(stretch)+spaces); err == nil {
			err = t.Spend(1)
		}
		if err == nil {
			out, err = budget.Repeat(t, append(out, stretch...), " ", spaces)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return x.like(t, out), nil
}
