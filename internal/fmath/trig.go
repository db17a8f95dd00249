package fmath

import (
	"math"
	"math/big"
	"sync"
)

const (
	halfPiHi  = 0x1.921fb54442d18p0
	halfPiMid = 0x1.1a62633145c07p-54
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
	// angleSteps is how many entries the table has for each radian.
	angleSteps = 64
	// piBits is enough of pi to reduce the largest float.
	piBits = 1280
)

type sineCosine struct{ sin, cos dd }

// angles covers 0 to just past pi/4.
var angles = sync.OnceValue(func() *[angleSteps]sineCosine {
	step, term := sineCosine{cos: dd{1, 0}}, dd{1, 0}
	for n := 1.0; n < 16; n += 2 {
		term = term.over(n * angleSteps)
		step.sin = step.sin.add(term)
		term = term.over(-(n + 1) * angleSteps)
		step.cos = step.cos.add(term)
	}
	table := [angleSteps]sineCosine{{cos: dd{1, 0}}}
	for i := 1; i < angleSteps; i++ {
		a := table[i-1]
		table[i] = sineCosine{a.sin.mul(step.cos).add(a.cos.mul(step.sin)), a.cos.mul(step.cos).sub(a.sin.mul(step.sin))}
	}
	return &table
})

// scaledHalfPi is pi/2 * 2**piBits, by Machin's formula.
var scaledHalfPi = sync.OnceValue(func() *big.Int {
	arccot := func(x, weight int64) *big.Int {
		total, term := new(big.Int), big.NewInt(weight)
		term.Quo(term.Lsh(term, piBits), big.NewInt(x))
		for n := int64(1); term.Sign() != 0; n += 2 {
			total.Add(total, new(big.Int).Quo(term, big.NewInt(n)))
			term.Quo(term, big.NewInt(-x*x))
		}
		return total
	}
	return new(big.Int).Sub(arccot(5, 8), arccot(239, 2))
})

// reduce returns x >= 0 as quarter turns and a rest of at most about pi/4.
func reduce(x float64) (quarters int, rest dd) {
	if x < 1<<30 {
		n := nearest(x * (2 / math.Pi))
		return int(n), dd{math.FMA(-n, halfPiHi, x), 0}.sub(product(n, halfPiMid)).plus(-n * halfPiLo)
	}
	wide, unit := big.NewFloat(x), scaledHalfPi()
	whole, _ := wide.SetMantExp(wide, piBits).Int(nil)
	half := new(big.Int).Rsh(unit, 1)
	q, r := new(big.Int).QuoRem(whole.Add(whole, half), unit, new(big.Int))
	wide = new(big.Float).SetInt(r.Sub(r, half))
	rest.hi, _ = wide.SetMantExp(wide, -piBits).Float64()
	rest.lo, _ = wide.Sub(wide, big.NewFloat(rest.hi)).Float64()
	return int(q.Bit(0) + 2*q.Bit(1)), rest
}

// sine returns the sine of rest plus some quarter turns.
func sine(quarters int, rest dd) dd {
	negative := quarters&2 != 0
	if rest.hi < 0 {
		rest, negative = rest.neg(), negative != (quarters&1 == 0)
	}
	n := nearest(rest.hi * angleSteps)
	entry := &angles()[int(n)]
	value, slope := entry.sin, entry.cos
	if quarters&1 != 0 {
		value, slope = slope, value.neg()
	}
	r := sum(rest.hi-n/angleSteps, rest.lo)
	square := r.hi * r.hi
	sinTail := r.lo - r.hi*square*(1.0/6-square*(1.0/120-square*(1.0/5040)))
	cosTail := -r.hi*r.lo - square*(1.0/2-square*(1.0/24-square*(1.0/720)))
	p := product(slope.hi, r.hi)
	s := sum(value.hi, p.hi)
	z := orderedSum(s.hi, s.lo+p.lo+value.lo+slope.lo*r.hi+slope.hi*sinTail+value.hi*cosTail)
	if negative {
		return z.neg()
	}
	return z
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return math.Sin(x)
	}
	return math.Copysign(1, x) * sine(reduce(math.Abs(x))).hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !IsFinite(x) {
		return math.NaN()
	}
	quarters, rest := reduce(math.Abs(x))
	return sine(quarters+1, rest).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return math.Tan(x)
	}
	quarters, rest := reduce(math.Abs(x))
	return math.Copysign(1, x) * sine(quarters, rest).div(sine(quarters+1, rest)).hi
}

// angle returns the direction of (x, y), for y >= 0 and moderate magnitudes, by
// correcting Go's answer with one step of Newton's method.
func angle(y, x dd) float64 {
	guess := math.Atan2(y.hi, x.hi)
	quarters, rest := reduce(guess)
	sin, cos := sine(quarters, rest), sine(quarters+1, rest)
	return guess + y.mul(cos).sub(x.mul(sin)).hi/(x.hi*cos.hi+y.hi*sin.hi)
}

// Atan2 returns the direction of the point (x, y).
func Atan2(y, x float64) float64 {
	a := math.Abs(y)
	if ratio := a / math.Abs(x); !(ratio > 1e-30 && ratio < 1e30) {
		return math.Copysign(math.Atan2(a, x), y)
	}
	if a < 1e-200 || a > 1e200 {
		var e int
		a, e = math.Frexp(a)
		x = math.Ldexp(x, -e)
	}
	return math.Copysign(angle(dd{a, 0}, dd{x, 0}), y)
}

// Atan returns the inverse tangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x*x).
func otherLeg(x float64) dd { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Asin returns the inverse sine of x.
func Asin(x float64) float64 {
	if a := math.Abs(x); a < 1 {
		return math.Copysign(angle(dd{a, 0}, otherLeg(x)), x)
	}
	return math.Asin(x)
}

// Acos returns the inverse cosine of x.
func Acos(x float64) float64 {
	if math.Abs(x) < 1 {
		return angle(otherLeg(x), dd{x, 0})
	}
	return math.Acos(x)
}
