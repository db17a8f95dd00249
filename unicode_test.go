package gopy_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	// versioned matches what follows the Unicode of the Go release. Package ucd has the equivalents.
	versioned = regexp.MustCompile(`^(unicode\.|golang\.org/x/|(strings|bytes)\.(To(Lower|Upper|Title)|Title|EqualFold)|` +
		`strconv\.(IsPrint|IsGraphic|(Append)?Quote(Rune)?(ToGraphic)?$))`)
	unversioned = regexp.MustCompile(`^(unicode\.(Max|ReplacementChar)|golang\.org/x/(sys/|term\.|net/bpf\.|text/(encoding|transform)))`)
	// quoters quote only ASCII, or in Go's syntax for a host, where an escape means the same as its character.
	quoters = map[string]string{
		"ast/repr.go": "strconv.QuoteRune", "internal/host/crossing/map_keys.go": "strconv.Quote",
		"internal/host/cli/hints.go": "strconv.Quote", "worker/protocol.go": "strconv.AppendQuote",
	}
)

func TestUnicodeTablesAreOurOwn(t *testing.T) {
	files := 0
	require.NoError(t, filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		name = filepath.ToSlash(name)
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "tests/") {
			return err
		}
		files++
		for _, used := range importedNames(t, name) {
			if versioned.MatchString(used) && !unversioned.MatchString(used) {
				assert.Equal(t, quoters[name], used, "%s takes a table of Unicode from Go", name)
			}
		}
		return nil
	}))
	assert.NotZero(t, files)
}

// importedNames returns what a file uses of other packages, each as the import path, a dot and the name.
func importedNames(t *testing.T, name string) (used []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	require.NoError(t, err)
	imports := map[string]string{}
	for _, spec := range file.Imports {
		imported, err := strconv.Unquote(spec.Path.Value)
		require.NoError(t, err)
		if spec.Name != nil {
			imports[spec.Name.Name] = imported
		} else {
			imports[path.Base(strings.TrimSuffix(imported, "/v2"))] = imported
		}
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if owner, ok := selector.X.(*ast.Ident); ok && imports[owner.Name] != "" {
				used = append(used, imports[owner.Name]+"."+selector.Sel.Name)
			}
		}
	}
	return used
}
