package collections

// This file sorts ints, floats and strs, whose comparisons no script can observe.

import (
	"cmp"
	"math"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// A keyKind is a kind of key that Go compares as Python does.
type keyKind uint8

const (
	mixedKeys keyKind = iota
	intKeys
	floatKeys
	strKeys
)

func kindOf(v object.Value) keyKind {
	switch {
	case v.IsSmall():
		return intKeys
	case v.IsPlainFloat() && !math.IsNaN(v.PlainFloat()):
		return floatKeys
	case v.Type() == object.StrType && v.Str().Len() < shortText:
		return strKeys
	}
	return mixedKeys
}

func commonKind(t *object.Thread, keys []object.Value) (keyKind, error) {
	kind := kindOf(keys[0])
	for i := 1; i < len(keys) && kind != mixedKeys; i++ {
		if kindOf(keys[i]) != kind {
			return mixedKeys, nil
		}
		if i%1024 == 0 {
			if err := t.Spend(32); err != nil {
				return mixedKeys, err
			}
		}
	}
	return kind, nil
}

func (kind keyKind) less(a, b object.Value) bool {
	switch kind {
	case intKeys:
		return a.Small() < b.Small()
	case floatKeys:
		return a.PlainFloat() < b.PlainFloat()
	}
	return a.Str().String() < b.Str().String()
}

// maxFew is the most items that are sorted where they are, by insertion.
const maxFew = 20

// sortFew sorts a few keys of one kind, and with them items, which may be the keys themselves.
func sortFew(kind keyKind, keys, items []object.Value, reverse bool) {
	for i := 1; i < len(keys); i++ {
		key, item, j := keys[i], items[i], i
		for ; j > 0; j-- {
			a, b := key, keys[j-1]
			if reverse {
				a, b = b, a
			}
			if !kind.less(a, b) {
				break
			}
			keys[j], items[j] = keys[j-1], items[j-1]
		}
		keys[j], items[j] = key, item
	}
}

// sortPlain sorts the positions of keys of one kind.
func sortPlain(t *object.Thread, kind keyKind, keys []object.Value, order []int) error {
	switch kind {
	case intKeys:
		return sortBy(t, order, func(at int) int64 { return keys[at].Small() }, sortOrdered)
	case floatKeys:
		return sortBy(t, order, func(at int) float64 { return keys[at].PlainFloat() }, sortOrdered)
	default:
		return sortBy(t, order, func(at int) string { return keys[at].Str().String() }, sortOrdered)
	}
}

// shortText is the length below which comparing two strs needs no steps of its own.
const shortText = 1024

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
		if to%budget.PieceBytes == budget.PieceBytes-1 {
			if err := t.Spend(budget.PieceBytes / 8); err != nil {
				return err
			}
		}
		if entries[j].key < left[i].key {
			entries[to] = entries[j]
			j++
		} else {
			entries[to] = left[i]
			i++
		}
	}
	copy(entries[j-(mid-i):], left[i:])
	return t.Spend(len(entries) % budget.PieceBytes / 8)
}
