// Package parser turns Python 3.13 source into a syntax tree by recursive descent.
//
// The parser never backtracks over a valid program. Where one is not valid, it
// may parse ahead a bounded number of times to choose CPython's message.
//
// The package is part of gopy's implementation and is not for importing.
package parser

import (
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/lexer"
)

// Options adjusts a parse. The zero value parses a module.
type Options struct {
	Mode ast.Mode
	// Future holds the features inherited from the code that calls compile.
	Future ast.Future
	// MaxDigits limits a decimal integer literal: 0 means 4300, and less means no limit.
	MaxDigits int
	// Trusted skips the bodies of outermost functions until ast.FunctionDef.Force, which finds their
	// errors and drops their warnings. It also drops the annotations of functions, of which none
	// may hold a lambda, without checking them.
	Trusted bool
	// Vet, if set, is shown each outermost function, with the name of its class or "". A body that
	// it passes is dropped until ast.FunctionDef.Force, and its memory is used for the next.
	Vet func(def *ast.FunctionDef, class string, future ast.Future, meter budget.Meter) (passed bool, err error)
}

// atomsPerSpend is how many atoms are parsed between calls to the meter, which
// the lexer alone would not call while a long logical line is parsed.
const atomsPerSpend = 4096

type parser struct {
	Options
	lex    lexer.Lexer
	meter  budget.Meter
	src    string
	tokens []lexer.Token // of the current logical line
	index  int
	tok    *lexer.Token // &tokens[index]

	endLine, endCol int32  // where the last token consumed ends, layout apart
	depth           int    // of recursion
	mayBeDeep       bool   // the tree's height has to be measured
	eager           int    // how many enclosing definitions forbid deferring a body
	class           string // the innermost that encloses the current token
	lineFrom        int    // the offset at which the previous logical line ends
	atoms           uint

	guesses     int          // how many calls of attempt are in progress
	plain       bool         // look for no specialised message
	undiagnosed *lexer.Token // starts an expression that is not to be blamed on a missing comma

	*arena
	scratch *arena // for the bodies that are vetted
}

// Parse returns the tree of source, which is text: see lexer.Decode for bytes.
// An error is an *ast.Error or comes from the meter. The tree's names are not
// yet resolved.
func Parse(source string, options Options, meter budget.Meter) (*ast.Module, error) {
	source, err := lexer.Normalize(source, meter)
	if err != nil {
		return nil, err
	}
	p := newParser(source, lexer.Position{Line: 1}, options, meter)
	p.lex.NoImpliedNewline = options.Mode == ast.Eval
	m := &ast.Module{Mode: options.Mode, Source: source}
	if m.Body, err = p.run(p.module); err != nil {
		return nil, err
	}
	p.releaseScratch()
	m.Warnings, m.Future = p.lex.Warnings, options.Future
	return m, nil
}

func newParser(source string, start lexer.Position, options Options, meter budget.Meter) *parser {
	return &parser{Options: options, lex: lexer.New(source, start, meter), meter: meter, src: source, arena: new(arena)}
}

// run parses from the first token with rule, and turns a failure into an error.
func (p *parser) run(rule func() []ast.Stmt) (body []ast.Stmt, err error) {
	defer p.lex.Close()
	defer func() {
		if r := recover(); r != nil {
			body, err = nil, p.report(asFailure(r))
		}
	}()
	p.nextLine()
	return rule(), nil
}

func (p *parser) module() (body []ast.Stmt) {
	switch p.Mode {
	case ast.Eval:
		body = p.evalInput()
	case ast.Single:
		body = p.singleInput()
	default:
		body = p.statementsUntil(lexer.EOF)
	}
	if p.mayBeDeep {
		for _, s := range body {
			p.checkHeight(s)
		}
	}
	return body
}

func (p *parser) evalInput() []ast.Stmt {
	start := p.tok.Span
	value := p.tupleOf((*parser).expression)
	s := &ast.ExprStmt{Span: p.from(start), Value: value}
	p.accept(lexer.Newline)
	p.require(lexer.EOF)
	return []ast.Stmt{s}
}

func (p *parser) singleInput() []ast.Stmt {
	if s := p.compoundStatement(); s != nil {
		p.require(lexer.EOF)
		return []ast.Stmt{s}
	}
	p.simpleStatements()
	for line := range strings.Lines(p.lex.Rest()) {
		p.tick()
		if line = strings.TrimLeft(line, " \t\f\n"); line != "" && line[0] != '#' {
			p.failHere("multiple statements found while compiling a single statement")
		}
	}
	return p.stmts.take(0)
}

// next consumes a token that is not layout.
func (p *parser) next() {
	p.endLine, p.endCol = p.tok.EndLine, p.tok.EndCol
	p.skip()
}

// skip moves to the next token of the logical line.
func (p *parser) skip() {
	p.index++
	p.tok = &p.tokens[p.index]
}

// nextLine moves to the next logical line, which invalidates pointers to tokens.
func (p *parser) nextLine() {
	p.lineFrom = p.lex.Position().Offset
	p.tokens = p.lex.Next()
	p.index, p.tok, p.undiagnosed = 0, &p.tokens[0], nil
	// No token or level of recursion adds more than two levels to the tree.
	if 2*(len(p.tokens)+p.depth+1) > ast.MaxDepth {
		p.mayBeDeep = true
	}
}

func (p *parser) at(kind lexer.Kind) bool { return p.tok.Kind == kind }

// peek returns the kind of the token n ahead, stopping at the end of the line.
func (p *parser) peek(n int) lexer.Kind { return p.tokens[min(p.index+n, len(p.tokens)-1)].Kind }

func (p *parser) accept(kind lexer.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	if kind == lexer.Newline {
		p.nextLine()
	} else {
		p.next()
	}
	return true
}

func (p *parser) require(kind lexer.Kind) {
	if p.tok.Kind != kind {
		p.fail()
	}
}

func (p *parser) expect(kind lexer.Kind) {
	if !p.accept(kind) {
		p.fail()
	}
}

func (p *parser) text(t *lexer.Token) string { return p.src[t.Start:t.End] }

// atWord reports whether the current token is the given soft keyword.
func (p *parser) atWord(word string) bool { return p.at(lexer.Name) && p.text(p.tok) == word }

// from returns the span from start to the last token consumed.
func (p *parser) from(start ast.Span) ast.Span {
	return ast.Span{Line: start.Line, Col: start.Col, EndLine: p.endLine, EndCol: p.endCol}
}

// identifier consumes a name and returns it in NFKC.
func (p *parser) identifier() string {
	p.require(lexer.Name)
	id, isASCII := p.text(p.tok), !p.tok.Foreign
	p.next()
	p.tick()
	if isASCII {
		return id
	}
	return p.normalize(id)
}

func (p *parser) normalize(id string) string {
	var normal []byte
	p.check(ucd.Normalize(p.meter, ucd.Form{Compatible: true, Composed: true}, id, func(piece []byte) error {
		p.pay(len(piece)/2, normalCopies*len(piece))
		normal = append(normal, piece...)
		return nil
	}))
	return string(normal)
}

// normalCopies is about how many times a normalised name is in memory: in a buffer with room to grow, and as a string.
const normalCopies = 3

func (p *parser) isASCII(s string) bool {
	n, err := budget.Span(p.meter, s, wtf8.ASCIIPrefix)
	p.check(err)
	return n == len(s)
}

// replace is strings.ReplaceAll inside the budget.
func (p *parser) replace(s, old, with string) string {
	s, err := substr.Replace(p.meter, s, old, with)
	p.check(err)
	return s
}

// descend guards a recursion that brackets and indentation do not bound. The
// caller decrements depth.
func (p *parser) descend() {
	if p.depth++; p.depth > ast.MaxDepth {
		p.abort(ast.DepthError())
	}
}

// checkHeight refuses a tree that loops, rather than recursion, made too high.
func (p *parser) checkHeight(root ast.Node) {
	var visit func(ast.Node)
	visit = func(n ast.Node) {
		p.descend()
		p.tick()
		ast.Children(n, visit)
		p.depth--
	}
	visit(root)
}

func (p *parser) tick() {
	if p.atoms++; p.atoms%atomsPerSpend == 0 {
		p.payForAtoms()
	}
}

func (p *parser) payForAtoms() {
	p.pay(atomsPerSpend, 0)
	var err error
	p.exprs.stack, err = budget.Headroom(p.meter, p.exprs.stack, atomsPerSpend)
	p.check(err)
}

func (p *parser) pay(steps, bytes int) {
	p.check(p.meter.Spend(steps))
	p.check(p.meter.Charge(bytes))
}

// check ends the parse if the meter has failed.
func (p *parser) check(err error) {
	if err != nil {
		p.abort(err)
	}
}
