package ast

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/internal/wtf8"
)

// An ErrorKind names the exception that an Error stands for.
type ErrorKind uint8

// The kinds of error.
const (
	SyntaxError ErrorKind = iota
	IndentationError
	TabError
	TooDeep // a RecursionError, which has only a message
)

// String returns the name of the Python exception.
func (k ErrorKind) String() string {
	return [...]string{"SyntaxError", "IndentationError", "TabError", "RecursionError"}[k]
}

// MaxDepth bounds the height of a tree, so that code may recurse over one.
const MaxDepth = 3000

// An Error is a fault in a program's text. Its fields have the values of the
// attributes of CPython's SyntaxError: offsets count code points from 1, though
// some are 0 or -1. A Line of 0 means that it has no place at all.
type Error struct {
	Kind               ErrorKind
	Msg                string
	Line, Offset       int
	EndLine, EndOffset int
	Text               string // the source line, if known
	// AfterParse marks an error found in a finished tree. CPython reads its Text
	// from the file, and so has none for source that is a string.
	AfterParse bool
	// Incomplete reports that the input ended too early: more lines may mend it.
	Incomplete bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.Kind, e.Msg)
	}
	return fmt.Sprintf("line %d: %s: %s", e.Line, e.Kind, e.Msg)
}

// DepthError returns the refusal of a tree higher than MaxDepth.
func DepthError() *Error {
	return &Error{Kind: TooDeep, Msg: fmt.Sprintf(
		"maximum recursion depth exceeded during compilation (the limit is %d levels of nesting)", MaxDepth)}
}

// A Warning is a SyntaxWarning. Under a filter that makes it an error, it
// becomes a SyntaxError at Span.
type Warning struct {
	Span
	Msg string
}

// SourceLine returns line n of source with its newline, or "" if there is none.
func SourceLine(source string, n int) string {
	if n < 1 {
		return ""
	}
	const block = 4096 // Counting the lines of one is far quicker than finding each.
	for ; len(source) > block; source = source[block:] {
		lines := strings.Count(source[:block], "\n")
		if lines >= n-1 {
			break
		}
		n -= lines
	}
	for line := range strings.Lines(source) {
		if n--; n == 0 {
			return line
		}
	}
	return ""
}

// CharOffset converts a byte column of line to a count of code points.
func CharOffset(line string, col int) int {
	if col > len(line) {
		return wtf8.Count(line) + col - len(line)
	}
	return wtf8.Count(line[:col])
}
