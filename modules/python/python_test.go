package python

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/parser"
)

// TestShortcutsChangeNoFunction compares each module as it is imported, with bodies deferred
// and annotations dropped, against a full parse.
func TestShortcutsChangeNoFunction(t *testing.T) {
	type function struct {
		span       ast.Span
		name       string
		parameters []string
		defaults   []ast.Span
		statements int
		generator  bool
	}
	functions := func(t *testing.T, p *eval.Program) (all []function) {
		var visit func(ast.Node)
		visit = func(n ast.Node) {
			if def, ok := n.(*ast.FunctionDef); ok {
				_, err := def.Force(budget.Unlimited{})
				require.NoError(t, err)
				f := function{span: def.Span, name: def.Scope.QualName, statements: len(def.Body), generator: def.Scope.Generator}
				for range def.Args.All {
					f.parameters = append(f.parameters, def.Scope.Slots[len(f.parameters)].Name)
				}
				for _, value := range def.Args.Defaults {
					f.defaults = append(f.defaults, value.Pos())
				}
				for _, capture := range def.Scope.Captures {
					assert.True(t, def.Scope.Slots[capture.Inner].Free, f.name)
				}
				all = append(all, f)
				for _, s := range def.Body {
					visit(s)
				}
			} else {
				ast.Children(n, visit)
			}
		}
		visit(p.Tree)
		return all
	}
	require.NoError(t, fs.WalkDir(files, "lib", func(path string, _ fs.DirEntry, err error) error {
		name, isModule := strings.CutSuffix(strings.TrimPrefix(path, "lib/"), ".py")
		if isModule {
			quick, err := Program(strings.ReplaceAll(strings.TrimSuffix(name, "/__init__"), "/", "."))
			require.NoError(t, err, path)
			full, err := eval.Parse(quick.Filename, quick.Tree.Source, parser.Options{}, false, budget.Unlimited{})
			require.NoError(t, err, path)
			assert.Equal(t, functions(t, full), functions(t, quick), path)
		}
		return err
	}))
}
