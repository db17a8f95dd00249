package heapq

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// The heaps here hold tuples of a key, a number that breaks ties, and an item.

func rank(t *object.Thread, key, item object.Value) (object.Value, error) {
	if key.IsNone() {
		return item, nil
	}
	return t.Call(key, item)
}

// tieBreaker returns a number that puts earlier items first, in a heap of either direction.
func tieBreaker(index int, greatest bool) object.Value {
	if greatest {
		return object.Int(-index)
	}
	return object.Int(index)
}

// best returns nlargest or nsmallest. They compare the same pairs as CPython's do, since that decides the
// result when the order is partial: among NaNs, or among equal instances of a class with __lt__ and no __eq__.
func best(largest bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		iterable, key := args[1], args[2]
		if one, err := t.Equal(args[0], object.Int(1)); err != nil {
			return object.Value{}, err
		} else if one {
			return extreme(t, iterable, key, largest)
		}
		n, err := t.ToClamped(args[0])
		if err != nil {
			return object.Value{}, err
		}
		size, err := t.Len(iterable)
		if err == nil && n >= size {
			return sortedPrefix(t, n, iterable, key, largest)
		}
		if err != nil && !object.IsRaised(err, object.TypeError) && !object.IsRaised(err, object.AttributeError) {
			return object.Value{}, err
		}
		return sift(t, n, iterable, key, largest)
	}
}

// extreme returns a list of what max or min would choose, if there is anything.
func extreme(t *object.Thread, iterable, key object.Value, largest bool) (object.Value, error) {
	better := object.Lt
	if largest {
		better = object.Gt
	}
	chosen := t.NewList() // The item, and then its key.
	err := t.Each(iterable, func(item object.Value) error {
		k, err := rank(t, key, item)
		if err != nil {
			return err
		}
		if len(chosen.Items) == 0 {
			return chosen.Replace(t, 0, 0, []object.Value{item, k})
		}
		verdict, err := t.Compare(better, k, chosen.Items[1])
		if err != nil {
			return err
		}
		wins, err := t.Truth(verdict)
		if wins {
			chosen.Items[0], chosen.Items[1] = item, k
		}
		return err
	})
	if err != nil {
		return object.Value{}, err
	}
	return chosen.Value(), chosen.Replace(t, len(chosen.Items)/2, len(chosen.Items), nil)
}

func sortedPrefix(t *object.Thread, n int, iterable, key object.Value, largest bool) (object.Value, error) {
	all, err := t.Call(object.ListType.Value(), iterable)
	if err != nil {
		return object.Value{}, err
	}
	list := all.List()
	if err := collections.Sort(t, list, key, largest); err != nil {
		return object.Value{}, err
	}
	return all, list.Replace(t, min(n, len(list.Items)), len(list.Items), nil)
}

// sift keeps the best n so far in a heap, with the worst on top.
func sift(t *object.Thread, n int, iterable, key object.Value, largest bool) (object.Value, error) {
	h, index := heap{t.NewList(), !largest}, 0
	if n <= 0 {
		_, err := t.Iter(iterable)
		return h.list.Value(), err
	}
	err := t.Each(iterable, func(item object.Value) error {
		k, err := rank(t, key, item)
		if err != nil {
			return err
		}
		if index++; index <= n {
			if err = h.list.Append(t, t.Tuple(k, tieBreaker(index, largest), item)); err == nil && index == n {
				_, err = heapify(t, h, nil)
			}
			return err
		}
		low, high := k, h.list.Items[0].Tuple().Items[0]
		if largest {
			low, high = high, low
		}
		if better, err := collections.Less(t, low, high); !better || err != nil {
			return err
		}
		_, err = replace(t, h, []object.Value{t.Tuple(k, tieBreaker(index, largest), item)})
		return err
	})
	if err == nil && index < n {
		_, err = heapify(t, h, nil)
	}
	if err == nil {
		err = collections.Sort(t, h.list, object.None, largest)
	}
	if err != nil {
		return object.Value{}, err
	}
	for i, entry := range h.list.Items {
		h.list.Items[i] = entry.Tuple().Items[2]
	}
	return h.list.Value(), nil
}

var mergeType = object.NewType("heapq.merge", 0, object.ObjectType)

type merge struct {
	object.Native
	iterables object.Value // Absent once it has started.
	key       object.Value
	sources   []collections.Source
	heap      heap
	running   bool
}

func newMerge(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	reverse, err := t.Truth(args[1])
	m := object.New[merge](t, mergeType)
	m.iterables, m.key, m.heap = t.Tuple(args[2:]...), args[0], heap{t.NewList(), reverse}
	return m.Value(), err
}

// add puts an entry at the end of a list that is not yet a heap.
func add(t *object.Thread, h heap, args []object.Value) (object.Value, error) {
	return object.None, h.list.Append(t, args[0])
}

// draw hands the next entry of a source to place, and reports whether there was one.
func (m *merge) draw(t *object.Thread, source int, place func(*object.Thread, heap, []object.Value) (object.Value, error)) (bool, error) {
	item, err := m.sources[source].Next(t)
	if item.Absent() {
		return false, err
	}
	key, err := rank(t, m.key, item)
	if err != nil {
		return false, err
	}
	_, err = place(t, m.heap, []object.Value{t.Tuple(key, tieBreaker(source, m.heap.greatest), item)})
	return true, err
}

func (m *merge) advance(t *object.Thread) (err error) {
	if iterables := m.iterables; iterables.Present() {
		t.Push(iterables)
		m.iterables = object.Value{}
		m.sources, err = collections.OpenAll(t, iterables.Tuple().Items)
		for i := 0; i < len(m.sources) && err == nil; i++ {
			_, err = m.draw(t, i, add)
		}
		if err == nil {
			_, err = heapify(t, m.heap, nil)
		}
		return err
	}
	switch len(m.heap.list.Items) {
	case 0:
		return nil
	case 1:
		m.key = object.None // The last source has nothing to be compared with.
	}
	source := int(m.heap.list.Items[0].Tuple().Items[1].Small())
	if more, err := m.draw(t, max(source, -source), replace); more || err != nil {
		return err
	}
	_, err = pop(t, m.heap, nil)
	return err
}

func (m *merge) Next(t *object.Thread) (object.Value, error) {
	if m.running {
		return object.Value{}, t.Raise(object.ValueError, "generator already executing")
	}
	m.running = true
	err := m.advance(t)
	if m.running = false; err != nil || len(m.heap.list.Items) == 0 {
		m.heap.list.Clear()
		return object.Value{}, err
	}
	return m.heap.list.Items[0].Tuple().Items[2], nil
}
