package gopy_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func TestLimitsStopAScriptForGood(t *testing.T) {
	const stubborn = "while True:\n  try:\n    while True: %s\n  except BaseException: pass\n  finally: print('never' * 0, end='')"
	blocked, writer := io.Pipe()
	defer writer.Close() //nolint:errcheck // It only frees the reader.
	for _, test := range []struct {
		work   string
		limits sandbox.Limits
		want   gopy.Limit
	}{
		{"pass", sandbox.Limits{Timeout: 400 * time.Millisecond}, gopy.LimitTime},
		{"input()", sandbox.Limits{Timeout: 400 * time.Millisecond}, gopy.LimitTime},
		{"__import__('time').sleep(1e6)", sandbox.Limits{Timeout: 400 * time.Millisecond}, gopy.LimitTime},
		{"sum(range(10**15))", sandbox.Limits{MaxSteps: 100_000}, gopy.LimitSteps},
		{"pow(3, 1 << 99999, (1 << 99999) + 1)", sandbox.Limits{MaxSteps: 100_000}, gopy.LimitSteps},
		{"__import__('re').match('(a*)*\\\\1b', 'a' * 99)", sandbox.Limits{MaxSteps: 100_000}, gopy.LimitSteps},
		{"print('x')", sandbox.Limits{MaxOutput: 100}, gopy.LimitOutput},
		{"kept = (globals().get('kept'), 1)", sandbox.Limits{MaxMemory: 1 << 20}, gopy.LimitMemory},
	} {
		_, err := gopy.Run(t.Context(), "a.py", fmt.Sprintf(stubborn, test.work), gopy.Config{Limits: test.limits, Stdin: blocked})
		stop, ok := errors.AsType[*gopy.LimitError](err)
		require.True(t, ok, "%s: %v", test.work, err)
		assert.Equal(t, test.want, stop.Limit, test.work)
		assert.Contains(t, stop.Traceback, `File "a.py", line`, test.work)
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

const makersPrelude = `
import array, collections, functools, io, itertools, re, weakref
import _bz2, _lzma, _thread, codecs, hashlib, pyexpat, zlib
class Plain:
    def __init__(self, n): self.a, self.b, self.c = n, n, n
    def method(self): pass
class Slotted:
    __slots__ = 'a', 'b'
def suspended(n):
    for i in range(n): yield i
def started(g): next(g); return g
zeros = zlib.compress(bytes(99999))
def fed(method, *args): method(*args); return method.__self__
def caught():
    try: 1 / 0
    except Exception as e: return e
def appended(n):
    s = ''
    for _ in range(50): s += 'abcdefghé'
    s[77]
    return s
`

// makers has an expression for each kind of small object.
var makers = []string{
	"n", "1 << 200 + n % 9", "complex(n)", "str(n)", "'é' * 99 + str(n)", "appended(n)", "('x' * 999 + str(n))[:20]", "b'%d' % n", "bytearray(n % 99)",
	"(n, n)", "(n,) * 9", "[n]", "[n] * 99", "{n: n}", "dict.fromkeys(range(30))", "{n}", "set(range(30))", "range(n)", "slice(n)",
	"Plain(n)", "vars(Plain(n))", "Slotted()", "Plain(n).method", "lambda: n", "started(suspended(2))", "(i for i in 'a')", "caught()",
	"type('T', (), {})", "iter([n])", "map(abs, [n])", "memoryview(b'%d' % n)", "collections.deque([n])", "collections.OrderedDict(a=n)",
	"functools.partial(abs, n)", "itertools.chain([n])", "array.array('d', range(20))", "io.StringIO(str(n) * 20)", "io.BytesIO(bytes(99))",
	"re.match('(a)', 'a')", "re.compile(f'a{n}[b-y]+')", "weakref.ref(Plain, abs)", "eval(f'lambda x: x + {n}')",
	"zlib.decompressobj()", "zlib.decompressobj(zdict=b'a').copy()", "fed(zlib.decompressobj(-15).decompress, b'KLJ')", "zlib.compressobj()",
	"zlib.compressobj(wbits=9)", "fed(zlib.compressobj(wbits=9).compress, bytes(30000))", "zlib.compressobj(wbits=9, zdict=bytes(9999))",
	"fed(zlib.decompressobj().decompress, zeros)",
	"_bz2.BZ2Compressor()", "fed(_bz2.BZ2Compressor().compress, b'ab')", "fed(_bz2.BZ2Decompressor().decompress, b'BZh9')",
	"fed(_lzma.LZMACompressor().compress, b'ab')", "fed(_lzma.LZMADecompressor().decompress, b']')", "hashlib.sha512()", "hashlib.shake_128()",
	"hashlib.blake2b()", "pyexpat.ParserCreate()", "fed(pyexpat.ParserCreate().Parse, '<a b=\"c\">')", "codecs.getincrementaldecoder('gbk')()",
	"_thread.RLock()", "_thread._local()",
}

// TestAccountFollowsTheHeap hoards each kind of object until MemoryError, and compares Go's heap with the limit.
func TestAccountFollowsTheHeap(t *testing.T) {
	const limit = 6 << 20
	for _, maker := range makers {
		s := gopy.NewSession(gopy.Config{Limits: sandbox.Limits{MaxMemory: limit}})
		_, err := s.Exec(t.Context(), makersPrelude)
		require.NoError(t, err)
		before := heapInUse()
		_, err = s.Exec(t.Context(), "kept = []\nfor n in range(2, 10**9): kept.append("+maker+")")
		require.ErrorContains(t, err, "memory limit", maker)
		ratio := float64(heapInUse()-before) / limit
		assert.Less(t, ratio, 1.25, "%s is undercounted", maker)
		assert.Greater(t, ratio, 0.3, "%s is overcounted", maker)
		runtime.KeepAlive(s)
	}
}

// TestChargesFollowAllocations finds a charge for memory that is never allocated. A census gives that back,
// so a script that makes many such objects spends its time in censuses.
func TestChargesFollowAllocations(t *testing.T) {
	const count = 50
	for _, maker := range makers {
		s := gopy.NewSession(gopy.Config{})
		loop := fmt.Sprintf("for n in range(2, 2 + %d): %s", count, maker)
		_, err := s.Exec(t.Context(), makersPrelude+loop)
		require.NoError(t, err, maker)
		var first gopy.Result
		for range 4 { // Then the next call does not begin with a census.
			first, err = s.Exec(t.Context(), "")
			require.NoError(t, err, maker)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		second, err := s.Exec(t.Context(), loop)
		require.NoError(t, err, maker)
		runtime.ReadMemStats(&after)
		charged, allocated := second.PeakMemory-first.PeakMemory, int64(after.TotalAlloc-before.TotalAlloc)
		assert.Positive(t, charged, maker)
		assert.Less(t, charged/count, 2*allocated/count+1024, maker)
	}
}

func TestShortTextsShareACompressor(t *testing.T) {
	const script = `
import zlib
texts = [b'%d abc' % n * (n * 40) for n in range(30)]
for level in 0, 1, 6, 9:
    unused = [zlib.compressobj(level) for _ in texts[:3]]
    packed = [zlib.compress(text, level) for text in texts]
    assert [zlib.decompress(p) for p in packed] == texts
    assert [c.compress(text) + c.flush() for c, text in zip(unused, texts[-3:])] == packed[-3:]`
	result, err := gopy.Run(t.Context(), "a.py", script, gopy.Config{})
	require.NoError(t, err)
	assert.Less(t, result.PeakMemory, int64(48<<20), "120 compressors take 140 MiB")
}

func TestSeedFixesOutputAndSteps(t *testing.T) {
	const script = `
import random, time
class A: pass
print(set('abcdefgh'), hash('x'), hash(b'y'), id(A), A(), {A(): 0 for _ in 'ab'}, random.random(), time.time())`
	run := func(seed int64) (string, int64) {
		var out strings.Builder
		result, err := gopy.Run(t.Context(), "a.py", script, gopy.Config{Stdout: &out, Seed: &seed, Now: func() time.Time { return time.Unix(1, 0) }})
		require.NoError(t, err)
		return out.String(), result.Steps
	}
	first, steps := run(1)
	again, stepsAgain := run(1)
	other, _ := run(2)
	assert.Equal(t, first, again)
	assert.Equal(t, steps, stepsAgain)
	assert.NotEqual(t, first, other)
}

func TestOneProgramOnManyGoroutines(t *testing.T) {
	program, err := gopy.Compile("a.py", `
import builtins, collections, dataclasses, json, math, re, sys
assert not hasattr(math, 'mark') and not hasattr(builtins, 'mark') and 'Point' not in str(object.__subclasses__())
math.mark = builtins.mark = sys.mark = n
@dataclasses.dataclass
class Point:
    x: int
text = 'é' * 40 + 'constant'
print(Point(n), collections.Counter(re.findall('t', text))['t'], text[41], json.dumps({text[-1]: 1 << 70}), hash('a') == hash('a'))`)
	require.NoError(t, err)
	var group sync.WaitGroup
	for n := range 32 {
		group.Go(func() {
			var out strings.Builder
			_, err := program.Run(t.Context(), gopy.Config{Stdout: &out, Globals: map[string]any{"n": n}})
			assert.NoError(t, err)
			assert.Equal(t, fmt.Sprintf("Point(x=%d) 2 o {\"t\": 1180591620717411303424} True\n", n), out.String())
		})
	}
	group.Wait()
}

func TestACollectionTakesBackTheSlackAboveTheMemoryLimit(t *testing.T) {
	_, err := gopy.Run(t.Context(), "main.py", `
import gc
kept = [bytes(10_000) for _ in range(750)]
for _ in range(200): bytes(10_000)
def hoard():
    try:
        while True: kept.append(bytes(10_000))
    except MemoryError:
        size = len(kept) * 10_000
        kept.clear()
        return size
assert hoard() > 8 << 20
gc.collect()
assert hoard() < 8 << 20`, gopy.Config{Limits: sandbox.Limits{MaxMemory: 8 << 20}})
	require.NoError(t, err)
}
