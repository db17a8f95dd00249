// Package numbers holds the methods of int, bool, float and complex. It is not for
// importing by hosts.
package numbers

import (
	"errors"
	"slices"

	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
)

// Classes returns the types of this package.
func Classes() []*object.Class {
	return []*object.Class{intClass(), boolClass(), floatClass(), complexClass()}
}

// Raise turns a numfmt.Error into a ValueError, and returns any other error as it is.
func Raise(t *object.Thread, err error) error {
	if err == nil {
		return nil
	}
	if message, ok := errors.AsType[numfmt.Error](err); ok {
		return t.Raise(object.ValueError, "%s", string(message))
	}
	return err
}

// An arithmetic applies an operator, or returns NotImplemented for an operand
// that it does not know.
type arithmetic func(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error)

// powers returns __pow__ and __rpow__, which also take a modulus.
func (apply arithmetic) powers(modular func(t *object.Thread, a, b, mod object.Value) (object.Value, error)) object.Methods {
	power := func(t *object.Thread, a, b, mod object.Value) (object.Value, error) {
		if mod.IsNone() {
			return apply(t, object.Pow, a, b)
		}
		return modular(t, a, b, mod)
	}
	return object.Methods{
		{Name: "__pow__", Params: "value, mod=None, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return power(t, self, args[0], args[1])
		}},
		{Name: "__rpow__", Params: "value, mod=None, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return power(t, args[0], self, args[1])
		}},
	}
}

// PowMod returns pow(a, b, mod) as the built-in type of one of its operands defines it, or NotImplemented.
func PowMod(t *object.Thread, operand, a, b, mod object.Value) (object.Value, error) {
	switch native, isNative := operand.Native().(object.ModularPower); {
	case isNative:
		return native.PowMod(t, a, b, mod)
	case operand.IsA(object.FloatType):
		return floatPowMod(t, a, b, mod)
	case operand.IsA(object.ComplexType):
		return complexPowMod(t, a, b, mod)
	}
	return intPowMod(t, a, b, mod)
}

// comparisons returns the six comparisons of a real number with the operands that it accepts.
func comparisons(accepts func(object.Value) bool) object.Methods {
	return object.Comparisons(func(t *object.Thread, op object.Comparison, a, b object.Value) (object.Value, error) {
		if !accepts(b) {
			return object.NotImplemented, nil
		}
		return object.Bool(op.Holds(t.NumberOrder(a, b))), nil
	})
}

func tables(all ...object.Methods) object.Methods { return slices.Concat(all...) }

// plain returns an int or a float as a value of exactly that type.
func plain(t *object.Thread, v object.Value) object.Value {
	switch {
	case v.Type() == object.IntType || v.Type() == object.FloatType:
		return v
	case v.IsInt():
		return t.ExactInt(v)
	}
	return t.NewFloat(object.FloatType, floatOf(v))
}

func floatOf(v object.Value) float64 {
	f, _ := v.AsFloat()
	return f
}

func realHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Int(t.HashNumber(self)), nil
}

func plainSelf(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return plain(t, self), nil
}
func realPart(t *object.Thread, self object.Value) (object.Value, error) { return plain(t, self), nil }
func newArgs(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Tuple(plain(t, self)), nil
}

func constant(v object.Value) func(*object.Thread, object.Value) (object.Value, error) {
	return func(*object.Thread, object.Value) (object.Value, error) { return v, nil }
}

// literal returns the text of a str or a bytes-like object for the number parsers.
func literal(t *object.Thread, scanner *numfmt.Scanner, v object.Value) (string, error) {
	s := v.Str()
	if s == nil {
		data, err := t.Buffer(v)
		if err != nil {
			return "", err
		}
		return object.StringOf(data), t.Spend(len(data) / 8)
	}
	if err := t.Spend(len(s.String()) / 8); err != nil || s.Len() == len(s.String()) {
		return s.String(), err
	}
	return scanner.ToASCII(s.String()), nil
}
