// Package bzip2 reads and writes the bzip2 format a piece at a time, inside a budget. After any
// error, an Encoder or a Decoder must not be used again.
//
// A block is the data with runs of four or more shortened, put through the Burrows-Wheeler transform
// and move-to-front coding, and written with up to six Huffman codes, one chosen for each group of symbols.
package bzip2

import "sync"

const (
	streamMagic = "BZh"
	blockMagic  = 0x314159265359
	endMagic    = 0x177245385090
	levelBytes  = 100_000 // A block holds this much for each level.
	groupSize   = 50
	minCodes    = 2
	maxCodes    = 6
	maxSymbols  = 258 // Two digits for runs of the front byte, 255 other places, and the end.
	maxCodeBits = 20
	runStart    = 4 // A count follows so many equal bytes.
)

// Package hash/crc32 takes the bits of a byte in the other order.
var crcTable = sync.OnceValue(func() *[256]uint32 {
	var table [256]uint32
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*0x04c11db7
		}
		table[i] = sum
	}
	return &table
})

func updateCRC(sum uint32, data []byte) uint32 {
	table := crcTable()
	sum = ^sum
	for _, b := range data {
		sum = sum<<8 ^ table[byte(sum>>24)^b]
	}
	return ^sum
}

// toFront moves the item at a place to the front, and returns it.
func toFront(order []byte, place int) byte {
	item := order[place]
	copy(order[1:], order[:place])
	order[0] = item
	return item
}
