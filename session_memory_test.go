package gopy_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

const sessionMemory = 2 << 20

func execute(t testing.TB, s *gopy.Session, source string) {
	t.Helper()
	_, err := s.Exec(t.Context(), source)
	require.NoError(t, err, source)
}

// stubbornly repeats a statement whatever MemoryError says.
func stubbornly(statement string) string {
	return fmt.Sprintf("while True:\n  try:\n    while True: %s\n  except MemoryError: pass", statement)
}

func TestExceptionsThatAToolHasDroppedAreFreed(t *testing.T) {
	s := newSession(t, gopy.Config{Snippet: true, Limits: sandbox.Limits{MaxMemory: 4 << 20}, Globals: map[string]any{
		"via":     func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) },
		"swallow": func(ctx context.Context, f *gopy.Function) string { _, err := f.Call(ctx); return err.Error() },
	}})
	execute(t, s, "def fail(): ballast = bytes(500_000); raise KeyError")
	for _, call := range []string{"swallow(fail)", "swallow(lambda: via(fail))"} {
		assert.Equal(t, []any{"KeyError"}, evaluate(t, s, "via(lambda: {"+call+" for _ in range(20)})"), call)
	}
}

func TestASessionOutOfMemoryCanFreeSome(t *testing.T) {
	for _, hoard := range []string{
		"while True: x.append(str(len(x)))",
		"while True: x.append(bytes(1000))",
		"while True: x = [x]",
		stubbornly("x = (x, 1)"),
		stubbornly("x = [x, lambda: 0]"),
		stubbornly("x = {1: x}"),
		"import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()):\n  while True: x = [x]",
		"import asyncio\nasync def main():\n  while True: x.append([])\nasyncio.run(main())",
	} {
		for _, free := range []string{"del x", "x = None", "drop()"} {
			s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: sessionMemory}})
			execute(t, s, "def drop(): del globals()['x']")
			for range 2 {
				_, err := s.Exec(t.Context(), "x = []\n"+hoard)
				require.ErrorContains(t, err, "memory limit", hoard)
				execute(t, s, free)
				assert.Equal(t, int64(sessionMemory/2), evaluate(t, s, fmt.Sprintf("len(bytes(%d))", sessionMemory/2)), hoard)
			}
		}
	}
}

func TestRepeatedCallsCannotRatchetMemoryUp(t *testing.T) {
	for _, more := range []string{
		"x = (x, bytes(30_000))",
		"for _ in range(500): x = (x, 1)",
		stubbornly("x = (x, 1)"),
		"import gc\nfor _ in range(3): x = (x, bytes(30_000)); gc.collect()",
		"for _ in range(9): x = (x, apply(lambda: bytes(30_000)))",
	} {
		s := gopy.NewSession(placed(gopy.Config{Limits: sandbox.Limits{MaxMemory: sessionMemory / 2}, Globals: map[string]any{"apply": gopy.Func(apply)}}))
		execute(t, s, "import gc\nx = None")
		before := heapInUse()
		var err error
		for range 200 {
			_, err = s.Exec(t.Context(), more)
		}
		assert.ErrorContains(t, err, "memory limit", more)
		const ceiling = sessionMemory/2*3/2 + 1<<20
		assert.Less(t, heapInUse()-before, int64(ceiling*5/4), more)
		runtime.KeepAlive(s)
	}
}

// holding returns a session whose function hold keeps its argument in held.
func holding(t *testing.T, held *[]*gopy.Function) *gopy.Session {
	return newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: sessionMemory}, Globals: map[string]any{
		"hold": gopy.Func(func(_ context.Context, args []any, _ map[string]any) (any, error) {
			*held = append(*held, args[0].(*gopy.Function))
			return nil, nil
		}),
		"ignore": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, nil }),
	}})
}

func TestHeldFunctionsCountUntilTheyAreDropped(t *testing.T) {
	const hand = "for _ in range(%d): %s(lambda payload=bytes(100_000): len(payload))"
	for name, drop := range map[string]func(*[]*gopy.Function){
		"dropped": func(held *[]*gopy.Function) { *held = nil },
		"released": func(held *[]*gopy.Function) {
			for _, f := range *held {
				f.Release(t.Context())
			}
		},
	} {
		var held []*gopy.Function
		s := holding(t, &held)
		_, err := s.Exec(t.Context(), fmt.Sprintf(hand, 200, "hold"))
		require.ErrorContains(t, err, "memory limit", name)
		assert.InDelta(t, sessionMemory/100_000, len(held), 3, name)
		_, err = s.Eval(t.Context(), "len(bytes(1_500_000))")
		require.ErrorContains(t, err, "memory limit", name)
		size, err := held[0].Call(t.Context())
		require.NoError(t, err)
		assert.Equal(t, int64(100_000), size)
		drop(&held)
		assert.Equal(t, int64(1_500_000), evaluate(t, s, "len(bytes(1_500_000))"), name)
		execute(t, s, fmt.Sprintf(hand, 200, "ignore"))
		runtime.KeepAlive(&held)
	}
}

func TestWhatTheHostHoldsIsNotFinalised(t *testing.T) {
	var held []*gopy.Function
	s := holding(t, &held)
	execute(t, s, `
import gc
ended = []
def count():
    try: yield from range(9)
    finally: ended.append('generator')
class Callable:
    def __call__(self): return 7
    def __del__(self): ended.append('instance')
g = count(); next(g); hold(g.__next__); del g
hold(Callable())`)
	for round := range 2 {
		runtime.GC()
		assert.Empty(t, evaluate(t, s, "gc.collect() * [] + ended"))
		next, err := held[0].Call(t.Context())
		require.NoError(t, err)
		assert.Equal(t, int64(round+1), next)
	}
	held[0].Release(t.Context())
	assert.Equal(t, []any{"generator"}, evaluate(t, s, "gc.collect() * [] + ended"))
	runtime.KeepAlive(held[1])
	held = nil
	runtime.GC()
	assert.Equal(t, []any{"generator", "instance"}, evaluate(t, s, "gc.collect() * [] + ended"))
}
