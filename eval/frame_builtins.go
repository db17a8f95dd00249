package eval

import "github.com/gopy/gopy/object"

// A __builtins__ that is no dict, such as None, is kept as the only value in a dict of this type.
var boxedBuiltinsType = object.NewType("boxed_builtins", object.SameLayout, object.DictType)

// builtinsOf returns the built-in namespace that globals names, or nil for the run's own.
func (m *Machine) builtinsOf(globals *object.Dict) *object.Dict {
	switch v := globals.GetStr(m.t, "__builtins__"); {
	case v.Absent() || m.t.IsBuiltins(v):
		return nil
	case v.Module() != nil:
		return v.Module().Dict(m.t)
	case v.Dict() != nil:
		return v.Dict()
	default:
		box := m.t.NewDictOf(boxedBuiltinsType)
		_ = box.SetStr(m.t, "", v) // A failure recurs at the next step.
		return box
	}
}

// builtinsValue returns a built-in namespace as scripts see it.
func builtinsValue(t *object.Thread, builtins *object.Dict) Value {
	switch {
	case builtins == nil:
		return t.Builtins().Dict(t).Value()
	case builtins.Type() == boxedBuiltinsType:
		return builtins.GetStr(t, "").Or(object.None)
	}
	return builtins.Value()
}

// builtin returns a name from the frame's built-in namespace, or the zero Value.
func (f *frame) builtin(name string) (Value, error) {
	key := f.m.Intern(name)
	if f.builtins != nil {
		return f.t.OptionalItem(builtinsValue(f.t, f.builtins), key)
	}
	if place := f.t.FindBuiltin(key.Str()); place != nil {
		return *place, nil
	}
	return Value{}, nil
}
