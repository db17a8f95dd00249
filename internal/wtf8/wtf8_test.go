package wtf8

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIndexSurrogate(t *testing.T) {
	const surrogate = "\xed\xa0\x80"
	for _, unit := range []string{"a", "한", "한a", "é"} {
		for count := range 300 {
			before := "한" + strings.Repeat(unit, count)
			assert.Equal(t, -1, IndexSurrogate(before))
			assert.Equal(t, len(before), IndexSurrogate(before+surrogate))
			assert.Equal(t, len(before), IndexSurrogate(before+surrogate+before+surrogate))
		}
	}
}
