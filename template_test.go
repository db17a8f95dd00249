package gopy_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
)

func templateOf(t testing.TB, config gopy.Config, source string) *gopy.Template {
	s := newSession(t, config)
	execute(t, s, source)
	template, err := s.Template(t.Context())
	require.NoError(t, err)
	return template
}

func forkOf(t testing.TB, template *gopy.Template, config gopy.Config) *gopy.Session {
	config.Template = template
	return newSession(t, config)
}

func TestForkGoesOnAsTheSessionDoes(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"shared containers", "a = []; b = {'k': a}; a.append(b)", "a.append(1) or (b['k'] is a, len(b['k']))", "(True, 2)"},
		{"ids and hashes", "o = object(); s = 'a b'; seen = id(o), id(s), hash(s), {o: 1}", "seen == (id(o), id(s), hash('a' + ' b'), {o: 1})", "True"},
		{"constants", "def f(): return (1, 'a b'), (lambda: 0).__code__\nold = f(); name = 'abc'", "[a is b for a, b in zip((*old, name), (*f(), 'abc'))]", "[True, True, True]"},
		{"a generator", "def f():\n    try:\n        for i in range(9): yield i + (yield)\n    finally: pass\ng = f(); next(g); g.send(5); next(g)", "g.send(10)", "11"},
		{"a generator in a local", "def f():\n    g = (i for i in 'abc')\n    yield next(g)\n    yield next(g)\nh = f(); next(h)", "list(h)", "['b']"},
		{"iterators", "l = [1, 2]; i = iter(l); next(i); d = iter({1: 2, 3: 4}); next(d)", "l.append(3) or (list(i), list(d))", "([2, 3], [3])"},
		{"a view", "b = bytearray(b'abcd'); v = memoryview(b)[1:]", "v.__setitem__(0, 65) or b", "bytearray(b'aAcd')"},
		{"a search of a bytearray", "import re; b = bytearray(b'a1a2'); i = re.finditer(b'a.', b); next(i)", "b.__setitem__(3, 57) or next(i)[0]", "b'a9'"},
		{"weak references", "import gc, weakref\nclass C: pass\nc = C(); r = weakref.ref(c)", "r() is c, globals().pop('c') and 0, gc.collect() * 0, r()", "(True, 0, 0, None)"},
		{"subclasses", "class A: pass\nclass B(A): pass", "setattr(A, 'x', 1) or (B.x, A.__subclasses__() == [B])", "(1, True)"},
		{"a traceback", "try: 1 / 0\nexcept Exception as e: kept = e", "kept.__traceback__.tb_lineno, kept.__traceback__.tb_frame.f_globals is globals()", "(1, True)"},
		{"a seeded generator", "import random; random.seed(1); random.random()", "random.randrange(1000)", "867"},
		{"a digest", "import hashlib; h = hashlib.md5(b'a')", "h.update(b'b') or h.hexdigest()[:8]", "'187ef443'"},
		{"a digest of any length", "import hashlib; h = hashlib.shake_128(b'a')", "h.update(b'b') or h.digest(4) == hashlib.shake_128(b'ab').digest(4)", "True"},
		{"permutations", "import itertools; p = itertools.permutations('abc'); next(p)", "next(p)", "('a', 'c', 'b')"},
		{"a held lock", "import threading; l = threading.RLock(); l.acquire()", "l.release()", "None"},
		{"a thread that has ended", "import threading; t = threading.Thread(); t.start(); t.join()", "t.is_alive(), threading.active_count()", "(False, 1)"},
		{"a context", "import decimal; decimal.getcontext().prec = 3", "str(decimal.Decimal(1) / 3)", "'0.333'"},
		{"a closed database", "import sqlite3; c = sqlite3.connect(':memory:'); c.close()", "sqlite3.connect(':memory:').execute('select 1').fetchone()", "(1,)"},
		{"a memo", "import io, pickle; f = io.BytesIO(); p = pickle.Pickler(f, 2); l = [[] for _ in range(99)]; p.dump(l)", "p.dump(l[50]) or f.getvalue()[-3:]", "b'h3.'"},
	} {
		t.Run(c.name, func(t *testing.T) {
			config := gopy.Config{Extensions: optional.All()}
			origin := newSession(t, config)
			execute(t, origin, c.before)
			template, err := origin.Template(t.Context())
			require.NoError(t, err)
			again, err := forkOf(t, template, config).Template(t.Context())
			require.NoError(t, err)
			for _, s := range []*gopy.Session{origin, forkOf(t, template, config), forkOf(t, template, config), forkOf(t, again, config)} {
				assert.Equal(t, c.want, evaluate(t, s, "repr(("+c.after+"))"))
			}
		})
	}
}

func TestForkHasItsOwnHost(t *testing.T) {
	var first, second strings.Builder
	template := templateOf(t, gopy.Config{
		Stdin: strings.NewReader("one\nsecret\n"), Stdout: &first, Args: []string{"old"}, Path: []string{"/old"},
		Env: map[string]string{"KEY": "secret", "SAME": "1"}, Profile: &sandbox.Profile{}, Limits: sandbox.Limits{MaxStdin: 12},
	}, "import builtins, os, sys, time\nprint(input(), len(vars(builtins)) > 0)\nsys.path.append('/mine'); os.environ['SAME'] = '2'; began = time.monotonic()")
	fork := forkOf(t, template, gopy.Config{
		Stdin: strings.NewReader("other text\n"), Stdout: &second, Args: []string{"new"}, Path: []string{"/new"}, Env: map[string]string{"SAME": "1", "NEW": "3"},
		Location: time.FixedZone("X", 3600), Now: func() time.Time { return time.Unix(9, 0) }, Limits: sandbox.Limits{MaxStdin: 12},
	})
	execute(t, fork, "print(sys.stdin.read(), sys.argv, sys.path, dict(os.environ), time.tzname[0], time.time(), time.monotonic() == began, eval('os.walk'))")
	assert.Equal(t, "one True\n", first.String())
	assert.Equal(t, "other text\n ['new'] ['/new', '/mine'] {'SAME': '2', 'NEW': '3'} X 9.0 True <built-in function walk>\n", second.String())
}

func TestForkHasItsOwnRandomness(t *testing.T) {
	for _, source := range []string{"", "random.gauss()", "state = random.getstate(); random.seed(1); random.setstate(state)"} {
		template := templateOf(t, gopy.Config{Seed: new(int64(1))}, "import os, random\nown = random.Random(); os.urandom(1); os.getpid()\n"+source)
		draw := func(seed *int64) []any {
			return evaluate(t, forkOf(t, template, gopy.Config{Seed: seed}), "random.gauss(), own.random(), os.urandom(9)").([]any)
		}
		assert.Equal(t, draw(new(int64(2))), draw(new(int64(2))))
		for _, pair := range [][2][]any{{draw(nil), draw(nil)}, {draw(new(int64(2))), draw(new(int64(3)))}} {
			for i := range pair[0] {
				assert.NotEqual(t, pair[0][i], pair[1][i], source)
			}
		}
	}
}

func TestForkHasItsOwnBudget(t *testing.T) {
	template := templateOf(t, gopy.Config{}, "kept = [[] for _ in range(50_000)]")
	_, err := forkOf(t, template, gopy.Config{Limits: sandbox.Limits{MaxSteps: 1000}}).Exec(t.Context(), "while True: pass")
	assert.ErrorContains(t, err, "step limit of 1000")
	_, err = forkOf(t, template, gopy.Config{Limits: sandbox.Limits{MaxMemory: 5 << 20}}).Exec(t.Context(), "more = [[] for _ in range(50_000)]")
	assert.ErrorContains(t, err, "MemoryError")
	_, err = gopy.Run(t.Context(), "a.py", "", gopy.Config{Template: template, Limits: sandbox.Limits{MaxMemory: 1 << 20}})
	assert.EqualError(t, err, "the template exceeds the memory limit of 1 MiB")
	assert.ErrorAs(t, err, new(*gopy.LimitError))
}

type account struct{ owner string }

// tenant returns a Config in which everything of the host's says whose it is.
func tenant(name string) gopy.Config {
	errDenied := errors.New("denied for " + name)
	return gopy.Config{
		Globals: map[string]any{
			"typed": func() string { return name }, "name": name, "mine": &account{name},
			"plain":   gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return name, nil }),
			"Account": gopy.HandleClass{Type: reflect.TypeFor[*account](), Methods: map[string]gopy.Tool{"owner": {Func: func(a *account) string { return a.owner + "/" + name }}}},
		},
		Modules: map[string]map[string]any{"shop.orders": {
			"later":  gopy.Tool{Async: true, Func: func() string { return name }},
			"deny":   func() error { return errDenied },
			"Denied": gopy.ExceptionClass{Is: errDenied},
		}},
	}
}

const capturing = `
import asyncio, shop.orders
from shop.orders import Denied, deny, later
kept = typed, plain, mine.owner, lambda: asyncio.run(later()), lambda: shop.orders.deny is deny
typed = lambda inner=typed: 'wrapped ' + inner()
def denied():
    try: deny()
    except Denied as e: return str(e)
def attempt(call):
    try: return call()
    except RuntimeError as e: return str(e).partition(':')[0]
def report(): return [attempt(call) for call in (*kept, typed, denied, lambda: name)]
report()
`

func TestForkBindsToolsByName(t *testing.T) {
	template := templateOf(t, tenant("ann"), capturing)
	swapped := tenant("cy")
	swapped.Globals["typed"], swapped.Globals["plain"] = swapped.Globals["plain"], swapped.Globals["typed"]
	for name, config := range map[string]gopy.Config{"bob": tenant("bob"), "cy": swapped} {
		want := []any{name, name, name + "/" + name, name, true, "wrapped " + name, "denied for " + name, name}
		assert.Equal(t, want, evaluate(t, forkOf(t, template, config), "report()"))
	}

	bare := forkOf(t, template, gopy.Config{})
	lacks := func(name string) string { return "'" + name + "' is not available" }
	assert.Equal(t, []any{lacks("typed"), lacks("plain"), lacks("Account.owner"), lacks("later"), true, lacks("typed"), lacks("deny"), "ann"}, evaluate(t, bare, "report()"))
	require.NoError(t, bare.Set(t.Context(), "plain", func() int { return 7 }))
	assert.EqualValues(t, 7, evaluate(t, bare, "kept[1]()"))

	withoutHandle := tenant("di")
	delete(withoutHandle.Globals, "mine")
	assert.Equal(t, lacks("Account object"), evaluate(t, forkOf(t, template, withoutHandle), "attempt(mine.owner)"))
}

func TestTemplateNamesWhatCannotBeForked(t *testing.T) {
	for source, want := range map[string]string{
		"f = open('/a.txt', 'w')": "the open file '/a.txt'",
		"import threading; e = threading.Event(); threading.Thread(target=e.wait, daemon=True).start()": "a thread that has not ended",
		"import sqlite3; c = sqlite3.connect(':memory:'); c.execute('select 1')":                        "an open SQLite database",
		"import zlib; z = zlib.compressobj(); z.compress(b'a')":                                         "a 'zlib.Compress' object that is in use",
		"import os; d = os.dup(1)":             "a duplicate of a standard stream",
		"a = open_account()":                   "a handle of class 'Account' that is not itself in Globals or Modules",
		"i = numbers()":                        "a tool's iterator that has not ended",
		"import shop; c = shop.orders.later()": "a call of the async tool 'later' that has not ended",
	} {
		config := tenant("ann")
		config.Files, config.Extensions = sandbox.NewMemory(sandbox.Unlimited).Files(), optional.All()
		config.Globals["open_account"] = func() *account { return &account{} }
		config.Globals["numbers"] = func() iter.Seq[int] { return slices.Values([]int{1}) }
		s := newSession(t, config)
		execute(t, s, source)
		_, err := s.Template(t.Context())
		assert.EqualError(t, err, "gopy: no template: "+want+" cannot be forked")
		assert.EqualValues(t, 2, evaluate(t, s, "1 + 1"))
	}
}

func TestTemplateIsRefusedWithinACall(t *testing.T) {
	var s *gopy.Session
	s = newSession(t, gopy.Config{Globals: map[string]any{"freeze": func(ctx context.Context) error {
		_, err := s.Template(ctx)
		return err
	}}})
	_, err := s.Exec(t.Context(), "freeze()")
	assert.ErrorContains(t, err, "a host function cannot make a template")
}

func TestTemplateCanBeCancelled(t *testing.T) {
	s := newSession(t, gopy.Config{})
	execute(t, s, "kept = [[i] for i in range(300_000)]")
	_, err := s.Template(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{Timeout: 20 * time.Millisecond}}))
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	assert.EqualValues(t, 300_000, evaluate(t, s, "len(kept)"))
}

func TestTemplateOfManyObjectsNeedsRoom(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: 16 << 20}})
	execute(t, s, "kept = [str(i) for i in range(100_000)]")
	_, err := s.Template(t.Context())
	assert.EqualError(t, err, "gopy: no template: a heap of so many objects, under a memory limit of 16 MiB, cannot be forked")
	_, err = s.Template(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{MaxMemory: 64 << 20}}))
	assert.NoError(t, err)
}

func TestForkMayNotBeStricter(t *testing.T) {
	only := func(names ...string) gopy.Config { return gopy.Config{AllowImports: names} }
	for _, c := range []struct {
		template, fork gopy.Config
		want           string
	}{
		{gopy.Config{}, gopy.Config{Profile: sandbox.Strict()}, "it lacks DynamicCode"},
		{gopy.Config{Profile: sandbox.Strict()}, gopy.Config{}, ""},
		{gopy.Config{Profile: sandbox.Strict()}, gopy.Config{Profile: sandbox.Strict()}, ""},
		{gopy.Config{Profile: sandbox.Strict()}, only("json"), "it does not allow"},
		{gopy.Config{}, only("json"), "it does not allow every module"},
		{only("json", "re"), only("json"), "it does not allow re"},
		{only("xml"), only("xml.dom"), "it does not allow xml"},
		{only("xml.dom"), only("re", "xml"), ""},
		{gopy.Config{Extensions: optional.All()}, gopy.Config{}, "it does not allow sqlite3"},
		{gopy.Config{}, gopy.Config{Optimize: true}, "Flags and Optimize must be those of its template"},
	} {
		fork := templateOf(t, c.template, "").NewSession(c.fork)
		if _, err := fork.Exec(t.Context(), "pass"); c.want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, c.want)
		}
		_ = fork.Close(t.Context())
	}
}

// vandal defines ruin, which changes all that it can reach, and survey, which describes it.
const vandal = `
import array, collections, dataclasses, datetime, decimal, enum, functools, hashlib, io, itertools, json, logging, random, re, sys, types, typing
import xml.etree.ElementTree as ET
class Colour(enum.Enum): RED = 1
@dataclasses.dataclass
class Point: x: int = 0
def counter():
    for i in itertools.count(): yield i
random.seed(1)
stock = [
    Point(), counter(), bytearray(b'ab'), {1}, collections.deque([1]), collections.OrderedDict(a=1), array.array('i', [1]), io.StringIO('a'), io.BytesIO(b'a'),
    hashlib.sha256(), itertools.count(), ET.Element('a'), functools.lru_cache(abs), re.compile('(a+)+b'), 'é' * 999, 'ab' * 999, (1, 'two', 3 << 99), frozenset('ab'),
]
advanced = [stock[1], stock[10]]
next(stock[1])
def reachable(id=id, type=type, isinstance=isinstance, list=list, getattr=getattr):
    seen, pending = {}, [sys.modules]
    while pending:
        o = pending.pop()
        if id(o) in seen or isinstance(o, (int, float, str, bytes)): continue
        seen[id(o)] = o
        if isinstance(o, (dict, types.MappingProxyType)): pending += o.values()
        elif isinstance(o, (list, tuple)): pending += o
        elif isinstance(o, types.FunctionType): pending += (o.__defaults__, o.__kwdefaults__, o.__closure__, o.__dict__)
        elif isinstance(o, (type, types.ModuleType, Point, enum.Enum, logging.Logger)): pending.append(vars(o))
    return list(seen.values())
def survey():
    sizes = sorted((type(o).__name__, len(o)) for o in reachable() if isinstance(o, (dict, list, set, bytearray, collections.deque, array.array, ET.Element)))
    used = [next(i) for i in advanced], stock[7].getvalue(), stock[8].getvalue(), stock[9].hexdigest(), stock[12].cache_info(), random.random()
    return repr((sizes, used, stock[13].match('aab').span(), stock[14][500], {stock[15]: 1, stock[16]: 2, stock[17]: 3}[stock[16]], decimal.getcontext().prec))
def ruin(mark):
    everything = reachable()
    stock[7].write(mark); stock[8].write(mark.encode()); stock[9].update(mark.encode()); stock[12](-1); random.seed(mark); decimal.getcontext().prec = 5
    stock[15] += mark; stock[11].append(ET.Element(mark)); sys.setrecursionlimit(999)
    plans = []
    for o in everything:
        if isinstance(o, dict): plans.append((dict.__setitem__, o, mark, mark))
        elif isinstance(o, (list, bytearray, collections.deque, array.array)): plans.append((o.append, 7))
        elif isinstance(o, set): plans.append((o.add, mark))
        elif isinstance(o, types.FunctionType): plans.append((setattr, o, '__doc__', mark))
        elif isinstance(o, type) and o.__flags__ & 512: plans.append((type.__setattr__, o, mark, mark))
        elif isinstance(o, types.CellType): plans.append((setattr, o, 'cell_contents', mark))
    dicts = [o for o in everything if isinstance(o, dict)]
    for change, *args in plans: change(*args)
    return len(plans), sorted({key for d in dicts for key in d if type(key) is str and key.startswith('vandal')})
`

func TestForksNeverSeeOneAnother(t *testing.T) {
	origin := newSession(t, gopy.Config{})
	execute(t, origin, vandal)
	template, err := origin.Template(t.Context())
	require.NoError(t, err)
	pristine := evaluate(t, forkOf(t, template, gopy.Config{}), "survey()")
	vandalise := func(s *gopy.Session, mark string) {
		found, err := s.Call(t.Context(), "survey")
		assert.NoError(t, err)
		assert.True(t, found.Value == pristine, "%s has met another's changes", mark)
		result, err := s.Call(t.Context(), "ruin", mark)
		if assert.NoError(t, err) {
			assert.Greater(t, result.Value.([]any)[0], int64(1000))
			assert.Equal(t, []any{mark}, result.Value.([]any)[1])
		}
	}
	var running sync.WaitGroup
	running.Go(func() { vandalise(origin, "vandal") })
	for i := range 64 {
		running.Go(func() {
			fork := template.NewSession(gopy.Config{Stderr: io.Discard})
			vandalise(fork, fmt.Sprint("vandal", i))
			assert.NoError(t, fork.Close(t.Context()))
		})
	}
	running.Wait()
	assert.True(t, evaluate(t, forkOf(t, template, gopy.Config{}), "survey()") == pristine)
}

func TestSetUpGoesOnAfterAStop(t *testing.T) {
	origin, own := tenant("ann"), tenant("bob")
	origin.Path, own.Path = []string{"/old"}, []string{"/new"}
	own.Globals["added"] = func() string { return "added" }
	template := templateOf(t, origin, capturing+"import sys; sys.path.append('/mine')")
	for _, c := range []struct {
		name       string
		template   *gopy.Template
		expression string
		want       []any
	}{
		{"a new session", nil, "[mine.owner(), added(), typed()]", []any{"bob/bob", "added", "bob"}},
		{"a fork", template, "[*sys.path, added(), typed(), denied(), kept[0](), kept[1](), kept[2]()]", []any{"/new", "/mine", "added", "wrapped bob", "denied for bob", "bob", "bob", "bob/bob"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			own.Template = c.template
			for polls, stopped := 0, true; stopped; polls++ {
				s := newSession(t, own)
				_, err := s.Exec(&endingContext{t.Context(), polls}, "")
				stopped = err != nil
				require.Equal(t, c.want, evaluate(t, s, c.expression), "after %d polls", polls)
			}
			for steps, stopped := int64(1), true; stopped; steps++ {
				s := newSession(t, own)
				_, err := s.Exec(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{MaxSteps: steps}}), "")
				stopped = err != nil
				require.Equal(t, c.want, evaluate(t, s, c.expression), "after %d steps", steps)
			}
		})
	}
}

// An endingContext is cancelled once it has been asked that often.
type endingContext struct {
	context.Context
	polls int
}

func (c *endingContext) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestTemplateOfOneBufferSeenManyWays(t *testing.T) {
	for _, c := range []struct {
		name, kept, after string
		timeout           time.Duration
		want              error
	}{
		{"is copied once", "memoryview(f.getvalue())", "", 5 * time.Second, nil},
		{"is hashed until the timeout", "f.getvalue()", "del f", 300 * time.Millisecond, context.DeadlineExceeded},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSession(t, gopy.Config{})
			execute(t, s, "import io\nf = io.BytesIO(); f.write(bytes(48 << 20)); f.write(b'x')\nkept = [f.write(b'x') and "+c.kept+" for _ in range(9000)]\n"+c.after)
			began := time.Now()
			_, err := s.Template(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{Timeout: c.timeout}}))
			assert.ErrorIs(t, err, c.want)
			assert.Less(t, time.Since(began), c.timeout+2*time.Second)
		})
	}
}

func TestTemplateKeepsNoFunctionOfItsHost(t *testing.T) {
	var held []weak.Pointer[[64]int]
	reader := func() func() int {
		captured := new([64]int)
		held = append(held, weak.Make(captured))
		return func() int { return captured[0] }
	}
	template := func() *gopy.Template {
		seconds := reader()
		s := gopy.NewSession(gopy.Config{Globals: map[string]any{"tool": reader()}, Now: func() time.Time { return time.Unix(int64(seconds()), 0) }})
		defer func() { assert.NoError(t, s.Close(t.Context())) }()
		template, err := s.Template(t.Context())
		require.NoError(t, err)
		return template
	}()
	heapInUse()
	for _, pointer := range held {
		assert.Nil(t, pointer.Value())
	}
	assert.Equal(t, "()", evaluate(t, forkOf(t, template, gopy.Config{}), "tool.__text_signature__"))
}

func TestForkHasItsOwnDepth(t *testing.T) {
	for _, c := range []struct {
		template, fork int64
		source         string
		want           int
	}{{50, 0, "", 1000}, {0, 50, "", 50}, {50, 0, "sys.setrecursionlimit(40)", 40}, {0, 0, "sys.setrecursionlimit(2000)", 2000}} {
		template := templateOf(t, gopy.Config{Limits: sandbox.Limits{MaxDepth: c.template}}, "import sys\n"+c.source)
		assert.EqualValues(t, c.want, evaluate(t, forkOf(t, template, gopy.Config{Limits: sandbox.Limits{MaxDepth: c.fork}}), "sys.getrecursionlimit()"), c)
	}
}

func TestUnfinishedForkRunsNoneOfItsScript(t *testing.T) {
	template := templateOf(t, gopy.Config{}, "import sys\ng = (i for i in 'ab'); next(g)\nsys.excepthook = sys.stderr.write = lambda *_: print('ran', list(g))")
	var output strings.Builder
	_, err := gopy.Run(t.Context(), "a.py", "", gopy.Config{
		Template: template, Limits: sandbox.Limits{MaxIntBits: 100}, PrintErrors: true, Stdout: &output, Stderr: &output,
	})
	assert.ErrorContains(t, err, "needs the template's MaxIntBits")
	assert.Equal(t, "RuntimeError: the template's generator '<genexpr>' needs the template's MaxIntBits\n", output.String())
}
