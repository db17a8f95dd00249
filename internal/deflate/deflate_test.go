package deflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func randomText(r *rand.Rand, alphabet int) []byte {
	text := make([]byte, r.IntN(1<<r.IntN(18)))
	for i := 0; i < len(text); i++ {
		if text[i] = byte(r.IntN(1 + r.IntN(alphabet))); i > 0 && r.IntN(alphabet) == 0 {
			from := r.IntN(i)
			i += copy(text[i:], text[from:min(from+r.IntN(400), i)])
		}
	}
	return text
}

func TestFlateReadsIt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var packed bytes.Buffer
		text, w := randomText(r, 1+round*round/8), NewWriter(&packed, 512<<r.IntN(7))
		for piece := range slices.Chunk(text, 1+r.IntN(len(text)+1)) {
			_, err := w.Write(piece)
			require.NoError(t, err)
			if r.IntN(4) == 0 {
				require.NoError(t, w.Flush())
			}
		}
		require.NoError(t, w.Close())
		got, err := io.ReadAll(flate.NewReader(&packed))
		require.NoError(t, err, "round %d", round)
		require.True(t, bytes.Equal(text, got), "round %d", round)
	}
}

func TestMatchesStayInTheWindow(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for window := 512; window <= 16<<10; window *= 2 {
		for _, period := range []int{window, window + 1} {
			unit := make([]byte, period)
			for i := range unit {
				unit[i] = byte(r.Uint32())
			}
			w := Writer{window: window, text: bytes.Repeat(unit, 2)}
			farthest := slices.MaxFunc(w.tokens(), func(a, b token) int { return int(a.distance) - int(b.distance) })
			assert.LessOrEqual(t, int(farthest.distance), window)
			assert.Equal(t, period == window, farthest.length == maxMatch, "period %d", period)
		}
	}
}

func TestSkewedCountsGiveACompleteCodeWithinTheLimit(t *testing.T) {
	counts := []int{1, 1}
	for len(counts) < 19 {
		counts = append(counts, counts[len(counts)-1]+counts[len(counts)-2])
	}
	lengths, share := lengthsFor(counts, 7), 0
	require.LessOrEqual(t, slices.Max(lengths), uint8(7))
	for _, length := range lengths {
		share += 128 >> length
	}
	assert.Equal(t, 128, share)
}
