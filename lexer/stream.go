package lexer

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// The kinds of token that only a Stream gives.
const (
	Comment    Kind = Yield + 1 + iota
	SoftBreak       // the end of a physical line that ends no statement
	Unfinished      // the rest of a line, within a string that the next word goes on with
)

// A Word is a token of a Stream. Its columns count code points.
type Word struct {
	Kind        Kind
	Text        string
	Col, EndCol int
}

// A Stream scans a source one physical line at a time, for tools. As CPython's tokenize
// module does, it keeps comments and line ends, and passes much that the parser refuses.
// It keeps no text between lines, so its size is bounded. The zero value is ready for use.
type Stream struct {
	l         Lexer
	row       int32
	text      string // the line as it was given; l.src always ends with a newline
	give      func(Word) error
	pos, col  int     // a byte offset in the line, and its column
	begun     bool    // the logical line has had its indentation measured
	continued int     // the width of an indentation that a backslash goes on with
	joined    int     // the length of the last line, if a backslash ended it
	open      fstring // a plain string that has not ended, if it has a quote
	resumed   bool    // the last word was Unfinished
	escaped   bool    // the open string has an escaped quote
}

// Row returns the number of the last line that was fed.
func (s *Stream) Row() int { return int(s.row) }

// Feed passes the words of a line to give. The empty line ends the source. An error is
// an *ast.Error, or comes from the meter or from give, and every later call returns it again.
func (s *Stream) Feed(line string, meter budget.Meter, give func(Word) error) error {
	l := &s.l
	if !l.Failed() {
		s.row++
		s.text, s.give, s.pos, s.col = line, give, 0, 0
		l.src, l.meter, l.pos, l.pacedPos, l.lenient = line, meter, 0, 0, true
		s.scanLine()
		s.text, s.give, l.src, l.meter, l.Warnings = "", nil, "", nil, nil
	}
	if l.Fault.Budget == nil && l.Fault.Syntax != nil {
		l.Fault.Syntax.Text = ""
		return l.Fault.Syntax
	}
	return l.Fault.Budget
}

func (s *Stream) scanLine() {
	l := &s.l
	switch {
	case s.text == "":
		s.finish()
		return
	case len(s.text) > maxSource:
		s.fail(s.row, 0, "source line is longer than the limit of %d bytes", maxSource)
	case strings.IndexByte(s.text, 0) >= 0:
		s.fail(s.row, 0, "source code cannot contain null bytes")
	case !strings.HasSuffix(s.text, "\n"):
		if l.Fault.Budget = l.meter.Charge(len(s.text)); !l.Failed() {
			l.src += "\n"
		}
	}
	for s.joined = 0; l.pos < len(l.src) && !l.Failed(); {
		if l.Fault.Budget = l.meter.Spend(1); l.Failed() {
			return
		}
		l.tokens, l.line, l.lineStart = l.tokens[:0], s.row, 0
		switch {
		case s.open.quote != "":
			s.plainText(l.pos)
		case l.inText:
			s.formatText()
		case !s.begun:
			s.indentation()
		default:
			s.token()
		}
	}
}

func (s *Stream) finish() {
	l, last := &s.l, s.row-1
	switch {
	case s.open.quote != "" && s.endsField():
		s.fail(s.open.start.line, int(s.open.start.col)+1, "f-string: expecting '}'")
	case len(s.open.quote) == 3:
		s.fail(s.open.start.line, int(s.open.start.col)+1, "EOF in multi-line string")
	case s.open.quote != "":
		s.failUnterminated(&s.open, "string", last)
	case l.inText:
		s.failUnterminated(&l.fstrings[len(l.fstrings)-1], "f-string", last)
	case s.joined > 0 && !s.begun:
		s.fail(last, 0, "unexpected EOF in multi-line statement")
	case len(l.brackets) > 0 || s.joined > 0:
		s.fail(last, s.joined, "unexpected EOF in multi-line statement")
	default:
		for range l.indents {
			s.emit(Dedent, 0, 0)
		}
		l.indents = nil
		s.emit(EOF, 0, 0)
	}
}

func (s *Stream) fail(row int32, offset int, format string, args ...any) {
	s.l.Fault.Syntax = &ast.Error{Msg: fmt.Sprintf(format, args...), Line: int(row), Offset: offset}
}

// column returns the column of a byte offset, which is not before the last one asked for.
func (s *Stream) column(pos int) int {
	s.col += wtf8.Count(s.l.src[s.pos:pos])
	s.pos = pos
	return s.col
}

func (s *Stream) emit(kind Kind, start, end int) {
	if !s.l.Failed() {
		text := s.text[min(start, len(s.text)):min(end, len(s.text))]
		s.l.Fault.Budget = s.give(Word{kind, text, s.column(start), s.column(end)})
		s.resumed = kind == Unfinished
	}
}

// skip returns the offset of the first byte from i on that is not wanted. A newline never is.
func (s *Stream) skip(i int, wanted func(byte) bool) int {
	for wanted(s.l.src[i]) && s.l.paced(i) {
		i++
	}
	return i
}

func isBlank(c byte) bool   { return c == ' ' || c == '\t' || c == '\f' }
func isComment(c byte) bool { return c != '\n' && c != '\r' }

// lineBreak returns the length of the line end at offset i, or 0 if there is none.
func (s *Stream) lineBreak(i int) int {
	switch {
	case s.l.at(i) == '\n':
		return 1
	case s.l.at(i) == '\r' && s.l.at(i+1) == '\n':
		return 2
	}
	return 0
}

// indentation scans the start of a line that is not within a statement.
func (s *Stream) indentation() {
	l := &s.l
	src, start, end := l.src, l.pos, s.skip(l.pos, isBlank)
	l.src, l.pacedPos = src[:end], start
	width, ok := l.measureIndent()
	if l.src = src; !ok {
		return
	}
	if s.continued != 0 {
		width = indent{s.continued, s.continued}
	}
	s.continued = 0
	switch c := src[end]; {
	case c == '\\':
		s.continued = width.wide
		s.token()
	case c == '#' || !isComment(c):
		for s.token(); !l.Failed() && src[l.pos-1] != '\n'; {
			l.tokens = l.tokens[:0]
			if l.Fault.Budget = l.meter.Spend(1); !l.Failed() {
				s.token()
			}
		}
	default:
		s.begun = true
		l.changeIndent(width)
		for _, t := range l.tokens {
			if t.Kind == Dedent {
				start = end
			}
			s.emit(t.Kind, start, end)
		}
	}
}

// token scans one token outside the text of a string.
func (s *Stream) token() {
	l := &s.l
	start := s.skip(l.pos, isBlank)
	l.pos = start
	kind := Stray
	switch c := l.src[start]; {
	case l.Failed():
	case isNameStart(c):
		kind, l.pos = Name, s.skip(start, isNameByte)
		if next := l.src[l.pos]; (next == '"' || next == '\'') && isStringPrefix(l.src[start:l.pos]) {
			s.startString(start)
			return
		}
	case c == '"' || c == '\'':
		s.startString(start)
		return
	case c == '#':
		kind, l.pos = Comment, s.skip(start, isComment)
	case s.lineBreak(start) > 0:
		kind, l.pos = SoftBreak, start+s.lineBreak(start)
		if s.begun && len(l.brackets) == 0 {
			kind, s.begun = Newline, false
		}
	case c == '\r': // CPython makes one token of it and the character after it.
		l.pos = s.skip(start+2, func(c byte) bool { return c&0xC0 == 0x80 })
	case c == '\\':
		length := s.lineBreak(start + 1)
		if length == 0 {
			s.fail(s.row, wtf8.Count(l.src), "unexpected character after line continuation character")
		} else if l.pos += 1 + length; l.pos == len(l.src) {
			s.joined = s.column(l.pos)
		}
		return
	case isDigit(c) || c == '.' && isDigit(l.at(start+1)):
		kind = Number
		l.number()
	case c == ')' || c == ']' || c == '}':
		s.closeBracket(c)
	case c == '<' && l.at(start+1) == '>':
		l.pos++
	default:
		l.operator(c)
	}
	s.emit(kind, start, l.pos)
}

// closeBracket closes the innermost bracket, whatever its shape, if there is one.
func (s *Stream) closeBracket(c byte) {
	l := &s.l
	l.pos++
	n, inField := len(l.brackets), len(l.fstrings) > 0
	if inField && c == '}' && n <= l.fstrings[len(l.fstrings)-1].level {
		s.fail(s.row, s.column(l.pos), "f-string: single '}' is not allowed")
	} else if n > 0 {
		l.inText = inField && c == '}' && l.brackets[n-1].field
		l.brackets = l.brackets[:n-1]
	}
}
