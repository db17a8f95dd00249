package object

import "math"

// A Slice is a slice.
type Slice struct {
	Header
	Start, Stop, Step Value
}

// NewSlice returns slice(start, stop, step).
func (t *Thread) NewSlice(start, stop, step Value) Value {
	t.Account(smallBytes)
	return (&Slice{Header{typ: SliceType, kind: KindSlice}, start, stop, step}).Value()
}

// A Span is the Count indices from Start, Step apart, that a slice selects.
type Span struct{ Start, Stop, Step, Count int }

// SliceIndex converts a bound of a slice, or returns fallback for None or the zero Value.
func (t *Thread) SliceIndex(v Value, fallback int) (int, error) {
	if !v.Given() {
		return fallback, nil
	}
	if !t.IsIndex(v) {
		return 0, t.Raise(TypeError, "slice indices must be integers or None or have an __index__ method")
	}
	return t.ToClamped(v)
}

// Unpack converts the bounds. That can run Python, so read the sequence's length only
// afterwards, for Clip.
func (s *Slice) Unpack(t *Thread) (span Span, err error) {
	if span.Step, err = t.SliceIndex(s.Step, 1); err != nil {
		return span, err
	}
	start, stop := 0, math.MaxInt
	if span.Step == 0 {
		return span, t.Raise(ValueError, "slice step cannot be zero")
	} else if span.Step < 0 {
		span.Step, start, stop = max(span.Step, -math.MaxInt), math.MaxInt, math.MinInt
	}
	if span.Start, err = t.SliceIndex(s.Start, start); err == nil {
		span.Stop, err = t.SliceIndex(s.Stop, stop)
	}
	return span, err
}

// Clip fits an unpacked span to a sequence of that length, and sets its Count.
func (s Span) Clip(length int) Span {
	low, high := 0, length
	if s.Step < 0 {
		low, high = -1, length-1
	}
	clip := func(i int) int {
		if i < 0 {
			return max(i+length, low)
		}
		return min(i, high)
	}
	s.Start, s.Stop, s.Count = clip(s.Start), clip(s.Stop), 0
	if s.Step > 0 && s.Start < s.Stop {
		s.Count = (s.Stop-s.Start-1)/s.Step + 1
	} else if s.Step < 0 && s.Start > s.Stop {
		s.Count = (s.Start-s.Stop-1)/-s.Step + 1
	}
	return s
}

// maxQuickSlice is the length up to which a sequence is copied or searched without asking the budget first.
const maxQuickSlice = 256

// QuickSlice returns v[start:stop] if v is exactly a str, a bytes, a list or a tuple, the bounds are
// small ints or None, and the result is short. Otherwise it returns the zero Value.
func (t *Thread) QuickSlice(v, start, stop Value) (Value, error) {
	typ, length := v.h.typ, storedLen(v)
	from, to := quickBound(start, 0, length), quickBound(stop, length, length)
	if from < 0 || to < 0 || to-from > maxQuickSlice {
		return Value{}, nil
	}
	switch to = max(from, to); {
	case typ == ListType:
		return t.List(v.List().Items[from:to]...)
	case typ != StrType && typ != TupleType && typ != BytesType:
		return Value{}, nil
	case to-from == length:
		return v, nil
	case typ == StrType:
		s := v.Str()
		return t.copyStr(s.s[s.Offset(t, from):s.Offset(t, to)], to-from), nil
	case typ == BytesType:
		return t.Bytes(v.Bytes().s[from:to]), nil
	}
	return t.Tuple(v.Tuple().Items[from:to]...), t.Spend((to - from) / 8)
}

// quickBound returns a bound clipped to a length, or -1 if it is of another kind.
func quickBound(v Value, fallback, length int) int {
	switch n := v.Small(); {
	case v.IsNone():
		return fallback
	case !v.IsSmall():
		return -1
	case n < 0:
		return int(max(n+int64(length), 0))
	default:
		return int(min(n, int64(length)))
	}
}
