package worker

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// waitingTools have no clock but the deadlines, so that their results do not depend on the machine's speed.
func waitingTools(cancelled *atomic.Int64) map[string]any {
	var meeting sync.WaitGroup
	meeting.Add(3)
	began, ended := make(chan struct{}, 9), make(chan struct{}, 99)
	hang := func(ctx context.Context) error {
		began <- struct{}{}
		<-ctx.Done()
		cancelled.Add(1)
		ended <- struct{}{}
		return ctx.Err()
	}
	return map[string]any{
		"meet":  gopy.Tool{Async: true, Func: func(n int) int { meeting.Done(); meeting.Wait(); return n }},
		"hang":  gopy.Tool{Async: true, Func: hang},
		"began": gopy.Tool{Async: true, Func: func() { <-began }},
		"ended": func() { <-ended },
		"halt":  gopy.Tool{Async: true, Func: func() error { <-began; return gopy.Stop(errors.New("halted")) }},
		"crash": gopy.Tool{Async: true, Func: func() { <-began; panic("boom") }},
		"block": hang,
		"late":  func(ctx context.Context) { <-ctx.Done(); time.Sleep(grace + grace/2) },
		"limit": func(ctx context.Context, f *gopy.Function) string {
			ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
			defer cancel()
			_, err := f.Call(ctx)
			return fmt.Sprint(errors.Is(err, context.DeadlineExceeded))
		},
		"cancel": func(ctx context.Context, f *gopy.Function) string {
			ctx, cancel := context.WithCancel(ctx)
			go func() { <-began; cancel() }()
			_, err := f.Call(ctx)
			return fmt.Sprint(err)
		},
		"wrongly": func(f *gopy.Function) error { _, err := f.Call(context.Background()); return gopy.Stop(err) },
	}
}

func TestToolsThatWaitAreTheSameAsInProcess(t *testing.T) {
	t.Parallel()
	p := newPool(t, Options{Size: 1})
	const short = 300 * time.Millisecond
	for _, test := range []struct {
		source, want string
		timeout      time.Duration
		cancelled    int64
		closes       bool
	}{
		{source: "await gather(meet(1), meet(2), meet(3))", want: "[1 2 3]"},
		{source: "task = create_task(hang()); await began(); task.cancel(); await wait([task])\ntask.cancelled()", want: "true", cancelled: 1},
		{source: "for _ in range(50): task = create_task(hang()); await began(); task.cancel(); await sleep(0); ended()", want: "<nil>", cancelled: 50},
		{source: "create_task(hang()); await began()", want: "<nil>", cancelled: 1},
		{source: "await hang()", want: "time limit of 300ms exceeded", timeout: short, cancelled: 1},
		{source: "try: block()\nexcept BaseException: pass", want: "time limit of 300ms exceeded", timeout: short, cancelled: 1},
		{source: "late()", want: "time limit of 300ms exceeded", timeout: short},
		{source: "await gather(hang(), halt(), return_exceptions=True)", want: "halted", cancelled: 1},
		{source: "create_task(halt()); await sleep(0); block()", want: "halted", cancelled: 1},
		{source: "await gather(hang(), crash())", want: "internal error: boom", cancelled: 1, closes: true},
		{source: "def spin():\n while True: pass\nlimit(spin), limit(lambda: limit(spin))", want: "[true true]"},
		{source: "cancel(block), 1", want: "[context canceled 1]", cancelled: 1},
		{source: "wrongly(print)", want: "time limit of 300ms exceeded", timeout: short},
	} {
		for name, open := range map[string]func(gopy.Config) *gopy.Session{"here": gopy.NewSession, "in a worker": p.NewSession} {
			var cancelled atomic.Int64
			s := open(gopy.Config{Globals: waitingTools(&cancelled), Snippet: true})
			execute(t, s, "from asyncio import *")
			result, err := s.Exec(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{Timeout: test.timeout}}), test.source)
			if err != nil {
				result.Value = err
			}
			assert.Equal(t, test.want, fmt.Sprint(result.Value), "%s %s", test.source, name)
			assert.Equal(t, test.cancelled, cancelled.Load(), "%s %s", test.source, name)
			_, err = s.Eval(t.Context(), "1")
			assert.Equal(t, test.closes, errors.Is(err, gopy.ErrClosed), "%s %s: %v", test.source, name, err)
			assert.NoError(t, s.Close(t.Context()))
		}
	}
}

func TestARunThatAJobsToolStartsGivesGoValues(t *testing.T) {
	var value any
	inner := func(ctx context.Context) error {
		result, err := gopy.Run(ctx, "b.py", "[1]", gopy.Config{Snippet: true})
		value = result.Value
		return err
	}
	_, err := newPool(t, Options{Size: 1}).Run(t.Context(), "a.py", "inner()", gopy.Config{Globals: map[string]any{"inner": inner}})
	require.NoError(t, err)
	assert.Equal(t, []any{int64(1)}, value)
}

func TestAToolsGoroutinesCallBackAndReadSequencesAtOnce(t *testing.T) {
	s := newPool(t, Options{Size: 1}).NewSession(gopy.Config{Snippet: true, Globals: map[string]any{
		"items": func() iter.Seq[int] { return slices.Values([]int{1, 2}) },
		"fan": func(ctx context.Context, f *gopy.Function) {
			var running sync.WaitGroup
			for range 8 {
				running.Go(func() { _, err := f.Call(ctx); assert.NoError(t, err) })
			}
			running.Wait()
		},
	}})
	const source = "sums = []\ndef read(): sums.append(sum(items())); some = items(); next(some); some.close()\nfor _ in range(50): fan(read)\nsum(sums)"
	assert.Equal(t, int64(50*8*3), execute(t, s, source))
}

func TestEachJobGetsOneAnswerAndItsOwnFilesAmidKills(t *testing.T) {
	t.Parallel()
	const jobs = 10_000
	const source = "import os\nopen('b.txt', 'x').write(echo(open('a.txt').read()))\n[sorted(os.listdir()), open('b.txt').read(), %s]"
	p := newPool(t, Options{Size: 3})
	var next, lost, answered atomic.Int64
	var running sync.WaitGroup
	for seed := range uint64(4) {
		running.Go(func() {
			r := rand.New(rand.NewPCG(seed, 0))
			for n := next.Add(1); n <= jobs; n = next.Add(1) {
				if p.mu.Lock(); r.IntN(50) == 0 && len(p.idle) > 0 {
					time.AfterFunc(time.Duration(r.IntN(2000))*time.Microsecond, p.idle[len(p.idle)-1].kill)
				}
				p.mu.Unlock()
				var calls atomic.Int64
				own, last := fmt.Sprint(n), "number()"
				if r.IntN(50) == 0 {
					last = "await later()"
				}
				number := func() int64 { calls.Add(1); return n }
				result, err := p.Run(t.Context(), "a.py", fmt.Sprintf(source, last), gopy.Config{
					Snippet: true, Files: memoryWith(t, own).Files(),
					Globals: map[string]any{
						"echo":   func(text string) string { assert.Equal(t, own, text); return text },
						"number": number, "later": gopy.Tool{Async: true, Func: number},
					},
				})
				if errors.Is(err, ErrLost) && result.Value == nil && calls.Load() <= 1 {
					lost.Add(1)
				} else if assert.NoError(t, err) && assert.Equal(t, int64(1), calls.Load()) {
					assert.Equal(t, fmt.Sprintf(`[["a.txt", "b.txt"], "%d", %d]`, n, n), fmt.Sprintf("%s", result.Value))
					answered.Add(1)
				}
			}
		})
	}
	running.Wait()
	assert.Equal(t, int64(jobs), lost.Load()+answered.Load())
	assert.Less(t, lost.Load(), int64(jobs/10))
	t.Log(lost.Load(), "were lost")
}

func BenchmarkToolCall(b *testing.B) {
	p, add := newPool(b, Options{Size: 1}), func(a, b int) int { return a + b }
	for name, test := range map[string]struct {
		tool any
		call string
	}{
		"plain": {add, "add(i, 1)"},
		"async": {gopy.Tool{Async: true, Func: add}, "await add(i, 1)"},
		"list":  {gopy.Tool{Async: true, Func: slices.Max[[]int]}, "await add([i, 1])"},
	} {
		b.Run(name, func(b *testing.B) {
			s := p.NewSession(gopy.Config{Globals: map[string]any{"add": test.tool}, Snippet: true})
			source := "for i in range(%d): " + test.call
			execute(b, s, fmt.Sprintf(source, 1))
			b.ResetTimer()
			execute(b, s, fmt.Sprintf(source, b.N))
			require.NoError(b, s.Close(b.Context()))
		})
	}
}
