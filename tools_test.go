package gopy_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"net/netip"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// shown returns the repr of a snippet's last line, or the error that it ends with.
func shown(t *testing.T, config gopy.Config, source string) string {
	t.Helper()
	config.Snippet = true
	last := strings.LastIndexByte(source, '\n') + 1
	result, err := gopy.Run(t.Context(), "cell.py", source[:last]+"repr(("+source[last:]+"))", placed(config))
	if err != nil {
		return err.Error()
	}
	return result.Value.(string)
}

type query struct {
	Text  string `json:"text"`
	Limit int    `json:"max-rows,omitempty"`
	From  *Row   `json:"from"`
	Exact bool
}

const issueSchema = `{
	"type": "object", "description": "List the issues.", "required": ["repo"],
	"properties": {
		"state": {"enum": ["open", "closed"], "default": "open"},
		"repo": {"type": "string", "description": "As owner/name."},
		"per-page": {"type": ["integer", "null"]},
		"labels": {"type": "array", "items": {"$ref": "#/$defs/label"}}
	},
	"$defs": {"label": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "parent": {"$ref": "#/$defs/label"}}}}
}`

func sampleTools() map[string]any {
	echo := gopy.Func(func(_ context.Context, args []any, kwargs map[string]any) (any, error) {
		return []any{args, kwargs}, nil
	})
	return map[string]any{
		"add":     func(a, b int8) int8 { return a + b },
		"nothing": func(context.Context) error { return nil },
		"pair":    func() (string, int, error) { return "a", 1, nil },
		"join":    gopy.Tool{Params: "sep, *words", Func: func(sep string, words ...string) string { return strings.Join(words, sep) }},
		"page": &gopy.Tool{Doc: "Fetch a page.", Params: "url, /, size=10, *, tags=['$a'], **headers", Func: func(url string, size uint, tags []string, headers map[string]int) string {
			defer func() { tags[0] = "changed" }()
			return fmt.Sprint(url, size, tags, headers)
		}},
		"find":   func(q query) query { return q },
		"named":  gopy.Tool{Params: "text, exact=True", Func: func(q *query) any { return []any{q.Text, q.Exact} }},
		"best":   gopy.Tool{Params: "rows", Func: func(rows []Row) Row { return rows[0] }},
		"when":   gopy.Tool{Params: "at, host", Func: func(at time.Time, host netip.Addr) string { return fmt.Sprint(at.Year(), host.Is4()) }},
		"issues": gopy.Tool{Schema: json.RawMessage(issueSchema), Func: echo},
		"raw":    gopy.Tool{Schema: json.RawMessage(issueSchema), Func: func(text json.RawMessage) string { return string(text) }},
		"loose":  gopy.Tool{Doc: "Anything.", Func: echo},
		"apply": func(ctx context.Context, f *gopy.Function, x int) (any, error) {
			return f.Call(ctx, x)
		},
	}
}

func TestCallingTools(t *testing.T) {
	for source, want := range map[string]string{
		"add(1, 2), nothing(), pair()":           "(3, None, ('a', 1))",
		"add(1, 'a')":                            "TypeError: add() argument 2 must be int, not str",
		"add(True, 1)":                           "TypeError: add() argument 1 must be int, not bool",
		"add(1.0, 1)":                            "TypeError: add() argument 1 must be int, not float",
		"add(128, 1)":                            "TypeError: add() argument 1 is out of range for a Go int8",
		"add(1, 2, 3)":                           "TypeError: add() takes at most 2 positional arguments but 3 were given",
		"add(1, object())":                       "TypeError: add() argument 2: a Python object cannot cross to Go",
		"join('-', 'a', 'b'), join(sep='')":      "('a-b', '')",
		"join('-', 'a', 2)":                      "TypeError: join() argument 'words'[1] must be str, not int",
		"join()":                                 "TypeError: join() missing required argument 'sep'",
		"join('', sep='')":                       "TypeError: join() got multiple values for argument 'sep'",
		"page('u'), page('u', 1, url=2)":         "('u10 [$a] map[]', 'u1 [$a] map[url:2]')",
		"page('u', -1)":                          "TypeError: page() argument 'size' is out of range for a Go uint",
		"find(text='a', max_rows=2, exact=True)": "{'text': 'a', 'max-rows': 2, 'from': None, 'Exact': True}",
		"find(**{'from': {'TITLE': 't', 'other': 1}})":        "{'text': '', 'from': {'title': 't', 'score': 0.0}, 'Exact': False}",
		"find({'text': 'a'})['text']":                         "'a'",
		"find(txt='a')":                                       "TypeError: find() got an unexpected keyword argument 'txt'. Did you mean 'text'?",
		"find(from_={'score': 'high'})":                       `TypeError: find() argument 'from_'["score"] must be float, not str`,
		"find('a')":                                           "TypeError: find() takes keyword arguments, or a dict of them: argument 1 must be dict, not str",
		"named('a')":                                          "['a', True]",
		"best([{'title': 'a', 'score': 1}])":                  "{'title': 'a', 'score': 1.0}",
		"best([{}, 3])":                                       "TypeError: best() argument 'rows'[1] must be dict, not int",
		"when('2020-01-02T03:04:05Z', '10.0.0.1')":            "'2020 true'",
		"import datetime\nwhen(datetime.date(1999, 1, 2), 1)": "TypeError: when() argument 'host' must be str, not int",
		"issues('a/b', per_page=None)":                        "[[], {'per-page': None, 'repo': 'a/b', 'state': 'open'}]",
		"issues(repo='a', state='all')":                       "TypeError: issues() argument 'state' must be one of ['open', 'closed']",
		"issues(repo=1)":                                      "TypeError: issues() argument 'repo' must be str, not int",
		"issues('a', labels=[{'name': 'a', 'parent': {}}])":   `TypeError: issues() argument 'labels'[0]["parent"] must have the key 'name'`,
		"issues()":                      "TypeError: issues() missing required argument 'repo'",
		"raw('a')":                      `'{"repo":"a","state":"open"}'`,
		"loose(1, a=2)":                 "[[1], {'a': 2}]",
		"apply(lambda x: add(x, x), 4)": "8",
		"apply(lambda x: 1 / x, 0)":     "ZeroDivisionError: division by zero",
		"apply(3, 0)":                   "TypeError: apply() argument 1 must be Function, not int",
		"class C: f = add\nC().f(1, 1)": "2",
		"import inspect\n[str(inspect.signature(f)) for f in (add, page, find, issues)]": `['(arg1, arg2, /)', "(url, /, size=10, *, tags=['$a'], **headers)", ` +
			`'(*, text=Ellipsis, max_rows=Ellipsis, from_=Ellipsis, Exact=Ellipsis)', "(repo, state='open', per_page=Ellipsis, labels=Ellipsis)"]`,
	} {
		assert.Equal(t, want, shown(t, gopy.Config{Globals: sampleTools()}, source), source)
	}
}

func TestHelpShowsATool(t *testing.T) {
	var out strings.Builder
	_, err := gopy.Run(t.Context(), "a.py", "help(page); import m; help(m)", placed(gopy.Config{
		Globals: sampleTools(), Modules: map[string]map[string]any{"m": sampleTools()}, Stdout: &out,
	}))

	require.NoError(t, err)
	assert.Contains(t, out.String(), "page(url, /, size=10, *, tags=['$a'], **headers)\n    Fetch a page.\n")
	assert.Contains(t, out.String(), "repo: As owner/name.")
}

func TestToolsThatAreWronglyDeclared(t *testing.T) {
	one := func(int) {}
	for want, tool := range map[string]any{
		"a tool's Func must be a function, not int":            gopy.Tool{Func: 1},
		"Params has 2 parameters, and Func 1":                  gopy.Tool{Params: "a, b", Func: one},
		"cannot read Params: invalid syntax":                   gopy.Tool{Params: "1", Func: one},
		"cannot read Params: it is more than a parameter list": gopy.Tool{Params: "a): pass\ndef g(", Func: one},
		"the default of a must be a literal":                   gopy.Tool{Params: "a=f()", Func: one},
		"the default of a must be int, not str":                gopy.Tool{Params: "a=''", Func: one},
		"a Go int cannot hold the rest of the arguments":       gopy.Tool{Params: "*a", Func: one},
		"no Python value can be a Go chan int":                 func(chan int) {},
		"cannot read Schema: it must describe an object":       gopy.Tool{Schema: json.RawMessage(`{"type": "string"}`), Func: one},
		"its Base, Nope, is no exception class":                gopy.ExceptionClass{Base: "Nope"},
		"a HandleClass needs a Type of the host's own":         gopy.HandleClass{Type: reflect.TypeFor[string]()},
		"method m: a method's first parameter must take a Go *gopy_test.Shelf": gopy.HandleClass{
			Type: reflect.TypeFor[*Shelf](), Methods: map[string]gopy.Tool{"m": {Func: one}},
		},
	} {
		_, err := gopy.Run(t.Context(), "a.py", "", placed(gopy.Config{Globals: map[string]any{"f": tool}}))
		assert.Equal(t, &gopy.ValueError{Path: "f", Reason: want}, err)
	}
}

func TestErrorsOfTools(t *testing.T) {
	errQuota := errors.New("over quota")
	for want, failure := range map[string]error{
		"FileNotFoundError: [Errno 2] note 7: file does not exist": fmt.Errorf("note 7: %w", fs.ErrNotExist),
		"PermissionError: [Errno 13] Permission denied: 'a'":       &fs.PathError{Op: "open", Path: "a", Err: fs.ErrPermission},
		"FileExistsError: [Errno 17] file already exists":          fs.ErrExist,
		"TimeoutError: context deadline exceeded":                  context.DeadlineExceeded,
		"api.Quota: today: over quota":                             fmt.Errorf("today: %w", errQuota),
		"api.Trouble: by name":                                     &gopy.Exception{Type: "Trouble", Message: "by name"},
		"KeyError: 'k'":                                            &gopy.Exception{Type: "KeyError", Message: "k"},
		"RuntimeError: other":                                      errors.New("other"),
	} {
		config := gopy.Config{Snippet: true, Modules: map[string]map[string]any{"api": {
			"Quota": gopy.ExceptionClass{Base: "Trouble", Is: errQuota}, "Trouble": gopy.ExceptionClass{Base: "ValueError"},
			"now":   func() error { return failure },
			"later": gopy.Tool{Async: true, Func: func() error { return failure }},
			"old":   gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, failure }),
		}}}
		for _, call := range []string{"api.now()", "await asyncio.gather(api.later(), api.later())"} {
			_, err := gopy.Run(t.Context(), "a.py", "import api, asyncio\nassert issubclass(api.Quota, ValueError)\n"+call, placed(config))
			assert.EqualError(t, err, want)
			assert.ErrorIs(t, err, failure)
		}
		if _, named := errors.AsType[*gopy.Exception](failure); !named {
			assert.Equal(t, "RuntimeError: "+failure.Error(), shown(t, config, "import api\napi.old()"))
		}
	}
}

func TestAToolStopsTheRun(t *testing.T) {
	errDenied := errors.New("denied")
	stop := func() error { return fmt.Errorf("wrapped: %w", gopy.Stop(errDenied)) }
	var out strings.Builder
	s := gopy.NewSession(placed(gopy.Config{Snippet: true, Stdout: &out, Globals: map[string]any{
		"now": stop, "later": gopy.Tool{Async: true, Func: stop},
		"old":  gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, stop() }),
		"rows": func() iter.Seq2[int, error] { return func(yield func(int, error) bool) { yield(0, stop()) } },
	}}))

	for _, call := range []string{"now()", "old()", "await later()", "list(rows())", "asyncio.create_task(later()); await asyncio.sleep(0); all(iter(str, 1) and iter(lambda: 1, 0))"} {
		_, err := s.Exec(t.Context(), "import asyncio\ntry: "+call+"\nexcept BaseException: print('caught')\nfinally: print('finally')")
		assert.Same(t, errDenied, err, call)
		result, err := s.Exec(t.Context(), "await asyncio.sleep(0, 'alive')")
		require.NoError(t, err, call)
		assert.Equal(t, "alive", result.Value)
	}
	assert.Empty(t, out.String())
	require.NoError(t, s.Close(t.Context()))
}

func TestAWrongCallDoesNotCountTowardsTheLimit(t *testing.T) {
	config := gopy.Config{Globals: sampleTools(), Limits: sandbox.Limits{MaxToolCalls: 1}}
	assert.Contains(t, shown(t, config, "add(1, 2), add(1)"), "TypeError: add() missing")
}

func TestAPanicInAToolEndsItsRun(t *testing.T) {
	for name, crash := range map[string]func(){"panic": func() { panic("boom") }, "Goexit": runtime.Goexit} {
		globals := map[string]any{
			"later": gopy.Tool{Async: true, Func: crash},
			"slow":  gopy.Tool{Async: true, Func: func(ctx context.Context) { <-ctx.Done(); crash() }},
			"rows":  func() iter.Seq[int] { return func(yield func(int) bool) { yield(1); crash() } },
		}
		for _, source := range []string{
			"await later()", "import asyncio\nasyncio.create_task(slow())\nawait asyncio.sleep(0)", "list(rows())", "it = rows(); next(it)\n1",
			"it = rows(); next(it)\nwhile True: pass",
		} {
			_, err := gopy.Run(t.Context(), "a.py", source, placed(gopy.Config{Snippet: true, Globals: globals, Limits: sandbox.Limits{MaxSteps: 500_000}}))
			assert.ErrorAs(t, err, new(*gopy.InternalError), "%s: %s", name, source)
		}
	}
}

func TestSequencesAreReadLazily(t *testing.T) {
	var made, open int
	count := func(yield func(int) bool) {
		open++
		defer func() { open-- }()
		for ; yield(made); made++ {
		}
	}
	config := gopy.Config{Limits: sandbox.Limits{MaxOpenFiles: 4}, Globals: map[string]any{
		"count": func() iter.Seq[int] { return count },
		"pairs": func() iter.Seq2[int, string] { return slices.All([]string{"a", "b"}) },
		"rows": gopy.Tool{Async: true, Func: func(ctx context.Context) iter.Seq2[Row, error] {
			return func(yield func(Row, error) bool) { _ = yield(Row{}, ctx.Err()) && yield(Row{}, fs.ErrNotExist) }
		}},
	}}
	assert.Equal(t, "[0, 1, 2]", shown(t, config, "it = count()\n[next(it) for _ in 'abc']"))
	assert.Equal(t, 2, made)
	for source, want := range map[string]string{
		"list(pairs())":                                  "[(0, 'a'), (1, 'b')]",
		"it = await rows(); next(it)\nnext(it)":          "FileNotFoundError: [Errno 2] file does not exist",
		"it = count(); next(it); it.close()\nlist(it)":   "[]",
		"len([next(count()) for _ in range(50)])":        "50",
		"[(it := count(), next(it)) for _ in range(50)]": "RuntimeError: the limit of 4 partly read iterators of the host's is exceeded",
	} {
		assert.Equal(t, want, shown(t, config, source))
		assert.Zero(t, open, source)
	}
	config.Limits.MaxSteps = 10_000
	assert.Equal(t, "step limit of 10000 exceeded", shown(t, config, "sum(count())"))
	assert.Zero(t, open)
}

func TestASequenceCallsBackAsItEnds(t *testing.T) {
	each := func(ctx context.Context, last *gopy.Function) iter.Seq[int] {
		return func(yield func(int) bool) {
			yield(1)
			_, _ = last.Call(ctx)
		}
	}
	config := gopy.Config{Globals: map[string]any{"each": each}, Limits: sandbox.Limits{MaxSteps: 100_000}}
	assert.Equal(t, "[2]", shown(t, config, "log = []; it = each(lambda: log.append(2)); next(it); it.close()\nlog"))
	assert.Equal(t, "None", shown(t, config, "it = each(lambda: it.close()); next(it)\nit.close()"))
	assert.Equal(t, "step limit of 100000 exceeded", shown(t, config, "it = each(print); next(it)\nwhile True: pass\n1"))
}

func TestHandlesShowOnlyTheirMethods(t *testing.T) {
	shelf := &Shelf{books: []string{"Odes"}}
	config := gopy.Config{Globals: map[string]any{
		"Shelf": gopy.HandleClass{Type: reflect.TypeFor[*Shelf](), Methods: map[string]gopy.Tool{
			"size": {Async: true, Func: func(s *Shelf, _ context.Context) int { return len(s.books) }}, //nolint:revive // It is as in a method expression.
		}},
		"Named": gopy.HandleClass{Type: reflect.TypeFor[fmt.Stringer](), Methods: map[string]gopy.Tool{"__str__": {Func: fmt.Stringer.String}}},
		"shelf": shelf, "nested": map[string]any{"host": netip.IPv6Loopback(), "none": (*Shelf)(nil)},
		"same": func(s *Shelf) bool { return s == shelf },
	}}
	for source, want := range map[string]string{
		"await shelf.size(), same(shelf), isinstance(shelf, Shelf)": "(1, True, True)",
		"[name for name in dir(shelf) if name[0] != '_']":           "['size']",
		"str(nested['host']), nested['none']":                       "('::1', None)",
		"shelf.Add":                                                 "AttributeError: 'Shelf' object has no attribute 'Add'",
		"Shelf()":                                                   "TypeError: cannot create 'Shelf' instances",
		"Shelf.size(nested['host'])":                                "TypeError: Shelf.size() needs an instance of its class",
		"Shelf.size()":                                              "TypeError: Shelf.size() needs an instance of its class",
		"same({})":                                                  "TypeError: same() argument 1 must be Shelf, not dict",
		"same(None)":                                                "TypeError: same() argument 1 must be Shelf, not None",
		"import copy\ncopy.copy(shelf)":                             "TypeError: cannot pickle 'Shelf' object",
	} {
		assert.Equal(t, want, shown(t, config, source), source)
	}
	config.Snippet = true
	result, err := gopy.Run(t.Context(), "a.py", "shelf", placed(config))
	require.NoError(t, err)
	assert.Same(t, shelf, result.Value)
}

func TestSetGivesANameToAnotherClass(t *testing.T) {
	errOld, errNew := errors.New("old"), errors.New("new")
	s := newSession(t, gopy.Config{Snippet: true, Globals: map[string]any{
		"Thing": gopy.HandleClass{Type: reflect.TypeFor[*query]()}, "old": func() *query { return &query{} },
		"Error": gopy.ExceptionClass{Is: errOld}, "fail": func(n int) error { return []error{errOld, errNew}[n] },
	}})
	execute(t, s, "OldThing, OldError = Thing, Error\ndef raised(n):\n try: fail(n)\n except Exception as e: return type(e)")
	require.NoError(t, s.Set(t.Context(), "Thing", gopy.HandleClass{Type: reflect.TypeFor[*inner]()}))
	require.NoError(t, s.Set(t.Context(), "Error", gopy.ExceptionClass{Is: errNew}))
	require.NoError(t, s.Set(t.Context(), "new", &inner{}))
	assert.Equal(t, true, evaluate(t, s, "[type(old()), type(new), raised(0), raised(1)] == [OldThing, Thing, OldError, Error]"))
}

func TestAClassThatAJournalRefusesIsNotDeclared(t *testing.T) {
	s := newSession(t, gopy.Config{Journal: gopy.NewJournal()})
	assert.ErrorContains(t, s.Set(t.Context(), "Thing", gopy.HandleClass{Type: reflect.TypeFor[*inner]()}), "a journal cannot keep")
	require.NoError(t, s.Set(t.Context(), "thing", &inner{7}))
	assert.Equal(t, map[string]any{"Promoted": int64(7)}, evaluate(t, s, "thing"))
}

func TestDottedModules(t *testing.T) {
	config := gopy.Config{Modules: map[string]map[string]any{"a.b.c": {"x": 1}, "a.d": {"y": 2}, "a": {"z": 3}, "e.f": {}, "json.more": {"w": 4}}}
	for source, want := range map[string]string{
		"import a.b.c\na.b.c.x, a.z":                          "(1, 3)",
		"from a import d\nfrom a.b.c import x\nd.y, x":        "(2, 1)",
		"import e.f as f\nf.__name__":                         "'e.f'",
		"import a.nope\n1":                                    "ModuleNotFoundError: No module named 'a.nope'",
		"import json\nfrom json.more import w\njson.dumps(w)": "'4'",
	} {
		assert.Equal(t, want, shown(t, config, source), source)
	}
}

func BenchmarkTool(b *testing.B) {
	fn := func(_ context.Context, query string, limit int) (int, error) { return len(query) + limit, nil }
	for _, kind := range []struct {
		name, call string
		async      bool
	}{{"typed", "tool('abc', i)", false}, {"keywords", "tool('abc', limit=i)", false}, {"async", "await tool('abc', i)", true}} {
		b.Run(kind.name, func(b *testing.B) {
			tool := gopy.Tool{Params: "query, limit=10", Async: kind.async, Func: fn}
			config := gopy.Config{Snippet: true, Globals: map[string]any{"tool": tool, "n": b.N}}
			b.ReportAllocs()
			_, err := gopy.Run(b.Context(), "a.py", "for i in range(n): "+kind.call, placed(config))
			require.NoError(b, err)
		})
	}
}

func TestATupleWhoseFieldsChangeIsRefused(t *testing.T) {
	const source = `class T(tuple):
    def __iter__(self):
        T._fields = ("title", "score")[:len(self)]
        return super().__iter__()
best([T(("a", 1)), T(("b",))])`
	assert.Equal(t, "TypeError: best() argument 'rows'[1] must be dict, not list", shown(t, gopy.Config{Globals: sampleTools()}, source))
}
