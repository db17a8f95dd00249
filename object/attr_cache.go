package object

// An AttrCache remembers, for one place in the source, how an attribute was last found.
// It must be used for only one name, and only for loads or only for stores.
type AttrCache struct{ route }

func (r *route) leadsFrom(h *Header) bool { return r.version == h.typ.version && r.shape == h.shape() }

// Own returns the attribute if it is the instance's own and is where it was last time, and
// otherwise the zero Value.
func (c *AttrCache) Own(v Value) Value {
	if h := v.h; c.version == h.typ.version && c.mode == attrOwn && h.attrsAt != 0 {
		if a := h.knownAttrs(); a.shape == c.shape {
			return a.values[c.index]
		}
	}
	return Value{}
}

// Peek returns the attribute if it is found as it was last time, with nothing run and no search, and otherwise
// the zero Value. It returns as Load does.
func (c *AttrCache) Peek(v Value) (attr, self Value) {
	h := v.h
	if !c.leadsFrom(h) && (c.shape != onClass || h.kind != KindType || v.Class().version != c.version) {
		return Value{}, Value{}
	}
	if c.inDict {
		if d := h.ownDict(); d != nil {
			if e := d.EntryAt(int(c.index), c.value); e != nil && c.mode == attrMissing {
				attr = e.Value
			}
			return attr, Value{}
		}
	}
	switch c.mode {
	case attrMethod:
		return c.value, v
	case attrConstant:
		attr = c.value
	case attrOwn:
		attr = h.knownAttrs().values[c.index]
	case attrVariable:
		attr = c.variable()
	case attrItem:
		if items := v.Tuple().Items; int(c.index) < len(items) {
			attr = items[c.index]
		}
	case attrClassMethod:
		return c.value, h.typ.Value()
	default:
	}
	return attr, Value{}
}

// Method is Peek for a method of the object's class, and is inlined.
func (c *AttrCache) Method(v Value) Value {
	if c.mode == attrMethod && c.leadsFrom(v.h) && !c.inDict {
		return c.value
	}
	return Value{}
}

// Getter returns the function that computes the attribute if that is the property that it was last
// time, and otherwise the zero Value.
func (c *AttrCache) Getter(v Value) Value {
	if c.mode == attrProperty && c.leadsFrom(v.h) {
		return c.value
	}
	return Value{}
}

// AfterFailedGetter returns v.name, given that a descriptor for it has failed with err.
func (t *Thread) AfterFailedGetter(err error, v Value, name string) (Value, error) {
	attr, err := t.fallBack(err, v, name, Value{})
	if attr.Absent() || err != nil {
		return Value{}, t.explainAttr(err, v, name)
	}
	return attr, nil
}

// Forget empties the cache, which otherwise keeps objects alive that the census does not count.
func (c *AttrCache) Forget() { *c = AttrCache{} }

// Load returns v.name. A method is returned unbound, with the self that BindMethod would give it.
func (c *AttrCache) Load(t *Thread, v Value, name string) (attr, self Value, err error) {
	if !c.leadsFrom(v.h) && (c.shape != onClass || v.h.kind != KindType || v.Class().version != c.version) {
		if c.hash == 0 {
			c.hash = t.hashText(name)
		}
		r := t.loadRoute(v.h, name, c.hash)
		if c.route = *r; r.mode == attrMethod && !r.inDict {
			return r.value, v, nil
		} else if r.mode == attrOwn && v.h.knownAttrs().values[r.index].Present() {
			return v.h.knownAttrs().values[r.index], Value{}, nil
		}
	}
	if attr, self, err = t.follow(&c.route, v, name); attr.Absent() || err != nil {
		return Value{}, Value{}, t.explainAttr(err, v, name)
	}
	return attr, self, nil
}

// follow loads an attribute. It may return the zero Value and no error in place of the usual
// AttributeError. Any Python that it runs may change the route.
func (t *Thread) follow(r *route, v Value, name string) (attr, self Value, err error) {
	if r.inDict {
		if own := r.searchDict(t, v.h, name); own.Present() {
			return own, Value{}, nil
		}
	}
	var key Value
	switch r.mode {
	case attrMethod:
		return r.value, v, nil
	case attrClassMethod:
		return r.value, v.h.typ.Value(), nil
	case attrConstant:
		return r.value, Value{}, nil
	case attrVariable:
		attr = r.variable()
	case attrMissing:
		key = r.value
	case attrProperty:
		attr, err = t.CallSpecial(r.value, v)
	case attrGetter:
		attr, err = r.value.Builtin().read(t, v)
	case attrUnbound:
		attr, err = t.BindDescriptor(r.value, Value{}, v.Class())
	case attrHooked:
		attr, err = t.askHook(v, name)
		attr, err = t.orGetAttr(attr, err, v, name, key)
		return attr, Value{}, err
	default:
		if r.mode == attrOwn {
			attr = v.h.knownAttrs().values[r.index]
		} else if r.mode == attrItem && int(r.index) < len(v.Tuple().Items) {
			attr = v.Tuple().Items[r.index]
		}
		if attr.Absent() {
			attr, err = t.BindDescriptor(r.value, v, v.h.typ)
		}
	}
	if attr.Absent() || err != nil {
		attr, err = t.fallBack(err, v, name, key)
	}
	return attr, Value{}, err
}

// fallBack tries each __getattr__ after a load has failed with err, or has found nothing.
func (t *Thread) fallBack(err error, v Value, name string, key Value) (attr Value, _ error) {
	if v.h.kind == KindModule {
		attr, err = t.orModuleHook(attr, err, v.Module(), name)
	}
	return t.orGetAttr(attr, err, v, name, key)
}

// searchDict looks in the object's __dict__. Where the class has no such attribute, the route is free
// to remember the key and its position.
func (r *route) searchDict(t *Thread, h *Header, name string) Value {
	d := t.existingDict(h)
	if d == nil {
		return Value{}
	}
	i := d.indexHashed(t, name, r.hash)
	if i < 0 {
		return Value{}
	}
	if e := &d.entries[i]; r.mode == attrMissing && e.Key.h.typ == StrType {
		r.index, r.value = uint16(i), e.Key
	}
	return d.entries[i].Value
}

// Put is Store if the attribute goes where it went last time and there is room for it. Otherwise
// it reports false.
func (c *AttrCache) Put(v, value Value) bool {
	if c.mode > storeAppend || !c.leadsFrom(v.h) {
		return false
	}
	a, i := v.h.knownAttrs(), int(c.index)
	if c.mode == storeAppend {
		if i = len(a.values); i == cap(a.values) {
			return false
		}
		a.shape, a.values = c.next, a.values[:i+1]
	}
	a.values[i] = value
	return true
}

// Store sets v.name.
func (c *AttrCache) Store(t *Thread, v Value, name string, value Value) error {
	if !c.leadsFrom(v.h) {
		c.route = *t.storeRoute(v.h, name)
	}
	return t.store(&c.route, v, name, value)
}

func (t *Thread) store(r *route, v Value, name string, value Value) error {
	switch r.mode {
	case storeOwn:
		v.h.knownAttrs().values[r.index] = value
	case storeAppend:
		t.addAttr(v.h.knownAttrs(), r.next, value)
	case storeInDict:
		d, key := t.InstanceDict(v), r.value
		if i := d.IndexKey(t, key.Str()); i >= 0 {
			d.entries[i].Value = value
			return nil
		}
		return d.Insert(t, key, key.Str().Hash(t), value)
	case storeDescriptor:
		return t.setThroughDescriptor(r.value, v, value)
	default:
		return t.setThroughHook(v, name, value)
	}
	return nil
}
