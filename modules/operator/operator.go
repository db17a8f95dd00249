// Package operator is Python's operator module. It is not for importing from outside this module.
package operator

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

// Module describes operator.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "operator",
		Doc:  "The operators as functions.",
		Functions: object.Methods{
			{Name: "abs", Params: "a, /", Func: unary(object.SlotAbs)},
			{Name: "add", Params: "a, b, /", Func: binary(object.Add)},
			{Name: "and_", Params: "a, b, /", Func: binary(object.And)},
			{Name: "call", Params: "obj, /, *args, **kwargs", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return t.CallDict(args[0], args[2:], args[1])
			}},
			{Name: "concat", Params: "a, b, /", Func: concatenation(binary(object.Add), "__add__")},
			{Name: "contains", Params: "a, b, /", Func: contains},
			{Name: "countOf", Params: "a, b, /", Func: countOf},
			{Name: "delitem", Params: "a, b, /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return object.None, t.DelItem(args[0], args[1])
			}},
			{Name: "eq", Params: "a, b, /", Func: comparison(object.Eq)},
			{Name: "floordiv", Params: "a, b, /", Func: binary(object.FloorDiv)},
			{Name: "ge", Params: "a, b, /", Func: comparison(object.Ge)},
			{Name: "getitem", Params: "a, b, /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return t.GetItem(args[0], args[1])
			}},
			{Name: "gt", Params: "a, b, /", Func: comparison(object.Gt)},
			{Name: "iadd", Params: "a, b, /", Func: inPlace(object.Add)},
			{Name: "iand", Params: "a, b, /", Func: inPlace(object.And)},
			{Name: "iconcat", Params: "a, b, /", Func: concatenation(inPlace(object.Add), "__iadd__", "__add__")},
			{Name: "ifloordiv", Params: "a, b, /", Func: inPlace(object.FloorDiv)},
			{Name: "ilshift", Params: "a, b, /", Func: inPlace(object.LShift)},
			{Name: "imatmul", Params: "a, b, /", Func: inPlace(object.MatMul)},
			{Name: "imod", Params: "a, b, /", Func: inPlace(object.Mod)},
			{Name: "imul", Params: "a, b, /", Func: inPlace(object.Mul)},
			{Name: "index", Params: "a, /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return t.Index(args[0])
			}},
			{Name: "indexOf", Params: "a, b, /", Func: indexOf},
			{Name: "inv", Params: "a, /", Func: unary(object.SlotInvert)},
			{Name: "invert", Params: "a, /", Func: unary(object.SlotInvert)},
			{Name: "ior", Params: "a, b, /", Func: inPlace(object.Or)},
			{Name: "ipow", Params: "a, b, /", Func: inPlace(object.Pow)},
			{Name: "irshift", Params: "a, b, /", Func: inPlace(object.RShift)},
			{Name: "is_", Params: "a, b, /", Func: func(_ *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return object.Bool(args[0] == args[1]), nil
			}},
			{Name: "is_not", Params: "a, b, /", Func: func(_ *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return object.Bool(args[0] != args[1]), nil
			}},
			{Name: "isub", Params: "a, b, /", Func: inPlace(object.Sub)},
			{Name: "itruediv", Params: "a, b, /", Func: inPlace(object.TrueDiv)},
			{Name: "ixor", Params: "a, b, /", Func: inPlace(object.Xor)},
			{Name: "le", Params: "a, b, /", Func: comparison(object.Le)},
			{Name: "length_hint", Params: "obj, default=0, /", Func: lengthHint},
			{Name: "lshift", Params: "a, b, /", Func: binary(object.LShift)},
			{Name: "lt", Params: "a, b, /", Func: comparison(object.Lt)},
			{Name: "matmul", Params: "a, b, /", Func: binary(object.MatMul)},
			{Name: "mod", Params: "a, b, /", Func: binary(object.Mod)},
			{Name: "mul", Params: "a, b, /", Func: binary(object.Mul)},
			{Name: "ne", Params: "a, b, /", Func: comparison(object.Ne)},
			{Name: "neg", Params: "a, /", Func: unary(object.SlotNeg)},
			{Name: "not_", Params: "a, /", Func: truthIs(false)},
			{Name: "or_", Params: "a, b, /", Func: binary(object.Or)},
			{Name: "pos", Params: "a, /", Func: unary(object.SlotPos)},
			{Name: "pow", Params: "a, b, /", Func: binary(object.Pow)},
			{Name: "rshift", Params: "a, b, /", Func: binary(object.RShift)},
			{Name: "setitem", Params: "a, b, c, /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return object.None, t.SetItem(args[0], args[1], args[2])
			}},
			{Name: "sub", Params: "a, b, /", Func: binary(object.Sub)},
			{Name: "truediv", Params: "a, b, /", Func: binary(object.TrueDiv)},
			{Name: "truth", Params: "a, /", Func: truthIs(true)},
			{Name: "xor", Params: "a, b, /", Func: binary(object.Xor)},
		},
		Classes: []*object.Class{
			getterClass(attrGetterType, "attr, /, *attrs", attrGetterNew, attrGetterCall),
			getterClass(itemGetterType, "item, /, *items", itemGetterNew, itemGetterCall),
			getterClass(methodCallerType, "name, /, *args, **kwargs", methodCallerNew, methodCallerCall),
		},
		Init: addAliases,
	}
}

// addAliases adds __all__, and names such as __add__ for the functions that have a special method.
func addAliases(t *object.Thread, m *object.Module) error {
	var public []string
	for key := range m.Dict(t).All() {
		if name := key.Str().String(); name[0] != '_' {
			public = append(public, name)
		}
	}
	slices.Sort(public)
	for _, name := range public {
		switch name {
		case "attrgetter", "countOf", "indexOf", "is_", "is_not", "itemgetter", "length_hint", "methodcaller", "truth":
		default:
			m.Add(t, "__"+strings.TrimSuffix(name, "_")+"__", m.Dict(t).GetStr(t, name))
		}
	}
	all, err := t.List(t.Strs(public...).Tuple().Items...)
	m.Add(t, "__all__", all)
	return err
}

func unary(slot object.Slot) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return t.Unary(slot, args[0])
	}
}

func binary(op object.Op) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return t.Binary(op, args[0], args[1])
	}
}

func inPlace(op object.Op) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return t.InPlace(op, args[0], args[1])
	}
}

func comparison(c object.Comparison) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return t.Compare(c, args[0], args[1])
	}
}

func truthIs(want bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		truth, err := t.Truth(args[0])
		return object.Bool(truth == want), err
	}
}

func concatenation(add object.Func, methods ...string) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if !t.IsSequence(args[0]) {
			return object.Value{}, t.Raise(object.TypeError, "'%s' object can't be concatenated", args[0].TypeName())
		}
		for _, name := range methods {
			if method := args[0].Type().Lookup(t, name); method.Present() && method.Builtin() != nil {
				return t.Call(method, args...) // A built-in sequence does not ask the other operand.
			} else if method.Present() {
				break
			}
		}
		return add(t, object.Value{}, args)
	}
}

func contains(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	found, err := t.Contains(args[0], args[1])
	return object.Bool(found), err
}

// eachMatch calls visit with the index of each item that equals v.
func eachMatch(t *object.Thread, iterable, v object.Value, visit func(index int) error) error {
	if !t.Iterable(iterable) {
		return t.Raise(object.TypeError, "argument of type '%s' is not iterable", iterable.TypeName())
	}
	index := -1
	return t.Each(iterable, func(item object.Value) error {
		index++
		if equal, err := t.Equal(item, v); !equal || err != nil {
			return err
		}
		return visit(index)
	})
}

func countOf(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	count := 0
	err := eachMatch(t, args[0], args[1], func(int) error {
		count++
		return nil
	})
	return object.Int(count), err
}

func indexOf(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	found := -1
	err := eachMatch(t, args[0], args[1], func(index int) error {
		found = index
		return object.ErrBreak
	})
	if found < 0 && err == nil {
		return object.Value{}, t.Raise(object.ValueError, "sequence.index(x): x not in sequence")
	}
	return object.Int(found), err
}

func lengthHint(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	fallback, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	n, err := t.LengthHint(args[0], fallback)
	return object.Int(n), err
}
