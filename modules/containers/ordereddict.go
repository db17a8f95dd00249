package containers

import (
	"math"
	"slices"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// An OrderedDict is stored as a dict, which keeps its order already.

var (
	orderedDictType     = object.NewType("collections.OrderedDict", object.Subclassable|object.SameLayout|object.InstanceDict|object.WeakReferable, object.DictType)
	orderedIteratorType = object.NewType("odict_iterator", 0, object.ObjectType)
	orderedViewTypes    = [...]*object.Type{
		object.NewType("odict_keys", 0, collections.DictKeysType),
		object.NewType("odict_values", 0, collections.DictValuesType),
		object.NewType("odict_items", 0, collections.DictItemsType),
	}
)

func orderedDictClass() *object.Class {
	return &object.Class{
		Type: orderedDictType,
		Doc:  "A dict whose order matters to equality, and can be changed.",
		Methods: slices.Concat(object.Comparisons(orderedCompare), object.Operators(orderedOr, object.Or), object.Methods{
			{Name: "__init__", Params: "other=?, /, **kwargs", Func: orderedUpdate},
			{Name: "__ior__", Params: "value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return self, setAll(t, self, args[0])
			}},
			{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newOrderedIterator(t, self.Dict(), collections.Keys, false), nil
			}},
			{Name: "__reduce__", Func: orderedReduce},
			{Name: "__repr__", Func: orderedRepr},
			{Name: "__reversed__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newOrderedIterator(t, self.Dict(), collections.Keys, true), nil
			}},
			{Name: "copy", Func: orderedCopy},
			{Name: "fromkeys", Params: "iterable, value=None", Func: orderedFromKeys, ClassMethod: true},
			{Name: "items", Func: orderedView(collections.Items)},
			{Name: "keys", Func: orderedView(collections.Keys)},
			{Name: "move_to_end", Params: "key, last=True", Func: orderedMoveToEnd},
			{Name: "pop", Params: "key, default=?", Func: orderedPop},
			{Name: "popitem", Params: "last=True", Func: orderedPopItem},
			{Name: "setdefault", Params: "key, default=None", Func: orderedSetDefault},
			{Name: "update", Params: "other=?, /, **kwargs", Func: orderedUpdate},
			{Name: "values", Func: orderedView(collections.Values)},
		}),
	}
}

// setAll goes through __setitem__, which subclasses override.
func setAll(t *object.Thread, self, source object.Value) error {
	if source.Dict() != nil && !source.Type().Builtin() {
		keys, err := t.CallMethod(source, "keys")
		if err != nil {
			return err
		}
		return t.Each(keys, func(key object.Value) error {
			v, err := t.GetItem(source, key)
			if err != nil {
				return err
			}
			t.Push(v)
			return t.SetItem(self, key, v)
		})
	}
	return collections.EachPair(t, source, func(key, v object.Value) error { return t.SetItem(self, key, v) })
}

func orderedUpdate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for _, source := range args {
		if source.Present() {
			if err := setAll(t, self, source); err != nil {
				return object.Value{}, err
			}
		}
	}
	return object.None, nil
}

func orderedCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if other.Dict() == nil || c != object.Eq && c != object.Ne {
		return object.NotImplemented, nil
	}
	equal, err := t.Call(t.Special(object.DictType, object.Eq.Slot()), self, other)
	if err != nil {
		return object.Value{}, err
	}
	same := equal == object.True
	if a, b := self.Dict(), other.Dict(); other.IsA(orderedDictType) {
		for i, j := a.Next(0), b.Next(0); same && i >= 0 && j >= 0; i, j = a.Next(i+1), b.Next(j+1) {
			if same, err = t.Equal(a.Entry(i).Key, b.Entry(j).Key); err != nil {
				return object.Value{}, err
			}
		}
	}
	return object.Bool(same == (c == object.Eq)), nil
}

func orderedOr(t *object.Thread, _ object.Op, a, b object.Value) (object.Value, error) {
	if a.Dict() == nil || b.Dict() == nil {
		return object.NotImplemented, nil
	}
	class := b.Type()
	if a.IsA(orderedDictType) {
		class = a.Type()
	}
	merged, err := t.Call(class.Value(), a)
	if err != nil {
		return object.Value{}, err
	}
	return merged, setAll(t, merged, b)
}

func orderedCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	clone, err := t.Call(self.Type().Value())
	if err != nil {
		return object.Value{}, err
	}
	return clone, setAll(t, clone, self)
}

func orderedFromKeys(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	fromKeys, err := t.BindDescriptor(object.DictType.Lookup(t, "fromkeys"), object.Value{}, class.Class())
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(fromKeys, args...)
}

func orderedReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	state, err := t.CallMethod(self, "__getstate__")
	if err != nil {
		return object.Value{}, err
	}
	return reduceMapping(t, self, object.EmptyTuple, state)
}

func orderedRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Dict().Len() == 0 {
		return t.Str(self.Type().Name + "()"), nil
	}
	if !t.EnterRepr(self) {
		return t.Str("..."), nil
	}
	defer t.LeaveRepr()
	plain, err := t.Call(object.DictType.Value(), self)
	if err != nil {
		return object.Value{}, err
	}
	shown, err := t.Repr(plain)
	return t.Str(self.Type().Name + "(" + shown + ")"), err
}

// end returns the position of the last entry of d or of the first, or -1.
func end(d *object.Dict, last bool) int {
	if last {
		return d.Previous(math.MaxInt)
	}
	return d.Next(0)
}

func orderedMoveToEnd(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := self.Dict()
	last, err := t.Truth(args[1])
	if err != nil {
		return object.Value{}, err
	}
	hash, err := t.Hash(args[0])
	if err != nil {
		return object.Value{}, err
	}
	at, err := d.Find(t, args[0], hash)
	if err != nil {
		return object.Value{}, err
	}
	if at < 0 {
		return object.Value{}, t.RaiseWith(object.KeyError, args[0])
	}
	if at == end(d, last) {
		return object.None, nil
	}
	e := d.DeleteAt(at)
	if last {
		return object.None, d.Insert(t, e.Key, e.Hash, e.Value)
	}
	return object.None, d.Prepend(t, e)
}

func orderedPop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := self.Dict().Delete(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if v = v.Or(args[1]); v.Absent() {
		return object.Value{}, t.RaiseWith(object.KeyError, args[0])
	}
	return v, nil
}

func orderedPopItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	last, err := t.Truth(args[0])
	if err != nil {
		return object.Value{}, err
	}
	d := self.Dict()
	if d.Len() == 0 {
		return object.Value{}, t.Raise(object.KeyError, "dictionary is empty")
	}
	e := d.DeleteAt(end(d, last))
	return t.Tuple(e.Key, e.Value), nil
}

func orderedSetDefault(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	found, err := t.Contains(self, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if found {
		return t.GetItem(self, args[0])
	}
	return args[1], t.SetItem(self, args[0], args[1])
}

func orderedView(part collections.Part) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return collections.NewView(t, orderedViewTypes[part], self.Dict(), part), nil
	}
}

func orderedViewClass(part collections.Part) *object.Class {
	return &object.Class{Type: orderedViewTypes[part], Hidden: true, Methods: object.Methods{
		{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return newOrderedIterator(t, object.As[collections.View](self).Dict, part, false), nil
		}},
		{Name: "__reversed__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return newOrderedIterator(t, object.As[collections.View](self).Dict, part, true), nil
		}},
	}}
}

type orderedIterator struct {
	object.Native
	dict    *object.Dict
	next    int // The position of the next entry, or -1.
	version uint32
	part    collections.Part
	reverse bool
}

func orderedIteratorClass() *object.Class {
	return &object.Class{Type: orderedIteratorType, Hidden: true, Iterator: true, Methods: object.Methods{{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		clone := *object.As[orderedIterator](self)
		return collections.ReduceRest(t, &clone)
	}}}}
}

func newOrderedIterator(t *object.Thread, d *object.Dict, part collections.Part, reverse bool) object.Value {
	it := object.New[orderedIterator](t, orderedIteratorType)
	it.dict, it.next, it.version, it.part, it.reverse = d, end(d, reverse), d.Version(), part, reverse
	return it.Value()
}

func (it *orderedIterator) Next(t *object.Thread) (object.Value, error) {
	if it.next < 0 {
		return object.Value{}, nil
	}
	if it.version != it.dict.Version() {
		it.next = -1
		return object.Value{}, t.Raise(object.RuntimeError, "OrderedDict mutated during iteration")
	}
	e := it.dict.Entry(it.next)
	if it.reverse {
		it.next = it.dict.Previous(it.next - 1)
	} else {
		it.next = it.dict.Next(it.next + 1)
	}
	switch it.part {
	case collections.Keys:
		return e.Key, nil
	case collections.Values:
		return e.Value, nil
	default:
		return t.Tuple(e.Key, e.Value), nil
	}
}
