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

// best returns nlargest or nsmallest, which keep the best n so far with the worst on top.
func best(largest bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		n, err := t.ToClamped(args[0])
		if err != nil {
			return object.Value{}, err
		}
		h, index := heap{t.NewList(), !largest}, 0
		if n <= 0 {
			return h.list.Value(), nil
		}
		err = t.Each(args[1], func(item object.Value) error {
			key, err := rank(t, args[2], item)
			if err != nil {
				return err
			}
			index++
			if len(h.list.Items) < n {
				_, err = push(t, h, []object.Value{t.Tuple(key, tieBreaker(index, largest), item)})
				return err
			}
			low, high := key, h.list.Items[0].Tuple().Items[0]
			if largest {
				low, high = high, low
			}
			if better, err := collections.Less(t, low, high); !better || err != nil {
				return err
			}
			_, err = replace(t, h, []object.Value{t.Tuple(key, tieBreaker(index, largest), item)})
			return err
		})
		if err != nil {
			return object.Value{}, err
		}
		if err := collections.Sort(t, h.list, object.None, largest); err != nil {
			return object.Value{}, err
		}
		for i, entry := range h.list.Items {
			h.list.Items[i] = entry.Tuple().Items[2]
		}
		return h.list.Value(), nil
	}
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
			_, err = m.draw(t, i, push)
		}
		return err
	}
	if len(m.heap.list.Items) == 0 {
		return nil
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
