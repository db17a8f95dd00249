package armor

import (
	"encoding/base64"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRoundTrips(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for size := range 46 {
		data := make([]byte, size)
		rng.Read(data)
		got, err := DecodeBase64(base64.StdEncoding.EncodeToString(data), true)
		require.NoError(t, err)
		require.Equal(t, string(data), string(got))
		line, err := EncodeUU(string(data), size%2 == 0)
		require.NoError(t, err)
		got, err = DecodeUU(string(line))
		require.NoError(t, err)
		require.Equal(t, data, got)
		require.Equal(t, data, Quoting{}.Decode(string(Quoting{}.Encode(string(data)))))
	}
	require.Equal(t, uint16(0x31C3), CRC16(0, "123456789"))
}
