package classes

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/object"
)

// An alias is a class with arguments, such as list[int].
type alias struct {
	object.Native
	origin, args object.Value
	parameters   object.Value // Absent until it is asked for.
	starred      bool
}

var aliasIteratorType = object.NewType("generic_alias_iterator", 0, object.ObjectType)

// An aliasIterator yields the starred form of an alias, once.
type aliasIterator struct {
	object.Native
	alias *alias
}

func aliasClass() *object.Class {
	refuse := func(function string) object.Func {
		return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Value{}, t.Raise(object.TypeError, "%s() argument 2 cannot be a parameterized generic", function)
		}
	}
	return &object.Class{
		Type: object.GenericAliasType, Hidden: true,
		New: object.Method{Params: "origin, args, /", Func: func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
			return newAlias(t, class.Class(), args[0], args[1]).Value(), nil
		}},
		Methods: slices.Concat(equality(object.GenericAliasType, aliasEqual), object.Operators(unite, object.Or), object.Methods{
			{Name: "__call__", Params: "*args, **kwargs", Func: aliasCall},
			{Name: "__dir__", Func: aliasDir},
			{Name: "__getattribute__", Params: "name, /", Func: aliasGetAttribute},
			{Name: "__getitem__", Params: "key, /", Func: aliasGetItem},
			{Name: "__hash__", Func: aliasHash},
			{Name: "__instancecheck__", Params: "instance, /", Func: refuse("isinstance")},
			{Name: "__iter__", Func: aliasIter},
			{Name: "__mro_entries__", Params: "bases, /", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(object.As[alias](self).origin), nil
			}},
			{Name: "__reduce__", Func: aliasReduce},
			{Name: "__repr__", Func: aliasRepr},
			{Name: "__subclasscheck__", Params: "subclass, /", Func: refuse("issubclass")},
		}),
		Getters: object.Getters{
			readOnly("__args__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[alias](self).args, nil
			}),
			readOnly("__origin__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[alias](self).origin, nil
			}),
			{Name: "__parameters__", Get: aliasParameters},
			{Name: "__typing_unpacked_tuple_args__", Get: aliasUnpackedArgs},
			readOnly("__unpacked__", func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.Bool(object.As[alias](self).starred), nil
			}),
		},
	}
}

func aliasIteratorClass() *object.Class {
	return &object.Class{Type: aliasIteratorType, Hidden: true, Iterator: true, Methods: object.Methods{{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		source := object.EmptyTuple
		if a := object.As[aliasIterator](self).alias; a != nil {
			source = a.Value()
		}
		return t.Tuple(t.FrozenBuiltin("iter"), t.Tuple(source)), nil
	}}}}
}

func newAlias(t *object.Thread, class *object.Type, origin, args object.Value) *alias {
	if args.Tuple() == nil {
		args = t.Tuple(args)
	}
	a := object.New[alias](t, class)
	a.origin, a.args = origin, args
	return a
}

func aliasIter(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.New[aliasIterator](t, aliasIteratorType)
	it.alias = object.As[alias](self)
	return it.Value(), nil
}

func (it *aliasIterator) Next(t *object.Thread) (object.Value, error) {
	if it.alias == nil {
		return object.Value{}, nil
	}
	a := newAlias(t, object.GenericAliasType, it.alias.origin, it.alias.args)
	a.starred, it.alias = true, nil
	return a.Value(), nil
}

func aliasCall(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := t.CallDict(object.As[alias](self).origin, args[1:], args[0])
	if err != nil {
		return object.Value{}, err
	}
	err = t.SetAttr(v, "__orig_class__", self)
	if object.IsRaised(err, object.ExceptionType) {
		err = nil
	}
	return v, err
}

// isAliasAttr reports whether an alias answers for an attribute, and not its origin.
func isAliasAttr(name string) bool {
	switch name {
	case "__class__", "__bases__", "__origin__", "__args__", "__unpacked__", "__parameters__", "__typing_unpacked_tuple_args__",
		"__mro_entries__", "__reduce_ex__", "__reduce__", "__copy__", "__deepcopy__":
		return true
	}
	return false
}

func aliasGetAttribute(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return existing(t, self, args[0], func(name string) (object.Value, error) {
		if isAliasAttr(name) {
			return t.GenericAttr(self, name)
		}
		return t.GetAttr(object.As[alias](self).origin, name)
	})
}

func aliasDir(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	names, err := t.Call(t.FrozenBuiltin("dir"), object.As[alias](self).origin)
	if err != nil {
		return object.Value{}, err
	}
	all := t.NewSet(object.SetType)
	if err := all.Update(t, names); err != nil {
		return object.Value{}, err
	}
	own, err := object.GenericAliasType.Dict(t)
	if err != nil {
		return object.Value{}, err
	}
	for key := range own.All() {
		if isAliasAttr(key.Str().String()) {
			if err := all.Add(t, key); err != nil {
				return object.Value{}, err
			}
		}
	}
	return t.Call(object.ListType.Value(), all.Value())
}

func aliasEqual(t *object.Thread, x, y object.Value) (bool, error) {
	a, b := object.As[alias](x), object.As[alias](y)
	if a.starred != b.starred {
		return false, nil
	}
	return t.Equal(t.Tuple(a.origin, a.args), t.Tuple(b.origin, b.args))
}

func aliasHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	a := object.As[alias](self)
	h, err := t.HashItems([]object.Value{a.origin, a.args})
	return object.Int(h), err
}

func aliasParameters(t *object.Thread, self object.Value) (object.Value, error) {
	a := object.As[alias](self)
	return typeVariables(t, a.args, &a.parameters)
}

func aliasUnpackedArgs(_ *object.Thread, self object.Value) (object.Value, error) {
	if a := object.As[alias](self); a.starred && a.origin.Class() == object.TupleType {
		return a.args, nil
	}
	return object.None, nil
}

func aliasGetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	a := object.As[alias](self)
	parameters, err := aliasParameters(t, self)
	if err != nil {
		return object.Value{}, err
	}
	filled, err := substitute(t, self, a.args, parameters, args[0])
	if err != nil {
		return object.Value{}, err
	}
	result := newAlias(t, object.GenericAliasType, a.origin, filled)
	result.starred = a.starred
	return result.Value(), nil
}

func aliasReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	a := object.As[alias](self)
	if !a.starred {
		return t.Tuple(self.Type().Value(), t.Tuple(a.origin, a.args)), nil
	}
	it, err := t.Iter(newAlias(t, object.GenericAliasType, a.origin, a.args).Value())
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(t.FrozenBuiltin("next"), t.Tuple(it)), nil
}

func aliasRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	a, b := object.As[alias](self), t.NewBuilder()
	if a.starred {
		b.Add("*")
	}
	if err := addAnnotation(t, &b, a.origin); err != nil {
		return object.Value{}, err
	}
	b.Add("[")
	if len(a.args.Tuple().Items) == 0 {
		b.Add("()")
	}
	if err := addAnnotations(t, &b, a.args.Tuple().Items, true); err != nil {
		return object.Value{}, err
	}
	b.Add("]")
	return b.Str()
}

func addAnnotations(t *object.Thread, b *object.Builder, items []object.Value, openLists bool) error {
	for i, item := range items {
		if i > 0 {
			b.Add(", ")
		}
		if item.Type() != object.ListType || !openLists {
			if err := addAnnotation(t, b, item); err != nil {
				return err
			}
			continue
		}
		inner, err := t.Items(item)
		if err != nil {
			return err
		}
		b.Add("[")
		if err := addAnnotations(t, b, inner, false); err != nil {
			return err
		}
		b.Add("]")
	}
	return nil
}

// addAnnotation writes a class or a function by its name, and anything else by its repr.
func addAnnotation(t *object.Thread, b *object.Builder, v object.Value) (err error) {
	if v == object.Ellipsis {
		b.Add("...")
		return nil
	}
	var attrs [4]object.Value
	for i, name := range [...]string{"__origin__", "__args__", "__qualname__", "__module__"} {
		if attrs[i], err = t.OptionalAttr(v, name); err != nil {
			return err
		}
		t.Push(attrs[i])
	}
	if attrs[0].Present() && attrs[1].Present() || attrs[2].Absent() || !attrs[3].Given() {
		return b.AddRepr(v)
	}
	module, err := t.String(attrs[3])
	if err != nil {
		return err
	}
	if module != "builtins" {
		b.Add(module + ".")
	}
	name, err := t.String(attrs[2])
	b.Add(name)
	return cmp.Or(err, b.Err())
}
