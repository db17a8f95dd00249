package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func TestMain(m *testing.M) {
	Main()
	os.Exit(m.Run())
}

func newPool(t testing.TB, options Options) *Pool {
	options.Auto = true
	p, err := New(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(p.Close)
	return p
}

// A signal is a writer that calls itself.
type signal func()

func (s signal) Write(p []byte) (int, error) {
	s()
	return len(p), nil
}

const spin = "print(flush=True)\nwhile True: pass"

func TestSameAsInProcess(t *testing.T) {
	p, seed := newPool(t, Options{Size: 1}), int64(0)
	for _, source := range []string{
		"import sys, os; print(ascii(sys.argv), dict(os.environ), hash('a')); print('e', file=sys.stderr)",
		"import sys; print(len(sys.stdin.read()), 'x' * 200000)",
		"import sys; sys.stdout.buffer.write(bytes(range(256)))",
		"import random; print(random.random())",
		"import sys; sys.marker = 1",
		"import sys; print(hasattr(sys, 'marker'))",
		"def f(): 1 / 0\nf()",
		"open('nothing')",
		"def (",
		"raise SystemExit(3)",
	} {
		var out [2]strings.Builder
		config := func(i int) gopy.Config {
			return gopy.Config{
				Stdout: &out[i], Stderr: &out[i], Stdin: strings.NewReader(strings.Repeat("line\n", 30000)), PrintErrors: true,
				Args: []string{"a", "\xff\"", ""}, Env: map[string]string{"K": "é"}, Seed: &seed,
			}
		}
		_, want := gopy.Run(t.Context(), "a.py", source, config(0))
		result, got := p.Run(t.Context(), "a.py", source, config(1))
		assert.Equal(t, want, got, source)
		assert.Equal(t, out[0].String(), out[1].String(), source)
		assert.Equal(t, p.Isolation(), result.Isolation)
	}
}

func TestOperations(t *testing.T) {
	p := newPool(t, Options{})
	result, err := p.CallJSON(t.Context(), "a.py", "def f(a, b): return [a ** b]", "f", json.RawMessage(`{"a": 2, "b": 70}`), gopy.Config{})
	require.NoError(t, err)
	assert.Equal(t, json.RawMessage("[1180591620717411303424]"), result.Value)
	assert.Positive(t, result.Steps)

	_, err = p.CallJSON(t.Context(), "a.py", "def f(): return {1}", "f", nil, gopy.Config{})
	assert.IsType(t, &gopy.ValueError{}, err)

	var out strings.Builder
	_, err = p.RunModule(t.Context(), "json.tool", gopy.Config{Args: []string{"", "--compact"}, Stdin: strings.NewReader("[1, 2]"), Stdout: &out})
	require.NoError(t, err)
	assert.Equal(t, "[1,2]\n", out.String())

	none := gopy.Config{AllowImports: []string{}}
	assert.Equal(t, gopy.Check(t.Context(), "a.py", "import re, math", none), p.Check(t.Context(), "a.py", "import re, math", none))
}

func TestSnippet(t *testing.T) {
	result, err := newPool(t, Options{Size: 1}).Run(t.Context(), "a.py", "print('abc')\n{1: 2}", gopy.Config{Snippet: true, Limits: sandbox.Limits{KeptOutput: 1}})
	require.NoError(t, err)
	var got map[int]int
	require.NoError(t, result.Decode(&got))
	assert.Equal(t, []any{map[int]int{1: 2}, int64(3)}, []any{got, result.DroppedOutput})
}

func TestGrants(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"in/a", "out/a", "single/a", "single/b"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o600))
	}
	p := newPool(t, Options{Paths: sandbox.AllowedPaths{Dir: dir, Read: []string{"in", "single/a", "absent"}, Write: []string{"out", "single/b", "in/new"}}})
	var out strings.Builder
	_, err := p.Run(t.Context(), "a.py", `
import os
print(open('in/a').read(), open('single/a').read(), os.listdir('in'), os.stat('in/a').st_size)
os.mkdir('out/d')
os.rename('out/a', 'out/d/a')
os.remove('out/d/a')
os.rmdir('out/d')
for name in 'out/b', 'single/b', 'in/new':
    with open(name, 'w') as f: f.write('new')
    print(open(name).read())
`, gopy.Config{Stdout: &out})
	require.NoError(t, err)
	assert.Equal(t, "in/a single/a ['a'] 4\nnew\nnew\nnew\n", out.String())
}

func TestStopsKeepTheWorker(t *testing.T) {
	p := newPool(t, Options{Size: 1, MaxMemory: 32 << 20})
	first := p.idle[0]
	silent, _ := io.Pipe()
	defer silent.Close() //nolint:errcheck // It cannot fail.
	for _, test := range []struct {
		source string
		limits sandbox.Limits
		want   gopy.Limit
	}{
		{spin, sandbox.Limits{MaxSteps: 1000}, gopy.LimitSteps},
		{spin, sandbox.Limits{Timeout: 20 * time.Millisecond}, gopy.LimitTime},
		{"input()", sandbox.Limits{Timeout: 20 * time.Millisecond}, gopy.LimitTime},
		{"while True: print('x')", sandbox.Limits{MaxOutput: 100}, gopy.LimitOutput},
	} {
		_, err := p.Run(t.Context(), "a.py", test.source, gopy.Config{Limits: test.limits, Stdin: silent})
		var stop *LimitError
		require.ErrorAs(t, err, &stop)
		assert.Equal(t, test.want, stop.Limit)
		var same *gopy.LimitError
		require.ErrorAs(t, err, &same)
		assert.Equal(t, *stop, LimitError{same.Limit, same.Error(), same.Frames, same.Traceback})
		assert.Equal(t, test.want == gopy.LimitTime, errors.Is(same, context.DeadlineExceeded))
		assert.Equal(t, test.want == gopy.LimitTime, errors.Is(err, context.DeadlineExceeded))
	}
	_, err := p.Run(t.Context(), "a.py", "x = [bytes(1000) for _ in range(100000)]", gopy.Config{})
	assert.ErrorContains(t, err, "MemoryError")
	_, err = p.Run(t.Context(), "a.py", "input()", gopy.Config{Stdin: iotest.ErrReader(errors.New("broken"))})
	assert.ErrorContains(t, err, "OSError")

	ctx, cancel := context.WithCancel(t.Context())
	_, err = p.Run(ctx, "a.py", spin, gopy.Config{Stdout: signal(cancel)})
	assert.ErrorIs(t, err, context.Canceled)

	var out strings.Builder
	_, err = p.Run(t.Context(), "a.py", "print(input())", gopy.Config{Stdin: strings.NewReader("mine"), Stdout: &out})
	require.NoError(t, err)
	assert.Equal(t, "mine\n", out.String())
	assert.Same(t, first, p.idle[0])
}

func TestAKillCostsOneJob(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	w := p.idle[0]
	_, err := p.Run(t.Context(), "a.py", spin, gopy.Config{Stdout: signal(func() { assert.NoError(t, w.cmd.Process.Kill()) })})
	assert.ErrorIs(t, err, ErrLost)
	_, err = p.Run(t.Context(), "a.py", "pass", gopy.Config{})
	require.NoError(t, err)

	w = p.idle[0]
	require.NoError(t, w.cmd.Process.Kill())
	<-w.exited
	_, err = p.Run(t.Context(), "a.py", "pass", gopy.Config{})
	assert.NoError(t, err, "an idle worker's death costs none")
}

func TestEachWorkerPreloads(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	var printed strings.Builder
	require.NoError(t, p.Preload(t.Context(), "p.py", "print('once'); seen = []\ndef add(n): seen.append(n); return seen", gopy.Config{Stdout: &printed}))
	for n, between := range []func(){
		func() {},
		func() { p.idle[0].stop() },
		func() {
			assert.ErrorContains(t, p.Preload(t.Context(), "q.py", "1 / 0", gopy.Config{}), "ZeroDivisionError")
		},
	} {
		between()
		result, err := p.CallJSON(t.Context(), "a.py", "", "add", fmt.Appendf(nil, "[%d]", n), gopy.Config{Stdout: &printed})
		require.NoError(t, err)
		assert.Equal(t, json.RawMessage(fmt.Sprintf("[%d]", n)), result.Value)
	}
	assert.Equal(t, "once\n", printed.String())
}

func TestTenantsShareNoWorker(t *testing.T) {
	p, served := newPool(t, Options{Size: 2}), map[*process]string{}
	for _, tenant := range []string{"ada", "bob", "ada", "bob", "", "bob", "ada"} {
		_, err := p.Run(WithTenant(t.Context(), tenant), "a.py", "", gopy.Config{})
		require.NoError(t, err)
		last := p.idle[len(p.idle)-1]
		if earlier, used := served[last]; used {
			assert.Equal(t, tenant, earlier)
		}
		served[last] = tenant
	}
	assert.Len(t, served, 4, "only the worker that has been idle for longest is retired")
	for w := range served {
		assert.Equal(t, slices.Contains(p.idle, w), !w.dead.Load())
	}
	assert.Len(t, p.idle, 2)
}

func TestAPreloadTakesItsWorkerForItsTenant(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	first := p.idle[0]
	require.Error(t, p.Preload(WithTenant(t.Context(), "ada"), "a.py", "1 / 0", gopy.Config{}))
	_, err := p.Run(WithTenant(t.Context(), "bob"), "a.py", "", gopy.Config{})
	require.NoError(t, err)
	assert.NotSame(t, first, p.idle[0])
}

func TestWorkerEndsWithItsLink(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	w := p.idle[0]
	_, err := p.Run(t.Context(), "a.py", spin, gopy.Config{Stdout: signal(func() {
		assert.NoError(t, w.pipes[1].Close())
		<-w.exited
	})})
	assert.ErrorIs(t, err, ErrLost)
}

func TestClose(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	_, err := p.Run(t.Context(), "a.py", spin, gopy.Config{Stdout: signal(p.Close)})
	assert.ErrorIs(t, err, ErrClosed)
	_, err = p.Run(t.Context(), "a.py", "pass", gopy.Config{})
	assert.ErrorIs(t, err, ErrClosed)
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestRefusals(t *testing.T) {
	p := newPool(t, Options{MaxMemory: 1 << 20})
	for want, config := range map[string]gopy.Config{
		"use Pool.Preload":     {Template: new(gopy.Template)},
		"the pool's MaxMemory": {Limits: sandbox.Limits{MaxMemory: sandbox.Unlimited}},
		"closed pipe":          {Stdout: closedPipe{}},
	} {
		_, err := p.Run(t.Context(), "a.py", "print()", config)
		assert.ErrorContains(t, err, want)
	}
}

func TestOversizedFrame(t *testing.T) {
	_, err := newLink(strings.NewReader(strings.Repeat("\xff", headerSize)), io.Discard).receive(anySize)
	assert.ErrorIs(t, err, errProtocol)
}

const smallJob = "print(sum(range(10)))"

func BenchmarkInProcess(b *testing.B) {
	for b.Loop() {
		_, err := gopy.Run(b.Context(), "a.py", smallJob, gopy.Config{Stdout: io.Discard})
		require.NoError(b, err)
	}
}

func BenchmarkWarm(b *testing.B) {
	p, err := New(b.Context(), Options{})
	if errors.Is(err, errors.ErrUnsupported) {
		b.Skip(err)
	}
	require.NoError(b, err)
	defer p.Close()
	for b.Loop() {
		_, err := p.Run(b.Context(), "a.py", smallJob, gopy.Config{Stdout: io.Discard})
		require.NoError(b, err)
	}
}

// BenchmarkCold starts a worker, confines it, runs one job, and waits for the worker to end.
func BenchmarkCold(b *testing.B) {
	for b.Loop() {
		p, err := New(b.Context(), Options{})
		if errors.Is(err, errors.ErrUnsupported) {
			b.Skip(err)
		}
		require.NoError(b, err)
		_, err = p.Run(b.Context(), "a.py", smallJob, gopy.Config{Stdout: io.Discard})
		require.NoError(b, err)
		p.Close()
	}
}
