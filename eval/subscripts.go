package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type subscript struct {
	owner, key operand
	at         site
}

func (c *compiler) subscript(owner, key expr, at site) *subscript {
	return &subscript{operandOf(owner), operandOf(key), at}
}

// loadItem returns the best node for reading n.
func (c *compiler) loadItem(n *subscript) expr {
	switch key := n.key.node.(type) {
	case *sliceExpr:
		if key.parts[2].constant.IsNone() && !c.t.NoShortcuts {
			return &slicing{[...]operand{n.owner, key.parts[0], key.parts[1]}, n.at}
		}
	case *tupleDisplay:
		if key.starred == nil && !c.t.NoShortcuts {
			return &tupleLookup{n.owner.node, key.nodes, n.at}
		}
	}
	if n.owner.slot >= 0 && (n.key.slot >= 0 || n.key.constant.Present()) && !c.t.NoShortcuts {
		return (*localItem)(n)
	}
	return n
}

// A localItem is a subscript of a local, by a local or a constant.
type localItem subscript

func (n *localItem) eval(f *frame) (Value, error) {
	owner, key := f.locals[n.owner.slot], n.key.peek(f)
	if owner.Absent() || key.Absent() {
		return (*subscript)(n).eval(f)
	}
	if items, _ := object.ExactItems(owner); key.IsSmall() && uint64(key.Small()) < uint64(len(items)) {
		return items[key.Small()], nil
	}
	if owner.Type() == object.DictType {
		if v, _ := owner.Dict().QuickGet(f.t, key); v.Present() {
			return v, nil
		}
	}
	v, err := f.t.GetItem(owner, key)
	return f.finish(n.at, v, err)
}

func (n *subscript) eval(f *frame) (owner Value, err error) {
	var key Value
	if owner = n.owner.peek(f); owner.Absent() {
		if owner, err = n.owner.node.eval(f); err != nil {
			return Value{}, err
		}
		if key = n.key.peek(f); key.Absent() {
			key, err = n.key.evalHolding(f, owner)
		}
	} else if key = n.key.peek(f); key.Absent() {
		key, err = n.key.node.eval(f)
	}
	if err != nil {
		return Value{}, err
	}
	if key.IsSmall() {
		if items, _ := object.ExactItems(owner); uint64(key.Small()) < uint64(len(items)) {
			return items[key.Small()], nil
		}
		if owner.Type() == object.StrType && uint64(key.Small()) < uint64(owner.Str().Len()) {
			return owner.Str().At(f.t, int(key.Small())), nil
		}
	} else if owner.Type() == object.DictType {
		if v, _ := owner.Dict().QuickGet(f.t, key); v.Present() {
			return v, nil
		}
	}
	v, err := f.t.GetItem(owner, key)
	return f.finish(n.at, v, err)
}

// operands evaluates the owner and the key while held stays rooted.
func (n *subscript) operands(f *frame, held Value) (owner, key Value, err error) {
	if owner = n.owner.peek(f); owner.Absent() {
		if owner, err = n.owner.evalHolding(f, held); err != nil {
			return Value{}, Value{}, err
		}
	}
	if key = n.key.peek(f); key.Absent() {
		key, err = n.key.evalHoldingBoth(f, owner, held)
	}
	return owner, key, err
}

func (n *subscript) assign(f *frame, v Value) error {
	owner, key, err := n.operands(f, v)
	if err != nil {
		return err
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

// An assignItem is "owner[key] = value".
type assignItem struct {
	*subscript
	value operand
}

func (n *assignItem) exec(f *frame) (_ flow, err error) {
	v := n.value.peek(f)
	if v.Absent() {
		if v, err = n.value.node.eval(f); err != nil {
			return flowNext, err
		}
	}
	owner, key := n.owner.peek(f), n.key.peek(f)
	if owner.Absent() || key.Absent() {
		if n.owner.name != nil && n.key.name != nil {
			owner, key = n.owner.name.cached(f), n.key.name.cached(f)
		}
	}
	if owner.Absent() || key.Absent() {
		if owner, key, err = n.operands(f, v); err != nil {
			return flowNext, err
		}
	}
	if key.IsSmall() && owner.Type() == object.ListType {
		if items := owner.List().Items; uint64(key.Small()) < uint64(len(items)) {
			items[key.Small()] = v
			return flowNext, nil
		}
	}
	if owner.Type() == object.DictType {
		return flowNext, f.check(n.at, owner.Dict().Set(f.t, key, v))
	}
	return flowNext, f.check(n.at, f.t.SetItem(owner, key, v))
}

// A slicing is "owner[start:stop]", with no slice object for the built-in sequences.
type slicing struct {
	parts [3]operand // The owner, the start and the stop.
	at    site
}

func (n *slicing) eval(f *frame) (v Value, err error) {
	t, height := f.t, f.t.Height()
	if owner, start, stop := n.parts[0].peek(f), n.parts[1].peek(f), n.parts[2].peek(f); owner.Present() && start.Present() && stop.Present() {
		if v, err = t.QuickSlice(owner, start, stop); v.Present() || err != nil {
			return f.finish(n.at, v, err)
		}
	}
	if err := f.pushAll(n.parts[:]); err != nil {
		return Value{}, err
	}
	parts := t.Above(height)
	if v, err = t.QuickSlice(parts[0], parts[1], parts[2]); v.Absent() && err == nil {
		v, err = t.GetItem(parts[0], t.NewSlice(parts[1], parts[2], object.None))
	}
	t.Drop(height)
	return f.finish(n.at, v, err)
}

// A tupleLookup is "owner[a, b]", with no tuple if the owner is a dict.
type tupleLookup struct {
	owner expr
	items []operand
	at    site
}

func (n *tupleLookup) eval(f *frame) (Value, error) {
	t, height := f.t, f.t.Height()
	owner, err := n.owner.eval(f)
	if t.Push(owner); err == nil {
		err = f.pushAll(n.items)
	}
	if err != nil {
		return Value{}, err
	}
	v, _ := t.FindTuple(owner, t.Above(height+1))
	if v.Absent() || owner.Type() != object.DictType {
		if v, err = t.NewTuple(object.TupleType, t.Above(height+1)); err == nil {
			v, err = t.GetItem(owner, v)
		}
	}
	t.Drop(height)
	return f.finish(n.at, v, err)
}

type sliceExpr struct{ parts [3]operand }

func (c *compiler) slice(e *ast.Slice) expr {
	n, folded := &sliceExpr{}, true
	for i, part := range [...]ast.Expr{e.Lower, e.Upper, e.Step} {
		if n.parts[i] = operandOf(c.expr(part)); part == nil {
			n.parts[i] = operandOf(&constant{object.None})
		}
		folded = folded && n.parts[i].constant.Present()
	}
	if folded {
		return &constant{c.keep(c.t.NewSlice(n.parts[0].constant, n.parts[1].constant, n.parts[2].constant))}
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
