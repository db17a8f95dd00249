package bzip2

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// scratchFactor bounds the memory that writing a block has in use at once, for each byte of it.
const scratchFactor = 24

// An Encoder writes one stream. What it writes does not depend on how the data is cut.
type Encoder struct {
	blockSize      int
	block          []byte
	run            int // How many equal bytes the block ends in, counting those in its count.
	last           byte
	crc, streamCRC uint32
	bits           uint64
	nbits          uint
	out            []byte
}

// NewEncoder takes a level from 1 to 9.
func NewEncoder(level int) *Encoder {
	const margin = 20 // The bzip2 program leaves about as much.
	return &Encoder{blockSize: level*levelBytes - margin, out: append([]byte(streamMagic), byte('0'+level))}
}

// Write takes at most budget.PieceBytes, and returns the block that they complete, if any.
func (e *Encoder) Write(m budget.Meter, data []byte) (out []byte, err error) {
	const longestRun = 255
	if need := min(len(e.block)+2*len(data), e.blockSize+2); need > cap(e.block) {
		if e.block, err = budget.Enlarge(m, e.block, min(2*need, e.blockSize+2)); err != nil {
			return nil, err
		}
	}
	summed := 0
	for i, b := range data {
		if len(e.block) >= e.blockSize {
			e.crc, summed = updateCRC(e.crc, data[summed:i]), i
			if err := e.writeBlock(m); err != nil {
				return nil, err
			}
			out, e.out = e.out, nil
		}
		if b != e.last || e.run == longestRun {
			e.last, e.run = b, 0
		}
		switch e.run++; {
		case e.run < runStart:
			e.block = append(e.block, b)
		case e.run == runStart:
			e.block = append(e.block, b, 0)
		default:
			e.block[len(e.block)-1]++
		}
	}
	e.crc = updateCRC(e.crc, data[summed:])
	return out, nil
}

// Close returns the rest of the stream.
func (e *Encoder) Close(m budget.Meter) ([]byte, error) {
	if len(e.block) > 0 {
		if err := e.writeBlock(m); err != nil {
			return nil, err
		}
	}
	e.put(endMagic, 48)
	e.put(uint64(e.streamCRC), 32)
	e.put(0, -e.nbits%8)
	return e.out, nil
}

func (e *Encoder) put(value uint64, width uint) {
	e.bits = e.bits<<width | value
	for e.nbits += width; e.nbits >= 8; {
		e.nbits -= 8
		e.out = append(e.out, byte(e.bits>>e.nbits))
	}
}

func (e *Encoder) writeBlock(m budget.Meter) error {
	if err := m.Charge(scratchFactor * len(e.block)); err != nil {
		return err
	}
	last, origin, err := transform(m, e.block)
	if err != nil {
		return err
	}
	e.put(blockMagic, 48)
	e.put(uint64(e.crc), 32)
	e.put(uint64(origin), 1+24)
	e.streamCRC = bits.RotateLeft32(e.streamCRC, 1) ^ e.crc
	e.block, e.run, e.crc = e.block[:0], 0, 0
	inUse := e.writeBytesInUse(last)
	symbols, err := moveToFront(m, last, inUse)
	if err != nil {
		return err
	}
	lengths, selectors, err := chooseCodes(m, symbols, len(inUse)+2)
	if err != nil {
		return err
	}
	codes := e.writeCodes(lengths, selectors)
	return budget.Ranges(m, len(symbols), func(from, to int) {
		for i := from; i < to; i++ {
			code, symbol := selectors[i/groupSize], symbols[i]
			e.put(uint64(codes[code][symbol]), uint(lengths[code][symbol]))
		}
	})
}

func (e *Encoder) writeBytesInUse(data []byte) (inUse []byte) {
	var sets [16]uint64
	for _, b := range data {
		sets[b/16] |= 0x8000 >> (b % 16)
	}
	for _, set := range sets {
		e.put(min(set, 1), 1)
	}
	for _, set := range sets {
		if set != 0 {
			e.put(set, 16)
		}
	}
	for b := range 256 {
		if sets[b/16]&(0x8000>>(b%16)) != 0 {
			inUse = append(inUse, byte(b))
		}
	}
	return inUse
}

func moveToFront(m budget.Meter, data, order []byte) ([]uint16, error) {
	symbols, run := make([]uint16, 0, len(data)+1), 0
	add := func(symbol int) {
		for ; run > 0; run = (run - 1) / 2 { // In base 2, with the digits 1 and 2.
			symbols = append(symbols, uint16((run-1)%2))
		}
		symbols = append(symbols, uint16(symbol))
	}
	err := budget.Ranges(m, len(data), func(from, to int) {
		for _, b := range data[from:to] {
			if b == order[0] {
				run++
				continue
			}
			place := bytes.IndexByte(order, b)
			toFront(order, place)
			add(place + 1)
		}
	})
	add(len(order) + 1)
	return symbols, err
}

// chooseCodes starts with codes that each favour an equal share of the symbols. Then, a few times over,
// it gives each group to the code that suits it, and fits each code to its groups.
func chooseCodes(m budget.Meter, symbols []uint16, alphabet int) (lengths [][]byte, selectors []byte, err error) {
	const rounds, symbolsForACode, costBits = 4, 600, 10
	lengths = make([][]byte, min(minCodes+len(symbols)/symbolsForACode, maxCodes))
	for code := range lengths {
		lengths[code] = bytes.Repeat([]byte{15}, alphabet)
	}
	var totals [maxSymbols]int
	for _, symbol := range symbols {
		totals[symbol]++
	}
	for symbol, code, share, left := 0, 0, 0, len(symbols); symbol < alphabet; symbol++ {
		lengths[code][symbol] = 0
		if share += totals[symbol]; share*(len(lengths)-code) >= left && code+1 < len(lengths) {
			code, share, left = code+1, 0, left-share
		}
	}
	for range rounds {
		var packed [maxSymbols]uint64 // The lengths in all the codes, so that one sum gives a group's cost in each.
		for code := range lengths {
			for symbol, length := range lengths[code] {
				packed[symbol] |= uint64(length) << (costBits * code)
			}
		}
		var frequencies [maxCodes][maxSymbols]int
		selectors = selectors[:0]
		for group := range slices.Chunk(symbols, groupSize) {
			costs, best := uint64(0), 0
			for _, symbol := range group {
				costs += packed[symbol]
			}
			for code := range lengths {
				if costs>>(costBits*code)%(1<<costBits) < costs>>(costBits*best)%(1<<costBits) {
					best = code
				}
			}
			for _, symbol := range group {
				frequencies[best][symbol]++
			}
			selectors = append(selectors, byte(best))
		}
		for code := range lengths {
			fitLengths(lengths[code], frequencies[code][:])
		}
		if err := m.Spend(len(symbols)/16 + alphabet); err != nil {
			return nil, nil, err
		}
	}
	return lengths, selectors, nil
}

func (e *Encoder) writeCodes(lengths [][]byte, selectors []byte) (codes [maxCodes][maxSymbols]uint32) {
	e.put(uint64(len(lengths)), 3)
	e.put(uint64(len(selectors)), 15)
	order := []byte{0, 1, 2, 3, 4, 5}
	for _, code := range selectors {
		place := bytes.IndexByte(order, code)
		toFront(order, place)
		e.put(2<<place-2, uint(place+1))
	}
	for code := range lengths {
		codes[code] = canonicalCodes(lengths[code])
		current := lengths[code][0]
		e.put(uint64(current), 5)
		for _, length := range lengths[code] {
			for ; current < length; current++ {
				e.put(0b10, 2)
			}
			for ; current > length; current-- {
				e.put(0b11, 2)
			}
			e.put(0, 1)
		}
	}
	return codes
}
