package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

type subscript struct {
	owner, key expr
	at         site
}

func (c *compiler) subscript(owner, key expr, at site) *subscript { return &subscript{owner, key, at} }

// loadItem returns the best node for reading n.
func (c *compiler) loadItem(n *subscript) expr {
	switch key := n.key.(type) {
	case *sliceExpr:
		if step, ok := key.parts[2].(*constant); ok && step.v.IsNone() && !c.plain {
			return &slicing{n.owner, key.parts[0], key.parts[1], n.at}
		}
	case *tupleDisplay:
		if key.starred == nil && !c.plain {
			return &tupleLookup{n.owner, key.nodes, n.at}
		}
	}
	return n
}

func (n *subscript) eval(f *frame) (owner Value, err error) {
	var key Value
	if owner = f.peek(n.owner); owner.Absent() {
		if owner, err = n.owner.eval(f); err != nil {
			return Value{}, err
		}
		if key = f.peek(n.key); key.Absent() {
			key, err = f.evalHolding(n.key, owner)
		}
	} else if key = f.peek(n.key); key.Absent() {
		key, err = n.key.eval(f)
	}
	if err != nil {
		return Value{}, err
	}
	if key.IsSmall() {
		if items, _ := object.ExactItems(owner); uint64(key.Small()) < uint64(len(items)) {
			return items[key.Small()], nil
		}
	}
	v, err := f.t.GetItem(owner, key)
	return f.finish(n.at, v, err)
}

// operands evaluates the owner and the key while held stays rooted.
func (n *subscript) operands(f *frame, held Value) (owner, key Value, err error) {
	if owner = f.peek(n.owner); owner.Absent() {
		if owner, err = f.evalHolding(n.owner, held); err != nil {
			return Value{}, Value{}, err
		}
	}
	if key = f.peek(n.key); key.Absent() {
		key, err = f.evalHoldingBoth(n.key, owner, held)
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
	value expr
}

func (n *assignItem) exec(f *frame) (_ flow, err error) {
	v := f.peek(n.value)
	if v.Absent() {
		if v, err = n.value.eval(f); err != nil {
			return flowNext, err
		}
	}
	owner, key := f.peek(n.owner), f.peek(n.key)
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
	return flowNext, f.check(n.at, f.t.SetItem(owner, key, v))
}

// A slicing is "owner[start:stop]", with no slice object for the built-in sequences.
type slicing struct {
	owner, start, stop expr
	at                 site
}

func (n *slicing) eval(f *frame) (v Value, err error) {
	t, height := f.t, f.t.Height()
	if err := f.pushAll([]expr{n.owner, n.start, n.stop}); err != nil {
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
	items []expr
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
