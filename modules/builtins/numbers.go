package builtins

import (
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/numbers"
)

func abs(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Unary(object.SlotAbs, args[0])
}

func divmod(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Binary(object.DivMod, args[0], args[1])
}

func inBase(base int, prefix string) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		n, err := t.Index(args[0])
		if err != nil {
			return object.Value{}, err
		}
		if n.IsSmall() && n.Small() >= 0 {
			var room [2 + 64]byte
			return t.CopyASCII(strconv.AppendInt(append(room[:0], prefix...), n.Small(), base)), nil
		}
		digits, err := bigint.Text(t, n.Big(), base)
		if err != nil {
			return object.Value{}, err
		}
		digits, negative := strings.CutPrefix(digits, "-")
		out := t.NewBuilder()
		if out.Reserve(len(prefix) + len(digits) + 1); negative {
			out.AddByte('-')
		}
		out.Add(prefix)
		out.Add(digits)
		return out.Str()
	}
}

func chr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToClamped(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if n < 0 || n > 0x10FFFF {
		return object.Value{}, t.Raise(object.ValueError, "chr() arg not in range(0x110000)")
	}
	return t.Char(rune(n)), nil
}

func ord(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var size int
	switch v := args[0]; {
	case v.Str() != nil:
		if size = v.Str().Len(); size == 1 {
			r, _ := wtf8.Decode(v.Str().String())
			return object.Int(r), nil
		}
	case v.Bytes() != nil || v.ByteArray() != nil:
		data, err := t.Buffer(v)
		if err != nil {
			return object.Value{}, err
		}
		if size = len(data); size == 1 {
			return object.Int(data[0]), nil
		}
	default:
		return object.Value{}, t.Raise(object.TypeError, "ord() expected string of length 1, but %s found", v.TypeName())
	}
	return object.Value{}, t.Raise(object.TypeError, "ord() expected a character, but string of length %d found", size)
}

// pow leaves a modulus to the base's __pow__, which for an int takes one.
func pow(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	base, exponent, modulus := args[0], args[1], args[2]
	if modulus.IsNone() {
		return t.Binary(object.Pow, base, exponent)
	}
	if method := t.Special(base.Type(), object.Pow.Slot()); method.Present() {
		if v, err := t.CallSpecial(method, base, exponent, modulus); v != object.NotImplemented {
			return v, err
		}
	}
	for _, operand := range args[1:] {
		if v, err := powerBy(t, operand, base, exponent, modulus); v != object.NotImplemented {
			return v, err
		}
	}
	return object.Value{}, t.Raise(object.TypeError, "unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'", base.TypeName(), exponent.TypeName(), modulus.TypeName())
}

// powerBy offers a modular power to the type of its exponent or its modulus, unless Python defines that type's powers.
func powerBy(t *object.Thread, operand, base, exponent, modulus object.Value) (object.Value, error) {
	typ := operand.Type()
	if owner := typ.BuiltinBase(); !typ.Inherited(t, object.Pow.Slot(), owner) || !typ.Inherited(t, object.Pow.Reflected(), owner) {
		return object.NotImplemented, nil
	}
	return numbers.PowMod(t, operand, base, exponent, modulus)
}

func round(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	digits := args[1:]
	if digits[0].IsNone() {
		digits = nil
	}
	v, err := t.CallOptional(args[0], "__round__", digits...)
	if v.Absent() && err == nil {
		return object.Value{}, t.Raise(object.TypeError, "type %s doesn't define __round__ method", args[0].TypeName())
	}
	return v, err
}
