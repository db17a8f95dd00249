package object

import "errors"

// An Iterator is a native object that yields values without looking up __next__. Next
// returns the zero Value at the end, and its result is not rooted.
type Iterator interface {
	Next(t *Thread) (Value, error)
}

// A Pourer is an iterable that can sometimes give a Sink all its items, as Feed does, faster
// than it can yield them. If it cannot, it reports false and does nothing.
type Pourer interface {
	Pour(t *Thread, sink Sink) (bool, error)
}

// IteratorType is the type of what iter returns for an object that has only __getitem__.
var IteratorType = NewType("iterator", 0, ObjectType)

// A SequenceIterator yields Sequence[0], Sequence[1] and so on, until IndexError.
type SequenceIterator struct {
	Native
	Sequence Value // Absent once it is exhausted.
	Index    int
}

// Next implements Iterator.
func (it *SequenceIterator) Next(t *Thread) (Value, error) {
	if it.Sequence.Absent() {
		return Value{}, nil
	}
	if it.Index == maxInt {
		return Value{}, t.Raise(OverflowError, "iter index too large")
	}
	v, err := t.GetItem(it.Sequence, Int(it.Index))
	if err == nil {
		it.Index++
	} else if IsRaised(err, IndexError) || IsRaised(err, StopIteration) {
		it.Sequence, v, err = Value{}, Value{}, nil
	}
	return v, err
}

// Iterable reports whether iter(v) can be tried.
func (t *Thread) Iterable(v Value) bool {
	if method := t.Special(v.h.typ, SlotIter); method.Present() {
		return true
	}
	return t.IsSequence(v)
}

// IsSequence reports whether v has a __getitem__ that may take indices.
func (t *Thread) IsSequence(v Value) bool {
	method := t.Special(v.h.typ, SlotGetItem)
	return method.Present() && v.h.kind != KindDict && (!v.h.typ.shared || t.Special(v.h.typ, SlotLen).Present() && !v.h.typ.Has(MatchMapping))
}

// Iter returns iter(v), rooted until the running built-in returns.
func (t *Thread) Iter(v Value) (Value, error) {
	if iteratesItself(v) {
		t.Push(v)
		return v, nil
	}
	method := t.Special(v.h.typ, SlotIter)
	if method.Absent() && t.IsSequence(v) {
		it := New[SequenceIterator](t, IteratorType)
		it.Sequence = v
		return it.Value(), nil
	}
	if !method.Given() {
		return Value{}, t.Raise(TypeError, "'%s' object is not iterable", v.TypeName())
	}
	it, err := t.CallSpecial(method, v)
	if err != nil {
		return Value{}, err
	}
	if t.Special(it.h.typ, SlotNext).Absent() {
		return Value{}, t.Raise(TypeError, "iter() returned non-iterator of type '%s'", it.TypeName())
	}
	t.Push(it)
	return it, nil
}

// DirectIterator returns it as an Iterator if no subclass can have overridden __next__.
func DirectIterator(it Value) Iterator {
	if !it.h.typ.shared {
		return nil
	}
	direct, _ := it.Native().(Iterator)
	return direct
}

// iteratesItself reports whether the type of it is built in, and has the __iter__ of Class.Iterator.
func iteratesItself(it Value) bool {
	class := it.h.typ.class.Load()
	if class == nil && it.h.typ.shared {
		it.h.typ.frozenAttrs() // It binds the Class, so that a process's first run takes the same steps as the others.
		class = it.h.typ.class.Load()
	}
	return class != nil && class.Iterator
}

// Next returns next(it), or the zero Value at the end. It spends a step. The result is not rooted.
func (t *Thread) Next(it Value) (Value, error) {
	if direct := DirectIterator(it); direct != nil {
		return t.Advance(direct)
	}
	method := t.Special(it.h.typ, SlotNext)
	if method.Absent() {
		return Value{}, t.Raise(TypeError, "'%s' object is not an iterator", it.TypeName())
	}
	return endOfIteration(t.CallSpecial(method, it))
}

func endOfIteration(v Value, err error) (Value, error) {
	if err == nil {
		return v, nil
	}
	if IsRaised(err, StopIteration) {
		return Value{}, nil
	}
	return Value{}, err
}

// Advance is Next for what DirectIterator returned.
func (t *Thread) Advance(it Iterator) (Value, error) {
	if t.Owe(1); t.mustLook() {
		if err := t.look(""); err != nil {
			return Value{}, err
		}
	}
	mark := t.Mark()
	t.nativeDepth++
	v, err := it.Next(t)
	t.nativeDepth--
	t.Release(mark)
	if err != nil {
		return endOfIteration(v, err)
	}
	return v, nil
}

func nativeNext(t *Thread, self Value, _ Args) (Value, error) {
	v, err := self.Native().(Iterator).Next(t)
	if v.Absent() && err == nil {
		return v, t.RaiseStopIteration(None)
	}
	return v, err
}

// ErrBreak, returned to Each, ends the loop without an error.
var ErrBreak = errors.New("break")

// Each calls visit for each item of iterable, inside the budget. The item is rooted during
// the call, and whatever visit roots is released after it, so keep results in a
// container made beforehand. A Builder may be written from visit.
func (t *Thread) Each(iterable Value, visit func(item Value) error) error {
	return t.Feed(iterable, visitor(visit))
}

// A Sink takes the items of an iterable.
type Sink interface {
	Take(t *Thread, item Value) error
}

type visitor func(item Value) error

func (visit visitor) Take(_ *Thread, item Value) error { return visit(item) }

// Feed is Each without the allocation of a closure, for built-ins that are often given few items.
func (t *Thread) Feed(iterable Value, sink Sink) error {
	base := len(t.roots)
	t.Push(iterable)
	err := t.feed(iterable, sink)
	t.Drop(base)
	if err == ErrBreak { //nolint:errorlint // It is never wrapped.
		return nil
	}
	return err
}

func (t *Thread) feed(iterable Value, sink Sink) error {
	switch typ := iterable.h.typ; {
	case t.NoShortcuts:
	case typ == ListType:
		return t.feedItems(&iterable.List().Items, sink)
	case typ == TupleType:
		return t.feedItems(&iterable.Tuple().Items, sink)
	}
	if pourer, ok := iterable.Native().(Pourer); ok {
		if poured, err := pourer.Pour(t, sink); poured {
			return err
		}
	}
	it, err := t.Iter(iterable)
	if err != nil {
		return err
	}
	for direct, base := DirectIterator(it), len(t.roots); err == nil; {
		var item Value
		if direct != nil {
			item, err = t.Advance(direct)
		} else {
			item, err = t.Next(it)
		}
		if item.Absent() || err != nil {
			break
		}
		t.roots = append(t.roots[:base], item)
		err = sink.Take(t, item)
	}
	return err
}

func (t *Thread) feedItems(items *[]Value, sink Sink) error {
	base := len(t.roots)
	for i := 0; i < len(*items); i++ { //nolint:intrange // The sink may change their number.
		item := (*items)[i]
		t.roots = append(t.roots[:base], item)
		if err := t.Spend(1); err != nil {
			return err
		}
		if err := sink.Take(t, item); err != nil {
			return err
		}
	}
	return nil
}

// LengthHint is operator.length_hint.
func (t *Thread) LengthHint(v Value, fallback int) (int, error) {
	if t.Special(v.h.typ, SlotLen).Present() {
		if n, err := t.Len(v); !IsRaised(err, TypeError) {
			return n, err
		}
	}
	hint, err := t.CallOptional(v, "__length_hint__")
	switch {
	case err != nil && !IsRaised(err, TypeError):
		return 0, err
	case err != nil || hint.Absent() || hint == NotImplemented:
		return fallback, nil
	case !hint.IsInt():
		return 0, t.Raise(TypeError, "__length_hint__ must be an integer, not %s", hint.TypeName())
	case hint.Sign() < 0:
		return 0, t.Raise(ValueError, "__length_hint__() should return >= 0")
	}
	return t.ToInt(hint)
}

// Unpack returns exactly n items of v, as an assignment to n names does. They are rooted
// until the running built-in returns.
func (t *Thread) Unpack(v Value, n int) ([]Value, error) {
	base := len(t.roots)
	items, ok := ExactItems(v)
	if ok && len(items) == n {
		t.roots = append(t.roots, items...)
		return t.Above(base), nil
	}
	if !t.Iterable(v) {
		return nil, t.Raise(TypeError, "cannot unpack non-iterable %s object", v.TypeName())
	}
	it, err := t.Iter(v)
	for count := 0; err == nil; count++ {
		var item Value
		switch item, err = t.Next(it); {
		case err != nil:
		case item.Absent() && count == n:
			return t.Above(base + 1), nil
		case item.Absent():
			err = t.Raise(ValueError, "not enough values to unpack (expected %d, got %d)", n, count)
		case count == n:
			err = t.Raise(ValueError, "too many values to unpack (expected %d)", n)
		default:
			t.Push(item)
		}
	}
	return nil, err
}
