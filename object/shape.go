package object

import (
	"slices"
)

// Attrs holds an object's own attributes: first its slots, then either one value for
// each name of its shape or, if it has no shape, its __dict__ once it has one.
type Attrs struct {
	shape  *shape
	values []Value
}

// A shape lists the attributes of the instances of one class that set the same names in
// the same order.
type shape struct {
	names []*Str   `heap:"fixed"`
	next  []*shape // Each has one name more.
	id    int      // Its number in the class.
}

func (s *shape) index(name string) int {
	for i, key := range s.names {
		if key.s == name {
			return i
		}
	}
	return -1
}

type shapeTree struct {
	root   *shape  // Nil if instances have no __dict__.
	keys   []Value // The last name of each of the others.
	bytes  int
	widest int // The most values that an instance has needed, as a hint for new ones.
}

// Beyond these, an instance keeps its attributes in a dict.
const (
	maxShapes         = 200
	maxShapeNames     = 60
	maxShapeNameBytes = 100
)

// An instance is an object whose type has no built-in base but object.
type instance struct {
	Header
	own Attrs
}

// NewInstance returns an instance of a class that is laid out like object.
func (class *Type) NewInstance(t *Thread) Value {
	v := class.BlankInstance(t)
	t.watchIfNeeded(v.h)
	return v
}

// BlankInstance is NewInstance for a class that has no __del__.
func (class *Type) BlankInstance(t *Thread) Value {
	var o *instance
	var room []Value
	switch width := max(class.shapes.widest, class.nslots); {
	case width == 0:
		o = new(instance)
	case width <= 2:
		w := new(inline[instance, [2]Value])
		o, room = &w.object, w.room[:]
	case width <= 3:
		w := new(inline[instance, [3]Value])
		o, room = &w.object, w.room[:]
	case width <= 5:
		w := new(inline[instance, [5]Value])
		o, room = &w.object, w.room[:]
	case width <= 7:
		w := new(inline[instance, [7]Value])
		o, room = &w.object, w.room[:]
	case width <= 10:
		w := new(inline[instance, [10]Value])
		o, room = &w.object, w.room[:]
	case width <= 13:
		w := new(inline[instance, [13]Value])
		o, room = &w.object, w.room[:]
	default:
		o, room = new(instance), make([]Value, width)
	}
	t.Account(instanceBytes + len(room)*ValueBytes)
	o.typ, o.mark, o.kind, o.attrsAt = class, t.epoch, KindInstance, uint8((instanceBytes-attrsBytes)/wordBytes)
	o.own.shape, o.own.values = class.shapes.root, room[:class.nslots]
	return o.Value()
}

// inline is an object with room for its contents in the same allocation.
type inline[T, Room any] struct {
	object T
	room   Room
}

func (t *Thread) initAttrs(h *Header, a *Attrs) {
	if n := h.typ.nslots; n > 0 {
		t.Account(n * ValueBytes)
		a.values = make([]Value, n)
	}
	if !h.typ.shared {
		if h.kind != KindModule {
			a.shape = h.typ.shapes.root
		}
		t.watchIfNeeded(h)
	}
}

func (t *Thread) watchIfNeeded(h *Header) {
	if h.typ.Keeps(SlotDel) {
		return
	}
	if del := t.Special(h.typ, SlotDel); del.Present() {
		t.watchDel(h.Value(), del)
	}
}

// Field returns where the object keeps the field that its type declared with WithFields
// or __slots__. Indices count from the first field of the most basic type.
func (h *Header) Field(index int) *Value { return &h.attrs().values[index] }

// Field is Header.Field.
func (v Value) Field(index int) *Value { return v.h.Field(index) }

// extend returns the shape with name added, or nil if there would be too many.
func (t *Thread) extend(typ *Type, s *shape, name string) *shape {
	for _, next := range s.next {
		if next.names[len(s.names)].s == name {
			return next
		}
	}
	tree := &typ.shapes
	if len(tree.keys) >= maxShapes || len(s.names) >= maxShapeNames || len(name) > maxShapeNameBytes {
		return nil
	}
	key := t.Str(name)
	tree.keys = append(tree.keys, key)
	next := &shape{names: slices.Concat(s.names, []*Str{key.Str()}), id: len(tree.keys)}
	s.next = append(s.next, next)
	size := smallBytes + 2*ValueBytes + cap(next.names)*wordBytes
	tree.bytes += size
	tree.widest = max(tree.widest, typ.nslots+len(next.names))
	t.Account(size)
	return next
}

// existingDict returns the object's __dict__ if it keeps its attributes in one.
func (t *Thread) existingDict(h *Header) *Dict {
	if h.kind == KindModule {
		return h.Value().Module().Dict(t)
	}
	return h.ownDict()
}

// ownDict is existingDict, but may find the builtins module still empty.
func (h *Header) ownDict() *Dict {
	if h.kind == KindModule {
		return h.Value().Module().dict
	}
	if a := h.attrs(); a != nil && a.shape == nil && len(a.values) > h.typ.nslots {
		return a.values[h.typ.nslots].Dict()
	}
	return nil
}

// InstanceDict returns the __dict__ of v, or nil if it cannot have one. From then on the
// object keeps its attributes there.
func (t *Thread) InstanceDict(v Value) *Dict {
	h := v.h
	if d := t.existingDict(h); d != nil || h.attrsAt == 0 || h.typ.flags&InstanceDict == 0 {
		return d
	}
	d, a := t.newDict(), h.attrs()
	if a.shape != nil && len(a.values) > h.typ.nslots {
		size := max(len(a.values), h.typ.shapes.widest) - h.typ.nslots
		t.Account(size * (dictEntryBytes + 8))
		d.reserveFew(size)
		for i, key := range a.shape.names {
			d.appendNew(t, key.Value(), key.Hash(t), a.values[h.typ.nslots+i])
		}
	}
	t.SetInstanceDict(v, d)
	return d
}

// SetInstanceDict replaces the __dict__ of v, which can have one.
func (t *Thread) SetInstanceDict(v Value, d *Dict) {
	a, n := v.h.attrs(), v.h.typ.nslots
	clear(a.values[n:])
	a.values = a.values[:n]
	t.addAttr(a, nil, d.Value())
}

// ownAttr returns the attribute in the object's own __dict__, or the zero Value.
func (t *Thread) ownAttr(h *Header, name string) Value {
	if a := h.attrs(); a != nil && a.shape != nil {
		if i := a.shape.index(name); i >= 0 {
			return a.values[h.typ.nslots+i]
		}
	} else if d := t.existingDict(h); d != nil {
		return d.GetStr(t, name)
	}
	return Value{}
}

// setOwnAttr writes to the __dict__ of an object that can have one.
func (t *Thread) setOwnAttr(h *Header, name string, v Value) error {
	if a := h.attrs(); a.shape != nil {
		if i := a.shape.index(name); i >= 0 {
			a.values[h.typ.nslots+i] = v
			return nil
		}
		if next := t.extend(h.typ, a.shape, name); next != nil {
			t.addAttr(a, next, v)
			return nil
		}
	}
	return t.InstanceDict(h.Value()).SetStr(t, name, v)
}

func (t *Thread) addAttr(a *Attrs, next *shape, v Value) {
	old := a.values
	if a.shape, a.values = next, append(old, v); len(old) == cap(old) {
		t.Account(cap(a.values) * ValueBytes)
		clear(old) // It may be part of the object, where Go would keep what the census does not count.
	}
}

func dictGetter() *Getter {
	return &Getter{
		Name: "__dict__", Deletable: true,
		Get: func(t *Thread, self Value) (Value, error) {
			if self.h.kind == KindType { // Its metaclass has a plain class among its bases.
				return t.BindDescriptor(TypeType.OwnAttr(t, "__dict__"), self, self.h.typ)
			}
			return t.InstanceDict(self).Value(), nil
		},
		Set: func(t *Thread, self, v Value) error {
			if v.Absent() && (self.h.typ == FunctionType || self.h.kind == KindException) {
				return t.Raise(TypeError, "cannot delete __dict__")
			}
			v = v.Or(t.NewDict().Value())
			switch {
			case self.h.kind == KindModule || self.h.kind == KindType:
				return t.Raise(AttributeError, "readonly attribute")
			case v.Dict() == nil:
				return t.Raise(TypeError, "__dict__ must be set to a dictionary, not a '%s'", v.TypeName())
			}
			t.SetInstanceDict(self, v.Dict())
			return nil
		},
	}
}
