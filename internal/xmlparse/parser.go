// Package xmlparse is an incremental XML 1.0 parser with the events, errors and positions of Expat.
// It reads nothing but what it is fed, and does not recurse.
package xmlparse

import (
	"errors"
	"math"
	"strings"
	"unsafe"

	"github.com/gopy/gopy/internal/budget"
)

//go:generate python3.13 tables_gen.py

const (
	// MaxAmplification is how many times its own size a document may grow by entities,
	// once it has reached AmplificationThreshold bytes. Both are Expat's defaults.
	MaxAmplification       = 100
	AmplificationThreshold = 8 << 20

	// ContextBytes is the least input that is kept before the current event.
	ContextBytes = 1024

	entryBytes = 256 // What an entry of a map is charged, with what it points to.
)

// When parameter entities are expanded.
const (
	Never = iota
	UnlessStandalone
	Always
)

// Options are what a parser for an external entity inherits.
type Options struct {
	Namespaces        bool
	Separator         string // Between the parts of an expanded name.
	Triplets          bool   // Expanded names end with their prefix.
	KeepReferences    bool   // References to internal entities in content are not expanded.
	Defer             bool   // An unfinished token is not scanned again until it has doubled.
	ParameterEntities int
}

// A Position is a place in the input. Lines count from 1, and columns in characters from 0.
type Position struct{ Line, Column, Byte int }

type role uint8

const (
	document role = iota
	externalContent
	externalSubset
)

type phase uint8

const (
	prolog phase = iota
	content
	cdata
	epilog
)

// A Parser reads one document or external entity.
type Parser struct {
	Options
	Base     Arg
	Encoding string // If set before the first Feed, it overrides the document's own.
	Code     Code   // The error that ended parsing.
	// Position is that of the current event or of the error.
	Position Position
	// Attributes and Model belong to the current event.
	Attributes []Attribute
	Model      []Particle

	sink  Sink
	meter budget.Meter
	pace  budget.Pace // Its Err is the first error of any kind, after which nothing has an effect.
	args  [7]Arg

	decoder
	input             strings.Builder // In UTF-8, with 0xFF for what could not be decoded.
	next, located     int             // The offsets of the next token and of Position.
	stalled           int             // The input that was too little for a token.
	afterReturn       bool
	started, finished bool
	pastStart         bool // It is too late for an XML declaration.

	role       role
	phase      phase
	dtd        *dtd
	decl       declaration
	foreignDTD bool
	frames     []frame
	open       []element
	bindings   []binding
	prefixes   map[string]string
	scratch    []byte
}

// A frame is an entity in the course of expansion.
type frame struct {
	entity *entity
	next   int
	depth  int  // The elements that were open at its start.
	whole  bool // It must hold whole declarations.
}

// New returns a parser for a document.
func New(options Options) *Parser {
	return &Parser{
		Options: options, Position: Position{Line: 1, Byte: -1},
		dtd:      &dtd{Limits: Limits{MaxAmplification, AmplificationThreshold}},
		prefixes: map[string]string{"xml": xmlNamespace},
	}
}

// Child returns a parser for an external entity that p has met: content, or else declarations.
func (p *Parser) Child(m budget.Meter, isContent bool) (*Parser, error) {
	c := New(p.Options)
	c.dtd, c.role, c.decl.state = p.dtd, externalSubset, inSubset
	if !isContent {
		return c, nil
	}
	c.role, c.phase = externalContent, content
	for prefix, uri := range p.prefixes {
		if err := m.Charge(entryBytes + len(prefix) + len(uri)); err != nil {
			return nil, err
		}
		c.prefixes[prefix] = uri
	}
	return c, nil
}

// Limits returns the limits on expansion, or nil if they are those of another parser.
func (p *Parser) Limits() *Limits {
	if p.role != document {
		return nil
	}
	return &p.dtd.Limits
}

// Parsing reports whether the input has begun and not ended.
func (p *Parser) Parsing() bool { return p.started && !p.finished }

// UseForeignDTD makes a document that names no external subset ask for one.
func (p *Parser) UseForeignDTD(use bool) error {
	if p.Parsing() {
		return errAlreadyParsing
	}
	p.foreignDTD = use
	return nil
}

// Feed parses more input, which it copies first. Its error is a Code, ErrUnsupported, or that of
// m or sink, and ends the document. The sink must not call Feed.
func (p *Parser) Feed(m budget.Meter, sink Sink, data string, final bool) error {
	if p.finished {
		p.Code = errFinished
	}
	if p.Code != 0 {
		return p.Code
	}
	p.meter, p.sink, p.pace, p.started = m, sink, budget.Pace{Meter: m}, true
	p.dtd.wasRead = p.dtd.wasRead || p.role == externalSubset
	p.receive(data, final)
	if have := p.input.Len() - p.next; final || !p.Defer || have >= 2*p.stalled {
		before := p.next
		p.run(final)
		if p.stalled = 0; p.next == before {
			p.stalled = have
		}
	}
	p.meter, p.sink, p.pace.Meter = nil, nil, nil
	if err := p.pace.Err; err != nil {
		if !errors.As(err, &p.Code) {
			p.Code, p.finished = errAborted, true
		}
		p.pace.Err, p.Attributes, p.args = nil, nil, [len(p.args)]Arg{}
		return err
	}
	p.finished = final
	return nil
}

func (p *Parser) run(final bool) {
	for p.pace.Advance(budget.BytesPerStep) && p.ok() {
		if top := len(p.frames) - 1; top >= 0 {
			f := p.frames[top]
			if rest := f.entity.text[f.next:]; rest != "" {
				n := p.step(rest, true)
				p.frames[top].next += n
			} else {
				p.leave(f)
			}
			continue
		}
		p.seek(p.next)
		rest := p.input.String()[p.next:]
		if rest == "" {
			if final {
				p.end()
			}
			break
		}
		n := p.step(rest, final)
		if n == 0 {
			break
		}
		p.next += n
	}
	p.check(p.pace.Finish())
}

// step handles the token at the start of s and returns its length, or 0 if it needs more input.
func (p *Parser) step(s string, final bool) int {
	var kind token
	var n int
	switch {
	case p.phase == content:
		kind, n = p.scanContent(s, final)
	case p.phase == cdata:
		kind, n = p.scanCDATA(s)
	case p.decl.state == ignoring:
		kind, n = p.scanIgnored(s)
	default:
		kind, n = p.scanProlog(s, final)
	}
	switch {
	case !p.ok():
		return 0
	case kind == invalid:
		p.failAt(errInvalidToken, n)
		return 0
	case kind == partial || kind == partialChar:
		switch {
		case !final:
		case kind == partialChar:
			p.fail(errPartialChar)
		case p.phase == cdata:
			p.fail(errUnclosedCDATA)
		case p.decl.state == ignoring:
			p.fail(errSyntax)
		default:
			p.fail(errUnclosedToken)
		}
		return 0
	case kind == rootElement && p.phase == prolog:
		p.beginContent()
		return p.step(s, final) // Only once, since the phase has changed.
	}
	if len(p.frames) == 0 && p.role == document {
		p.dtd.direct += int64(n)
	} else if len(p.frames) == 0 {
		p.amplify(n)
	}
	switch {
	case kind == xmlDecl && !p.pastStart:
		p.xmlDeclaration(s[:n])
	case p.phase == prolog:
		p.prologToken(kind, s[:n])
	case p.phase == epilog && kind != space && kind != comment && kind != instruction:
		p.fail(errJunk)
	default:
		p.contentToken(kind, s[:n])
	}
	p.pastStart = true
	if final && s == "\r" && p.phase == content && len(p.frames) == 0 {
		p.end() // Expat reports this before it counts the line.
	}
	return n
}

func (p *Parser) end() {
	switch {
	case p.phase == cdata:
		p.fail(errUnclosedCDATA)
	case p.role == document && p.phase != epilog:
		p.fail(errNoElements)
	case p.role == externalContent && len(p.open) > 0:
		p.fail(errAsyncEntity)
	case p.role == externalSubset && (p.decl.state != inSubset || p.decl.includes > 0):
		p.fail(errIncompleteEntity)
	}
}

func (p *Parser) ok() bool { return p.pace.Err == nil }

func (p *Parser) check(err error) bool {
	if p.ok() {
		p.pace.Err = err
	}
	return p.ok()
}

func (p *Parser) fail(c Code) { p.check(c) }

// failAt fails at an offset in the current token. In an entity, errors lie at its reference.
func (p *Parser) failAt(c Code, offset int) {
	p.moveTo(offset)
	p.fail(c)
}

func (p *Parser) moveTo(offset int) {
	if len(p.frames) == 0 && p.ok() {
		p.seek(p.next + offset)
	}
}

// seek moves Position forward to an offset in the input.
func (p *Parser) seek(to int) {
	s, at := p.input.String(), &p.Position
	if to > 0 {
		at.Byte = max(at.Byte, 0)
	}
	for ; p.located < to && p.pace.Advance(1); p.located++ {
		c := s[p.located]
		switch {
		case c == '\n' && p.afterReturn:
		case c == '\n' || c == '\r':
			at.Line, at.Column = at.Line+1, 0
		case c&0xC0 != 0x80:
			at.Column++
		}
		p.afterReturn = c == '\r'
		at.Byte += p.width(c)
	}
}

// emit reports whether the sink wanted the event.
func (p *Parser) emit(e Event, args ...Arg) bool {
	if !p.ok() || !p.sink.Wants(e) {
		return false
	}
	p.Position.Byte = max(p.Position.Byte, 0)
	err := p.sink.Handle(e, p.args[:copy(p.args[:], args)])
	clear(p.args[:len(args)])
	if errors.Is(err, ErrRefused) {
		if err = errExternalHandling; e == NotStandalone {
			err = errNotStandalone
		}
	}
	p.check(err)
	return true
}

// report emits an event, or else its source as Default.
func (p *Parser) report(source string, e Event, args ...Arg) {
	if !p.emit(e, args...) {
		p.emit(Default, textArg(source))
	}
}

// join returns parts in memory of their own.
func (p *Parser) join(parts ...string) string {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if !p.ok() || !p.check(p.meter.Charge(size)) {
		return ""
	}
	s, err := budget.Join(p.meter, parts...)
	p.check(err)
	return s
}

// reserve returns items with room for n more, unless the parser has failed.
func reserve[T any](p *Parser, items []T, n int) []T {
	if len(items)+n <= cap(items) {
		return items
	}
	var item T
	size := max(2*len(items), len(items)+n, 8)
	if !p.ok() || !p.check(p.meter.Charge(int(min(int64(size)*int64(unsafe.Sizeof(item)), math.MaxInt)))) {
		return items
	}
	grown, err := budget.Append(p.meter, make([]T, 0, size), items)
	if !p.check(err) {
		return items
	}
	return grown
}

func push[T any](p *Parser, items []T, item T) []T { return append(reserve(p, items, 1), item) }

func pop[T any](items []T) ([]T, T) {
	last := len(items) - 1
	item := items[last]
	clear(items[last:])
	return items[:last], item
}

func store[K comparable, T any](p *Parser, m *map[K]T, key K, v T) {
	if p.ok() && p.check(p.meter.Charge(entryBytes)) {
		if *m == nil {
			*m = map[K]T{}
		}
		(*m)[key] = v
	}
}

// write appends s to the scratch buffer.
func (p *Parser) write(s string) {
	if p.scratch = reserve(p, p.scratch, len(s)); p.ok() {
		p.check(budget.Each(p.meter, s, func(piece string) { p.scratch = append(p.scratch, piece...) }))
	}
}

// take empties the scratch buffer and returns what it held.
func (p *Parser) take() (s string) {
	if p.ok() && p.check(p.meter.Charge(len(p.scratch))) {
		var err error
		s, err = budget.Text(p.meter, p.scratch)
		p.check(err)
	}
	p.scratch = p.scratch[:0]
	return s
}
