package numbers

import (
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
)

func floatClass() *object.Class {
	return &object.Class{
		Type: object.FloatType,
		Doc:  "Convert a string or number to a floating-point number, if possible.",
		New:  object.Method{Params: "x=0.0, /", Func: floatNew},
		Methods: tables(object.Methods{
			{Name: "__abs__", Func: floatUnary(math.Abs)},
			{Name: "__bool__", Func: floatTest(func(f float64) bool { return f != 0 })},
			{Name: "__ceil__", Func: floatToInt(math.Ceil)},
			{Name: "__float__", Func: floatFloat},
			{Name: "__floor__", Func: floatToInt(math.Floor)},
			{Name: "__format__", Params: "format_spec, /", Func: FormatMethod(AppendFormat)},
			{Name: "__getformat__", Params: "typestr, /", Func: floatGetFormat, ClassMethod: true},
			{Name: "__getnewargs__", Func: newArgs},
			{Name: "__hash__", Func: realHash},
			{Name: "__int__", Func: floatToInt(math.Trunc)},
			{Name: "__neg__", Func: floatUnary(func(f float64) float64 { return -f })},
			{Name: "__pos__", Func: plainSelf},
			{Name: "__repr__", Func: floatRepr},
			{Name: "__round__", Params: "ndigits=None, /", Func: floatRound},
			{Name: "__trunc__", Func: floatToInt(math.Trunc)},
			{Name: "as_integer_ratio", Func: floatRatio},
			{Name: "conjugate", Func: plainSelf},
			{Name: "fromhex", Params: "string, /", Func: floatFromHex, ClassMethod: true},
			{Name: "hex", Func: floatHex},
			{Name: "is_integer", Func: floatTest(func(f float64) bool { return f-math.Floor(f) == 0 })},
		}, comparisons(isReal), arithmetic((*object.Thread).FloatBinary).powers(floatPowMod), object.Operators((*object.Thread).FloatBinary,
			object.Add, object.Sub, object.Mul, object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod)),
		Getters: object.Getters{{Name: "imag", Get: constant(object.Float(0))}, {Name: "real", Get: realPart}},
	}
}

func isReal(v object.Value) bool {
	_, isFloat := v.AsFloat()
	return isFloat || v.IsInt()
}

// toFloat converts an int or a float, without calling any method.
func toFloat(t *object.Thread, v object.Value) (float64, error) { return t.ToFloat(plain(t, v)) }

func floatPowMod(t *object.Thread, _, _, _ object.Value) (object.Value, error) {
	return object.Value{}, t.Raise(object.TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
}

// convertToFloat is float(v) for a number, which heeds the __float__ of a float's subclass.
func convertToFloat(t *object.Thread, v object.Value) (float64, error) {
	if v.Kind() == object.KindBoxedFloat {
		return t.CallFloatMethod(t.Special(v.Type(), object.SlotFloat), v)
	}
	return t.ToFloat(v)
}

func floatNew(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	var f float64
	switch x := args[0]; {
	case x.Type() == object.FloatType && class.Class() == object.FloatType:
		return x, nil
	case x.IsSmall():
		f = float64(x.Small())
	case x.Type() != object.StrType && t.IsReal(x):
		f, err = convertToFloat(t, x)
	case x.Str() != nil || t.IsBuffer(x):
		f, err = parseFloat(t, x)
	default:
		err = t.Raise(object.TypeError, "float() argument must be a string or a real number, not '%s'", x.TypeName())
	}
	return t.NewFloat(class.Class(), f), err
}

func parseFloat(t *object.Thread, v object.Value) (float64, error) {
	scanner := numfmt.NewScanner(t)
	text, err := literal(t, &scanner, v)
	if err != nil {
		return 0, err
	}
	if f, ok := scanner.Float(text); ok || scanner.Err != nil {
		return f, scanner.Err
	}
	if text, err = t.Repr(v); err != nil {
		return 0, err
	}
	return 0, t.Raise(object.ValueError, "could not convert string to float: %s", text)
}

func floatFloat(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Type() == object.FloatType {
		return self, nil
	}
	f, err := toFloat(t, self)
	return t.NewFloat(object.FloatType, f), err
}

func floatUnary(f func(float64) float64) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.NewFloat(object.FloatType, f(floatOf(self))), nil
	}
}

func floatTest(f func(float64) bool) object.Func {
	return func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.Bool(f(floatOf(self))), nil
	}
}

func floatToInt(round func(float64) float64) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.FloatToInt(round(floatOf(self)))
	}
}

func floatRound(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	f := floatOf(self)
	if args[0].IsNone() {
		return t.FloatToInt(math.RoundToEven(f))
	}
	digits, err := t.ToClamped(args[0])
	rounded := numfmt.Round(f, digits)
	if err == nil && fmath.IsFinite(f) && !fmath.IsFinite(rounded) {
		err = t.Raise(object.OverflowError, "rounded value too large to represent")
	}
	return t.NewFloat(object.FloatType, rounded), err
}

func floatRatio(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	switch f := floatOf(self); {
	case math.IsNaN(f):
		return object.Value{}, t.Raise(object.ValueError, "cannot convert NaN to integer ratio")
	case math.IsInf(f, 0):
		return object.Value{}, t.Raise(object.OverflowError, "cannot convert Infinity to integer ratio")
	case f == 0:
		return t.Pair(object.Int(0), object.Int(1)), nil
	default:
		fraction, twos := math.Frexp(f)
		odd := int64(fraction * (1 << 53))
		zeros := bits.TrailingZeros64(uint64(odd))
		odd, twos = odd>>zeros, twos-53+zeros
		return t.Pair(shifted(t, odd, max(twos, 0)), shifted(t, 1, max(-twos, 0))), nil
	}
}

// shifted returns n << count, for a count that is within the range of a float.
func shifted(t *object.Thread, n int64, count int) object.Value {
	if count < 63 && n<<count>>count == n {
		return object.Int(n << count)
	}
	z := big.NewInt(n)
	return t.BigInt(z.Lsh(z, uint(count)))
}

func floatRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.ReprValue(object.Float(floatOf(self)))
}

func floatHex(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Str(numfmt.Hex(floatOf(self))), nil
}

func floatFromHex(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	s := args[0].Str()
	if s == nil {
		return object.Value{}, t.Raise(object.TypeError, "bad argument type for built-in operation")
	}
	scanner := numfmt.NewScanner(t)
	f, err := scanner.Hex(s.String())
	switch {
	case scanner.Err != nil:
		return object.Value{}, scanner.Err
	case errors.Is(err, numfmt.ErrHexOverflow):
		return object.Value{}, t.Raise(object.OverflowError, "%s", err)
	case err != nil:
		return object.Value{}, Raise(t, err)
	}
	if err := t.Spend(s.Len() / 8); err != nil {
		return object.Value{}, err
	}
	return t.Call(class, t.NewFloat(object.FloatType, f))
}

func floatGetFormat(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	switch s := args[0].Str(); {
	case s == nil:
		return object.Value{}, t.Raise(object.TypeError, "__getformat__() argument must be str, not %s", args[0].TypeName())
	case s.String() != "double" && s.String() != "float":
		return object.Value{}, t.Raise(object.ValueError, "__getformat__() argument 1 must be 'double' or 'float'")
	}
	return t.Str("IEEE, little-endian"), nil
}
