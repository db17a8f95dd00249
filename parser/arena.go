package parser

import "github.com/gopy/gopy/ast"

// An arena allocates the commonest nodes and lists in batches.
type arena struct {
	names      slab[ast.Name]
	constants  slab[ast.Constant]
	attributes slab[ast.Attribute]
	calls      slab[ast.Call]
	binOps     slab[ast.BinOp]
	assigns    slab[ast.Assign]
	exprStmts  slab[ast.ExprStmt]
	args       slab[ast.Arg]
	exprs      lists[ast.Expr]
	stmts      lists[ast.Stmt]
	params     lists[*ast.Arg]
}

// maxBatch is the most items that a slab allocates ahead. Batches start small
// and grow, so that a short program stays cheap.
const maxBatch = 64

type slab[T any] struct {
	free  []T
	batch int
}

func (s *slab[T]) many(n int) []T {
	if len(s.free) < n {
		s.batch = min(s.batch+s.batch/2+2, maxBatch)
		if n >= s.batch {
			return make([]T, n)
		}
		s.free = make([]T, s.batch)
	}
	items := s.free[:n:n]
	s.free = s.free[n:]
	return items
}

func (s *slab[T]) one() *T { return &s.many(1)[0] }

// lists builds slices of exactly the right size. Lists that are being built
// nest, so they share one stack.
type lists[T any] struct {
	stack []T
	slab  slab[T]
}

func (l *lists[T]) mark() int { return len(l.stack) }

func (l *lists[T]) push(item T) { l.stack = append(l.stack, item) }

// take pops and returns what was pushed since mark.
func (l *lists[T]) take(mark int) []T {
	if len(l.stack) == mark {
		return nil
	}
	items := l.slab.many(len(l.stack) - mark)
	copy(items, l.stack[mark:])
	l.stack = l.stack[:mark]
	return items
}
