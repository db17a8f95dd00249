package etree

import (
	"strconv"

	"github.com/gopy/gopy/object"
)

var elementType = object.NewType("xml.etree.ElementTree.Element", object.Subclassable|object.WeakReferable, object.ObjectType)

type element struct {
	object.Native
	tag, text, tail object.Value
	attrib          object.Value // Absent until there is one, or it is asked for.
	children        *object.List // Likewise nil. It holds only elements, and no script sees it.
}

func elementClass() *object.Class {
	return &object.Class{
		Type: elementType,
		Doc:  "A tag with attributes, text, children, and the text that follows it.",
		New: object.Method{Params: "*args, **kwargs", Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return newElement(t, class.Class(), object.None).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__bool__", Func: elementBool},
			{Name: "__copy__", Func: elementCopy},
			{Name: "__deepcopy__", Params: "memo, /", Func: inPython(elementModule, "deep_copy")},
			{Name: "__delitem__", Params: "index, /", Func: elementDelItem},
			{Name: "__getitem__", Params: "index, /", Func: elementGetItem},
			{Name: "__getstate__", Func: inPython(elementModule, "get_state")},
			{Name: "__init__", Params: "tag, /, attrib=?, **extra", Func: elementInit},
			{Name: "__iter__", Func: elementChildren},
			{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(len(object.As[element](self).items())), nil
			}},
			{Name: "__repr__", Func: elementRepr},
			{Name: "__setitem__", Params: "index, element, /", Func: elementSetItem},
			{Name: "__setstate__", Params: "state, /", Func: inPython(elementModule, "set_state")},
			{Name: "append", Params: "subelement, /", Func: elementAppend},
			{Name: "clear", Func: elementClear},
			{Name: "extend", Params: "elements, /", Func: elementExtend},
			{Name: "find", Params: "path, namespaces=None", Func: elementFind},
			{Name: "findall", Params: "path, namespaces=None", Func: elementFindAll},
			{Name: "findtext", Params: "path, default=None, namespaces=None", Func: elementFindText},
			{Name: "get", Params: "key, default=None", Func: elementGet},
			{Name: "insert", Params: "index, subelement, /", Func: elementInsert},
			{Name: "items", Func: elementItems},
			{Name: "iter", Params: "tag=None", Func: elementIter},
			{Name: "iterfind", Params: "path, namespaces=None", Func: inPython(pathModule, "iterfind")},
			{Name: "itertext", Func: elementTexts},
			{Name: "keys", Func: elementKeys},
			{Name: "makeelement", Params: "tag, attrib, /", Func: elementMake},
			{Name: "remove", Params: "subelement, /", Func: elementRemove},
			{Name: "set", Params: "key, value, /", Func: elementSet},
		},
		Getters: object.Getters{
			{Name: "attrib", Get: elementAttrib, Set: elementSetAttrib, Deletable: true},
			field("tag", func(e *element) *object.Value { return &e.tag }),
			field("tail", func(e *element) *object.Value { return &e.tail }),
			field("text", func(e *element) *object.Value { return &e.text }),
		},
	}
}

func field(name string, place func(*element) *object.Value) object.Getter {
	return object.Getter{
		Name: name,
		Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			return *place(object.As[element](self)), nil
		},
		Set: func(t *object.Thread, self, v object.Value) error {
			if v.Absent() {
				return cannotDelete(t)
			}
			*place(object.As[element](self)) = v
			return nil
		},
		Deletable: true,
	}
}

func cannotDelete(t *object.Thread) error {
	return t.Raise(object.AttributeError, "can't delete element attribute")
}

// Trace implements object.Tracer.
func (e *element) Trace(c *object.Census) {
	c.VisitAll([]object.Value{e.tag, e.text, e.tail, e.attrib})
	if e.children != nil {
		c.Visit(e.children.Value())
	}
}

func newElement(t *object.Thread, class *object.Type, tag object.Value) *element {
	e := object.New[element](t, class)
	e.tag, e.text, e.tail = tag, object.None, object.None
	return e
}

// mergeAttributes gives e a dict of its own, with the entries of each of dicts that is present.
func (e *element) mergeAttributes(t *object.Thread, function string, dicts ...object.Value) error {
	e.attrib = object.Value{}
	for _, d := range dicts {
		switch {
		case d.Absent():
		case d.Dict() == nil:
			return t.Raise(object.TypeError, "%s must be dict, not %s", function, kindOf(d))
		case d.Dict().Len() > 0:
			own := e.attributes(t)
			t.Push(own.Value())
			if err := own.Merge(t, d.Dict()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *element) attributes(t *object.Thread) *object.Dict {
	if e.attrib.Absent() {
		e.attrib = t.SmallDict(0).Value()
	}
	return e.attrib.Dict()
}

func elementInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	e := object.As[element](self)
	e.tag, e.text, e.tail, e.children = args[0], object.None, object.None, nil
	return object.None, e.mergeAttributes(t, "Element() argument 2", args[1], args[2])
}

func subElement(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if err := checkArgument(t, args[0], "SubElement() argument 1"); err != nil {
		return object.Value{}, err
	}
	e := newElement(t, elementType, args[1])
	if err := e.mergeAttributes(t, "SubElement() argument 3", args[2], args[3]); err != nil {
		return object.Value{}, err
	}
	return e.Value(), object.As[element](args[0]).list(t).Append(t, e.Value())
}

func elementMake(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	e := newElement(t, elementType, args[0])
	return e.Value(), e.mergeAttributes(t, "makeelement() argument 2", args[1])
}

func elementCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	e := object.As[element](self)
	twin := newElement(t, elementType, e.tag)
	twin.text, twin.tail, twin.attrib = e.text, e.tail, e.attrib
	return twin.Value(), twin.list(t).AppendAll(t, e.items())
}

func elementRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !t.EnterRepr(self) {
		return object.Value{}, t.Raise(object.RuntimeError, "reentrant call inside %s.__repr__", self.TypeName())
	}
	defer t.LeaveRepr()
	b, tag := t.NewBuilder(), object.As[element](self).tag
	t.Push(tag)
	b.Add("<Element ")
	if err := b.AddRepr(tag); err != nil {
		return object.Value{}, err
	}
	b.Add(" at 0x" + strconv.FormatInt(t.Address(self), 16) + ">")
	return b.Str()
}

func elementClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	e := object.As[element](self)
	e.text, e.tail, e.attrib, e.children = object.None, object.None, object.Value{}, nil
	return object.None, nil
}

func elementAttrib(t *object.Thread, self object.Value) (object.Value, error) {
	return object.As[element](self).attributes(t).Value(), nil
}

func elementSetAttrib(t *object.Thread, self, v object.Value) error {
	if v.Absent() {
		return cannotDelete(t)
	} else if v.Dict() == nil {
		return t.Raise(object.TypeError, "attrib must be dict, not %s", v.TypeName())
	}
	object.As[element](self).attrib = v
	return nil
}

func elementGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	attrib := object.As[element](self).attrib
	if attrib.Absent() {
		return args[1], nil
	}
	t.Push(attrib)
	v, err := attrib.Dict().Get(t, args[0])
	return v.Or(args[1]), err
}

func elementSet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	attrib := object.As[element](self).attributes(t)
	t.Push(attrib.Value())
	return object.None, attrib.Set(t, args[0], args[1])
}

func elementKeys(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.As[element](self).listAttributes(t, func(key, _ object.Value) object.Value { return key })
}

func elementItems(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.As[element](self).listAttributes(t, t.Pair)
}

func (e *element) listAttributes(t *object.Thread, item func(key, v object.Value) object.Value) (object.Value, error) {
	if e.attrib.Absent() {
		return t.List()
	}
	l := t.ListFor(int64(e.attrib.Dict().Len()))
	t.Push(l.Value())
	for key, v := range e.attrib.Dict().All() {
		if err := l.Append(t, item(key, v)); err != nil {
			return object.Value{}, err
		} else if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return l.Value(), nil
}
