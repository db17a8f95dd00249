package scope_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/parser/scope"
)

func resolve(t *testing.T, source string) *ast.Module {
	t.Helper()
	m, err := parser.Parse(source, parser.Options{}, budget.Unlimited{})
	require.NoError(t, err)
	require.NoError(t, scope.Resolve(m, scope.Options{}))
	return m
}

// Each name is shown with its kind: L and C with their slots, F for a captured
// cell, Global, Namespace, and c or g after the class namespace.
func TestBindings(t *testing.T) {
	for source, want := range map[string]string{
		"a = b":                                       "a:N b:N",
		"def f(a, *r, k): x = a, r, k, g":             "x:L3 a:L0 r:L2 k:L1 g:G",
		"def f(a): a; lambda: lambda b: a":            "a:C0 a:F1",
		"def f(x): [x for x in x]":                    "x:L1 x:L1 x:L0",
		"def f(): [lambda: x for x in y]":             "x:F0 x:C0 y:G",
		"def f(): ((y := x) for x in z); y":           "y:F2 x:L1 x:L1 z:G y:C0",
		"class C: y = 1; [y for x in y]":              "y:N y:G x:L0 y:N",
		"def f(a):\n class C: a; b":                   "a:c0 b:N",
		"class C:\n def f(s): __a, __class__":         "_C__a:G __class__:F1",
		"class C:\n a = 1\n def f[T](x: (a, T)): T":   "a:N a:g T:C0 T:F1",
		"a\ndef f(): global a; a = 1":                 "a:G a:G",
		"def f():\n a = 1\n def g(): nonlocal a; a=2": "a:C0 a:F0",
	} {
		var got []string
		var visit func(ast.Node)
		visit = func(n ast.Node) {
			if name, ok := n.(*ast.Name); ok {
				b := name.Binding
				kind := "?LCGNcg"[b.Kind]
				if b.Free && b.Kind == ast.Cell {
					kind = 'F'
				}
				text := fmt.Sprintf("%s:%c", b.Name, kind)
				if strings.ContainsRune("LCFc", rune(kind)) {
					text += fmt.Sprint(b.Slot)
				}
				got = append(got, text)
			}
			ast.Children(n, visit)
		}
		visit(resolve(t, source))
		assert.Equal(t, want, strings.Join(got, " "), source)
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"a is not 1":    `"is not" with 'int' literal. Did you mean "!="?`,
		"assert (a, b)": "assertion is always true, perhaps remove parentheses?",
		"[(1, 2) (3,)]": "'tuple' object is not callable; perhaps you missed a comma?",
		"[[1] [2, 3]]":  "list indices must be integers or slices, not tuple; perhaps you missed a comma?",
		`'\d\e'`:        `invalid escape sequence '\d'`,
		"1if a else b":  "invalid decimal literal",
	} {
		warnings := resolve(t, source).Warnings
		require.Len(t, warnings, 1, source)
		assert.Equal(t, want, warnings[0].Msg)
	}
}
