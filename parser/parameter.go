package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// parameters parses the parameters of a def, which end with a parenthesis, or of
// a lambda, which end with a colon. It consumes that closer.
func (p *parser) parameters(closer lexer.Kind) *ast.Arguments {
	a := &ast.Arguments{}
	p.positionalParameters(a, closer)
	if p.at(lexer.Star) {
		p.keywordParameters(a, closer)
	}
	if p.accept(lexer.DoubleStar) {
		a.KwArg = p.parameter(closer, (*parser).expression)
		if p.at(lexer.Assign) {
			p.failHere("var-keyword argument cannot have default value")
		}
		p.endParameter(closer)
		const msg = "arguments cannot follow var-keyword argument"
		switch p.tok.Kind {
		case lexer.Name:
			p.failAt(p.parameter(closer, (*parser).expression).Span, msg)
		case lexer.Star, lexer.DoubleStar, lexer.Slash:
			p.failHere(msg)
		}
	}
	p.expect(closer)
	return a
}

func (p *parser) positionalParameters(a *ast.Arguments, closer lexer.Kind) {
	params, defaults := p.params.mark(), p.exprs.mark()
	for p.at(lexer.Name) || p.at(lexer.Slash) {
		if p.at(lexer.Slash) {
			p.slash(a, params, closer)
			continue
		}
		arg := p.parameter(closer, (*parser).expression)
		value := p.defaultValue()
		p.endParameter(closer)
		if value != nil {
			p.exprs.push(value)
		} else if p.exprs.mark() > defaults {
			p.failAt(arg.Span, "parameter without a default follows parameter with a default")
		}
		p.params.push(arg)
	}
	if p.at(lexer.LParen) && p.exprs.mark() == defaults && a.PosOnlyArgs == nil {
		p.diagnoseParenthesizedParameters(closer)
	}
	a.Args, a.Defaults = p.params.take(params), p.exprs.take(defaults)
}

// slash makes positional-only the parameters pushed since mark.
func (p *parser) slash(a *ast.Arguments, mark int, closer lexer.Kind) {
	if a.PosOnlyArgs != nil {
		p.failHere("/ may appear only once")
	}
	if a.PosOnlyArgs = p.params.take(mark); a.PosOnlyArgs == nil {
		if p.peek(1) == lexer.Comma {
			p.failHere("at least one argument must precede /")
		}
		p.fail()
	}
	if p.next(); p.at(lexer.Star) {
		p.failHere("expected comma between / and *")
	}
	p.endParameter(closer)
}

func (p *parser) keywordParameters(a *ast.Arguments, closer lexer.Kind) {
	star := p.tok.Span
	p.next()
	if p.at(closer) || p.at(lexer.Comma) && (p.peek(1) == closer || p.peek(1) == lexer.DoubleStar) {
		if closer == lexer.Colon {
			p.accept(lexer.Comma)
			star = p.tok.Span
		}
		p.failAt(star, "named arguments must follow bare *")
	}
	if !p.at(lexer.Comma) {
		a.VarArg = p.parameter(closer, (*parser).starExpression)
		if _, starred := a.VarArg.Annotation.(*ast.Starred); p.at(lexer.Assign) && !starred {
			p.failHere("var-positional argument cannot have default value")
		}
	}
	p.endParameter(closer)
	params, defaults := p.params.mark(), p.exprs.mark()
	for p.at(lexer.Name) {
		p.params.push(p.parameter(closer, (*parser).expression))
		p.exprs.push(p.defaultValue())
		p.endParameter(closer)
	}
	a.KwOnlyArgs, a.KwDefaults = p.params.take(params), p.exprs.take(defaults)
	switch {
	case p.at(lexer.Slash):
		p.failHere("/ must be ahead of *")
	case p.at(lexer.Star) && (p.peek(1) == lexer.Name || p.peek(1) == lexer.Comma):
		p.failHere("* argument may appear only once")
	}
}

func (p *parser) parameter(closer lexer.Kind, annotation rule) *ast.Arg {
	start := p.tok.Span
	arg := p.args.One()
	arg.Arg = p.identifier()
	if closer == lexer.RParen && p.accept(lexer.Colon) {
		arg.Annotation = p.annotation(annotation)
	}
	arg.Span = p.from(start)
	return arg
}

// annotation parses the annotation of a parameter or a result with parse, unless they are dropped.
func (p *parser) annotation(parse rule) ast.Expr {
	if !p.Trusted {
		return parse(p)
	}
	for depth := 0; p.index < len(p.tokens)-1; p.next() {
		switch p.tok.Kind {
		case lexer.LParen, lexer.LBracket, lexer.LBrace:
			depth++
		case lexer.RParen, lexer.RBracket, lexer.RBrace:
			if depth--; depth < 0 {
				return nil
			}
		case lexer.Comma, lexer.Assign, lexer.Colon:
			if depth == 0 {
				return nil
			}
		}
	}
	return nil
}

func (p *parser) defaultValue() ast.Expr {
	if p.at(lexer.Assign) && (p.peek(1) == lexer.RParen || p.peek(1) == lexer.Comma) {
		p.failHere("expected default value expression")
	}
	return p.expressionAfter(lexer.Assign)
}

func (p *parser) endParameter(closer lexer.Kind) {
	if !p.accept(lexer.Comma) {
		p.require(closer)
	}
}

func (p *parser) diagnoseParenthesizedParameters(closer lexer.Kind) {
	what := "Function"
	if closer == lexer.Colon {
		what = "Lambda expression"
	}
	start := p.tok.Span
	p.attempt(func() {
		p.next()
		for more := true; more; more = !p.at(lexer.RParen) {
			p.parameter(closer, (*parser).expression)
			p.endParameter(lexer.RParen)
		}
		p.failAt(between(start, p.tok.Span), "%s parameters cannot be parenthesized", what)
	})
}
