package math

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// natural returns v as an integer, or complains if it is negative.
func natural(t *object.Thread, v object.Value, complaint string) (*big.Int, error) {
	v, err := t.Index(v)
	if err != nil {
		return nil, err
	}
	n := v.Big()
	if n.Sign() < 0 {
		return nil, t.Raise(object.ValueError, "%s", complaint)
	}
	return n, nil
}

func result(t *object.Thread, n *big.Int, err error) (object.Value, error) {
	if err != nil {
		return object.Value{}, err
	}
	return t.BigInt(n), nil
}

// smallChoices returns perm(n, k) or, if unordered is set, comb(n, k). It returns the zero Value unless all fit
// a word and the limits.
func smallChoices(t *object.Thread, n, k object.Value, unordered bool) object.Value {
	if limits := &t.Host.Limits; !n.IsSmall() || !k.IsSmall() || k.Small() < 0 || k.Small() > n.Small() || n.Small() > min(limits.MaxChoose, limits.MaxFactorial) {
		return object.Value{}
	}
	total, count, z := uint64(n.Small()), uint64(k.Small()), uint64(1)
	if unordered {
		count = min(count, total-count)
	}
	for i := range count {
		high, low := bits.Mul64(z, total-i)
		if z = low; high != 0 {
			return object.Value{}
		} else if unordered {
			z /= i + 1
		}
	}
	return t.Uint64(z)
}

func factorial(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if v := smallChoices(t, args[0], args[0], false); v.Present() {
		return v, nil
	}
	n, err := natural(t, args[0], "factorial() not defined for negative values")
	if err != nil {
		return object.Value{}, err
	}
	if !n.IsInt64() {
		return object.Value{}, t.Raise(object.OverflowError, "factorial() argument should not exceed %d", int64(math.MaxInt64))
	}
	if err = checkFactors(t, "factorial", n); err == nil {
		n, err = bigint.Product(t, 1, n.Int64())
	}
	return result(t, n, err)
}

// checkFactors refuses a product of more factors than the limit allows.
func checkFactors(t *object.Thread, function string, count *big.Int) error {
	if limit := t.Host.Limits.MaxFactorial; count.Cmp(big.NewInt(limit)) > 0 {
		return t.Raise(object.OverflowError, "%s() argument exceeds the limit of %d", function, limit)
	}
	return nil
}

// falling returns n * (n-1) * ... in k factors, for k <= n.
func falling(t *object.Thread, n *big.Int, k int64) (*big.Int, error) {
	switch {
	case k == 0:
		return big.NewInt(1), nil
	case k == 1:
		return new(big.Int).Set(n), nil
	case n.IsInt64():
		return bigint.Product(t, n.Int64()-k+1, n.Int64())
	}
	high, err := falling(t, n, k/2)
	if err != nil {
		return nil, err
	}
	low, err := falling(t, new(big.Int).Sub(n, big.NewInt(k/2)), k-k/2)
	if err != nil {
		return nil, err
	}
	return bigint.Mul(t, high, low)
}

func choiceArguments(t *object.Thread, args object.Args) (n, k *big.Int, err error) {
	if n, err = natural(t, args[0], "n must be a non-negative integer"); err == nil {
		k, err = natural(t, args[1], "k must be a non-negative integer")
	}
	// An n can be larger than the number that stands for no limit.
	none := sandbox.Limits{MaxChoose: sandbox.Unlimited}.Finite().MaxChoose
	if limit := t.Host.Limits.MaxChoose; err == nil && limit < none && n.Cmp(big.NewInt(limit)) > 0 {
		err = t.Raise(object.OverflowError, "n exceeds the limit of %d", limit)
	}
	return n, k, err
}

func perm(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[1].IsNone() {
		return factorial(t, self, args)
	}
	if v := smallChoices(t, args[0], args[1], false); v.Present() {
		return v, nil
	}
	n, k, err := choiceArguments(t, args)
	switch {
	case err != nil || k.Cmp(n) > 0:
		return object.Int(0), err
	case !k.IsInt64():
		return object.Value{}, t.Raise(object.OverflowError, "k must not exceed %d", int64(math.MaxInt64))
	}
	if err = checkFactors(t, "perm", k); err == nil {
		n, err = falling(t, n, k.Int64())
	}
	return result(t, n, err)
}

func comb(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if v := smallChoices(t, args[0], args[1], true); v.Present() {
		return v, nil
	}
	n, k, err := choiceArguments(t, args)
	if err != nil || k.Cmp(n) > 0 {
		return object.Int(0), err
	}
	if rest := new(big.Int).Sub(n, k); rest.Cmp(k) < 0 {
		k = rest
	}
	if !k.IsInt64() {
		return object.Value{}, t.Raise(object.OverflowError, "min(n - k, k) must not exceed %d", int64(math.MaxInt64))
	}
	if err := checkFactors(t, "comb", k); err != nil {
		return object.Value{}, err
	}
	orders, err := bigint.Product(t, 1, k.Int64())
	if err == nil {
		n, err = falling(t, n, k.Int64())
	}
	if err == nil {
		n, _, err = bigint.DivMod(t, n, orders)
	}
	return result(t, n, err)
}

func isqrt(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if v := args[0]; v.IsSmall() && v.Small() >= 0 && v.Small() < 1<<52 {
		return object.Int(int64(math.Sqrt(float64(v.Small())))), nil
	}
	n, err := natural(t, args[0], "isqrt() argument must be nonnegative")
	if err == nil {
		n, err = bigint.Sqrt(t, n)
	}
	return result(t, n, err)
}

// fold combines integers, starting from the operation's identity.
func fold(t *object.Thread, total object.Value, args object.Args, combine func(t *object.Thread, a, b object.Value) (object.Value, error)) (object.Value, error) {
	mark := t.Mark()
	for _, arg := range args {
		n, err := t.Index(arg)
		if err == nil {
			err = t.Spend(1)
		}
		if err == nil {
			total, err = combine(t, total, n)
		}
		if err != nil {
			return object.Value{}, err
		}
		t.Release(mark)
		t.Push(total)
	}
	return total, nil
}

func gcd(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if len(args) == 2 && args[0].IsSmall() && args[1].IsSmall() {
		return gcdOf(t, args[0], args[1])
	}
	return fold(t, object.Int(0), args, gcdOf)
}

func lcm(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return fold(t, object.Int(1), args, lcmOf)
}

func gcdOf(t *object.Thread, a, b object.Value) (object.Value, error) {
	if !a.IsSmall() || !b.IsSmall() {
		n, err := bigint.GCD(t, a.Big(), b.Big())
		return result(t, n, err)
	}
	x, y := a.Small(), b.Small()
	for y != 0 {
		x, y = y, x%y
	}
	return t.Uint64(uint64(max(x, -x))), nil
}

func lcmOf(t *object.Thread, a, b object.Value) (object.Value, error) {
	n, err := gcdOf(t, a, b)
	if err != nil || n == object.Int(0) {
		return n, err
	}
	if n, err = t.IntBinary(object.FloorDiv, a, n); err == nil {
		n, err = t.IntBinary(object.Mul, n, b)
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.IntUnary(object.SlotAbs, n)
}
