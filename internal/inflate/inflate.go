// Package inflate decodes DEFLATE (RFC 1951) from input that arrives in pieces. Package
// compress/flate pulls its input, so it could wait for more only on a goroutine of its own.
package inflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// An Error describes corrupt input, in zlib's words.
type Error string

func (e Error) Error() string { return string(e) }

const (
	windowSize = 32 << 10
	// MaxStep is the most output of one Step.
	MaxStep     = 64 << 10
	endOfBlock  = 256
	maxCodeBits = 15
)

// HeaderOrder is the order in which a block's header gives the lengths of its own codes.
var HeaderOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

type phase uint8

const (
	atHeader phase = iota
	inStored
	inCoded
	finished
)

// An Inflater decodes one stream. The zero value is at its start.
type Inflater struct {
	phase              phase
	last               bool
	skip               int // The bits of the next input byte that are used up.
	history            []byte
	left, distance     int // Of the stored block or the match that is being copied.
	symbols, distances table
}

// SetDictionary gives the text that matches at the start of the stream may refer to.
func (f *Inflater) SetDictionary(dictionary []byte) {
	f.history = slices.Clone(dictionary[max(len(dictionary)-windowSize, 0):])
}

// Clone returns an independent copy.
func (f *Inflater) Clone() Inflater {
	clone := *f
	clone.history = slices.Clone(f.history) // Tables are replaced, never changed.
	return clone
}

// Bytes returns the size of the window and the tables, which grow with the stream to at most 320 KiB.
func (f *Inflater) Bytes() int { return cap(f.history) + 2*(cap(f.symbols)+cap(f.distances)) }

// Done reports whether the last block has ended.
func (f *Inflater) Done() bool { return f.phase == finished }

// MidByte reports whether the first byte of the unused input has been partly read.
func (f *Inflater) MidByte() bool { return f.skip > 0 }

// A cursor reads bits. Past the end of its input it reads zeros, and is overrun.
type cursor struct {
	in []byte
	at int
}

func (c *cursor) overrun() bool { return c.at > 8*len(c.in) }

func (c *cursor) peek() uint64 {
	rest := c.in[min(c.at/8, len(c.in)):]
	if len(rest) < 8 {
		var padded uint64
		for i, b := range rest {
			padded |= uint64(b) << (8 * i)
		}
		return padded >> (c.at % 8)
	}
	return binary.LittleEndian.Uint64(rest) >> (c.at % 8)
}

func (c *cursor) take(n int) int {
	value := int(c.peek() & (1<<n - 1))
	c.at += n
	return value
}

func (c *cursor) align() { c.at = (c.at + 7) &^ 7 }

// A table maps the next bits to a symbol times 16 plus the length of its code, or to 0.
type table []uint16

// decode returns -1 for bits that are no code.
func (c *cursor) decode(codes table) int {
	entry := codes[c.peek()&uint64(len(codes)-1)]
	if entry == 0 {
		c.at++
		return -1
	}
	c.at += int(entry % 16)
	return int(entry / 16)
}

// newTable returns nil unless the lengths make a complete code, or one of at most one symbol.
func newTable(lengths []uint8) table {
	var counts, next [maxCodeBits + 1]int // By length: how many codes have it, and the next of them.
	longest := uint8(1)
	for _, length := range lengths {
		counts[length]++
		longest = max(longest, length)
	}
	taken := 0
	for length := uint8(1); length <= longest; length++ {
		next[length] = 2 * taken
		taken = 2*taken + counts[length]
	}
	if taken > 1<<longest || taken < 1<<longest && longest > 1 {
		return nil
	}
	codes := make(table, 1<<longest)
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		for i := int(bits.Reverse16(uint16(next[length])) >> (16 - length)); i < len(codes); i += 1 << length {
			codes[i] = uint16(16*symbol) + uint16(length)
		}
		next[length]++
	}
	return codes
}

// fixedTables returns the codes of the symbols and the distances of a block that brings none.
var fixedTables = sync.OnceValues(func() (table, table) {
	run := func(length uint8, count int) []uint8 { return slices.Repeat([]uint8{length}, count) }
	return newTable(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8))), newTable(run(5, 32))
})

// Step decodes one block's header, or up to limit bytes of its contents. It returns the
// output, valid until the next Step, how much of in it has used up, and whether it made
// progress; if not, it needs the rest of in and more, or a limit above zero.
func (f *Inflater) Step(in []byte, limit int) (out []byte, used int, progress bool, err error) {
	if len(f.history) > 2*windowSize {
		f.history = f.history[:copy(f.history, f.history[len(f.history)-windowSize:])]
	}
	c, start, before := cursor{in, f.skip}, len(f.history), f.phase
	switch end := start + min(limit, MaxStep); f.phase {
	case atHeader:
		if err = f.readHeader(&c); c.overrun() {
			f.phase = atHeader
			return nil, 0, false, nil
		}
	case inStored:
		n := min(f.left, len(in), end-start)
		if f.history, f.left, c.at = append(f.history, in[:n]...), f.left-n, 8*n; f.left == 0 {
			f.endBlock(&c)
		}
	case inCoded:
		if f.history == nil {
			f.history = make([]byte, 0, min(16*len(in), windowSize))
		}
		err = f.readSymbols(&c, end)
	case finished:
	}
	f.skip = c.at % 8
	return f.history[start:], c.at / 8, f.phase != before || len(f.history) > start, err
}

func (f *Inflater) endBlock(c *cursor) {
	if f.phase = atHeader; f.last {
		f.phase = finished
		c.align()
	}
}

func (f *Inflater) readHeader(c *cursor) error {
	f.last, f.phase, f.left = c.take(1) == 1, inCoded, 0
	switch c.take(2) {
	case 0:
		c.align()
		if f.phase, f.left = inStored, c.take(16); f.left != c.take(16)^0xffff {
			return Error("invalid stored block lengths")
		}
		return nil
	case 1:
		symbols, distances := fixedTables() // Copies, since the census counts them as this stream's.
		f.symbols, f.distances = slices.Clone(symbols), slices.Clone(distances)
		return nil
	case 2:
		return f.readTables(c)
	}
	return Error("invalid block type")
}

func (f *Inflater) readTables(c *cursor) error {
	symbols, distances, count := 257+c.take(5), 1+c.take(5), 4+c.take(4)
	if symbols > 286 || distances > 30 {
		return Error("too many length or distance symbols")
	}
	var ofLengths [len(HeaderOrder)]uint8
	for _, i := range HeaderOrder[:count] {
		ofLengths[i] = uint8(c.take(3))
	}
	codes := newTable(ofLengths[:])
	lengths := make([]uint8, 0, 286+30)
	for len(lengths) < symbols+distances {
		symbol, repeat := -1, 1
		if codes != nil {
			symbol = c.decode(codes)
		}
		switch {
		case symbol < 0:
			return Error("invalid code lengths set")
		case symbol == 16 && len(lengths) > 0:
			symbol, repeat = int(lengths[len(lengths)-1]), 3+c.take(2)
		case symbol == 17:
			symbol, repeat = 0, 3+c.take(3)
		case symbol == 18:
			symbol, repeat = 0, 11+c.take(7)
		}
		if symbol == 16 || len(lengths)+repeat > symbols+distances {
			return Error("invalid bit length repeat")
		}
		for range repeat {
			lengths = append(lengths, uint8(symbol))
		}
	}
	switch f.symbols, f.distances = newTable(lengths[:symbols]), newTable(lengths[symbols:]); {
	case lengths[endOfBlock] == 0:
		return Error("invalid code -- missing end-of-block")
	case f.symbols == nil:
		return Error("invalid literal/lengths set")
	case f.distances == nil:
		return Error("invalid distances set")
	}
	return nil
}

// ranged reads the number that a symbol stands for, where each run of group symbols
// after the first two has one more extra bit.
func (c *cursor) ranged(symbol, group int) int {
	extra := symbol/group - 1
	if extra <= 0 {
		return symbol
	}
	return (group+symbol%group)<<extra + c.take(extra)
}

// readSymbols stops before a symbol that is incomplete, or that there is no room for.
func (f *Inflater) readSymbols(c *cursor, end int) error {
	for {
		for f.left > 0 && len(f.history) < end {
			from := f.history[len(f.history)-f.distance:]
			n := min(f.left, f.distance, end-len(f.history))
			f.history, f.left = append(f.history, from[:n]...), f.left-n
		}
		if f.left > 0 {
			return nil
		}
		mark := c.at
		symbol := c.decode(f.symbols)
		var length, distance int
		var err error
		if symbol < 0 || symbol > endOfBlock {
			length, distance, err = f.readMatch(c, symbol)
		}
		switch {
		case c.overrun() || symbol != endOfBlock && len(f.history) == end:
			c.at = mark
			return nil
		case err != nil:
			return err
		case symbol == endOfBlock:
			f.endBlock(c)
			return nil
		case symbol < endOfBlock:
			f.history = append(f.history, byte(symbol))
		default:
			f.left, f.distance = length, distance
		}
	}
}

func (f *Inflater) readMatch(c *cursor, symbol int) (length, distance int, err error) {
	switch {
	case symbol < 0 || symbol > 285:
		return 0, 0, Error("invalid literal/length code")
	case symbol == 285:
		length = 258
	default:
		length = 3 + c.ranged(symbol-257, 4)
	}
	if symbol = c.decode(f.distances); symbol < 0 || symbol > 29 {
		return 0, 0, Error("invalid distance code")
	}
	if distance = 1 + c.ranged(symbol, 2); distance > len(f.history) {
		return 0, 0, Error("invalid distance too far back")
	}
	return length, distance, nil
}
