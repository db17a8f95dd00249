package collections

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// Sort is list.sort. The key may be None or absent. While it runs the list looks empty, and
// if a comparison fails the list is left as far sorted as it got.
func Sort(t *object.Thread, list *object.List, key object.Value, reverse bool) error {
	if len(list.Items) <= maxFew && !key.Given() && !t.NoShortcuts {
		if len(list.Items) < 2 {
			return nil
		}
		if kind, _ := commonKind(t, list.Items); kind != mixedKeys { // So few take no steps, and cannot fail.
			sortFew(kind, list.Items, list.Items, reverse)
			return nil
		}
	}
	defer t.Release(t.Mark())
	t.Push(list.Value())
	held := t.NewList()
	held.Items = list.Take()
	err := SortItems(t, held.Items, key, reverse)
	modified := list.Items != nil
	list.Clear()
	list.Items, held.Items = held.Items, nil
	if modified && err == nil {
		return t.Raise(object.ValueError, "list modified during sort")
	}
	return err
}

// SortItems is Sort for the items of a rooted list that no script can see.
func SortItems(t *object.Thread, items []object.Value, key object.Value, reverse bool) error {
	keys, err := keysOf(t, items, key)
	if len(items) < 2 || err != nil {
		return err
	}
	kind := mixedKeys
	if !t.NoShortcuts {
		if kind, err = commonKind(t, keys); err != nil {
			return err
		}
	}
	if kind != mixedKeys && len(items) <= maxFew {
		sortFew(kind, keys, items, reverse)
		return nil
	}
	const bytesPerItem = 44 // Its place in the order, an entry, and half of one for merging.
	if err := t.Charge(len(items) * bytesPerItem); err != nil {
		return err
	}
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	if reverse { // Reversing before and after keeps it stable.
		slices.Reverse(order)
	}
	err = sortOrder(t, kind, keys, order)
	if err != nil && object.AsException(err) == nil {
		return err
	}
	if reverse {
		slices.Reverse(order)
	}
	return cmp.Or(permute(t, items, order), err)
}

// keysOf returns the key of each item, rooted.
func keysOf(t *object.Thread, items []object.Value, key object.Value) ([]object.Value, error) {
	if !key.Given() {
		return items, nil
	}
	keys := t.ListFor(int64(len(items)))
	t.Push(keys.Value())
	if err := keys.Reserve(t, len(items)); err != nil {
		return nil, err
	}
	for i := range items {
		v, err := t.Apply(key, object.Value{}, items[i:i+1:i+1], nil)
		if err != nil {
			return nil, err
		}
		keys.Items = append(keys.Items, v)
	}
	return keys.Items, nil
}

// sortOrder sorts the positions of keys.
func sortOrder(t *object.Thread, kind keyKind, keys []object.Value, order []int) error {
	if kind != mixedKeys {
		return sortPlain(t, kind, keys, order)
	}
	var failure error // It leaves every entry in place, so their order still counts.
	err := sortBy(t, order, func(at int) object.Value { return keys[at] }, func(t *object.Thread, entries []entry) error {
		if failure = sortValues(t, entries); object.AsException(failure) == nil {
			return failure
		}
		t.Push(object.AsException(failure).Value())
		return nil
	})
	return cmp.Or(err, failure)
}

// A keyed is a sort key and the position of its item.
type keyed[K any] struct {
	key K
	at  int
}

// sortBy sorts positions by their keys.
func sortBy[K any](t *object.Thread, order []int, key func(at int) K, sort func(*object.Thread, []keyed[K]) error) error {
	entries := make([]keyed[K], len(order))
	err := budget.Ranges(t, len(order), func(from, to int) {
		for i := from; i < to; i++ {
			entries[i] = keyed[K]{key(order[i]), order[i]}
		}
	})
	if err == nil {
		err = sort(t, entries)
	}
	if err != nil {
		return err
	}
	for i := range entries {
		order[i] = entries[i].at
	}
	return t.Spend(1)
}

// permute puts items in an order, which it uses up. Each cycle of the permutation turns once.
// If the run is stopped, the items are all there, in some order.
func permute(t *object.Thread, items []object.Value, order []int) error {
	pace := budget.Pace{Meter: t}
	for first := range order {
		displaced := items[first]
		for i := first; order[i] >= 0; {
			from := order[i]
			if order[i] = -1; from == first || !pace.Advance(1) {
				items[i] = displaced
				break
			}
			items[i], i = items[from], from
		}
		if !pace.Advance(1) {
			break
		}
	}
	return pace.Err
}
