package object

import (
	"math"
	"math/big"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/fmath"
)

// A boxedFloat is an instance of a subclass of float, or a NaN with an identity.
type boxedFloat struct {
	Header
	f float64
}

// NewFloat returns f as an instance of float or of a subclass. Each NaN that it returns
// is a distinct object, as float("nan") is.
func (t *Thread) NewFloat(class *Type, f float64) Value {
	if class == FloatType && f == f {
		return Float(f)
	}
	b := allocate[boxedFloat](t, class, KindBoxedFloat)
	b.f = f
	return b.Value()
}

// AsFloat returns v if it is a float, whatever its class.
func (v Value) AsFloat() (float64, bool) {
	if v.h == &floatHeader {
		return v.PlainFloat(), true
	}
	if b := v.boxedFloat(); b != nil {
		return b.f, true
	}
	return 0, false
}

// A Complex is a complex number.
type Complex struct {
	Header
	C complex128
}

// NewComplex returns c as an instance of complex or of a subclass.
func (t *Thread) NewComplex(class *Type, c complex128) Value {
	z := allocate[Complex](t, class, KindComplex)
	z.C = c
	return z.Value()
}

// intToFloat converts v, for which IsInt holds.
func (t *Thread) intToFloat(v Value) (float64, error) {
	if n, ok := v.AsInt64(); ok {
		return float64(n), nil
	}
	f, ok := bigint.Float(v.Big())
	if !ok {
		return 0, t.Raise(OverflowError, "int too large to convert to float")
	}
	return f, nil
}

// FloatToInt returns f truncated to an int.
func (t *Thread) FloatToInt(f float64) (Value, error) {
	switch {
	case math.Abs(f) < 1<<63:
		return Int(int64(f)), nil
	case f != f:
		return Value{}, t.Raise(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return Value{}, t.Raise(OverflowError, "cannot convert float infinity to integer")
	}
	n, _ := big.NewFloat(f).Int(nil)
	return t.BigInt(n), nil
}

// FloatBinary returns a op b as float defines it, or NotImplemented unless each is an
// int or a float.
func (t *Thread) FloatBinary(op Op, a, b Value) (v Value, err error) {
	x, xFloat := a.AsFloat()
	y, yFloat := b.AsFloat()
	if !xFloat && !a.IsInt() || !yFloat && !b.IsInt() || op == MatMul || op > Pow && op != DivMod {
		return NotImplemented, nil
	}
	if !xFloat {
		x, err = t.intToFloat(a)
	}
	if !yFloat && err == nil {
		y, err = t.intToFloat(b)
	}
	switch {
	case err != nil:
		return Value{}, err
	case op == Add:
		return Float(x + y), nil
	case op == Sub:
		return Float(x - y), nil
	case op == Mul:
		return Float(x * y), nil
	case op == Pow:
		return t.floatPower(x, y)
	case y == 0:
		return Value{}, t.Raise(ZeroDivisionError, "float %s", [...]string{
			TrueDiv: "division by zero", FloorDiv: "floor division by zero", Mod: "modulo by zero", DivMod: "divmod()",
		}[op])
	case op == TrueDiv:
		return Float(x / y), nil
	}
	q, r := floatDivMod(x, y)
	return t.quotientOrRest(op, Float(q), Float(r)), nil
}

// floatDivMod gives the remainder the sign of y, and keeps q*y + r as near to x as it can.
func floatDivMod(x, y float64) (q, r float64) {
	r = math.Mod(x, y)
	q = (x - r) / y
	if r == 0 {
		r = math.Copysign(0, y)
	} else if (r < 0) != (y < 0) {
		q, r = q-1, r+y
	}
	if q == 0 {
		return math.Copysign(0, x/y), r
	}
	whole := math.Floor(q)
	if q-whole > 0.5 {
		whole++
	}
	return whole, r
}

func (t *Thread) floatPower(x, y float64) (Value, error) {
	finite := x-x == 0 && y-y == 0
	switch {
	case finite && x == 0 && y < 0:
		return Value{}, t.Raise(ZeroDivisionError, "0.0 cannot be raised to a negative power")
	case finite && x < 0 && y != math.Trunc(y):
		return t.Binary(Pow, t.NewComplex(ComplexType, complex(x, 0)), Float(y))
	}
	z := fmath.Pow(x, y)
	if finite && math.IsInf(z, 0) {
		const erange = 34
		return Value{}, t.RaiseWith(OverflowError, Int(erange), t.Str("Numerical result out of range"))
	}
	return Float(z), nil
}
