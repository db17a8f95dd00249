package etree

import "github.com/gopy/gopy/object"

// A trail is the way down to an element. It is safe, if imprecise, while the tree changes.
type trail struct {
	current level        // Its parent is nil outside the tree.
	above   *object.List // The parent and the place of each level above, by turns. It may be nil.
}

// A level is a parent, and the place of its next child.
type level struct {
	parent *element
	next   int
}

// nextChild returns the next child of the current element, or nil.
func (p *trail) nextChild() *element {
	at := &p.current
	if at.parent == nil || at.next >= len(at.parent.items()) {
		return nil
	}
	at.next++
	return object.As[element](at.parent.items()[at.next-1])
}

func (p *trail) enter(t *object.Thread, e *element) error {
	if p.current.parent != nil {
		if p.above == nil {
			p.above = t.ListFor(4)
		}
		if err := p.above.Reserve(t, 2); err != nil {
			return err
		}
		p.above.Items = append(p.above.Items, p.current.parent.Value(), object.Int(p.current.next))
	}
	p.current = level{parent: e}
	return nil
}

// leave goes up from the current element, which it returns.
func (p *trail) leave() *element {
	left := p.current.parent
	p.current = level{}
	if p.above != nil && len(p.above.Items) > 0 {
		last := len(p.above.Items) - 2
		pair := p.above.Items[last:]
		p.current = level{parent: object.As[element](pair[0]), next: int(pair[1].Small())}
		clear(pair)
		p.above.Items = p.above.Items[:last]
	}
	return left
}
