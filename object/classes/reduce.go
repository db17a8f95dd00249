package classes

import "github.com/gopy/gopy/object"

func objectReduceEx(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	protocol, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	method, err := t.OptionalAttr(self, "__reduce__")
	if err != nil {
		return object.Value{}, err
	}
	if method.Present() && self.Type().Lookup(t, "__reduce__") != object.ObjectType.Lookup(t, "__reduce__") {
		return t.Call(method)
	}
	return reduceObject(t, self, protocol)
}

func callCopyreg(t *object.Thread, name string, args ...object.Value) (object.Value, error) {
	fn, err := t.ImportFrom("copyreg", name)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(fn, args...)
}

func reduceObject(t *object.Thread, self object.Value, protocol int) (object.Value, error) {
	if protocol < 2 {
		return callCopyreg(t, "_reduce_ex", self, object.Int(protocol))
	}
	typ := self.Type()
	if typ.BuiltinBase() != object.ObjectType && typ.Inherited(t, object.SlotNew, object.ObjectType) {
		return object.Value{}, t.Raise(object.TypeError, "cannot pickle '%s' object", typ.FullName)
	}
	args, kwargs, err := newArguments(t, self)
	if err != nil {
		return object.Value{}, err
	}
	recipe := t.NewList()
	maker, parts := "__newobj__", append([]object.Value{typ.Value()}, args.Or(object.EmptyTuple).Tuple().Items...)
	if kwargs.Present() && kwargs.Dict().Len() > 0 {
		maker, parts = "__newobj_ex__", []object.Value{typ.Value(), args, kwargs}
	}
	fn, err := t.ImportFrom("copyreg", maker)
	if err != nil {
		return object.Value{}, err
	}
	if err := recipe.AppendAll(t, []object.Value{fn, t.Tuple(parts...), object.None, object.None, object.None}); err != nil {
		return object.Value{}, err
	}
	if recipe.Items[2], err = reducedState(t, self, args.Absent() && self.List() == nil && self.Dict() == nil); err != nil {
		return object.Value{}, err
	}
	if self.List() != nil {
		if recipe.Items[3], err = t.Iter(self); err != nil {
			return object.Value{}, err
		}
	}
	if self.Dict() != nil {
		items, err := t.CallMethod(self, "items")
		if err != nil {
			return object.Value{}, err
		}
		if recipe.Items[4], err = t.Iter(items); err != nil {
			return object.Value{}, err
		}
	}
	return t.Tuple(recipe.Items...), nil
}

// newArguments returns what __getnewargs_ex__ or __getnewargs__ gives, or zero Values.
func newArguments(t *object.Thread, self object.Value) (args, kwargs object.Value, err error) {
	pair, err := t.CallOptional(self, "__getnewargs_ex__")
	if err != nil {
		return object.Value{}, object.Value{}, err
	}
	if pair.Absent() {
		args, err = t.CallOptional(self, "__getnewargs__")
		if err == nil && args.Present() && args.Tuple() == nil {
			err = t.Raise(object.TypeError, "__getnewargs__ should return a tuple, not '%s'", args.TypeName())
		}
		return args, kwargs, err
	}
	if pair.Tuple() == nil {
		return object.Value{}, object.Value{}, t.Raise(object.TypeError, "__getnewargs_ex__ should return a tuple, not '%s'", pair.TypeName())
	}
	if n := len(pair.Tuple().Items); n != 2 {
		return object.Value{}, object.Value{}, t.Raise(object.ValueError, "__getnewargs_ex__ should return a tuple of len 2, not %d", n)
	}
	args, kwargs = pair.Tuple().Items[0], pair.Tuple().Items[1]
	if args.Tuple() == nil {
		return object.Value{}, object.Value{}, t.Raise(object.TypeError, "first item of the tuple returned by __getnewargs_ex__ must be a tuple, not '%s'", args.TypeName())
	}
	if kwargs.Dict() == nil {
		return object.Value{}, object.Value{}, t.Raise(object.TypeError, "second item of the tuple returned by __getnewargs_ex__ must be a dict, not '%s'", kwargs.TypeName())
	}
	return args, kwargs, nil
}

func reducedState(t *object.Thread, self object.Value, required bool) (object.Value, error) {
	method, err := t.GetAttr(self, "__getstate__")
	if err != nil {
		return object.Value{}, err
	}
	if b := method.Bound(); b != nil && b.Self == self && b.Func == object.ObjectType.Lookup(t, "__getstate__") {
		return defaultState(t, self, required)
	}
	return t.Call(method)
}

// defaultState is object.__getstate__. If the state is required to describe the whole object,
// one with contents that Python cannot see is refused.
func defaultState(t *object.Thread, self object.Value, required bool) (object.Value, error) {
	typ := self.Type()
	if required && typ.BuiltinBase() != object.ObjectType {
		return object.Value{}, t.Raise(object.TypeError, "cannot pickle '%s' object", typ.FullName)
	}
	state := object.None
	if d := t.InstanceDict(self); d != nil && d.Len() > 0 {
		own, err := d.Copy(t)
		if err != nil {
			return object.Value{}, err
		}
		state = own.Value()
	}
	names, err := slotNames(t, typ)
	if err != nil || names.IsNone() {
		return state, err
	}
	slots := t.NewDict()
	err = t.Each(names, func(name object.Value) error {
		text, err := t.AttrName(name)
		if err != nil {
			return err
		}
		v, err := t.OptionalAttr(self, text)
		if v.Absent() {
			return err
		}
		return slots.Set(t, name, v)
	})
	if slots.Len() > 0 {
		state = t.Tuple(state, slots.Value())
	}
	return state, err
}

// slotNames returns a list or None. A class keeps it as __slotnames__, which scripts can see and set.
func slotNames(t *object.Thread, typ *object.Type) (names object.Value, err error) {
	if typ.Builtin() {
		return object.None, nil
	}
	switch names = typ.OwnAttr(t, "__slotnames__"); {
	case names.Given() && names.List() == nil:
		return names, t.Raise(object.TypeError, "%s.__slotnames__ should be a list or None, not %s", typ.FullName, names.TypeName())
	case names.Present():
		t.Push(names)
		return names, nil
	case typ.Lookup(t, "__slots__").Absent():
		names = t.NewList().Value()
	default:
		if names, err = callCopyreg(t, "_slotnames", typ.Value()); err != nil {
			return names, err
		}
	}
	return names, typ.SetAttr(t, "__slotnames__", names)
}
