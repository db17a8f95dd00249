package object

// Most big ints have a few words, and meet small ones. This file does that arithmetic without the
// temporaries, and the checks of size, that the general code needs.

import (
	"math/bits"
)

// maxMediumWords is the size up to which an operation is too quick to need the budget's consent.
const maxMediumWords = 32

// mediumBinary returns the zero Value unless a is a big int, both operands are of medium size, and
// the operation is a common one. Neither a divisor nor a shift is out of range.
func (t *Thread) mediumBinary(op Op, a, b Value) Value {
	x := a.bigInt()
	if x == nil || len(x.n.Bits()) > maxMediumWords || bits.UintSize != 64 {
		return Value{}
	}
	if op == Mod && b.IsSmall() && b.Small() > 0 && x.n.Sign() > 0 {
		var rest uint64
		for words, i := x.n.Bits(), len(x.n.Bits())-1; i >= 0; i-- {
			_, rest = bits.Div64(rest, uint64(words[i]), b.n)
		}
		return Int(int64(rest))
	}
	y := &t.smallOperand
	if other := b.bigInt(); other != nil {
		y = &other.n
	} else {
		y.SetInt64(b.Small())
	}
	if len(y.Bits()) > maxMediumWords || op != Add && op != Sub && op != Mul && (op != RShift || !b.IsSmall()) {
		return Value{}
	}
	z := &bigInt{Header: Header{typ: IntType, kind: KindBigInt}}
	switch op {
	case Add:
		z.n.Add(&x.n, y)
	case Sub:
		z.n.Sub(&x.n, y)
	case Mul:
		z.n.Mul(&x.n, y)
	default:
		z.n.Rsh(&x.n, uint(b.n))
	}
	if t.Owe(len(x.n.Bits()) * len(y.Bits()) / 16); z.n.IsInt64() {
		return Int(z.n.Int64())
	}
	t.account(bigIntBytes + cap(z.n.Bits())*wordBytes)
	return z.Value()
}
