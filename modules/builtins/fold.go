package builtins

import (
	"errors"
	"math"

	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// This file holds the functions that consume a whole iterable.

// A seeker fails with errFound at the first item whose truth it equals.
type seeker bool

var errFound = errors.New("found")

func (want seeker) Take(t *object.Thread, item object.Value) error {
	truth, err := t.Truth(item)
	if err == nil && truth == bool(want) {
		return errFound
	}
	return err
}

// seek returns want if the truth of some item is that, and otherwise its opposite.
func seek(want bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if err := t.Feed(args[0], seeker(want)); err != errFound { //nolint:errorlint // It is never wrapped.
			return object.Bool(!want), err
		}
		return object.Bool(want), nil
	}
}

func sorted(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if len(args) != 3 {
		return object.Value{}, t.Raise(object.TypeError, "sorted expected 1 argument, got %d", len(args)-2)
	}
	list := t.NewList()
	if err := list.Extend(t, args[2]); err != nil {
		return object.Value{}, err
	}
	reverse, err := t.Truth(args[1])
	if err != nil {
		return object.Value{}, err
	}
	return list.Value(), collections.Sort(t, list, args[0], reverse)
}

// hold roots n places, and returns the height at which they start.
func hold(t *object.Thread, n int) int {
	for range n {
		t.Push(object.Value{})
	}
	return t.Height() - n
}

// extreme returns min or max: the first item that no later one beats.
func extreme(name string, beats object.Comparison) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		key, fallback, items := args[0], args[1], args[2:]
		switch {
		case len(items) == 0:
			return object.Value{}, t.Raise(object.TypeError, "%s expected at least 1 argument, got 0", name)
		case len(items) > 1 && fallback.Present():
			return object.Value{}, t.Raise(object.TypeError, "Cannot specify a default for %s() with multiple positional arguments", name)
		case len(items) == 2 && key.IsNone():
			wins, err := outranks(t, beats, items[1], items[0])
			if wins {
				return items[1], err
			}
			return items[0], err
		}
		iterable := items[0]
		if len(items) > 1 {
			iterable = t.Tuple(items...)
		}
		var best, bestRank object.Value
		roots := hold(t, 2)
		err := t.Each(iterable, func(item object.Value) (err error) {
			rank := item
			if key.Given() {
				if rank, err = t.Call(key, item); err != nil {
					return err
				}
			}
			if best.Present() {
				if wins, err := outranks(t, beats, rank, bestRank); !wins || err != nil {
					return err
				}
			}
			best, bestRank = item, rank
			t.Above(roots)[0], t.Above(roots)[1] = item, rank
			return nil
		})
		if best = best.Or(fallback); best.Absent() && err == nil {
			return object.Value{}, t.Raise(object.ValueError, "%s() iterable argument is empty", name)
		}
		return best, err
	}
}

func outranks(t *object.Thread, c object.Comparison, a, b object.Value) (bool, error) {
	if a.IsSmall() && b.IsSmall() {
		return a != b && (a.Small() < b.Small()) == (c == object.Lt), nil
	}
	return t.Test(c, a, b)
}

// A total is a running sum. While it adds floats it keeps what rounding lost, by Neumaier's method.
type total struct {
	value   object.Value
	lost    float64
	root    int  // Where on the stack of roots the value is kept.
	generic bool // Something other than an int or a float has been added.
}

func (s *total) Take(t *object.Thread, item object.Value) (err error) {
	switch v := s.value; {
	case v.IsSmall() && (item.IsSmall() || item.IsBool()):
		if n := v.Small() + item.Small(); (n > v.Small()) == (item.Small() > 0) {
			s.value = object.Int(n)
			return nil
		}
	case s.generic || !v.IsPlainFloat():
	case item.IsPlainFloat():
		a, b := v.PlainFloat(), item.PlainFloat()
		if math.Abs(a) < math.Abs(b) {
			a, b = b, a
		}
		s.value = object.Float(a + b)
		s.lost += (a - (a + b)) + b
		return nil
	case item.IsSmall() || item.IsBool():
		s.value = object.Float(v.PlainFloat() + float64(item.Small()))
		return nil
	}
	s.generic = s.generic || !s.value.IsSmall() || !item.IsPlainFloat()
	s.value, err = t.Binary(object.Add, s.settle(), item)
	t.Above(s.root)[0] = s.value
	return err
}

func (s *total) settle() object.Value {
	if s.lost != 0 && fmath.IsFinite(s.lost) {
		s.value = object.Float(s.value.PlainFloat() + s.lost)
	}
	s.lost = 0
	return s.value
}

func sum(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	switch start := args[1]; {
	case start.Str() != nil:
		return object.Value{}, t.Raise(object.TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	case start.Bytes() != nil:
		return object.Value{}, t.Raise(object.TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
	case start.ByteArray() != nil:
		return object.Value{}, t.Raise(object.TypeError, "sum() can't sum bytearray [use b''.join(seq) instead]")
	}
	s := &total{value: args[1], root: hold(t, 1)}
	err := t.Feed(args[0], s)
	return s.settle(), err
}
