package armor

import (
	"encoding/base64"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

func TestRoundTrips(t *testing.T) {
	rng, m := rand.New(rand.NewSource(1)), budget.Unlimited{}
	for size := range 46 {
		data := make([]byte, size)
		rng.Read(data)
		got, err := DecodeBase64(m, base64.StdEncoding.EncodeToString(data), true)
		require.NoError(t, err)
		require.Equal(t, string(data), string(got))
		line, err := EncodeUU(string(data), size%2 == 0)
		require.NoError(t, err)
		got, err = DecodeUU(m, string(line))
		require.NoError(t, err)
		require.Equal(t, data, got)
		line, err = Quoting{}.Encode(m, string(data))
		require.NoError(t, err)
		got, err = Quoting{}.Decode(m, string(line))
		require.NoError(t, err)
		require.Equal(t, data, got)
	}
	require.Equal(t, uint16(0x31C3), CRC16(0, "123456789"))
}

func TestLongBase64(t *testing.T) {
	data := make([]byte, 7*budget.PieceBytes+1)
	rand.New(rand.NewSource(1)).Read(data)
	text, err := EncodeBase64(budget.Unlimited{}, data)
	require.NoError(t, err)
	require.Equal(t, base64.StdEncoding.EncodeToString(data), string(text))
	got, err := DecodeBase64(budget.Unlimited{}, string(text), true)
	require.NoError(t, err)
	require.Equal(t, data, got)
}
