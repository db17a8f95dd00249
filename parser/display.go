package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// parenthesized parses a group, a tuple or a generator expression.
func (p *parser) parenthesized() ast.Expr {
	start := p.tok.Span
	p.next()
	switch p.tok.Kind {
	case lexer.RParen:
		p.next()
		return p.tuples.New(ast.Tuple{Span: p.from(start)})
	case lexer.Yield:
		e := p.yield()
		p.expect(lexer.RParen)
		return e
	case lexer.DoubleStar:
		stars := p.tok.Span
		p.attempt(func() {
			p.next()
			p.expression()
			p.require(lexer.RParen)
			p.failAt(stars, "cannot use double starred expression here")
		})
	}
	first := p.firstElement()
	if p.at(lexer.Comma) {
		elts := p.itemsAfter(first, (*parser).starNamedExpression)
		p.expect(lexer.RParen)
		return p.tuples.New(ast.Tuple{Span: p.from(start), Elts: elts})
	}
	if p.atComprehension() {
		generators := p.comprehensionsUntil(lexer.RParen)
		return &ast.GeneratorExp{Span: p.from(start), Elt: first, Generators: generators}
	}
	p.require(lexer.RParen)
	if _, ok := first.(*ast.Starred); ok {
		p.failAt(first.Pos(), "cannot use starred expression here")
	}
	p.next()
	return first
}

// firstElement parses the element that follows an opening bracket.
func (p *parser) firstElement() ast.Expr {
	if !p.at(lexer.Star) {
		return p.namedExpression()
	}
	p.requireStarOperand()
	e := p.starNamedExpression()
	if p.atComprehension() {
		p.diagnoseComprehension(e.Pos(), msgStarredElement)
	}
	p.diagnoseAssignedUnpacking(e.Pos(), "iterable")
	return e
}

func (p *parser) list() ast.Expr {
	start := p.tok.Span
	p.next()
	if p.accept(lexer.RBracket) {
		return &ast.List{Span: p.from(start)}
	}
	first := p.firstElement()
	if p.atComprehension() {
		generators := p.comprehensionsUntil(lexer.RBracket)
		return &ast.ListComp{Span: p.from(start), Elt: first, Generators: generators}
	}
	elts := p.elementsUntil(first, lexer.RBracket)
	return &ast.List{Span: p.from(start), Elts: elts}
}

func (p *parser) elementsUntil(first ast.Expr, closer lexer.Kind) []ast.Expr {
	elts := p.itemsAfter(first, (*parser).starNamedExpression)
	if p.atComprehension() {
		span := between(first.Pos(), elts[len(elts)-1].Pos())
		if len(elts) == 1 {
			span = p.from(span)
		}
		p.diagnoseComprehension(span, "did you forget parentheses around the comprehension target?")
	}
	p.expect(closer)
	return elts
}

func (p *parser) dictOrSet() ast.Expr {
	start := p.tok.Span
	p.next()
	if p.at(lexer.RBrace) || p.at(lexer.DoubleStar) {
		return p.dict(start, nil)
	}
	canBeKey := !p.at(lexer.Star) && p.peek(1) != lexer.Walrus
	first := p.firstElement()
	if canBeKey && p.at(lexer.Colon) {
		return p.dict(start, first)
	}
	if p.atComprehension() {
		generators := p.comprehensionsUntil(lexer.RBrace)
		return &ast.SetComp{Span: p.from(start), Elt: first, Generators: generators}
	}
	elts := p.elementsUntil(first, lexer.RBrace)
	return &ast.Set{Span: p.from(start), Elts: elts}
}

// dict parses the rest of a dict whose first key, if not nil, has been parsed.
func (p *parser) dict(start ast.Span, key ast.Expr) ast.Expr {
	mark := p.exprs.mark()
	for key != nil || !p.at(lexer.RBrace) {
		var value ast.Expr
		entry := p.tok.Span
		if key == nil && p.accept(lexer.DoubleStar) {
			value = p.bitwiseOr()
		} else {
			key, value = p.dictEntry(key)
		}
		if p.exprs.mark() == mark && p.atComprehension() {
			if key == nil {
				p.diagnoseComprehension(entry, "dict unpacking cannot be used in dict comprehension")
			}
			generators := p.comprehensionsUntil(lexer.RBrace)
			return &ast.DictComp{Span: p.from(start), Key: key, Value: value, Generators: generators}
		}
		p.exprs.push(key)
		p.exprs.push(value)
		if key = nil; !p.accept(lexer.Comma) {
			break
		}
	}
	p.expect(lexer.RBrace)
	pairs := p.exprs.stack[mark:]
	size := len(pairs) / 2
	n := &ast.Dict{Span: p.from(start), Keys: p.exprs.slab.Many(size), Values: p.exprs.slab.Many(size)}
	for i := range size {
		n.Keys[i], n.Values[i] = pairs[2*i], pairs[2*i+1]
	}
	p.exprs.stack = p.exprs.stack[:mark]
	return n
}

// dictEntry parses "key: value", or the rest of it if key is not nil.
func (p *parser) dictEntry(key ast.Expr) (_, value ast.Expr) {
	if key == nil {
		// A missing colon, rather than a missing comma, explains whatever follows a key.
		p.undiagnosed = p.tok
		key = p.expression()
	}
	colon := p.tok.Span
	if !p.accept(lexer.Colon) {
		s := key.Pos()
		p.failAt(ast.Span{Line: s.Line, Col: s.EndCol - 1, EndLine: s.EndLine, EndCol: -1}, "':' expected after dictionary key")
	}
	switch p.tok.Kind {
	case lexer.Star:
		p.attempt(func() {
			p.failAt(p.starExpression().Pos(), "cannot use a starred expression in a dictionary value")
		})
	case lexer.RBrace, lexer.Comma:
		p.failAt(colon, "expression expected after dictionary key and ':'")
	}
	return key, p.expression()
}

func (p *parser) atComprehension() bool {
	return p.at(lexer.For) || p.at(lexer.Async) && p.peek(1) == lexer.For
}

func (p *parser) comprehensionsUntil(closer lexer.Kind) []*ast.Comprehension {
	generators := p.comprehensions()
	p.expect(closer)
	return generators
}

func (p *parser) comprehensions() []*ast.Comprehension {
	var generators []*ast.Comprehension
	for p.atComprehension() {
		start := p.tok.Span
		c := &ast.Comprehension{Async: p.accept(lexer.Async)}
		p.next()
		c.Target = p.loopTarget(true)
		c.Iter = p.disjunction()
		mark := p.exprs.mark()
		for p.accept(lexer.If) {
			p.exprs.push(p.disjunction())
		}
		c.Span, c.Ifs = p.from(start), p.exprs.take(mark)
		generators = append(generators, c)
	}
	return generators
}

// diagnoseComprehension fails at a "for" that cannot follow what came before.
func (p *parser) diagnoseComprehension(span ast.Span, msg string) {
	if p.attempt(func() { p.comprehensions() }) {
		p.failAt(span, "%s", msg)
	}
	p.fail()
}
