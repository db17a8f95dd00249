package collections

import (
	"slices"

	"github.com/gopy/gopy/object"
)

var setIteratorType = object.NewType("set_iterator", 0, object.ObjectType)

func sharedSetMethods() object.Methods {
	return slices.Concat(object.Comparisons(setCompare), object.Operators(setOperator, object.And, object.Or, object.Sub, object.Xor), object.Methods{
		{Name: "__contains__", Params: "object, /", Func: setContains},
		{Name: "__iter__", Func: setIter},
		{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return object.Int(self.Set().Len()), nil
		}},
		{Name: "__reduce__", Func: setReduce},
		{Name: "__repr__", Func: setRepr},
		{Name: "copy", Func: setCopy},
		{Name: "difference", Params: "*others", Func: combiner(object.Sub)},
		{Name: "intersection", Params: "*others", Func: combiner(object.And)},
		{Name: "isdisjoint", Params: "other, /", Func: setIsDisjoint},
		{Name: "issubset", Params: "other, /", Func: setIsSubset},
		{Name: "issuperset", Params: "other, /", Func: setIsSuperset},
		{Name: "symmetric_difference", Params: "other, /", Func: combiner(object.Xor)},
		{Name: "union", Params: "*others", Func: combiner(object.Or)},
	})
}

func setClass() *object.Class {
	methods := append(sharedSetMethods(), object.Methods{
		{Name: "__init__", Params: "iterable=(), /", Func: setInit},
		{Name: "add", Params: "object, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return object.None, self.Set().Add(t, args[0])
		}},
		{Name: "clear", Func: setClear},
		{Name: "difference_update", Params: "*others", Func: updater(object.Sub)},
		{Name: "discard", Params: "object, /", Func: setDiscard},
		{Name: "intersection_update", Params: "*others", Func: updater(object.And)},
		{Name: "pop", Func: setPop},
		{Name: "remove", Params: "object, /", Func: setRemove},
		{Name: "symmetric_difference_update", Params: "other, /", Func: updater(object.Xor)},
		{Name: "update", Params: "*others", Func: updater(object.Or)},
	}...)
	for _, op := range [...]object.Op{object.And, object.Or, object.Sub, object.Xor} {
		methods = append(methods, object.Method{Name: op.InPlace().Name(), Params: "value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if args[0].Set() == nil {
				return object.NotImplemented, nil
			}
			return self, combineInto(t, op, self.Set(), args[0])
		}})
	}
	return &object.Class{
		Type: object.SetType, Generic: true, Methods: methods,
		Doc: "A mutable collection of distinct, hashable objects.",
		New: object.Method{Params: object.AnyArgs, Iterates: object.Consumes, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return t.NewSet(class.Class()).Value(), nil
		}},
		Whole: object.Method{Params: "iterable=(), /", Func: setNew},
	}
}

func frozenSetClass() *object.Class {
	return &object.Class{
		Type: object.FrozenSetType, Generic: true,
		Doc:     "An immutable collection of distinct, hashable objects.",
		New:     object.Method{Params: "iterable=(), /", Func: setNew, Iterates: object.Consumes},
		Methods: append(sharedSetMethods(), object.Method{Name: "__hash__", Func: frozenSetHash}),
	}
}

func setInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	self.Set().Clear()
	return object.None, self.Set().Update(t, args[0])
}

func setNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if class.Class() == object.FrozenSetType && args[0].Type() == object.FrozenSetType {
		return args[0], nil
	}
	s := t.NewSet(class.Class())
	return s.Value(), s.Update(t, args[0])
}

// frozenSetHash gives CPython's values, which decide the order of a set of frozensets.
func frozenSetHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	s := self.Set()
	if s.CachedHash != 0 {
		return object.Int(s.CachedHash), nil
	}
	var h uint64
	err := s.Each(t, func(e object.SetEntry) error {
		h ^= (uint64(e.Hash) ^ 89869747 ^ uint64(e.Hash)<<16) * 3644798167
		return nil
	})
	if err != nil {
		return object.Value{}, err
	}
	h ^= uint64(s.Len()+1) * 1927868237
	h ^= h>>11 ^ h>>25
	if s.CachedHash = int64(h*69069 + 907133923); s.CachedHash == -1 {
		s.CachedHash = 590923713
	}
	return object.Int(s.CachedHash), nil
}

// lookupKey returns v, or an equal frozenset if it is a set that cannot be hashed.
func lookupKey(t *object.Thread, v object.Value) (object.Value, error) {
	if v.Set() == nil || t.Special(v.Type(), object.SlotHash).Given() {
		return v, nil
	}
	frozen := t.NewSet(object.FrozenSetType)
	return frozen.Value(), frozen.Update(t, v)
}

func setContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	key, err := lookupKey(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	found, err := self.Set().Has(t, key)
	return object.Bool(found), err
}

func discard(t *object.Thread, self, v object.Value) (bool, error) {
	key, err := lookupKey(t, v)
	if err != nil {
		return false, err
	}
	return self.Set().Discard(t, key)
}

func setDiscard(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	_, err := discard(t, self, args[0])
	return object.None, err
}

func setRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if found, err := discard(t, self, args[0]); found || err != nil {
		return object.None, err
	}
	return object.Value{}, t.RaiseWith(object.KeyError, args[0])
}

func setPop(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Set().Len() == 0 {
		return object.Value{}, t.Raise(object.KeyError, "pop from an empty set")
	}
	return self.Set().Pop(), nil
}

func setClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	self.Set().Clear()
	return object.None, nil
}

func setCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Type() == object.FrozenSetType {
		return self, nil
	}
	s, err := cloneSet(t, self.Set())
	return s.Value(), err
}

func setReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	items := t.NewList()
	if err := items.Extend(t, self); err != nil {
		return object.Value{}, err
	}
	state, err := t.CallMethod(self, "__getstate__")
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(self.Type().Value(), t.Tuple(items.Value()), state), nil
}

func setRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Set().Len() == 0 {
		return t.Str(self.TypeName() + "()"), nil
	}
	if !t.EnterRepr(self) {
		return t.Str(self.TypeName() + "(...)"), nil
	}
	defer t.LeaveRepr()
	items, err := t.Items(self)
	if err != nil {
		return object.Value{}, err
	}
	b, end := t.NewBuilder(), "}"
	if self.Type() != object.SetType {
		b.Add(self.TypeName() + "(")
		end = "})"
	}
	b.AddByte('{')
	for i, item := range items {
		if i > 0 {
			b.Add(", ")
		}
		if err := addRepr(t, &b, item); err != nil {
			return object.Value{}, err
		}
	}
	b.Add(end)
	return b.Str()
}

type setIterator struct {
	object.Native
	set              *object.Set // Nil once it is exhausted.
	next, size, left int
}

func setIteratorClass() *object.Class {
	return iteratorClass(setIteratorType, func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		if it := object.As[setIterator](self); it.set != nil && it.size == it.set.Len() {
			return object.Int(max(it.left, 0)), nil
		}
		return object.Int(0), nil
	}, func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		clone := *object.As[setIterator](self)
		return ReduceRest(t, &clone)
	}, nil)
}

func setIter(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := &setIterator{set: self.Set(), size: self.Set().Len(), left: self.Set().Len()}
	it.Init(t, setIteratorType, it, iteratorBytes)
	return it.Value(), nil
}

// Left implements object.Countdown.
func (it *setIterator) Left(int) int { return it.left }

func (it *setIterator) Next(t *object.Thread) (object.Value, error) {
	if it.set == nil {
		return object.Value{}, nil
	}
	if it.size != it.set.Len() {
		it.size = -1
		return object.Value{}, t.Raise(object.RuntimeError, "Set changed size during iteration")
	}
	at := it.set.Next(it.next)
	if at < 0 {
		skipped := max(it.set.Places()-it.next, 0)
		it.set = nil
		return object.Value{}, t.Spend(skipped / skipsPerStep)
	}
	skipped := at - it.next
	it.next = at + 1
	it.left--
	return it.set.Entry(at).Key, t.Spend(skipped / skipsPerStep)
}
