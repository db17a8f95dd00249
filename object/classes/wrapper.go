package classes

import "github.com/gopy/gopy/object"

// A Wrapper is a classmethod or a staticmethod. Func is absent until __init__ has run.
type Wrapper struct {
	object.Native
	Func object.Value
}

func wrapperClasses() []*object.Class {
	static := wrapperClass(object.StaticMethodType, func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return wrapped(t, self)
	})
	static.Methods = append(static.Methods, object.Method{Name: "__call__", Params: "*args, **kwargs", Func: staticCall})
	return []*object.Class{wrapperClass(object.ClassMethodType, classMethodGet), static}
}

func wrapperClass(typ *object.Type, get object.Func) *object.Class {
	function := func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.As[Wrapper](self).Func.Or(object.None), nil
	}
	return &object.Class{
		Type: typ,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return object.New[Wrapper](t, class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__get__", Params: "instance, owner=None, /", Func: get},
			{Name: "__init__", Params: "function, /", Func: wrapperInit},
			{Name: "__repr__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				shown, err := t.Repr(object.As[Wrapper](self).Func.Or(object.None))
				return t.Sprintf("<%s(%s)>", typ.Name, shown), err
			}},
		},
		Getters: object.Getters{
			readOnly("__func__", function),
			{Name: "__isabstractmethod__", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return anyAbstract(t, object.As[Wrapper](self).Func)
			}},
			readOnly("__wrapped__", function),
		},
	}
}

func wrapperInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w := object.As[Wrapper](self)
	if w.Func.Present() {
		t.DescriptorsChanged()
	}
	w.Func = args[0]
	for _, name := range [...]string{"__module__", "__name__", "__qualname__", "__doc__", "__annotations__"} {
		v, err := t.OptionalAttr(args[0], name)
		if err != nil {
			return object.Value{}, err
		}
		if v.Present() {
			if err := t.SetAttr(self, name, v); err != nil {
				return object.Value{}, err
			}
		}
	}
	return object.None, nil
}

func wrapped(t *object.Thread, self object.Value) (object.Value, error) {
	fn := object.As[Wrapper](self).Func
	if fn.Absent() {
		return object.Value{}, t.Raise(object.RuntimeError, "uninitialized %s object", self.Type().BuiltinBase().Name)
	}
	return fn, nil
}

// Held implements object.Holder.
func (w *Wrapper) Held() object.Value { return w.Func }

func classMethodGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	_, owner, err := getArguments(t, args)
	if err != nil {
		return object.Value{}, err
	}
	fn, err := wrapped(t, self)
	if err != nil {
		return object.Value{}, err
	}
	return t.Bind(fn, owner), nil
}

func staticCall(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	fn, err := wrapped(t, self)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallDict(fn, args[1:], args[0])
}
