package classes

import "github.com/gopy/gopy/object"

// SimpleNamespaceType is types.SimpleNamespace.
var SimpleNamespaceType = object.NewType("types.SimpleNamespace", object.Subclassable|object.InstanceDict, object.ObjectType)

func namespaceClass() *object.Class {
	return &object.Class{
		Type: SimpleNamespaceType, Hidden: true,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return class.Class().NewInstance(t), nil
		}},
		Methods: append(equality(SimpleNamespaceType, namespaceEqual), object.Methods{
			{Name: "__init__", Params: "mapping_or_iterable=?, /, **kwargs", Func: namespaceInit},
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(self.Type().Value(), object.EmptyTuple, t.InstanceDict(self).Value()), nil
			}},
			{Name: "__replace__", Params: "**changes", Func: namespaceReplace},
			{Name: "__repr__", Func: namespaceRepr},
		}...),
	}
}

func namespaceInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Present() {
		given, err := t.Call(object.DictType.Value(), args[0])
		if err != nil {
			return object.Value{}, err
		}
		if _, _, err = t.PushKeywords(t.Height(), given.Dict()); err != nil {
			return object.Value{}, err
		}
		if err := t.InstanceDict(self).Merge(t, given.Dict()); err != nil {
			return object.Value{}, err
		}
	}
	if args[1].Absent() {
		return object.None, nil
	}
	return object.None, t.InstanceDict(self).Merge(t, args[1].Dict())
}

func namespaceEqual(t *object.Thread, a, b object.Value) (bool, error) {
	return t.Equal(t.InstanceDict(a).Value(), t.InstanceDict(b).Value())
}

func namespaceReplace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	made, err := t.Call(self.Type().Value())
	if err != nil {
		return object.Value{}, err
	}
	if !made.IsA(SimpleNamespaceType) {
		return object.Value{}, t.Raise(object.TypeError, "expect types.SimpleNamespace type, but %s() returned '%s' object", self.TypeName(), made.TypeName())
	}
	if err := t.InstanceDict(made).Merge(t, t.InstanceDict(self)); err != nil {
		return object.Value{}, err
	}
	_, err = namespaceInit(t, made, object.Args{{}, args[0]})
	return made, err
}

func namespaceRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	name := self.TypeName()
	if self.Type() == SimpleNamespaceType {
		name = "namespace"
	}
	if !t.EnterRepr(self) {
		return t.Str(name + "(...)"), nil
	}
	defer t.LeaveRepr()
	b, separator := t.NewBuilder(), ""
	b.Add(name + "(")
	for key, v := range t.InstanceDict(self).All() {
		if key.Str() == nil || key.Str().Len() == 0 {
			continue
		}
		b.Add(separator + key.Str().String() + "=")
		if err := b.AddRepr(v); err != nil {
			return object.Value{}, err
		}
		separator = ", "
	}
	b.Add(")")
	return b.Str()
}
