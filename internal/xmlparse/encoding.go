package xmlparse

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
)

type form uint8

const (
	undecided form = iota
	utf8Form
	oneByte
	littleEndian
	bigEndian
)

type decoder struct {
	form  form
	table *[256]rune // For oneByte.
	held  string     // Less than a character.
}

// width returns the bytes of the source for which a byte of the decoded input stands.
func (d *decoder) width(c byte) int {
	switch {
	case d.form <= utf8Form:
		return 1
	case c&0xC0 == 0x80:
		return 0
	case d.form == oneByte:
		return 1
	case c&0xF8 == 0xF0:
		return 4
	}
	return 2
}

// receive decodes data onto the end of the input.
func (p *Parser) receive(data string, final bool) {
	if p.held != "" {
		data, p.held = p.join(p.held, data), ""
	}
	if p.form != undecided {
		p.decode(data, final)
		return
	}
	if !final && (len(data) < 2 || data == "\xef\xbb") {
		p.held = strings.Clone(data)
		return
	}
	p.detect(data)
	p.decode(data, final)
	if strings.HasPrefix(p.input.String(), "\ufeff") {
		p.next = len("\ufeff")
	}
}

func (p *Parser) detect(data string) {
	p.form = utf8Form
	switch {
	case p.Encoding != "" && !p.choose(p.Encoding):
		p.form = bigEndian
		if ucd.EqualFold(p.Encoding, "UTF-16LE") {
			p.form = littleEndian
		}
	case p.table != nil && !isBuiltIn(p.Encoding):
		return
	}
	switch {
	case len(data) < 2:
	case strings.HasPrefix(data, "\ufeff"):
		p.form = utf8Form
	case data[:2] == "\xfe\xff" || data[0] == 0:
		p.form = bigEndian
	case data[:2] == "\xff\xfe" || data[1] == 0:
		p.form = littleEndian
	}
}

func isOneOf(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return ucd.EqualFold(n, name) })
}

func isBuiltIn(name string) bool { return isOneOf(name, "ISO-8859-1", "US-ASCII") }

// choose adopts an encoding of bytes. It returns false for UTF-16.
func (p *Parser) choose(name string) bool {
	switch {
	case isOneOf(name, "UTF-16", "UTF-16LE", "UTF-16BE"):
		return false
	case isOneOf(name, "UTF-8"):
	case isBuiltIn(name):
		p.form, p.table = oneByte, new([256]rune)
		for c := range p.table {
			if p.table[c] = rune(c); c >= utf8.RuneSelf && len(name) == len("US-ASCII") {
				p.table[c] = -1
			}
		}
	default:
		table, err := p.sink.Encoding(name)
		if !p.check(err) {
			break
		}
		for c, r := range table {
			if r != rune(c) && (isSyntax(rune(c)) || isSyntax(r)) || r > 0xFFFF {
				p.fail(errUnknownEncoding)
			}
		}
		p.form, p.table = oneByte, table
	}
	return true
}

// isSyntax reports whether r has a meaning in markup, and so must be encoded as in ASCII.
func isSyntax(r rune) bool {
	return r >= 0 && r < 0x7F && isChar(r) && !strings.ContainsRune("$@\\^`{}~", r)
}

func (p *Parser) decode(data string, final bool) {
	if p.form == utf8Form {
		p.extend(data)
		return
	}
	var piece [512]byte
	out := piece[:0]
	for data != "" && p.ok() {
		r, n := p.decodeRune(data)
		if n == 0 {
			if p.held = strings.Clone(data); final && len(data) > 1 {
				out = append(out, 0xF0)
			} else if final {
				out = append(out, '<') // Half of a unit is an unclosed token.
			}
			break
		}
		if data = data[n:]; utf8.ValidRune(r) {
			out = utf8.AppendRune(out, r)
		} else {
			out = append(out, 0xFF)
		}
		if len(out) > len(piece)-utf8.UTFMax {
			p.extend(string(out))
			out = out[:0]
		}
	}
	p.extend(string(out))
}

func (d *decoder) decodeRune(s string) (r rune, size int) {
	unit := func(i int) rune {
		if d.form == bigEndian {
			return rune(s[i])<<8 | rune(s[i+1])
		}
		return rune(s[i+1])<<8 | rune(s[i])
	}
	switch {
	case d.form == oneByte:
		return d.table[s[0]], 1
	case len(s) < 2:
		return 0, 0
	case unit(0)&0xFC00 != 0xD800:
		return unit(0), 2
	case len(s) < 4:
		return 0, 0
	case unit(2)&0xFC00 != 0xDC00:
		return -1, 2
	}
	return utf16.DecodeRune(unit(0), unit(2)), 4
}

// extend appends s to the input. To make room, it drops what has been parsed.
func (p *Parser) extend(s string) {
	if !p.pace.Advance(len(s)) {
		return
	}
	if p.input.Len()+len(s) > p.input.Cap() {
		drop := 0
		if p.pastStart {
			drop = max(p.located-ContextBytes, 0)
		}
		kept := p.input.String()[drop:]
		size := 2*len(kept) + len(s)
		if !p.check(p.meter.Charge(size)) {
			return
		}
		p.input.Reset()
		p.input.Grow(size)
		p.next, p.located = p.next-drop, p.located-drop
		p.check(budget.Each(p.meter, kept, func(piece string) { p.input.WriteString(piece) }))
	}
	p.check(budget.Each(p.meter, s, func(piece string) { p.input.WriteString(piece) }))
}

// Context returns the input from the current event on, in its own encoding.
func (p *Parser) Context(m budget.Meter) ([]byte, error) {
	s := p.input.String()[min(p.located, p.input.Len()):]
	if err := m.Charge(2 * len(s)); err != nil {
		return nil, err
	}
	out := make([]byte, 0, 2*len(s))
	err := budget.Each(m, s, func(piece string) {
		if p.form == utf8Form {
			out = append(out, piece...)
			return
		}
		for _, r := range piece {
			if p.form == oneByte {
				out = append(out, byte(slices.Index(p.table[:], r)))
				continue
			}
			for _, u := range utf16.AppendRune(make([]uint16, 0, 2), r) {
				if p.form == bigEndian {
					u = u<<8 | u>>8
				}
				out = append(out, byte(u), byte(u>>8))
			}
		}
	})
	return out, err
}

// xmlDeclaration handles <?xml ...?>, and decodes what follows it anew if it names an encoding.
func (p *Parser) xmlDeclaration(s string) {
	code := errXMLDecl
	if p.role != document {
		code = errTextDecl
	}
	var version, encoding Arg
	standalone, encodingAt := Arg{Kind: Number, Number: -1}, 0
	body, i := s[:len(s)-2], len("<?xml")
	for seen := 0; p.ok(); {
		start := p.skip(body, i, spaces)
		if start == len(body) && (p.role == document && seen > 0 || encoding.Kind != Absent) {
			break
		}
		key, from, to, ok := p.pseudoAttribute(body, start)
		switch {
		case start == i:
			p.failAt(code, i)
		case !ok:
			p.failAt(code, to)
		case key == "version" && seen == 0:
			version, seen = textArg(body[from:to]), 1
			if !strings.HasPrefix(version.Text, "1.") || to == from+2 || p.skip(body, from+2, digits) != to {
				p.failAt(code, from)
			}
		case key == "encoding" && (seen == 1 || seen == 0 && p.role != document):
			encoding, encodingAt, seen = textArg(body[from:to]), from, 2
			if c := body[from] | 0x20; c < 'a' || c > 'z' {
				p.failAt(code, from)
			}
		case key == "standalone" && (seen == 1 || seen == 2) && p.role == document:
			standalone, seen = flagArg(body[from:to] == "yes"), 3
			if standalone.Number == 0 && body[from:to] != "no" {
				p.failAt(code, from)
			}
		default:
			p.failAt(code, start)
		}
		i = to + 1
	}
	if standalone.Number == 1 {
		if p.dtd.standalone = true; p.ParameterEntities == UnlessStandalone {
			p.ParameterEntities = Never
		}
	}
	p.report(s, XMLDecl, version, encoding, standalone)
	if p.moveTo(encodingAt); p.ok() && p.Encoding == "" && encoding.Kind != Absent {
		p.switchEncoding(encoding.Text, p.next+len(s))
	}
}

// pseudoAttribute scans key="value". If it is malformed, to is where.
func (p *Parser) pseudoAttribute(s string, start int) (key string, from, to int, ok bool) {
	i := start
	for i < len(s) && s[i] != '=' && s[i] > ' ' && s[i] < utf8.RuneSelf && p.pace.Advance(1) {
		i++
	}
	key = s[start:i]
	if i = p.skip(s, i, spaces); key == "" || i == len(s) || s[i] != '=' {
		return "", 0, i, false
	}
	if i = p.skip(s, i+1, spaces); i == len(s) || s[i] != '"' && s[i] != '\'' {
		return "", 0, i, false
	}
	to = p.skip(s, i+1, labelParts)
	return key, i + 1, to, to < len(s) && s[to] == s[i]
}

func (p *Parser) switchEncoding(name string, from int) {
	switch p.form {
	case littleEndian, bigEndian:
		if !isOneOf(name, "UTF-16", [...]string{"UTF-16LE", "UTF-16BE"}[p.form-littleEndian]) {
			p.fail(errWrongEncoding)
		}
	default:
		if !p.choose(name) {
			p.fail(errWrongEncoding)
		}
		if all := p.input.String(); p.form == oneByte && p.ok() {
			p.input.Reset()
			p.extend(all[:from])
			p.decode(all[from:], false)
		}
	}
}
