package gopy_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

// callbacks pairs each of faultyHost's callbacks with a statement that reaches it.
var callbacks = [][2]string{
	{"Journal.Store", "function()"},
	{"Globals", "function()"},
	{"Globals error.Error", "function()"},
	{"Globals error.Unwrap", "function()"},
	{"Modules", "host.function()"},
	{"Now", "time.time()"},
	{"Stdin.Read", "sys.stdin.read()"},
	{"Stdin.Read error.Error", "sys.stdin.read()"},
	{"Stdout.Write", "print(flush=True)"},
	{"Stdout.Write", "print('left for the last flush')"},
	{"Stdout.Write error.Unwrap", "print('left for the last flush')"},
	{"Stdout.WriteContext", "print(flush=True)"},
	{"Stderr.Write", "print(file=sys.stderr)"},
	{"Files.Open", "open('a')"},
	{"Files.Open", "os.access('a', os.W_OK)"},
	{"Files.Open error.Error", "open('a')"},
	{"Files.Stat", "os.stat('a')"},
	{"Files.Lstat", "os.lstat('a')"},
	{"Files.List", "os.listdir()"},
	{"Files.ReadLink", "os.readlink('a')"},
	{"Files.Mkdir", "os.mkdir('a')"},
	{"Files.Remove", "os.remove('a')"},
	{"Files.Rename", "os.rename('a', 'b')"},
	{"Files.SetTimes", "os.utime('a')"},
	{"file.Read", "kept[0].read()"},
	{"file.Read", "import own"},
	{"file.Write", "kept[1].flush()"},
	{"file.Write", "'left for the end'"},
	{"file.Close", "kept[0].close()"},
	{"file.Close", "os.access('a', os.W_OK)"},
	{"file.Close", "'left for the end'"},
	{"file.Seek", "kept[0].seek(1)"},
	{"file.Stat", "open('a')"},
	{"file.Stat", "import own"},
	{"file.Sync", "os.fsync(kept[1].fileno())"},
	{"file.Truncate", "kept[1].truncate(0)"},
	{"file.Chmod", "os.open('a', os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)"},
	{"info.IsDir", "open('a')"},
	{"info.Mode", "os.stat('a')"},
	{"info.ModTime", "os.stat('a')"},
	{"info.Size", "os.stat('a')"},
	{"info.Name", "os.listdir()"},
	{"info.Type", "os.listdir()"},
	{"MarshalJSON", "as_json()"},
	{"MarshalJSON error.Error", "as_json()"},
	{"MarshalText", "as_text()"},
	{"MarshalText", "as_key()"},
	{"MarshalText error.Error", "as_text()"},
	{"IsZero", "as_field()"},
}

// prelude leaves files open, and defines act, which arms the host and runs a statement.
const prelude = `
import _weakref, atexit, gc, host, os, sys, time
kept = [open('a'), open('b', 'w'), open('c', 'w'), os.open('d', os.O_RDONLY)]
def act(*args):
    kept[1].write('pending'), kept[2].write('pending')
    arm()
    %s
class Plain: pass
class Acting:
    __del__ = act
class Failing:
    def __del__(self): 1 / 0
def generator():
    try: yield
    finally: act()
`

// places are the ways in which a script's code comes to run.
var places = map[string]string{
	"main code":           "act()",
	"a handler":           "try: act()\nexcept BaseException: pass\nfinally: len('')",
	"a generator":         "next(act() for _ in 'a')",
	"a dropped generator": "def f():\n    g = generator(); next(g)\nf()",
	"a built-in":          "sorted([1], key=act)",
	"deep recursion":      "sys.setrecursionlimit(10**5)\ndef f(n): return f(n - 1) if n else act()\nf(4000)",
	"a nested call":       "apply(lambda: apply(act))",
	"another goroutine":   "apply_elsewhere(act)",
	"a thread":            "import _thread\n_thread.start_new_thread(time.sleep, (99,)); h = _thread._ThreadHandle(); h.start(act); h.join()",
	"a collection":        "Acting(); gc.collect()",
	"a gc callback":       "gc.callbacks.append(act); gc.collect()",
	"a weak reference":    "r = _weakref.ref(Plain(), act); gc.collect()",
	"unraisablehook":      "sys.unraisablehook = act; Failing(); gc.collect()",
	"a late hook":         "sys.unraisablehook = act; last = Failing()",
	"excepthook":          "sys.excepthook = act; 1 / 0",
	"an exception's str":  "class E(Exception):\n    def __str__(self): act(); return ''\nraise E",
	"atexit":              "atexit.register(act)",
	"a last finaliser":    "last = Acting()",
	"a last generator":    "last = generator(); next(last)",
	"the last flush":      "class Out:\n    write = sys.stdout.write\n    def flush(self): sys.stdout = sys.__stdout__; act()\nsys.stdout = Out()",
}

var failures = map[string]func(){"panic": func() { panic("boom") }, "Goexit": runtime.Goexit}

// outcome returns the error of a call. Goexit on the caller's own goroutine ends that, as it does
// in any Go code, and gives errExited.
func outcome(call func() error) (err error) {
	if !onGoroutine(func() { err = call() }) {
		return errExited
	}
	return err
}

var errExited = errors.New("the goroutine exited")

func checkCrash(t *testing.T, h *faultyHost, failure string, err error, where string) {
	t.Helper()
	require.True(t, h.fired.Load(), "%s: the callback was not reached: %v", where, err)
	assert.Equal(t, h.opened.Load(), h.closed.Load(), "%s: files opened and closed", where)
	if failure == "Goexit" && errors.Is(err, errExited) {
		return
	}
	if crash, ok := errors.AsType[*gopy.InternalError](err); assert.True(t, ok, "%s: %v", where, err) {
		assert.Equal(t, map[string]string{"panic": "boom", "Goexit": "runtime.Goexit was called"}[failure], crash.Panic, where)
	}
}

// TestAFaultInAnyCallbackEndsOneRun tries each pair of a callback and a place in a run or in a
// session, by turns. The long mode tries both.
func TestAFaultInAnyCallbackEndsOneRun(t *testing.T) {
	for i, callback := range callbacks {
		for j, place := range slices.Sorted(maps.Keys(places)) {
			for k, failure := range []string{"panic", "Goexit"} {
				where, source := fmt.Sprintf("%s in %s, from %s", failure, callback, place), fmt.Sprintf(prelude, callback[1])+places[place]
				if longtest.On() || (i+j+k)%2 == 0 {
					h := &faultyHost{callback: callback[0], fail: failures[failure]}
					err := outcome(func() error { _, err := gopy.Run(t.Context(), "a.py", source, placed(h.config())); return err })
					checkCrash(t, h, failure, err, where)
				}
				if longtest.On() || (i+j+k)%4 == 1 {
					h := &faultyHost{callback: callback[0], fail: failures[failure], journaled: true}
					err := outcome(func() error { _, err := gopy.Run(t.Context(), "a.py", source, placed(h.config())); return err })
					if h.fired.Load() { // A journal flushes early, and may leave the callback nothing to do.
						checkCrash(t, h, failure, err, where+" under a journal")
					}
				}
				if callback[0] != "Journal.Store" && (longtest.On() || (i+j+k)%2 == 1) { // Close stores nothing.
					h := &faultyHost{callback: callback[0], fail: failures[failure]}
					s := gopy.NewSession(placed(h.config()))
					err := outcome(func() error { _, err := s.Exec(t.Context(), source); return err })
					if !h.fired.Load() {
						err = outcome(func() error { return s.Close(t.Context()) })
					}
					checkCrash(t, h, failure, err, where+" in a session")
					_, err = s.Eval(t.Context(), "1")
					assert.ErrorIs(t, err, gopy.ErrClosed, where)
					assert.NoError(t, s.Close(t.Context()), where)
				}
			}
		}
	}
}

func TestAFaultAtAnyEntranceEndsOneRun(t *testing.T) {
	ctx, source := t.Context(), fmt.Sprintf(prelude, "function()")
	second := func(_ any, err error) error { return err }
	inSession := func(call func(*gopy.Session, *faultyHost) error) func(*faultyHost) error {
		return func(h *faultyHost) error {
			s := gopy.NewSession(placed(h.config()))
			return cmp.Or(second(s.Exec(ctx, source+"async def later(): act()")), call(s, h))
		}
	}
	armed := func(h *faultyHost) *faultyHost { h.armed.Store(true); return h }
	program, err := gopy.Compile("a.py", source+"act()")
	require.NoError(t, err)
	for name, test := range map[string]struct {
		callback string
		enter    func(*faultyHost) error
	}{
		"Program.Run": {"Globals", func(h *faultyHost) error { return second(program.Run(ctx, h.config())) }},
		"RunModule":   {"file.Read", func(h *faultyHost) error { return second(gopy.RunModule(ctx, "own", placed(armed(h).config()))) }},
		"Check":       {"Files.Open", func(h *faultyHost) error { return gopy.Check(ctx, "a.py", "import own", placed(armed(h).config())) }},
		"CallJSON": {"Globals", func(h *faultyHost) error {
			return second(gopy.CallJSON(ctx, "a.py", source, "act", nil, placed(h.config())))
		}},
		"a traceback": {"Stderr.Write", func(h *faultyHost) error {
			return second(gopy.Run(ctx, "a.py", source+"arm(); 1 / 0", placed(h.config())))
		}},
		"a syntax error": {"Stderr.Write", func(h *faultyHost) error {
			return second(gopy.Run(ctx, "a.py", "(", placed(armed(h).config())))
		}},
		"an ignored exception": {"Stderr.Write", func(h *faultyHost) error {
			return second(gopy.Run(ctx, "a.py", source+"last = Failing(); arm()", placed(h.config())))
		}},
		"the flush after a stop": {"Stdout.Write", func(h *faultyHost) error {
			config := h.config()
			config.Limits.MaxSteps = 100_000
			return second(gopy.Run(ctx, "a.py", source+"arm(); print()\nwhile True: pass", placed(config)))
		}},
		"Config.Globals": {"MarshalJSON", func(h *faultyHost) error {
			return second(gopy.Run(ctx, "a.py", "", placed(gopy.Config{Globals: map[string]any{"v": faultyJSON{armed(h)}}})))
		}},
		"Eval":        {"Globals", inSession(func(s *gopy.Session, _ *faultyHost) error { return second(s.Eval(ctx, "act()")) })},
		"Interact":    {"Globals", inSession(func(s *gopy.Session, _ *faultyHost) error { return second(s.Interact(ctx, "act()")) })},
		"Session.Run": {"Globals", inSession(func(s *gopy.Session, _ *faultyHost) error { return second(s.Run(ctx, program)) })},
		"Call":        {"Globals", inSession(func(s *gopy.Session, _ *faultyHost) error { return second(s.Call(ctx, "later")) })},
		"Set":         {"MarshalJSON", inSession(func(s *gopy.Session, h *faultyHost) error { return s.Set(ctx, "v", faultyJSON{armed(h)}) })},
		"Function.Call": {"Globals", inSession(func(s *gopy.Session, _ *faultyHost) error {
			return second(evaluate(t, s, "act").(*gopy.Function).Call(ctx))
		})},
	} {
		for failure, fail := range failures {
			h := &faultyHost{callback: test.callback, fail: fail}
			checkCrash(t, h, failure, outcome(func() error { return test.enter(h) }), failure+" under "+name)
		}
	}
}

func TestAnOpenThatGivesNothingLeavesNoOtherFileOpen(t *testing.T) {
	h := &faultyHost{}
	config := h.config()
	open := config.Files.Open
	config.Files.Open = func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
		if path == "nothing" {
			return nil, nil
		}
		return open(ctx, path, flag)
	}
	_, err := gopy.Run(t.Context(), "a.py", "a, b = open('nothing'), open('b'); a.read()", placed(config))
	assert.ErrorAs(t, err, new(*gopy.InternalError))
	assert.Equal(t, []int64{1, 1}, []int64{h.opened.Load(), h.closed.Load()})
}

func TestEveryStopClosesTheFiles(t *testing.T) {
	for want, limits := range map[gopy.Limit]sandbox.Limits{
		gopy.LimitTime:   {Timeout: 50 * time.Millisecond},
		gopy.LimitSteps:  {MaxSteps: 50_000},
		gopy.LimitOutput: {MaxOutput: 100},
		gopy.LimitMemory: {MaxMemory: 1 << 20},
	} {
		h := &faultyHost{}
		config := h.config()
		config.Limits = limits
		const hoard = "while True:\n  try:\n    while True: kept = kept, os.access('a', os.W_OK), print()\n  except MemoryError: pass"
		_, err := gopy.Run(t.Context(), "a.py", fmt.Sprintf(prelude, "pass")+hoard, placed(config))
		stop, ok := errors.AsType[*gopy.LimitError](err)
		require.True(t, ok, "%v", err)
		assert.Equal(t, want, stop.Limit)
		assert.Equal(t, h.opened.Load(), h.closed.Load(), want)
	}
}

// TestEveryCallbackOfConfigIsTried fails when Config gains a function or an interface that callbacks lacks.
func TestEveryCallbackOfConfigIsTried(t *testing.T) {
	var found []string
	var walk func(path string, typ reflect.Type)
	walk = func(path string, typ reflect.Type) {
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			walk(path, typ.Elem())
		case reflect.Struct:
			for field := range typ.Fields() {
				if field.IsExported() {
					walk(strings.TrimPrefix(path+"."+field.Name, "."), field.Type)
				}
			}
		case reflect.Interface, reflect.Func:
			if typ.NumMethod() == 0 {
				found = append(found, path)
			}
			for method := range typ.Methods() {
				found = append(found, path+"."+method.Name)
			}
		}
	}
	walk("", reflect.TypeFor[gopy.Config]())
	require.Contains(t, found, "Files.Open")
	for _, name := range found {
		assert.True(t, slices.ContainsFunc(callbacks, func(c [2]string) bool { return c[0] == name }), "no fault is injected in Config.%s", name)
	}
}
