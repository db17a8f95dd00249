package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A Code is a code object: one scope of a program, in one run. It gets its nodes when it
// first runs, and they hold that run's constants and caches.
type Code struct {
	object.Native
	*outline `heap:"shared"`
	m        *Machine
	unit     *unit
	unlisted bool // See Unlist.

	// Set by prepare.
	ready      bool
	needsSetup bool // Has cells, or is a generator.
	kind       generatorKind
	arity      int // The number of parameters if all are positional; -1 if not, or until it is ready.
	room       int // The number of positional parameters; -1 until it is ready.
	size       int
	stackBytes int
	*layout    `heap:"shared"`
	body       block   `heap:"cache"`
	sole       expr    `heap:"cache"` // What the body returns, if it does nothing else.
	wiring     *wiring `heap:"cache"`
	// constants has the names of the keyword-only parameters first, and the nested code objects too.
	constants  []Value `heap:"fixed"`
	emptyFrame *frame  `heap:"cache"` // Stands in for the frames of finished generators.
}

// An outline is what the tree says of a code object. It never changes, so runs can share it.
type outline struct {
	node  ast.Node
	scope *ast.Scope

	name, qualName, filename string
	firstLine                int
	extraFlags               int
	params                   parameters
	// edited says that a script has chosen some of these, with code.replace. Its nodes are then for that run alone.
	edited bool

	// build, if set, makes the body of an annotation scope.
	build func(c *compiler) block
}

// A layout is what building the nodes has found out. It does not change after that.
type layout struct {
	variant    variant
	spans      []ast.Span
	cells      []int32
	nodes      int
	slots      int  // Of a frame.
	hasCleanup bool // Can suspend inside try or with.
}

// unbuilt is the layout of code that has never had nodes.
var unbuilt = &layout{}

// A variant is all that nodes depend on besides the tree.
type variant struct {
	optimize             int
	foldedBits           int64
	snippet, noShortcuts bool
}

func (c *Code) wantedVariant() variant {
	t := c.m.t
	return variant{c.unit.optimize(t), min(t.Host.Limits.MaxIntBits, maxFoldedBits), c.unit.Snippet, t.NoShortcuts}
}

// tables are what the nodes of a code object add to as they are built.
type tables struct {
	spans     []ast.Span
	constants []Value
	caches    []cache
}

// A cache is a part of a node that changes as it runs.
type cache interface{ Forget() }

type parameters struct {
	names                        []string // Positional, then keyword-only.
	posOnly, positional, keyword int
	varArgs, varKw               bool
}

const (
	codeBytes = 512
	nodeBytes = 128
	// A call needs at most about this much of Go's stack, and this much more for each level
	// of nesting in its body.
	callStackBytes  = 400
	levelStackBytes = 176
)

func (m *Machine) newCode(u *unit, o *outline) *Code {
	c := &Code{outline: o, layout: unbuilt, m: m, unit: u, arity: -1, room: -1}
	c.Init(m.t, CodeType, c, codeBytes)
	return c
}

func newOutline(filename string, node ast.Node, scope *ast.Scope) *outline {
	o := &outline{node: node, scope: scope, name: scope.Name, qualName: scope.QualName, filename: filename}
	o.firstLine = max(1, int(node.Pos().Line))
	var decorators []ast.Expr
	switch n := node.(type) {
	case *ast.Module:
		o.firstLine, o.name, o.qualName = 1, "<module>", "<module>"
	case *ast.FunctionDef:
		if decorators = n.DecoratorList; scope == n.Scope {
			o.params = parametersOf(n.Args)
		}
	case *ast.Lambda:
		o.params = parametersOf(n.Args)
	case *ast.ClassDef:
		decorators = n.DecoratorList
	case *ast.GeneratorExp:
		o.params = parameters{names: []string{".0"}, positional: 1}
	}
	if len(decorators) > 0 {
		o.firstLine = int(decorators[0].Pos().Line)
	}
	return o
}

func parametersOf(a *ast.Arguments) parameters {
	p := parameters{
		posOnly: len(a.PosOnlyArgs), positional: len(a.PosOnlyArgs) + len(a.Args), keyword: len(a.KwOnlyArgs),
		varArgs: a.VarArg != nil, varKw: a.KwArg != nil,
	}
	p.names = make([]string, 0, p.positional+p.keyword)
	for arg := range a.All {
		if len(p.names) < cap(p.names) {
			p.names = append(p.names, arg.Mangled)
		}
	}
	return p
}

// prepare gives the code its nodes, if it has none.
func (c *Code) prepare() error {
	if c.ready {
		return nil
	}
	return c.m.t.OnSpareStack(c.compile)
}

func (c *Code) compile() error {
	t, scope := c.m.t, c.scope
	if def, ok := c.node.(*ast.FunctionDef); ok && def.Deferred != nil && c.layout == unbuilt {
		if err := c.unit.force(t, def); err != nil {
			return RaiseSyntax(t, c.filename, err)
		}
	}
	switch {
	case scope.Generator && scope.Coroutine:
		c.kind = asyncGenerator
	case scope.Generator:
		c.kind = plainGenerator
	case scope.Coroutine:
		c.kind = coroutine
	}
	defer t.Release(t.Mark())
	t.Push(c.Value())
	if err := c.wire(); err != nil {
		return err
	}
	c.body, c.ready, c.size = c.wiring.body, true, max(c.slots, 1)
	c.stackBytes = callStackBytes + levelStackBytes*int(scope.Nesting)
	c.needsSetup = c.kind != notGenerator || len(c.cells) > 0 || len(scope.Captures) > 0
	if t.NoShortcuts {
		return nil
	}
	if len(c.body) == 1 {
		if s, ok := c.body[0].stmt.(*returnStmt); ok {
			c.sole = s.value.node
		}
	}
	if c.room = c.params.positional; !c.params.varArgs && !c.params.varKw && c.params.keyword == 0 {
		c.arity = c.room
	}
	return nil
}

// wire takes nodes that an earlier run has left, or else builds them. If it fails, it changes nothing.
func (c *Code) wire() (err error) {
	builder, wanted := &compiler{code: c, t: c.m.t}, c.wantedVariant()
	earlier, constants := c.layout, c.constants
	if earlier.variant == wanted {
		builder.inherited = constants
	}
	if c.wiring = c.takeWiring(wanted); c.wiring != nil {
		err = builder.guard(builder.reconnect)
	} else {
		err = builder.buildWiring(wanted)
	}
	if err != nil {
		c.layout, c.constants, c.wiring = earlier, constants, nil
	} else if c.takesTurns() {
		c.m.lent.add(c)
	}
	return err
}

func (c *compiler) buildWiring(wanted variant) error {
	code, m := c.code, c.code.m
	spare, began := m.spareTables, m.reading()
	m.spareTables = tables{}
	code.layout = &layout{variant: wanted, slots: len(code.scope.Slots), spans: append(spare.spans, code.startSpan())}
	w := &wiring{layout: code.layout, caches: spare.caches}
	code.wiring, code.constants = w, spare.constants
	for i, slot := range code.scope.Slots {
		if slot.Cell && !slot.Free && !slot.Hidden {
			code.cells = append(code.cells, int32(i))
		}
	}
	err := c.guard(func() {
		for _, name := range code.params.names[code.params.positional:] {
			c.list(c.text(name))
		}
		w.body = c.scopeBody()
	})
	spare = tables{code.spans[:0], code.constants[:0], w.caches[:0]}
	code.spans, code.constants, w.caches = slices.Clone(code.spans), slices.Clone(code.constants), slices.Clone(w.caches)
	clear(spare.constants[:len(code.constants)])
	clear(spare.caches[:len(w.caches)])
	m.spareTables, w.cost = spare, m.reading().since(began)
	w.private = w.cost.censuses > 0
	return err
}

func (c *Code) lineAt(at site) int { return int(c.spanAt(at).Line) }

func (c *Code) spanAt(at site) ast.Span {
	if at < 0 || int(at) >= len(c.spans) {
		return c.startSpan()
	}
	return c.spans[at]
}

func (c *Code) startSpan() ast.Span {
	return ast.Span{Line: int32(c.firstLine), EndLine: int32(c.firstLine), Col: -1, EndCol: -1}
}

// Trace implements object.Tracer.
func (c *Code) Trace(census *object.Census) {
	census.Add(len(c.name) + len(c.qualName) + len(c.filename))
	census.Visit(c.unit.Value())
	census.VisitAll(c.constants)
	if w := c.wiring; w != nil {
		census.Add(c.nodes * nodeBytes)
		w.forget() // Or it would keep objects alive that are not counted.
		if c.ready && c.takesTurns() {
			c.m.lent.add(c)
		}
	}
}
