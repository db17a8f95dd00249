package etree

import "github.com/gopy/gopy/object"

var textWalkerType = object.NewType("_elementtree._text_iterator", 0, object.ObjectType)

// A textWalker yields the text inside an element, in the order of the document.
type textWalker struct {
	object.Native
	first *element // Nil once it has been entered.
	path  trail
}

func elementTexts(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w := object.New[textWalker](t, textWalkerType)
	w.first = object.As[element](self)
	return w.Value(), nil
}

// Next implements object.Iterator.
func (w *textWalker) Next(t *object.Thread) (object.Value, error) {
	defer t.Drop(t.Height())
	for height := t.Height(); ; t.Drop(height) {
		text, err := w.advance(t)
		if text.Absent() || err != nil {
			return object.Value{}, err
		}
		t.Push(text)
		if filled, err := t.Truth(text); filled || err != nil {
			return text, err
		} else if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
}

// advance enters or leaves one element, and returns its text or its tail. It returns the zero Value at the end.
func (w *textWalker) advance(t *object.Thread) (object.Value, error) {
	e := w.first
	if w.first = nil; e == nil {
		e = w.path.nextChild()
	}
	switch {
	case e == nil:
		if left := w.path.leave(); w.path.current.parent != nil {
			return left.tail, nil
		}
		return object.Value{}, nil
	case e.tag.IsNone() || e.tag.Str() != nil:
		return e.text, w.path.enter(t, e)
	case w.path.current.parent == nil:
		return object.Value{}, nil
	}
	return e.tail, nil // It is a comment or the like, whose inside is no text.
}
