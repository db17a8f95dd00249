package collections

import (
	"math"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// This file holds what lists and tuples share.

func sequenceMethods(typ *object.Type) object.Methods {
	return append(object.Comparisons(func(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
		if !other.IsA(typ) {
			return object.NotImplemented, nil
		}
		return t.CompareItems(c, self, other)
	}), object.Methods{
		{Name: "__add__", Params: "value, /", Func: sequenceAdd},
		{Name: "__contains__", Params: "key, /", Func: sequenceContains},
		{Name: "__getitem__", Params: "key, /", Func: sequenceGetItem},
		{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return object.Int(len(*object.ItemsOf(self))), nil
		}},
		{Name: "__mul__", Params: "value, /", Func: sequenceMul},
		{Name: "__repr__", Func: sequenceRepr},
		{Name: "__rmul__", Params: "value, /", Func: sequenceMul},
		{Name: "count", Params: "value, /", Func: sequenceCount},
		{Name: "index", Params: "value, start=0, stop=9223372036854775807, /", Func: sequenceIndex},
	}...)
}

func kindName(v object.Value) string {
	if v.List() != nil {
		return "list"
	}
	return "tuple"
}

// fewItems are so few that they need no charge beforehand, and no pause in copying.
const fewItems = 32

// blankLike returns a list or a tuple, as model is, of n items for the caller to fill.
func blankLike(t *object.Thread, model object.Value, n int) (object.Value, []object.Value, error) {
	if n > fewItems {
		if err := t.Charge(object.Product(n, object.ValueBytes)); err != nil {
			return object.Value{}, nil, err
		}
	}
	if model.List() != nil {
		l := t.BlankList(n)
		return l.Value(), l.Items, nil
	}
	tuple := t.BlankTuple(n)
	return tuple.Value(), tuple.Items, nil
}

func sequenceAdd(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Kind() != self.Kind() {
		return object.Value{}, t.Raise(object.TypeError, `can only concatenate %s (not "%s") to %[1]s`, kindName(self), args[0].TypeName())
	}
	a, b := *object.ItemsOf(self), *object.ItemsOf(args[0])
	if len(b) == 0 && self.Type() == object.TupleType {
		return self, nil
	}
	v, items, err := blankLike(t, self, len(a)+len(b))
	if err != nil {
		return object.Value{}, err
	}
	if len(items) <= fewItems {
		copy(items[copy(items, a):], b)
		return v, nil
	}
	if items, err = budget.Append(t, items[:0], a); err == nil {
		_, err = budget.Append(t, items, b)
	}
	if err != nil {
		return object.Value{}, err
	}
	return v, nil
}

// RepeatCount converts the right side of a sequence's "*", which is at least 0.
func RepeatCount(t *object.Thread, v object.Value) (int, error) {
	if !t.IsIndex(v) {
		return 0, t.Raise(object.TypeError, "can't multiply sequence by non-int of type '%s'", v.TypeName())
	}
	n, err := t.ToSize(v, object.OverflowError)
	return max(n, 0), err
}

func sequenceMul(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	count, err := RepeatCount(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if count == 1 && self.Type() == object.TupleType {
		return self, nil
	}
	source := *object.ItemsOf(self)
	size := object.Product(len(source), count)
	if err := t.CheckRepeat(size); err != nil {
		return object.Value{}, err
	}
	v, items, err := blankLike(t, self, size)
	if err != nil {
		return object.Value{}, err
	}
	if len(source) == 1 {
		items = items[:min(size, fewItems)]
		for i, item := 0, source[0]; i < len(items); i++ {
			items[i] = item
		}
	} else {
		items, err = budget.Append(t, items[:0], source[:min(len(source), size)])
	}
	for len(items) < size && err == nil {
		items, err = budget.Append(t, items, items[:min(len(items), size-len(items))])
	}
	if err != nil {
		return object.Value{}, err
	}
	return v, nil
}

// position converts key for a list or a tuple; problem words the IndexError.
func position(t *object.Thread, self, key object.Value, problem string) (int, error) {
	if !t.IsIndex(key) {
		return 0, t.Raise(object.TypeError, "%s indices must be integers or slices, not %s", kindName(self), key.TypeName())
	}
	n, err := t.ToSize(key, object.IndexError)
	if err != nil {
		return 0, err
	}
	i, ok := object.Position(int64(n), len(*object.ItemsOf(self)))
	if !ok {
		return 0, t.Raise(object.IndexError, "%s %s", kindName(self), problem)
	}
	return i, nil
}

func sequenceGetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s := args[0].Slice()
	if s == nil {
		i, err := position(t, self, args[0], "index out of range")
		if err != nil {
			return object.Value{}, err
		}
		return (*object.ItemsOf(self))[i], nil
	}
	span, err := s.Unpack(t)
	if err != nil {
		return object.Value{}, err
	}
	source := *object.ItemsOf(self)
	span = span.Clip(len(source))
	if span.Count == len(source) && span.Step == 1 && self.Type() == object.TupleType {
		return self, nil
	}
	v, items, err := blankLike(t, self, span.Count)
	if err != nil {
		return object.Value{}, err
	}
	if span.Step == 1 {
		copy(items, source[span.Start:])
		return v, nil
	}
	for i := range items {
		items[i] = source[span.Start+i*span.Step]
	}
	return v, nil
}

func sequenceContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := t.FindItem(self, args[0], 0, math.MaxInt)
	return object.Bool(i >= 0), err
}

func sequenceCount(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for count, from := 0, 0; ; count++ {
		i, err := t.FindItem(self, args[0], from, math.MaxInt)
		if i < 0 || err != nil {
			return object.Int(count), err
		}
		from = i + 1
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
}

// SearchBounds converts the start and the stop of an index method.
func SearchBounds(t *object.Thread, args []object.Value, length func() int) (start, stop int, err error) {
	var bounds [2]int
	for i := range bounds {
		if !t.IsIndex(args[i]) {
			return 0, 0, t.Raise(object.TypeError, "slice indices must be integers or have an __index__ method")
		}
		if bounds[i], err = t.ToClamped(args[i]); err != nil {
			return 0, 0, err
		}
		if bounds[i] < 0 {
			bounds[i] = max(bounds[i]+length(), 0)
		}
	}
	return bounds[0], bounds[1], nil
}

func sequenceIndex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	items := object.ItemsOf(self)
	start, stop, err := SearchBounds(t, args[1:], func() int { return len(*items) })
	if err != nil {
		return object.Value{}, err
	}
	i, err := t.FindItem(self, args[0], start, stop)
	if i >= 0 || err != nil {
		return object.Int(i), err
	}
	if self.List() != nil {
		return object.Value{}, t.RaiseRepr(object.ValueError, "%s is not in list", args[0])
	}
	return object.Value{}, t.Raise(object.ValueError, "tuple.index(x): x not in tuple")
}

func sequenceRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	brackets, items := "()", object.ItemsOf(self)
	if self.List() != nil {
		brackets = "[]"
	}
	if !t.EnterRepr(self) {
		return t.Str(brackets[:1] + "..." + brackets[1:]), nil
	}
	defer t.LeaveRepr()
	b := t.NewBuilder()
	b.AddByte(brackets[0])
	for i := 0; i < len(*items); i++ {
		if i > 0 {
			b.Add(", ")
		}
		if err := addRepr(t, &b, (*items)[i]); err != nil {
			return object.Value{}, err
		}
	}
	if self.List() == nil && len(*items) == 1 {
		b.AddByte(',')
	}
	b.AddByte(brackets[1])
	return b.Str()
}

// addRepr is Builder.AddRepr, without a str in between for the commonest items.
func addRepr(t *object.Thread, b *object.Builder, v object.Value) error {
	var buffer [32]byte
	if text, ok := object.AppendNumber(buffer[:0], v); ok {
		b.AddBytes(text)
	} else if v.Type() == object.StrType {
		b.AddQuoted(v.Str().String())
	} else {
		return b.AddRepr(v)
	}
	if err := b.Err(); err != nil {
		return err
	}
	return t.Spend(1)
}
