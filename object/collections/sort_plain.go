package collections

// This file sorts ints, floats, strs and tuples of them, whose comparisons no script can observe.

import (
	"cmp"
	"math"
	"slices"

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

func commonKind(pace *budget.Pace, keys []object.Value) keyKind {
	kind := kindOf(keys[0])
	if kind == mixedKeys || slices.ContainsFunc(keys, func(v object.Value) bool { return kindOf(v) != kind || !pace.Advance(2) }) {
		return mixedKeys
	}
	return kind
}

// Sorting tuples a column at a time pays from minColumnSort keys, for up to maxColumns.
const (
	minColumnSort = 64
	maxColumns    = 8
)

// columnKinds returns the kind of each column if the keys are tuples that all agree in those, and otherwise nil.
func columnKinds(pace *budget.Pace, keys []object.Value) (kinds []keyKind) {
	if len(keys) < minColumnSort || keys[0].Type() != object.TupleType || len(keys[0].Tuple().Items) > maxColumns {
		return nil
	}
	for _, item := range keys[0].Tuple().Items {
		kinds = append(kinds, kindOf(item))
	}
	agrees := func(v object.Value, kind keyKind) bool { return kind != mixedKeys && kindOf(v) == kind }
	for _, key := range keys {
		if key.Type() != object.TupleType || !slices.EqualFunc(key.Tuple().Items, kinds, agrees) || !pace.Advance(8) {
			return nil
		}
	}
	return kinds
}

// sortColumns sorts by one column, and each run that is equal in it by the next.
func sortColumns(t *object.Thread, keys []object.Value, order []int, kinds []keyKind, column int) error {
	cell := func(at int) object.Value { return keys[at].Tuple().Items[column] }
	var ties func(run []int) error
	if column+1 < len(kinds) {
		ties = func(run []int) error { return sortColumns(t, keys, run, kinds, column+1) }
	}
	return sortPlain(t, kinds[column], order, cell, ties)
}

// sortPlain sorts keys of one kind, and then calls ties, unless it is nil, for each run of equal ones.
func sortPlain(t *object.Thread, kind keyKind, order []int, key func(at int) object.Value, ties func(run []int) error) error {
	switch kind {
	case intKeys:
		return sortWithTies(t, order, func(at int) int64 { return key(at).Small() }, ties)
	case floatKeys:
		return sortWithTies(t, order, func(at int) float64 { return key(at).PlainFloat() }, ties)
	default:
		return sortWithTies(t, order, func(at int) string { return key(at).Str().String() }, ties)
	}
}

func sortWithTies[K cmp.Ordered](t *object.Thread, order []int, key func(at int) K, ties func(run []int) error) error {
	entries, err := sortBy(t, order, key, sortOrdered[K])
	if ties == nil || err != nil {
		return err
	}
	tied := make([]bool, len(order)+1) // With the one before. The entries are garbage once this is filled.
	err = budget.Ranges(t, len(entries), func(from, to int) {
		for i := max(from, 1); i < to; i++ {
			tied[i] = entries[i].key == entries[i-1].key
		}
	})
	for from, to := 0, 1; to <= len(order) && err == nil; to++ {
		if !tied[to] {
			if to-from > 1 {
				err = ties(order[from:to])
			}
			from = to
		}
	}
	return err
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
