// Package twister is the Mersenne Twister, MT19937, with its authors' seeding by an array.
package twister

// Words is the size of the state.
const Words = 624

// A Generator must be seeded, or have its fields restored, before use.
type Generator struct {
	State [Words]uint32
	Index int // The next word of State to use, up to Words.
}

// Seed sets the state from key, which is not empty.
func (g *Generator) Seed(key []uint32) {
	s := &g.State
	s[0], g.Index = 19650218, Words
	spread := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	for i := 1; i < Words; i++ {
		s[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	step := func() {
		if i++; i == Words {
			s[0], i = s[Words-1], 1
		}
	}
	for k := range max(Words, len(key)) {
		j := k % len(key)
		s[i] = (s[i] ^ spread(i)*1664525) + key[j] + uint32(j)
		step()
	}
	for range Words - 1 {
		s[i] = (s[i] ^ spread(i)*1566083941) - uint32(i)
		step()
	}
	s[0] = 1 << 31
}

func (g *Generator) twist() {
	s := &g.State
	for i := range Words {
		y := s[i]&(1<<31) | s[(i+1)%Words]&(1<<31-1)
		s[i] = s[(i+397)%Words] ^ y>>1 ^ (y&1)*0x9908b0df
	}
	g.Index = 0
}

// Uint32 returns the next 32 bits.
func (g *Generator) Uint32() uint32 {
	if g.Index >= Words {
		g.twist()
	}
	y := g.State[g.Index]
	g.Index++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Float64 returns a number from 0 up to 1 with 53 random bits.
func (g *Generator) Float64() float64 {
	high := uint64(g.Uint32() >> 5)
	return float64(high<<26|uint64(g.Uint32()>>6)) / (1 << 53)
}
