package bigint

import (
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/gopy/gopy/internal/budget"
)

// ErrNotInvertible is PowMod's error for a negative power that does not exist.
var ErrNotInvertible = errors.New("base is not invertible for the given modulus")

// directGCDWords is the size up to which math/big's quadratic GCD is quick.
const directGCDWords = 1024

// directDivisorWords is the longest divisor that math/big is given.
const directDivisorWords = 1 << 14

// DivMod returns the floor of x/y and the remainder, which has the sign of y.
// The divisor is not zero.
func DivMod(m budget.Meter, x, y *big.Int) (q, r *big.Int, err error) {
	if words(x) <= smallWords && words(y) <= smallWords {
		q, r = new(big.Int).QuoRem(x, y, new(big.Int))
	} else {
		if err = m.Charge(max(words(x), words(y)) * wordBytes); err != nil {
			return nil, nil, err
		}
		if q, r, err = quoRem(m, magnitude(x), magnitude(y)); err != nil {
			return nil, nil, err
		}
		if x.Sign() != y.Sign() {
			q.Neg(q)
		}
		if x.Sign() < 0 {
			r.Neg(r)
		}
	}
	if r.Sign() != 0 && r.Sign() != y.Sign() {
		q.Sub(q, big.NewInt(1))
		r.Add(r, y)
	}
	return q, r, nil
}

// quoRem divides x >= 0 by y > 0. A long quotient is found half at a time, and
// a short one from the leading words of the operands.
func quoRem(m budget.Meter, x, y *big.Int) (q, r *big.Int, err error) {
	n := words(y)
	k := max(words(x)-n, 0) + 1
	// A word of quotient takes some time however short the divisor is, and math/big is slow for a very long one.
	if 2*productWork(max(n, 16), k) <= pieceWork && n <= directDivisorWords {
		if err = spend(m, 2*productWork(n, k)); err != nil {
			return nil, nil, err
		}
		q, r = new(big.Int).QuoRem(x, y, new(big.Int))
		return q, r, nil
	}
	if n > k+2 {
		return quoRemLeading(m, x, y, n-k-1)
	}
	top, rest := split(x, k/2)
	high, r, err := quoRem(m, top, y)
	if err != nil {
		return nil, nil, err
	}
	if q, r, err = quoRem(m, join(r, rest, k/2), y); err != nil {
		return nil, nil, err
	}
	return join(high, q, k/2), r, nil
}

// quoRemLeading estimates the quotient without the last drop words of each
// operand, which can only make it too large, and corrects it.
func quoRemLeading(m budget.Meter, x, y *big.Int, drop int) (q, r *big.Int, err error) {
	x1, x0 := split(x, drop)
	y1, y0 := split(y, drop)
	if q, r, err = quoRem(m, x1, y1); err != nil {
		return nil, nil, err
	}
	excess, err := mul(m, q, y0)
	if err != nil {
		return nil, nil, err
	}
	r = join(r, x0, drop)
	if err = spend(m, float64(drop)); err != nil {
		return nil, nil, err
	}
	for r.Sub(r, excess); r.Sign() < 0; r.Add(r, y) {
		q.Sub(q, big.NewInt(1))
	}
	return q, r, nil
}

// PowMod returns x**e modulo mod, with the sign of mod, which is not zero. A
// negative e raises the inverse of x, or fails with ErrNotInvertible.
func PowMod(m budget.Meter, x, e, mod *big.Int) (*big.Int, error) {
	size := magnitude(mod)
	_, base, err := DivMod(m, x, size)
	if err == nil && e.Sign() < 0 {
		base, err = inverse(m, base, size)
	}
	if err != nil {
		return nil, err
	}
	z, err := powMod(m, base, magnitude(e), size)
	if err == nil && mod.Sign() < 0 && z.Sign() != 0 {
		z.Add(z, mod)
	}
	return z, err
}

func powMod(m budget.Meter, x, e, mod *big.Int) (*big.Int, error) {
	n := float64(words(mod) + 4)
	if work := n * n * float64(e.BitLen()); work <= 2*pieceWork {
		if err := spend(m, work); err != nil {
			return nil, err
		}
		return new(big.Int).Exp(x, e, mod), nil
	}
	if err := m.Charge(4 * words(mod) * wordBytes); err != nil {
		return nil, err
	}
	mulMod := func(a, b *big.Int) (*big.Int, error) {
		z, err := mul(m, a, b)
		if err == nil {
			_, z, err = quoRem(m, z, mod)
		}
		return z, err
	}
	z := big.NewInt(1)
	for i := e.BitLen() - 1; i >= 0; i-- {
		var err error
		if z, err = mulMod(z, z); err == nil && e.Bit(i) == 1 {
			z, err = mulMod(z, x)
		}
		if err != nil {
			return nil, err
		}
	}
	return z, nil
}

// inverse returns the inverse of x modulo mod, where 0 <= x < mod.
func inverse(m budget.Meter, x, mod *big.Int) (*big.Int, error) {
	if n := words(mod); n <= directGCDWords/2 {
		if err := spend(m, float64(8*n*n)); err != nil {
			return nil, err
		}
		if z := new(big.Int).ModInverse(x, mod); z != nil {
			return z, nil
		}
		return nil, ErrNotInvertible
	}
	a, b, u, v := mod, x, big.NewInt(0), big.NewInt(1)
	for b.Sign() != 0 {
		q, r, err := quoRem(m, a, b)
		if err == nil {
			q, err = mul(m, q, v)
		}
		if err != nil {
			return nil, err
		}
		a, b, u, v = b, r, v, q.Sub(u, q)
	}
	if a.BitLen() != 1 {
		return nil, ErrNotInvertible
	}
	return u.Mod(u, mod), nil
}

// GCD returns the greatest common divisor of x and y, which is not negative.
func GCD(m budget.Meter, x, y *big.Int) (*big.Int, error) {
	if words(x)+words(y) <= smallWords {
		return new(big.Int).GCD(nil, nil, x, y), nil
	}
	if err := m.Charge((words(x) + words(y)) * wordBytes); err != nil {
		return nil, err
	}
	a, b := magnitude(x), magnitude(y)
	for {
		if a.Cmp(b) < 0 {
			a, b = b, a
		}
		if b.Sign() == 0 {
			return new(big.Int).Set(a), nil
		}
		if n := words(a); n <= directGCDWords {
			if err := spend(m, float64(4*n*n)); err != nil {
				return nil, err
			}
			return new(big.Int).GCD(nil, nil, a, b), nil
		}
		_, r, err := quoRem(m, a, b)
		if err != nil {
			return nil, err
		}
		if a, b = b, r; words(b) > directGCDWords {
			if a, b, err = lehmerStep(m, a, b); err != nil {
				return nil, err
			}
		}
	}
}

// lehmerStep shortens a > b, keeping their GCD: it runs Euclid's algorithm half
// way on their leading words and applies the same unimodular steps to the whole.
func lehmerStep(m budget.Meter, a, b *big.Int) (*big.Int, *big.Int, error) {
	const leading = 64
	x, _ := split(a, words(a)-leading)
	y, _ := split(b, words(a)-leading)
	rows := [2][2]*big.Int{{big.NewInt(1), big.NewInt(0)}, {big.NewInt(0), big.NewInt(1)}}
	for words(y) > leading/2+1 {
		q, r := new(big.Int).QuoRem(x, y, new(big.Int))
		x, y = y, r
		for i, cofactor := range rows[0] {
			cofactor.Sub(cofactor, new(big.Int).Mul(q, rows[1][i]))
		}
		rows[0], rows[1] = rows[1], rows[0]
	}
	var out [2]*big.Int
	for i, row := range rows {
		left, err := mul(m, a, row[0])
		if err != nil {
			return nil, nil, err
		}
		right, err := mul(m, b, row[1])
		if err != nil {
			return nil, nil, err
		}
		out[i] = left.Abs(left.Add(left, right))
	}
	return out[0], out[1], nil
}

// Sqrt returns the floor of the square root of x, which is not negative.
func Sqrt(m budget.Meter, x *big.Int) (*big.Int, error) {
	if words(x) <= smallWords {
		return shortSqrt(x), nil
	}
	// The root of the upper half, rounded up, is close enough for one step of
	// Newton's method to land at most one too high.
	drop := words(x)/4 - 1
	top, _ := split(x, 2*drop)
	z, err := Sqrt(m, top)
	if err != nil {
		return nil, err
	}
	z.Lsh(z.Add(z, big.NewInt(1)), uint(drop)*bits.UintSize)
	q, _, err := DivMod(m, x, z)
	if err != nil {
		return nil, err
	}
	z.Rsh(z.Add(z, q), 1)
	square, err := mul(m, z, z)
	if err != nil {
		return nil, err
	}
	if square.Cmp(x) > 0 {
		z.Sub(z, big.NewInt(1))
	}
	return z, nil
}

// shortSqrt takes Newton's steps down from the root of a float, each of which doubles the bits that are right.
func shortSqrt(x *big.Int) *big.Int {
	const rightBits = 48
	var work, rest big.Int
	half := uint(max(x.BitLen()-2*rightBits, 0)+1) / 2
	top, _ := work.Rsh(x, 2*half).Float64()
	z := big.NewInt(int64(math.Sqrt(top)) + 1)
	z.Lsh(z, half)
	for right := rightBits - 2; half > 0 && right < z.BitLen(); right *= 2 {
		work.QuoRem(x, z, &rest)
		z.Rsh(z.Add(z, &work), 1)
	}
	for work.Mul(z, z).Cmp(x) > 0 {
		z.Sub(z, rest.SetInt64(1))
	}
	return z
}
