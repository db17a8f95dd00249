package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// cond compiles an operand that is only tested for truth.
func (c *compiler) cond(e ast.Expr) cond { return c.memoizeCond(c.rootCond(e)) }

func (c *compiler) memoizeCond(node cond) cond {
	if c.replay {
		return &truth{operand: operandOf(c.memoize(&boolValue{node}))}
	}
	return node
}

// rootCond is to cond as root is to expr.
func (c *compiler) rootCond(e ast.Expr) cond {
	outer := c.replay
	c.replay = c.suspending[e]
	defer func() { c.replay = outer }()
	switch e := e.(type) {
	case *ast.UnaryOp:
		if e.Op == ast.Not {
			return negated(c.rootCond(e.Operand))
		}
	case *ast.IfExp:
		return &eitherCond{c.cond(e.Test), c.rootCond(e.Body), c.rootCond(e.OrElse)}
	case *ast.BoolOp:
		n := &junction{stopAt: e.Op == ast.Or}
		for _, operand := range e.Values {
			n.operands = append(n.operands, c.cond(operand))
		}
		return n
	}
	return c.truthOf(c.bare(e), c.site(e))
}

// branches reports whether rootCond may test the parts of e, and not its value.
func branches(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BoolOp, *ast.IfExp, *ast.UnaryOp:
		return true
	case *ast.Compare:
		return len(e.Ops) > 1
	}
	return false
}

func (c *compiler) truthOf(node expr, at site) cond {
	switch node := node.(type) {
	case *boolValue:
		return node.cond
	case *instanceCheck:
		return &instanceTest{node, truth{operand: operandOf(node.call), at: at}}
	case *comparison:
		return specializeComparison(*node, node.shape)
	case *shortCircuit:
		if node.chain {
			n := &junction{}
			for _, link := range node.operands {
				n.operands = append(n.operands, c.memoizeCond(c.truthOf(link, at)))
			}
			return n
		}
	}
	return &truth{operand: operandOf(node), at: at}
}

type truth struct {
	operand operand
	at      site
	inverse bool
}

func (n *truth) test(f *frame) (ok bool, err error) {
	v := n.operand.peek(f)
	if v.Absent() {
		if v, err = n.operand.node.eval(f); err != nil {
			return false, err
		}
	}
	if v.IsBool() || v.IsSmall() {
		return v.Small() != 0 != n.inverse, nil
	}
	if v.IsNone() {
		return n.inverse, nil
	}
	ok, err = f.t.Truth(v)
	return ok != n.inverse, f.check(n.at, err)
}

type boolValue struct{ cond cond }

func (n *boolValue) eval(f *frame) (Value, error) {
	ok, err := n.cond.test(f)
	return object.Bool(ok), err
}

type not struct{ operand cond }

// negated returns the opposite of a condition, which it may change.
func negated(node cond) cond {
	switch n := node.(type) {
	case *truth:
		n.inverse = !n.inverse
	case *identity:
		n.want = !n.want
	case *membership:
		n.want = !n.want
	default:
		return &not{node}
	}
	return node
}

func (n *not) test(f *frame) (bool, error) {
	ok, err := n.operand.test(f)
	return !ok, err
}

// A junction is "and" or "or" as a condition.
type junction struct {
	operands []cond
	stopAt   bool
}

func (n *junction) test(f *frame) (bool, error) {
	for _, operand := range n.operands {
		if ok, err := operand.test(f); ok == n.stopAt || err != nil {
			return ok, err
		}
	}
	return !n.stopAt, nil
}

// A shortCircuit is "and" or "or" as a value, or a chain of comparisons.
type shortCircuit struct {
	operands      []expr
	stopAt, chain bool
	at            site
}

func (c *compiler) boolOp(e *ast.BoolOp) expr {
	n := &shortCircuit{stopAt: e.Op == ast.Or, at: c.site(e)}
	for _, operand := range e.Values {
		n.operands = append(n.operands, c.root(operand))
	}
	return n
}

func (n *shortCircuit) eval(f *frame) (Value, error) {
	for i := f.phase(); ; i++ {
		v, err := n.operands[i].eval(f)
		if err != nil || i == len(n.operands)-1 {
			return v, f.savePhase(err, i)
		}
		if ok, err := f.t.Truth(v); ok == n.stopAt || err != nil {
			return f.finish(n.at, v, err)
		}
	}
}

type ifExp struct {
	test         cond
	body, orElse operand
}

func (n *ifExp) eval(f *frame) (Value, error) {
	ok, err := n.test.test(f)
	if err != nil {
		return Value{}, err
	}
	chosen := &n.orElse
	if ok {
		chosen = &n.body
	}
	if v := chosen.peek(f); v.Present() {
		return v, nil
	}
	return chosen.node.eval(f)
}

// An eitherCond is an ifExp as a condition.
type eitherCond struct{ when, body, orElse cond }

func (n *eitherCond) test(f *frame) (bool, error) {
	switch ok, err := n.when.test(f); {
	case err != nil:
		return false, err
	case ok:
		return n.body.test(f)
	}
	return n.orElse.test(f)
}

func (c *compiler) compare(e *ast.Compare) expr {
	at := c.site(e)
	chain := &shortCircuit{chain: true, at: at}
	left := c.expr(e.Left)
	for i, op := range e.Ops {
		var right, again expr
		if i < len(e.Ops)-1 {
			right, again = c.twice(e.Comparators[i])
			again = c.memoize(again)
		} else if right = c.expr(e.Comparators[i]); op >= ast.In {
			right = c.unchanging(right)
			c.inSight(right) // Only the last: another is the next comparison's item too.
		}
		chain.operands = append(chain.operands, c.comparison(op, left, right, at))
		left = again
	}
	if len(e.Ops) == 1 {
		return chain.operands[0]
	}
	return chain
}

func (c *compiler) comparison(op ast.CmpOp, left, right expr, at site) expr {
	operands, shape := c.operands(left, right, at)
	switch op {
	case ast.Is, ast.IsNot:
		return &boolValue{&identity{operands, op == ast.Is, shape == "LC"}}
	case ast.In, ast.NotIn:
		if tuple, ok := left.(*tupleDisplay); ok && tuple.starred == nil && !c.t.NoShortcuts {
			return &boolValue{&tupleMembership{append(slices.Clip(tuple.nodes), operandOf(right)), op == ast.In, at}}
		}
		if handsOverAt(right) != noHandover {
			return &boolValue{&searchMade{operandOf(left), c.source(right), op == ast.In, at}}
		}
		return &boolValue{&membership{operands, op == ast.In}}
	default:
		return &comparison{operands, [...]object.Comparison{object.Eq, object.Ne, object.Lt, object.Le, object.Gt, object.Ge}[op], shape}
	}
}

type comparison struct {
	operands
	op    object.Comparison
	shape string
}

func (n *comparison) eval(f *frame) (Value, error) {
	a, b, err := n.both(f)
	if err != nil {
		return Value{}, err
	}
	v, err := f.t.Compare(n.op, a, b)
	return f.finish(n.at, v, err)
}

func (n *comparison) test(f *frame) (bool, error) {
	a, b, err := n.both(f)
	if err != nil {
		return false, err
	}
	return n.holds(f, a, b)
}

func (n *comparison) holds(f *frame, a, b Value) (bool, error) {
	if a.Absent() || b.Absent() {
		return false, n.unbound(f, a)
	}
	if (n.op == object.Eq || n.op == object.Ne) && a.Type() == object.StrType && b.Type() == object.StrType && a.Str().Len() < 256 {
		return a.Str().Equals(b.Str()) == (n.op == object.Eq), nil
	}
	ok, err := f.t.Test(n.op, a, b)
	return ok, f.check(n.at, err)
}

type identity struct {
	operands
	want   bool
	direct bool // A local and a constant.
}

func (n *identity) test(f *frame) (bool, error) {
	if n.direct && f.locals[n.leftSlot].Present() {
		return (f.locals[n.leftSlot] == n.constant) == n.want, nil
	}
	a, b, err := n.both(f)
	return (a == b) == n.want, err
}

type membership struct {
	operands
	want bool
}

func (n *membership) test(f *frame) (bool, error) {
	item, container, err := n.both(f)
	if err != nil {
		return false, err
	}
	found, err := f.t.Contains(container, item)
	return found == n.want, f.check(n.at, err)
}

// A searchMade is a membership whose container may be a new generator.
type searchMade struct {
	item      operand
	container source
	want      bool
	at        site
}

func (n *searchMade) test(f *frame) (found bool, err error) {
	item, height := n.item.peek(f), f.t.Height()
	if item.Absent() {
		if item, err = n.item.node.eval(f); err != nil {
			return false, err
		}
	}
	f.t.Push(item)
	container, err := n.container.eval(f, holder(n.at))
	if err != nil {
		return false, err
	}
	found, err = f.t.Contains(container, item)
	f.t.Drop(height)
	return found == n.want, f.check(n.at, f.letGo(holder(n.at), Value{}, err))
}

// A tupleMembership is "(a, b) in container", with no tuple for a dict or a set.
type tupleMembership struct {
	nodes []operand // The items, then the container.
	want  bool
	at    site
}

func (n *tupleMembership) test(f *frame) (found bool, err error) {
	t, height := f.t, f.t.Height()
	if err := f.pushAll(n.nodes); err != nil {
		return false, err
	}
	items, container := t.Above(height)[:len(n.nodes)-1], t.Above(height)[len(n.nodes)-1]
	if v, sure := t.FindTuple(container, items); sure {
		found = v.Present()
	} else if v, err = t.NewTuple(object.TupleType, items); err == nil {
		found, err = t.Contains(container, v)
	}
	t.Drop(height)
	return found == n.want, f.check(n.at, err)
}
