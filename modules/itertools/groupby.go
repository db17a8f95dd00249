package itertools

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

var groupType = object.NewType("itertools._grouper", 0, object.ObjectType)

type groupBy struct {
	object.Native
	source    collections.Source
	function  object.Value
	item, key object.Value // What was read ahead, or absent.
	groupKey  object.Value // The key of the latest group.
	current   *group
}

// A group yields items only while it is its parent's current one.
type group struct {
	object.Native
	parent *groupBy
}

func groupByNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	source, err := collections.Open(t, args[0])
	g := object.New[groupBy](t, class.Class())
	g.source, g.function = source, args[1]
	return g.Value(), err
}

// peek returns the next item and its key, without taking them, and whether it belongs to the latest group.
func (g *groupBy) peek(t *object.Thread) (item, key object.Value, same bool, err error) {
	defer t.Release(t.Mark())
	if item, key = g.item, g.key; item.Absent() {
		if item, err = g.source.Next(t); item.Absent() {
			return object.Value{}, object.Value{}, false, err
		}
		t.Push(item)
		if key = item; g.function.Given() {
			if key, err = t.Call(g.function, item); err != nil {
				return object.Value{}, object.Value{}, false, err
			}
		}
		g.item, g.key = item, key
	}
	if g.groupKey.Present() {
		if same, err = t.Equal(g.groupKey, key); err != nil {
			return object.Value{}, object.Value{}, false, err
		}
	}
	return item, key, same, nil
}

func (g *groupBy) Next(t *object.Thread) (object.Value, error) {
	for g.current = nil; ; g.item = (object.Value{}) {
		item, key, same, err := g.peek(t)
		if item.Absent() {
			return item, err
		}
		if !same {
			g.groupKey, g.current = key, object.New[group](t, groupType)
			g.current.parent = g
			return t.Pair(key, g.current.Value()), nil
		}
	}
}

func (g *group) Next(t *object.Thread) (object.Value, error) {
	if g.parent.current != g {
		return object.Value{}, nil
	}
	item, _, same, err := g.parent.peek(t)
	if !same {
		return object.Value{}, err
	}
	g.parent.item = object.Value{}
	return item, nil
}

func groupClass() *object.Class {
	return &object.Class{Type: groupType, Iterator: true, New: object.Method{Params: "parent, /", Func: groupNew}, Methods: copyMethods[group]()}
}

func groupNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	parent := object.As[groupBy](args[0])
	if parent == nil {
		return object.Value{}, t.WrongType("_grouper() argument 1", "itertools.groupby", args[0])
	}
	parent.current = object.New[group](t, groupType)
	parent.current.parent = parent
	return parent.current.Value(), nil
}
