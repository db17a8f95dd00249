package zones

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDocsNameTheRelease(t *testing.T) {
	page, err := os.ReadFile("../../docs/modules.md")
	require.NoError(t, err)
	assert.True(t, bytes.Contains(page, []byte("release "+Release()+".")))
}

func TestReadTakesEachZoneAndNoMore(t *testing.T) {
	for _, name := range Names() {
		data, err := fs.ReadFile(database(), name)
		require.NoError(t, err)
		stream := bytes.NewBufferString(string(data) + "rest")
		got, _, err := Read(func(n int) ([]byte, error) { return stream.Next(min(n, 100)), nil })
		require.NoError(t, err, name)
		assert.Equal(t, "rest", stream.String(), name)
		want, err := Load(name)
		require.NoError(t, err)
		for _, year := range []int{1900, 1980, 2100} {
			july := time.Date(year, 7, 1, 0, 0, 0, 0, time.UTC)
			assert.Equal(t, july.In(want).String(), july.In(got).String(), name)
		}
	}
}

func TestReadRefusesWhatIsCutShortOrHuge(t *testing.T) {
	data, err := fs.ReadFile(database(), "Asia/Tokyo")
	require.NoError(t, err)
	var cases [][]byte
	for i := range 6 { // Each count of the header in turn.
		huge := append(bytes.Clone(data), make([]byte, 2*maxFile)...)
		huge[20+4*i+1] = 4
		cases = append(cases, huge)
	}
	for n := range data {
		cases = append(cases, data[:n])
	}
	for _, bad := range cases {
		stream := bytes.NewBuffer(bad)
		_, _, err := Read(func(n int) ([]byte, error) { return stream.Next(n), nil })
		assert.ErrorAs(t, err, new(Error), "%d bytes", len(bad))
	}
}
