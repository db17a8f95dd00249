package gopy_test

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// The tests that measure time do so on synctest's clock, which a busy machine cannot move.

func within(t *testing.T, ctx context.Context, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(ctx, d)
	t.Cleanup(cancel)
	return ctx
}

// occupy starts a call that sleeps for that many seconds, and returns where its error will arrive.
func occupy(t *testing.T, s *gopy.Session, seconds string) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := s.Exec(t.Context(), "import time\ntime.sleep("+seconds+")")
		done <- err
	}()
	synctest.Wait()
	return done
}

func TestWaitingForASessionHonoursTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, gopy.Config{Limits: sandbox.Limits{Timeout: -1}})
		function := evaluate(t, s, "int").(*gopy.Function)
		busy := occupy(t, s, "600")
		for name, call := range map[string]func(context.Context) error{
			"Exec":          func(ctx context.Context) error { _, err := s.Exec(ctx, "ran = True"); return err },
			"Set":           func(ctx context.Context) error { return s.Set(ctx, "ran", true) },
			"Function.Call": func(ctx context.Context) error { _, err := function.Call(ctx); return err },
		} {
			began := time.Now()
			assert.ErrorIs(t, call(within(t, t.Context(), time.Second)), context.DeadlineExceeded, name)
			assert.Equal(t, time.Second, time.Since(began), name)
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, cancel)
			assert.ErrorIs(t, call(ctx), context.Canceled, name)
		}
		assert.Equal(t, false, evaluate(t, s, "'ran' in globals()"), "a patient call outwaits a long sleep")
		assert.NoError(t, <-busy)
	})
}

func TestACallBackKeepsItsOwnDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var errs []error
		s := newSession(t, gopy.Config{Limits: sandbox.Limits{Timeout: 10 * time.Second}, Globals: map[string]any{
			"limit": gopy.Func(func(ctx context.Context, args []any, _ map[string]any) (any, error) {
				_, err := args[1].(*gopy.Function).Call(within(t, ctx, time.Duration(args[0].(int64))*time.Second))
				errs = append(errs, err)
				return nil, nil
			}),
		}})
		_, err := s.Exec(t.Context(), "import time\ndef nap(): time.sleep(99)\ndef done(): pass")
		require.NoError(t, err)
		for _, test := range []struct {
			source  string
			took    time.Duration
			stopped []bool // Each call back, innermost first, and then the script.
		}{
			{"limit(1, nap); limit(1, done)", time.Second, []bool{true, false, false}},
			{"limit(5, lambda: limit(1, nap))", time.Second, []bool{true, false, false}},
			{"limit(1, lambda: limit(5, nap))", time.Second, []bool{true, true, false}},
			{"limit(0, done)", 0, []bool{true, false}},
			{"limit(50, nap)", 10 * time.Second, []bool{true, true}},
		} {
			began := time.Now()
			errs = nil
			_, err := s.Exec(t.Context(), test.source)
			assert.Equal(t, test.took, time.Since(began), test.source)
			var stopped []bool
			for _, err := range append(errs, err) {
				stopped = append(stopped, errors.Is(err, context.DeadlineExceeded))
				assert.True(t, err == nil || errors.As(err, new(*gopy.LimitError)), "%s: %v", test.source, err)
			}
			assert.Equal(t, test.stopped, stopped, test.source)
		}
		began := time.Now()
		_, err = evaluate(t, s, "nap").(*gopy.Function).Call(within(t, t.Context(), time.Second))
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, time.Second, time.Since(began))
	})
}

type writerFunc func()

func (w writerFunc) Write(p []byte) (int, error) { w(); return len(p), nil }

func TestCallingBackWithTheWrongContextNeverDeadlocks(t *testing.T) {
	const none = -1
	unrelated := func(context.Context) context.Context { return context.Background() }
	given := func(ctx context.Context) context.Context { return ctx }
	for name, test := range map[string]struct {
		source  string
		context func(kept context.Context) context.Context
		timeout time.Duration
		want    error
	}{
		"unrelated":                            {"back()", unrelated, time.Second, gopy.ErrBusy},
		"unrelated, with no timeout":           {"back()", unrelated, none, gopy.ErrBusy},
		"of an earlier call":                   {"back()", given, none, context.Canceled},
		"of an earlier call, uncancelled":      {"back()", context.WithoutCancel, none, gopy.ErrBusy},
		"from a stream":                        {"print(flush=True)", unrelated, time.Second, gopy.ErrBusy},
		"from a stream, with no timeout":       {"print(flush=True)", unrelated, none, gopy.ErrBusy},
		"of a function that has returned":      {"keep(); print(flush=True)", given, time.Second, context.DeadlineExceeded},
		"of such a function, uncancelled":      {"keep(); print(flush=True)", context.WithoutCancel, time.Second, gopy.ErrBusy},
		"of such a function, with no timeout":  {"keep(); print(flush=True)", given, none, gopy.ErrBusy},
		"of such a function, from another one": {"keep(); back()", given, none, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var s *gopy.Session
				var kept context.Context
				got := io.EOF
				back := func() { _, got = s.Eval(test.context(kept), "1") }
				s = newSession(t, gopy.Config{Limits: sandbox.Limits{Timeout: test.timeout}, Stdout: writerFunc(back), Globals: map[string]any{
					"keep": gopy.Func(func(ctx context.Context, _ []any, _ map[string]any) (any, error) { kept = ctx; return nil, nil }),
					"back": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { back(); return nil, nil }),
				}})
				evaluate(t, s, "keep()")
				began := time.Now()
				_, _ = s.Exec(t.Context(), test.source) // It times out, if it can.
				assert.ErrorIs(t, got, test.want)
				assert.Less(t, time.Since(began), max(2*test.timeout, 61*time.Second*-test.timeout))
				assert.Equal(t, int64(2), evaluate(t, s, "1 + 1"))
			})
		})
	}
}

func TestASlowHostIsNotTakenForAStuckOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dawdle := func() { time.Sleep(50 * time.Second) }
		s := newSession(t, gopy.Config{Limits: sandbox.Limits{Timeout: -1}, Stdout: writerFunc(dawdle), Globals: map[string]any{
			"dawdle": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { dawdle(); return nil, nil }),
		}})
		busy := occupy(t, s, "len([dawdle(), dawdle(), print(flush=True), print(flush=True)])")
		assert.Equal(t, int64(1), evaluate(t, s, "1"))
		assert.NoError(t, <-busy)
	})
}

func TestCallsBackFromManyGoroutines(t *testing.T) {
	const callers, fan, depth = 4, 4, 3
	s := newSession(t, gopy.Config{Globals: map[string]any{
		"spread": gopy.Func(func(ctx context.Context, args []any, _ map[string]any) (any, error) {
			var group sync.WaitGroup
			errs := make([]error, fan)
			for i := range errs {
				group.Go(func() { _, errs[i] = args[0].(*gopy.Function).Call(ctx, args[1]) })
			}
			group.Wait()
			return nil, errors.Join(errs...)
		}),
	}})
	_, err := s.Exec(t.Context(), `
leaves = 0
def visit(depth):
    global leaves
    mine = [depth]
    if depth: spread(visit, depth - 1)
    else: leaves += 1
    assert mine == [depth]`)
	require.NoError(t, err)
	var group sync.WaitGroup
	for range callers {
		group.Go(func() {
			_, err := s.Call(t.Context(), "visit", depth)
			assert.NoError(t, err)
		})
	}
	group.Wait()
	assert.Equal(t, int64(callers*fan*fan*fan), evaluate(t, s, "leaves"))
}

func TestACallBackMayOutliveItsHostFunction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late := make(chan error)
		s := newSession(t, gopy.Config{Globals: map[string]any{
			"start": gopy.Func(func(ctx context.Context, args []any, _ map[string]any) (any, error) {
				go func() { _, err := apply(context.WithoutCancel(ctx), args, nil); late <- err }()
				synctest.Wait()
				return nil, nil
			}),
		}})
		_, err := s.Exec(t.Context(), "import time\nseen = []\nstart(lambda: seen.append(time.sleep(1) or 'back'))\nseen.append('script')")
		require.NoError(t, err)
		require.NoError(t, <-late)
		assert.Equal(t, []any{"back", "script"}, evaluate(t, s, "seen"))
	})
}

func TestAnEvalWithinACallLeavesItsErrorPrinted(t *testing.T) {
	var s *gopy.Session
	printed := false
	s = newSession(t, gopy.Config{PrintErrors: true, Stderr: writerFunc(func() { printed = true }), Globals: map[string]any{
		"look": gopy.Func(func(ctx context.Context, _ []any, _ map[string]any) (any, error) {
			_, err := s.Eval(ctx, "1")
			return nil, err
		}),
	}})
	_, err := s.Exec(t.Context(), "look(); 1 / 0")
	assert.ErrorContains(t, err, "ZeroDivisionError")
	assert.True(t, printed)
}

func TestCloseWhileBusy(t *testing.T) {
	for name, test := range map[string]struct {
		close    func(*testing.T, *gopy.Session)
		finished bool
	}{
		"waits": {func(t *testing.T, s *gopy.Session) {
			busy := occupy(t, s, "5")
			assert.NoError(t, s.Close(t.Context()))
			assert.NoError(t, <-busy)
		}, true},
		"gives up": {func(t *testing.T, s *gopy.Session) {
			busy := occupy(t, s, "5")
			assert.ErrorIs(t, s.Close(within(t, t.Context(), time.Second)), context.DeadlineExceeded)
			assert.NoError(t, <-busy)
		}, false},
		"is called by a host function": {func(t *testing.T, s *gopy.Session) {
			require.NoError(t, s.Set(t.Context(), "close", func(ctx context.Context, _ []any, _ map[string]any) (any, error) { return nil, s.Close(ctx) }))
			assert.Equal(t, int64(1), evaluate(t, s, "close() or 1"))
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h := &faultyHost{}
				s := newSession(t, h.config())
				_, err := s.Exec(t.Context(), "import atexit\natexit.register(arm)\nf = open('a')")
				require.NoError(t, err)
				test.close(t, s)
				assert.Equal(t, int64(1), h.closed.Load())
				assert.Equal(t, test.finished, h.armed.Load(), "atexit ran")
				_, err = s.Eval(t.Context(), "1")
				assert.ErrorIs(t, err, gopy.ErrClosed)
			})
		})
	}
}
