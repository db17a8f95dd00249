package numbers

import (
	"unicode"

	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
)

// FormatMethod makes __format__ from a function that appends a formatted value.
func FormatMethod(format func(t *object.Thread, b []byte, v object.Value, spec string) ([]byte, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		spec := args[0].Str()
		switch {
		case spec == nil:
			return object.Value{}, t.Raise(object.TypeError, "__format__() argument must be str, not %s", args[0].TypeName())
		case spec.Len() == 0:
			return t.StrValue(self)
		}
		out, err := format(t, make([]byte, 0, 24), self, spec.String())
		return t.AdoptStr(out), err
	}
}

// AppendFormat appends an int, a float or a complex as its built-in __format__ would.
func AppendFormat(t *object.Thread, b []byte, v object.Value, text string) ([]byte, error) {
	var spec numfmt.Spec
	if err := spec.Parse(text, v.TypeName()); err != nil {
		return b, Raise(t, err)
	}
	return AppendParsed(t, b, v, &spec)
}

// AppendParsed is AppendFormat for a spec that is parsed already.
func AppendParsed(t *object.Thread, b []byte, v object.Value, spec *numfmt.Spec) (_ []byte, err error) {
	switch {
	case v.IsPlainFloat():
		b, err = spec.AppendFloat(t, b, v.PlainFloat(), "float")
	case v.Complex() != nil:
		b, err = spec.AppendComplex(t, b, v.Complex().C, v.TypeName())
	case v.IsInt() && !spec.IsFloatType():
		if err = spec.CheckInt(v.TypeName()); err == nil {
			b, err = AppendInt(t, b, plain(t, v), spec)
		}
	default:
		var f float64
		if f, err = t.ToFloat(v); err == nil {
			b, err = spec.AppendFloat(t, b, f, v.TypeName())
		}
	}
	return b, Raise(t, err)
}

// AppendInt appends an int in one of the integer presentation types.
func AppendInt(t *object.Thread, b []byte, v object.Value, spec *numfmt.Spec) ([]byte, error) {
	switch {
	case spec.Type == 'c' && !v.IsSmall():
		return nil, t.Raise(object.OverflowError, "Python int too large to convert to C long")
	case spec.Type == 'c' && uint64(v.Small()) > unicode.MaxRune:
		return nil, t.Raise(object.OverflowError, "%%c arg not in range(0x110000)")
	case v.IsSmall():
		return spec.AppendInt(t, b, v.Small())
	case spec.Base() == 10 && t.MaxStrDigits > 0 && v.Big().BitLen() > 3*t.MaxStrDigits:
		// The number is near the limit on digits, or past it, and repr knows which.
		if _, err := t.ReprValue(plain(t, v)); err != nil {
			return nil, err
		}
	}
	return spec.AppendBig(t, b, v.Big())
}
