package containers

import (
	"math"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

var dequeType = object.NewType("collections.deque", object.Subclassable|object.WeakReferable|object.MatchSequence, object.ObjectType)

type deque struct {
	object.Native
	ring
	limit int // Negative if there is none.
}

func dequeClass() *object.Class {
	return &object.Class{
		Type: dequeType, Generic: true,
		Doc: "A sequence that grows and shrinks quickly at both ends.",
		New: object.Method{Params: object.AnyArgs, Func: dequeNew, Iterates: object.Consumes},
		Methods: append(object.Comparisons(dequeCompare), object.Methods{
			{Name: "__add__", Params: "value, /", Func: dequeAdd},
			{Name: "__contains__", Params: "key, /", Func: dequeContains},
			{Name: "__copy__", Func: dequeCopy},
			{Name: "__delitem__", Params: "key, /", Func: dequeDelItem},
			{Name: "__getitem__", Params: "key, /", Func: dequeGetItem},
			{Name: "__iadd__", Params: "value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return self, object.As[deque](self).extend(t, args[0], false)
			}},
			{Name: "__imul__", Params: "value, /", Func: dequeRepeat},
			{Name: "__init__", Params: "iterable=(), maxlen=None", Func: dequeInit},
			{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newDequeIterator(t, dequeIteratorType, self).Value(), nil
			}},
			{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(object.As[deque](self).size), nil
			}},
			{Name: "__mul__", Params: "value, /", Func: dequeMul},
			{Name: "__reduce__", Func: dequeReduce},
			{Name: "__repr__", Func: dequeRepr},
			{Name: "__reversed__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newDequeIterator(t, dequeReverseIteratorType, self).Value(), nil
			}},
			{Name: "__rmul__", Params: "value, /", Func: dequeMul},
			{Name: "__setitem__", Params: "key, value, /", Func: dequeSetItem},
			{Name: "append", Params: "item, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, object.As[deque](self).add(t, args[0], false)
			}},
			{Name: "appendleft", Params: "item, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, object.As[deque](self).add(t, args[0], true)
			}},
			{Name: "clear", Func: dequeClear},
			{Name: "copy", Func: dequeCopy},
			{Name: "count", Params: "value, /", Func: dequeCount},
			{Name: "extend", Params: "iterable, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, object.As[deque](self).extend(t, args[0], false)
			}},
			{Name: "extendleft", Params: "iterable, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, object.As[deque](self).extend(t, args[0], true)
			}},
			{Name: "index", Params: "value, start=0, stop=9223372036854775807, /", Func: dequeIndex},
			{Name: "insert", Params: "index, value, /", Func: dequeInsert},
			{Name: "pop", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.As[deque](self).take(t, false)
			}},
			{Name: "popleft", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.As[deque](self).take(t, true)
			}},
			{Name: "remove", Params: "value, /", Func: dequeRemove},
			{Name: "reverse", Func: dequeReverse},
			{Name: "rotate", Params: "n=1, /", Func: dequeRotate},
		}...),
		Getters: object.Getters{{Name: "maxlen", Get: dequeMaxLen}},
	}
}

// Trace implements object.Tracer.
func (d *deque) Trace(c *object.Census) {
	c.Add(len(d.slots) * object.ValueBytes)
	c.VisitAll(d.slots)
}

// Len implements object.Collection.
func (d *deque) Len() int { return d.size }

// CopyTo implements object.Collection.
func (d *deque) CopyTo(_ *object.Thread, items []object.Value) (passed int) {
	for i := range items {
		items[i] = *d.at(i)
	}
	return len(items)
}

func dequeNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	d := object.New[deque](t, class.Class())
	d.limit = -1
	return d.Value(), nil
}

func dequeInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d, limit := object.As[deque](self), -1
	if args[1].Given() {
		if !args[1].IsInt() {
			return object.Value{}, t.Raise(object.TypeError, "an integer is required")
		}
		var err error
		if limit, err = t.ToInt(args[1]); err != nil {
			return object.Value{}, err
		}
		if limit < 0 {
			return object.Value{}, t.Raise(object.ValueError, "maxlen must be non-negative")
		}
	}
	d.limit = limit
	d.clear()
	return object.None, d.extend(t, args[0], false)
}

func dequeMaxLen(_ *object.Thread, self object.Value) (object.Value, error) {
	if d := object.As[deque](self); d.limit >= 0 {
		return object.Int(d.limit), nil
	}
	return object.None, nil
}

func (d *deque) add(t *object.Thread, v object.Value, front bool) error {
	if d.size == d.limit {
		if d.size == 0 {
			return nil
		}
		d.pop(!front)
	}
	return d.push(t, v, front)
}

func (d *deque) take(t *object.Thread, front bool) (object.Value, error) {
	if d.size == 0 {
		return object.Value{}, t.Raise(object.IndexError, "pop from an empty deque")
	}
	return d.pop(front), nil
}

// maxPlaced is the most items that extend adds without a chance to stop.
const maxPlaced = 1 << 12

func (d *deque) extend(t *object.Thread, iterable object.Value, front bool) error {
	if iterable == d.Value() {
		items, err := d.list(t)
		if err != nil {
			return err
		}
		iterable = items.Value()
	}
	if items, ok := object.ExactItems(iterable); ok && d.limit < 0 && len(items) <= maxPlaced {
		err := t.CheckItems(len(items))
		if err == nil {
			err = d.reserve(t, len(items))
		}
		if err != nil {
			return err
		}
		for _, item := range items {
			d.place(item, front)
		}
		return t.Spend(len(items) / 4)
	}
	start := d.size
	return t.Each(iterable, func(item object.Value) error {
		if err := t.CheckItems(d.size - start + 1); err != nil {
			return err
		}
		return d.add(t, item, front)
	})
}

func dequeClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	object.As[deque](self).clear()
	return object.None, nil
}

func dequeCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	parts := []object.Value{self}
	if d := object.As[deque](self); d.limit >= 0 {
		parts = append(parts, object.Int(d.limit))
	}
	clone, err := t.Call(self.Type().Value(), parts...)
	if err != nil {
		return object.Value{}, err
	}
	if !clone.IsA(dequeType) {
		return object.Value{}, t.Raise(object.TypeError, "%s() must return a deque, not %s", self.TypeName(), clone.TypeName())
	}
	return clone, nil
}

func dequeAdd(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !args[0].IsA(dequeType) {
		return object.Value{}, t.Raise(object.TypeError, `can only concatenate deque (not "%s") to deque`, args[0].TypeName())
	}
	clone, err := dequeCopy(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return clone, object.As[deque](clone).extend(t, args[0], false)
}

func dequeMul(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	clone, err := dequeCopy(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return dequeRepeat(t, clone, args)
}

func dequeRepeat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	count, err := collections.RepeatCount(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	d := object.As[deque](self)
	if d.size == 0 || count == 1 {
		return self, nil
	}
	if d.limit >= 0 {
		count = min(count-1, d.limit/d.size) + 1
	}
	if err := t.CheckRepeat(object.Product(count, d.size)); err != nil {
		return object.Value{}, err
	}
	items, err := d.list(t)
	if err != nil {
		return object.Value{}, err
	}
	d.clear()
	for range count {
		if err := d.extend(t, items.Value(), false); err != nil {
			return object.Value{}, err
		}
	}
	return self, nil
}

func dequeCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if !other.IsA(dequeType) {
		return object.NotImplemented, nil
	}
	x, y := object.As[deque](self), object.As[deque](other)
	if x.size != y.size && (c == object.Eq || c == object.Ne) {
		return object.Bool(c == object.Ne), nil
	}
	a, err := x.list(t)
	if err != nil {
		return object.Value{}, err
	}
	b, err := y.list(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.CompareItems(c, a.Value(), b.Value())
}

// find returns the first position of v from start up to stop, or -1. A change to the deque
// meanwhile raises complaint.
func (d *deque) find(t *object.Thread, v object.Value, start, stop int, complaint *object.Type) (int, error) {
	for i, version := start, d.version; i < min(stop, d.size); i++ {
		equal, err := t.Equal(*d.at(i), v)
		if err != nil {
			return 0, err
		}
		if d.version != version {
			return 0, t.Raise(complaint, "deque mutated during iteration")
		}
		if err := t.Spend(1); equal || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func dequeContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := object.As[deque](self).find(t, args[0], 0, math.MaxInt, object.RuntimeError)
	return object.Bool(i >= 0), err
}

func dequeCount(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for count, from := 0, 0; ; count++ {
		i, err := object.As[deque](self).find(t, args[0], from, math.MaxInt, object.RuntimeError)
		if i < 0 || err != nil {
			return object.Int(count), err
		}
		from = i + 1
	}
}

func dequeIndex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := object.As[deque](self)
	start, stop, err := collections.SearchBounds(t, args[1:], func() int { return d.size })
	if err != nil {
		return object.Value{}, err
	}
	if i, err := d.find(t, args[0], start, stop, object.RuntimeError); i >= 0 || err != nil {
		return object.Int(i), err
	}
	return object.Value{}, t.RaiseRepr(object.ValueError, "%s is not in deque", args[0])
}

func dequeRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := object.As[deque](self)
	i, err := d.find(t, args[0], 0, math.MaxInt, object.IndexError)
	if err != nil {
		return object.Value{}, err
	}
	if i < 0 {
		return object.Value{}, t.RaiseRepr(object.ValueError, "%s is not in deque", args[0])
	}
	return object.None, d.remove(t, i)
}

func (d *deque) position(t *object.Thread, key object.Value) (int, error) {
	if !t.IsIndex(key) {
		return 0, t.Raise(object.TypeError, "sequence index must be integer, not '%s'", key.TypeName())
	}
	n, err := t.ToSize(key, object.IndexError)
	if err != nil {
		return 0, err
	}
	i, ok := object.Position(int64(n), d.size)
	if !ok {
		return 0, t.Raise(object.IndexError, "deque index out of range")
	}
	return i, nil
}

func dequeGetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := object.As[deque](self)
	i, err := d.position(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return *d.at(i), nil
}

func dequeSetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := object.As[deque](self)
	i, err := d.position(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	*d.at(i) = args[1]
	return object.None, nil
}

func dequeDelItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := object.As[deque](self)
	i, err := d.position(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, d.remove(t, i)
}

func dequeInsert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	d := object.As[deque](self)
	if d.size == d.limit {
		return object.Value{}, t.Raise(object.IndexError, "deque already at its maximum size")
	}
	if i < 0 {
		i = max(i+d.size, 0)
	}
	i = min(i, d.size)
	front, from := i < d.size/2, d.size
	if front {
		from = 0
	}
	if err := d.push(t, args[1], front); err != nil {
		return object.Value{}, err
	}
	return object.None, d.sink(t, from, i)
}

func dequeReverse(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := object.As[deque](self)
	for i, j := 0, d.size-1; i < j; i, j = i+1, j-1 {
		*d.at(i), *d.at(j) = *d.at(j), *d.at(i)
	}
	d.version++
	return object.None, t.Spend(d.size / 4)
}

func dequeRotate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, object.As[deque](self).rotate(t, n)
}

func dequeReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	state, err := t.CallMethod(self, "__getstate__")
	if err != nil {
		return object.Value{}, err
	}
	items, err := t.Iter(self)
	if err != nil {
		return object.Value{}, err
	}
	parts := object.EmptyTuple
	if d := object.As[deque](self); d.limit >= 0 {
		parts = t.Tuple(object.EmptyTuple, object.Int(d.limit))
	}
	return t.Tuple(self.Type().Value(), parts, state, items), nil
}

func dequeRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("[...]"), nil
	}
	defer t.LeaveRepr()
	items := t.NewList()
	if err := items.Extend(t, self); err != nil {
		return object.Value{}, err
	}
	shown, err := t.Repr(items.Value())
	if d := object.As[deque](self); d.limit >= 0 {
		return t.Sprintf("%s(%s, maxlen=%d)", self.Type().Name, shown, d.limit), err
	}
	return t.Sprintf("%s(%s)", self.Type().Name, shown), err
}
