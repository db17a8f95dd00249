package scope

import (
	"strings"

	"github.com/gopy/gopy/ast"
)

// maxBeforeStar is CPython's limit on the targets that precede a starred one.
const maxBeforeStar = 255

func (r *resolver) exprs(list []ast.Expr) {
	for _, e := range list {
		r.expr(e)
	}
}

// expr walks an expression, which may be nil.
func (r *resolver) expr(e ast.Expr) {
	if e == nil {
		return
	}
	r.descend()
	switch n := e.(type) {
	case *ast.Name:
		r.name(n)
	case *ast.Constant:
	case *ast.Attribute:
		r.attribute(n)
	case *ast.Call:
		r.checkKeywords(n.Keywords)
		r.checkCallee(n.Func)
		r.expr(n.Func)
		r.arguments(n.Args, n.Keywords)
	case *ast.BinOp:
		r.expr(n.Left)
		r.expr(n.Right)
	case *ast.UnaryOp:
		r.expr(n.Operand)
	case *ast.BoolOp:
		r.exprs(n.Values)
	case *ast.Compare:
		r.checkIdentity(n)
		r.expr(n.Left)
		r.exprs(n.Comparators)
	case *ast.Subscript:
		r.checkSubscript(n)
		r.expr(n.Value)
		r.expr(n.Slice)
	case *ast.Tuple:
		r.sequence(n.Span, n.Elts, n.Ctx)
	case *ast.List:
		r.sequence(n.Span, n.Elts, n.Ctx)
	case *ast.Set:
		r.elements(n.Elts)
	case *ast.Starred:
		if n.Ctx == ast.Store {
			r.failLate(n.Span, "starred assignment target must be in a list or tuple")
		}
		r.failLate(n.Span, "can't use starred expression here")
		r.expr(n.Value)
	case *ast.NamedExpr:
		r.namedExpr(n)
	case *ast.Lambda:
		r.lambda(n)
	case *ast.ListComp:
		r.inlinedComprehension(n.Span, "list comprehension", &n.Slots, n.Generators, n.Elt, nil)
	case *ast.SetComp:
		r.inlinedComprehension(n.Span, "set comprehension", &n.Slots, n.Generators, n.Elt, nil)
	case *ast.DictComp:
		r.inlinedComprehension(n.Span, "dict comprehension", &n.Slots, n.Generators, n.Key, n.Value)
	case *ast.GeneratorExp:
		r.generatorExp(n)
	case *ast.Await:
		r.await(n)
	case *ast.Yield:
		r.yield(n.Span, n.Value, false)
	case *ast.YieldFrom:
		r.yield(n.Span, n.Value, true)
	default:
		ast.Children(e, func(child ast.Node) { r.expr(child.(ast.Expr)) })
	}
	r.depth--
}

func (r *resolver) name(n *ast.Name) {
	if r.vetting && n.ID != "super" && !strings.HasPrefix(n.ID, "__") {
		return // Only __debug__ can be an error, and only a class's cells can be captured.
	}
	b := r.block
	var s *symbol
	switch n.Ctx {
	case ast.Load:
		s = r.note(n.ID, isUsed, &n.Binding)
		if n.ID == "super" && !b.is(ast.ClassScope) && !b.is(ast.ModuleScope) {
			r.symbol(b, classCellName).flags |= isUsed
		}
	case ast.Store:
		s = r.define(n.ID, isAssigned, &n.Binding, n.Span)
	case ast.Del:
		if s = r.note(n.ID, isAssigned, &n.Binding); n.ID == "__debug__" {
			r.failLate(n.Span, "cannot delete __debug__")
		}
	}
	if b.inTarget {
		if s.flags&(isGlobal|isNonlocal) != 0 {
			r.fail(n.Span, "comprehension inner loop cannot rebind assignment expression target '%s'", n.ID)
		}
		s.flags |= isIterationVariable
	}
}

func (r *resolver) attribute(n *ast.Attribute) {
	n.Mangled = r.mangle(n.Attr)
	r.expr(n.Value)
	if n.Ctx != ast.Store {
		return
	}
	r.checkAssignable(n.Attr, n.Span)
	if owner, ok := n.Value.(*ast.Name); ok && owner.ID == "self" {
		for b := r.block.frame.parent; b != nil; b = b.parent {
			if r.step(); b.is(ast.ClassScope) {
				b.attributes = append(b.attributes, n.Attr)
				break
			}
		}
	}
}

// element walks an expression, which may be nil, in a place that allows a star.
func (r *resolver) element(e ast.Expr) {
	if starred, ok := e.(*ast.Starred); ok {
		e = starred.Value
	}
	r.expr(e)
}

func (r *resolver) elements(elts []ast.Expr) {
	for _, e := range elts {
		r.element(e)
	}
}

func (r *resolver) sequence(at ast.Span, elts []ast.Expr, ctx ast.Context) {
	if ctx == ast.Store {
		seen := false
		for i, e := range elts {
			if _, starred := e.(*ast.Starred); starred {
				if seen {
					r.failLate(at, "multiple starred expressions in assignment")
				} else if i > maxBeforeStar {
					r.failLate(at, "too many expressions in star-unpacking assignment")
				}
				seen = true
			}
		}
	}
	r.elements(elts)
}

func (r *resolver) arguments(args []ast.Expr, keywords []*ast.Keyword) {
	r.elements(args)
	for _, k := range keywords {
		r.expr(k.Value)
	}
}

func (r *resolver) checkKeywords(keywords []*ast.Keyword) {
	if len(keywords) == 0 {
		return
	}
	seen := map[string]bool{}
	for _, k := range keywords {
		r.step()
		r.checkAssignable(k.Arg, k.Span)
		if k.Arg != "" && seen[k.Arg] {
			r.failLate(k.Span, "keyword argument repeated: %s", k.Arg)
		}
		seen[k.Arg] = true
	}
}
