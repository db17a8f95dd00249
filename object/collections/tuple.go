package collections

import "github.com/gopy/gopy/object"

func tupleClass() *object.Class {
	return &object.Class{
		Type: object.TupleType, Generic: true,
		Doc: "An immutable sequence.",
		New: object.Method{Params: "iterable=(), /", Func: tupleNew, Iterates: object.Consumes},
		Methods: append(sequenceMethods(object.TupleType), object.Methods{
			{Name: "__getnewargs__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Tuple(t.Tuple(self.Tuple().Items...)), nil
			}},
			{Name: "__hash__", Func: tupleHash},
			{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newItemsIterator(t, tupleIteratorType, self, 0, 1), nil
			}},
		}...),
	}
}

func tupleNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if class.Class() == object.TupleType && args[0].Type() == object.TupleType {
		return args[0], nil
	}
	items, ok := object.ExactItems(args[0])
	if !ok {
		var err error
		if items, err = t.Items(args[0]); err != nil {
			return object.Value{}, err
		}
	}
	return t.NewTuple(class.Class(), items)
}

func tupleHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	h, err := t.HashItems(self.Tuple().Items)
	return object.Int(h), err
}
