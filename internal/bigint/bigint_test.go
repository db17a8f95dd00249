package bigint

import (
	"errors"
	"math/big"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

func random(rng *rand.Rand, bits int) *big.Int {
	x := new(big.Int).Rand(rng, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
	if x.SetBit(x, bits, 1); rng.Intn(2) == 0 {
		x.Neg(x)
	}
	return x
}

func TestAgreesWithMathBig(t *testing.T) {
	rng, m := rand.New(rand.NewSource(1)), budget.Unlimited{}
	for _, size := range [][2]int{{5, 70}, {900, 300}, {5000, 9000}, {90_000, 80_000}, {1_500_000, 700_000}} {
		x, y := random(rng, size[0]), random(rng, size[1])
		same := func(what string, want, got *big.Int, err error) {
			require.NoError(t, err)
			require.Zero(t, want.Cmp(got), "%s at %v bits", what, size)
		}
		z, err := Mul(m, x, y)
		same("Mul", new(big.Int).Mul(x, y), z, err)
		z, err = Pow(m, y, 3)
		same("Pow", new(big.Int).Exp(y, big.NewInt(3), nil), z, err)
		q, r, err := DivMod(m, x, y)
		same("DivMod", x, q.Add(q.Mul(q, y), r), err)
		require.True(t, r.CmpAbs(y) < 0 && r.Sign() != -y.Sign())
		for _, base := range []int{10, 16} {
			text, err := Text(m, x, base)
			require.NoError(t, err)
			require.Equal(t, x.Text(base), text)
			z, err = Parse(m, text, base)
			same("Parse", x, z, err)
		}
		if size[0] > 100_000 {
			continue
		}
		z, err = Sqrt(m, magnitude(x))
		same("Sqrt", new(big.Int).Sqrt(magnitude(x)), z, err)
		z, err = PowMod(m, x, big.NewInt(77), magnitude(y))
		same("PowMod", new(big.Int).Exp(x, big.NewInt(77), magnitude(y)), z, err)
		want, _ := new(big.Rat).SetFrac(x, y).Float64()
		got, _, err := TrueDiv(m, x, y)
		require.NoError(t, err)
		require.Equal(t, want, got)
		common := random(rng, 200)
		z, err = GCD(m, x.Mul(x, common), y.Mul(y, common))
		same("GCD", new(big.Int).GCD(nil, nil, x, y), z, err)
	}
}

var errSpent = errors.New("spent")

type smallMeter struct{ steps, bytes int }

func (m *smallMeter) Spend(n int) error  { return take(&m.steps, n) }
func (m *smallMeter) Charge(n int) error { return take(&m.bytes, n) }

func take(left *int, n int) error {
	if *left -= n; *left < 0 {
		return errSpent
	}
	return nil
}

func TestTheMeterStopsLongWork(t *testing.T) {
	_, err := Pow(&smallMeter{steps: 1 << 30, bytes: 1 << 20}, big.NewInt(9), 1<<63)
	require.ErrorIs(t, err, errSpent)
	huge := random(rand.New(rand.NewSource(2)), 400_000)
	_, err = PowMod(&smallMeter{steps: 1 << 20, bytes: 1 << 30}, big.NewInt(3), magnitude(huge), huge)
	require.ErrorIs(t, err, errSpent)
}
