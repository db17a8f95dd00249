package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/lexer"
)

// nameLookupSteps is the work counted for finding a character by its name.
const nameLookupSteps = 64

// An unescaper decodes the backslash escapes of the current token.
type unescaper struct {
	*parser
	body    string
	offset  int // of body in the token
	isBytes bool
	out     []byte
	warned  bool
}

// unescape decodes body, which starts at offset in the current token. In the
// text of an f-string it also halves doubled braces.
func (p *parser) unescape(body string, offset int, isBytes bool) string {
	if strings.IndexByte(body, '\\') < 0 {
		return p.undouble(body)
	}
	u := unescaper{parser: p, body: body, offset: offset, isBytes: isBytes, out: make([]byte, 0, len(body))}
	for i := 0; ; {
		n := strings.IndexByte(body[i:], '\\')
		if n < 0 || i+n == len(body)-1 {
			return string(append(u.out, p.undouble(body[i:])...))
		}
		u.out = append(u.out, p.undouble(body[i:i+n])...)
		p.tick()
		i = u.escape(i + n)
	}
}

func (p *parser) undouble(text string) string {
	if !p.at(lexer.FStringMiddle) {
		return text
	}
	return p.replace(p.replace(text, "{{", "{"), "}}", "}")
}

// escape decodes the escape that starts at i, and returns where it ends.
func (u *unescaper) escape(i int) int {
	c := u.body[i+1]
	if n := strings.IndexByte(`\'"abfnrtv`, c); n >= 0 {
		u.out = append(u.out, "\\'\"\a\b\f\n\r\t\v"[n])
		return i + 2
	}
	switch {
	case c == '\n':
		return i + 2
	case lexer.DigitValue(c) < 8:
		r, end := u.digits(i+1, 3, 8)
		if r > 0xFF {
			u.warn(i, "invalid octal escape sequence '"+u.body[i:end]+"'")
		}
		u.put(r)
		return end
	case c == 'x':
		return u.hex(i, 2)
	case u.isBytes:
	case c == 'u':
		return u.hex(i, 4)
	case c == 'U':
		return u.hex(i, 8)
	case c == 'N':
		return u.named(i)
	}
	// The lexer has warned of a backslash before a brace of an f-string.
	if c < utf8.RuneSelf && (!u.at(lexer.FStringMiddle) || c != '{' && c != '}') {
		u.warn(i, "invalid escape sequence '"+u.body[i:i+2]+"'")
	}
	u.out = append(u.out, '\\')
	return i + 1
}

func (u *unescaper) put(r uint32) {
	if u.isBytes {
		u.out = append(u.out, byte(r))
	} else {
		u.out = wtf8.Append(u.out, rune(r))
	}
}

// digits reads at most limit digits from i.
func (u *unescaper) digits(i, limit int, base byte) (value uint32, end int) {
	for end = i; end < min(i+limit, len(u.body)) && lexer.DigitValue(u.body[end]) < base; end++ {
		value = value*uint32(base) + uint32(lexer.DigitValue(u.body[end]))
	}
	return value, end
}

func (u *unescaper) hex(i, size int) int {
	r, end := u.digits(i+2, size, 16)
	switch short := end < i+2+size; {
	case short && u.isBytes:
		u.reject(u.tok.Span, `(value error) invalid \x escape at position %d`, i)
	case short:
		u.failDecoding(i, end, "truncated "+u.body[i:i+2]+strings.Repeat("X", size)+" escape")
	case r > unicode.MaxRune:
		u.failDecoding(i, end, "illegal Unicode character")
	}
	u.put(r)
	return end
}

func (u *unescaper) named(i int) int {
	const malformed = `malformed \N character escape`
	rest, ok := strings.CutPrefix(u.body[i+2:], "{")
	if !ok {
		u.failDecoding(i, i+2, malformed)
	}
	name, _, closed := strings.Cut(rest, "}")
	end := i + 3 + len(name)
	if !closed || name == "" {
		u.failDecoding(i, end, malformed)
	}
	u.pay(nameLookupSteps, 0)
	r, ok := ucd.Lookup(name)
	if !ok {
		u.failDecoding(i, end+1, "unknown Unicode character name")
	}
	u.put(uint32(r))
	return end + 1
}

// failDecoding gives positions as CPython does, in a text where each character
// outside ASCII has become an escape of ten bytes.
func (u *unescaper) failDecoding(start, end int, reason string) {
	position := func(i int) (n int) {
		for _, r := range wtf8.Runes(u.body[:i]) {
			u.tick()
			if n++; r >= utf8.RuneSelf {
				n += 9
			}
		}
		return n
	}
	span := u.tok.Span
	if u.at(lexer.FStringMiddle) {
		span = u.fstringEnd()
	}
	u.reject(span, "(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s",
		position(start), position(end)-1, reason)
}

// warn reports the first bad escape of a token.
func (u *unescaper) warn(i int, msg string) {
	if u.warned || u.guesses > 0 {
		return
	}
	u.warned = true
	before := u.text(u.tok)[:u.offset+i]
	line, col := u.tok.Line+int32(strings.Count(before, "\n")), u.tok.Col+int32(len(before))
	if n := strings.LastIndexByte(before, '\n'); n >= 0 {
		col = int32(len(before) - n - 1)
	}
	span := ast.Span{Line: line, Col: col, EndLine: line, EndCol: col + 2}
	u.lex.Warnings = append(u.lex.Warnings, ast.Warning{Span: span, Msg: msg})
}
