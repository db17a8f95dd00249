package classes

import "github.com/gopy/gopy/object"

func methodClass() *object.Class {
	return &object.Class{
		Type: object.MethodType, Hidden: true,
		New: object.Method{Params: "function, instance, /", Func: methodNew},
		Methods: append(equality(object.MethodType, boundEqual), object.Methods{
			{Name: "__call__", Params: "*args, **kwargs", Func: callSelf},
			{Name: "__get__", Params: "instance, owner=None, /", Func: object.ReturnSelf},
			{Name: "__getattribute__", Params: "name, /", Func: methodGetAttribute},
			{Name: "__hash__", Func: boundHash},
			{Name: "__reduce__", Func: methodReduce},
			{Name: "__repr__", Func: methodRepr},
		}...),
		Getters: object.Getters{
			{Name: "__doc__", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return t.GetAttr(self.Bound().Func, "__doc__")
			}},
			readOnly("__func__", func(_ *object.Thread, self object.Value) (object.Value, error) { return self.Bound().Func, nil }),
			readOnly("__self__", func(_ *object.Thread, self object.Value) (object.Value, error) { return self.Bound().Self, nil }),
		},
	}
}

// callSelf is the __call__ of the kinds that the kernel calls directly.
func callSelf(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return t.CallDict(self, args[1:], args[0])
}

func methodNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !t.Callable(args[0]) {
		return object.Value{}, t.Raise(object.TypeError, "first argument must be callable")
	}
	if args[1].IsNone() {
		return object.Value{}, t.Raise(object.TypeError, "instance must not be None")
	}
	return t.Bind(args[0], args[1]), nil
}

func boundEqual(t *object.Thread, a, b object.Value) (bool, error) {
	x, y := a.Bound(), b.Bound()
	if x == nil || y == nil {
		return a == b, nil
	}
	if x.Self != y.Self {
		return false, nil
	}
	return t.Equal(x.Func, y.Func)
}

func boundHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := self.Bound()
	if b == nil {
		return object.Int(t.HashIdentity(self)), nil
	}
	h, err := t.Hash(b.Func)
	return object.Int(object.ValidHash(h*object.HashImag ^ t.HashIdentity(b.Self))), err
}

func methodGetAttribute(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if v, err := t.GenericAttr(self, name); v.Present() || err != nil {
		return v, err
	}
	return t.GetAttr(self.Bound().Func, name)
}

func methodReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	name, err := t.GetAttr(self.Bound().Func, "__name__")
	if err != nil {
		return object.Value{}, err
	}
	return reduceToAttr(t, self.Bound().Self, name), nil
}

func reduceToAttr(t *object.Thread, owner, name object.Value) object.Value {
	return t.Tuple(t.FrozenBuiltin("getattr"), t.Tuple(owner, name))
}

func methodRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := self.Bound()
	name, err := t.OptionalAttr(b.Func, "__qualname__")
	if name.Absent() && err == nil {
		name, err = t.OptionalAttr(b.Func, "__name__")
	}
	if err != nil {
		return object.Value{}, err
	}
	text := "?"
	if name.Present() && name.Str() != nil {
		text = name.Str().String()
	}
	shown, err := t.Repr(b.Self)
	return t.Sprintf("<bound method %s of %s>", text, shown), err
}
