package regex

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// A Piece is a part of a replacement: literal text, and then a group unless
// Group is negative.
type Piece struct {
	Literal string
	Group   int
}

// ParseTemplate parses the replacement string of sub or expand.
func (re *Regexp) ParseTemplate(m budget.Meter, template string, text bool) ([]Piece, error) {
	if !strings.Contains(template, `\`) {
		return []Piece{{template, -1}}, nil
	}
	const bytesPerChar = 16
	if err := m.Charge(len(template) * bytesPerChar); err != nil {
		return nil, err
	}
	src, err := characters(m, template, text)
	if err != nil {
		return nil, err
	}
	s := scanner{src: src, text: text}
	var pieces []Piece
	var literal []byte
	for c := s.next(); c != end; c = s.next() {
		if err := m.Spend(1); err != nil {
			return nil, err
		}
		group := -1
		if c == '\\' {
			if c, group, err = re.templateEscape(&s); err != nil {
				return nil, err
			}
		}
		if group < 0 {
			literal = appendChar(literal, c, text)
		} else {
			pieces, literal = append(pieces, Piece{string(literal), group}), literal[:0]
		}
	}
	return append(pieces, Piece{string(literal), -1}), nil
}

// templateEscape reads what follows a backslash: a character, or a group if
// that is not negative.
func (re *Regexp) templateEscape(s *scanner) (c rune, group int, err error) {
	start := s.at - 1
	c = s.next()
	if r, ok := control(c); ok {
		return r, -1, nil
	}
	switch {
	case c == 'g':
		group, err = re.templateGroup(s)
		return 0, group, err
	case c >= '0' && c <= '9':
		group, ok := s.reference(start)
		if !ok {
			c, err = s.octal(start)
			return c, -1, err
		}
		if group > re.Groups() {
			err = syntaxError(start+1, "invalid group reference %d", group)
		}
		return 0, group, err
	case c == end:
		err = syntaxError(start, "bad escape (end of pattern)")
	case isASCIILetter(c):
		err = syntaxError(start, "bad escape %s", s.since(start))
	case c != '\\':
		s.at--
	}
	return '\\', -1, err
}

func (re *Regexp) templateGroup(s *scanner) (int, error) {
	if !s.accept('<') {
		return 0, syntaxError(s.at, "missing <")
	}
	start := s.at
	name, err := s.name('>', "group name")
	if err != nil {
		return 0, err
	}
	if n, ok := groupNumber(name); ok {
		if n > re.Groups() {
			return 0, syntaxError(start, "invalid group reference %s", strings.TrimLeft(name, "0"))
		}
		return n, nil
	}
	if err := s.checkGroupName(name, start); err != nil {
		return 0, err
	}
	if n, ok := re.numbers[name]; ok {
		return n, nil
	}
	return 0, &Error{BadName, "unknown group name " + s.quote(name), -1}
}
