// Package slab allocates the many small structs of a syntax tree in batches.
package slab

const (
	// maxBatch is the most items that a Slab allocates ahead. Batches start small
	// and grow, so that a short program stays cheap.
	maxBatch = 64
	// maxReused is the most items that Reset makes room for.
	maxReused = 512
)

// A Slab hands out zeroed items. The zero value is ready for use.
type Slab[T any] struct {
	batch   []T
	used    int // of batch
	earlier int // in the batches before it, since the last Reset
}

// One returns a new item.
func (s *Slab[T]) One() *T {
	if s.used == len(s.batch) {
		s.grow(1)
	}
	s.used++
	return &s.batch[s.used-1]
}

// New returns a copy of item.
func (s *Slab[T]) New(item T) *T {
	p := s.One()
	*p = item
	return p
}

// Many returns n new items, or nil for none.
func (s *Slab[T]) Many(n int) []T {
	if n == 0 {
		return nil
	}
	if len(s.batch)-s.used < n {
		if n >= maxBatch/4 {
			return make([]T, n)
		}
		s.grow(n)
	}
	s.used += n
	return s.batch[s.used-n : s.used : s.used]
}

func (s *Slab[T]) grow(n int) {
	s.earlier += s.used
	s.batch, s.used = make([]T, max(n, min(s.earlier/2+2, maxBatch))), 0
}

// Reset takes back every item, to hand it out again. Nothing may refer to one.
func (s *Slab[T]) Reset() {
	if s.used > 0 {
		s.reset()
	}
}

func (s *Slab[T]) reset() {
	if wanted := min(2*(s.earlier+s.used), maxReused); s.earlier > 0 && wanted > len(s.batch) {
		s.batch = make([]T, wanted)
	} else {
		clear(s.batch[:s.used])
	}
	s.used, s.earlier = 0, 0
}
