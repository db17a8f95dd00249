package gopy_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// An approver is a tool that pauses until it is given leave.
type approver struct{ given bool }

func (a *approver) approve(...any) (string, error) {
	if !a.given {
		return "", gopy.ErrPause
	}
	return "yes", nil
}

// pauseAndResume runs a snippet up to its call of approve, calls meanwhile unless that is nil, and resumes it.
func pauseAndResume(t *testing.T, source string, config gopy.Config, meanwhile func(*gopy.Config)) (gopy.Result, error) {
	t.Helper()
	a := &approver{}
	if config.Globals == nil {
		config.Globals = map[string]any{}
	}
	config.Journal, config.Snippet, config.Globals["approve"] = gopy.NewJournal(), true, a.approve
	_, err := gopy.Run(t.Context(), "plan.py", source, placed(config))
	require.ErrorIs(t, err, gopy.ErrPause, source)
	if a.given, config.Journal = true, throughJSON(t, config.Journal); meanwhile != nil {
		meanwhile(&config)
	}
	return gopy.Run(t.Context(), "plan.py", source, placed(config))
}

// requireJournalError returns the entry that err names.
func requireJournalError(t *testing.T, err error, reason string) int {
	t.Helper()
	e, ok := errors.AsType[*gopy.JournalError](err)
	require.True(t, ok, "%T: %v", err, err)
	require.Contains(t, e.Reason, reason)
	return e.Entry
}

func TestNoClauseSeesAPause(t *testing.T) {
	const source = "import atexit\natexit.register(print, 'atexit')\nprint('before')\ntry: %s\nexcept BaseException: print('except')\nfinally: print('finally')"
	why := fmt.Errorf("ticket 7: %w", gopy.ErrPause)
	globals := map[string]any{
		"typed": func() error { return why },
		"raw":   gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, why }),
		"far":   gopy.Tool{Async: true, Func: func() error { return why }},
	}
	for _, call := range []string{"typed()", "raw()", "await far()"} {
		for _, journal := range []*gopy.Journal{nil, gopy.NewJournal()} {
			var out strings.Builder
			_, err := gopy.Run(t.Context(), "a.py", fmt.Sprintf(source, call), placed(gopy.Config{Journal: journal, Snippet: true, Globals: globals, Stdout: &out}))
			assert.Same(t, why, err, call)
			assert.Equal(t, "before\n", out.String(), call)
		}
	}
}

type ledger struct{ Name string }

var errOverdrawn = errors.New("overdrawn")

// TestAReplayGivesWhatTheToolDid compares with a run that has no journal.
func TestAReplayGivesWhatTheToolDid(t *testing.T) {
	type outcome struct {
		value any
		err   error
	}
	for _, o := range []outcome{
		{value: nil}, {value: true}, {value: int64(math.MinInt64)}, {value: uint64(math.MaxUint64)}, {value: new(big.Int).Lsh(big.NewInt(-3), 200)},
		{value: []float64{1, math.Copysign(0, -1), 0.1, 1e300, 5e-324, math.NaN(), math.Inf(-1)}}, {value: complex(math.Inf(1), -2)},
		{value: []string{"", "é<\x00>\u2028", "\xff\xed\xa0\x80"}}, {value: [][]byte{{}, []byte("text"), {0, 0xff}}},
		{value: json.RawMessage(`{"z": "\ud800", "a": [1.0, 1e400, 123456789012345678901234567890], "dict": {"int": "1"}}`)},
		{value: map[any]any{2: "a", 1.5: nil, true: []int{}, "k": map[string]int{}}}, {value: struct{ Z, A int }{1, 2}},
		{value: time.Date(2024, 2, 29, 1, 2, 3, 456789000, time.FixedZone("", -3723))}, {value: []time.Duration{-1500 * time.Microsecond, math.MinInt64, math.MaxInt64}},
		{value: make(chan int)}, {value: json.RawMessage("{")},
		{err: errors.New("plain \xff")}, {err: fmt.Errorf("wrapped: %w", errOverdrawn)}, {err: context.DeadlineExceeded},
		{err: &fs.PathError{Op: "open", Path: "/a", Err: syscall.ENOENT}}, {err: fmt.Errorf("no: %w", fs.ErrPermission)},
		{err: &gopy.Exception{Type: "KeyError", Message: "k"}}, {err: &gopy.Exception{Type: "Overdrawn"}}, {err: &gopy.Exception{Type: "Nonesuch", Message: "m"}},
		{err: &gopy.ValueError{Path: "x", Reason: "y"}},
	} {
		const source = "def show(tool):\n    try: return ascii(tool())\n    except Exception as e: return ascii((e, str(e)))\nseen = show(typed), show(raw), show(pair)\napprove()\nseen"
		calls := 0
		typed := func() (any, error) { calls++; return o.value, o.err }
		config := gopy.Config{Snippet: true, Globals: map[string]any{
			"typed": typed, "approve": func() {}, "Overdrawn": gopy.ExceptionClass{Is: errOverdrawn},
			"raw":  gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return typed() }),
			"pair": func() (any, int, error) { return o.value, 2, o.err },
		}}
		want, err := gopy.Run(t.Context(), "plan.py", source, placed(config))
		require.NoError(t, err)
		got, err := pauseAndResume(t, source, config, nil)
		require.NoError(t, err)
		assert.Equal(t, want.Value, got.Value)
		assert.Equal(t, 4, calls)
	}
}

func TestOddValuesSurviveAJournal(t *testing.T) {
	for _, value := range []string{
		"at(-1)", "at(-30)", "at(30)", "at(0)", "at(-3630)", "at(86399)",
	} {
		source := `from datetime import *
def at(offset): return datetime(2020, 1, 2, tzinfo=timezone(timedelta(seconds=offset)))
given = ` + value + `
got = echo(given)
approve()
sorted(repr(got)) == sorted(repr(given))`
		result, err := pauseAndResume(t, source, gopy.Config{Globals: map[string]any{"echo": func(v any) any { return v }}}, nil)
		require.NoError(t, err, value)
		assert.Equal(t, true, result.Value, value)
	}
}

func TestKeysThatAreSpelledAlikeAreNoDeparture(t *testing.T) {
	_, err := pauseAndResume(t, "approve({float('nan'): n for n in range(20)})", gopy.Config{}, nil)
	assert.NoError(t, err)
}

func TestAReplayedErrorHasItsCause(t *testing.T) {
	config := gopy.Config{Globals: map[string]any{"pay": func() error { return errOverdrawn }, "Overdrawn": gopy.ExceptionClass{Is: errOverdrawn}}}
	_, err := pauseAndResume(t, "try: pay()\nfinally: approve()", config, nil)
	assert.ErrorIs(t, err, errOverdrawn)
}

func TestAReplaySeesTheSameChanceAndTime(t *testing.T) {
	const source = `import datetime, os, random, secrets, sys, threading, time, uuid
done = threading.Event()
threading.Timer(0.001, done.set).start()
seen = repr([os.urandom(9), random.random(), random.SystemRandom().random(), secrets.token_hex(), uuid.uuid4(), os.getpid(), hash("a"), set("abcdefgh"),
    time.time_ns(), done.wait(9), time.monotonic(), time.process_time(), datetime.datetime.now(), dict(os.environ), sys.argv, os.getcwd(), object()])
approve(seen)
seen, os.urandom(16)`
	var first string
	config := gopy.Config{Env: map[string]string{"A": "\xff"}, Args: []string{"x"}, Dir: "/here"}
	var paused []byte
	result, err := pauseAndResume(t, source, config, func(c *gopy.Config) {
		first = c.Journal.Pending()[0].Args[0].(string)
		c.Env, c.Args, c.Dir, c.Seed = nil, nil, "", new(int64(1))
		paused, _ = c.Journal.MarshalJSON()
	})
	require.NoError(t, err)
	assert.Equal(t, first, result.Value.([]any)[0])

	config.Journal, config.Globals = gopy.NewJournal(), map[string]any{"approve": func(string) {}}
	require.NoError(t, config.Journal.UnmarshalJSON(paused))
	other, err := gopy.Run(t.Context(), "plan.py", source, placed(config))
	require.NoError(t, err)
	assert.NotEqual(t, result.Value.([]any)[1], other.Value.([]any)[1], "os.urandom must stay real")
}

func TestAReplayDoesNotSleep(t *testing.T) {
	const source = "import time\nbegan = time.monotonic()\ntime.sleep(0.001)\napprove()\ntime.monotonic() - began"
	_, err := pauseAndResume(t, source, gopy.Config{}, func(c *gopy.Config) {
		saved, _ := c.Journal.MarshalJSON()
		require.NoError(t, c.Journal.UnmarshalJSON(bytes.Replace(saved, []byte("0.001"), []byte("10000"), 1)))
		result, err := gopy.Run(t.Context(), "plan.py", strings.Replace(source, "0.001", "10000", 1), placed(*c))
		require.NoError(t, err)
		assert.GreaterOrEqual(t, result.Value, 10000.0)
		require.NoError(t, c.Journal.UnmarshalJSON(saved))
	})
	require.NoError(t, err)
}

func TestStdinGoesOn(t *testing.T) {
	const source = "first = input()\napprove()\nimport sys\nfirst, sys.stdin.read()"
	same := strings.NewReader("a\nb\n")
	for name, test := range map[string]struct {
		before, after io.Reader
		rest          string
	}{
		"the same reader":           {same, same, "b\n"},
		"the same input again":      {strings.NewReader("a\nb\n"), strings.NewReader("a\nb\nc\n"), "b\nc\n"},
		"only what is new":          {strings.NewReader("a\nb\n"), strings.NewReader("c\nd\ne\n"), "b\nc\nd\ne\n"},
		"a stream that cannot seek": {iotest.OneByteReader(strings.NewReader("a\n")), iotest.OneByteReader(strings.NewReader("a\n")), "a\n"},
		"none":                      {strings.NewReader("a\nb\n"), nil, "b\n"},
	} {
		result, err := pauseAndResume(t, source, gopy.Config{Stdin: test.before}, func(c *gopy.Config) { c.Stdin = test.after })
		require.NoError(t, err, name)
		assert.Equal(t, []any{"a", test.rest}, result.Value, name)
	}
}

func TestTheHostGetsBackWhatWasReadAhead(t *testing.T) {
	input := sandbox.NewInput(strings.NewReader("a\nb\n"))
	_, err := gopy.Run(t.Context(), "a.py", "input()", placed(gopy.Config{Journal: gopy.NewJournal(), Stdin: input}))
	require.NoError(t, err)
	rest, err := io.ReadAll(input)
	require.NoError(t, err)
	assert.Equal(t, "b\n", string(rest))
}

func TestOpenFilesGoOn(t *testing.T) {
	dir := t.TempDir()
	config := gopy.Config{Files: sandbox.AllowedPaths{Dir: dir, Write: []string{dir}}.Files()}
	result, err := pauseAndResume(t, `import os
w, a = open("w", "w"), open("a", "a")
w.write("one "); a.write("one ")
r = open("w", "rb", buffering=0); r.read(2)
os.rename("w", "moved")
approve()
w.write("two"); a.write("two"); w.close()
r.read(), os.path.samefile("moved", "./moved"), os.path.samefile("moved", "a")`, config, nil)
	require.NoError(t, err)
	assert.Equal(t, []any{[]byte("e two"), true, false}, result.Value)
	for _, name := range []string{"moved", "a"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, "one two", string(data))
	}
}

func TestAnOpenFileIsFollowedHoweverItsNameIsSpelled(t *testing.T) {
	for _, names := range []string{"'log', abspath('log')", "abspath('log'), 'log'", "abspath('log'), 'd/../log'"} {
		dir := t.TempDir()
		for _, config := range []gopy.Config{
			{Dir: filepath.ToSlash(dir), Files: sandbox.AllowedPaths{Dir: dir, Write: []string{dir}}.Files()},
			{Files: sandbox.NewMemory(1 << 20).Files()},
		} {
			result, err := pauseAndResume(t, `import os; from os.path import abspath
os.mkdir("d")
opened, renamed = `+names+`
f = open(opened, "w"); f.write("one ")
os.rename(renamed, "old"); open("log", "w").write("the next")
approve()
f.write("two"); f.close()
open("old").read(), open("log").read()`, config, nil)
			require.NoError(t, err, names)
			assert.Equal(t, []any{"one two", "the next"}, result.Value, names)
		}
	}
}

func TestWhatCannotBeResumedIsNamed(t *testing.T) {
	globals := func() map[string]any {
		return map[string]any{
			"Ledger": gopy.HandleClass{Type: reflect.TypeFor[*ledger](), Methods: map[string]gopy.Tool{"name": {Func: func(l *ledger) string { return l.Name }}}},
			"ledger": func(name string) *ledger { return &ledger{name} }, "main": &ledger{"main"},
			"audit": func(all []*ledger) int { return len(all) }, "later": gopy.Tool{Async: true, Func: func(*ledger) {}},
			"rows":  func() iter.Seq[int] { return slices.Values([]int{1, 2, 3}) },
			"given": slices.Values([]int{4, 5}),
			"maker": func() gopy.Tool { return gopy.Tool{Func: func() {}} },
		}
	}
	for source, want := range map[string]any{
		"l = ledger('a'); seen = l.name(), audit([l, main]); approve(); seen, main.name()": []any{[]any{"a", int64(2)}, "main"},
		"seen = list(rows()); approve(); seen, list(given)":                                []any{[]any{int64(1), int64(2), int64(3)}, []any{int64(4), int64(5)}},
		"it = rows(); seen = next(it); approve(); it.close(); seen":                        int64(1),

		"l = ledger('a'); approve(); l.name()":                                errors.New("Ledger.name needs a handle of the class Ledger"),
		"l = ledger('a'); approve(); audit([l])":                              errors.New("audit needs a handle of the class Ledger"),
		"l = ledger('a'); approve(); await later(l)":                          errors.New("later needs a handle of the class Ledger"),
		"l = ledger('a'); approve(l)":                                         errors.New("approve needs a handle of the class Ledger"),
		"l = ledger('a'); approve(); [l]":                                     errors.New("it holds a handle of the class Ledger"),
		"for row in rows(): approve()":                                        errors.New("rows needs an iterator of the host's"),
		"next(given); approve(); next(given)":                                 errors.New("given needs an iterator of the host's"),
		"approve(); maker()":                                                  errors.New("a journal cannot keep a Go gopy.Tool"),
		"import os; f = open('f', 'w+'); os.remove('f'); approve(); f.read()": errors.New("f, cannot be opened again: it has been removed"),
	} {
		got, err := pauseAndResume(t, source, gopy.Config{Globals: globals(), Files: sandbox.NewMemory(1 << 20).Files()}, nil)
		if refusal, ok := want.(error); ok {
			assert.ErrorContains(t, err, refusal.Error(), source)
			assert.NotErrorAs(t, err, new(*gopy.Exception), source)
		} else if assert.NoError(t, err, source) {
			assert.Equal(t, want, got.Value, source)
		}
	}
}

func TestCallsBackAreReplayed(t *testing.T) {
	const source = `class Mine(Exception): pass
seen = []
def fail(): raise Mine(len(seen))
def spin():
    while True: seen[0] += 1
twice(seen.append)
try: twice(lambda n: fail())
except Mine as e: seen.append(e.args[0])
seen.append(hasty(spin))
seen.append(echo(fail) is fail)
approve(seen)
seen`
	var calls atomic.Int32
	config := gopy.Config{Globals: map[string]any{
		"twice": func(ctx context.Context, f *gopy.Function) error {
			calls.Add(1)
			_, err := f.Call(ctx, 1)
			if err == nil {
				_, err = f.Call(ctx, map[string]int{"k": 2})
			}
			return err
		},
		"hasty": func(ctx context.Context, f *gopy.Function) bool {
			calls.Add(1)
			_, err := f.Call(within(t, ctx, 5*time.Millisecond))
			return errors.Is(err, context.DeadlineExceeded)
		},
		"echo": func(f *gopy.Function) *gopy.Function { return f },
	}}
	var before any
	result, err := pauseAndResume(t, source, config, func(c *gopy.Config) { before = c.Journal.Pending()[0].Args[0] })
	require.NoError(t, err)
	assert.Equal(t, before, result.Value)
	assert.Equal(t, []any{map[string]any{"k": int64(2)}, int64(2), true, true}, result.Value.([]any)[1:])
	assert.EqualValues(t, 3, calls.Load())
}

func TestAPauseLetsTheCallsUnderWayEnd(t *testing.T) {
	const source = "import asyncio\nawait asyncio.gather(slow(), ask('a'), ask(who='b'), slow())"
	asked, slow, given := make(chan struct{}, 2), atomic.Int32{}, false
	config := gopy.Config{Journal: gopy.NewJournal(), Snippet: true, Globals: map[string]any{
		"ask": gopy.Tool{Async: true, Params: "who", Func: func(who string) (string, error) {
			if given {
				return who, nil
			}
			asked <- struct{}{}
			return "", gopy.ErrPause
		}},
		"slow": gopy.Tool{Async: true, Func: func(ctx context.Context) (int32, error) {
			<-asked
			time.Sleep(5 * time.Millisecond)
			return min(slow.Add(1), 1), ctx.Err()
		}},
	}}
	_, err := gopy.Run(t.Context(), "a.py", source, placed(config))
	require.ErrorIs(t, err, gopy.ErrPause)
	config.Journal, given = throughJSON(t, config.Journal), true
	pending := config.Journal.Pending()
	require.Len(t, pending, 2)
	assert.Equal(t, gopy.PendingCall{Entry: pending[0].Entry, Tool: "ask", Args: []any{"a"}}, pending[0])
	assert.Equal(t, gopy.PendingCall{Entry: pending[1].Entry, Tool: "ask", Kwargs: map[string]any{"who": "b"}}, pending[1])

	require.NoError(t, config.Journal.Answer(pending[1].Entry, "a person", nil))
	requireJournalError(t, config.Journal.Answer(pending[1].Entry, "again", nil), "not a pending call")
	result, err := gopy.Run(t.Context(), "a.py", source, placed(config))
	require.NoError(t, err)
	assert.Equal(t, []any{int64(1), "a", "a person", int64(1)}, result.Value)
	assert.EqualValues(t, 2, slow.Load())
}

func TestAsyncCallsLandInTheRecordedOrder(t *testing.T) {
	const source = `import asyncio
order, turns = [], 0
async def one(n): order.append([await wait(n), turns])
async def count():
    global turns
    while len(order) < 4: turns += 1; await asyncio.sleep(0)
await asyncio.gather(count(), *map(one, (9, 1, 5, 3, 7, 2)))
try: await asyncio.wait_for(wait(10**6), 0.001)
except TimeoutError: order.append(-1)
approve(order)
order`
	config := gopy.Config{Globals: map[string]any{"wait": gopy.Tool{Async: true, Func: func(ctx context.Context, n int) int {
		<-within(t, ctx, time.Duration(n)*time.Millisecond).Done()
		return n
	}}}}
	var before any
	result, err := pauseAndResume(t, source, config, func(c *gopy.Config) {
		require.Len(t, c.Journal.Pending(), 1)
		before, c.Globals["wait"] = c.Journal.Pending()[0].Args[0], gopy.Tool{Async: true, Func: func(int) int { panic("it was called again") }}
	})
	require.NoError(t, err)
	assert.Equal(t, before, result.Value)
}

func TestACancelledContextCanPause(t *testing.T) {
	const source = "print('a')\nquit()\nfor i in range(100_000): pass\nprint('b')"
	ctx, cancel := context.WithCancelCause(t.Context())
	var out strings.Builder
	calls := 0
	config := gopy.Config{Journal: gopy.NewJournal(), Stdout: &out, Globals: map[string]any{"quit": func() { calls++; cancel(gopy.ErrPause) }}}
	_, err := gopy.Run(ctx, "a.py", source, placed(config))
	require.ErrorIs(t, err, gopy.ErrPause)
	_, err = gopy.Run(t.Context(), "a.py", source, placed(config))
	require.NoError(t, err)
	assert.Equal(t, "a\nb\n", out.String())
	assert.Equal(t, 1, calls)
}

func TestADepartureNamesItsEntryBeforeAnyEffect(t *testing.T) {
	const source = "print(shown)\nopen(path, 'w').write(text)\nsend(to)\napprove()\nsend('the end')"
	edit := func(old, with string) func(*gopy.Config) {
		return func(c *gopy.Config) {
			saved, _ := c.Journal.MarshalJSON()
			require.Contains(t, string(saved), old)
			require.NoError(t, c.Journal.UnmarshalJSON(bytes.Replace(saved, []byte(old), []byte(with), 1)))
		}
	}
	for _, test := range []struct {
		change func(*gopy.Config)
		entry  int
		reason string
	}{
		{func(c *gopy.Config) { c.Globals["to"] = "bob" }, 1, "another value for to"},
		{func(c *gopy.Config) { delete(c.Globals, "to") }, 1, "to, which the Config lacks"},
		{func(c *gopy.Config) { c.Location = time.FixedZone("", 3600) }, 1, "time zone"},
		{edit("print(shown)", "print(1)"), 2, "it holds run plan.py with 71 bytes of source"},
		{edit(`"size":2,"digest":"`, `"size":2,"digest":"0`), 5, "a write to <stdout>, and the replay wrote something else"},
		{edit(`"name":"f","mode"`, `"name":"g","mode"`), 3, "it holds open of g write create truncate, and the replay came to open of f"},
		{edit(`"size":4,`, `"size":5,`), 6, "it holds a write to f, and the script went on to a call of approve"},
		{edit(`["ada"]`, `["bob"]`), 7, `it holds a call of send ["bob"], and the replay came to a call of send ["ada"]`},
		{func(c *gopy.Config) { delete(c.Globals, "send") }, 7, "the replay came to an uncaught NameError"},
	} {
		var out strings.Builder
		var sent []string
		var before []byte
		var journal *gopy.Journal
		config := gopy.Config{Stdout: &out, Files: sandbox.NewMemory(1 << 20).Files(), Globals: map[string]any{
			"shown": 1, "path": "f", "text": "text", "to": "ada", "send": func(to string) { sent = append(sent, to) },
		}}
		_, err := pauseAndResume(t, source, config, func(c *gopy.Config) {
			test.change(c)
			journal = c.Journal
			before, _ = journal.MarshalJSON()
		})
		assert.Equal(t, test.entry, requireJournalError(t, err, test.reason), test.reason)
		assert.Equal(t, "1\n", out.String())
		assert.Equal(t, []string{"ada"}, sent)
		after, _ := journal.MarshalJSON()
		assert.Equal(t, string(before), string(after))
	}
}

func TestAJournalHasALimit(t *testing.T) {
	for _, source := range []string{"while True: tool(0)", "tool('a' * 10**7)", "import os\nos.urandom(10**6)", "import time\nwhile True: time.time()", "big()"} {
		journal := &gopy.Journal{MaxSize: 8 << 10}
		config := gopy.Config{Journal: journal, Globals: map[string]any{"tool": func(any) {}, "big": func() []byte { return make([]byte, 1<<20) }}}
		_, err := gopy.Run(t.Context(), "a.py", "try:\n "+strings.ReplaceAll(source, "\n", "\n ")+"\nexcept BaseException: pass", placed(config))
		limit, ok := errors.AsType[*gopy.LimitError](err)
		require.True(t, ok, "%s: %v", source, err)
		assert.Equal(t, gopy.LimitJournal, limit.Limit)
		assert.EqualError(t, err, "journal limit of 8 KiB exceeded")

		saved, _ := journal.MarshalJSON()
		assert.LessOrEqual(t, len(saved), 8<<10+1)
		assert.EqualError(t, (&gopy.Journal{MaxSize: 100}).UnmarshalJSON(saved), "journal limit of 100 bytes exceeded")
	}
}

func TestAnEntryHasALimitOnItsItems(t *testing.T) {
	for _, test := range []struct {
		item  string
		count int
		fits  bool
	}{{"0", 60_000, true}, {"0", 70_000, false}, {"[]", 70_000, false}, {`',[\\",'`, 60_000, true}} {
		source := fmt.Sprintf("tool([%s] * %d)", test.item, test.count)
		config := gopy.Config{Journal: gopy.NewJournal(), Globals: map[string]any{"tool": func(any) {}}}
		_, err := gopy.Run(t.Context(), "a.py", source, placed(config))
		require.NoError(t, err)
		saved, _ := config.Journal.MarshalJSON()
		require.Less(t, len(saved), 1<<20)

		config.Journal = &gopy.Journal{MaxSize: 1 << 20}
		_, recording := gopy.Run(t.Context(), "a.py", source, placed(config))
		for _, err := range []error{recording, config.Journal.UnmarshalJSON(saved)} {
			if test.fits {
				assert.NoError(t, err, source)
			} else {
				assert.EqualError(t, err, "journal limit of 1 MiB exceeded", source)
			}
		}
	}
}

func TestAFullJournalGoesOnUnderAHigherLimit(t *testing.T) {
	var out strings.Builder
	disk := sandbox.NewMemory(1 << 20)
	config := gopy.Config{Journal: gopy.NewJournal(), Snippet: true, Stdout: &out, Files: disk.Files()}
	const source = "f = open('log', 'a')\nfor n in range(10): print(n, end='', flush=True); print(n, end='', file=f, flush=True)\nopen('log').read()"
	var result gopy.Result
	var err error
	for config.Journal.MaxSize = 50; config.Journal.MaxSize < 1<<13; config.Journal.MaxSize += 50 {
		if result, err = gopy.Run(t.Context(), "a.py", source, placed(config)); !errors.As(err, new(*gopy.LimitError)) {
			break
		}
	}
	require.NoError(t, err)
	assert.Equal(t, "0123456789", out.String())
	assert.Equal(t, "0123456789", result.Value)
}

func TestTheSecondOfTwoRunsHasNoEffect(t *testing.T) {
	for _, effect := range []string{"print('once')", "open('f', 'w').write('once')"} {
		var out strings.Builder
		a, disk := &approver{}, sandbox.NewMemory(1<<20)
		config := gopy.Config{Journal: gopy.NewJournal(), Stdout: &out, Files: disk.Files(), Globals: map[string]any{"approve": a.approve}}
		source := "approve()\n" + effect
		_, err := gopy.Run(t.Context(), "a.py", source, placed(config))
		require.ErrorIs(t, err, gopy.ErrPause)
		require.NoError(t, config.Journal.Answer(config.Journal.Pending()[0].Entry, nil, nil))

		first, second := newSession(t, config), newSession(t, config)
		_, err = first.Resume(t.Context())
		require.NoError(t, err)
		printed, written := out.String(), filesOf(t, disk)
		_, err = second.Resume(t.Context())
		requireJournalError(t, err, "changed while this run was using it")
		assert.Equal(t, printed, out.String(), effect)
		assert.Equal(t, written, filesOf(t, disk), effect)
	}
}

func TestTwoRunsCannotBothGoOn(t *testing.T) {
	calls := 0
	config := gopy.Config{Journal: gopy.NewJournal(), Globals: map[string]any{"tool": func() { calls++ }}}
	first, second := newSession(t, config), newSession(t, config)
	execute(t, first, "tool()")
	_, err := second.Exec(t.Context(), "tool()")
	requireJournalError(t, err, "changed while this run was using it")
	assert.Equal(t, 1, calls)
}

func TestNoEntryFollowsOneThatWasNotStored(t *testing.T) {
	const source = "tool(); print(1); tool()"
	for failing := 1; failing <= 7; failing++ {
		var stored bytes.Buffer
		offered := 0
		journal := &gopy.Journal{Store: func(entry []byte) error {
			if offered++; offered == failing {
				return errCrash
			}
			stored.Write(entry)
			return nil
		}}
		config := gopy.Config{Journal: journal, Globals: map[string]any{"tool": func() {}}}
		_, err := gopy.Run(t.Context(), "a.py", source, placed(config))
		require.ErrorIs(t, err, errCrash)
		for _, call := range journal.Pending() {
			assert.Equal(t, failing, requireJournalError(t, journal.Retry(call.Entry), "storing it failed"))
		}
		_, err = gopy.Run(t.Context(), "a.py", source, placed(config))
		requireJournalError(t, err, "")
		assert.Equal(t, failing, offered)

		require.NoError(t, journal.Load(bytes.NewReader(stored.Bytes())))
		for _, call := range journal.Pending() {
			require.NoError(t, journal.Retry(call.Entry))
		}
		_, err = gopy.Run(t.Context(), "a.py", source, placed(config))
		require.NoError(t, err)
		require.NoError(t, journal.Load(&stored))
	}
}

func TestAnswersAreStoredInOrder(t *testing.T) {
	config := gopy.Config{Journal: gopy.NewJournal(), Snippet: true, Globals: map[string]any{"ask": gopy.Tool{Async: true, Func: (&approver{}).approve}}}
	var stored bytes.Buffer
	var storing sync.Mutex
	config.Journal.Store = func(entry []byte) error {
		for range len(entry) % 16 {
			runtime.Gosched()
		}
		storing.Lock()
		defer storing.Unlock()
		stored.Write(entry)
		return nil
	}
	_, err := gopy.Run(t.Context(), "a.py", "import asyncio\nawait asyncio.gather(*map(ask, range(64)))", placed(config))
	require.ErrorIs(t, err, gopy.ErrPause)
	var people sync.WaitGroup
	for i, call := range config.Journal.Pending() {
		people.Go(func() { assert.NoError(t, config.Journal.Answer(call.Entry, strings.Repeat("y", i), nil)) })
	}
	people.Wait()
	assert.NoError(t, gopy.NewJournal().Load(&stored))
}

func TestCheckLeavesAJournalAlone(t *testing.T) {
	journal := gopy.NewJournal()
	require.NoError(t, gopy.Check(t.Context(), "a.py", "import os", placed(gopy.Config{Journal: journal})))
	saved, _ := journal.MarshalJSON()
	assert.Equal(t, "[]", string(saved))
}

func BenchmarkJournal(b *testing.B) {
	const calls, source = 1000, "for i in range(1000): tool('abc', i)"
	config := gopy.Config{Globals: map[string]any{"tool": func(query string, i int) map[string]any { return map[string]any{"title": query, "rank": i} }}}
	var saved []byte
	for _, kind := range []string{"without", "record", "load and replay"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				if kind != "without" {
					config.Journal = gopy.NewJournal()
				}
				if kind == "load and replay" {
					require.NoError(b, config.Journal.UnmarshalJSON(saved))
				}
				_, err := gopy.Run(b.Context(), "a.py", source, placed(config))
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*calls), "ns/call")
		})
		config.Journal = gopy.NewJournal()
		_, err := gopy.Run(b.Context(), "a.py", source, placed(config))
		require.NoError(b, err)
		saved, _ = config.Journal.MarshalJSON()
	}
	b.Logf("%d bytes for a call", len(saved)/calls)
}
