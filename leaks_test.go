package gopy_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
)

// A mixedRun is one kind of run. With several sources it is a session, and the outcome is that of the first.
type mixedRun struct {
	share   int // The costly kinds are rarer. Each %d in a source is the number of the run.
	outcome string
	limits  sandbox.Limits
	sources []string
}

func mixedRuns() (runs []mixedRun) {
	const spin = "\nwhile True: pass"
	const endless = "with recursive n as (select 1 union all select * from n) select count(*) from n"
	steps, none := sandbox.Limits{MaxSteps: 5000}, sandbox.Limits{}
	for _, run := range []mixedRun{
		{12, "<nil>", none, []string{"print(sorted({n * %d for n in range(99)}))"}},
		{8, "<nil>", none, []string{"def g():\n  try: print((yield) or (yield))\n  finally: pass\nkept = [g() for _ in range(9)]\nfor k in kept: next(k)"}},
		{4, "<nil>", none, []string{"class C%d:\n  def __del__(self): pass\nkept = C%d(); kept.a%d = kept"}},
		{2, "<nil>", none, []string{"import collections, json, re, struct\njson.loads('{\"k%d\": 1}'), re.match('a%d+', 'a'), struct.calcsize('%db')"}},
		{2, "<nil>", none, []string{"import own\nkept = open('own.py'); kept.read(1)"}},
		{4, "<nil>", none, []string{"input()"}},
		{1, "<nil>", none, []string{"import asyncio\nasyncio.run(asyncio.sleep(0))"}},
		{8, "ValueError", none, []string{"raise ValueError(%d)"}},
		{2, "ZeroDivisionError", none, []string{"kept = open('own.py'); 1 / 0"}},
		{8, "SyntaxError", none, []string{"x%d = ("}},
		{1, "RecursionError", none, []string{"def f(): f()\nf()"}},
		{8, "MemoryError", sandbox.Limits{MaxMemory: 8 << 20}, []string{"x = [0] * 10**7"}},
		{2, "memory limit", sandbox.Limits{MaxMemory: 64 << 10}, []string{"x = None\n" + stubbornly("x = (x, 1)")}},
		{4, "step limit", steps, []string{"kept = open('own.py')" + spin}},
		{4, "output limit", sandbox.Limits{MaxOutput: 100}, []string{"while True: print(%d)"}},
		{4, "time limit", sandbox.Limits{Timeout: time.Millisecond}, []string{"import time; time.sleep(99)"}},
		{8, "context canceled", none, []string{"cancel()" + spin}},
		{2, "internal error", none, []string{"kept = open('own.py'); crash()"}},
		{2, "internal error", none, []string{"class A: __del__ = crash\nkept = A()"}},
		{4, "<nil>", none, []string{"apply(lambda: apply(int)), apply_elsewhere(int)"}},
		{4, "<nil>", none, []string{"def g(): yield from range(9)\nhold(g().__next__)", "kept = open('own.py')"}},
		{4, "step limit", steps, []string{"import _thread\nlock = _thread.RLock(); lock.acquire()" + spin, "assert not lock._is_owned()"}},
		{2, "<nil>", none, []string{"import _thread, time\n_thread.start_new_thread(time.sleep, (99,)); time.sleep(0)"}},
		{2, "step limit", steps, []string{"import _thread, time\nfor f in time.sleep, sum: _thread.start_new_thread(f, (99 if f != sum else range(10**6),))\ntime.sleep(99)", "pass"}},
		{1, "<nil>", none, []string{"import _sqlite3\nkept = _sqlite3.Database(b'own.py', 0)"}},
		{1, "time limit", sandbox.Limits{Timeout: 2 * time.Millisecond}, []string{"import _sqlite3\n_sqlite3.Database(b'own.py', 0), _sqlite3.Database(b'', 0).run('" + endless + "')"}},
		{1, "context canceled", none, []string{"import asyncio\nasync def main(): cancel()\nasyncio.run(main())", "asyncio.run(asyncio.sleep(0))"}},
		{1, "internal error", none, []string{"import sys; sys.setrecursionlimit(9999)\ndef f(n): f(n - 1) if n else crash()\nf(3000)"}},
	} {
		runs = append(runs, slices.Repeat([]mixedRun{run}, run.share)...)
	}
	return runs
}

// perform returns the outcome, and any error after it. The parent outlives all the runs, as a server's context does.
func (r mixedRun) perform(parent context.Context, number int, files sandbox.Files) (outcome, later error) {
	ctx, cancel := parent, context.CancelFunc(func() {})
	if r.outcome == "context canceled" {
		ctx, cancel = context.WithCancel(parent)
	}
	defer cancel()
	var held *gopy.Function
	config := gopy.Config{Limits: r.limits, Files: files, Path: []string{""}, Stdin: iotest.OneByteReader(strings.NewReader("\n")), Globals: map[string]any{
		"cancel": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { cancel(); return nil, nil }),
		"crash":  gopy.Func(func(context.Context, []any, map[string]any) (any, error) { panic("boom") }),
		"hold": gopy.Func(func(_ context.Context, args []any, _ map[string]any) (any, error) {
			held = args[0].(*gopy.Function)
			return nil, nil
		}),
		"apply": gopy.Func(apply), "apply_elsewhere": gopy.Func(applyElsewhere),
	}}
	config.Extensions = optional.All()
	source := strings.ReplaceAll(r.sources[0], "%d", strconv.Itoa(number))
	if len(r.sources) == 1 {
		_, outcome = gopy.Run(ctx, "a.py", source, config)
		return outcome, nil
	}
	s := gopy.NewSession(config)
	_, outcome = s.Exec(ctx, source)
	if _, later = s.Exec(parent, r.sources[1]); later == nil && held != nil {
		_, later = held.Call(parent)
	}
	return outcome, errors.Join(later, s.Close(parent))
}

// A countedFile shows a file that was never closed, which Go's collector would close in secret.
type countedFile struct {
	io.ReadWriteCloser
	open *atomic.Int64
}

func (f countedFile) Close() error {
	f.open.Add(-1)
	return f.ReadWriteCloser.Close()
}

func (f countedFile) Seek(offset int64, whence int) (int64, error) {
	return f.ReadWriteCloser.(io.Seeker).Seek(offset, whence)
}

// descriptors returns how many the process has open, or 0 if the system does not say.
func descriptors() int {
	entries, _ := os.ReadDir("/dev/fd")
	return len(entries)
}

// heapWithFullShelves first has as many runs under way as the library keeps nodes for. How many
// copies it holds otherwise depends on which runs ended last, and how.
func heapWithFullShelves(t *testing.T) int64 {
	const source = "import asyncio, collections, json, re, struct\nasyncio.run(asyncio.sleep(0)), json.loads('{}'), re.match('a+', 'a')\nmeet()"
	var arrived, ended sync.WaitGroup
	arrived.Add(runtime.GOMAXPROCS(0))
	for range runtime.GOMAXPROCS(0) {
		ended.Go(func() {
			meet := sync.OnceFunc(func() { arrived.Done(); arrived.Wait() })
			defer meet()
			_, err := gopy.Run(t.Context(), "a.py", source, gopy.Config{Globals: map[string]any{"meet": meet}})
			assert.NoError(t, err)
		})
	}
	ended.Wait()
	return heapInUse()
}

// TestRunsLeaveNothingBehind makes 5,000 runs of every kind and outcome on 64 goroutines, or 1,000,000 in the long mode.
func TestRunsLeaveNothingBehind(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "own.py"), []byte("value = 1\n"), 0o600))
	var open atomic.Int64
	disk := sandbox.AllowedPaths{Read: []string{dir}, Dir: dir}.Files()
	files := sandbox.Files{Open: func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
		file, err := disk.Open(ctx, path, flag)
		if err != nil {
			return nil, err
		}
		open.Add(1)
		return countedFile{file, &open}, nil
	}}
	runs, made := mixedRuns(), atomic.Int64{}
	round := func(count int) {
		var group sync.WaitGroup
		for worker := range 64 {
			group.Go(func() {
				for i := worker; i < count && !t.Failed(); i += 64 {
					run := runs[i%len(runs)]
					outcome, later := run.perform(t.Context(), int(made.Add(1)), files)
					assert.Contains(t, fmt.Sprint(outcome), run.outcome, run.sources)
					assert.NoError(t, later, run.sources)
				}
			})
		}
		group.Wait()
	}
	round(10 * len(runs)) // Builds the tables that all runs share.
	rounds, each := 1, 5000
	if longtest.On() {
		rounds, each = 10, 100_000
	}
	opened, goroutines, heap, began := descriptors(), runtime.NumGoroutine(), heapWithFullShelves(t), time.Now()
	t.Logf("before: heap %d kB, %d goroutines, %d descriptors", heap/1000, goroutines, opened)
	for done := range rounds {
		round(each)
		require.Zero(t, open.Load(), "files left open")
		require.LessOrEqual(t, descriptors(), opened)
		require.Eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines+1 }, time.Minute, time.Millisecond) // Eventually has one.
		now := heapWithFullShelves(t)
		t.Logf("after %d runs and %.0f s: heap %d kB, %d goroutines, %d descriptors",
			(done+1)*each, time.Since(began).Seconds(), now/1000, runtime.NumGoroutine(), descriptors())
		require.Less(t, now-heap, int64(512<<10))
	}
}
