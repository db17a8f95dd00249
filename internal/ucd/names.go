package ucd

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// names has a line for each name that no rule gives, sorted by name: `NAME;CODE` for a character's own,
// `NAME;CODE;` for an alias and `NAME;CODE CODE...;` for a sequence.
//
//go:embed names.txt
var names string

const (
	ideographPrefix = "CJK UNIFIED IDEOGRAPH-"
	tangutPrefix    = "TANGUT IDEOGRAPH-"
	hangulPrefix    = "HANGUL SYLLABLE "

	// MaxName is the length of the longest text that is looked up as a name.
	MaxName = 256
)

// Name returns the name of r, or "" if it has none. As on CPython, a Tangut ideograph is found by a name but has none.
func Name(r rune) string {
	switch {
	case isSyllable(r):
		return hangulName(int(r - hangulFirst))
	case within(ideographBounds[:], r):
		return fmt.Sprintf("%s%X", ideographPrefix, r)
	}
	at, ok := nameOffsets()[r]
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(names[at:], ";")
	return name
}

var nameOffsets = sync.OnceValue(func() map[rune]int32 {
	index, at := make(map[rune]int32, strings.Count(names, "\n")), 0
	for line := range strings.Lines(names) {
		if _, code, _ := strings.Cut(line[:len(line)-1], ";"); !strings.HasSuffix(code, ";") {
			index[parseCode(code)] = int32(at)
		}
		at += len(line)
	}
	return index
})

// within reports whether r is in a range, given the start of each and the code after its end.
func within(bounds []rune, r rune) bool {
	i, found := slices.BinarySearch(bounds, r)
	return found == (i%2 == 0)
}

// parseCode returns the number that code spells in hexadecimal, or 0.
func parseCode(code string) rune {
	n, _ := strconv.ParseUint(code, 16, 31)
	return rune(n)
}

// hangulName spells a syllable from the short names of its three letters.
func hangulName(i int) string {
	leads := [...]string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowels := [...]string{"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I"}
	tails := [...]string{"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH", "M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H"}
	return hangulPrefix + leads[i/len(tails)/len(vowels)] + vowels[i/len(tails)%len(vowels)] + tails[i%len(tails)]
}

var syllablesByName = sync.OnceValue(func() map[string]rune {
	index := make(map[string]rune, syllableCount)
	for i := range syllableCount {
		index[hangulName(i)] = hangulFirst + rune(i)
	}
	return index
})

// Lookup returns the character with a name or an alias, in any case.
func Lookup(name string) (rune, bool) {
	if found, _ := Find(name); len(found) == 1 {
		return found[0], true
	}
	return 0, false
}

// Find is Lookup that also knows the named sequences. It reports whether the name is a character's own.
func Find(name string) (found []rune, own bool) {
	if len(name) > MaxName || strings.ContainsFunc(name, func(r rune) bool { return r > '~' }) {
		return nil, false
	}
	name = ToUpper(name)
	if strings.HasPrefix(name, hangulPrefix) {
		if r, ok := syllablesByName()[name]; ok {
			return []rune{r}, true
		}
	}
	for prefix, bounds := range map[string][]rune{ideographPrefix: ideographBounds[:], tangutPrefix: tangutBounds[:]} {
		if code, ok := strings.CutPrefix(name, prefix); ok && within(bounds, parseCode(code)) && code[0] != '0' {
			return []rune{parseCode(code)}, true
		}
	}
	codes, other := strings.CutSuffix(codesOf(name), ";")
	for code := range strings.FieldsSeq(codes) {
		found = append(found, parseCode(code))
	}
	return found, found != nil && !other
}

// codesOf returns the rest of the line for a name, or "". It halves the text itself, which needs no index.
func codesOf(name string) string {
	for lines := names; lines != ""; {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, after, _ := strings.Cut(lines[start:], "\n")
		switch key, codes, _ := strings.Cut(line, ";"); {
		case key == name:
			return codes
		case key < name:
			lines = after
		default:
			lines = lines[:start]
		}
	}
	return ""
}
