// Package collections gives list, tuple, range, slice, dict and the sets their methods and
// iterators. It is not for importing from outside this module.
package collections

import (
	"slices"

	"github.com/gopy/gopy/object"
)

const (
	iteratorBytes = 64 // About the size of each iterator here.
	skipsPerStep  = 32 // Empty places of a table that an iterator passes in one step.
)

// Classes returns the behaviour of the package's types.
func Classes() []*object.Class {
	return slices.Concat([]*object.Class{
		listClass(), tupleClass(), rangeClass(), sliceClass(), dictClass(), setClass(), frozenSetClass(), setIteratorClass(),
	}, sequenceIteratorClasses(), rangeIteratorClasses(), viewClasses(), dictIteratorClasses())
}

// iteratorClass describes an iterator. Its setState may be nil.
func iteratorClass(typ *object.Type, lengthHint, reduce, setState object.Func) *object.Class {
	methods := object.Methods{{Name: "__length_hint__", Func: lengthHint}, {Name: "__reduce__", Func: reduce}}
	if setState != nil {
		methods = append(methods, object.Method{Name: "__setstate__", Params: "state, /", Func: setState})
	}
	return &object.Class{Type: typ, Hidden: true, Iterator: true, Methods: methods}
}

// recipe returns the __reduce__ that calls a built-in function on source, and then sets any state.
func recipe(t *object.Thread, function string, source object.Value, state ...object.Value) object.Value {
	return t.Tuple(append([]object.Value{t.FrozenBuiltin(function), t.Tuple(source)}, state...)...)
}

// ReduceRest is the __reduce__ of an iterator, given a copy of it to exhaust.
func ReduceRest(t *object.Thread, clone object.Iterator) (object.Value, error) {
	rest := t.NewList()
	for {
		v, err := t.Advance(clone)
		if err != nil {
			return object.Value{}, err
		}
		if v.Absent() {
			return recipe(t, "iter", rest.Value()), nil
		}
		if err := rest.Append(t, v); err != nil {
			return object.Value{}, err
		}
	}
}
