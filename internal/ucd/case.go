package ucd

import (
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// MaxCaseGrowth bounds how many times longer a change of case makes a string.
const MaxCaseGrowth = 3

func mapped(keys, values []rune, r rune) rune {
	if other, ok := lookup(keys, values, r); ok {
		return other
	}
	return r
}

// SimpleLower returns the lower case of r as one character.
func SimpleLower(r rune) rune {
	switch {
	case r >= utf8.RuneSelf:
		return mapped(simpleLowerKeys[:], simpleLowerValues[:], r)
	case r >= 'A' && r <= 'Z':
		return r ^ 0x20
	}
	return r
}

// simpleUpper returns the upper case of r if that is one character, and otherwise r.
func simpleUpper(r rune) rune {
	switch {
	case r >= utf8.RuneSelf:
		return mapped(simpleUpperKeys[:], simpleUpperValues[:], r)
	case r >= 'a' && r <= 'z':
		return r ^ 0x20
	}
	return r
}

// NextCase cycles through the characters that a regular expression takes for r when it ignores case.
func NextCase(r rune) rune { return mapped(nextCaseKeys[:], nextCaseValues[:], r) }

// ToLower stands in for strings.ToLower, whose tables are those of the Go release.
func ToLower(s string) string { return strings.Map(SimpleLower, s) }

// ToUpper stands in for strings.ToUpper.
func ToUpper(s string) string { return strings.Map(simpleUpper, s) }

// EqualFold stands in for strings.EqualFold.
func EqualFold(a, b string) bool {
	for a != "" && b != "" {
		x, m := utf8.DecodeRuneInString(a)
		y, n := utf8.DecodeRuneInString(b)
		if x != y && SimpleLower(simpleUpper(x)) != SimpleLower(simpleUpper(y)) {
			return false
		}
		a, b = a[m:], b[n:]
	}
	return a == b
}

// AppendUpper appends the full upper case of r.
func AppendUpper(b []byte, r rune) []byte {
	if s, ok := lookup(upperKeys[:], upperValues[:], r); ok {
		return append(b, s...)
	}
	return wtf8.Append(b, simpleUpper(r))
}

// AppendTitle appends the full title case of r.
func AppendTitle(b []byte, r rune) []byte {
	if s, ok := lookup(titleKeys[:], titleValues[:], r); ok {
		return append(b, s...)
	}
	return AppendUpper(b, r)
}

// AppendFold appends the full case folding of r.
func AppendFold(b []byte, r rune) []byte {
	if s, ok := lookup(foldKeys[:], foldValues[:], r); ok {
		return append(b, s...)
	}
	return AppendLower(b, r)
}

// AppendLower appends the full lower case of r. A sigma has another form if IsFinal holds.
func AppendLower(b []byte, r rune) []byte {
	if r == 'İ' {
		return append(b, "i\u0307"...)
	}
	return wtf8.Append(b, SimpleLower(r))
}

// IsFinal reports whether a character between two texts ends a word.
func IsFinal(pace *budget.Pace, before, after string) bool {
	return endsCased(pace, before) && !startsCased(pace, after)
}

func startsCased(pace *budget.Pace, s string) bool {
	for _, r := range wtf8.Runes(s) {
		if properties(r)&caseIgnorable == 0 || !pace.Advance(4) {
			return IsCased(r)
		}
	}
	return false
}

func endsCased(pace *budget.Pace, s string) bool {
	for s != "" && pace.Advance(4) {
		r, n := wtf8.DecodeLast(s)
		if properties(r)&caseIgnorable == 0 {
			return IsCased(r)
		}
		s = s[:len(s)-n]
	}
	return false
}
