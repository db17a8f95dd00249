// Package lexer decodes Python source and splits it into tokens, one logical
// line at a time.
//
// The package is part of gopy's implementation and is not for importing.
package lexer

import (
	"strings"
	"sync"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
)

// CPython's limits on nesting.
const (
	maxBrackets = 200
	maxIndents  = 100
	maxFStrings = 150
	maxFields   = 3 // replacement fields inside format specifications
)

const (
	tabSize = 8
	// batchSize is how many tokens, or skipped lines, pass between calls to the meter.
	batchSize = 512
	// tokenCost is the memory charged for a token and the nodes made from it.
	tokenCost = 96
)

// A Lexer scans one source text.
type Lexer struct {
	// Fault explains the Error token, which is the last that a Lexer produces.
	Fault Fault
	// Warnings are those found so far.
	Warnings []ast.Warning
	// NoImpliedNewline is for the source of eval, whose end does not count as a line's after a backslash.
	NoImpliedNewline bool

	src       string
	pos       int
	line      int32
	lineStart int
	tokens    []Token
	room      *tokenRoom
	indents   []indent
	brackets  []bracket
	fstrings  []fstring
	inText    bool // in the literal part of the innermost f-string
	lenient   bool // for a Stream: a number may have leading zeros, and a word may touch it

	meter    budget.Meter
	unpaid   int // tokens since the last call to the meter
	paidPos  int
	pacedPos int
}

// An indent is measured with two tab sizes, to detect ambiguous tabs.
type indent struct{ wide, narrow int }

type bracket struct {
	char      byte
	field     bool // opens a replacement field
	line, col int32
}

// A Position is the start of a physical line.
type Position struct {
	Offset int
	Line   int32
}

// New returns a Lexer that scans src from start. The text must come from Decode
// or Normalize.
func New(src string, start Position, meter budget.Meter) Lexer {
	room := tokenRooms.Get().(*tokenRoom)
	return Lexer{
		src: src, pos: start.Offset, line: start.Line, lineStart: start.Offset, paidPos: start.Offset, pacedPos: start.Offset,
		meter: meter, room: room, tokens: room[:0],
	}
}

// A tokenRoom holds all but the longest logical lines. It passes from one Lexer to the next.
type tokenRoom [1024]Token

var tokenRooms = sync.Pool{New: func() any { return new(tokenRoom) }}

// Close gives up the memory of the tokens. The Lexer must not scan again.
func (l *Lexer) Close() {
	tokenRooms.Put(l.room)
	l.room, l.tokens = nil, nil
}

// Next returns the tokens of the next logical line, which are valid until the
// next call. They end with a Newline, an EOF or an Error.
func (l *Lexer) Next() []Token {
	l.tokens = l.tokens[:0]
	if !l.Failed() && l.startLine() {
		for l.plainTokens(); l.step(); l.plainTokens() {
		}
	}
	if l.Failed() {
		l.emit(Error, l.pos)
	}
	return l.tokens
}

// Position returns where the line after those that Next has returned starts.
func (l *Lexer) Position() Position { return Position{l.pos, l.line} }

// Rest returns the text that has not been scanned.
func (l *Lexer) Rest() string { return l.src[l.pos:] }

// emit adds the token that runs from start to the current position on one line.
func (l *Lexer) emit(kind Kind, start int) {
	l.tokens = append(l.tokens, Token{})
	l.describe(&l.tokens[len(l.tokens)-1], kind, start, l.pos)
}

func (l *Lexer) describe(t *Token, kind Kind, start, end int) {
	t.Line, t.Col, t.EndLine, t.EndCol = l.line, int32(start-l.lineStart), l.line, int32(end-l.lineStart)
	t.Start, t.End, t.Kind, t.Level, t.Foreign = int32(start), int32(end), kind, uint8(len(l.brackets)), false
}

// A mark remembers where a token that may span lines began.
type mark struct {
	pos       int
	line, col int32
}

func (l *Lexer) mark(pos int) mark { return mark{pos, l.line, int32(pos - l.lineStart)} }

func (l *Lexer) emitFrom(kind Kind, m mark) {
	l.emit(kind, m.pos)
	t := &l.tokens[len(l.tokens)-1]
	t.Line, t.Col = m.line, m.col
}

// at returns the byte at offset i, or 0 past the end.
func (l *Lexer) at(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// newLine records that a physical line starts at offset i.
func (l *Lexer) newLine(i int) {
	l.line++
	l.lineStart = i
}

// tick counts one unit of work, and reports whether scanning may go on.
func (l *Lexer) tick() bool {
	l.unpaid++
	return l.unpaid < batchSize || l.pay()
}

// paced reports whether a loop within one token, which has reached offset i, may go on.
// Once it may not, the token is cut short, and Next ends with the meter's error.
func (l *Lexer) paced(i int) bool { return i-l.pacedPos < budget.PieceBytes || l.payWithin(i) }

func (l *Lexer) payWithin(i int) bool {
	if l.Fault.Budget == nil {
		l.Fault.Budget = l.meter.Spend(budget.PieceBytes / 8)
	}
	if l.Fault.Budget == nil {
		l.pacedPos = i
	}
	return l.Fault.Budget == nil
}

func (l *Lexer) pay() bool {
	if l.Fault.Budget != nil {
		return false
	}
	scanned := l.pos - l.paidPos
	err := l.meter.Spend(l.unpaid + scanned/budget.BytesPerStep)
	if err == nil {
		err = l.meter.Charge(l.unpaid*tokenCost + scanned)
	}
	if n := len(l.tokens); err == nil && n > batchSize && n+batchSize > cap(l.tokens) {
		// Appending would grow it by a quarter, and copy without a pause.
		l.tokens, err = budget.Append(l.meter, make([]Token, 0, n+max(n/2, min(2*n, 8*batchSize))), l.tokens)
	}
	l.unpaid, l.paidPos, l.Fault.Budget = 0, l.pos, err
	return err == nil
}

// endOfLine returns the offset of the first newline from i on, or of the end.
func (l *Lexer) endOfLine(i int) int {
	if n := strings.IndexByte(l.src[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(l.src)
}

// startLine skips blank lines and emits the change of indentation. It reports
// whether tokens follow.
func (l *Lexer) startLine() bool {
	for l.tick() {
		width, ok := l.measureIndent()
		if !ok {
			return false
		}
		if l.at(l.pos) == '#' {
			l.pos = l.endOfLine(l.pos)
		}
		switch l.at(l.pos) {
		case '\n':
			l.pos++
			l.newLine(l.pos)
		case 0:
			l.finish()
			return false
		default:
			return l.changeIndent(width)
		}
	}
	return false
}

// measureIndent consumes the white space that starts a line. If that is continued
// with backslashes, the first of them that is indented gives the width.
func (l *Lexer) measureIndent() (indent, bool) {
	rest := l.src[l.pos:min(len(l.src), l.pos+budget.PieceBytes)]
	spaces := 0
	for spaces < len(rest) && rest[spaces] == ' ' {
		spaces++
	}
	l.pos += spaces
	wide, narrow, continued := spaces, spaces, 0
	for l.paced(l.pos) {
		switch l.at(l.pos) {
		case ' ':
			wide++
			narrow++
		case '\t':
			wide += tabSize - wide%tabSize
			narrow++
		case '\f':
			wide, narrow = 0, 0
		case '\\':
			if continued == 0 {
				continued = wide
			}
			if !l.continueLine() {
				return indent{}, false
			}
			continue
		default:
			if continued != 0 {
				return indent{continued, continued}, true
			}
			return indent{wide, narrow}, true
		}
		l.pos++
	}
	return indent{}, false
}

func (l *Lexer) currentIndent() indent {
	if n := len(l.indents); n > 0 {
		return l.indents[n-1]
	}
	return indent{}
}

func (l *Lexer) changeIndent(width indent) bool {
	const tabs = "inconsistent use of tabs and spaces in indentation"
	if top := l.currentIndent(); width.wide > top.wide {
		if len(l.indents)+1 >= maxIndents {
			return l.failLayout(ast.IndentationError, 1, 0, "too many levels of indentation")
		}
		if width.narrow <= top.narrow {
			return l.failLayout(ast.TabError, 1, 0, tabs)
		}
		l.indents = append(l.indents, width)
		l.emit(Indent, l.pos)
		return true
	}
	for width.wide < l.currentIndent().wide {
		l.indents = l.indents[:len(l.indents)-1]
		l.emit(Dedent, l.pos)
	}
	top := l.currentIndent()
	if width == top {
		return true
	}
	l.tokens = l.tokens[:0]
	if width.wide == top.wide {
		return l.failLayout(ast.TabError, 1, 0, tabs)
	}
	return l.failLayout(ast.IndentationError, l.offset(l.endOfLine(l.pos))+1, -1,
		"unindent does not match any outer indentation level")
}

// finish emits the tokens that close the source. They lie on its last line.
func (l *Lexer) finish() {
	if !l.pay() {
		return
	}
	l.backToLastLine()
	for range l.indents {
		l.emit(Dedent, l.pos)
	}
	l.indents = l.indents[:0]
	l.emit(EOF, l.pos)
}

// backToLastLine leaves the empty line that follows a final newline.
func (l *Lexer) backToLastLine() {
	if l.lineStart == len(l.src) && l.line > 1 {
		l.line--
		l.lineStart = strings.LastIndexByte(l.src[:len(l.src)-1], '\n') + 1
	}
}

// continueLine consumes a backslash and the newline that must follow it.
func (l *Lexer) continueLine() bool {
	next := l.at(l.pos + 1)
	if next != '\n' && (next != 0 || l.NoImpliedNewline) {
		return l.failLayout(ast.SyntaxError, l.offset(min(l.pos+2, len(l.src))), 0, "unexpected character after line continuation character")
	}
	if l.pos+2 >= len(l.src) {
		l.pos++
		return l.failAtEOF()
	}
	l.pos += 2
	l.newLine(l.pos)
	return true
}

// step scans at most one token, and reports whether the logical line goes on.
func (l *Lexer) step() bool {
	if !l.tick() {
		return false
	}
	if l.inText {
		return l.fstringText()
	}
	src, start := l.src, l.pos
	for start < len(src) && (src[start] == ' ' || src[start] == '\t' || src[start] == '\f') && l.paced(start) {
		start++
	}
	l.pos = start
	switch c := l.at(start); {
	case l.Fault.Budget != nil:
		return false
	case isNameStart(c):
		return l.word()
	case c == '\n' || c == '#' || c == 0:
		return l.lineEnd()
	case isDigit(c) || c == '.' && isDigit(l.at(start+1)):
		return l.number()
	case c == '"' || c == '\'':
		return l.quoted(start)
	case c == '\\':
		return l.continueLine()
	default:
		return l.operator(c)
	}
}

// lineEnd consumes any comment and the end of a physical line.
func (l *Lexer) lineEnd() bool {
	start := l.pos
	if l.at(start) == '#' {
		l.pos = l.endOfLine(start)
	}
	nested := len(l.brackets) > 0
	if !nested {
		l.emit(Newline, start)
		l.tokens[len(l.tokens)-1].EndCol++
	}
	if l.pos == len(l.src) {
		return nested && l.failAtEOF()
	}
	l.pos++
	l.newLine(l.pos)
	return nested
}
