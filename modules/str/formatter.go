package str

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/numbers"
	"github.com/gopy/gopy/object/text"
)

func formatterClass() *object.Class {
	return &object.Class{
		Type: object.NewType("string.Formatter", plainClass, object.ObjectType),
		Doc:  "str.format, in steps that a subclass can override.",
		New:  plainNew,
		Methods: object.Methods{
			{Name: "check_unused_args", Params: "used_args, args, kwargs", Func: func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.None, nil }},
			{Name: "convert_field", Params: "value, conversion", Func: convertField},
			{Name: "format", Params: "format_string, /, *args, **kwargs", Func: format},
			{Name: "format_field", Params: "value, format_spec", Func: formatField},
			{Name: "get_field", Params: "field_name, args, kwargs", Func: getField},
			{Name: "get_value", Params: "key, args, kwargs", Func: getValue},
			{Name: "parse", Params: "format_string", Func: parse},
			{Name: "vformat", Params: "format_string, args, kwargs", Func: vformat},
		},
	}
}

func strArgument(t *object.Thread, v object.Value) (string, error) {
	if v.Str() == nil {
		return "", t.Raise(object.TypeError, "expected str, got %s", v.TypeName())
	}
	return v.Str().String(), nil
}

func convertField(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].IsNone() {
		return args[0], nil
	}
	conversion, err := t.String(args[1])
	if err == nil && len(conversion) != 1 {
		err = t.Raise(object.ValueError, "Unknown conversion specifier %s", conversion)
	}
	if err != nil {
		return object.Value{}, err
	}
	return text.Convert(t, args[0], conversion)
}

func format(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return t.CallMethod(self, "vformat", args[0], t.Tuple(args[2:]...), args[1].Or(t.NewDict().Value()))
}

func formatField(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if _, err := strArgument(t, args[1]); err != nil {
		return object.Value{}, err
	}
	return t.Format(args[0], args[1])
}

func getField(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := strArgument(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	key, path, err := text.CutArgument(t, name)
	c := calls{t, err}
	v := c.method(self, "get_value", key, args[1], args[2])
	if c.err == nil {
		v, c.err = text.Follow(t, v, path)
	}
	return t.Tuple(v, key), c.err
}

func getValue(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].IsInt() {
		return t.GetItem(args[1], args[0])
	}
	return t.GetItem(args[2], args[0])
}

func parse(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s, err := strArgument(t, args[0])
	stretches := t.NewList()
	for s != "" && err == nil {
		var f text.Field
		if f, s, err = text.CutField(t, s); err != nil {
			break
		}
		name, spec, conversion := object.None, object.None, object.None
		if f.Replaced {
			name, spec = t.Str(f.Name), t.Str(f.Spec)
		}
		if f.Conversion != "" {
			conversion = t.Str(f.Conversion)
		}
		err = stretches.Append(t, t.Tuple(t.Str(f.Literal), name, spec, conversion))
	}
	if err != nil {
		return object.Value{}, numbers.Raise(t, err)
	}
	return t.Iter(stretches.Value())
}

// A formatting is one call of vformat.
type formatting struct {
	calls
	numbering               text.Numbering
	self, args, named, used object.Value
}

func vformat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	const levels = 3
	used, err := t.Call(object.SetType.Value())
	f := formatting{calls: calls{t, err}, self: self, args: args[1], named: args[2], used: used}
	result := f.expand(args[0], levels)
	f.method(self, "check_unused_args", used, args[1], args[2])
	return result, f.err
}

func (f *formatting) expand(template object.Value, levels int) object.Value {
	t := f.t
	if levels == 0 && f.err == nil {
		f.err = t.Raise(object.ValueError, "Max string recursion exceeded")
	}
	stretches, pieces := f.method(f.self, "parse", template), t.NewList()
	if f.err == nil {
		f.err = t.Each(stretches, func(stretch object.Value) error {
			parts := f.unpack(stretch, 4)
			if !parts[0].IsNone() {
				f.method(pieces.Value(), "append", parts[0])
			}
			if !parts[1].IsNone() {
				f.method(pieces.Value(), "append", f.replace(parts[1], parts[2], parts[3], levels))
			}
			return f.err
		})
	}
	return f.method(t.Str(""), "join", pieces.Value())
}

func (f *formatting) replace(name, spec, conversion object.Value, levels int) object.Value {
	if s := name.Str(); s != nil && f.err == nil {
		key, path, err := text.CutArgument(f.t, s.String())
		if f.err = err; err == nil && path == "" {
			key, f.err = f.numbering.Resolve(f.t, key)
			name = f.t.Str(f.text(key))
		}
	}
	found := f.unpack(f.method(f.self, "get_field", name, f.args, f.named), 2)
	f.method(f.used, "add", found[1])
	v := f.method(f.self, "convert_field", found[0], conversion)
	return f.method(f.self, "format_field", v, f.expand(spec, levels-1))
}
