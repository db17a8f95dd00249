package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// makeTarget gives ctx to an expression that was parsed as a load. It returns
// the first part that cannot be a target, or nil.
func makeTarget(e ast.Expr, ctx ast.Context) ast.Expr {
	var elts []ast.Expr
	switch n := e.(type) {
	case *ast.Name:
		n.Ctx = ctx
	case *ast.Attribute:
		n.Ctx = ctx
	case *ast.Subscript:
		n.Ctx = ctx
	case *ast.Starred:
		if ctx == ast.Del {
			return e
		}
		n.Ctx = ctx
		return makeTarget(n.Value, ctx)
	case *ast.Tuple:
		n.Ctx, elts = ctx, n.Elts
	case *ast.List:
		n.Ctx, elts = ctx, n.Elts
	default:
		return e
	}
	for _, elt := range elts {
		if bad := makeTarget(elt, ctx); bad != nil {
			return bad
		}
	}
	return nil
}

func isSingleTarget(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Name, *ast.Attribute, *ast.Subscript:
		return true
	}
	return false
}

func (p *parser) store(e ast.Expr) ast.Expr {
	if bad := makeTarget(e, ast.Store); bad != nil {
		p.failAt(bad.Pos(), "cannot assign to %s", describe(bad))
	}
	return e
}

// loopTarget parses what lies between "for" and "in", and the latter.
func (p *parser) loopTarget(inComprehension bool) ast.Expr {
	target := p.tupleOf(func(p *parser) ast.Expr {
		if p.at(lexer.Star) {
			return p.starExpression()
		}
		if !inComprehension && (p.at(lexer.Not) || p.at(lexer.Lambda)) {
			return p.expression()
		}
		return p.bitwiseOr()
	})
	if inComprehension && !p.at(lexer.In) {
		p.failHere("'in' expected after for-loop variables")
	}
	p.store(target)
	p.expect(lexer.In)
	return target
}

// expressionStatement parses a statement that starts with an expression.
func (p *parser) expressionStatement() ast.Stmt {
	first, start := p.index, p.tok.Span
	e := p.assignedValue()
	switch kind := p.tok.Kind; {
	case kind == lexer.Assign:
		return p.assignment(e, first)
	case kind == lexer.Colon:
		return p.annotatedAssignment(e, &p.tokens[first])
	case lexer.AugAssign <= kind && kind < lexer.Eq:
		if !isSingleTarget(e) {
			if p.attempt(func() { p.next(); p.longest((*parser).assignedValue) }) {
				p.failAt(e.Pos(), "'%s' is an illegal expression for augmented assignment", describe(e))
			}
			p.fail()
		}
		p.next()
		value := p.assignedValue()
		return &ast.AugAssign{Span: p.from(start), Target: p.store(e), Op: ast.Operator(kind - lexer.AugAssign), Value: value}
	case kind == lexer.Walrus:
		p.diagnoseLastItem(first)
	}
	n := p.exprStmts.One()
	n.Span, n.Value = p.from(start), e
	return n
}

// diagnoseLastItem looks for a mistaken comparison in the list of expressions
// that starts the statement at the token with index first.
func (p *parser) diagnoseLastItem(first int) {
	p.attempt(func() {
		p.index, p.tok = first, &p.tokens[first]
		p.tupleOf((*parser).starNamedExpression)
	})
}

func (p *parser) assignment(e ast.Expr, first int) ast.Stmt {
	mark := p.exprs.mark()
	for start := first; p.at(lexer.Assign); {
		if bad := makeTarget(e, ast.Store); bad != nil {
			p.diagnoseLastItem(first)
			if p.tokens[start].Kind == lexer.Yield {
				p.failAt(e.Pos(), "assignment to yield expression not possible")
			}
			p.store(e)
		}
		p.exprs.push(e)
		p.next()
		start = p.index
		e = p.assignedValue()
	}
	n := p.assigns.One()
	n.Span, n.Targets, n.Value = p.from(p.tokens[first].Span), p.exprs.take(mark), e
	return n
}

func (p *parser) annotatedAssignment(target ast.Expr, start *lexer.Token) ast.Stmt {
	if !isSingleTarget(target) {
		p.diagnoseAnnotated(target, start)
	}
	p.next()
	_, isName := target.(*ast.Name)
	n := &ast.AnnAssign{Target: p.store(target), Annotation: p.expression(), Simple: isName && start.Kind == lexer.Name}
	if p.accept(lexer.Assign) {
		n.Value = p.assignedValue()
	}
	n.Span = p.from(start.Span)
	return n
}

func (p *parser) diagnoseAnnotated(target ast.Expr, start *lexer.Token) {
	_, starred := target.(*ast.Starred)
	if starred || start.Kind == lexer.Yield || !p.attempt(func() { p.next(); p.longest((*parser).expression) }) {
		p.fail()
	}
	span := target.Pos()
	switch n := target.(type) {
	case *ast.Tuple:
		if len(n.Elts) > 0 && (start.Kind != lexer.LParen || n.Elts[0].Pos().Col == span.Col && n.Elts[0].Pos().Line == span.Line) {
			span = n.Elts[0].Pos()
		}
	case *ast.List:
	default:
		p.failAt(span, "illegal target for annotation")
	}
	p.failAt(span, "only single target (not %s) can be annotated", describe(target))
}

func (p *parser) deleteStatement() ast.Stmt {
	start := p.tok.Span
	p.next()
	targets := p.itemsAfter(p.starExpression(), (*parser).starExpression)
	for _, target := range targets {
		if bad := makeTarget(target, ast.Del); bad != nil {
			p.failAt(bad.Pos(), "cannot delete %s", describe(bad))
		}
	}
	return &ast.Delete{Span: p.from(start), Targets: targets}
}
