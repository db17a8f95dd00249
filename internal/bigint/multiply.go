// Package bigint is math/big under a budget. Each function predicts and charges
// a large result before computing it, and splits long work into pieces between
// which the meter may stop it. Arguments are never changed, and results never
// share memory with them.
package bigint

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
)

const (
	wordBytes = bits.UintSize / 8
	// smallWords is the size up to which an operation is not worth metering.
	smallWords = 32
	// pieceWork is how many word products one call of math/big may take: a few
	// milliseconds' worth.
	pieceWork = 1 << 23
	// workPerStep is how many word products make a step.
	workPerStep = 32
	// hugeBytes stands for any size that no machine has.
	hugeBytes = math.MaxInt / 4
)

func words(x *big.Int) int { return len(x.Bits()) }

// productWork estimates the word products in multiplying a words by b words.
func productWork(a, b int) float64 {
	long, short := float64(max(a, b)), float64(min(a, b))
	if short <= 64 {
		return long * short
	}
	return long * 10 * math.Sqrt(short)
}

func spend(m budget.Meter, work float64) error {
	return m.Spend(int(min(work/workPerStep, hugeBytes)) + 1)
}

// split returns the magnitude of x above and below word n. Both share x's memory.
func split(x *big.Int, n int) (high, low *big.Int) {
	w := x.Bits()
	n = min(n, len(w))
	return new(big.Int).SetBits(w[n:len(w):len(w)]), new(big.Int).SetBits(w[:n:n])
}

// magnitude returns |x|, sharing x's memory.
func magnitude(x *big.Int) *big.Int { return new(big.Int).SetBits(x.Bits()) }

// join returns high shifted up by n words plus low, overwriting high.
func join(high, low *big.Int, n int) *big.Int {
	return high.Add(high.Lsh(high, uint(n)*bits.UintSize), low)
}

// Mul returns x*y.
func Mul(m budget.Meter, x, y *big.Int) (*big.Int, error) {
	n := words(x) + words(y)
	if n <= smallWords {
		return new(big.Int).Mul(x, y), nil
	}
	if err := m.Charge(n * wordBytes); err != nil {
		return nil, err
	}
	return mul(m, x, y)
}

// mul is Mul without the charge.
func mul(m budget.Meter, x, y *big.Int) (*big.Int, error) {
	if words(x) < words(y) {
		x, y = y, x
	}
	work := productWork(words(x), words(y))
	if work <= pieceWork || words(y) <= 2 {
		if err := spend(m, work); err != nil {
			return nil, err
		}
		return new(big.Int).Mul(x, y), nil
	}
	z, err := karatsuba(m, x, y)
	if err == nil && x.Sign() != y.Sign() {
		z.Neg(z)
	}
	return z, err
}

// karatsuba returns |x*y|, where x is at least as long as y.
func karatsuba(m budget.Meter, x, y *big.Int) (*big.Int, error) {
	half := (words(x) + 1) / 2
	x1, x0 := split(x, half)
	y1, y0 := split(y, half)
	if x == y {
		y1, y0 = x1, x0 // math/big squares faster than it multiplies
	}
	low, err := mul(m, x0, y0)
	if err != nil {
		return nil, err
	}
	if y1.Sign() == 0 {
		high, err := mul(m, x1, y0)
		if err != nil {
			return nil, err
		}
		return join(high, low, half), nil
	}
	high, err := mul(m, x1, y1)
	if err != nil {
		return nil, err
	}
	xs := new(big.Int).Add(x0, x1)
	ys := xs
	if x != y {
		ys = new(big.Int).Add(y0, y1)
	}
	middle, err := mul(m, xs, ys)
	if err != nil {
		return nil, err
	}
	middle.Sub(middle, low).Sub(middle, high)
	return join(join(high, middle, half), low, half), nil
}

// ChargeBits charges for an integer of about n bits, however large n is.
func ChargeBits(m budget.Meter, n float64) error {
	return m.Charge(int(min(n/8, hugeBytes)) + wordBytes)
}

// Log2 approximates the binary logarithm of |x|, which is not zero.
func Log2(x *big.Int) float64 {
	fraction, exponent := Frexp(x)
	return math.Log2(math.Abs(fraction)) + float64(exponent)
}

// Pow returns x**n.
func Pow(m budget.Meter, x *big.Int, n uint64) (*big.Int, error) {
	if n == 0 {
		return big.NewInt(1), nil
	}
	if x.BitLen() <= 1 {
		if n%2 == 0 {
			return new(big.Int).Abs(x), nil
		}
		return new(big.Int).Set(x), nil
	}
	if float64(x.BitLen())*float64(n) > smallWords*bits.UintSize {
		if err := ChargeBits(m, Log2(x)*float64(n)); err != nil {
			return nil, err
		}
	}
	return pow(m, x, n)
}

// pow is Pow without the charge, for x and n that are not zero.
func pow(m budget.Meter, x *big.Int, n uint64) (*big.Int, error) {
	twos := x.TrailingZeroBits()
	odd := new(big.Int).Rsh(x, twos)
	z := odd
	for i := bits.Len64(n) - 2; i >= 0; i-- {
		var err error
		if z, err = mul(m, z, z); err == nil && n>>i&1 == 1 {
			z, err = mul(m, z, odd)
		}
		if err != nil {
			return nil, err
		}
	}
	return z.Lsh(z, twos*uint(n)), nil
}

// Product returns the product of the integers from low to high, which are
// positive, or 1 if there are none.
func Product(m budget.Meter, low, high int64) (*big.Int, error) {
	if high >= low {
		if err := ChargeBits(m, float64(high-low+1)*math.Log2(float64(high))); err != nil {
			return nil, err
		}
	}
	return product(m, low, high)
}

func product(m budget.Meter, low, high int64) (*big.Int, error) {
	if high-low < 32 {
		return shortProduct(low, high), nil
	}
	middle := low + (high-low)/2
	left, err := product(m, low, middle)
	if err != nil {
		return nil, err
	}
	right, err := product(m, middle+1, high)
	if err != nil {
		return nil, err
	}
	return mul(m, left, right)
}

// shortProduct gathers as many factors in a word as fit.
func shortProduct(low, high int64) *big.Int {
	var factor big.Int
	z, run := big.NewInt(1), uint64(1)
	for n := high; n >= low; n-- {
		over, longer := bits.Mul64(run, uint64(n))
		if over != 0 {
			z, longer = z.Mul(z, factor.SetUint64(run)), uint64(n)
		}
		run = longer
	}
	return z.Mul(z, factor.SetUint64(run))
}
