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
	return ToTuple(t, class.Class(), args[0])
}

// ToTuple returns tuple.__new__(class, iterable). It is not rooted.
func ToTuple(t *object.Thread, class *object.Type, iterable object.Value) (object.Value, error) {
	if class == object.TupleType && iterable.Type() == object.TupleType {
		return iterable, nil
	}
	items, ok := object.ExactItems(iterable)
	if !ok {
		var err error
		if items, err = t.Items(iterable); err != nil {
			return object.Value{}, err
		}
	}
	return t.NewTuple(class, items)
}

func tupleHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	h, err := t.HashItems(self.Tuple().Items)
	return object.Int(h), err
}
