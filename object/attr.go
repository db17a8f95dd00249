package object

// GetAttr returns v.name.
func (t *Thread) GetAttr(v Value, name string) (Value, error) {
	found, err := t.findAttr(v, name)
	if found.Absent() || err != nil {
		return Value{}, t.explainAttr(err, v, name)
	}
	return found, nil
}

// explainAttr returns the error for a load that has failed with err, or has found nothing.
func (t *Thread) explainAttr(err error, v Value, name string) error {
	if err == nil {
		return t.NoAttribute(v, name)
	}
	if e := AsException(err); IsRaised(err, AttributeError) && e.Field(0).Absent() && e.Field(1).Absent() {
		*e.Field(0), *e.Field(1) = t.Str(name), v
	}
	return err
}

// OptionalAttr returns v.name, or the zero Value in place of AttributeError.
func (t *Thread) OptionalAttr(v Value, name string) (Value, error) {
	found, err := t.findAttr(v, name)
	if err != nil && IsRaised(err, AttributeError) {
		return Value{}, nil
	}
	return found, err
}

// findAttr may return the zero Value and no error in place of the usual AttributeError.
func (t *Thread) findAttr(v Value, name string) (Value, error) {
	attr, self, err := t.follow(t.loadRoute(v.h, name, t.hashText(name)), v, name)
	if self.Present() {
		return t.BindMethod(attr, self), nil
	}
	return attr, err
}

// askHook is the __getattribute__ of v, and returns as findAttr does.
func (t *Thread) askHook(v Value, name string) (Value, error) {
	switch hook := t.Special(v.h.typ, SlotGetAttribute); {
	case hook.Absent():
		return Value{}, nil
	case !t.findsAsUsual(v.h) && !v.h.typ.Inherited(t, SlotGetAttribute, ObjectType):
		return t.CallSpecial(hook, v, t.Str(name))
	case isFrom(hook, TypeType):
		return v.Class().Attr(t, name)
	case isFrom(hook, ModuleType):
		return v.Module().Attr(t, name)
	}
	return t.GenericAttr(v, name)
}

// orGetAttr calls __getattr__ if a load has found no attribute. The key is absent, or the name as a str.
func (t *Thread) orGetAttr(found Value, err error, v Value, name string, key Value) (Value, error) {
	if found.Present() && err == nil || err != nil && !IsRaised(err, AttributeError) {
		return found, err
	}
	fallback := t.Special(v.h.typ, SlotGetAttr)
	if fallback.Absent() {
		return Value{}, err
	}
	if key.Absent() {
		key = t.Str(name)
	}
	return t.CallSpecial(fallback, v, key)
}

// GenericAttr is object.__getattribute__, but returns the zero Value if there is no such attribute.
func (t *Thread) GenericAttr(v Value, name string) (Value, error) {
	typ := v.h.typ
	inherited := typ.Lookup(t, name)
	if inherited.Absent() || !overridesInstance(inherited) {
		if own := t.ownAttr(v.h, name); own.Present() || inherited.Absent() {
			return own, nil
		}
	}
	return t.BindDescriptor(inherited, v, typ)
}

// Attr is type.__getattribute__, but returns the zero Value if there is no such attribute.
func (class *Type) Attr(t *Thread, name string) (Value, error) {
	meta := class.typ.Lookup(t, name)
	if meta.Absent() || !overridesInstance(meta) {
		if own := class.Lookup(t, name); own.Present() {
			return t.BindDescriptor(own, Value{}, class)
		}
		if meta.Absent() {
			return Value{}, nil
		}
	}
	return t.BindDescriptor(meta, class.Value(), class.typ)
}

func isDataDescriptor(v Value) bool { return !v.h.typ.lacks(1<<SlotSet | 1<<SlotDelete) }

// overridesInstance reports whether a class attribute is read in place of an instance's own.
func overridesInstance(v Value) bool { return !v.h.typ.Keeps(SlotGet) && isDataDescriptor(v) }

// A Holder is the struct of a property, a classmethod or a staticmethod. One that is made to hold
// something else calls DescriptorsChanged.
type Holder interface {
	// Held returns the getter or what is wrapped, or the zero Value.
	Held() Value
}

// heldFunction returns the Python function in a Holder of exactly one of those types, or the zero Value.
func heldFunction(attr Value) Value {
	if typ := attr.h.typ; typ == PropertyType || typ == ClassMethodType || typ == StaticMethodType {
		if fn := attr.Native().(Holder).Held(); fn.Present() && fn.h.typ == FunctionType {
			return fn
		}
	}
	return Value{}
}

// Unwrap returns what calling a class attribute through self comes to, if that needs no __get__ to be run:
// a callable, and any argument that goes first. Otherwise it returns the zero Value. The attribute may be
// absent. It is of the type of self or, if onClass is set, of self itself.
func Unwrap(attr, self Value, onClass bool) (callee, first Value) {
	switch {
	case attr.Absent():
	case bindsSelf(attr) && !onClass:
		return attr, self
	case bindsSelf(attr) || attr.h.typ == BuiltinFunctionType:
		return attr, Value{}
	case attr.h.typ == StaticMethodType:
		return heldFunction(attr), Value{}
	case attr.h.typ == ClassMethodType && onClass:
		return heldFunction(attr), self
	case attr.h.typ == ClassMethodType:
		return heldFunction(attr), self.h.typ.Value()
	}
	return Value{}, Value{}
}

// BindDescriptor applies the __get__ of a class attribute, if it has one. The instance is
// absent for access on the class.
func (t *Thread) BindDescriptor(attr, instance Value, class *Type) (Value, error) {
	switch {
	case attr.h.typ == FunctionType && instance.Absent():
		return attr, nil
	case attr.h.typ == FunctionType:
		return t.Bind(attr, instance), nil
	case attr.h.kind == KindBuiltin:
		return attr.Builtin().Get(t, instance, class)
	}
	switch fn := heldFunction(attr); {
	case fn.Absent():
	case attr.h.typ == StaticMethodType:
		return fn, nil
	case attr.h.typ == ClassMethodType:
		return t.Bind(fn, class.Value()), nil
	case instance.Present():
		return t.CallSpecial(fn, instance)
	}
	get := t.Special(attr.h.typ, SlotGet)
	if get.Absent() {
		return attr, nil
	}
	base := len(t.roots)
	t.roots = append(t.roots, attr, instance.Or(None), class.Value())
	v, err := t.Apply(get, attr, t.Above(base+1), nil)
	t.Drop(base)
	return v, err
}

// NoAttribute returns the AttributeError for v.name.
func (t *Thread) NoAttribute(v Value, name string) error {
	switch v.h.kind {
	case KindType:
		return t.raiseAttribute(v, name, "type object '%s' has no attribute '%s'", v.Class().FullName, name)
	case KindModule:
		return t.noModuleAttribute(v.Module(), name)
	default:
		return t.raiseAttribute(v, name, "'%s' object has no attribute '%s'", v.TypeName(), name)
	}
}

func (t *Thread) raiseAttribute(v Value, name, format string, args ...any) error {
	e := t.NewError(AttributeError, t.Sprintf(format, args...))
	*e.Field(0), *e.Field(1) = t.Str(name), v
	return t.Throw(e)
}

// SetAttr sets v.name, or deletes it if value is absent.
func (t *Thread) SetAttr(v Value, name string, value Value) error {
	if value.Absent() {
		return t.setThroughHook(v, name, value)
	}
	return t.store(t.storeRoute(v.h, name), v, name, value)
}

func (t *Thread) setThroughHook(v Value, name string, value Value) (err error) {
	slot := SlotSetAttr
	if value.Absent() {
		slot = SlotDelAttr
	}
	switch hook := t.Special(v.h.typ, slot); {
	case v.h.kind != KindType && isFrom(hook, ObjectType):
		return t.GenericSetAttr(v, name, value)
	case v.h.kind == KindType && v.h.typ.Inherited(t, slot, TypeType):
		return v.Class().SetAttr(t, name, value)
	case value.Absent():
		_, err = t.CallSpecial(hook, v, t.Str(name))
	default:
		_, err = t.CallSpecial(hook, v, t.Str(name), value)
	}
	return err
}

// GenericSetAttr is object.__setattr__, or object.__delattr__ if value is absent.
func (t *Thread) GenericSetAttr(v Value, name string, value Value) error {
	h := v.h
	inherited := h.typ.Lookup(t, name)
	switch {
	case inherited.Present() && isDataDescriptor(inherited):
		return t.setThroughDescriptor(inherited, v, value)
	case h.attrsAt == 0 || h.typ.flags&InstanceDict == 0:
		if inherited.Present() {
			return t.raiseAttribute(v, name, "'%s' object attribute '%s' is read-only", v.TypeName(), name)
		}
		if !isFrom(t.Special(h.typ, SlotSetAttr), ObjectType) {
			return t.NoAttribute(v, name)
		}
		return t.raiseAttribute(v, name, "'%s' object has no attribute '%s' and no __dict__ for setting new attributes", v.TypeName(), name)
	case value.Present():
		return t.setOwnAttr(h, name, value)
	case t.InstanceDict(v).DeleteStr(t, name).Absent():
		return t.raiseAttribute(v, name, "'%s' object has no attribute '%s'", v.TypeName(), name)
	}
	return nil
}

func (t *Thread) setThroughDescriptor(descriptor, v, value Value) (err error) {
	if b := descriptor.Builtin(); b != nil && b.isData() {
		return b.Set(t, v, value)
	}
	slot := SlotSet
	if value.Absent() {
		slot = SlotDelete
	}
	switch method := t.Special(descriptor.h.typ, slot); {
	case method.Absent():
		return t.Raise(AttributeError, "%s", slot.Name())
	case value.Absent():
		_, err = t.CallSpecial(method, descriptor, v)
	default:
		_, err = t.CallSpecial(method, descriptor, v, value)
	}
	return err
}

// SetAttr is type.__setattr__, or type.__delattr__ if value is absent.
func (class *Type) SetAttr(t *Thread, name string, value Value) error {
	if class.shared {
		return t.Raise(TypeError, "cannot set '%s' attribute of immutable type '%s'", name, class.FullName)
	}
	if meta := class.typ.Lookup(t, name); meta.Present() && isDataDescriptor(meta) {
		return t.setThroughDescriptor(meta, class.Value(), value)
	}
	if value.Absent() && class.OwnAttr(t, name).Absent() {
		return t.NoAttribute(class.Value(), name)
	}
	return class.SetOwnAttr(t, name, value)
}

// AttrName returns the text of v, which names an attribute.
func (t *Thread) AttrName(v Value) (string, error) {
	if s := v.Str(); s != nil {
		return s.s, t.SpendBytes(len(s.s))
	}
	return "", t.Raise(TypeError, "attribute name must be string, not '%s'", v.TypeName())
}
