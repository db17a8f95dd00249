package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

func (p *parser) decorated() ast.Stmt {
	mark := p.exprs.mark()
	for p.accept(lexer.At) {
		p.exprs.push(p.namedExpression())
		p.expect(lexer.Newline)
	}
	if p.at(lexer.Class) {
		return p.classDef(p.exprs.take(mark))
	}
	return p.functionDef(p.exprs.take(mark))
}

func (p *parser) functionDef(decorators []ast.Expr) ast.Stmt {
	start := p.tok.Span
	n := &ast.FunctionDef{DecoratorList: decorators, Async: p.accept(lexer.Async)}
	p.expect(lexer.Def)
	n.Name = p.identifier()
	n.TypeParams = p.typeParameters()
	if !p.accept(lexer.LParen) {
		p.failHere("expected '('")
	}
	n.Args = p.parameters(lexer.RParen)
	if p.at(lexer.Arrow) && startsExpression(p.peek(1)) {
		p.next()
		n.Returns = p.annotation((*parser).expression)
	}
	p.forcedColon()
	p.functionBody(n, start)
	n.Span = p.from(start)
	return n
}

func (p *parser) classDef(decorators []ast.Expr) ast.Stmt {
	start := p.tok.Span
	p.next()
	n := &ast.ClassDef{DecoratorList: decorators, Name: p.identifier(), TypeParams: p.typeParameters()}
	if p.at(lexer.LParen) {
		n.Bases, n.Keywords = p.arguments(false)
	}
	p.colon()
	// A deferred method could not say which type parameters it captures.
	p.eager += len(n.TypeParams)
	outer := p.class
	p.class = n.Name
	n.Body = p.block("class definition", start)
	p.class = outer
	p.eager -= len(n.TypeParams)
	n.Span = p.from(start)
	return n
}

func (p *parser) typeParameters() []ast.TypeParam {
	if !p.accept(lexer.LBracket) {
		return nil
	}
	if p.at(lexer.RBracket) {
		p.failFrom(p.tok.Span, "Type parameter list cannot be empty")
	}
	params := []ast.TypeParam{p.typeParameter()}
	for p.accept(lexer.Comma) && !p.at(lexer.RBracket) {
		params = append(params, p.typeParameter())
	}
	p.expect(lexer.RBracket)
	return params
}

func (p *parser) typeParameter() ast.TypeParam {
	start := p.tok.Span
	var value ast.Expr
	switch {
	case p.accept(lexer.Star):
		name := p.unboundedName("TypeVarTuple")
		if p.accept(lexer.Assign) {
			value = p.starExpression()
		}
		return &ast.TypeVarTuple{Span: p.from(start), Name: name, DefaultValue: value}
	case p.accept(lexer.DoubleStar):
		name := p.unboundedName("ParamSpec")
		value = p.expressionAfter(lexer.Assign)
		return &ast.ParamSpec{Span: p.from(start), Name: name, DefaultValue: value}
	}
	name, bound := p.identifier(), p.expressionAfter(lexer.Colon)
	value = p.expressionAfter(lexer.Assign)
	return &ast.TypeVar{Span: p.from(start), Name: name, Bound: bound, DefaultValue: value}
}

// unboundedName parses the name of a type parameter that cannot have a bound.
func (p *parser) unboundedName(kind string) string {
	name := p.identifier()
	colon := p.tok.Span
	if bound := p.expressionAfter(lexer.Colon); bound != nil {
		what := "bound"
		if _, ok := bound.(*ast.Tuple); ok {
			what = "constraints"
		}
		p.failFrom(colon, "cannot use "+what+" with "+kind)
	}
	return name
}
