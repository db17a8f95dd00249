package collections

import "github.com/gopy/gopy/object"

var (
	listIteratorType        = object.NewType("list_iterator", 0, object.ObjectType)
	listReverseIteratorType = object.NewType("list_reverseiterator", 0, object.ObjectType)
	tupleIteratorType       = object.NewType("tuple_iterator", 0, object.ObjectType)
)

// An itemsIterator walks a list or a tuple.
type itemsIterator struct {
	object.Native
	source     object.Value
	items      *[]object.Value `heap:"weak"` // Nil once it is exhausted.
	next, step int
}

func sequenceIteratorClasses() []*object.Class {
	return []*object.Class{
		iteratorClass(listIteratorType, itemsLeft, itemsReduce, itemsSetState),
		iteratorClass(listReverseIteratorType, itemsLeft, itemsReduce, itemsSetState),
		iteratorClass(tupleIteratorType, itemsLeft, itemsReduce, itemsSetState),
		iteratorClass(object.IteratorType, indexedLeft, indexedReduce, indexedSetState),
	}
}

func newItemsIterator(t *object.Thread, typ *object.Type, source object.Value, first, step int) object.Value {
	it := &itemsIterator{source: source, items: object.ItemsOf(source), next: first, step: step}
	it.Init(t, typ, it, iteratorBytes)
	return it.Value()
}

func (it *itemsIterator) Next(*object.Thread) (object.Value, error) {
	if it.items == nil || uint(it.next) >= uint(len(*it.items)) {
		it.source, it.items = object.Value{}, nil
		return object.Value{}, nil
	}
	v := (*it.items)[it.next]
	it.next += it.step
	return v, nil
}

// Left implements object.Countdown.
func (it *itemsIterator) Left(int) int {
	switch {
	case it.items == nil || it.next >= len(*it.items):
		return 0
	case it.step < 0:
		return it.next + 1
	default:
		return len(*it.items) - it.next
	}
}

func itemsLeft(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Int(object.As[itemsIterator](self).Left(0)), nil
}

func itemsReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it, function := object.As[itemsIterator](self), "iter"
	if it.step < 0 {
		function = "reversed"
	}
	switch {
	case it.items != nil:
		return recipe(t, function, it.source, object.Int(it.next)), nil
	case self.Type() == tupleIteratorType:
		return recipe(t, function, object.EmptyTuple), nil
	}
	return recipe(t, function, t.NewList().Value()), nil
}

func itemsSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if it := object.As[itemsIterator](self); it.items != nil {
		shift := min(it.step, 0)
		it.next = max(shift, min(n, len(*it.items)+shift))
	}
	return object.None, nil
}

func indexedLeft(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.As[object.SequenceIterator](self)
	if it.Sequence.Absent() {
		return object.Int(0), nil
	}
	if t.Special(it.Sequence.Type(), object.SlotLen).Absent() {
		return object.NotImplemented, nil
	}
	n, err := t.Len(it.Sequence)
	return object.Int(max(n-it.Index, 0)), err
}

func indexedReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.As[object.SequenceIterator](self)
	if it.Sequence.Absent() {
		return recipe(t, "iter", object.EmptyTuple), nil
	}
	return recipe(t, "iter", it.Sequence, object.Int(it.Index)), nil
}

func indexedSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	object.As[object.SequenceIterator](self).Index = max(n, 0)
	return object.None, nil
}
