// Package scrypt is the key derivation of RFC 7914, within a budget.
package scrypt

import (
	"encoding/binary"
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
)

// cell is the words of one input of Salsa20.
type cell = [16]uint32

const cellBytes = 64

// BlockBytes is the size of a block for r = 1.
const BlockBytes = 2 * cellBytes

// Mix applies scryptROMix, in place, to each block of data, which has BlockBytes*r bytes. The cost n is a
// power of two. The steps before and after it are PBKDF2, and are the caller's.
func Mix(meter budget.Meter, data []byte, n, r int) error {
	width := 2 * r
	if err := meter.Charge((n + 2) * width * cellBytes); err != nil {
		return err
	}
	history, x, spare := make([]cell, n*width), make([]cell, width), make([]cell, width)
	for ; len(data) > 0; data = data[width*cellBytes:] {
		for i := range width * len(cell{}) {
			x[i/16][i%16] = binary.LittleEndian.Uint32(data[4*i:])
		}
		for turn := range 2 * n {
			if turn < n {
				copy(history[turn*width:], x)
			} else {
				earlier := history[int(x[width-1][0]&uint32(n-1))*width:]
				for i := range x {
					xor(&x[i], &earlier[i])
				}
			}
			if err := blockMix(meter, spare, x); err != nil {
				return err
			}
			x, spare = spare, x
		}
		for i := range width * len(cell{}) {
			binary.LittleEndian.PutUint32(data[4*i:], x[i/16][i%16])
		}
	}
	return nil
}

func xor(to, from *cell) {
	for i, word := range from {
		to[i] ^= word
	}
}

// blockMix puts the even results in the first half of out, and the odd ones in the second.
func blockMix(meter budget.Meter, out, in []cell) error {
	chain := in[len(in)-1]
	for i := range in {
		xor(&chain, &in[i])
		salsa(&chain)
		out[i/2+i%2*len(in)/2] = chain
		if err := meter.Spend(4); err != nil {
			return err
		}
	}
	return nil
}

func quarterRound(a, b, c, d uint32) (_, _, _, _ uint32) {
	b ^= bits.RotateLeft32(a+d, 7)
	c ^= bits.RotateLeft32(b+a, 9)
	d ^= bits.RotateLeft32(c+b, 13)
	return a ^ bits.RotateLeft32(d+c, 18), b, c, d
}

// salsa is the core of Salsa20/8: four rounds on the columns, each followed by one on the rows.
func salsa(c *cell) {
	x := *c
	for range 4 {
		x[0], x[4], x[8], x[12] = quarterRound(x[0], x[4], x[8], x[12])
		x[5], x[9], x[13], x[1] = quarterRound(x[5], x[9], x[13], x[1])
		x[10], x[14], x[2], x[6] = quarterRound(x[10], x[14], x[2], x[6])
		x[15], x[3], x[7], x[11] = quarterRound(x[15], x[3], x[7], x[11])
		x[0], x[1], x[2], x[3] = quarterRound(x[0], x[1], x[2], x[3])
		x[5], x[6], x[7], x[4] = quarterRound(x[5], x[6], x[7], x[4])
		x[10], x[11], x[8], x[9] = quarterRound(x[10], x[11], x[8], x[9])
		x[15], x[12], x[13], x[14] = quarterRound(x[15], x[12], x[13], x[14])
	}
	for i, word := range x {
		c[i] += word
	}
}
