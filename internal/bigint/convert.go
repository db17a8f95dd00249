package bigint

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// ErrSyntax is Parse's error for text that is not digits of the base.
var ErrSyntax = errors.New("invalid digits")

const (
	// directTextWords and directParseDigits are the sizes that math/big
	// converts in a millisecond or so.
	directTextWords   = 1024
	directParseDigits = 4096
)

// radix keeps the powers of a base that one conversion needs.
type radix struct {
	meter  budget.Meter
	base   int
	powers map[int]*big.Int
}

// shift returns the bits in a digit if the base is a power of two, else zero.
func (r *radix) shift() int {
	if r.base&(r.base-1) != 0 {
		return 0
	}
	return bits.TrailingZeros(uint(r.base))
}

func (r *radix) power(n int) (*big.Int, error) {
	if p := r.powers[n]; p != nil {
		return p, nil
	}
	p, err := pow(r.meter, big.NewInt(int64(r.base)), uint64(n))
	if r.powers == nil {
		r.powers = map[int]*big.Int{}
	}
	r.powers[n] = p
	return p, err
}

// Text returns x in a base from 2 to 36, in lower case and without a prefix.
func Text(m budget.Meter, x *big.Int, base int) (string, error) {
	if words(x) <= smallWords {
		return x.Text(base), nil
	}
	digits := int(float64(x.BitLen())/math.Log2(float64(base))) + 2
	if err := m.Charge(2 * digits); err != nil {
		return "", err
	}
	var out strings.Builder
	if out.Grow(digits); x.Sign() < 0 {
		out.WriteByte('-')
	}
	r := radix{meter: m, base: base}
	err := r.write(&out, magnitude(x), digits, false)
	return out.String(), err
}

// write appends x, which has at most width digits. If padded is set, zeros make up that width.
func (r *radix) write(out *strings.Builder, x *big.Int, width int, padded bool) error {
	if n := words(x); n <= directTextWords {
		const zeros = "0000000000000000000000000000000000000000000000000000000000000000"
		text, pace := x.Text(r.base), budget.Pace{Meter: r.meter}
		for pad := width - len(text); padded && pad > 0 && pace.Advance(8); pad -= len(zeros) {
			out.WriteString(zeros[:min(pad, len(zeros))])
		}
		out.WriteString(text)
		return cmp.Or(pace.Err, spend(r.meter, 4*productWork(n, n)))
	}
	if err := spend(r.meter, float64(words(x))); err != nil {
		return err
	}
	half := width / 2
	var high, low *big.Int
	if shift := uint(r.shift() * half); shift != 0 {
		high = new(big.Int).Rsh(x, shift)
		low = new(big.Int).Lsh(high, shift)
		low.Sub(x, low)
	} else {
		p, err := r.power(half)
		if err != nil {
			return err
		}
		if high, low, err = quoRem(r.meter, x, p); err != nil {
			return err
		}
	}
	if err := r.write(out, high, width-half, padded); err != nil {
		return err
	}
	return r.write(out, low, half, true)
}

// Parse returns the value of digits, which may start with a sign, in a base
// from 2 to 36. It takes neither a prefix nor underscores.
func Parse(m budget.Meter, digits string, base int) (*big.Int, error) {
	if len(digits) > directParseDigits {
		if err := ChargeBits(m, float64(len(digits))*math.Log2(float64(base))); err != nil {
			return nil, err
		}
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	r := radix{meter: m, base: base}
	z, err := r.parse(digits)
	if err == nil && negative {
		z.Neg(z)
	}
	return z, err
}

func (r *radix) parse(digits string) (*big.Int, error) {
	if len(digits) <= directParseDigits {
		z, ok := new(big.Int).SetString(digits, r.base)
		if !ok || digits[0] < '0' {
			return nil, ErrSyntax
		}
		return z, r.meter.Spend(len(digits) / 4)
	}
	half := len(digits) / 2
	high, err := r.parse(digits[:len(digits)-half])
	if err != nil {
		return nil, err
	}
	low, err := r.parse(digits[len(digits)-half:])
	if err != nil {
		return nil, err
	}
	if shift := r.shift(); shift != 0 {
		return high.Add(high.Lsh(high, uint(shift*half)), low), nil
	}
	p, err := r.power(half)
	if err != nil {
		return nil, err
	}
	if high, err = mul(r.meter, high, p); err != nil {
		return nil, err
	}
	return high.Add(high, low), nil
}

// Frexp returns x as fraction * 2**exponent, with the fraction correctly rounded
// and of a magnitude in [0.5, 1), or zero.
func Frexp(x *big.Int) (fraction float64, exponent int) {
	drop := max(x.BitLen()-63, 0)
	top := new(big.Int).Rsh(magnitude(x), uint(drop)).Int64()
	if int(x.TrailingZeroBits()) < drop {
		top |= 1 // what was dropped breaks a tie
	}
	fraction, exponent = math.Frexp(float64(top * int64(x.Sign())))
	return fraction, exponent + drop
}

// Float returns the float nearest to x, and whether that is finite.
func Float(x *big.Int) (float64, bool) {
	f := math.Ldexp(Frexp(x))
	return f, !math.IsInf(f, 0)
}

// TrueDiv returns the float nearest to x/y, and whether that is finite. The
// divisor is not zero.
func TrueDiv(m budget.Meter, x, y *big.Int) (float64, bool, error) {
	sign := 1.0
	if (x.Sign() < 0) != (y.Sign() < 0) {
		sign = -1
	}
	scale := x.BitLen() - y.BitLen()
	switch {
	case x.Sign() == 0 || scale < -1080:
		return math.Copysign(0, sign), true, nil
	case scale > 1025:
		return math.Inf(int(sign)), false, nil
	}
	a, b := magnitude(x), magnitude(y)
	shift := scale - 62
	if shift < 0 {
		a = new(big.Int).Lsh(a, uint(-shift))
	} else {
		b = new(big.Int).Lsh(b, uint(shift))
	}
	q, r, err := DivMod(m, a, b)
	if err != nil {
		return 0, false, err
	}
	exact := new(big.Float).SetInt64(q.Int64() | int64(r.Sign()))
	f, _ := exact.SetMantExp(exact, shift).Float64()
	return sign * f, !math.IsInf(f, 0), nil
}
