package eval

// This file builds sets and dicts. Hashing a key can run Python, fail or see a change, so it
// happens when it does in CPython: after a whole run of operands has been evaluated, unless the
// run is long, and at once for what is spread.

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

const (
	maxRun    = 30 // The operands of the longest run that CPython evaluates as a whole.
	longPairs = 17 // It cuts longer runs of a dict's pairs into pieces of this many.
)

type setDisplay struct {
	elements
	run      int   // How many elements are evaluated before any is added.
	frozen   Value // The members, if they are constants.
	progress progress
}

func (c *compiler) set(e *ast.Set) expr {
	n := &setDisplay{elements: c.elements(e.Elts, c.site(e)), progress: c.progress()}
	if len(n.nodes) <= maxRun {
		if n.run = slices.Index(n.starred, true); n.run < 0 {
			n.run = len(n.nodes)
		}
	}
	if values, ok := n.constants(); ok {
		n.frozen = c.keep(c.frozenSet(c.list(c.t.Tuple(values...))))
	}
	return n
}

// frozenSet builds a set of constants twice over, as CPython does, which decides their order. Its recipe
// expects the members to be the constant before it.
func (c *compiler) frozenSet(members Value) Value {
	defer func(before int64) { c.code.m.hashingSteps += c.t.Steps() - before }(c.t.Steps())
	for range 2 {
		set := c.t.NewSet(object.FrozenSetType)
		c.must(c.t.Each(members, func(item Value) error { return set.Add(c.t, item) }))
		members = set.Value()
	}
	return members
}

// unchanging returns a node for a value that is only searched or looped over.
func (c *compiler) unchanging(node expr) expr {
	switch display := node.(type) {
	case *setDisplay:
		if display.frozen.Present() {
			return &constant{display.frozen}
		}
	case *listDisplay:
		if values, ok := display.constants(); ok && !c.t.NoShortcuts {
			return &constant{c.keep(c.t.Tuple(values...))}
		}
	}
	return node
}

func (n *setDisplay) eval(f *frame) (Value, error) {
	t, height := f.t, f.t.Height()
	result, next := n.progress.resume(f)
	if result.Absent() {
		result = t.NewSet(object.SetType).Value()
	}
	var err error
	if n.frozen.Present() && len(n.nodes) > 2 {
		next, err = len(n.nodes), result.Set().Update(t, n.frozen)
	}
	for base := t.Height(); next < len(n.nodes) && err == nil; t.Drop(base) {
		end := max(next+1, n.run)
		if err := f.pushAll(n.nodes[next:end]); err != nil {
			return Value{}, n.progress.keep(f, err, result, next)
		}
		for first := next; next < end && err == nil; next++ {
			if v := t.Above(base)[next-first]; n.starred != nil && n.starred[next] {
				err = result.Set().Update(t, v)
			} else {
				err = result.Set().Add(t, v)
			}
		}
	}
	t.Drop(height)
	return f.finish(n.at, result, err)
}

type dictDisplay struct {
	keys, values []expr // A nil key stands for **.
	waits        []bool // The pairs that are added with the next one, or nil if none is.
	progress     progress
	at           site
}

func (c *compiler) dict(e *ast.Dict) expr {
	n := &dictDisplay{at: c.site(e), progress: c.progress()}
	for i, key := range e.Keys {
		n.keys, n.values = append(n.keys, c.expr(key)), append(n.values, c.expr(e.Values[i]))
	}
	if record := c.record(n); record != nil {
		return record
	}
	for start, end := 0, 0; start < len(n.keys); start = max(end, start+1) {
		for end = start; end < len(n.keys) && end-start < longPairs && n.keys[end] != nil; {
			end++
		}
		// Nothing can tell when the constant keys that lead a run are added.
		first := slices.IndexFunc(n.keys[start:end], func(key expr) bool { return operandOf(key).constant.Absent() })
		for i := start + first; first >= 0 && i < end-1 && 2*(end-start) <= maxRun; i++ {
			if n.waits == nil {
				n.waits = make([]bool, len(n.keys))
			}
			n.waits[i] = true
		}
	}
	return n
}

func (n *dictDisplay) eval(f *frame) (_ Value, err error) {
	t, height := f.t, f.t.Height()
	result, next := n.progress.resume(f)
	if result.Absent() {
		if result = t.NewDict().Value(); len(n.keys) > 0 && n.keys[0] != nil {
			if err := result.Dict().Reserve(t, len(n.keys)); err != nil {
				return Value{}, f.fail(n.at, err)
			}
		}
	}
	d, base := result.Dict(), t.Height()
	for i := next; i < len(n.keys); i++ {
		key, v := object.None, Value{}
		if n.keys[i] != nil {
			key, err = n.keys[i].eval(f)
		}
		if err == nil {
			v, err = f.evalHolding(n.values[i], key)
		}
		switch {
		case err != nil:
			return Value{}, n.progress.keep(f, err, result, next)
		case n.keys[i] == nil:
			err = mergeMapping(t, d, v, len(n.keys)-i-1)
		case next == i && (n.waits == nil || !n.waits[i]):
			err = d.Set(t, key, v)
		default:
			t.Push(key)
			if t.Push(v); n.waits[i] {
				continue
			}
			for at := 0; at <= i-next && err == nil; at++ {
				err = d.Set(t, t.Above(base)[2*at], t.Above(base)[2*at+1])
			}
		}
		if err != nil {
			return Value{}, f.fail(n.at, err)
		}
		t.Drop(base)
		next = i + 1
	}
	t.Drop(height)
	return result, nil
}

// mergeMapping is "**mapping" in a display that has so many items after it.
func mergeMapping(t *object.Thread, d *object.Dict, mapping Value, after int) error {
	t.Push(mapping)
	if other := t.PlainDict(mapping); other != nil {
		return d.MergeLeaving(t, other, after)
	}
	ok, err := t.EachItem(mapping, func(key, v Value) error { return d.Set(t, key, v) })
	if !ok && err == nil {
		return t.Raise(object.TypeError, "'%s' object is not a mapping", mapping.TypeName())
	}
	return err
}

// A recordDisplay is a dict display whose keys are a few different str constants, so that none is searched for.
type recordDisplay struct {
	keys   []Value
	values []operand
}

// record returns n as a recordDisplay, or nil.
func (c *compiler) record(n *dictDisplay) *recordDisplay {
	if len(n.keys) > longPairs || c.replay || c.t.NoShortcuts {
		return nil
	}
	keys := make([]Value, len(n.keys))
	for i, node := range n.keys {
		key := operandOf(node).constant
		if key.Absent() || key.Str() == nil || slices.ContainsFunc(keys[:i], func(other Value) bool { return other.Str().Equals(key.Str()) }) {
			return nil
		}
		keys[i] = key
	}
	return &recordDisplay{keys, operandsOf(n.values...)}
}

func (n *recordDisplay) eval(f *frame) (Value, error) {
	t, height := f.t, f.t.Height()
	if err := f.pushAll(n.values); err != nil {
		return Value{}, err
	}
	d := t.Record(n.keys, t.Above(height))
	t.Drop(height)
	return d.Value(), nil
}
