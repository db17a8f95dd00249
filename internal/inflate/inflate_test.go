package inflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// decode feeds packed in pieces of random sizes, and takes the output likewise.
func decode(r *rand.Rand, packed []byte) (plain []byte, done bool, err error) {
	var f Inflater
	for at, arrived := 0, 0; !f.Done(); {
		out, used, progress, err := f.Step(packed[at:arrived], 1+r.IntN(5000))
		if plain, at = append(plain, out...), at+used; err != nil || !progress && arrived == len(packed) {
			return plain, false, err
		}
		if !progress {
			arrived = min(arrived+1+r.IntN(300), len(packed))
		}
	}
	return plain, true, nil
}

func TestAgreesWithFlate(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		plain := make([]byte, r.IntN(1<<r.IntN(18)))
		for i := range plain {
			if plain[i] = byte(r.IntN(1 + round)); i > 0 && r.IntN(8) > 0 {
				plain[i] = plain[i-1-round%i]
			}
		}
		var buffer bytes.Buffer
		w, err := flate.NewWriter(&buffer, round%12-2)
		require.NoError(t, err)
		_, err = w.Write(plain)
		require.NoError(t, err)
		require.NoError(t, w.Close())
		packed := buffer.Bytes()

		got, done, err := decode(r, packed)
		require.NoError(t, err)
		require.True(t, done && bytes.Equal(plain, got), "round %d", round)

		packed[r.IntN(len(packed))] ^= 1 << r.IntN(8)
		want, refusal := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
		got, done, _ = decode(r, packed)
		require.Equal(t, refusal == nil, done, "round %d", round)
		require.True(t, !done || bytes.Equal(want, got), "round %d", round)
	}
}
