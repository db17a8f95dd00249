package parser

import (
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// fstring pushes the parts of one f-string.
func (p *parser) fstring() {
	raw := strings.ContainsAny(p.text(p.tok), "rR")
	p.next()
	p.fstringParts(raw)
	p.expect(lexer.FStringEnd)
}

func (p *parser) fstringParts(raw bool) {
	for {
		switch p.tok.Kind {
		case lexer.LBrace:
			p.replacementField(raw)
		case lexer.FStringMiddle:
			text := p.text(p.tok)
			if raw {
				text = p.undouble(text)
			} else {
				text = p.unescape(text, 0, false)
			}
			if text != "" {
				p.exprs.push(p.constant(p.tok.Span, text))
			}
			p.next()
		default:
			return
		}
	}
}

// fstringEnd returns the span of the quote that closes the current f-string.
func (p *parser) fstringEnd() ast.Span {
	for _, t := range p.tokens[p.index:] {
		if t.Kind == lexer.FStringEnd && t.Level <= p.tok.Level {
			return t.Span
		}
	}
	return p.tok.Span
}

func (p *parser) replacementField(raw bool) {
	open := p.index
	p.next()
	n := &ast.FormattedValue{Value: p.fieldValue(), Conversion: -1}
	expected := "'=', or '!', or ':', or '}'"
	debug := p.accept(lexer.Assign)
	if debug {
		p.exprs.push(p.debugText(open))
		expected = "'!', or ':', or '}'"
	}
	if p.at(lexer.Bang) {
		n.Conversion, expected = p.conversion(), "':' or '}'"
	}
	if colon := p.tok.Span; p.accept(lexer.Colon) {
		mark := p.exprs.mark()
		p.fstringParts(raw)
		n.FormatSpec = &ast.JoinedStr{Span: p.from(colon), Values: p.joinedValues(mark)}
		expected = "'}', or format specs"
	}
	if !p.accept(lexer.RBrace) {
		if p.at(lexer.FStringEnd) && n.FormatSpec == nil {
			expected = "'}'"
		}
		p.failHere("f-string: expecting %s", expected)
	}
	if debug && n.Conversion < 0 && n.FormatSpec == nil {
		n.Conversion = 'r'
	}
	n.Span = p.from(p.tokens[open].Span)
	p.exprs.push(n)
}

func (p *parser) fieldValue() ast.Expr {
	switch p.tok.Kind {
	case lexer.Assign, lexer.Bang, lexer.Colon, lexer.RBrace:
		p.failHere("f-string: valid expression required before '%s'", p.text(p.tok))
	}
	defer p.diagnoseField(p.save())
	return p.assignedValue()
}

// diagnoseField, when deferred, explains a generic failure in the expression of
// a replacement field by how much of it makes sense.
func (p *parser) diagnoseField(start checkpoint) {
	r := recover()
	if r == nil {
		return
	}
	if !asFailure(r).generic || p.plain || p.guesses > 0 {
		panic(r)
	}
	failed := p.index
	p.restore(start)
	if end := p.longestPrefix(failed); end > start.index {
		p.failAt(p.tokens[end].Span, "f-string: expecting '=', or '!', or ':', or '}'")
	}
	p.failHere("f-string: expecting a valid expression after '{'")
}

// maxPrefixes bounds the parses that longestPrefix tries.
const maxPrefixes = 8

// longestPrefix returns the index of the token, at most limit, that ends the
// longest expression starting here, or the current index if it finds none.
func (p *parser) longestPrefix(limit int) int {
	level := p.tokens[p.index-1].Level
	for end, tries := limit, 0; end > p.index && tries < maxPrefixes; end-- {
		if p.tokens[end-1].Level != level {
			continue
		}
		tries++
		kind := p.tokens[end].Kind
		p.tokens[end].Kind = lexer.Stray
		ok := p.attempt(func() { p.plain = true; p.assignedValue(); p.require(lexer.Stray) })
		if p.tokens[end].Kind = kind; ok {
			return end
		}
	}
	return p.index
}

// debugText returns the source of a field, without comments, from the brace with
// index open to the current token.
func (p *parser) debugText(open int) ast.Expr {
	brace := &p.tokens[open]
	p.pay(p.index-open, int(p.tok.Start-brace.End))
	var b strings.Builder
	for i := open + 1; i <= p.index; i++ {
		for line := range strings.Lines(p.src[p.tokens[i-1].End:p.tokens[i].Start]) {
			code, _, commented := strings.Cut(line, "#")
			if b.WriteString(code); commented {
				b.WriteByte('\n')
			}
		}
		if i < p.index {
			b.WriteString(p.text(&p.tokens[i]))
		}
	}
	return p.constant(ast.Span{Line: brace.Line, Col: brace.EndCol, EndLine: p.tok.Line, EndCol: p.tok.Col}, b.String())
}

func (p *parser) conversion() int32 {
	bang := p.tok
	p.next()
	name := p.tok
	switch {
	case p.at(lexer.Colon) || p.at(lexer.RBrace):
		p.failHere("f-string: missing conversion character")
	case !p.at(lexer.Name):
		p.failHere("f-string: invalid conversion character")
	case name.Start != bang.End:
		p.reject(between(bang.Span, name.Span), "f-string: conversion type must come right after the exclamation mark")
	}
	id := p.identifier()
	if id != "s" && id != "r" && id != "a" {
		p.reject(name.Span, "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", id)
	}
	return int32(id[0])
}
