package blake2

import (
	"bytes"
	"encoding/hex"
	"hash"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func sum(h hash.Hash, data []byte, piece int) string {
	for part := range slices.Chunk(data, piece) {
		h.Write(part)
	}
	return hex.EncodeToString(h.Sum(nil))
}

func TestExamplesOfTheRFC(t *testing.T) {
	assert.Equal(t, "ba80a53f981c4d0d6a2797b69f12f6e94c212f14685ac4b74b12bb6fdbffa2d1"+
		"7d87c5392aab792dc252d5de4533cc9518d38aa8dbf1925ab92386edd4009923", sum(NewB(Options{Size: 64}), []byte("abc"), 3))
	assert.Equal(t, "508c5e8c327c14e2e1a72ba34eeb452f37458b209ed63a294d999b4c86675982", sum(NewS(Options{Size: 32}), []byte("abc"), 3))
}

func TestPiecesDoNotMatter(t *testing.T) {
	data, options := bytes.Repeat([]byte("0123456789abcdef"), 32), Options{Size: 20, Key: []byte("key")}
	for _, start := range []func(Options) hash.Cloner{NewB, NewS} {
		for _, piece := range []int{1, 63, 64, 128, 129} {
			assert.Equal(t, sum(start(options), data, len(data)), sum(start(options), data, piece), "pieces of %d", piece)
		}
	}
}
