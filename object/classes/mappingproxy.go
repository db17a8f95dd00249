package classes

import (
	"slices"

	"github.com/gopy/gopy/object"
)

type mappingProxy struct {
	object.Native
	mapping object.Value
	guarded bool // The mapping is a class's dict, which must not reach a script's reflected operator.
}

// NewMappingProxy returns a read-only view of mapping.
func NewMappingProxy(t *object.Thread, mapping object.Value) object.Value {
	proxy := object.New[mappingProxy](t, object.MappingProxyType)
	proxy.mapping = mapping
	return proxy.Value()
}

func proxied(v object.Value) object.Value { return object.As[mappingProxy](v).mapping }

func mappingProxyClass() *object.Class {
	methods := slices.Concat(object.Comparisons(proxyCompare), object.Operators(proxyOr, object.Or), object.Methods{
		{Name: "__contains__", Params: "key, /", Func: proxyContains},
		{Name: "__getitem__", Params: "key, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return t.GetItem(proxied(self), args[0])
		}},
		{Name: "__hash__", Func: proxyHash},
		{Name: "__ior__", Params: "value, /", Func: proxyUpdate},
		{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return t.Iter(proxied(self))
		}},
		{Name: "__len__", Func: proxyLen},
		{Name: "__repr__", Func: proxyRepr},
		{Name: "__str__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return t.StrValue(proxied(self))
		}},
		{Name: "get", Params: "key, default=None, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return t.CallMethod(proxied(self), "get", args...)
		}},
	})
	for _, name := range [...]string{"__reversed__", "copy", "items", "keys", "values"} {
		methods = append(methods, object.Method{Name: name, Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return t.CallMethod(proxied(self), name)
		}})
	}
	return &object.Class{Type: object.MappingProxyType, Hidden: true, Generic: true, New: object.Method{Params: "mapping", Func: proxyNew}, Methods: methods}
}

func proxyNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	v := args[0]
	if t.Special(v.Type(), object.SlotGetItem).Absent() || v.List() != nil || v.Tuple() != nil {
		return object.Value{}, t.Raise(object.TypeError, "mappingproxy() argument must be a mapping, not %s", v.TypeName())
	}
	return NewMappingProxy(t, v), nil
}

// operand returns what stands for v in an operator.
func operand(t *object.Thread, v object.Value) (object.Value, error) {
	proxy := object.As[mappingProxy](v)
	if proxy == nil {
		return v, nil
	}
	if !proxy.guarded {
		return proxy.mapping, nil
	}
	d, err := proxy.mapping.Dict().Copy(t)
	return d.Value(), err
}

func proxyCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	mapping, err := operand(t, self)
	if err != nil {
		return object.Value{}, err
	}
	return t.Compare(c, mapping, other)
}

func proxyOr(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error) {
	a, err := operand(t, a)
	if err != nil {
		return object.Value{}, err
	}
	if b, err = operand(t, b); err != nil {
		return object.Value{}, err
	}
	return t.Binary(op, a, b)
}

func proxyUpdate(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Value{}, t.Raise(object.TypeError, "'|=' is not supported by mappingproxy; use '|' instead")
}

func proxyContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	found, err := t.Contains(proxied(self), args[0])
	return object.Bool(found), err
}

func proxyHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	h, err := t.Hash(proxied(self))
	return object.Int(h), err
}

func proxyLen(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	n, err := t.Len(proxied(self))
	return object.Int(n), err
}

func proxyRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	shown, err := t.Repr(proxied(self))
	return t.Sprintf("mappingproxy(%s)", shown), err
}
