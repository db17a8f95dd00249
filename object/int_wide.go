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
	b := v.bigInt()
	if b == nil {
		return 0, v.n, int64(v.n) >= 0
	}
	switch words := b.n.Bits(); {
	case b.n.Sign() <= 0 || bits.UintSize != 64:
	case len(words) == 1:
		return 0, uint64(words[0]), true
	case len(words) == 2:
		return uint64(words[1]), uint64(words[0]), true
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
	w := &inline[bigInt, [2]big.Word]{room: [2]big.Word{big.Word(lo), big.Word(hi)}}
	w.object.typ, w.object.kind = IntType, KindBigInt
	w.object.n.SetBits(w.room[:])
	t.account(bigIntBytes + 2*wordBytes)
	return w.object.Value()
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
	case op == Mod:
		lo = bits.Rem64(xh, xl, yl)
	case op == FloorDiv:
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
