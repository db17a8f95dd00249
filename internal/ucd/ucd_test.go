package ucd

import (
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
)

func TestTablesAgreeWithGo(t *testing.T) {
	for r := range rune(0x20000) {
		if Category(r) != "Cn" && (IsAlpha(r) != unicode.IsLetter(r) || IsDecimal(r) != unicode.IsDigit(r)) {
			t.Fatalf("U+%04X differs", r)
		}
	}
}

func TestNamesRoundTrip(t *testing.T) {
	for r, name := range map[rune]string{'é': "LATIN SMALL LETTER E WITH ACUTE", '한': "HANGUL SYLLABLE HAN", '中': "CJK UNIFIED IDEOGRAPH-4E2D"} {
		found, _ := Lookup(name)
		assert.Equal(t, r, found)
		assert.Equal(t, name, Name(r))
	}
}
