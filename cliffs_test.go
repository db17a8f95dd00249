package gopy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// linearLoops each repeat an operation n times, on something whose size is in proportion to n.
var linearLoops = map[string]string{
	"bytearray from the front": "b = bytearray(100 * n)\nwhile b: del b[:100]",
	"bytearray as a queue":     "b = bytearray(100 * n)\nfor i in range(n): b += bytes(100); b[1:100] = b''; b.pop(0)",
	"bytearray overwritten":    "b = bytearray(100 * n)\nfor i in range(n): b[:2] = b'ab'",
	"tell in a gzip file":      "import gzip\nf = gzip.open(io.BytesIO(gzip.compress(bytes(100 * n))))\nwhile f.read(100): f.seek(f.tell())",
	"StringIO seek":            "f = io.StringIO('é line\\n' * 10 * n)\nfor i in range(n): f.seek(i * 7919 % (70 * n)); f.read(3); f.readline()",
	"StringIO overwritten":     "f = io.StringIO('x' * 100 * n)\nfor i in range(n): f.write('é')",
	"StringIO getvalue":        "f = io.StringIO('é' * 100 * n)\nfor i in range(n): f.getvalue()",
	"BytesIO getvalue":         "f = io.BytesIO()\nfor i in range(n): f.write(bytes(100)); f.getvalue()",
	"append spelled out":       "s = ''\nfor i in range(n): s = s + 'ab, ' * 25",
	"one key set and deleted":  "d = dict.fromkeys(range(n))\nfor i in range(n): d[-1] = 1; del d[-1]; d[n + i] = 1",
	"repeated once":            "x = [0] * 10 * n\nfor i in range(n): x *= 1",
	"counter on a base class":  "class B: k = 0\nkept = [type('C', (B,), {}) for i in range(n // 10)]\nfor i in range(n): B.k = kept[0].k + 1",
	"ContextVar set":           "for i in range(n): contextvars.ContextVar('v').set(i); len(contextvars.copy_context())",
}

func runLoop(t testing.TB, loop string, n int) gopy.Result {
	result, err := gopy.Run(t.Context(), "loop.py", "import contextvars, io\n"+loop, gopy.Config{Globals: map[string]any{"n": n}})
	require.NoError(t, err)
	return result
}

func TestLoopsTakeLinearSteps(t *testing.T) {
	for name, loop := range linearLoops {
		assert.Less(t, runLoop(t, loop, 10_000).Steps, 15*runLoop(t, loop, 1000).Steps, name)
	}
}

// Each makes a value that keeps 1.5 MB alive, of which it shows only a part.
func TestWhatAValueKeepsAliveIsCounted(t *testing.T) {
	fit := func(body string) any {
		s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: 30_000_000}})
		_, err := s.Exec(t.Context(), "import io\nkept = []\ndef make(): "+body+"\nfor i in range(99): kept.append(make())")
		require.ErrorContains(t, err, "MemoryError", body)
		return evaluate(t, s, "len(kept)")
	}
	for _, body := range []string{
		"b = bytearray(1_500_000); del b[:700_000]; return b",
		"f = io.BytesIO(bytes(1_000_000)); f.seek(0, 2); f.write(b'x'); return f.getvalue()",
	} {
		assert.InDelta(t, fit("return bytes(1_500_000)"), fit(body), 2, body)
	}
}

func BenchmarkLinearLoops(b *testing.B) {
	for name, loop := range linearLoops {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				runLoop(b, loop, 10_000)
			}
		})
	}
}
