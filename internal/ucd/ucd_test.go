package ucd

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryNameIsFound(t *testing.T) {
	for r := range rune(0x110000) {
		if name := Name(r); name != "" {
			if found, own := Find(name); !own || len(found) != 1 || found[0] != r {
				t.Fatalf("%s finds %U, not %U", name, found, r)
			}
		}
	}
}

func TestEqualFold(t *testing.T) {
	for pair, want := range map[[2]string]bool{{"Été", "éTÉ"}: true, {"ς", "σ"}: true, {"", ""}: true, {"ab", "a"}: false, {"a", "b"}: false} {
		assert.Equal(t, want, EqualFold(pair[0], pair[1]), pair)
	}
}

func TestNamesRoundTrip(t *testing.T) {
	for r, name := range map[rune]string{'é': "LATIN SMALL LETTER E WITH ACUTE", '한': "HANGUL SYLLABLE HAN", '中': "CJK UNIFIED IDEOGRAPH-4E2D"} {
		found, _ := Lookup(name)
		assert.Equal(t, r, found)
		assert.Equal(t, name, Name(r))
	}
}
