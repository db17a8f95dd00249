package weakref

import "github.com/gopy/gopy/object"

var (
	proxyType         = object.NewType("weakref.ProxyType", 0, object.ObjectType)
	callableProxyType = object.NewType("weakref.CallableProxyType", 0, object.ObjectType)
)

func newProxy(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if t.Callable(args[0]) {
		return newRef(t, callableProxyType, args[0], args[1])
	}
	return newRef(t, proxyType, args[0], args[1])
}

// unwrap returns the target of v, rooted, if it is a proxy, and otherwise v.
func unwrap(t *object.Thread, v object.Value) (object.Value, error) {
	if v.Type() != proxyType && v.Type() != callableProxyType {
		return v, nil
	}
	if err := t.HintGarbage(); err != nil {
		return object.Value{}, err
	}
	target := object.As[ref](v).target
	if target.Absent() {
		return object.Value{}, t.Raise(object.ReferenceError, "weakly-referenced object no longer exists")
	}
	t.Push(target)
	return target, nil
}

// forward returns a method that applies fn to the target.
func forward(name, params string, fn object.Func) object.Method {
	return object.Method{Name: name, Params: params, Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		target, err := unwrap(t, self)
		if err != nil {
			return object.Value{}, err
		}
		return fn(t, target, args)
	}}
}

// viaBuiltin returns a method that calls a built-in function on the target and the arguments.
func viaBuiltin(name, params, function string) object.Method {
	return forward(name, params, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return t.Call(t.FrozenBuiltin(function), append([]object.Value{self}, args...)...)
	})
}

func unwrapBoth(t *object.Thread, a, b object.Value) (x, y object.Value, err error) {
	if x, err = unwrap(t, a); err == nil {
		y, err = unwrap(t, b)
	}
	return x, y, err
}

func proxyCompare(t *object.Thread, c object.Comparison, a, b object.Value) (object.Value, error) {
	a, b, err := unwrapBoth(t, a, b)
	if err != nil {
		return object.Value{}, err
	}
	return t.Compare(c, a, b)
}

func proxyOperator(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error) {
	a, b, err := unwrapBoth(t, a, b)
	if err != nil {
		return object.Value{}, err
	}
	return t.Binary(op, a, b)
}

func proxyContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	found, err := t.Contains(self, args[0])
	return object.Bool(found), err
}

func proxyClass(typ *object.Type) *object.Class {
	methods := append(object.Comparisons(proxyCompare),
		viaBuiltin("__bool__", "", "bool"),
		viaBuiltin("__bytes__", "", "bytes"),
		forward("__contains__", "key, /", proxyContains),
		viaBuiltin("__delattr__", "name, /", "delattr"),
		forward("__delitem__", "key, /", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return object.None, t.DelItem(self, args[0])
		}),
		viaBuiltin("__float__", "", "float"),
		viaBuiltin("__getattribute__", "name, /", "getattr"),
		forward("__getitem__", "key, /", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return t.GetItem(self, args[0])
		}),
		forward("__index__", "", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) { return t.Index(self) }),
		viaBuiltin("__int__", "", "int"),
		viaBuiltin("__iter__", "", "iter"),
		viaBuiltin("__len__", "", "len"),
		viaBuiltin("__next__", "", "next"),
		object.Method{Name: "__repr__", Func: refRepr},
		viaBuiltin("__reversed__", "", "reversed"),
		viaBuiltin("__setattr__", "name, value, /", "setattr"),
		forward("__setitem__", "key, value, /", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return object.None, t.SetItem(self, args[0], args[1])
		}),
		viaBuiltin("__str__", "", "str"),
	)
	for _, slot := range [...]object.Slot{object.SlotAbs, object.SlotInvert, object.SlotNeg, object.SlotPos} {
		methods = append(methods, forward(slot.Name(), "", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return t.Unary(slot, self)
		}))
	}
	for op := object.Add; op <= object.DivMod; op++ {
		if methods = append(methods, object.Operators(proxyOperator, op)...); op != object.DivMod {
			methods = append(methods, forward(op.InPlace().Name(), "value, /", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return t.InPlace(op, self, args[0])
			}))
		}
	}
	if typ == callableProxyType {
		methods = append(methods, forward("__call__", "*args, **kwargs", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return t.CallDict(self, args[1:], args[0])
		}))
	}
	return &object.Class{Type: typ, Methods: methods}
}
