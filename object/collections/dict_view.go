package collections

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/object"
)

// The types of a dict's views.
var (
	DictKeysType   = object.NewType("dict_keys", 0, object.ObjectType)
	DictValuesType = object.NewType("dict_values", 0, object.ObjectType)
	DictItemsType  = object.NewType("dict_items", 0, object.ObjectType)
)

// A View is the result of a dict's keys, values or items.
type View struct {
	object.Native
	Dict *object.Dict
	Part Part
}

// NewView returns a view of d, as an instance of typ.
func NewView(t *object.Thread, typ *object.Type, d *object.Dict, part Part) object.Value {
	v := &View{Dict: d, Part: part}
	v.Init(t, typ, v, iteratorBytes)
	return v.Value()
}

// Len implements object.Collection.
func (v *View) Len() int { return v.Dict.Len() }

// CopyTo implements object.Collection.
func (v *View) CopyTo(t *object.Thread, items []object.Value) (passed int) {
	first := v.Dict.Next(0)
	at := first - 1
	for i := range items {
		at = v.Dict.Next(at + 1)
		items[i] = v.Part.of(t, v.Dict.Entry(at))
	}
	return max(at-first, 0)
}

// Pour implements object.Pourer. It needs no iterator.
func (v *View) Pour(t *object.Thread, sink object.Sink) (bool, error) {
	if typ := v.Type(); typ != DictKeysType && typ != DictValuesType && typ != DictItemsType || t.NoShortcuts {
		return false, nil // An OrderedDict's iterator has rules of its own.
	}
	for cursor, base := newDictCursor(v.Dict, false), t.Height(); ; t.Drop(base) {
		e, err := cursor.advance(t)
		if e == nil {
			return true, err
		}
		item := v.Part.of(t, e)
		t.Push(item)
		if err = t.Spend(1); err == nil {
			err = sink.Take(t, item)
		}
		if err != nil {
			return true, err
		}
	}
}

func viewClasses() []*object.Class {
	common := object.Methods{
		{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return viewIter(t, self, false), nil
		}},
		{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return object.Int(object.As[View](self).Dict.Len()), nil
		}},
		{Name: "__repr__", Func: viewRepr},
		{Name: "__reversed__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return viewIter(t, self, true), nil
		}},
	}
	setLike := slices.Concat(common, object.Comparisons(viewCompare), object.Operators(viewOperator, object.And, object.Or, object.Sub, object.Xor), object.Methods{
		{Name: "__contains__", Params: "key, /", Func: viewContains},
		{Name: "isdisjoint", Params: "other, /", Func: viewIsDisjoint},
	})
	getters := object.Getters{{Name: "mapping", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Call(object.MappingProxyType.Value(), object.As[View](self).Dict.Value())
	}}}
	return []*object.Class{
		{Type: DictKeysType, Hidden: true, Methods: setLike, Getters: getters},
		{Type: DictValuesType, Hidden: true, Methods: common, Getters: getters},
		{Type: DictItemsType, Hidden: true, Methods: setLike, Getters: getters},
	}
}

func viewIter(t *object.Thread, self object.Value, reverse bool) object.Value {
	v := object.As[View](self)
	return newDictIterator(t, v.Dict, v.Part, reverse)
}

func viewRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("..."), nil
	}
	defer t.LeaveRepr()
	items := t.NewList()
	if err := items.Extend(t, self); err != nil {
		return object.Value{}, err
	}
	shown, err := t.Repr(items.Value())
	return t.Str(self.TypeName() + "(" + shown + ")"), err
}

func viewContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	view := object.As[View](self)
	if view.Part == Keys {
		return dictContains(t, view.Dict.Value(), args)
	}
	pair := args[0].Tuple()
	if pair == nil || len(pair.Items) != 2 {
		return object.False, nil
	}
	v, err := view.Dict.Get(t, pair.Items[0])
	if v.Absent() {
		return object.False, err
	}
	equal, err := t.Equal(v, pair.Items[1])
	return object.Bool(equal), err
}

// setLikeLen returns the length of a set or of a view that acts as one, and otherwise -1.
func setLikeLen(v object.Value) int {
	if s := v.Set(); s != nil {
		return s.Len()
	}
	if view := object.As[View](v); view != nil && view.Part != Values {
		return view.Dict.Len()
	}
	return -1
}

// contains is object.Thread.Contains, but quicker for the keys of a dict.
func contains(t *object.Thread, container, item object.Value) (bool, error) {
	if container.Type() != DictKeysType {
		return t.Contains(container, item)
	}
	v, err := object.As[View](container).Dict.Get(t, item)
	return v.Present(), err
}

// allMembership reports whether "item in container" is want for each of items.
func allMembership(t *object.Thread, items, container object.Value, want bool) (bool, error) {
	holds := true
	err := t.Each(items, func(item object.Value) error {
		found, err := contains(t, container, item)
		if err == nil && found != want {
			holds, err = false, object.ErrBreak
		}
		return err
	})
	return holds, err
}

func viewCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if setLikeLen(other) < 0 {
		return object.NotImplemented, nil
	}
	length, err := t.Len(other)
	if err != nil {
		return object.Value{}, err
	}
	if !c.Holds(cmp.Compare(setLikeLen(self), length)) && c != object.Ne {
		return object.False, nil
	}
	if c == object.Ne && setLikeLen(self) != length {
		return object.True, nil
	}
	if c == object.Gt || c == object.Ge {
		self, other = other, self
	}
	subset, err := allMembership(t, self, other, true)
	return object.Bool(subset != (c == object.Ne)), err
}

func viewIsDisjoint(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	items := args[0]
	if items.Type().Builtin() && setLikeLen(items) > setLikeLen(self) {
		self, items = items, self
	}
	disjoint, err := allMembership(t, items, self, false)
	return object.Bool(disjoint), err
}

func viewOperator(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error) {
	result := t.NewSet(object.SetType)
	if op == object.And {
		if object.As[View](a) == nil || object.As[View](b) != nil && setLikeLen(b) > setLikeLen(a) {
			a, b = b, a
		}
		if b.Type() == object.SetType && setLikeLen(a) <= b.Set().Len() {
			return combine(t, op, b.Set(), a)
		}
		return result.Value(), addMembers(t, result, b, a, true)
	}
	if op == object.Xor && a.IsA(DictItemsType) && b.IsA(DictItemsType) { // Values that are equal need not be hashable.
		if err := addMembers(t, result, b, a, false); err != nil {
			return object.Value{}, err
		}
		return result.Value(), addMembers(t, result, a, b, false)
	}
	if view := object.As[View](a); view != nil && view.Part == Keys && view.Dict.Type() == object.DictType {
		a = view.Dict.Value()
	}
	if err := result.Update(t, a); err != nil {
		return object.Value{}, err
	}
	return result.Value(), combineInto(t, op, result, b)
}

// addMembers adds to result each of items for which "item in container" is want.
func addMembers(t *object.Thread, result *object.Set, items, container object.Value, want bool) error {
	return t.Each(items, func(item object.Value) error {
		if found, err := contains(t, container, item); found != want || err != nil {
			return err
		}
		return result.Add(t, item)
	})
}
