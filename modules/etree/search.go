package etree

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// isTag reports whether a search is for the children whose tag is path as it stands, even if that has a prefix or a space.
func isTag(path, namespaces object.Value) bool {
	if path.Str() == nil || !namespaces.IsNone() || path.Str().Len() > budget.PieceBytes {
		return false
	}
	s := path.Str().String()
	if strings.HasPrefix(s, "{}") || strings.HasPrefix(s, "{*}") {
		return false
	} else if strings.HasPrefix(s, "{") {
		_, s, _ = strings.Cut(s, "}")
	}
	return !strings.ContainsAny(s, "/*[@.")
}

// hasTag spends a step. The caller has rooted e.
func (e *element) hasTag(t *object.Thread, tag object.Value) (bool, error) {
	if err := t.Spend(1); err != nil {
		return false, err
	}
	defer t.Drop(t.Height())
	t.Push(e.tag)
	return t.Equal(e.tag, tag)
}

// nextTagged returns the first child, at or after from, that has a tag, and the place after it. The child is rooted, or nil.
func (e *element) nextTagged(t *object.Thread, tag object.Value, from int) (*element, int, error) {
	for height := t.Height(); from < len(e.items()); from++ {
		child := object.As[element](e.items()[from])
		t.Push(child.Value())
		if same, err := child.hasTag(t, tag); err != nil {
			return nil, 0, err
		} else if same {
			return child, from + 1, nil
		}
		t.Drop(height)
	}
	return nil, 0, nil
}

func elementFind(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !isTag(args[0], args[1]) {
		return callFrom(t, pathModule, "find", self, args[0], args[1])
	}
	child, _, err := object.As[element](self).nextTagged(t, args[0], 0)
	if child == nil {
		return object.None, err
	}
	return child.Value(), nil
}

func elementFindText(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	found, err := elementFind(t, self, object.Args{args[0], args[2]})
	if err != nil || found.IsNone() {
		return args[1], err
	}
	text, err := t.GetAttr(found, "text")
	if text.IsNone() {
		return object.EmptyStr, nil
	}
	return text, err
}

func elementFindAll(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !isTag(args[0], args[1]) {
		return callFrom(t, pathModule, "findall", self, args[0], args[1])
	}
	found := t.NewList()
	for height, from := t.Height(), 0; ; t.Drop(height) {
		child, next, err := object.As[element](self).nextTagged(t, args[0], from)
		if child == nil {
			return found.Value(), err
		}
		if from, err = next, found.Append(t, child.Value()); err != nil {
			return object.Value{}, err
		}
	}
}

var walkerType = object.NewType("_elementtree._element_iterator", 0, object.ObjectType)

// A walker yields the children of an element, or it and all below it in the order of the document.
type walker struct {
	object.Native
	first *element     // One to consider before any children, or nil.
	tag   object.Value // Absent if all will do.
	path  trail
	deep  bool
}

func elementChildren(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w := object.New[walker](t, walkerType)
	return w.Value(), w.path.enter(t, object.As[element](self))
}

func elementIter(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w := object.New[walker](t, walkerType)
	w.first, w.deep = object.As[element](self), true
	if tag := args[0]; !tag.IsNone() && (tag.Str() == nil || tag.Str().String() != "*") {
		w.tag = tag
	}
	return w.Value(), nil
}

// Next implements object.Iterator.
func (w *walker) Next(t *object.Thread) (object.Value, error) {
	for height := t.Height(); ; {
		e, err := w.advance(t)
		if e == nil || err != nil {
			return object.Value{}, err
		} else if w.tag.Absent() {
			return e.Value(), nil
		}
		t.Push(e.Value())
		same, err := e.hasTag(t, w.tag)
		if t.Drop(height); err != nil {
			return object.Value{}, err
		} else if same {
			return e.Value(), nil
		}
	}
}

// advance returns the next element whatever its tag, or nil.
func (w *walker) advance(t *object.Thread) (*element, error) {
	e := w.first
	for w.first = nil; e == nil; {
		if e = w.path.nextChild(); e != nil {
			break
		} else if w.path.leave() == nil {
			return nil, nil
		} else if err := t.Spend(1); err != nil {
			return nil, err
		}
	}
	if w.deep {
		return e, w.path.enter(t, e)
	}
	return e, nil
}

// childrenLeft is a length hint, which only the iterator of an element's children has.
func childrenLeft(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	w := object.As[walker](self)
	if w.deep {
		return object.NotImplemented, nil
	} else if at := w.path.current; at.parent != nil {
		return object.Int(max(len(at.parent.items())-at.next, 0)), nil
	}
	return object.Int(0), nil
}
