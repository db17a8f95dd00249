package gopy_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"math/rand"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/sandbox"
)

func TestTheValueOfASnippet(t *testing.T) {
	double := gopy.Tool{Async: true, Func: func(n int) int { return 2 * n }}
	for source, want := range map[string]any{
		"": nil, "x = 1": nil, "if True: 1": nil, "'doc'": "doc", "\ufeffx = 1\r\nx + 1  # two\r\n\r\n": int64(2),
		"await double(2)": int64(4), "x = await double(2)": nil, "[await double(n) for n in (1, 2)]": []any{int64(2), int64(4)},
		"async def g(): yield 5\nasync for x in g(): pass\nx": int64(5),
		"class C:\n def __repr__(self): return 'a C'\n[C()]":  "[a C]",
		"x = []; x.append(x); x":                              "[[...]]",
		"{(1, 2): 3}":                                         "{(1, 2): 3}",
		"class T(tuple): _fields = [1],\nT('a')":              []any{"a"},
		"range(10**12)":                                       "range(0, 1000000000000)",
	} {
		for _, profile := range []*sandbox.Profile{sandbox.Default(), sandbox.Strict()} {
			config := gopy.Config{Snippet: true, Profile: profile, Globals: map[string]any{"double": double}}
			program, err := gopy.CompileSnippet("a.py", []byte(source))
			require.NoError(t, err, source)
			s := gopy.NewSession(placed(config))
			for way, run := range map[string]func() (gopy.Result, error){
				"Run":         func() (gopy.Result, error) { return gopy.Run(t.Context(), "a.py", source, placed(config)) },
				"Program.Run": func() (gopy.Result, error) { return program.Run(t.Context(), config) },
				"Session.Run": func() (gopy.Result, error) { return s.Run(t.Context(), program) },
				"Exec":        func() (gopy.Result, error) { return s.Exec(t.Context(), source) },
			} {
				result, err := run()
				require.NoError(t, err, "%s: %s", way, source)
				assert.Equal(t, want, result.Value, "%s: %s", way, source)
			}
			require.NoError(t, s.Close(t.Context()))
		}
	}
	result, err := gopy.Run(t.Context(), "a.py", "len", placed(gopy.Config{Snippet: true}))
	require.NoError(t, err)
	assert.Equal(t, "<built-in function len>", result.Value, "no function outlives its run")
	for _, source := range []string{"x = []\nfor _ in range(9999): x = [x]\nx", "class C:\n __dataclass_fields__ = __repr__ = 1\nC()"} {
		result, err = gopy.Run(t.Context(), "a.py", source, placed(gopy.Config{Snippet: true}))
		require.NoError(t, err, source)
		assert.Contains(t, result.Value, " object at 0x")
	}
	result, err = gopy.Run(t.Context(), "a.py", "1", placed(gopy.Config{}))
	require.NoError(t, err)
	assert.Nil(t, result.Value)
	_, err = gopy.Run(t.Context(), "a.py", "await x", placed(gopy.Config{}))
	assert.ErrorAs(t, err, new(*gopy.SyntaxError))
}

func TestASnippetsTracebackIsItsOwn(t *testing.T) {
	fail := gopy.Tool{Async: true, Func: func() error { return errors.New("no") }}
	config := gopy.Config{Snippet: true, Globals: map[string]any{"fail": fail}, Limits: sandbox.Limits{MaxSteps: 200_000}}
	_, err := gopy.Run(t.Context(), "a.py", "x = 1\nawait fail()", placed(config))
	raised, ok := errors.AsType[*gopy.Exception](err)
	require.True(t, ok, err)
	assert.Equal(t, "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n    await fail()\nRuntimeError: no\n", raised.Traceback)
	_, err = gopy.Run(t.Context(), "a.py", "while True: pass\nawait fail()", placed(config))
	limit, ok := errors.AsType[*gopy.LimitError](err)
	require.True(t, ok, err)
	assert.Equal(t, []gopy.Frame{{File: "a.py", Function: "<module>", Line: 1}}, limit.Frames)
}

func TestSnippetsShareALoopAndAContext(t *testing.T) {
	s := gopy.NewSession(placed(gopy.Config{Snippet: true}))
	var result gopy.Result
	for _, source := range []string{
		"import asyncio, decimal\nqueue = asyncio.Queue()\ntask = asyncio.create_task(queue.get())\ndecimal.setcontext(decimal.Context(3))\nawait asyncio.sleep(0)",
		"queue.put_nowait(decimal.Decimal(1) / 3)\nasyncio.run(asyncio.sleep(0))",
		"await task",
	} {
		var err error
		result, err = s.Exec(t.Context(), source)
		require.NoError(t, err, source)
	}
	assert.Equal(t, json.Number("0.333"), result.Value)
}

func TestASnippetAwaitsWhatAnEarlierOneOnlyGathered(t *testing.T) {
	s := gopy.NewSession(placed(gopy.Config{Snippet: true}))
	_, err := s.Exec(t.Context(), "import asyncio\nboth = asyncio.gather(asyncio.sleep(0, 1), asyncio.sleep(0, 2))")
	require.NoError(t, err)
	result, err := s.Exec(t.Context(), "await both")
	require.NoError(t, err)
	assert.Equal(t, []any{int64(1), int64(2)}, result.Value)
}

const kinds = `
import collections, dataclasses, datetime, decimal, enum, pathlib, uuid
@dataclasses.dataclass
class Point:
    x: int
    y: object = None
    unit: dataclasses.InitVar[str] = "m"
Pair = collections.namedtuple("Pair", "title score")
Colour = enum.Enum("Colour", {"RED": "r", "MIXED": (1, 2)})
`

func TestTheLibrarysKindsCross(t *testing.T) {
	for source, want := range map[string]struct {
		value any
		json  string
	}{
		"Point(1, Point(2))":                            {map[string]any{"x": int64(1), "y": map[string]any{"x": int64(2), "y": nil}}, `{"x": 1, "y": {"x": 2, "y": null}}`},
		"Pair('a', Colour.RED)":                         {[]any{"a", "r"}, `["a", "r"]`},
		"{Colour.RED: Colour.MIXED}":                    {map[string]any{"r": []any{int64(1), int64(2)}}, `{"r": [1, 2]}`},
		"decimal.Decimal('1.10')":                       {json.Number("1.10"), `"1.10"`},
		"decimal.Decimal('-Inf')":                       {math.Inf(-1), `"-Infinity"`},
		"uuid.UUID(int=1)":                              {"00000000-0000-0000-0000-000000000001", `"00000000-0000-0000-0000-000000000001"`},
		"{datetime.date(2020, 1, 2): datetime.time(3)}": {map[string]any{"2020-01-02": "03:00:00"}, `{"2020-01-02": "03:00:00"}`},
		"datetime.datetime(2020, 1, 2)":                 {time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC), `"2020-01-02T00:00:00"`},
		"datetime.timedelta(minutes=1)":                 {time.Minute, `60.0`},
		"pathlib.Path('a') / 'b'":                       {"a/b", `"a/b"`},
		"collections.deque([range(1)])":                 {[]any{[]any{int64(0)}}, `[[0]]`},
		"(d := {'a': 1}).keys(), d.values(), d.items()": {[]any{[]any{"a"}, []any{int64(1)}, []any{[]any{"a", int64(1)}}}, `[["a"], [1], [["a", 1]]]`},
		"p = Point(1); p.y = p; p":                      {"Point(x=1, y=...)", `"Point(x=1, y=...)"`},
		"{1}":                                           {[]any{int64(1)}, `"{1}"`},
	} {
		result, err := gopy.Run(t.Context(), "a.py", kinds+source, placed(gopy.Config{Snippet: true}))
		require.NoError(t, err, source)
		assert.Equal(t, want.value, result.Value, source)
		result, err = gopy.CallJSON(t.Context(), "a.py", kinds+source, "", nil, placed(gopy.Config{Snippet: true}))
		require.NoError(t, err, source)
		assert.Equal(t, want.json, string(result.Value.(json.RawMessage)), source)
	}
}

type decoded struct {
	*Row
	ID      int64 `json:"id,string"`
	Ignored int   `json:"-"`
	Kept    int
	Host    netip.Addr
	Raw     json.RawMessage
}

func TestDecode(t *testing.T) {
	huge, _ := new(big.Int).SetString("100000000000000000000", 10)
	for _, test := range []struct {
		source     string
		into, want any
	}{
		{"[Pair('a', 1), Pair('b', 0.5)]", new([]Row), []Row{{"a", 1}, {"b", 0.5}}},
		{"Pair(1, 2)", new([]int), []int{1, 2}},
		{"Point(1, 2)", new(struct{ X, Y uint8 }), struct{ X, Y uint8 }{1, 2}},
		{"{1: 'a', '2': 'b'}", new(map[int]string), map[int]string{1: "a", 2: "b"}},
		{"{1: None}", &map[string]*int{"0": nil}, map[string]*int{"0": nil, "1": nil}},
		{"{'::1': [1, 2, 3]}", new(map[netip.Addr][2]int), map[netip.Addr][2]int{netip.IPv6Loopback(): {1, 2}}},
		{"[b'a', 'Yg==', [99]]", new([][]byte), [][]byte{{'a'}, {'b'}, {'c'}}},
		{"[decimal.Decimal('1.5'), 10**20, float('inf')]", new([]float64), []float64{1.5, 1e20, math.Inf(1)}},
		{"decimal.Decimal('1.50')", new(string), "1.50"},
		{"10**20", new(*big.Int), huge},
		{"datetime.date(2020, 1, 2)", new(time.Time), time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)},
		{"[1, 'a']", new(any), []any{int64(1), "a"}},
		{
			"dict(title='t', id='7', Ignored=1, host='::1', raw={1: [None]}, other=1)", &decoded{Kept: 3},
			decoded{Row: &Row{Title: "t"}, ID: 7, Kept: 3, Host: netip.IPv6Loopback(), Raw: json.RawMessage(`{"1":[null]}`)},
		},
		{"[{'score': 'a'}]", new([]Row), `result[0]["score"]: must be float, not str`},
		{"{'a': 1}", new(map[int]int), `result["a"]: has a key that is not a valid int`},
		{"class T(tuple): _fields = [1],\nT('a')", new(map[any]any), "result: must be dict, not list"},
		{"256", new(uint8), "result: is out of range for a Go uint8"},
		{"1.5", new(int), "result: must be int, not float"},
		{"1", 0, "json: Unmarshal(non-pointer int)"},
	} {
		result, err := gopy.Run(t.Context(), "a.py", kinds+test.source, placed(gopy.Config{Snippet: true}))
		require.NoError(t, err, test.source)
		if err := result.Decode(test.into); err != nil {
			assert.Equal(t, test.want, err.Error(), test.source)
		} else {
			assert.Equal(t, test.want, reflect.ValueOf(test.into).Elem().Interface(), test.source)
		}
	}
}

func TestDecodeAgreesWithEncodingJSON(t *testing.T) {
	type leaf struct {
		A int16 `json:"a"`
		B *string
		C [2]bool `json:"c,omitempty"`
	}
	types := []reflect.Type{
		reflect.TypeFor[int8](), reflect.TypeFor[uint64](), reflect.TypeFor[string](), reflect.TypeFor[[]byte](), reflect.TypeFor[[]*int32](),
		reflect.TypeFor[leaf](), reflect.TypeFor[[]leaf](), reflect.TypeFor[map[string]leaf](), reflect.TypeFor[map[int8]uint8](),
		reflect.TypeFor[[3]float32](), reflect.TypeFor[*bool](), reflect.TypeFor[struct{ A, B string }](), reflect.TypeFor[map[string]*int64](),
	}
	random, s := rand.New(rand.NewSource(1)), gopy.NewSession(placed(gopy.Config{}))
	for range 2000 {
		from, to := types[random.Intn(len(types))], types[random.Intn(len(types))]
		if random.Intn(2) == 0 {
			to = from
		}
		value, _ := quick.Value(from, random)
		text, err := json.Marshal(value.Interface())
		require.NoError(t, err)
		require.NoError(t, s.Set(t.Context(), "v", json.RawMessage(text)))
		result, err := s.Get(t.Context(), "v")
		require.NoError(t, err)
		want, got := reflect.New(to).Interface(), reflect.New(to).Interface()
		wantErr, gotErr := json.Unmarshal(text, want), result.Decode(got)
		require.Equal(t, wantErr == nil, gotErr == nil, "%s into %s: %v, %v", text, to, wantErr, gotErr)
		if wantErr == nil {
			require.Empty(t, cmp.Diff(want, got), "%s into %s", text, to)
		}
	}
}

func TestOnlyTheTextOfANumberFillsAJSONNumber(t *testing.T) {
	var number json.Number
	for _, text := range []string{"", "null", `"1"`, " 1"} {
		require.Error(t, gopy.Result{Value: text}.Decode(&number), text)
	}
	require.NoError(t, gopy.Result{Value: "-1.50"}.Decode(&number))
	assert.Equal(t, json.Number("-1.50"), number)
}

func TestACallBringsItsOwnStreamsAndLimits(t *testing.T) {
	var own, lent, lentErrors strings.Builder
	s := gopy.NewSession(placed(gopy.Config{Snippet: true, Stdin: strings.NewReader("a\nb\n"), Stdout: &own, Limits: sandbox.Limits{MaxMemory: 32 << 20}}))
	exec := func(o gopy.Overrides, source string) error {
		_, err := s.Exec(s.With(t.Context(), o), source)
		return err
	}
	require.NoError(t, exec(gopy.Overrides{}, "import sys\nprint(input())"))
	require.NoError(t, exec(gopy.Overrides{Stdin: strings.NewReader("c\nd\n"), Stdout: &lent, Stderr: &lentErrors}, "print(input()); print(1, file=sys.stderr)"))
	require.NoError(t, exec(gopy.Overrides{}, "print(sys.stdin.read())"))
	assert.Equal(t, []string{"a\nb\n\n", "c\n", "1\n"}, []string{own.String(), lent.String(), lentErrors.String()})
	for _, test := range []struct {
		limits       sandbox.Limits
		source, want string
	}{
		{sandbox.Limits{MaxSteps: 100}, "for _ in range(1000): pass", "step limit of 100 exceeded"},
		{sandbox.Limits{Timeout: time.Millisecond}, "import time; time.sleep(0.02)", "time limit of 1ms exceeded"},
		{sandbox.Limits{MaxMemory: 4 << 20}, "len('a' * 2**23)", "memory limit of 4 MiB exceeded"},
		{sandbox.Limits{MaxDepth: 20}, "def f(n): return n and f(n - 1)\nf(50)", "RecursionError"},
	} {
		require.ErrorContains(t, exec(gopy.Overrides{Limits: test.limits}, test.source), test.want)
		require.NoError(t, exec(gopy.Overrides{}, test.source))
	}
	require.NoError(t, exec(gopy.Overrides{Limits: sandbox.Limits{MaxMemory: 128 << 20}}, "len('a' * 2**26)"))
}

func TestOutputIsCutShort(t *testing.T) {
	var stdout, stderr strings.Builder
	s := gopy.NewSession(placed(gopy.Config{Snippet: true, Stdout: &stdout, Stderr: &stderr, Limits: sandbox.Limits{KeptOutput: 4, MaxOutput: 100}}))
	for range 2 {
		result, err := s.Exec(t.Context(), "import sys\nprint('abcé'); print('d' * 999); print('e', file=sys.stderr)\n'done'")
		require.NoError(t, err)
		assert.Equal(t, []any{"done", int64(1003)}, []any{result.Value, result.DroppedOutput})
	}
	assert.Equal(t, []string{"abcabc", "e\ne\n"}, []string{stdout.String(), stderr.String()})
}

func TestPeakMemoryIsTheCallsOwn(t *testing.T) {
	s := gopy.NewSession(placed(gopy.Config{}))
	for _, test := range []struct {
		source string
		isHigh bool
	}{{"len('a' * 2**24)", true}, {"pass", false}, {"x = 'a' * 2**24", true}, {"del x", true}, {"pass", false}} {
		result, err := s.Exec(t.Context(), test.source)
		require.NoError(t, err)
		assert.Equal(t, test.isHigh, result.PeakMemory > 1<<20, "%s: %d", test.source, result.PeakMemory)
	}
}

func TestGetOfAMissingVariable(t *testing.T) {
	_, err := gopy.NewSession(placed(gopy.Config{})).Get(t.Context(), "len('a')")
	assert.EqualError(t, err, "NameError: name 'len('a')' is not defined")
}

func TestFormsOfAValue(t *testing.T) {
	for _, c := range []struct {
		form   crossing.Form
		source string
		want   any
	}{
		{crossing.AsJSON, `{"b": (1, 2.0), "a": None}`, json.RawMessage(`{"b": [1, 2.0], "a": null}`)},
		{crossing.AsJSON, `len`, json.RawMessage(`"<built-in function len>"`)},
		{crossing.AsJSON, `apply(lambda: [1])`, json.RawMessage(`[1]`)},
		{crossing.AsRepr, `{"b": (1, 2.0), "a": {3}}`, `{'b': (1, 2.0), 'a': {3}}`},
		{crossing.AsRepr, `apply(lambda: [1])`, `[1]`},
		{crossing.AsRepr, `x = 1`, nil},
	} {
		apply := func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) }
		session := gopy.NewSession(placed(gopy.Config{Snippet: true, Globals: map[string]any{"apply": apply}}))
		result, err := session.Exec(crossing.WithForm(t.Context(), c.form), c.source)
		require.NoError(t, err)
		assert.Equal(t, c.want, result.Value, c.source)
	}
}
