// Package math is Python's math module. It is not for importing by hosts.
package math

import (
	"math"

	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/object"
)

// Module describes math.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "math",
		Doc:  "Mathematical functions of real numbers.",
		Functions: object.Methods{
			{Name: "acos", Params: "x, /", Func: partial(fmath.Acos)},
			{Name: "acosh", Params: "x, /", Func: partial(fmath.Acosh)},
			{Name: "asin", Params: "x, /", Func: partial(fmath.Asin)},
			{Name: "asinh", Params: "x, /", Func: partial(fmath.Asinh)},
			{Name: "atan", Params: "x, /", Func: partial(fmath.Atan)},
			{Name: "atan2", Params: "y, x, /", Func: ofTwo(fmath.Atan2)},
			{Name: "atanh", Params: "x, /", Func: partial(fmath.Atanh)},
			{Name: "cbrt", Params: "x, /", Func: partial(fmath.Cbrt)},
			{Name: "ceil", Params: "x, /", Func: rounding("__ceil__", math.Ceil)},
			{Name: "comb", Params: "n, k, /", Func: comb},
			{Name: "copysign", Params: "x, y, /", Func: ofTwo(math.Copysign)},
			{Name: "cos", Params: "x, /", Func: partial(fmath.Cos)},
			{Name: "cosh", Params: "x, /", Func: growing(fmath.Cosh)},
			{Name: "degrees", Params: "x, /", Func: scaling(180 / math.Pi)},
			{Name: "dist", Params: "p, q, /", Func: dist},
			{Name: "erf", Params: "x, /", Func: partial(math.Erf)},
			{Name: "erfc", Params: "x, /", Func: partial(math.Erfc)},
			{Name: "exp", Params: "x, /", Func: growing(fmath.Exp)},
			{Name: "exp2", Params: "x, /", Func: growing(fmath.Exp2)},
			{Name: "expm1", Params: "x, /", Func: growing(fmath.Expm1)},
			{Name: "fabs", Params: "x, /", Func: partial(math.Abs)},
			{Name: "factorial", Params: "n, /", Func: factorial},
			{Name: "floor", Params: "x, /", Func: rounding("__floor__", math.Floor)},
			{Name: "fma", Params: "x, y, z, /", Func: fma},
			{Name: "fmod", Params: "x, y, /", Func: ofTwo(math.Mod)},
			{Name: "frexp", Params: "x, /", Func: frexp},
			{Name: "fsum", Params: "seq, /", Func: fsum},
			{Name: "gamma", Params: "x, /", Func: withPoles(fmath.Gamma)},
			{Name: "gcd", Params: "*integers", Func: gcd},
			{Name: "hypot", Params: "*coordinates", Func: hypot},
			{Name: "isclose", Params: "a, b, *, rel_tol=1e-09, abs_tol=0.0", Func: isClose},
			{Name: "isfinite", Params: "x, /", Func: predicate(fmath.IsFinite)},
			{Name: "isinf", Params: "x, /", Func: predicate(isInf)},
			{Name: "isnan", Params: "x, /", Func: predicate(math.IsNaN)},
			{Name: "isqrt", Params: "n, /", Func: isqrt},
			{Name: "lcm", Params: "*integers", Func: lcm},
			{Name: "ldexp", Params: "x, i, /", Func: ldexp},
			{Name: "lgamma", Params: "x, /", Func: withPoles(fmath.Lgamma)},
			{Name: "log", Params: "x, base=?, /", Func: logarithm(fmath.Log)},
			{Name: "log10", Params: "x, /", Func: logarithm(fmath.Log10)},
			{Name: "log1p", Params: "x, /", Func: partial(fmath.Log1p)},
			{Name: "log2", Params: "x, /", Func: logarithm(fmath.Log2)},
			{Name: "modf", Params: "x, /", Func: modf},
			{Name: "nextafter", Params: "x, y, /, *, steps=None", Func: nextAfter},
			{Name: "perm", Params: "n, k=None, /", Func: perm},
			{Name: "pow", Params: "x, y, /", Func: pow},
			{Name: "prod", Params: "iterable, /, *, start=1", Func: prod},
			{Name: "radians", Params: "x, /", Func: scaling(math.Pi / 180)},
			{Name: "remainder", Params: "x, y, /", Func: ofTwo(math.Remainder)},
			{Name: "sin", Params: "x, /", Func: partial(fmath.Sin)},
			{Name: "sinh", Params: "x, /", Func: growing(fmath.Sinh)},
			{Name: "sqrt", Params: "x, /", Func: partial(math.Sqrt)},
			{Name: "sumprod", Params: "p, q, /", Func: sumProd},
			{Name: "tan", Params: "x, /", Func: partial(fmath.Tan)},
			{Name: "tanh", Params: "x, /", Func: partial(fmath.Tanh)},
			{Name: "trunc", Params: "x, /", Func: trunc},
			{Name: "ulp", Params: "x, /", Func: partial(ulp)},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "pi", object.Float(math.Pi))
			m.Add(t, "e", object.Float(math.E))
			m.Add(t, "tau", object.Float(2*math.Pi))
			m.Add(t, "inf", object.Float(math.Inf(1)))
			m.Add(t, "nan", t.NewFloat(object.FloatType, math.NaN()))
			return nil
		},
	}
}
