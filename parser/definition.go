package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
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
	if p.Defer && p.eager == 0 && n.TypeParams == nil && p.at(lexer.Newline) {
		n.Deferred = p.deferBlock()
	}
	if n.Deferred == nil {
		p.eager++
		n.Body = p.block("function definition", start)
		p.eager--
	}
	n.Span = p.from(start)
	return n
}

// A skipped block has what is needed to parse it later.
type skipped struct {
	ast.Deferred
	src     string // up to the block's end
	start   lexer.Position
	options Options
}

// deferBlock skips the block that follows the current Newline, or returns nil.
func (p *parser) deferBlock() *ast.Deferred {
	block, ok := p.lex.SkipBlock()
	if !ok {
		return nil
	}
	p.endLine, p.endCol = block.EndLine, block.EndCol
	p.nextLine()
	s := &skipped{src: p.src[:block.End], start: block.Start, options: p.Options}
	s.Block, s.options.Defer = s, false
	return &s.Deferred
}

// Parse parses the whole block.
func (s *skipped) Parse() ([]ast.Stmt, error) {
	p := newParser(s.src, s.start, s.options, budget.Unlimited{})
	return p.run(func() []ast.Stmt {
		p.expect(lexer.Indent)
		body := p.statementsUntil(lexer.Dedent)
		p.skip()
		p.require(lexer.EOF)
		return body
	})
}

// Docstring parses no more than the block's first statement.
func (s *skipped) Docstring() (string, bool) {
	p := newParser(s.src, s.start, s.options, budget.Unlimited{})
	body, err := p.run(func() []ast.Stmt {
		if p.expect(lexer.Indent); !p.at(lexer.String) && !p.at(lexer.LParen) {
			return nil
		}
		return []ast.Stmt{p.simpleStatement()}
	})
	if err != nil {
		return "", false // Parse reports it
	}
	return ast.Docstring(body)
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
	n.Body = p.block("class definition", start)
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
