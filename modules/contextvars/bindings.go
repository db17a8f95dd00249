package contextvars

import "github.com/gopy/gopy/object"

// bindings maps variables to values. Its nodes never change, so a copy of it is a snapshot.
type bindings struct {
	root  *node
	count int
}

// A node has one binding. The digits of a variable's number, from the lowest, are the way to its
// node, which may be anywhere along that way. So the tree is at most 32 deep.
type node struct {
	key   *variable
	value object.Value
	below [fanOut]*node
}

const (
	fanOut    = 4
	nodeBytes = 64
)

func (b bindings) get(key *variable) object.Value {
	for n, way := b.root, key.number; n != nil; n, way = n.below[way%fanOut], way/fanOut {
		if n.key == key {
			return n.value
		}
	}
	return object.Value{}
}

// set binds key, or unbinds it if value is absent, and returns what it was bound to.
func (b *bindings) set(t *object.Thread, key *variable, value object.Value) (old object.Value) {
	if old = b.get(key); old.Present() {
		b.count--
	}
	if value.Present() {
		b.count++
	}
	b.root = b.root.with(t, key, key.number, value)
	return old
}

func (n *node) with(t *object.Thread, key *variable, way uint64, value object.Value) *node {
	if n == nil && value.Absent() {
		return nil
	}
	t.Account(nodeBytes)
	if n == nil {
		return &node{key: key, value: value}
	}
	changed := *n
	switch {
	case n.key != key:
		changed.below[way%fanOut] = n.below[way%fanOut].with(t, key, way/fanOut, value)
	case value.Present():
		changed.value = value
	default: // Any binding from below can take its place.
		for i, child := range n.below {
			if child != nil {
				changed.key, changed.value, changed.below[i] = child.key, child.value, child.with(t, child.key, 0, value)
				return &changed
			}
		}
		return nil
	}
	return &changed
}

func (b bindings) dict(t *object.Thread) (object.Value, error) {
	d := t.NewDict()
	return d.Value(), b.root.addTo(t, d)
}

func (n *node) addTo(t *object.Thread, d *object.Dict) error {
	if n == nil {
		return nil
	}
	err := d.Set(t, n.key.Value(), n.value)
	for i := 0; i < fanOut && err == nil; i++ {
		err = n.below[i].addTo(t, d)
	}
	return err
}
