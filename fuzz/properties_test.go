package fuzz

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

// caller returns a function that calls Python's f, which source defines.
func caller(t *testing.T, source string) func(args ...any) any {
	s := gopy.NewSession(gopy.Config{})
	_, err := s.Exec(t.Context(), source)
	require.NoError(t, err)
	return func(args ...any) any {
		result, err := s.Call(t.Context(), "f", args...)
		require.NoError(t, err, "%v", args)
		return result.Value
	}
}

func TestIntAgreesWithMathBig(t *testing.T) {
	f := caller(t, "def f(a, b, n): return ' '.join(map(str, [a + b, a - b, a * b, a // b, a % b, a & b, a | b, a ^ b, a << n, a >> n, -a, a ** (n % 4), (a > b) - (a < b)]))")
	random := rand.New(rand.NewPCG(1, 1))
	nearPowerOfTwo := func() *big.Int {
		n := new(big.Int).Lsh(big.NewInt(1), []uint{0, 5, 31, 32, 62, 63, 64, 65, 127, 128, 300}[random.IntN(11)])
		if n.Add(n, big.NewInt(random.Int64N(5)-2)); random.IntN(2) == 0 {
			n.Neg(n)
		}
		return n
	}
	for range 5000 {
		a, b, n := nearPowerOfTwo(), nearPowerOfTwo(), random.UintN(130)
		if b.Sign() == 0 {
			continue
		}
		z := func() *big.Int { return new(big.Int) }
		q, r := z().QuoRem(a, b, z())
		if r.Sign() != 0 && r.Sign() != b.Sign() {
			q, r = q.Sub(q, big.NewInt(1)), r.Add(r, b)
		}
		var want []string
		for _, v := range []*big.Int{
			z().Add(a, b), z().Sub(a, b), z().Mul(a, b), q, r, z().And(a, b), z().Or(a, b), z().Xor(a, b),
			z().Lsh(a, n), z().Rsh(a, n), z().Neg(a), z().Exp(a, big.NewInt(int64(n%4)), nil), big.NewInt(int64(a.Cmp(b))),
		} {
			want = append(want, v.String())
		}
		require.Equal(t, strings.Join(want, " "), f(a, b, n), "%v %v %v", a, b, n)
	}
}

// TestContainersAgreeWithASlice keeps the same keys in a dict, a set, a list and a Go slice.
func TestContainersAgreeWithASlice(t *testing.T) {
	f := caller(t, `
d, s, l = {}, set(), []
def f(op, key):
    if op == 'last' and d:
        s.remove(d.popitem()[0]); l.pop()
    elif op == 'first' and d:
        del d[next(iter(d))]; s.discard(l.pop(0))
    elif op == 'toggle' and key in s:
        del d[key]; s.remove(key); l.remove(key)
    elif op in ('toggle', 'add') and key not in d:
        d[key] = 0; s.add(key); l.append(key)
    assert list(d) == l == list(reversed(d))[::-1] and sorted(s) == sorted(l)
    return l`)
	random, model := rand.New(rand.NewPCG(2, 2)), []any{}
	for range 4000 {
		op, key := []string{"last", "first", "toggle", "toggle", "add", "add"}[random.IntN(6)], any(random.Int64N(60)<<random.IntN(9))
		switch at := slices.Index(model, key); {
		case op == "last" && len(model) > 0:
			model = model[:len(model)-1]
		case op == "first" && len(model) > 0:
			model = model[1:]
		case op == "toggle" && at >= 0:
			model = slices.Delete(model, at, at+1)
		case (op == "toggle" || op == "add") && at < 0:
			model = append(model, key)
		}
		require.Equal(t, model, f(op, key))
	}
}

func TestStrAgreesWithRunes(t *testing.T) {
	f := caller(t, `
s = ''
def f(more, i, j):
    global s
    before = s
    s += more
    return [before + '|', len(s), s[i], s[i:j], s.find(s[i], i)]`)
	random, model := rand.New(rand.NewPCG(3, 3)), []rune{}
	for range 1500 {
		before, more := string(model), []string{"a", "bc", "é", "€x", "😀"}[random.IntN(5)]
		model = append(model, []rune(more)...)
		i := random.IntN(len(model))
		j := i + random.IntN(len(model)-i+1)
		require.Equal(t, []any{before + "|", int64(len(model)), string(model[i]), string(model[i:j]), int64(i)}, f(more, i, j))
	}
}
