package object

import "slices"

// An AttrCache remembers, for one place in the source, how an attribute was last found.
// It must be used for only one name, and only for loads or only for stores.
type AttrCache struct {
	entry   attrEntry
	others  *[3]attrEntry
	onClass classEntry
	misses  uint8
}

type attrMode uint8

const (
	attrOwn        attrMode = iota + 1 // The instance's values[index].
	attrAppend                         // A store that moves the instance to the shape next.
	attrMethod                         // value, which binds self.
	attrPlain                          // value, which is no descriptor.
	attrItem                           // The tuple's Items[index].
	attrDescriptor                     // value must be bound.
)

type attrEntry struct {
	typ     *Type
	version uint64
	shape   *shape
	next    *shape
	value   Value
	index   int32
	mode    attrMode
	inDict  bool // Instances keep their attributes in a dict, which may shadow value.
}

func (e *attrEntry) matches(h *Header) bool {
	return e.typ == h.typ && e.version == h.typ.version && (h.attrsAt == 0 || h.knownAttrs().shape == e.shape)
}

// Own returns the attribute if it is the instance's own and is where it was last time, and
// otherwise the zero Value.
func (c *AttrCache) Own(v Value) Value {
	e, h := &c.entry, v.h
	if e.typ == h.typ && e.mode == attrOwn && e.version == h.typ.version && h.attrsAt != 0 {
		if a := h.knownAttrs(); a.shape == e.shape {
			return a.values[e.index]
		}
	}
	return Value{}
}

// OwnElsewhere is Own for the other classes and shapes that the cache has met.
func (c *AttrCache) OwnElsewhere(v Value) Value {
	if c.others != nil {
		for i := range c.others {
			if e := &c.others[i]; e.mode == attrOwn && e.matches(v.h) {
				return v.h.knownAttrs().values[e.index]
			}
		}
	}
	return Value{}
}

// Getter returns the Python function that computes the attribute if that is the property that it
// was last time, and otherwise the zero Value.
func (c *AttrCache) Getter(v Value) Value {
	if e := &c.entry; e.mode == attrDescriptor && e.value.h.typ == PropertyType && e.matches(v.h) {
		return heldFunction(e.value)
	}
	return Value{}
}

// Method returns the attribute, unbound, if it is the method that it was last time, and
// otherwise the zero Value.
func (c *AttrCache) Method(v Value) Value {
	if e := &c.entry; e.mode == attrMethod && e.matches(v.h) && !e.inDict {
		return e.value
	}
	return Value{}
}

func (c *AttrCache) find(h *Header) *attrEntry {
	if c.entry.matches(h) {
		return &c.entry
	}
	if c.others != nil {
		for i := range c.others {
			if c.others[i].matches(h) {
				return &c.others[i]
			}
		}
	}
	return nil
}

func (c *AttrCache) remember(t *Thread, h *Header, e attrEntry) *attrEntry {
	e.typ, e.version = h.typ, h.typ.version
	if c.entry.typ != nil && c.entry.version == c.entry.typ.version {
		if c.others == nil {
			t.account(3 * smallBytes)
			c.others = new([3]attrEntry)
		}
		c.misses++
		c.others[int(c.misses)%len(c.others)] = c.entry
	}
	c.entry = e
	return &c.entry
}

// Forget empties the cache, which otherwise keeps classes alive that the census does not count.
func (c *AttrCache) Forget() { *c = AttrCache{} }

// Load returns v.name. If the result is a method that binds self, it is returned unbound
// and unbound is true.
func (c *AttrCache) Load(t *Thread, v Value, name string) (attr Value, unbound bool, err error) {
	h := v.h
	if h.kind == KindModule || h.kind == KindType {
		return c.loadFromNamespace(t, v, name)
	}
	e := c.find(h)
	if e == nil {
		if e = c.learnLoad(t, h, name); e == nil {
			attr, err = t.GetAttr(v, name)
			return attr, false, err
		}
	}
	if e.inDict {
		if own := t.ownAttr(h, name); own.Present() {
			return own, false, nil
		}
	}
	switch e.mode {
	case attrOwn:
		attr = h.attrs().values[e.index]
	case attrMethod:
		return e.value, true, nil
	case attrPlain:
		attr = e.value
	case attrItem:
		if items := v.Tuple().Items; int(e.index) < len(items) {
			attr = items[e.index]
		}
	default:
		attr, err = t.BindDescriptor(e.value, v, h.typ)
	}
	if attr.Absent() && err == nil {
		attr, err = t.GetAttr(v, name)
	}
	return attr, false, err
}

func (c *AttrCache) loadFromNamespace(t *Thread, v Value, name string) (attr Value, unbound bool, err error) {
	e := &c.entry
	if v.h.typ == ModuleType && (name[0] != '_' || t.Lookup(ModuleType, name).Absent()) {
		d := v.Module().Dict(t)
		if e.typ != nil || d.EntryAt(int(e.index), e.value) == nil {
			*e = attrEntry{}
			if i := d.IndexStr(t, name); i >= 0 {
				e.index, e.value = int32(i), d.entries[i].Key
			}
		}
		if entry := d.EntryAt(int(e.index), e.value); entry != nil {
			return entry.Value, false, nil
		}
	}
	if class := v.Class(); class != nil {
		if attr = c.classAttr(t, class, name); attr.Present() && c.onClass.plain == attr.h.typ && c.onClass.plainVersion == attr.h.typ.version {
			return attr, false, nil
		} else if attr.Present() {
			attr, err = t.BindDescriptor(attr, Value{}, class)
			return attr, false, err
		}
	}
	attr, err = t.GetAttr(v, name)
	return attr, false, err
}

// classAttr returns the attribute that class inherits, unbound, if its metaclass does not interfere.
func (c *AttrCache) classAttr(t *Thread, class *Type, name string) Value {
	e := &c.onClass
	if e.class != class || e.meta != class.typ || e.version != class.version+class.typ.version {
		*e = classEntry{class: class, meta: class.typ, version: class.version + class.typ.version}
		if t.Inherited(class.typ, SlotGetAttribute, TypeType) && t.Lookup(class.typ, name).Absent() && t.Special(class.typ, SlotGetAttr).Absent() {
			e.value = t.Lookup(class, name)
			if e.value.Present() && t.Special(e.value.h.typ, SlotGet).Absent() {
				e.plain, e.plainVersion = e.value.h.typ, e.value.h.typ.version
			}
		}
	}
	return e.value
}

type classEntry struct {
	class, meta *Type
	version     uint64 // The sum of theirs.
	value       Value
	// The type of the value if, as of that version, it is no descriptor.
	plain        *Type
	plainVersion uint64
}

// An ItemDescriptor is the struct of a data descriptor that reads one item of a tuple.
type ItemDescriptor interface{ ItemIndex() int }

func itemIndex(attr Value) int32 {
	if d, ok := attr.Native().(ItemDescriptor); ok && attr.h.typ.shared && d.ItemIndex() == int(int32(d.ItemIndex())) {
		return int32(d.ItemIndex())
	}
	return -1
}

func (c *AttrCache) learnLoad(t *Thread, h *Header, name string) *attrEntry {
	typ := h.typ
	if !isFrom(t.Special(typ, SlotGetAttribute), ObjectType) {
		return nil
	}
	e := attrEntry{value: t.Lookup(typ, name)}
	if e.value.Present() && !e.value.h.typ.shared && t.Special(typ, SlotGetAttr).Present() {
		return nil
	}
	data := e.value.Present() && t.overridesInstance(e.value)
	if a := h.attrs(); a != nil {
		e.shape = a.shape
		e.inDict = a.shape == nil && typ.flags&InstanceDict != 0 && !data
	}
	if e.shape != nil && !data {
		if i := slices.Index(e.shape.names, name); i >= 0 {
			e.mode, e.index = attrOwn, int32(typ.nslots+i)
			return c.remember(t, h, e)
		}
	}
	switch attr := e.value; {
	case attr.Absent() && !e.inDict:
		return nil
	case attr.Absent():
		e.mode = attrPlain
	case attr.h.typ == FunctionType || BindsSelf(attr) && typ.Inherits(attr.Builtin().Owner):
		e.mode = attrMethod
	case attr.h.typ == MemberDescriptorType && typ.Inherits(attr.Builtin().Owner):
		e.mode, e.index = attrOwn, int32(attr.Builtin().slot)
	case h.kind == KindTuple && itemIndex(attr) >= 0:
		e.mode, e.index = attrItem, itemIndex(attr)
	case attr.h.typ.shared && t.Special(attr.h.typ, SlotGet).Absent():
		e.mode = attrPlain
	case t.Special(typ, SlotGetAttr).Present():
		return nil // An AttributeError from the descriptor has to reach __getattr__.
	default:
		e.mode = attrDescriptor
	}
	return c.remember(t, h, e)
}

// Put is Store if the attribute goes where it went last time and there is room for it. Otherwise
// it reports false.
func (c *AttrCache) Put(v, value Value) bool {
	e := &c.entry
	if !e.matches(v.h) {
		return false
	}
	a, i := v.h.knownAttrs(), int(e.index)
	if e.mode == attrAppend {
		if i = len(a.values); i == cap(a.values) {
			return false
		}
		a.shape, a.values = e.next, a.values[:i+1]
	}
	a.values[i] = value
	return true
}

// Store sets v.name.
func (c *AttrCache) Store(t *Thread, v Value, name string, value Value) error {
	h := v.h
	e := c.find(h)
	if e == nil {
		if e = c.learnStore(t, h, name); e == nil {
			return t.SetAttr(v, name, value)
		}
	}
	if a := h.attrs(); e.mode == attrOwn {
		a.values[e.index] = value
	} else {
		t.addAttr(a, e.next, value)
	}
	return nil
}

func (c *AttrCache) learnStore(t *Thread, h *Header, name string) *attrEntry {
	typ, a := h.typ, h.attrs()
	if a == nil || t.Plain || !t.Inherited(typ, SlotSetAttr, ObjectType) {
		return nil
	}
	e := attrEntry{shape: a.shape, mode: attrOwn}
	switch attr := t.Lookup(typ, name); {
	case attr.Present() && attr.h.typ == MemberDescriptorType && typ.Inherits(attr.Builtin().Owner):
		e.index = int32(attr.Builtin().slot)
	case a.shape == nil || attr.Present() && t.isDataDescriptor(attr):
		return nil
	case slices.Contains(a.shape.names, name):
		e.index = int32(typ.nslots + slices.Index(a.shape.names, name))
	default:
		if e.mode, e.next = attrAppend, t.extend(typ, a.shape, name); e.next == nil {
			return nil
		}
	}
	return c.remember(t, h, e)
}
