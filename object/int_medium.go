package object

// Most big ints have a few words, and meet small ones. This file does that arithmetic in scratch space,
// without the checks of size that the general code needs, and copies only the result.

import (
	"math/big"
	"math/bits"
)

// maxMediumWords is the size up to which an operation is too quick to need the budget's consent.
const maxMediumWords = 32

type intScratch struct{ x, y, z, rest big.Int }

// medium returns an int, which may be in room, or nil if it is too long.
func (v Value) medium(room *big.Int) *big.Int {
	b := v.bigInt()
	if b == nil {
		return room.SetInt64(v.Small())
	}
	if len(b.n.Bits()) > maxMediumWords {
		return nil
	}
	return &b.n
}

// copyInt returns a copy of z as an int, in one allocation with its digits.
func (t *Thread) copyInt(z *big.Int) Value {
	if z.IsInt64() {
		return Int(z.Int64())
	}
	b, room := unscanned[bigInt, big.Word](len(z.Bits()))
	for i, word := range z.Bits() {
		room[i] = word
	}
	b.typ, b.kind = IntType, KindBigInt
	if b.n.SetBits(room); z.Sign() < 0 {
		b.n.Neg(&b.n)
	}
	t.Account(bigIntBytes + len(room)*wordBytes)
	return b.Value()
}

// mediumBinary returns the zero Value unless the operands and the result are of medium size. Neither a divisor,
// a shift nor an exponent is out of range.
func (t *Thread) mediumBinary(op Op, a, b Value) Value {
	s := &t.ints
	x := a.medium(&s.x)
	if x == nil {
		return Value{}
	}
	if op == Mod && b.IsSmall() && b.Small() > 0 && x.Sign() > 0 && bits.UintSize == 64 {
		var rest uint64
		for words, i := x.Bits(), len(x.Bits())-1; i >= 0; i-- {
			_, rest = bits.Div64(rest, uint64(words[i]), b.n)
		}
		return Int(int64(rest))
	}
	y, z := b.medium(&s.y), &s.z
	if y == nil {
		return Value{}
	}
	t.Owe(len(x.Bits()) * len(y.Bits()) / 16)
	switch op {
	case Add:
		z.Add(x, y)
	case Sub:
		z.Sub(x, y)
	case Mul:
		z.Mul(x, y)
	case And:
		z.And(x, y)
	case Or:
		z.Or(x, y)
	case Xor:
		z.Xor(x, y)
	case FloorDiv, Mod, DivMod:
		return t.mediumDivision(op, x, y)
	case LShift, RShift, Pow:
		return t.mediumScaling(op, x, y)
	default:
		return Value{}
	}
	return t.copyInt(z)
}

func (t *Thread) mediumDivision(op Op, x, y *big.Int) Value {
	q, r := t.ints.z.QuoRem(x, y, &t.ints.rest)
	if r.Sign() != 0 && r.Sign() != y.Sign() {
		r.Add(r, y)
		q.Sub(q, t.ints.x.SetInt64(1))
	}
	switch op {
	case FloorDiv:
		return t.copyInt(q)
	case Mod:
		return t.copyInt(r)
	default:
		return t.Pair(t.copyInt(q), t.copyInt(r))
	}
}

// mediumScaling shifts x, or raises it to a power.
func (t *Thread) mediumScaling(op Op, x, y *big.Int) Value {
	const mostBits = maxMediumWords * bits.UintSize
	if !y.IsInt64() || y.Int64() > mostBits {
		return Value{}
	}
	n, z, limit := uint(y.Int64()), &t.ints.z, uint(min(mostBits, t.Host.Limits.MaxIntBits))
	switch size := uint(x.BitLen()); {
	case op == RShift:
		z.Rsh(x, n)
	case op == LShift && size+n <= limit:
		z.Lsh(x, n)
	case op == Pow && n > 0 && size*n <= limit:
		z.Set(x)
		for i, square := bits.Len(n)-2, &t.ints.rest; i >= 0; i-- {
			if square.Mul(z, z); n>>i&1 == 1 {
				z.Mul(square, x)
			} else {
				z, square = square, z
			}
		}
	default:
		return Value{}
	}
	return t.copyInt(z)
}
