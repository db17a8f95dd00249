package lexer

import "strings"

// startString scans a string or the start of an f-string, whose prefix begins at start.
func (s *Stream) startString(start int) {
	l := &s.l
	prefix := l.src[start:l.pos]
	f := fstring{
		start: mark{line: s.row, col: int32(s.column(start))}, quote: strings.Clone(l.openQuote()),
		raw: strings.ContainsAny(prefix, "rR"), level: len(l.brackets),
	}
	switch {
	case !strings.ContainsAny(prefix, "fF"):
		s.open, s.escaped = f, false
		s.plainText(start)
	case len(l.fstrings)+1 >= maxFStrings:
		s.fail(s.row, s.column(l.pos), "too many nested f-strings")
	default:
		l.fstrings, l.inText = append(l.fstrings, f), true
		s.emit(FStringStart, start, l.pos)
	}
}

func (s *Stream) failUnterminated(f *fstring, what string, row int32) {
	hint := ""
	if len(f.quote) == 3 {
		what = "triple-quoted " + what
	} else if f == &s.open && s.escaped {
		hint = "; perhaps you escaped the end quote?"
	}
	s.fail(f.start.line, int(f.start.col)+1, "unterminated %s literal (detected at line %d)%s", what, row, hint)
}

// endsField reports whether the open string's quote was more likely meant to end an f-string.
func (s *Stream) endsField() bool {
	n := len(s.l.fstrings)
	return n > 0 && s.l.fstrings[n-1].quote == s.open.quote
}

// plainText scans the open string as far as its end or the line's.
func (s *Stream) plainText(start int) {
	l, quote := &s.l, s.open.quote
	for ; l.pos < len(l.src) && l.paced(l.pos); l.pos++ {
		switch c := l.src[l.pos]; {
		case c == quote[0] && strings.HasPrefix(l.Rest(), quote):
			l.pos += len(quote)
			s.open.quote = ""
			s.emit(String, start, l.pos)
			return
		case c == '\\':
			l.pos += max(1, s.lineBreak(l.pos+1))
			s.escaped = s.escaped || l.src[l.pos] == quote[0]
		case c == '\n' && len(quote) == 1:
			if s.endsField() {
				s.fail(s.open.start.line, int(s.open.start.col)+1, "f-string: expecting '}'")
			} else {
				s.failUnterminated(&s.open, "string", s.row)
			}
			return
		}
	}
	s.emit(Unfinished, start, l.pos)
}

// formatText scans one part of the literal text of an f-string, and any quote or brace that
// ends it. A doubled brace or a named escape ends a part too.
func (s *Stream) formatText() {
	l := &s.l
	f := &l.fstrings[len(l.fstrings)-1]
	start, fields, inName := l.pos, len(l.brackets)-f.level, false
	for ; l.pos < len(l.src) && l.paced(l.pos); l.pos++ {
		c, next := l.src[l.pos], l.at(l.pos+1)
		switch {
		case c == '}' && inName:
			l.pos++
			s.emit(FStringMiddle, start, l.pos)
			return
		case (c == '{' || c == '}') && next == c && fields <= 0:
			s.emit(FStringMiddle, start, l.pos+1)
			l.pos += 2
			return
		case c == '{' || c == '}' || c == f.quote[0] && strings.HasPrefix(l.Rest(), f.quote):
			if l.pos > start || s.resumed || c == '}' || c == '{' && next == c {
				s.emit(FStringMiddle, start, l.pos)
			}
			s.leaveText(f, c, fields)
			return
		case c == '\n' && len(f.quote) == 1 && fields > 0:
			s.fail(s.row, s.column(l.pos+1), "f-string: newlines are not allowed in format specifiers for single quoted f-strings")
			return
		case c == '\n' && len(f.quote) == 1:
			s.failUnterminated(f, "f-string", s.row)
			return
		case c == '\\' && next == 'N' && !f.raw && l.at(l.pos+2) == '{':
			inName = true
			l.pos += 2
		case c == '\\' && next != '{' && next != '}':
			l.pos += max(1, s.lineBreak(l.pos+1))
		}
	}
	s.emit(Unfinished, start, l.pos)
}

// leaveText scans the opening brace or the quote that starts with c. It leaves a closing brace to token.
func (s *Stream) leaveText(f *fstring, c byte, fields int) {
	l, start := &s.l, s.l.pos
	switch l.inText = false; {
	case c == '}':
	case c != '{':
		l.pos += len(f.quote)
		for i := f.level; i < len(l.brackets); i++ {
			l.brackets[i].field = false
		}
		l.fstrings = l.fstrings[:len(l.fstrings)-1]
		s.emit(FStringEnd, start, l.pos)
	case fields >= maxFields:
		s.fail(s.row, s.column(start), "f-string: expressions nested too deeply")
	default:
		l.open(LBrace, true)
		s.emit(Stray, start, l.pos)
	}
}
