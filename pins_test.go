package gopy_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// TestNothingIsKeptUncounted has scripts reach for 25 times their limit through something small that
// could pin something large. Whether they get MemoryError or not, Go's heap must stay near the limit.
func TestNothingIsKeptUncounted(t *testing.T) {
	const limit = 4 << 20
	const prelude = `
import ast, gc, io, itertools, operator, re, string, sys, types
kept, turns = [], range(200)
def big(filler=' '): return filler * (1 << 19)
class Plain: pass
class Dying:
    def __init__(self): self.load = big()
    def __del__(self): pass
class Nested:
    "Calls again from within each of its special methods."
    def __init__(self, again, depth, victim=None): self.again, self.depth, self.victim = again, depth, victim
    def __index__(self):
        if self.victim is not None: self.victim.clear()
        self.again(self.depth + 1) if self.depth < 199 else weigh()
        return 1
    def __eq__(self, other): return self.__index__() == 0
    def __hash__(self): return 1
`
	const loop, nest = "for n in turns: %s", "def again(n): %s\nagain(0)"
	for name, script := range map[string]string{
		"getsizeof":         fmt.Sprintf(loop, "gc.collect(); kept.append(big()); [sys.getsizeof(kept) for _ in range(254)]"),
		"a built-in's loop": "B = type('B', (bytearray,), {'__del__': int}); any(itertools.chain(map(operator.not_, map(B, [1 << 19] * 200)), iter(weigh, None)))",
		"a finaliser":       "class Last:\n def __del__(self):\n  for n in turns: Dying()\n  weigh()\nLast(); gc.collect()",
		"a name":            fmt.Sprintf(loop, "kept.append(compile('name #' + big(), '', 'exec').co_names)"),
		"a constant":        fmt.Sprintf(loop, `kept.append(eval('"constant" #' + big()))`),
		"a file name":       fmt.Sprintf(loop, "kept.append(compile('1', big(), 'exec').replace(co_filename=''))"),
		"a built constant":  fmt.Sprintf(loop, "kept.append(compile(ast.fix_missing_locations(ast.Expression(ast.Constant(big()))), '', 'eval'))"),
		"a built name":      fmt.Sprintf(loop, "kept.append(compile(ast.fix_missing_locations(ast.Expression(ast.Name(big('a'), ast.Load()))), '', 'eval'))"),
		"a format's field":  fmt.Sprintf(loop, "kept.append(next(iter(string.Formatter().parse('{field}' + big())))[1])"),
		"a match's subject": fmt.Sprintf(loop, "b = bytearray(1 << 19); kept.append(re.match(b'.', b)); b.clear()"),
		"a former base":     fmt.Sprintf(loop, "B = lambda a: type('B', (), {'a': a, '__slots__': 's'}); C = type('C', (B(big()),), {}); C.__bases__ = B(0),; kept.append(C)"),
		"a cached lookup":   fmt.Sprintf(loop, "c = types.CellType(); C = type('C', (), {'__classdictcell__': c, 'a': big()}); C.a; del c.cell_contents['a']; kept.append(C)"),
		"an emptied cache": fmt.Sprintf(loop, "B = type('B', (), {}); kept += (new := [type('C', (B,), {}) for _ in range(9)]); names = [f'a{i}' for i in range(250)]; "+
			"[hasattr(C, a) for C in new for a in names]; [(setattr(B, a, 0), delattr(B, a)) for a in names]"),
		"an instance's room":     fmt.Sprintf(loop, "C = type('C', (), {}); C().a = 0; p = C(); p.a = big(); p.b = p.c = p.a = 0; kept.append(p)"),
		"a file's buffer":        fmt.Sprintf(loop, "kept.append(b := io.FileIO(f'f{n}', 'w')); io.BufferedWriter(b).a = big()"),
		"a template's converter": "T = type('T', (string.Template,), {}); T.pattern = Plain(); T.pattern.sub = lambda f, s: kept.append(f)\n" + fmt.Sprintf(loop, "T('').substitute(a=big())"),
		"a searched bytearray":   fmt.Sprintf(nest, "b = bytearray(1 << 19); b.count(Nested(again, n, b))"),
		"a searched set":         "full = set(range(9999))\n" + fmt.Sprintf(nest, "s = set(full); Nested(again, n, s) in s"),
		"what is searched for":   fmt.Sprintf(nest, "big() in (Nested(again, n).__index__() for _ in 'a')"),
		"a compared tuple":       fmt.Sprintf(nest, "(Nested(again, n), big()) == (0, 0)"),
	} {
		var most int64
		s := gopy.NewSession(gopy.Config{
			Limits: sandbox.Limits{MaxMemory: limit},
			Files:  sandbox.AllowedPaths{Write: []string{"."}, Dir: t.TempDir()}.Files(),
			Globals: map[string]any{
				"weigh": gopy.Func(func(context.Context, []any, map[string]any) (any, error) {
					most = max(most, heapInUse())
					return nil, nil
				}),
			},
		})
		_, err := s.Exec(t.Context(), prelude)
		require.NoError(t, err)
		before := heapInUse()
		if _, err = s.Exec(t.Context(), script); err != nil && !strings.Contains(err.Error(), "memory limit") {
			t.Errorf("%s: %v", name, err)
		}
		assert.Less(t, max(most, heapInUse())-before, int64(3*limit), name)
		require.NoError(t, s.Close(t.Context()), name)
	}
}

func TestRunningOutWhileCompiling(t *testing.T) {
	for _, item := range []string{`f\"a{1}b\"`, "lambda: 1", "[a for a in ()]", "1 < 2 < 3"} {
		for limit := int64(1 << 20); limit <= 8<<20; limit += 1 << 20 {
			source := fmt.Sprintf(`exec("[" + "%s," * 5000 + "]")`, item)
			_, err := gopy.Run(t.Context(), "a.py", source, gopy.Config{Limits: sandbox.Limits{MaxMemory: limit}})
			if raised, ok := errors.AsType[*gopy.Exception](err); err != nil && assert.True(t, ok, "%s: %v", source, err) {
				assert.Equal(t, "MemoryError", raised.Type, source)
			}
		}
	}
}
