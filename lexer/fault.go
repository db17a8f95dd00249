package lexer

import (
	"fmt"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Fault is the reason that scanning stopped.
type Fault struct {
	Budget error      // from the meter
	Syntax *ast.Error // otherwise
	// Overrides says that CPython reports this fault in place of an error of
	// grammar that comes before it.
	Overrides bool
}

// Failed reports whether scanning has stopped at a fault.
func (l *Lexer) Failed() bool { return l.Fault.Syntax != nil || l.Fault.Budget != nil }

// Unclosed returns the error for the innermost open bracket, or nil if there is none.
func (l *Lexer) Unclosed() *ast.Error {
	if len(l.brackets) == 0 {
		return nil
	}
	b := l.brackets[len(l.brackets)-1]
	text := ast.SourceLine(l.src, int(b.line))
	return &ast.Error{
		Msg:  fmt.Sprintf("'%c' was never closed", b.char),
		Line: int(b.line), Offset: ast.CharOffset(text, int(b.col)) + 1, EndLine: int(b.line), Text: text,
	}
}

// offset counts the code points of the current line that lie before pos.
func (l *Lexer) offset(pos int) int { return wtf8.Count(l.src[l.lineStart:min(pos, len(l.src))]) }

// fail records a malformed token, pointing at the character that ends at pos.
// Like the other failing methods, it returns false.
func (l *Lexer) fail(pos int, format string, args ...any) bool {
	offset, line := l.offset(pos), int(l.line)
	l.Fault.Overrides = len(l.fstrings) == 0
	l.Fault.Syntax = &ast.Error{
		Msg:  fmt.Sprintf(format, args...),
		Line: line, Offset: offset, EndLine: line, EndOffset: offset,
		Text: l.src[l.lineStart:l.endOfLine(l.lineStart)],
	}
	return false
}

// failFrom records a fault that points at the start of a token.
func (l *Lexer) failFrom(m mark, format string, args ...any) bool {
	l.line, l.lineStart = m.line, m.pos-int(m.col)
	return l.fail(m.pos+1, format, args...)
}

// failLayout records a fault of indentation or line continuation.
func (l *Lexer) failLayout(kind ast.ErrorKind, offset, endOffset int, msg string) bool {
	line := int(l.line)
	l.Fault.Syntax = &ast.Error{
		Kind: kind, Msg: msg, Line: line, Offset: offset, EndLine: line, EndOffset: endOffset,
		Text: ast.SourceLine(l.src[l.lineStart:], 1),
	}
	return false
}

// failAtEOF records that the source ends in the middle of a logical line.
func (l *Lexer) failAtEOF() bool {
	if l.Fault.Syntax = l.Unclosed(); l.Fault.Syntax == nil {
		l.failLayout(ast.SyntaxError, l.offset(l.pos)+1, -1, "unexpected EOF while parsing")
	}
	l.Fault.Syntax.Incomplete = true
	return false
}

// warn records a warning about the byte at pos.
func (l *Lexer) warn(pos int, msg string) {
	col := int32(pos - l.lineStart)
	l.Warnings = append(l.Warnings, ast.Warning{Span: ast.Span{Line: l.line, Col: col, EndLine: l.line, EndCol: col}, Msg: msg})
}
