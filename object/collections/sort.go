package collections

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// Sort is list.sort. The key may be None or absent. While it runs the list looks empty, and
// if a comparison fails the list is left as far sorted as it got.
func Sort(t *object.Thread, list *object.List, key object.Value, reverse bool) error {
	if !key.Given() && !t.Plain && sortFew(list.Items, reverse) {
		return nil
	}
	defer t.Release(t.Mark())
	t.Push(list.Value())
	held := t.NewList()
	held.Items = list.Take()
	err := sortItems(t, held.Items, key, reverse)
	modified := list.Items != nil
	list.Clear()
	list.Items, held.Items = held.Items, nil
	if modified && err == nil {
		return t.Raise(object.ValueError, "list modified during sort")
	}
	return err
}

func sortItems(t *object.Thread, items []object.Value, key object.Value, reverse bool) error {
	keys := items
	if key.Given() {
		computed := t.NewList()
		if err := computed.Reserve(t, len(items)); err != nil {
			return err
		}
		for i := range items {
			v, err := t.Apply(key, object.Value{}, items[i:i+1:i+1], nil)
			if err != nil {
				return err
			}
			computed.Items = append(computed.Items, v)
		}
		keys = computed.Items
	}
	if len(items) < 2 {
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
	err := sortOrder(t, keys, order)
	if err != nil && object.AsException(err) == nil {
		return err
	}
	if reverse {
		slices.Reverse(order)
	}
	return cmp.Or(permute(t, items, order), err)
}

// sortOrder sorts the positions of keys.
func sortOrder(t *object.Thread, keys []object.Value, order []int) error {
	pace := budget.Pace{Meter: t}
	if kind := commonKind(&pace, keys); kind != mixedKeys && !t.Plain {
		return sortPlain(t, kind, order, func(at int) object.Value { return keys[at] }, nil)
	}
	if kinds := columnKinds(&pace, keys); kinds != nil && !t.Plain {
		return sortColumns(t, keys, order, kinds, 0)
	}
	if pace.Err != nil {
		return pace.Err
	}
	var failure error // It leaves every entry in place, so their order still counts.
	_, err := sortBy(t, order, func(at int) object.Value { return keys[at] }, func(t *object.Thread, entries []entry) error {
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

// sortBy sorts positions by their keys, and returns them with those.
func sortBy[K any](t *object.Thread, order []int, key func(at int) K, sort func(*object.Thread, []keyed[K]) error) ([]keyed[K], error) {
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
		return nil, err
	}
	for i := range entries {
		order[i] = entries[i].at
	}
	return entries, t.Spend(1)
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

// sortFew sorts items in place, and reports true, if they are a few unboxed ints or a few strs.
func sortFew(items []object.Value, reverse bool) bool {
	if len(items) == 0 || len(items) > insertionLength {
		return false
	}
	var compare func(a, b object.Value) int
	switch commonKind(&budget.Pace{Meter: budget.Unlimited{}}, items) {
	case intKeys:
		compare = func(a, b object.Value) int { return cmp.Compare(a.Small(), b.Small()) }
	case strKeys:
		compare = func(a, b object.Value) int { return strings.Compare(a.Str().String(), b.Str().String()) }
	default:
		return false
	}
	if reverse {
		slices.Reverse(items)
	}
	if slices.SortStableFunc(items, compare); reverse {
		slices.Reverse(items)
	}
	return true
}
