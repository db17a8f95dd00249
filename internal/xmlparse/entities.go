package xmlparse

import (
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
)

// Limits bound the expansion of entities: see MaxAmplification.
type Limits struct {
	Amplification float64
	Threshold     uint64
}

// A dtd holds what a document has declared. The parsers of its external entities share it.
type dtd struct {
	Limits
	direct, indirect    int64 // The bytes of the document itself, and of entities.
	general, parameters map[string]*entity
	elements            map[string]*elementType
	standalone          bool
	hasReferences       bool // There may be declarations in parameter entities or an external subset.
	skipping            bool // Some were not read, so later ones do not count.
	wasRead             bool // A parser for declarations has been fed.
}

type entity struct {
	name, text                     string
	base, system, public, notation Arg
	parameter, open                bool
	indirect                       bool // It was declared in another entity.
}

type elementType struct {
	tokenized map[string]bool // For each attribute, whether its type is other than CDATA.
	defaults  []Attribute
}

func predefined(name string) string {
	switch name {
	case "lt":
		return "<"
	case "gt":
		return ">"
	case "amp":
		return "&"
	case "quot":
		return `"`
	case "apos":
		return "'"
	}
	return ""
}

// character returns what a character reference, at an offset in the token, stands for.
func (p *Parser) character(ref string, offset int) string {
	numerals, radix := ref[2:len(ref)-1], rune(10)
	if numerals[0] == 'x' {
		numerals, radix = numerals[1:], 16
	}
	var r rune
	for i := 0; i < len(numerals) && r <= utf8.MaxRune && p.pace.Advance(1); i++ {
		r = r*radix + rune(numerals[i]&15+numerals[i]>>6*9)
	}
	if !isChar(r) {
		p.failAt(errBadCharRef, offset)
	}
	return string(r)
}

func (p *Parser) amplify(n int) {
	d := p.dtd
	d.indirect += int64(n)
	if total := d.direct + d.indirect; uint64(total) >= d.Threshold && float64(total) > d.Amplification*float64(max(d.direct, 1)) {
		p.fail(errAmplification)
	}
}

func (p *Parser) enter(e *entity, whole bool) {
	p.amplify(len(e.text))
	e.open = true
	p.frames = push(p, p.frames, frame{entity: e, depth: len(p.open), whole: whole})
}

func (p *Parser) leave(f frame) {
	switch {
	case p.phase == cdata:
		p.fail(errUnclosedCDATA)
	case len(p.open) != f.depth:
		p.fail(errAsyncEntity)
	case f.whole && p.decl.state != inSubset:
		p.fail(errIncompleteEntity)
	}
	f.entity.open = false
	p.frames, _ = pop(p.frames)
}

// lookUp returns the general entity of that name, or nil if it is skipped or in error.
func (p *Parser) lookUp(name string) *entity {
	e, strict := p.dtd.general[name], (!p.dtd.hasReferences || p.dtd.standalone) && p.role != externalSubset
	switch {
	case e == nil && strict:
		p.fail(errUndefinedEntity)
	case e == nil:
	case strict && e.indirect:
		p.fail(errDeclaredInEntity)
	case e.open:
		p.fail(errRecursiveEntity)
	default:
		return e
	}
	return nil
}

// reference handles a reference to an entity in content.
func (p *Parser) reference(s string) {
	name := s[1 : len(s)-1]
	if text := predefined(name); text != "" {
		p.report(s, Characters, textArg(text))
		return
	}
	switch e := p.lookUp(name); {
	case e == nil || e.system.Kind == Absent && p.KeepReferences:
		p.report(s, SkippedEntity, nameArg(name), flagArg(false))
	case e.notation.Kind != Absent:
		p.fail(errBinaryEntity)
	case e.system.Kind == Absent:
		p.enter(e, false)
	default:
		e.open = true
		p.report(s, ExternalEntity, textArg(name), e.base, e.system, e.public)
		e.open = false
	}
}

// parameterReference handles %name; among declarations.
func (p *Parser) parameterReference(s string) (handled bool) {
	d, name, between := p.dtd, s[1:len(s)-1], p.decl.state == inSubset
	if !between && p.role == document {
		p.fail(errParameterRef)
	}
	d.hasReferences = true
	switch e := d.parameters[name]; {
	case p.ParameterEntities == Never:
		d.skipping = !d.standalone
	case e == nil && d.standalone && p.role == document && len(p.frames) == 0:
		p.fail(errUndefinedEntity)
	case e == nil:
		d.skipping = !d.standalone
		return between && p.emit(SkippedEntity, nameArg(name), flagArg(true))
	case e.open:
		p.fail(errRecursiveEntity)
	case e.system.Kind == Absent:
		p.enter(e, between)
		return true
	default:
		if handled = p.offer(e); !d.wasRead {
			d.skipping = !d.standalone
			return handled
		}
	}
	p.notStandalone()
	return handled
}

// offer lets the sink read external declarations, and reports whether it was asked.
func (p *Parser) offer(e *entity) bool {
	p.dtd.wasRead, e.open = false, true
	asked := p.emit(ExternalEntity, Arg{}, e.base, e.system, e.public)
	e.open = false
	return asked
}

func (p *Parser) notStandalone() {
	if !p.dtd.standalone {
		p.emit(NotStandalone)
	}
}

// expandText calls special wherever s, or an entity that special enters, has other than verbatim text,
// which goes to the scratch buffer. Special gets the rest of the text and its offset in the token,
// and returns how much it has used.
func (p *Parser) expandText(s string, offset int, special func(rest string, offset int) int) {
	for outer := len(p.frames); p.pace.Advance(16) && p.ok(); {
		rest, top := s, len(p.frames)-1
		if top >= outer {
			rest = p.frames[top].entity.text[p.frames[top].next:]
		}
		if rest == "" && top < outer {
			return
		}
		if rest == "" {
			p.leave(p.frames[top])
			continue
		}
		n := p.skip(rest, 0, verbatim)
		if p.write(rest[:n]); n == 0 {
			n = special(rest, offset)
		}
		if top >= outer {
			p.frames[top].next += n
		} else {
			s, offset = s[n:], offset+n
		}
	}
}

// ampersand writes a character reference, or else returns the name of an entity.
func (p *Parser) ampersand(s string, offset int) (name string, n int) {
	kind, n := p.scanReference(s, 0)
	switch kind {
	case charRef:
		p.write(p.character(s[:n], offset))
	case entityRef:
		return s[1 : n-1], n
	case invalid:
		p.failAt(errInvalidToken, offset+n)
	default:
		p.failAt(errInvalidToken, offset)
	}
	return "", min(n, len(s))
}

// attributeValue normalises a value that lies at an offset in the token.
func (p *Parser) attributeValue(s string, offset int, tokenized bool) string {
	if !tokenized && p.skip(s, 0, verbatim) == len(s) {
		return s
	}
	p.expandText(s, offset, func(rest string, offset int) int {
		switch rest[0] {
		case '<':
			p.failAt(errInvalidToken, offset)
		case '%':
			p.write("%")
		case '&':
			name, n := p.ampersand(rest, offset)
			if text := predefined(name); text != "" || name == "" {
				p.write(text)
				return n
			}
			switch e := p.lookUp(name); {
			case e == nil:
			case e.notation.Kind != Absent:
				p.failAt(errBinaryEntity, offset)
			case e.system.Kind != Absent:
				p.failAt(errExternalInValue, offset)
			default:
				p.enter(e, false)
			}
			return n
		default:
			if rest[0] != '\r' || at(rest, 1) != '\n' {
				p.write(" ")
			}
		}
		return 1
	})
	if tokenized {
		p.collapse()
	}
	return p.take()
}

// collapse leaves the words in the scratch buffer with one space between them.
func (p *Parser) collapse() {
	b, n := p.scratch, 0
	p.check(budget.Ranges(p.meter, len(b), func(from, to int) {
		for _, c := range b[from:to] {
			if c != ' ' || n > 0 && b[n-1] != ' ' {
				b[n] = c
				n++
			}
		}
	}))
	if n > 0 && b[n-1] == ' ' {
		n--
	}
	p.scratch = b[:n]
}

// entityValue returns the replacement text for a literal.
func (p *Parser) entityValue(quoted string) string {
	p.expandText(quoted[1:len(quoted)-1], 1, func(rest string, offset int) int {
		switch rest[0] {
		case '&':
			name, n := p.ampersand(rest, offset)
			if name != "" {
				p.write(rest[:n])
			}
			return n
		case '%':
			return p.includeParameter(rest, offset)
		case '\r':
			if at(rest, 1) != '\n' {
				p.write("\n")
			}
		default:
			p.write(rest[:1])
		}
		return 1
	})
	return p.take()
}

func (p *Parser) includeParameter(s string, offset int) int {
	end, ok := p.scanName(s, 1, false)
	if !ok || at(s, end) != ';' {
		if end < len(s) {
			offset += end
		}
		p.failAt(errInvalidToken, offset)
		return 0
	}
	switch e := p.dtd.parameters[s[1:end]]; {
	case p.role == document && len(p.frames) == 0:
		p.failAt(errParameterRef, offset)
	case e == nil:
		p.dtd.skipping = !p.dtd.standalone
	case e.open:
		p.failAt(errRecursiveEntity, offset)
	case e.system.Kind != Absent:
		p.check(ErrUnsupported)
	default:
		p.enter(e, false)
	}
	return end + 1
}
