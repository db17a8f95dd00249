package python

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/parser"
)

// skippable lists, under its reason, the clean-up that may be skipped by a stop.
var skippable = map[string][]string{
	"It changes nothing that outlives the operation.": {
		"contextlib.py _Unwinding.finish", "contextlib.py suppress", "typing/_records.py _tell_name",
		"unittest/_expectations.py _AssertRaisesContext", "code.py InteractiveConsole.interact",
	},
	"It runs the script's own clean-up, which a stop skips.": {
		"concurrent/futures/_base.py Executor", "contextlib.py AsyncExitStack", "contextlib.py ExitStack",
		"contextlib.py _AsyncGeneratorContextManager", "contextlib.py _AsyncGeneratorContextManager.__aexit__",
		"contextlib.py _GeneratorContextManager", "contextlib.py _GeneratorContextManager.__exit__",
		"contextlib.py aclosing", "contextlib.py closing", "unittest/case.py TestCase.run", "unittest/runner.py TextTestRunner.run",
		"socketserver.py BaseRequestHandler.__init__", "urllib/response.py addclosehook.close",
		"sqlite3/_connection.py Connection", "sqlite3/_connection.py Connection.__exit__",
	},
	"It closes or removes a file, or completes an object, of the script's.": {
		"_codec_streams.py _Stream", "_codec_streams.py open", "configparser/__init__.py RawConfigParser.read_file", "gzip.py GzipFile.close",
		"tempfile.py _open_new", "tempfile.py TemporaryDirectory", "tempfile.py _TemporaryFileWrapper", "tempfile.py _TemporaryFileWrapper.__exit__",
		"selectors.py BaseSelector", "urllib/response.py addbase",
		"tokenize.py open", "shelve.py Shelf", "shelve.py Shelf.close", "dbm/dumb.py _Database", "dbm/sqlite3.py _Database",
		"_compressed_files.py StreamFile.close",
		"xml/dom/_node.py Node", "xml/sax/expatreader.py ExpatParser.close", "xml/sax/expatreader.py _Closer",
		"_multibyte_codecs.py _Shifting._decode",
		"multiprocessing/dummy.py Connection", "xmlrpc/client.py ServerProxy",
	},
	"It closes a handle of SQLite, which a collection does too.": {
		"sqlite3/_blob.py Blob", "sqlite3/_connection.py Connection.close", "sqlite3/_connection.py Connection.deserialize",
		"sqlite3/_connection.py Connection.serialize", "sqlite3/_connection.py _rows",
		"sqlite3/_cursor.py Cursor.__fetch", "sqlite3/_cursor.py Cursor.__next__",
	},
	"It leaves the work to an object that has an Undo.": {
		"sqlite3/_cursor.py Cursor.__convert", "sqlite3/_cursor.py Cursor.__execute",
		"asyncio/locks.py Condition.wait", "asyncio/locks.py _Held", "_synchronization.py Condition", "_synchronization.py Condition.wait",
		"logging/_output.py Handler.handle",
		"unittest/_expectations.py _AssertWarnsContext", "unittest/mock/_patches.py _patch_multiple",
	},
	"It concerns only threads and their work, all of which a stop drops.": {
		"_synchronization.py Barrier._open", "concurrent/futures/_base.py Executor.map.results",
		"concurrent/futures/_base.py as_completed", "concurrent/futures/_base.py wait", "threading.py Thread.run",
		"multiprocessing/pool.py ApplyResult._settle", "multiprocessing/pool.py Pool",
	},
	"It concerns only the tasks and callbacks of a loop, all of which a stop drops.": {
		"asyncio/_host.py call", "asyncio/_host.py run", "asyncio/events.py BaseEventLoop._turn", "asyncio/events.py BaseEventLoop.run_until_complete",
		"asyncio/locks.py Waiters.wait", "asyncio/taskgroups.py TaskGroup", "asyncio/tasks.py Task.__init__", "asyncio/tasks.py sleep",
		"asyncio/timeouts.py Timeout", "asyncio/waiting.py wait",
	},
}

// TestCleanUpSurvivesAStop catches library code that relies on clean-up which a stop skips: a finally
// clause, a handler that raises again whatever it has caught, or the __exit__ of a class that makes no Undo.
func TestCleanUpSurvivesAStop(t *testing.T) {
	var found, listed []string
	require.NoError(t, fs.WalkDir(files, "lib", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".py") {
			return err
		}
		source, err := fs.ReadFile(files, path)
		require.NoError(t, err)
		p, err := eval.Parse(path, string(source), parser.Options{}, false, budget.Unlimited{})
		require.NoError(t, err)
		for _, name := range cleanUps(p.Tree, "") {
			found = append(found, strings.TrimPrefix(path, "lib/")+" "+name[1:])
		}
		return nil
	}))
	for _, names := range skippable {
		listed = append(listed, names...)
	}
	assert.ElementsMatch(t, listed, slices.Compact(slices.Sorted(slices.Values(found))), "use _undo.Undo, or give a reason in skippable")
}

// cleanUps returns the dotted names of the functions and classes under n that have any.
func cleanUps(n ast.Node, scope string) (names []string) {
	switch n := n.(type) {
	case *ast.FunctionDef:
		scope += "." + n.Name
	case *ast.ClassDef:
		if scope += "." + n.Name; slices.ContainsFunc(n.Body, isExit) && !makesUndo(n) {
			names = append(names, scope)
		}
	case *ast.Try:
		if len(n.FinalBody) > 0 || slices.ContainsFunc(n.Handlers, raisesAnythingAgain) {
			names = append(names, scope)
		}
	}
	ast.Children(n, func(child ast.Node) { names = append(names, cleanUps(child, scope)...) })
	return names
}

// isExit reports whether s defines an __exit__ that does more than return a constant.
func isExit(s ast.Stmt) bool {
	def, ok := s.(*ast.FunctionDef)
	if !ok || def.Name != "__exit__" && def.Name != "__aexit__" {
		return false
	}
	return slices.ContainsFunc(def.Body, func(s ast.Stmt) bool { return mentions(s, func(string) bool { return true }) })
}

func makesUndo(n ast.Node) bool {
	return mentions(n, func(name string) bool { return strings.TrimPrefix(name, "_") == "Undo" })
}

func mentions(n ast.Node, wanted func(name string) bool) (found bool) {
	if name, ok := n.(*ast.Name); ok {
		return wanted(name.ID)
	}
	ast.Children(n, func(child ast.Node) { found = found || mentions(child, wanted) })
	return found
}

func raisesAnythingAgain(h *ast.ExceptHandler) bool {
	last, ok := h.Body[len(h.Body)-1].(*ast.Raise)
	return ok && last.Exc == nil && (h.Type == nil || mentions(h.Type, func(name string) bool { return name == "BaseException" }))
}
