package regex

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

const (
	end           rune = -1
	decimalDigits      = "0123456789"
	octalDigits        = "01234567"
	hexDigits          = "0123456789abcdefABCDEF"
	// maxGroups bounds the numbers by which groups are referred to.
	maxGroups = 1<<30 - 1
)

// A scanner reads what patterns and templates have in common.
type scanner struct {
	src  []rune
	at   int
	text bool
}

func (s *scanner) peek() rune {
	if s.at < len(s.src) {
		return s.src[s.at]
	}
	return end
}

func (s *scanner) next() rune {
	r := s.peek()
	if r != end {
		s.at++
	}
	return r
}

func (s *scanner) accept(r rune) bool {
	if s.peek() != r {
		return false
	}
	s.at++
	return true
}

// take reads up to limit characters of an alphabet.
func (s *scanner) take(alphabet string, limit int) string {
	start := s.at
	for s.at-start < limit && strings.ContainsRune(alphabet, s.peek()) {
		s.at++
	}
	return s.since(start)
}

// since returns the source from an offset to the present one, for a message.
func (s *scanner) since(start int) string { return s.show(s.src[start:s.at]) }

func (s *scanner) show(chars []rune) string {
	var b []byte
	for _, r := range chars {
		if !s.text && r >= 0x80 {
			b = codec.AppendEscape(b, r)
		} else {
			b = wtf8.Append(b, r)
		}
	}
	return string(b)
}

// quote returns repr(name), for a name that show made.
func (s *scanner) quote(name string) string {
	mark := byte('\'')
	if strings.Contains(name, "'") && !strings.Contains(name, `"`) {
		mark = '"'
	}
	b := []byte{mark}
	for _, r := range wtf8.Runes(name) {
		switch i := strings.IndexRune("\t\n\r", r); {
		case i >= 0:
			b = append(b, '\\', "tnr"[i])
		case r == rune(mark) || r == '\\' && s.text:
			b = append(b, '\\', byte(r))
		case ucd.IsPrintable(r):
			b = wtf8.Append(b, r)
		default:
			b = codec.AppendEscape(b, r)
		}
	}
	return string(append(b, mark))
}

// name reads up to and past a terminator.
func (s *scanner) name(terminator rune, what string) (string, error) {
	start := s.at
	for s.peek() != end && s.peek() != terminator {
		if s.at++; s.at-start > maxName {
			return "", syntaxError(start, "%s exceeds the limit of %d characters", what, maxName)
		}
	}
	name := s.since(start)
	if name == "" {
		return "", syntaxError(start, "missing %s", what)
	}
	if !s.accept(terminator) {
		return "", syntaxError(start, "missing %c, unterminated name", terminator)
	}
	return name, nil
}

// maxName is the longest name of a group or a character.
const maxName = 4096

func (s *scanner) checkGroupName(name string, pos int) error {
	if valid, _ := ucd.IsIdentifier(budget.Unlimited{}, name); !valid {
		return syntaxError(pos, "bad character in group name %s", s.quote(name))
	}
	return nil
}

// groupNumber returns the number that name spells, if it is digits, capped at maxGroups.
func groupNumber(name string) (int, bool) {
	if strings.Trim(name, decimalDigits) != "" {
		return 0, false
	}
	n, _ := strconv.Atoi(name)
	return min(n, maxGroups), true
}

// control returns the character that a backslash and r stand for, if r is one of abfnrtv.
func control(r rune) (rune, bool) {
	if i := strings.IndexRune("abfnrtv", r); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i]), true
	}
	return 0, false
}

// octal reads up to three digits that follow the backslash at start.
func (s *scanner) octal(start int) (rune, error) {
	s.at = start + 1
	n, _ := strconv.ParseInt(s.take(octalDigits, 3), 8, 32)
	if n > 0o377 {
		return 0, syntaxError(start, "octal escape value %s outside of range 0-0o377", s.since(start))
	}
	return rune(n), nil
}

// reference reads the digits that follow the backslash at start as a group's
// number, unless they are an octal escape.
func (s *scanner) reference(start int) (int, bool) {
	s.at = start + 1
	if digits := s.take(octalDigits, 3); len(digits) == 3 || strings.HasPrefix(digits, "0") {
		return 0, false
	}
	s.at = start + 1
	return groupNumber(s.take(decimalDigits, 2))
}

// charEscape finishes an escape that stands for one character. Its backslash
// is at start, and c has been read after that.
func (s *scanner) charEscape(c rune, start int) (rune, error) {
	if r, ok := control(c); ok {
		return r, nil
	}
	switch {
	case c == end:
		return 0, syntaxError(start, "bad escape (end of pattern)")
	case c == 'x' || s.text && (c == 'u' || c == 'U'):
		size := 2 << strings.IndexRune("xuU", c)
		digits := s.take(hexDigits, size)
		if len(digits) < size {
			return 0, syntaxError(start, "incomplete escape %s", s.since(start))
		}
		if n, _ := strconv.ParseInt(digits, 16, 64); n <= unicode.MaxRune {
			return rune(n), nil
		}
	case c == 'N' && s.text:
		if !s.accept('{') {
			return 0, syntaxError(s.at, "missing {")
		}
		name, err := s.name('}', "character name")
		if err != nil {
			return 0, err
		}
		if r, ok := ucd.Lookup(name); ok {
			return r, nil
		}
		return 0, syntaxError(start, "undefined character name %s", s.quote(name))
	case c >= '0' && c <= '7':
		return s.octal(start)
	case !isASCIILetter(c) && c != '8' && c != '9':
		return c, nil
	}
	return 0, syntaxError(start, "bad escape %s", s.since(start))
}
