package array

import (
	"cmp"
	"math"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

func clone(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := newArray(t, arrayType, of(self).field.Code)
	return c.Value(), c.appendBytes(t, of(self).data)
}

// compare goes item by item, so that an array with a NaN equals none.
func compare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := of(self), of(other)
	if b == nil {
		return object.NotImplemented, nil
	}
	for i := 0; i < min(a.len(), b.len()); i++ {
		x, err := a.get(t, i)
		if err != nil {
			return object.Value{}, err
		}
		y, err := b.get(t, i)
		if err != nil {
			return object.Value{}, err
		}
		equal, err := t.Test(object.Eq, x, y)
		if err != nil {
			return object.Value{}, err
		}
		if !equal {
			return t.Compare(c, x, y)
		}
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return object.Bool(c.Holds(cmp.Compare(a.len(), b.len()))), nil
}

func add(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if of(args[0]) == nil {
		return object.Value{}, t.Raise(object.TypeError, `can only append array (not "%s") to array`, args[0].TypeName())
	}
	if of(args[0]).field.Code != of(self).field.Code {
		return object.Value{}, t.Raise(object.TypeError, "bad argument type for built-in operation")
	}
	sum, err := clone(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return addInPlace(t, sum, args)
}

func addInPlace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if of(args[0]) == nil {
		return object.Value{}, t.Raise(object.TypeError, `can only extend array with array (not "%s")`, args[0].TypeName())
	}
	_, err := extend(t, self, args)
	return self, err
}

func repeat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	times, err := collections.RepeatCount(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	a, b := of(self), t.NewBuilder()
	if err := t.CheckRepeat(object.Product(a.len(), times)); err != nil {
		return object.Value{}, err
	}
	b.Repeat(object.StringOf(a.data), times)
	product := newArray(t, arrayType, a.field.Code)
	product.data = b.View()
	return product.Value(), b.Err()
}

func repeatInPlace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0] == object.Int(1) {
		return self, nil
	}
	product, err := repeat(t, self, args)
	if err != nil {
		return object.Value{}, err
	}
	return self, of(self).splice(t, 0, of(self).len(), of(product).data)
}

func (a *array) position(t *object.Thread, key object.Value, problem string) (int, error) {
	if !t.IsIndex(key) {
		return 0, t.Raise(object.TypeError, "array indices must be integers")
	}
	n, err := t.ToSize(key, object.IndexError)
	if err != nil {
		return 0, err
	}
	i, ok := object.Position(int64(n), a.len())
	if !ok {
		return 0, t.Raise(object.IndexError, "%s out of range", problem)
	}
	return i, nil
}

func getItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a, s := of(self), args[0].Slice()
	if s == nil {
		i, err := a.position(t, args[0], "array index")
		if err != nil {
			return object.Value{}, err
		}
		return a.get(t, i)
	}
	span, err := s.Unpack(t)
	if err != nil {
		return object.Value{}, err
	}
	span = span.Clip(a.len())
	part := newArray(t, arrayType, a.field.Code)
	if part.data, err = object.Resize(t, nil, span.Count*a.field.Size); err != nil {
		return object.Value{}, err
	}
	for i := range span.Count {
		copy(part.slot(i), a.slot(span.Start+i*span.Step))
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return part.Value(), nil
}

func setItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a := of(self)
	if s := args[0].Slice(); s != nil {
		return object.None, a.setSlice(t, s, args[1])
	}
	i, err := a.position(t, args[0], "array assignment index")
	if err != nil {
		return object.Value{}, err
	}
	n, err := a.encode(t, args[1])
	if err != nil {
		return object.Value{}, err
	}
	if i >= a.len() {
		return object.Value{}, t.Raise(object.IndexError, "array assignment index out of range")
	}
	a.field.Store(a.slot(i), n)
	return object.None, nil
}

func (a *array) setSlice(t *object.Thread, s *object.Slice, v object.Value) error {
	span, err := s.Unpack(t)
	if err != nil {
		return err
	}
	if of(v) == nil {
		return t.Raise(object.TypeError, `can only assign array (not "%s") to array slice`, v.TypeName())
	}
	if of(v).field.Code != a.field.Code {
		return t.Raise(object.TypeError, "bad argument type for built-in operation")
	}
	data, err := detach(t, of(v).data)
	if err != nil {
		return err
	}
	switch span = span.Clip(a.len()); {
	case span.Step == 1:
		return a.splice(t, span.Start, span.Start+span.Count, data)
	case len(data) == 0:
		return a.deleteSpan(t, span)
	case of(v).len() != span.Count:
		return t.Raise(object.ValueError, "attempt to assign array of size %d to extended slice of size %d", of(v).len(), span.Count)
	}
	for i := range span.Count {
		copy(a.slot(span.Start+i*span.Step), data[i*a.field.Size:])
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return nil
}

func (a *array) deleteSpan(t *object.Thread, span object.Span) error {
	if span.Count == 0 {
		return nil
	}
	if span.Step < 0 {
		span.Start, span.Step = span.Start+(span.Count-1)*span.Step, -span.Step
	}
	kept, size, last := t.NewBuilder(), a.field.Size, span.Start+(span.Count-1)*span.Step
	for i := span.Start; i < last && span.Step > 1; i += span.Step {
		kept.AddBytes(a.data[(i+1)*size : (i+span.Step)*size])
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	if err := kept.Err(); err != nil {
		return err
	}
	return a.splice(t, span.Start, last+1, kept.View())
}

func delItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a := of(self)
	if s := args[0].Slice(); s != nil {
		span, err := s.Unpack(t)
		if err != nil {
			return object.Value{}, err
		}
		return object.None, a.deleteSpan(t, span.Clip(a.len()))
	}
	i, err := a.position(t, args[0], "array assignment index")
	if err != nil {
		return object.Value{}, err
	}
	return object.None, a.splice(t, i, i+1, nil)
}

func insert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, of(self).insert(t, i, args[1])
}

func pop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a := of(self)
	n, err := t.Index(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if a.len() == 0 {
		return object.Value{}, t.Raise(object.IndexError, "pop from empty array")
	}
	i, err := a.position(t, n, "pop index")
	if err != nil {
		return object.Value{}, err
	}
	v, err := a.get(t, i)
	if err != nil {
		return object.Value{}, err
	}
	return v, a.splice(t, i, i+1, nil)
}

// find returns the first position of v from start up to stop, or -1.
func (a *array) find(t *object.Thread, v object.Value, start, stop int) (int, error) {
	for i := start; i < min(stop, a.len()); i++ {
		item, err := a.get(t, i)
		if err != nil {
			return 0, err
		}
		if err := t.Spend(1); err != nil {
			return 0, err
		}
		if equal, err := t.Test(object.Eq, item, v); equal || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func count(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for n, from := 0, 0; ; n++ {
		i, err := of(self).find(t, args[0], from, math.MaxInt)
		if i < 0 || err != nil {
			return object.Int(n), err
		}
		from = i + 1
	}
}

func index(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	start, stop, err := collections.SearchBounds(t, args[1:], of(self).len)
	if err != nil {
		return object.Value{}, err
	}
	if i, err := of(self).find(t, args[0], start, stop); i >= 0 || err != nil {
		return object.Int(i), err
	}
	return object.Value{}, t.Raise(object.ValueError, "array.index(x): x not in array")
}

func remove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a := of(self)
	i, err := a.find(t, args[0], 0, math.MaxInt)
	if err != nil {
		return object.Value{}, err
	}
	if i < 0 {
		return object.Value{}, t.Raise(object.ValueError, "array.remove(x): x not in array")
	}
	return object.None, a.splice(t, min(i, a.len()), min(i+1, a.len()), nil)
}

func contains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := of(self).find(t, args[0], 0, math.MaxInt)
	return object.Bool(i >= 0), err
}
