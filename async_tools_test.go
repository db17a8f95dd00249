package gopy_test

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

// A napper is a tool that sleeps, and counts what becomes of its calls.
type napper struct{ running, most, cancelled atomic.Int64 }

func (n *napper) nap(ctx context.Context, seconds float64) (float64, error) {
	running := n.running.Add(1)
	defer n.running.Add(-1)
	for most := n.most.Load(); most < running && !n.most.CompareAndSwap(most, running); {
		most = n.most.Load()
	}
	select {
	case <-time.After(time.Duration(seconds * float64(time.Second))):
		return seconds, nil
	case <-ctx.Done():
		n.cancelled.Add(1)
		return 0, ctx.Err()
	}
}

func (n *napper) globals() map[string]any {
	return map[string]any{"nap": gopy.Tool{Async: true, Func: n.nap}, "block": n.nap}
}

func TestAsyncTools(t *testing.T) {
	for _, test := range []struct {
		source, want    string
		limits          sandbox.Limits
		took            time.Duration
		most, cancelled int64
	}{
		{source: "len(await gather(*[nap(0.2) for _ in range(10)]))", want: "10", took: 200 * time.Millisecond, most: 10},
		{source: "len(await gather(*[nap(1) for _ in range(10)]))", want: "10", limits: sandbox.Limits{MaxToolsInFlight: 3}, took: 4 * time.Second, most: 3},
		{source: "[await each for each in as_completed([nap(2), nap(1), sleep(1.5, 0)])]", want: "[1.0, 0, 2.0]", took: 2 * time.Second, most: 2},
		{source: "await wait_for(nap(9), 1)", want: "TimeoutError", took: time.Second, most: 1, cancelled: 1},
		{source: "task = create_task(nap(9)); await sleep(1); task.cancel(); await nap(1)\ntask.cancelled()", want: "True", took: 2 * time.Second, most: -1, cancelled: 1},
		{source: "create_task(nap(9))\nawait sleep(1)", want: "None", took: time.Second, most: 1, cancelled: 1},
		{source: "await nap(9)", want: "time limit of 1s exceeded", limits: sandbox.Limits{Timeout: time.Second}, took: time.Second, most: 1, cancelled: 1},
		{source: "await nap(2), block(2), await sleep(2)", want: "(2.0, 2.0, None)", limits: sandbox.Limits{MaxRunTime: time.Second}, took: 6 * time.Second, most: 1},
		{source: "await nap(1), block(1), await nap(1)", want: "tool call limit of 2 exceeded", limits: sandbox.Limits{MaxToolCalls: 2}, took: 2 * time.Second, most: 1},
		{source: "run(nap(1)), run(nap(2))", want: "(1.0, 2.0)", took: 3 * time.Second, most: 1},
		{source: "await gather(nap(1), to_thread(run, nap(2)), to_thread(run, nap(3)))", want: "[1.0, 2.0, 3.0]", took: 3 * time.Second, most: 3},
		{source: "await gather(to_thread(block, 1), to_thread(block, 1))", want: "[1.0, 1.0]", took: 2 * time.Second, most: 1},
		{source: "import inspect\ninspect.iscoroutinefunction(nap), iscoroutinefunction(block)", want: "(True, False)"},
		{source: "nap('a')", want: "TypeError: nap() argument 1 must be float, not str"},
	} {
		synctest.Test(t, func(t *testing.T) { // It also fails if a goroutine is left.
			var n napper
			began := time.Now()
			assert.Equal(t, test.want, shown(t, gopy.Config{Globals: n.globals(), Limits: test.limits}, "from asyncio import *\n"+test.source), test.source)
			assert.InDelta(t, test.took, time.Since(began), float64(time.Millisecond), test.source)
			assert.Equal(t, test.cancelled, n.cancelled.Load(), test.source)
			assert.True(t, test.most < 0 || test.most == n.most.Load(), test.source)
			assert.Zero(t, n.running.Load(), test.source)
		})
	}
}

func TestRunningTimeIsLimited(t *testing.T) {
	spin := func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) }
	for _, source := range []string{"while True: pass", "spin(lambda: all(iter(lambda: 1, 0)))"} {
		_, err := gopy.Run(t.Context(), "a.py", source, placed(gopy.Config{Globals: map[string]any{"spin": spin}, Limits: sandbox.Limits{MaxRunTime: 20 * time.Millisecond}}))
		limit, ok := errors.AsType[*gopy.LimitError](err)
		require.True(t, ok, err)
		assert.Equal(t, gopy.LimitRunTime, limit.Limit)
	}
}

func TestNoToolRunsBetweenTheCallsOfASession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var n napper
		s := gopy.NewSession(placed(gopy.Config{Snippet: true, Globals: n.globals(), Limits: sandbox.Limits{MaxToolsInFlight: 2}}))
		_, err := s.Exec(t.Context(), "import asyncio\ntasks = [asyncio.create_task(nap(s)) for s in (1, 9, 9, 9)]\nawait asyncio.sleep(2)")
		require.NoError(t, err)
		assert.Zero(t, n.running.Load())
		result, err := s.Exec(t.Context(), "[str(each) for each in await asyncio.gather(*tasks, nap(1), return_exceptions=True)]")
		require.NoError(t, err)
		const grounded = "the tool was cancelled when the snippet or call that started it ended"
		assert.Equal(t, []any{"1.0", grounded, grounded, grounded, "1.0"}, result.Value)
		require.NoError(t, s.Close(t.Context()))
	})
}

func TestAnAsyncToolCannotCallBack(t *testing.T) {
	apply := gopy.Tool{Async: true, Func: func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) }}
	_, err := gopy.Run(t.Context(), "a.py", "await apply(print)", placed(gopy.Config{Snippet: true, Globals: map[string]any{"apply": apply}}))
	assert.ErrorIs(t, err, gopy.ErrBusy)
}

func TestCopiesOfArgumentsAreCounted(t *testing.T) {
	keep := gopy.Tool{Async: true, Func: func(string) {}}
	config := gopy.Config{Globals: map[string]any{"keep": keep}, Limits: sandbox.Limits{MaxMemory: 16 << 20}, Stderr: new(strings.Builder)}
	assert.Contains(t, shown(t, config, "text = 'a' * 2**20\n[keep(text) for _ in range(100)]"), "memory limit of 16 MiB exceeded")
	config.Globals = map[string]any{"typed": func(...string) {}, "old": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, nil })}
	for _, name := range []string{"typed", "old"} {
		assert.Equal(t, "MemoryError: memory limit of 16 MiB exceeded", shown(t, config, name+"(*['a' * 2**20] * 100)"))
	}
}

// TestCancelledRunsLeakNothing is for the race detector.
func TestCancelledRunsLeakNothing(t *testing.T) {
	runs := 400
	if longtest.On() {
		runs = 10_000
	}
	program, err := gopy.CompileSnippet("a.py", `
import asyncio
rows = count(); next(rows)
while True:
    await asyncio.gather(nap(0.0002), asyncio.wait_for(nap(1), 0.0005), *[nap(0) for _ in "abcd"], return_exceptions=True)`)
	require.NoError(t, err)
	var n napper
	var open, interrupted atomic.Int64
	count := func() iter.Seq[int] {
		return func(yield func(int) bool) {
			open.Add(1)
			defer open.Add(-1)
			yield(1)
		}
	}
	cancelOne := func(random *rand.Rand) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var calls, running atomic.Int64
		last, delay := 1+random.Int64N(14), time.Duration(random.IntN(300))*time.Microsecond
		nap := func(ctx context.Context, seconds float64) (float64, error) {
			running.Add(1)
			defer running.Add(-1)
			if calls.Add(1) == last {
				time.AfterFunc(delay, func() { interrupted.Add(min(running.Load(), 1)); cancel() })
			}
			return n.nap(ctx, seconds)
		}
		_, err := program.Run(ctx, gopy.Config{
			Globals: map[string]any{"nap": gopy.Tool{Async: true, Func: nap}, "count": count}, Limits: sandbox.Limits{MaxToolsInFlight: 4},
		})
		assert.ErrorIs(t, err, context.Canceled)
		assert.Zero(t, running.Load())
	}
	cancelOne(rand.New(rand.NewPCG(0, 0)))
	goroutines, heap := runtime.NumGoroutine(), heapInUse()
	var workers sync.WaitGroup
	for worker := range uint64(4) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(1, worker))
			for range runs / 4 {
				cancelOne(random)
			}
		})
	}
	workers.Wait()
	assert.Zero(t, open.Load())
	assert.Greater(t, interrupted.Load(), int64(runs/4), "few runs had a tool in flight")
	assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines+1 }, 5*time.Second, 10*time.Millisecond)
	assert.Less(t, heapInUse()-heap, int64(2<<20))
}

// A canceller ends a context as it crosses to Python.
type canceller struct{ cancel context.CancelFunc }

func (c canceller) MarshalText() ([]byte, error) { c.cancel(); return nil, nil }

func TestAStopDropsTheCallsThatAreQueued(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var sent []string
	s := gopy.NewSession(placed(gopy.Config{Snippet: true, Limits: sandbox.Limits{MaxToolsInFlight: 1}, Globals: map[string]any{
		"first": gopy.Tool{Async: true, Func: func() canceller { return canceller{cancel} }},
		"send":  gopy.Tool{Async: true, Func: func(text string) { sent = append(sent, text) }},
	}}))

	_, err := s.Exec(ctx, "import asyncio\nawait asyncio.gather(first(), send('stopped'))")
	require.ErrorIs(t, err, context.Canceled)
	_, err = s.Exec(t.Context(), "await send('later')")
	require.NoError(t, err)
	assert.Equal(t, []string{"later"}, sent)
	require.NoError(t, s.Close(t.Context()))
}

func TestEachWrongCallOfAnAsyncToolRaisesAtOnce(t *testing.T) {
	s := newSession(t, gopy.Config{Globals: map[string]any{
		"f":      gopy.Tool{Async: true, Params: "n, small=0, *, text=''", Func: func(int, int8, string) {}},
		"choose": gopy.Tool{Async: true, Schema: json.RawMessage(`{"properties": {"n": {"enum": [1]}}}`), Func: func(map[string]any) {}},
	}})
	for right, wrong := range map[string]string{
		"f(1)": "f('a')", "f(2)": "f(1 << 70)", "f(1, 1)": "f(1, 300)", "f(1, text='')": "f(1, txet='')",
		"f(n=1, text='')": "f(text=1, n='')", "choose(n=1)": "choose(n=2)",
	} {
		execute(t, s, right+".close()")
		_, err := s.Exec(t.Context(), wrong)
		assert.ErrorContains(t, err, "TypeError", wrong)
	}
}
