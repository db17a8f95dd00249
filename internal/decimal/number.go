package decimal

import (
	"math/big"
	"math/bits"
)

// A Form says whether a Number is finite.
type Form uint8

// The forms, in their total order.
const (
	Finite Form = iota
	Infinite
	SignalingNaN
	QuietNaN
)

// A Number is a coefficient times a power of ten, an infinity, or a NaN whose coefficient is its payload.
// It has four words, which is the most that Go keeps in registers.
type Number struct {
	lo       uint64
	tagged   uint64 // The coefficient's hi, then the form and the sign.
	big      *big.Int
	Exponent int64 // Zero unless it is finite.
}

const (
	signMask = 1
	formMask = 6
	tagBits  = 3
)

func finite(negative bool, x natural, exponent int64) Number {
	return Number{x.lo, x.hi << tagBits, x.big, exponent}.WithSign(negative)
}

func zero(negative bool) Number     { return Number{}.WithSign(negative) }
func infinity(negative bool) Number { return zero(negative).withForm(Infinite) }
func quietNaN() Number              { return Number{}.withForm(QuietNaN) }

func (a Number) coefficient() natural { return natural{a.lo, a.tagged >> tagBits, a.big} }

// Form returns the form of a.
func (a Number) Form() Form { return Form(a.tagged & formMask >> 1) }

// Negative returns the sign of a, which zeros and NaNs have too.
func (a Number) Negative() bool { return a.tagged&signMask != 0 }

// IsNaN reports whether a is a NaN of either kind.
func (a Number) IsNaN() bool { return a.Form() >= SignalingNaN }

// IsZero reports whether a is a zero of either sign.
func (a Number) IsZero() bool { return a.lo|a.tagged&^signMask == 0 }

// WithSign returns a, negative or not.
func (a Number) WithSign(negative bool) Number {
	if a.tagged &^= signMask; negative {
		a.tagged |= signMask
	}
	return a
}

func (a Number) withForm(form Form) Number {
	a.tagged = a.tagged&^formMask | uint64(form)<<1
	return a
}

// with returns a number that has the sign and the form of a.
func (a Number) with(x natural, exponent int64) Number {
	return Number{x.lo, x.hi<<tagBits | a.tagged&(formMask|signMask), x.big, exponent}
}

// HeapBytes returns the size of the memory that a points to.
func (a Number) HeapBytes() int {
	if a.big == nil {
		return 0
	}
	return (4 + cap(a.big.Bits())) * bits.UintSize / 8
}
