// Package functools is Python's _functools: the parts of functools that are written in Go. It
// is not for importing from outside this module.
package functools

import "github.com/gopy/gopy/object"

// Module describes _functools.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_functools",
		Functions: object.Methods{
			{Name: "cmp_to_key", Params: "mycmp", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return newKey(t, args[0], object.Value{}), nil
			}},
			{Name: "reduce", Params: "function, iterable, initial=?, /", Func: reduce},
		},
		Classes: []*object.Class{cacheClass(), keyClass(), partialClass()},
	}
}

func reduce(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !t.Iterable(args[1]) {
		return object.Value{}, t.Raise(object.TypeError, "reduce() arg 2 must support iteration")
	}
	result, root := args[2], t.Height()
	t.Push(result)
	err := t.Each(args[1], func(item object.Value) (err error) {
		if result.Present() {
			item, err = t.Call(args[0], result, item)
		}
		result, t.Above(root)[0] = item, item
		return err
	})
	if result.Absent() && err == nil {
		return object.Value{}, t.Raise(object.TypeError, "reduce() of empty iterable with no initial value")
	}
	return result, err
}

var keyType = object.NewType("functools.KeyWrapper", 0, object.ObjectType)

// A key orders a value by an old-style comparison function. Without a value it makes keys.
type key struct {
	object.Native
	compare, value object.Value
}

func keyClass() *object.Class {
	return &object.Class{
		Type: keyType, Hidden: true,
		Methods: append(object.Comparisons(keyCompare), object.Method{Name: "__call__", Params: "obj", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return newKey(t, object.As[key](self).compare, args[0]), nil
		}}),
		Getters: object.Getters{
			{Name: "obj", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[key](self).value.Or(object.None), nil
			}},
		},
	}
}

func newKey(t *object.Thread, compare, value object.Value) object.Value {
	k := object.New[key](t, keyType)
	k.compare, k.value = compare, value
	return k.Value()
}

func keyCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := object.As[key](self), object.As[key](other)
	if b == nil {
		return object.Value{}, t.Raise(object.TypeError, "other argument must be K instance")
	}
	if a.value.Absent() || b.value.Absent() {
		return object.Value{}, t.Raise(object.AttributeError, "object")
	}
	order, err := t.Call(a.compare, a.value, b.value)
	if err != nil {
		return object.Value{}, err
	}
	return t.Compare(c, order, object.Int(0))
}
