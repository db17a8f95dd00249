package numfmt

import (
	"math"
	"math/rand"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

func TestFormatFloat(t *testing.T) {
	for _, c := range []struct {
		value      float64
		spec, want string
	}{
		{1e16, "", "1e+16"}, {100, ".3", "1e+02"}, {2.675, ".2f", "2.67"}, {-0.001, "z.1f", "0.0"},
		{1234.5, "012,.1f", "00,001,234.5"}, {1, "#.0e", "1.e+00"}, {math.Inf(1), "é^+6F", "é+INFé"}, {0.125, ".1%", "12.5%"},
	} {
		var s Spec
		require.NoError(t, s.Parse(c.spec, "float"))
		got, err := s.AppendFloat(budget.Unlimited{}, nil, c.value, "float")
		require.NoError(t, err)
		assert.Equal(t, c.want, string(got))
	}
}

func TestTextRoundTrips(t *testing.T) {
	rng, scanner := rand.New(rand.NewSource(1)), NewScanner(budget.Unlimited{})
	for range 5000 {
		f := math.Float64frombits(rng.Uint64() &^ (1 << 52))
		parsed, _ := scanner.Float(string(AppendRepr(nil, f)))
		require.Equal(t, f, parsed)
		parsed, _ = scanner.Hex(Hex(f))
		require.Equal(t, f, parsed)
		f, decimals := float64(rng.Intn(1e6))/1000, rng.Intn(16)
		require.Equal(t, strconv.FormatFloat(f, 'f', decimals, 64), string(appendFixed(nil, f, decimals)))
	}
}

func TestMalformedNumbers(t *testing.T) {
	scanner := NewScanner(budget.Unlimited{})
	for _, s := range []string{"", ".", "1e", "1__0", "_1", "0x", "1 2", "infin", "+-1"} {
		_, isFloat := scanner.Float(s)
		_, isInt := scanner.Int(s, 0)
		_, isComplex := scanner.Complex(s)
		assert.False(t, isFloat || isInt || isComplex, s)
	}
}
