package gopy_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

// restored returns a new session from the journal of config, and what its last call gave.
func restored(t *testing.T, config gopy.Config) (*gopy.Session, gopy.Result, error) {
	config.Journal = throughJSON(t, config.Journal)
	s := newSession(t, config)
	result, err := s.Resume(t.Context())
	return s, result, err
}

func TestASessionIsRestoredCellByCell(t *testing.T) {
	ctx, a, calls := t.Context(), &approver{}, 0
	var out strings.Builder
	config := gopy.Config{Journal: gopy.NewJournal(), Snippet: true, Stdout: &out, Stdin: strings.NewReader("own\nmore\n"), Globals: map[string]any{
		"approve": a.approve, "count": func() int { calls++; return calls },
		"never": gopy.Tool{Async: true, Func: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }},
	}}
	s := newSession(t, config)
	program, err := gopy.CompileSnippet("p.py", "import asyncio\ntask = asyncio.ensure_future(never())\nawait asyncio.sleep(0)")
	require.NoError(t, err)
	execute(t, s, "import atexit; atexit.register(print, 'closed'); log = [count(), input()]\ndef add(*a, **k): log.append((a, k))")
	require.NoError(t, s.Set(ctx, "given", ledger{"x"}))
	_, err = s.Call(ctx, "add", 1.0, gopy.Keywords{"k": []byte("v")})
	require.NoError(t, err)
	_, err = evaluate(t, s, "add").(*gopy.Function).Call(ctx, "by function")
	require.NoError(t, err)
	_, err = s.Exec(ctx, "log.append('half'); 1/0")
	require.ErrorAs(t, err, new(*gopy.Exception))
	_, err = s.Exec(ctx, "(")
	require.ErrorAs(t, err, new(*gopy.SyntaxError))
	_, err = s.Exec(s.With(ctx, gopy.Overrides{Stdin: strings.NewReader("lent\nunread\n"), Limits: sandbox.Limits{KeptOutput: 2}}), "print('cut off'); log.append(input())")
	require.NoError(t, err)
	_, err = s.Interact(ctx, "input()")
	require.NoError(t, err)
	_, err = s.Run(ctx, program)
	require.NoError(t, err)
	require.NoError(t, s.Check(ctx, "import json; json.loads"))
	require.ErrorContains(t, s.Set(ctx, "tool", func() {}), "must be in Config.Globals")
	_, err = s.Exec(ctx, "try: await task\nexcept RuntimeError: log.append('grounded')\nlog.append(approve())\nrepr(log + [given, count()])")
	require.ErrorIs(t, err, gopy.ErrPause)
	_, err = s.Exec(ctx, "1")
	require.ErrorIs(t, err, gopy.ErrClosed)

	a.given, config.Stdin = true, nil
	s, result, err := restored(t, config)
	require.NoError(t, err)
	assert.Equal(t, "[1, 'own', ((1.0,), {'k': b'v'}), (('by function',), {}), 'half', 'lent', 'grounded', 'yes', {'Name': 'x'}, 2]", result.Value)
	assert.Equal(t, int64(3), evaluate(t, s, "count()"))
	require.NoError(t, s.Close(ctx))
	assert.Equal(t, "cu'more'\nclosed\n", out.String())
}

func TestAClosedSessionCanBeRestored(t *testing.T) {
	var out strings.Builder
	config := gopy.Config{Journal: gopy.NewJournal(), Stdout: &out}
	s := newSession(t, config)
	execute(t, s, "import atexit; atexit.register(print, 'closed'); x = 1")
	execute(t, s, "x += 1")
	require.NoError(t, s.Close(t.Context()))

	byHand := newSession(t, config)
	execute(t, byHand, "import atexit; atexit.register(print, 'closed'); x = 1")
	require.NoError(t, byHand.Close(t.Context()))
	assert.Equal(t, "closed\n", out.String(), "closing in the middle of a replay must run nothing")

	_, err := newSession(t, config).Exec(t.Context(), "x")
	assert.Equal(t, 2, requireJournalError(t, err, "and the replay came to run <string>"))

	s, _, err = restored(t, config)
	require.NoError(t, err)
	assert.Equal(t, int64(2), evaluate(t, s, "x"))
}

func TestStoppedCellsAreRestored(t *testing.T) {
	const soon = 3 * time.Millisecond
	const busy = "while True:\n    n += 1; text = str(n) + 'a'; m += len(text); seen[n % 9] = sorted({text, 'b'})"
	errEnough := errors.New("enough")
	globals := map[string]any{
		"block": func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
		"stop":  func() error { return gopy.Stop(errEnough) },
		"abort": gopy.Tool{Async: true, Func: func() error { time.Sleep(time.Millisecond); return gopy.Stop(errEnough) }},
		"via":   func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) },
		"tool":  func() {},
	}
	cells := []struct {
		source string
		limits sandbox.Limits
	}{
		{busy, sandbox.Limits{Timeout: soon}},
		{busy, sandbox.Limits{MaxRunTime: soon}},
		{busy, sandbox.Limits{MaxSteps: 5000}},
		{"threading.Thread(target=exec, args=(" + "'''" + busy + "''', globals())).start()", sandbox.Limits{Timeout: soon}},
		{"via(lambda: exec('''" + busy + "''', globals()))", sandbox.Limits{Timeout: soon}},
		{"asyncio.ensure_future(abort()); await asyncio.sleep(0)\n" + busy, sandbox.Limits{}},
		{"while True: n += 1; print(n); m += 1; tool(); m += time.time_ns() % 7", sandbox.Limits{Timeout: soon}},
		{"while True: n += 1; print(n); m += 1", sandbox.Limits{MaxOutput: 100}},
		{"while True: n += 1; tool(); m += 1", sandbox.Limits{MaxToolCalls: 3}},
		{"hoard = []\nwhile True:\n    try: hoard = [hoard, bytes(1000)]; n += 1\n    except MemoryError: m += 1", sandbox.Limits{MaxMemory: 3 << 20}},
		{"n += 1; time.sleep(99); n += 1", sandbox.Limits{Timeout: soon}},
		{"n += 1; block(); n += 1", sandbox.Limits{Timeout: soon}},
		{"n += 1; input(); n += 1", sandbox.Limits{Timeout: soon}},
		{"n += 1; stop(); n += 1", sandbox.Limits{}},
		{"n += 1; await abort(); n += 1", sandbox.Limits{}},
	}
	for range longtest.Seeds(t, 1) {
		for _, cell := range cells {
			silent, typist := io.Pipe()
			config := gopy.Config{Journal: gopy.NewJournal(), Snippet: true, Globals: globals, Stdin: silent}
			s := newSession(t, config)
			execute(t, s, "import asyncio, threading, time\nn, m, seen = 0, 0, {}\nawait asyncio.sleep(0)")
			_, stop := s.Exec(s.With(t.Context(), gopy.Overrides{Limits: cell.limits}), cell.source)
			require.NoError(t, typist.Close())
			require.Error(t, stop, cell.source)
			require.NotErrorAs(t, stop, new(*gopy.Exception), cell.source)

			again, _, err := restored(t, config)
			require.EqualError(t, err, stop.Error(), cell.source)
			assert.Equal(t, errors.Is(stop, context.DeadlineExceeded), errors.Is(err, context.DeadlineExceeded))
			assert.Equal(t, evaluate(t, s, "n, m, seen"), evaluate(t, again, "n, m, seen"), cell.source)
		}
	}
}

func TestACallBackCannotReturnAReplayedHandle(t *testing.T) {
	config := gopy.Config{Journal: gopy.NewJournal(), Globals: map[string]any{
		"Thing": gopy.HandleClass{Type: reflect.TypeFor[*inner]()}, "thing": func() *inner { return &inner{} },
		"via": func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) },
	}}
	execute(t, newSession(t, config), "kept = thing()")
	again, _, err := restored(t, config)
	require.NoError(t, err)
	_, err = again.Eval(t.Context(), "via(lambda: kept)")
	assert.ErrorContains(t, err, "a handle of the class Thing, whose Go value a journal cannot keep")
}

func TestAnotherReleaseRefusesOnlyAStopInMidComputation(t *testing.T) {
	for source, refused := range map[string]bool{"while True: pass": true, "time.sleep(9)": false} {
		config := gopy.Config{Journal: gopy.NewJournal()}
		s := newSession(t, config)
		execute(t, s, "import time")
		_, stop := s.Exec(within(t, t.Context(), 50*time.Millisecond), source)
		saved, _ := config.Journal.MarshalJSON()
		other := regexp.MustCompile(`"release":"[^"]*"`).ReplaceAll(saved, []byte(`"release":"v0.0.1"`))
		require.NoError(t, config.Journal.Load(bytes.NewReader(other)))
		if _, _, err := restored(t, config); refused {
			requireJournalError(t, err, "only the release that made it can replay: that was v0.0.1")
		} else {
			assert.EqualError(t, err, stop.Error())
		}
	}
}

func TestAReplayThatRunsOutOfTimeIsNotTakenForTheRecordedStop(t *testing.T) {
	config := gopy.Config{Journal: gopy.NewJournal(), Limits: sandbox.Limits{Timeout: 5 * time.Millisecond}}
	s := gopy.NewSession(placed(config))
	_, err := s.Exec(t.Context(), "while True: pass")
	require.ErrorIs(t, err, context.DeadlineExceeded)
	saved, _ := config.Journal.MarshalJSON()
	require.NoError(t, config.Journal.UnmarshalJSON(regexp.MustCompile(`"steps":\d+`).ReplaceAll(saved, []byte(`"steps":1000000000000`))))
	s, _, err = restored(t, config)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	_, err = s.Eval(t.Context(), "1")
	assert.ErrorIs(t, err, gopy.ErrClosed)
}

func TestAReplayThatIsStoppedLeavesTheJournalAsItWas(t *testing.T) {
	config := gopy.Config{Journal: gopy.NewJournal()}
	execute(t, newSession(t, config), "for x in range(10_000): pass")
	before, _ := config.Journal.MarshalJSON()
	config.Limits.MaxSteps = 1000
	s := newSession(t, config)
	_, err := s.Resume(t.Context())
	assert.EqualError(t, err, "step limit of 1000 exceeded")
	_, err = s.Eval(t.Context(), "x")
	assert.ErrorIs(t, err, gopy.ErrClosed)
	after, _ := config.Journal.MarshalJSON()
	assert.Equal(t, string(before), string(after))
}
