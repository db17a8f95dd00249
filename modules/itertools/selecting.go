package itertools

import (
	"math"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// This file holds the iterators that yield some of their source's items.

type selection uint8

const (
	dropWhile selection = iota
	takeWhile
	filterFalse
	keepAll // What dropWhile becomes.
)

type selector struct {
	object.Native
	predicate object.Value
	source    collections.Source
	rule      selection
}

func selectorNew(rule selection) object.Func {
	return func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
		source, err := collections.Open(t, args[1])
		s := object.New[selector](t, class.Class())
		s.predicate, s.source, s.rule = args[0], source, rule
		return s.Value(), err
	}
}

func (s *selector) Next(t *object.Thread) (object.Value, error) {
	for mark := t.Mark(); ; t.Release(mark) {
		item, err := s.source.Next(t)
		if item.Absent() || s.rule == keepAll {
			return item, err
		}
		t.Push(item)
		verdict := item
		if s.rule != filterFalse || s.predicate.Given() {
			if verdict, err = t.Call(s.predicate, item); err != nil {
				return object.Value{}, err
			}
		}
		holds, err := t.Truth(verdict)
		if err != nil {
			return object.Value{}, err
		}
		switch {
		case s.rule == takeWhile && !holds:
			s.source = collections.Source{}
			return object.Value{}, nil
		case s.rule == dropWhile && !holds:
			s.rule = keepAll
			return item, nil
		case s.rule == takeWhile || !holds:
			return item, nil
		}
	}
}

type compress struct {
	object.Native
	sources []collections.Source // The data, then the selectors.
}

func compressNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	sources, err := collections.OpenAll(t, args)
	c := object.New[compress](t, class.Class())
	c.sources = sources
	return c.Value(), err
}

func (c *compress) Next(t *object.Thread) (object.Value, error) {
	for mark := t.Mark(); ; t.Release(mark) {
		item, err := c.sources[0].Next(t)
		if item.Absent() {
			return item, err
		}
		t.Push(item)
		verdict, err := c.sources[1].Next(t)
		if verdict.Absent() {
			return verdict, err
		}
		if keep, err := t.Truth(verdict); keep || err != nil {
			return item, err
		}
	}
}

type slice struct {
	object.Native
	source                  collections.Source
	taken, next, stop, step int
}

// sliceBound returns a negative number for what is not a bound.
func sliceBound(t *object.Thread, v object.Value, fallback int) (int, error) {
	if !v.Given() {
		return fallback, nil
	}
	n, err := t.ToInt(v)
	if object.IsRaised(err, object.ExceptionType) {
		return -1, nil
	}
	return n, err
}

func sliceNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	given, bounds := [3]object.Value(args[1:]), [3]int{0, math.MaxInt, 1}
	if given[1].Absent() {
		given[0], given[1] = object.None, given[0]
	}
	var err error
	for i := range bounds {
		if bounds[i], err = sliceBound(t, given[i], bounds[i]); err != nil {
			return object.Value{}, err
		}
	}
	switch {
	case bounds[1] == -1:
		return object.Value{}, t.Raise(object.ValueError, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
	case bounds[0] < 0 || bounds[1] < 0:
		return object.Value{}, t.Raise(object.ValueError, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
	case bounds[2] < 1:
		return object.Value{}, t.Raise(object.ValueError, "Step for islice() must be a positive integer or None.")
	}
	s := object.New[slice](t, class.Class())
	s.next, s.stop, s.step = bounds[0], bounds[1], bounds[2]
	s.source, err = collections.Open(t, args[0])
	return s.Value(), err
}

func (s *slice) Next(t *object.Thread) (v object.Value, err error) {
	for s.taken < s.next || s.taken < s.stop {
		if v, err = s.source.Next(t); v.Absent() {
			break
		}
		if s.taken++; s.taken > s.next {
			s.next += min(s.step, s.stop-s.next)
			return v, nil
		}
	}
	s.source = collections.Source{}
	return object.Value{}, err
}

// Left implements object.Countdown.
func (s *slice) Left(depth int) int {
	n := min(s.source.Left(depth), s.stop-s.taken) - (s.next - s.taken)
	if n <= 0 {
		return 0
	}
	return (n-1)/s.step + 1
}
