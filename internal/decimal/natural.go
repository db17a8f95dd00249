package decimal

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/gopy/gopy/internal/bigint"
)

// A natural is an integer that is not negative. One of more than inlineBits is in big, which never
// changes. Then lo still has its lowest bits, and hi is bigMark.
type natural struct {
	lo, hi uint64
	big    *big.Int
}

const (
	inlineBits = 124
	bigMark    = 1 << (inlineBits - 64)
	// inlineDigits is how many digits always fit inline, and wordDigits in 64 bits.
	inlineDigits, wordDigits = 37, 19
	// shortBits is the size up to which arithmetic is done in the scratch space, unmetered.
	shortBits = 2048
	// bitsPerDigit is the binary logarithm of ten.
	bitsPerDigit = math.Ln10 / math.Ln2
)

func word(n uint64) natural { return natural{lo: n} }

func (x natural) isZero() bool { return x.lo|x.hi == 0 }
func (x natural) isOne() bool  { return x.lo == 1 && x.hi == 0 }
func (x natural) isOdd() bool  { return x.lo&1 == 1 }

func (x natural) bitLen() int {
	switch {
	case x.hi == 0:
		return bits.Len64(x.lo)
	case x.big == nil:
		return 64 + bits.Len64(x.hi)
	}
	return x.big.BitLen()
}

func (x natural) bit(i int) bool {
	if x.big != nil {
		return x.big.Bit(i) == 1
	}
	return [...]uint64{x.lo, x.hi}[i/64]>>(i%64)&1 == 1
}

func (x natural) cmp(y natural) int {
	switch {
	case x.big != nil && y.big != nil:
		return x.big.Cmp(y.big)
	case x.big != nil:
		return 1
	case y.big != nil:
		return -1
	case x.hi != y.hi:
		return cmp.Compare(x.hi, y.hi)
	}
	return cmp.Compare(x.lo, y.lo)
}

// view returns x as a big.Int that must not be changed, which may be room.
func (x natural) view(room *big.Int) *big.Int {
	if x.big != nil {
		return x.big
	}
	words := room.Bits()[:0]
	if bits.UintSize == 32 {
		return room.SetBits(append(words, big.Word(x.lo), big.Word(x.lo>>32), big.Word(x.hi), big.Word(x.hi>>32)))
	}
	return room.SetBits(append(words, big.Word(x.lo), big.Word(x.hi)))
}

func (x natural) toBig() *big.Int { return x.view(new(big.Int)) }

// adopt returns z, which is not negative and which the caller gives up.
func adopt(z *big.Int) natural {
	d := doubleOf(z)
	if z.BitLen() <= inlineBits {
		return natural{lo: d.w0, hi: d.w1}
	}
	return natural{lo: d.w0, hi: bigMark, big: z}
}

// copyOf returns |z|.
func copyOf(z *big.Int) natural {
	if z.BitLen() <= 256 {
		return doubleOf(z).natural()
	}
	return adopt(new(big.Int).Abs(z))
}

// result adopts what package bigint returned. After an error it is 1, which is a safe operand of anything.
func (c *Calc) result(z *big.Int, err error) natural {
	if !c.ok(err) {
		return word(1)
	}
	return adopt(z)
}

// afford charges for a long result of about that many bits, and reports whether it may be made.
func (c *Calc) afford(size float64) bool {
	return c.err == nil && (size <= shortBits || c.ok(bigint.ChargeBits(c.Meter, size)))
}

func (c *Calc) add(x, y natural) natural {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	if hi := x.hi + y.hi + carry; hi < bigMark {
		return natural{lo: lo, hi: hi}
	}
	return c.combine((*big.Int).Add, x, y)
}

// sub returns x - y, which is not negative.
func (c *Calc) sub(x, y natural) natural {
	if x.big != nil {
		return c.combine((*big.Int).Sub, x, y)
	}
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	return natural{lo: lo, hi: x.hi - y.hi - borrow}
}

func (c *Calc) combine(op func(z, x, y *big.Int) *big.Int, x, y natural) natural {
	s, size := &c.scratch, max(x.bitLen(), y.bitLen())
	if size <= shortBits {
		return copyOf(op(&s.quotient, x.view(&s.x), y.view(&s.y)))
	}
	if !c.afford(float64(size)) {
		return word(1)
	}
	return adopt(op(new(big.Int), x.view(&s.x), y.view(&s.y)))
}

func (c *Calc) mul(x, y natural) natural {
	hi, lo := bits.Mul64(x.lo, y.lo)
	if x.hi|y.hi == 0 && hi < bigMark {
		return natural{lo: lo, hi: hi}
	}
	s := &c.scratch
	switch size := x.bitLen() + y.bitLen(); {
	case size <= inlineBits:
		return natural{lo: lo, hi: hi + x.hi*y.lo + x.lo*y.hi}
	case x.big == nil && y.big == nil:
		return product(x, y).natural()
	case size <= shortBits:
		return copyOf(s.quotient.Mul(x.view(&s.x), y.view(&s.y)))
	case c.err != nil:
		return word(1)
	}
	return c.result(bigint.Mul(c.Meter, x.view(&s.x), y.view(&s.y)))
}

// divMod returns the quotient and the remainder. The divisor is not zero.
func (c *Calc) divMod(x, y natural) (q, r natural) {
	switch s := &c.scratch; {
	case c.err != nil:
		return word(1), word(0)
	case x.hi|y.hi == 0:
		return word(x.lo / y.lo), word(x.lo % y.lo)
	case x.big == nil && y.hi == 0:
		q.hi, r.lo = bits.Div64(0, x.hi, y.lo)
		q.lo, r.lo = bits.Div64(r.lo, x.lo, y.lo)
		return q, r
	case x.cmp(y) < 0:
		return word(0), x
	case y.big == nil && x.bitLen() <= 256:
		quotient, r := x.double().divMod(y)
		return quotient.natural(), r
	case x.bitLen() <= shortBits:
		s.quotient.QuoRem(x.big, y.view(&s.y), &s.remainder)
		return copyOf(&s.quotient), copyOf(&s.remainder)
	}
	quotient, remainder, err := bigint.DivMod(c.Meter, x.big, y.toBig())
	if err == nil && cap(remainder.Bits()) > 2*len(remainder.Bits()) {
		remainder = new(big.Int).Set(remainder) // It lay in an array as long as x.
	}
	return c.result(quotient, err), c.result(remainder, err)
}

func (c *Calc) pow(x natural, n uint64) natural {
	size := float64(x.bitLen()) * float64(n)
	if size > shortBits {
		if c.err != nil || !x.isOne() && !c.ok(c.Meter.CheckIntBits(bigint.Log2(x.toBig())*float64(n))) {
			return word(1)
		}
		return c.result(bigint.Pow(c.Meter, x.toBig(), n))
	}
	z := word(1)
	for i := bits.Len64(n) - 1; i >= 0; i-- {
		if z = c.mul(z, z); n>>i&1 == 1 {
			z = c.mul(z, x)
		}
	}
	return z
}

// sqrt returns the floor of the square root.
func (c *Calc) sqrt(x natural) natural {
	if c.err != nil {
		return word(1)
	}
	return c.result(bigint.Sqrt(c.Meter, x.toBig()))
}

// remainderBy returns x % m.
func (c *Calc) remainderBy(x natural, m uint64) uint64 {
	if x.big == nil {
		return bits.Rem64(x.hi, x.lo, m)
	}
	_, r := c.divMod(x, word(m))
	return r.lo
}
