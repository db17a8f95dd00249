package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A Code is a code object: one scope of a program, in one run. Its nodes are built when it
// first runs, and hold that run's constants and caches.
type Code struct {
	object.Native
	m     *Machine
	unit  *unit
	node  ast.Node
	scope *ast.Scope

	name, qualName, filename string
	firstLine                int
	extraFlags               int
	unlisted                 bool // See Unlist.
	params                   parameters

	// Set by prepare.
	ready       bool
	arity       int  // The number of parameters if all are positional; -1 if not, or until it is ready.
	room        int  // The number of positional parameters; -1 until it is ready.
	needsSetup  bool // Has cells, or is a generator.
	hasCleanup  bool // Can suspend inside try or with.
	kind        generatorKind
	size        int
	stackBytes  int
	nodes       int
	body        block
	sole        expr // What the body returns, if it does nothing else.
	cells       []int32
	keywordKeys []Value // The names of the keyword-only parameters.
	tables
	emptyFrame *frame // Stands in for the frames of finished generators.

	// build, if set, makes the body of an annotation scope.
	build func(c *compiler) block
}

// tables are what the nodes of a code object add to as they are built.
type tables struct {
	spans     []ast.Span
	constants []Value // With the nested code objects.
	caches    []interface{ Forget() }
}

// fit moves the tables into arrays of just their size, and returns the old ones, emptied.
func (tb *tables) fit() (old tables) {
	old, *tb = *tb, tables{slices.Clone(tb.spans), slices.Clone(tb.constants), slices.Clone(tb.caches)}
	clear(old.constants)
	clear(old.caches)
	return tables{old.spans[:0], old.constants[:0], old.caches[:0]}
}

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

func (m *Machine) newCode(u *unit, node ast.Node, scope *ast.Scope) *Code {
	c := &Code{m: m, unit: u, node: node, scope: scope, name: scope.Name, qualName: scope.QualName, filename: u.Filename, arity: -1, room: -1}
	c.Init(m.t, CodeType, c, codeBytes)
	c.firstLine = max(1, int(node.Pos().Line))
	var decorators []ast.Expr
	switch n := node.(type) {
	case *ast.Module:
		c.firstLine, c.name, c.qualName = 1, "<module>", "<module>"
	case *ast.FunctionDef:
		if decorators = n.DecoratorList; scope == n.Scope {
			c.params = parametersOf(n.Args)
		}
	case *ast.Lambda:
		c.params = parametersOf(n.Args)
	case *ast.ClassDef:
		decorators = n.DecoratorList
	case *ast.GeneratorExp:
		c.params = parameters{names: []string{".0"}, positional: 1}
	}
	if len(decorators) > 0 {
		c.firstLine = int(decorators[0].Pos().Line)
	}
	return c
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

// prepare builds the nodes, if that has not been done.
func (c *Code) prepare() error {
	if c.ready {
		return nil
	}
	return c.m.t.OnSpareStack(c.compile)
}

func (c *Code) compile() error {
	t := c.m.t
	if def, ok := c.node.(*ast.FunctionDef); ok && def.Pending() {
		if err := c.unit.force(t, def); err != nil {
			return RaiseSyntax(t, c.filename, err)
		}
	}
	scope := c.scope
	c.size, c.nodes, c.cells = len(scope.Slots), 0, nil
	c.tables, c.m.spareTables = c.m.spareTables, tables{}
	c.spans = append(c.spans, c.spanAt(noSite))
	switch {
	case scope.Generator && scope.Coroutine:
		c.kind = asyncGenerator
	case scope.Generator:
		c.kind = plainGenerator
	case scope.Coroutine:
		c.kind = coroutine
	}
	for i, slot := range scope.Slots {
		if slot.Cell && !slot.Free && !slot.Hidden {
			c.cells = append(c.cells, int32(i))
		}
	}
	compiler := &compiler{code: c, t: t}
	defer t.Release(t.Mark())
	t.Push(c.Value())
	c.keywordKeys = nil
	for _, name := range c.params.names[c.params.positional:] {
		c.keywordKeys = append(c.keywordKeys, compiler.name(name))
	}
	body, err := compiler.build()
	if c.m.spareTables = c.fit(); err != nil {
		return err
	}
	c.body, c.ready, c.size = body, true, max(c.size, 1)
	c.stackBytes = callStackBytes + levelStackBytes*int(scope.Nesting)
	c.needsSetup = c.kind != notGenerator || len(c.cells) > 0 || len(scope.Captures) > 0
	if t.NoShortcuts {
		return nil
	}
	if len(body) == 1 {
		if s, ok := body[0].stmt.(*returnStmt); ok {
			c.sole = s.value.node
		}
	}
	if c.room = c.params.positional; !c.params.varArgs && !c.params.varKw && c.params.keyword == 0 {
		c.arity = c.room
	}
	return nil
}

func (c *Code) lineAt(at site) int { return int(c.spanAt(at).Line) }

func (c *Code) spanAt(at site) ast.Span {
	if at < 0 || int(at) >= len(c.spans) {
		return ast.Span{Line: int32(c.firstLine), EndLine: int32(c.firstLine), Col: -1, EndCol: -1}
	}
	return c.spans[at]
}

// Trace implements object.Tracer.
func (c *Code) Trace(census *object.Census) {
	census.Add(c.nodes*nodeBytes + len(c.name) + len(c.qualName) + len(c.filename))
	census.Visit(c.unit.Value())
	census.VisitAll(c.constants)
	for _, cache := range c.caches {
		cache.Forget() // Or it would keep objects alive that are not counted.
	}
}
