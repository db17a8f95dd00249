package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type attribute struct {
	owner expr
	slot  int // Of owner if it is a local, and otherwise -1.
	cache object.AttrCache
	name  string
	at    site
}

// slotOf returns the slot that a node reads, or -1 if it is not a local variable.
func (c *compiler) slotOf(node expr) int {
	if l, ok := node.(*local); ok && !c.plain {
		return l.slot
	}
	return -1
}

// operand evaluates node, reading it directly if it is the local in slot.
func (f *frame) operand(node expr, slot int) (Value, error) {
	if slot >= 0 && f.locals[slot].Present() {
		return f.locals[slot], nil
	}
	return node.eval(f)
}

func (c *compiler) attribute(owner expr, e *ast.Attribute) *attribute {
	n := &attribute{owner: owner, slot: c.slotOf(owner), name: e.Mangled, at: c.siteOf(fromAttribute(e.Span, e))}
	c.cache(&n.cache)
	return n
}

// fromAttribute starts a span at the attribute's name if that is on a later line, as CPython does.
func fromAttribute(span ast.Span, e *ast.Attribute) ast.Span {
	if span.Line != e.EndLine {
		span.Line, span.Col = e.EndLine, max(e.EndCol-int32(len(e.Attr)), 0)
	}
	return span
}

func (n *attribute) eval(f *frame) (owner Value, err error) {
	if n.slot >= 0 && f.locals[n.slot].Present() {
		owner = f.locals[n.slot]
	} else if owner, err = n.owner.eval(f); err != nil {
		return Value{}, err
	}
	if v := n.cache.Own(owner); v.Present() {
		return v, nil
	}
	v, unbound, err := n.lookUp(f, owner)
	if unbound {
		v, err = f.t.BindDescriptor(v, owner, owner.Type())
	}
	return f.finish(n.at, v, err)
}

func (n *attribute) lookUp(f *frame, owner Value) (v Value, unbound bool, err error) {
	f.site = n.at
	if f.m.Plain {
		v, err = f.t.GetAttr(owner, n.name)
		return v, false, err
	}
	return n.cache.Load(f.t, owner, n.name)
}

func (n *attribute) assign(f *frame, v Value) (err error) {
	var owner Value
	if n.slot >= 0 && f.locals[n.slot].Present() {
		owner = f.locals[n.slot]
	} else if owner, err = f.evalHolding(n.owner, v); err != nil {
		return err
	}
	return f.check(n.at, n.cache.Store(f.t, owner, n.name, v))
}

func (n *attribute) remove(f *frame) error {
	owner, err := n.owner.eval(f)
	if err != nil {
		return err
	}
	return f.check(n.at, f.t.SetAttr(owner, n.name, Value{}))
}

// evalHolding evaluates node while held stays rooted.
func (f *frame) evalHolding(node expr, held Value) (Value, error) {
	if held.Shared() {
		return node.eval(f)
	}
	height := f.t.Height()
	f.t.Push(held)
	v, err := node.eval(f)
	f.t.Drop(height)
	return v, err
}

type subscript struct {
	owner, key         expr
	ownerSlot, keySlot int
	at                 site
}

func (c *compiler) subscript(owner, key expr, at site) *subscript {
	return &subscript{owner, key, c.slotOf(owner), c.slotOf(key), at}
}

func (n *subscript) eval(f *frame) (owner Value, err error) {
	var key Value
	if n.ownerSlot >= 0 && f.locals[n.ownerSlot].Present() {
		owner = f.locals[n.ownerSlot]
	} else if owner, err = n.owner.eval(f); err != nil {
		return Value{}, err
	}
	switch {
	case n.keySlot >= 0 && f.locals[n.keySlot].Present():
		key = f.locals[n.keySlot]
	case n.ownerSlot >= 0:
		key, err = n.key.eval(f)
	default:
		key, err = f.evalHolding(n.key, owner)
	}
	if err != nil {
		return Value{}, err
	}
	if key.IsSmall() && owner.Type() == object.ListType {
		if items := owner.List().Items; uint64(key.Small()) < uint64(len(items)) {
			return items[key.Small()], nil
		}
	}
	v, err := f.t.GetItem(owner, key)
	return f.finish(n.at, v, err)
}

func (n *subscript) operands(f *frame, held Value) (owner, key Value, err error) {
	height := f.t.Height()
	f.t.Push(held)
	if owner, err = f.operand(n.owner, n.ownerSlot); err == nil {
		f.t.Push(owner)
		key, err = f.operand(n.key, n.keySlot)
	}
	f.t.Drop(height)
	return owner, key, err
}

func (n *subscript) assign(f *frame, v Value) (err error) {
	var owner, key Value
	if n.ownerSlot >= 0 && n.keySlot >= 0 {
		owner, key = f.locals[n.ownerSlot], f.locals[n.keySlot]
	}
	if owner.Absent() || key.Absent() {
		if owner, key, err = n.operands(f, v); err != nil {
			return err
		}
	}
	if key.IsSmall() && owner.Type() == object.ListType {
		if items := owner.List().Items; uint64(key.Small()) < uint64(len(items)) {
			items[key.Small()] = v
			return nil
		}
	}
	return f.check(n.at, f.t.SetItem(owner, key, v))
}

func (n *subscript) remove(f *frame) error {
	owner, key, err := n.operands(f, object.None)
	if err != nil {
		return err
	}
	return f.check(n.at, f.t.DelItem(owner, key))
}

type sliceExpr struct{ parts [3]expr }

func (c *compiler) slice(e *ast.Slice) expr {
	n, values, folded := &sliceExpr{}, [3]Value{}, true
	for i, part := range [...]ast.Expr{e.Lower, e.Upper, e.Step} {
		if n.parts[i] = c.expr(part); part == nil {
			n.parts[i] = &constant{object.None}
		}
		if k, ok := n.parts[i].(*constant); ok {
			values[i] = k.v
		} else {
			folded = false
		}
	}
	if folded {
		return &constant{c.keep(c.t.NewSlice(values[0], values[1], values[2]))}
	}
	return n
}

func (n *sliceExpr) eval(f *frame) (Value, error) {
	height := f.t.Height()
	if err := f.pushAll(n.parts[:]); err != nil {
		return Value{}, err
	}
	parts := f.t.Above(height)
	f.t.Drop(height)
	return f.t.NewSlice(parts[0], parts[1], parts[2]), nil
}

// pushAll evaluates nodes onto the stack of roots.
func (f *frame) pushAll(nodes []expr) error {
	for _, node := range nodes {
		v, err := node.eval(f)
		if err != nil {
			return err
		}
		f.t.Push(v)
	}
	return nil
}
