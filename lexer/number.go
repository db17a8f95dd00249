package lexer

import (
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/substr"
)

// number scans a numeric literal.
func (l *Lexer) number() bool {
	start := l.pos
	if l.src[start] == '0' {
		switch l.at(start+1) | 0x20 {
		case 'x':
			return l.prefixed(16, "hexadecimal")
		case 'o':
			return l.prefixed(8, "octal")
		case 'b':
			return l.prefixed(2, "binary")
		}
	}
	if !l.decimalDigits() {
		return false
	}
	whole := l.pos
	if l.at(l.pos) == '.' {
		if l.pos++; !l.decimalDigits() {
			return false
		}
	}
	if l.at(l.pos)|0x20 == 'e' {
		digits := l.pos + 1
		if sign := l.at(digits); sign == '+' || sign == '-' {
			if digits++; !isDigit(l.at(digits)) {
				return l.fail(digits, "invalid decimal literal")
			}
		}
		if !isDigit(l.at(digits)) {
			return l.endNumber(start, "decimal")
		}
		if l.pos = digits; !l.decimalDigits() {
			return false
		}
	}
	if l.at(l.pos)|0x20 == 'j' {
		l.pos++
		return l.endNumber(start, "imaginary")
	}
	if l.pos == whole && l.src[start] == '0' && !l.lenient {
		rest, err := substr.TrimLeft(l.meter, l.src[start:whole], "0_")
		if l.Fault.Budget = err; err != nil {
			return false
		}
		if rest != "" {
			l.fail(start+1, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
			l.Fault.Syntax.Offset = start - l.lineStart + 1
			l.Fault.Syntax.EndOffset = whole - len(rest) - l.lineStart + 1
			return false
		}
	}
	return l.endNumber(start, "decimal")
}

// decimalDigits consumes any digits, with single underscores between them.
func (l *Lexer) decimalDigits() bool {
	for isDigit(l.at(l.pos)) {
		if !l.paced(l.pos) {
			return false
		}
		if l.pos++; l.at(l.pos) == '_' {
			if l.pos++; !isDigit(l.at(l.pos)) {
				return l.fail(l.pos, "invalid decimal literal")
			}
		}
	}
	return true
}

// DigitValue returns the value of a hexadecimal digit, or 16 for any other byte.
func DigitValue(c byte) byte {
	switch {
	case isDigit(c):
		return c - '0'
	case c|0x20-'a' < 6:
		return c | 0x20 - 'a' + 10
	}
	return 16
}

// prefixed scans an integer whose prefix names its base.
func (l *Lexer) prefixed(base byte, name string) bool {
	start := l.pos
	l.pos += 2
	for {
		if l.at(l.pos) == '_' {
			l.pos++
		}
		group := l.pos
		for DigitValue(l.at(l.pos)) < base {
			if l.pos++; !l.paced(l.pos) {
				return false
			}
		}
		switch c := l.at(l.pos); {
		case isDigit(c):
			return l.fail(l.pos+1, "invalid digit '%c' in %s literal", c, name)
		case l.pos == group:
			return l.fail(l.pos, "invalid %s literal", name)
		case c != '_':
			return l.endNumber(start, name)
		}
	}
}

// endNumber emits a number unless a word touches it. A keyword that can follow
// a number in a valid program draws only a warning.
func (l *Lexer) endNumber(start int, name string) bool {
	if c := l.at(l.pos); c < utf8.RuneSelf && isNameByte(c) && !l.lenient {
		if !l.atOperatorKeyword() {
			return l.fail(l.pos, "invalid %s literal", name)
		}
		l.warn(l.pos-1, "invalid "+name+" literal")
	}
	l.emit(Number, start)
	return true
}

func (l *Lexer) atOperatorKeyword() bool {
	for _, word := range [...]string{"if", "in", "is", "and", "else", "for", "or", "not"} {
		if strings.HasPrefix(l.Rest(), word) && (word[0] == 'i' || !isNameByte(l.at(l.pos+len(word)))) {
			return true
		}
	}
	return false
}
