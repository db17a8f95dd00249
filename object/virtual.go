package object

// virtualSubclasses holds what one run has registered with built-in types, which are frozen
// and so cannot have ABCMeta keep it for them. Each pair is a base and its subclass.
type virtualSubclasses struct{ pairs *List }

// RegisterSubclass makes isinstance and issubclass take subclass for one of base.
func (base *Type) RegisterSubclass(t *Thread, subclass *Type) error {
	if known, err := t.countsAs(subclass, base); known || err != nil {
		return err
	}
	if base.Inherits(subclass) {
		return t.Raise(RuntimeError, "Refusing to create an inheritance cycle")
	}
	state := State[virtualSubclasses](t)
	if state.pairs == nil {
		state.pairs = t.NewList()
	}
	t.hasVirtual = true
	return state.pairs.Append(t, t.Tuple(base.Value(), subclass.Value()))
}

// countsAs reports whether typ inherits from class, or from one that is registered with it or with a subclass.
func (t *Thread) countsAs(typ, class *Type) (bool, error) {
	if inherits := typ.Inherits(class); inherits || !t.hasVirtual {
		return inherits, nil
	}
	pairs := State[virtualSubclasses](t).pairs
	for i := 0; i < len(pairs.Items); i++ {
		pair := pairs.Items[i].Tuple().Items
		if pair[0].Class().Inherits(class) && typ.Inherits(pair[1].Class()) {
			return true, nil
		}
		if err := t.Spend(1); err != nil {
			return false, err
		}
	}
	return false, nil
}
