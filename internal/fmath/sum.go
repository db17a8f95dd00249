package fmath

import (
	"math"

	"github.com/gopy/gopy/internal/budget"
)

// Hypot returns the Euclidean length of a vector.
func Hypot(coordinates ...float64) float64 {
	length, _ := Norm(budget.Unlimited{}, coordinates)
	return length
}

// Norm is Hypot for any number of coordinates.
func Norm(m budget.Meter, coordinates []float64) (float64, error) {
	largest, pace := 0.0, budget.Pace{Meter: m}
	for _, x := range coordinates {
		if math.IsInf(x, 0) || !pace.Advance(1) {
			return math.Inf(1), pace.Err
		}
		largest = max(largest, math.Abs(x))
	}
	if largest == 0 || math.IsNaN(largest) {
		return largest, nil
	}
	scale, k := 1.0, 0
	if largest > 1e100 {
		scale, k = 0x1p-600, 600
	} else if largest < 1e-100 {
		scale, k = 0x1p600, -600
	}
	var total dd
	for _, x := range coordinates {
		if total = total.add(product(x*scale, x*scale)); !pace.Advance(2) {
			break
		}
	}
	return total.sqrt().scaled(k), pace.Err
}

// A Sum adds finite floats without error, as Shewchuk's expansion of partial
// sums that do not overlap, of which there are never more than about forty.
type Sum struct{ partials []float64 }

// Add adds x, and reports whether the sum is still finite.
func (s *Sum) Add(x float64) bool {
	if s.partials == nil {
		s.partials = make([]float64, 0, 8)
	}
	kept := s.partials[:0]
	for _, p := range s.partials {
		if math.Abs(x) < math.Abs(p) {
			x, p = p, x
		}
		pair := orderedSum(x, p)
		if x = pair.hi; pair.lo != 0 {
			kept = append(kept, pair.lo)
		}
	}
	if s.partials = kept; x != 0 {
		s.partials = append(kept, x)
	}
	return IsFinite(x)
}

// Total returns the sum, correctly rounded.
func (s *Sum) Total() float64 {
	var total dd
	i := len(s.partials) - 1
	for ; i >= 0 && total.lo == 0; i-- {
		total = sum(total.hi, s.partials[i])
	}
	// What looked like a tie is none if a smaller partial leans the same way.
	if i >= 0 && (total.lo < 0) == (s.partials[i] < 0) {
		if next := total.hi + 2*total.lo; next-total.hi == 2*total.lo {
			return next
		}
	}
	return total.hi
}

// A Dot accumulates products in three times the precision of a float.
type Dot struct{ hi, mid, lo float64 }

// Add adds x*y, unless the total would not be finite, and reports whether it did.
func (d *Dot) Add(x, y float64) bool {
	p := product(x, y)
	top := sum(d.hi, p.hi)
	if !IsFinite(top.hi) {
		return false
	}
	low := sum(d.mid, p.lo)
	mid := sum(low.hi, top.lo)
	*d = Dot{top.hi, mid.hi, d.lo + low.lo + mid.lo}
	return true
}

// Total returns the sum of the products.
func (d *Dot) Total() float64 {
	s := sum(d.mid, d.hi)
	return d.lo + s.lo + s.hi
}
