package numbers

import (
	"math"

	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
)

func complexClass() *object.Class {
	return &object.Class{
		Type: object.ComplexType,
		Doc:  "Create a complex number from a string or numbers.",
		New:  object.Method{Params: "real=0, imag=?", Func: complexNew},
		Methods: tables(object.Methods{
			{Name: "__abs__", Func: complexAbs},
			{Name: "__bool__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Bool(self.Complex().C != 0), nil
			}},
			{Name: "__complex__", Func: complexUnary(func(z complex128) complex128 { return z })},
			{Name: "__format__", Params: "format_spec, /", Func: FormatMethod(AppendFormat)},
			{Name: "__getnewargs__", Func: complexNewArgs},
			{Name: "__hash__", Func: complexHash},
			{Name: "__neg__", Func: complexUnary(func(z complex128) complex128 { return -z })},
			{Name: "__pos__", Func: complexUnary(func(z complex128) complex128 { return z })},
			{Name: "__repr__", Func: complexRepr},
			{Name: "conjugate", Func: complexUnary(func(z complex128) complex128 { return complex(real(z), -imag(z)) })},
		}, object.Comparisons(complexCompare), arithmetic(complexArithmetic).powers(complexPowMod),
			object.Operators(complexArithmetic, object.Add, object.Sub, object.Mul, object.TrueDiv)),
		Getters: object.Getters{
			{Name: "imag", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return t.NewFloat(object.FloatType, imag(self.Complex().C)), nil
			}},
			{Name: "real", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return t.NewFloat(object.FloatType, real(self.Complex().C)), nil
			}},
		},
	}
}

// viaComplex returns what the __complex__ of v gives, or v if it has none.
func viaComplex(t *object.Thread, v object.Value) (object.Value, error) {
	switch z, err := t.CallOptional(v, "__complex__"); {
	case err != nil || z.Absent() || z.Type() == object.ComplexType:
		return z.Or(v), err
	case z.Complex() == nil:
		return object.Value{}, t.Raise(object.TypeError, "__complex__ returned non-complex (type %s)", z.TypeName())
	default:
		return z, t.Warn(object.DeprecationWarning, "__complex__ returned non-complex (type %s).  The ability to return an instance of a "+
			"strict subclass of complex is deprecated, and may be removed in a future version of Python.", z.TypeName())
	}
}

// AsComplex converts any number.
func AsComplex(t *object.Thread, v object.Value) (complex128, error) {
	if v.Complex() == nil {
		var err error
		if v, err = viaComplex(t, v); err != nil {
			return 0, err
		}
	}
	if z := v.Complex(); z != nil {
		return z.C, nil
	}
	f, err := t.ToFloat(v)
	return complex(f, 0), err
}

func complexNew(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	var z complex128
	switch re, im := args[0], args[1]; {
	case re.Type() == object.ComplexType && im.Absent() && class.Class() == object.ComplexType:
		return re, nil
	case re.Str() != nil && im.Present():
		err = t.Raise(object.TypeError, "complex() can't take second arg if first is a string")
	case im.Present() && im.Str() != nil:
		err = t.Raise(object.TypeError, "complex() second arg can't be a string")
	case re.Str() != nil:
		z, err = parseComplex(t, re)
	default:
		z, err = combine(t, re, im)
	}
	return t.NewComplex(class.Class(), z), err
}

func parseComplex(t *object.Thread, v object.Value) (complex128, error) {
	scanner := numfmt.NewScanner(t)
	text, err := literal(t, &scanner, v)
	if err != nil {
		return 0, err
	}
	text, wellPlaced := scanner.DropUnderscores(text, 10)
	switch z, ok := scanner.Complex(text); {
	case ok || scanner.Err != nil:
		return z, scanner.Err
	case !wellPlaced:
		return 0, t.RaiseRepr(object.ValueError, "could not convert string to complex: %s", v)
	}
	return 0, t.Raise(object.ValueError, "complex() arg is a malformed string")
}

// combine returns re + im*1j without losing the signs of zeros.
func combine(t *object.Thread, re, im object.Value) (complex128, error) {
	part := func(v object.Value, complaint string) (complex128, error) {
		switch {
		case v.Complex() != nil:
			return v.Complex().C, nil
		case !t.IsReal(v):
			return 0, t.Raise(object.TypeError, "complex() %s a number, not '%s'", complaint, v.TypeName())
		}
		f, err := convertToFloat(t, v)
		return complex(f, 0), err
	}
	re, err := viaComplex(t, re)
	if err != nil {
		return 0, err
	}
	a, err := part(re, "first argument must be a string or")
	if err != nil || im.Absent() {
		return a, err
	}
	b, err := part(im, "second argument must be")
	x, y := real(a), real(b)
	if im.Complex() != nil {
		x -= imag(b)
	}
	if re.Complex() != nil {
		y += imag(a)
	}
	return complex(x, y), err
}

func complexArithmetic(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error) {
	var z [2]complex128
	for i, v := range [...]object.Value{a, b} {
		if c := v.Complex(); c != nil {
			z[i] = c.C
			continue
		}
		if !isReal(v) {
			return object.NotImplemented, nil
		}
		f, err := toFloat(t, v)
		if z[i] = complex(f, 0); err != nil {
			return object.Value{}, err
		}
	}
	switch x, y := z[0], z[1]; {
	case op == object.Add:
		return t.NewComplex(object.ComplexType, x+y), nil
	case op == object.Sub:
		return t.NewComplex(object.ComplexType, x-y), nil
	case op == object.Mul:
		return t.NewComplex(object.ComplexType, product(x, y)), nil
	case op == object.Pow:
		return complexPow(t, x, y)
	case y == 0:
		return object.Value{}, t.Raise(object.ZeroDivisionError, "complex division by zero")
	default:
		return t.NewComplex(object.ComplexType, Quotient(x, y)), nil
	}
}

// product converts each term so that no platform fuses the operations.
func product(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	return complex(float64(a*c)-float64(b*d), float64(a*d)+float64(b*c))
}

// Quotient divides by Smith's method. Unlike Go's operator, it does not recover
// infinities from NaNs.
func Quotient(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	if math.Abs(c) >= math.Abs(d) {
		ratio := d / c
		scale := c + float64(d*ratio)
		return complex((a+float64(b*ratio))/scale, (b-float64(a*ratio))/scale)
	}
	ratio := c / d
	scale := float64(c*ratio) + d
	return complex((float64(a*ratio)+b)/scale, (float64(b*ratio)-a)/scale)
}

func complexPow(t *object.Thread, x, y complex128) (object.Value, error) {
	const largestByProducts = 100
	z, n := complex128(1), real(y)
	pole := x == 0 && (imag(y) != 0 || n < 0)
	switch {
	case imag(y) == 0 && n == math.Floor(n) && math.Abs(n) <= largestByProducts:
		for k := int(math.Abs(n)); k > 0; k, x = k>>1, product(x, x) {
			if k&1 == 1 {
				z = product(z, x)
			}
		}
		if pole = n < 0 && z == 0; n < 0 {
			z = Quotient(1, z)
		}
	case x == 0:
		z = 0
	default:
		radius, angle := fmath.Hypot(real(x), imag(x)), fmath.Atan2(imag(x), real(x))
		size, phase := fmath.Pow(radius, n), float64(angle*n)
		if imag(y) != 0 {
			size, phase = size/fmath.Exp(angle*imag(y)), phase+float64(imag(y)*fmath.Log(radius))
		}
		z, pole = complex(size*fmath.Cos(phase), size*fmath.Sin(phase)), math.IsInf(phase, 0)
	}
	switch {
	case pole:
		return object.Value{}, t.Raise(object.ZeroDivisionError, "0.0 to a negative or complex power")
	case math.IsInf(real(z), 0) || math.IsInf(imag(z), 0):
		return object.Value{}, t.Raise(object.OverflowError, "complex exponentiation")
	}
	return t.NewComplex(object.ComplexType, z), nil
}

func complexPowMod(t *object.Thread, a, b, _ object.Value) (object.Value, error) {
	if a.Complex() == nil && !isReal(a) || b.Complex() == nil && !isReal(b) {
		return object.NotImplemented, nil
	}
	return object.Value{}, t.Raise(object.ValueError, "complex modulo")
}

func complexCompare(t *object.Thread, op object.Comparison, a, b object.Value) (_ object.Value, err error) {
	z, equal := a.Complex().C, false
	switch {
	case op != object.Eq && op != object.Ne || b.Complex() == nil && !isReal(b):
		return object.NotImplemented, nil
	case b.Complex() != nil:
		equal = z == b.Complex().C
	case imag(z) == 0:
		equal, err = t.Equal(t.NewFloat(object.FloatType, real(z)), plain(t, b))
	}
	return object.Bool(equal == (op == object.Eq)), err
}

func complexUnary(f func(complex128) complex128) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.NewComplex(object.ComplexType, f(self.Complex().C)), nil
	}
}

func complexAbs(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	z := self.Complex().C
	size := fmath.Hypot(real(z), imag(z))
	if !fmath.IsFinite(size) && fmath.IsFinite(real(z)) && fmath.IsFinite(imag(z)) {
		return object.Value{}, t.Raise(object.OverflowError, "absolute value too large")
	}
	return t.NewFloat(object.FloatType, size), nil
}

func complexNewArgs(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	z := self.Complex().C
	return t.Tuple(t.NewFloat(object.FloatType, real(z)), t.NewFloat(object.FloatType, imag(z))), nil
}

// complexHash follows the documented rule: hash(real) + sys.hash_info.imag * hash(imag).
func complexHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	const imagFactor = 1000003
	z, total := self.Complex().C, int64(0)
	for _, part := range [...]float64{imag(z), real(z)} {
		if total *= imagFactor; math.IsNaN(part) {
			total += t.HashIdentity(self)
		} else {
			total += object.HashFloat(part)
		}
	}
	return object.Int(object.ValidHash(total)), nil
}

func complexRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Str(string(numfmt.AppendComplexRepr(nil, self.Complex().C))), nil
}
