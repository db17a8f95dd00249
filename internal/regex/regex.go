// Package regex implements Python's regular expressions with a backtracking
// matcher whose stack and steps are metered. A text pattern and its subjects are
// in the encoding of package wtf8; a bytes pattern and its subjects are any
// bytes. Positions in a subject are byte offsets.
package regex

import (
	"fmt"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// Flags have the values of the re module's.
type Flags int

// The flags.
const (
	IgnoreCase Flags = 2 << iota
	Locale
	Multiline
	DotAll
	Unicode
	Verbose
	Debug
	ASCII

	typeFlags = Locale | Unicode | ASCII
)

// MaxNesting is how deeply groups may nest. It bounds the recursion of the
// parser and the compiler, and is about where CPython's recursion limit falls.
const MaxNesting = 500

// bytesPerPatternChar is about what a character of a pattern costs in tree and
// program, apart from the sets.
const bytesPerPatternChar = 192

// An ErrorKind says which Python exception an Error is.
type ErrorKind int

// The kinds of Error.
const (
	BadSyntax ErrorKind = iota // re.PatternError
	BadFlags                   // ValueError
	TooLarge                   // OverflowError
	TooDeep                    // RecursionError
	BadName                    // IndexError
)

// An Error is a fault in a pattern or a template.
type Error struct {
	Kind    ErrorKind
	Message string
	Pos     int // in characters, or -1
}

func (e *Error) Error() string { return e.Message }

func syntaxError(pos int, format string, args ...any) error {
	return &Error{BadSyntax, fmt.Sprintf(format, args...), pos}
}

// A Regexp is a compiled pattern. It is immutable.
type Regexp struct {
	// Flags are those given, those set in the pattern and the implied Unicode.
	Flags Flags
	// Names holds the name of each group, or "", starting with group 0.
	Names []string
	// Warnings are about syntax whose meaning a later Python may change.
	Warnings []string
	// Size is roughly the memory that the program takes.
	Size int
	// MinWidth and MaxWidth bound the characters in a match. Each stops at math.MaxInt.
	MinWidth, MaxWidth int

	numbers   map[string]int
	text      bool
	program   []instruction
	registers int
	prefix    string   // what every match starts with
	first     *byteSet // the bytes that a match can start with, or nil for any
	anchored  bool     // a match can only start at offset 0
}

// Groups returns the number of capturing groups.
func (re *Regexp) Groups() int { return len(re.Names) - 1 }

// GroupNumber returns the number of a named group.
func (re *Regexp) GroupNumber(name string) (int, bool) {
	n, ok := re.numbers[name]
	return n, ok
}

// characters returns the code points of a text, or else the bytes.
func characters(m budget.Meter, s string, text bool) ([]rune, error) {
	out, pace := make([]rune, 0, len(s)), budget.Pace{Meter: m}
	for i := 0; i < len(s) && pace.Advance(1); {
		r, n := rune(s[i]), 1
		if text {
			r, n = wtf8.Decode(s[i:])
		}
		out, i = append(out, r), i+n
	}
	return out, pace.Err
}

// appendChar appends r as a subject holds it.
func appendChar(b []byte, r rune, text bool) []byte {
	if text {
		return wtf8.Append(b, r)
	}
	return append(b, byte(r))
}

// Compile compiles a pattern of text, or else of bytes. It fails with an *Error
// or with the meter's error.
func Compile(m budget.Meter, pattern string, text bool, flags Flags) (*Regexp, error) {
	re := &Regexp{Flags: flags, Names: []string{""}, Size: len(pattern) * bytesPerPatternChar, text: text}
	if err := m.Charge(re.Size); err != nil {
		return nil, err
	}
	src, err := characters(m, pattern, text)
	if err != nil {
		return nil, err
	}
	p := parser{scanner: scanner{src: src, text: text}, meter: m, re: re, widths: []*width{nil}, lookbehindFrom: -1}
	tree, err := p.parse()
	if err != nil {
		return nil, err
	}
	re.MinWidth, re.MaxWidth = tree.width.min, tree.width.max
	return re, compile(m, re, tree)
}

// settleFlags checks the flags of the whole pattern, and adds the implied one.
func (re *Regexp) settleFlags() error {
	problem := ""
	switch f := re.Flags; {
	case re.text && f&Locale != 0:
		problem = "cannot use LOCALE flag with a str pattern"
	case re.text && f&ASCII == 0:
		re.Flags |= Unicode
	case re.text && f&Unicode != 0:
		problem = "ASCII and UNICODE flags are incompatible"
	case f&Unicode != 0:
		problem = "cannot use UNICODE flag with a bytes pattern"
	case f&Locale != 0 && f&ASCII != 0:
		problem = "ASCII and LOCALE flags are incompatible"
	}
	if problem != "" {
		return &Error{BadFlags, problem, -1}
	}
	return nil
}
