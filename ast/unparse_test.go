package ast_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/parser"
)

func TestUnparseKeepsCanonicalText(t *testing.T) {
	for _, source := range []string{
		"dict[str, list[int] | None]", "tuple[int, ...]", "a[1:2, ::3]", "(a + b) * c ** (-d)", "not (a or b) and c",
		"f(a, *b, k=1, **c)", "f(x for x in y if x)", "lambda a, /, b=1, *, c: (a, b)", "{'a': b'\\xff', **c}",
		"f'{a!r:>{b}}{{'", "1 .real", "a if b else (c,)", "{k: v for k, v in d}", "1e309",
	} {
		m, err := parser.Parse(source, parser.Options{Mode: ast.Eval}, budget.Unlimited{})
		require.NoError(t, err)
		assert.Equal(t, source, ast.Unparse(m.Body[0].(*ast.ExprStmt).Value))
	}
}
