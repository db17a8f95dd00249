package decimal

import (
	"math"
	"math/big"
	"math/bits"
	"sync"

	"github.com/gopy/gopy/internal/bigint"
)

var inlineTens = func() (tens [inlineDigits + 1]struct{ lo, hi uint64 }) {
	tens[0].lo = 1
	for i := range inlineDigits {
		hi, lo := bits.Mul64(tens[i].lo, 10)
		tens[i+1].lo, tens[i+1].hi = lo, hi+tens[i].hi*10
	}
	return tens
}()

const tabledDigits = 256

var tabledTens = sync.OnceValue(func() (tens *[tabledDigits]natural) {
	tens = new([tabledDigits]natural)
	for i, z, ten := 0, big.NewInt(1), big.NewInt(10); i < tabledDigits; i++ {
		tens[i] = copyOf(z)
		z.Mul(z, ten)
	}
	return tens
})

// tenTo returns 10**n.
func (c *Calc) tenTo(n int64) natural {
	if uint64(n) <= inlineDigits {
		return natural{lo: inlineTens[n].lo, hi: inlineTens[n].hi}
	}
	return c.longTenTo(n)
}

func (c *Calc) longTenTo(n int64) natural {
	switch {
	case c.err != nil:
		return word(1)
	case n < tabledDigits:
		return tabledTens()[n]
	}
	return c.pow(word(10), uint64(n))
}

// digits returns how many x has. Zero has one.
func (c *Calc) digits(x natural) int64 {
	if x.big != nil {
		return c.longDigits(x)
	}
	n := x.bitLen() * 1233 >> 12 // That is the count, or one less.
	if ten := &inlineTens[n]; x.hi > ten.hi || x.hi == ten.hi && x.lo|1 >= ten.lo {
		n++
	}
	return int64(n)
}

func (c *Calc) longDigits(x natural) int64 {
	n := int64(float64(x.bitLen()) * (1 / bitsPerDigit))
	if n >= tabledDigits { // The power of ten is dear, and is needed only if x is close to it.
		log := bigint.Log2(x.big) / bitsPerDigit
		if n = int64(math.Round(log)); math.Abs(log-float64(n)) > log*1e-14 {
			return int64(log) + 1
		}
	}
	if x.cmp(c.tenTo(n)) >= 0 {
		n++
	}
	return n
}

// Adjusted returns the exponent of the first digit, or 0 unless a is finite.
func (c *Calc) Adjusted(a Number) int64 {
	if a.Form() != Finite {
		return 0
	}
	return a.Exponent + c.digits(a.coefficient()) - 1
}

// padded returns x with n more zeros.
func (c *Calc) padded(x natural, n int64) natural {
	if n == 0 || x.isZero() {
		return x
	}
	return c.mul(x, c.tenTo(n))
}

// isFarBelow reports whether x is sure to have fewer than n digits.
func (x natural) isFarBelow(n int64) bool { return n > int64(x.bitLen()/3+1) }

// cut returns the digits of x before the last n, and those.
func (c *Calc) cut(x natural, n int64) (high, low natural) {
	if x.isFarBelow(n) {
		return word(0), x
	}
	return c.divMod(x, c.tenTo(n))
}

// lastDigits returns x % 10**n.
func (c *Calc) lastDigits(x natural, n int64) natural {
	_, low := c.cut(x, n)
	return low
}

// stripped moves the trailing zeros of x into the exponent, but does not raise that above highest.
func (c *Calc) stripped(x natural, exponent, highest int64) (natural, int64) {
	twos := uint(bits.TrailingZeros64(x.lo))
	if x.isZero() || twos == 0 || exponent >= highest || c.remainderBy(x, 5) != 0 {
		return x, exponent
	}
	if x.lo == 0 {
		twos = x.view(&c.scratch.x).TrailingZeroBits()
	}
	most := min(int64(twos), int64(x.bitLen()/3), highest-exponent)
	for n := int64(1) << bits.Len64(uint64(most)) >> 1; n > 0; n >>= 1 {
		if n <= most {
			if q, r := c.divMod(x, c.tenTo(n)); r.isZero() {
				x, exponent, most = q, exponent+n, most-n
			}
		}
	}
	return x, exponent
}

// reduced returns a without trailing zeros.
func (c *Calc) reduced(a Number) Number {
	return a.with(c.stripped(a.coefficient(), a.Exponent, farExponent))
}
