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
		return c.text(v)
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

func (c *compiler) text(s string) Value {
	const maxInterned = 64
	if len(s) > 1 && len(s) <= maxInterned { // The shortest are shared anyway.
		return c.code.m.Intern(s)
	}
	return c.t.Str(s)
}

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
		n.starred[i], n.nodes[i] = true, operandOf(c.expr(starred.Value))
	}
	return n
}

// sequence is elements for those that push will evaluate.
func (c *compiler) sequence(list []ast.Expr, at site) elements {
	n := c.elements(list, at)
	for i, starred := range n.starred {
		if starred && c.replay {
			n.nodes[i] = operandOf(c.memoize(&collected{n.nodes[i].node, at}))
		}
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

// push evaluates the elements onto the stack of roots.
func (n *elements) push(f *frame) error {
	if n.starred == nil {
		return f.pushAll(n.nodes)
	}
	for i := range n.nodes {
		v, err := n.nodes[i].node.eval(f)
		if err != nil {
			return err
		}
		if !n.starred[i] {
			f.t.Push(v)
		} else if err := pushItems(f.t, v, Value{}); err != nil {
			return f.fail(n.at, err)
		}
	}
	return nil
}

// pushItems pushes the items of a starred operand. Callee is present if they are all of its
// positional arguments.
func pushItems(t *object.Thread, v, callee Value) (err error) {
	items, ok := object.ExactItems(v)
	switch height := t.Height(); {
	case ok:
	case t.Iterable(v):
		if items, err = t.Items(v); err != nil {
			return err
		}
		t.Drop(height)
	case callee.Present():
		return t.Raise(object.TypeError, "%s argument after * must be an iterable, not %s", describeCallee(t, callee), v.TypeName())
	default:
		return t.Raise(object.TypeError, "Value after * must be an iterable, not %s", v.TypeName())
	}
	return t.PushAll(items)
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
	n := &tupleDisplay{c.sequence(e.Elts, c.site(e))}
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
	if err := n.push(f); err != nil {
		return Value{}, err
	}
	v, err := t.NewTuple(object.TupleType, t.Above(height))
	t.Drop(height)
	return f.finish(n.at, v, err)
}

type listDisplay struct{ elements }

func (n *listDisplay) eval(f *frame) (Value, error) {
	height := f.t.Height()
	if err := n.push(f); err != nil {
		return Value{}, err
	}
	v, err := f.t.List(f.t.Above(height)...)
	f.t.Drop(height)
	return f.finish(n.at, v, err)
}
