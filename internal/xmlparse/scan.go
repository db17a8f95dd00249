package xmlparse

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/ucd"
)

// A token is a kind of lexical unit. A scanner returns one with its end, or with the place of the fault.
type token uint8

const (
	invalid token = iota
	partial
	partialChar
	characters
	newline
	startTag
	endTag
	entityRef
	charRef
	comment
	instruction
	xmlDecl
	cdataOpen
	sectionClose // ]]>
	space
	rootElement
	declOpen    // <!NAME
	sectionOpen // <![
	word        // A name.
	nameToken
	quantified // A name and one of ?*+.
	keyword    // #NAME
	literal
	parameterRef
	punctuation
)

// A class is a set of characters.
type class uint16

const (
	spaces class = 1 << iota
	digits
	hexDigits
	labelParts
	publicParts
	nameStarts // Without the colon.
	nameParts  // Likewise.
	plain      // All but <, &, ] and line breaks.
	inert      // All that end no literal, comment or instruction.
	verbatim   // All but &, <, % and white space.
)

var classes = func() (table [utf8.RuneSelf]class) {
	const letters, numerals = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", "0123456789"
	mark := func(c class, members string) {
		for _, b := range []byte(members) {
			table[b] ^= c
		}
	}
	for c := range table {
		if isChar(rune(c)) {
			table[c] = plain | inert | verbatim
		}
	}
	mark(spaces|verbatim, " \t\r\n")
	mark(digits|hexDigits|labelParts|publicParts|nameParts, numerals)
	mark(hexDigits, "abcdefABCDEF")
	mark(labelParts|publicParts|nameStarts|nameParts, letters)
	mark(labelParts|publicParts|nameParts, ".-")
	mark(publicParts, " \r\n'()+,/:=?;!*#@$%")
	mark(plain, "<&]\r\n")
	mark(inert, `<&"'-?]`)
	mark(verbatim, "&<%")
	return table
}()

func isChar(r rune) bool {
	return r >= ' ' && r < 0xD800 || r == '\t' || r == '\n' || r == '\r' || r >= 0xE000 && r < 0xFFFE || r > 0xFFFF && r <= utf8.MaxRune
}

func isInside(edges []rune, r rune) bool {
	i, found := slices.BinarySearch(edges, r)
	return (i%2 == 1) != found
}

// member returns the length of the character at s[i] if it is in c, and else 0.
func member(s string, i int, c class) int {
	if i >= len(s) {
		return 0
	}
	if b := s[i]; b < utf8.RuneSelf {
		return min(int(classes[b]&c), 1)
	}
	r, n := utf8.DecodeRuneInString(s[i:])
	if n > 1 && (c >= plain && isChar(r) || c == nameParts && isInside(namePartEdges[:], r) || c == nameStarts && isInside(nameStartEdges[:], r)) {
		return n
	}
	return 0
}

// skip passes over the characters in c. If the budget fails, it returns len(s).
func (p *Parser) skip(s string, i int, c class) int {
	for {
		from := i
		for limit := min(len(s), i+4096); i < limit && s[i] < utf8.RuneSelf && classes[s[i]]&c != 0; {
			i++
		}
		if !p.pace.Advance(i - from + 4) {
			return len(s)
		}
		n := member(s, i, c)
		if n == 0 {
			return i
		}
		i += n
	}
}

// stuck says why s[i] cannot go on with a token.
func stuck(s string, i int) (token, int) {
	switch {
	case i >= len(s):
		return partial, i
	case s[i] >= 0xC0 && s[i] < 0xE0 && len(s)-i < 2, s[i]&0xF0 == 0xE0 && len(s)-i < 3, s[i] >= 0xF0 && s[i] < 0xF5 && len(s)-i < 4:
		return partialChar, i
	}
	return invalid, i
}

// at returns s[i], or 0 after the end.
func at(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

// skipNameParts passes over the characters of names, colons included.
func (p *Parser) skipNameParts(s string, i int) int {
	for i = p.skip(s, i, nameParts); at(s, i) == ':'; {
		i = p.skip(s, i+1, nameParts)
	}
	return i
}

// scanName passes over a name, which with namespaces has a prefix only if qualified is set.
func (p *Parser) scanName(s string, i int, qualified bool) (end int, ok bool) {
	if member(s, i, nameStarts) == 0 && (p.Namespaces || at(s, i) != ':') {
		return i, false
	}
	if !p.Namespaces {
		return p.skipNameParts(s, i), true
	}
	if i = p.skip(s, i, nameParts); !qualified || at(s, i) != ':' {
		return i, true
	}
	if member(s, i+1, nameStarts) == 0 {
		return i + 1, false
	}
	return p.skip(s, i+1, nameParts), true
}

// scanTo passes over characters up to the text stop, whose first is not inert.
func (p *Parser) scanTo(s string, i int, stop string) (end int, ok bool) {
	for ; ; i++ {
		if i = p.skip(s, i, inert); strings.HasPrefix(s[i:], stop) {
			return i, true
		}
		if c := at(s, i); c < ' ' || c >= utf8.RuneSelf {
			return i, false
		}
	}
}

func closed(kind token, s string, i int, closer byte) (token, int) {
	if at(s, i) == closer {
		return kind, i + 1
	}
	return stuck(s, i)
}

func (p *Parser) scanContent(s string, final bool) (token, int) {
	switch s[0] {
	case '<':
		return p.scanMarkup(s)
	case '&':
		return p.scanReference(s, 0)
	case '\r', '\n':
		return scanNewline(s, final)
	}
	i := p.skip(s, 0, plain)
	for ; at(s, i) == ']'; i = p.skip(s, i+1, plain) {
		if strings.HasPrefix(s[i:], "]]>") {
			return invalid, i + 2
		}
		if strings.HasPrefix("]]", s[i:]) && (i > 0 || !final) {
			if i == 0 {
				return partial, 0
			}
			break
		}
	}
	if i == 0 {
		return stuck(s, 0)
	}
	return characters, i
}

func scanNewline(s string, final bool) (token, int) {
	switch {
	case s == "\r" && !final:
		return partial, 0
	case strings.HasPrefix(s, "\r\n"):
		return newline, 2
	}
	return newline, 1
}

func (p *Parser) scanCDATA(s string) (token, int) {
	switch {
	case s[0] == '\r' || s[0] == '\n':
		return scanNewline(s, false)
	case strings.HasPrefix(s, "]]>"):
		return sectionClose, 3
	case strings.HasPrefix("]]", s):
		return partial, 0
	}
	i := 0
	for s[0] == ']' && i == 0 || at(s, i) == '<' || at(s, i) == '&' || member(s, i, plain) > 0 {
		i = p.skip(s, i+max(member(s, i, plain), 1), plain)
	}
	if i == 0 {
		return stuck(s, 0)
	}
	return characters, i
}

// scanReference scans from the ampersand at s[i].
func (p *Parser) scanReference(s string, i int) (token, int) {
	if at(s, i+1) != '#' {
		end, ok := p.scanName(s, i+1, false)
		if !ok {
			return stuck(s, end)
		}
		return closed(entityRef, s, end, ';')
	}
	i, numerals := i+2, digits
	if at(s, i) == 'x' {
		i, numerals = i+1, hexDigits
	}
	if end := p.skip(s, i, numerals); end > i {
		return closed(charRef, s, end, ';')
	}
	return stuck(s, i)
}

func (p *Parser) scanMarkup(s string) (token, int) {
	switch at(s, 1) {
	case '?':
		return p.scanInstruction(s)
	case '/':
		if member(s, 2, nameStarts) == 0 && (p.Namespaces || at(s, 2) != ':') {
			return stuck(s, 2)
		}
		return closed(endTag, s, p.skip(s, p.skipNameParts(s, 2), spaces), '>')
	case '!':
		const opening = "<![CDATA["
		if at(s, 2) != '[' {
			return p.scanComment(s)
		}
		if len(s) < len(opening) {
			return partial, 0
		}
		for i := range len(opening) {
			if s[i] != opening[i] {
				return invalid, i
			}
		}
		return cdataOpen, len(opening)
	}
	kind, n := p.scanStartTag(s)
	if kind != startTag {
		p.dropAttributes()
	}
	return kind, n
}

// scanStartTag also collects the Attributes as they are written.
func (p *Parser) scanStartTag(s string) (token, int) {
	i, ok := p.scanName(s, 1, true)
	for ok {
		start := p.skip(s, i, spaces)
		switch {
		case at(s, start) == '>':
			return startTag, start + 1
		case at(s, start) == '/':
			return closed(startTag, s, start+1, '>')
		case start == i:
			return stuck(s, i)
		}
		if i, ok = p.scanName(s, start, true); !ok {
			break
		}
		name := s[start:i]
		if i = p.skip(s, i, spaces); at(s, i) != '=' {
			break
		}
		i = p.skip(s, i+1, spaces)
		quote, from := at(s, i), i+1
		if quote != '"' && quote != '\'' {
			break
		}
		for i = p.skip(s, from, inert); at(s, i) != quote; i = p.skip(s, i, inert) {
			switch c := at(s, i); {
			case c == '&':
				var kind token
				if kind, i = p.scanReference(s, i); kind <= partialChar {
					return kind, i
				}
			case c == '<' || c < ' ' || c >= utf8.RuneSelf:
				return stuck(s, i)
			default:
				i++
			}
		}
		p.Attributes = push(p, p.Attributes, Attribute{name, s[from:i], start, from})
		i++
	}
	return stuck(s, i)
}

func (p *Parser) scanComment(s string) (token, int) {
	for i := 2; i < 4; i++ {
		if at(s, i) != '-' {
			return stuck(s, i)
		}
	}
	i, ok := p.scanTo(s, 4, "--")
	if !ok {
		return stuck(s, i)
	}
	return closed(comment, s, i+2, '>')
}

func (p *Parser) scanInstruction(s string) (token, int) {
	i, ok := p.scanName(s, 2, false)
	if !ok || at(s, i) != '?' && member(s, i, spaces) == 0 {
		return stuck(s, i)
	}
	kind := instruction
	if target := s[2:i]; target == "xml" {
		kind = xmlDecl
	} else if ucd.EqualFold(target, "xml") {
		return invalid, i
	}
	if s[i] != '?' {
		if i, ok = p.scanTo(s, i, "?>"); !ok {
			return stuck(s, i)
		}
	}
	return closed(kind, s, i+1, '>')
}
