package lexer

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// An fstring is an f-string whose end has not been reached.
type fstring struct {
	start mark
	quote string
	raw   bool
	level int // how many brackets were open at its start
}

// openQuote consumes the one or three quotes that open a string.
func (l *Lexer) openQuote() string {
	start := l.pos
	if q := l.src[start]; l.at(start+1) == q && l.at(start+2) == q {
		l.pos += 2
	}
	l.pos++
	return l.src[start:l.pos]
}

// stringStops marks the bytes that quoted has to look at.
var stringStops = [256]bool{'"': true, '\'': true, '\\': true, '\n': true}

// quoted scans a string or bytes literal, whose prefix begins at start.
func (l *Lexer) quoted(start int) bool {
	m := l.mark(start)
	quote := l.openQuote()
	src, q, escapedQuote := l.src, quote[0], false
	i := l.pos
scan:
	for ; i < len(src); i++ {
		if !l.paced(i) {
			return false
		}
		for piece := src[:min(len(src)-1, i+budget.PieceBytes)]; i < len(piece) && !stringStops[piece[i]]; {
			i++
		}
		switch src[i] {
		case q:
			if strings.HasPrefix(src[i:], quote) {
				l.pos = i + len(quote)
				l.emitFrom(String, m)
				return true
			}
		case '\\':
			if i++; l.at(i) == '\n' {
				l.newLine(i + 1)
			}
			escapedQuote = escapedQuote || l.at(i) == q
		case '\n':
			if len(quote) == 1 {
				break scan
			}
			l.newLine(i + 1)
		}
	}
	l.pos = min(i, len(src))
	if n := len(l.fstrings); n > 0 && l.fstrings[n-1].quote == quote {
		return l.failFrom(m, "f-string: expecting '}'")
	}
	hint := ""
	if escapedQuote && len(quote) == 1 {
		hint = "; perhaps you escaped the end quote?"
	}
	return l.failUnterminated(m, quote, "string", hint)
}

func (l *Lexer) failUnterminated(m mark, quote, what, hint string) bool {
	incomplete := l.pos == len(l.src) && (len(quote) == 3 || l.src[l.pos-1] == '\n' || l.src[l.pos-1] == '\\')
	if len(quote) == 3 {
		what = "triple-quoted " + what
	}
	l.backToLastLine()
	l.failFrom(m, "unterminated %s literal (detected at line %d)%s", what, l.line, hint)
	l.Fault.Syntax.Incomplete = incomplete
	return false
}

func (l *Lexer) startFString(start int) bool {
	raw := l.pos-start == 2
	quote := l.openQuote()
	if len(l.fstrings)+1 >= maxFStrings {
		return l.fail(l.pos, "too many nested f-strings")
	}
	l.fstrings = append(l.fstrings, fstring{l.mark(start), quote, raw, len(l.brackets)})
	l.inText = true
	l.emit(FStringStart, start)
	return true
}

// fstringText scans a run of literal text, if any, and the delimiter that ends
// it. Doubled braces stay in the text.
func (l *Lexer) fstringText() bool {
	f := l.fstrings[len(l.fstrings)-1]
	fields := len(l.brackets) - f.level
	m := l.mark(l.pos)
	if l.skipText(&f, fields > 0); l.Fault.Budget != nil {
		return false
	}
	// A format specification starts with text, if only to tell it from a lambda's body.
	if l.pos > m.pos || fields > 0 && l.tokens[len(l.tokens)-1].Kind == Colon {
		l.emitFrom(FStringMiddle, m)
	}
	l.inText = false
	switch c := l.at(l.pos); {
	case c == '{':
		if fields >= maxFields {
			return l.fail(l.pos, "f-string: expressions nested too deeply")
		}
		return l.open(LBrace, true)
	case c == f.quote[0]:
		l.pos += len(f.quote)
		l.fstrings = l.fstrings[:len(l.fstrings)-1]
		for i := f.level; i < len(l.brackets); i++ {
			l.brackets[i].field = false
		}
		l.emit(FStringEnd, l.pos-len(f.quote))
		return true
	case fields > 0 && c == '\n':
		return l.fail(l.pos+1, "f-string: newlines are not allowed in format specifiers for single quoted f-strings")
	case fields > 0 && (c == '}' || len(f.quote) == 1):
		return true // the format specification ends here
	case c == '}':
		return l.fail(l.pos+1, "f-string: single '}' is not allowed")
	}
	return l.failUnterminated(f.start, f.quote, "f-string", "")
}

func (l *Lexer) skipText(f *fstring, inSpec bool) {
	inName := false // within \N{...}
	for ; l.pos < len(l.src) && l.paced(l.pos); l.pos++ {
		switch c := l.src[l.pos]; c {
		case f.quote[0]:
			if strings.HasPrefix(l.Rest(), f.quote) {
				return
			}
		case '\n':
			if len(f.quote) == 1 {
				return
			}
			l.newLine(l.pos + 1)
		case '{', '}':
			if inName && c == '}' {
				inName = false
			} else if l.at(l.pos+1) == c && !inSpec {
				l.pos++
			} else {
				return
			}
		case '\\':
			switch next := l.at(l.pos + 1); {
			case next == '{' || next == '}':
				if !f.raw {
					l.warn(l.pos, `invalid escape sequence '\`+string(rune(next))+"'")
				}
			case next == 'N' && !f.raw && l.at(l.pos+2) == '{':
				inName = true
				l.pos += 2
			case next != 0:
				if l.pos++; next == '\n' {
					l.newLine(l.pos + 1)
				}
			}
		}
	}
}
