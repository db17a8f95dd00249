package ucd

import (
	"unicode"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// MaxCaseGrowth bounds how many times longer a change of case makes a string.
const MaxCaseGrowth = 3

// AppendUpper appends the full upper case of r.
func AppendUpper(b []byte, r rune) []byte {
	if s, ok := lookup(upperKeys[:], upperValues[:], r); ok {
		return append(b, s...)
	}
	return wtf8.Append(b, unicode.ToUpper(r))
}

// AppendTitle appends the full title case of r.
func AppendTitle(b []byte, r rune) []byte {
	if s, ok := lookup(titleKeys[:], titleValues[:], r); ok {
		return append(b, s...)
	}
	return wtf8.Append(b, unicode.ToTitle(r))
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
	return wtf8.Append(b, unicode.ToLower(r))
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
