package lzma

import (
	"encoding/binary"
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
)

const maxDeltaDist = 256

// alignments has the alignment of each processor's instructions.
var alignments = [...]uint32{X86: 1, PowerPC: 4, IA64: 16, ARM: 4, ARMThumb: 2, SPARC: 4}

// A converter is a filter that keeps the size of the data. Those for machine code make the targets of calls absolute.
type converter struct {
	id       uint64
	encoding bool
	position uint32
	buffer   []byte
	ready    int // The start of buffer that was returned. The rest may be part of an instruction.
	dist     byte
	history  [maxDeltaDist]byte
	recent   uint8 // A bit for each of the last three bytes that was an x86 call or jump and was left alone.
}

// run returns as much as it can convert so far, or all if final.
func (c *converter) run(m budget.Meter, data []byte, final bool) (_ []byte, err error) {
	c.buffer, c.ready = c.buffer[:copy(c.buffer, c.buffer[c.ready:])], 0
	if c.buffer, err = budget.Extend(m, c.buffer, data); err != nil {
		return nil, err
	}
	switch c.id {
	case Delta:
		c.ready = c.delta(c.buffer)
	case X86:
		c.ready = c.x86(c.buffer)
	case ARMThumb:
		c.ready = c.thumb(c.buffer)
	case IA64:
		c.ready = c.itanium(c.buffer)
	default:
		c.ready = c.words(c.buffer)
	}
	if c.position += uint32(c.ready); final {
		c.ready = len(c.buffer)
	}
	return c.buffer[:c.ready], nil
}

// move converts a target that is relative to an offset in the buffer.
func (c *converter) move(target uint32, offset int) uint32 {
	if c.encoding {
		return target + c.position + uint32(offset)
	}
	return target - c.position - uint32(offset)
}

func (c *converter) delta(data []byte) int {
	for i, b := range data {
		at := byte(c.position) + byte(i)
		if earlier := c.history[at-c.dist]; c.encoding {
			data[i], c.history[at] = b-earlier, b
		} else {
			data[i], c.history[at] = b+earlier, b+earlier
		}
	}
	return len(data)
}

func (c *converter) x86(data []byte) (i int) {
	isSign := func(b byte) bool { return b == 0 || b == 0xff }
	for i+5 <= len(data) {
		if data[i]&0xfe != 0xe8 {
			i, c.recent = i+1, c.recent<<1&7
			continue
		}
		back := bits.Len8(c.recent)
		if !isSign(data[i+4]) || bits.OnesCount8(c.recent) > 1 || back > 0 && isSign(data[i+4-back]) {
			i, c.recent = i+1, c.recent<<1&7|1
			continue
		}
		target := c.move(binary.LittleEndian.Uint32(data[i+1:]), i+5)
		if back > 0 && isSign(byte(target>>(24-8*back))) { // That would make the earlier one look convertible.
			target = c.move(target^(1<<(32-8*back)-1), i+5)
		}
		binary.LittleEndian.PutUint32(data[i+1:], uint32(int32(target<<7)>>7))
		i, c.recent = i+5, 0
	}
	return i
}

func (c *converter) words(data []byte) (i int) {
	for ; i+4 <= len(data); i += 4 {
		switch word := binary.BigEndian.Uint32(data[i:]); {
		case c.id == ARM && byte(word) == 0xeb:
			binary.LittleEndian.PutUint32(data[i:], 0xeb<<24|c.move(bits.ReverseBytes32(word)<<2, i+8)>>2&0xffffff)
		case c.id == PowerPC && word&0xfc000003 == 0x48000001:
			binary.BigEndian.PutUint32(data[i:], 0x48000001|c.move(word&^3, i)&0x03fffffc)
		case c.id == SPARC && (word>>22 == 0x100 || word>>22 == 0x1ff):
			binary.BigEndian.PutUint32(data[i:], 1<<30|uint32(int32(c.move(word<<2, i)<<7)>>7)>>2)
		}
	}
	return i
}

func (c *converter) thumb(data []byte) (i int) {
	for ; i+4 <= len(data); i += 2 {
		if pair := binary.LittleEndian.Uint32(data[i:]); pair&0xf800f800 == 0xf800f000 {
			target := c.move(pair&0x7ff<<12|pair>>16&0x7ff<<1, i+4)
			binary.LittleEndian.PutUint32(data[i:], 0xf800f000|target>>12&0x7ff|target>>1&0x7ff<<16)
			i += 2
		}
	}
	return i
}

// itanium converts bundles, which have five bits of template and three slots of 41.
func (c *converter) itanium(data []byte) (i int) {
	branchSlots := [16]byte{8: 4, 9: 6, 11: 7, 12: 4, 14: 4} // By half the template.
	for ; i+16 <= len(data); i += 16 {
		for slots := branchSlots[data[i]%32/2]; slots != 0; slots &= slots - 1 {
			first := 5 + 41*bits.TrailingZeros8(slots)
			at := min(first/8, 8)
			shift, word := first-8*at, binary.LittleEndian.Uint64(data[i+at:])
			if op := word >> shift; op>>37&15 == 5 && op>>9&7 == 0 {
				target := uint64(c.move(uint32(op>>13&0xfffff|op>>36&1<<20)<<4, i) >> 4)
				word = word&^(uint64(0x8fffff)<<13<<shift) | (target&0xfffff<<13|target>>20&1<<36)<<shift
				binary.LittleEndian.PutUint64(data[i+at:], word)
			}
		}
	}
	return i
}
