package object

// An Op is a binary operator.
type Op uint8

// The binary operators.
const (
	Add Op = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	DivMod
	numOps
)

// Slot returns the operator's method, such as __add__.
func (op Op) Slot() Slot { return slotBinary + Slot(op) }

// Reflected returns the operator's reflected method, such as __radd__.
func (op Op) Reflected() Slot { return slotReflected + Slot(op) }

// InPlace returns the operator's in-place method, such as __iadd__.
func (op Op) InPlace() Slot { return slotInPlace + Slot(op) }

// A ModularPower is a native number that works out pow(base, exponent, modulus) as any of the three, or returns NotImplemented.
type ModularPower interface {
	PowMod(t *Thread, base, exponent, modulus Value) (Value, error)
}

func (op Op) symbol(inPlace bool) string {
	symbol := [...]string{"+", "-", "*", "@", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "divmod()"}[op]
	switch {
	case inPlace:
		return symbol + "="
	case op == Pow:
		return "** or pow()"
	}
	return symbol
}

// Binary returns a op b.
func (t *Thread) Binary(op Op, a, b Value) (Value, error) {
	if a.h.kind <= KindStr && a.h.typ.shared {
		if v, err := t.exactBinary(op, a, b); v != NotImplemented {
			return v, err
		}
	}
	return t.dispatchBinary(op, a, b, false)
}

// InPlace returns the value that "a op= b" assigns.
func (t *Thread) InPlace(op Op, a, b Value) (Value, error) {
	if op == Add && a.h.typ == StrType && b.h.typ == StrType {
		return t.appendStr(a.Str(), b.Str())
	}
	if v, err := t.exactBinary(op, a, b); v != NotImplemented {
		return v, err
	}
	if method := t.Special(a.h.typ, op.InPlace()); method.Present() && !t.isSequenceOperator(method, op, b) {
		if v, err := t.CallSpecial(method, a, b); v != NotImplemented {
			return v, err
		}
	}
	return t.dispatchBinary(op, a, b, true)
}

// exactBinary handles the operands whose types cannot override anything.
func (t *Thread) exactBinary(op Op, a, b Value) (Value, error) {
	switch x, y := a.h.typ, b.h.typ; {
	case t.NoShortcuts:
	case x == IntType && (y == IntType || y == BoolType):
		return t.IntBinary(op, a, b)
	case x == FloatType && (y == FloatType || y == IntType) || x == IntType && y == FloatType:
		return t.FloatBinary(op, a, b)
	case x == StrType && y == StrType && op == Add:
		return t.Concat(a.Str(), b.Str())
	}
	return NotImplemented, nil
}

// isSequenceOperator reports whether method is a built-in sequence's concatenation or
// repetition, which gives the other operand the first try and raises its own errors.
func (t *Thread) isSequenceOperator(method Value, op Op, other Value) bool {
	if op != Add && op != Mul || method.h.kind != KindBuiltin || other.h.typ == IntType {
		return false
	}
	owner := method.Builtin().Owner
	return owner != nil && owner != other.h.typ && t.Special(owner, SlotGetItem).Present() && t.Special(owner, Mul.Slot()).Present() &&
		t.Special(owner, Sub.Slot()).Absent()
}

func (t *Thread) dispatchBinary(op Op, a, b Value, inPlace bool) (Value, error) {
	x, y := a.h.typ, b.h.typ
	left := t.Special(x, op.Slot())
	if left.Present() && (x == y || !y.Inherits(x) && !t.isSequenceOperator(left, op, b)) { // Nothing can come before it.
		if v, err := t.CallSpecial(left, a, b); v != NotImplemented {
			return v, err
		}
		left = Value{}
	}
	var right, lastLeft, lastRight Value
	if x != y {
		right = t.Special(y, op.Reflected())
		if left.Present() && t.isSequenceOperator(left, op, b) {
			lastLeft, left = left, Value{}
			if inPlace {
				lastLeft = t.Special(x, op.InPlace()).Or(lastLeft)
			}
		}
		if right.Present() && t.isSequenceOperator(right, op, a) {
			lastRight, right = right, Value{}
		}
	}
	if right.Present() && left.Present() && y.Inherits(x) && right != t.Special(x, op.Reflected()) {
		if v, err := t.CallSpecial(right, b, a); v != NotImplemented {
			return v, err
		}
		right = Value{}
	}
	for i, method := range [...]Value{left, right, lastLeft, lastRight} {
		if method.Absent() {
			continue
		}
		self, other := a, b
		if i%2 == 1 {
			self, other = b, a
		}
		if i >= 2 && op == Mul && !t.IsIndex(other) {
			return Value{}, t.Raise(TypeError, "can't multiply sequence by non-int of type '%s'", other.TypeName())
		}
		if v, err := t.CallSpecial(method, self, other); v != NotImplemented {
			return v, err
		}
	}
	return Value{}, t.unsupported(op, a, b, inPlace)
}

func (t *Thread) unsupported(op Op, a, b Value, inPlace bool) error {
	hint := ""
	if fn := a.Builtin(); fn != nil && op == RShift && fn.Name == "print" {
		hint = `. Did you mean "print(<message>, file=<output_stream>)"?`
	}
	return t.Raise(TypeError, "unsupported operand type(s) for %s: '%s' and '%s'%s", op.symbol(inPlace), a.TypeName(), b.TypeName(), hint)
}

// Unary applies SlotNeg, SlotPos, SlotInvert or SlotAbs.
func (t *Thread) Unary(slot Slot, v Value) (Value, error) {
	if v.h.typ == IntType {
		return t.IntUnary(slot, v)
	}
	if method := t.Special(v.h.typ, slot); method.Present() {
		return t.CallSpecial(method, v)
	}
	name := "abs()"
	switch slot {
	case SlotNeg:
		name = "unary -"
	case SlotPos:
		name = "unary +"
	case SlotInvert:
		name = "unary ~"
	default:
	}
	return Value{}, t.Raise(TypeError, "bad operand type for %s: '%s'", name, v.TypeName())
}

// Truth returns bool(v).
func (t *Thread) Truth(v Value) (bool, error) {
	typ := v.h.typ
	switch {
	case v.h == &boolHeader || v.h == &intHeader:
		return v.n != 0, nil
	case v.h == &noneHeader:
		return false, nil
	case v.h == &floatHeader:
		return v.PlainFloat() != 0, nil
	}
	if overridden := typ.overridden(); overridden&(1<<SlotBool|1<<SlotLen) == 0 {
		if n := storedLen(v); n >= 0 || overridden&coreBase == 0 {
			return n != 0, nil
		}
	}
	if method := t.Special(typ, SlotBool); method.Present() {
		if method.IsNone() {
			return false, t.Raise(TypeError, "'%s' cannot be interpreted as a boolean", v.TypeName())
		}
		result, err := t.CallSpecial(method, v)
		if err == nil && !result.IsBool() {
			err = t.Raise(TypeError, "__bool__ should return bool, returned %s", result.TypeName())
		}
		return result == True, err
	}
	if t.Special(typ, SlotLen).Present() {
		n, err := t.Len(v)
		return n > 0, err
	}
	return true, nil
}
