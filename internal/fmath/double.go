// Package fmath computes the elementary functions with the digits that CPython
// prints, which Go's math package misses in the last place. The work is done in
// double-double arithmetic, to about 68 bits, so that all but a few results in a
// hundred thousand are correctly rounded. Special values follow C99.
package fmath

import "math"

// dd is the unevaluated sum hi + lo, where lo is at most half an ulp of hi.
type dd struct{ hi, lo float64 }

// sum returns a + b exactly.
func sum(a, b float64) dd {
	s := a + b
	v := s - a
	return dd{s, (a - (s - v)) + (b - v)}
}

// orderedSum returns a + b exactly, given that |a| >= |b|.
func orderedSum(a, b float64) dd {
	s := a + b
	return dd{s, b - (s - a)}
}

// product returns a * b exactly. The conversion forbids fusing with a later sum.
func product(a, b float64) dd {
	p := float64(a * b)
	return dd{p, math.FMA(a, b, -p)}
}

func (a dd) neg() dd { return dd{-a.hi, -a.lo} }

func (a dd) add(b dd) dd {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a dd) sub(b dd) dd { return a.add(b.neg()) }

func (a dd) plus(b float64) dd {
	s := sum(a.hi, b)
	return orderedSum(s.hi, s.lo+a.lo)
}

func (a dd) mul(b dd) dd {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(a.hi*b.lo+a.lo*b.hi))
}

func (a dd) times(b float64) dd {
	p := product(a.hi, b)
	return orderedSum(p.hi, p.lo+a.lo*b)
}

func (a dd) div(b dd) dd {
	q := a.hi / b.hi
	return orderedSum(q, a.sub(b.times(q)).hi/b.hi)
}

func (a dd) over(b float64) dd { return a.div(dd{b, 0}) }

func (a dd) sqrt() dd {
	if a.hi == 0 {
		return a
	}
	r := math.Sqrt(a.hi)
	return orderedSum(r, (math.FMA(-r, r, a.hi)+a.lo)/(2*r))
}

// scaled returns a * 2**k, rounded once even when the result is subnormal.
func (a dd) scaled(k int) float64 {
	if -900 < k && k < 900 {
		return a.hi * math.Float64frombits(uint64(k+1023)<<52)
	}
	r := math.Ldexp(a.hi, k)
	if math.Abs(r) > 0x1p-1022 || a.lo == 0 {
		return r
	}
	lost := a.hi - math.Ldexp(r, -k)
	if math.Abs(lost) == math.Ldexp(1, -1075-k) && (lost > 0) == (a.lo > 0) {
		r += math.Copysign(math.SmallestNonzeroFloat64, lost)
	}
	return r
}

// nearest rounds x, of a magnitude below 2**51, to an integer.
func nearest(x float64) float64 { return float64(x) + 0x1.8p52 - 0x1.8p52 }

// IsFinite reports whether x is neither infinite nor a NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
