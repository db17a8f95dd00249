package eval

import (
	"math/big"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

func (c *compiler) literal(value any) Value {
	t := c.t
	switch v := value.(type) {
	case bool:
		return object.Bool(v)
	case int64:
		return object.Int(v)
	case *big.Int:
		return t.BigInt(v)
	case float64:
		return object.Float(v)
	case complex128:
		return t.NewComplex(object.ComplexType, v)
	case string:
		if len(v) <= maxInterned {
			return c.code.m.intern(v)
		}
		return t.Str(v)
	case ast.Bytes:
		return t.Bytes(string(v))
	case ast.Ellipsis:
		return object.Ellipsis
	case []any:
		tuple := t.BlankTuple(len(v))
		for i, item := range v {
			tuple.Items[i] = c.literal(item)
		}
		return tuple.Value()
	}
	return object.None
}

const maxInterned = 64

// elements are the items of a display or the positional arguments of a call.
type elements struct {
	nodes   []operand
	starred []bool // Nil if none is.
	at      site
}

func (c *compiler) elements(list []ast.Expr, at site) elements {
	n := elements{nodes: make([]operand, len(list)), at: at}
	for i, e := range list {
		starred, ok := e.(*ast.Starred)
		if !ok {
			n.nodes[i] = operandOf(c.expr(e))
			continue
		}
		if n.starred == nil {
			n.starred = make([]bool, len(list))
		}
		node := c.expr(starred.Value)
		if c.replay {
			node = c.memoize(&collected{node, at})
		}
		n.starred[i], n.nodes[i] = true, operandOf(node)
	}
	return n
}

// constants returns the values of the elements if all are constants.
func (n *elements) constants() ([]Value, bool) {
	values := make([]Value, 0, len(n.nodes))
	for i := range n.nodes {
		arg := &n.nodes[i]
		if arg.constant.Absent() || n.starred != nil {
			return nil, false
		}
		values = append(values, arg.constant)
	}
	return values, true
}

// push evaluates the elements onto the stack of roots. Callee, if present, is the function
// that they are the arguments of.
func (n *elements) push(f *frame, callee Value) error {
	if n.starred == nil {
		return f.pushAll(n.nodes)
	}
	t := f.t
	for i := range n.nodes {
		arg := &n.nodes[i]
		v, err := arg.node.eval(f)
		if err != nil {
			return err
		}
		if !n.starred[i] {
			t.Push(v)
			continue
		}
		items, ok := object.ExactItems(v)
		if height := t.Height(); !ok {
			if !t.Iterable(v) {
				if callee.Present() && len(n.nodes) == 1 {
					return f.raise(n.at, object.TypeError, "%s argument after * must be an iterable, not %s", describeCallee(t, callee), v.TypeName())
				}
				return f.raise(n.at, object.TypeError, "Value after * must be an iterable, not %s", v.TypeName())
			}
			items, err = t.Items(v)
			t.Drop(height)
		}
		if err == nil {
			err = t.PushAll(items)
		}
		if err != nil {
			return f.fail(n.at, err)
		}
	}
	return nil
}

// collected consumes a starred operand at once, so that a memo can keep its items.
type collected struct {
	operand expr
	at      site
}

func (n *collected) eval(f *frame) (Value, error) {
	v, err := n.operand.eval(f)
	if err != nil || !f.t.Iterable(v) {
		return v, err
	}
	defer f.t.Drop(f.t.Height())
	items := f.t.NewList()
	return f.finish(n.at, items.Value(), items.Extend(f.t, v))
}

// onlyItem unpacks a single item.
type onlyItem collected

func (n *onlyItem) eval(f *frame) (Value, error) {
	v, err := n.operand.eval(f)
	if err != nil {
		return Value{}, err
	}
	defer f.t.Drop(f.t.Height())
	items, err := f.t.Unpack(v, 1)
	if err != nil {
		return Value{}, f.fail(n.at, err)
	}
	return items[0], nil
}

type tupleDisplay struct{ elements }

func (c *compiler) tuple(e *ast.Tuple) expr {
	n := &tupleDisplay{c.elements(e.Elts, c.site(e))}
	if values, ok := n.constants(); ok {
		return &constant{c.keep(c.t.Tuple(values...))}
	}
	return n
}

func (n *tupleDisplay) eval(f *frame) (_ Value, err error) {
	t := f.t
	if len(n.nodes) == 2 && n.starred == nil {
		var b Value
		a := n.nodes[0].peek(f)
		if a.Absent() {
			if a, err = n.nodes[0].node.eval(f); err != nil {
				return Value{}, err
			}
		}
		if b = n.nodes[1].peek(f); b.Absent() {
			if b, err = n.nodes[1].evalHolding(f, a); err != nil {
				return Value{}, err
			}
		}
		return t.Pair(a, b), nil
	}
	height := t.Height()
	if err := n.push(f, Value{}); err != nil {
		return Value{}, err
	}
	v, err := t.NewTuple(object.TupleType, t.Above(height))
	t.Drop(height)
	return f.finish(n.at, v, err)
}

type listDisplay struct{ elements }

func (n *listDisplay) eval(f *frame) (Value, error) {
	height := f.t.Height()
	if err := n.push(f, Value{}); err != nil {
		return Value{}, err
	}
	v, err := f.t.List(f.t.Above(height)...)
	f.t.Drop(height)
	return f.finish(n.at, v, err)
}

type setDisplay struct {
	elements
	frozen Value // The members, if they are constants.
}

func (c *compiler) set(e *ast.Set) expr {
	n := &setDisplay{elements: c.elements(e.Elts, c.site(e))}
	// CPython builds such a set from a frozenset that it has built twice over, which decides the order.
	if values, ok := n.constants(); ok && len(values) > 2 {
		members := c.t.Tuple(values...)
		for range 2 {
			set := c.t.NewSet(object.FrozenSetType)
			c.must(c.t.Each(members, func(item Value) error { return set.Add(c.t, item) }))
			members = set.Value()
		}
		n.frozen = c.keep(members)
	}
	return n
}

func (n *setDisplay) eval(f *frame) (Value, error) {
	t, height := f.t, f.t.Height()
	set := t.NewSet(object.SetType)
	var err error
	if n.frozen.Present() {
		err = set.Update(t, n.frozen)
	}
	for i := 0; i < len(n.nodes) && n.frozen.Absent() && err == nil; i++ {
		var v Value
		if v, err = n.nodes[i].node.eval(f); err != nil {
			return Value{}, err
		}
		if n.starred != nil && n.starred[i] {
			err = set.Update(t, v)
		} else {
			err = set.Add(t, v)
		}
	}
	t.Drop(height)
	return f.finish(n.at, set.Value(), err)
}

type dictDisplay struct {
	keys, values []expr // A nil key stands for **.
	at           site
}

func (c *compiler) dict(e *ast.Dict) expr {
	n := &dictDisplay{at: c.site(e)}
	for i, key := range e.Keys {
		n.keys, n.values = append(n.keys, c.expr(key)), append(n.values, c.expr(e.Values[i]))
	}
	return n
}

func (n *dictDisplay) eval(f *frame) (_ Value, err error) {
	t, height := f.t, f.t.Height()
	d := t.NewDict()
	if err := d.Reserve(t, len(n.keys)); err != nil {
		return Value{}, f.fail(n.at, err)
	}
	for i, node := range n.keys {
		key := object.None
		if node != nil {
			if key, err = node.eval(f); err != nil {
				return Value{}, err
			}
		}
		v, err := f.evalHolding(n.values[i], key)
		if err != nil {
			return Value{}, err
		}
		if node != nil {
			err = d.Set(t, key, v)
		} else {
			err = mergeMapping(t, d, v)
		}
		if err != nil {
			return Value{}, f.fail(n.at, err)
		}
	}
	t.Drop(height)
	return d.Value(), nil
}

func mergeMapping(t *object.Thread, d *object.Dict, mapping Value) error {
	t.Push(mapping)
	if other := t.PlainDict(mapping); other != nil {
		return d.Merge(t, other)
	}
	ok, err := t.EachItem(mapping, func(key, v Value) error { return d.Set(t, key, v) })
	if !ok && err == nil {
		return t.Raise(object.TypeError, "'%s' object is not a mapping", mapping.TypeName())
	}
	return err
}
