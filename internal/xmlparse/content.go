package xmlparse

import (
	"github.com/gopy/gopy/internal/budget"
)

const (
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

type element struct {
	written  string
	bindings int // How many there were outside it.
}

// A binding remembers what a prefix meant before it was declared.
type binding struct{ prefix, previous string }

func (p *Parser) contentToken(kind token, s string) {
	switch kind {
	case characters:
		p.characters(s)
	case newline:
		p.report(s, Characters, textArg("\n"))
	case charRef:
		p.report(s, Characters, textArg(p.character(s, 0)))
	case entityRef:
		p.reference(s)
	case startTag:
		p.startElement(s)
	case endTag:
		switch {
		case len(p.open) == 0 || len(p.frames) > 0 && p.frames[len(p.frames)-1].depth == len(p.open):
			p.fail(errAsyncEntity)
		case p.open[len(p.open)-1].written != s[2:p.skipNameParts(s, 2)]:
			p.failAt(errTagMismatch, 2)
		default:
			p.report(s, EndElement, nameArg(p.expand(p.open[len(p.open)-1].written)))
			p.closeElement()
		}
	case cdataOpen:
		p.phase = cdata
		p.report(s, StartCDATA)
	case sectionClose:
		p.phase = content
		p.report(s, EndCDATA)
	case comment:
		p.report(s, Comment, textArg(p.normalLines(s[4:len(s)-3])))
	case instruction:
		end := p.skipNameParts(s, 2)
		if body := s[:len(s)-2]; p.ok() {
			p.report(s, Instruction, nameArg(s[2:end]), textArg(p.normalLines(body[p.skip(body, end, spaces):])))
		}
	case xmlDecl:
		p.fail(errMisplacedDecl)
	default:
		p.emit(Default, textArg(s))
	}
}

// characters reports text. What was not UTF-8 comes in pieces of the size that Expat converts.
func (p *Parser) characters(s string) {
	const converted = 1024
	for from, to := 0, 0; from < len(s) && p.ok(); from = to {
		if to = len(s); p.form != utf8Form && len(p.frames) == 0 && to-from > converted {
			to = budget.Boundary(s, from+converted)
		}
		p.moveTo(from)
		p.report(s[from:to], Characters, textArg(s[from:to]))
	}
}

// find returns the offset of the first c in s, or len(s).
func (p *Parser) find(s string, c byte) int {
	n, err := budget.Span(p.meter, s, func(piece string) int {
		for i := range len(piece) {
			if piece[i] == c {
				return i
			}
		}
		return len(piece)
	})
	if !p.check(err) || !p.pace.Advance(n) {
		return len(s)
	}
	return n
}

// normalLines returns s with a line feed for each line break.
func (p *Parser) normalLines(s string) string {
	i := p.find(s, '\r')
	if i == len(s) {
		return s
	}
	for ; i < len(s) && p.pace.Advance(8); i = p.find(s, '\r') {
		if p.write(s[:i]); at(s, i+1) != '\n' {
			p.write("\n")
		}
		s = s[i+1:]
	}
	p.write(s)
	return p.take()
}

func (p *Parser) dropAttributes() {
	clear(p.Attributes)
	p.Attributes = p.Attributes[:0]
}

// A nameSet finds a repeated name among the Attributes, which it is given in order.
type nameSet map[string]struct{}

// has reports whether one of the first n Attributes has that name.
func (set *nameSet) has(p *Parser, n int, name string) bool {
	const few = 8
	p.pace.Advance(budget.BytesPerStep + len(name))
	for _, a := range p.Attributes[:min(n, few)] {
		if a.Name == name {
			return true
		}
	}
	for i := few + len(*set); i < n && p.ok(); i++ {
		store(p, (*map[string]struct{})(set), p.Attributes[i].Name, struct{}{})
	}
	_, found := (*set)[name]
	return found
}

func (p *Parser) startElement(s string) {
	defer p.dropAttributes()
	e := element{written: p.join(s[1:p.skipNameParts(s[:len(s)-1], 1)]), bindings: len(p.bindings)}
	declared := p.dtd.elements[e.written]
	var seen nameSet
	for i := 0; i < len(p.Attributes) && p.ok(); i++ {
		a := &p.Attributes[i]
		if seen.has(p, i, a.Name) {
			p.failAt(errDuplicate, a.at)
		}
		a.Value = p.attributeValue(a.Value, a.valueAt, declared != nil && declared.tokenized[a.Name])
	}
	specified := len(p.Attributes)
	for i := 0; declared != nil && i < len(declared.defaults) && p.ok(); i++ {
		if a := declared.defaults[i]; !seen.has(p, specified, a.Name) {
			p.Attributes = push(p, p.Attributes, a)
		}
	}
	if p.Namespaces {
		specified = p.resolveAttributes(specified)
	}
	name := nameArg(p.expand(e.written))
	if p.open = push(p, p.open, e); !p.ok() {
		return
	}
	handled := p.emit(StartElement, name, Arg{Kind: Attributes, Number: specified})
	empty := s[len(s)-2] == '/'
	if empty && p.sink.Wants(EndElement) {
		if handled {
			p.moveTo(len(s))
		}
		handled = p.emit(EndElement, name)
	}
	if !handled {
		p.emit(Default, textArg(s))
	}
	if empty {
		p.closeElement()
	}
}

func (p *Parser) closeElement() {
	var e element
	for p.open, e = pop(p.open); len(p.bindings) > e.bindings && p.pace.Advance(budget.BytesPerStep); {
		var b binding
		p.bindings, b = pop(p.bindings)
		p.emit(EndNamespace, optionalName(b.prefix))
		if p.prefixes[b.prefix] = b.previous; b.previous == "" {
			delete(p.prefixes, b.prefix)
		}
	}
	if len(p.open) == 0 && p.role == document {
		p.phase = epilog
	}
}

func (p *Parser) split(name string) (prefix, local string) {
	if i := p.find(name, ':'); i < len(name) {
		return name[:i], name[i+1:]
	}
	return "", name
}

// resolveAttributes takes the declarations of namespaces out of the Attributes and expands the names
// of the rest. It returns how many are left of the first specified.
func (p *Parser) resolveAttributes(specified int) int {
	kept, written := 0, 0
	for i := 0; i < len(p.Attributes) && p.ok(); i++ {
		a := p.Attributes[i]
		switch prefix, local := p.split(a.Name); {
		case a.Name == "xmlns":
			p.bind("", a.Value)
		case prefix == "xmlns":
			p.bind(local, a.Value)
		default:
			p.Attributes[kept] = a
			if kept++; i < specified {
				written++
			}
		}
	}
	clear(p.Attributes[kept:])
	p.Attributes = p.Attributes[:kept]
	var seen map[[2]string]struct{}
	for i := 0; i < kept && p.ok(); i++ {
		a := &p.Attributes[i]
		if prefix, local := p.split(a.Name); prefix != "" {
			if a.Name = p.expand(a.Name); kept > 1 {
				key := [2]string{p.prefixes[prefix], local}
				if _, found := seen[key]; found {
					p.fail(errDuplicate)
				}
				store(p, &seen, key, struct{}{})
			}
		}
	}
	return written
}

func (p *Parser) bind(prefix, uri string) {
	switch {
	case prefix != "" && uri == "":
		p.fail(errUndeclaring)
	case prefix == "xmlns":
		p.fail(errReservedXMLNS)
	case p.Separator != "" && !isInURIs(p.Separator[0]) && p.find(uri, p.Separator[0]) < len(uri):
		p.fail(errSyntax)
	case prefix == "xml" && uri != xmlNamespace:
		p.fail(errReservedXML)
	case prefix != "xml" && uri == xmlNamespace || uri == xmlnsNamespace:
		p.fail(errReservedURI)
	}
	prefix = p.join(prefix)
	p.bindings = push(p, p.bindings, binding{prefix, p.prefixes[prefix]})
	store(p, &p.prefixes, prefix, p.join(uri))
	p.emit(StartNamespace, optionalName(prefix), optionalName(uri))
}

// isInURIs reports whether RFC 3986 has a use for c.
func isInURIs(c byte) bool {
	return c > ' ' && c < 0x7F && classes[c]&publicParts != 0 || c == '~' || c == '&' || c == '[' || c == ']'
}

func (p *Parser) expand(name string) string {
	if !p.Namespaces {
		return name
	}
	prefix, local := p.split(name)
	switch uri := p.prefixes[prefix]; {
	case prefix == "" && uri == "":
		return name
	case uri == "":
		p.fail(errUnboundPrefix)
		return ""
	case prefix != "" && p.Triplets && p.Separator != "":
		return p.join(uri, p.Separator, local, p.Separator, prefix)
	default:
		return p.join(uri, p.Separator, local)
	}
}
