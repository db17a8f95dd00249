package classes

import (
	"cmp"

	"github.com/gopy/gopy/object"
)

// This file holds the types of functions, methods and attributes that are written in Go.

func descriptorClasses() []*object.Class {
	call := object.Method{Name: "__call__", Params: "*args, **kwargs", Func: callSelf}
	data := object.Methods{
		{Name: "__delete__", Params: "instance, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return object.None, self.Builtin().Set(t, args[0], object.Value{})
		}},
		{Name: "__set__", Params: "instance, value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return object.None, self.Builtin().Set(t, args[0], args[1])
		}},
	}
	return []*object.Class{
		callableClass(object.BuiltinFunctionType, object.Getter{Name: "__module__", Get: builtinModule}),
		callableClass(object.MethodWrapperType, object.Getter{Name: "__objclass__", Get: builtinOwner}),
		descriptorClass(object.MethodDescriptorType, "method", call),
		descriptorClass(object.ClassMethodDescriptorType, "method", call),
		descriptorClass(object.WrapperDescriptorType, "slot wrapper", call),
		descriptorClass(object.GetSetDescriptorType, "attribute", data...),
		descriptorClass(object.MemberDescriptorType, "member", data...),
	}
}

// builtinOf returns the Builtin that v is, or that it binds.
func builtinOf(v object.Value) *object.Builtin {
	if b := v.Bound(); b != nil {
		return b.Func.Builtin()
	}
	return v.Builtin()
}

func builtinGetters() object.Getters {
	return object.Getters{
		{Name: "__doc__", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			return strOrNone(t, builtinOf(self).Doc), nil
		}},
		{Name: "__name__", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Str(builtinOf(self).Name), nil
		}},
		{Name: "__qualname__", Get: builtinQualName},
		{Name: "__text_signature__", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			return strOrNone(t, textSignature(builtinOf(self))), nil
		}},
	}
}

func callableClass(typ *object.Type, extra object.Getter) *object.Class {
	return &object.Class{
		Type: typ, Hidden: true,
		Methods: append(equality(typ, boundEqual), object.Methods{
			{Name: "__call__", Params: "*args, **kwargs", Func: callSelf},
			{Name: "__hash__", Func: boundHash},
			{Name: "__reduce__", Func: builtinReduce},
			{Name: "__repr__", Func: builtinRepr},
		}...),
		Getters: append(builtinGetters(), extra, object.Getter{Name: "__self__", Get: builtinSelf}),
	}
}

func descriptorClass(typ *object.Type, noun string, methods ...object.Method) *object.Class {
	return &object.Class{
		Type: typ, Hidden: true,
		Methods: append(object.Methods{
			{Name: "__get__", Params: "instance, owner=None, /", Func: descriptorGet},
			{Name: "__reduce__", Func: builtinReduce},
			{Name: "__repr__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Sprintf("<%s '%s' of '%s' objects>", noun, self.Builtin().Name, self.Builtin().Owner.FullName), nil
			}},
		}, methods...),
		Getters: append(builtinGetters(), object.Getter{Name: "__objclass__", Get: builtinOwner}),
	}
}

// getArguments returns the instance, absent for None, and the owner that a __get__ was given.
func getArguments(t *object.Thread, args object.Args) (instance, owner object.Value, err error) {
	switch {
	case args[0].IsNone() && args[1].IsNone():
		return object.Value{}, object.Value{}, t.Raise(object.TypeError, "__get__(None, None) is invalid")
	case args[0].IsNone():
		return object.Value{}, args[1], nil
	case args[1].IsNone():
		return args[0], args[0].Type().Value(), nil
	}
	return args[0], args[1], nil
}

func descriptorGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	instance, owner, err := getArguments(t, args)
	if err != nil {
		return object.Value{}, err
	}
	b, class := self.Builtin(), owner.Class()
	if class == nil && self.Type() == object.ClassMethodDescriptorType {
		return object.Value{}, t.Raise(object.TypeError, "descriptor '%s' for type '%s' needs a type, not a '%s' as arg 2", b.Name, b.Owner.FullName, owner.TypeName())
	}
	return b.Get(t, instance, cmp.Or(class, b.Owner))
}

func builtinOwner(_ *object.Thread, self object.Value) (object.Value, error) {
	return builtinOf(self).Owner.Value(), nil
}

func builtinModule(t *object.Thread, self object.Value) (object.Value, error) {
	return strOrNone(t, builtinOf(self).Module), nil
}

func builtinQualName(t *object.Thread, self object.Value) (object.Value, error) {
	if b := self.Bound(); b != nil && self.Type() == object.BuiltinFunctionType {
		return t.Str(cmp.Or(b.Self.Class(), b.Self.Type()).QualName + "." + builtinOf(self).Name), nil
	}
	return t.Str(builtinOf(self).QualName()), nil
}

func builtinSelf(t *object.Thread, self object.Value) (object.Value, error) {
	switch b := builtinOf(self); {
	case self.Bound() != nil:
		return self.Bound().Self, nil
	case b.Name == "__new__" && b.Owner != nil:
		return b.Owner.Value(), nil
	case b.Module == "builtins":
		return t.Builtins().Value(), nil
	case t.Library.Module(b.Module) != nil:
		return t.Import(b.Module)
	}
	return object.None, nil
}

func builtinReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := builtinOf(self)
	if self.Bound() != nil {
		return reduceToAttr(t, self.Bound().Self, t.Str(b.Name)), nil
	}
	if b.Owner != nil {
		return reduceToAttr(t, b.Owner.Value(), t.Str(b.Name)), nil
	}
	return t.Str(b.Name), nil
}

func builtinRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b, format := builtinOf(self), "<built-in method %s of %s object at %#x>"
	if self.Type() == object.MethodWrapperType {
		format = "<method-wrapper '%s' of %s object at %#x>"
	}
	if bound := self.Bound(); bound != nil {
		return t.Sprintf(format, b.Name, bound.Self.TypeName(), t.Address(bound.Self)), nil
	}
	if b.Owner != nil {
		return t.Sprintf(format, b.Name, "type", t.Address(b.Owner.Value())), nil
	}
	return t.Sprintf("<built-in function %s>", b.Name), nil
}
