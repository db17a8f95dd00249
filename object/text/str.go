package text

import (
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/object"
)

func strClass() *object.Class {
	return &object.Class{
		Type: object.StrType,
		Doc:  "str(object='') -> str\nstr(bytes_or_buffer[, encoding[, errors]]) -> str\n\nCreate a new string object from the given object.",
		New:  object.Method{Params: "object=?, encoding=?, errors=?", Func: strNew},
		Methods: withShared(object.Methods{
			{Name: "__format__", Params: "format_spec, /", Func: strFormatSelf},
			{Name: "__getnewargs__", Func: newArgs},
			{Name: "__hash__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(self.Str().Hash(t)), nil
			}},
			{Name: "__repr__", Func: strRepr},
			{Name: "__str__", Func: exact},
			{Name: "casefold", Func: recase(folded)},
			{Name: "encode", Params: "encoding='utf-8', errors='strict'", Func: encode},
			{Name: "format", Params: "*args, **kwargs", Func: strFormat},
			{Name: "format_map", Params: "mapping, /", Func: strFormatMap},
			{Name: "isdecimal", Func: all(ucd.IsDecimal)},
			{Name: "isidentifier", Func: isIdentifier},
			{Name: "isnumeric", Func: all(ucd.IsNumeric)},
			{Name: "isprintable", Func: isPrintable},
			{Name: "maketrans", Params: "x, y=?, z=?, /", Func: strMakeTrans, Static: true},
			{Name: "replace", Params: "old, new, /, count=-1", Func: replace},
			{Name: "translate", Params: "table, /", Func: strTranslate},
		}),
	}
}

func strNew(t *object.Thread, class object.Value, args object.Args) (v object.Value, err error) {
	switch source := args[0]; {
	case source.Present() && args[1].Absent() && args[2].Absent():
		v, err = t.StrValue(source)
	case source.Absent():
		v = object.EmptyStr
		_, _, err = codecArguments(t, "str", args[1:])
	case t.IsBuffer(source):
		v, err = transcode(t, "str", source, args[1:])
	default:
		if _, _, err = codecArguments(t, "str", args[1:]); err == nil && source.Str() != nil {
			err = t.Raise(object.TypeError, "decoding str is not supported")
		} else if err == nil {
			err = t.Raise(object.TypeError, "decoding to str: need a bytes-like object, %s found", source.TypeName())
		}
	}
	if err != nil || class.Class() == object.StrType {
		return v, err
	}
	return t.NewStr(class.Class(), v.Str()), nil
}

// exact returns self as an instance of its built-in type.
func exact(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x := textOf(self)
	return x.part(t, x.s), nil
}

func newArgs(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x := textOf(self)
	return t.Tuple(x.like(t, object.BytesOf(x.s))), nil
}

func strRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	out := t.NewBuilder()
	out.AddQuoted(self.Str().String())
	return out.Str()
}
