package parser

import (
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// simpleStatements pushes the statements of one line, and stops at its Newline.
func (p *parser) simpleStatements() {
	for {
		p.stmts.push(p.simpleStatement())
		if !p.accept(lexer.Semicolon) || p.at(lexer.Newline) {
			break
		}
	}
	p.require(lexer.Newline)
}

func (p *parser) simpleStatement() ast.Stmt {
	start := p.tok.Span
	switch p.tok.Kind {
	case lexer.Pass:
		p.next()
		return &ast.Pass{Span: start}
	case lexer.Break:
		p.next()
		return &ast.Break{Span: start}
	case lexer.Continue:
		p.next()
		return &ast.Continue{Span: start}
	case lexer.Return:
		var value ast.Expr
		if p.next(); p.atItem() {
			value = p.starExpressions()
		}
		return p.returns.New(ast.Return{Span: p.from(start), Value: value})
	case lexer.Raise:
		p.next()
		n := &ast.Raise{Exc: p.optionalExpression()}
		if n.Exc != nil {
			n.Cause = p.expressionAfter(lexer.From)
		}
		n.Span = p.from(start)
		return n
	case lexer.Assert:
		p.next()
		test, msg := p.expression(), p.expressionAfter(lexer.Comma)
		return &ast.Assert{Span: p.from(start), Test: test, Msg: msg}
	case lexer.Global:
		names := p.declaredNames()
		return &ast.GlobalStmt{Span: p.from(start), Names: names}
	case lexer.Nonlocal:
		names := p.declaredNames()
		return &ast.Nonlocal{Span: p.from(start), Names: names}
	case lexer.Del:
		return p.deleteStatement()
	case lexer.Import:
		return p.importStatement()
	case lexer.From:
		return p.fromStatement()
	}
	if p.peek(1) == lexer.Name && p.atWord("type") {
		return p.typeAlias()
	}
	return p.expressionStatement()
}

func (p *parser) declaredNames() []string {
	p.next()
	names := []string{p.identifier()}
	for p.accept(lexer.Comma) {
		names = append(names, p.identifier())
	}
	return names
}

func (p *parser) typeAlias() ast.Stmt {
	start := p.tok.Span
	p.next()
	n := &ast.TypeAlias{Name: p.name(ast.Store), TypeParams: p.typeParameters()}
	p.expect(lexer.Assign)
	n.Value = p.expression()
	n.Span = p.from(start)
	return n
}

func (p *parser) importStatement() ast.Stmt {
	n := &ast.Import{Span: p.tok.Span}
	p.next()
	p.requireImportedName()
	for more := true; more; more = p.accept(lexer.Comma) {
		n.Names = append(n.Names, p.alias((*parser).dottedName))
	}
	if p.at(lexer.From) && p.peek(1) == lexer.Name && n.Names[len(n.Names)-1].AsName == "" {
		p.next()
		p.dottedName()
		p.failFrom(n.Span, "Did you mean to use 'from ... import ...' instead?")
	}
	n.Span = p.from(n.Span)
	return n
}

func (p *parser) requireImportedName() {
	if p.at(lexer.Newline) {
		p.failFrom(p.tok.Span, "Expected one or more names after 'import'")
	}
}

func (p *parser) fromStatement() ast.Stmt {
	n := &ast.ImportFrom{Span: p.tok.Span}
	for p.next(); p.at(lexer.Dot) || p.at(lexer.Ellipsis); p.next() {
		n.Level += len(p.text(p.tok))
	}
	if n.Level == 0 || !p.at(lexer.Import) {
		n.Module = p.dottedName()
	}
	p.expect(lexer.Import)
	p.requireImportedName()
	if star := p.tok.Span; p.accept(lexer.Star) {
		n.Names = []*ast.Alias{{Span: star, Name: "*"}}
	} else {
		n.Names = p.importedNames()
	}
	if n.Module == "__future__" && n.Level == 0 {
		for _, alias := range n.Names {
			switch alias.Name {
			case "annotations":
				p.Future |= ast.FutureAnnotations
			case "barry_as_FLUFL":
				p.Future |= ast.FutureBarryAsFLUFL
			}
		}
	}
	n.Span = p.from(n.Span)
	return n
}

func (p *parser) importedNames() []*ast.Alias {
	parenthesized := p.accept(lexer.LParen)
	names := []*ast.Alias{p.alias((*parser).identifier)}
	for p.accept(lexer.Comma) && (!parenthesized || !p.at(lexer.RParen)) {
		if p.at(lexer.Newline) {
			p.failHere("trailing comma not allowed without surrounding parentheses")
		}
		names = append(names, p.alias((*parser).identifier))
	}
	if parenthesized {
		p.expect(lexer.RParen)
	}
	return names
}

func (p *parser) alias(name func(*parser) string) *ast.Alias {
	start := p.tok.Span
	n := p.aliases.New(ast.Alias{Name: name(p)})
	if p.accept(lexer.As) {
		n.AsName = p.identifier()
	}
	n.Span = p.from(start)
	return n
}

func (p *parser) dottedName() string {
	first := p.identifier()
	if !p.at(lexer.Dot) {
		return first
	}
	parts := append(make([]string, 0, 8), first)
	for p.accept(lexer.Dot) {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}
