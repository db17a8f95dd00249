package gopy_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

const threadsPrelude = `
import threading, time
def start(target, *args, daemon=False):
    thread = threading.Thread(target=target, args=args, daemon=daemon)
    thread.start()
    return thread
never = threading.Event()
def spin():
    while True: pass
`

// A bubble of synctest fails if one of its goroutines is left when it ends.
func TestThreadsEndWithTheirRun(t *testing.T) {
	for source, want := range map[string]string{
		"start(never.wait, daemon=True); start(spin, daemon=True)":           "",
		"import _thread; _thread.start_new_thread(spin, ())":                 "",
		"start(never.wait).join()":                                           "time limit",
		"start(never.wait)":                                                  "time limit",
		"start(time.sleep, 1e6); start(spin); never.wait()":                  "step limit",
		"start(never.wait); start(lambda: print('x' * 9999))":                "output limit",
		"for _ in range(9): start(never.wait, daemon=True)":                  "can't start new thread: the limit is 8",
		"start(never.wait, daemon=True); 1 / 0":                              "ZeroDivisionError",
		"start(never.wait); start(crash)":                                    "internal error",
		"start(never.wait); crash()":                                         "internal error",
		"start(never.wait); apply(never.wait)":                               "time limit",
		"apply(lambda: start(never.wait))":                                   "time limit",
		"start(never.wait, daemon=True); apply(never.wait)":                  "cannot wait for another thread",
		"class A:\n  def __del__(self): start(int)\nlast = A()":              "",
		"def f(n): f(n - 1) if n else never.wait()\nstart(f, 900, daemon=1)": "",
		"import _thread; start(_thread.interrupt_main, daemon=True); spin()": "KeyboardInterrupt",
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := gopy.Run(t.Context(), "main.py", threadsPrelude+source, placed(gopy.Config{
				Limits: sandbox.Limits{MaxThreads: 8, MaxSteps: 2_000_000, MaxOutput: 5000},
				Globals: map[string]any{
					"apply": gopy.Func(apply),
					"crash": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { panic("boom") }),
				},
			}))

			if want == "" {
				require.NoError(t, err, source)
			} else {
				require.ErrorContains(t, err, want, source)
			}
		})
	}
}

func TestThreadsSleepAtTheSameTime(t *testing.T) {
	for _, config := range []gopy.Config{{}, {Seed: new(int64(1))}, {Now: func() time.Time { return time.Unix(0, 0) }}} {
		synctest.Test(t, func(t *testing.T) {
			result, err := gopy.Run(t.Context(), "main.py", threadsPrelude+`
began, woken = time.monotonic(), []
def nap(seconds):
    time.sleep(seconds)
    woken.append((seconds, round(time.monotonic() - began)))
for thread in [start(nap, seconds) for seconds in (3, 1, 2)]: thread.join()
assert woken == [(1, 1), (2, 2), (3, 3)], woken
assert time.process_time() < 1`, placed(

				config))

			require.NoError(t, err)
			assert.Equal(t, 3*time.Second, result.Time.Round(time.Second))
		})
	}
}

func TestTheTimeoutOfABarrierDoesNotCoverItsAction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := gopy.Run(t.Context(), "main.py", threadsPrelude+`
barrier, places = threading.Barrier(2, lambda: time.sleep(2), timeout=1), []
for thread in [start(lambda: places.append(barrier.wait())) for _ in 'ab']: thread.join()
assert sorted(places) == [0, 1], places`, placed(

			gopy.Config{}))

		require.NoError(t, err)
	})
}

// CPython may tear these lines, so no scenario can hold this.
func TestThreadsReadWholeLinesFromOneBuffer(t *testing.T) {
	_, err := gopy.Run(t.Context(), "main.py", threadsPrelude+`
import io
class Slow(io.BytesIO):
    def readinto(self, room): return time.sleep(0) or super().readinto(room)
reader, lines = io.BufferedReader(Slow(b'one line\n' * 6), 4), []
for thread in [start(lines.extend, source) for source in (reader, iter(reader.readline, b''))]: thread.join()
assert lines == [b'one line\n'] * 6, lines`, placed(

		gopy.Config{}))

	require.NoError(t, err)
}

func TestSeededThreadsRepeat(t *testing.T) {
	run := func(delay time.Duration) (string, int64) {
		var out strings.Builder
		result, err := gopy.Run(t.Context(), "main.py", threadsPrelude+`
def count(name):
    for n in range(600_000):
        if n % 60_000 == 0: print(name, end=''), slow()
def tick():
    for _ in range(5): time.sleep(0.001), print(end='.')
start(tick), start(count, 'a'), start(count, 'b')`, placed(

			gopy.Config{
				Seed: new(int64(1)), Stdout: &out,
				Globals: map[string]any{"slow": gopy.Func(func(context.Context, []any, map[string]any) (any, error) {
					time.Sleep(delay)
					return nil, nil
				})},
			}))

		require.NoError(t, err)
		return out.String(), result.Steps
	}
	printed, steps := run(0)
	assert.Regexp(t, `b.*a`, printed)
	slowly, slowSteps := run(2 * time.Millisecond)
	assert.Equal(t, printed, slowly)
	assert.Equal(t, steps, slowSteps)
}

func TestNoThreadRunsWhileTheHostCallsBack(t *testing.T) {
	s := newSession(t, gopy.Config{Globals: map[string]any{"apply": gopy.Func(apply)}})
	execute(t, s, threadsPrelude+`
turns = 0
def count():
    global turns
    while True: turns += 1
def callback():
    before = turns
    for _ in range(400_000): pass
    time.sleep(0.001)
    return turns - before
start(count, daemon=True)`)
	assert.Equal(t, []any{int64(0), true}, evaluate(t, s, "apply(callback), callback() > 0"))
}

func TestThreadsLastFromCallToCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := gopy.NewSession(placed(gopy.Config{Limits: sandbox.Limits{MaxSteps: 1_000_000}}))
		execute(t, s, threadsPrelude+`
from concurrent.futures import ThreadPoolExecutor
pool, lock = ThreadPoolExecutor(2), threading.Lock()
def hold():
    with lock: never.wait()
holder, stuck = start(hold), pool.submit(never.wait)`)
		const state = "holder.is_alive(), lock.locked(), stuck.cancelled(), pool.submit(abs, -1).result()"
		assert.Equal(t, []any{true, true, false, int64(1)}, evaluate(t, s, state))
		_, err := s.Exec(t.Context(), "spin()")
		require.ErrorContains(t, err, "step limit")
		assert.Equal(t, []any{false, false, true, int64(1)}, evaluate(t, s, state))
		require.NoError(t, s.Close(t.Context()))
	})
}

// Go keeps a stack that has grown, though the recursion has long returned.
func TestThreadsPayForTheirStacks(t *testing.T) {
	const limit = 16 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for _, deep := range []string{
		"def deep(n=900): n and deep(n - 1)",
		"nested = []\nfor _ in range(7000): nested = [nested]\ndef deep(): repr(nested)",
		"import json\ndef deep(): json.loads('[' * 7000 + ']' * 7000)",
		"def deep(): eval('-' * 900 + '1')",
		"def deep(): eval('1' + '+x' * 900, {'x': 1})",
		"code = compile('a' + '.a' * 2500, '', 'eval')\ndef deep(): code.co_names",
		"import codeop\ndef deep(): codeop.compile_command('(' + '-' * 900)",
		"import ast\ndef deep(): ast.parse('a' + '.a' * 900)",
		"import re\ndef deep(): re.purge(), re.compile('(' * 400 + ')' * 400)",
	} {
		s := gopy.NewSession(placed(gopy.Config{Limits: sandbox.Limits{MaxMemory: limit}}))
		var before, after runtime.MemStats
		execute(t, s, threadsPrelude+deep)
		runtime.GC()
		runtime.ReadMemStats(&before)
		_, _ = s.Exec(t.Context(), `
def work():
    try: deep()
    except (MemoryError, RecursionError): pass
    never.wait()
try:
    for _ in range(40): start(work, daemon=True)
except MemoryError: pass`) // The run may be stopped for memory.
		runtime.ReadMemStats(&after)
		assert.Less(t, int64(after.StackInuse)-int64(before.StackInuse), int64(limit), deep)
		_ = s.Close(t.Context())
	}
}
