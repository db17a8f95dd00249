package parser_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/parser/scope"
)

var vetted = parser.Options{Vet: scope.Vet}

// pending returns the functions of a tree whose bodies have been dropped.
func pending(root ast.Node) (defs []*ast.FunctionDef) {
	if def, ok := root.(*ast.FunctionDef); ok && def.Pending() {
		return []*ast.FunctionDef{def}
	}
	ast.Children(root, func(child ast.Node) { defs = append(defs, pending(child)...) })
	return defs
}

// assertVettingChangesNothing compares the errors, or else the warnings and the whole resolved
// trees, and returns how many bodies were dropped.
func assertVettingChangesNothing(t *testing.T, source string) int {
	t.Helper()
	want, wantErr := compile(source, parser.Options{})
	got, err := compile(source, vetted)
	if require.Equal(t, wantErr, err, "%q", source); err != nil {
		return 0
	}
	defs := pending(got)
	for _, def := range defs {
		doc, hasDoc, err := def.Docstring(budget.Unlimited{})
		require.NoError(t, err, "%q", source)
		_, err = def.Force(budget.Unlimited{})
		require.NoError(t, err, "%q", source)
		forcedDoc, stillHasDoc := ast.Docstring(def.Body)
		require.Equal(t, []any{forcedDoc, stillHasDoc}, []any{doc, hasDoc}, "%q", source)
		def.Deferred = nil
	}
	if got.ExtraBytes = want.ExtraBytes; !reflect.DeepEqual(want, got) {
		require.Fail(t, "the trees differ", "%q\n%s", source, cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })))
	}
	return len(defs)
}

func TestWhichBodiesAreDropped(t *testing.T) {
	for source, want := range map[string]int{
		sample:                              2,
		"def f():\n\tx":                     1,
		"def f():\n  x\n\\\n\ny":            1,
		"def f():\n  ('a'\n  'b')\n# c\nx":  1,
		"def f():\n  '\\d', 1if x else y\n": 1,
		"if x:\n class A:\n  def f(s):\n   s.a = __b\n  def g(self):\n   self.__c = lambda: super()\n": 2,
		"class A:\n def f(s):\n  class B:\n   def g(self): self.x = super()\n":                         1,
		"class A:\n def f(s):\n  __class__ = super()\n def g(__class__):\n  super()\n":                 2,
		"class A:\n def f(s):\n  x = [__class__ for y in s]\n":                                         1,
		"from __future__ import annotations\nclass A:\n def f(s):\n  x: super = 1\n":                   1,
		"def f():\n def g[T: int](x: T): type A = T\n":                                                 1,

		"def f(): x":                                              0,
		"def f():\n global x\nx":                                  0,
		"def f(x):\n def g(): nonlocal x":                         0,
		"def f():\n [y := 1 for x in z]":                          0,
		"def f():\n x is 1":                                       0,
		"class A:\n def f(s):\n  __classdict__":                   0,
		"class A[T]:\n def f(s):\n  T":                            0,
		"def f():\n x" + strings.Repeat("+x", 2000):               0,
		"def f():\n" + strings.Repeat(" 'a long line'\n", 10_000): 0,
	} {
		_, err := compile(source, parser.Options{})
		require.NoError(t, err, "%.80q", source)
		assert.Equal(t, want, assertVettingChangesNothing(t, source), "%.80q", source)
	}
}

func TestVettingKeepsEveryError(t *testing.T) {
	headers := []string{
		"def f(a):\n ", "async def f():\n ", "class C:\n def f(self, __a):\n  ",
		"from __future__ import annotations\nbreak\ndef f():\n ", "def f(a, a):\n ",
	}
	rows, random := invalidPrograms(t), rand.New(rand.NewPCG(3, 4))
	within := func(header, body string) string {
		return header + strings.ReplaceAll(body, "\n", header[strings.LastIndexByte(header, '\n'):])
	}
	for _, row := range rows {
		assertVettingChangesNothing(t, row[0])
		for _, header := range headers {
			assertVettingChangesNothing(t, within(header, row[0]))
		}
	}
	dropped := 0
	for range 20_000 {
		a, b := []rune(rows[random.IntN(len(rows))][0]), []rune(rows[random.IntN(len(rows))][0])
		body := string(a[:random.IntN(len(a)+1)]) + string(b[random.IntN(len(b)):])
		dropped += assertVettingChangesNothing(t, within(headers[random.IntN(len(headers))], body))
	}
	assert.Greater(t, dropped, 100)
}

func TestVettingKeepsEveryTree(t *testing.T) {
	library, dropped := os.DirFS("../modules/python/lib"), 0
	require.NoError(t, fs.WalkDir(library, ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".py") {
			var source []byte
			source, err = fs.ReadFile(library, path)
			dropped += assertVettingChangesNothing(t, string(source))
		}
		return err
	}))
	assert.Greater(t, dropped, 1000)
}

func TestForcingAgainAfterTheMeterFails(t *testing.T) {
	m, err := compile(sample, vetted)
	require.NoError(t, err)
	def := pending(m)[0]
	failures := 0
	for ; def.Pending(); failures++ {
		if _, err := def.Force(&fuel{10 * failures}); err != nil {
			require.ErrorIs(t, err, errNoFuel)
		}
	}
	assert.Greater(t, failures, 2)
	assert.Len(t, def.Body, 4)
}

func TestReadingADocstringSpendsSteps(t *testing.T) {
	for name, body := range map[string]string{
		"comments before it": strings.Repeat("  #\n", 5000) + "  'doc'\n",
		"many parts":         "  (" + strings.Repeat("'a'\n", 1200) + ")\n",
		"not one after all":  "  (" + strings.Repeat("a,", 100) + strings.Repeat("#\n", 5000) + ")\n",
	} {
		m, err := compile("def f():\n"+body, vetted)
		require.NoError(t, err, name)
		defs := pending(m)
		require.Len(t, defs, 1, name)
		_, _, err = defs[0].Docstring(&fuel{20})
		require.ErrorIs(t, err, errNoFuel, name)
	}
}

func TestForcingAtOnce(t *testing.T) {
	m, err := compile(strings.Repeat(sample, 20), vetted)
	require.NoError(t, err)
	var group sync.WaitGroup
	defs := pending(m)
	for range 4 {
		group.Go(func() {
			for def := range slices.Values(defs) {
				_, err := def.Force(budget.Unlimited{})
				assert.NoError(t, err)
				assert.NotEmpty(t, def.Scope.Slots)
			}
		})
	}
	group.Wait()
}
