package object

import (
	"cmp"
	"math"
	"math/big"
	"strings"
)

// A Comparison is one of the rich comparisons.
type Comparison uint8

// The comparisons.
const (
	Lt Comparison = iota
	Le
	Eq
	Ne
	Gt
	Ge
	numComparisons
)

// Slot returns the comparison's method, such as __lt__.
func (c Comparison) Slot() Slot { return slotCompare + Slot(c) }

// Swapped returns the comparison that holds with the operands exchanged.
func (c Comparison) Swapped() Comparison { return [...]Comparison{Gt, Ge, Eq, Ne, Lt, Le}[c] }

// Unordered is the order of two values when one is a NaN.
const Unordered = 2

// Holds reports whether c holds of two values whose order is -1, 0, 1 or Unordered.
func (c Comparison) Holds(order int) bool {
	return [...]uint8{0b0001, 0b0011, 0b0010, 0b1101, 0b0100, 0b0110}[c]>>(order+1)&1 != 0
}

// Comparisons returns the six comparison methods of a type. Compare returns
// NotImplemented for an operand that it does not know.
func Comparisons(compare func(t *Thread, c Comparison, self, other Value) (Value, error)) Methods {
	methods := make(Methods, numComparisons)
	for c := range numComparisons {
		methods[c] = Method{Name: c.Slot().Name(), Params: "value, /", Func: func(t *Thread, self Value, args Args) (Value, error) {
			return compare(t, c, self, args[0])
		}}
	}
	return methods
}

// Operators returns the methods, plain and reflected, of binary operators. Apply gets the
// operands in their written order, and returns NotImplemented for one that it does not know.
func Operators(apply func(t *Thread, op Op, a, b Value) (Value, error), ops ...Op) Methods {
	methods := make(Methods, 0, 2*len(ops))
	for _, op := range ops {
		methods = append(methods,
			Method{Name: op.Slot().Name(), Params: "value, /", Func: func(t *Thread, self Value, args Args) (Value, error) {
				return apply(t, op, self, args[0])
			}},
			Method{Name: op.Reflected().Name(), Params: "value, /", Func: func(t *Thread, self Value, args Args) (Value, error) {
				return apply(t, op, args[0], self)
			}})
	}
	return methods
}

// Compare returns the result of a rich comparison, which need not be a bool.
func (t *Thread) Compare(c Comparison, a, b Value) (Value, error) {
	x, y := a.h.typ, b.h.typ
	switch {
	case t.NoShortcuts:
	case a.h == &intHeader && b.h == &intHeader:
		return Bool(c.Holds(cmp.Compare(int64(a.n), int64(b.n)))), nil
	case x == StrType && y == StrType:
		return t.CompareText(c, a.Str().s, b.Str().s)
	case (x == IntType || x == FloatType) && (y == IntType || y == FloatType):
		return Bool(c.Holds(t.NumberOrder(a, b))), nil
	case x == y && (x == TupleType || x == ListType):
		t.roots = append(t.roots, a, b)
		base := len(t.roots) - 2
		v, err := t.CompareItems(c, a, b)
		t.Drop(base)
		return v, err
	case (c == Eq || c == Ne) && a.h.kind != KindFloat && a.h.kind != KindBoxedFloat && (a != b || x.lacks(equalitySlots|coreBase)):
		if equal, sure := simplyEqual(a, b); sure {
			return Bool(equal == (c == Eq)), nil
		}
	}
	first, second, how := a, b, c
	if x != y && y.Inherits(x) {
		first, second, how = b, a, c.Swapped()
	}
	if v, err := t.askToCompare(how, first, second); v != NotImplemented {
		return v, err
	}
	if v, err := t.askToCompare(how.Swapped(), second, first); v != NotImplemented {
		return v, err
	}
	if c == Eq || c == Ne {
		return Bool((a == b) == (c == Eq)), nil
	}
	symbol := [...]string{"<", "<=", "==", "!=", ">", ">="}[c]
	return Value{}, t.Raise(TypeError, "'%s' not supported between instances of '%s' and '%s'", symbol, a.TypeName(), b.TypeName())
}

func (t *Thread) askToCompare(c Comparison, self, other Value) (Value, error) {
	method := t.Special(self.h.typ, c.Slot())
	if method.Absent() || c == Eq && self != other && self.h.typ.Inherited(t, c.Slot(), ObjectType) {
		return NotImplemented, nil
	}
	return t.CallSpecial(method, self, other)
}

// CompareText compares the contents of two strs, or of two bytes.
func (t *Thread) CompareText(c Comparison, a, b string) (Value, error) {
	if c == Eq || c == Ne {
		return Bool((a == b) == (c == Eq)), t.SpendBytes(min(len(a), len(b)) / 4)
	}
	return Bool(c.Holds(strings.Compare(a, b))), t.SpendBytes(min(len(a), len(b)) / 4)
}

// Test returns the truth of a rich comparison.
func (t *Thread) Test(c Comparison, a, b Value) (bool, error) {
	v, err := t.Compare(c, a, b)
	if err != nil {
		return false, err
	}
	return t.Truth(v)
}

// Less returns the truth of a < b.
func (t *Thread) Less(a, b Value) (bool, error) {
	if a.h == &intHeader && b.h == &intHeader {
		return int64(a.n) < int64(b.n), nil
	}
	return t.Test(Lt, a, b)
}

// Equal reports whether a is b or a == b, as containers compare their items.
func (t *Thread) Equal(a, b Value) (bool, error) {
	if equal, sure := simplyEqual(a, b); sure && (!t.NoShortcuts || a == b) {
		return equal, nil
	}
	return t.Test(Eq, a, b)
}

// simplyEqual is Equal if that is sure to be quick and to run no Python.
func simplyEqual(a, b Value) (equal, sure bool) {
	x, y := a.h.typ, b.h.typ
	switch {
	case a.h == b.h:
		return a.n == b.n, a.n == b.n || a.h != &floatHeader
	case x == StrType && y == StrType:
		return len(a.Str().s) < 1024 && a.Str().Equals(b.Str()), len(a.Str().s) < 1024
	}
	// An object that compares by identity is unequal to any other, unless that has an __eq__ of its own.
	// So is a str to all but strs, though -b warns of bytes.
	first, second := x.overridden(), y.overridden()
	switch {
	case (first|second)&equalitySlots != 0:
		return false, false
	case a.h.kind == KindStr && b.h.kind == KindStr:
		return len(a.Str().s) < 1024 && a.Str().Equals(b.Str()), len(a.Str().s) < 1024
	}
	return false, first&second&coreBase == 0 || (a.h.kind == KindStr || b.h.kind == KindStr) && a.h.kind != KindBytes && b.h.kind != KindBytes
}

// plainlyEqual reports whether a, which may be absent, equals b for a reason that is quick to
// see: they are one object, equal short strs, or short tuples of those.
func plainlyEqual(a, b Value) bool {
	switch {
	case a == b:
		return true
	case a.h == nil || a.h.typ != b.h.typ:
		return false
	case a.h.typ == StrType:
		return len(a.Str().s) < 1024 && a.Str().s == b.Str().s
	}
	return a.h.typ == TupleType && plainlyEqualItems(a.Tuple().Items, b.Tuple().Items)
}

func plainlyEqualItems(a, b []Value) bool {
	if len(a) != len(b) || len(a) > maxPlainItems {
		return false
	}
	for i, x := range a {
		if y := b[i]; x != y && (x.h.typ != StrType || !plainlyEqual(x, y)) {
			return false
		}
	}
	return true
}

// CompareItems compares two lists or two tuples item by item. The caller has rooted both.
func (t *Thread) CompareItems(c Comparison, first, second Value) (Value, error) {
	a, b := ItemsOf(first), ItemsOf(second)
	if first.h.kind == KindList && len(*a) != len(*b) && (c == Eq || c == Ne) {
		return Bool(c == Ne), nil
	}
	for i := 0; i < len(*a) && i < len(*b); i++ {
		last := min(len(*a), len(*b), (i|63)+1) - 1
		for left, right := (*a)[:last], (*b)[:last]; i < last && left[i] == right[i]; {
			i++
		}
		x, y := (*a)[i], (*b)[i]
		if i%64 == 63 {
			if err := t.Spend(16); err != nil {
				return Value{}, err
			}
		}
		if x == y {
			continue
		}
		if x.h == &intHeader && y.h == &intHeader {
			return Bool(c.Holds(cmp.Compare(int64(x.n), int64(y.n)))), nil
		}
		if err := t.Enter(" in comparison"); err != nil {
			return Value{}, err
		}
		v, err := t.compareUnequal(c, x, y)
		t.Leave()
		if err != nil || v.Present() && i < len(*a) && i < len(*b) {
			return v, err
		}
	}
	return Bool(c.Holds(cmp.Compare(len(*a), len(*b)))), nil
}

// compareUnequal returns the zero Value if x equals y, and otherwise their comparison.
func (t *Thread) compareUnequal(c Comparison, x, y Value) (Value, error) {
	switch equal, err := t.Equal(x, y); {
	case equal || err != nil:
		return Value{}, err
	case c == Eq || c == Ne:
		return Bool(c == Ne), nil
	}
	return t.Compare(c, x, y)
}

// NumberOrder compares two ints or floats exactly, and returns -1, 0, 1 or Unordered.
func (t *Thread) NumberOrder(a, b Value) int {
	x, xFloat := a.AsFloat()
	y, yFloat := b.AsFloat()
	switch {
	case x != x || y != y:
		return Unordered
	case xFloat && yFloat:
		return cmp.Compare(x, y)
	case xFloat:
		return -intFloatOrder(b, x)
	case yFloat:
		return intFloatOrder(a, y)
	case a.bigInt() == nil && b.bigInt() == nil:
		return cmp.Compare(int64(a.n), int64(b.n))
	}
	i, j := a.Big(), b.Big()
	t.Owe(min(len(i.Bits()), len(j.Bits())) / 16)
	return i.Cmp(j)
}

func intFloatOrder(i Value, f float64) int {
	const exact = 1 << 53
	if n, ok := i.AsInt64(); ok && -exact < n && n < exact {
		return cmp.Compare(float64(n), f)
	}
	n := i.Big()
	switch {
	case math.IsInf(f, 0):
		return cmp.Compare(0, f)
	case n.BitLen() > 1024:
		return n.Sign()
	}
	return new(big.Float).SetInt(n).Cmp(big.NewFloat(f))
}
