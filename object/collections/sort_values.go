package collections

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

// This file sorts keys whose comparison may run Python, and so makes few comparisons: it
// finds the runs that are in order already, lengthens short ones, and merges them.

type entry = keyed[object.Value]

const minRun = 32

// A valueSorter keeps its first error, after which every comparison is false.
type valueSorter struct {
	t     *object.Thread
	spare []entry
	err   error
}

func sortValues(t *object.Thread, entries []entry) error {
	s := valueSorter{t: t}
	var starts []int
	for at := 0; at < len(entries) && s.err == nil; {
		rest := entries[at:]
		sorted, want := s.findRun(rest), minRun
		if len(rest) < 2*minRun {
			want = len(rest)
		}
		s.insert(rest[:max(sorted, want)], sorted)
		starts = append(starts, at)
		at += max(sorted, want)
		// Each run stays over twice as long as the next, which balances the merges.
		for n := len(starts); n > 1 && (at == len(entries) || starts[n-1]-starts[n-2] < 2*(at-starts[n-1])); n-- {
			s.merge(entries[starts[n-2]:at], starts[n-1]-starts[n-2])
			starts = starts[:n-1]
		}
	}
	return s.err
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
	if a.Type() == object.TupleType && b.Type() == object.TupleType {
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

// findRun returns the length of the sorted prefix, after turning one that strictly descends.
func (s *valueSorter) findRun(entries []entry) int {
	n := 1
	for n < len(entries) && !s.less(entries[n].key, entries[n-1].key) {
		n++
	}
	if n > 1 || n == len(entries) {
		return n
	}
	for n++; n < len(entries) && s.less(entries[n].key, entries[n-1].key); {
		n++
	}
	slices.Reverse(entries[:n])
	for n < len(entries) && !s.less(entries[n].key, entries[n-1].key) {
		n++
	}
	return n
}

// after returns the position after the last of sorted that is not greater than key.
func (s *valueSorter) after(sorted []entry, key object.Value) int {
	low, high := 0, len(sorted)
	for low < high {
		if mid := (low + high) / 2; s.less(key, sorted[mid].key) {
			high = mid
		} else {
			low = mid + 1
		}
	}
	return low
}

func (s *valueSorter) insert(entries []entry, sorted int) {
	for i := sorted; i < len(entries); i++ {
		e := entries[i]
		at := s.after(entries[:i], e.key)
		copy(entries[at+1:i+1], entries[at:i])
		entries[at] = e
	}
}

// merge joins the sorted halves on either side of mid.
func (s *valueSorter) merge(entries []entry, mid int) {
	placed := s.after(entries[:mid], entries[mid].key)
	entries, mid = entries[placed:], mid-placed
	if len(entries)-mid < 8 { // As when a sorted list has had a few items appended.
		s.insert(entries, mid)
		return
	}
	s.spare = append(s.spare[:0], entries[:mid]...)
	left, j := s.spare, mid
	for to := 0; len(left) > 0 && j < len(entries) && s.err == nil; to++ {
		if s.less(entries[j].key, left[0].key) {
			entries[to] = entries[j]
			j++
		} else {
			entries[to], left = left[0], left[1:]
		}
	}
	copy(entries[j-len(left):], left)
}
