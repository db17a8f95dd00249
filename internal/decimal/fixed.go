package decimal

import (
	"math"
	"math/big"
	"sync"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/budget"
)

// fixed does binary fixed-point arithmetic: its integers are in units of 2**-places. Each of its
// functions is within a few units of the truth.
type fixed struct {
	c      *Calc
	places uint
}

// guardBits are enough to absorb a factor as large as an exponent, or the errors of a series.
const guardBits = 80

// fixedFor returns the arithmetic that has that many decimal places, and charges for all that it holds at once.
func (c *Calc) fixedFor(digits int64) fixed {
	const temporaries = 16
	size := float64(digits)*bitsPerDigit + 8
	if !c.ok(c.Meter.CheckIntBits(size)) || !c.afford(temporaries*size) {
		size = 8
	}
	return fixed{c, uint(size)}
}

func (f fixed) wider(bits uint) fixed { return fixed{f.c, f.places + bits} }

// prepaid is the Meter of a series, whose many temporaries were charged for once.
type prepaid struct{ *Calc }

func (p prepaid) Spend(steps int) error  { return p.Meter.Spend(steps) }
func (p prepaid) Charge(bytes int) error { return p.Meter.Spend(bytes / budget.BytesPerStep) }

// apply returns what an operation of package bigint does, or 1 after an error.
func (f fixed) apply(op func(m budget.Meter, x, y *big.Int) (*big.Int, error), x, y *big.Int) *big.Int {
	if f.c.step() {
		if z, err := op(prepaid{f.c}, x, y); f.c.ok(err) {
			return z
		}
	}
	return big.NewInt(1)
}

func floorDiv(m budget.Meter, x, y *big.Int) (*big.Int, error) {
	q, _, err := bigint.DivMod(m, x, y)
	return q, err
}

func (f fixed) raised(x *big.Int) *big.Int { return new(big.Int).Lsh(x, f.places) }

func (f fixed) mul(x, y *big.Int) *big.Int {
	z := f.apply(bigint.Mul, x, y)
	return z.Rsh(z, f.places)
}

func (f fixed) div(x, y *big.Int) *big.Int { return f.apply(floorDiv, f.raised(x), y) }

func (f fixed) sqrt(x *big.Int) *big.Int {
	return f.apply(func(m budget.Meter, x, _ *big.Int) (*big.Int, error) { return bigint.Sqrt(m, x) }, f.raised(x), nil)
}

// times returns x times a finite number.
func (f fixed) times(x *big.Int, a Number) *big.Int {
	z := f.apply(bigint.Mul, x, f.c.padded(a.coefficient(), max(a.Exponent, 0)).toBig())
	if a.Exponent < 0 {
		z = f.apply(floorDiv, z, f.c.tenTo(-a.Exponent).toBig())
	}
	if a.Negative() {
		z.Neg(z)
	}
	return z
}

func (f fixed) one() *big.Int { return f.raised(big.NewInt(1)) }

// toNumber returns x with that many decimal places.
func (f fixed) toNumber(x *big.Int, digits int64) Number {
	z := f.mul(x, f.c.tenTo(digits).toBig())
	return finite(z.Sign() < 0, adopt(z.Abs(z)), -digits)
}

// logSmall takes the logarithm of an integer or fraction from 1 to 10, by square roots and then the series for atanh.
func (f fixed) logSmall(x *big.Int) *big.Int {
	roots := 1 + uint(math.Sqrt(float64(f.places)))/5
	w := f.wider(roots + guardBits/2)
	x = new(big.Int).Lsh(x, w.places-f.places)
	for i := uint(0); i < roots && f.c.err == nil; i++ {
		x = w.sqrt(x)
	}
	one := w.one()
	term := w.div(new(big.Int).Sub(x, one), new(big.Int).Add(x, one))
	square, total := w.mul(term, term), new(big.Int)
	var odd, part, rest big.Int
	for i := int64(1); term.Sign() > 0 && f.c.err == nil; i, term = i+2, w.mul(term, square) {
		part.QuoRem(term, odd.SetInt64(i), &rest)
		total.Add(total, &part)
	}
	return total.Rsh(total, guardBits/2-1)
}

const tabledLogPlaces = 1024

var tabledLogTen = sync.OnceValue(func() *big.Int {
	f := fixed{&Calc{Meter: unlimited{}}, tabledLogPlaces}
	return f.logSmall(f.raised(big.NewInt(10)))
})

type unlimited struct{ budget.Unlimited }

func (unlimited) CheckIntBits(float64) error { return nil }
func (unlimited) CheckTextBytes(int64) error { return nil }

func (f fixed) logTen() *big.Int {
	if f.places <= tabledLogPlaces {
		return new(big.Int).Rsh(tabledLogTen(), tabledLogPlaces-f.places)
	}
	return f.logSmall(f.raised(big.NewInt(10)))
}

// log takes the logarithm of the magnitude of a finite number that is not zero.
func (f fixed) log(a Number) *big.Int {
	w, tens := f.wider(guardBits), f.c.Adjusted(a)
	z := w.logSmall(w.times(w.one(), finite(false, a.coefficient(), a.Exponent-tens)))
	if tens != 0 {
		z.Add(z, w.times(w.logTen(), FromInt(tens)))
	}
	return z.Rsh(z, guardBits)
}

// exp returns e**x with that many digits after the first, by halving, Taylor's series and squaring.
func (f fixed) exp(x *big.Int, digits int64) Number {
	halvings := 2 + uint(math.Sqrt(float64(f.places)))
	w := f.wider(halvings + guardBits)
	logTen, rest := w.logTen(), new(big.Int).Lsh(x, w.places-f.places)
	tens := w.apply(floorDiv, rest, logTen)
	rest.Sub(rest, w.apply(bigint.Mul, tens, logTen)).Rsh(rest, halvings)
	total := new(big.Int)
	var count, left big.Int
	for i, term := int64(1), w.one(); term.Sign() > 0 && f.c.err == nil; i++ {
		total.Add(total, term)
		term = w.mul(term, rest)
		term.QuoRem(term, count.SetInt64(i), &left)
	}
	for i := uint(0); i < halvings && f.c.err == nil; i++ {
		total = w.mul(total, total)
	}
	a := w.toNumber(total, digits)
	a.Exponent += saturated(tens)
	return a
}

// saturated returns an exponent, or one as far out of every range.
func saturated(z *big.Int) int64 {
	if !z.IsInt64() {
		return int64(z.Sign()) * farExponent
	}
	return min(max(z.Int64(), -farExponent), farExponent)
}
