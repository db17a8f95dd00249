package object

import "slices"

// A rebasing is an assignment to __bases__. It is worked out and checked here, apart from the
// classes, since a metaclass's mro method may do anything meanwhile. Only then is it applied, whole.
type rebasing struct {
	typ, base *Type
	bases     []*Type
	// orders has the new MRO of typ and of each class below it, or nil for those still to be asked.
	orders map[*Type][]*Type
}

func (r *rebasing) baseOf(c *Type) *Type {
	if r != nil && c == r.typ {
		return r.base
	}
	return c.base
}

func (r *rebasing) affects(c *Type) (affected bool) {
	if r != nil {
		_, affected = r.orders[c]
	}
	return affected
}

// Bases returns __bases__, which must not be changed. An mro method sees those that it is asked about.
func (typ *Type) Bases(t *Thread) []*Type {
	if r := t.rebasing; r != nil && typ == r.typ {
		return r.bases
	}
	return typ.bases
}

// Linearization returns __mro__, likewise.
func (typ *Type) Linearization(t *Thread) []*Type {
	if r := t.rebasing; r != nil && r.orders[typ] != nil {
		return r.orders[typ]
	}
	return typ.mro
}

// SetBases assigns the __bases__ of a class that a script made. The caller has rooted them.
func (typ *Type) SetBases(t *Thread, bases []*Type) (err error) {
	switch {
	case t.rebasing != nil || typ.mro == nil:
		return t.Raise(TypeError, "gopy does not allow assigning __bases__ from the mro() that is settling them")
	case len(bases) > maxMRO:
		return t.tooManyAncestors()
	}
	r := &rebasing{typ: typ, bases: bases, orders: map[*Type][]*Type{}}
	affected, err := t.basesFirst(typ)
	if err != nil {
		return err
	}
	for _, c := range affected {
		r.orders[c] = nil
		t.Push(c.Value())
	}
	if slices.ContainsFunc(bases, r.affects) {
		return t.Raise(TypeError, "a __bases__ item causes an inheritance cycle")
	}
	if r.base, err = t.bestBase(bases); err != nil {
		return err
	}
	if !sameLayout(r.base, typ.base) {
		return t.Raise(TypeError, "__bases__ assignment: '%s' deallocator differs from '%s'", r.base.FullName, typ.base.FullName)
	}
	if err := t.plan(r, affected); err != nil {
		return err
	}
	r.apply(affected)
	t.DescriptorsChanged()
	return nil
}

// basesFirst returns typ and the classes below it, each after those of its bases that are among them.
func (t *Thread) basesFirst(typ *Type) ([]*Type, error) {
	waiting := map[*Type]int{}
	for queue := []*Type{typ}; len(queue) > 0; queue = queue[1:] {
		for _, c := range queue[0].subclasses {
			if waiting[c]++; waiting[c] == 1 {
				queue = append(queue, c)
			}
			if err := t.Spend(1); err != nil {
				return nil, err
			}
		}
	}
	all := []*Type{typ}
	for i := 0; i < len(all); i++ {
		for _, c := range all[i].subclasses {
			if waiting[c]--; waiting[c] == 0 {
				all = append(all, c)
			}
		}
	}
	return all, t.Charge(len(all) * smallBytes)
}

// plan fills r.orders, and checks them.
func (t *Thread) plan(r *rebasing, affected []*Type) error {
	t.rebasing = r
	t.Pin()
	defer func() { t.rebasing = nil; t.Unpin() }()
	for _, c := range affected {
		mro, err := t.askMRO(c)
		if err == nil {
			err = t.checkMRO(c, mro, r)
		}
		if err != nil {
			return err
		}
		i := slices.IndexFunc(mro, func(ancestor *Type) bool { return ancestor.flags&^c.flags&InstanceDict != 0 })
		if i >= 0 && !c.extendsLayout(TypeType) {
			return t.Raise(TypeError, "__bases__ assignment: instances of '%s' have no __dict__ for '%s', and gopy does not add one", c.FullName, mro[i].FullName)
		}
		r.orders[c] = mro
	}
	for _, base := range r.typ.bases {
		t.Owe(len(base.subclasses) / 16) // For apply.
	}
	return t.Spend(len(affected))
}

// apply cannot fail, and runs no Python.
func (r *rebasing) apply(affected []*Type) {
	for _, base := range r.typ.bases {
		if !base.shared {
			base.subclasses = slices.DeleteFunc(base.subclasses, func(c *Type) bool { return c == r.typ })
		}
	}
	r.typ.bases, r.typ.base = r.bases, r.base
	r.typ.joinBases()
	for _, c := range affected {
		if c.setMRO(r.orders[c]); c.layout != c {
			c.layout = c.base.layout
		}
	}
}
