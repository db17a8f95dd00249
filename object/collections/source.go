package collections

import "github.com/gopy/gopy/object"

// A Source is an iterator that another iterator draws from. The zero Source is exhausted.
type Source struct {
	Value  object.Value
	direct object.Iterator `heap:"weak"`
}

// Open returns the Source for iter(iterable).
func Open(t *object.Thread, iterable object.Value) (Source, error) {
	if typ := iterable.Type(); (typ == object.ListType || typ == object.TupleType) && !t.NoShortcuts {
		if typ = listIteratorType; iterable.List() == nil {
			typ = tupleIteratorType
		}
		it := newItemsIterator(t, typ, iterable, 0, 1)
		t.Push(it)
		return Source{it, object.As[itemsIterator](it)}, nil
	}
	it, err := t.Iter(iterable)
	if err != nil {
		return Source{}, err
	}
	return Source{it, object.DirectIterator(it)}, nil
}

// OpenAll opens each of iterables.
func OpenAll(t *object.Thread, iterables []object.Value) (sources []Source, err error) {
	if err := t.Grow(2 * len(iterables) * object.ValueBytes); err != nil {
		return nil, err
	}
	sources = make([]Source, len(iterables))
	for i, iterable := range iterables {
		if sources[i], err = Open(t, iterable); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// Left is object.Countdown.Left for an iterator that yields an item for each of this one's.
func (s *Source) Left(depth int) int {
	if countdown, ok := s.direct.(object.Countdown); ok && depth > 0 {
		return max(countdown.Left(depth-1), 0)
	}
	return 0
}

// LeastLeft is Left for an iterator that ends with the first of its sources to do so.
func LeastLeft(sources []Source, depth int) (least int) {
	const maxAsked = 4
	for i := range min(len(sources), maxAsked) {
		if n := sources[i].Left(depth); n > 0 && (least == 0 || n < least) {
			least = n
		}
	}
	return least
}

// Next is object.Thread.Next, but its result is absent whenever there is an error.
func (s *Source) Next(t *object.Thread) (object.Value, error) {
	if items, ok := s.direct.(*itemsIterator); ok && !t.Overdrawn() { // It runs nothing and roots nothing.
		t.Owe(1)
		return items.Next(t)
	}
	if s.direct != nil {
		return t.Advance(s.direct)
	}
	if s.Value.Absent() {
		return object.Value{}, nil
	}
	return t.Next(s.Value)
}
