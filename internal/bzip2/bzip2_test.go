package bzip2

import (
	"bytes"
	stdbzip2 "compress/bzip2"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	otherbzip2 "github.com/dsnet/compress/bzip2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

// sample has noise, runs and repeats.
func sample(r *rand.Rand, size int) (data []byte) {
	for alphabet := 1 << r.IntN(9); len(data) < size; {
		switch b := byte(r.IntN(alphabet)); r.IntN(40) {
		case 0:
			data = append(data, bytes.Repeat([]byte{b}, r.IntN(1<<r.IntN(10)))...)
		case 1:
			from := r.IntN(len(data) + 1)
			data = append(data, data[from:min(from+r.IntN(99), len(data))]...)
		default:
			data = append(data, b)
		}
	}
	return data[:size]
}

func encode(t *testing.T, data []byte, piece int) (packed []byte) {
	e := NewEncoder(1)
	for part := range slices.Chunk(data, piece) {
		out, err := e.Write(budget.Unlimited{}, part)
		require.NoError(t, err)
		packed = append(packed, out...)
	}
	out, err := e.Close(budget.Unlimited{})
	require.NoError(t, err)
	return append(packed, out...)
}

// decode offers a piece more whenever the decoder is stuck.
func decode(packed []byte, piece int) (plain, rest []byte, err error) {
	var d Decoder
	for offered := 0; !d.Done(); {
		out, used, err := d.Step(budget.Unlimited{}, packed[:offered])
		if err != nil {
			return nil, nil, err
		}
		if plain, packed, offered = append(plain, out...), packed[used:], offered-used; used == 0 && len(out) == 0 {
			if offered == len(packed) {
				return nil, nil, io.ErrUnexpectedEOF
			}
			offered = min(offered+piece, len(packed))
		}
	}
	return plain, packed, nil
}

func TestAgreesWithOtherImplementations(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		data := sample(r, r.IntN(1<<(i%20)))
		packed := encode(t, data, budget.PieceBytes)
		require.Equal(t, packed, encode(t, data, 1+r.IntN(999)), "sample %d, cut otherwise", i)
		plain, err := io.ReadAll(stdbzip2.NewReader(bytes.NewReader(packed)))
		require.NoError(t, err, "sample %d", i)
		require.True(t, bytes.Equal(data, plain), "sample %d", i)

		var theirs bytes.Buffer
		w, err := otherbzip2.NewWriter(&theirs, &otherbzip2.WriterConfig{Level: 1 + i%2})
		require.NoError(t, err)
		_, err = w.Write(data)
		require.NoError(t, err)
		require.NoError(t, w.Close())
		for _, stream := range [][]byte{packed, theirs.Bytes()} {
			plain, rest, err := decode(append(stream, "rest"...), 1<<r.IntN(16))
			require.NoError(t, err, "sample %d", i)
			require.True(t, bytes.Equal(data, plain), "sample %d", i)
			require.Equal(t, "rest", string(rest))
		}
	}
}

func TestTransformSortsRotations(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		unit := make([]byte, 1+r.IntN(30))
		for i := range unit {
			unit[i] = byte(r.IntN(3) / 2)
		}
		data := bytes.Repeat(unit, 1+r.IntN(3))
		var rotations [][]byte
		for i := range data {
			rotations = append(rotations, slices.Concat(data[i:], data[:i]))
		}
		slices.SortFunc(rotations, bytes.Compare)
		var want []byte
		for _, rotation := range rotations {
			want = append(want, rotation[len(data)-1])
		}
		last, origin, err := transform(budget.Unlimited{}, slices.Clone(data))
		require.NoError(t, err)
		require.Equal(t, want, last, "%v", data)
		require.Equal(t, data, rotations[origin])
	}
}

func TestCodesAreCompleteAndShortEnough(t *testing.T) {
	frequencies := []int{1, 1}
	for len(frequencies) < 28 { // Fibonacci's numbers make the deepest tree.
		frequencies = append(frequencies, frequencies[len(frequencies)-1]+frequencies[len(frequencies)-2])
	}
	lengths := make([]byte, len(frequencies))
	fitLengths(lengths, frequencies)
	assert.LessOrEqual(t, slices.Max(lengths), byte(maxCodeBits))
	var table decodingTable
	table.build(lengths)
	assert.Equal(t, uint32(1<<maxCodeBits), table.ends[maxCodeBits])
}

func TestDamageNeverGivesOtherData(t *testing.T) {
	data := sample(rand.New(rand.NewPCG(5, 6)), 1500)
	packed := encode(t, data, len(data))
	for bit := range 8 * len(packed) {
		damaged := slices.Clone(packed)
		damaged[bit/8] ^= 1 << (bit % 8)
		if plain, _, err := decode(damaged, len(damaged)); err == nil {
			require.Equal(t, data, plain, "bit %d", bit)
		}
	}
}
