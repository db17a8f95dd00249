package bzip2

import (
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
)

// An Error is a fault in the data.
type Error string

func (e Error) Error() string { return string(e) }

// ErrCorrupt is the only Error.
const ErrCorrupt Error = "Invalid data stream"

// A field is what a Decoder reads next.
type field uint8

const (
	atSignature field = iota
	atMagic
	atBlockHead
	atByteRanges
	atByteRange
	atCounts
	atSelector
	atFirstLength
	atLengthChange
	atSymbols
	atOutput
	atStreamCRC
	atEnd
)

// fieldBits is the width of each field that has one.
var fieldBits = [...]uint{
	atSignature: 8, atMagic: 8, atBlockHead: 32 + 1 + 24, atByteRanges: 16, atByteRange: 16, atCounts: 3 + 15,
	atSelector: 1, atFirstLength: 5, atLengthChange: 1, atStreamCRC: 32,
}

// A Decoder decodes one stream. Its zero value is ready.
type Decoder struct {
	next      field
	count     int    // How far the field, or its list, has been read.
	value     uint64 // What has been read of it.
	bits      uint64 // The low nbits are input that is not yet decoded.
	nbits     uint
	blockSize int
	streamCRC uint32
	block
	selectors []byte
	codes     []decodingTable
	links     []uint32 // A byte of the transformed block, and above it the place of the next.
	out       []byte
}

// block is the state that each block starts afresh.
type block struct {
	wantCRC, crc     uint32
	place            uint32 // In links.
	ranges           uint16
	order            [256]byte
	inUse            int
	codeOrder        [maxCodes]byte
	groups           int
	lengths          [maxSymbols]byte
	code             int // The one whose lengths are being read.
	changing         bool
	run, digit       int
	frequencies      [256]uint32
	last             byte
	repeats, written int
}

// Done reports whether the stream has ended.
func (d *Decoder) Done() bool { return d.next == atEnd }

// Step decodes a little more. The output lasts until the next call, and is good even with an error.
// It takes no byte past the end of the stream. If it neither takes nor gives any, it needs more input or is done.
func (d *Decoder) Step(m budget.Meter, in []byte) (out []byte, used int, err error) {
	in = in[:min(len(in), budget.PieceBytes)]
	for err == nil && d.next != atEnd {
		if d.next == atOutput {
			out, err = d.output(m)
			return out, used, err
		}
		if d.next == atSymbols {
			n, err := d.symbols(m, in[used:])
			if used += n; err != nil || d.next == atSymbols {
				return nil, used, err
			}
			continue
		}
		width := fieldBits[d.next]
		for ; d.nbits < width; used++ {
			if used == len(in) {
				return nil, used, nil
			}
			d.bits, d.nbits = d.bits<<8|uint64(in[used]), d.nbits+8
		}
		d.nbits -= width
		err = d.take(m, d.bits>>d.nbits&(1<<width-1))
	}
	return nil, used, err
}

func (d *Decoder) moveTo(next field) { d.next, d.count, d.value = next, 0, 0 }

func corruptUnless(ok bool) error {
	if ok {
		return nil
	}
	return ErrCorrupt
}

// take accepts the value of a field.
func (d *Decoder) take(m budget.Meter, v uint64) (err error) {
	switch d.next {
	case atSignature:
		if d.count++; d.count <= len(streamMagic) {
			return corruptUnless(byte(v) == streamMagic[d.count-1])
		}
		d.blockSize = (int(v) - '0') * levelBytes
		d.moveTo(atMagic)
		return corruptUnless('1' <= v && v <= '9')
	case atMagic:
		d.count, d.value = d.count+1, d.value<<8|v
		switch missing := 48 - 8*d.count; d.value {
		case blockMagic:
			d.moveTo(atBlockHead)
		case endMagic:
			d.moveTo(atStreamCRC)
		default:
			return corruptUnless(d.value == uint64(blockMagic)>>missing || d.value == uint64(endMagic)>>missing)
		}
	case atBlockHead:
		const randomised = 1 << 24 // No release of bzip2 since 0.9.5 writes such a block.
		d.block = block{wantCRC: uint32(v >> 25), place: uint32(v % randomised), codeOrder: [...]byte{0, 1, 2, 3, 4, 5}}
		d.links, d.selectors = d.links[:0], d.selectors[:0]
		d.moveTo(atByteRanges)
		return corruptUnless(v&randomised == 0)
	case atByteRanges:
		d.ranges = bits.Reverse16(uint16(v))
		d.moveTo(atByteRange)
		return corruptUnless(v != 0)
	case atByteRange:
		for set := bits.Reverse16(uint16(v)); set != 0; set &= set - 1 {
			d.order[d.inUse] = byte(16*bits.TrailingZeros16(d.ranges) + bits.TrailingZeros16(set))
			d.inUse++
		}
		if d.ranges &= d.ranges - 1; d.ranges == 0 {
			d.moveTo(atCounts)
		}
	case atCounts:
		codes := int(v >> 15)
		if d.groups = int(v % (1 << 15)); d.inUse == 0 || d.groups == 0 || codes < minCodes || codes > maxCodes {
			return ErrCorrupt
		}
		if cap(d.codes) < codes {
			if d.codes, err = budget.Enlarge(m, d.codes[:0], codes); err != nil {
				return err
			}
		}
		d.codes = d.codes[:codes]
		if d.moveTo(atSelector); cap(d.selectors) < d.groups {
			d.selectors, err = budget.Enlarge(m, d.selectors, d.groups)
		}
	case atSelector:
		if v == 1 {
			d.count++
			return corruptUnless(d.count < len(d.codes))
		}
		d.selectors = append(d.selectors, toFront(d.codeOrder[:], d.count))
		if d.count = 0; len(d.selectors) == d.groups {
			d.moveTo(atFirstLength)
		}
	case atFirstLength:
		d.moveTo(atLengthChange)
		d.value = v
	case atLengthChange:
		return d.changeLength(v)
	default:
		d.moveTo(atEnd)
		return corruptUnless(uint32(v) == d.streamCRC)
	}
	return err
}

// changeLength takes a bit of a code's lengths, where 10 adds one, 11 takes one away and 0 ends a symbol's.
func (d *Decoder) changeLength(bit uint64) error {
	switch {
	case d.value < 1 || d.value > maxCodeBits:
		return ErrCorrupt
	case d.changing:
		d.value, d.changing = d.value+1-2*bit, false
	case bit == 1:
		d.changing = true
	default:
		d.lengths[d.count] = byte(d.value)
		if d.count++; d.count < d.inUse+2 {
			break
		}
		d.codes[d.code].build(d.lengths[:d.count])
		if d.code++; d.code < len(d.codes) {
			d.moveTo(atFirstLength)
		} else {
			d.moveTo(atSymbols)
		}
	}
	return nil
}

// symbols reads less than four bytes past the block, which the ten that must follow it cover.
func (d *Decoder) symbols(m budget.Meter, in []byte) (used int, err error) {
	for ; d.count/groupSize < len(d.selectors); d.count++ {
		for ; d.nbits < maxCodeBits && used < len(in); used++ {
			d.bits, d.nbits = d.bits<<8|uint64(in[used]), d.nbits+8
		}
		symbol, width := d.codes[d.selectors[d.count/groupSize]].decode(uint32(d.bits << (64 - d.nbits) >> (64 - maxCodeBits)))
		if min(width, maxCodeBits) > d.nbits {
			return used, nil
		}
		if width > maxCodeBits {
			break
		}
		if d.nbits -= width; symbol < 2 {
			if d.run, d.digit = d.run+(symbol+1)<<d.digit, d.digit+1; d.run > d.blockSize {
				break
			}
			continue
		}
		if d.run > 0 {
			if err := d.add(m, d.order[0], d.run); err != nil {
				return used, err
			}
			d.run, d.digit = 0, 0
		}
		if symbol > d.inUse {
			return used, d.link(m)
		}
		if err := d.add(m, toFront(d.order[:], symbol-1), 1); err != nil {
			return used, err
		}
	}
	return used, ErrCorrupt
}

func (d *Decoder) add(m budget.Meter, b byte, count int) (err error) {
	need := len(d.links) + count
	if need > d.blockSize {
		return ErrCorrupt
	}
	if need > cap(d.links) {
		if d.links, err = budget.Enlarge(m, d.links, min(2*need+256, d.blockSize)); err != nil {
			return err
		}
	}
	d.frequencies[b] += uint32(count)
	for range count {
		d.links = append(d.links, uint32(b))
	}
	return nil
}

// link undoes the Burrows-Wheeler transform.
func (d *Decoder) link(m budget.Meter) error {
	if int(d.place) >= len(d.links) {
		return ErrCorrupt
	}
	var starts [256]uint32
	for b := range 255 {
		starts[b+1] = starts[b] + d.frequencies[b]
	}
	err := budget.Ranges(m, len(d.links), func(from, to int) {
		for i := from; i < to; i++ {
			b := byte(d.links[i])
			d.links[starts[b]] |= uint32(i) << 8
			starts[b]++
		}
	})
	d.place = d.links[d.place] >> 8
	d.moveTo(atOutput)
	return err
}

// output gives at least one byte, or fails.
func (d *Decoder) output(m budget.Meter) (_ []byte, err error) {
	const longestRun = 256
	size := min(4*len(d.links), budget.PieceBytes)
	if cap(d.out) < size+longestRun {
		if d.out, err = budget.Enlarge(m, d.out[:0], size+longestRun); err != nil {
			return nil, err
		}
	}
	out := d.out[:0]
	for ; d.written < len(d.links) && (len(out) < size || d.repeats == runStart); d.written++ {
		link := d.links[d.place]
		b := byte(link)
		if d.place = link >> 8; d.repeats == runStart {
			for range b {
				out = append(out, d.last)
			}
			d.repeats = 0
			continue
		}
		if b != d.last {
			d.last, d.repeats = b, 0
		}
		out, d.repeats = append(out, b), d.repeats+1
	}
	if d.crc = updateCRC(d.crc, out); d.written < len(d.links) {
		return out, nil
	}
	d.streamCRC = bits.RotateLeft32(d.streamCRC, 1) ^ d.crc
	d.moveTo(atMagic)
	return out, corruptUnless(d.crc == d.wantCRC && d.repeats != runStart)
}
