package eval

import "github.com/gopy/gopy/object"

// A masked is "arithmetic & mask", as hashes and random generators are written. If the mask fits 64
// bits, only the low 64 bits of each operand matter, so wrapping arithmetic gives the result
// without making the wide ints on the way.
type masked struct {
	general    expr
	term, mask *term
}

// A term is an operation that is computed modulo 2**64, or else a leaf: a node that has no effects.
type term struct {
	op          object.Op
	left, right *term
	leaf        operand
}

// maxTermDepth bounds the recursion through terms.
const maxTermDepth = 6

// binaryNode is any of the nodes that embed a binary.
type binaryNode interface{ base() *binary }

func (n *binary) base() *binary { return n }

// withMask returns the node for an And.
func withMask(n *binary, general expr) expr {
	t, mask := termOf(n.left, maxTermDepth), termOf(n.right, 0)
	if t == nil || mask == nil || !t.widens() || mask.leaf.constant.IsSmall() && uint64(mask.leaf.constant.Small()) < 1<<31 {
		return general
	}
	return &masked{general: general, term: t, mask: mask}
}

// termOf returns nil unless the node is arithmetic on variables and constants.
func termOf(node expr, depth int) *term {
	if o := operandOf(node); o.slot >= 0 || o.constant.Present() || o.name != nil {
		return &term{leaf: o}
	}
	b, ok := node.(binaryNode)
	if !ok || depth == 0 {
		return nil
	}
	n, inner := b.base(), depth-1
	switch n.op {
	case object.Add, object.Sub, object.Mul, object.And, object.Or, object.Xor:
	case object.LShift, object.RShift:
		if k, ok := n.right.(*constant); !ok || !k.v.IsSmall() || uint64(k.v.Small()) > 64 {
			return nil
		}
		if n.op == object.RShift { // It brings high bits down, so its operand must have none.
			inner = 0
		}
	default:
		return nil
	}
	if t := (&term{op: n.op, left: termOf(n.left, inner), right: termOf(n.right, inner)}); t.left != nil && t.right != nil {
		return t
	}
	return nil
}

// widens reports whether the term can make more than 64 bits out of operands that fit them.
func (t *term) widens() bool {
	return t.left != nil && (t.op == object.Mul || t.op == object.LShift || t.op == object.Add || t.left.widens() || t.right.widens())
}

// value returns the low 64 bits of a term whose leaves are ints from 0 up to 2**64, and otherwise false.
func (t *term) value(f *frame) (uint64, bool) {
	if t.left == nil {
		v := t.leaf.peek(f)
		if t.leaf.name != nil {
			v = t.leaf.name.cached(f)
		}
		return v.AsUint64()
	}
	x, ok := t.left.value(f)
	if !ok {
		return 0, false
	}
	y, ok := t.right.value(f)
	switch t.op {
	case object.Add:
		return x + y, ok
	case object.Sub:
		return x - y, ok
	case object.Mul:
		return x * y, ok
	case object.And:
		return x & y, ok
	case object.Or:
		return x | y, ok
	case object.Xor:
		return x ^ y, ok
	case object.LShift:
		return x << y, ok
	default:
		return x >> y, ok
	}
}

func (n *masked) eval(f *frame) (Value, error) {
	if mask, ok := n.mask.value(f); ok {
		if low, ok := n.term.value(f); ok {
			return f.t.Uint64(low & mask), nil
		}
	}
	return n.general.eval(f)
}
