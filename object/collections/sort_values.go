package collections

// This file sorts keys whose comparison a script can observe, by running Python or by being no
// total order. It makes CPython's comparisons in CPython's order: it finds the runs that are in
// order already, lengthens short ones, and merges them as powersort does. See sort_merge.go.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

type entry = keyed[object.Value]

// A valueSorter keeps its first error, after which it compares and reorders no more.
type valueSorter struct {
	t        *object.Thread
	spare    []entry
	patience int // How often in a row one side of a merge must win before it gallops.
	err      error
}

// A sortedRun is entries[start:end], with the power of the boundary at its end.
type sortedRun struct{ start, end, power int }

func sortValues(t *object.Thread, entries []entry) error {
	s := valueSorter{t: t, patience: gallopFrom}
	var runs []sortedRun
	mergeAt := func(i int) {
		s.merge(entries[runs[i].start:runs[i+1].end], runs[i].end-runs[i].start)
		runs[i].end = runs[i+1].end
		runs = slices.Delete(runs, i+1, i+2)
	}
	halvings := max(bits.Len(uint(len(entries)))-6, 0)
	shortest := (len(entries)-1)>>halvings + 1 // From 32 to 64, so that the runs are about a power of two.
	for at := 0; at < len(entries) && s.err == nil; {
		sorted := s.findRun(entries[at:])
		next := sortedRun{start: at, end: min(at+max(sorted, shortest), len(entries))}
		s.insert(entries[at:next.end], sorted)
		if len(runs) > 0 {
			power := powerBetween(runs[len(runs)-1], next, len(entries))
			for len(runs) > 1 && runs[len(runs)-2].power > power {
				mergeAt(len(runs) - 2)
			}
			runs[len(runs)-1].power = power
		}
		runs, at = append(runs, next), next.end
	}
	for n := len(runs); n > 1; n-- {
		if n > 2 && runs[n-3].end-runs[n-3].start < runs[n-1].end-runs[n-1].start {
			mergeAt(n - 3)
		} else {
			mergeAt(n - 2)
		}
	}
	return s.err
}

// powerBetween returns how often the whole must be halved before the middles of two runs part.
func powerBetween(a, b sortedRun, whole int) int {
	x, y, n, power := int64(a.start+a.end), int64(b.start+b.end), int64(whole), 1
	for ; x/n == y/n; power++ {
		x, y = x%n*2, y%n*2
	}
	return power
}

func (s *valueSorter) less(a, b object.Value) (less bool) {
	if s.err != nil {
		return false
	}
	if s.err = s.t.Spend(1); s.err != nil {
		return false
	}
	less, s.err = Less(s.t, a, b)
	return less && s.err == nil
}

// Less is object.Thread.Less, but quicker for tuples.
func Less(t *object.Thread, a, b object.Value) (bool, error) {
	if a.Type() == object.TupleType && b.Type() == object.TupleType && !t.NoShortcuts {
		if less, decided := lessPlainItems(a.Tuple().Items, b.Tuple().Items, true); decided {
			return less, nil
		}
	}
	return t.Less(a, b)
}

// lessPlainItems compares short tuples as far as they hold ints, floats, strs and, if nested is set, tuples of those.
func lessPlainItems(a, b []object.Value, nested bool) (less, decided bool) {
	for i := range min(len(a), len(b), 8) {
		switch x, y := a[i], b[i]; {
		case x == y:
		case x.IsSmall() && y.IsSmall():
			return x.Small() < y.Small(), true
		case x.IsPlainFloat() && y.IsPlainFloat():
			if x.PlainFloat() != y.PlainFloat() {
				return x.PlainFloat() < y.PlainFloat(), true
			}
		case x.Type() == object.StrType && y.Type() == object.StrType && x.Str().Len() < shortText:
			if order := strings.Compare(x.Str().String(), y.Str().String()); order != 0 {
				return order < 0, true
			}
		case x.Type() == object.TupleType && y.Type() == object.TupleType && nested:
			return lessPlainItems(x.Tuple().Items, y.Tuple().Items, false)
		default:
			return false, false
		}
	}
	return false, false
}

// findRun returns the length of the sorted prefix, after turning one that descends. Equal keys
// keep their order, since each group of them is turned twice.
func (s *valueSorter) findRun(entries []entry) int {
	n := s.ascend(entries, 1)
	if n == len(entries) || n > 1 && s.less(entries[0].key, entries[n-1].key) || s.err != nil {
		return n
	}
	slices.Reverse(entries[:n])
	group := n
	for n++; n < len(entries); n++ {
		if s.less(entries[n].key, entries[n-1].key) {
			slices.Reverse(entries[group:n])
			group = n
		} else if s.less(entries[n-1].key, entries[n].key) {
			break
		} else if s.err != nil {
			return n
		}
	}
	slices.Reverse(entries[group:n])
	slices.Reverse(entries[:n])
	return s.ascend(entries, n)
}

// ascend returns the first position from n on whose key is less than the one before.
func (s *valueSorter) ascend(entries []entry, n int) int {
	for n < len(entries) && s.err == nil && !s.less(entries[n].key, entries[n-1].key) {
		n++
	}
	return n
}

func (s *valueSorter) insert(entries []entry, sorted int) {
	for i := sorted; i < len(entries); i++ {
		e := entries[i]
		at := search{s, entries, e.key, true}.bisect(0, i)
		if s.err != nil {
			return
		}
		copy(entries[at+1:i+1], entries[at:i])
		entries[at] = e
	}
}
