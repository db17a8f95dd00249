package object

// This file tells in one test whether a class leaves a protocol to its built-in base, so that the
// kernel can do the work itself, for subclasses too.

import "slices"

// A slotSet has a bit for each Slot that is not a binary operator, and those below.
type slotSet uint64

const (
	// coreBase means that the type is, or inherits from, a container or a number among coreTypes.
	coreBase slotSet = 1 << (slotBinary + iota)
	// foreignLayout means that instances are not stored as those of object are.
	foreignLayout
	slotsKnown

	descriptorSlots slotSet = 1<<SlotGet | 1<<SlotSet | 1<<SlotDelete
	equalitySlots   slotSet = 1<<(slotCompare+Slot(Eq)) | 1<<(slotCompare+Slot(Ne))
	comparisonSlots slotSet = 1<<slotBinary - 1<<slotCompare
)

func (s Slot) set() slotSet { return 1 << s & (coreBase - 1) }

// coreTypes are those whose protocols the kernel knows by the kind of an instance.
var coreTypes = [...]*Type{ObjectType, TypeType, IntType, FloatType, StrType, BytesType, TupleType, ListType, DictType, SetType, FrozenSetType}

// lacks reports whether no class in the type's MRO defines any of slots, other than coreTypes.
func (typ *Type) lacks(slots slotSet) bool {
	return typ.overrides.Load()&uint64(slots|slotsKnown) == uint64(slotsKnown) || typ.mayLack(slots)
}

//go:noinline
func (typ *Type) mayLack(slots slotSet) bool { return typ.overridden()&slots == 0 }

// Keeps reports whether an instance of typ is sure to have the special method of its base among
// object, type, int, float, str, bytes, tuple, list, dict, set and frozenset, or none if that has none.
// The slot is no binary operator.
func (typ *Type) Keeps(slot Slot) bool { return typ.overridden()>>(slot&63)&1 == 0 }

func (typ *Type) overridden() slotSet {
	if known := typ.overrides.Load(); known != 0 {
		return slotSet(known)
	}
	return typ.findOverridden()
}

func (typ *Type) findOverridden() slotSet {
	found := slotsKnown
	if len(typ.mro) == 0 || typ.mro[len(typ.mro)-1] != ObjectType {
		found |= coreBase // A custom order, or none yet: no rule about the others holds.
		found |= comparisonSlots | 1<<SlotHash | 1<<SlotNew | 1<<SlotInit | 1<<SlotRepr | 1<<SlotStr | 1<<SlotFormat | 1<<SlotGetAttribute
	}
	if typ.BuiltinBase().layout != ObjectType {
		found |= foreignLayout
	}
	for _, c := range typ.mro {
		switch i := slices.Index(coreTypes[:], c); {
		case i < 0:
			found |= c.defined()
		case c != ObjectType && c != TypeType:
			found |= coreBase
		}
	}
	typ.overrides.Store(uint64(found))
	return found
}

// defined returns the slots that are in the type's own __dict__.
func (typ *Type) defined() slotSet {
	found := slotSet(typ.ownSlots.Load())
	if found != 0 {
		return found
	}
	if typ.shared {
		for _, name := range typ.frozenAttrs().names {
			found |= (slotNamed(name) - 1).set()
		}
	} else {
		for key := range typ.dict.All() {
			if name := key.Str(); name != nil {
				found |= (slotNamed(name.s) - 1).set()
			}
		}
	}
	typ.ownSlots.Store(uint64(found | slotsKnown))
	return found | slotsKnown
}

// forgetSlots is called when a special method of a class may have changed.
func (typ *Type) forgetSlots() {
	typ.special.Store(nil)
	typ.overrides.Store(0)
}
