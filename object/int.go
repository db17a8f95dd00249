package object

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gopy/gopy/internal/bigint"
)

// A bigInt is an int that does not fit 64 bits, or an instance of a subclass of int.
type bigInt struct {
	Header
	n big.Int `heap:"fixed"`
}

// IsInt reports whether v is an int, a bool or an instance of a subclass of int.
func (v Value) IsInt() bool {
	return v.h.kind == KindInt || v.h.kind == KindBool || v.h.kind == KindBigInt
}

// AsInt64 returns v if IsInt holds and it fits.
func (v Value) AsInt64() (int64, bool) {
	if v.h == &intHeader || v.h == &boolHeader {
		return int64(v.n), true
	}
	if b := v.bigInt(); b != nil && b.n.IsInt64() {
		return b.n.Int64(), true
	}
	return 0, false
}

// Big returns v, for which IsInt holds. The result must not be changed.
func (v Value) Big() *big.Int {
	if b := v.bigInt(); b != nil {
		return &b.n
	}
	return big.NewInt(int64(v.n))
}

// Sign returns the sign of v, for which IsInt holds.
func (v Value) Sign() int {
	if b := v.bigInt(); b != nil {
		return b.n.Sign()
	}
	return int(int64(v.n)>>63 | int64(-v.n>>63))
}

// BigInt returns n as an int. It keeps n's digits, which must not be changed afterwards.
func (t *Thread) BigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	if len(n.Bits()) < cap(n.Bits())/2-4 {
		n = new(big.Int).Set(n)
	}
	t.Account(bigIntBytes)
	t.Adopt(cap(n.Bits()) * wordBytes)
	return (&bigInt{Header{typ: IntType, kind: KindBigInt}, *n}).Value()
}

// Uint64 returns n as an int.
func (t *Thread) Uint64(n uint64) Value {
	if n <= math.MaxInt64 {
		return Int(int64(n))
	}
	return t.wideInt(0, n)
}

// NewInt returns v, for which IsInt holds, as an instance of int or of a subclass.
func (t *Thread) NewInt(class *Type, v Value) Value {
	if class == IntType {
		return t.ExactInt(v)
	}
	b := allocate[bigInt](t, class, KindBigInt)
	b.n = *v.Big()
	return b.Value()
}

// ExactInt returns v, for which IsInt holds, as an instance of int itself.
func (t *Thread) ExactInt(v Value) Value {
	switch {
	case v.h.typ == IntType:
		return v
	case v.h == &boolHeader:
		return Int(int64(v.n))
	}
	return t.BigInt(v.Big())
}

// FloorDivSmall returns a // b for b > 0.
func FloorDivSmall(a, b int64) int64 {
	q := a / b
	return q + (a-q*b)>>63
}

// ModSmall returns a % b for b > 0.
func ModSmall(a, b int64) int64 {
	r := a % b
	return r + r>>63&b
}

// MulSmall returns a * b, and whether it fits.
func MulSmall(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return int64(lo), int64(hi)-a>>63&b-b>>63&a == int64(lo)>>63
}

// IntBinary returns a op b as int defines it, or NotImplemented unless both are ints.
func (t *Thread) IntBinary(op Op, a, b Value) (Value, error) {
	if a.h == &intHeader && b.h == &intHeader && op <= Mul {
		if v := t.smallBinary(op, int64(a.n), int64(b.n)); v.Present() {
			return v, nil
		}
	} else if x := a.bigInt(); x != nil && len(x.n.Bits()) <= 2 || x == nil && b.h.kind == KindBigInt {
		if v := t.wideBinary(op, a, b); v.Present() {
			return v, nil
		}
	}
	if !a.IsInt() || !b.IsInt() || op == MatMul {
		return NotImplemented, nil
	}
	if op >= TrueDiv && op <= Mod || op == DivMod {
		if b.Sign() == 0 {
			return Value{}, t.intDivisionByZero(op)
		}
	} else if (op == LShift || op == RShift) && b.Sign() < 0 {
		return Value{}, t.Raise(ValueError, "negative shift count")
	} else if op == Pow && b.Sign() < 0 {
		return t.FloatBinary(Pow, a, b)
	}
	if x, ok := a.AsInt64(); ok {
		if y, ok := b.AsInt64(); ok {
			if v := t.smallBinary(op, x, y); v.Present() {
				return v, nil
			}
			if v := t.wideBinary(op, a, b); v.Present() {
				return v, nil
			}
		}
	}
	if v := t.mediumBinary(op, a, b); v.Present() {
		return v, nil
	}
	mark := t.Mark()
	t.Push(a)
	t.Push(b)
	v, err := t.bigBinary(op, a.Big(), b.Big())
	t.Release(mark)
	return v, err
}

func (t *Thread) intDivisionByZero(op Op) error {
	switch op {
	case TrueDiv:
		return t.Raise(ZeroDivisionError, "division by zero")
	case Mod:
		return t.Raise(ZeroDivisionError, "integer modulo by zero")
	default:
		return t.Raise(ZeroDivisionError, "integer division or modulo by zero")
	}
}

// smallBinary returns the zero Value if the result needs more than 64 bits to compute.
func (t *Thread) smallBinary(op Op, x, y int64) Value {
	switch op {
	case Add:
		if s := x + y; (s > x) == (y > 0) {
			return Int(s)
		}
	case Sub:
		if d := x - y; (d < x) == (y > 0) {
			return Int(d)
		}
	case Mul:
		if p, ok := MulSmall(x, y); ok {
			return Int(p)
		}
	case TrueDiv:
		if max(x, y) <= 1<<53 && min(x, y) >= -1<<53 {
			return Float(float64(x) / float64(y))
		}
	case FloorDiv, Mod, DivMod:
		if x != math.MinInt64 || y != -1 {
			return t.smallDivision(op, x, y)
		}
	case Pow:
		return smallPower(x, y)
	case LShift:
		if y < 64 && x<<y>>y == x || x == 0 {
			return Int(x << y)
		}
	case RShift:
		return Int(x >> y)
	case And:
		return Int(x & y)
	case Or:
		return Int(x | y)
	default:
		return Int(x ^ y)
	}
	return Value{}
}

func (t *Thread) smallDivision(op Op, x, y int64) Value {
	q, r := x/y, x%y
	if r != 0 && r^y < 0 {
		q, r = q-1, r+y
	}
	return t.quotientOrRest(op, Int(q), Int(r))
}

func (t *Thread) quotientOrRest(op Op, q, r Value) Value {
	switch op {
	case FloorDiv:
		return q
	case Mod:
		return r
	default:
		return t.Tuple(q, r)
	}
}

func smallPower(base, exponent int64) Value {
	result, ok := int64(1), true
	for ; exponent > 0 && ok; exponent >>= 1 {
		if exponent&1 != 0 {
			if result, ok = MulSmall(result, base); !ok || exponent == 1 {
				break
			}
		}
		base, ok = MulSmall(base, base)
	}
	if !ok {
		return Value{}
	}
	return Int(result)
}

func (t *Thread) bigBinary(op Op, x, y *big.Int) (v Value, err error) {
	var z *big.Int
	switch op {
	case Mul:
		z, err = bigint.Mul(t, x, y)
	case TrueDiv:
		f, ok, err := bigint.TrueDiv(t, x, y)
		if err == nil && !ok {
			err = t.Raise(OverflowError, "integer division result too large for a float")
		}
		return Float(f), err
	case FloorDiv, Mod, DivMod:
		q, r, err := bigint.DivMod(t, x, y)
		switch {
		case err != nil:
			return Value{}, err
		case op == DivMod:
			return t.Tuple(t.BigInt(q), t.BigInt(r)), nil
		case op == Mod:
			q = r
		}
		z = q
	case Pow:
		z, err = t.bigPower(x, y)
	case LShift, RShift:
		z, err = t.bigShift(op, x, y)
	default:
		z, err = t.bigLinear(op, x, y)
	}
	if err != nil {
		return Value{}, err
	}
	return t.BigInt(z), nil
}

func (t *Thread) bigLinear(op Op, x, y *big.Int) (*big.Int, error) {
	if err := t.Charge((max(len(x.Bits()), len(y.Bits())) + 1) * wordBytes); err != nil {
		return nil, err
	}
	switch z := new(big.Int); op {
	case Add:
		return z.Add(x, y), nil
	case Sub:
		return z.Sub(x, y), nil
	case And:
		return z.And(x, y), nil
	case Or:
		return z.Or(x, y), nil
	default:
		return z.Xor(x, y), nil
	}
}

// CheckIntBits refuses a shift or a power whose result has about that many bits.
func (t *Thread) CheckIntBits(size float64) error {
	if limit := min(t.Host.Limits.MaxIntBits, math.MaxInt); size > float64(limit) {
		class := MemoryError
		if size > math.MaxInt64 {
			class = OverflowError
		}
		return t.Raise(class, "result exceeds the integer limit of %d bits", limit)
	}
	return nil
}

func (t *Thread) bigPower(x, y *big.Int) (*big.Int, error) {
	if x.BitLen() <= 1 && y.Sign() > 0 {
		return bigint.Pow(t, x, uint64(2-y.Bit(0)))
	}
	magnitude := float64(x.BitLen() - 1)
	if f, ok := bigint.Float(x); ok && f != 0 {
		magnitude = math.Log2(math.Abs(f))
	}
	exponent, _ := y.Float64()
	if err := t.CheckIntBits(magnitude * exponent); err != nil {
		return nil, err
	}
	return bigint.Pow(t, x, y.Uint64())
}

func (t *Thread) bigShift(op Op, x, y *big.Int) (*big.Int, error) {
	count, _ := y.Float64()
	switch {
	case x.Sign() == 0:
		return x, nil
	case op == RShift && count > float64(x.BitLen()):
		return big.NewInt(int64(min(x.Sign(), 0))), nil
	case op == RShift:
		if err := t.Charge((x.BitLen() - int(count)) / 8); err != nil {
			return nil, err
		}
		return new(big.Int).Rsh(x, uint(count)), nil
	}
	if err := t.CheckIntBits(float64(x.BitLen()) + count - 1); err != nil {
		return nil, err
	}
	if err := t.Charge((x.BitLen() + int(count)) / 8); err != nil {
		return nil, err
	}
	return new(big.Int).Lsh(x, uint(count)), nil
}

// IntUnary applies SlotNeg, SlotPos, SlotInvert or SlotAbs as int defines it.
func (t *Thread) IntUnary(slot Slot, v Value) (Value, error) {
	switch {
	case slot == SlotInvert:
		return t.IntBinary(Sub, Int(-1), v)
	case slot == SlotNeg || slot == SlotAbs && v.Sign() < 0:
		return t.IntBinary(Sub, Int(0), v)
	}
	return t.ExactInt(v), nil
}
