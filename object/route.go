package object

// This file works out how an attribute is found for all objects of one type and shape, and keeps
// the answers in a table for the run.

import (
	"math"
)

// A route says how to load or store one attribute.
type route struct {
	version uint64 // Of the object's type or, for the shape onClass, of the object itself.
	shape   *shape
	next    *shape
	value   Value
	hash    uint32 // Of the name; for a store, that xor storeHash.
	index   uint16
	mode    routeMode
	inDict  bool // Objects keep their attributes in a dict, which comes first.
}

const maxRouteIndex = math.MaxUint16

type routeMode uint8

const (
	attrMissing     routeMode = iota + 1 // The class has none. value may be the name: for __getattr__, or as a dict had it at index.
	attrOwn                              // The object's values[index] or, if that is absent, the descriptor value.
	attrMethod                           // value, which takes the object first.
	attrClassMethod                      // value, which takes the object's type first.
	attrConstant                         // value.
	attrVariable                         // The entry at index in value, a class's dict.
	attrItem                             // The tuple's Items[index], or else the descriptor value.
	attrProperty                         // The result of the function value.
	attrGetter                           // The result of the built-in getter value, which applies to the object.
	attrDescriptor                       // value must be bound to the object.
	attrUnbound                          // value must be bound to no instance of the object, a class.
	attrHooked                           // Only __getattribute__ knows.

	storeOwn        // In the object's values[index].
	storeAppend     // In a new value, which moves the object to the shape next.
	storeInDict     // Under the key value.
	storeDescriptor // Through value.
	storeHooked     // Only __setattr__ knows.
)

// These stand for a shape in the routes that have none.
var (
	onClass  = &shape{id: maxShapes + 2} // The object is a class.
	alongMRO = &shape{id: maxShapes + 3} // See Lookup.
)

// variable returns the value for attrVariable. It is absent if a script has changed the dict behind
// the class's back, which it can through __classdictcell__.
func (r *route) variable() Value {
	if entries := r.value.Dict().entries; int(r.index) < len(entries) && entries[r.index].Hash == widenHash(r.hash) {
		return entries[r.index].Value
	}
	return Value{}
}

// A routeTable holds the latest route for each hash. It grows as routes displace each other, and a census empties it.
type routeTable struct {
	entries   []namedRoute
	displaced int
}

type namedRoute struct {
	route
	name string
}

const (
	minRoutes, maxRoutes = 8, 8192
	// missesPerRoute keeps imports, which use most routes once, from growing the table.
	missesPerRoute = 4
	// memoryPerRoute keeps the table to a small part of the room that a handler of MemoryError gets.
	memoryPerRoute = 64 << 10
)

// place is quick rather than strong: a collision costs only a miss, which spends its steps.
func (table *routeTable) place(version uint64, s *shape, hash uint32) int {
	if s != nil {
		hash += uint32(s.id)
	}
	return int((version<<32+uint64(hash))*hashKeyA>>48) & (len(table.entries) - 1)
}

// storeHash sets the routes for stores apart from those for loads.
const storeHash = 0x5bd1e995

// find returns a route that stays valid until the table is next used, or nil.
func (table *routeTable) find(version uint64, s *shape, name string, hash uint32) *route {
	if i := table.place(version, s, hash); uint(i) < uint(len(table.entries)) {
		if e := &table.entries[i]; e.version == version && e.shape == s && e.hash == hash && e.name == name {
			return &e.route
		}
	}
	return nil
}

func (t *Thread) keepRoute(r *route, name string) *route {
	table := &t.routes
	if table.displaced >= missesPerRoute*len(table.entries) && len(table.entries) < min(maxRoutes, max(minRoutes, t.MemoryLimit()/memoryPerRoute)) {
		table.entries, table.displaced = make([]namedRoute, max(4*len(table.entries), minRoutes)), 0
		t.Account(len(table.entries) * routeBytes)
	}
	e := &table.entries[table.place(r.version, r.shape, r.hash)]
	if e.mode != 0 {
		table.displaced++
	}
	e.route, e.name = *r, name
	return &e.route
}

// loadRoute returns the route for loading h.name. The hash is from hashText.
func (t *Thread) loadRoute(h *Header, name string, hash uint32) *route {
	typ, s := h.typ, h.shape()
	if h.kind == KindType {
		typ, s = h.Value().Class(), onClass
	}
	if r := t.routes.find(typ.version, s, name, hash); r != nil {
		return r
	}
	r := t.planLoad(h, name, hash)
	r.version, r.shape, r.hash = typ.Version(t), s, hash
	return t.keepRoute(&r, name)
}

func (t *Thread) planLoad(h *Header, name string, hash uint32) route {
	typ := h.typ
	typ.Version(t) // So that a change of a metaclass is not taken for one that no route knows of.
	if t.NoShortcuts || !t.findsAsUsual(h) {
		return route{mode: attrHooked}
	}
	r := *t.lookupRoute(typ, name, hash)
	switch {
	case r.mode == attrConstant && overridesInstance(r.value):
		return r.bound(h)
	case h.kind == KindType:
		if own := t.lookupRoute(h.Value().Class(), name, hash); own.mode != attrMissing {
			return own.unbound()
		}
	case h.shape() != nil:
		if i := h.shape().index(name); i >= 0 && typ.nslots+i > maxRouteIndex {
			return route{mode: attrHooked}
		} else if i >= 0 {
			return route{mode: attrOwn, index: uint16(typ.nslots + i)}
		}
	default:
		r.inDict = h.kind == KindModule || h.attrsAt != 0 && typ.flags&InstanceDict != 0
	}
	if r.mode == attrMissing && !typ.lacks(1<<SlotGetAttr) {
		r.value = t.Str(name)
	}
	return r.bound(h)
}

// findsAsUsual reports whether the __getattribute__ of h is the one that routes stand for.
func (t *Thread) findsAsUsual(h *Header) bool {
	switch h.kind {
	case KindType:
		return h.typ.Inherited(t, SlotGetAttribute, TypeType)
	case KindModule:
		return h.typ.Inherited(t, SlotGetAttribute, ModuleType)
	default:
		return h.typ.Inherited(t, SlotGetAttribute, ObjectType)
	}
}

// bound turns a route along the MRO of the type of h into one for h.
func (r route) bound(h *Header) route {
	attr := r.value
	if r.mode != attrConstant || attr.h.typ.lacks(1<<SlotGet) {
		return r
	}
	b, held := attr.Builtin(), heldFunction(attr)
	applies := b != nil && b.Owner != nil && h.typ.Inherits(b.Owner)
	switch typ := attr.h.typ; {
	case typ == FunctionType || applies && b.role == roleMethod:
		r.mode = attrMethod
	case applies && b.role == roleMember && b.slot <= maxRouteIndex:
		r.mode, r.index = attrOwn, uint16(b.slot)
	case applies && b.Owner == ObjectType && b.role == roleGetter && b.Name == SlotClass.Name() && h.kind != KindType:
		r.value = h.typ.Value()
	case applies && b.role == roleGetter:
		r.mode = attrGetter
	case h.kind == KindTuple && itemIndex(attr) >= 0:
		r.mode, r.index = attrItem, uint16(itemIndex(attr))
	case held.Absent():
		r.mode = attrDescriptor
	case typ == PropertyType:
		r.mode, r.value = attrProperty, held
	case typ == ClassMethodType:
		r.mode, r.value = attrClassMethod, held
	default:
		r.value = held
	}
	return r
}

// unbound turns a route along the MRO of a class into one for that class.
func (r route) unbound() route {
	attr := r.value
	if r.mode != attrConstant || bindsSelf(attr) || attr.h.typ.lacks(1<<SlotGet) {
		return r
	}
	switch held := heldFunction(attr); {
	case held.Absent() || attr.h.typ == PropertyType:
		r.mode = attrUnbound
	case attr.h.typ == ClassMethodType:
		r.mode, r.value = attrMethod, held
	default:
		r.value = held
	}
	return r
}

// An ItemDescriptor is the struct of a data descriptor that reads one item of a tuple.
type ItemDescriptor interface{ ItemIndex() int }

func itemIndex(attr Value) int {
	if d, ok := attr.Native().(ItemDescriptor); ok && attr.h.typ.shared && d.ItemIndex() <= maxRouteIndex {
		return d.ItemIndex()
	}
	return -1
}

// storeRoute returns the route for setting h.name.
func (t *Thread) storeRoute(h *Header, name string) *route {
	hash := t.hashText(name) ^ storeHash
	if r := t.routes.find(h.typ.version, h.shape(), name, hash); r != nil {
		return r
	}
	r := t.planStore(h, name)
	r.version, r.shape, r.hash = h.typ.Version(t), h.shape(), hash
	return t.keepRoute(&r, name)
}

func (t *Thread) planStore(h *Header, name string) route {
	typ, s, general := h.typ, h.shape(), route{mode: storeHooked}
	if t.NoShortcuts || h.attrsAt == 0 || !typ.Inherited(t, SlotSetAttr, ObjectType) || typ.nslots+maxShapeNames > maxRouteIndex {
		return general
	}
	switch attr := typ.Lookup(t, name); {
	case attr.Present() && attr.h.typ == MemberDescriptorType && typ.Inherits(attr.Builtin().Owner):
		return route{mode: storeOwn, index: uint16(attr.Builtin().slot)}
	case attr.Present() && isDataDescriptor(attr):
		return route{mode: storeDescriptor, value: attr}
	case typ.flags&InstanceDict == 0:
		return general
	case s == nil:
		return route{mode: storeInDict, value: t.Str(name)}
	case s.index(name) >= 0:
		return route{mode: storeOwn, index: uint16(typ.nslots + s.index(name))}
	}
	if next := t.extend(typ, s, name); next != nil {
		return route{mode: storeAppend, next: next}
	}
	return general
}
