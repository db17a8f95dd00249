package lzma

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/ulikunitz/xz"
	otherlzma "github.com/ulikunitz/xz/lzma"

	"github.com/gopy/gopy/internal/budget"
)

// sample has repeats, and stretches of noise that are stored as they are.
func sample(r *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		if r.IntN(2000) == 0 {
			for range 140_000 {
				data = append(data, byte(r.Uint32()))
			}
		}
		data = append(data, "\x00\xff\xe8\xeb\x48\x01\x40\xf0\xf8\x10"[r.IntN(10)])
		for from, n := len(data)-1-r.IntN(min(len(data), 1<<r.IntN(18))), r.IntN(1<<r.IntN(10)); n > 0; from, n = from+1, n-1 {
			data = append(data, data[from])
		}
	}
	return data[:size]
}

func encode(t *testing.T, format Format, chain []Filter, check Check, data []byte, piece int) (packed []byte) {
	e, err := NewEncoder(budget.Unlimited{}, format, chain, check)
	require.NoError(t, err)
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
func decode(m budget.Meter, format Format, chain []Filter, packed []byte, piece int) (plain, rest []byte, err error) {
	d, err := NewDecoder(m, format, chain, math.MaxUint64)
	for offered := 0; err == nil && !d.Done(); {
		var out []byte
		var used int
		out, used, err = d.Step(m, packed[:offered])
		if plain, packed, offered = append(plain, out...), packed[used:], offered-used; err == nil && used == 0 && len(out) == 0 {
			if offered == len(packed) {
				err = io.ErrUnexpectedEOF
			}
			offered = min(offered+piece, len(packed))
		}
	}
	return plain, packed, err
}

func requireDecodes(t *testing.T, format Format, chain []Filter, packed, want []byte, piece int) {
	t.Helper()
	plain, rest, err := decode(budget.Unlimited{}, format, chain, append(packed, "rest"...), piece)
	require.NoError(t, err)
	require.True(t, bytes.Equal(want, plain))
	require.Equal(t, "rest", string(rest))
}

func randomFilter(r *rand.Rand, id uint64) Filter {
	f, _ := Preset(id, r.Uint32N(4))
	f.DictSize, f.LC, f.PB, f.NiceLen = minDictSize<<r.IntN(8), r.Uint32N(5), r.Uint32N(5), 2+r.Uint32N(272)
	f.LP = r.Uint32N(5 - f.LC)
	return f
}

func TestAgreesWithAnotherImplementation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 63 {
		data := sample(r, 1+r.IntN(1<<(i%21)))
		format, f, check := XZ, randomFilter(r, LZMA2), []Check{CheckCRC32, CheckCRC64, CheckSHA256}[r.IntN(3)]
		if i%2 == 0 {
			format, f.ID = Alone, LZMA1
		}
		packed := encode(t, format, []Filter{f}, check, data, budget.PieceBytes)
		require.True(t, bytes.Equal(packed, encode(t, format, []Filter{f}, check, data, 1+r.IntN(999))), "sample %d, cut otherwise", i)
		requireDecodes(t, Auto, nil, packed, data, 1<<r.IntN(16))

		var theirs bytes.Buffer
		var reader io.Reader
		var writer io.WriteCloser
		var readErr, writeErr error
		if format == XZ {
			reader, readErr = xz.ReaderConfig{DictCap: int(f.DictSize)}.NewReader(bytes.NewReader(packed))
			writer, writeErr = xz.WriterConfig{DictCap: 1 << 17, BlockSize: int64(len(data)/3 + 1), CheckSum: byte(check)}.NewWriter(&theirs)
		} else {
			reader, readErr = otherlzma.NewReader(bytes.NewReader(packed))
			config := otherlzma.WriterConfig{DictCap: int(f.DictSize), EOSMarker: i%3 != 0}
			if i%3 != 1 {
				config.Size = int64(len(data))
			}
			writer, writeErr = config.NewWriter(&theirs)
		}
		require.NoError(t, readErr)
		require.NoError(t, writeErr)
		plain, err := io.ReadAll(reader)
		require.NoError(t, err, "sample %d", i)
		require.True(t, bytes.Equal(data, plain), "sample %d", i)
		_, err = writer.Write(data)
		require.NoError(t, err)
		require.NoError(t, writer.Close())
		requireDecodes(t, Auto, nil, theirs.Bytes(), data, 1<<r.IntN(16))
	}
}

func TestChainsOfFiltersRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 300 {
		var chain []Filter
		for range r.IntN(MaxFilters) {
			chain = append(chain, Filter{ID: Delta + r.Uint64N(7), Dist: 1 + r.Uint32N(256), StartOffset: r.Uint32() &^ 15})
		}
		chain = append(chain, randomFilter(r, []uint64{LZMA1, LZMA2}[i%2]))
		data := sample(r, r.IntN(1<<(i%14)))
		requireDecodes(t, Raw, chain, encode(t, Raw, chain, CheckNone, data, 1+r.IntN(99)), data, 1<<r.IntN(10))
	}
}

func TestDamageIsNoticed(t *testing.T) {
	f, _ := Preset(LZMA2, 0)
	data := sample(rand.New(rand.NewPCG(5, 6)), 3000)
	packed := encode(t, XZ, []Filter{{ID: X86}, f}, CheckCRC32, data, len(data))
	for bit := range 8 * len(packed) {
		damaged := slices.Clone(packed)
		damaged[bit/8] ^= 1 << (bit % 8)
		_, _, err := decode(budget.Unlimited{}, XZ, nil, damaged, len(damaged))
		require.Error(t, err, "bit %d", bit)
	}
}

type chargeCounter struct {
	budget.Unlimited
	bytes int
}

func (c *chargeCounter) Charge(bytes int) error {
	c.bytes += bytes
	return nil
}

func TestDictionaryIsChargedAsItFills(t *testing.T) {
	f, _ := Preset(LZMA1, 0)
	for _, size := range []int{10, 1 << 20} {
		packed := encode(t, Alone, []Filter{f}, CheckNone, make([]byte, size), budget.PieceBytes)
		copy(packed[1:], "\xff\xff\xff\xff")
		var charges chargeCounter
		plain, _, err := decode(&charges, Auto, nil, packed, len(packed))
		require.NoError(t, err)
		assert.Len(t, plain, size)
		assert.Greater(t, charges.bytes, size)
		assert.Less(t, charges.bytes, 4*size+32<<10)
	}
}

// polls is a Meter that counts the calls of Spend.
type polls struct {
	budget.Unlimited
	count int
}

func (p *polls) Spend(int) error {
	p.count++
	return nil
}

func TestEncodingNoisePollsWithinAPiece(t *testing.T) {
	filter, _ := Preset(LZMA2, 0)
	filter.DictSize = minDictSize
	e, err := NewEncoder(budget.Unlimited{}, Raw, []Filter{filter}, CheckNone)
	require.NoError(t, err)
	noise, meter := make([]byte, 16<<10), new(polls)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	e.matcher.depth = 0 // As when the tables are much larger than the data.
	_, err = e.Write(meter, noise)
	require.NoError(t, err)
	assert.Greater(t, meter.count, 12)
}
