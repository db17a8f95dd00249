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
	list, err := t.ListOf(args[2])
	if err != nil {
		return object.Value{}, err
	}
	reverse, err := t.Truth(args[1])
	if err != nil {
		return object.Value{}, err
	}
	return list, collections.SortItems(t, list.List().Items, args[0], reverse)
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
		key, fallback, items := args[0], args[1], []object.Value(args[2:])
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
		c := contest{key: key, beats: beats, roots: hold(t, 2)}
		var err error
		if len(items) > 1 {
			err = c.takeAll(t, &items)
		} else if items[0].Type() == object.ListType {
			err = c.takeAll(t, &items[0].List().Items)
		} else {
			fed := c // Only this one escapes.
			err = t.Feed(items[0], &fed)
			c.best = fed.best
		}
		if c.best = c.best.Or(fallback); c.best.Absent() && err == nil {
			return object.Value{}, t.Raise(object.ValueError, "%s() iterable argument is empty", name)
		}
		return c.best, err
	}
}

// A contest finds the first item that no later one beats.
type contest struct {
	key, best, bestRank object.Value
	beats               object.Comparison
	roots               int // Where on the stack of roots best and bestRank are kept.
}

func (c *contest) Take(t *object.Thread, item object.Value) (err error) {
	rank := item
	if c.key.Given() {
		if rank, err = t.Call(c.key, item); err != nil {
			return err
		}
	}
	if c.best.Present() {
		if wins, err := outranks(t, c.beats, rank, c.bestRank); !wins || err != nil {
			return err
		}
	}
	c.best, c.bestRank = item, rank
	t.Above(c.roots)[0], t.Above(c.roots)[1] = item, rank
	return nil
}

// takeAll is Feed for items whose number may change.
func (c *contest) takeAll(t *object.Thread, items *[]object.Value) (err error) {
	for i, base := 0, t.Height(); i < len(*items) && err == nil; i++ {
		item := (*items)[i]
		if err = t.Spend(1); err != nil || !c.key.Given() && i > 0 && item.IsSmall() && c.best.IsSmall() && !outranksInt(c.beats, item, c.best) {
			continue
		}
		t.Push(item)
		err = c.Take(t, item)
		t.Drop(base)
	}
	return err
}

func outranksInt(c object.Comparison, a, b object.Value) bool {
	return a.Small() != b.Small() && (a.Small() < b.Small()) == (c == object.Lt)
}

func outranks(t *object.Thread, c object.Comparison, a, b object.Value) (bool, error) {
	if a.IsSmall() && b.IsSmall() {
		return outranksInt(c, a, b), nil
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
