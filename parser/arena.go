package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/slab"
)

// An arena allocates the commonest nodes and lists in batches.
type arena struct {
	aliases    slab.Slab[ast.Alias]
	args       slab.Slab[ast.Arg]
	assigns    slab.Slab[ast.Assign]
	attributes slab.Slab[ast.Attribute]
	binOps     slab.Slab[ast.BinOp]
	boolOps    slab.Slab[ast.BoolOp]
	calls      slab.Slab[ast.Call]
	compares   slab.Slab[comparison]
	constants  slab.Slab[ast.Constant]
	exprStmts  slab.Slab[ast.ExprStmt]
	ifs        slab.Slab[ast.If]
	keywordsOf slab.Slab[ast.Keyword]
	names      slab.Slab[ast.Name]
	returns    slab.Slab[ast.Return]
	subscripts slab.Slab[ast.Subscript]
	tuples     slab.Slab[ast.Tuple]
	unaryOps   slab.Slab[ast.UnaryOp]

	exprs    lists[ast.Expr]
	keywords lists[*ast.Keyword]
	params   lists[*ast.Arg]
	stmts    lists[ast.Stmt]
}

// A comparison has room for the usual single operator.
type comparison struct {
	ast.Compare
	op [1]ast.CmpOp
}

// reset takes back every node.
func (a *arena) reset() {
	a.aliases.Reset()
	a.args.Reset()
	a.assigns.Reset()
	a.attributes.Reset()
	a.binOps.Reset()
	a.boolOps.Reset()
	a.calls.Reset()
	a.compares.Reset()
	a.constants.Reset()
	a.exprStmts.Reset()
	a.ifs.Reset()
	a.keywordsOf.Reset()
	a.names.Reset()
	a.returns.Reset()
	a.subscripts.Reset()
	a.tuples.Reset()
	a.unaryOps.Reset()
	a.exprs.slab.Reset()
	a.keywords.slab.Reset()
	a.params.slab.Reset()
	a.stmts.slab.Reset()
}

// dropStacks lets go of the nodes that have been popped, and of the room for them.
func (a *arena) dropStacks() {
	a.exprs.stack, a.keywords.stack, a.params.stack, a.stmts.stack = nil, nil, nil, nil
}

// lists builds slices of exactly the right size. Lists that are being built
// nest, so they share one stack.
type lists[T any] struct {
	stack []T
	slab  slab.Slab[T]
}

func (l *lists[T]) mark() int { return len(l.stack) }

func (l *lists[T]) push(item T) { l.stack = append(l.stack, item) }

// take pops and returns what was pushed since mark.
func (l *lists[T]) take(mark int) []T {
	if len(l.stack) == mark {
		return nil
	}
	items := l.slab.Many(len(l.stack) - mark)
	copy(items, l.stack[mark:])
	l.stack = l.stack[:mark]
	return items
}
