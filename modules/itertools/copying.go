package itertools

import (
	"slices"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// This file lets copy and pickle take the iterators apart, which Python 3.13 deprecates.

// A reducer returns the arguments that make another like it, and any state for its restore.
type reducer interface {
	reduce(t *object.Thread) (args, state []object.Value)
}

// A restorer takes a state that any script may have made up, and reports whether it is valid.
type restorer interface {
	restore(t *object.Thread, state []object.Value) bool
}

// copyMethods returns __reduce__ and __setstate__, as far as T supports them.
func copyMethods[T any]() (methods object.Methods) {
	if _, ok := any((*T)(nil)).(reducer); ok {
		methods = append(methods, object.Method{Name: "__reduce__", Func: reduce})
	}
	if _, ok := any((*T)(nil)).(restorer); ok {
		methods = append(methods, object.Method{Name: "__setstate__", Params: "state, /", Func: setState})
	}
	return methods
}

func warnOfRemoval(t *object.Thread) error {
	return t.Warn(object.DeprecationWarning, "Pickle, copy, and deepcopy support will be removed from itertools in Python 3.14.")
}

func reduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if err := warnOfRemoval(t); err != nil {
		return object.Value{}, err
	}
	if g := object.As[group](self); g != nil && g.parent.current != g {
		return t.Tuple(t.FrozenBuiltin("iter"), t.Tuple(object.EmptyTuple)), nil
	}
	parts, state := self.Native().(reducer).reduce(t)
	if state == nil {
		return t.Tuple(self.Type().Value(), t.Tuple(parts...)), nil
	}
	return t.Tuple(self.Type().Value(), t.Tuple(parts...), t.Tuple(state...)), nil
}

func setState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if err := warnOfRemoval(t); err != nil {
		return object.Value{}, err
	}
	state := args[0].Tuple()
	if state == nil {
		return object.Value{}, t.Raise(object.TypeError, "state is not a tuple")
	}
	if !self.Native().(restorer).restore(t, state.Items) {
		return object.Value{}, t.Raise(object.TypeError, "invalid state")
	}
	return object.None, t.Spend(len(state.Items))
}

// rests returns an iterable for what each source has left.
func rests(sources ...collections.Source) []object.Value {
	values := make([]object.Value, len(sources))
	for i, source := range sources {
		values[i] = source.Value.Or(object.EmptyTuple)
	}
	return values
}

// present returns values up to the first that is absent, or nil if there are none.
func present(values ...object.Value) []object.Value {
	if at := slices.IndexFunc(values, object.Value.Absent); at >= 0 {
		values = values[:at]
	}
	if len(values) == 0 {
		return nil
	}
	return values
}

// assign fills places from state and clears those left over. It refuses a state that is too long.
func assign(state []object.Value, places ...*object.Value) bool {
	for i, place := range places {
		if *place = (object.Value{}); i < len(state) {
			*place = state[i]
		}
	}
	return len(state) <= len(places)
}

func (a *accumulate) reduce(*object.Thread) (args, state []object.Value) {
	return append(rests(a.source), a.function), present(a.initial.Or(object.None), a.total)
}

func (a *accumulate) restore(_ *object.Thread, state []object.Value) bool {
	return assign(state, &a.initial, &a.total)
}

func (a *arrangement) reduce(*object.Thread) (args, state []object.Value) {
	switch {
	case a.done && a.isProduct:
		return []object.Value{object.EmptyTuple}, nil
	case a.done:
		return []object.Value{object.EmptyTuple, object.Int(1)}, nil
	case a.isProduct:
		for i := range a.width {
			args = append(args, a.pools[i%len(a.pools)].Value())
		}
	default:
		args = []object.Value{a.pools[0].Value(), object.Int(a.width)}
	}
	if a.started {
		state = make([]object.Value, len(a.indices))
		for i, index := range a.indices {
			state[i] = object.Int(index)
		}
	}
	return args, state
}

func (a *arrangement) restore(_ *object.Thread, state []object.Value) bool {
	if a.done || len(state) != len(a.indices) {
		return a.done
	}
	for i, v := range state {
		if !v.IsSmall() {
			return false
		}
		a.indices[i] = int(max(0, min(v.Small(), int64(len(a.pools[i%len(a.pools)].Items)-1))))
	}
	a.started = true
	return true
}

func (c *chain) reduce(*object.Thread) (args, state []object.Value) {
	return nil, present(c.iterables.Value, c.current.Value)
}

func (c *chain) restore(t *object.Thread, state []object.Value) bool {
	if len(state) == 0 || slices.ContainsFunc(state, func(v object.Value) bool { return t.Special(v.Type(), object.SlotNext).Absent() }) {
		return false
	}
	c.iterables, c.current = collections.Source{}, collections.Source{}
	return assign(state, &c.iterables.Value, &c.current.Value)
}

func (c *compress) reduce(*object.Thread) (args, state []object.Value) {
	return rests(c.sources...), nil
}

func (c *count) reduce(*object.Thread) (args, state []object.Value) {
	return []object.Value{c.next, c.step}, nil
}

func (c *cycle) reduce(t *object.Thread) (args, state []object.Value) {
	saved := t.AdoptList(slices.Clone(c.saved.Items)).Value()
	if c.source.Value.Absent() {
		return []object.Value{t.Tuple(c.saved.Items[min(c.next, len(c.saved.Items)):]...)}, []object.Value{saved, object.True}
	}
	return rests(c.source), []object.Value{saved, object.Bool(c.complete)}
}

func (c *cycle) restore(_ *object.Thread, state []object.Value) bool {
	if len(state) != 2 || state[0].List() == nil || !state[1].IsInt() {
		return false
	}
	c.saved, c.complete, c.next = state[0].List(), state[1].Sign() != 0, 0
	return true
}

func (g *group) reduce(*object.Thread) (args, state []object.Value) {
	return []object.Value{g.parent.Value()}, nil
}

func (g *groupBy) reduce(*object.Thread) (args, state []object.Value) {
	return append(rests(g.source), g.function), present(g.groupKey, g.key, g.item)
}

func (g *groupBy) restore(_ *object.Thread, state []object.Value) bool {
	return assign(state, &g.groupKey, &g.key, &g.item)
}

func (r *repeat) reduce(*object.Thread) (args, state []object.Value) {
	if r.left < 0 {
		return []object.Value{r.item}, nil
	}
	return []object.Value{r.item, object.Int(r.left)}, nil
}

func (s *selector) reduce(*object.Thread) (args, state []object.Value) {
	if s.rule == keepAll {
		state = []object.Value{object.True}
	}
	return append([]object.Value{s.predicate}, rests(s.source)...), state
}

func (s *selector) restore(_ *object.Thread, state []object.Value) bool {
	if s.rule == dropWhile && slices.Contains(state, object.True) {
		s.rule = keepAll
	}
	return len(state) == 1
}

func (s *slice) reduce(*object.Thread) (args, state []object.Value) {
	return append(rests(s.source), object.Int(max(s.next-s.taken, 0)), object.Int(max(s.stop-s.taken, 0)), object.Int(s.step)), nil
}

func (s *starMap) reduce(*object.Thread) (args, state []object.Value) {
	return append([]object.Value{s.function}, rests(s.source)...), nil
}

func (it *tee) reduce(*object.Thread) (args, state []object.Value) {
	return []object.Value{object.EmptyTuple}, []object.Value{it.block.Value(), object.Int(it.index)}
}

func (it *tee) restore(_ *object.Thread, state []object.Value) bool {
	if len(state) != 2 {
		return false
	}
	block, index := object.As[teeBlock](state[0]), state[1]
	if block == nil || !index.IsSmall() || uint64(index.Small()) > uint64(block.filled) {
		return false
	}
	it.block, it.index = block, int(index.Small())
	return true
}

func (b *teeBlock) reduce(t *object.Thread) (args, state []object.Value) {
	next := object.None
	if b.next != nil {
		next = b.next.Value()
	}
	return append(rests(b.source), t.Tuple(b.items[:b.filled]...), next), nil
}

func (z *zipLongest) reduce(*object.Thread) (args, state []object.Value) {
	if z.active <= 0 {
		return nil, nil
	}
	return rests(z.sources...), []object.Value{z.fill}
}

func (z *zipLongest) restore(_ *object.Thread, state []object.Value) bool {
	return len(state) == 1 && assign(state, &z.fill)
}
