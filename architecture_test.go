package gopy_test

import (
	"bytes"
	"flag"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/gopy/gopy"

var update = flag.Bool("update", false, "rewrite testdata/api.txt")

// layers lists packages from the bottom up. Each belongs to the longest entry that starts its
// path, and may import only from its own layer or a lower one.
var layers = [][]string{
	{"/internal", "/ast", "/lexer", "/sandbox"},
	{"/parser"},
	{"/object"},
	{"/object/"},
	{"/eval"},
	{"/modules/"},
	{"/modules"},
	{"", "/internal/host", "/optional"},
	{"/shell", "/worker"},
	{"/cmd", "/examples", "/tests"},
}

func layerOf(path string) (layer int) {
	longest := -1
	for i, prefixes := range layers {
		for _, prefix := range prefixes {
			if strings.HasPrefix(path, module+prefix) && len(prefix) > longest {
				layer, longest = i, len(prefix)
			}
		}
	}
	return layer
}

func goList(t *testing.T, args ...string) []string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsPointDown(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) {
				assert.LessOrEqual(t, layerOf(imported), layerOf(paths[0]), "%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestLibraryNeedsOnlyXText(t *testing.T) {
	modules := slices.Compact(slices.Sorted(slices.Values(goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "."))))
	assert.Subset(t, []string{module, "golang.org/x/text"}, slices.DeleteFunc(modules, func(path string) bool { return path == "" }))
}

func TestOnlyGopyMCPLinksTheSDK(t *testing.T) {
	const sdk = "github.com/modelcontextprotocol/go-sdk/mcp"
	assert.NotContains(t, goList(t, "-deps", ".", "./cmd/gopy", "./optional/...", "./shell", "./worker"), sdk)
	assert.Contains(t, goList(t, "-deps", "./cmd/gopy-mcp"), sdk)
}

func TestLibraryCannotReachProcessesOrTheNetwork(t *testing.T) {
	dependencies := goList(t, "-deps", ".")
	for _, forbidden := range []string{"os/exec", "net", "plugin"} {
		assert.NotContains(t, dependencies, forbidden)
	}
}

// TestExportedAPI pins what hosts can use. A line may be added to the file, and none may change.
func TestExportedAPI(t *testing.T) {
	var lines []string
	for _, dir := range []string{".", "optional", "optional/*", "sandbox", "shell", "worker"} {
		paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
		require.NoError(t, err)
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			ast.FileExports(file)
			for _, declaration := range file.Decls {
				lines = append(lines, describe(t, file.Name.Name, declaration)...)
			}
		}
	}
	got := strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n") + "\n"
	if *update {
		require.NoError(t, os.WriteFile("testdata/api.txt", []byte(got), 0o600))
	}
	want, err := os.ReadFile("testdata/api.txt")
	require.NoError(t, err)
	assert.Empty(t, cmp.Diff(string(want), got))
}

func describe(t *testing.T, pkg string, declaration ast.Decl) (lines []string) {
	show := func(node any) string {
		var b bytes.Buffer
		require.NoError(t, printer.Fprint(&b, token.NewFileSet(), node))
		return strings.Join(strings.Fields(b.String()), " ")
	}
	if function, ok := declaration.(*ast.FuncDecl); ok {
		if function.Body = nil; function.Recv != nil && !ast.IsExported(strings.TrimPrefix(show(function.Recv.List[0].Type), "*")) {
			return nil
		}
		return []string{pkg + ": " + show(function)}
	}
	general := declaration.(*ast.GenDecl)
	for _, spec := range general.Specs {
		if named, ok := spec.(*ast.TypeSpec); ok {
			if structure, ok := named.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					for _, name := range field.Names {
						lines = append(lines, pkg+": field "+named.Name.Name+"."+name.Name+" "+show(field.Type))
					}
				}
				named.Type = ast.NewIdent("struct")
			}
		}
		if general.Tok != token.IMPORT {
			lines = append(lines, pkg+": "+general.Tok.String()+" "+show(spec))
		}
	}
	return lines
}
