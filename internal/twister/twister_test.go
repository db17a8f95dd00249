package twister

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The values are the start of the output that the generator's authors publish for this key.
func TestPublishedSequence(t *testing.T) {
	var g Generator
	g.Seed([]uint32{0x123, 0x234, 0x345, 0x456})
	for _, want := range []uint32{1067595299, 955945823, 477289528, 4107218783, 4228976476} {
		assert.Equal(t, want, g.Uint32())
	}
}
