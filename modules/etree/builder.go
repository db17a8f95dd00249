package etree

import "github.com/gopy/gopy/object"

var builderType = object.NewType("xml.etree.ElementTree.TreeBuilder", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)

type builder struct {
	object.Native
	makeElement, makeComment, makePI object.Value // Each is None or absent for the usual one.
	insertComments, insertPIs        bool

	root   object.Value
	open   *object.List // The elements that have started and not ended.
	pieces *object.List // The text that has yet to be stored in last.
	last   object.Value
	inTail bool // That text follows last, and is not inside it.
}

func builderClass() *object.Class {
	return &object.Class{
		Type: builderType,
		Doc:  "Makes elements of the events of a parser.",
		New:  object.Method{Params: "*args, **kwargs", Func: builderNew},
		Methods: object.Methods{
			{Name: "__init__", Func: builderInit,
				Params: "element_factory=None, *, comment_factory=None, pi_factory=None, insert_comments=False, insert_pis=False"},
			{Name: "close", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.As[builder](self).root.Or(object.None), nil
			}},
			{Name: "comment", Params: "text, /", Func: builderComment},
			{Name: "data", Params: "data, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, object.As[builder](self).pieces.Append(t, args[0])
			}},
			{Name: "end", Params: "tag, /", Func: builderEnd},
			{Name: "pi", Params: "target, text=None, /", Func: builderPI},
			{Name: "start", Params: "tag, attrs, /", Func: builderStart},
		},
	}
}

func builderNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	b := object.New[builder](t, class.Class())
	b.open, b.pieces = t.ListFor(4), t.ListFor(2)
	return b.Value(), nil
}

func builderInit(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	b := object.As[builder](self)
	b.makeElement, b.makeComment, b.makePI = args[0], args[1], args[2]
	if b.insertComments, err = t.Truth(args[3]); err == nil {
		b.insertPIs, err = t.Truth(args[4])
	}
	return object.None, err
}

// moveTo stores the pending text, and says where the next goes. The caller has rooted node.
func (b *builder) moveTo(t *object.Thread, node object.Value, inTail bool) (err error) {
	last, wasInTail := b.last, b.inTail
	b.last, b.inTail = node, inTail
	if len(b.pieces.Items) == 0 {
		return nil
	}
	t.Push(last)
	text := b.pieces.Items[0]
	if len(b.pieces.Items) > 1 {
		text, err = t.CallMethod(object.EmptyStr, "join", b.pieces.Value())
		b.pieces.Clear()
	} else {
		b.pieces.Items[0], b.pieces.Items = object.None, b.pieces.Items[:0]
	}
	t.Push(text)
	switch plain := last.Present() && last.Type() == elementType; {
	case err != nil || last.Absent():
	case plain && wasInTail:
		object.As[element](last).tail = text
	case plain:
		object.As[element](last).text = text
	case wasInTail:
		err = t.SetAttr(last, "tail", text)
	default:
		err = t.SetAttr(last, "text", text)
	}
	return err
}

// adopt adds a node to the innermost open element, of which there is one.
func (b *builder) adopt(t *object.Thread, node object.Value) error {
	parent := b.open.Items[len(b.open.Items)-1]
	if parent.Type() == elementType && object.As[element](node) != nil {
		return object.As[element](parent).list(t).Append(t, node)
	}
	_, err := t.CallMethod(parent, "append", node)
	return err
}

func builderStart(t *object.Thread, self object.Value, args object.Args) (node object.Value, err error) {
	b := object.As[builder](self)
	switch attrs := args[1].Dict(); {
	case attrs == nil:
		return object.Value{}, t.Raise(object.TypeError, "start() argument 2 must be dict, not %s", kindOf(args[1]))
	case b.makeElement.Given():
		if node, err = t.Call(b.makeElement, args...); err != nil {
			return object.Value{}, err
		}
	default:
		e := newElement(t, elementType, args[0])
		if node = e.Value(); attrs.Len() > 0 {
			e.attrib = args[1] // As in CPython, it is not copied.
		}
	}
	switch {
	case len(b.open.Items) > 0:
		err = b.adopt(t, node)
	case b.root.Absent():
		b.root = node
	default:
		err = raiseParseError(t, "multiple elements on top level")
	}
	if err == nil {
		err = b.open.Append(t, node)
	}
	if err != nil {
		return object.Value{}, err
	}
	return node, b.moveTo(t, node, false)
}

func raiseParseError(t *object.Thread, message string) error {
	class, err := t.ImportFrom(readerModule, "ParseError")
	if err != nil {
		return err
	} else if class.Class() == nil {
		return t.WrongType("ParseError", "a class", class)
	}
	return t.RaiseWith(class.Class(), t.Str(message))
}

func builderEnd(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	b := object.As[builder](self)
	last := len(b.open.Items) - 1
	if last < 0 {
		return object.Value{}, t.Raise(object.IndexError, "pop from empty stack")
	}
	node := b.open.Items[last]
	t.Push(node)
	b.open.Items[last], b.open.Items = object.None, b.open.Items[:last]
	return node, b.moveTo(t, node, true)
}

func builderComment(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	b := object.As[builder](self)
	return b.aside(t, b.makeComment, "Comment", b.insertComments, args)
}

func builderPI(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	b := object.As[builder](self)
	return b.aside(t, b.makePI, "ProcessingInstruction", b.insertPIs, args)
}

// aside makes a comment or a processing instruction, by the factory or else the usual function.
func (b *builder) aside(t *object.Thread, factory object.Value, usual string, insert bool, args object.Args) (node object.Value, err error) {
	if factory.Given() {
		node, err = t.Call(factory, args...)
	} else {
		node, err = callFrom(t, elementModule, usual, args...)
	}
	if err != nil || !insert || len(b.open.Items) == 0 {
		return node, err
	}
	if err := b.adopt(t, node); err != nil {
		return object.Value{}, err
	}
	return node, b.moveTo(t, node, true)
}
