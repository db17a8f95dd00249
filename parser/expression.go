package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// Binding powers, from the loosest.
const (
	precNone = iota
	precOr
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precTerm
	precUnary
	precPower
)

func infixPrecedence(kind lexer.Kind) int {
	switch kind {
	case lexer.Or:
		return precOr
	case lexer.And:
		return precAnd
	case lexer.Eq, lexer.NotEq, lexer.Lt, lexer.LtE, lexer.Gt, lexer.GtE, lexer.In, lexer.Is, lexer.Not:
		return precCompare
	case lexer.Pipe:
		return precBitOr
	case lexer.Caret:
		return precBitXor
	case lexer.Amp:
		return precBitAnd
	case lexer.LShift, lexer.RShift:
		return precShift
	case lexer.Plus, lexer.Minus:
		return precSum
	case lexer.Star, lexer.Slash, lexer.DoubleSlash, lexer.Percent, lexer.At:
		return precTerm
	case lexer.DoubleStar:
		return precPower
	}
	return precNone
}

func startsExpression(kind lexer.Kind) bool {
	switch kind {
	case lexer.Name, lexer.Number, lexer.String, lexer.FStringStart, lexer.LParen, lexer.LBracket, lexer.LBrace,
		lexer.Ellipsis, lexer.None, lexer.True, lexer.False,
		lexer.Plus, lexer.Minus, lexer.Tilde, lexer.Not, lexer.Await, lexer.Lambda:
		return true
	}
	return false
}

// atItem reports whether an expression, starred or not, starts here.
func (p *parser) atItem() bool { return startsExpression(p.tok.Kind) || p.at(lexer.Star) }

// A rule parses one kind of expression.
type rule func(*parser) ast.Expr

// tupleOf parses one item, or a tuple of items that has no parentheses.
func (p *parser) tupleOf(item rule) ast.Expr {
	start := p.tok.Span
	first := item(p)
	if !p.at(lexer.Comma) {
		return first
	}
	elts := p.itemsAfter(first, item)
	return p.tuples.New(ast.Tuple{Span: p.from(start), Elts: elts})
}

// itemsAfter parses the rest of a list that may end with a comma.
func (p *parser) itemsAfter(first ast.Expr, item rule) []ast.Expr {
	mark := p.exprs.mark()
	p.exprs.push(first)
	for p.accept(lexer.Comma) && p.atItem() {
		p.exprs.push(item(p))
	}
	return p.exprs.take(mark)
}

func (p *parser) starExpressions() ast.Expr { return p.tupleOf((*parser).starExpression) }

// assignedValue parses what may follow the "=" of a statement.
func (p *parser) assignedValue() ast.Expr {
	if p.at(lexer.Yield) {
		return p.yield()
	}
	return p.starExpressions()
}

func (p *parser) starExpression() ast.Expr {
	if p.at(lexer.Star) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() ast.Expr {
	if p.at(lexer.Star) {
		return p.starred((*parser).bitwiseOr)
	}
	return p.namedExpression()
}

func (p *parser) starred(operand rule) ast.Expr {
	start := p.tok.Span
	p.next()
	value := operand(p)
	return &ast.Starred{Span: p.from(start), Value: value}
}

func (p *parser) yield() ast.Expr {
	start := p.tok.Span
	p.next()
	var value ast.Expr
	if p.accept(lexer.From) {
		value = p.expression()
		return &ast.YieldFrom{Span: p.from(start), Value: value}
	}
	if p.atItem() {
		value = p.starExpressions()
	}
	return &ast.Yield{Span: p.from(start), Value: value}
}

func (p *parser) namedExpression() ast.Expr {
	first := p.index
	e := p.walrusOrExpression()
	if p.at(lexer.Walrus) || p.at(lexer.Assign) {
		p.diagnoseNamed(e, first)
	}
	return e
}

func (p *parser) walrusOrExpression() ast.Expr {
	if !p.at(lexer.Name) || p.peek(1) != lexer.Walrus {
		return p.expression()
	}
	target := p.name(ast.Store)
	p.next()
	value := p.expression()
	return &ast.NamedExpr{Span: p.from(target.Span), Target: target, Value: value}
}

func (p *parser) expression() ast.Expr {
	if p.at(lexer.Lambda) {
		return p.lambda()
	}
	first := p.index
	body := p.binary(precOr)
	if !p.accept(lexer.If) {
		if startsExpression(p.tok.Kind) {
			p.diagnoseAdjacent(body, first)
		}
		return body
	}
	test := p.binary(precOr)
	if !p.accept(lexer.Else) {
		if p.at(lexer.Colon) {
			p.fail()
		}
		p.failAt(between(body.Pos(), test.Pos()), "expected 'else' after 'if' expression")
	}
	p.descend()
	orElse := p.expression()
	p.depth--
	return &ast.IfExp{Span: p.from(p.tokens[first].Span), Test: test, Body: body, OrElse: orElse}
}

func (p *parser) lambda() ast.Expr {
	start := p.tok.Span
	p.next()
	p.descend()
	args := p.parameters(lexer.Colon)
	if p.at(lexer.FStringMiddle) {
		p.failAt(p.from(start), "f-string: lambda expressions are not allowed without parentheses")
	}
	body := p.expression()
	p.depth--
	return &ast.Lambda{Span: p.from(start), Args: args, Body: body}
}

func (p *parser) disjunction() ast.Expr { return p.binary(precOr) }
func (p *parser) bitwiseOr() ast.Expr   { return p.binary(precBitOr) }

// binary parses an expression whose operators bind at least as tightly as least.
func (p *parser) binary(least int) ast.Expr {
	start := p.tok
	var left ast.Expr
	switch start.Kind {
	case lexer.Not:
		if least > precNot {
			p.diagnoseNot()
		}
		left = p.unary(ast.Not, precNot)
	case lexer.Minus:
		left = p.unary(ast.USub, precUnary)
	case lexer.Plus:
		left = p.unary(ast.UAdd, precUnary)
	case lexer.Tilde:
		left = p.unary(ast.Invert, precUnary)
	case lexer.Await:
		p.next()
		value := p.primary()
		left = &ast.Await{Span: p.from(start.Span), Value: value}
	default:
		left = p.primary()
	}
	for {
		switch prec := infixPrecedence(p.tok.Kind); {
		case prec < least:
			return left
		case prec <= precAnd:
			left = p.boolean(start, left, prec)
		case prec == precCompare:
			left = p.comparison(start, left)
		default:
			op := ast.Operator(p.tok.Kind - lexer.Plus)
			p.next()
			p.descend()
			right := p.binary(min(prec+1, precUnary))
			p.depth--
			n := p.binOps.One()
			n.Span, n.Left, n.Op, n.Right = p.from(start.Span), left, op, right
			left = n
		}
	}
}

func (p *parser) unary(op ast.UnaryOperator, prec int) ast.Expr {
	start := p.tok.Span
	p.next()
	p.descend()
	operand := p.binary(prec)
	p.depth--
	return p.unaryOps.New(ast.UnaryOp{Span: p.from(start), Op: op, Operand: operand})
}

func (p *parser) boolean(start *lexer.Token, first ast.Expr, prec int) ast.Expr {
	kind, op := p.tok.Kind, ast.And
	if kind == lexer.Or {
		op = ast.Or
	}
	mark := p.exprs.mark()
	p.exprs.push(first)
	for p.accept(kind) {
		p.exprs.push(p.binary(prec + 1))
	}
	return p.boolOps.New(ast.BoolOp{Span: p.from(start.Span), Op: op, Values: p.exprs.take(mark)})
}

func (p *parser) comparison(start *lexer.Token, left ast.Expr) ast.Expr {
	n := p.compares.One()
	n.Left, n.Ops = left, n.op[:0]
	mark := p.exprs.mark()
	for infixPrecedence(p.tok.Kind) == precCompare {
		n.Ops = append(n.Ops, p.comparisonOperator(start, left))
		p.exprs.push(p.binary(precBitOr))
	}
	n.Span, n.Comparators = p.from(start.Span), p.exprs.take(mark)
	return &n.Compare
}

func (p *parser) comparisonOperator(start *lexer.Token, left ast.Expr) ast.CmpOp {
	kind := p.tok.Kind
	switch {
	case kind == lexer.NotEq:
		barry := p.Future&ast.FutureBarryAsFLUFL != 0
		if diamond := p.text(p.tok) == "<>"; diamond && !barry {
			p.failHere("invalid syntax.  Maybe you meant '!=' instead of '<>'?")
		} else if barry && !diamond {
			p.failHere("with Barry as BDFL, use '<>' instead of '!='")
		}
	case kind == lexer.Not && p.peek(1) != lexer.In:
		if start.Kind != lexer.Name || !isSoftKeyword(p.text(start)) {
			p.diagnoseMissingComma(left)
		}
	}
	p.next()
	switch kind {
	case lexer.In:
		return ast.In
	case lexer.Not:
		p.expect(lexer.In)
		return ast.NotIn
	case lexer.Is:
		if p.accept(lexer.Not) {
			return ast.IsNot
		}
		return ast.Is
	}
	return ast.CmpOp(kind - lexer.Eq)
}
