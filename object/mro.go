package object

import (
	"slices"
	"strings"
)

// maxMRO bounds the ancestors of a class, and so the cost of every walk along an MRO.
const maxMRO = 4096

// linearize returns the C3 order of typ and its ancestors or, if there is none, the
// classes that conflict.
func linearize(typ *Type, bases []*Type) (mro, conflict []*Type) {
	if len(bases) == 1 {
		return append([]*Type{typ}, bases[0].mro...), nil
	}
	lists := make([][]*Type, 0, len(bases)+1)
	for _, base := range bases {
		lists = append(lists, base.mro)
	}
	lists = append(lists, bases)
	inTails := map[*Type]int{}
	for _, list := range lists {
		for _, c := range list[min(1, len(list)):] {
			inTails[c]++
		}
	}
	mro = []*Type{typ}
	for {
		if lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 }); len(lists) == 0 {
			return mro, nil
		}
		at := slices.IndexFunc(lists, func(list []*Type) bool { return inTails[list[0]] == 0 })
		if at < 0 {
			for _, list := range lists {
				if !slices.Contains(conflict, list[0]) {
					conflict = append(conflict, list[0])
				}
			}
			return nil, conflict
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
	}
}

// DefaultMRO is type.mro.
func (t *Thread) DefaultMRO(typ *Type) ([]*Type, error) {
	total := 0
	for i, base := range typ.bases {
		if slices.Contains(typ.bases[i+1:], base) {
			return nil, t.Raise(TypeError, "duplicate base class %s", base.Name)
		}
		if total += len(base.mro); len(base.mro) >= maxMRO || total > 16*maxMRO {
			return nil, t.Raise(MemoryError, "class exceeds the limit of %d ancestors", maxMRO)
		}
	}
	if err := t.Charge(total * wordBytes); err != nil {
		return nil, err
	}
	mro, conflict := linearize(typ, typ.bases)
	if mro == nil {
		names := make([]string, len(conflict))
		for i, c := range conflict {
			names[i] = c.Name
		}
		return nil, t.Raise(TypeError, "Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(names, ", "))
	}
	return mro, t.Spend(total * len(typ.bases) / 8)
}

// computeMRO sets the MRO of typ, through its metaclass's mro method.
func (t *Thread) computeMRO(typ *Type) error {
	if isFrom(t.Lookup(typ.typ, "mro"), TypeType) {
		mro, err := t.DefaultMRO(typ)
		if err == nil {
			typ.setMRO(mro)
		}
		return err
	}
	result, err := t.CallOptional(typ.Value(), "mro")
	if err != nil {
		return err
	}
	items, err := t.Items(result.Or(None))
	if err != nil {
		return err
	}
	if len(items) == 0 || len(items) > maxMRO {
		return t.Raise(TypeError, "type MRO must not be empty, nor exceed the limit of %d ancestors", maxMRO)
	}
	mro := make([]*Type, len(items))
	for i, item := range items {
		if mro[i] = item.Class(); mro[i] == nil {
			return t.Raise(TypeError, "mro() returned a non-class ('%s')", item.TypeName())
		}
		if !typ.extendsLayout(mro[i].layout) {
			return t.Raise(TypeError, "mro() returned base with unsuitable layout ('%s')", mro[i].FullName)
		}
	}
	typ.setMRO(mro)
	return nil
}

func (typ *Type) setMRO(mro []*Type) {
	typ.mro, typ.cache = mro, nil
	typ.version++
	typ.special.Store(nil)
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
	if !sameLayout(old, class) {
		return t.Raise(TypeError, "__class__ assignment: '%s' object layout differs from '%s'", class.FullName, old.FullName)
	}
	t.InstanceDict(v) // A shape belongs to one class.
	v.h.typ = class
	return nil
}

// SetBases assigns the __bases__ of a class that a script made.
func (t *Thread) SetBases(typ *Type, bases []*Type) error {
	for _, base := range bases {
		if base.Inherits(typ) || base.extendsLayout(typ) {
			return t.Raise(TypeError, "a __bases__ item causes an inheritance cycle")
		}
	}
	best, err := t.bestBase(bases)
	if err != nil {
		return err
	}
	if !sameLayout(best, typ.base) {
		return t.Raise(TypeError, "__bases__ assignment: '%s' deallocator differs from '%s'", best.FullName, typ.base.FullName)
	}
	var affected []*Type
	t.eachDescendant(typ, func(c *Type) { affected = append(affected, c) })
	slices.SortStableFunc(affected[1:], func(a, b *Type) int { return len(a.mro) - len(b.mro) })
	oldBases, oldBase, oldMROs := typ.bases, typ.base, make([][]*Type, 0, len(affected))
	typ.bases, typ.base = bases, best
	for _, c := range affected {
		t.Push(c.Value())
		oldMROs = append(oldMROs, c.mro)
		if err := t.computeMRO(c); err != nil {
			for i, mro := range oldMROs {
				affected[i].setMRO(mro)
			}
			typ.bases, typ.base = oldBases, oldBase
			return err
		}
	}
	for _, base := range oldBases {
		if !base.shared {
			base.subclasses = slices.DeleteFunc(base.subclasses, func(c *Type) bool { return c == typ })
		}
	}
	typ.joinBases()
	return nil
}

func (typ *Type) joinBases() {
	for _, base := range typ.bases {
		if !base.shared {
			base.subclasses = append(base.subclasses, typ)
		}
	}
}
