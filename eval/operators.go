package eval

import (
	"math/bits"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

//go:generate go run ./internal/gen

func operatorOf(op ast.Operator) object.Op {
	return [...]object.Op{
		object.Add, object.Sub, object.Mul, object.MatMul, object.TrueDiv, object.Mod, object.Pow,
		object.LShift, object.RShift, object.Or, object.Xor, object.And, object.FloorDiv,
	}[op]
}

// operands are the two sides of an operator, with what its specialised nodes read directly.
type operands struct {
	leftSlot, rightSlot int
	constant            Value
	left, right         expr
	at                  site
}

// operands returns the shape too, as package gen spells it.
func (c *compiler) operands(left, right expr, at site) (operands, string) {
	n := operands{leftSlot: c.slotOf(left), rightSlot: c.slotOf(right), left: left, right: right, at: at}
	shape := []byte("XX")
	for i, node := range [...]expr{left, right} {
		if k, ok := node.(*constant); ok && n.constant.Absent() {
			n.constant, shape[i] = k.v, 'C'
		} else if c.slotOf(node) >= 0 {
			shape[i] = 'L'
		}
	}
	if c.t.NoShortcuts {
		return n, ""
	}
	return n, string(shape)
}

func (n *operands) both(f *frame) (a, b Value, err error) {
	if uint(n.leftSlot) < uint(len(f.locals)) {
		a = f.locals[n.leftSlot]
	}
	if a.Absent() {
		if a, err = n.left.eval(f); err != nil {
			return a, b, err
		}
	}
	if uint(n.rightSlot) < uint(len(f.locals)) && f.locals[n.rightSlot].Present() {
		return a, f.locals[n.rightSlot], nil
	}
	switch right := n.right.(type) {
	case *constant:
		return a, right.v, nil
	case *global:
		if b = right.cached(f); b.Present() {
			return a, b, nil
		}
	}
	if n.leftSlot >= 0 {
		b, err = n.right.eval(f)
	} else {
		b, err = f.evalHolding(n.right, a)
	}
	return a, b, err
}

// unbound returns the error for an operand that a specialised node found to have no value.
func (n *operands) unbound(f *frame, a Value) (err error) {
	if a.Absent() {
		_, err = n.left.eval(f)
	} else {
		_, err = n.right.eval(f)
	}
	return err
}

// mixed returns an unboxed int and an unboxed float, in either order, as floats.
func mixed(a, b Value) (x, y float64, ok bool) {
	if a.IsSmall() {
		return float64(a.Small()), b.PlainFloat(), b.IsPlainFloat()
	}
	return a.PlainFloat(), float64(b.Small()), a.IsPlainFloat() && b.IsSmall()
}

type binary struct {
	operands
	op     object.Op
	update update
}

// An update says whether the result of an operator replaces its left operand.
type update uint8

const (
	noUpdate   update = iota
	augmented         // As in "a += b".
	spelledOut        // As in "a = a + b", which for a str may fill the same room.
)

func (c *compiler) binary(op object.Op, left, right expr, at site, how update) expr {
	if v := c.fold(op, left, right); v.Present() {
		return &constant{c.keep(v)}
	}
	operands, shape := c.operands(left, right, at)
	if k := operands.constant; (shape == "LC" || shape == "XC") && k.IsSmall() && k.Small() > 0 && k.Small()&(k.Small()-1) == 0 {
		if op == object.Mod || op == object.FloorDiv {
			return &byPowerOfTwo{binary{operands, op, how}, uint8(bits.TrailingZeros64(uint64(k.Small())))}
		}
	}
	return specializeBinary(binary{operands, op, how}, shape)
}

// maxFoldedBits is more than any result of fold has.
const maxFoldedBits = 1 << 15

// fold returns the value of an operation on two small constants, or the zero Value.
func (c *compiler) fold(op object.Op, left, right expr) Value {
	a, aConstant := left.(*constant)
	b, bConstant := right.(*constant)
	if !aConstant || !bConstant || !a.v.IsInt() || !b.v.IsSmall() || a.v.IsBool() || a.v.Big().BitLen() > 128 ||
		(op == object.Pow || op == object.LShift) && b.v.Small() > 128 {
		return Value{}
	}
	v, err := c.t.Binary(op, a.v, b.v)
	if err != nil {
		c.must(c.t.Spend(0)) // Or the nodes would depend on the budget.
		return Value{}       // It is raised when the code runs.
	}
	return v
}

func (n *binary) eval(f *frame) (Value, error) {
	a, b, err := n.both(f)
	if err != nil {
		return Value{}, err
	}
	return n.apply(f, a, b)
}

func (n *binary) apply(f *frame, a, b Value) (v Value, err error) {
	switch {
	case a.Absent() || b.Absent():
		return Value{}, n.unbound(f, a)
	case a.Type() == object.IntType && !f.t.NoShortcuts && (b.Type() == object.IntType || b.IsBool()) && n.op != object.MatMul:
		v, err = f.t.IntBinary(n.op, a, b)
	case n.update == augmented || n.update == spelledOut && a.Type() == object.StrType && b.Type() == object.StrType:
		v, err = f.t.InPlace(n.op, a, b)
	default:
		v, err = f.t.Binary(n.op, a, b)
	}
	return f.finish(n.at, v, err)
}

// byPowerOfTwo is % or // by a constant for which a mask or a shift replaces the division.
type byPowerOfTwo struct {
	binary
	shift uint8
}

func (n *byPowerOfTwo) eval(f *frame) (a Value, err error) {
	if uint(n.leftSlot) < uint(len(f.locals)) {
		a = f.locals[n.leftSlot]
	} else if a, err = n.left.eval(f); err != nil {
		return Value{}, err
	}
	switch {
	case !a.IsSmall():
		return n.apply(f, a, n.constant)
	case n.op == object.Mod:
		return object.Int(a.Small() & (n.constant.Small() - 1)), nil
	}
	return object.Int(a.Small() >> (n.shift & 63)), nil
}

type unary struct {
	slot    object.Slot
	operand expr
	at      site
}

func (c *compiler) unary(e *ast.UnaryOp) expr {
	if e.Op == ast.Not {
		if branches(e.Operand) { // Outside a condition, CPython takes its value and tests that again.
			return &boolValue{&truth{operandOf(c.expr(e.Operand)), c.site(e.Operand), true}}
		}
		return &boolValue{negated(c.cond(e.Operand))}
	}
	n := &unary{[...]object.Slot{ast.Invert: object.SlotInvert, ast.UAdd: object.SlotPos, ast.USub: object.SlotNeg}[e.Op], c.expr(e.Operand), c.site(e)}
	if k, ok := n.operand.(*constant); ok && !k.v.IsBool() {
		if v, err := c.t.Unary(n.slot, k.v); err == nil {
			return &constant{c.keep(v)}
		}
	}
	return n
}

func (n *unary) eval(f *frame) (Value, error) {
	v, err := n.operand.eval(f)
	switch {
	case err != nil:
		return Value{}, err
	case n.slot != object.SlotNeg:
	case v.IsPlainFloat():
		return object.Float(-v.PlainFloat()), nil
	case v.IsSmall() && v.Small() != -v.Small():
		return object.Int(-v.Small()), nil
	}
	v, err = f.t.Unary(n.slot, v)
	return f.finish(n.at, v, err)
}
