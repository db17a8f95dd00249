package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A comprehension runs in the enclosing frame, as loops that add to a temporary.
type comprehension struct {
	class  *object.Type // Nil if its loop makes the result.
	result int
	slots  []int32
	loops  block
}

func (c *compiler) comprehension(e ast.Expr, class *object.Type, clauses []*ast.Comprehension, slots []int32, key, value ast.Expr) expr {
	n := &comprehension{class: class, result: c.temp(), slots: slots}
	c.replay = false
	n.loops = c.clauses(clauses, c.root(clauses[0].Iter), func() block {
		at := c.site(value)
		c.replay = key != nil && c.suspending[value]
		add := &accumulate{n.result, c.expr(key), operandOf(c.root(value)), c.site(e)}
		if c.replay = false; class == object.ListType {
			return block{{(*appendItem)(add), at}}
		}
		return block{{add, at}}
	})
	if loop, ok := n.loops[0].stmt.(*forStmt); ok && class == object.ListType && !c.t.NoShortcuts {
		n.class, loop.fills, loop.filtered = nil, &local{slot: n.result}, len(clauses) > 1 || len(clauses[0].Ifs) > 0
	}
	return n
}

// clauses compiles the "for" and "if" clauses around a body.
func (c *compiler) clauses(clauses []*ast.Comprehension, iterable expr, innermost func() block) block {
	clause := clauses[0]
	var guarded func(tests []ast.Expr) block
	guarded = func(tests []ast.Expr) block {
		switch {
		case len(tests) > 0:
			return block{{c.branch(func() ifStmt { return ifStmt{test: c.rootCond(tests[0]), body: guarded(tests[1:])} }), c.site(tests[0])}}
		case len(clauses) > 1:
			return c.clauses(clauses[1:], c.root(clauses[1].Iter), innermost)
		}
		return innermost()
	}
	to, body := c.bindThen(clause.Target, func() block { return guarded(clause.Ifs) })
	at := c.site(clause.Iter)
	return block{{c.loop(clause.Async, to, iterable, body, nil, at), at}}
}

func (n *comprehension) eval(f *frame) (Value, error) {
	t, height, at := f.t, f.t.Height(), f.site
	if !f.resuming {
		switch n.class {
		case nil:
		case object.ListType:
			f.locals[n.result] = t.AdoptList(nil).Value()
		case object.SetType:
			f.locals[n.result] = t.NewSet(n.class).Value()
		default:
			f.locals[n.result] = t.NewDict().Value()
		}
		for _, slot := range n.slots {
			if f.code.scope.Slots[slot].Cell {
				f.locals[slot] = t.NewCell(Value{}).Value()
			}
		}
	}
	_, err := n.loops[0].exec(f)
	if suspended(err) {
		return Value{}, err
	}
	result := f.locals[n.result]
	f.locals[n.result] = Value{}
	for _, slot := range n.slots {
		f.locals[slot] = Value{}
	}
	if t.Drop(height); err == nil {
		f.site = at
	}
	return result, err
}

// An accumulate adds to the result of a set or dict comprehension.
type accumulate struct {
	result int
	key    expr
	value  operand
	at     site
}

func (n *accumulate) exec(f *frame) (_ flow, err error) {
	var key, v Value
	if n.key == nil {
		v, err = n.value.node.eval(f)
	} else if key, err = n.key.eval(f); err == nil {
		v, err = n.value.evalHolding(f, key)
	}
	if err != nil {
		return flowNext, err
	}
	if result := f.locals[n.result]; n.key == nil {
		err = result.Set().Add(f.t, v)
	} else {
		err = result.Dict().Set(f.t, key, v)
	}
	return flowNext, f.check(n.at, err)
}

// An appendItem is an accumulate for a list.
type appendItem accumulate

func (n *appendItem) exec(f *frame) (_ flow, err error) {
	v := n.value.peek(f)
	if v.Absent() {
		if v, err = n.value.node.eval(f); err != nil {
			return flowNext, err
		}
	}
	l := f.locals[n.result].List()
	if len(l.Items) == cap(l.Items) {
		return flowNext, f.check(n.at, l.Append(f.t, v))
	}
	l.Items = append(l.Items, v)
	return flowNext, nil
}

func (c *compiler) generatorExpBody(e *ast.GeneratorExp) block {
	return c.clauses(e.Generators, &local{slot: 0}, func() block {
		at := c.site(e.Elt)
		y := c.yield(c.root(e.Elt), c.suspending[e.Elt], at)
		if y.nested || c.t.NoShortcuts {
			return block{{&exprStmt{y}, at}}
		}
		return block{{(*yieldStmt)(y), at}}
	})
}

type generatorExp struct {
	code     *Code
	iterable source
	async    bool
	at       site
}

func (n *generatorExp) eval(f *frame) (Value, error) {
	items, err := n.iterable.eval(f, holder(n.at))
	if err != nil {
		return Value{}, err
	}
	height := f.t.Height()
	if f.t.Push(items); n.async {
		items, err = asyncIter(f.t, items)
	} else {
		items, err = f.begin(items, holder(n.at))
	}
	if err == nil {
		err = n.code.prepare()
	}
	if f.t.Drop(height); err != nil {
		return Value{}, f.fail(n.at, f.drop(holder(n.at), Value{}, err))
	}
	inner := f.m.acquire(nil, n.code, f.globals, f.builtins)
	locals := inner.locals
	locals[0] = items
	for _, slot := range n.code.cells {
		locals[slot] = f.t.NewCell(Value{}).Value()
	}
	for _, capture := range n.code.scope.Captures {
		locals[capture.Inner] = f.locals[capture.Outer]
	}
	if len(f.claims) > 0 {
		f.passOn(holder(n.at), n.at)
		inner.adopt(localHolder(0))
	}
	g := f.m.newGenerator(inner)
	f.m.made.at = n.at
	return g.Value(), nil
}
