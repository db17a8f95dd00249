// Package blake2 is the BLAKE2b and BLAKE2s of RFC 7693, in sequential mode.
package blake2

import (
	"encoding/binary"
	"hash"
	"math/bits"
)

// A word is 64 bits for BLAKE2b and 32 for BLAKE2s.
type word interface{ uint32 | uint64 }

// Options are the parameters of a hash. The caller has checked their lengths: Size and Key
// take up to 8 words, Salt and Person up to 2.
type Options struct {
	Size              int
	Key, Salt, Person []byte
	// Tree is nil for sequential hashing.
	Tree *Tree
}

// A Tree places a hash among others. BLAKE2s has 48 bits for NodeOffset.
type Tree struct {
	Fanout, Depth, NodeDepth, InnerSize byte
	LeafSize                            uint32
	NodeOffset                          uint64
	LastNode                            bool
}

// A digest holds back its last block, which is compressed differently.
type digest[W word] struct {
	state   [8]W
	block   [128]byte
	filled  int
	total   uint64
	options Options
}

// NewB returns a BLAKE2b hash.
func NewB(options Options) hash.Cloner { return start[uint64](options) }

// NewS returns a BLAKE2s hash.
func NewS(options Options) hash.Cloner { return start[uint32](options) }

func start[W word](options Options) *digest[W] {
	d := &digest[W]{options: options}
	d.Reset()
	return d
}

func wordBytes[W word]() int { return bits.Len64(uint64(^W(0))) / 8 }

// initial returns the initial vector of SHA-512, whose high halves are that of SHA-256.
func initial[W word](i int) W {
	return W([...]uint64{
		0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
		0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
	}[i] >> (64 - 8*wordBytes[W]()))
}

func load[W word](data []byte, i int) W {
	if wordBytes[W]() == 8 {
		return W(binary.LittleEndian.Uint64(data[8*i:]))
	}
	return W(binary.LittleEndian.Uint32(data[4*i:]))
}

func (d *digest[W]) Size() int { return d.options.Size }

func (d *digest[W]) BlockSize() int { return 16 * wordBytes[W]() }

func (d *digest[W]) Clone() (hash.Cloner, error) {
	clone := *d
	return &clone, nil
}

func (d *digest[W]) Reset() {
	*d = digest[W]{options: d.options}
	parameters := [64]byte{byte(d.options.Size), byte(len(d.options.Key)), 1, 1}
	if tree := d.options.Tree; tree != nil {
		parameters[2], parameters[3] = tree.Fanout, tree.Depth
		binary.LittleEndian.PutUint32(parameters[4:], tree.LeafSize)
		binary.LittleEndian.PutUint64(parameters[8:], tree.NodeOffset)
		next := 12 + wordBytes[W]()/2
		parameters[next], parameters[next+1] = tree.NodeDepth, tree.InnerSize
	}
	copy(parameters[4*wordBytes[W]():], d.options.Salt)
	copy(parameters[6*wordBytes[W]():], d.options.Person)
	for i := range d.state {
		d.state[i] = initial[W](i) ^ load[W](parameters[:], i)
	}
	if copy(d.block[:], d.options.Key) > 0 {
		d.filled = d.BlockSize()
	}
}

func (d *digest[W]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if d.filled == d.BlockSize() {
			d.compress(0)
		}
		n := copy(d.block[d.filled:d.BlockSize()], rest)
		d.filled, rest = d.filled+n, rest[n:]
	}
	return len(data), nil
}

func (d *digest[W]) Sum(out []byte) []byte {
	last, size := *d, wordBytes[W]()
	clear(last.block[last.filled:])
	last.compress(^W(0))
	for i := range d.Size() {
		out = append(out, byte(last.state[i/size]>>(8*(i%size))))
	}
	return out
}

// schedule gives, in hexadecimal, the order in which each round reads the message.
var schedule = [...]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

func (d *digest[W]) compress(final W) {
	d.total += uint64(d.filled)
	d.filled = 0
	width, rounds, turns := 8*wordBytes[W](), 12, [2][2]int{{32, 24}, {16, 63}}
	if width == 32 {
		rounds, turns = 10, [2][2]int{{16, 12}, {8, 7}}
	}
	var v, message [16]W
	for i := range d.state {
		v[i], v[8+i] = d.state[i], initial[W](i)
	}
	for i := range message {
		message[i] = load[W](d.block[:], i)
	}
	v[12] ^= W(d.total)
	v[13] ^= W(d.total >> width)
	v[14] ^= final
	if tree := d.options.Tree; tree != nil && tree.LastNode {
		v[15] ^= final
	}
	for round := range rounds {
		order := schedule[round%len(schedule)]
		for step := range 8 { // Four columns, then four diagonals.
			slant := step / 4
			a, b, c, e := &v[step%4], &v[4+(step+slant)%4], &v[8+(step+2*slant)%4], &v[12+(step+3*slant)%4]
			for _, turn := range turns {
				*a += *b + message[order>>60]
				*e = (*e^*a)>>turn[0] | (*e^*a)<<(width-turn[0])
				*c += *e
				*b = (*b^*c)>>turn[1] | (*b^*c)<<(width-turn[1])
				order <<= 4
			}
		}
	}
	for i := range d.state {
		d.state[i] ^= v[i] ^ v[8+i]
	}
}
