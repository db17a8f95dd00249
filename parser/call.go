package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

const (
	msgMaybeEquality   = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
	msgBareGenerator   = "Generator expression must be parenthesized"
	msgStarredElement  = "iterable unpacking cannot be used in comprehension"
	msgAfterKeyword    = "positional argument follows keyword argument"
	msgStarAfterDouble = "iterable argument unpacking follows keyword argument unpacking"
)

// arguments parses the parenthesized arguments of a call or, which cannot be a
// bare generator expression, of a class.
func (p *parser) arguments(isCall bool) ([]ast.Expr, []*ast.Keyword) {
	open := p.tok
	p.next()
	mark, keywords := p.exprs.mark(), p.keywords.mark()
	unpacked := false
	for !p.at(lexer.RParen) {
		switch {
		case p.at(lexer.DoubleStar):
			p.keywords.push(p.unpackedKeywords())
			unpacked = true
		case p.at(lexer.Name) && p.peek(1) == lexer.Assign:
			p.keywords.push(p.keyword())
		case p.at(lexer.Star):
			if unpacked {
				p.diagnoseLateStar()
			}
			arg := p.starredArgument()
			if p.atComprehension() && p.exprs.mark() == mark && p.keywords.mark() == keywords {
				p.diagnoseComprehension(arg.Pos(), msgStarredElement)
			}
			p.exprs.push(arg)
		case p.keywords.mark() > keywords:
			p.diagnoseLatePositional(unpacked)
		default:
			arg := p.positional()
			if p.atComprehension() {
				return []ast.Expr{p.generatorArgument(open, arg, p.exprs.mark() == mark, isCall)}, nil
			}
			p.exprs.push(arg)
		}
		if !p.accept(lexer.Comma) {
			break
		}
	}
	p.expect(lexer.RParen)
	return p.exprs.take(mark), p.keywords.take(keywords)
}

func (p *parser) positional() ast.Expr {
	if t := p.tok; p.peek(1) == lexer.Assign && (t.Kind == lexer.True || t.Kind == lexer.False || t.Kind == lexer.None) {
		p.failAt(between(t.Span, p.tokens[p.index+1].Span), "cannot assign to %s", p.text(t))
	}
	arg := p.walrusOrExpression()
	if p.at(lexer.Assign) {
		p.failAt(between(arg.Pos(), p.tok.Span), `expression cannot contain assignment, perhaps you meant "=="?`)
	}
	return arg
}

// generatorArgument parses the rest of a call whose argument elt is followed by "for".
func (p *parser) generatorArgument(open *lexer.Token, elt ast.Expr, first, isCall bool) ast.Expr {
	clause := p.tok
	generators := p.comprehensions()
	if !first || p.at(lexer.Comma) {
		last := generators[len(generators)-1]
		end := last.Iter
		if len(last.Ifs) > 0 {
			end = last.Ifs[len(last.Ifs)-1]
		}
		p.failAt(between(elt.Pos(), end.Pos()), msgBareGenerator)
	}
	if !isCall {
		p.failToken(clause)
	}
	p.expect(lexer.RParen)
	return &ast.GeneratorExp{Span: p.from(open.Span), Elt: elt, Generators: generators}
}

func (p *parser) keyword() *ast.Keyword {
	start := p.tok.Span
	name := p.identifier()
	p.next()
	head := p.from(start)
	if p.at(lexer.Comma) || p.at(lexer.RParen) {
		p.failAt(head, "expected argument value expression")
	}
	value := p.expression()
	if p.atComprehension() {
		p.diagnoseComprehension(head, msgMaybeEquality)
	}
	return p.keywordsOf.New(ast.Keyword{Span: p.from(start), Arg: name, Value: value})
}

func (p *parser) unpackedKeywords() *ast.Keyword {
	start := p.tok.Span
	p.next()
	value := p.expression()
	p.diagnoseAssignedUnpacking(start, "keyword")
	return p.keywordsOf.New(ast.Keyword{Span: p.from(start), Value: value})
}

func (p *parser) starredArgument() ast.Expr {
	p.requireStarOperand()
	e := p.starred((*parser).expression)
	p.diagnoseAssignedUnpacking(e.Pos(), "iterable")
	return e
}

// requireStarOperand fails unless an expression follows the current token, a star.
func (p *parser) requireStarOperand() {
	if !startsExpression(p.peek(1)) {
		p.next()
		p.failHere("Invalid star expression")
	}
}

func (p *parser) diagnoseAssignedUnpacking(start ast.Span, what string) {
	if p.at(lexer.Assign) {
		p.attempt(func() {
			p.next()
			p.failAt(between(start, p.longest((*parser).expression).Pos()), "cannot assign to %s argument unpacking", what)
		})
	}
}

// diagnoseLateStar fails at a "*" that follows a "**".
func (p *parser) diagnoseLateStar() {
	comma := p.tokens[p.index-1].Span
	p.attempt(func() {
		p.starredArgument()
		for p.at(lexer.Comma) && p.peek(1) == lexer.Star {
			p.next()
			p.starredArgument()
		}
		p.failFrom(comma, msgStarAfterDouble)
	})
	p.fail()
}

// diagnoseLatePositional fails at a positional argument that follows a keyword.
// CPython points at the end of the arguments.
func (p *parser) diagnoseLatePositional(unpacked bool) {
	msg := msgAfterKeyword
	if unpacked {
		msg += " unpacking"
	}
	first := p.tok
	if arg := p.positional(); p.atComprehension() {
		p.generatorArgument(first, arg, false, true)
	}
	for p.accept(lexer.Comma) && !p.at(lexer.RParen) {
		switch {
		case p.at(lexer.DoubleStar):
			p.unpackedKeywords()
		case p.at(lexer.Star):
			p.starredArgument()
		case p.at(lexer.Name) && p.peek(1) == lexer.Assign:
			p.keyword()
		default:
			p.positional()
		}
	}
	p.failHere("%s", msg)
}
