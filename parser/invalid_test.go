package parser_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/parser"
)

// invalidPrograms returns rows of a source, CPython's error and its text. After
// adding a row that holds only a source, run testdata/invalid.py with CPython.
func invalidPrograms(t testing.TB) (rows [][3]string) {
	data, err := os.ReadFile("testdata/invalid.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var row [3]string
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		rows = append(rows, row)
	}
	return rows
}

func TestErrorsMatchCPython(t *testing.T) {
	for _, row := range invalidPrograms(t) {
		source, want, wantText := row[0], row[1], row[2]
		_, err := compile(source, parser.Options{})
		var e *ast.Error
		if !assert.ErrorAs(t, err, &e, "%q", source) {
			continue
		}
		got := fmt.Sprintf("%d:%d-%d:%d %s: %s", e.Line, e.Offset, e.EndLine, e.EndOffset, e.Kind, e.Msg)
		if got != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		} else if text := strings.TrimSuffix(e.Text, "\n"); !e.AfterParse && text != wantText {
			t.Errorf("%q: text %q, want %q", source, text, wantText)
		}
	}
}
