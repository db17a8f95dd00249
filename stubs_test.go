package gopy_test

import (
	"encoding/json"
	"iter"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

type branch struct {
	Children []branch `json:"children,omitempty"`
	Seen     time.Time
	Extra    struct{ Any any }
}

func TestStubs(t *testing.T) {
	samples := sampleTools()
	stubs := gopy.Stubs(gopy.Config{
		Globals: map[string]any{
			"page": samples["page"], "find": samples["find"], "issues": samples["issues"], "loose": samples["loose"], "token": "secret",
			"walk": func(*Shelf, ...[]byte) iter.Seq2[branch, error] { return nil }, "not a name": 1,
		},
		Modules: map[string]map[string]any{"town.library": {
			"Absent": gopy.ExceptionClass{Base: "Trouble"}, "Trouble": gopy.ExceptionClass{Doc: "Two\nlines."},
			"Shelf": gopy.HandleClass{Type: reflect.TypeFor[*Shelf](), Methods: map[string]gopy.Tool{"add": {Params: "title", Func: (*Shelf).Add}}},
		}},
	})
	if *update {
		require.NoError(t, os.WriteFile("testdata/stubs.txt", []byte(stubs), 0o600))
	}
	assert.Equal(t, readAll(t, "testdata/stubs.txt"), stubs)
	_, err := gopy.Run(t.Context(), "stubs.py", stubs, placed(gopy.Config{}))
	require.NoError(t, err)
}

func TestTextInStubsStaysText(t *testing.T) {
	for _, text := range []string{`"""; raise SystemExit(1); """`, `a\`, `a"`, `""""`, `\"""`, "'''\nraise SystemExit(1)\r#", "a\x00\f\u2028b", `\N{x}`, `"'`} {
		quoted, err := json.Marshal(text)
		require.NoError(t, err)
		inner := `{"type": "object", "title": ` + string(quoted) + `, "properties": {` + string(quoted) + `: {"description": ` + string(quoted) + `}}}`
		schema := `{"properties": {` + string(quoted) + `: {"enum": [` + string(quoted) + `], "default": ` + string(quoted) + `}, "p": ` + inner + `}}`
		tool := gopy.Tool{Doc: text, Schema: json.RawMessage(schema), Func: func(map[string]any) {}}
		stubs := gopy.Stubs(gopy.Config{Globals: map[string]any{"f": tool, text: 1}, Modules: map[string]map[string]any{text: {"g": tool}}})
		result, err := gopy.Run(t.Context(), "stubs.py", stubs+"\nf.__doc__.strip(), f.__defaults__[0]", placed(gopy.Config{Snippet: true}))
		require.NoError(t, err, stubs)
		assert.Equal(t, []any{text, text}, result.Value, stubs)
	}
}
