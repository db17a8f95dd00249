package math

import (
	"math"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/object"
)

func domainError(t *object.Thread) error { return t.Raise(object.ValueError, "math domain error") }
func rangeError(t *object.Thread) error  { return t.Raise(object.OverflowError, "math range error") }

func isInf(x float64) bool { return math.IsInf(x, 0) }

// floats converts each of values into out.
func floats(t *object.Thread, values []object.Value, out []float64) (err error) {
	for i := 0; i < len(out) && err == nil; i++ {
		out[i], err = t.ToFloat(values[i])
	}
	return err
}

// checked wraps a function of one float. An infinite result from a finite
// argument is a domain error at a pole, and otherwise an overflow.
func checked(f func(float64) float64, isPole func(float64) bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		x, err := t.ToFloat(args[0])
		if err != nil {
			return object.Value{}, err
		}
		switch y := f(x); {
		case fmath.IsFinite(y):
			return object.Float(y), nil
		case math.IsNaN(x) || isInf(x) && isInf(y):
			return t.NewFloat(object.FloatType, y), nil
		case math.IsNaN(y) || isPole(x):
			return object.Value{}, domainError(t)
		}
		return object.Value{}, rangeError(t)
	}
}

func partial(f func(float64) float64) object.Func { return checked(f, fmath.IsFinite) }
func growing(f func(float64) float64) object.Func { return checked(f, math.IsNaN) }

func withPoles(f func(float64) float64) object.Func {
	return checked(f, func(x float64) bool { return x <= 0 && x == math.Floor(x) })
}

func scaling(factor float64) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		x, err := t.ToFloat(args[0])
		return t.NewFloat(object.FloatType, x*factor), err
	}
}

func predicate(f func(float64) bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		x, err := t.ToFloat(args[0])
		return object.Bool(f(x)), err
	}
}

func ofTwo(f func(x, y float64) float64) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		var x [2]float64
		if err := floats(t, args, x[:]); err != nil {
			return object.Value{}, err
		}
		z := f(x[0], x[1])
		if math.IsNaN(z) && !math.IsNaN(x[0]) && !math.IsNaN(x[1]) {
			return object.Value{}, domainError(t)
		}
		return t.NewFloat(object.FloatType, z), nil
	}
}

func pow(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var x [2]float64
	if err := floats(t, args, x[:]); err != nil {
		return object.Value{}, err
	}
	switch z := fmath.Pow(x[0], x[1]); {
	case fmath.IsFinite(z) || !fmath.IsFinite(x[0]) || !fmath.IsFinite(x[1]):
		return t.NewFloat(object.FloatType, z), nil
	case math.IsNaN(z) || x[0] == 0:
		return object.Value{}, domainError(t)
	}
	return object.Value{}, rangeError(t)
}

func fma(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var x [3]float64
	if err := floats(t, args, x[:]); err != nil {
		return object.Value{}, err
	}
	z, largest := math.FMA(x[0], x[1], x[2]), max(math.Abs(x[0]), math.Abs(x[1]), math.Abs(x[2]))
	switch {
	case math.IsNaN(z) && !math.IsNaN(largest):
		return object.Value{}, t.Raise(object.ValueError, "invalid operation in fma")
	case isInf(z) && !isInf(largest):
		return object.Value{}, t.Raise(object.OverflowError, "overflow in fma")
	}
	return t.NewFloat(object.FloatType, z), nil
}

// logOf also takes ints that are too large for a float.
func logOf(t *object.Thread, f func(float64) float64, v object.Value) (float64, error) {
	if v.IsInt() && !v.IsSmall() && v.Big().Sign() > 0 {
		if _, fits := bigint.Float(v.Big()); !fits {
			fraction, exponent := bigint.Frexp(v.Big())
			return f(fraction) + float64(f(2)*float64(exponent)), nil
		}
	}
	if v.IsInt() && !v.IsSmall() && v.Big().Sign() < 0 {
		return 0, domainError(t)
	}
	if v.IsInt() {
		v = t.ExactInt(v)
	}
	x, err := t.ToFloat(v)
	if err == nil && x <= 0 {
		err = domainError(t)
	}
	return f(x), err
}

func logarithm(f func(float64) float64) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		y, err := logOf(t, f, args[0])
		if err != nil || len(args) == 1 || args[1].Absent() {
			return t.NewFloat(object.FloatType, y), err
		}
		unit, err := logOf(t, f, args[1])
		if err != nil {
			return object.Value{}, err
		}
		return t.Binary(object.TrueDiv, t.NewFloat(object.FloatType, y), t.NewFloat(object.FloatType, unit))
	}
}

func rounding(method string, f func(float64) float64) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if !args[0].IsPlainFloat() {
			if v, err := t.CallOptional(args[0], method); err != nil || v.Present() {
				return v, err
			}
		}
		x, err := t.ToFloat(args[0])
		if err != nil {
			return object.Value{}, err
		}
		return t.FloatToInt(f(x))
	}
}

func trunc(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	v, err := t.CallOptional(args[0], "__trunc__")
	if err == nil && v.Absent() {
		err = t.Raise(object.TypeError, "type %s doesn't define __trunc__ method", args[0].TypeName())
	}
	return v, err
}

func frexp(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	x, err := t.ToFloat(args[0])
	fraction, exponent := math.Frexp(x)
	return t.Tuple(t.NewFloat(object.FloatType, fraction), object.Int(exponent)), err
}

func ldexp(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	x, err := t.ToFloat(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if !args[1].IsInt() {
		return object.Value{}, t.Raise(object.TypeError, "Expected an int as second argument to ldexp.")
	}
	const beyondAnyFloat = 5000
	exponent, _ := bigint.Float(args[1].Big())
	y := math.Ldexp(x, int(max(-beyondAnyFloat, min(exponent, beyondAnyFloat))))
	if isInf(y) && !isInf(x) {
		return object.Value{}, rangeError(t)
	}
	return t.NewFloat(object.FloatType, y), nil
}

func modf(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	x, err := t.ToFloat(args[0])
	whole, fraction := math.Modf(x)
	if isInf(x) {
		fraction = math.Copysign(0, x)
	}
	return t.Tuple(t.NewFloat(object.FloatType, fraction), t.NewFloat(object.FloatType, whole)), err
}

func isClose(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var x [4]float64
	if err := floats(t, args, x[:]); err != nil {
		return object.Value{}, err
	}
	a, b, relative, absolute := x[0], x[1], x[2], x[3]
	if relative < 0 || absolute < 0 {
		return object.Value{}, t.Raise(object.ValueError, "tolerances must be non-negative")
	}
	gap, size := math.Abs(a-b), max(math.Abs(a), math.Abs(b))
	return object.Bool(a == b || !isInf(size) && (gap <= relative*size || gap <= absolute)), nil
}

func ulp(x float64) float64 {
	x = math.Abs(x)
	switch {
	case !fmath.IsFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

// rank numbers the floats in order, with both zeros at 1<<63.
func rank(x float64) uint64 {
	if x < 0 {
		return -math.Float64bits(x)
	}
	return math.Float64bits(x) | 1<<63
}

func nextAfter(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var ends [2]float64
	if err := floats(t, args, ends[:]); err != nil {
		return object.Value{}, err
	}
	x, y, steps := ends[0], ends[1], uint64(1)
	if args[2].Given() {
		n, err := natural(t, args[2], "steps must be a non-negative integer")
		if err != nil {
			return object.Value{}, err
		}
		if steps = math.MaxUint64; n.IsUint64() {
			steps = n.Uint64()
		}
	}
	from, to := rank(x), rank(y)
	switch {
	case steps == 0 || math.IsNaN(x):
		return t.NewFloat(object.FloatType, x), nil
	case math.IsNaN(y) || from == to || max(from, to)-min(from, to) < steps:
		return t.NewFloat(object.FloatType, y), nil
	case from > to:
		steps = -steps
	}
	if to = from + steps; to < 1<<63 || to == 1<<63 && x < 0 {
		return object.Float(math.Float64frombits(-to)), nil
	}
	return object.Float(math.Float64frombits(to - 1<<63)), nil
}
