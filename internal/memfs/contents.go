package memfs

import (
	"math/bits"
	"slices"
)

const (
	// blockSize bounds what is copied when a file grows.
	blockSize = 32 << 10
	// blockCost adds a block's place in a table that is a quarter full.
	blockCost = blockSize + 96
	// maxSize bounds the table of a file that no quota bounds.
	maxSize = 16 << 30
)

// contents is a file's bytes. Those that no block holds are zero, as are a block's beyond the size.
type contents struct {
	blocks [][]byte
	size   int64
}

func blocksFor(size int64) int64 { return (size + blockSize - 1) / blockSize }

// blockRoom returns the length of a block in a file of that size. It is a power of two, which Go allocates exactly.
func blockRoom(size int64) int {
	return 1 << bits.Len64(uint64(min(max(size, 16), blockSize)-1))
}

// sizeCost returns the most memory that a file of that size can hold.
func sizeCost(size int64) int64 {
	if 0 < size && size <= blockSize {
		return int64(blockRoom(size))
	}
	return blocksFor(size) * blockCost
}

func resized(block []byte, length int) []byte {
	fresh := make([]byte, length)
	copy(fresh, block)
	return fresh
}

func (c *contents) setSize(size int64) {
	count, shrinks := int(blocksFor(size)), size < c.size
	if c.size = size; !shrinks {
		c.blocks = append(c.blocks, make([][]byte, count-len(c.blocks))...)
		return
	}
	clear(c.blocks[count:])
	if c.blocks = c.blocks[:count]; count == 0 {
		c.blocks = nil
		return
	} else if cap(c.blocks) > 4*count {
		c.blocks = slices.Clone(c.blocks)
	}
	last := &c.blocks[count-1]
	if room := blockRoom(size); len(*last) > room {
		*last = resized(*last, room)
	}
	clear((*last)[min(len(*last), int((size-1)%blockSize)+1):])
}

// writeAt stores p, which ends within the size.
func (c *contents) writeAt(p []byte, offset int64) {
	for room := blockRoom(c.size); len(p) > 0; {
		block := &c.blocks[offset/blockSize]
		if len(*block) < room {
			*block = resized(*block, room)
		}
		n := copy((*block)[offset%blockSize:], p)
		p, offset = p[n:], offset+int64(n)
	}
}

func (c *contents) readAt(p []byte, offset int64) (done int) {
	p = p[:max(0, min(int64(len(p)), c.size-offset))]
	for done < len(p) {
		block, at := c.blocks[offset/blockSize], int(offset%blockSize)
		piece := p[done:][:min(len(p)-done, blockSize-at)]
		clear(piece[copy(piece, block[min(at, len(block)):]):])
		done, offset = done+len(piece), offset+int64(len(piece))
	}
	return done
}
