package bigint

import (
	"math/big"

	"github.com/gopy/gopy/internal/budget"
)

// place returns the offset, among length bytes, of the one that is i from the least significant.
func place(i, length int, little bool) int {
	if little {
		return i
	}
	return length - 1 - i
}

// Bytes returns x, which is not negative and fits, in length bytes, with every bit flipped if
// inverted is set. The caller has charged for them.
func Bytes(m budget.Meter, x *big.Int, length int, little, inverted bool) ([]byte, error) {
	out, digits := make([]byte, length), x.Bits()
	var flip byte
	if inverted {
		flip = 0xFF
	}
	return out, budget.Ranges(m, length, func(from, to int) {
		for i := from; i < to; i += wordBytes {
			var word big.Word
			if i/wordBytes < len(digits) {
				word = digits[i/wordBytes]
			}
			for j := i; j < min(i+wordBytes, to); j++ {
				out[place(j, length, little)] = byte(word) ^ flip
				word >>= 8
			}
		}
	})
}

// FromBytes returns the integer in data, which is in two's complement if signed is set.
// The caller has charged for it.
func FromBytes(m budget.Meter, data string, little, signed bool) (*big.Int, error) {
	digits := make([]big.Word, (len(data)+wordBytes-1)/wordBytes)
	var flip byte
	if signed && data != "" && data[place(len(data)-1, len(data), little)] >= 0x80 {
		flip = 0xFF
	}
	err := budget.Ranges(m, len(data), func(from, to int) {
		for i := from; i < to; i += wordBytes {
			var word big.Word
			for j := min(i+wordBytes, to) - 1; j >= i; j-- {
				word = word<<8 | big.Word(data[place(j, len(data), little)]^flip)
			}
			digits[i/wordBytes] = word
		}
	})
	z := new(big.Int).SetBits(digits)
	if flip != 0 && err == nil {
		z.Not(z)
	}
	return z, err
}
