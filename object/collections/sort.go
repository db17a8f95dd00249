package collections

import (
	"cmp"
	"math"
	"slices"

	"github.com/gopy/gopy/object"
)

// Sort is list.sort. The key may be None or absent. While it runs the list looks empty, and
// if it fails the list keeps its order.
func Sort(t *object.Thread, list *object.List, key object.Value, reverse bool) error {
	if !key.Given() && sortFewInts(list.Items, reverse) {
		return nil
	}
	defer t.Release(t.Mark())
	t.Push(list.Value())
	held := t.NewList()
	held.Items = list.Items
	list.Clear()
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
	all := func(is func(object.Value) bool) bool {
		return !slices.ContainsFunc(keys, func(v object.Value) bool { return !is(v) })
	}
	switch {
	case all(object.Value.IsSmall):
		return sortBy(t, items, keys, reverse, object.Value.Small, sortOrdered[int64])
	case all(func(v object.Value) bool { return v.IsPlainFloat() && !math.IsNaN(v.PlainFloat()) }):
		return sortBy(t, items, keys, reverse, object.Value.PlainFloat, sortOrdered[float64])
	case all(func(v object.Value) bool { return v.Type() == object.StrType && v.Str().Len() < shortText }):
		return sortBy(t, items, keys, reverse, func(v object.Value) string { return v.Str().String() }, sortOrdered[string])
	}
	return sortBy(t, items, keys, reverse, func(v object.Value) object.Value { return v }, sortValues)
}

// shortText is the length below which comparing two strs needs no steps of its own.
const shortText = 1024

// A keyed is a sort key and the position of its item.
type keyed[K any] struct {
	key K
	at  int
}

// sortBy sorts items by what unbox makes of keys. Reversing before and after keeps it stable.
func sortBy[K any](t *object.Thread, items, keys []object.Value, reverse bool, unbox func(object.Value) K, sort func(*object.Thread, []keyed[K]) error) error {
	const bytesPerItem = 36 // An entry, and half of one for merging.
	if err := t.Charge(len(items) * bytesPerItem); err != nil {
		return err
	}
	entries := make([]keyed[K], len(items))
	for i, key := range keys {
		entries[i] = keyed[K]{unbox(key), i}
	}
	if reverse {
		slices.Reverse(entries)
	}
	if err := sort(t, entries); err != nil {
		return err
	}
	if reverse {
		slices.Reverse(entries)
	}
	for first := range entries { // Each cycle of the permutation turns once.
		displaced := items[first]
		for i := first; entries[i].at >= 0; {
			from := entries[i].at
			if entries[i].at = -1; from == first {
				items[i] = displaced
				break
			}
			items[i], i = items[from], from
		}
	}
	return nil
}

// sortOrdered is a merge sort for keys that Go compares as Python does.
func sortOrdered[K cmp.Ordered](t *object.Thread, entries []keyed[K]) error {
	var spare []keyed[K]
	if len(entries) > insertionLength {
		spare = make([]keyed[K], len(entries)/2)
	}
	return mergeOrdered(t, entries, spare)
}

const insertionLength = 12

func mergeOrdered[K cmp.Ordered](t *object.Thread, entries, spare []keyed[K]) error {
	if len(entries) <= insertionLength {
		for i := 1; i < len(entries); i++ {
			e, j := entries[i], i
			for ; j > 0 && e.key < entries[j-1].key; j-- {
				entries[j] = entries[j-1]
			}
			entries[j] = e
		}
		return nil
	}
	mid := len(entries) / 2
	if err := mergeOrdered(t, entries[:mid], spare); err != nil {
		return err
	}
	if err := mergeOrdered(t, entries[mid:], spare); err != nil {
		return err
	}
	if entries[mid-1].key <= entries[mid].key {
		return nil
	}
	left, i, j := spare[:copy(spare, entries[:mid])], 0, mid
	for to := 0; i < len(left) && j < len(entries); to++ {
		if entries[j].key < left[i].key {
			entries[to] = entries[j]
			j++
		} else {
			entries[to] = left[i]
			i++
		}
	}
	copy(entries[j-(mid-i):], left[i:])
	return t.Spend(len(entries) / 8)
}

// sortFewInts sorts items in place, and reports true, if they are a few unboxed ints.
func sortFewInts(items []object.Value, reverse bool) bool {
	if len(items) > insertionLength || slices.ContainsFunc(items, func(v object.Value) bool { return !v.IsSmall() }) {
		return false
	}
	slices.SortFunc(items, func(a, b object.Value) int { return cmp.Compare(a.Small(), b.Small()) })
	if reverse {
		slices.Reverse(items)
	}
	return true
}
