package containers

import "github.com/gopy/gopy/object"

var (
	dequeIteratorType        = object.NewType("collections._deque_iterator", 0, object.ObjectType)
	dequeReverseIteratorType = object.NewType("collections._deque_reverse_iterator", 0, object.ObjectType)
)

type dequeIterator struct {
	object.Native
	deque   *deque
	left    int
	version uint32
}

func dequeIteratorClass(typ *object.Type) *object.Class {
	return &object.Class{
		Type: typ, Iterator: true,
		New: object.Method{Params: "deque, index=0, /", Func: dequeIteratorNew},
		Methods: object.Methods{
			{Name: "__length_hint__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(object.As[dequeIterator](self).left), nil
			}},
			{Name: "__reduce__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				it := object.As[dequeIterator](self)
				return t.Tuple(typ.Value(), t.Tuple(it.deque.Value(), object.Int(it.deque.size-it.left))), nil
			}},
		},
	}
}

func newDequeIterator(t *object.Thread, typ *object.Type, source object.Value) *dequeIterator {
	it, d := object.New[dequeIterator](t, typ), object.As[deque](source)
	it.deque, it.left, it.version = d, d.size, d.version
	return it
}

func dequeIteratorNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if !args[0].IsA(dequeType) {
		return object.Value{}, t.WrongType("argument 1", dequeType.FullName, args[0])
	}
	skipped, err := t.ToInt(args[1])
	it := newDequeIterator(t, class.Class(), args[0])
	it.left -= max(0, min(skipped, it.left))
	return it.Value(), err
}

// Left implements object.Countdown.
func (it *dequeIterator) Left(int) int { return it.left }

func (it *dequeIterator) Next(t *object.Thread) (object.Value, error) {
	d := it.deque
	if it.version != d.version {
		it.left, it.version = 0, d.version
		return object.Value{}, t.Raise(object.RuntimeError, "deque mutated during iteration")
	}
	if it.left == 0 {
		return object.Value{}, nil
	}
	if it.left--; it.Type() == dequeReverseIteratorType {
		return *d.at(it.left), nil
	}
	return *d.at(d.size - 1 - it.left), nil
}
