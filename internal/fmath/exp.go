package fmath

import (
	"math"
	"sync"
)

const (
	ln2Hi = 0x1.62e42fefa39efp-1
	ln2Lo = math.Ln2 - ln2Hi
	// tableSteps is how many entries the tables have for each power of two.
	tableSteps = 128
)

// powersOfTwo holds 2**(i/tableSteps).
var powersOfTwo = sync.OnceValue(func() *[tableSteps]dd {
	root := dd{2, 0}
	for n := 1; n < tableSteps; n *= 2 {
		root = root.sqrt()
	}
	table := [tableSteps]dd{{1, 0}}
	for i := 1; i < tableSteps; i++ {
		table[i] = table[i-1].mul(root)
	}
	return &table
})

// logEntry is a float near the reciprocal of a table point, and minus its logarithm.
type logEntry struct {
	reciprocal float64
	log        dd
}

// logarithms covers the points i/tableSteps from 0.75 to 1.5.
var logarithms = sync.OnceValue(func() *[tableSteps*3/2 + 1]logEntry {
	var table [tableSteps*3/2 + 1]logEntry
	for i := tableSteps * 3 / 4; i < len(table); i++ {
		c := tableSteps / float64(i)
		z := sum(1, -c).div(sum(1, c)) // -log(c) = 2 atanh(z)
		total, square := z, z.mul(z)
		for n := 3.0; math.Abs(z.hi) > 0x1p-90; n += 2 {
			z = z.mul(square)
			total = total.add(z.over(n))
		}
		table[i] = logEntry{c, total.times(2)}
	}
	return &table
})

// expParts returns e**x as fraction * 2**k, for |x| up to a few thousand.
func expParts(x dd) (fraction dd, k int) {
	n := nearest(x.hi * (tableSteps / math.Ln2))
	r := sum(math.FMA(-n, ln2Hi/tableSteps, x.hi), x.lo-n*(ln2Lo/tableSteps))
	h := r.hi
	tail := r.lo + h*h*(1.0/2+h*(1.0/6+h*(1.0/24+h*(1.0/120+h*(1.0/720)))))
	i := int(n)
	base := powersOfTwo()[i&(tableSteps-1)]
	p := product(base.hi, h)
	s := orderedSum(base.hi, p.hi)
	return orderedSum(s.hi, s.lo+(p.lo+base.lo*(1+h)+base.hi*tail)), i >> 7
}

func exp(x dd) float64 {
	switch {
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	}
	fraction, k := expParts(x)
	return fraction.scaled(k)
}

// logParts returns log(x) as log(fraction) + k log(2), for a finite x > 0.
func logParts(x float64) (fraction dd, k float64) {
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	bits := math.Float64bits(x)
	e := int64(bits-math.Float64bits(0.75)) >> 52
	m := math.Float64frombits(bits - uint64(e)<<52)
	entry := &logarithms()[int(m*tableSteps+0.5)]
	p := product(m, entry.reciprocal)
	r := sum(p.hi-1, p.lo)
	h := r.hi
	half := product(h, -h/2)
	tail := h * h * h * (1.0/3 - h*(1.0/4-h*(1.0/5-h*(1.0/6-h*(1.0/7-h*(1.0/8-h*(1.0/9)))))))
	s := orderedSum(h, half.hi)
	s.lo += half.lo + r.lo*(1-h) + tail
	return entry.log.add(s), k + float64(e)
}

func log(x float64) dd {
	fraction, k := logParts(x)
	if k == 0 {
		return fraction
	}
	return dd{ln2Hi, ln2Lo}.times(k).add(fraction)
}

func isPositive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Exp returns e**x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return exp(dd{x, 0})
}

// Exp2 returns 2**x.
func Exp2(x float64) float64 { return Pow(2, x) }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	fraction, k := logParts(x)
	return fraction.div(dd{ln2Hi, ln2Lo}).plus(k).hi
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case x == 0 || !IsFinite(x) || !IsFinite(y):
		return math.Pow(x, y)
	}
	size := math.Abs(x)
	if y >= 1 && y <= 64 && y == float64(int(y)) && (y <= 8 && size > 1e-30 && size < 1e30 || size > 1e-4 && size < 1e4) {
		return wholePower(x, int(y))
	}
	sign := 1.0
	if x < 0 {
		if y != math.Trunc(y) {
			return math.NaN()
		}
		if math.Abs(y) < 1<<53 && int64(y)&1 == 1 {
			sign = -1
		}
	}
	l := log(size)
	if rough := l.hi * y; math.Abs(rough) > 800 {
		return sign * exp(dd{rough, 0})
	}
	return sign * exp(l.times(y))
}

// wholePower returns x**n by squaring, for n >= 1 and a result far from overflow.
func wholePower(x float64, n int) float64 {
	z, square := dd{1, 0}, dd{x, 0}
	for ; n > 1; n >>= 1 {
		if n&1 == 1 {
			z = z.mul(square)
		}
		square = square.mul(square)
	}
	return z.mul(square).hi
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return x
	}
	return math.Copysign(exp(log(math.Abs(x)).over(3)), x)
}
