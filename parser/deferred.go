package parser

import (
	"sync"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/lexer"
)

// maxVetted is the size of the largest body that is vetted and dropped. It bounds the
// work that a first call, or a read of the docstring, does again.
const maxVetted = 64 << 10

// scratchArenas hold bodies while they are vetted.
var scratchArenas = sync.Pool{New: func() any { return new(arena) }}

// A skipped block has what is needed to parse it later.
type skipped struct {
	ast.Deferred
	src       string // up to the block's end
	start     lexer.Position
	maxDigits int
	future    ast.Future
	trusted   bool
}

// functionBody parses what follows the colon of a def that starts at start, or defers it.
func (p *parser) functionBody(n *ast.FunctionDef, start ast.Span) {
	outermost := p.eager == 0 && n.TypeParams == nil && p.at(lexer.Newline)
	if outermost && p.Trusted && p.skipBody(n) {
		return
	}
	p.eager++
	if outermost && p.Vet != nil {
		p.vetBody(n, start)
	} else {
		n.Body = p.block("function definition", start)
	}
	p.eager--
}

func (p *parser) newSkipped(start lexer.Position, end int) *skipped {
	s := &skipped{src: p.src[:end], start: start, maxDigits: p.MaxDigits, future: p.Future, trusted: p.Trusted}
	s.Block = s
	return s
}

// skipBody passes over the block that follows the current Newline, and reports whether it could.
func (p *parser) skipBody(n *ast.FunctionDef) bool {
	block, ok := p.lex.SkipBlock()
	if ok {
		p.endLine, p.endCol = block.EndLine, block.EndCol
		p.nextLine()
		n.Deferred = &p.newSkipped(block.Start, block.End).Deferred
	}
	return ok
}

// vetBody parses the block that follows the current Newline into scratch memory. If Vet
// does not pass it, it is parsed again, to be resolved with the rest of the module.
func (p *parser) vetBody(n *ast.FunctionDef, start ast.Span) {
	if p.scratch == nil {
		p.scratch = scratchArenas.Get().(*arena)
	}
	from, kept, wasDeep := p.lex.Position(), p.arena, p.mayBeDeep
	p.arena, p.mayBeDeep = p.scratch, false
	n.Body = p.block("function definition", start)
	s := p.newSkipped(from, p.lineFrom)
	n.Deferred = &s.Deferred
	var passed bool
	var err error
	if !p.mayBeDeep && p.lineFrom-from.Offset <= maxVetted {
		passed, err = p.Vet(n, p.class, p.Future, p.meter)
		p.check(err)
	}
	p.scratch.reset()
	p.arena, p.mayBeDeep, n.Body = kept, p.mayBeDeep || wasDeep, nil
	if !passed {
		n.Deferred = nil
		n.Body, err = s.Parse(p.meter)
		p.check(err)
	}
}

// releaseScratch follows a parse that has succeeded, and so left nothing in scratch memory.
func (p *parser) releaseScratch() {
	if p.scratch != nil {
		p.scratch.dropStacks()
		scratchArenas.Put(p.scratch)
	}
}

func (s *skipped) parser(meter budget.Meter) *parser {
	p := newParser(s.src, s.start, Options{MaxDigits: s.maxDigits, Future: s.future, Trusted: s.trusted}, meter)
	p.eager = 1
	return p
}

// Parse parses the whole block.
func (s *skipped) Parse(meter budget.Meter) ([]ast.Stmt, error) {
	p := s.parser(meter)
	return p.run(func() []ast.Stmt {
		p.expect(lexer.Indent)
		body := p.statementsUntil(lexer.Dedent)
		p.skip()
		p.require(lexer.EOF)
		return body
	})
}

// Docstring parses no more than the block's first statement.
func (s *skipped) Docstring(meter budget.Meter) (string, bool, error) {
	p := s.parser(meter)
	body, err := p.run(func() []ast.Stmt {
		if p.expect(lexer.Indent); !p.at(lexer.String) && !p.at(lexer.LParen) {
			return nil
		}
		return []ast.Stmt{p.simpleStatement()}
	})
	doc, ok := ast.Docstring(body)
	return doc, ok, err
}
