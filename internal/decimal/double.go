package decimal

import (
	"math"
	"math/big"
	"math/bits"
)

// A double has 256 bits. Products and dividends at the usual precisions fit one, and math/big
// takes longer to set about them than this takes to finish.
type double struct{ w0, w1, w2, w3 uint64 }

const wordsPer64 = 64 / bits.UintSize

// doubleOf returns the lowest bits of |z|.
func doubleOf(z *big.Int) double {
	var d [4]uint64
	words := z.Bits()
	for i, w := range words[:min(len(words), len(d)*wordsPer64)] {
		d[i/wordsPer64] |= uint64(w) << (i % wordsPer64 * 32)
	}
	return double{d[0], d[1], d[2], d[3]}
}

func (x natural) double() double {
	if x.big == nil {
		return double{w0: x.lo, w1: x.hi}
	}
	return doubleOf(x.big)
}

// natural takes one allocation at most.
func (d double) natural() natural {
	if d.w2|d.w3 == 0 && d.w1 < bigMark {
		return natural{lo: d.w0, hi: d.w1}
	}
	both := new(struct {
		z     big.Int
		words [4 * wordsPer64]big.Word
	})
	for i, w := range [...]uint64{d.w0, d.w1, d.w2, d.w3} {
		for half := range wordsPer64 {
			both.words[i*wordsPer64+half] = big.Word(w >> (half * 32))
		}
	}
	return natural{lo: d.w0, hi: bigMark, big: both.z.SetBits(both.words[:])}
}

// timesWord multiplies two words by one.
func timesWord(x natural, y uint64) (w0, w1, w2 uint64) {
	middle, w0 := bits.Mul64(x.lo, y)
	w2, w1 = bits.Mul64(x.hi, y)
	w1, carry := bits.Add64(w1, middle, 0)
	return w0, w1, w2 + carry
}

// product multiplies two inline numbers.
func product(x, y natural) double {
	w0, w1, w2 := timesWord(x, y.lo)
	v1, v2, w3 := timesWord(x, y.hi)
	w1, carry := bits.Add64(w1, v1, 0)
	w2, carry = bits.Add64(w2, v2, carry)
	return double{w0, w1, w2, w3 + carry}
}

// divMod divides by an inline number, a word of the quotient at a time.
func (d double) divMod(y natural) (q double, r natural) {
	if y.hi == 0 {
		q.w3, r.lo = bits.Div64(0, d.w3, y.lo)
		q.w2, r.lo = bits.Div64(r.lo, d.w2, y.lo)
		q.w1, r.lo = bits.Div64(r.lo, d.w1, y.lo)
		q.w0, r.lo = bits.Div64(r.lo, d.w0, y.lo)
		return q, r
	}
	left := uint(bits.LeadingZeros64(y.hi))
	right := 64 - left
	y.hi, y.lo = y.hi<<left|y.lo>>right, y.lo<<left
	r.hi, r.lo = d.w3>>right, d.w3<<left|d.w2>>right
	q.w2, r = divStep(r, d.w2<<left|d.w1>>right, y)
	q.w1, r = divStep(r, d.w1<<left|d.w0>>right, y)
	q.w0, r = divStep(r, d.w0<<left, y)
	return q, natural{lo: r.lo>>left | r.hi<<right, hi: r.hi >> left}
}

// divStep divides r, followed by one more word, by y, which is above r and has its top bit set.
// The leading words give the quotient, or at most two more.
func divStep(r natural, next uint64, y natural) (q uint64, _ natural) {
	if r.hi == 0 && r.lo < y.hi {
		return 0, natural{lo: next, hi: r.lo}
	}
	if q = math.MaxUint64; r.hi < y.hi {
		q, _ = bits.Div64(r.hi, r.lo, y.hi)
	}
	w0, w1, w2 := timesWord(y, q)
	lo, carry := bits.Sub64(next, w0, 0)
	hi, carry := bits.Sub64(r.lo, w1, carry)
	for deficit := r.hi - w2 - carry; deficit != 0; deficit += carry {
		q--
		lo, carry = bits.Add64(lo, y.lo, 0)
		hi, carry = bits.Add64(hi, y.hi, carry)
	}
	return q, natural{lo: lo, hi: hi}
}
