package collections

import (
	"math"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

func listClass() *object.Class {
	return &object.Class{
		Type: object.ListType, Generic: true,
		Doc: "A mutable sequence.",
		New: object.Method{Params: object.AnyArgs, Iterates: object.Consumes, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return t.NewListOf(class.Class()).Value(), nil
		}},
		Whole: object.Method{Params: "iterable=(), /", Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return t.ListOf(args[0])
		}},
		Methods: append(sequenceMethods(object.ListType), object.Methods{
			{Name: "__delitem__", Params: "key, /", Func: listDelItem},
			{Name: "__iadd__", Params: "value, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return self, extend(t, self, args[0])
			}},
			{Name: "__imul__", Params: "value, /", Func: listRepeat},
			{Name: "__init__", Params: "iterable=(), /, **kwargs", Func: listInit},
			{Name: "__iter__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return newItemsIterator(t, listIteratorType, self, 0, 1), nil
			}},
			{Name: "__reversed__", Func: listReversed},
			{Name: "__setitem__", Params: "key, value, /", Func: listSetItem},
			{Name: "append", Params: "object, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, self.List().Append(t, args[0])
			}},
			{Name: "clear", Func: listClear},
			{Name: "copy", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.List(self.List().Items...)
			}},
			{Name: "extend", Params: "iterable, /", Iterates: object.Consumes | object.IfAlone, Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, extend(t, self, args[0])
			}},
			{Name: "insert", Params: "index, object, /", Func: listInsert},
			{Name: "pop", Params: "index=-1, /", Func: listPop},
			{Name: "remove", Params: "value, /", Func: listRemove},
			{Name: "reverse", Func: listReverse},
			{Name: "sort", Params: "*, key=None, reverse=False", Func: listSort},
		}...),
	}
}

func listInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[1].Present() && self.Type().Inherited(t, object.SlotNew, object.ListType) {
		return object.Value{}, t.Raise(object.TypeError, "list() takes no keyword arguments")
	}
	self.List().Clear()
	return object.None, extend(t, self, args[0])
}

func extend(t *object.Thread, self, iterable object.Value) error {
	if self == iterable {
		return self.List().AppendAll(t, self.List().Items)
	}
	return self.List().Extend(t, iterable)
}

func listRepeat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0] == object.Int(1) {
		return self, nil
	}
	v, err := sequenceMul(t, self, args)
	if err != nil {
		return object.Value{}, err
	}
	self.List().Clear()
	self.List().Items = v.List().Take()
	return self, nil
}

func listReversed(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return newItemsIterator(t, listReverseIteratorType, self, len(self.List().Items)-1, -1), nil
}

func listClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	self.List().Clear()
	return object.None, nil
}

func listSetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l, s := self.List(), args[0].Slice()
	if s == nil {
		i, err := position(t, self, args[0], "assignment index out of range")
		if err != nil {
			return object.Value{}, err
		}
		l.Items[i] = args[1]
		return object.None, nil
	}
	span, err := s.Unpack(t)
	if err != nil {
		return object.Value{}, err
	}
	items, ok := object.ExactItems(args[1])
	if !ok || args[1] == self {
		if !t.Iterable(args[1]) {
			return object.Value{}, t.Raise(object.TypeError, "must assign iterable to extended slice")
		}
		if items, err = t.Items(args[1]); err != nil {
			return object.Value{}, err
		}
	}
	span = span.Clip(len(l.Items))
	if span.Step == 1 {
		return object.None, l.Replace(t, span.Start, span.Start+span.Count, items)
	}
	if len(items) != span.Count {
		return object.Value{}, t.Raise(object.ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), span.Count)
	}
	for i, item := range items {
		l.Items[span.Start+i*span.Step] = item
	}
	return object.None, t.Spend(len(items) / 8)
}

func listDelItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l, s := self.List(), args[0].Slice()
	if s == nil {
		i, err := position(t, self, args[0], "assignment index out of range")
		if err != nil {
			return object.Value{}, err
		}
		return object.None, l.Replace(t, i, i+1, nil)
	}
	span, err := s.Unpack(t)
	if err != nil {
		return object.Value{}, err
	}
	if span = span.Clip(len(l.Items)); span.Count == 0 {
		return object.None, nil
	}
	if span.Step < 0 {
		span.Start, span.Step = span.Start+(span.Count-1)*span.Step, -span.Step
	}
	// The items between the deleted ones move down, which leaves one gap.
	kept, last := span.Start, span.Start+(span.Count-1)*span.Step
	for i := span.Start; i < last && span.Step > 1; i += span.Step {
		kept += copy(l.Items[kept:], l.Items[i+1:i+span.Step])
	}
	if err := l.Replace(t, kept, last+1, nil); err != nil {
		return object.Value{}, err
	}
	return object.None, t.Spend((kept - span.Start) / 8)
}

func listInsert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	l := self.List()
	if i < 0 {
		i = max(i+len(l.Items), 0)
	}
	i = min(i, len(l.Items))
	return object.None, l.Replace(t, i, i, args[1:])
}

func listPop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	l := self.List()
	if len(l.Items) == 0 {
		return object.Value{}, t.Raise(object.IndexError, "pop from empty list")
	}
	i, ok := object.Position(int64(n), len(l.Items))
	if !ok {
		return object.Value{}, t.Raise(object.IndexError, "pop index out of range")
	}
	v := l.Items[i]
	if i == len(l.Items)-1 && (cap(l.Items) <= 64 || i >= cap(l.Items)/4) { // It need not shrink.
		l.Items[i], l.Items = object.Value{}, l.Items[:i]
		return v, nil
	}
	return v, l.Replace(t, i, i+1, nil)
}

func listRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l := self.List()
	i, err := t.FindItem(self, args[0], 0, math.MaxInt)
	if err != nil {
		return object.Value{}, err
	}
	if i < 0 {
		return object.Value{}, t.Raise(object.ValueError, "list.remove(x): x not in list")
	}
	return object.None, l.Replace(t, min(i, len(l.Items)), min(i+1, len(l.Items)), nil)
}

func listReverse(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if err := budget.Reverse(t, self.List().Items); err != nil {
		return object.Value{}, err
	}
	return object.None, t.Spend(len(self.List().Items) / 8)
}

func listSort(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	reverse, err := t.Truth(args[1])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, Sort(t, self.List(), args[0], reverse)
}
