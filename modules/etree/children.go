package etree

import "github.com/gopy/gopy/object"

// items returns the children, until Python next runs.
func (e *element) items() []object.Value {
	if e.children == nil {
		return nil
	}
	return e.children.Items
}

// list returns the children, rooted, to be changed.
func (e *element) list(t *object.Thread) *object.List {
	if e.children == nil {
		e.children = t.ListFor(2)
	}
	t.Push(e.children.Value())
	return e.children
}

func checkArgument(t *object.Thread, v object.Value, argument string) error {
	if object.As[element](v) == nil {
		return t.Raise(object.TypeError, "%s must be xml.etree.ElementTree.Element, not %s", argument, kindOf(v))
	}
	return nil
}

func checkChild(t *object.Thread, v object.Value) error {
	if object.As[element](v) == nil {
		return t.Raise(object.TypeError, "expected an Element, not \"%s\"", v.TypeName())
	}
	return nil
}

// elementsOf returns a rooted list of what an iterable yields, all of which must be elements.
func elementsOf(t *object.Thread, iterable object.Value) (*object.List, error) {
	l := t.NewList()
	return l, t.Each(iterable, func(v object.Value) error {
		if err := checkChild(t, v); err != nil {
			return err
		}
		if err := t.CheckItems(len(l.Items) + 1); err != nil {
			return err
		}
		return l.Append(t, v)
	})
}

// reword turns the errors of a list's subscript into those of an element's.
func reword(t *object.Thread, err error, index object.Value, outOfRange string) error {
	switch {
	case object.IsRaised(err, object.IndexError):
		return t.Raise(object.IndexError, "%s", outOfRange)
	case object.IsRaised(err, object.TypeError) && index.Slice() == nil && !t.IsIndex(index):
		return t.Raise(object.TypeError, "element indices must be integers")
	}
	return err
}

func elementBool(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	err := t.Warn(object.DeprecationWarning, "Testing an element's truth value will always return True in future versions.  "+
		"Use specific 'len(elem)' or 'elem is not None' test instead.")
	return object.Bool(len(object.As[element](self).items()) > 0), err
}

func elementGetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := t.GetItem(object.As[element](self).list(t).Value(), args[0])
	return v, reword(t, err, args[0], "child index out of range")
}

const badAssignment = "child assignment index out of range"

func elementSetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v := args[1]
	if args[0].Slice() != nil {
		l, err := elementsOf(t, v)
		if v = l.Value(); err != nil {
			return object.Value{}, err
		}
	} else if err := checkChild(t, v); err != nil {
		return object.Value{}, err
	}
	return object.None, reword(t, t.SetItem(object.As[element](self).list(t).Value(), args[0], v), args[0], badAssignment)
}

func elementDelItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.None, reword(t, t.DelItem(object.As[element](self).list(t).Value(), args[0]), args[0], badAssignment)
}

func elementAppend(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if err := checkArgument(t, args[0], "append() argument 1"); err != nil {
		return object.Value{}, err
	}
	return object.None, object.As[element](self).list(t).Append(t, args[0])
}

func elementExtend(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l, err := elementsOf(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, object.As[element](self).list(t).AppendAll(t, l.Items)
}

func elementInsert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if err := checkArgument(t, args[1], "insert() argument 2"); err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(object.As[element](self).list(t).Value(), "insert", args[0], args[1])
}

func elementRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if err := checkArgument(t, args[0], "remove() argument"); err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(object.As[element](self).list(t).Value(), "remove", args[0])
}
