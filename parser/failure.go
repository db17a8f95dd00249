package parser

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/lexer"
)

// A failure unwinds the parser, as a panic that never leaves the package.
type failure struct {
	final   error // if set, reported as it is
	kind    ast.ErrorKind
	msg     string
	span    ast.Span
	generic bool // no rule has anything to say: attempt may recover from it
}

// maxGuesses bounds the nesting of attempt, and so keeps diagnosis linear.
const maxGuesses = 3

func asFailure(recovered any) *failure {
	f, ok := recovered.(*failure)
	if !ok {
		panic(recovered)
	}
	return f
}

func (p *parser) abort(err error) { panic(&failure{final: err}) }

// checkLexer reports the lexer's fault if the parser has come to it.
func (p *parser) checkLexer() {
	if !p.at(lexer.Error) {
		return
	}
	if p.lex.Fault.Budget != nil {
		p.abort(p.lex.Fault.Budget)
	}
	p.abort(p.lex.Fault.Syntax)
}

// fail reports that the current token fits no rule.
func (p *parser) fail() { p.failToken(p.tok) }

func (p *parser) failToken(t *lexer.Token) {
	p.checkLexer()
	f := &failure{msg: "invalid syntax", span: t.Span, generic: true}
	switch t.Kind {
	case lexer.Indent:
		f.kind, f.msg, f.span = ast.IndentationError, "unexpected indent", p.layoutSpan(t)
	case lexer.Dedent:
		f.kind, f.msg, f.span = ast.IndentationError, "unexpected unindent", p.layoutSpan(t)
	case lexer.EOF:
		f.span.Col, f.span.EndCol = -1, -1
	}
	panic(f)
}

// layoutSpan is where CPython places an error at a token that has no text.
func (p *parser) layoutSpan(t *lexer.Token) ast.Span {
	if int(t.Start) == len(p.src) && !strings.HasSuffix(p.src, "\n") && p.Mode == ast.Exec {
		return ast.Span{Line: t.Line, Col: t.Col, EndLine: t.Line, EndCol: -2} // after the implied newline
	}
	return ast.Span{Line: t.Line, Col: t.Col - 1, EndLine: t.Line, EndCol: -2}
}

// failAt reports a specialised message for a span.
func (p *parser) failAt(span ast.Span, format string, args ...any) {
	if p.plain {
		p.fail()
	}
	p.checkLexer()
	p.reject(span, format, args...)
}

// reject reports a literal that fits the grammar but has no value.
func (p *parser) reject(span ast.Span, format string, args ...any) {
	panic(&failure{msg: fmt.Sprintf(format, args...), span: span})
}

// failHere reports a specialised message for the current token.
func (p *parser) failHere(format string, args ...any) { p.failAt(p.spanHere(), format, args...) }

func (p *parser) spanHere() ast.Span {
	if p.at(lexer.EOF) || p.at(lexer.Indent) || p.at(lexer.Dedent) {
		return p.layoutSpan(p.tok)
	}
	return p.tok.Span
}

// failFrom reports a specialised message for everything from start to the current token.
func (p *parser) failFrom(start ast.Span, msg string) {
	span := between(start, p.tok.Span)
	span.EndCol--
	p.failAt(span, "%s", msg)
}

func between(first, last ast.Span) ast.Span {
	return ast.Span{Line: first.Line, Col: first.Col, EndLine: last.EndLine, EndCol: last.EndCol}
}

// A checkpoint is a place in the current logical line.
type checkpoint struct {
	index, depth, exprs, keywords, params int
	endLine, endCol                       int32
	plain                                 bool
}

func (p *parser) save() checkpoint {
	return checkpoint{p.index, p.depth, p.exprs.mark(), p.keywords.mark(), p.params.mark(), p.endLine, p.endCol, p.plain}
}

func (p *parser) restore(c checkpoint) {
	p.index, p.tok, p.depth = c.index, &p.tokens[c.index], c.depth
	p.exprs.stack, p.keywords.stack, p.params.stack = p.exprs.stack[:c.exprs], p.keywords.stack[:c.keywords], p.params.stack[:c.params]
	p.endLine, p.endCol, p.plain = c.endLine, c.endCol, c.plain
}

// attempt runs guess, which must stay within the logical line, and then goes
// back. It reports whether guess ran to its end. A specialised failure passes through.
func (p *parser) attempt(guess func()) (ok bool) {
	if p.guesses >= maxGuesses || p.plain {
		return false
	}
	c := p.save()
	p.guesses++
	defer func() {
		p.guesses--
		if r := recover(); r != nil && !asFailure(r).generic {
			panic(r)
		}
		p.restore(c)
	}()
	guess()
	return true
}

// report turns a failure into the error that CPython gives.
func (p *parser) report(f *failure) error {
	if f.final != nil {
		return f.final
	}
	incomplete := p.tokens[len(p.tokens)-1].Kind == lexer.EOF
	if !f.generic || f.kind == ast.SyntaxError {
		if err := p.laterFault(); err != nil {
			return err
		}
	}
	text := ast.SourceLine(p.src, int(f.span.Line))
	if !strings.HasSuffix(text, "\n") && p.Mode == ast.Exec {
		text += "\n"
	}
	offset := func(col int32) int {
		if col < 0 {
			return int(col) + 1
		}
		return ast.CharOffset(text, min(int(col), len(text))) + 1
	}
	return &ast.Error{
		Kind: f.kind, Msg: f.msg, Text: text, Incomplete: incomplete,
		Line: int(f.span.Line), Offset: offset(f.span.Col),
		EndLine: int(f.span.EndLine), EndOffset: offset(f.span.EndCol),
	}
}

// laterFault scans the rest of the source for a fault that is a likelier cause
// than the place where the grammar gave up.
func (p *parser) laterFault() error {
	line := int(p.tok.Line)
	for tokens := p.tokens; !p.lex.Failed(); tokens = p.lex.Next() {
		if tokens[len(tokens)-1].Kind == lexer.EOF {
			return nil
		}
	}
	switch fault := p.lex.Fault; {
	case fault.Budget != nil:
		return fault.Budget
	case fault.Overrides:
		fault.Syntax.Incomplete = false
		return fault.Syntax
	}
	if unclosed := p.lex.Unclosed(); unclosed != nil && unclosed.Line < line {
		return unclosed
	}
	return nil
}
