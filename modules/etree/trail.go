package etree

import "github.com/gopy/gopy/object"

// A trail is the way down to an element. It is safe, if imprecise, while the tree changes.
type trail struct {
	current level // Its parent is nil outside the tree.
	above   []level
}

// A level is a parent, and the place of its next child.
type level struct {
	parent *element
	next   int
}

const levelBytes = 32 // With the room that append leaves.

// nextChild returns the next child of the current element, or nil.
func (p *trail) nextChild() *element {
	at := &p.current
	if at.parent == nil || at.next >= len(at.parent.items()) {
		return nil
	}
	at.next++
	return object.As[element](at.parent.items()[at.next-1])
}

func (p *trail) enter(t *object.Thread, e *element) {
	if p.current.parent != nil {
		if len(p.above) == cap(p.above) {
			t.Account((len(p.above) + 1) * levelBytes)
		}
		p.above = append(p.above, p.current)
	}
	p.current = level{parent: e}
}

// leave goes up from the current element, which it returns.
func (p *trail) leave() *element {
	left := p.current.parent
	p.current = level{}
	if last := len(p.above) - 1; last >= 0 {
		p.current, p.above[last] = p.above[last], level{}
		p.above = p.above[:last]
	}
	return left
}
