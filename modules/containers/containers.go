// Package containers is Python's _collections: the containers of collections that are written
// in Go. It is not for importing from outside this module.
package containers

import (
	"math"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// Module describes _collections.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:      "_collections",
		Functions: object.Methods{{Name: "_count_elements", Params: "mapping, iterable, /", Func: countElements}},
		Classes: []*object.Class{
			dequeClass(), dequeIteratorClass(dequeIteratorType), dequeIteratorClass(dequeReverseIteratorType), defaultDictClass(),
			orderedDictClass(), orderedIteratorClass(), orderedViewClass(collections.Keys), orderedViewClass(collections.Values),
			orderedViewClass(collections.Items), tupleGetterClass(),
		},
	}
}

func countElements(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	mapping, typ := args[0], args[0].Type()
	if typ.Inherited(t, object.SlotSetItem, object.DictType) && typ.Lookup(t, "get") == object.DictType.Lookup(t, "get") {
		return object.None, t.Each(args[1], func(key object.Value) error { return increment(t, mapping.Dict(), key) })
	}
	return object.None, t.Each(args[1], func(key object.Value) error {
		count, err := t.CallMethod(mapping, "get", key, object.Int(0))
		if err != nil {
			return err
		}
		if count, err = t.Binary(object.Add, count, object.Int(1)); err != nil {
			return err
		}
		return t.SetItem(mapping, key, count)
	})
}

func increment(t *object.Thread, d *object.Dict, key object.Value) error {
	hash, err := t.Hash(key)
	if err != nil {
		return err
	}
	at, err := d.Find(t, key, hash)
	if err != nil {
		return err
	}
	if at < 0 {
		return d.Insert(t, key, hash, object.Int(1))
	}
	e := d.Entry(at)
	if e.Value.IsSmall() && e.Value.Small() < math.MaxInt64 {
		e.Value = object.Int(e.Value.Small() + 1)
		return nil
	}
	count, err := t.Binary(object.Add, e.Value, object.Int(1))
	if err != nil {
		return err
	}
	return d.SetHashed(t, key, hash, count)
}
