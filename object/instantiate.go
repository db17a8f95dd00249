package object

// Instantiate is type.__call__: it calls __new__, then __init__.
func (class *Type) Instantiate(t *Thread, args, names []Value) (Value, error) {
	switch {
	case class == TypeType && len(args) == 1 && len(names) == 0:
		return args[0].h.typ.Value(), nil
	case class.layout == BaseException && !t.NoShortcuts && len(names) == 0 && len(args) <= maxUnchargedArgs &&
		t.onlyStoresArgs(class) && class.Inherited(t, SlotNew, BaseException):
		return t.NewError(class, args...).Value(), nil
	}
	if whole := class.Whole(); whole != nil && !t.NoShortcuts {
		return whole.Call(t, class.Value(), args, names)
	}
	v, err := t.callNew(class, args, names)
	if err != nil || !v.IsA(class) {
		return v, err
	}
	init := t.Special(v.h.typ, SlotInit)
	if isFrom(init, ObjectType) {
		return v, nil
	}
	base := len(t.roots)
	t.Push(v)
	var result Value
	if b := init.Builtin(); b != nil && b.Suits(v) {
		result, err = b.Call(t, v, args, names)
	} else {
		result, err = t.applySpecial(init, v, args, names)
	}
	t.Drop(base)
	if err != nil {
		return Value{}, err
	}
	return v, t.CheckInitResult(result)
}

// CheckInitResult refuses what __init__ returned unless it is None.
func (t *Thread) CheckInitResult(result Value) error {
	if !result.IsNone() {
		return t.Raise(TypeError, "__init__() should return None, not '%s'", result.TypeName())
	}
	return nil
}

func (t *Thread) callNew(class *Type, args, names []Value) (Value, error) {
	create := t.Special(class, SlotNew)
	if create.Absent() {
		return Value{}, t.Raise(TypeError, "cannot create '%s' instances", class.FullName)
	}
	switch b := create.Builtin(); {
	case class.makesBlanks() && (len(args) == 0 || !isFrom(t.Special(class, SlotInit), ObjectType)):
		return class.BlankInstance(t), nil
	case b != nil && b.Owner == class && b.role == roleNew:
		return b.Call(t, class.Value(), args, names)
	case b == nil:
		var err error
		if create, err = t.GetAttr(class.Value(), "__new__"); err != nil {
			return Value{}, err
		}
	}
	return t.Apply(create, class.Value(), args, names)
}

// makesBlanks reports whether BlankInstance is all that the __new__ of class does.
func (typ *Type) makesBlanks() bool {
	return typ.lacks(1<<SlotNew|1<<SlotDel|foreignLayout) && !typ.shared && typ.flags&Abstract == 0
}

// OnlyInit returns the __init__ of class if it is a Python function, and calling the class does
// nothing but call that on a BlankInstance. Otherwise it returns the zero Value.
func (class *Type) OnlyInit(t *Thread) Value {
	if class.makesBlanks() && class.typ.Keeps(SlotCall) {
		if init := t.Special(class, SlotInit); init.Present() && init.h.typ == FunctionType {
			return init
		}
	}
	return Value{}
}

// Whole returns the one built-in that calling typ comes to, if typ is built in and there is one, and otherwise nil.
// It suits the type as its self.
func (typ *Type) Whole() *Builtin {
	if !typ.shared {
		return nil
	}
	return typ.frozenAttrs().whole
}
