package collections

import (
	"math"
	"slices"

	"github.com/gopy/gopy/object"
)

func dictClass() *object.Class {
	return &object.Class{
		Type: object.DictType, Generic: true,
		Doc: "A mutable mapping that keeps its keys in order of insertion.",
		New: object.Method{Params: object.AnyArgs, Iterates: object.Consumes, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return t.NewDictOf(class.Class()).Value(), nil
		}},
		Whole: object.Method{Params: "iterable=?, /, **kwargs", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			if args[0].Absent() && args[1].Present() {
				return args[1], nil
			}
			d := t.NewDict().Value()
			_, err := dictUpdate(t, d, args)
			return d, err
		}},
		Methods: slices.Concat(object.Comparisons(dictCompare), object.Operators(dictOr, object.Or), object.Methods{
			{Name: "__contains__", Params: "key, /", Func: dictContains},
			{Name: "__delitem__", Params: "key, /", Func: dictDelItem},
			{Name: "__getitem__", Params: "key, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return self.Dict().Item(t, args[0])
			}},
			{Name: "__init__", Params: "iterable=?, /, **kwargs", Func: dictUpdate},
			{Name: "__ior__", Params: "value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return self, update(t, self.Dict(), args[0])
			}},
			{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newDictIterator(t, self.Dict(), Keys, false), nil
			}},
			{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(self.Dict().Len()), nil
			}},
			{Name: "__repr__", Func: dictRepr},
			{Name: "__reversed__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newDictIterator(t, self.Dict(), Keys, true), nil
			}},
			{Name: "__setitem__", Params: "key, value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, self.Dict().Set(t, args[0], args[1])
			}},
			{Name: "clear", Func: dictClear},
			{Name: "copy", Func: dictCopy},
			{Name: "fromkeys", Params: "iterable, value=None, /", Func: dictFromKeys, ClassMethod: true},
			{Name: "get", Params: "key, default=None, /", Func: dictGet},
			{Name: "items", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return NewView(t, DictItemsType, self.Dict(), Items), nil
			}},
			{Name: "keys", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return NewView(t, DictKeysType, self.Dict(), Keys), nil
			}},
			{Name: "pop", Params: "key, default=?, /", Func: dictPop},
			{Name: "popitem", Func: dictPopItem},
			{Name: "setdefault", Params: "key, default=None, /", Func: dictSetDefault},
			{Name: "update", Params: "other=?, /, **kwargs", Func: dictUpdate},
			{Name: "values", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return NewView(t, DictValuesType, self.Dict(), Values), nil
			}},
		}),
	}
}

func dictCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	a, b := self.Dict(), other.Dict()
	if b == nil || c != object.Eq && c != object.Ne {
		return object.NotImplemented, nil
	}
	equal := a.Len() == b.Len()
	for i := a.Next(0); i >= 0 && equal; i = a.Next(i + 1) {
		e := a.Entry(i)
		value := e.Value
		at, err := b.Find(t, e.Key, e.Hash)
		if err != nil {
			return object.Value{}, err
		}
		if equal = at >= 0; equal {
			if equal, err = t.Equal(value, b.Entry(at).Value); err != nil {
				return object.Value{}, err
			}
		}
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return object.Bool(equal == (c == object.Eq)), nil
}

// hopedKeys is the most keys for which a dict makes room before it knows that they differ.
const hopedKeys = 64

// expectKeys makes room in an empty dict for what iterable will yield.
func expectKeys(t *object.Thread, d *object.Dict, iterable object.Value) error {
	if d.Len() > 0 {
		return nil
	}
	return d.Reserve(t, min(object.Expected(iterable), hopedKeys))
}

func dictOr(t *object.Thread, _ object.Op, a, b object.Value) (object.Value, error) {
	if a.Dict() == nil || b.Dict() == nil {
		return object.NotImplemented, nil
	}
	merged := t.NewDict()
	err := merged.Reserve(t, max(a.Dict().Len(), b.Dict().Len())+min(a.Dict().Len(), b.Dict().Len(), hopedKeys))
	if err == nil {
		err = update(t, merged, a)
	}
	if err != nil {
		return object.Value{}, err
	}
	return merged.Value(), update(t, merged, b)
}

func dictContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := self.Dict().Get(t, args[0])
	return object.Bool(v.Present()), err
}

func dictDelItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.None, self.Dict().Remove(t, args[0])
}

func dictClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	self.Dict().Clear()
	return object.None, nil
}

func dictCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := t.NewDict()
	return d.Value(), update(t, d, self)
}

func dictFromKeys(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	d, err := t.Call(class)
	if err != nil {
		return object.Value{}, err
	}
	if d.Type() == object.DictType {
		if err := expectKeys(t, d.Dict(), args[0]); err != nil {
			return object.Value{}, err
		}
	}
	if d.Type() == object.DictType && (args[0].Type() == object.DictType || args[0].Set() != nil && args[0].Type().Builtin()) {
		return d, eachEntry(t, args[0], func(e object.SetEntry) error { return d.Dict().SetHashed(t, e.Key, e.Hash, args[1]) })
	}
	count := 0
	return d, t.Each(args[0], func(key object.Value) error {
		count++
		if err := t.CheckItems(count); err != nil {
			return err
		}
		return t.SetItem(d, key, args[1])
	})
}

func dictGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := self.Dict().Get(t, args[0])
	return v.Or(args[1]), err
}

func dictPop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var v object.Value
	if self.Dict().Len() > 0 {
		var err error
		if v, err = self.Dict().Delete(t, args[0]); err != nil {
			return object.Value{}, err
		}
	}
	if v = v.Or(args[1]); v.Absent() {
		return object.Value{}, t.RaiseWith(object.KeyError, args[0])
	}
	return v, nil
}

func dictPopItem(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := self.Dict()
	if d.Len() == 0 {
		return object.Value{}, t.Raise(object.KeyError, "popitem(): dictionary is empty")
	}
	e := d.DeleteAt(d.Previous(math.MaxInt))
	return t.Pair(e.Key, e.Value), nil
}

func dictSetDefault(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := self.Dict()
	hash, err := t.Hash(args[0])
	if err != nil {
		return object.Value{}, err
	}
	at, err := d.Find(t, args[0], hash)
	if err != nil {
		return object.Value{}, err
	}
	if at >= 0 {
		return d.Entry(at).Value, nil
	}
	return args[1], d.Insert(t, args[0], hash, args[1])
}

func dictUpdate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for _, source := range args {
		if source.Present() {
			if err := update(t, self.Dict(), source); err != nil {
				return object.Value{}, err
			}
		}
	}
	return object.None, nil
}

func update(t *object.Thread, d *object.Dict, source object.Value) error {
	if other := t.PlainDict(source); other != nil {
		return d.Merge(t, other)
	}
	if err := expectKeys(t, d, source); err != nil {
		return err
	}
	if pairs, ok := object.DirectIterator(source).(zipped); ok && pairs.YieldsPairs() && !t.NoShortcuts {
		return updateFromZip(t, d, pairs)
	}
	return EachPair(t, source, func(key, v object.Value) error { return d.Set(t, key, v) })
}

// zipped is what a zip does besides iterating.
type zipped interface {
	YieldsPairs() bool
	NextPair(t *object.Thread) (first, second object.Value, err error)
}

// updateFromZip is update without a tuple for each item.
func updateFromZip(t *object.Thread, d *object.Dict, pairs zipped) error {
	for count, mark := 1, t.Mark(); ; count++ {
		key, v, err := pairs.NextPair(t)
		if key.Absent() {
			return err
		}
		t.Push(key)
		t.Push(v)
		if err = t.CheckItems(count); err == nil {
			err = d.Set(t, key, v)
		}
		if t.Release(mark); err != nil {
			return err
		}
	}
}

// EachPair calls visit for the items of a mapping or the pairs of an iterable, as dict.update reads them.
func EachPair(t *object.Thread, source object.Value, visit func(key, v object.Value) error) error {
	if isMapping, err := t.EachItem(source, visit); isMapping || err != nil {
		return err
	}
	index := -1
	return t.Each(source, func(item object.Value) error {
		index++
		pair, ok := object.ExactItems(item)
		if !ok {
			if !t.Iterable(item) {
				return t.Raise(object.TypeError, "cannot convert dictionary update sequence element #%d to a sequence", index)
			}
			var err error
			if pair, err = t.Items(item); err != nil {
				return err
			}
		}
		if len(pair) != 2 {
			return t.Raise(object.ValueError, "dictionary update sequence element #%d has length %d; 2 is required", index, len(pair))
		}
		if err := t.CheckItems(index + 1); err != nil {
			return err
		}
		return visit(pair[0], pair[1])
	})
}

func dictRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("{...}"), nil
	}
	defer t.LeaveRepr()
	b := t.NewBuilder()
	b.AddByte('{')
	for key, v := range self.Dict().All() {
		if b.Len() > 1 {
			b.Add(", ")
		}
		if err := addRepr(t, &b, key); err != nil {
			return object.Value{}, err
		}
		b.Add(": ")
		if err := addRepr(t, &b, v); err != nil {
			return object.Value{}, err
		}
	}
	b.AddByte('}')
	return b.Str()
}
