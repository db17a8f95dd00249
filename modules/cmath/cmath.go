// Package cmath is Python's cmath module. It is not for importing by hosts.
package cmath

import (
	"math"

	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/numbers"
)

// Module describes cmath.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "cmath",
		Doc:  "Mathematical functions of complex numbers.",
		Functions: object.Methods{
			{Name: "acos", Params: "z, /", Func: partial(fmath.ComplexAcos)},
			{Name: "acosh", Params: "z, /", Func: partial(fmath.ComplexAcosh)},
			{Name: "asin", Params: "z, /", Func: partial(fmath.ComplexAsin)},
			{Name: "asinh", Params: "z, /", Func: partial(fmath.ComplexAsinh)},
			{Name: "atan", Params: "z, /", Func: partial(fmath.ComplexAtan)},
			{Name: "atanh", Params: "z, /", Func: partial(fmath.ComplexAtanh)},
			{Name: "cos", Params: "z, /", Func: growing(fmath.ComplexCos)},
			{Name: "cosh", Params: "z, /", Func: growing(fmath.ComplexCosh)},
			{Name: "exp", Params: "z, /", Func: growing(fmath.ComplexExp)},
			{Name: "isclose", Params: "a, b, *, rel_tol=1e-09, abs_tol=0.0", Func: isClose},
			{Name: "isfinite", Params: "z, /", Func: predicate(isFinite)},
			{Name: "isinf", Params: "z, /", Func: predicate(isInf)},
			{Name: "isnan", Params: "z, /", Func: predicate(isNaN)},
			{Name: "log", Params: "z, base=?, /", Func: log},
			{Name: "log10", Params: "z, /", Func: partial(log10)},
			{Name: "phase", Params: "z, /", Func: phase},
			{Name: "polar", Params: "z, /", Func: polar},
			{Name: "rect", Params: "r, phi, /", Func: rect},
			{Name: "sin", Params: "z, /", Func: growing(fmath.ComplexSin)},
			{Name: "sinh", Params: "z, /", Func: growing(fmath.ComplexSinh)},
			{Name: "sqrt", Params: "z, /", Func: partial(fmath.ComplexSqrt)},
			{Name: "tan", Params: "z, /", Func: growing(fmath.ComplexTan)},
			{Name: "tanh", Params: "z, /", Func: growing(fmath.ComplexTanh)},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			nan := math.Abs(math.NaN())
			m.Add(t, "pi", object.Float(math.Pi))
			m.Add(t, "e", object.Float(math.E))
			m.Add(t, "tau", object.Float(2*math.Pi))
			m.Add(t, "inf", object.Float(math.Inf(1)))
			m.Add(t, "infj", t.NewComplex(object.ComplexType, complex(0, math.Inf(1))))
			m.Add(t, "nan", t.NewFloat(object.FloatType, nan))
			m.Add(t, "nanj", t.NewComplex(object.ComplexType, complex(0, nan)))
			return nil
		},
	}
}

func isFinite(z complex128) bool { return fmath.IsFinite(real(z)) && fmath.IsFinite(imag(z)) }
func isInf(z complex128) bool    { return math.IsInf(real(z), 0) || math.IsInf(imag(z), 0) }
func isNaN(z complex128) bool    { return math.IsNaN(real(z)) || math.IsNaN(imag(z)) }
func abs(z complex128) float64   { return fmath.Hypot(real(z), imag(z)) }

func domainError(t *object.Thread) error { return t.Raise(object.ValueError, "math domain error") }
func rangeError(t *object.Thread) error  { return t.Raise(object.OverflowError, "math range error") }

// apply returns f(v). An infinite result from a finite argument is the error
// that infinite makes.
func apply(t *object.Thread, f func(complex128) complex128, v object.Value, infinite func(*object.Thread) error) (complex128, error) {
	z, err := numbers.AsComplex(t, v)
	if err != nil {
		return 0, err
	}
	w := f(z)
	switch {
	case isNaN(w) && !isNaN(z):
		err = domainError(t)
	case isInf(w) && isFinite(z):
		err = infinite(t)
	}
	return w, err
}

func checked(f func(complex128) complex128, infinite func(*object.Thread) error) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		w, err := apply(t, f, args[0], infinite)
		return t.NewComplex(object.ComplexType, w), err
	}
}

func partial(f func(complex128) complex128) object.Func { return checked(f, domainError) }
func growing(f func(complex128) complex128) object.Func { return checked(f, rangeError) }

func predicate(f func(complex128) bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		z, err := numbers.AsComplex(t, args[0])
		return object.Bool(f(z)), err
	}
}

func log10(z complex128) complex128 {
	z = fmath.ComplexLog(z)
	return complex(real(z)/math.Ln10, imag(z)/math.Ln10)
}

func log(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	w, err := apply(t, fmath.ComplexLog, args[0], domainError)
	if err != nil || args[1].Absent() {
		return t.NewComplex(object.ComplexType, w), err
	}
	unit, err := apply(t, fmath.ComplexLog, args[1], domainError)
	if err == nil && unit == 0 {
		err = domainError(t)
	}
	return t.NewComplex(object.ComplexType, numbers.Quotient(w, unit)), err
}

func phase(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	z, err := numbers.AsComplex(t, args[0])
	return t.NewFloat(object.FloatType, fmath.Atan2(imag(z), real(z))), err
}

func polar(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	z, err := numbers.AsComplex(t, args[0])
	if err == nil && isFinite(z) && math.IsInf(abs(z), 0) {
		err = rangeError(t)
	}
	return t.Tuple(t.NewFloat(object.FloatType, abs(z)), t.NewFloat(object.FloatType, fmath.Atan2(imag(z), real(z)))), err
}

func twoFloats(t *object.Thread, args object.Args) (x, y float64, err error) {
	if x, err = t.ToFloat(args[0]); err == nil {
		y, err = t.ToFloat(args[1])
	}
	return x, y, err
}

func rect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	r, phi, err := twoFloats(t, args)
	if err == nil && math.IsInf(phi, 0) && r != 0 && !math.IsNaN(r) {
		err = domainError(t)
	}
	return t.NewComplex(object.ComplexType, fmath.Rect(r, phi)), err
}

func isClose(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	a, err := numbers.AsComplex(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	b, err := numbers.AsComplex(t, args[1])
	if err != nil {
		return object.Value{}, err
	}
	relative, absolute, err := twoFloats(t, args[2:])
	if err == nil && (relative < 0 || absolute < 0) {
		err = t.Raise(object.ValueError, "tolerances must be non-negative")
	}
	gap := abs(a - b)
	return object.Bool(a == b || !isInf(a) && !isInf(b) && (gap <= relative*max(abs(a), abs(b)) || gap <= absolute)), err
}
