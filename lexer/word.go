package lexer

import (
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

func isDigit(c byte) bool     { return c-'0' < 10 }
func isNameStart(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c >= utf8.RuneSelf }
func isNameByte(c byte) bool  { return isNameStart(c) || isDigit(c) }

// word scans a name, a keyword or a string with a prefix.
func (l *Lexer) word() bool {
	src, start := l.src, l.pos
	end, seen := start, byte(0)
	for end < len(src) && isNameByte(src[end]) && l.paced(end) {
		seen |= src[end]
		end++
	}
	if l.Fault.Budget != nil {
		return false
	}
	word := src[start:end]
	l.pos = end
	if next := l.at(end); (next == '"' || next == '\'') && isStringPrefix(word) {
		if strings.ContainsAny(word, "fF") {
			return l.startFString(start)
		}
		return l.quoted(start)
	}
	if seen >= utf8.RuneSelf {
		l.pacedPos = start
		for i, r := range wtf8.Runes(word) {
			if !l.paced(start + i) {
				return false
			}
			if i == 0 && !ucd.IsIdentifierStart(r) || !ucd.IsIdentifierPart(r) {
				return l.failCharacter(start+i+1, r)
			}
		}
	}
	l.emit(keyword(word), start)
	l.tokens[len(l.tokens)-1].Foreign = seen >= utf8.RuneSelf
	return true
}

func isStringPrefix(word string) bool {
	if len(word) > 2 {
		return false
	}
	switch ucd.ToLower(word) {
	case "r", "u", "b", "f", "br", "rb", "fr", "rf":
		return true
	}
	return false
}

func (l *Lexer) failCharacter(pos int, r rune) bool {
	if ucd.IsPrintable(r) {
		return l.fail(pos, "invalid character '%c' (U+%04X)", r, r)
	}
	return l.fail(pos, "invalid non-printable character U+%04X", r)
}
