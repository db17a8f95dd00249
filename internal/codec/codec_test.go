package codec

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

func TestDecodingAByteAtATime(t *testing.T) {
	const text = "a+\\ é€😀\n"
	for _, name := range []string{"UTF-8", "utf-8-sig", "utf-16", "UTF-16BE", "utf-32", "utf-7", "unicode_escape"} {
		c := Lookup(name)
		data, err := c.Encode(budget.Unlimited{}, text, nil, nil)
		require.NoError(t, err)
		var state State
		got, used := "", 0
		for end := range len(data) + 1 {
			piece, n, err := c.Decode(budget.Unlimited{}, data[used:end], end == len(data), &state, nil)
			require.NoError(t, err, name)
			got, used = got+piece, used+n
		}
		assert.Equal(t, text, got, name)
	}
}

func TestFaults(t *testing.T) {
	_, _, err := Lookup("utf8").Decode(budget.Unlimited{}, "a\xe2\x82b", true, nil, nil)
	assert.Equal(t, &Fault{"utf-8", 1, 3, "invalid continuation byte", "\xe2\x82b"}, err)
	_, err = Lookup("windows-1252").Encode(budget.Unlimited{}, "€ΩΩa", nil, nil)
	assert.Equal(t, &Fault{"charmap", 1, 3, "character maps to <undefined>", "ΩΩ"}, err)
}
