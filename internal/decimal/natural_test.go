package decimal

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/longtest"
)

// awkward returns an integer near one of the sizes at which the arithmetic changes, often with runs of ones or zeros.
func awkward(random *rand.Rand) *big.Int {
	sizes := []int{1, 64, inlineBits, 128, 192, 256, shortBits}
	z, size := new(big.Int), max(sizes[random.IntN(len(sizes))]+random.IntN(5)-2, 1)
	if random.IntN(4) == 0 {
		z.Exp(big.NewInt(10), big.NewInt(int64(size)*3/10), nil)
		return z.Add(z, big.NewInt(random.Int64N(3)-1))
	}
	for range size/64 + 1 {
		words := []uint64{0, 1, 1 << 63, 1<<64 - 1, random.Uint64(), random.Uint64()}
		z.Lsh(z, 64).Or(z, new(big.Int).SetUint64(words[random.IntN(len(words))]))
	}
	return z.Rsh(z, uint(64-size%64))
}

func TestNaturalsAgreeWithBig(t *testing.T) {
	c := &Calc{Meter: unlimited{}}
	for seed := range longtest.Seeds(t, 5000) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		a, b := awkward(random), awkward(random)
		x, y := copyOf(a), copyOf(b)
		same := func(want *big.Int, got natural, what string) {
			require.Equal(t, want.String(), string(c.appendNatural(nil, got)), "%v %s %v", a, what, b)
			require.Equal(t, want.BitLen() > inlineBits, got.big != nil, "%v %s %v", a, what, b)
		}
		same(new(big.Int).Add(a, b), c.add(x, y), "+")
		same(new(big.Int).Mul(a, b), c.mul(x, y), "*")
		same(a, c.parseDigits(a.String()), "parsed, not")
		require.Equal(t, a.Cmp(b), x.cmp(y))
		require.Len(t, a.String(), int(c.digits(x)))
		if a.Cmp(b) >= 0 {
			same(new(big.Int).Sub(a, b), c.sub(x, y), "-")
		}
		if b.Sign() != 0 {
			q, r := c.divMod(x, y)
			same(new(big.Int).Quo(a, b), q, "/")
			same(new(big.Int).Rem(a, b), r, "%")
		}
	}
}
