package substr

import (
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

func TestAgreesWithStrings(t *testing.T) {
	rng, m := rand.New(rand.NewSource(1)), budget.Unlimited{}
	for _, size := range []int{300, 3 * window} {
		text := []byte(strings.Repeat("a", size))
		for range size / 40 {
			text[rng.Intn(size)] = 'b'
		}
		s := string(text)
		for range 20 {
			start := rng.Intn(size - 200)
			sub := s[start:start+rng.Intn(200)] + "b"
			first, _ := Index(m, s, sub)
			last, _ := LastIndex(m, s, sub)
			count, _ := Count(m, s, sub, size)
			require.Equal(t, []int{strings.Index(s, sub), strings.LastIndex(s, sub), strings.Count(s, sub)}, []int{first, last, count})
		}
	}
}
