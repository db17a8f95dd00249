package builtins

// This file holds the shortcuts of the commonest functions; see object.Quick.

import (
	"math"

	"github.com/gopy/gopy/object"
)

func quickAbs(_ *object.Thread, v, _, _ object.Value) (object.Value, error) {
	if n := v.Small(); v.IsSmall() && n != math.MinInt64 {
		return object.Int(max(n, -n)), nil
	}
	if v.IsPlainFloat() {
		return object.Float(math.Abs(v.PlainFloat())), nil
	}
	return object.Value{}, nil
}

func quickChr(t *object.Thread, v, _, _ object.Value) (object.Value, error) {
	if v.IsSmall() && uint64(v.Small()) < 256 {
		return t.Char(rune(v.Small())), nil
	}
	return object.Value{}, nil
}

func quickDivMod(t *object.Thread, a, b, _ object.Value) (object.Value, error) {
	if x, y := a.Small(), b.Small(); a.IsSmall() && b.IsSmall() && y > 0 {
		return t.Pair(object.Int(object.FloorDivSmall(x, y)), object.Int(object.ModSmall(x, y))), nil
	}
	return object.Value{}, nil
}

// maxQuickClasses is the longest tuple of classes, and the longest MRO, that quickIsInstance searches.
const maxQuickClasses = 16

// quickIsInstance answers no only for an object that cannot lie about its __class__.
func quickIsInstance(t *object.Thread, v, class, _ object.Value) (object.Value, error) {
	typ, classes := v.Type(), []object.Value{class}
	if typ.Value() == class {
		return object.True, nil
	}
	if class.Type() == object.TupleType {
		classes = class.Tuple().Items
	}
	if len(classes) > maxQuickClasses || len(typ.MRO()) > maxQuickClasses {
		return object.Value{}, nil
	}
	for _, class := range classes {
		if class.Type() != object.TypeType {
			return object.Value{}, nil
		}
		if typ.Inherits(class.Class()) {
			return object.True, nil
		}
		if !t.HasTrueClass(typ) || t.HasVirtualSubclasses() {
			return object.Value{}, nil
		}
	}
	return object.False, nil
}

func quickLen(_ *object.Thread, v, _, _ object.Value) (object.Value, error) {
	if n := object.ExactLen(v); n >= 0 {
		return object.Int(n), nil
	}
	return object.Value{}, nil
}

func quickMax(_ *object.Thread, a, b, c object.Value) (object.Value, error) {
	if c = c.Or(b); a.IsSmall() && b.IsSmall() && c.IsSmall() {
		return object.Int(max(a.Small(), b.Small(), c.Small())), nil
	}
	if a.IsPlainFloat() && b.IsPlainFloat() && c == b {
		return pick(b.PlainFloat() > a.PlainFloat(), b, a), nil
	}
	return object.Value{}, nil
}

func quickMin(_ *object.Thread, a, b, c object.Value) (object.Value, error) {
	if c = c.Or(b); a.IsSmall() && b.IsSmall() && c.IsSmall() {
		return object.Int(min(a.Small(), b.Small(), c.Small())), nil
	}
	if a.IsPlainFloat() && b.IsPlainFloat() && c == b {
		return pick(b.PlainFloat() < a.PlainFloat(), b, a), nil
	}
	return object.Value{}, nil
}

func pick(first bool, a, b object.Value) object.Value {
	if first {
		return a
	}
	return b
}

func quickOrd(_ *object.Thread, v, _, _ object.Value) (object.Value, error) {
	if s := v.Str(); s != nil && len(s.String()) == 1 {
		return object.Int(s.String()[0]), nil
	}
	return object.Value{}, nil
}
