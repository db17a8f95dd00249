package parser

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// atMatchStatement reports whether the word "match" is a keyword here. It is if
// the line ends with a colon, as no simple statement does, and also if what
// follows could not continue an expression.
func (p *parser) atMatchStatement() bool {
	next := p.peek(1)
	if !startsExpression(next) && next != lexer.Star {
		return false
	}
	if p.tokens[len(p.tokens)-2].Kind == lexer.Colon {
		return true
	}
	return infixPrecedence(next) == precNone && next != lexer.LParen && next != lexer.LBracket
}

func (p *parser) matchStatement() ast.Stmt {
	start := p.tok.Span
	p.next()
	n := &ast.Match{Subject: p.tupleOf((*parser).starNamedExpression)}
	_, starred := n.Subject.(*ast.Starred)
	if starred {
		p.accept(lexer.Colon)
		p.fail()
	}
	p.colon()
	p.indent("'match' statement", start)
	p.descend()
	for more := true; more; more = !p.at(lexer.Dedent) {
		n.Cases = append(n.Cases, p.matchCase())
	}
	p.depth--
	p.skip()
	n.Span = p.from(start)
	return n
}

func (p *parser) matchCase() *ast.MatchCase {
	if !p.atWord("case") {
		p.fail()
	}
	start := p.tok.Span
	p.next()
	first := p.tok.Span
	n := &ast.MatchCase{Pattern: p.sequenceItem()}
	if p.at(lexer.Comma) {
		patterns := p.patternsAfter(n.Pattern)
		n.Pattern = &ast.MatchSequence{Span: p.from(first), Patterns: patterns}
	} else if _, star := n.Pattern.(*ast.MatchStar); star {
		p.fail()
	}
	if p.accept(lexer.If) {
		n.Guard = p.namedExpression()
	}
	p.colon()
	n.Body = p.block("'case' statement", start)
	return n
}

// patternsAfter parses the rest of a sequence, which may end with a comma.
func (p *parser) patternsAfter(first ast.Pattern) []ast.Pattern {
	patterns := []ast.Pattern{first}
	for p.accept(lexer.Comma) && p.atItem() {
		patterns = append(patterns, p.sequenceItem())
	}
	return patterns
}

func (p *parser) sequenceItem() ast.Pattern {
	start := p.tok.Span
	if !p.accept(lexer.Star) {
		return p.pattern()
	}
	name := p.captureName()
	return &ast.MatchStar{Span: p.from(start), Name: name}
}

// captureName consumes a name, and returns "" for the wildcard.
func (p *parser) captureName() string {
	if p.atWord("_") {
		p.next()
		return ""
	}
	return p.identifier()
}

func (p *parser) pattern() ast.Pattern {
	start := p.tok.Span
	pattern := p.closedPattern()
	if p.at(lexer.Pipe) {
		alternatives := []ast.Pattern{pattern}
		for p.accept(lexer.Pipe) {
			alternatives = append(alternatives, p.closedPattern())
		}
		pattern = &ast.MatchOr{Span: p.from(start), Patterns: alternatives}
	}
	if !p.accept(lexer.As) {
		return pattern
	}
	if p.atWord("_") {
		p.failHere("cannot use '_' as a target")
	}
	if !p.at(lexer.Name) {
		p.attempt(func() { p.failAt(p.expression().Pos(), "invalid pattern target") })
	}
	name := p.identifier()
	return &ast.MatchAs{Span: p.from(start), Pattern: pattern, Name: name}
}

func (p *parser) closedPattern() ast.Pattern {
	p.tick()
	start := p.tok.Span
	switch p.tok.Kind {
	case lexer.None, lexer.True, lexer.False:
		n := &ast.MatchSingleton{Span: start}
		if !p.at(lexer.None) {
			n.Value = p.at(lexer.True)
		}
		p.next()
		return n
	case lexer.LParen:
		return p.sequencePattern(lexer.RParen)
	case lexer.LBracket:
		return p.sequencePattern(lexer.RBracket)
	case lexer.LBrace:
		return p.mappingPattern()
	case lexer.Name:
		if next := p.peek(1); next != lexer.Dot && next != lexer.LParen || p.atWord("_") {
			return &ast.MatchAs{Span: start, Name: p.captureName()}
		}
		value := p.dottedValue()
		if p.at(lexer.LParen) {
			return p.classPattern(value)
		}
		return &ast.MatchValue{Span: p.from(start), Value: value}
	}
	value := p.literalValue()
	return &ast.MatchValue{Span: p.from(start), Value: value}
}

func (p *parser) dottedValue() ast.Expr {
	start := p.tok.Span
	var value ast.Expr = p.name(ast.Load)
	for p.at(lexer.Dot) {
		value = p.attribute(start, value)
	}
	return value
}

// literalValue parses a literal, which may be a signed or a complex number.
func (p *parser) literalValue() ast.Expr {
	switch p.tok.Kind {
	case lexer.String, lexer.FStringStart, lexer.None, lexer.True, lexer.False:
		return p.atom()
	}
	start := p.tok.Span
	negative := p.accept(lexer.Minus)
	number, imaginary := p.numberValue()
	left := number
	if negative {
		left = p.unaryOps.New(ast.UnaryOp{Span: p.from(start), Op: ast.USub, Operand: number})
	}
	if !p.at(lexer.Plus) && !p.at(lexer.Minus) {
		return left
	}
	if imaginary {
		p.failAt(number.Pos(), "real number required in complex literal")
	}
	op := ast.Operator(p.tok.Kind - lexer.Plus)
	p.next()
	right, imaginary := p.numberValue()
	if !imaginary {
		p.failAt(right.Pos(), "imaginary number required in complex literal")
	}
	return &ast.BinOp{Span: p.from(start), Left: left, Op: op, Right: right}
}

func (p *parser) numberValue() (_ ast.Expr, imaginary bool) {
	p.require(lexer.Number)
	n := p.constant(p.tok.Span, p.number())
	p.next()
	_, imaginary = n.Value.(complex128)
	return n, imaginary
}

// sequencePattern parses a sequence in brackets, or a group.
func (p *parser) sequencePattern(closer lexer.Kind) ast.Pattern {
	start := p.tok.Span
	p.next()
	var patterns []ast.Pattern
	if !p.at(closer) {
		first := p.sequenceItem()
		if closer == lexer.RParen && p.at(closer) {
			if _, star := first.(*ast.MatchStar); star {
				p.fail()
			}
			p.next()
			return first
		}
		patterns = p.patternsAfter(first)
	}
	p.expect(closer)
	return &ast.MatchSequence{Span: p.from(start), Patterns: patterns}
}

func (p *parser) mappingPattern() ast.Pattern {
	n := &ast.MatchMapping{Span: p.tok.Span}
	p.next()
	for !p.at(lexer.RBrace) {
		if p.accept(lexer.DoubleStar) {
			if p.atWord("_") {
				p.fail()
			}
			n.Rest = p.identifier()
			p.accept(lexer.Comma)
			break
		}
		n.Keys = append(n.Keys, p.mappingKey())
		p.expect(lexer.Colon)
		n.Patterns = append(n.Patterns, p.pattern())
		if !p.accept(lexer.Comma) {
			break
		}
	}
	p.expect(lexer.RBrace)
	n.Span = p.from(n.Span)
	return n
}

func (p *parser) mappingKey() ast.Expr {
	if !p.at(lexer.Name) {
		return p.literalValue()
	}
	if p.peek(1) != lexer.Dot {
		p.next()
		p.fail()
	}
	return p.dottedValue()
}

func (p *parser) classPattern(class ast.Expr) ast.Pattern {
	n := &ast.MatchClass{Cls: class}
	p.next()
	for !p.at(lexer.RParen) {
		switch {
		case p.atKeywordPattern():
			n.KwdAttrs = append(n.KwdAttrs, p.identifier())
			p.next()
			n.KwdPatterns = append(n.KwdPatterns, p.pattern())
		case n.KwdAttrs != nil:
			span := p.pattern().Pos()
			for p.accept(lexer.Comma) && p.atItem() && !p.atKeywordPattern() {
				span = between(span, p.pattern().Pos())
			}
			p.failAt(span, "positional patterns follow keyword patterns")
		default:
			n.Patterns = append(n.Patterns, p.pattern())
		}
		if !p.accept(lexer.Comma) {
			break
		}
	}
	p.expect(lexer.RParen)
	n.Span = p.from(class.Pos())
	return n
}

func (p *parser) atKeywordPattern() bool { return p.at(lexer.Name) && p.peek(1) == lexer.Assign }
