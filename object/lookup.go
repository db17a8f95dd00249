package object

// This file finds attributes along an MRO, and gives classes the versions that keep caches true.

import (
	"slices"
	"sync/atomic"
)

// A version names one state of one type. No cache holds unversioned, which a class has from a change
// until the next lookup. A class has another only if all its ancestors do.
const (
	unversioned = 1
	// firstRunVersion is above the version of every built-in type.
	firstRunVersion = 1 << 20
)

var builtinVersions atomic.Uint64

// Version returns a number that no other type has, and that changes whenever a lookup could find
// another descriptor or function.
func (typ *Type) Version(t *Thread) uint64 {
	if typ.version == unversioned {
		t.giveVersions(typ)
	}
	return typ.version
}

func (t *Thread) giveVersions(typ *Type) {
	for _, order := range [...][]*Type{{typ}, typ.mro} { // A custom mro() need not name typ.
		for _, c := range order {
			if c.version == unversioned {
				t.versions++
				c.version = firstRunVersion + t.versions
			}
		}
	}
}

// retireVersion is called when a lookup on typ, or on a class below it, may give another result.
func (t *Thread) retireVersion(typ *Type) {
	var room [8]*Type
	for pending := append(room[:0], typ); len(pending) > 0; t.Owe(1) {
		c := pop(&pending)
		if c.version == unversioned {
			continue
		}
		if c.adopted || c.extendsLayout(TypeType) { // Classes that are not below it depend on it.
			t.DescriptorsChanged()
			return
		}
		c.version, pending = unversioned, append(pending, c.subclasses...)
	}
}

// DescriptorsChanged is called when an object may have become another kind of descriptor, or a
// Holder holds something else. Any class may have it as an attribute.
func (t *Thread) DescriptorsChanged() {
	t.Owe(len(t.classes) / 8)
	for _, c := range t.classes {
		c.version = unversioned
	}
}

// Lookup finds name along the type's MRO, without binding it. It returns the zero
// Value if there is none.
func (typ *Type) Lookup(t *Thread, name string) Value {
	r := t.lookupRoute(typ, name, t.hashText(name))
	if r.mode == attrVariable {
		return r.variable()
	}
	return r.value
}

// lookupRoute returns a route of the mode attrMissing, attrConstant or attrVariable.
func (t *Thread) lookupRoute(typ *Type, name string, hash uint32) *route {
	version := typ.Version(t)
	if e := t.routes.find(version, alongMRO, name, hash); e != nil {
		return e
	}
	r := route{version: version, shape: alongMRO, mode: attrMissing, hash: hash}
	for _, owner := range typ.mro {
		if owner.shared {
			r.value = owner.frozenAttrs().byName[name]
		} else if i := owner.dict.indexHashed(t, name, r.hash); i >= 0 {
			if r.value = owner.dict.entries[i].Value; isVariable(i, r.value) {
				r.mode, r.value, r.index = attrVariable, owner.dict.Value(), uint16(i)
				break
			}
		}
		if r.value.Present() {
			r.mode = attrConstant
			break
		}
	}
	t.Owe(len(typ.mro) / 4)
	return t.keepRoute(&r, name)
}

// isVariable reports whether routes read v from its position in a class's dict, so that another
// such value can take its place with no new version. A built-in function is none, since calls through
// super keep it for as long as the version lasts.
func isVariable(position int, v Value) bool {
	return position <= maxRouteIndex && v.h.typ.lacks(descriptorSlots) && v.h.typ != BuiltinFunctionType
}

// LookupAfter is Lookup among the classes that follow start in the MRO of typ.
func (typ *Type) LookupAfter(t *Thread, start *Type, name string) Value {
	at := slices.Index(typ.mro, start)
	if at < 0 {
		return Value{}
	}
	t.Owe(len(typ.mro) / 16)
	for rest := typ.mro[at+1:]; len(rest) > 0; rest = rest[1:] {
		if slices.Equal(rest, rest[0].mro) {
			return rest[0].Lookup(t, name)
		}
		if v := rest[0].OwnAttr(t, name); v.Present() {
			return v
		}
	}
	return Value{}
}

// SetOwnAttr writes, or with the zero Value deletes, an entry in the __dict__ of a
// class that a script made.
func (typ *Type) SetOwnAttr(t *Thread, name string, v Value) (err error) {
	d, slot := typ.dict, slotNamed(name)
	switch i := d.IndexStr(t, name); {
	case v.Absent():
		d.DeleteStr(t, name)
	case i >= 0 && slot == 0 && isVariable(i, v) && isVariable(i, d.entries[i].Value):
		d.entries[i].Value = v
		return nil
	default:
		err = d.SetStr(t, name, v)
	}
	if t.retireVersion(typ); slot == 0 {
		return err
	}
	defined := typ.defined() &^ (slot - 1).set()
	if d.IndexStr(t, name) >= 0 {
		defined |= (slot - 1).set()
	}
	typ.ownSlots.Store(uint64(defined))
	t.eachDescendant(typ, func(c *Type) {
		t.Owe(len(c.mro) / 4) // For finding them again.
		c.forgetSlots()
	})
	if (slot-1).set()&descriptorSlots != 0 {
		t.DescriptorsChanged()
	}
	return err
}

// eachDescendant calls visit for typ and for each class that may have it in its MRO.
func (t *Thread) eachDescendant(typ *Type, visit func(*Type)) {
	visit(typ)
	if typ.adopted {
		for _, c := range t.classes {
			if t.Owe(1 + len(c.mro)/32); slices.Contains(c.mro, typ) {
				visit(c)
			}
		}
		return
	}
	if len(typ.subclasses) == 0 {
		return
	}
	seen := map[*Type]bool{}
	for queue := slices.Clone(typ.subclasses); len(queue) > 0; queue = queue[1:] {
		if c := queue[0]; !seen[c] {
			seen[c] = true
			t.Owe(1)
			visit(c)
			queue = append(queue, c.subclasses...)
		}
	}
}
