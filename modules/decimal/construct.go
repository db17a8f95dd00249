package decimal

import (
	"slices"

	"github.com/gopy/gopy/internal/decimal"
	"github.com/gopy/gopy/object"
)

func numberNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	w, err := chosenWork(t, args[1])
	if err != nil {
		return object.Value{}, err
	}
	if args[0].Type() == numberType && class.Class() == numberType {
		return args[0], nil
	}
	a, err := w.convert(args[0], true)
	if err != nil {
		return object.Value{}, err
	}
	if a = w.Exact(a); class.Class() == numberType {
		return w.number(a)
	}
	n := object.New[number](t, class.Class())
	n.Number = a
	t.Account(a.HeapBytes())
	return w.value(n.Value())
}

func createDecimal(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w := stateOf(t).workIn(t, object.As[context](self))
	a, err := w.convert(args[0], false)
	if err != nil {
		return object.Value{}, err
	}
	return w.number(w.Admit(a))
}

// convert returns exactly the value of an argument of Decimal. If it fails, the work has not begun.
func (w work) convert(v object.Value, lenient bool) (decimal.Number, error) {
	if text := v.Str(); text != nil {
		return w.Parse(text.String(), lenient), nil
	}
	if isOperand(v) {
		return w.operand(v), nil
	}
	if f, isFloat := v.AsFloat(); isFloat {
		if err := w.in.signal(w.t, decimal.FloatOperation); err != nil {
			return decimal.Number{}, err
		}
		return w.FromFloat(f), nil
	}
	if parts, isSequence := itemsOf(v); isSequence {
		return w.fromParts(parts)
	}
	return decimal.Number{}, unsupported(w.t, v)
}

func itemsOf(v object.Value) (items []object.Value, isSequence bool) {
	switch {
	case v.Tuple() != nil:
		return v.Tuple().Items, true
	case v.List() != nil:
		return v.List().Items, true
	}
	return nil, false
}

// formLetters stand in a DecimalTuple for the exponent of what is not finite.
var formLetters = [...]string{decimal.Infinite: "F", decimal.SignalingNaN: "N", decimal.QuietNaN: "n"}

func (w work) fromParts(parts []object.Value) (a decimal.Number, err error) {
	t := w.t
	if len(parts) != 3 {
		return a, t.Raise(object.ValueError, "argument must be a sequence of length 3")
	}
	sign, isInt := parts[0].AsInt64()
	if !isInt || sign != 0 && sign != 1 {
		return a, t.Raise(object.ValueError, "sign must be an integer with the value 0 or 1")
	}
	form, exponent := decimal.Finite, int64(0)
	switch letter := parts[2].Str(); {
	case letter != nil:
		if form = decimal.Form(max(slices.Index(formLetters[:], letter.String()), 0)); form == decimal.Finite {
			return a, t.Raise(object.ValueError, "string argument in the third position must be 'F', 'n' or 'N'")
		}
	case !parts[2].IsInt():
		return a, t.Raise(object.ValueError, "exponent must be an integer")
	default:
		if exponent, err = toInt64(t, parts[2]); err != nil {
			return a, err
		}
	}
	items, isValid := itemsOf(parts[1])
	digits := t.NewBuilder()
	for i := 0; i < len(items) && isValid && digits.Err() == nil; i++ {
		digit, isInt := items[i].AsInt64()
		isValid = isInt && digit >= 0 && digit <= 9
		digits.AddByte('0' + byte(digit))
	}
	if err := digits.Err(); err != nil {
		return a, err
	}
	if !isValid {
		return a, t.Raise(object.ValueError, "coefficient must be a tuple of digits")
	}
	return w.FromDigits(sign == 1, object.StringOf(digits.View()), exponent, form), nil
}

// fromReal converts an int or a float, without a signal. If it fails, the work has not begun.
func (w work) fromReal(v object.Value) (decimal.Number, error) {
	if v.IsInt() {
		return w.operand(v), nil
	}
	if f, isFloat := v.AsFloat(); isFloat {
		return w.FromFloat(f), nil
	}
	return decimal.Number{}, w.t.Raise(object.TypeError, "argument must be int or float")
}

func fromFloat(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	w := exactWork(t)
	a, err := w.fromReal(args[0])
	if err != nil {
		return object.Value{}, err
	}
	v, err := w.number(a)
	if err != nil || class.Class() == numberType {
		return v, err
	}
	return t.Call(class, v)
}

func createDecimalFromFloat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w := stateOf(t).workIn(t, object.As[context](self))
	a, err := w.fromReal(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return w.number(w.Fit(a))
}
