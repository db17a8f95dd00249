package object

// This file finds attributes along an MRO, and keeps the caches of that true when classes change.

import (
	"slices"
	"strings"
)

const (
	maxCachedNames = 512
	maxCachedName  = 100
	maxReaders     = 64
)

// Lookup finds name along the type's MRO, without binding it. It returns the zero
// Value if there is none.
func (t *Thread) Lookup(typ *Type, name string) Value {
	if v, ok := typ.cache[name]; ok {
		return v
	}
	v := t.lookupAmong(typ, typ.mro, name)
	if !typ.shared && len(name) <= maxCachedName {
		if typ.cache == nil || len(typ.cache) >= maxCachedNames {
			typ.cache, typ.cacheRoom = map[string]Value{}, 0
		}
		t.account(smallBytes + len(name))
		typ.cache[strings.Clone(name)] = v
		typ.cacheRoom = max(typ.cacheRoom, len(typ.cache))
		t.fuel -= len(typ.mro) / 4
	}
	return v
}

// LookupAfter is Lookup among the classes that follow start in the MRO of typ.
func (t *Thread) LookupAfter(typ, start *Type, name string) Value {
	if at := slices.Index(typ.mro, start); at >= 0 {
		return t.lookupAmong(typ, typ.mro[at+1:], name)
	}
	return Value{}
}

func (t *Thread) lookupAmong(typ *Type, owners []*Type, name string) Value {
	for _, owner := range owners {
		switch readers, kept := owner.readers[name]; {
		case !kept || owner == typ:
		case len(readers) == maxReaders:
			delete(owner.readers, name)
		default:
			t.account(smallBytes + len(name))
			owner.readers[strings.Clone(name)] = append(readers, typ)
		}
		if v := t.OwnAttr(owner, name); v.Present() {
			return v
		}
	}
	return Value{}
}

// SetOwnAttr writes, or with the zero Value deletes, an entry in the __dict__ of a
// class that a script made.
//
// The first write tells every descendant. From then on typ.readers lists those that have looked
// the name up since, for as long as they are few, and a write tells only them.
func (t *Thread) SetOwnAttr(typ *Type, name string, v Value) (err error) {
	if v.Absent() {
		typ.dict.DeleteStr(t, name)
	} else {
		err = typ.dict.SetStr(t, name, v)
	}
	tell := func(c *Type) {
		c.version++
		delete(c.cache, name)
		if strings.HasPrefix(name, "__") {
			c.special.Store(nil)
		}
	}
	readers, kept := typ.readers[name]
	if kept {
		tell(typ)
		for _, c := range readers {
			tell(c)
		}
	} else {
		t.eachDescendant(typ, tell)
	}
	if len(readers) > 0 || !kept && len(typ.subclasses) > 0 && len(name) <= maxCachedName {
		if typ.readers == nil {
			typ.readers = map[string][]*Type{}
		}
		t.account(2*smallBytes + len(name))
		typ.readers[strings.Clone(name)] = nil
	}
	if name == "__get__" || name == "__set__" || name == "__delete__" {
		t.descriptorsChanged()
	}
	return err
}

// isDescriptorClass reports whether instances of typ do something when they are attributes of a class.
func (t *Thread) isDescriptorClass(typ *Type) bool {
	return t.Special(typ, SlotGet).Present() || t.Special(typ, SlotSet).Present() || t.Special(typ, SlotDelete).Present()
}

// descriptorsChanged is called when an object may have become another kind of descriptor. Any
// class may have it as an attribute.
func (t *Thread) descriptorsChanged() {
	t.fuel -= len(t.classes) / 8
	for _, c := range t.classes {
		c.version++
	}
}

// eachDescendant calls visit for typ and for each class that may have it in its MRO.
func (t *Thread) eachDescendant(typ *Type, visit func(*Type)) {
	visit(typ)
	if typ.adopted {
		for _, c := range t.classes {
			if t.fuel -= 1 + len(c.mro)/32; slices.Contains(c.mro, typ) {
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
			t.fuel--
			visit(c)
			queue = append(queue, c.subclasses...)
		}
	}
}
