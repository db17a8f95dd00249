// Package ucd answers what Python asks of the Unicode character database, in
// the version that Python 3.13 uses. Strings are in the encoding of package wtf8.
package ucd

//go:generate sh -c "python3.13 generate.py > tables.go"
//go:generate sh -c "python3.13 generate.py names > names.txt"

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// property is a set of flags, and above them indexes into the tables of names.
type property uint32

const (
	alpha property = 1 << iota
	decimal
	digit
	numeric
	lower
	upper
	title
	caseIgnorable
	space
	printable
	identifierStart
	identifierPart
	mirrored
	combining
	decomposes   // In some form.
	composesBack // With a character before it.

	categoryShift  = 16
	directionShift = 21
	widthShift     = 26
)

func properties(r rune) property {
	if uint32(r) < 256 {
		return latin1[r]
	}
	return widerProperties(r)
}

// blockSize is how many characters share an entry of blockRuns.
const blockSize = 16

// blockRuns has the run in which each block of the basic plane starts.
var blockRuns = sync.OnceValue(func() *[0x10000 / blockSize]uint16 {
	runs, run := new([0x10000 / blockSize]uint16), uint16(0)
	for block := range runs {
		for runStarts[run+1] <= rune(block*blockSize) {
			run++
		}
		runs[block] = run
	}
	return runs
})

func widerProperties(r rune) property {
	if uint32(r) >= 0x10000 {
		return runProperties[floor(runStarts[:], r)]
	}
	run := blockRuns()[r/blockSize]
	for runStarts[run+1] <= r {
		run++
	}
	return runProperties[run]
}

// floor returns the index of the last element of sorted that is at most r, or 0.
func floor(sorted []rune, r rune) int {
	i, found := slices.BinarySearch(sorted, r)
	if found || i == 0 {
		return i
	}
	return i - 1
}

// lookup returns the value of r in a generated mapping.
func lookup[K rune | uint64, V any](keys []K, values []V, r K) (value V, ok bool) {
	if i, found := slices.BinarySearch(keys, r); found {
		return values[i], true
	}
	return value, false
}

// IsAlpha is str.isalpha for one character.
func IsAlpha(r rune) bool { return properties(r)&alpha != 0 }

// IsAlnum is str.isalnum for one character.
func IsAlnum(r rune) bool { return properties(r)&(alpha|numeric) != 0 }

// IsDecimal is str.isdecimal for one character.
func IsDecimal(r rune) bool { return properties(r)&decimal != 0 }

// IsDigit is str.isdigit for one character.
func IsDigit(r rune) bool { return properties(r)&digit != 0 }

// IsNumeric is str.isnumeric for one character.
func IsNumeric(r rune) bool { return properties(r)&numeric != 0 }

// IsLower is str.islower for one character.
func IsLower(r rune) bool { return properties(r)&lower != 0 }

// IsUpper is str.isupper for one character.
func IsUpper(r rune) bool { return properties(r)&upper != 0 }

// IsTitle reports whether r is a title-case digraph, such as U+01C5.
func IsTitle(r rune) bool { return properties(r)&title != 0 }

// IsCased reports whether r is in lower, upper or title case.
func IsCased(r rune) bool { return properties(r)&(lower|upper|title) != 0 }

// IsSpace is str.isspace for one character.
func IsSpace(r rune) bool { return properties(r)&space != 0 }

// IsPrintable is str.isprintable for one character.
func IsPrintable(r rune) bool { return properties(r)&printable != 0 }

// IsMirrored reports whether r is mirrored in right-to-left text.
func IsMirrored(r rune) bool { return properties(r)&mirrored != 0 }

// IsIdentifierStart reports whether an identifier may start with r.
func IsIdentifierStart(r rune) bool { return properties(r)&identifierStart != 0 }

// IsIdentifierPart reports whether an identifier may continue with r.
func IsIdentifierPart(r rune) bool { return properties(r)&identifierPart != 0 }

// IsIdentifier is str.isidentifier.
func IsIdentifier(m budget.Meter, s string) (bool, error) {
	need, pace := identifierStart, budget.Pace{Meter: m}
	for _, r := range wtf8.Runes(s) {
		if properties(r)&need == 0 || !pace.Advance(2) {
			return false, pace.Err
		}
		need = identifierPart
	}
	return s != "", pace.Finish()
}

// IsLineBreak reports whether str.splitlines ends a line at r.
func IsLineBreak(r rune) bool {
	return r >= '\n' && r <= '\r' || r >= 0x1C && r <= 0x1E || r == 0x85 || r == 0x2028 || r == 0x2029
}

// Category returns the general category of r, such as "Lu".
func Category(r rune) string { return categories[properties(r)>>categoryShift&31] }

// Direction returns the bidirectional class of r, or "" if it is unassigned.
func Direction(r rune) string { return directions[properties(r)>>directionShift&31] }

// Width returns the East Asian width of r, such as "W".
func Width(r rune) string { return widths[properties(r)>>widthShift] }

// Combining returns the canonical combining class of r.
func Combining(r rune) uint8 {
	class, _ := lookup(combiningKeys[:], combiningValues[:], r)
	return class
}

// Decimal returns the value of a decimal digit of any script, or -1.
func Decimal(r rune) int {
	if !IsDecimal(r) {
		return -1
	}
	return int(r - zeros[floor(zeros[:], r)])
}

// Numeric returns the number that r stands for, if any.
func Numeric(r rune) (float64, bool) {
	if d := Decimal(r); d >= 0 {
		return float64(d), true
	}
	text, _ := lookup(numericKeys[:], numericValues[:], r)
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil
}

// Decomposition returns the decomposition field of r in UnicodeData.txt.
func Decomposition(r rune) string { return decompositionIndex()[r] }

var decompositionIndex = sync.OnceValue(func() map[rune]string {
	index := map[rune]string{}
	for _, entry := range strings.Split(decompositions, ";") {
		key, value, _ := strings.Cut(entry, "=")
		if code, err := strconv.ParseInt(key, 16, 32); err == nil {
			index[rune(code)] = value
		}
	}
	return index
})
