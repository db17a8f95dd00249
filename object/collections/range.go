package collections

import (
	"math"

	"github.com/gopy/gopy/object"
)

var (
	rangeIteratorType     = object.NewType("range_iterator", 0, object.ObjectType)
	longRangeIteratorType = object.NewType("longrange_iterator", 0, object.ObjectType)
)

func rangeClass() *object.Class {
	return &object.Class{
		Type: object.RangeType,
		Doc:  "An arithmetic progression of ints.",
		New:  object.Method{Params: "start, stop=?, step=1, /", Func: rangeNew},
		Methods: append(object.Comparisons(rangeCompare), object.Methods{
			{Name: "__bool__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Bool(object.As[object.Range](self).Length.Sign() != 0), nil
			}},
			{Name: "__contains__", Params: "key, /", Func: rangeContains},
			{Name: "__getitem__", Params: "key, /", Func: rangeGetItem},
			{Name: "__hash__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return tupleHash(t, rangeIdentity(t, self), nil)
			}},
			{Name: "__iter__", Func: rangeIter},
			{Name: "__len__", Func: rangeLen},
			{Name: "__reduce__", Func: rangeReduce},
			{Name: "__repr__", Func: rangeRepr},
			{Name: "__reversed__", Func: rangeReversed},
			{Name: "count", Params: "value, /", Func: rangeCount},
			{Name: "index", Params: "value, /", Func: rangeIndex},
		}...),
		Getters: object.Getters{
			readOnly("start", func(self object.Value) object.Value { return object.As[object.Range](self).Start }),
			readOnly("step", func(self object.Value) object.Value { return object.As[object.Range](self).Step }),
			readOnly("stop", func(self object.Value) object.Value { return object.As[object.Range](self).Stop }),
		},
	}
}

func rangeNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	parts := [3]object.Value(args)
	if parts[1].Absent() {
		parts[0], parts[1] = object.Int(0), parts[0]
	}
	for i, v := range parts {
		if v.IsSmall() {
			continue
		}
		var err error
		if parts[i], err = t.Index(v); err != nil {
			return object.Value{}, err
		}
	}
	if parts[2].Sign() == 0 {
		return object.Value{}, t.Raise(object.ValueError, "range() arg 3 must not be zero")
	}
	return t.NewRange(parts[0], parts[1], parts[2])
}

// rangeIdentity returns a tuple that is the same for ranges of the same items.
func rangeIdentity(t *object.Thread, v object.Value) object.Value {
	switch r := object.As[object.Range](v); r.Length {
	case object.Int(0):
		return t.Tuple(r.Length, object.None, object.None)
	case object.Int(1):
		return t.Tuple(r.Length, r.Start, object.None)
	default:
		return t.Tuple(r.Length, r.Start, r.Step)
	}
}

func rangeCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if other.Type() != object.RangeType || c != object.Eq && c != object.Ne {
		return object.NotImplemented, nil
	}
	return t.Compare(c, rangeIdentity(t, self), rangeIdentity(t, other))
}

func rangeLen(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	n, err := t.ToInt(object.As[object.Range](self).Length)
	return object.Int(n), err
}

func (a *arithmetic) item(r *object.Range, index object.Value) object.Value {
	return a.do(object.Add, r.Start, a.do(object.Mul, index, r.Step))
}

func rangeGetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	r, a := object.As[object.Range](self), arithmetic{t: t}
	if s := args[0].Slice(); s != nil {
		start, stop, step, err := clipSlice(t, s, r.Length)
		if err != nil {
			return object.Value{}, err
		}
		start, stop, step = a.item(r, start), a.item(r, stop), a.do(object.Mul, step, r.Step)
		if a.err != nil {
			return object.Value{}, a.err
		}
		return t.NewRange(start, stop, step)
	}
	if !t.IsIndex(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "range indices must be integers or slices, not %s", args[0].TypeName())
	}
	i, err := t.Index(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if i.Sign() < 0 {
		i = a.do(object.Add, i, r.Length)
	}
	if i.Sign() < 0 || t.NumberOrder(i, r.Length) >= 0 {
		return object.Value{}, t.Raise(object.IndexError, "range object index out of range")
	}
	v := a.item(r, i)
	return v, a.err
}

// rangeFind returns the index of v, or the zero Value.
func rangeFind(t *object.Thread, self, v object.Value) (found object.Value, err error) {
	if v.Type() != object.IntType && !v.IsBool() {
		i := 0
		err = t.Each(self, func(item object.Value) error {
			equal, err := t.Equal(item, v)
			if equal {
				found, err = object.Int(i), object.ErrBreak
			}
			i++
			return err
		})
		return found, err
	}
	r, a := object.As[object.Range](self), arithmetic{t: t}
	offset := a.do(object.Sub, v, r.Start)
	i := a.do(object.FloorDiv, offset, r.Step)
	if i.Sign() >= 0 && t.NumberOrder(i, r.Length) < 0 && a.do(object.Mod, offset, r.Step).Sign() == 0 {
		found = i
	}
	return found, a.err
}

func rangeContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := rangeFind(t, self, args[0])
	return object.Bool(i.Present()), err
}

func rangeCount(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	count := 0
	if args[0].Type() == object.IntType || args[0].IsBool() {
		found, err := rangeContains(t, self, args)
		return object.Int(found.Small()), err
	}
	err := t.Each(self, func(item object.Value) error {
		equal, err := t.Equal(item, args[0])
		if equal {
			count++
		}
		return err
	})
	return object.Int(count), err
}

func rangeIndex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := rangeFind(t, self, args[0])
	if i.Present() || err != nil {
		return i, err
	}
	if args[0].IsInt() {
		return object.Value{}, t.RaiseRepr(object.ValueError, "%s is not in range", args[0])
	}
	return object.Value{}, t.Raise(object.ValueError, "sequence.index(x): x not in sequence")
}

func rangeReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[object.Range](self)
	return t.Tuple(object.RangeType.Value(), t.Tuple(r.Start, r.Stop, r.Step)), nil
}

func rangeRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[object.Range](self)
	parts := []object.Value{r.Start, r.Stop, r.Step}
	if r.Step == object.Int(1) {
		parts = parts[:2]
	}
	shown, err := t.Repr(t.Tuple(parts...))
	return t.Str("range" + shown), err
}

type rangeIterator struct {
	object.Native
	next, step int64
	left       int
}

type longRangeIterator struct {
	object.Native
	next, step, left object.Value
}

func rangeIteratorClasses() []*object.Class {
	left := func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return progress(self)[2], nil
	}
	return []*object.Class{
		iteratorClass(rangeIteratorType, left, rangeIteratorReduce, rangeIteratorSkip),
		iteratorClass(longRangeIteratorType, left, rangeIteratorReduce, rangeIteratorSkip),
	}
}

func newRangeIterator(t *object.Thread, next, step int64, count int) object.Value {
	it := &rangeIterator{next: next, step: step, left: count}
	it.Init(t, rangeIteratorType, it, iteratorBytes)
	return it.Value()
}

func newLongRangeIterator(t *object.Thread, next, step, count object.Value) object.Value {
	it := object.New[longRangeIterator](t, longRangeIteratorType)
	it.next, it.step, it.left = next, step, count
	return it.Value()
}

func rangeIter(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r := object.As[object.Range](self)
	if start, step, count, ok := r.Small(); ok {
		return newRangeIterator(t, start, step, count), nil
	}
	return newLongRangeIterator(t, r.Start, r.Step, r.Length), nil
}

func rangeReversed(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r, a := object.As[object.Range](self), arithmetic{t: t}
	if start, step, count, ok := r.Small(); ok && step != math.MinInt64 {
		return newRangeIterator(t, start+int64(count-1)*step, -step, count), nil
	}
	it := newLongRangeIterator(t, a.item(r, a.do(object.Sub, r.Length, object.Int(1))), a.do(object.Sub, object.Int(0), r.Step), r.Length)
	return it, a.err
}

func (it *rangeIterator) Next(*object.Thread) (object.Value, error) {
	if it.left == 0 {
		return object.Value{}, nil
	}
	v := object.Int(it.next)
	it.next += it.step
	it.left--
	return v, nil
}

// Left implements object.Countdown.
func (it *rangeIterator) Left(int) int { return it.left }

func (it *longRangeIterator) Next(t *object.Thread) (object.Value, error) {
	if it.left.Sign() == 0 {
		return object.Value{}, nil
	}
	v, a := it.next, arithmetic{t: t}
	next, left := a.do(object.Add, v, it.step), a.do(object.Sub, it.left, object.Int(1))
	if a.err == nil {
		it.next, it.left = next, left
	}
	return v, a.err
}

// progress returns a range iterator's next item, its step and the number of items left.
func progress(self object.Value) [3]object.Value {
	if it := object.As[rangeIterator](self); it != nil {
		return [3]object.Value{object.Int(it.next), object.Int(it.step), object.Int(it.left)}
	}
	it := object.As[longRangeIterator](self)
	return [3]object.Value{it.next, it.step, it.left}
}

func rangeIteratorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	p, a := progress(self), arithmetic{t: t}
	rest, err := t.NewRange(p[0], a.do(object.Add, p[0], a.do(object.Mul, p[1], p[2])), p[1])
	if err != nil {
		return object.Value{}, err
	}
	return recipe(t, "iter", rest, object.None), a.err
}

func rangeIteratorSkip(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.Index(args[0])
	if err != nil || n.Sign() < 0 {
		return object.None, err
	}
	p, a := progress(self), arithmetic{t: t}
	if t.NumberOrder(n, p[2]) > 0 {
		n = p[2]
	}
	if it := object.As[rangeIterator](self); it != nil {
		it.next += n.Small() * it.step
		it.left -= int(n.Small())
		return object.None, nil
	}
	it := object.As[longRangeIterator](self)
	it.next, it.left = a.do(object.Add, p[0], a.do(object.Mul, p[1], n)), a.do(object.Sub, p[2], n)
	return object.None, a.err
}
