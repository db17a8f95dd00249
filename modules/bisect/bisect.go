// Package bisect is Python's bisect module. It is not for importing from outside this module.
package bisect

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

const params = "a, x, lo=0, hi=None, *, key=None"

// Module describes bisect.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "bisect",
		Doc:  "Binary search in sorted sequences.",
		Functions: object.Methods{
			{Name: "bisect_left", Params: params, Func: finder(false)},
			{Name: "bisect_right", Params: params, Func: finder(true)},
			{Name: "insort_left", Params: params, Func: inserter(false)},
			{Name: "insort_right", Params: params, Func: inserter(true)},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "bisect", m.Dict(t).GetStr(t, "bisect_right"))
			m.Add(t, "insort", m.Dict(t).GetStr(t, "insort_right"))
			return nil
		},
	}
}

// search returns the place for x, to the right of its equals or to the left.
func search(t *object.Thread, args object.Args, x object.Value, right bool) (int, error) {
	sequence, key, high := args[0], args[4], -1
	low, err := t.ToInt(args[2])
	if err != nil {
		return 0, err
	}
	if args[3].Given() {
		if high, err = t.ToInt(args[3]); err != nil {
			return 0, err
		}
	}
	if low < 0 {
		return 0, t.Raise(object.ValueError, "lo must be non-negative")
	}
	if sequence.Type() == object.DictType {
		return 0, t.Raise(object.TypeError, "dict is not a sequence")
	}
	if t.Special(sequence.Type(), object.SlotGetItem).Absent() && t.Special(sequence.Type(), object.SlotLen).Present() {
		return 0, t.Raise(object.TypeError, "'%s' object does not support indexing", sequence.TypeName())
	}
	if high == -1 {
		if high, err = t.Len(sequence); err != nil {
			return 0, err
		}
	}
	for low < high {
		mid := low + (high-low)/2
		var item object.Value
		if items, _ := object.ExactItems(sequence); mid < len(items) {
			item = items[mid]
		} else if item, err = t.GetItem(sequence, object.Int(mid)); err != nil {
			return 0, err
		}
		if key.Given() {
			if item, err = t.Call(key, item); err != nil {
				return 0, err
			}
		}
		a, b := item, x
		if right {
			a, b = x, item
		}
		less, err := collections.Less(t, a, b)
		if err != nil {
			return 0, err
		}
		if less == right {
			high = mid
		} else {
			low = mid + 1
		}
	}
	return low, nil
}

func finder(right bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		at, err := search(t, args, args[1], right)
		return object.Int(at), err
	}
}

func inserter(right bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		x := args[1]
		if args[4].Given() {
			var err error
			if x, err = t.Call(args[4], x); err != nil {
				return object.Value{}, err
			}
		}
		at, err := search(t, args, x, right)
		if err != nil {
			return object.Value{}, err
		}
		if l := args[0].List(); args[0].Type() == object.ListType && at <= len(l.Items) {
			return object.None, l.Replace(t, at, at, args[1:2])
		}
		_, err = t.CallMethod(args[0], "insert", object.Int(at), args[1])
		return object.None, err
	}
}
