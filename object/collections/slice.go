package collections

import "github.com/gopy/gopy/object"

func sliceClass() *object.Class {
	return &object.Class{
		Type: object.SliceType,
		New:  object.Method{Params: "start, stop=?, step=None, /", Func: sliceNew},
		Methods: append(object.Comparisons(sliceCompare), object.Methods{
			{Name: "__hash__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return tupleHash(t, sliceParts(t, self), nil)
			}},
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(object.SliceType.Value(), sliceParts(t, self)), nil
			}},
			{Name: "__repr__", Func: sliceRepr},
			{Name: "indices", Params: "length, /", Func: sliceIndices},
		}...),
		Getters: object.Getters{
			readOnly("start", func(self object.Value) object.Value { return self.Slice().Start }),
			readOnly("step", func(self object.Value) object.Value { return self.Slice().Step }),
			readOnly("stop", func(self object.Value) object.Value { return self.Slice().Stop }),
		},
	}
}

func readOnly(name string, get func(self object.Value) object.Value) object.Getter {
	return object.Getter{Name: name, Deletable: true, Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return get(self), nil }, Set: func(t *object.Thread, _, _ object.Value) error {
		return t.Raise(object.AttributeError, "readonly attribute")
	}}
}

func sliceNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].Absent() {
		return t.NewSlice(object.None, args[0], object.None), nil
	}
	return t.NewSlice(args[0], args[1], args[2]), nil
}

func sliceParts(t *object.Thread, v object.Value) object.Value {
	return t.Tuple(v.Slice().Start, v.Slice().Stop, v.Slice().Step)
}

func sliceCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if other.Slice() == nil {
		return object.NotImplemented, nil
	}
	return t.Compare(c, sliceParts(t, self), sliceParts(t, other))
}

func sliceRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	shown, err := t.Repr(sliceParts(t, self))
	return t.Str("slice" + shown), err
}

func sliceIndices(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	length, err := t.Index(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if length.Sign() < 0 {
		return object.Value{}, t.Raise(object.ValueError, "length should not be negative")
	}
	start, stop, step, err := clipSlice(t, self.Slice(), length)
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(start, stop, step), nil
}

// clipSlice is Span.Clip for ints of any size.
func clipSlice(t *object.Thread, s *object.Slice, length object.Value) (start, stop, step object.Value, err error) {
	parts := [3]object.Value{s.Start, s.Stop, s.Step}
	for _, i := range [...]int{2, 0, 1} {
		if parts[i].IsNone() {
			continue
		}
		if !t.IsIndex(parts[i]) {
			return object.Value{}, object.Value{}, object.Value{}, t.Raise(object.TypeError, "slice indices must be integers or None or have an __index__ method")
		}
		if parts[i], err = t.Index(parts[i]); err != nil {
			return object.Value{}, object.Value{}, object.Value{}, err
		}
	}
	if step = parts[2]; step.IsNone() {
		step = object.Int(1)
	}
	if step.Sign() == 0 {
		return object.Value{}, object.Value{}, object.Value{}, t.Raise(object.ValueError, "slice step cannot be zero")
	}
	a := arithmetic{t: t}
	low, high := object.Int(0), length
	ends := [2]object.Value{low, high}
	if step.Sign() < 0 {
		low, high = object.Int(-1), a.do(object.Sub, length, object.Int(1))
		ends = [2]object.Value{high, low}
	}
	for i, v := range parts[:2] {
		if v.IsNone() {
			continue
		}
		if v.Sign() < 0 {
			v = a.do(object.Add, v, length)
		}
		switch {
		case t.NumberOrder(v, low) < 0:
			v = low
		case t.NumberOrder(v, high) > 0:
			v = high
		}
		ends[i] = v
	}
	return ends[0], ends[1], step, a.err
}

// An arithmetic computes with ints and keeps its first error, after which it gives 1.
type arithmetic struct {
	t   *object.Thread
	err error
}

func (a *arithmetic) do(op object.Op, x, y object.Value) (v object.Value) {
	if a.err == nil {
		v, a.err = a.t.IntBinary(op, x, y)
	}
	if a.err != nil {
		return object.Int(1)
	}
	return v
}
