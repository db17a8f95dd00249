package object

import "math"

// IsIndex reports whether v is an int or has __index__.
func (t *Thread) IsIndex(v Value) bool { return v.IsInt() || t.Special(v.h.typ, SlotIndex).Present() }

// Index is operator.index: the result is an instance of int itself.
func (t *Thread) Index(v Value) (Value, error) {
	if v.IsInt() {
		return t.ExactInt(v), nil
	}
	method := t.Special(v.h.typ, SlotIndex)
	if method.Absent() {
		return Value{}, t.Raise(TypeError, "'%s' object cannot be interpreted as an integer", v.TypeName())
	}
	return t.CallIntMethod(method, v, "__index__")
}

// CallIntMethod calls v's __index__ or __int__, and checks that it returns an int.
func (t *Thread) CallIntMethod(method, v Value, name string) (Value, error) {
	result, err := t.CallSpecial(method, v)
	switch {
	case err != nil || result.h.typ == IntType:
		return result, err
	case !result.IsInt():
		return Value{}, t.Raise(TypeError, "%s returned non-int (type %s)", name, result.TypeName())
	}
	return t.ExactInt(result), t.Warn(DeprecationWarning, "%s returned non-int (type %s).  The ability to return an instance of a "+
		"strict subclass of int is deprecated, and may be removed in a future version of Python.", name, result.TypeName())
}

// ToInt converts v as Index does, and raises OverflowError if it does not fit.
func (t *Thread) ToInt(v Value) (int, error) {
	n, fits, err := t.toInt(v)
	if err == nil && !fits {
		err = t.Raise(OverflowError, "Python int too large to convert to C ssize_t")
	}
	return n, err
}

// ToInt64 is ToInt for a number that has 64 bits on every platform, such as a time in nanoseconds.
func (t *Thread) ToInt64(v Value) (int64, error) {
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	if v.IsSmall() {
		return v.Small(), nil
	}
	n, err := t.ToInt(v)
	return int64(n), err
}

// ToSize is ToInt for an index or a count; class is what to raise if it does not fit.
func (t *Thread) ToSize(v Value, class *Type) (int, error) {
	n, fits, err := t.toInt(v)
	if err == nil && !fits {
		err = t.Raise(class, "cannot fit '%s' into an index-sized integer", v.TypeName())
	}
	return n, err
}

// ToClamped is ToInt, but returns the nearest Go int if v does not fit.
func (t *Thread) ToClamped(v Value) (int, error) {
	n, _, err := t.toInt(v)
	return n, err
}

func (t *Thread) toInt(v Value) (n int, fits bool, err error) {
	if !v.IsSmall() {
		if v, err = t.Index(v); err != nil {
			return 0, false, err
		}
	}
	switch {
	case v.IsSmall() && int64(int(v.n)) == int64(v.n):
		return int(v.n), true, nil
	case v.Sign() < 0:
		return math.MinInt, false, nil
	}
	return math.MaxInt, false, nil
}

// IsReal reports whether ToFloat knows how to convert v.
func (t *Thread) IsReal(v Value) bool { return t.Special(v.h.typ, SlotFloat).Present() || t.IsIndex(v) }

// ToFloat converts a real number through __float__ or __index__.
func (t *Thread) ToFloat(v Value) (float64, error) {
	if f, ok := v.AsFloat(); ok {
		return f, nil
	}
	method := t.Special(v.h.typ, SlotFloat)
	switch {
	case v.h.typ == IntType:
		return t.intToFloat(v)
	case method.Present():
		return t.CallFloatMethod(method, v)
	case !t.IsIndex(v):
		return 0, t.Raise(TypeError, "must be real number, not %s", v.TypeName())
	}
	n, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	return t.intToFloat(n)
}

// CallFloatMethod calls v's __float__, and checks that it returns a float.
func (t *Thread) CallFloatMethod(method, v Value) (float64, error) {
	result, err := t.CallSpecial(method, v)
	if err != nil {
		return 0, err
	}
	f, ok := result.AsFloat()
	switch {
	case !ok:
		err = t.Raise(TypeError, "%s.__float__ returned non-float (type %s)", v.TypeName(), result.TypeName())
	case result.h.typ != FloatType:
		err = t.Warn(DeprecationWarning, "%s.__float__ returned non-float (type %s).  The ability to return an instance of a strict "+
			"subclass of float is deprecated, and may be removed in a future version of Python.", v.TypeName(), result.TypeName())
	}
	return f, err
}

// ToText returns the contents of a str. What names the argument in the TypeError, as in
// "replace() argument 1".
func (t *Thread) ToText(v Value, what string) (string, error) {
	if s := v.Str(); s != nil {
		return s.s, nil
	}
	return "", t.WrongType(what, "str", v)
}

// WrongType returns the TypeError "what must be want, not the type of v".
func (t *Thread) WrongType(what, want string, v Value) error {
	got := v.TypeName()
	if v.IsNone() {
		got = "None"
	}
	return t.Raise(TypeError, "%s must be %s, not %s", what, want, got)
}
