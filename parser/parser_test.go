package parser_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/parser"
)

const sample = `class Queue(Base):
    """A queue with a limit."""

    def put(self, item, /, *, timeout=None):
        "Add an item."
        # Wait for room.
        while len(self.items) >= self.limit and not self.closed:
            if timeout is not None:
                raise Full(f"no room for {item!r:>{width}} in {self.names["#"]}")
            self.wait(timeout * 2, retry=True)
        self.items.append((item, [x + 1 for x in item if x]))

        return super().put(item)

    def drain(self):
        try:
            total = {"count": 0, "seen": self.items[1:]}
        except KeyError as error:
            yield lambda: error

`

func TestDepthIsBounded(t *testing.T) {
	for _, shape := range [][3]string{
		{"1", "+1", ""}, {"a", ".b", ""}, {"a", "()", ""}, {"", "-", "1"}, {"", "not ", "1"}, {"", "2**", "1"},
		{"", "lambda:", "1"}, {"", "a if b else ", "c"}, {"if a: pass\n", "elif a: pass\n", ""}, {"[a", " for a in b", "]"},
	} {
		_, err := compile(shape[0]+strings.Repeat(shape[1], 900)+shape[2], parser.Options{})
		require.NoError(t, err, shape)
		_, err = compile(shape[0]+strings.Repeat(shape[1], 20_000)+shape[2], parser.Options{})
		var e *ast.Error
		require.ErrorAs(t, err, &e, shape)
		assert.Equal(t, ast.TooDeep, e.Kind, shape)
	}
}

type fuel struct{ steps int }

var errNoFuel = errors.New("no fuel")

func (f *fuel) Charge(int) error { return nil }

func (f *fuel) Spend(steps int) error {
	if f.steps -= steps; f.steps < 0 {
		return errNoFuel
	}
	return nil
}

func TestMeterStopsParsing(t *testing.T) {
	for _, source := range []string{strings.Repeat("x\n", 9999), strings.Repeat("x,", 9999), "$" + strings.Repeat("\n", 9999)} {
		_, err := parser.Parse(source, parser.Options{}, &fuel{1000})
		assert.ErrorIs(t, err, errNoFuel)
	}
}

func TestIncomplete(t *testing.T) {
	for source, want := range map[string]bool{
		"if x:": true, "f(1,": true, "'''a": true, "x = \\": true, "@d": true, "try:\n  x\n": true,
		"x +": false, "'a": false, "x\ny": false, "if x:\ny": false,
	} {
		_, err := compile(source, parser.Options{Mode: ast.Single})
		var e *ast.Error
		require.ErrorAs(t, err, &e, source)
		assert.Equal(t, want, e.Incomplete, source)
	}
}

func TestDeferredMethod(t *testing.T) {
	m, err := compile(sample, parser.Options{Trusted: true})
	require.NoError(t, err)
	put := m.Body[0].(*ast.ClassDef).Body[1].(*ast.FunctionDef)
	doc, _, err := put.Docstring(budget.Unlimited{})
	require.NoError(t, err)
	assert.Equal(t, "Add an item.", doc)
	assert.Nil(t, put.Body)
	_, err = put.Force(budget.Unlimited{})
	require.NoError(t, err)
	assert.Len(t, put.Body, 4)
	assert.Equal(t, []ast.Capture{{Outer: 0, Inner: 4}}, put.Scope.Captures)
	assert.Equal(t, ast.Slot{Name: "__class__", Cell: true, Free: true}, put.Scope.Slots[put.Scope.ClassCell])
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"\xef\xbb\xbfa\r\nb\rc":         "a\nb\nc",
		"# coding: latin-1\n'\xe9'":     "# coding: latin-1\n'é'",
		"# coding: koi8-u\n'\xa4'":      "# coding: koi8-u\n'є'",
		"# coding: latin-1-dos\n'\xe9'": "# coding: latin-1-dos\n'é'",
		"\n# coding=cp1252\n'\x80'":     "\n# coding=cp1252\n'€'",
	} {
		got, err := lexer.Decode(data, "f.py", budget.Unlimited{})
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := lexer.Decode("x\n'\xe9'", "f.py", budget.Unlimited{})
	assert.ErrorContains(t, err, `Non-UTF-8 code starting with '\xe9' in file f.py on line 2`)
	_, err = lexer.Decode("\xff\xfex\x00", "f.py", budget.Unlimited{})
	assert.ErrorContains(t, err, `Non-UTF-8 code starting with '\xff' in file f.py on line 1`)
}

// Any splice of programs must give a tree or an *ast.Error, never a panic.
func TestSplicedSources(t *testing.T) {
	rows, random := invalidPrograms(t), rand.New(rand.NewPCG(1, 2))
	for range 60_000 {
		a, b := []rune(rows[random.IntN(len(rows))][0]), []rune(rows[random.IntN(len(rows))][0])
		cut := random.IntN(len(a) + 1)
		source := string(a[:cut]) + string(b[random.IntN(len(b)):]) + string(a[cut+random.IntN(len(a)-cut+1):])
		options := parser.Options{Mode: ast.Mode(random.IntN(3)), Trusted: random.IntN(4) == 0}
		var err error
		require.NotPanics(t, func() { _, err = compile(source, options) }, "%q", source)
		if err != nil {
			require.IsType(t, &ast.Error{}, err)
		}
	}
}

func BenchmarkFrontEnd(b *testing.B) {
	source := strings.Repeat(sample, 50)
	run := func(name string, step func() (*ast.Module, error)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := step(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*strings.Count(source, "\n"))/b.Elapsed().Seconds(), "lines/s")
		})
	}
	run("parse", func() (*ast.Module, error) { return parser.Parse(source, parser.Options{}, budget.Unlimited{}) })
	run("resolve", func() (*ast.Module, error) { return compile(source, parser.Options{}) })
	run("vetted", func() (*ast.Module, error) { return compile(source, vetted) })
	run("trusted", func() (*ast.Module, error) { return compile(source, parser.Options{Trusted: true}) })
}
