package containers

import "github.com/gopy/gopy/object"

var tupleGetterType = object.NewType("collections._tuplegetter", 0, object.ObjectType)

// A tupleGetter is a field of a named tuple.
type tupleGetter struct {
	object.Native
	index int
	doc   object.Value
}

// ItemIndex implements object.ItemDescriptor.
func (g *tupleGetter) ItemIndex() int { return g.index }

func tupleGetterClass() *object.Class {
	return &object.Class{
		Type: tupleGetterType,
		New:  object.Method{Params: "index, doc, /", Func: tupleGetterNew},
		Methods: object.Methods{
			{Name: "__delete__", Params: "instance, /", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Value{}, t.Raise(object.AttributeError, "can't delete attribute")
			}},
			{Name: "__get__", Params: "instance, owner=None, /", Func: tupleGetterGet},
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(tupleGetterType.Value(), tupleGetterArgs(t, self)), nil
			}},
			{Name: "__repr__", Func: tupleGetterRepr},
			{Name: "__set__", Params: "instance, value, /", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Value{}, t.Raise(object.AttributeError, "can't set attribute")
			}},
		},
		Getters: object.Getters{
			{Name: "__doc__", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[tupleGetter](self).doc, nil
			}, Set: tupleGetterSetDoc},
		},
	}
}

func tupleGetterNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	index, err := t.ToInt(args[0])
	g := object.New[tupleGetter](t, tupleGetterType)
	g.index, g.doc = index, args[1]
	return g.Value(), err
}

func tupleGetterGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	tuple, index := args[0].Tuple(), object.As[tupleGetter](self).index
	switch {
	case args[0].IsNone():
		return self, nil
	case tuple == nil:
		return object.Value{}, t.Raise(object.TypeError, "descriptor for index '%d' for tuple subclasses doesn't apply to a '%s' object", index, args[0].TypeName())
	case uint(index) >= uint(len(tuple.Items)):
		return object.Value{}, t.Raise(object.IndexError, "tuple index out of range")
	}
	return tuple.Items[index], nil
}

func tupleGetterArgs(t *object.Thread, self object.Value) object.Value {
	g := object.As[tupleGetter](self)
	return t.Tuple(object.Int(g.index), g.doc)
}

func tupleGetterRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	shown, err := t.Repr(tupleGetterArgs(t, self))
	return t.Str("_tuplegetter" + shown), err
}

func tupleGetterSetDoc(_ *object.Thread, self, v object.Value) error {
	object.As[tupleGetter](self).doc = v
	return nil
}
