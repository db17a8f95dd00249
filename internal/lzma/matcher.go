package lzma

import (
	"encoding/binary"
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
)

const (
	maxReach  = 8 << 20 // How far back a match is sought, whatever the dictionary. Each byte takes seven of memory.
	maxDepth  = 256
	hashBytes = 4
	// lookahead is how much must follow a packet's start for its choice not to depend on how the data was cut.
	lookahead = maxMatch + hashBytes + 1
)

// A matcher chooses packets from chains of the positions whose next bytes hash alike. Positions wrap
// around, and entries go stale: both are harmless, as each candidate is compared.
type matcher struct {
	data               []byte
	at                 int    // What data is encoded up to.
	base               uint32 // The position of data in the stream.
	hashed             int    // What data is in the chains up to.
	heads, links       []uint32
	shift              int // Reduces a hash to an index of heads.
	reach, depth, nice int
	ahead              packet // The longest match at hashed-1.
	probes             int
}

// add drops data that is out of reach, and that a stored chunk will not need.
func (f *matcher) add(m budget.Meter, data []byte) (err error) {
	keep := max(f.reach, maxChunkPacked)
	if drop := f.at - keep; drop > keep/4 {
		f.data = f.data[:copy(f.data, f.data[drop:])]
		f.at, f.hashed, f.base = f.at-drop, f.hashed-drop, f.base+uint32(drop)
	}
	f.data, err = budget.Extend(m, f.data, data)
	return err
}

// isCramped reports whether the tables should grow before the next packet.
func (f *matcher) isCramped() bool { return len(f.links) < min(f.at+lookahead, f.reach) }

func (f *matcher) grow(m budget.Meter) error {
	size := min(max(4*len(f.links), 1<<11), 1<<bits.Len(uint(f.reach-1)))
	if err := m.Charge(4 * (size + size/4)); err != nil {
		return err
	}
	f.links, f.heads, f.shift = make([]uint32, size), make([]uint32, size/4), 32-bits.TrailingZeros(uint(size/4))
	return budget.Ranges(m, min(f.hashed, len(f.data)-hashBytes+1), func(from, to int) {
		for i := from; i < to; i++ {
			f.insert(i)
		}
	})
}

// insert returns the last position with the same hash.
func (f *matcher) insert(i int) uint32 {
	position, head := f.base+uint32(i), &f.heads[binary.LittleEndian.Uint32(f.data[i:])*0x9e3779b1>>f.shift]
	earlier := *head
	*head, f.links[position&uint32(len(f.links)-1)] = position, earlier
	return earlier
}

// common returns the length of the match at i from a distance, less one.
func (f *matcher) common(i int, distance uint32) (n int) {
	here := f.data[i:min(i+maxMatch, len(f.data))]
	there := f.data[i-int(distance)-1:]
	for ; n+8 <= len(here); n += 8 {
		if differs := binary.LittleEndian.Uint64(here[n:]) ^ binary.LittleEndian.Uint64(there[n:]); differs != 0 {
			return n + bits.TrailingZeros64(differs)/8
		}
	}
	for n < len(here) && here[n] == there[n] {
		n++
	}
	return n
}

// gain is roughly the bits that a packet saves over literals.
func (p packet) gain() int {
	switch {
	case p.length < minMatch:
		return 0
	case p.rep == newDistance:
		return 5*p.length - 7 - bits.Len32(p.distance)
	}
	return 5*p.length - 6 - p.rep
}

// search returns the best match at i with a new distance, if any gains. Each call is for the last i or a later one.
func (f *matcher) search(i int) (best packet) {
	if i < f.hashed {
		return f.ahead
	}
	if i+hashBytes > len(f.data) {
		return best
	}
	for ; f.hashed < i; f.hashed++ {
		f.insert(f.hashed)
	}
	position, candidate := f.base+uint32(i), f.insert(i)
	nearest, reach, enough := uint32(0), uint32(min(i, f.reach)), min(f.nice, len(f.data)-i)
	for range f.depth {
		distance := position - candidate - 1
		if distance < nearest || distance >= reach || best.length >= enough {
			break
		}
		if f.probes++; f.data[i+best.length] == f.data[i+best.length-int(distance)-1] {
			if p := (packet{f.common(i, distance), newDistance, distance}); p.gain() > best.gain() {
				best = p
			}
		}
		nearest, candidate = distance+1, f.links[candidate&uint32(len(f.links)-1)]
	}
	f.hashed, f.ahead = i+1, best
	return best
}

func (f *matcher) best(o *model, i int) packet {
	best := f.search(i)
	for rep, distance := range o.reps {
		if int(distance) < i && f.data[i] == f.data[i-int(distance)-1] {
			if p := (packet{f.common(i, distance), rep, distance}); p.gain() > best.gain() {
				best = p
			}
		}
	}
	return best
}

// choose takes the best match, unless the next byte starts a better one.
func (f *matcher) choose(o *model) packet {
	p := f.best(o, f.at)
	if p.length >= f.nice || p.length > 0 && f.best(o, f.at+1).gain() <= p.gain()+1 {
		return p
	}
	if last := o.reps[0]; p.length == 0 && int(last) < f.at && f.data[f.at] == f.data[f.at-int(last)-1] &&
		o.isLongRep[o.state][(f.base+uint32(f.at))&o.positionMask] >= 0 && o.isRep[o.state] <= 0 {
		return packet{1, 0, last}
	}
	return packet{}
}
