package decimal

import (
	"slices"

	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

func operators() object.Methods {
	return slices.Concat(
		object.Comparisons(compare),
		object.Operators(operate, object.Add, object.Sub, object.Mul, object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod),
		object.Methods{
			{Name: "__abs__", Func: prefix((*calc).Abs)},
			{Name: "__neg__", Func: prefix((*calc).Minus)},
			{Name: "__pos__", Func: prefix((*calc).Plus)},
			{Name: "__pow__", Params: "value, mod=None, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return power(t, self, args[0], args[1])
			}},
			{Name: "__rpow__", Params: "value, mod=None, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return power(t, args[0], self, args[1])
			}},
		})
}

func prefix(f func(*calc, decimal.Number) decimal.Number) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		w := currentWork(t)
		return w.number(f(w.Calc, valueOf(self)))
	}
}

func operate(t *object.Thread, op object.Op, x, y object.Value) (object.Value, error) {
	if !isOperand(x) || !isOperand(y) {
		return object.NotImplemented, nil
	}
	w := currentWork(t)
	switch a, b := w.operand(x), w.operand(y); op {
	case object.Add:
		return w.number(w.Add(a, b))
	case object.Sub:
		return w.number(w.Subtract(a, b))
	case object.Mul:
		return w.number(w.Multiply(a, b))
	case object.TrueDiv:
		return w.number(w.Divide(a, b))
	case object.FloorDiv:
		return w.number(w.DivideInt(a, b))
	case object.Mod:
		return w.number(w.Remainder(a, b))
	default:
		return w.divMod(a, b)
	}
}

func power(t *object.Thread, a, b, modulus object.Value) (object.Value, error) {
	if !isOperand(a) || !isOperand(b) || !modulus.IsNone() && !isOperand(modulus) {
		return object.NotImplemented, nil
	}
	return currentWork(t).power(a, b, modulus)
}

// PowMod implements object.ModularPower.
func (*number) PowMod(t *object.Thread, a, b, modulus object.Value) (object.Value, error) {
	return power(t, a, b, modulus)
}

func compare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	isEquality := c == object.Eq || c == object.Ne
	if isOperand(other) {
		w := exactWork(t)
		return w.compare(c, valueOf(self), w.operand(other))
	}
	f, isFloat := other.AsFloat()
	if z := other.Complex(); z != nil && isEquality && imag(z.C) == 0 {
		f, isFloat = real(z.C), true
	}
	if !isFloat {
		return compareRational(t, c, self, other)
	}
	w := currentWork(t)
	if isEquality {
		w.in.flags |= decimal.FloatOperation
	} else if err := w.in.signal(t, decimal.FloatOperation); err != nil {
		return object.Value{}, err
	}
	return w.compare(c, valueOf(self), w.FromFloat(f))
}

func compareRational(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	rational, err := t.ImportFrom("numbers", "Rational")
	if err != nil {
		return object.Value{}, err
	}
	if is, err := t.IsInstance(other, rational); !is || err != nil {
		return object.NotImplemented, err
	}
	var parts [2]object.Value
	for i, name := range [...]string{"numerator", "denominator"} {
		if parts[i], err = t.GetAttr(other, name); err != nil {
			return object.Value{}, err
		}
		if t.Push(parts[i]); !parts[i].IsInt() {
			return object.Value{}, t.Raise(object.TypeError, "argument must be an integer")
		}
	}
	w, a := exactWork(t), valueOf(self)
	if a.Form() == decimal.Finite {
		a = w.Product(a, w.operand(parts[1]))
	}
	return w.compare(c, a, w.operand(parts[0]))
}

// compare ends with the result of a comparison. One with a NaN may signal in the current context.
func (w work) compare(c object.Comparison, a, b decimal.Number) (object.Value, error) {
	if !a.IsNaN() && !b.IsNaN() {
		return w.value(object.Bool(c.Holds(w.Order(a, b))))
	}
	if c != object.Eq && c != object.Ne || a.Form() == decimal.SignalingNaN || b.Form() == decimal.SignalingNaN {
		w = currentWork(w.t)
		w.Signal(decimal.InvalidOperation)
	}
	return w.value(object.Bool(c == object.Ne))
}
