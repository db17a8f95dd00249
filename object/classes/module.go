package classes

import "github.com/gopy/gopy/object"

func moduleClass() *object.Class {
	return &object.Class{
		Type: object.ModuleType, Hidden: true,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return t.NewModuleOf(class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__dir__", Func: moduleDir},
			{Name: "__getattribute__", Params: "name, /", Func: moduleGetAttribute},
			{Name: "__init__", Params: "name, doc=None", Func: moduleInit},
			{Name: "__repr__", Func: moduleRepr},
		},
		Getters: object.Getters{{Name: "__annotations__", Get: moduleAnnotations, Set: moduleSetAnnotations, Deletable: true}},
	}
}

func moduleInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if _, err := t.ToText(args[0], "module() argument 'name'"); err != nil {
		return object.Value{}, err
	}
	values := [...]object.Value{args[0], args[1], object.None, object.None, object.None}
	for i, name := range [...]string{"__name__", "__doc__", "__package__", "__loader__", "__spec__"} {
		if err := self.Module().Dict(t).SetStr(t, name, values[i]); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}

func moduleGetAttribute(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return existing(t, self, args[0], func(name string) (object.Value, error) { return self.Module().Attr(t, name) })
}

func moduleDir(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d, err := t.GetAttr(self, "__dict__")
	if err != nil {
		return object.Value{}, err
	}
	if d.Dict() == nil {
		return object.Value{}, t.Raise(object.TypeError, "<module>.__dict__ is not a dictionary")
	}
	if hook := d.Dict().GetStr(t, "__dir__"); hook.Present() {
		return t.Call(hook)
	}
	return t.Call(object.ListType.Value(), d)
}

func moduleRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := self.Module().Dict(t)
	name, err := t.Repr(d.GetStr(t, "__name__").Or(t.Str("?")))
	if err != nil {
		return object.Value{}, err
	}
	format, origin := "<module %s from %s>", d.GetStr(t, "__file__")
	if !origin.Given() {
		format, origin = "<module %s (%s)>", d.GetStr(t, "__loader__")
	}
	if origin.Given() {
		shown, err := t.Repr(origin)
		return t.Sprintf(format, name, shown), err
	}
	if own := self.Module().Name(t); self.Module() == t.Builtins() || t.Library.Module(own) != nil {
		return t.Sprintf("<module %s (built-in)>", name), nil
	}
	return t.Sprintf("<module %s>", name), nil
}

func moduleAnnotations(t *object.Thread, self object.Value) (object.Value, error) {
	d := self.Module().Dict(t)
	if v := d.GetStr(t, "__annotations__"); v.Present() {
		return v, nil
	}
	v := t.NewDict().Value()
	return v, d.SetStr(t, "__annotations__", v)
}

func moduleSetAnnotations(t *object.Thread, self, v object.Value) error {
	d := self.Module().Dict(t)
	if v.Present() {
		return d.SetStr(t, "__annotations__", v)
	}
	if d.DeleteStr(t, "__annotations__").Absent() {
		return t.Raise(object.AttributeError, "__annotations__")
	}
	return nil
}
