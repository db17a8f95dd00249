package classes

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// A union is the result of "int | str".
type union struct {
	object.Native
	args, parameters object.Value
}

func unionClass() *object.Class {
	return &object.Class{
		Type: object.UnionType, Hidden: true,
		Methods: slices.Concat(equality(object.UnionType, unionEqual), object.Operators(unite, object.Or), object.Methods{
			{Name: "__getattr__", Params: "name, /", Func: unionGetAttr},
			{Name: "__getitem__", Params: "key, /", Func: unionGetItem},
			{Name: "__hash__", Func: unionHash},
			{Name: "__instancecheck__", Params: "instance, /", Func: unionCheck((*object.Thread).IsInstance)},
			{Name: "__repr__", Func: unionRepr},
			{Name: "__subclasscheck__", Params: "subclass, /", Func: unionCheck((*object.Thread).IsSubclass)},
		}),
		Getters: object.Getters{
			readOnly("__args__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[union](self).args, nil
			}),
			{Name: "__parameters__", Get: unionParameters},
		},
	}
}

// members returns what v adds to a union, or nil if it cannot be part of one.
func members(t *object.Thread, v object.Value) []object.Value {
	switch {
	case v.IsNone():
		return []object.Value{object.NoneType.Value()}
	case v.Type() == object.UnionType:
		return object.As[union](v).args.Tuple().Items
	case v.Class() != nil || v.IsA(object.GenericAliasType) || v.Type().QualifiedName(t) == "typing.TypeAliasType":
		return []object.Value{v}
	}
	return nil
}

// Unite is "a | b" for the members of a union. It returns NotImplemented for other values.
func Unite(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return unite(t, object.Or, args[0], args[1])
}

func unite(t *object.Thread, _ object.Op, a, b object.Value) (object.Value, error) {
	left, right := members(t, a), members(t, b)
	if left == nil || right == nil {
		return object.NotImplemented, nil
	}
	all := t.NewList()
	if err := all.AppendAll(t, left); err != nil {
		return object.Value{}, err
	}
next:
	for _, member := range right {
		if err := t.Spend(len(left)); err != nil {
			return object.Value{}, err
		}
		for _, other := range left {
			same := member == other
			if !same && member.IsA(object.GenericAliasType) && other.IsA(object.GenericAliasType) {
				var err error
				if same, err = t.Equal(member, other); err != nil {
					return object.Value{}, err
				}
			}
			if same {
				continue next
			}
		}
		if err := all.Append(t, member); err != nil {
			return object.Value{}, err
		}
	}
	if len(all.Items) == 1 {
		return all.Items[0], nil
	}
	u := object.New[union](t, object.UnionType)
	u.args = t.Tuple(all.Items...)
	return u.Value(), nil
}

func memberSet(t *object.Thread, v object.Value) (object.Value, error) {
	return t.Call(object.FrozenSetType.Value(), object.As[union](v).args)
}

func unionEqual(t *object.Thread, a, b object.Value) (bool, error) {
	x, err := memberSet(t, a)
	if err != nil {
		return false, err
	}
	y, err := memberSet(t, b)
	if err != nil {
		return false, err
	}
	return t.Equal(x, y)
}

func unionHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	set, err := memberSet(t, self)
	if err != nil {
		return object.Value{}, err
	}
	h, err := t.Hash(set)
	return object.Int(h), err
}

func unionCheck(check func(t *object.Thread, v, classes object.Value) (bool, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		ok, err := check(t, args[0], object.As[union](self).args)
		return object.Bool(ok), err
	}
}

func unionGetAttr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return existing(t, self, args[0], func(name string) (object.Value, error) {
		if name == "__module__" {
			return t.Str("types"), nil
		}
		return object.Value{}, nil
	})
}

func unionParameters(t *object.Thread, self object.Value) (object.Value, error) {
	u := object.As[union](self)
	return typeVariables(t, u.args, &u.parameters)
}

func unionGetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	parameters, err := unionParameters(t, self)
	if err != nil {
		return object.Value{}, err
	}
	filled, err := substitute(t, self, object.As[union](self).args, parameters, args[0])
	if err != nil {
		return object.Value{}, err
	}
	t.Push(filled)
	var result object.Value
	for i, item := range filled.Tuple().Items {
		if i > 0 {
			if item, err = t.Binary(object.Or, result, item); err != nil {
				return object.Value{}, err
			}
		}
		result = item
	}
	return result.Or(self), nil
}

func unionRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := t.NewBuilder()
	for i, member := range object.As[union](self).args.Tuple().Items {
		if i > 0 {
			b.Add(" | ")
		}
		if member.Class() == object.NoneType {
			member = object.None
		}
		if err := addAnnotation(t, &b, member); err != nil {
			return object.Value{}, err
		}
	}
	return b.Str()
}
