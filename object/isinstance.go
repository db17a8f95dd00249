package object

// IsInstance is isinstance.
func (t *Thread) IsInstance(v, classes Value) (bool, error) {
	switch typ := v.h.typ; {
	case typ.Value() == classes:
		return true, nil
	case classes.h.kind == KindType:
		if t.knowsAncestry(typ) && classes.h.typ.Keeps(SlotInstanceCheck) {
			return typ.Inherits(classes.Class()), nil
		}
	case classes.h.kind == KindTuple:
		if found, sure := t.SurelyInstance(v, classes.Tuple().Items); sure {
			return found, nil
		}
	}
	return t.askIsInstance(v, classes)
}

// knowsAncestry reports whether a short search of its MRO tells what an instance of typ is an instance of.
func (t *Thread) knowsAncestry(typ *Type) bool {
	return typ.hasTrueClass() && len(typ.mro) <= maxSearchedClasses && !t.hasVirtual && !t.NoShortcuts
}

func (t *Thread) askIsInstance(v, classes Value) (ok bool, err error) {
	base := len(t.roots)
	if t.roots = append(t.roots, v, classes); classes.h.typ == TypeType {
		ok, err = t.PlainIsInstance(v, classes)
	} else {
		ok, err = t.checkClasses(v, classes, SlotInstanceCheck)
	}
	t.Drop(base)
	return ok, err
}

// maxSearchedClasses is the longest MRO, and the longest tuple of classes, that is searched for one step.
const maxSearchedClasses = 32

// SurelyInstance is IsInstance for a tuple's items. It is sure if it meets only classes that leave the answer to type.
func (t *Thread) SurelyInstance(v Value, classes []Value) (found, sure bool) {
	typ := v.h.typ
	if !t.knowsAncestry(typ) || len(classes) > maxSearchedClasses {
		return false, false
	}
	for _, class := range classes {
		if class.h.typ != TypeType && (class.h.kind != KindType || !class.h.typ.Keeps(SlotInstanceCheck)) {
			return false, false
		}
		if typ.Inherits(class.Class()) {
			return true, true
		}
	}
	return false, true
}

// IsSubclass is issubclass.
func (t *Thread) IsSubclass(v, classes Value) (bool, error) {
	if classes.h.typ == TypeType || classes.h.kind == KindType && classes.h.typ.Keeps(SlotSubclassCheck) {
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

// hasTrueClass reports whether the __class__ of an instance of typ is sure to be typ.
func (typ *Type) hasTrueClass() bool { return typ.lacks(1<<SlotGetAttribute | 1<<SlotClass) }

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
	if v.h.typ.hasTrueClass() && typ != nil {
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
