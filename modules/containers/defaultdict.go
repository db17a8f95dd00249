package containers

import "github.com/gopy/gopy/object"

var defaultDictType = object.NewType("collections.defaultdict", object.Subclassable, object.DictType).WithFields("default_factory")

func defaultDictClass() *object.Class {
	return &object.Class{
		Type: defaultDictType,
		Doc:  "A dict that calls a factory for the value of a missing key.",
		Methods: append(object.Operators(defaultDictOr, object.Or), object.Methods{
			{Name: "__copy__", Func: defaultDictCopy},
			{Name: "__init__", Params: "*args, **kwargs", Func: defaultDictInit},
			{Name: "__missing__", Params: "key, /", Func: defaultDictMissing},
			{Name: "__reduce__", Func: defaultDictReduce},
			{Name: "__repr__", Func: defaultDictRepr},
			{Name: "copy", Func: defaultDictCopy},
		}...),
	}
}

func factory(self object.Value) object.Value { return self.Field(0).Or(object.None) }

func defaultDictInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	rest := args[1:]
	*self.Field(0) = object.None
	if len(rest) > 0 {
		if rest[0].Given() && !t.Callable(rest[0]) {
			return object.Value{}, t.Raise(object.TypeError, "first argument must be callable or None")
		}
		*self.Field(0), rest = rest[0], rest[1:]
	}
	if len(rest) == 0 && args[0].Absent() {
		return object.None, nil
	}
	return t.CallDict(t.Special(object.DictType, object.SlotInit), append([]object.Value{self}, rest...), args[0])
}

func defaultDictMissing(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if factory(self).IsNone() {
		return object.Value{}, t.RaiseWith(object.KeyError, args[0])
	}
	v, err := t.Call(factory(self))
	if err != nil {
		return object.Value{}, err
	}
	// What the factory itself stored under the key stays, and a subclass's __setitem__ is not asked.
	hash, err := t.Hash(args[0])
	if err != nil {
		return object.Value{}, err
	}
	d := self.Dict()
	at, err := d.Find(t, args[0], hash)
	if err != nil {
		return object.Value{}, err
	}
	if at >= 0 {
		return d.Entry(at).Value, nil
	}
	return v, d.Insert(t, args[0], hash, v)
}

func defaultDictCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Call(self.Type().Value(), factory(self), self)
}

func defaultDictOr(t *object.Thread, _ object.Op, a, b object.Value) (object.Value, error) {
	if a.Dict() == nil || b.Dict() == nil {
		return object.NotImplemented, nil
	}
	model := b
	if a.IsA(defaultDictType) {
		model = a
	}
	merged, err := t.Call(model.Type().Value(), factory(model), a)
	if err != nil {
		return object.Value{}, err
	}
	_, err = t.Call(object.DictType.Lookup(t, "update"), merged, b)
	return merged, err
}

// reduceMapping returns a recipe that ends with the items of self.
func reduceMapping(t *object.Thread, self, args, state object.Value) (object.Value, error) {
	t.Push(args)
	items, err := t.CallMethod(self, "items")
	if err != nil {
		return object.Value{}, err
	}
	if items, err = t.Iter(items); err != nil {
		return object.Value{}, err
	}
	return t.Tuple(self.Type().Value(), args, state, object.None, items), nil
}

func defaultDictReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if factory(self).IsNone() {
		return reduceMapping(t, self, object.EmptyTuple, object.None)
	}
	return reduceMapping(t, self, t.Tuple(factory(self)), object.None)
}

func defaultDictRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	contents, err := t.Call(t.Special(object.DictType, object.SlotRepr), self)
	if err != nil {
		return object.Value{}, err
	}
	shown := "..."
	if t.EnterRepr(factory(self)) {
		shown, err = t.Repr(factory(self))
		t.LeaveRepr()
	}
	return t.Sprintf("%s(%s, %s)", self.Type().Name, shown, contents.Str().String()), err
}
