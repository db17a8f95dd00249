package xmlparse

import (
	"strings"
	"unicode/utf8"
)

// before returns a token that ends at s[i], if that is white space or one of followers.
func before(kind token, s string, i int, followers string, final bool) (token, int) {
	if i == len(s) && final || i < len(s) && (member(s, i, spaces) > 0 || strings.IndexByte(followers, s[i]) >= 0) {
		return kind, i
	}
	return stuck(s, i)
}

func isQuantifier(c byte) bool { return c == '?' || c == '*' || c == '+' }

// scanProlog scans what lies outside the root element.
func (p *Parser) scanProlog(s string, final bool) (token, int) {
	switch s[0] {
	case ' ', '\t', '\r', '\n':
		return space, p.skip(s, 0, spaces)
	case '"', '\'':
		i, ok := p.scanTo(s, 1, s[:1])
		if !ok {
			return stuck(s, i)
		}
		return before(literal, s, i+1, ">%[", final)
	case '<':
		return p.scanPrologMarkup(s)
	case ',', '[', '(', '|', '>':
		return punctuation, 1
	case ']':
		if strings.HasPrefix(s, "]]>") {
			return sectionClose, 3
		}
		if s == "]]" || s == "]" && !final {
			return partial, 0
		}
		return punctuation, 1
	case ')':
		if isQuantifier(at(s, 1)) {
			return punctuation, 2
		}
		return before(punctuation, s, 1, ">,|)", final)
	case '%':
		if i, ok := p.scanName(s, 1, false); ok {
			return closed(parameterRef, s, i, ';')
		}
		return before(punctuation, s, 1, "%", false)
	case '#':
		if i, ok := p.scanName(s, 1, false); ok {
			return before(keyword, s, i, ")>%|", final)
		}
		return stuck(s, 1)
	}
	kind, i := nameToken, p.skipNameParts(s, 0)
	if i == 0 {
		return stuck(s, 0)
	}
	if end, ok := p.scanName(s, 0, true); ok && end == i {
		if kind = word; isQuantifier(at(s, i)) {
			return quantified, i + 1
		}
	}
	return before(kind, s, i, ">),|[%", final)
}

func (p *Parser) scanPrologMarkup(s string) (token, int) {
	switch c := at(s, 1); {
	case c == '?':
		return p.scanInstruction(s)
	case c >= utf8.RuneSelf || member(s, 1, nameStarts) > 0 || c == ':' && !p.Namespaces:
		return rootElement, 0
	case c != '!':
		return stuck(s, 1)
	case at(s, 2) == '-':
		return p.scanComment(s)
	case at(s, 2) == '[':
		return sectionOpen, 3
	}
	i := 2
	for at(s, i) < utf8.RuneSelf && (member(s, i, nameStarts) > 0 || at(s, i) == ':' && !p.Namespaces) && p.pace.Advance(1) {
		i++
	}
	if i == 2 {
		return stuck(s, i)
	}
	if at(s, i) == '%' && i+1 == len(s) {
		return partial, i
	}
	if at(s, i) == '%' && (s[i+1] == '%' || member(s, i+1, spaces) > 0) {
		return invalid, i
	}
	return before(declOpen, s, i, "%", false)
}

// scanIgnored scans the rest of a section that is marked IGNORE.
func (p *Parser) scanIgnored(s string) (token, int) {
	for i, depth := 0, 1; ; i++ {
		switch i = p.skip(s, i, inert); {
		case strings.HasPrefix(s[i:], "<!["):
			depth++
		case strings.HasPrefix(s[i:], "]]>"):
			if depth--; depth == 0 {
				return sectionClose, i + 3
			}
		case at(s, i) < ' ' || s[i] >= utf8.RuneSelf:
			return stuck(s, i)
		}
	}
}
