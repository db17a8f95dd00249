package itertools

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

var (
	teeType      = object.NewType("itertools._tee", object.WeakReferable, object.ObjectType)
	teeBlockType = object.NewType("itertools._tee_dataobject", 0, object.ObjectType)
)

// A teeBlock holds items that one copy has read and others have not. Blocks that every copy
// has passed are garbage.
type teeBlock struct {
	object.Native
	source  collections.Source
	items   [30]object.Value
	filled  int
	next    *teeBlock
	reading bool
}

type tee struct {
	object.Native
	block *teeBlock
	index int
}

func newTees(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	if n < 0 {
		return object.Value{}, t.Raise(object.ValueError, "n must be >= 0")
	}
	copies := t.NewList()
	if err := copies.Reserve(t, n); err != nil {
		return object.Value{}, err
	}
	for source, mark := args[0], t.Mark(); len(copies.Items) < n; t.Release(mark) {
		if source, err = teeNew(t, object.Value{}, object.Args{source}); err != nil {
			return object.Value{}, err
		}
		copies.Items = append(copies.Items, source)
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return t.NewTuple(object.TupleType, copies.Items)
}

func teeNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if source.Value.Type() == teeType {
		return teeCopy(t, source.Value, nil)
	}
	first := object.New[tee](t, teeType)
	first.block = object.New[teeBlock](t, teeBlockType)
	first.block.source = source
	return first.Value(), nil
}

func teeCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	original, clone := object.As[tee](self), object.New[tee](t, teeType)
	clone.block, clone.index = original.block, original.index
	return clone.Value(), nil
}

func (it *tee) Next(t *object.Thread) (object.Value, error) {
	b := it.block
	if it.index == len(b.items) {
		if b.next == nil {
			b.next = object.New[teeBlock](t, teeBlockType)
			b.next.source = b.source
		}
		b, it.block, it.index = b.next, b.next, 0
	}
	if it.index == b.filled {
		if b.reading {
			return object.Value{}, t.Raise(object.RuntimeError, "cannot re-enter the tee iterator")
		}
		b.reading = true
		v, err := b.source.Next(t)
		if b.reading = false; v.Absent() {
			return v, err
		}
		b.items[b.filled] = v
		b.filled++
	}
	it.index++
	return b.items[it.index-1], nil
}

func teeClass() *object.Class {
	return &object.Class{
		Type: teeType, Iterator: true,
		New:     object.Method{Params: "iterable, /", Func: teeNew},
		Methods: append(copyMethods[tee](), object.Method{Name: "__copy__", Func: teeCopy}),
	}
}

func teeBlockClass() *object.Class {
	return &object.Class{Type: teeBlockType, New: object.Method{Params: "iterable, values, next, /", Func: teeBlockNew}, Methods: copyMethods[teeBlock]()}
}

func teeBlockNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	b := object.New[teeBlock](t, teeBlockType)
	items, err := t.Items(args[1])
	if err != nil {
		return object.Value{}, err
	}
	b.filled, b.next = copy(b.items[:], items), object.As[teeBlock](args[2])
	if b.filled < len(items) || args[2].Given() && (b.next == nil || b.filled < len(b.items)) {
		return object.Value{}, t.Raise(object.ValueError, "Invalid arguments")
	}
	b.source, err = collections.Open(t, args[0])
	return b.Value(), err
}
