package pickle

import (
	"hash/maphash"
	"math/bits"
	"sync"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// A written is a pickler's memo: the objects that it has written, in the order of their numbers.
type written struct {
	objects object.Value // A list, or absent.
	// slots is a hash table of their numbers plus one, once they are too many to search. It takes
	// a fraction of the room and the time of a map.
	slots []uint32
}

const (
	maxSearched = 32
	slotBytes   = 4
)

// seed decides only where the numbers lie, so that no script can make them collide.
var seed = sync.OnceValue(maphash.MakeSeed)

func (m *written) items() []object.Value {
	if m.objects.Absent() {
		return nil
	}
	return m.objects.List().Items
}

// find returns the number of v.
func (m *written) find(v object.Value) (int, bool) {
	if m.slots != nil {
		n := *slotOf(m.slots, m.items(), v)
		return int(n) - 1, n != 0
	}
	for n, known := range m.items() {
		if known == v {
			return n, true
		}
	}
	return 0, false
}

// add gives v the next number.
func (m *written) add(t *object.Thread, v object.Value) (int, error) {
	if m.objects.Absent() {
		m.objects = t.ListFor(maxSearched / 2).Value()
	}
	n := len(m.items())
	if err := m.objects.List().Append(t, v); err != nil || n < maxSearched {
		return n, err
	}
	if 2*n < len(m.slots) {
		*slotOf(m.slots, m.items(), v) = uint32(n + 1)
		return n, nil
	}
	return n, m.index(t)
}

// index makes a larger table. If it fails, the last object is forgotten.
func (m *written) index(t *object.Thread) error {
	items := m.items()
	size := 4 << bits.Len(uint(len(items)-1))
	err := t.Grow(size * slotBytes)
	if err == nil {
		slots := make([]uint32, size)
		if err = enterAll(t, slots, items); err == nil {
			m.slots = slots
			return nil
		}
	}
	items[len(items)-1], m.objects.List().Items = object.None, items[:len(items)-1]
	return err
}

// Forked implements object.Forker. The table depends on where the objects lie in Go's memory.
func (p *pickler) Forked(t *object.Thread) error {
	m := &p.memo
	if m.slots == nil {
		return nil
	}
	clear(m.slots)
	return enterAll(t, m.slots, m.items())
}

// enterAll enters each of items in an empty table.
func enterAll(t *object.Thread, slots []uint32, items []object.Value) error {
	return budget.Ranges(t, len(items), func(from, to int) {
		for n := from; n < to; n++ {
			*slotOf(slots, items, items[n]) = uint32(n + 1)
		}
	})
}

// slotOf returns the slot that has the number of v, or else the empty one for it.
func slotOf(slots []uint32, items []object.Value, v object.Value) *uint32 {
	for i := maphash.Comparable(seed(), v); ; i++ {
		if slot := &slots[i&uint64(len(slots)-1)]; *slot == 0 || items[*slot-1] == v {
			return slot
		}
	}
}

// dict returns the memo as scripts see it: {id(obj): (number, obj)}.
func (m *written) dict(t *object.Thread) (object.Value, error) {
	d := t.NewDict()
	for n, v := range m.items() {
		if v.IsNone() {
			continue
		}
		if err := d.Set(t, t.ID(v), t.Pair(object.Int(n), v)); err != nil {
			return object.Value{}, err
		}
	}
	return d.Value(), nil
}

// fill is the reverse of dict. None, which is never looked for, stands for a number that is skipped.
func (m *written) fill(t *object.Thread, d *object.Dict) error {
	byNumber := t.NewList()
	for _, entry := range d.All() {
		if entry.Tuple() == nil || len(entry.Tuple().Items) != 2 || !entry.Tuple().Items[0].IsSmall() {
			return t.Raise(object.TypeError, "'memo' values must be 2-item tuples")
		}
		n, v := entry.Tuple().Items[0].Small(), entry.Tuple().Items[1]
		if n < 0 {
			return t.Raise(object.ValueError, "'memo' numbers must not be negative")
		}
		for int64(len(byNumber.Items)) <= n {
			if err := byNumber.Append(t, object.None); err != nil {
				return err
			}
		}
		byNumber.Items[n] = v
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	*m = written{}
	for _, v := range byNumber.Items {
		if _, err := m.add(t, v); err != nil {
			return err
		}
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return nil
}

// A stored is an unpickler's memo. Picklers number from 0 without gaps, and only other numbers go in the dict.
type stored struct {
	inOrder *object.List
	others  *object.Dict
}

func newStored(t *object.Thread) stored { return stored{inOrder: t.ListFor(maxSearched / 2)} }

func (m *stored) len() int {
	if m.others == nil {
		return len(m.inOrder.Items)
	}
	return len(m.inOrder.Items) + m.others.Len()
}

// get returns the object with that number, or the zero Value.
func (m *stored) get(t *object.Thread, n int64) (object.Value, error) {
	switch {
	case uint64(n) < uint64(len(m.inOrder.Items)):
		return m.inOrder.Items[n], nil
	case m.others == nil:
		return object.Value{}, nil
	}
	return m.others.Get(t, object.Int(n))
}

func (m *stored) put(t *object.Thread, n int64, v object.Value) error {
	switch count := int64(len(m.inOrder.Items)); {
	case n < count:
		m.inOrder.Items[n] = v
		return nil
	case n == count && m.others == nil:
		return m.inOrder.Append(t, v)
	case m.others == nil:
		m.others = t.SmallDict(0)
	}
	return m.others.Set(t, object.Int(n), v)
}

// dict returns the memo as scripts see it: {number: obj}.
func (m *stored) dict(t *object.Thread) (object.Value, error) {
	d := t.NewDict()
	for n, v := range m.inOrder.Items {
		if err := d.Set(t, object.Int(n), v); err != nil {
			return object.Value{}, err
		}
	}
	if m.others == nil {
		return d.Value(), nil
	}
	return d.Value(), d.Merge(t, m.others)
}

// fill is the reverse of dict.
func (m *stored) fill(t *object.Thread, d *object.Dict) error {
	*m = newStored(t)
	for key, v := range d.All() {
		if !key.IsInt() {
			return t.Raise(object.TypeError, "memo key must be integers")
		}
		n, err := t.ToInt64(key)
		if err == nil && n < 0 {
			err = t.Raise(object.ValueError, "memo key must be positive integers.")
		}
		if err == nil {
			err = m.put(t, n, v)
		}
		if err == nil {
			err = t.Spend(1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
