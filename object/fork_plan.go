package object

// This file turns a type's description into the list of what a copy of it must mend.

import (
	"reflect"
	"strings"
	"sync"
	"time"
)

// A Freezer adjusts its own copy in a template, such as to mark it as stale. It may change no pointer that a fork copies.
type Freezer interface{ Frozen() }

// A Forker has work to do in each fork, before any Python runs there. If that fails, it is called again.
type Forker interface{ Forked(t *Thread) error }

// A Binding may be tied to something that a fork cannot have.
type Binding interface {
	// BoundTo returns that thing, as in "the open file 'a.txt'", or "".
	BoundTo() string
}

// A copyPlan says how to copy one type.
type copyPlan struct {
	typ       reflect.Type
	size      uintptr
	slots     []copySlot
	hasHeader bool
	// The interfaces that a pointer to it implements.
	isFreezer, isForker, isBinding bool

	withAttrs func() *copyPlan // That of withAttrs[typ].
}

// A copySlot is a part of a value that copying its bytes does not deal with.
type copySlot struct {
	offset uintptr
	typ    reflect.Type
	action copyAction
	fixed  bool
	target func() *copyPlan // Of what a pointer, a slice or a map has. It is lazy, since types have cycles.
}

type copyAction uint8

const (
	followPointer copyAction = iota
	followSlice
	followMap
	followString
	followInterface
	zero
	refuse // Unless it is zero.
)

var copyPlans sync.Map // A cache of copyPlanFor, by reflect.Type.

func copyPlanFor(typ reflect.Type) *copyPlan {
	if plan, ok := copyPlans.Load(typ); ok {
		return plan.(*copyPlan)
	}
	pointer := reflect.PointerTo(typ)
	plan := &copyPlan{
		typ: typ, size: typ.Size(), hasHeader: startsWithHeader(typ),
		isFreezer: pointer.Implements(reflect.TypeFor[Freezer]()),
		isForker:  pointer.Implements(reflect.TypeFor[Forker]()),
		isBinding: pointer.Implements(reflect.TypeFor[Binding]()),
	}
	plan.addSlots(typ, 0, false)
	plan.withAttrs = sync.OnceValue(func() *copyPlan { return copyPlanFor(pairOf(typ, reflect.TypeFor[Attrs]())) })
	stored, _ := copyPlans.LoadOrStore(typ, plan)
	return stored.(*copyPlan)
}

// pairOf returns a struct of two fields. Go never frees it, so its parts must be types of the program's own.
func pairOf(first, second reflect.Type) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "First", Type: first}, {Name: "Second", Type: second}})
}

func lazyPlan(typ reflect.Type) func() *copyPlan {
	return sync.OnceValue(func() *copyPlan { return copyPlanFor(typ) })
}

// isImmutable reports whether typ is one of the standard library's that forks can share.
func isImmutable(typ reflect.Type) bool {
	return typ == reflect.TypeFor[time.Time]() || typ == reflect.TypeFor[*time.Location]() || typ == reflect.TypeFor[reflect.Type]()
}

func (p *copyPlan) addSlots(typ reflect.Type, offset uintptr, fixed bool) {
	add := func(action copyAction, target func() *copyPlan) {
		p.slots = append(p.slots, copySlot{offset, typ, action, fixed, target})
	}
	switch kind := typ.Kind(); {
	case isImmutable(typ):
	case kind == reflect.Struct && (isTransparent(typ) || isFlat(typ) || strings.HasPrefix(typ.PkgPath(), "crypto/")):
		p.addFields(typ, offset, fixed)
	case kind == reflect.Array:
		for i := 0; i < typ.Len() && !isFlat(typ.Elem()); i++ {
			p.addSlots(typ.Elem(), offset+uintptr(i)*typ.Elem().Size(), fixed)
		}
	case kind == reflect.Pointer:
		add(followPointer, lazyPlan(typ.Elem()))
	case kind == reflect.Slice:
		add(followSlice, lazyPlan(typ.Elem()))
	case kind == reflect.Map:
		add(followMap, sync.OnceValue(func() *copyPlan { return copyPlanFor(pairOf(typ.Key(), typ.Elem())) }))
	case kind == reflect.Interface:
		add(followInterface, nil)
	case kind == reflect.String:
		add(followString, nil)
	case !isFlat(typ):
		add(refuse, nil)
	}
}

func (p *copyPlan) addFields(typ reflect.Type, offset uintptr, fixed bool) {
	for field := range typ.Fields() {
		switch at, rule := offset+field.Offset, ruleOf(field); rule {
		case ordinaryField, weakField, fixedField:
			p.addSlots(field.Type, at, fixed || rule == fixedField)
		case ownField, cacheField:
			p.slots = append(p.slots, copySlot{offset: at, typ: field.Type, action: zero})
		case hostField:
			p.slots = append(p.slots, copySlot{offset: at, typ: field.Type, action: refuse})
		case sharedField:
		default:
			panic("object: the field " + typ.String() + "." + field.Name + " has an unknown tag")
		}
	}
}

// kindPlans are those of the kernel's own structs.
var kindPlans = sync.OnceValue(func() (plans [KindNative]*copyPlan) {
	for kind, typ := range map[Kind]reflect.Type{
		KindInstance: reflect.TypeFor[instance](), KindBigInt: reflect.TypeFor[bigInt](), KindBoxedFloat: reflect.TypeFor[boxedFloat](),
		KindComplex: reflect.TypeFor[Complex](), KindStr: reflect.TypeFor[Str](), KindBytes: reflect.TypeFor[Bytes](),
		KindByteArray: reflect.TypeFor[ByteArray](), KindTuple: reflect.TypeFor[Tuple](), KindList: reflect.TypeFor[List](),
		KindDict: reflect.TypeFor[Dict](), KindSet: reflect.TypeFor[Set](), KindSlice: reflect.TypeFor[Slice](),
		KindCell: reflect.TypeFor[Cell](), KindType: reflect.TypeFor[Type](), KindModule: reflect.TypeFor[Module](),
		KindException: reflect.TypeFor[Exception](), KindBuiltin: reflect.TypeFor[Builtin](), KindBound: reflect.TypeFor[Bound](),
	} {
		plans[kind] = copyPlanFor(typ)
	}
	return plans
})

// planOf returns the plan of the struct that h starts, without any Attrs after it.
func planOf(h *Header) *copyPlan {
	switch {
	case h.kind == KindNative:
		return copyPlanFor(reflect.TypeOf(h.Value().Native()).Elem())
	case h.kind == KindStr && !isShareable(h):
		return copyPlanFor(reflect.TypeFor[longStr]())
	}
	return kindPlans()[h.kind]
}

// isShareable reports whether forks can have an object in common, provided that they have all that it leads to.
func isShareable(h *Header) bool {
	if s := h.Value().Str(); s != nil && s.long() != nil && !s.ASCII() {
		return false // Indexing it writes a table.
	}
	switch h.typ {
	case StrType, BytesType, IntType, FloatType, ComplexType, TupleType:
		return true
	}
	return false
}
