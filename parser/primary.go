package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// primary parses an atom with its attributes, calls and subscripts.
func (p *parser) primary() ast.Expr {
	start := p.tok
	e := p.atom()
	for {
		switch p.tok.Kind {
		case lexer.Dot:
			e = p.attribute(start.Span, e)
		case lexer.LParen:
			n := p.calls.One()
			n.Args, n.Keywords = p.arguments(true)
			n.Span, n.Func = p.from(start.Span), e
			e = n
		case lexer.LBracket:
			p.next()
			slice := p.slices()
			p.expect(lexer.RBracket)
			e = p.subscripts.New(ast.Subscript{Span: p.from(start.Span), Value: e, Slice: slice})
		default:
			return e
		}
	}
}

func (p *parser) attribute(start ast.Span, value ast.Expr) ast.Expr {
	p.next()
	n := p.attributes.One()
	n.Attr = p.identifier()
	n.Span, n.Value = p.from(start), value
	return n
}

func (p *parser) name(ctx ast.Context) *ast.Name {
	n := p.names.One()
	n.Span, n.Ctx = p.tok.Span, ctx
	n.ID = p.identifier()
	return n
}

func (p *parser) constant(span ast.Span, value any) *ast.Constant {
	n := p.constants.One()
	n.Span, n.Value = span, value
	return n
}

func (p *parser) atom() ast.Expr {
	p.tick()
	var value any
	switch p.tok.Kind {
	case lexer.Name:
		return p.name(ast.Load)
	case lexer.String, lexer.FStringStart:
		return p.strings()
	case lexer.LParen:
		return p.parenthesized()
	case lexer.LBracket:
		return p.list()
	case lexer.LBrace:
		return p.dictOrSet()
	case lexer.Number:
		value = p.number()
	case lexer.True, lexer.False:
		value = p.at(lexer.True)
	case lexer.Ellipsis:
		value = ast.Ellipsis{}
	case lexer.None:
	default:
		p.fail()
	}
	n := p.constant(p.tok.Span, value)
	p.next()
	return n
}

func (p *parser) slices() ast.Expr {
	start := p.tok.Span
	first := p.slice()
	if _, starred := first.(*ast.Starred); !starred && !p.at(lexer.Comma) {
		return first
	}
	mark := p.exprs.mark()
	p.exprs.push(first)
	for p.accept(lexer.Comma) && !p.at(lexer.RBracket) {
		p.exprs.push(p.slice())
	}
	return p.tuples.New(ast.Tuple{Span: p.from(start), Elts: p.exprs.take(mark)})
}

func (p *parser) slice() ast.Expr {
	if p.at(lexer.Star) {
		return p.starredArgument()
	}
	start := p.tok.Span
	var lower ast.Expr
	if !p.at(lexer.Colon) {
		walrus := p.peek(1) == lexer.Walrus
		if lower = p.namedExpression(); walrus || !p.at(lexer.Colon) {
			return lower
		}
	}
	p.next()
	n := &ast.Slice{Lower: lower, Upper: p.optionalExpression()}
	if p.accept(lexer.Colon) {
		n.Step = p.optionalExpression()
	}
	n.Span = p.from(start)
	return n
}

func (p *parser) optionalExpression() ast.Expr {
	if startsExpression(p.tok.Kind) {
		return p.expression()
	}
	return nil
}

// expressionAfter parses an expression if the given token comes first.
func (p *parser) expressionAfter(kind lexer.Kind) ast.Expr {
	if p.accept(kind) {
		return p.expression()
	}
	return nil
}
