package fmath

import (
	"math"
	"math/big"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWholePowersRoundCorrectly(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for range 2000 {
		x, n := rng.Float64()*20, 1+rng.Intn(90)
		exact := big.NewFloat(1).SetPrec(5000)
		for range n {
			exact.Mul(exact, big.NewFloat(x))
		}
		want, _ := exact.Float64()
		require.Equal(t, want, Pow(x, float64(n)), "%v ** %d", x, n)
		want, _ = exact.Quo(big.NewFloat(1), exact).Float64()
		require.Equal(t, want, Pow(x, float64(-n)), "%v ** -%d", x, n)
	}
}

func TestKnownValues(t *testing.T) {
	var tenths Sum
	for range 10 {
		tenths.Add(0.1)
	}
	for name, c := range map[string][2]float64{
		"exp":       {Exp(1), math.E},
		"subnormal": {Exp2(-1074), math.SmallestNonzeroFloat64},
		"log":       {Log(10), math.Ln10},
		"log2":      {Log2(math.E), math.Log2E},
		"log10":     {Log10(1000), 3},
		"sin":       {Sin(math.Pi), 1.2246467991473532e-16},
		"huge sin":  {Sin(1e22), -0.8522008497671888},
		"tan":       {Tan(math.Pi / 4), 0.9999999999999999},
		"acos":      {Acos(0.5), 1.0471975511965979},
		"atan2":     {Atan2(1, -1), 3 * math.Pi / 4},
		"gamma":     {Gamma(0.5), math.SqrtPi},
		"hypot":     {Hypot(3*0x1p900, 4*0x1p900), 5 * 0x1p900},
		"sum":       {tenths.Total(), 1},
	} {
		assert.Equal(t, c[1], c[0], name)
	}
}
