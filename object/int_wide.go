package object

// Hashes and random generators written in Python multiply 64-bit numbers and mask the
// result. This file does that arithmetic in 128 bits, with one allocation at most.

import (
	"math"
	"math/big"
	"math/bits"
)

// asWide returns v if it is an int from 0 up to 2**128.
func asWide(v Value) (hi, lo uint64, ok bool) {
	if v.h == &intHeader {
		return 0, v.n, int64(v.n) >= 0
	}
	if b := v.bigInt(); b != nil && b.n.Sign() > 0 {
		if words := b.n.Bits(); len(words) <= 2 {
			return uint64(words[len(words)-1]) & -uint64(len(words)-1), uint64(words[0]), true
		}
	}
	return 0, 0, false
}

func (t *Thread) wideInt(hi, lo uint64) Value {
	if hi == 0 && lo <= math.MaxInt64 {
		return Int(int64(lo))
	}
	if bits.UintSize != 64 {
		return t.BigInt(new(big.Int).SetUint64(lo))
	}
	b, room := unscanned[bigInt, big.Word](2)
	room[0], room[1] = big.Word(lo), big.Word(hi)
	b.typ, b.kind = IntType, KindBigInt
	b.n.SetBits(room)
	t.Account(bigIntBytes + 2*wordBytes)
	return b.Value()
}

// wideBinary returns the zero Value unless the operands and the result are in asWide's range.
func (t *Thread) wideBinary(op Op, a, b Value) Value {
	xh, xl, xOK := asWide(a)
	yh, yl, yOK := asWide(b)
	if !xOK || !yOK || bits.UintSize != 64 {
		return Value{}
	}
	var hi, lo, carry uint64
	switch {
	case op == Add:
		lo, carry = bits.Add64(xl, yl, 0)
		hi, carry = bits.Add64(xh, yh, carry)
	case op == Sub:
		lo, carry = bits.Sub64(xl, yl, 0)
		hi, carry = bits.Sub64(xh, yh, carry)
	case op == And:
		hi, lo = xh&yh, xl&yl
	case op == Or:
		hi, lo = xh|yh, xl|yl
	case op == Xor:
		hi, lo = xh^yh, xl^yl
	case yh != 0:
		return Value{}
	case op == Mul && xh == 0:
		hi, lo = bits.Mul64(xl, yl)
	case op == Mod && yl != 0:
		lo = bits.Rem64(xh, xl, yl)
	case op == FloorDiv && yl != 0:
		hi = xh / yl
		lo, _ = bits.Div64(xh%yl, xl, yl)
	case op == RShift && yl < 64:
		hi, lo = xh>>yl, xl>>yl|xh<<(64-yl)
	case op == LShift && yl <= 64 && xh == 0 && t.Host.Limits.MaxIntBits >= 128:
		hi, lo = xl>>(64-yl), xl<<yl
	default:
		return Value{}
	}
	if carry != 0 {
		return Value{}
	}
	return t.wideInt(hi, lo)
}
