// Package wtf8 handles the encoding of Python strings: UTF-8 in which each lone
// surrogate takes three bytes and pairs are never joined. Byte order is
// therefore code point order. The decoders require well-formed input.
package wtf8

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// IsSurrogate reports whether r is a UTF-16 surrogate.
func IsSurrogate(r rune) bool { return r&^0x7FF == 0xD800 }

// Width returns the length of the sequence that starts with lead.
func Width(lead byte) int {
	switch {
	case lead < 0x80:
		return 1
	case lead < 0xE0:
		return 2
	case lead < 0xF0:
		return 3
	}
	return 4
}

// Decode returns the first code point of s, which is not empty, and its width.
func Decode(s string) (rune, int) {
	c := rune(s[0])
	switch {
	case c < 0x80:
		return c, 1
	case c < 0xE0:
		return c&0x1F<<6 | rune(s[1]&0x3F), 2
	case c < 0xF0:
		return c&0x0F<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return c&0x07<<18 | rune(s[1]&0x3F)<<12 | rune(s[2]&0x3F)<<6 | rune(s[3]&0x3F), 4
}

// DecodeLast returns the last code point of s, which is not empty, and its width.
func DecodeLast(s string) (rune, int) {
	i := len(s) - 1
	for s[i]&0xC0 == 0x80 {
		i--
	}
	return Decode(s[i:])
}

// Append appends the encoding of r to b.
func Append(b []byte, r rune) []byte {
	if IsSurrogate(r) {
		return append(b, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// Runes calls yield with the byte offset and value of each code point of s.
func Runes(s string) func(yield func(int, rune) bool) {
	return func(yield func(int, rune) bool) {
		for i := 0; i < len(s); {
			r, n := Decode(s[i:])
			if !yield(i, r) {
				return
			}
			i += n
		}
	}
}

const highBits = 0x8080808080808080

// Word returns the first eight bytes of s, the first lowest.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Count returns the number of code points in s.
func Count(s string) int {
	n := len(s)
	if n < 8 {
		for i := range n {
			if s[i]&0xC0 == 0x80 {
				n--
			}
		}
		return n
	}
	last := Word(s[n-8:]) >> (64 - n%8*8) // The bytes after the whole words.
	for ; len(s) >= 8; s = s[8:] {
		n -= continuations(Word(s))
	}
	return n - continuations(last)
}

// continuations counts the bytes of a word that start with the bits 10.
func continuations(word uint64) int {
	if word&highBits == 0 {
		return 0
	}
	return bits.OnesCount64(word &^ (word << 1) & highBits)
}

// IndexSurrogate returns the byte offset of the first surrogate in s, or -1.
func IndexSurrogate(s string) int {
	for at := 0; ; {
		i := strings.IndexByte(s[at:], 0xED)
		if i < 0 {
			return -1
		}
		// Korean has that byte so often that a search for each would be slow.
		at += i
		for end := min(at+256, len(s)-1); at < end; at++ {
			if uint16(s[at])<<8|uint16(s[at+1]&0xE0) == 0xEDA0 {
				return at
			}
		}
		if at == len(s)-1 {
			return -1
		}
	}
}

// Repair returns s, which may hold any bytes, with each ill-formed byte b
// replaced by the surrogate U+DC00+b, as Python's surrogateescape does.
func Repair(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	out := make([]byte, 0, len(s)+8)
	for i := 0; i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && n == 1 {
			r = 0xDC00 + rune(s[i])
		}
		out = Append(out, r)
		i += n
	}
	return string(out)
}

// Valid reports whether s, which may hold any bytes, is UTF-8 but for its surrogates.
func Valid(s string) bool {
	for s = s[ValidPrefix(s):]; s != ""; s = s[3+ValidPrefix(s[3:]):] {
		if len(s) < 3 || s[0] != 0xED || s[1]&0xE0 != 0xA0 || s[2]&0xC0 != 0x80 {
			return false
		}
	}
	return true
}

// ASCIIPrefix returns the length of the ASCII that starts s, which may hold any bytes.
func ASCIIPrefix(s string) int {
	i := 0
	for i+8 <= len(s) && Word(s[i:])&highBits == 0 {
		i += 8
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// ValidPrefix returns the length of the UTF-8 that starts s, which may hold any bytes.
func ValidPrefix(s string) int {
	if utf8.ValidString(s) {
		return len(s)
	}
	for i := 0; ; {
		r, n := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && n == 1 {
			return i
		}
		i += n
	}
}
