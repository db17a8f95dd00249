package regex

import (
	"github.com/gopy/gopy/internal/ucd"
)

// classes is a set of the escapes \d \D \s \S \w \W, in that order.
type classes uint8

const classLetters = "dDsSwW"

type span struct{ low, high rune }

// A byteSet says which bytes belong.
type byteSet [256]bool

// A charSet matches one character.
type charSet struct {
	// quick answers for every byte of a bytes pattern. In a text pattern it
	// answers for ASCII and is false above.
	quick byteSet
	// wide is set in a text pattern if a character beyond ASCII may belong.
	wide bool

	spans   []span
	classes classes
	negated bool
	fold    bool
	unicode bool
}

// setBytes is the size of a charSet.
const setBytes = 320

// finish prepares a set whose members have been added, and whose spans are in order.
func (s *charSet) finish(text bool) {
	merged := s.spans[:0]
	for _, next := range s.spans {
		if last := len(merged) - 1; last >= 0 && next.low <= merged[last].high+1 {
			merged[last].high = max(merged[last].high, next.high)
		} else {
			merged = append(merged, next)
		}
	}
	s.spans = merged
	size := len(s.quick)
	if text {
		const negatedClasses = 0b101010
		size = 0x80
		s.wide = s.negated || s.classes&negatedClasses != 0 || len(merged) > 0 && merged[len(merged)-1].high >= 0x80 ||
			s.unicode && (s.classes != 0 || s.fold && (s.listed('i') || s.listed('k') || s.listed('s') || s.listed('I') || s.listed('K') || s.listed('S')))
	}
	for c := range size {
		s.quick[c] = s.has(rune(c))
	}
}

func (s *charSet) listed(r rune) bool {
	low, high := 0, len(s.spans)
	for low < high {
		if middle := (low + high) / 2; s.spans[middle].high < r {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low < len(s.spans) && s.spans[low].low <= r
}

func (s *charSet) has(r rune) bool {
	found := s.listed(r) || s.classes != 0 && s.inClasses(r)
	if s.fold {
		for other := nextCase(r, s.unicode); !found && other != r; other = nextCase(other, s.unicode) {
			found = s.listed(other)
		}
	}
	return found != s.negated
}

func (s *charSet) inClasses(r rune) bool {
	for i, in := range [...]func(rune, bool) bool{isDigit, isSpace, isWord} {
		if pair := s.classes >> (2 * i) & 3; pair == 3 || pair != 0 && in(r, s.unicode) == (pair == 1) {
			return true
		}
	}
	return false
}

func isDigit(r rune, wide bool) bool { return (wide || r < 0x80) && ucd.IsDecimal(r) }

func isSpace(r rune, wide bool) bool {
	return r == ' ' || r >= '\t' && r <= '\r' || wide && ucd.IsSpace(r)
}

func isWord(r rune, wide bool) bool { return r == '_' || (wide || r < 0x80) && ucd.IsAlnum(r) }

func isASCIILetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

// nextCase cycles through the characters that equal r when case is ignored.
func nextCase(r rune, wide bool) rune {
	if !wide {
		if isASCIILetter(r) {
			return r ^ 0x20
		}
		return r
	}
	return ucd.NextCase(r)
}

func lowerCase(r rune, wide bool) rune {
	if wide || r < 0x80 {
		return ucd.SimpleLower(r)
	}
	return r
}

// addTo adds the bytes that a member can start with.
func (s *charSet) addTo(first *byteSet) {
	for c, in := range &s.quick {
		if in || s.wide && c >= 0xC0 {
			first[c] = true
		}
	}
}
