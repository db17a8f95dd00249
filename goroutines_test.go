package gopy_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// goroutines says, for each function that starts some, why no fault of a script or a host gets out of them.
var goroutines = map[string]string{
	"cmd/gopy-mcp/internal/upstream/process.go startProcess": "It only starts a server, and waits for it.",
	"cmd/gopy-mcp/internal/upstream/server.go Start":         "It only connects to a server, and reads its lists within their limits.",
	"cmd/gopy-mcp/internal/upstream/server.go serve":         "It only cancels a context.",
	"cmd/gopy-mcp/internal/upstream/verbatim.go Write":       "It only writes a message, or forgets a request.",
	"cmd/gopy-mcp/desk.go Write":                             "It only writes a message to the client.",
	"cmd/gopy-mcp/run_python.go runPython":                   "It only cancels a context.",

	"cmd/gopy/collector.go tuneCollector":   "It only adjusts Go's collector.",
	"cmd/gopy/main.go onInterrupt":          "It only waits for a signal.",
	"cmd/gopy/streams.go WriteContext":      "It only writes to the process's own file.",
	"internal/budget/clock.go Context":      "It only sets a flag.",
	"internal/budget/clock.go Within":       "It only sets a flag, and cancels a context.",
	"internal/host/cli/batch.go batch":      "Reading, jobs and the closing of sessions run under budget.Contain.",
	"internal/host/tools/flights.go launch": "The tool runs under budget.Contain.",
	"internal/host/tools/puller.go pull":    "The sequence runs under budget.Contain.",
	"modules/sqlite3/fuse.go burn":          "It only empties SQLite's memory, and engine.contain recovers from that.",
	"modules/sqlite3/fuse.go light":         "It only starts a timer.",
	"object/depth.go onNewGoroutine":        "It runs under Thread.Guard.",
	"object/held.go awaitDropped":           "It only calls runtime.GC.",
	"object/strands.go StartStrand":         "It runs under Thread.Guard.",
	"sandbox/input.go await":                "It recovers, and the reader's caller panics in its place.",
	"shell/streams.go attempt":              "It recovers, and the caller of the transfer panics in its place.",
	"turns.go patience":                     "It only reads the state of the queue.",
	"internal/host/relay/client.go hold":    "It only notes a number.",
	"worker/call.go back":                   "It only cancels a context.",
	"worker/call.go perform":                "It only cancels a context.",
	"worker/call.go watch":                  "It only cancels or kills a worker.",
	"worker/exchange_tools.go serveTool":    "The tool runs under budget.Contain.",
	"worker/pool.go lease":                  "It only kills a worker.",
	"worker/questions.go Ask":               "It is in the worker, and only sends a frame.",
	"worker/session.go open":                "It only kills a worker.",
	"worker/process.go spawn":               "It only starts a worker, and waits for it.",
	"worker/process.go start":               "It only kills a worker.",
	"worker/resident.go boundMemory":        "It only watches a worker.",
	"worker/serve.go serve":                 "It is in the worker, and runs scripts through package gopy.",
}

func TestEveryGoroutineIsAccountedFor(t *testing.T) {
	found := map[string]bool{}
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		if top, _, _ := strings.Cut(path, "/"); err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") ||
			slices.Contains([]string{"examples", "tests"}, top) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			name := "var"
			if function, ok := declaration.(*ast.FuncDecl); ok {
				name = function.Name.Name
			}
			for node := range ast.Preorder(declaration) {
				_, starts := node.(*ast.GoStmt)
				if selector, ok := node.(*ast.SelectorExpr); ok {
					starts = slices.Contains([]string{"AddCleanup", "AfterFunc", "Go", "SetFinalizer"}, selector.Sel.Name)
				}
				if starts {
					found[path+" "+name] = true
				}
			}
		}
		return nil
	}))
	assert.ElementsMatch(t, slices.Collect(maps.Keys(goroutines)), slices.Collect(maps.Keys(found)))
}
