package ucd

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

const (
	ideographPrefix = "CJK UNIFIED IDEOGRAPH-"
	hangulFirst     = 0xAC00
	hangulLast      = 0xD7A3
	// longestName exceeds the length of every name.
	longestName = 128
)

// Name returns the name of r, or "" if it has none.
func Name(r rune) string {
	switch {
	case r >= hangulFirst && r <= hangulLast:
		return hangulName(int(r - hangulFirst))
	case Category(r) == "Cn":
		return ""
	}
	name := runenames.Name(r)
	if strings.HasPrefix(name, "<CJK") || name == "" && r >= 0x20000 {
		return fmt.Sprintf("%s%X", ideographPrefix, r)
	}
	if strings.HasPrefix(name, "<") {
		return ""
	}
	return name
}

// hangulName spells a syllable from the short names of its three letters.
func hangulName(i int) string {
	leads := [...]string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowels := [...]string{"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I"}
	tails := [...]string{"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH", "M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H"}
	return "HANGUL SYLLABLE " + leads[i/len(tails)/len(vowels)] + vowels[i/len(tails)%len(vowels)] + tails[i%len(tails)]
}

var runesByName = sync.OnceValue(func() map[string]rune {
	index := map[string]rune{
		"NULL": 0, "NUL": 0, "BACKSPACE": 8, "CHARACTER TABULATION": 9, "HORIZONTAL TABULATION": 9, "TAB": 9,
		"LINE FEED": 10, "NEW LINE": 10, "LF": 10, "FORM FEED": 12, "CARRIAGE RETURN": 13, "CR": 13,
		"ESCAPE": 27, "ESC": 27, "DELETE": 127, "DEL": 127, "NEXT LINE": 0x85, "NBSP": 0xA0,
		"ZWSP": 0x200B, "ZWNJ": 0x200C, "ZWJ": 0x200D, "BYTE ORDER MARK": 0xFEFF, "BOM": 0xFEFF,
	}
	for i, start := range runStarts[:len(runStarts)-1] {
		if category := Category(start); category == "Cn" || category == "Co" {
			continue
		}
		for r := start; r < runStarts[i+1]; r++ {
			if name := Name(r); name != "" && !strings.HasPrefix(name, ideographPrefix) {
				index[name] = r
			}
		}
	}
	return index
})

// Lookup returns the character with a name, in any case, or with one of the
// common aliases of the control characters.
func Lookup(name string) (rune, bool) {
	if len(name) > longestName {
		return 0, false
	}
	if code, ok := strings.CutPrefix(name, ideographPrefix); ok {
		r, err := strconv.ParseInt(code, 16, 32)
		return rune(r), err == nil && r <= unicode.MaxRune && Name(rune(r)) == name
	}
	r, ok := runesByName()[strings.ToUpper(name)]
	return r, ok
}
