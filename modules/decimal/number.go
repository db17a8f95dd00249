package decimal

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

var numberType = object.NewType("decimal.Decimal", object.Subclassable, object.ObjectType)

// A number is a Decimal.
type number struct {
	object.Native
	decimal.Number
}

const (
	numberBytes = 64
	// shortText is room for the text of most numbers.
	shortText = 64
)

func numberClass() *object.Class {
	return &object.Class{
		Type: numberType,
		Doc:  "A number in decimal floating point: a sign, a coefficient and a power of ten.",
		New:  object.Method{Params: "value='0', context=None", Func: numberNew},
		Methods: slices.Concat(operators(), numberOperations(), object.Methods{
			{Name: "__bool__", Func: numberBool},
			{Name: "__ceil__", Func: toInteger(decimal.RoundCeiling)},
			{Name: "__complex__", Func: numberComplex},
			{Name: "__copy__", Func: object.ReturnSelf},
			{Name: "__deepcopy__", Params: "memo, /", Func: object.ReturnSelf},
			{Name: "__float__", Func: numberFloat},
			{Name: "__floor__", Func: toInteger(decimal.RoundFloor)},
			{Name: "__format__", Params: "format_spec, /", Func: numberFormat},
			{Name: "__hash__", Func: numberHash},
			{Name: "__int__", Func: toInteger(decimal.RoundDown)},
			{Name: "__reduce__", Func: numberReduce},
			{Name: "__repr__", Func: numberRepr},
			{Name: "__round__", Params: "ndigits=?, /", Func: numberRound},
			{Name: "__str__", Func: numberStr},
			{Name: "__trunc__", Func: toInteger(decimal.RoundDown)},
			{Name: "adjusted", Func: adjusted},
			{Name: "as_integer_ratio", Func: asIntegerRatio},
			{Name: "as_tuple", Func: asTuple},
			{Name: "canonical", Func: object.ReturnSelf},
			{Name: "conjugate", Func: object.ReturnSelf},
			{Name: "from_float", Params: "f, /", Func: fromFloat, ClassMethod: true},
			{Name: "is_canonical", Func: func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.True, nil }},
			{Name: "radix", Func: radix},
		}),
		Getters: object.Getters{
			{Name: "imag", Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
				return newNumber(t, decimal.Number{}), nil
			}},
			{Name: "real", Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return self, nil }},
		},
	}
}

func newNumber(t *object.Thread, a decimal.Number) object.Value {
	n := &number{Number: a}
	n.Init(t, numberType, n, numberBytes+a.HeapBytes())
	return n.Value()
}

// Trace spares the census its reflection, since a script may hold millions of these.
func (n *number) Trace(c *object.Census) { c.Add(n.HeapBytes()) }

func valueOf(self object.Value) decimal.Number { return object.As[number](self).Number }

func radix(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return newNumber(t, decimal.FromInt(10)), nil
}

func adjusted(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w := exactWork(t)
	return w.value(object.Int(w.Adjusted(valueOf(self))))
}

func numberBool(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Bool(!valueOf(self).IsZero()), nil
}

func numberHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w, a, hash := exactWork(t), valueOf(self), int64(object.HashInf)
	switch a.Form() {
	case decimal.SignalingNaN:
		return object.Value{}, t.Raise(object.TypeError, "Cannot hash a signaling NaN value")
	case decimal.QuietNaN:
		return object.Int(t.HashIdentity(self)), nil
	case decimal.Finite:
		hash = int64(w.Residue(a))
	case decimal.Infinite:
	}
	if a.Negative() {
		hash = -hash
	}
	return w.value(object.Int(object.ValidHash(hash)))
}

func requireFinite(t *object.Thread, a decimal.Number, target string) error {
	switch {
	case a.IsNaN():
		return t.Raise(object.ValueError, "cannot convert NaN to %s", target)
	case a.Form() == decimal.Infinite:
		return t.Raise(object.OverflowError, "cannot convert Infinity to %s", target)
	}
	return nil
}

func toInteger(mode decimal.Rounding) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		w, a := exactWork(t), valueOf(self)
		if err := requireFinite(t, a, "integer"); err != nil {
			return object.Value{}, err
		}
		w.Rounding = mode
		return w.value(w.integer(a))
	}
}

func numberRound(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Absent() {
		return toInteger(decimal.RoundHalfEven)(t, self, nil)
	}
	if !args[0].IsInt() {
		return object.Value{}, t.Raise(object.TypeError, "optional arg must be an integer")
	}
	places, err := toInt64(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	w := currentWork(t)
	return w.number(w.Quantize(valueOf(self), decimal.Number{Exponent: -places}))
}

func asIntegerRatio(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w, a := exactWork(t), valueOf(self)
	if err := requireFinite(t, a, "integer ratio"); err != nil {
		return object.Value{}, err
	}
	numerator, denominator := w.Ratio(a)
	return w.value(t.Pair(w.integer(numerator), w.integer(denominator)))
}

func numberFloat(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w, a := exactWork(t), valueOf(self)
	if a.Form() == decimal.SignalingNaN {
		return object.Value{}, t.Raise(object.ValueError, "cannot convert signaling NaN to float")
	}
	return w.value(t.NewFloat(object.FloatType, w.Float(a)))
}

func numberComplex(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	v, err := numberFloat(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	f, _ := v.AsFloat()
	return t.NewComplex(object.ComplexType, complex(f, 0)), nil
}

func asTuple(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var room [shortText]byte
	w, a := exactWork(t), valueOf(self)
	text := w.AppendDigits(room[:0], a)
	if err := cmp.Or(w.end(), t.Charge(object.Product(len(text), object.ValueBytes))); err != nil {
		return object.Value{}, err
	}
	digits := t.BlankTuple(len(text))
	err := budget.Ranges(t, len(text), func(from, to int) {
		for i := from; i < to; i++ {
			digits.Items[i] = object.Int(text[i] - '0')
		}
	})
	if err != nil {
		return object.Value{}, err
	}
	t.Push(digits.Value())
	class, err := stateOf(t).decimalTuple(t)
	if err != nil {
		return object.Value{}, err
	}
	exponent := object.Int(a.Exponent)
	if a.Form() != decimal.Finite {
		exponent = t.Str(formLetters[a.Form()])
	}
	return t.Call(class, bit(a.Negative()), digits.Value(), exponent)
}

func numberStr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var room [shortText]byte
	w := currentWork(t)
	return w.text(w.AppendText(room[:0], valueOf(self), false))
}

func numberRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var room [shortText]byte
	w := currentWork(t)
	return w.text(append(w.AppendText(append(room[:0], "Decimal('"...), valueOf(self), false), "')"...))
}

func numberReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	text, err := numberStr(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return t.Pair(self.Type().Value(), t.Tuple(text)), nil
}

func numberFormat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "format arg must be str")
	}
	spec, isValid := decimal.ParseSpec(args[0].Str().String())
	if !isValid {
		return object.Value{}, t.Raise(object.ValueError, "invalid format string")
	}
	if spec.Type == 'N' {
		if err := t.Warn(object.DeprecationWarning, "Format specifier 'N' is deprecated and slated for removal in Python 3.18"); err != nil {
			return object.Value{}, err
		}
	}
	var room [shortText]byte
	w := currentWork(t)
	text := w.AppendFormatted(room[:0], valueOf(self), spec)
	if err := cmp.Or(w.end(), t.CheckTextBytes(int64(len(text)))); err != nil {
		return object.Value{}, err
	}
	return t.CopyStr(text), nil
}
