package classes

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

func objectClass() *object.Class {
	return &object.Class{
		Type: object.ObjectType,
		Doc:  "The base of every class.",
		New:  object.Method{Params: "*args, **kwargs", Func: objectNew},
		Methods: append(object.Comparisons(objectCompare), object.Methods{
			{Name: "__delattr__", Params: "name, /", Func: objectDelAttr},
			{Name: "__dir__", Func: objectDir},
			{Name: "__format__", Params: "format_spec, /", Func: objectFormat},
			{Name: "__getattribute__", Params: "name, /", Func: objectGetAttribute},
			{Name: "__getstate__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return defaultState(t, self, false)
			}},
			{Name: "__hash__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(t.HashIdentity(self)), nil
			}},
			{Name: "__init__", Params: "*args, **kwargs", Func: objectInit},
			{Name: "__init_subclass__", Params: "*args, **kwargs", Func: objectInitSubclass, ClassMethod: true},
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return reduceObject(t, self, 0)
			}},
			{Name: "__reduce_ex__", Params: "protocol, /", Func: objectReduceEx},
			{Name: "__repr__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.DefaultRepr(self), nil
			}},
			{Name: "__setattr__", Params: "name, value, /", Func: objectSetAttr},
			{Name: "__sizeof__", Func: objectSizeOf},
			{Name: "__str__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.ReprValue(self)
			}},
			{Name: "__subclasshook__", Params: "object, /", Func: func(_ *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.NotImplemented, nil
			}, ClassMethod: true},
		}...),
		Getters: object.Getters{
			{Name: "__class__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return self.Type().Value(), nil }, Set: objectSetClass, Deletable: true},
		},
	}
}

func hasArguments(args object.Args) bool { return len(args) > 1 || args[0].Present() }

func objectNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	typ := class.Class()
	if hasArguments(args) {
		if !typ.Inherited(t, object.SlotNew, object.ObjectType) {
			return object.Value{}, t.Raise(object.TypeError, "object.__new__() takes exactly one argument (the type to instantiate)")
		}
		if typ.Inherited(t, object.SlotInit, object.ObjectType) {
			return object.Value{}, t.Raise(object.TypeError, "%s() takes no arguments", typ.FullName)
		}
	}
	if typ.Has(object.Abstract) {
		return object.Value{}, refuseAbstract(t, typ)
	}
	return typ.NewInstance(t), nil
}

func refuseAbstract(t *object.Thread, typ *object.Type) error {
	items, err := t.Items(typ.OwnAttr(t, "__abstractmethods__").Or(object.EmptyTuple))
	if err != nil {
		return err
	}
	names := make([]string, len(items))
	for i, item := range items {
		if names[i], err = t.ToText(item, "the name of an abstract method"); err != nil {
			return err
		}
		if err := t.Charge(budget.BytesPerStep + len(names[i])); err != nil {
			return err
		}
	}
	if err := budget.Sort(t, names, strings.Compare); err != nil {
		return err
	}
	return t.Raise(object.TypeError, "Can't instantiate abstract class %s without an implementation for abstract method%s '%s'", typ.FullName, object.Plural(len(names)), strings.Join(names, "', '"))
}

func objectInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if typ := self.Type(); hasArguments(args) {
		if !typ.Inherited(t, object.SlotInit, object.ObjectType) {
			return object.Value{}, t.Raise(object.TypeError, "object.__init__() takes exactly one argument (the instance to initialize)")
		}
		if typ.Inherited(t, object.SlotNew, object.ObjectType) {
			return object.Value{}, t.Raise(object.TypeError, "%s.__init__() takes exactly one argument (the instance to initialize)", typ.FullName)
		}
	}
	return object.None, nil
}

func objectInitSubclass(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if args[0].Present() {
		return object.Value{}, t.Raise(object.TypeError, "%s.__init_subclass__() takes no keyword arguments", class.Class().QualName)
	}
	if len(args) > 1 {
		return object.Value{}, t.Raise(object.TypeError, "%s.__init_subclass__() takes no arguments (%d given)", class.Class().QualName, len(args)-1)
	}
	return object.None, nil
}

func objectCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if c == object.Eq && self == other {
		return object.True, nil
	}
	if c != object.Ne {
		return object.NotImplemented, nil
	}
	v, err := t.CallSpecial(t.Special(self.Type(), object.Eq.Slot()).Or(object.None), self, other)
	if err != nil || v == object.NotImplemented {
		return v, err
	}
	equal, err := t.Truth(v)
	return object.Bool(!equal), err
}

func objectFormat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	spec, err := t.ToText(args[0], "__format__() argument")
	if err != nil {
		return object.Value{}, err
	}
	if spec != "" {
		return object.Value{}, t.Raise(object.TypeError, "unsupported format string passed to %s.__format__", self.TypeName())
	}
	return t.StrValue(self)
}

func objectGetAttribute(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	v, err := t.GenericAttr(self, name)
	if v.Absent() && err == nil {
		e := t.NewError(object.AttributeError, t.Sprintf("'%s' object has no attribute '%s'", self.TypeName(), name))
		*e.Field(0), *e.Field(1) = args[0], self
		return object.Value{}, t.Throw(e)
	}
	return v, err
}

func objectSetAttr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if self.Class() != nil {
		method := "__setattr__"
		if args[1].Absent() {
			method = "__delattr__"
		}
		return object.Value{}, t.Raise(object.TypeError, "can't apply this %s to %s object", method, self.TypeName())
	}
	return object.None, t.GenericSetAttr(self, name, args[1])
}

func objectDelAttr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return objectSetAttr(t, self, object.Args{args[0], {}})
}

func objectSetClass(t *object.Thread, self, v object.Value) error {
	if v.Absent() {
		return t.Raise(object.TypeError, "can't delete __class__ attribute")
	}
	if v.Class() == nil {
		return t.Raise(object.TypeError, "__class__ must be set to a class, not '%s' object", v.TypeName())
	}
	return t.SetClass(self, v.Class())
}

func objectDir(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	names := t.NewDict()
	own, err := t.OptionalAttr(self, "__dict__")
	if err != nil {
		return object.Value{}, err
	}
	if own.Present() && own.Dict() != nil {
		if err := names.Merge(t, own.Dict()); err != nil {
			return object.Value{}, err
		}
	}
	class, err := t.OptionalAttr(self, "__class__")
	if err != nil {
		return object.Value{}, err
	}
	if class.Present() && class.Class() != nil {
		if err := mergeClassNames(t, names, class.Class()); err != nil {
			return object.Value{}, err
		}
	}
	return t.Call(object.ListType.Value(), names.Value())
}

func mergeClassNames(t *object.Thread, names *object.Dict, typ *object.Type) error {
	for _, owner := range typ.MRO() {
		attrs, err := owner.Dict(t)
		if err != nil {
			return err
		}
		if err := names.Merge(t, attrs); err != nil {
			return err
		}
	}
	return nil
}
