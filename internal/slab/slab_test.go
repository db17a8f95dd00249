package slab

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestItemsAreZeroAndDistinct(t *testing.T) {
	var s Slab[int]
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var all []*int
		for range random.IntN(300) {
			items := s.Many(random.IntN(20))
			require.Equal(t, len(items), cap(items))
			for i := range items {
				all = append(all, &items[i])
			}
			all = append(all, s.One())
		}
		for _, item := range all {
			require.Zero(t, *item)
			*item = 1
		}
		s.Reset()
	}
}

func TestResetSavesAllocating(t *testing.T) {
	var s Slab[int]
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for i := range 200 {
			s.New(i)
		}
		s.Reset()
	}))
}
