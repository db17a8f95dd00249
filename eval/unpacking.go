package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type unpacking struct {
	targets []target
	slots   []int // If every target is a local.
	star    int   // The index of the starred target, or -1.
	memo    int   // The slot that keeps the items across a suspension, or -1.
	at      site
}

func (c *compiler) unpacking(e ast.Expr, elements []ast.Expr) *unpacking {
	n := &unpacking{star: -1, memo: -1, at: c.site(e)}
	for i, element := range elements {
		if starred, ok := element.(*ast.Starred); ok {
			n.star, element = i, starred.Value
		}
		n.targets = append(n.targets, c.target(element))
		if l, ok := n.targets[i].(*local); ok {
			n.slots = append(n.slots, l.slot)
		}
	}
	if len(n.slots) != len(elements) || n.star >= 0 || c.t.NoShortcuts {
		n.slots = nil
	}
	if c.replay {
		n.memo = c.temp()
	}
	return n
}

func (n *unpacking) assign(f *frame, v Value) error {
	items, exact := object.ExactItems(v)
	if exact && n.slots != nil && len(items) == len(n.slots) {
		for i, slot := range n.slots {
			f.locals[slot] = items[i]
		}
		return nil
	}
	return n.assignAny(f, v)
}

func (n *unpacking) assignAny(f *frame, v Value) (err error) {
	t, height := f.t, f.t.Height()
	var items []Value
	switch {
	case f.resuming:
		items = f.locals[n.memo].Tuple().Items
	case n.star >= 0:
		items, err = n.unpackStarred(t, v)
	default:
		items, err = t.Unpack(v, len(n.targets))
	}
	if err != nil {
		return f.fail(n.at, err)
	}
	if n.memo >= 0 {
		f.locals[n.memo] = t.Tuple(items...)
	}
	for i, target := range n.targets {
		if err := target.assign(f, items[i]); err != nil {
			return err
		}
	}
	t.Drop(height)
	return nil
}

func (n *unpacking) unpackStarred(t *object.Thread, v Value) ([]Value, error) {
	if !t.Iterable(v) {
		return nil, t.Raise(object.TypeError, "cannot unpack non-iterable %s object", v.TypeName())
	}
	all, exact := object.ExactItems(v)
	if t.Push(v); !exact {
		var err error
		if all, err = t.Items(v); err != nil {
			return nil, err
		}
	}
	fixed := len(n.targets) - 1
	if len(all) < fixed {
		return nil, t.Raise(object.ValueError, "not enough values to unpack (expected at least %d, got %d)", fixed, len(all))
	}
	end := len(all) - (fixed - n.star)
	rest, err := t.List(all[n.star:end]...)
	height := t.Height()
	for _, part := range [...][]Value{all[:n.star], {rest}, all[end:]} {
		for _, item := range part {
			t.Push(item)
		}
	}
	return t.Above(height), err
}

// unpackLocals is "a, b = value", where all the targets are locals.
type unpackLocals struct {
	*unpacking
	value operand
}

func (n *unpackLocals) exec(f *frame) (_ flow, err error) {
	v := n.value.peek(f)
	if v.Absent() {
		if v, err = n.value.node.eval(f); err != nil {
			return flowNext, err
		}
	}
	if items, _ := object.ExactItems(v); len(items) == 2 && len(n.slots) == 2 {
		f.locals[n.slots[0]], f.locals[n.slots[1]] = items[0], items[1]
		return flowNext, nil
	}
	return flowNext, n.assign(f, v)
}

// assignPair is "a, b = x, y", with no tuple.
type assignPair struct {
	targets [2]target
	values  [2]expr
	slots   []int // If both targets are locals.
}

func (n *assignPair) exec(f *frame) (flow, error) {
	a, err := n.values[0].eval(f)
	if err != nil {
		return flowNext, err
	}
	var b Value
	if a.Shared() {
		b, err = n.values[1].eval(f)
	} else {
		b, err = f.evalHolding(n.values[1], a)
	}
	if err != nil {
		return flowNext, err
	}
	if n.slots != nil {
		f.locals[n.slots[0]], f.locals[n.slots[1]] = a, b
		return flowNext, nil
	}
	height := f.t.Height()
	f.t.Push(b)
	if err = n.targets[0].assign(f, a); err == nil {
		err = n.targets[1].assign(f, b)
	}
	f.t.Drop(height)
	return flowNext, err
}

// assignEach is assignPair for any number of targets.
type assignEach struct {
	targets []target
	values  []operand
}

func (n *assignEach) exec(f *frame) (flow, error) {
	height := f.t.Height()
	err := f.pushAll(n.values)
	for i := 0; i < len(n.targets) && err == nil; i++ {
		err = n.targets[i].assign(f, f.t.Above(height)[i])
	}
	f.t.Drop(height)
	return flowNext, err
}
