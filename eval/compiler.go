package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// An expr is the node of an expression. If it fails, it may leave roots on the thread's
// stack: whatever catches the error drops them.
type expr interface {
	eval(f *frame) (Value, error)
}

// A cond is the node of an expression that is only tested for truth.
type cond interface {
	test(f *frame) (bool, error)
}

// A target is the node of something that is assigned to.
type target interface {
	assign(f *frame, v Value) error
}

// A stmt is the node of a statement.
type stmt interface {
	exec(f *frame) (flow, error)
}

// A flow says how a statement ended, if it did not fail.
type flow uint8

const (
	flowNext flow = iota
	flowContinue
	flowBreak
	flowReturn
	flowYield // See tailYield.
)

// goesOn reports whether a loop whose body ended this way takes its next turn.
func (how flow) goesOn() bool { return how <= flowContinue }

// A compiler builds the nodes of one code object. If the budget runs out it unwinds at once, so
// that no rule about nodes has to allow for a part that is missing.
type compiler struct {
	code *Code
	t    *object.Thread
	// inherited are the constants that the code had in a template, which keep their identity in a fork.
	inherited []Value

	suspending  map[ast.Node]bool // The nodes that contain a yield or an await.
	sightings   []sighting        // For each variable, once one is needed.
	appending   *ast.BinOp        // The sum in the latest "a = a + b".
	suspensions int               // How many places to resume at have been compiled.
	replay      bool              // The enclosing expression can suspend; see memo.
}

// A shortage unwinds the compiler, as a panic that guard recovers.
type shortage struct{ err error }

func (c *compiler) must(err error) {
	if err != nil {
		panic(shortage{err})
	}
}

// guard returns the shortage that has ended work, or nil.
func (c *compiler) guard(work func()) (err error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case shortage:
			err = recovered.err
		default:
			panic(recovered)
		}
	}()
	work()
	return nil
}

// count charges for one node.
func (c *compiler) count() {
	c.code.nodes++
	c.must(c.t.Grow(nodeBytes))
}

func (c *compiler) site(n ast.Node) site { return c.siteOf(n.Pos()) }

func (c *compiler) siteOf(span ast.Span) site {
	c.code.spans = append(c.code.spans, span)
	return site(len(c.code.spans) - 1)
}

// temp returns a new slot of the frame.
func (c *compiler) temp() int {
	c.code.slots++
	return c.code.slots - 1
}

// keep returns v as a constant, which lives as long as the code.
func (c *compiler) keep(v Value) Value {
	if isUniversal(v) {
		return v
	}
	return c.list(v)
}

// isUniversal reports whether v is the same in every run. A template's objects are shared only by its forks.
func isUniversal(v Value) bool {
	switch v.Kind() {
	case object.KindStr:
		return v.Shared() && len(v.Str().String()) <= 1
	case object.KindBuiltin, object.KindType:
		return v.Shared()
	default:
		return v.Kind() >= object.KindSingleton && v.Kind() <= object.KindFloat || v == object.EmptyTuple
	}
}

// list adds v to the constants, or in a fork the equal one that the template had there.
func (c *compiler) list(v Value) Value {
	if at := len(c.code.constants); at < len(c.inherited) {
		v = c.inherited[at]
	}
	c.code.constants = append(c.code.constants, v)
	return v
}

func (c *compiler) name(s string) Value { return c.keep(c.text(s)) }

// names returns a tuple of them as a constant.
func (c *compiler) names(texts []string) Value {
	tuple := c.t.BlankTuple(len(texts))
	for i, text := range texts {
		tuple.Items[i] = c.text(text)
	}
	return c.keep(tuple.Value())
}

func (c *compiler) cache(part cache) { c.code.wiring.caches = append(c.code.wiring.caches, part) }

func (c *compiler) nested(node ast.Node, scope *ast.Scope) *Code {
	return c.nestedAs(newOutline(c.code.filename, node, scope))
}

// nestedAs completes a new outline, which has the file name of c's code, and returns its code object.
func (c *compiler) nestedAs(o *outline) *Code {
	o.edited = c.code.edited
	return object.As[Code](c.list(c.code.m.newCode(c.code.unit, o).Value()))
}

func (c *compiler) optimize() int { return c.code.unit.optimize(c.t) }

func (c *compiler) scopeBody() block {
	code := c.code
	if code.build != nil {
		return code.build(c)
	}
	if code.kind != notGenerator {
		c.suspending = map[ast.Node]bool{}
		c.findSuspensions(code.node, true)
	}
	switch n := code.node.(type) {
	case *ast.FunctionDef:
		return c.block(n.Body)
	case *ast.Lambda:
		return c.returning(n.Body)
	case *ast.GeneratorExp:
		return c.generatorExpBody(n)
	case *ast.ClassDef:
		return c.classBody(n)
	default:
		return c.moduleBody(n.(*ast.Module))
	}
}

func (c *compiler) returning(e ast.Expr) block {
	return block{{&returnStmt{operandOf(c.root(e))}, c.site(e)}}
}

func (c *compiler) moduleBody(m *ast.Module) block {
	if m.Mode == ast.Eval {
		return c.returning(m.Body[0].(*ast.ExprStmt).Value)
	}
	return append(c.prologue(m.Body), c.block(m.Body)...)
}

// prologue sets __annotations__ and __doc__ for a module or a class.
func (c *compiler) prologue(body []ast.Stmt) (b block) {
	if c.code.scope.HasAnnotations {
		b = append(b, step{stmt: &setUpAnnotations{c.name("__annotations__")}})
	}
	if doc, ok := ast.Docstring(body); ok && c.optimize() < 2 && !c.interactive() {
		cleaned, err := cleanDoc(c.t, doc)
		c.must(err)
		b = append(b, c.define("__doc__", &constant{c.name(cleaned.Str().String())}))
	}
	return b
}

func (c *compiler) interactive() bool {
	m, ok := c.code.node.(*ast.Module)
	return ok && m.Mode == ast.Single
}

// givesResult reports whether s ends a snippet.
func (c *compiler) givesResult(s ast.Stmt) bool {
	m, ok := c.code.node.(*ast.Module)
	return ok && c.code.unit.Snippet && m.Body[len(m.Body)-1] == s
}

// define returns the statement that sets a name in a module's or a class's namespace.
func (c *compiler) define(name string, value expr) step {
	return step{stmt: &assignStmt{c.store(ast.Binding{Name: name, Kind: ast.Namespace}, 0), value}}
}

// root compiles an expression that is not evaluated again once it has a value.
func (c *compiler) root(e ast.Expr) expr {
	if e == nil {
		return nil
	}
	outer := c.replay
	c.replay = c.suspending[e]
	node := c.bare(e)
	c.replay = outer
	return node
}

// expr compiles an operand, which may be nil.
func (c *compiler) expr(e ast.Expr) expr { return c.memoize(c.root(e)) }

func (c *compiler) exprs(list []ast.Expr) []expr {
	nodes := make([]expr, len(list))
	for i, e := range list {
		nodes[i] = c.expr(e)
	}
	return nodes
}

func (c *compiler) bare(e ast.Expr) expr {
	c.count()
	switch e := e.(type) {
	case *ast.Constant:
		return &constant{c.keep(c.literal(e.Value))}
	case *ast.Name:
		return c.load(e.Binding, c.site(e))
	case *ast.Attribute:
		return c.loadAttribute(c.expr(e.Value), e)
	case *ast.Subscript:
		return c.loadItem(c.subscript(c.expr(e.Value), c.expr(e.Slice), c.site(e)))
	case *ast.Call:
		return c.call(e)
	case *ast.BinOp:
		if joined := c.asFString(e); joined != nil {
			return c.fString(joined)
		}
		how := noUpdate
		if e == c.appending {
			how = spelledOut
		}
		return c.binary(operatorOf(e.Op), c.expr(e.Left), c.expr(e.Right), c.site(e), how)
	case *ast.UnaryOp:
		return c.unary(e)
	case *ast.Compare:
		return c.compare(e)
	case *ast.BoolOp:
		return c.boolOp(e)
	case *ast.IfExp:
		return &ifExp{c.cond(e.Test), operandOf(c.root(e.Body)), operandOf(c.root(e.OrElse))}
	case *ast.NamedExpr:
		return &namedExpr{c.root(e.Value), c.target(e.Target)}
	case *ast.Tuple:
		return c.tuple(e)
	case *ast.List:
		return &listDisplay{c.sequence(e.Elts, c.site(e))}
	case *ast.Set:
		return c.set(e)
	case *ast.Dict:
		return c.dict(e)
	case *ast.Slice:
		return c.slice(e)
	case *ast.JoinedStr:
		return c.fString(e)
	case *ast.FormattedValue:
		return c.formattedValue(e)
	case *ast.Lambda:
		return c.function(e, e.Args, e.Scope)
	case *ast.ListComp:
		return c.comprehension(e, object.ListType, e.Generators, e.Slots, nil, e.Elt)
	case *ast.SetComp:
		return c.comprehension(e, object.SetType, e.Generators, e.Slots, nil, e.Elt)
	case *ast.DictComp:
		return c.comprehension(e, object.DictType, e.Generators, e.Slots, e.Key, e.Value)
	case *ast.GeneratorExp:
		first := e.Generators[0]
		return &generatorExp{c.nested(e, e.Scope), c.source(c.unchanging(c.root(first.Iter))), first.Async, c.site(first.Iter)}
	case *ast.Yield:
		return c.yield(c.root(e.Value), c.suspending[e.Value], c.site(e))
	case *ast.YieldFrom:
		c.suspensions++
		return &delegation{operand: c.source(c.root(e.Value)), nested: c.suspending[e.Value], at: c.site(e)}
	case *ast.Await:
		c.suspensions++
		return &delegation{operand: c.source(c.root(e.Value)), nested: c.suspending[e.Value], at: c.site(e), await: true}
	default: // A starred annotation or default, as in "*args: *Ts".
		return &onlyItem{c.expr(e.(*ast.Starred).Value), c.site(e)}
	}
}
