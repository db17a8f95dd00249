package parser_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/parser/scope"
)

func compile(source string, options parser.Options) (*ast.Module, error) {
	m, err := parser.Parse(source, options, budget.Unlimited{})
	if err != nil {
		return nil, err
	}
	return m, scope.Resolve(m, scope.Options{})
}

// TestLibraryAgainstOracle compiles the library of the Python that GOPY_ORACLE
// names, or the folder GOPY_ORACLE_LIBRARY. It compares the tree of one file in
// GOPY_ORACLE_SAMPLE, both parsed at once and deferred.
func TestLibraryAgainstOracle(t *testing.T) {
	python := os.Getenv("GOPY_ORACLE")
	if python == "" {
		t.Skip("set GOPY_ORACLE to a Python 3.13")
	}
	cmd := exec.CommandContext(t.Context(), python, "testdata/oracle.py", cmp.Or(os.Getenv("GOPY_ORACLE_SAMPLE"), "20"))
	if library := os.Getenv("GOPY_ORACLE_LIBRARY"); library != "" {
		cmd.Args = append(cmd.Args, library)
	}
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	files, trees := 0, 0
	for decoder := json.NewDecoder(out); decoder.More(); files++ {
		var want struct {
			Path  string
			Valid bool
			Tree  any
		}
		require.NoError(t, decoder.Decode(&want))
		data, err := os.ReadFile(want.Path)
		require.NoError(t, err)
		source, err := lexer.Decode(string(data), want.Path, budget.Unlimited{})
		if err == nil {
			_, err = compile(source, parser.Options{})
		}
		if !assert.Equal(t, want.Valid, err == nil, "%s: %v", want.Path, err) || want.Tree == nil {
			continue
		}
		trees++
		for name, options := range map[string]parser.Options{"at once": {}, "vetted": {Vet: scope.Vet}} {
			m, err := compile(source, options)
			if assert.NoError(t, err, want.Path) {
				assert.NoError(t, matchTree(want.Tree, reflect.ValueOf(m)), "%s, %s", want.Path, name)
			}
		}
	}
	require.NoError(t, cmd.Wait())
	require.Positive(t, trees)
	t.Logf("%d files, %d trees", files, trees)
}

// enumNames lists Python's classes for the values of each enumeration.
func enumNames(v any) string {
	switch v.(type) {
	case ast.Context:
		return "Load Store Del"
	case ast.Operator:
		return "Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv"
	case ast.UnaryOperator:
		return "Invert Not UAdd USub"
	case ast.BoolOperator:
		return "And Or"
	}
	return "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn"
}

// matchTree returns the first difference between the oracle's tree and ours.
func matchTree(want any, got reflect.Value) error {
	text := ""
	switch want := want.(type) {
	case map[string]any:
		return matchNode(want, got.Interface().(ast.Node))
	case []any:
		if len(want) != got.Len() {
			return fmt.Errorf("%d items, want %d", got.Len(), len(want))
		}
		for i, item := range want {
			if err := matchTree(item, got.Index(i)); err != nil {
				return err
			}
		}
		return nil
	case nil:
		if got.IsZero() {
			return nil
		}
	case bool, float64, string:
		if text = fmt.Sprint(got); got.Kind() == reflect.Uint8 {
			text = strings.Fields(enumNames(got.Interface()))[got.Uint()]
		} else if got.Kind() == reflect.Bool {
			text = map[bool]string{false: "0", true: "1"}[got.Bool()]
		}
	}
	if text != fmt.Sprint(want) {
		return fmt.Errorf("%v, want %v", got, want)
	}
	return nil
}

func matchNode(want map[string]any, node ast.Node) error {
	if f, ok := node.(*ast.FunctionDef); ok {
		if _, err := f.Force(budget.Unlimited{}); err != nil {
			return err
		}
	}
	got, span := reflect.ValueOf(node).Elem(), node.Pos()
	class := strings.TrimSuffix(got.Type().Name(), "Stmt")
	if f := got.FieldByName("Async"); f.IsValid() && f.Bool() && class != "Comprehension" {
		class = "Async" + class
	} else if f := got.FieldByName("Star"); f.IsValid() && f.Bool() {
		class += "Star"
	}
	for name, value := range want {
		var err error
		switch {
		case name == "typecomment" || name == "typeignores":
		case name == "node":
			if !strings.EqualFold(strings.ReplaceAll(value.(string), "_", ""), class) {
				err = fmt.Errorf("want %v", value)
			}
		case name == "span":
			if len(value.([]any)) > 0 {
				err = matchTree(value, reflect.ValueOf([]int32{span.Line, span.Col, span.EndLine, span.EndCol}))
			}
		case name == "value" && (class == "Constant" || class == "MatchSingleton"):
			err = matchTree(value, reflect.ValueOf(ast.Repr(got.FieldByName("Value").Interface())))
		default:
			field := got.FieldByNameFunc(func(f string) bool { return strings.EqualFold(f, name) || f == "Async" && name == "isasync" })
			if !field.IsValid() {
				return fmt.Errorf("%s at %v has no %s", class, span, name)
			}
			err = matchTree(value, field)
		}
		if err != nil {
			return fmt.Errorf("%s@%d.%s: %w", class, span.Line, name, err)
		}
	}
	return nil
}
