package gopy_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func newSession(t testing.TB, config gopy.Config) *gopy.Session {
	s := gopy.NewSession(placed(config))
	t.Cleanup(func() { assert.NoError(t, s.Close(context.Background())) })
	return s
}

func evaluate(t testing.TB, s *gopy.Session, expression string) any {
	result, err := s.Eval(t.Context(), expression)
	require.NoError(t, err)
	return result.Value
}

type inner struct{ Promoted int }

type tagged struct {
	inner
	Name    string `json:"name"`
	Skipped string `json:"-"`
	Empty   []int  `json:"empty,omitempty"`
	private int
}

func (tagged) Method() {}

func TestValuesCross(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 80)
	moment := time.Date(2024, 2, 29, 1, 2, 3, 4000, time.FixedZone("", 3600))
	for _, test := range []struct {
		in   any
		repr string
		out  any
	}{
		{nil, "None", nil},
		{(*int)(nil), "None", nil},
		{true, "True", true},
		{uint8(7), "7", int64(7)},
		{uint64(1 << 63), "9223372036854775808", new(big.Int).SetUint64(1 << 63)},
		{huge, huge.String(), huge},
		{float32(0.5), "0.5", 0.5},
		{1 + 2i, "(1+2j)", 1 + 2i},
		{"é", "'é'", "é"},
		{[]byte("a"), "b'a'", []byte("a")},
		{[2]string{"a", "b"}, "['a', 'b']", []any{"a", "b"}},
		{map[int]bool{2: true, 1: false}, "{1: False, 2: True}", map[any]any{int64(1): false, int64(2): true}},
		{json.RawMessage(`{"a": [1]}`), "{'a': [1]}", map[string]any{"a": []any{int64(1)}}},
		{&tagged{inner: inner{1}, Name: "n", private: 2}, "{'Promoted': 1, 'name': 'n'}", map[string]any{"Promoted": int64(1), "name": "n"}},
		{90 * time.Second, "datetime.timedelta(seconds=90)", 90 * time.Second},
		{moment, "datetime.datetime(2024, 2, 29, 1, 2, 3, 4, tzinfo=datetime.timezone(datetime.timedelta(seconds=3600)))", moment},
	} {
		s := newSession(t, gopy.Config{Globals: map[string]any{"v": test.in}})
		assert.Equal(t, test.repr, evaluate(t, s, "repr(v)"))
		assert.Empty(t, cmp.Diff(test.out, evaluate(t, s, "v"), cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 })), test.repr)
	}
}

func TestValuesThatCannotCross(t *testing.T) {
	s := newSession(t, gopy.Config{})
	loop := map[string]any{}
	loop["self"] = []any{loop}
	assert.EqualError(t, s.Set(t.Context(), "v", loop), `v["self"][0]: the value contains itself`)
	assert.EqualError(t, s.Set(t.Context(), "v", struct{ C chan int }{}), "v.C: a Go chan int cannot cross to Python")
	for expression, want := range map[string]string{
		"{'rows': [1, object()]}":   `result["rows"][1]: a Python object cannot cross to Go`,
		"(a := [], a.append(a))[0]": "result[0]: the value contains itself",
		"{(1,): 2}":                 "result: a key of type tuple cannot cross to Go",
	} {
		_, err := s.Eval(t.Context(), expression)
		assert.ErrorAs(t, err, new(*gopy.ValueError))
		assert.EqualError(t, err, want)
	}
}

func TestSubclassesCrossOnlyAsTheirBasesCould(t *testing.T) {
	s := newSession(t, gopy.Config{})
	execute(t, s, "from datetime import *; from decimal import *")
	for _, attribute := range []string{"year=2 ** 30", "utcoffset=lambda _: timedelta(1)"} {
		_, err := s.Eval(t.Context(), "type('D', (datetime,), dict("+attribute+"))(2000, 1, 1)")
		assert.EqualError(t, err, "result: the datetime's year or offset is out of range")
	}
	assert.IsType(t, 0.0, evaluate(t, s, "type('D', (Decimal,), dict(__str__=lambda _: '1 '))()"))
}

func TestSurrogatesAreChargedAsTheyAreEscaped(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: 1 << 20}})
	_, err := s.Eval(t.Context(), `['\ud800' * 1000] * 250`)
	assert.ErrorContains(t, err, "memory limit of 1 MiB")
}

func TestSharedStructureIsChargedAsItCrosses(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: 8 << 20}})
	_, err := s.Exec(t.Context(), "a = []\nfor _ in range(80): a = [a, a]")
	require.NoError(t, err)
	_, err = s.Eval(t.Context(), "a")
	assert.ErrorContains(t, err, "memory limit of 8 MiB")
}

func TestSessionSurvivesFailures(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxSteps: 50_000}})
	_, err := s.Exec(t.Context(), "def count():\n  n = 0\n  while True: n += 1; yield n\nc = count()")
	require.NoError(t, err)
	for i, failing := range []string{"1/0", "def f():\n  try:\n    while True: pass\n  finally: next(c)\nf()", "x = (", "def g(): g()\ng()"} {
		_, err := s.Exec(t.Context(), failing)
		require.Error(t, err)
		assert.Equal(t, int64(i+1), evaluate(t, s, "next(c)"))
	}
	require.NoError(t, s.Close(t.Context()))
	_, err = s.Eval(t.Context(), "1")
	assert.ErrorIs(t, err, gopy.ErrClosed)
}

func TestHostFunctionErrors(t *testing.T) {
	var kept *gopy.Function
	s := newSession(t, gopy.Config{Globals: map[string]any{
		"fail": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, io.ErrUnexpectedEOF }),
		"apply": gopy.Func(func(ctx context.Context, args []any, _ map[string]any) (any, error) {
			kept = args[0].(*gopy.Function)
			return kept.Call(ctx)
		}),
	}})
	_, err := s.Exec(t.Context(), "fail()")
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	_, err = s.Exec(t.Context(), "class Mine(Exception): pass\ndef boom(): raise Mine\ntry: apply(boom)\nexcept Mine: caught = True")
	require.NoError(t, err)
	assert.Equal(t, true, evaluate(t, s, "caught"))
	_, err = s.Exec(t.Context(), "def again(): apply(again)\nagain()")
	assert.ErrorContains(t, err, "RecursionError")

	evaluate(t, s, "apply(lambda: 42)")
	answer, err := kept.Call(t.Context())
	require.NoError(t, err)
	assert.Equal(t, int64(42), answer)
	kept.Release(t.Context())
	_, err = kept.Call(t.Context())
	assert.ErrorIs(t, err, gopy.ErrClosed)
}

func TestPanicEndsOneRun(t *testing.T) {
	globals := map[string]any{"crash": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { panic("boom") })}
	for _, script := range []string{
		"try: crash()\nexcept BaseException: pass",
		"next(crash() for _ in 'a')",
		"import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return f(n - 1) if n else crash()\nf(20000)",
	} {
		_, err := gopy.Run(t.Context(), "a.py", script, placed(gopy.Config{Globals: globals}))
		internal, ok := errors.AsType[*gopy.InternalError](err)
		require.True(t, ok, "%v", err)
		assert.Equal(t, "boom", internal.Panic)
	}
}

func TestUnreadInputStaysWithTheHost(t *testing.T) {
	input := sandbox.NewInput(strings.NewReader("one\ntwo\n"))
	_, err := gopy.Run(t.Context(), "a.py", "assert input() == 'one'", placed(gopy.Config{Stdin: input}))
	require.NoError(t, err)
	rest, err := io.ReadAll(input)
	require.NoError(t, err)
	assert.Equal(t, "two\n", string(rest))
}

func TestSourceAsPeopleSaveIt(t *testing.T) {
	for name, source := range map[string]string{
		"clean":            "if 1:\n    print('é')\n",
		"BOM and CRLF":     "\xef\xbb\xbfif 1:\r\n    print('é')\r\n",
		"tab, no newline":  "if 1:\n\tprint('é')",
		"a Latin-1 coding": "# coding: latin-1\nprint('\xe9')\n",
	} {
		var out strings.Builder
		_, err := gopy.Run(t.Context(), "a.py", source, placed(gopy.Config{Stdout: &out}))
		require.NoError(t, err, name)
		assert.Equal(t, "é\n", out.String(), name)
	}
}
