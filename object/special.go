package object

import (
	"slices"
	"sync"
)

// A Slot names a special method, whose lookup each type caches.
type Slot uint8

// The slots. The binary operators follow in three runs, in the order of Op: plain,
// reflected and in-place.
const (
	SlotAbs Slot = iota
	SlotAEnter
	SlotAExit
	SlotAIter
	SlotANext
	SlotAwait
	SlotBool
	SlotCall
	SlotClass
	SlotContains
	SlotDel
	SlotDelAttr
	SlotDelete
	SlotDelItem
	SlotEnter
	SlotExit
	SlotFloat
	SlotFormat
	SlotGet
	SlotGetAttr
	SlotGetAttribute
	SlotGetItem
	SlotHash
	SlotIndex
	SlotInit
	SlotInstanceCheck
	SlotInt
	SlotInvert
	SlotIter
	SlotLen
	SlotMissing
	SlotNeg
	SlotNew
	SlotNext
	SlotPos
	SlotRepr
	SlotSet
	SlotSetAttr
	SlotSetItem
	SlotStr
	SlotSubclassCheck
	slotCompare
	slotBinary    = slotCompare + Slot(numComparisons)
	slotReflected = slotBinary + Slot(numOps)
	slotInPlace   = slotReflected + Slot(numOps)
	numSlots      = slotInPlace + Slot(numOps) - 1 // divmod has no in-place form.
)

var slotNames = [numSlots]string{
	"__abs__", "__aenter__", "__aexit__", "__aiter__", "__anext__", "__await__", "__bool__", "__call__", "__class__",
	"__contains__", "__del__", "__delattr__", "__delete__", "__delitem__", "__enter__", "__exit__", "__float__",
	"__format__", "__get__", "__getattr__", "__getattribute__", "__getitem__", "__hash__", "__index__", "__init__",
	"__instancecheck__", "__int__", "__invert__", "__iter__", "__len__", "__missing__", "__neg__", "__new__",
	"__next__", "__pos__", "__repr__", "__set__", "__setattr__", "__setitem__", "__str__", "__subclasscheck__",
	"__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__",
	"__add__", "__sub__", "__mul__", "__matmul__", "__truediv__", "__floordiv__", "__mod__", "__pow__",
	"__lshift__", "__rshift__", "__and__", "__or__", "__xor__", "__divmod__",
	"__radd__", "__rsub__", "__rmul__", "__rmatmul__", "__rtruediv__", "__rfloordiv__", "__rmod__", "__rpow__",
	"__rlshift__", "__rrshift__", "__rand__", "__ror__", "__rxor__", "__rdivmod__",
	"__iadd__", "__isub__", "__imul__", "__imatmul__", "__itruediv__", "__ifloordiv__", "__imod__", "__ipow__",
	"__ilshift__", "__irshift__", "__iand__", "__ior__", "__ixor__",
}

// Name returns the name of the special method.
func (s Slot) Name() string { return slotNames[s] }

// slotNamed returns one more than the Slot of that name, or 0 if there is none.
func slotNamed(name string) Slot {
	if len(name) < len("__x__") || name[0] != '_' || name[1] != '_' {
		return 0
	}
	return slotsByName()[name]
}

var slotsByName = sync.OnceValue(func() map[string]Slot {
	slots := make(map[string]Slot, numSlots)
	for i, name := range slotNames {
		slots[name] = Slot(i + 1)
	}
	return slots
})

// isWrapped reports whether CPython shows a built-in method for the slot as a slot wrapper.
func (s Slot) isWrapped() bool {
	return !slices.Contains([]Slot{SlotAEnter, SlotAExit, SlotEnter, SlotExit, SlotFormat, SlotInstanceCheck, SlotMissing, SlotSubclassCheck}, s)
}

// specials caches the lookups of a type's special methods. An entry is the zero Value
// until it is looked up; one that was not found is absent but not zero.
type specials [numSlots]Value

const specialsBytes = int(numSlots) * ValueBytes

// Special returns the special method of typ, unbound, or an absent Value.
func (t *Thread) Special(typ *Type, slot Slot) Value {
	if table := typ.special.Load(); table != nil && table[slot] != (Value{}) {
		return table[slot]
	}
	return t.findSpecial(typ, slot)
}

func (t *Thread) findSpecial(typ *Type, slot Slot) Value {
	notFound := Value{n: 1}
	table := typ.special.Load()
	if table == nil {
		table = new(specials)
		if typ.shared { // Filled before anyone can see it, and never written again.
			for s := range table {
				table[s] = notFound
			}
			for _, owner := range slices.Backward(typ.mro) {
				for name, v := range owner.frozenAttrs().byName {
					if s := slotNamed(name); s != 0 {
						table[s-1] = v
					}
				}
			}
		} else {
			t.Account(specialsBytes)
		}
		typ.special.Store(table)
	}
	if !typ.shared {
		table[slot] = typ.Lookup(t, slot.Name()).Or(notFound)
	}
	return table[slot]
}

// CallSpecial calls a method that was looked up on the type of self. Unlike Call, it
// does not root the result.
func (t *Thread) CallSpecial(method, self Value, args ...Value) (v Value, err error) {
	base := len(t.roots)
	t.roots = append(t.roots, self)
	t.pushFew(args)
	if method.h.typ == FunctionType {
		v, err = t.Runtime.CallFunction(method, self, t.Above(base+1))
	} else if b := method.Builtin(); b != nil && b.role == roleMethod && self.IsA(b.Owner) {
		return b.Invoke(t, base, len(args))
	} else {
		v, err = t.applySpecial(method, self, t.Above(base+1), nil)
	}
	t.Drop(base)
	return v, err
}

func (t *Thread) applySpecial(method, self Value, args, names []Value) (Value, error) {
	if bindsSelf(method) {
		return t.Apply(method, self, args, names)
	}
	bound, err := t.BindDescriptor(method, self, self.h.typ)
	if err != nil {
		return Value{}, err
	}
	base := len(t.roots)
	t.Push(bound)
	v, err := t.Apply(bound, Value{}, args, names)
	t.Drop(base)
	return v, err
}

// bindsSelf reports whether calling method with an instance first is the same as
// binding it to that instance and calling the result.
func bindsSelf(method Value) bool {
	typ := method.h.typ
	return typ == FunctionType || typ == WrapperDescriptorType || typ == MethodDescriptorType
}

// CallOptional calls the method of that name on the type of self, as Python does for
// special methods that have no Slot. It returns the zero Value if there is none.
func (t *Thread) CallOptional(self Value, name string, args ...Value) (Value, error) {
	method := self.h.typ.Lookup(t, name)
	if method.Absent() {
		return Value{}, nil
	}
	v, err := t.CallSpecial(method, self, args...)
	t.Push(v)
	return v, err
}
