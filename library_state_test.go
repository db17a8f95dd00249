package gopy_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/sandbox"
)

// eachLibraryState runs test for each script of testdata/library_state.yaml.
func eachLibraryState(t *testing.T, test func(t *testing.T, script string)) {
	data, err := os.ReadFile("testdata/library_state.yaml")
	require.NoError(t, err)
	var scripts map[string]string
	require.NoError(t, yaml.Unmarshal(data, &scripts))
	require.NotEmpty(t, scripts)
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) { test(t, script) })
	}
}

// sessionFor runs a script in a session whose trap() calls the global spring, if there is one.
func sessionFor(t *testing.T, script string, config gopy.Config) *gopy.Session {
	config.Files = sandbox.FromFS(fstest.MapFS{"folder/module.py": {Data: []byte("trap()\ncomplete = True\n")}})
	s := newSession(t, config)
	execute(t, s, "import sys\ndef check(): pass\ndef trap(): return globals().pop('spring', type(None))()\n"+script+"work()")
	return s
}

func requireRestored(t *testing.T, s *gopy.Session, after any) {
	t.Helper()
	if _, err := s.Exec(t.Context(), "check(); work(); check()"); err != nil {
		raised, _ := errors.AsType[*gopy.Exception](err)
		require.Fail(t, "the state is not restored", "after %v: %v\n%+v", after, err, raised)
	}
}

func TestTheLibraryRecoversFromEachKindOfStop(t *testing.T) {
	eachLibraryState(t, func(t *testing.T, script string) {
		synctest.Test(t, func(t *testing.T) {
			var cancel context.CancelFunc
			var stderr strings.Builder
			s := sessionFor(t, script, gopy.Config{
				Limits: sandbox.Limits{MaxSteps: 2_000_000, MaxMemory: 6 << 20, MaxOutput: 1000}, Stderr: &stderr,
				Globals: map[string]any{
					"cancel": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { cancel(); return nil, nil }),
					"briefly": gopy.Func(func(ctx context.Context, args []any, _ map[string]any) (any, error) {
						_, err := apply(within(t, ctx, time.Second), args, nil)
						return errors.Is(err, context.DeadlineExceeded), nil
					}),
				},
			})
			const sleep = "__import__('time').sleep(1e6)"
			const settle = "__import__('time').sleep(0.001)\n " // Or another thread could get its turn, and a MemoryError of its own.
			for want, spring := range map[string]string{
				"time limit":       sleep,
				"step limit":       "sum(range(10**9))",
				"context canceled": "cancel()",
				"output limit":     "sys.__stdout__.write('x' * 99_999)",
				"memory limit":     settle + "x = None\n " + strings.ReplaceAll(stubbornly("x = (x, 'x' * 999 + str(id(x)), [0] * 9)"), "\n", "\n "),
			} {
				var ctx context.Context
				ctx, cancel = context.WithCancel(t.Context())
				_, err := s.Exec(ctx, "def spring():\n "+spring+"\nwork()")
				cancel()
				require.ErrorContains(t, err, want)
				requireRestored(t, s, want)
			}
			execute(t, s, "def spring(): "+sleep+"\nassert briefly(work)\ncheck(); work()")
			assert.Empty(t, stderr.String())
		})
	})
}

// sweep tries work under the first trial, the second, and so on, until one lets it finish. Past
// the first few, it takes longer and longer strides unless it is in the long mode.
func sweep(t *testing.T, work func(context.Context) error, after func(point string)) {
	nth := func(n int, verdict tuning.Verdict) *tuning.Trial {
		return &tuning.Trial{Charge: func() tuning.Verdict {
			if n--; n == 0 {
				return verdict
			}
			return tuning.Grant
		}}
	}
	for kind, trial := range map[string]func(n int) *tuning.Trial{
		"step":   func(n int) *tuning.Trial { return &tuning.Trial{Steps: int64(n)} },
		"charge": func(n int) *tuning.Trial { return nth(n, tuning.Stop) },
	} {
		for n := 1; ; n++ {
			err := work(context.WithValue(t.Context(), tuning.TrialKey{}, trial(n)))
			if err == nil {
				require.Greater(t, n, 1, "no %s was stopped", kind)
				break
			}
			require.ErrorAs(t, err, new(*gopy.LimitError), "%s %d", kind, n)
			if after(fmt.Sprint(kind, " ", n)); !longtest.On() {
				n += n / 64
			}
		}
	}
}

func TestTheLibraryRecoversFromAStopAnywhere(t *testing.T) {
	eachLibraryState(t, func(t *testing.T, script string) {
		s := sessionFor(t, script, gopy.Config{})
		sweep(t, func(ctx context.Context) error { _, err := s.Exec(ctx, "work()"); return err }, func(point string) { requireRestored(t, s, point) })
	})
}

func TestAnImportThatWasStoppedCanBeRepeated(t *testing.T) {
	// Each module is bound in its package, and refers to none that has left sys.modules.
	const coherent = `
for name, module in list(sys.modules.items()):
    parent, _, last = name.rpartition('.')
    assert not parent or last in vars(sys.modules[parent]), name
    for value in list(vars(module).values()):
        assert type(value) is not type(sys) or value in sys.modules.values() or value.__name__ == 'builtins', (name, value)`
	for _, module := range []string{"asyncio", "decimal", "json", "logging.handlers", "unittest.mock", "xml.etree.ElementTree"} {
		load := func(ctx context.Context) (*gopy.Session, gopy.Result, error) {
			s := gopy.NewSession(gopy.Config{})
			execute(t, s, "import sys")
			result, err := s.Exec(ctx, "import "+module)
			return s, result, err
		}
		_, whole, err := load(t.Context())
		require.NoError(t, err)
		points := int64(12)
		if longtest.On() {
			points = 1000
		}
		for i := range points {
			steps := 1 + whole.Steps*i/(points+1)
			s, _, err := load(context.WithValue(t.Context(), tuning.TrialKey{}, &tuning.Trial{Steps: steps}))
			if err != nil {
				require.ErrorAs(t, err, new(*gopy.LimitError))
			}
			_, err = s.Exec(t.Context(), "import "+module+coherent)
			require.NoError(t, err, "%s after step %d", module, steps)
		}
	}
}

func TestAnEndlessRestorationDoesNotKeepTheSession(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxSteps: 1_000_000}})
	_, err := s.Exec(t.Context(), `
import contextlib, sys
from unittest import mock
class Stubborn:
    a = 1
    def __delattr__(self, name): sum(range(10**9))
with contextlib.redirect_stdout(None), mock.patch.object(Stubborn(), 'a', 2): pass`)
	require.ErrorContains(t, err, "step limit")
	for range 3 {
		_, err = s.Eval(t.Context(), "1")
		require.ErrorContains(t, err, "step limit")
	}
	assert.Equal(t, true, evaluate(t, s, "sys.stdout is sys.__stdout__"))
}

func TestOnlyWhatTheStoppedCallTookIsGivenBack(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxSteps: 100_000}})
	execute(t, s, "import threading\nearlier, raised, stopped = [threading.Lock() for _ in 'abc']\nearlier.acquire()")
	for _, source := range []string{"raised.acquire(); 1 / 0", "stopped.acquire()\ntry:\n  while True: pass\nfinally: own = 1"} {
		_, err := s.Exec(t.Context(), source)
		require.Error(t, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 9 {
		_, err := s.Eval(cancelled, "1")
		require.ErrorIs(t, err, context.Canceled)
	}
	assert.Equal(t, []any{true, true, false, false}, evaluate(t, s, "earlier.locked(), raised.locked(), stopped.locked(), 'own' in globals()"))
}
