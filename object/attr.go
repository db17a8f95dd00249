package object

// GetAttr returns v.name.
func (t *Thread) GetAttr(v Value, name string) (Value, error) {
	found, err := t.findAttr(v, name)
	if found.Absent() && err == nil {
		return Value{}, t.NoAttribute(v, name)
	}
	if err != nil && IsRaised(err, AttributeError) {
		if e := AsException(err); e.Field(0).Absent() && e.Field(1).Absent() {
			*e.Field(0), *e.Field(1) = t.Str(name), v
		}
	}
	return found, err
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
func (t *Thread) findAttr(v Value, name string) (found Value, err error) {
	typ := v.h.typ
	switch hook := t.Special(typ, SlotGetAttribute); {
	case isFrom(hook, ObjectType):
		found, err = t.GenericAttr(v, name)
	case isFrom(hook, TypeType) && v.h.kind == KindType:
		found, err = t.TypeAttr(v.Class(), name)
	case isFrom(hook, ModuleType) && v.h.kind == KindModule:
		found, err = t.ModuleAttr(v.Module(), name)
	case hook.Present():
		found, err = t.CallSpecial(hook, v, t.Str(name))
	}
	if found.Present() && err == nil || err != nil && !IsRaised(err, AttributeError) {
		return found, err
	}
	if fallback := t.Special(typ, SlotGetAttr); fallback.Present() {
		return t.CallSpecial(fallback, v, t.Str(name))
	}
	return Value{}, err
}

// GenericAttr is object.__getattribute__, but returns the zero Value if there is no such attribute.
func (t *Thread) GenericAttr(v Value, name string) (Value, error) {
	typ := v.h.typ
	inherited := t.Lookup(typ, name)
	if inherited.Absent() || !t.overridesInstance(inherited) {
		if own := t.ownAttr(v.h, name); own.Present() || inherited.Absent() {
			return own, nil
		}
	}
	return t.BindDescriptor(inherited, v, typ)
}

// TypeAttr is type.__getattribute__, but returns the zero Value if there is no such attribute.
func (t *Thread) TypeAttr(class *Type, name string) (Value, error) {
	meta := t.Lookup(class.typ, name)
	if meta.Absent() || !t.overridesInstance(meta) {
		if own := t.Lookup(class, name); own.Present() {
			return t.BindDescriptor(own, Value{}, class)
		}
		if meta.Absent() {
			return Value{}, nil
		}
	}
	return t.BindDescriptor(meta, class.Value(), class.typ)
}

func (t *Thread) isDataDescriptor(v Value) bool {
	return t.Special(v.h.typ, SlotSet).Present() || t.Special(v.h.typ, SlotDelete).Present()
}

// overridesInstance reports whether a class attribute is read in place of an instance's own.
func (t *Thread) overridesInstance(v Value) bool {
	return v.h.typ != FunctionType && t.Special(v.h.typ, SlotGet).Present() && t.isDataDescriptor(v)
}

// A Holder is the struct of a property, a classmethod or a staticmethod.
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
func (t *Thread) SetAttr(v Value, name string, value Value) (err error) {
	slot := SlotSetAttr
	if value.Absent() {
		slot = SlotDelAttr
	}
	switch hook := t.Special(v.h.typ, slot); {
	case isFrom(hook, ObjectType) && v.h.kind != KindType:
		return t.GenericSetAttr(v, name, value)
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
	inherited := t.Lookup(h.typ, name)
	switch {
	case inherited.Present() && t.isDataDescriptor(inherited):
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

// SetTypeAttr is type.__setattr__, or type.__delattr__ if value is absent.
func (t *Thread) SetTypeAttr(class *Type, name string, value Value) error {
	if class.shared {
		return t.Raise(TypeError, "cannot set '%s' attribute of immutable type '%s'", name, class.FullName)
	}
	if meta := t.Lookup(class.typ, name); meta.Present() && t.isDataDescriptor(meta) {
		return t.setThroughDescriptor(meta, class.Value(), value)
	}
	if value.Absent() && t.OwnAttr(class, name).Absent() {
		return t.NoAttribute(class.Value(), name)
	}
	return t.SetOwnAttr(class, name, value)
}

// AttrName returns the text of v, which names an attribute.
func (t *Thread) AttrName(v Value) (string, error) {
	if s := v.Str(); s != nil {
		return s.s, t.SpendBytes(len(s.s))
	}
	return "", t.Raise(TypeError, "attribute name must be string, not '%s'", v.TypeName())
}

// IsInstance is isinstance.
func (t *Thread) IsInstance(v, classes Value) (bool, error) {
	if v.h.typ.Value() == classes {
		return true, nil
	}
	if classes.h.typ == TypeType {
		return t.PlainIsInstance(v, classes)
	}
	return t.checkClasses(v, classes, SlotInstanceCheck)
}

// IsSubclass is issubclass.
func (t *Thread) IsSubclass(v, classes Value) (bool, error) {
	if classes.h.typ == TypeType {
		return t.PlainIsSubclass(v, classes)
	}
	return t.checkClasses(v, classes, SlotSubclassCheck)
}

func (t *Thread) checkClasses(v, classes Value, slot Slot) (bool, error) {
	check, plain := (*Thread).IsInstance, (*Thread).PlainIsInstance
	if slot == SlotSubclassCheck {
		check, plain = (*Thread).IsSubclass, (*Thread).PlainIsSubclass
	}
	if tuple := classes.Tuple(); tuple != nil {
		if err := t.Enter(" in " + slot.Name()); err != nil {
			return false, err
		}
		defer t.Leave()
		for _, class := range tuple.Items {
			if ok, err := check(t, v, class); ok || err != nil {
				return ok, err
			}
			if err := t.Spend(1); err != nil {
				return false, err
			}
		}
		return false, nil
	}
	hook := t.Special(classes.h.typ, slot)
	if hook.Absent() {
		return plain(t, v, classes)
	}
	result, err := t.CallSpecial(hook, classes, v)
	if err != nil {
		return false, err
	}
	return t.Truth(result)
}

// HasTrueClass reports whether the __class__ of an instance of typ is sure to be typ.
func (t *Thread) HasTrueClass(typ *Type) bool {
	return t.Inherited(typ, SlotGetAttribute, ObjectType) && isFrom(t.Special(typ, SlotClass), ObjectType)
}

// PlainIsInstance is type.__instancecheck__.
func (t *Thread) PlainIsInstance(v, class Value) (bool, error) {
	typ := class.Class()
	if typ == nil {
		if _, err := t.declaredBases(class, "isinstance() arg 2 must be a type, a tuple of types, or a union"); err != nil {
			return false, err
		}
	} else if ok, err := t.countsAs(v.h.typ, typ); ok || err != nil {
		return ok, err
	}
	if t.HasTrueClass(v.h.typ) && typ != nil {
		return false, nil
	}
	claimed, err := t.OptionalAttr(v, "__class__")
	switch {
	case claimed.Absent():
		return false, err
	case typ != nil:
		return claimed.Class() != nil && claimed.Class().Inherits(typ), nil
	}
	return t.descendsFrom(claimed, class)
}

// PlainIsSubclass is type.__subclasscheck__.
func (t *Thread) PlainIsSubclass(v, class Value) (bool, error) {
	if v.Class() != nil && class.Class() != nil {
		return t.countsAs(v.Class(), class.Class())
	}
	if _, err := t.declaredBases(v, "issubclass() arg 1 must be a class"); err != nil {
		return false, err
	}
	if _, err := t.declaredBases(class, "issubclass() arg 2 must be a class, a tuple of classes, or a union"); err != nil {
		return false, err
	}
	return t.descendsFrom(v, class)
}

// declaredBases returns the __bases__ of something that acts as a class. If it has none,
// that is a TypeError with the complaint, unless the complaint is empty.
func (t *Thread) declaredBases(v Value, complaint string) ([]Value, error) {
	bases, err := t.OptionalAttr(v, "__bases__")
	switch {
	case bases.Present() && bases.Tuple() != nil:
		return bases.Tuple().Items, nil
	case err != nil || complaint == "":
		return nil, err
	}
	return nil, t.Raise(TypeError, "%s", complaint)
}

func (t *Thread) descendsFrom(v, class Value) (bool, error) {
	if v == class {
		return true, nil
	}
	if err := t.Enter(" in __issubclass__"); err != nil {
		return false, err
	}
	defer t.Leave()
	bases, err := t.declaredBases(v, "")
	for _, base := range bases {
		if ok, err := t.descendsFrom(base, class); ok || err != nil {
			return ok, err
		}
	}
	return false, err
}
