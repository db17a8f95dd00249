package classes

import (
	"fmt"

	"github.com/gopy/gopy/object"
)

func typeClass() *object.Class {
	return &object.Class{
		Type: object.TypeType,
		New:  object.Method{Params: "*args, **kwargs", Func: typeNew},
		Methods: append(object.Operators(unite, object.Or), object.Methods{
			{Name: "__call__", Params: "*args, **kwargs", Func: typeCall},
			{Name: "__delattr__", Params: "name, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return typeSetAttr(t, self, object.Args{args[0], {}})
			}},
			{Name: "__dir__", Func: typeDir},
			{Name: "__getattribute__", Params: "name, /", Func: typeGetAttribute},
			{Name: "__init__", Params: "*args, **kwargs", Func: typeInit},
			{Name: "__instancecheck__", Params: "instance, /", Func: typeInstanceCheck},
			{Name: "__prepare__", Params: "*args, **kwargs", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return t.NewDict().Value(), nil
			}, ClassMethod: true},
			{Name: "__repr__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Sprintf("<class '%s'>", self.Class().QualifiedName(t)), nil
			}},
			{Name: "__setattr__", Params: "name, value, /", Func: typeSetAttr},
			{Name: "__subclasscheck__", Params: "subclass, /", Func: typeSubclassCheck},
			{Name: "__subclasses__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.List(typeValues(self.Class().Subclasses(t))...)
			}},
			{Name: "mro", Func: typeMRO},
		}...),
		Getters: typeGetters(),
	}
}

func typeValues(types []*object.Type) []object.Value {
	values := make([]object.Value, len(types))
	for i, typ := range types {
		values[i] = typ.Value()
	}
	return values
}

func typeNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	keywords, args := args[0], args[1:]
	if len(args) != 3 && class.Class() == object.TypeType {
		return object.Value{}, t.Raise(object.TypeError, "type() takes 1 or 3 arguments")
	}
	if len(args) != 3 {
		return object.Value{}, t.Raise(object.TypeError, "type.__new__() takes exactly 3 arguments (%d given)", len(args))
	}
	for i, want := range [...]*object.Type{object.StrType, object.TupleType, object.DictType} {
		if !args[i].IsA(want) {
			return object.Value{}, t.WrongType(fmt.Sprintf("type.__new__() argument %d", i+1), want.Name, args[i])
		}
	}
	bases := args[1].Tuple().Items
	for _, base := range bases {
		if base.Class() != nil {
			continue
		}
		entries, err := t.OptionalAttr(base, "__mro_entries__")
		if err != nil {
			return object.Value{}, err
		}
		if entries.Present() {
			return object.Value{}, t.Raise(object.TypeError, "type() doesn't support MRO entry resolution; use types.new_class()")
		}
	}
	meta, err := class.Class().MetaclassFor(t, bases)
	if err != nil {
		return object.Value{}, err
	}
	if meta != class.Class() && !meta.Inherited(t, object.SlotNew, object.TypeType) {
		create, err := t.GetAttr(meta.Value(), "__new__")
		if err != nil {
			return object.Value{}, err
		}
		return t.CallDict(create, []object.Value{meta.Value(), args[0], args[1], args[2]}, keywords)
	}
	typ, err := t.NewClass(meta, args[0].Str().String(), bases, args[2].Dict(), keywords)
	if err != nil {
		return object.Value{}, err
	}
	return typ.Value(), nil
}

func typeInit(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if len(args) == 2 && args[0].Present() {
		return object.Value{}, t.Raise(object.TypeError, "type.__init__() takes no keyword arguments")
	}
	if len(args) != 2 && len(args) != 4 {
		return object.Value{}, t.Raise(object.TypeError, "type.__init__() takes 1 or 3 arguments")
	}
	return object.None, nil
}

func typeCall(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	flat, names, err := t.Flatten(args[1:], args[0])
	if err != nil {
		return object.Value{}, err
	}
	return self.Class().Instantiate(t, flat, names)
}

func typeDir(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	names := t.NewDict()
	if err := mergeClassNames(t, names, self.Class()); err != nil {
		return object.Value{}, err
	}
	return t.Call(object.ListType.Value(), names.Value())
}

func typeGetAttribute(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return existing(t, self, args[0], func(name string) (object.Value, error) { return self.Class().Attr(t, name) })
}

func typeSetAttr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, self.Class().SetAttr(t, name, args[1])
}

func typeInstanceCheck(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	ok, err := t.PlainIsInstance(args[0], self)
	return object.Bool(ok), err
}

func typeSubclassCheck(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	ok, err := t.PlainIsSubclass(args[0], self)
	return object.Bool(ok), err
}

func typeMRO(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	mro, err := self.Class().DefaultMRO(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.List(typeValues(mro)...)
}
