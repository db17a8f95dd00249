// Package decimal is the General Decimal Arithmetic Specification, under a budget. A coefficient
// of up to 37 digits takes no allocation.
package decimal

import (
	"math/big"

	"github.com/gopy/gopy/internal/budget"
)

// The limits of a Context. An intermediate exponent may be three times as large, and still fits an int64.
const (
	MaxPrec  = 999_999_999_999_999_999
	MaxEmax  = MaxPrec
	MinEmin  = -MaxEmax
	MinEtiny = MinEmin - MaxPrec + 1
)

// farExponent stands for any exponent that is further out of every context's range.
const farExponent = 4 * MaxEmax

// Signals is a set of the exceptional conditions of operations.
type Signals uint16

// The conditions, in the order in which Python shows them.
const (
	Clamped Signals = 1 << iota
	ConversionSyntax
	DivisionByZero
	DivisionImpossible
	DivisionUndefined
	Inexact
	InvalidOperation
	FloatOperation
	Overflow
	Rounded
	Subnormal
	Underflow
)

// AnyInvalid has the conditions that are all signalled as an invalid operation.
const AnyInvalid = ConversionSyntax | DivisionImpossible | DivisionUndefined | InvalidOperation

// A Context has the settings that results are rounded to.
type Context struct {
	Prec, Emin, Emax int64
	Rounding         Rounding
	Clamp            bool // No exponent is above Etop.
	Capitals         bool // An exponent is written with E.
}

// Etiny returns the lowest exponent of a subnormal result.
func (c *Context) Etiny() int64 { return c.Emin - c.Prec + 1 }

// Etop returns the highest exponent of a result that has every digit.
func (c *Context) Etop() int64 { return c.Emax - c.Prec + 1 }

func (c *Context) highestExponent() int64 {
	if c.Clamp {
		return c.Etop()
	}
	return c.Emax
}

// A Meter is a budget that also limits the size of one integer, and of one text.
type Meter interface {
	budget.Meter
	CheckIntBits(size float64) error
	CheckTextBytes(size int64) error
}

// A Calc works out operations in its Context, and gathers their signals. Once the Meter has failed, they
// end quickly with meaningless results, and End returns the error. It keeps scratch space, and so is worth reusing.
type Calc struct {
	Context
	Meter   Meter `heap:"weak"`
	signals Signals
	err     error
	scratch struct{ x, y, quotient, remainder big.Int }
}

// End returns the signals and the first error since it was last called.
func (c *Calc) End() (signals Signals, err error) {
	if signals, c.signals = c.signals, 0; c.err != nil {
		err, c.err = c.err, nil
	}
	return signals, err
}

// Signal adds to what End returns.
func (c *Calc) Signal(signals Signals) { c.signals |= signals }

// Invalid signals a kind of InvalidOperation, and returns its result.
func (c *Calc) Invalid(condition Signals) Number {
	c.signals |= condition
	return quietNaN()
}

// ok keeps err if it is the first, and reports whether there has been none.
func (c *Calc) ok(err error) bool {
	if c.err == nil {
		c.err = err
	}
	return c.err == nil
}

// step pays for one turn of a loop, and reports whether it may go on.
func (c *Calc) step() bool { return c.err == nil && c.ok(c.Meter.Spend(1)) }

// firstNaN returns the result of an operation that has a NaN among its operands.
func (c *Calc) firstNaN(operands ...Number) (first Number) {
	for _, a := range operands {
		if a.Form() == SignalingNaN {
			c.signals |= InvalidOperation
			first = a
			break
		}
		if !first.IsNaN() {
			first = a
		}
	}
	return c.Fit(first.withForm(QuietNaN))
}
