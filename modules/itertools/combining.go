package itertools

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// This file holds the iterators that make items out of their sources' items.

type accumulate struct {
	object.Native
	source                   collections.Source
	function, total, initial object.Value
}

func accumulateNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[0])
	a := object.New[accumulate](t, class.Class())
	a.source, a.function, a.initial = source, args[1], args[2]
	return a.Value(), err
}

func (a *accumulate) Next(t *object.Thread) (object.Value, error) {
	if a.initial.Given() {
		a.total, a.initial = a.initial, object.Value{}
		return a.total, nil
	}
	v, err := a.source.Next(t)
	switch {
	case v.Absent():
		return v, err
	case a.total.Absent():
	case a.function.IsNone():
		v, err = t.Binary(object.Add, a.total, v)
	default:
		v, err = t.Call(a.function, a.total, v)
	}
	if err == nil {
		a.total = v
	}
	return v, err
}

// Left implements object.Countdown.
func (a *accumulate) Left(depth int) int { return a.source.Left(depth) }

type batched struct {
	object.Native
	source collections.Source
	size   int
	strict bool
}

func batchedNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	b := object.New[batched](t, class.Class())
	var err error
	if b.size, err = t.ToInt(args[1]); err != nil {
		return object.Value{}, err
	}
	if b.strict, err = t.Truth(args[2]); err != nil {
		return object.Value{}, err
	}
	if b.size < 1 {
		return object.Value{}, t.Raise(object.ValueError, "n must be at least one")
	}
	b.source, err = collections.Open(t, args[0])
	return b.Value(), err
}

func (b *batched) Next(t *object.Thread) (object.Value, error) {
	batch := t.ListFor(int64(min(b.size, max(b.source.Left(1), 16))))
	t.Push(batch.Value())
	for len(batch.Items) < b.size {
		v, err := b.source.Next(t)
		if v.Absent() {
			if b.source = (collections.Source{}); err != nil || len(batch.Items) == 0 {
				return v, err
			}
			if b.strict {
				return object.Value{}, t.Raise(object.ValueError, "batched(): incomplete batch")
			}
			break
		}
		if err := batch.Append(t, v); err != nil {
			return object.Value{}, err
		}
	}
	return t.NewTuple(object.TupleType, batch.Items)
}

type chain struct {
	object.Native
	iterables, current collections.Source
}

func chainClass() *object.Class {
	class := iterator[chain]("chain", "*iterables", chainNew, object.Method{Name: "from_iterable", Params: "iterable, /", Func: chainFrom, ClassMethod: true})
	class.Generic = true
	return wrapping(class)
}

func chainNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	return chainFrom(t, class, object.Args{t.Tuple(args...)})
}

func chainFrom(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	iterables, err := collections.Open(t, args[0])
	c := object.New[chain](t, class.Class())
	c.iterables = iterables
	return c.Value(), err
}

func (c *chain) Next(t *object.Thread) (object.Value, error) {
	for mark := t.Mark(); ; t.Release(mark) {
		if v, err := c.current.Next(t); v.Present() || err != nil {
			return v, err
		}
		c.current = collections.Source{}
		iterable, err := c.iterables.Next(t)
		if iterable.Present() {
			c.current, err = collections.Open(t, iterable)
		}
		if iterable.Absent() || err != nil {
			c.iterables = collections.Source{}
			return object.Value{}, err
		}
	}
}

type pairwise struct {
	object.Native
	source collections.Source
	last   object.Value
}

func pairwiseNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[0])
	p := object.New[pairwise](t, class.Class())
	p.source = source
	return p.Value(), err
}

func (p *pairwise) Next(t *object.Thread) (object.Value, error) {
	for {
		first := p.last
		t.Push(first)
		v, err := p.source.Next(t)
		if p.last = v; v.Absent() {
			p.source = collections.Source{}
			return v, err
		}
		if first.Present() {
			return t.Pair(first, v), nil
		}
	}
}

// Left implements object.Countdown.
func (p *pairwise) Left(depth int) int { return p.source.Left(depth) }

type starMap struct {
	object.Native
	function object.Value
	source   collections.Source
}

func starMapNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[1])
	s := object.New[starMap](t, class.Class())
	s.function, s.source = args[0], source
	return s.Value(), err
}

func (s *starMap) Next(t *object.Thread) (object.Value, error) {
	v, err := s.source.Next(t)
	if v.Absent() {
		return v, err
	}
	args, err := t.Items(v)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(s.function, args...)
}

// Left implements object.Countdown.
func (s *starMap) Left(depth int) int { return s.source.Left(depth) }

type zipLongest struct {
	object.Native
	sources []collections.Source
	fill    object.Value
	active  int
}

func zipLongestNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	sources, err := collections.OpenAll(t, args[1:])
	z := object.New[zipLongest](t, class.Class())
	z.sources, z.fill, z.active = sources, args[0], len(sources)
	return z.Value(), err
}

// Left implements object.Countdown.
func (z *zipLongest) Left(depth int) int { return collections.LeastLeft(z.sources, depth) }

func (z *zipLongest) Next(t *object.Thread) (object.Value, error) {
	base := t.Height()
	for i := 0; i < len(z.sources) && z.active > 0; i++ {
		v, err := z.sources[i].Next(t)
		if err != nil {
			z.active = 0
			return object.Value{}, err
		}
		if v.Absent() && z.sources[i].Value.Present() {
			z.sources[i] = collections.Source{}
			z.active--
		}
		t.Push(v.Or(z.fill))
	}
	if z.active <= 0 {
		return object.Value{}, nil
	}
	return t.NewTuple(object.TupleType, t.Above(base))
}
