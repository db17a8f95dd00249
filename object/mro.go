package object

import (
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// maxMRO bounds the ancestors of a class, and so the cost of every walk along an MRO.
const maxMRO = 4096

// linearize returns the C3 order of typ, given the orders of its bases. If there is none, it
// returns the classes that conflict. It spends steps on the meter.
func linearize(typ *Type, bases []*Type, orders [][]*Type, meter budget.Meter) (mro, conflict []*Type, err error) {
	if len(bases) == 1 {
		return append([]*Type{typ}, orders[0]...), nil, nil
	}
	lists := append(orders[:len(orders):len(orders)], bases)
	inTails := map[*Type]int{}
	for _, list := range lists {
		for _, c := range list[1:] {
			inTails[c]++
		}
	}
	for mro = []*Type{typ}; len(lists) > 0 && len(mro) <= maxMRO; {
		if err := meter.Spend(1 + len(lists)/2); err != nil {
			return nil, nil, err
		}
		at := slices.IndexFunc(lists, func(list []*Type) bool { return inTails[list[0]] == 0 })
		if at < 0 {
			for _, list := range lists {
				if !slices.Contains(conflict, list[0]) {
					conflict = append(conflict, list[0])
				}
			}
			return nil, conflict, nil
		}
		next := lists[at][0]
		mro = append(mro, next)
		for i, list := range lists {
			if list[0] == next {
				if lists[i] = list[1:]; len(list) > 1 {
					inTails[list[1]]--
				}
			}
		}
		lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 })
	}
	return mro, nil, nil
}

func ordersOf(bases []*Type, orderOf func(*Type) []*Type) [][]*Type {
	orders := make([][]*Type, len(bases))
	for i, base := range bases {
		orders[i] = orderOf(base)
	}
	return orders
}

func (t *Thread) tooManyAncestors() error {
	return t.Raise(MemoryError, "class exceeds the limit of %d ancestors", maxMRO)
}

// DefaultMRO is type.mro. While __bases__ is being assigned, it answers for the bases that are proposed.
func (typ *Type) DefaultMRO(t *Thread) ([]*Type, error) {
	bases, total := typ.Bases(t), 0
	if err := t.Spend(len(bases) * len(bases) / 32); err != nil {
		return nil, err
	}
	orders := ordersOf(bases, func(base *Type) []*Type { return base.Linearization(t) })
	for i, base := range bases {
		if slices.Contains(bases[i+1:], base) {
			return nil, t.Raise(TypeError, "duplicate base class %s", base.Name)
		}
		if total += len(orders[i]); total > 16*maxMRO {
			return nil, t.tooManyAncestors()
		}
	}
	if err := t.Charge(total * wordBytes); err != nil {
		return nil, err
	}
	mro, conflict, err := linearize(typ, bases, orders, t)
	switch {
	case err != nil:
		return nil, err
	case len(mro) > maxMRO:
		return nil, t.tooManyAncestors()
	case mro != nil:
		return mro, t.Spend(total)
	}
	names := t.NewBuilder()
	for i, c := range conflict {
		if i > 0 {
			names.Add(", ")
		}
		names.Add(c.Name)
	}
	if names.Err() != nil {
		return nil, names.Err()
	}
	return nil, t.Raise(TypeError, "Cannot create a consistent method resolution order (MRO) for bases %s", names.View())
}

// askMRO returns the order that the metaclass of typ wants for it. The classes in it are rooted
// until the running built-in returns.
func (t *Thread) askMRO(typ *Type) ([]*Type, error) {
	if isFrom(typ.typ.Lookup(t, "mro"), TypeType) {
		return typ.DefaultMRO(t)
	}
	result, err := t.CallOptional(typ.Value(), "mro")
	if err != nil {
		return nil, err
	}
	items, err := t.Items(result.Or(None))
	switch {
	case err != nil:
		return nil, err
	case len(items) == 0:
		return nil, t.Raise(TypeError, "type MRO must not be empty")
	case len(items) > maxMRO:
		return nil, t.tooManyAncestors()
	}
	mro := make([]*Type, len(items))
	for i, item := range items {
		if mro[i] = item.Class(); mro[i] == nil {
			return nil, t.Raise(TypeError, "mro() returned a non-class ('%s')", item.TypeName())
		}
		if !mro[i].shared && mro[i] != typ {
			mro[i].adopted = true
		}
	}
	return mro, t.Charge(len(mro) * wordBytes)
}

// checkMRO holds an order to what the kernel takes for granted: that an instance of typ has the
// storage of every class in it, and the methods of its built-in bases. The change may be nil.
func (t *Thread) checkMRO(typ *Type, mro []*Type, change *rebasing) error {
	var stored []*Type // The classes along __base__ that add storage, and the built-in ones.
	for c, depth := typ, 0; c != nil; c, depth = change.baseOf(c), depth+1 {
		if depth == maxMRO {
			return t.tooManyAncestors()
		}
		if c.shared || c.layout == c {
			stored = append(stored, c)
		}
	}
	for _, c := range mro {
		if c != typ && c.mro == nil {
			return t.Raise(TypeError, "mro() returned an incomplete type '%s'", c.FullName)
		}
		if (c.layout == c || !change.affects(c)) && !slices.Contains(stored, c.layout) {
			return t.Raise(TypeError, "mro() returned base with unsuitable layout ('%s')", c.FullName)
		}
		if err := t.Spend(1 + len(stored)/16); err != nil {
			return err
		}
	}
	for _, c := range stored {
		if c.shared && !slices.Contains(mro, c) {
			return t.Raise(TypeError, "mro() left out the built-in base '%s', which gopy does not allow", c.FullName)
		}
	}
	return nil
}

// computeMRO gives a new class its order.
func (t *Thread) computeMRO(typ *Type) error {
	if i := slices.IndexFunc(typ.bases, t.rebasing.affects); i >= 0 { // It would inherit an order that is only proposed.
		return t.Raise(TypeError, "gopy does not allow making a subclass of '%s' from the mro() that is settling its bases", typ.bases[i].FullName)
	}
	mro, err := t.askMRO(typ)
	if err == nil {
		err = t.checkMRO(typ, mro, nil)
	}
	if err == nil {
		typ.setMRO(mro)
	}
	return err
}

func (typ *Type) setMRO(mro []*Type) {
	typ.mro, typ.version = mro, unversioned
	typ.forgetSlots()
}

// extendsLayout reports whether instances of typ can serve as instances of layout.
func (typ *Type) extendsLayout(layout *Type) bool {
	for ; typ != nil; typ = typ.base {
		if typ == layout {
			return true
		}
	}
	return false
}

// bestBase returns the base whose layout includes those of all the others.
func (t *Thread) bestBase(bases []*Type) (*Type, error) {
	var best *Type
	for _, base := range bases {
		if err := t.Spend(1 + len(base.mro)/16); err != nil {
			return nil, err
		}
		switch {
		case base.flags&Subclassable == 0:
			return nil, t.Raise(TypeError, "type '%s' is not an acceptable base type", base.FullName)
		case base.mro == nil:
			return nil, t.Raise(TypeError, "Cannot extend an incomplete type '%s'", base.FullName)
		case best != nil && best.extendsLayout(base.layout):
		case best == nil || base.extendsLayout(best.layout):
			best = base
		default:
			return nil, t.Raise(TypeError, "multiple bases have instance lay-out conflict")
		}
	}
	return best, nil
}

// sameLayout reports whether instances of a and b are stored alike.
func sameLayout(a, b *Type) bool {
	const features = InstanceDict | WeakReferable
	if a.flags&features != b.flags&features || a.nslots != b.nslots {
		return false
	}
	x, y := a.layout, b.layout
	return x == y || !x.shared && !y.shared && x.base.layout == y.base.layout && slices.Equal(x.fields, y.fields)
}

// SetClass assigns v.__class__.
func (t *Thread) SetClass(v Value, class *Type) error {
	old := v.h.typ
	if (old.shared || class.shared) && (!old.Inherits(ModuleType) || !class.Inherits(ModuleType)) {
		return t.Raise(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses")
	}
	if class.mro == nil {
		return t.Raise(TypeError, "__class__ assignment: '%s' is an incomplete type", class.FullName)
	}
	if !sameLayout(old, class) {
		return t.Raise(TypeError, "__class__ assignment: '%s' object layout differs from '%s'", class.FullName, old.FullName)
	}
	t.InstanceDict(v) // A shape belongs to one class.
	v.h.typ = class
	if v.h.kind == KindType || !old.lacks(descriptorSlots) || !class.lacks(descriptorSlots) {
		t.DescriptorsChanged()
	}
	return nil
}

func (typ *Type) joinBases() {
	for _, base := range typ.bases {
		if !base.shared {
			base.subclasses = append(base.subclasses, typ)
		}
	}
}
