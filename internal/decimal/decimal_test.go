package decimal

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/numfmt"
)

var errSpent = errors.New("spent")

// A fuse fails from its nth call on, and for any size that a test should not make.
type fuse struct{ left int }

func (f *fuse) Spend(int) error {
	if f.left--; f.left < 0 {
		return errSpent
	}
	return nil
}

func (f *fuse) Charge(bytes int) error { return f.CheckIntBits(8 * float64(bytes)) }

func (f *fuse) CheckTextBytes(size int64) error { return f.CheckIntBits(8 * float64(size)) }

func (f *fuse) CheckIntBits(size float64) error {
	if size > 1<<23 {
		return errSpent
	}
	return f.Spend(1)
}

func newCalc(prec int64, calls int) *Calc {
	return &Calc{Context: Context{Prec: prec, Emin: MinEmin, Emax: MaxEmax, Rounding: RoundHalfEven, Capitals: true}, Meter: &fuse{calls}}
}

func first(f func(*Calc, Number) Number) func(*Calc, Number, Number) Number {
	return func(c *Calc, a, _ Number) Number { return f(c, a) }
}

var operations = map[string]func(*Calc, Number, Number) Number{
	"+": (*Calc).Add, "-": (*Calc).Subtract, "*": (*Calc).Multiply, "/": (*Calc).Divide, "//": (*Calc).DivideInt,
	"%": (*Calc).RemainderNear, "**": (*Calc).Power, "quantize": (*Calc).Quantize, "toward": (*Calc).NextToward,
	"max": (*Calc).MaxMag, "xor": (*Calc).Xor, "rotate": (*Calc).Rotate, "invert": first((*Calc).Invert),
	"sqrt": first((*Calc).Sqrt), "exp": first((*Calc).Exp), "ln": first((*Calc).Ln), "log10": first((*Calc).Log10),
	"normalize": first((*Calc).Normalize), "integral": first((*Calc).ToIntegral),
	"modular": func(c *Calc, a, b Number) Number { return c.PowerMod(a, b, FromInt(1009)) },
	"float":   first(func(c *Calc, a Number) Number { return c.FromFloat(c.Float(a)) }),
	"ratio": first(func(c *Calc, a Number) Number {
		numerator, _ := c.Ratio(a)
		return numerator
	}),
	"format": first(func(c *Calc, a Number) Number {
		return c.Parse(string(c.AppendFormatted(nil, a, numfmt.Spec{Fill: ' ', Width: 900, Precision: 700, Grouping: '_', Type: 'f'})), true)
	}),
}

func evaluate(c *Calc, a, op, b string) (string, error) {
	text := c.AppendText(nil, operations[op](c, c.Parse(a, false), c.Parse(b, false)), false)
	_, err := c.End()
	return string(text), err
}

// At the highest precision a short result is still cheap, and a long one is refused before any work.
func TestHighestPrecision(t *testing.T) {
	for _, test := range []struct{ a, op, b, want string }{
		{"1", "/", "8", "0.125"},
		{"1.5", "**", "3", "3.375"},
		{"2", "**", "-2", "0.25"},
		{"6.25", "sqrt", "0", "2.5"},
		{"1E+999999999999", "*", "1E-5", "1E+999999999994"},
		{"1E-999999999999", "integral", "0", "0"},
		{"1E-999999999999", "%", "7", "1E-999999999999"},
		{"1E+999999999999", "max", "7", "1E+999999999999"},
		{"1E+999999999999", "modular", "2", "1008"},
		{"1E+999999999999", "log10", "0", "999999999999"},
		{"1E+999999999999", "exp", "0", "Infinity"},
		{"101", "xor", "11", "110"},
		{"1", "/", "3", ""},
		{"1E+999999999999", "+", "1", ""},
		{"1E+999999999999", "//", "7", ""},
		{"1", "quantize", "1E-999999999999", ""},
		{"1E-999999999999", "ratio", "0", ""},
		{"1E+999999999999", "format", "0", ""},
		{"1", "toward", "2", ""},
		{"1", "rotate", "-1", ""},
		{"1", "invert", "0", ""},
		{"2", "**", "0.5", ""},
		{"2", "**", "1E+17", ""},
		{"2", "sqrt", "0", ""},
		{"2", "exp", "0", ""},
		{"2", "ln", "0", ""},
	} {
		meter := &fuse{100}
		c := newCalc(MaxPrec, 0)
		c.Meter = meter
		got, err := evaluate(c, test.a, test.op, test.b)
		if assert.Positive(t, meter.left, test); test.want == "" {
			assert.ErrorIs(t, err, errSpent, test)
		} else if assert.NoError(t, err, test) {
			assert.Equal(t, test.want, got, test)
		}
	}
}

// Wherever the Meter fails, an operation ends with its error, and leaves the Calc fit for the next.
func TestMeterMayFailAnywhere(t *testing.T) {
	long := strings.Repeat("1101", 200)
	for op := range operations {
		for _, pair := range [][2]string{{long, "11"}, {"1." + long, "0." + long}, {long + "00E-799", "-2.5"}, {"7E+700", long}} {
			want, err := evaluate(newCalc(700, 1<<30), pair[0], op, pair[1])
			require.NoError(t, err, op)
			c := newCalc(700, 0)
			for calls := 0; ; calls += 1 + calls/8 {
				c.Context, c.Meter = newCalc(700, 0).Context, &fuse{calls}
				got, err := evaluate(c, pair[0], op, pair[1])
				if err == nil {
					require.Equal(t, want, got, op)
					break
				}
				require.ErrorIs(t, err, errSpent, op)
			}
		}
	}
}
