package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

func (c *compiler) target(e ast.Expr) target {
	c.count()
	var node target
	switch e := e.(type) {
	case *ast.Tuple:
		node = c.unpacking(e, e.Elts)
	case *ast.List:
		node = c.unpacking(e, e.Elts)
	default:
		node = c.place(e)
	}
	if c.replay {
		return &once{node, c.temp()}
	}
	return node
}

func (c *compiler) place(e ast.Expr) variable {
	switch e := e.(type) {
	case *ast.Attribute:
		return c.attribute(c.expr(e.Value), e)
	case *ast.Subscript:
		return c.subscript(c.expr(e.Value), c.expr(e.Slice), c.site(e))
	default:
		return c.store(e.(*ast.Name).Binding, c.site(e))
	}
}

type assignStmt struct {
	target target
	value  expr
}

func (n *assignStmt) exec(f *frame) (flow, error) {
	v, err := n.value.eval(f)
	if err != nil {
		return flowNext, err
	}
	return flowNext, n.target.assign(f, v)
}

type assignLocal struct {
	slot  int
	value expr
	// If the value may be a new generator: where it is handed over, and what is known of the variable.
	made     site
	sighting *sighting
}

func (n *assignLocal) exec(f *frame) (flow, error) {
	f.m.made.at = noSite
	v, err := n.value.eval(f)
	if err != nil {
		return flowNext, err
	}
	if f.locals[n.slot] = v; n.mayChangeClaims(f) {
		return flowNext, n.reclaim(f)
	}
	return flowNext, nil
}

type assignGlobal struct {
	*global
	value expr
}

func (n *assignGlobal) exec(f *frame) (flow, error) {
	v, err := n.value.eval(f)
	if err != nil {
		return flowNext, err
	}
	if n.own(f) {
		*n.place = v
		return flowNext, nil
	}
	return flowNext, n.assign(f, v)
}

type targets []target

func (n targets) assign(f *frame, v Value) error {
	height := f.t.Height()
	f.t.Push(v)
	for _, target := range n {
		if err := target.assign(f, v); err != nil {
			return err
		}
	}
	f.t.Drop(height)
	return nil
}

// dropping is an assignment of None, which scripts use to have an object finalised.
type dropping struct {
	stmt
	place target
	at    site
}

// mayHoldGarbage reports false if a variable is known to hold nothing whose loss could be noticed.
func (f *frame) mayHoldGarbage(place any) bool {
	var v Value
	switch place := place.(type) {
	case *local:
		v = f.locals[place.slot]
	case *global:
		if !place.own(f) {
			return true
		}
		v = *place.place
	default:
		return true
	}
	return v.Present() && !v.Shared() && v.Type() != object.StrType && v.Type() != object.IntType && v.Type() != object.BytesType
}

func (n *dropping) exec(f *frame) (flow, error) {
	hint := f.mayHoldGarbage(n.place)
	if _, err := n.stmt.exec(f); err != nil || !hint {
		return flowNext, err
	}
	if s, ok := n.stmt.(*assignLocal); ok {
		if err := f.drop(localHolder(s.slot), Value{}, nil); err != nil {
			return flowNext, err
		}
	}
	return flowNext, f.check(n.at, f.t.HintGarbage())
}

func (c *compiler) assign(to []ast.Expr, value ast.Expr) stmt {
	for _, e := range to {
		c.replay = c.replay || c.suspending[e]
	}
	if sum, ok := value.(*ast.BinOp); ok && sum.Op == ast.Add && sameName(to[0], sum.Left) {
		c.appending = sum
	}
	node := c.expr(value)
	all := make(targets, len(to))
	for i, e := range to {
		all[i] = c.target(e)
	}
	if len(all) > 1 {
		return &assignStmt{all, node}
	}
	if k, ok := node.(*constant); ok && k.v.IsNone() && !c.code.unit.Library {
		return &dropping{c.assignment(all[0], node), all[0], c.site(value)}
	}
	return c.assignment(all[0], node)
}

func sameName(a, b ast.Expr) bool {
	x, _ := a.(*ast.Name)
	y, _ := b.(*ast.Name)
	return x != nil && y != nil && x.Binding.Name == y.Binding.Name
}

func (c *compiler) assignment(to target, value expr) stmt {
	switch to := to.(type) {
	case *local:
		if made := handsOverAt(value); made != noHandover && to.slot < len(c.code.scope.Slots) && !c.code.scope.Slots[to.slot].Volatile {
			return &assignLocal{to.slot, value, made, c.sightingOf(to.slot)}
		}
		return &assignLocal{slot: to.slot, value: value}
	case *attribute:
		if to.owner.slot >= 0 && !c.t.NoShortcuts {
			return &assignAttribute{to, operandOf(value)}
		}
	case *subscript:
		if !c.t.NoShortcuts {
			return &assignItem{to, operandOf(value)}
		}
	case *unpacking:
		if from, ok := value.(*tupleDisplay); ok && len(to.targets) == 2 && to.star < 0 && len(from.nodes) == 2 && from.starred == nil && !c.t.NoShortcuts {
			return &assignPair{[2]target(to.targets), [2]expr{from.nodes[0].node, from.nodes[1].node}, to.slots}
		}
		if from, ok := value.(*tupleDisplay); ok && len(to.targets) == len(from.nodes) && to.star < 0 && to.memo < 0 && from.starred == nil && !c.t.NoShortcuts {
			return &assignEach{to.targets, from.nodes}
		}
		if to.slots != nil {
			return &unpackLocals{to, operandOf(value)}
		}
	case *global:
		return &assignGlobal{to, value}
	}
	return &assignStmt{to, value}
}

// twice returns a node that evaluates e, and one that gives the same value again afterwards.
func (c *compiler) twice(e ast.Expr) (first, again expr) {
	first = c.expr(e)
	switch first.(type) {
	case *constant, *local:
		return first, first
	}
	slot := c.temp()
	return &namedExpr{first, &local{slot: slot}}, &lastUse{slot}
}

// lastUse reads a temporary and lets go of its value.
type lastUse struct{ slot int }

func (n *lastUse) eval(f *frame) (Value, error) {
	v := f.locals[n.slot]
	f.locals[n.slot] = Value{}
	return v, nil
}

func (c *compiler) augmentedAssign(s *ast.AugAssign) stmt {
	c.replay = c.suspending[s]
	var current expr
	var to target
	switch e := s.Target.(type) {
	case *ast.Attribute:
		first, again := c.twice(e.Value)
		current, to = c.loadAttribute(first, e), c.attribute(again, e)
	case *ast.Subscript:
		owner, ownerAgain := c.twice(e.Value)
		key, keyAgain := c.twice(e.Slice)
		at := c.site(e)
		current, to = c.subscript(owner, key, at), c.subscript(ownerAgain, keyAgain, at)
	case *ast.Name:
		at := c.site(e)
		current, to = c.load(e.Binding, at), c.store(e.Binding, at)
	}
	return c.assignment(to, c.binary(operatorOf(s.Op), c.memoize(current), c.expr(s.Value), c.site(s), augmented))
}

func (c *compiler) annotatedAssign(s *ast.AnnAssign) stmt {
	var b block
	at := c.site(s)
	add := func(node stmt) { b = append(b, step{node, at}) }
	if s.Value != nil {
		add(c.assign([]ast.Expr{s.Target}, s.Value))
	} else {
		ast.Children(s.Target, func(part ast.Node) { add(&exprStmt{c.root(part.(ast.Expr))}) })
	}
	c.replay = false
	if kind := c.code.scope.Kind; kind == ast.ModuleScope || kind == ast.ClassScope {
		if annotation := c.annotation(s.Annotation); s.Simple {
			all := c.global(ast.Binding{Name: "__annotations__", Kind: ast.Namespace}, at)
			add(&assignStmt{c.subscript(all, &constant{c.name(s.Target.(*ast.Name).Binding.Name)}, at), annotation})
		} else {
			add(&exprStmt{annotation})
		}
	}
	if len(b) == 1 {
		return b[0].stmt
	}
	return b
}

func (c *compiler) annotation(e ast.Expr) expr {
	if c.code.unit.Tree.Future&ast.FutureAnnotations != 0 {
		return &constant{c.name(ast.Unparse(e))}
	}
	return c.expr(e)
}

type setUpAnnotations struct{ key Value }

func (n *setUpAnnotations) exec(f *frame) (flow, error) {
	namespace := f.namespace.Or(f.globals.Value())
	existing, err := f.t.OptionalItem(namespace, n.key)
	if existing.Absent() && err == nil {
		err = f.t.SetItem(namespace, n.key, f.t.NewDict().Value())
	}
	return flowNext, f.check(0, err)
}

type deleteStmt struct {
	place deleter
	hint  bool
	at    site
}

func (c *compiler) deletions(places []ast.Expr) (b block) {
	for _, e := range places {
		switch e := e.(type) {
		case *ast.Tuple:
			b = append(b, c.deletions(e.Elts)...)
		case *ast.List:
			b = append(b, c.deletions(e.Elts)...)
		default:
			c.replay = c.suspending[e]
			at := c.site(e)
			b = append(b, step{&deleteStmt{c.place(e), !c.code.unit.Library, at}, at})
		}
	}
	return b
}

func (n *deleteStmt) exec(f *frame) (flow, error) {
	hint := n.hint && f.mayHoldGarbage(n.place)
	if err := n.place.remove(f); err != nil || !hint {
		return flowNext, err
	}
	return flowNext, f.check(n.at, f.t.HintGarbage())
}

type namedExpr struct {
	value  expr
	target target
}

func (n *namedExpr) eval(f *frame) (Value, error) {
	v, err := n.value.eval(f)
	if err != nil {
		return Value{}, err
	}
	return v, n.target.assign(f, v)
}
